import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(size, size)
print(*(random.randint(-(10**9), 10**9) for _ in range(size)))
for _ in range(size):
    print(*sorted(random.choices(range(1, size + 1), k=2)))
