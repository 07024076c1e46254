//! A problem as it was loaded, with its solutions.

use std::path::PathBuf;

use super::{Case, Manifest};
use crate::base::{Error, Result, text};
use crate::model::{InputModel, Kind, Verdict};

pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub cases: Vec<Case>,
    pub solutions: Vec<Solution>,
    /// The index of the solution to trust.
    pub reference: Option<usize>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Solution {
    /// The file's name.
    pub name: String,
    /// Its path from the workspace's root.
    pub path: String,
    /// What `[expect]` declares; empty for a variant that should be right.
    pub expect: Vec<Verdict>,
    /// For a file outside the problem's folder, its path as the user would type it.
    pub typed_path: Option<String>,
    /// The values of options, like `-s`, that are its path or that of its folder.
    pub arguments: Vec<String>,
    /// Whether its path was given in place of its problem.
    pub is_picked: bool,
    /// Whether it is built as the site would, without the user's own flags.
    pub is_submitted: bool,
}

impl Solution {
    /// A solution that is in no file of the workspace.
    pub fn unsaved(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether a verdict is a pass, or a failure that `[expect]` declares.
    pub fn admits(&self, verdict: Verdict) -> bool {
        matches!(verdict, Verdict::AC | Verdict::Unchecked) || self.expect.contains(&verdict)
    }

    /// Whether `name` is a variant's file name or its stem, or a path that has led to this file.
    pub fn answers_to(&self, name: &str) -> bool {
        let is_variant = self.typed_path.is_none();
        is_variant && (self.name == name || self.stem() == name)
            || self.arguments.iter().any(|argument| argument == name)
    }

    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    /// Whether it is declared to give wrong answers, so that its answers are never trusted.
    pub fn is_declared_wrong(&self) -> bool {
        self.expect.contains(&Verdict::WA)
    }
}

impl Problem {
    pub fn kind(&self) -> &Kind {
        &self.manifest.kind
    }

    /// `None` where nothing describes the shape of the inputs.
    pub fn input_model(&self) -> Option<InputModel<'_>> {
        match &self.manifest.format {
            Some(format) => Some(format.input_model()),
            None => {
                // What `stress` has saved shows only what it took for legal.
                let examples = self.cases.iter().filter(|case| !case.name.starts_with("found/"));
                let mut model = self.kind().input_model()?;
                model.mark_grids(examples.map(|case| &case.input));
                Some(model)
            }
        }
    }

    /// The solutions that were picked, or that any of `names` stands for. With neither, all the variants.
    pub fn select(&self, names: &[String]) -> Vec<usize> {
        let is_narrowed = self.is_narrowed(names);
        let wanted = |solution: &Solution| match is_narrowed {
            true => solution.is_picked || names.iter().any(|name| solution.answers_to(name)),
            false => solution.typed_path.is_none(),
        };
        (0..self.solutions.len()).filter(|&at| wanted(&self.solutions[at])).collect()
    }

    /// Whether the user has chosen among the solutions.
    pub fn is_narrowed(&self, names: &[String]) -> bool {
        !names.is_empty() || self.solutions.iter().any(|solution| solution.is_picked)
    }

    /// Makes the solution of this name the reference, whatever the manifest says.
    pub fn trust(&mut self, name: &str) -> Result<()> {
        self.reference = Some(find_reference(name, &self.solutions)?);
        Ok(())
    }

    pub fn require_solutions(&self) -> Result<()> {
        if !self.solutions.is_empty() {
            return Ok(());
        }
        let command = format!("gavel new {} VARIANT", text::shell_word(&self.name));
        Err(Error::new(format!("`{}` has no solutions", self.name))
            .help(format!("add one with `{command}`")))
    }

    pub fn require_cases(&self) -> Result<()> {
        if !self.cases.is_empty() {
            return Ok(());
        }
        let help = format!("add a [[case]] to cases/{}/problem.toml", self.name);
        Err(Error::new(format!("`{}` has no cases", self.name)).help(help))
    }
}

/// The indices of the solutions that a name stands for. There is at least one.
pub(super) fn find_variants(name: &str, solutions: &[Solution]) -> Result<Vec<usize>> {
    let found: Vec<usize> =
        (0..solutions.len()).filter(|&at| solutions[at].answers_to(name)).collect();
    if found.is_empty() {
        let known = solutions
            .iter()
            .map(|solution| if name.contains('.') { &solution.name } else { solution.stem() });
        let error = Error::new(format!("`{name}` names no variant"));
        return Err(error.help(text::suggest(name, known)));
    }
    Ok(found)
}

pub(super) fn find_reference(name: &str, solutions: &[Solution]) -> Result<usize> {
    match &find_variants(name, solutions)?[..] {
        &[at] if solutions[at].is_declared_wrong() => {
            Err(Error::new(format!("the reference `{name}` is declared WA"))
                .help("trust another variant"))
        }
        &[at] => Ok(at),
        several => {
            let names: Vec<&str> = several.iter().map(|&at| solutions[at].name.as_str()).collect();
            Err(Error::new(format!("`{name}` means {}", text::and_list(&names)))
                .help("write one file's whole name"))
        }
    }
}
