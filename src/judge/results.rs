//! What judging a problem found.

use std::path::PathBuf;

use super::Plan;
use crate::base::{Blob, Error};
use crate::execute::Detail;
use crate::model::{Answer, Verdict};
use crate::process::Usage;
use crate::workspace::{Case, Solution};

#[derive(Debug, Clone)]
pub struct CaseResult {
    /// An index into the problem's cases.
    pub case: usize,
    pub verdict: Verdict,
    pub usage: Usage,
    /// Absent for a case that passed, unless it is to be shown.
    pub detail: Option<Box<Detail>>,
}

impl CaseResult {
    pub fn output(&self) -> Option<&Blob> {
        self.detail.as_ref()?.output.as_ref()
    }

    pub fn whole_message(&self) -> String {
        self.detail.as_deref().map(Detail::whole_message).unwrap_or_default()
    }
}

pub struct VariantReport<'a> {
    /// An index into the problem's solutions.
    pub index: usize,
    pub solution: &'a Solution,
    pub compile_error: Option<String>,
    pub compiler_warnings: String,
    /// In the order of the cases.
    pub results: Vec<CaseResult>,
    /// Whether it ran every case of the problem.
    pub ran_all: bool,
}

impl VariantReport<'_> {
    /// The results that `[expect]` does not allow for.
    pub fn surprises(&self) -> impl Iterator<Item = &CaseResult> {
        self.results.iter().filter(|result| !self.solution.admits(result.verdict))
    }

    pub fn fails_to_build(&self) -> bool {
        self.compile_error.is_some() && !self.solution.admits(Verdict::CE)
    }

    /// Whether it was declared to fail in some way, and never did.
    pub fn falls_short_of_expect(&self) -> bool {
        let expect = &self.solution.expect;
        self.ran_all
            && !expect.is_empty()
            && self.results.iter().all(|result| !expect.contains(&result.verdict))
    }

    /// Whether its verdicts are those that `[expect]` declares, or else are no failures.
    pub fn is_as_expected(&self) -> bool {
        !self.fails_to_build() && self.surprises().next().is_none() && !self.falls_short_of_expect()
    }

    pub fn result(&self, case: usize) -> Option<&CaseResult> {
        self.results
            .binary_search_by_key(&case, |result| result.case)
            .ok()
            .map(|at| &self.results[at])
    }

    pub fn result_mut(&mut self, case: usize) -> Option<&mut CaseResult> {
        let at = self.results.binary_search_by_key(&case, |result| result.case).ok()?;
        Some(&mut self.results[at])
    }
}

pub struct ProblemReport<'a> {
    pub plan: &'a Plan<'a>,
    pub variants: Vec<VariantReport<'a>>,
    /// Cases on which the variants agree with each other, but not with the expected answer.
    pub suspects: Vec<usize>,
    /// Cases with no answer to go by, on which the variants differ.
    pub disagreements: Vec<usize>,
    /// The reference's answers to the cases that have none.
    pub reference_answers: Vec<(&'a Case, Answer)>,
    /// The first case on which the reference failed, where `[expect]` does not declare that.
    pub reference_failure: Option<(usize, Verdict)>,
    pub errors: Vec<Error>,
    pub warnings: Vec<String>,
    /// The other files that went into the variants.
    pub includes: Vec<PathBuf>,
}

impl<'a> ProblemReport<'a> {
    /// How many failures of one variant are shown in full.
    pub const SHOWN: usize = 3;

    pub fn empty(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            variants: Vec::new(),
            suspects: Vec::new(),
            disagreements: Vec::new(),
            reference_answers: Vec::new(),
            reference_failure: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            includes: Vec::new(),
        }
    }

    pub fn is_as_expected(&self) -> bool {
        self.variants.iter().all(VariantReport::is_as_expected) && self.disagreements.is_empty()
    }

    pub fn results(&self) -> impl Iterator<Item = &CaseResult> {
        self.variants.iter().flat_map(|variant| &variant.results)
    }

    pub fn is_suspect(&self, case: usize) -> bool {
        self.suspects.binary_search(&case).is_ok()
    }

    /// The failures to show for a variant: the smallest of each verdict, then the smallest others.
    /// Those on suspect cases are left out, since such a case is shown once for all variants.
    pub fn smallest_failures<'v>(&self, variant: &'v VariantReport) -> Vec<&'v CaseResult> {
        let mut failures: Vec<_> =
            variant.surprises().filter(|result| !self.is_suspect(result.case)).collect();
        failures.sort_by_cached_key(|result| self.plan.problem.cases[result.case].input.size());

        let mut shown: Vec<&CaseResult> = Vec::new();
        let mut others = Vec::new();
        for failure in failures {
            if shown.iter().all(|earlier| earlier.verdict != failure.verdict) {
                shown.push(failure);
            } else {
                others.push(failure);
            }
        }

        let room = Self::SHOWN.saturating_sub(shown.len());
        shown.extend(others.into_iter().take(room));
        shown
    }
}
