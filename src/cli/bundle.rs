//! `gavel bundle`

use std::fs::File;
use std::path::{Path, PathBuf};
use std::slice;

use super::console::Console;
use super::session::{self, Jobs};
use super::start::{from_start, open_workspace};
use super::{completions, one_variant};
use crate::base::{Context, Result, files, text};
use crate::build::{Builder, Built};
use crate::judge::{self, Filter, Options, Plan, ProblemReport};
use crate::language::{self, Bundle, Profile, Target};
use crate::model::Verdict;
use crate::process::Cancel;
use crate::report;
use crate::report::run::View;
use crate::report::status::ExitStatus;
use crate::workspace::{Problem, Solution, Workspace};

/// From the root: where a bundle is judged, and where those that were written are noted.
const FOLDER: &str = ".gavel/bundle";
const RECEIPTS: &str = ".gavel/bundled";

#[derive(clap::Args)]
pub struct Args {
    /// The path of a variant, or its problem
    #[arg(add = completions::problems())]
    file: String,
    /// The variant, where a problem has several
    #[arg(short, long, add = completions::variants())]
    solution: Option<String>,
    /// Write it to this file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn bundle(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = &open_workspace(start)?;
    let filter = Filter { solutions: Vec::from_iter(args.solution.clone()), ..Filter::default() };
    let Some(problem) = one_variant::load(workspace, start, &args.file, &filter, console)? else {
        return Ok(());
    };
    let solution =
        problem.solutions[one_variant::only(&problem, &problem.select(&filter.solutions))?].clone();

    let made = session::with_builder(workspace, slice::from_ref(&problem), |builder| {
        Ok(make(builder, &problem, &solution))
    })?;
    let Some(bundle) = one_variant::built(made, &solution, console)? else { return Ok(()) };
    let output = args.output.as_ref().map(|file| from_start(start, file));
    if let Some(file) = &output {
        require_replaceable(workspace, file)?;
    }

    judge(workspace, problem, solution, &bundle.text, console)?;
    console.warn_of_all(&bundle.warnings);

    let Some(file) = output else {
        console.print_raw(&bundle.text);
        return Ok(());
    };
    files::replace(&file, bundle.text.as_bytes())?;
    workspace.own_folder(RECEIPTS)?;
    files::replace(&receipt(workspace, &file)?, b"")?;
    console.note(&format!("wrote {}\n", text::visible(&file.to_string_lossy())));
    Ok(())
}

fn make(builder: &Builder, problem: &Problem, solution: &Solution) -> Built<Bundle> {
    let language = language::require(&builder.workspace.settings, &solution.path)?;
    let target = Target::of(problem, solution, Profile::Plain);

    // An error is best shown at the user's own lines.
    language::build(language, builder, target)?;
    language.bundle(builder, target, &String::from_utf8_lossy(&language::read(builder, target)?))
}

/// `-o` replaces an empty file, or a bundle that is still as it was written. Any other may be a source.
fn require_replaceable(workspace: &Workspace, file: &Path) -> Result<()> {
    let Ok(existing) = file.metadata() else { return Ok(()) };
    if existing.is_file() && (existing.len() == 0 || receipt(workspace, file)?.exists()) {
        return Ok(());
    }
    Err(files::already_exists(file))
}

/// The path of the empty file that says that `file`, as it is now, was written as a bundle.
fn receipt(workspace: &Workspace, file: &Path) -> Result<PathBuf> {
    let mut hasher = blake3::Hasher::new();
    hasher.update(file.canonicalize().on("open", file)?.as_os_str().as_encoded_bytes());
    hasher.update_reader(File::open(file).on("open", file)?).on("read", file)?;
    Ok(workspace.root.join(RECEIPTS).join(hasher.finalize().to_string()))
}

/// Judges the text in a folder of its own, as a site would, and warns unless it passes.
fn judge(
    workspace: &Workspace,
    mut problem: Problem,
    original: Solution,
    text: &str,
    console: &Console,
) -> Result<()> {
    if problem.cases.is_empty() {
        console.warn(&format!("`{}` has no cases, so the bundle was not judged", problem.name));
        return Ok(());
    }

    let folder = workspace.own_folder(FOLDER)?;
    let _lock = files::lock_folder(&folder)?;
    let name = original.name.rsplit('/').next().unwrap_or_default().to_owned();
    workspace.fill_own_folder(FOLDER, &[(name.clone(), text.to_owned())])?;

    let path = workspace.path_to(&folder.join(name));
    problem.solutions.push(Solution { path, is_submitted: true, ..original });
    let solutions = vec![problem.solutions.len() - 1];
    let plans = [Plan { problem: &problem, solutions, cases: (0..problem.cases.len()).collect() }];

    session::with_session(
        workspace,
        slice::from_ref(&problem),
        Jobs::default(),
        Cancel::default(),
        console,
        |session| {
            judge::run(session, &plans, Options::default(), &mut |report| {
                say_verdict(&report, console)
            })?;
            session.cancel.check()
        },
    )
}

fn say_verdict(report: &ProblemReport, console: &Console) {
    console.problem_errors(&report.plan.problem.name, &report.errors);
    let Some(variant) = report.variants.first() else { return };
    let cases = text::count(report.plan.cases.len(), "case");
    let verdicts = || variant.results.iter().map(|result| result.verdict);

    if variant.compile_error.is_some()
        || verdicts().any(Verdict::is_failure)
        || verdicts().any(|it| it == Verdict::JE)
    {
        console.note(&report::run::problem(report, &View::default()));
        console.warn("the bundle fails, so a site is likely to reject it");
    } else {
        let passed = verdicts().filter(|&verdict| verdict == Verdict::AC).count();
        let rest = if passed < report.plan.cases.len() {
            "; the rest have no answer to check"
        } else {
            ""
        };
        console.note(&format!("the bundle passes {passed} of {cases}{rest}\n"));
    }

    if verdicts().any(|verdict| verdict == Verdict::JE) {
        console.raise(ExitStatus::Trouble);
    } else if !variant.is_as_expected() {
        console.raise(ExitStatus::Failed);
    }
}
