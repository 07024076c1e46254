//! Searches for a simpler input that still fails.
//!
//! Small passes edit the record of the best input so far. They know spans and numbers, and nothing
//! of what those build: `search.rs` replays each edit, and tests the result if it is simpler.

mod delete;
mod lower;
mod search;
mod trade;

use super::enumerate::Enumerator;
use super::space::InputSpace;
use crate::model::Value;
use delete::Effort;
use search::Search;
pub use search::TestResult;

/// Which generated input is meant. It is enough to make that input again.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    /// The input at this position of the enumeration, from 0.
    Enumerated(u64),
    Random {
        seed: u64,
        number: u64,
    },
}

impl InputSpace<'_> {
    /// Calls `test` on inputs within the constraints, none less simple than one that has failed. So
    /// the last that fails is the simplest.
    pub fn shrink(&self, origin: Origin, test: &mut dyn FnMut(&[Value]) -> TestResult) {
        let Some(input) = self.input_from(origin) else { return };
        let mut search = Search::new(self, input, test);

        while !search.is_stopped() {
            let before = search.complexity();
            search.delete_items(Effort::Quick);
            search.hoist_items();
            search.delete_items(Effort::Thorough);

            // Smaller numbers can stand in the way of a shorter list, so lengths are settled first.
            if search.complexity() == before {
                search.reset_runs();
                search.lower_numbers();
            }
            if search.complexity() == before {
                search.trade();
            }
            if search.complexity() == before {
                break;
            }
        }
    }

    fn input_from(&self, origin: Origin) -> Option<Vec<Value>> {
        match origin {
            Origin::Random { seed, number } => self.random(seed, number),
            Origin::Enumerated(position) => {
                let mut enumerator = Enumerator::new(self);
                let next = || enumerator.next_until(u64::MAX, true, &mut |_| ());
                std::iter::from_fn(next).nth(position as usize)
            }
        }
    }
}
