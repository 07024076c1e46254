//! `gavel debug`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::slice;

use super::console::Console;
use super::session::{self, Jobs, SandboxFlag};
use super::{completions, given_input, one_variant};
use crate::base::{Context, Error, Result, files, text};
use crate::build::{self, Builder};
use crate::judge::{self, Filter, Options, ProblemReport};
use crate::language::{self, DebugRequest, Launch, Profile, Target};
use crate::model::Kind;
use crate::process::{self, Cancel, Command, Grant, Permit};
use crate::report;
use crate::workspace::{Case, Problem, Solution, Workspace};

/// From the workspace's root. It has the program and its case.
const FOLDER: &str = ".gavel/debug";

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the path of a variant
    #[arg(add = completions::problems())]
    problem: String,
    /// The variant [default: the only one, or the first that fails]
    #[arg(short, long, add = completions::variants())]
    solution: Option<String>,
    /// The case [default: the first that fails]
    #[arg(short, long)]
    case: Option<String>,
    /// This input instead of a case; - reads it from stdin
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "case")]
    input: Option<String>,
    /// Print the program and its arguments, and start nothing
    #[arg(long, conflicts_with = "arguments")]
    print: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
    /// More arguments for the debugger
    #[arg(last = true, value_name = "DEBUGGER ARGS")]
    arguments: Vec<OsString>,
}

pub fn debug(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = &args.sandbox.open_workspace(start)?;
    let solutions = Vec::from_iter(args.solution.clone());
    let filter = Filter { solutions, cases: Vec::from_iter(args.case.clone()), shard: None };
    let Some(mut problem) = one_variant::load(workspace, start, &args.problem, &filter, console)?
    else {
        return Ok(());
    };
    if let Some(text) = &args.input {
        given_input::replace_cases(slice::from_mut(&mut problem), &given_input::read(text)?)?;
    }
    problem.require_cases()?;

    let (solution, case) = choose(workspace, &problem, &filter, console)?;
    let (solution, case) = (&problem.solutions[solution], &problem.cases[case]);
    let debugged = Debugged { problem: &problem, solution, case, arguments: &args.arguments };
    let problems = slice::from_ref(&problem);
    let Some(launch) =
        session::with_builder(workspace, problems, |it| debugged.prepare(it, console))?
    else {
        return Ok(());
    };

    console.note(&report::run::preview(&format!("Debugging {} on", solution.name), &problem, case));
    if *problem.kind() == Kind::Interactive {
        console.note("No interactor is run: type its side of the dialogue yourself.\n");
    }
    let sandbox = build::sandbox(workspace, problems)?;
    if args.print {
        if sandbox.is_some() {
            console.warn("the program was built in the sandbox, but this command runs it outside");
        }
        console.print_raw(&shell_line(&launch.program));
        return Ok(());
    }

    let mut debugger = launch.debugger?;
    debugger.folder.get_or_insert_with(|| workspace.root.clone());
    let folder = workspace.root.join(FOLDER);
    let sandbox = sandbox.as_ref().map(|sandbox| (sandbox, &*folder));
    Err(process::hand_over(&debugger, &problem.manifest.limits, sandbox))
}

/// The indices of a solution and a case. Where there is a choice, it is the first failure.
fn choose(
    workspace: &Workspace,
    problem: &Problem,
    filter: &Filter,
    console: &Console,
) -> Result<(usize, usize)> {
    let plans = judge::select(slice::from_ref(problem), filter);
    let plan = plans.first().ok_or_else(|| Error::new("there is nothing to debug"))?;
    if let ([solution], [case]) = (&plan.solutions[..], &plan.cases[..]) {
        return Ok((*solution, *case));
    }

    let mut failure = None;
    let options = Options { lazy: true, ..Options::default() };
    session::with_session(
        workspace,
        slice::from_ref(problem),
        Jobs::default(),
        Cancel::default(),
        console,
        |session| {
            judge::run(session, &plans, options, &mut |report| failure = first_failure(&report))?;
            session.cancel.check()
        },
    )?;

    match failure {
        Some(failure) => Ok(failure),
        None => {
            let solution = one_variant::only(problem, &plan.solutions)?;
            console.note("No case fails, so this is the first.\n");
            Ok((solution, plan.cases[0]))
        }
    }
}

/// A failure that `[expect]` declares comes last. Where the variants only differ, each fails.
fn first_failure(report: &ProblemReport) -> Option<(usize, usize)> {
    let mut variants: Vec<_> = report.variants.iter().collect();
    variants.sort_by_key(|variant| variant.is_as_expected());

    variants.into_iter().find_map(|variant| {
        let failed = variant.results.iter().find(|result| result.verdict.is_failure());
        let unbuilt = variant.compile_error.as_ref().map(|_| report.plan.cases[0]);
        let case = failed.map(|result| result.case).or(unbuilt);
        Some((variant.index, case.or(report.disagreements.first().copied())?))
    })
}

struct Debugged<'a> {
    problem: &'a Problem,
    solution: &'a Solution,
    case: &'a Case,
    arguments: &'a [OsString],
}

impl Debugged<'_> {
    /// `None` once a compile error has been shown.
    fn prepare(&self, builder: &Builder, console: &Console) -> Result<Option<Launch>> {
        if builder.is_confined() {
            // It has the last variant that was debugged.
            let folder = builder.workspace.own_folder(FOLDER)?;
            std::fs::remove_dir_all(&folder).on("empty", &folder)?;
        }

        let language = language::require(&builder.workspace.settings, &self.solution.path)?;
        let target = Target::of(self.problem, self.solution, Profile::Debug);
        let built = language::build(language, builder, target);
        let Some(program) = &one_variant::built(built, self.solution, console)? else {
            return Ok(None);
        };

        let folder = &builder.workspace.own_folder(FOLDER)?;
        let input = self.write_case(builder, folder)?;
        let source = language::read(builder, target)?;
        let (text, input, arguments) =
            (&*String::from_utf8_lossy(&source), input.as_deref(), self.arguments);
        let request = DebugRequest { builder, target, text, program, folder, input, arguments };
        let mut launch = language.launch(&request)?;

        if let Ok(debugger) = &mut launch.debugger {
            debugger.grants.extend(program.command.grants.clone());
            debugger.grants.push(Grant::Exactly(Permit::Tracing));
        }
        Ok(Some(launch))
    }

    /// Gives the file that the program is to be given, if any.
    fn write_case(&self, builder: &Builder, folder: &Path) -> Result<Option<PathBuf>> {
        let input = match self.problem.kind() {
            Kind::Interactive => return Ok(None),
            Kind::Call(signature) => match signature.harness() {
                Some(harness) => harness.exchange(&self.case.input)?.request,
                None => self.case.input.clone(),
            },
            Kind::Stdio => {
                self.case.input.normalised(builder.cache.scratch()).context("read the case")?
            }
        };
        let input = input.read().context("read the case")?;

        // The program works in the folder of this file, where a named one must lie too.
        let given = builder.workspace.own_folder(&format!("{FOLDER}/case"))?.join("input");
        files::replace(&given, &input)?;
        if let Some(name) = &self.problem.manifest.files.input {
            files::replace(&given, b"")?;
            files::replace(&folder.join("case").join(name), &input)?;
        }
        Ok(Some(given))
    }
}

fn shell_line(command: &Command) -> String {
    let words: Vec<String> =
        command.argv.iter().map(|word| text::shell_word(&word.to_string_lossy())).collect();
    words.join(" ") + "\n"
}
