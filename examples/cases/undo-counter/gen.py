import json
import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
calls = random.choices(["add", "undo"], k=size)
args = [[random.randint(-100, 100)] if call == "add" else [] for call in calls]
print(f"calls = {json.dumps(['UndoCounter', *calls])}, args = {[[0], *args]}")
