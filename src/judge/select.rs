//! Which solutions meet which cases.

use crate::base::{Error, Result, text};
use crate::workspace::{Problem, Protocol};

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

pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub solutions: Vec<usize>,
    pub cases: Vec<usize>,
}

impl Plan<'_> {
    /// The cases that may need an answer and have none. An interactor needs one only for the output
    /// file that it can have under testlib's protocol.
    pub fn unanswered(&self) -> impl Iterator<Item = usize> {
        let check = &self.problem.manifest.check;
        let needs_answers = check.interactor.is_none()
            || check.protocol == Protocol::Testlib && check.checker.is_none();
        self.cases
            .iter()
            .copied()
            .filter(move |&at| needs_answers && self.problem.cases[at].expected.is_none())
    }
}

impl Filter {
    /// An error for each name that matches nothing in any of the problems.
    pub fn unmatched(&self, problems: &[Problem]) -> Vec<Error> {
        let solutions = || problems.iter().flat_map(|problem| &problem.solutions);
        let cases = || problems.iter().flat_map(|problem| &problem.cases);
        let solution = |name: &String| -> Result<()> {
            if solutions().any(|solution| solution.answers_to(name)) {
                return Ok(());
            }
            let known = solutions()
                .map(|solution| if name.contains('.') { &solution.name } else { solution.stem() });
            Err(Error::new(format!("`-s {name}` matches no solution"))
                .help(text::suggest(name, known)))
        };
        let case = |name: &String| -> Result<()> {
            if cases().any(|case| case.answers_to(name)) {
                return Ok(());
            }
            let whole = name.contains('/');
            let known = cases().filter_map(|case| {
                if whole { Some(&*case.name) } else { case.name.rsplit('/').next() }
            });
            Err(Error::new(format!("`-c {name}` matches no case")).help(text::suggest(name, known)))
        };
        self.solutions
            .iter()
            .map(solution)
            .chain(self.cases.iter().map(case))
            .filter_map(Result::err)
            .collect()
    }
}

/// A plan for each problem that has something to run. Shards take the cases in turn.
pub fn select<'a>(problems: &'a [Problem], filter: &Filter) -> Vec<Plan<'a>> {
    let mut turn = 0;
    let plan = |problem: &'a Problem| {
        let solutions =
            Some(problem.select(&filter.solutions)).filter(|solutions| !solutions.is_empty())?;
        let is_named = |&at: &usize| {
            filter.cases.is_empty()
                || filter.cases.iter().any(|name| problem.cases[at].answers_to(name))
        };
        let is_ours = |_: &usize| {
            turn += 1;
            filter.shard.is_none_or(|shard| (turn - 1) % shard.count + 1 == shard.index)
        };
        let cases: Vec<usize> = (0..problem.cases.len()).filter(is_named).filter(is_ours).collect();
        (!cases.is_empty()).then_some(Plan { problem, solutions, cases })
    };
    problems.iter().filter_map(plan).collect()
}
