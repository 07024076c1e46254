# Keep the additions, and add them up again. O(n) for each undo.
class UndoCounter:
    def __init__(self, start: int):
        self.start = start
        self.amounts = []

    def add(self, amount: int) -> None:
        self.amounts.append(amount)

    def undo(self) -> int:
        del self.amounts[-1:]
        return self.start + sum(self.amounts)
