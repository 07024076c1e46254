struct Tally {
    sum: i32,
}

impl Tally {
    fn new(start: i32) -> Self {
        Self { sum: start }
    }

    fn add(&mut self, k: i32) -> i32 {
        self.sum += k;
        self.sum
    }
}
