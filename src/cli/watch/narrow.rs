//! Narrows a run to the problems and variants that some changes affect.

use std::collections::BTreeMap;
use std::path::Path;

use super::Turn;
use super::scope::{Affected, FOLDERS, WatchScope};
use crate::cli::run_args::Args;
use crate::language;
use crate::model::Kind;
use crate::workspace::{Problem, Workspace};

/// The changed files of each problem that they affect. `None` if the whole command is to be repeated.
fn changes_by_problem<'a>(turn: &Turn<'a>) -> Option<BTreeMap<String, Vec<&'a Path>>> {
    if turn.scope.has_paths {
        return None;
    }

    let mut by_problem: BTreeMap<String, Vec<&Path>> = BTreeMap::new();
    for path in turn.changed {
        let Affected::Problems(problems) = turn.scope.affected_by(path) else { return None };
        for problem in problems {
            by_problem.entry(problem).or_default().push(path);
        }
    }
    Some(by_problem)
}

/// The names of the problems that the changes affect, unless that may be all.
pub fn problems(turn: &Turn) -> Option<Vec<String>> {
    Some(changes_by_problem(turn)?.into_keys().collect())
}

/// The arguments of the runs that cover what the changes affect.
pub fn runs(args: &Args, turn: &Turn) -> Vec<Args> {
    let whole_run = || vec![args.clone()];
    let scope = &turn.scope;
    // Which cases are in a shard depends on all the problems.
    let Some(by_problem) = changes_by_problem(turn).filter(|_| args.shard.is_none()) else {
        return whole_run();
    };

    // If the workspace cannot be opened, the run will say why.
    let Ok(workspace) = Workspace::open(scope.root.clone(), language::known()) else {
        return whole_run();
    };
    by_problem
        .iter()
        .filter_map(|(name, changed)| run_of_problem(args, &workspace, name, changed, scope))
        .collect()
}

/// `None` if the problem is gone, or if nothing that was asked for in it is affected.
fn run_of_problem(
    args: &Args,
    workspace: &Workspace,
    name: &str,
    changed: &[&Path],
    scope: &WatchScope,
) -> Option<Args> {
    if !FOLDERS.iter().any(|folder| scope.root.join(folder).join(name).is_dir()) {
        return None;
    }

    let mut narrowed = args.clone();
    narrowed.selection.problems = vec![name.to_owned()];
    // If the problem cannot be read, the run will say why.
    let Ok(mut problem) = workspace.load(name) else { return Some(narrowed) };
    // Where several problems are watched, `--reference` may be meant for another.
    if let Some(reference) = &args.selection.reference
        && problem.trust(reference).is_err()
        && scope.problems.len() != 1
    {
        narrowed.selection.reference = None;
    }

    let selected = problem.select(&args.selection.solutions);
    let mut variants = affected_variants(&problem, changed, scope);
    variants.retain(|at| selected.contains(at));
    if variants.is_empty() && !problem.solutions.is_empty() {
        return None;
    }
    narrowed.selection.solutions =
        variants.iter().map(|&at| problem.solutions[at].name.clone()).collect();

    // Where several problems are watched, a `--case` may be meant for another.
    if scope.problems.len() != 1 && !args.cases.is_empty() {
        narrowed.cases.retain(|filter| problem.cases.iter().any(|case| case.answers_to(filter)));
        if narrowed.cases.is_empty() {
            return None;
        }
    }
    Some(narrowed)
}

/// The variants whose verdicts can have changed. That is all of them, unless each changed file is a
/// variant on which no other depends.
fn affected_variants(problem: &Problem, changed: &[&Path], scope: &WatchScope) -> Vec<usize> {
    // A guessed signature gives way to what any variant declares.
    if matches!(problem.kind(), Kind::Call(signature) if signature.is_guess()) {
        return (0..problem.solutions.len()).collect();
    }

    let mut variants = Vec::new();
    for &path in changed {
        let variant = problem.solutions.iter().position(|it| scope.root.join(&it.path) == path);
        match variant {
            Some(at) if !scope.is_included(path) && !judges_others(problem, at) => {
                variants.push(at)
            }
            _ => return (0..problem.solutions.len()).collect(),
        }
    }
    variants
}

/// Where a case has no answer, the variants are judged by the reference, or else by each other.
fn judges_others(problem: &Problem, variant: usize) -> bool {
    let is_trusted = problem.reference.is_none_or(|reference| reference == variant);
    is_trusted && problem.cases.iter().any(|case| case.expected.is_none())
}
