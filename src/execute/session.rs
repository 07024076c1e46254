//! What every command that runs solutions needs, and the building of its problems.

use std::path::Path;

use super::{Backend, Executable, Executor, Purpose};
use crate::base::{Blob, Context, Located, Result, parallel};
use crate::build::Built;
use crate::check::Checker;
use crate::language::Profile;
use crate::process::Cancel;
use crate::workspace::{Problem, Role, Solution};

pub enum Progress<'a> {
    /// New work of this many steps begins.
    Stage(&'a str, u64),
    Steps(u64),
    /// A case has failed.
    Failure,
    /// A solution has been built, with this warning about its source.
    Warning(&'a str),
}

pub struct Session<'a> {
    pub backend: &'a dyn Backend,
    /// How many programs to run at once.
    pub jobs: usize,
    pub cancel: Cancel,
    /// A folder for inputs and answers that are too large to hold in memory.
    pub scratch: &'a Path,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// A problem with its programs built.
pub struct PreparedProblem<'a> {
    pub problem: &'a Problem,
    pub checker: Checker<'a>,
    /// The solutions that were asked for, by index, in the order asked.
    pub builds: Vec<(usize, Built<Box<dyn Executable + 'a>>)>,
}

/// One of a prepared problem's solutions that did build.
#[derive(Clone, Copy)]
pub struct Runnable<'a> {
    /// An index into the problem's solutions.
    pub index: usize,
    pub solution: &'a Solution,
    pub executable: &'a dyn Executable,
    pub checker: &'a Checker<'a>,
}

impl PreparedProblem<'_> {
    pub fn runnables(&self) -> impl Iterator<Item = Runnable<'_>> {
        self.builds.iter().filter_map(|(index, built)| {
            Some(Runnable {
                index: *index,
                solution: &self.problem.solutions[*index],
                executable: built.as_deref().ok()?,
                checker: &self.checker,
            })
        })
    }

    pub fn runnable(&self, index: usize) -> Option<Runnable<'_>> {
        self.runnables().find(|runnable| runnable.index == index)
    }
}

impl<'a> Runnable<'a> {
    pub fn start(self, purpose: Purpose) -> Box<dyn Executor + 'a> {
        self.executable.start(self.checker, purpose, self.executable.limits())
    }
}

/// One thing for [`Session::prepare_all`] to build.
enum BuildTask<'a> {
    Checker(&'a Problem),
    Solution(&'a Problem, usize),
}

enum BuildResult<'a> {
    /// The problem with its checker, and no solutions yet.
    Checker(Box<Result<PreparedProblem<'a>>>),
    Solution(usize, Built<Box<dyn Executable + 'a>>),
}

impl Session<'_> {
    /// A case's input or expected output as solutions and checkers get it: see [`Blob::normalised`].
    pub fn load(&self, saved: &Blob) -> Result<Blob> {
        saved.normalised(self.scratch).on("read", saved.path().unwrap_or("a case".as_ref()))
    }

    pub fn prepare<'a>(
        &'a self,
        problem: &'a Problem,
        solutions: Vec<usize>,
        profile: Profile,
    ) -> Result<PreparedProblem<'a>> {
        self.prepare_all(&[(problem, solutions)], profile).remove(0)
    }

    /// Builds the listed solutions of each problem, and its checker, all in parallel.
    pub fn prepare_all<'a>(
        &'a self,
        wanted: &[(&'a Problem, Vec<usize>)],
        profile: Profile,
    ) -> Vec<Result<PreparedProblem<'a>>> {
        let mut tasks = Vec::new();
        for (problem, solutions) in wanted {
            tasks.push(BuildTask::Checker(problem));
            tasks.extend(solutions.iter().map(|&index| BuildTask::Solution(problem, index)));
        }

        (self.progress)(Progress::Stage("building", (tasks.len() - wanted.len()) as u64));
        let results = parallel::map(self.jobs, &tasks, |task| match *task {
            BuildTask::Checker(problem) => BuildResult::Checker(self.with_checker(problem).into()),
            BuildTask::Solution(problem, index) => {
                let built =
                    self.backend.build_solution(problem, &problem.solutions[index], profile);
                (self.progress)(Progress::Steps(1));
                BuildResult::Solution(index, built)
            }
        });

        // Each problem's solutions follow its checker.
        let mut prepared = Vec::new();
        for result in results {
            match result {
                BuildResult::Checker(problem) => prepared.push(*problem),
                BuildResult::Solution(index, built) => {
                    for warning in built.iter().flat_map(|executable| executable.warnings()) {
                        (self.progress)(Progress::Warning(warning));
                    }
                    if let Some(Ok(problem)) = prepared.last_mut() {
                        problem.builds.push((index, built));
                    }
                }
            }
        }
        prepared
    }

    fn with_checker<'a>(&'a self, problem: &'a Problem) -> Result<PreparedProblem<'a>> {
        let build = |role, file: &Option<Located>| {
            file.as_ref().map(|file| self.backend.build_helper(problem, role, file)).transpose()
        };

        let manifest = &problem.manifest;
        let interactor = build(Role::Interactor, &manifest.check.interactor)?;
        let program = build(Role::Checker, &manifest.check.checker)?;
        Ok(PreparedProblem {
            problem,
            checker: Checker { manifest, program, interactor },
            builds: Vec::new(),
        })
    }
}
