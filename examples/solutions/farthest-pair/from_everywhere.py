"""Walk the whole tree from every vertex. O(n^2)."""

Neighbours = list[list[tuple[int, int]]]


def farthest(neighbours: Neighbours, start: int) -> int:
    walk = [(start, start, 0)]
    for vertex, parent, distance in walk:
        walk += [(to, vertex, distance + more) for to, more in neighbours[vertex] if to != parent]
    return max(distance for _, _, distance in walk)


n = int(input())
neighbours: Neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, length = map(int, input().split())
    neighbours[u].append((v, length))
    neighbours[v].append((u, length))
print(max(farthest(neighbours, start) for start in range(1, n + 1)))
