"""Add up each range. O(nq) time."""

n, q = map(int, input().split())
numbers = [int(word) for word in input().split()]
for _ in range(q):
    left, right = map(int, input().split())
    print(sum(numbers[left - 1 : right]))
