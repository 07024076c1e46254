//! Which solutions meet which cases.

use crate::base::{Error, text};
use crate::model::Kind;
use crate::workspace::{Case, Problem, Protocol};

#[derive(Debug, Clone, Copy)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub solutions: Vec<String>,
    pub cases: Vec<String>,
    pub shard: Option<Shard>,
}

/// What to judge of one problem, as indices into its solutions and its cases.
pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub solutions: Vec<usize>,
    pub cases: Vec<usize>,
}

impl Plan<'_> {
    /// The cases that need an answer and have none.
    ///
    /// An interactor judges the dialogue by itself. But a testlib one may also write an *output file*
    /// (its `tout`), which is compared with an answer unless a checker reads it.
    pub fn unanswered(&self) -> impl Iterator<Item = usize> {
        let check = &self.problem.manifest.check;
        let may_compare_output_file =
            check.protocol == Protocol::Testlib && check.checker.is_none();
        let needs_answers = *self.problem.kind() != Kind::Interactive || may_compare_output_file;

        let lacks_answer = |at: &usize| self.problem.cases[*at].expected.is_none();
        self.cases.iter().copied().filter(move |at| needs_answers && lacks_answer(at))
    }
}

impl Filter {
    /// An error for each name that matches nothing in any of the problems.
    pub fn unmatched(&self, problems: &[Problem]) -> Vec<Error> {
        let solutions = self.solutions.iter().filter_map(|name| unmatched_solution(name, problems));
        let cases = self.cases.iter().filter_map(|name| unmatched_case(name, problems));
        solutions.chain(cases).collect()
    }

    fn matches(&self, case: &Case) -> bool {
        self.cases.is_empty() || self.cases.iter().any(|name| case.answers_to(name))
    }
}

fn unmatched_solution(name: &str, problems: &[Problem]) -> Option<Error> {
    let solutions = || problems.iter().flat_map(|problem| &problem.solutions);
    if solutions().any(|solution| solution.answers_to(name)) {
        return None;
    }

    let has_extension = name.contains('.');
    let known =
        solutions().map(|solution| if has_extension { &solution.name } else { solution.stem() });
    Some(Error::new(format!("`-s {name}` matches no solution")).help(text::suggest(name, known)))
}

fn unmatched_case(name: &str, problems: &[Problem]) -> Option<Error> {
    let cases = || problems.iter().flat_map(|problem| &problem.cases);
    if cases().any(|case| case.answers_to(name)) {
        return None;
    }

    let is_whole = name.contains('/');
    let known = cases()
        .filter_map(|case| if is_whole { Some(&*case.name) } else { case.name.rsplit('/').next() });
    Some(Error::new(format!("`-c {name}` matches no case")).help(text::suggest(name, known)))
}

/// A plan for each problem that has something to run. Shards take the cases in turn.
pub fn select<'a>(problems: &'a [Problem], filter: &Filter) -> Vec<Plan<'a>> {
    let mut plans = Vec::new();
    let mut dealt = 0;
    for problem in problems {
        let solutions = problem.select(&filter.solutions);
        if solutions.is_empty() {
            continue;
        }

        let mut cases = Vec::new();
        for at in (0..problem.cases.len()).filter(|&at| filter.matches(&problem.cases[at])) {
            if filter.shard.is_none_or(|shard| dealt % shard.count + 1 == shard.index) {
                cases.push(at);
            }
            dealt += 1;
        }
        if !cases.is_empty() {
            plans.push(Plan { problem, solutions, cases });
        }
    }
    plans
}
