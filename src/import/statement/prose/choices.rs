//! The points at which prose can be read in several ways, and a search through those ways.

use std::collections::VecDeque;

const MOST_ATTEMPTS: usize = 80;

/// Which way one attempt goes at each point. Past the end of the script, it is the likeliest.
pub struct Choices {
    script: Vec<usize>,
    /// How many ways there were at each point so far.
    offered: Vec<usize>,
}

impl Choices {
    /// One of `0..ways`, where 0 is the likeliest.
    pub fn pick(&mut self, ways: usize) -> usize {
        self.offered.push(ways);
        self.script.get(self.offered.len() - 1).copied().unwrap_or(0)
    }

    /// True on the likelier way.
    pub fn prefer(&mut self) -> bool {
        self.pick(2) == 0
    }

    pub fn one_of<T>(&mut self, ways: Vec<T>) -> Option<T> {
        let chosen = self.pick(ways.len());
        ways.into_iter().nth(chosen)
    }
}

/// What each attempt gives. Those that leave the likeliest way less often come first.
pub fn attempts<T>(mut attempt: impl FnMut(&mut Choices) -> T) -> impl Iterator<Item = T> {
    let mut scripts = VecDeque::from([Vec::new()]);
    let next = move || {
        let mut choices = Choices { script: scripts.pop_front()?, offered: Vec::new() };
        let outcome = attempt(&mut choices);

        for (point, &ways) in choices.offered.iter().enumerate().skip(choices.script.len()) {
            for way in 1..ways {
                let mut script = choices.script.clone();
                script.resize(point, 0);
                script.push(way);
                scripts.push_back(script);
            }
        }
        scripts.truncate(MOST_ATTEMPTS);
        Some(outcome)
    };
    std::iter::from_fn(next).take(MOST_ATTEMPTS)
}
