//! `gavel run`

use std::path::Path;
use std::time::Instant;

use super::console::{Console, Status};
use super::selection::{self, Jobs, Selection};
use crate::base::{Blob, Context, Error, Result, files, text, units};
use crate::judge::{self, Filter, Options, ProblemReport, Shard};
use crate::language::Profile;
use crate::model::{InputCodec, Kind, Verdict};
use crate::process::Cancel;
use crate::report::style::{GREEN, RED, YELLOW, paint};
use crate::report::{self, json, junit};
use crate::workspace::{Case, Problem, Workspace, document, edit};

#[derive(clap::Args, Clone)]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// Only this case, by its whole name, its leading parts or its last part (repeatable)
    #[arg(short, long = "case", value_name = "CASE")]
    pub cases: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Fill in missing answers from the reference
    #[arg(long)]
    bless: bool,
    /// Build with overflow checks, debug assertions and sanitizers
    #[arg(long)]
    checked: bool,
    /// Run this one input instead of the cases; - reads it from stdin
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["cases", "bless", "shard"])]
    input: Option<String>,
    /// Show the answers and prints of cases that pass too
    #[arg(long)]
    show: bool,
    /// Run each variant's cases in one process, as LeetCode does
    #[arg(long)]
    shared_process: bool,
    /// Judge again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Run only part I of N of the cases
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    pub shard: Option<Shard>,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    Human,
    Json,
    Junit,
}

fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
    let shard = numbers
        .map(|(index, count)| Shard { index, count })
        .filter(|shard| (1..=shard.count).contains(&shard.index));
    shard.ok_or_else(|| {
        "write it like 2/5, with the first number from 1 up to the second".to_owned()
    })
}

pub fn run(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let input = match args.input.as_deref() {
        Some("-") => Some(files::read_at_most(std::io::stdin(), "the input", document::LARGEST)?),
        Some(text) => Some(format!("{}\n", text.strip_suffix('\n').unwrap_or(text)).into_bytes()),
        None => None,
    };
    let run = Run { start, input: input.map(Blob::from) };
    if args.watch {
        return super::watch::watch(args, &run);
    }
    run.once(args, Cancel::default(), console, &mut |_| ());
    Ok(())
}

pub struct Run<'a> {
    pub start: &'a Path,
    input: Option<Blob>,
}

/// What has been seen so far.
#[derive(Default)]
struct Tally {
    json: json::Run,
    junit: junit::Junit,
    solutions: usize,
    failing: usize,
    disagreements: usize,
    results: usize,
    unchecked: usize,
}

impl Run<'_> {
    /// Judges and prints. `observe` sees each problem's report too.
    pub fn once(
        &self,
        args: &Args,
        cancel: Cancel,
        console: &Console,
        observe: &mut (dyn FnMut(&ProblemReport) + Send),
    ) {
        let (mut tally, began) = (Tally::default(), Instant::now());
        let judged = super::open(self.start).and_then(|workspace| {
            self.judge(args, &workspace, cancel.clone(), console, &mut tally, observe)
        });
        console.settle(None, judged);
        if cancel.is_set() && console.status() != Status::Interrupted {
            return;
        }
        let nothing_checked = tally.results > 0
            && tally.unchecked == tally.results
            && console.status() == Status::AsExpected;
        if nothing_checked && self.input.is_none() && !args.bless {
            let help = "give the cases an `expected`, or have --bless take it from the `reference`";
            console.error(None, Error::new("no answer was checked").help(help));
        }
        match args.format {
            Format::Json => console.print_raw(
                &tally.json.finish(console.status() == Status::AsExpected, &console.errors()),
            ),
            Format::Junit => console.print_raw(&tally.junit.finish(&console.errors())),
            Format::Human if tally.solutions > 0 || console.status() != Status::Trouble => {
                console.print(&format!(
                    "{} in {}\n",
                    tally.summary(console.status()),
                    units::time(began.elapsed())
                ));
            }
            Format::Human => {}
        }
    }

    fn judge(
        &self,
        args: &Args,
        workspace: &Workspace,
        cancel: Cancel,
        console: &Console,
        tally: &mut Tally,
        observe: &mut (dyn FnMut(&ProblemReport) + Send),
    ) -> Result<()> {
        let filter =
            Filter { cases: args.cases.clone(), shard: args.shard, ..args.selection.filter() };
        let ready =
            |problem: &Problem| if self.input.is_some() { Ok(()) } else { problem.require_cases() };
        let mut problems = args.selection.load(workspace, &filter, console, ready)?;
        if let Some(input) = &self.input {
            problems.retain(|problem| !problem.select(&filter.solutions).is_empty());
            use_input(&mut problems, input)?;
        }
        selection::require_work(
            !judge::select(&problems, &Filter { shard: None, ..filter.clone() }).is_empty(),
            console,
        )?;
        let plans = judge::select(&problems, &filter);
        let (show, shared_process) = (args.show || self.input.is_some(), args.shared_process);
        let profile = if args.checked { Profile::Checked } else { Profile::Plain };
        let flags = [(args.checked, " --checked"), (shared_process, " --shared-process")]
            .map(|(on, flag)| if on { flag } else { "" });
        let command = Some(selection::command_line("run", self.start) + &flags.concat());
        let view = report::run::View { command, show, shared_process, blessing: args.bless };
        selection::with_session(workspace, args.jobs, cancel.clone(), console, |session| {
            judge::run(
                session,
                &plans,
                Options { profile, fail_fast: args.fail_fast, show, shared_process },
                &mut |report| {
                    let (problem, is_idle) =
                        (report.plan.problem, report.results().next().is_none());
                    if cancel.is_set() && (is_idle || console.status() != Status::Interrupted) {
                        return;
                    }
                    observe(&report);
                    tally.count(&report, console);
                    match args.format {
                        Format::Human => console.print(&report::run::problem(&report, &view)),
                        Format::Json => tally.json.add(&report),
                        Format::Junit => tally.junit.add(&report),
                    }
                    if args.bless && !cancel.is_set() {
                        console.settle(Some(&problem.name), bless(workspace, &report, console));
                    }
                },
            )
        })
    }
}

