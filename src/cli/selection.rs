//! The choice of problems and variants on the command line, and their loading.

use std::path::Path;

use super::completions;
use super::console::Console;
use super::session::Jobs;
use crate::base::{Error, Result, parallel, text};
use crate::judge::Filter;
use crate::workspace::{GivenFiles, Named, Problem, Workspace};

#[derive(clap::Args, Clone, Default)]
pub struct Selection {
    /// The problems, each by its name, a part of that, its number or a path; all if none is named
    #[arg(value_name = "PROBLEM", add = completions::problems())]
    pub problems: Vec<String>,
    /// Only this variant, by its file's name or stem; or any file or folder, by its path (repeatable)
    #[arg(short, long = "solution", value_name = "SOLUTION", add = completions::variants())]
    pub solutions: Vec<String>,
    /// Trust this variant, in place of the problem's own `reference`
    #[arg(long, value_name = "SOLUTION", add = completions::variants())]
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
        start: &Path,
        filter: &Filter,
        console: &Console,
        require_ready: impl Fn(&Problem) -> Result<()>,
    ) -> Result<Vec<Problem>> {
        let named = self.named(workspace, start, console);
        let names = match self.problems.is_empty() {
            true => all_names(workspace, console)?,
            false => distinct_problems(&named),
        };

        let given = self.given_files(workspace, start)?;
        let takes_others = !self.problems.is_empty() || names.len() == 1;
        let load = |name: &String| workspace.load_with(name, &given, takes_others);
        let loaded = parallel::map(Jobs::default().count(), &names, load);

        let mut problems = Vec::new();
        for (name, problem) in names.iter().zip(loaded) {
            problems.extend(console.report_if_error(Some(name), problem));
        }
        for problem in &mut problems {
            pick_variants(problem, &named);
        }
        if problems.len() == names.len() && !takes_others {
            require_homes(&given, &problems)?;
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

    fn named(&self, workspace: &Workspace, start: &Path, console: &Console) -> Vec<Named> {
        let resolve =
            |given: &String| console.report_if_error(Some(given), workspace.resolve(given, start));
        self.problems.iter().filter_map(resolve).collect()
    }

    /// What those of the solutions' names that are paths lead to.
    pub fn given_files(&self, workspace: &Workspace, start: &Path) -> Result<Vec<GivenFiles>> {
        let arguments = self.solutions.iter().chain(&self.reference);
        arguments
            .filter_map(|argument| workspace.given_files(argument, start).transpose())
            .collect()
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

fn distinct_problems(named: &[Named]) -> Vec<String> {
    let mut names = Vec::new();
    for Named { problem, .. } in named {
        if !names.contains(problem) {
            names.push(problem.clone());
        }
    }
    names
}

/// Marks the variants whose paths were given, unless their whole problem was named too.
fn pick_variants(problem: &mut Problem, named: &[Named]) {
    let own = named.iter().filter(|named| named.problem == problem.name);
    let picked: Option<Vec<&String>> = own.map(|named| named.variant.as_ref()).collect();
    for solution in &mut problem.solutions {
        solution.is_picked = picked.as_ref().is_some_and(|names| names.contains(&&solution.name));
    }
}

/// An error for a file that is no problem's variant, where it is not clear which problem it solves.
fn require_homes(given: &[GivenFiles], problems: &[Problem]) -> Result<()> {
    let solutions = || problems.iter().flat_map(|problem| &problem.solutions);
    let is_homeless = |files: &&GivenFiles| !solutions().any(|it| it.answers_to(&files.argument));
    let Some(GivenFiles { argument, .. }) = given.iter().find(is_homeless) else { return Ok(()) };
    Err(Error::new(format!("`{argument}` is in no problem's folder")).help("name its problem too"))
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
