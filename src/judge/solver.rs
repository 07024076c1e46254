//! Judges a `Solver` inside the calling program: the work behind `assert_solves`.

use std::path::Path;

use super::{Options, Plan, ProblemReport};
use crate::base::{Context, Error, Result};
use crate::build::{self, Cache};
use crate::execute::{InProcessBackend, ProcessBackend, Session};
use crate::language;
use crate::model::declared::Declared;
use crate::model::{Kind, Signature};
use crate::process::{Cancel, Supervisor};
use crate::runtime::Solver;
use crate::runtime::wire::Wire;
use crate::workspace::{Manifest, Problem, Settings, Solution, Workspace, cases};

/// Judges `S` on the cases in `folder` that have an answer, and gives the report to `report`.
pub fn judge_solver<S: Solver>(folder: &Path, report: &mut dyn FnMut(ProblemReport)) -> Result<()> {
    let problem = &load::<S>(folder)?;
    require_types::<S>(problem)?;

    let all = 0..problem.cases.len();
    let cases: Vec<usize> = all.filter(|&at| problem.cases[at].expected.is_some()).collect();
    if cases.is_empty() {
        return Err(Error::new(format!("`{}` has no case with an `expected`", problem.name)));
    }

    let plans = [Plan { problem, solutions: vec![0], cases }];
    let mut judge = |helpers: Option<&ProcessBackend>| {
        let session = Session {
            backend: &InProcessBackend::new::<S>(helpers),
            jobs: 1,
            cancel: Cancel::default(),
            scratch: &std::env::temp_dir(),
            progress: &|_| (),
        };
        super::run(&session, &plans, Options::default(), report)
    };

    // The cache is opened only for a problem that has a checker to build.
    if problem.manifest.check.checker.is_none() {
        return judge(None);
    }
    let workspace = workspace_of(problem)?;
    let cache = Cache::open()?;
    let supervisor = Supervisor::embedded(cache.scratch(), build::sandbox(&workspace, &[])?);
    judge(Some(&ProcessBackend::new(&workspace, &cache, &supervisor)))
}

/// The problem in `folder`, with `S` in place of its own solutions.
fn load<S: Solver>(folder: &Path) -> Result<Problem> {
    let shown = folder.display().to_string();
    let folder = folder.canonicalize().on("open", folder)?;
    let cases::Folder { manifest, cases, .. } =
        cases::load_revised(&folder, &shown, give_way::<S>)?;
    Ok(Problem {
        name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        folder,
        manifest,
        cases,
        solutions: vec![Solution::unsaved(std::any::type_name::<S>())],
        reference: None,
        warnings: Vec::new(),
    })
}

/// Gives a signature that is only a guess the types of `S`.
fn give_way<S: Solver>(manifest: &mut Manifest) {
    if let Kind::Call(guess @ Signature::Function(function)) = &manifest.kind
        && guess.is_guess()
        && function.harness.is_none()
    {
        let declared = Declared::of_solver(&S::Input::describe(), &S::Output::describe(), function);
        manifest.kind = Kind::Call(declared.adopted_by(guess));
    }
}

fn require_types<S: Solver>(problem: &Problem) -> Result<()> {
    let name = &problem.name;
    let Kind::Call(Signature::Function(function)) = problem.kind() else {
        return Err(Error::new(format!("`{name}` is not a function problem"))
            .help("judge it with `gavel run`"));
    };

    if function.harness.is_some() {
        return Err(Error::new(format!("`{name}` takes the site's form, not a `Solver`"))
            .help("judge it with `gavel run`"));
    }

    let (input, output) = (function.solver_input(), function.answer_type().to_string());
    let (own_input, own_output) = (S::Input::describe(), S::Output::describe());
    if input == own_input && output == own_output {
        return Ok(());
    }
    Err(Error::new(format!(
        "`{name}` needs `Input = {input}` and `Output = {output}`, not `{own_input}` and `{own_output}`"
    )))
}

/// A problem's folder that lies in no workspace stands for one.
fn workspace_of(problem: &Problem) -> Result<Workspace> {
    match Workspace::find_root(&problem.folder) {
        Ok(root) => Workspace::open(root, language::known()),
        Err(_) => Ok(Workspace {
            root: problem.folder.clone(),
            settings: Settings::new(language::known()),
        }),
    }
}
