"""Run as `check.py INPUT ACTUAL EXPECTED`. Exit code 0 accepts, and 1 rejects."""

import sys
from pathlib import Path

n = int(Path(sys.argv[1]).read_text())
words = Path(sys.argv[2]).read_bytes().split()
if len(words) != 2 or not all(word.isdigit() and len(word) <= 10 for word in words):
    sys.exit("expected two numbers")
a, b = map(int, words)
if min(a, b) < 1 or a + b != n:
    sys.exit(f"{a} and {b} are not positive numbers that add up to {n}")
