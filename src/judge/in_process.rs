//! Judges a `Solver` inside the calling program, where a debugger can follow it.

use std::panic;
use std::path::Path;
use std::time::Instant;

use super::{CaseResult, Detail, Plan, ProblemReport, Session, VariantReport};
use crate::base::{Blob, Context, Error, Result};
use crate::build::Cache;
use crate::language;
use crate::model::{Kind, Signature, Verdict};
use crate::process::{Supervisor, Usage};
use crate::runtime::Solver;
use crate::runtime::wire::{Reader, Wire, Writer};
use crate::workspace::{Problem, Settings, Solution, Workspace, cases};

/// Judges `S` on the cases in `folder` that have an answer, and gives the report to `tell`.
pub fn judge<S: Solver, T>(folder: &Path, tell: impl FnOnce(&ProblemReport) -> T) -> Result<T> {
    let (shown, folder) = (folder.display().to_string(), folder.canonicalize().on("open", folder)?);
    let cases::Folder { manifest, cases, .. } = cases::load(&folder, &shown)?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let Kind::Call(Signature::Function(signature)) = &manifest.kind else {
        return Err(Error::new(format!("`{name}` is not a function problem"))
            .help("judge it with `gavel run`"));
    };
    let (due, given) = (
        (signature.solver_input(), signature.answer_type().to_string()),
        (S::Input::describe(), S::Output::describe()),
    );
    if due != given {
        let message = format!(
            "`{name}` needs `Input = {}` and `Output = {}`, not `{}` and `{}`",
            due.0, due.1, given.0, given.1
        );
        return Err(Error::new(message));
    }
    let solutions = vec![Solution::unsaved(std::any::type_name::<S>())];
    let problem = &Problem {
        name,
        folder,
        manifest,
        cases,
        solutions,
        reference: None,
        warnings: Vec::new(),
    };
    let cases: Vec<usize> =
        (0..problem.cases.len()).filter(|&at| problem.cases[at].expected.is_some()).collect();
    if cases.is_empty() {
        return Err(Error::new(format!("`{}` has no case with an `expected`", problem.name)));
    }
    let plan = Plan { problem, solutions: vec![0], cases };
    with_checker(problem, |checker| {
        let judge = |&at: &usize| {
            let (case, start) = (&problem.cases[at], Instant::now());
            let mut detail = Detail { expected: case.expected.clone(), ..Detail::default() };
            let verdict =
                match (call::<S>(&case.input.read().context("read a case")?), &case.expected) {
                    (Ok(reply), Some(expected)) => {
                        let ruling =
                            checker.check(&case.input, expected, detail.reply.insert(reply))?;
                        detail.record(ruling)
                    }
                    (Ok(_), None) => Verdict::Unchecked,
                    (Err((verdict, message)), _) => {
                        detail.message = message;
                        verdict
                    }
                };
            let usage = Usage { cpu: start.elapsed(), ..Usage::default() };
            Ok(CaseResult {
                case: at,
                verdict,
                usage,
                detail: (verdict != Verdict::AC).then(|| detail.into()),
            })
        };
        // Deep recursion gets the stack that it has under `gavel run`.
        let thread = std::thread::Builder::new()
            .stack_size(problem.manifest.limits.memory.min(1 << 30) as usize);
        let results: Result<Vec<_>> = std::thread::scope(|scope| {
            let thread = thread
                .spawn_scoped(scope, || plan.cases.iter().map(judge).collect())
                .context("start a thread")?;
            thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        });
        let variant = VariantReport {
            solution: &problem.solutions[0],
            compile_error: None,
            results: results?,
            ran_all: true,
        };
        Ok(tell(&ProblemReport { variants: vec![variant], ..ProblemReport::empty(&plan) }))
    })
}

/// The cache is opened only for a problem that has a checker to build.
fn with_checker<T>(
    problem: &Problem,
    work: impl FnOnce(&crate::check::Checker) -> Result<T>,
) -> Result<T> {
    if problem.manifest.check.checker.is_none() {
        return work(&crate::check::Checker {
            manifest: &problem.manifest,
            helper: None,
            interactor: None,
        });
    }
    let workspace = match Workspace::find_root(&problem.folder) {
        Ok(root) => Workspace::open(root, language::known())?,
        Err(_) => {
            Workspace { root: problem.folder.clone(), settings: Settings::new(language::known()) }
        }
    };
    let cache = Cache::open()?;
    let supervisor = Supervisor::embedded(cache.scratch());
    let session = Session::new(&workspace, &cache, &supervisor, 1, &|_| ());
    work(&session.checker(problem)?)
}

fn call<S: Solver>(input: &[u8]) -> Result<Blob, (Verdict, String)> {
    let mut writer = Writer::default();
    let called = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        S::solve(S::Input::read(&mut Reader(input))).write(&mut writer)
    }));
    match (called, writer.complaint) {
        (Err(panic), _) => {
            let message = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err((Verdict::RE, format!("panicked: {}", message.unwrap_or("(no message)"))))
        }
        (Ok(()), Some(complaint)) => Err((Verdict::WA, format!("it {complaint}"))),
        (Ok(()), None) => Ok(writer.bytes.into()),
    }
}
