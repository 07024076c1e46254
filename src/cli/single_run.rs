//! Judges the selected problems once, and prints the report. `--watch` does this for each change.

use std::path::Path;
use std::time::Instant;

use super::bless::bless;
use super::console::Console;
use super::run_args::{Args, Format};

use super::{given_input, rerun, selection, session};
use crate::base::{Blob, Error, Result};
use crate::judge::{self, Filter, Options, ProblemReport};
use crate::model::Verdict;
use crate::process::Cancel;
use crate::report::run::{
    HumanReporter, JsonReporter, JunitReporter, Reporter, RunSummary, Totals, View,
};
use crate::report::status::ExitStatus;
use crate::workspace::{Problem, Workspace};

pub struct SingleRun<'a> {
    pub args: &'a Args,
    pub start: &'a Path,
    /// The text of `--input`.
    pub input: Option<&'a Blob>,
    pub cancel: &'a Cancel,
    pub console: &'a Console,
}

impl SingleRun<'_> {
    /// `observe` sees each problem's report too. Errors go to the console.
    pub fn judge_and_report(&self, mut observe: impl FnMut(&ProblemReport)) {
        let console = self.console;
        let began = Instant::now();
        let mut reporter = self.reporter();
        let mut totals = Totals::default();

        let judged = self.judge(|report| {
            observe(report);
            totals.add(report);
            self.update_status(report);
            console.emit(reporter.add(report));
        });
        console.report_if_error(None, judged);
        if console.is_stale(self.cancel) {
            return;
        }

        self.require_a_checked_answer(&totals);
        console.emit(reporter.finish(&RunSummary {
            status: console.status(),
            errors: console.errors(),
            totals,
            elapsed: began.elapsed(),
        }));
    }

    fn reporter(&self) -> Box<dyn Reporter> {
        match self.args.format {
            Format::Human => Box::new(HumanReporter::new(self.view())),
            Format::Json => Box::new(JsonReporter::default()),
            Format::Junit => Box::new(JunitReporter::default()),
        }
    }

    fn options(&self) -> Options {
        Options {
            profile: session::profile(self.args.checked),
            fail_fast: self.args.fail_fast,
            lazy: self.args.lazy,
            show: self.args.show || self.input.is_some(),
            shared_process: self.args.shared_process,
            vets_reference: self.args.bless,
        }
    }

    fn view(&self) -> View {
        let Options { show, shared_process, .. } = self.options();
        let reference = self.args.selection.reference.as_deref();
        let mut command =
            rerun::command(self.start, self.args.checked, self.args.sandbox, reference);
        if shared_process {
            command += " --shared-process";
        }
        View {
            command: Some(command),
            show,
            shared_process,
            blessing: self.args.bless,
            quiet: self.args.quiet,
            whole_answers: self.input.is_some(),
        }
    }

    fn judge(&self, mut on_report: impl FnMut(&ProblemReport)) -> Result<()> {
        let Self { args, cancel, console, .. } = *self;
        let workspace = args.sandbox.open_workspace(self.start)?;
        let filter = Filter { cases: args.cases.clone(), ..args.selection.filter() };
        let problems = self.load(&workspace, &filter)?;

        // It is no error for one shard to be empty, as long as there is work for another.
        selection::require_work(!judge::select(&problems, &filter).is_empty(), console)?;
        let plans = judge::select(&problems, &Filter { shard: args.shard, ..filter });

        session::with_session(
            &workspace,
            &problems,
            args.jobs,
            cancel.clone(),
            console,
            |session| {
                judge::run(session, &plans, self.options(), &mut |report| {
                    let was_not_reached = cancel.is_set() && report.results().next().is_none();
                    if was_not_reached || console.is_stale(self.cancel) {
                        return;
                    }

                    on_report(&report);
                    if args.bless && !cancel.is_set() {
                        let blessed = bless(&workspace, &report, console);
                        console.report_if_error(Some(&report.plan.problem.name), blessed);
                    }
                })
            },
        )
    }

    fn load(&self, workspace: &Workspace, filter: &Filter) -> Result<Vec<Problem>> {
        let selection = &self.args.selection;
        let Some(input) = self.input else {
            return selection.load(
                workspace,
                self.start,
                filter,
                self.console,
                Problem::require_cases,
            );
        };

        let mut problems =
            selection.load(workspace, self.start, filter, self.console, |_| Ok(()))?;
        problems.retain(|problem| !problem.select(&filter.solutions).is_empty());
        given_input::replace_cases(&mut problems, input)?;
        Ok(problems)
    }

    /// Prints a problem's warnings and errors, and raises the exit code to match its verdicts.
    fn update_status(&self, report: &ProblemReport) {
        self.console.warn_of_all(&report.warnings);
        self.console.problem_errors(&report.plan.problem.name, &report.errors);

        if report.results().any(|result| result.verdict == Verdict::JE) {
            self.console.raise(ExitStatus::Trouble);
        } else if !report.is_as_expected() {
            self.console.raise(ExitStatus::Failed);
        }
    }

    /// A run that checked nothing must not pass for a success, unless it was only meant to get answers.
    fn require_a_checked_answer(&self, totals: &Totals) {
        let only_gets_answers = self.input.is_some() || self.args.bless;
        let would_pass = self.console.status() == ExitStatus::AsExpected;
        if totals.are_all_unchecked() && would_pass && !only_gets_answers {
            let help = "give the cases an `expected`, or have --bless take it from the `reference`";
            self.console.error(None, Error::new("no answer was checked").help(help));
        }
    }
}
