//! Shrinks an input of several test cases: first to as few as still fail, and then each of those.

use super::search::{MOST_MISSES, TestResult};
use crate::constraints::Constraints;
use crate::generate::space::InputSpace;
use crate::model::Value;
use crate::model::schema::TestCases;

/// The test cases of the simplest input that is known to fail.
struct FailingCases<'a> {
    constraints: &'a Constraints<'a>,
    test_cases: TestCases,
    cases: Vec<Vec<Value>>,
    test: &'a mut dyn FnMut(&[Value]) -> TestResult,
    is_stopped: bool,
}

/// Shrinks an input only by leaving whole test cases out, which is safe even where the constraints
/// do not tell what one must be like. The other arguments are as for [`InputSpace::shrink`].
pub fn drop_test_cases(
    constraints: &Constraints,
    input: Vec<Value>,
    test: &mut dyn FnMut(&[Value]) -> TestResult,
) {
    if let Some(test_cases) = constraints.shape.test_cases {
        FailingCases::new(constraints, test_cases, input, test).drop_runs();
    }
}

impl InputSpace<'_> {
    pub(super) fn shrink_test_cases(
        &self,
        test_cases: TestCases,
        input: Vec<Value>,
        test: &mut dyn FnMut(&[Value]) -> TestResult,
    ) {
        let mut failing = FailingCases::new(&self.constraints, test_cases, input, test);
        failing.drop_runs();

        // A smaller test case may make another needless, or let it get smaller in turn.
        while !failing.is_stopped {
            let before = failing.cases.clone();
            for (at, case) in before.iter().enumerate() {
                self.shrink_case(case.clone(), &mut |case| failing.replace(at, case));
            }

            failing.drop_runs();
            if before.len() == 1 || failing.cases == before {
                break;
            }
        }
    }
}

impl<'a> FailingCases<'a> {
    fn new(
        constraints: &'a Constraints<'a>,
        test_cases: TestCases,
        input: Vec<Value>,
        test: &'a mut dyn FnMut(&[Value]) -> TestResult,
    ) -> Self {
        let cases = input.iter().map(|case| case.items().to_vec()).collect();
        Self { constraints, test_cases, cases, test, is_stopped: false }
    }

    /// Leaves out halves, then quarters, and so on down to single test cases.
    fn drop_runs(&mut self) {
        let mut length = self.cases.len();
        while length > 1 {
            length = length.min(self.cases.len()).div_ceil(2);

            let mut end = self.cases.len();
            let mut misses = 0;
            while end > 0 && misses < MOST_MISSES && !self.is_stopped {
                let start = end.saturating_sub(length);
                let others = [&self.cases[..start], &self.cases[end..]].concat();
                let has_helped = !others.is_empty() && self.attempt(others) == TestResult::Fails;

                misses = if has_helped { 0 } else { misses + 1 };
                end = start;
            }
        }
    }

    /// Attempts the input with another test case in one place.
    fn replace(&mut self, at: usize, case: &[Value]) -> TestResult {
        // What comes before the test cases cannot change for the sake of only one of them.
        let changes_shared = (0..self.test_cases.shared)
            .any(|field| field != self.test_cases.count && case[field] != self.cases[at][field]);
        if changes_shared && self.cases.len() > 1 && !self.is_stopped {
            return TestResult::Passes;
        }

        let mut cases = self.cases.clone();
        cases[at] = case.to_vec();
        self.attempt(cases)
    }

    /// Tests these test cases if they are legal together, and keeps them if they fail.
    fn attempt(&mut self, cases: Vec<Vec<Value>>) -> TestResult {
        if self.is_stopped {
            return TestResult::Stop;
        }
        let input = self.test_cases.join(cases);
        if self.constraints.broken_by(&input).is_some() {
            return TestResult::Passes;
        }

        let result = (self.test)(&input);
        match result {
            TestResult::Fails => {
                self.cases = input.iter().map(|case| case.items().to_vec()).collect()
            }
            TestResult::Stop => self.is_stopped = true,
            TestResult::Passes => {}
        }
        result
    }
}
