//! The choice of problems and variants on the command line, and their loading.

use super::console::Console;
use super::session::Jobs;
use crate::base::{Error, Result, parallel, text};
use crate::judge::Filter;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args, Clone)]
pub struct Selection {
    /// The problems; all of them if none is named
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Only this variant, by its file's name or stem (repeatable)
    #[arg(short, long = "solution", value_name = "SOLUTION")]
    pub solutions: Vec<String>,
    /// Trust this variant, in place of the problem's own `reference`
    #[arg(long, value_name = "SOLUTION")]
    pub reference: Option<String>,
}

impl Selection {
    pub fn filter(&self) -> Filter {
        Filter { solutions: self.solutions.clone(), ..Filter::default() }
    }

    /// The problems that can be read, have variants, and pass the command's own `require_ready`.
    /// The console is told why each of the others is left out.
    pub fn load(
        &self,
        workspace: &Workspace,
        filter: &Filter,
        console: &Console,
        require_ready: impl Fn(&Problem) -> Result<()>,
    ) -> Result<Vec<Problem>> {
        let names = if self.problems.is_empty() {
            all_names(workspace, console)?
        } else {
            self.resolved_names(workspace, console)
        };

        let loaded = parallel::map(Jobs::default().count(), &names, |name| workspace.load(name));
        let mut problems = Vec::new();
        for (name, problem) in names.iter().zip(loaded) {
            problems.extend(console.report_if_error(Some(name), problem));
        }

        // A filter that matches nothing might be meant for a problem that could not be read.
        if problems.len() == names.len() && !names.is_empty() {
            for error in filter.unmatched(&problems) {
                console.error(None, error);
            }
        }

        if let Some(name) = &self.reference {
            problems = with_reference(problems, name, console);
        }

        let mut ready = Vec::new();
        for problem in problems {
            console.warn_of_all(&problem.warnings);
            match problem.require_solutions().and_then(|()| require_ready(&problem)) {
                Ok(()) => ready.push(problem),
                Err(error) => self.report_unready(&problem, error, console),
            }
        }
        Ok(ready)
    }

    /// The name of each problem that was asked for, once.
    fn resolved_names(&self, workspace: &Workspace, console: &Console) -> Vec<String> {
        let mut names = Vec::new();
        for given in &self.problems {
            if let Some(name) = console.report_if_error(Some(given), workspace.resolve(given))
                && !names.contains(&name)
            {
                names.push(name);
            }
        }
        names
    }

    /// A problem that is not ready is an error only if it was asked for by name.
    fn report_unready(&self, problem: &Problem, error: Error, console: &Console) {
        if self.problems.is_empty() {
            console.warn(&format!("{}, so it is skipped", error.message));
        } else {
            console.error(Some(&problem.name), error);
        }
    }
}

/// The problems, each trusting its variant of this name. Among several problems, one that has no
/// such variant keeps its own reference. The console is told of any other mistake.
fn with_reference(mut problems: Vec<Problem>, name: &str, console: &Console) -> Vec<Problem> {
    let has_it = |problem: &Problem| problem.solutions.iter().any(|one| one.answers_to(name));
    if !problems.is_empty() && !problems.iter().any(has_it) {
        let solutions = problems.iter().flat_map(|problem| &problem.solutions);
        let known = solutions.map(|one| if name.contains('.') { &one.name } else { one.stem() });
        let error = Error::new(format!("`--reference {name}` matches no solution"));
        console.error(None, error.help(text::suggest(name, known)));
        return Vec::new();
    }

    problems.retain_mut(|problem| {
        let trusted = if has_it(problem) { problem.trust(name) } else { Ok(()) };
        console.report_if_error(Some(&problem.name), trusted).is_some()
    });
    problems
}

/// The name of every problem. The console is told of the files and folders that belong to none.
fn all_names(workspace: &Workspace, console: &Console) -> Result<Vec<String>> {
    let names = workspace.problem_names()?;
    let (errors, warnings) = workspace.strays(&names)?;
    for (name, error) in errors {
        console.error(Some(&name), error);
    }
    console.warn_of_all(&warnings);
    Ok(names)
}

/// The error for a command that had nothing to do, unless another has already said why.
pub fn require_work(has_work: bool, console: &Console) -> Result<()> {
    if has_work || !console.errors().is_empty() {
        return Ok(());
    }
    Err(Error::new("there is nothing to run")
        .help("`gavel list` shows what there is, and `gavel new` adds to it"))
}
