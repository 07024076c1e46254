//! The backend of the commands: source files are built by their languages, and run as processes.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Mutex;

use super::harnessed::HarnessedExecutor;
use super::process_executor::ProcessExecutor;
use super::{Backend, Executable, Executor, Purpose};
use crate::base::parallel::lock;
use crate::base::units::MIB;
use crate::base::{Located, Result};
use crate::build::{Builder, Built, Cache};
use crate::check::{Checker, HelperProgram};
use crate::language::{self, Language, Profile, Program, Target};
use crate::model::Kind;
use crate::model::harness::Harness;
use crate::process::{Limits, Supervisor};
use crate::workspace::{Problem, Role, Solution, Workspace};

pub struct ProcessBackend<'a> {
    builder: Builder<'a>,
    supervisor: &'a Supervisor,
    /// By the problem's name.
    dependencies: Mutex<HashMap<String, Dependencies>>,
}

/// What [`Backend::includes`] is made from.
#[derive(Default)]
struct Dependencies {
    includes: Vec<PathBuf>,
    load_logs: Vec<PathBuf>,
    has_failed_build: bool,
}

impl<'a> ProcessBackend<'a> {
    pub fn new(workspace: &'a Workspace, cache: &'a Cache, supervisor: &'a Supervisor) -> Self {
        let builder = Builder::new(workspace, cache, supervisor);
        Self { builder, supervisor, dependencies: Mutex::default() }
    }

    fn note_dependencies(&self, problem: &Problem, program: &Program) {
        let mut all = lock(&self.dependencies);
        let dependencies = all.entry(problem.name.clone()).or_default();
        dependencies.includes.extend_from_slice(&program.includes);
        dependencies.load_logs.extend(program.load_log.clone());
    }

    fn build(&self, problem: &Problem, language: &dyn Language, target: Target) -> Built<Program> {
        language::build(language, &self.builder, target).inspect_err(|_| {
            let mut all = lock(&self.dependencies);
            all.entry(problem.name.clone()).or_default().has_failed_build = true;
        })
    }

    fn build_own_program(
        &self,
        problem: &Problem,
        role: Role,
        file: &Located,
        kind: &Kind,
        limits: Limits,
    ) -> Result<(Program, &'a dyn Language)> {
        let path = &self.builder.workspace.helper(&problem.folder, file)?;
        let language = self.language_of(path)?;
        let target = Target {
            path,
            kind,
            profile: Profile::Plain,
            memory: limits.memory,
            is_submitted: false,
            is_helper: true,
        };
        let program = self
            .build(problem, language, target)
            .map_err(|failure| failure.blame(&format!("the {} {path}", role.name())))?;
        self.note_dependencies(problem, &program);
        Ok((program, language))
    }

    fn executable(
        &self,
        program: Program,
        language: &'a dyn Language,
        kind: &Kind,
        limits: Limits,
    ) -> Box<dyn Executable + 'a> {
        let harness = kind.harness().cloned();
        let limits = Limits { runtime: program.runtime, ..limits };
        Box::new(BuiltSolution { program, language, harness, limits, supervisor: self.supervisor })
    }

    fn language_of(&self, path: &str) -> Result<&'a dyn Language> {
        language::require(&self.builder.workspace.settings, path)
    }
}

impl Backend for ProcessBackend<'_> {
    fn build_solution<'a>(
        &'a self,
        problem: &'a Problem,
        solution: &'a Solution,
        profile: Profile,
    ) -> Built<Box<dyn Executable + 'a>> {
        let mut limits = problem.manifest.limits;
        let language = self.language_of(&solution.path)?;
        let program = self.build(problem, language, Target::of(problem, solution, profile))?;
        self.note_dependencies(problem, &program);

        if program.sanitized {
            limits = Limits {
                memory: 3 * limits.memory + 512 * MIB,
                ..limits.with_time(3 * limits.time)
            };
        }
        Ok(self.executable(program, language, problem.kind(), limits))
    }

    fn build_helper(
        &self,
        problem: &Problem,
        role: Role,
        file: &Located,
    ) -> Result<HelperProgram<'_>> {
        let mut time = self.builder.workspace.settings.helper_time;
        if role == Role::Interactor {
            // It is running for as long as the solution is.
            time += problem.manifest.limits.time;
        }
        let limits = Limits::for_tool(time);

        let (program, _) = self.build_own_program(problem, role, file, &Kind::Stdio, limits)?;
        let limits = Limits { runtime: program.runtime, ..limits };
        let protocol = problem.manifest.check.protocol;
        Ok(HelperProgram {
            role,
            command: program.command,
            protocol,
            limits,
            supervisor: self.supervisor,
        })
    }

    fn build_called_validator<'a>(
        &'a self,
        problem: &Problem,
        file: &Located,
        kind: &Kind,
    ) -> Result<Box<dyn Executable + 'a>> {
        let limits = Limits::for_tool(self.builder.workspace.settings.helper_time);
        let (program, language) =
            self.build_own_program(problem, Role::Validator, file, kind, limits)?;
        Ok(self.executable(program, language, kind, limits))
    }

    fn includes(&self, problem: &Problem) -> Vec<PathBuf> {
        let all = lock(&self.dependencies);
        let Some(dependencies) = all.get(&problem.name) else { return Vec::new() };

        let mut files = dependencies.includes.clone();
        if dependencies.has_failed_build {
            files.extend(self.builder.files_of_failures());
        }
        // A program that has loaded nothing has no log.
        for log in dependencies.load_logs.iter().filter_map(|log| std::fs::read(log).ok()) {
            let names = log.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            files.extend(names.map(|name| PathBuf::from(OsStr::from_bytes(name))));
        }
        files.sort();
        files.dedup();
        files
    }
}

struct BuiltSolution<'a> {
    program: Program,
    language: &'a dyn Language,
    harness: Option<Harness>,
    limits: Limits,
    supervisor: &'a Supervisor,
}

impl Executable for BuiltSolution<'_> {
    fn start<'a>(
        &'a self,
        checker: &'a Checker<'a>,
        purpose: Purpose,
        limits: Limits,
    ) -> Box<dyn Executor + 'a> {
        let inner = Box::new(ProcessExecutor {
            program: &self.program,
            supervisor: self.supervisor,
            checker,
            purpose,
            set_up_limits: limits,
            worker: None,
        });
        match &self.harness {
            Some(harness) => Box::new(HarnessedExecutor { inner, harness, checker }),
            None => inner,
        }
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn language(&self) -> Option<&dyn Language> {
        Some(self.language)
    }

    fn may_keep_state(&self) -> bool {
        !self.has_jit() || self.program.without_jit.is_some()
    }

    fn compiler_warnings(&self) -> &str {
        &self.program.compiler_warnings
    }

    fn warnings(&self) -> &[String] {
        &self.program.warnings
    }
}
