"""Add up every run that is long enough. O(n^2)."""

from itertools import accumulate


def best_sum(items: list[int], shortest: int) -> int:
    sums = [0, *accumulate(items)]
    ends = range(shortest, len(sums))
    return max(sums[end] - sums[start] for end in ends for start in range(end - shortest + 1))


for _ in range(int(input())):
    _, shortest = map(int, input().split())
    print(best_sum([int(word) for word in input().split()], shortest))