fn use_input(problems: &mut [Problem], input: &Blob) -> Result<()> {
    if problems.len() > 1 {
        return Err(Error::new("--input is for one problem")
            .help("name it: `gavel run PROBLEM --input TEXT`"));
    }
    for problem in problems {
        let input = match problem.kind() {
            Kind::Call(signature) => {
                let typed = input.read_from(0).context("read the input")?;
                let line = files::read_text_from(typed, "the input", document::LARGEST)?;
                let arguments =
                    signature.read_line(&line).map_err(|misfit| misfit.to_error("--input"))?;
                signature.encode(&arguments)
            }
            Kind::Stdio | Kind::Interactive => input.clone(),
        };
        problem.cases = vec![Case::unsaved("input", input)];
    }
    Ok(())
}

fn bless(workspace: &Workspace, report: &ProblemReport, console: &Console) -> Result<()> {
    let problem = report.plan.problem;
    // An interactor may need no answer.
    let is_interactive = *problem.kind() == Kind::Interactive;
    let missing = if is_interactive { 0 } else { report.plan.unanswered().count() };
    if missing > 0 && problem.reference.is_none() {
        let help = format!(
            "set `reference` in cases/{}/problem.toml to the variant that you trust",
            problem.name
        );
        return Err(Error::new(format!(
            "`{}` has no reference to take answers from",
            problem.name
        ))
        .help(help));
    }
    let answers: Vec<_> =
        report.reference_answers.iter().map(|(case, answer)| (*case, answer)).collect();
    for (file, count) in edit::bless(&workspace.root, problem, &answers)? {
        let Some(count) = console.settle(Some(&problem.name), count) else { continue };
        console.note(&format!(
            "wrote {} to {}\n",
            text::count(count, "answer"),
            text::visible(&file)
        ));
    }
    if missing > answers.len() {
        console.raise(Status::Failed);
        console.warn(&format!(
            "the reference gave no answer to {}",
            text::count(missing - answers.len(), "case")
        ));
    }
    Ok(())
}

impl Tally {
    fn count(&mut self, report: &ProblemReport, console: &Console) {
        report.warnings.iter().for_each(|warning| console.warn(warning));
        report
            .errors
            .iter()
            .for_each(|error| console.error(Some(&report.plan.problem.name), error.clone()));
        if report.results().any(|result| result.verdict == Verdict::JE) {
            console.raise(Status::Trouble);
        } else if !report.is_as_expected() {
            console.raise(Status::Failed);
        }
        self.solutions += report.variants.len();
        self.failing += report.variants.iter().filter(|variant| !variant.is_as_expected()).count();
        self.disagreements += report.disagreements.len();
        self.results += report.results().count();
        self.unchecked +=
            report.results().filter(|result| result.verdict == Verdict::Unchecked).count();
    }

    fn summary(&self, status: Status) -> String {
        let label = match status {
            Status::AsExpected => paint(GREEN.bold(), "ok:"),
            Status::Failed => paint(RED.bold(), "failed:"),
            Status::Trouble => paint(RED.bold(), "incomplete:"),
            Status::Interrupted => paint(YELLOW.bold(), "interrupted:"),
        };
        let failing =
            if self.failing > 0 { format!("{} of ", self.failing) } else { String::new() };
        let mut parts = vec![
            failing
                + &text::count(self.solutions, "solution")
                + if self.failing > 0 { " not as expected" } else { "" },
        ];
        parts.extend(
            (self.disagreements > 0).then(|| text::count(self.disagreements, "disagreement")),
        );
        parts.push(text::count(self.results, "run"));
        format!("{label} {}", parts.join(", "))
    }
}
