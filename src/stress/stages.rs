//! Shares the time out among the stages of a search, and runs them until one finds a failure.
//!
//! The numbered inputs come first, smallest first, since they find most bugs. The traps and the search
//! for slow inputs follow. Checked builds come last, so that no other finding waits for them to be built.

use std::time::{Duration, Instant};

use super::checked::{self, CheckedRuns};
use super::examiner::{Examiner, Failure};
use super::participants::Participants;
use super::results::Origin;
use super::source::InputSource;
use super::{Budget, Options, StressReport, discards, hard, search};
use crate::base::{Error, Result};
use crate::execute::{Progress, Session};
use crate::generate::Coverage;
use crate::language::Profile;

// The shares of the time. The numbered inputs have the rest.
const TRAP_SHARE: f64 = 0.1;
const TIMING_SHARE: f64 = 0.3;
const CHECKED_SHARE: f64 = 0.1;

pub struct Stages<'a> {
    pub session: &'a Session<'a>,
    pub participants: &'a Participants<'a>,
    pub source: &'a InputSource<'a>,
    pub options: Options,
}

/// The time of each stage after the first. One with none is left out.
#[derive(Default)]
struct Plan {
    traps: Duration,
    timing: Duration,
    checked: Duration,
}

impl Stages<'_> {
    /// Hands the first failure, if there is one, to `conclude`, along with the report.
    pub fn run(
        &self,
        report: &mut StressReport,
        conclude: impl FnOnce(Failure, &mut StressReport) -> Result<()>,
    ) -> Result<()> {
        let plan = self.plan();
        if !self.options.is_worst
            && let Some(failure) = self.numbered(&plan, report)?
        {
            return conclude(failure, report);
        }

        let others = self.participants.without_slow_reference();
        let mut examiner = Examiner::new(self.participants, others.as_ref());
        let began = Instant::now();
        let failure = self.hard(&plan, &mut examiner, report);
        report.elapsed += began.elapsed();
        report.tally.add(examiner.tally);
        if let Some(failure) = failure? {
            return conclude(failure, report);
        }

        if plan.checked.is_zero() {
            return Ok(());
        }
        let checked = checked::build(self.session, self.participants);
        let other_checked = checked.without_slow_reference();
        let runs = CheckedRuns::new(examiner, Examiner::new(&checked, other_checked.as_ref()));

        (self.session.progress)(Progress::Stage("checking", 1));
        let began = Instant::now();
        let failure = runs.search(self.source, plan.checked, report);
        report.elapsed += began.elapsed();
        failure?.map_or(Ok(()), |failure| conclude(failure, report))
    }

    fn plan(&self) -> Plan {
        // With a number of inputs, a seed is to give the same search on any machine.
        let Budget { inputs: None, time: Some(time) } = self.options.budget else {
            return Plan::default();
        };
        if self.options.is_worst {
            return Plan { timing: time, ..Plan::default() };
        }

        let mut plan = Plan::default();
        if self.source.constrained().is_some() {
            plan.traps = time.mul_f64(TRAP_SHARE);
            plan.timing = time.mul_f64(TIMING_SHARE);
        }
        let has_checks = self.participants.runnables.iter().any(checked::has_checked_build);
        if has_checks && self.options.profile != Profile::Checked {
            plan.checked = time.mul_f64(CHECKED_SHARE);
        }
        plan
    }

    fn numbered(&self, plan: &Plan, report: &mut StressReport) -> Result<Option<Failure<'_>>> {
        let Self { session, participants, source, mut options } = *self;
        // A proof is worth all the time that there is.
        if !source.is_enumerated_whole() {
            let for_later = plan.traps + plan.timing + plan.checked;
            options.budget.time = options.budget.time.map(|time| time.saturating_sub(for_later));
        }

        let began = Instant::now();
        let searched = search::search(session, participants, source, options);
        report.elapsed = began.elapsed();
        report.tally = searched.tally;

        if let Some((number, found)) = searched.failure? {
            return Ok(Some(Failure {
                found,
                among: participants,
                origin: Origin::Numbered(number),
            }));
        }
        report.coverage = searched.coverage;
        session.cancel.check()?;
        report.warnings.extend(discards::warning(report.tally, participants));
        discards::require_some_input(report.tally, source, participants).map(|()| None)
    }

    fn hard<'e>(
        &self,
        plan: &Plan,
        examiner: &mut Examiner<'e>,
        report: &mut StressReport,
    ) -> Result<Option<Failure<'e>>> {
        let Some(inputs) = self.source.constrained().filter(|_| !plan.timing.is_zero()) else {
            return Ok(None);
        };

        if !self.options.is_worst {
            // An enumeration leaves out only what the reference or the time could not reach.
            let has_run_out = Some(report.elapsed) >= self.options.budget.time;
            let has_met_all = self.source.is_enumerated_whole() && report.tally.skipped == 0;
            if has_met_all && !has_run_out || report.coverage == Coverage::Everything {
                return Ok(None);
            }

            (self.session.progress)(Progress::Stage("trying traps", 1));
            let failure = hard::try_traps(examiner, inputs, plan.traps)?;
            if failure.is_some() || has_met_all {
                return Ok(failure);
            }
        }

        let failure = hard::time_each(self.session, examiner, inputs, plan.timing, report)?;
        if self.options.is_worst && failure.is_none() && report.slowest.is_empty() {
            return Err(Error::new("no legal input could be timed")
                .help("`gavel stress` without --worst says why inputs are left out"));
        }
        Ok(failure)
    }
}
