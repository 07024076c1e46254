import sys

cells = "".join(sys.stdin.read().split())
counts = ([cells[corner + step] for step in (0, 1, 3, 4)].count("B") for corner in (0, 1, 3, 4))
print("true" if any(count != 2 for count in counts) else "false")
