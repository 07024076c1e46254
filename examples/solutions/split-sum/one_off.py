"""One, and the rest."""

print(1, int(input()) - 1)
