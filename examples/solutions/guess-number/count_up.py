"""Guess every number in turn, which takes far too many guesses."""

for guess in range(1, 1001):
    print(guess, flush=True)
    if input() == "right":
        break
