//! What judging a problem found.

use super::{Fault, Plan};
use crate::base::{Blob, Error};
use crate::check::{Location, Mismatch, Ruling};
use crate::model::{Answer, Verdict};
use crate::process::{Speaker, Usage};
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

#[derive(Debug, Clone, Default)]
pub struct Detail {
    pub message: String,
    pub hints: Vec<String>,
    pub prints: String,
    pub transcript: Vec<(Speaker, String)>,
    /// The solution's answer, as it came.
    pub reply: Option<Blob>,
    /// What that was checked against.
    pub expected: Option<Answer>,
    pub difference: Option<Location>,
}

impl CaseResult {
    pub fn reply(&self) -> Option<&Blob> {
        self.detail.as_ref()?.reply.as_ref()
    }

    pub fn whole_message(&self) -> String {
        self.detail.as_ref().map_or_else(String::new, |detail| detail.whole_message(self.verdict))
    }
}

impl Detail {
    pub fn blame(&mut self, fault: Fault) -> Verdict {
        self.message = fault.message;
        self.hints.extend(fault.hint);
        fault.verdict
    }

    pub fn record(&mut self, ruling: Ruling) -> Verdict {
        match ruling {
            Ruling::Right => Verdict::AC,
            Ruling::Wrong(Mismatch { message, at, hint }) => {
                self.difference = Some(at);
                self.blame(Fault { verdict: Verdict::WA, message, hint })
            }
            Ruling::Broken(message) => self.blame(Fault::new(Verdict::JE, message)),
        }
    }

    /// The message, with what a program said as it crashed, and the hints.
    pub fn whole_message(&self, verdict: Verdict) -> String {
        let last_words =
            (verdict == Verdict::RE && self.message.starts_with("it ")).then_some(&self.prints);
        let parts = [&self.message].into_iter().chain(last_words).chain(&self.hints);
        parts.map(|part| part.trim()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

pub struct VariantReport<'a> {
    pub solution: &'a Solution,
    pub compile_error: Option<String>,
    /// In the order of the cases.
    pub results: Vec<CaseResult>,
    /// Whether it ran every case of the problem.
    pub ran_all: bool,
}

impl VariantReport<'_> {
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

    pub fn is_as_expected(&self) -> bool {
        !self.fails_to_build() && self.surprises().next().is_none() && !self.falls_short_of_expect()
    }

    pub fn result(&self, case: usize) -> Option<&CaseResult> {
        self.results
            .binary_search_by_key(&case, |result| result.case)
            .ok()
            .map(|at| &self.results[at])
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
    pub errors: Vec<Error>,
    pub warnings: Vec<String>,
    /// The other files that went into the variants.
    pub includes: Vec<std::path::PathBuf>,
}

impl<'a> ProblemReport<'a> {
    pub fn empty(plan: &'a Plan<'a>) -> Self {
        let (variants, suspects, disagreements, reference_answers, errors, warnings, includes) =
            Default::default();
        Self {
            plan,
            variants,
            suspects,
            disagreements,
            reference_answers,
            errors,
            warnings,
            includes,
        }
    }

    pub fn is_as_expected(&self) -> bool {
        self.variants.iter().all(VariantReport::is_as_expected) && self.disagreements.is_empty()
    }

    pub fn results(&self) -> impl Iterator<Item = &CaseResult> {
        self.variants.iter().flat_map(|variant| &variant.results)
    }

    /// How many failures of one variant are shown in full.
    pub const SHOWN: usize = 3;

    /// The failures to show for a variant: the smallest of each verdict, then the smallest others.
    /// Those on suspect cases are left to be told once.
    pub fn smallest_failures<'v>(&self, variant: &'v VariantReport) -> Vec<&'v CaseResult> {
        let mut failures: Vec<_> = variant
            .surprises()
            .filter(|result| self.suspects.binary_search(&result.case).is_err())
            .collect();
        failures.sort_by_cached_key(|result| self.plan.problem.cases[result.case].input.size());
        let mut seen = Vec::new();
        let (mut shown, rest): (Vec<_>, Vec<_>) = failures.into_iter().partition(|result| {
            let is_first = !seen.contains(&result.verdict);
            seen.extend(is_first.then_some(result.verdict));
            is_first
        });
        shown.extend(rest.into_iter().take(Self::SHOWN.saturating_sub(shown.len())));
        shown
    }
}
