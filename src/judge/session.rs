//! What every command that runs solutions needs, and the building of a problem's programs.

use std::time::Duration;

use crate::base::{Error, Located, Result, parallel};
use crate::build::{Builder, Built, Cache};
use crate::check::{Checker, Helper};
use crate::language::{self, Language, Profile, Program, Target};
use crate::model::Kind;
use crate::process::{Command, Limits, Supervisor};
use crate::workspace::{Problem, Workspace};

pub enum Progress<'a> {
    /// New work of this many steps begins.
    Stage(&'a str, u64),
    Steps(u64),
    /// A case has failed.
    Failure,
}

pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub supervisor: &'a Supervisor,
    pub jobs: usize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    builder: Builder<'a>,
}

/// A problem with its programs built.
pub struct Court<'a> {
    pub problem: &'a Problem,
    pub checker: Checker<'a>,
    pub supervisor: &'a Supervisor,
    /// The solutions that were asked for, by index, in the order asked.
    pub programs: Vec<(usize, Built<Program>)>,
}

impl<'a> Session<'a> {
    pub fn new(
        workspace: &'a Workspace,
        cache: &'a Cache,
        supervisor: &'a Supervisor,
        jobs: usize,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        Self {
            workspace,
            supervisor,
            jobs,
            progress,
            builder: Builder::new(workspace, cache, supervisor),
        }
    }

    pub fn build(&self, problem: &Problem, solution: usize, profile: Profile) -> Built<Program> {
        let (path, memory) = (&problem.solutions[solution].path, problem.manifest.limits.memory);
        self.build_target(Target { path, kind: problem.kind(), profile, memory })
    }

    pub fn language(&self, path: &str) -> Result<&'a dyn Language> {
        language::of(&self.workspace.settings, path)
            .ok_or_else(|| Error::new(format!("{path} is in no language that gavel knows")))
    }

    fn build_target(&self, target: Target) -> Built<Program> {
        language::build(self.language(target.path)?, &self.builder, target)
    }

    /// The limits of a checker, an interactor or a generator.
    pub fn helper_limits(&self) -> Limits {
        Limits::for_tool(self.workspace.settings.helper_time)
    }

    pub fn build_helper(&self, problem: &Problem, role: &str, file: &Located) -> Result<Command> {
        let path = &self.workspace.helper(&problem.folder, file)?;
        let built = self.build_target(Target {
            path,
            kind: &Kind::Stdio,
            profile: Profile::Plain,
            memory: self.helper_limits().memory,
        });
        built
            .map(|program| program.command)
            .map_err(|unbuilt| unbuilt.blame(&format!("the {role} {path}")))
    }

    pub(super) fn checker<'p>(&'p self, problem: &'p Problem) -> Result<Checker<'p>> {
        let (manifest, check) = (&problem.manifest, &problem.manifest.check);
        let helper = |role, file: &Option<Located>, extra| {
            let limits = Limits::for_tool(self.helper_limits().time + extra);
            let helper = |command| Helper {
                role,
                command,
                protocol: check.protocol,
                limits,
                supervisor: self.supervisor,
            };
            file.as_ref().map(|file| self.build_helper(problem, role, file).map(helper)).transpose()
        };
        let interactor = helper("interactor", &check.interactor, manifest.limits.time)?;
        Ok(Checker {
            manifest,
            helper: helper("checker", &check.checker, Duration::ZERO)?,
            interactor,
        })
    }

    /// Builds the listed solutions of each problem, and its checker, all in parallel.
    pub fn prepare<'p>(
        &'p self,
        wanted: &[(&'p Problem, Vec<usize>)],
        profile: Profile,
    ) -> Vec<Result<Court<'p>>> {
        enum Made<'p> {
            Checker(Box<Result<Checker<'p>>>),
            Program(usize, Built<Program>),
        }
        let each = |(problem, solutions): &(&'p Problem, Vec<usize>)| {
            [None]
                .into_iter()
                .chain(solutions.iter().copied().map(Some))
                .map(|solution| (*problem, solution))
                .collect::<Vec<_>>()
        };
        let tasks: Vec<(&Problem, Option<usize>)> = wanted.iter().flat_map(each).collect();
        (self.progress)(Progress::Stage("building", (tasks.len() - wanted.len()) as u64));
        let made = parallel::map(self.jobs, tasks.len(), |(): &mut (), at| match tasks[at] {
            (problem, None) => Made::Checker(self.checker(problem).into()),
            (problem, Some(solution)) => {
                let built = self.build(problem, solution, profile);
                (self.progress)(Progress::Steps(1));
                Made::Program(solution, built)
            }
        });
        let mut courts: Vec<Result<Court>> = Vec::new();
        for (made, (problem, _)) in made.into_iter().zip(tasks) {
            match (made, courts.last_mut()) {
                (Made::Checker(checker), _) => {
                    courts.push((*checker).map(|checker| Court {
                        problem,
                        checker,
                        supervisor: self.supervisor,
                        programs: Vec::new(),
                    }));
                }
                (Made::Program(solution, built), Some(Ok(court))) => {
                    court.programs.push((solution, built))
                }
                _ => {}
            }
        }
        courts
    }
}
