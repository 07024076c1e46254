//! Passes the reference's answers to the threads that judge other solutions against them.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::execute::Expected;
use crate::model::Answer;

/// A slot for each case that needs the reference's answer. Every slot must be filled in the end,
/// even for a case that is skipped, or those who wait for it would wait for ever.
#[derive(Default)]
pub struct ReferenceAnswers(HashMap<usize, OnceLock<Expected>>);

impl ReferenceAnswers {
    pub fn for_cases(cases: impl Iterator<Item = usize>) -> Self {
        Self(cases.map(|case| (case, OnceLock::new())).collect())
    }

    pub fn is_needed_for(&self, case: usize) -> bool {
        self.0.contains_key(&case)
    }

    pub fn fill(&self, case: usize, expected: Expected) {
        if let Some(slot) = self.0.get(&case) {
            let _ = slot.set(expected);
        }
    }

    pub fn fill_all_with_none(&self) {
        for slot in self.0.values() {
            let _ = slot.set(Expected::NoneFromReference);
        }
    }

    /// Waits until the reference has run the case. `None` if its answer is not needed there.
    pub fn wait_for(&self, case: usize) -> Option<&Expected> {
        self.0.get(&case).map(OnceLock::wait)
    }

    /// The answer that the reference has given, if any.
    pub fn answer(&self, case: usize) -> Option<&Answer> {
        self.0.get(&case)?.get()?.answer()
    }
}
