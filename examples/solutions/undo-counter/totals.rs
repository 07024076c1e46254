// Keep every total so far on a stack. O(1) for each call.
struct UndoCounter {
    totals: Vec<i32>,
}

impl UndoCounter {
    fn new(start: i32) -> Self {
        Self { totals: vec![start] }
    }

    fn add(&mut self, amount: i32) {
        self.totals.push(self.totals[self.totals.len() - 1] + amount);
    }

    fn undo(&mut self) -> i32 {
        self.totals.truncate((self.totals.len() - 1).max(1));
        self.totals[self.totals.len() - 1]
    }
}
