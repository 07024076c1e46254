//! Searches for a simpler input that still fails.
//!
//! Small passes edit the record of the best input so far. They know spans, numbers and which lengths
//! are tied, and `renumber.rs` and `contract.rs` know which numbers are positions or vertices. `search.rs` replays each edit, and
//! tests the result if it is simpler. A record holds one test case; `test_cases.rs` sees to the rest.

mod contract;
mod delete;
mod lower;
mod renumber;
mod search;
mod test_cases;
mod trade;

use super::space::InputSpace;
use crate::model::Value;
use delete::Effort;
use search::Shrinking;
pub use search::TestResult;
pub use test_cases::drop_test_cases;

impl InputSpace<'_> {
    /// Starts from an `input` that fails, and calls `test` on others within the constraints, none less
    /// simple than one that has failed. So the last that fails is the simplest.
    pub fn shrink(&self, input: Vec<Value>, test: &mut dyn FnMut(&[Value]) -> TestResult) {
        match self.shape().test_cases {
            Some(test_cases) => self.shrink_test_cases(test_cases, input, test),
            None => self.shrink_case(input, test),
        }
    }

    fn shrink_case(&self, input: Vec<Value>, test: &mut dyn FnMut(&[Value]) -> TestResult) {
        let mut search = Shrinking::new(self, input, test);

        while !search.is_stopped() {
            let before = search.complexity();
            // Hardly any edges of a tree can simply be deleted, and each try takes time.
            search.contract_edges();
            search.delete_items(Effort::Quick);
            search.hoist_items();
            search.delete_positions();
            search.delete_items(Effort::Thorough);

            // Smaller numbers can stand in the way of a shorter list, so lengths are settled first.
            if search.complexity() == before {
                search.reset_runs();
                search.lower_numbers();
            }
            if search.complexity() == before {
                search.delete_calls_with_room();
                search.trade();
            }
            if search.complexity() == before {
                break;
            }
        }
    }
}
