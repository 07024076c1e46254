//! One C or C++ file, with the user's own headers put in. Macros and conditions are left as they are,
//! since the site defines other macros than this machine does.

use std::path::{Path, PathBuf};

use super::choice;
use super::compiler::Dialect;
use super::driver::ALL_HEADERS;
use super::glue::CONVENTIONS;
use super::outline::outline;
use super::pieces::{Piece, pieces};
use super::supplied;
use crate::base::scan::words;
use crate::base::text::is_word_char;
use crate::base::units::MIB;
use crate::base::{Error, Result, files};
use crate::build::Builder;
use crate::language::{Bundle, Target, entry};
use crate::model::Kind;

/// In bytes, for a header and for the whole.
const LARGEST: usize = 16 * MIB as usize;
const DEEPEST: usize = 64;

pub fn bundle(
    builder: &Builder,
    dialect: &Dialect,
    target: Target,
    source: &str,
) -> Result<Bundle> {
    let compiler = choice::choose(builder, dialect, target)?;
    let folders = compiler.search.users_folders.iter().map(|folder| builder.root().join(folder));
    let mut inliner = Inliner { folders: folders.collect(), ..Inliner::default() };

    for name in compiler.flags.forced_headers() {
        inliner.add_source(&format!("#include \"{name}\"\n"), builder.root(), None)?;
    }
    let file = builder.root().join(target.path);
    inliner.add_source(source, file.parent().unwrap_or(&file), None)?;

    let warnings = site_warnings(&inliner.text, target.kind);
    Ok(Bundle { text: inliner.text, warnings })
}

fn site_warnings(text: &str, kind: &Kind) -> Vec<String> {
    let Kind::Call(signature) = kind else { return Vec::new() };
    let outline = outline(text);

    let classes = supplied::classes(&signature.plan());
    let mut own: Vec<&str> =
        classes.iter().map(|(name, _)| &**name).filter(|name| outline.has_type(name)).collect();
    own.extend(outline.functions.iter().any(|function| function.name == "main").then_some("main"));
    let clash = |name| {
        format!("the site has a `{name}` of its own: put yours under `#ifndef ONLINE_JUDGE`")
    };

    let mut warnings = Vec::from_iter(entry::site_warning(&outline, signature, CONVENTIONS));
    warnings.extend(own.into_iter().filter(|_| !text.contains("ONLINE_JUDGE")).map(clash));
    warnings
}

#[derive(Default)]
struct Inliner {
    /// Those that the user's flags name.
    folders: Vec<PathBuf>,
    text: String,
    /// The branches of conditions that are open, each by a number of its own.
    branches: Vec<usize>,
    branch_count: usize,
    /// Each header that has been put in, with the branches that it went into.
    copies: Vec<(PathBuf, Vec<usize>)>,
    depth: usize,
}

/// What keeps a header from being read twice.
#[derive(Clone, Copy, PartialEq)]
enum Guard {
    Pragma,
    Macro,
}

impl Inliner {
    fn add_source(&mut self, source: &str, folder: &Path, guard: Option<Guard>) -> Result<()> {
        // A guard's own condition holds wherever it matters, so it opens no branch.
        let outer_branches = self.branches.len();
        let mut is_guard_next = guard == Some(Guard::Macro);

        for (piece, text) in pieces(source) {
            let (keyword, operand) = if piece == Piece::Directive { split(text) } else { ("", "") };
            match keyword {
                "pragma" if operand.starts_with("once") => continue,
                "include" => {
                    if let Some(header) = self.find(operand, folder) {
                        self.add_header(&header)?;
                        continue;
                    }
                }
                "ifndef" if std::mem::take(&mut is_guard_next) => {}
                "if" | "ifdef" | "ifndef" => self.open_branch(),
                "else" | "elif" | "elifdef" | "elifndef" | "endif"
                    if self.branches.len() > outer_branches =>
                {
                    self.branches.pop();
                    if keyword != "endif" {
                        self.open_branch();
                    }
                }
                _ => {}
            }
            self.text += text;
        }
        Ok(())
    }

    fn open_branch(&mut self) {
        self.branch_count += 1;
        self.branches.push(self.branch_count);
    }

    /// The user's file that an `#include` names. Their stand-in for the site's own header is none.
    fn find(&self, operand: &str, own_folder: &Path) -> Option<PathBuf> {
        let is_quoted = operand.starts_with('"');
        let name = operand
            .strip_prefix(['"', '<'])?
            .split(['"', '>'])
            .next()
            .filter(|&it| it != ALL_HEADERS)?;

        let folders =
            is_quoted.then_some(own_folder).into_iter().chain(self.folders.iter().map(|it| &**it));
        folders.map(|folder| folder.join(name)).find(|path| path.is_file())?.canonicalize().ok()
    }

    fn add_header(&mut self, header: &Path) -> Result<()> {
        let name = header.to_string_lossy();
        let source = files::read_source(header, &name, LARGEST as u64)?;
        let source = &String::from_utf8_lossy(&source);
        let guard = guard_of(source);

        // A copy in another branch may not be read. A header with no guard is meant to be read each time.
        let is_certain = |(known, branches): &(PathBuf, Vec<usize>)| {
            known == header && self.branches.starts_with(branches)
        };
        if guard.is_some() && self.copies.iter().any(is_certain) {
            return Ok(());
        }
        if self.depth == DEEPEST || self.text.len() > LARGEST {
            let error = Error::new(format!(
                "with {name}, the bundle is over 16 MB or {DEEPEST} headers deep"
            ));
            return Err(error.help("give each header a `#pragma once`"));
        }

        let first_copy = self.copies.iter().position(|(known, _)| known == header);
        let number = first_copy.unwrap_or(self.copies.len());
        let needs_macro =
            guard == Some(Guard::Pragma) && (first_copy.is_some() || !self.branches.is_empty());
        self.copies.push((header.to_owned(), self.branches.clone()));
        if needs_macro {
            self.text +=
                &format!("#ifndef BUNDLED_HEADER_{number}\n#define BUNDLED_HEADER_{number}\n");
        }

        self.depth += 1;
        self.add_source(source.trim_end(), header.parent().unwrap_or(header), guard)?;
        self.depth -= 1;

        if needs_macro {
            self.text += "\n#endif";
        }
        Ok(())
    }
}

/// A directive's keyword, and the rest.
fn split(directive: &str) -> (&str, &str) {
    let text = directive[1..].trim_start();
    let (keyword, rest) = text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()));
    (keyword, rest.trim())
}

fn guard_of(source: &str) -> Option<Guard> {
    let directives = pieces(source).filter(|(piece, _)| *piece == Piece::Directive);
    let directives: Vec<(&str, &str)> = directives.map(|(_, text)| split(text)).collect();
    if directives
        .iter()
        .any(|&(keyword, operand)| keyword == "pragma" && operand.starts_with("once"))
    {
        return Some(Guard::Pragma);
    }

    let [("ifndef", tested), ("define", defined), .., ("endif", _)] = directives[..] else {
        return None;
    };
    let first_word = |text| words(text).next();
    (first_word(tested) == first_word(defined) && is_one_condition(&directives))
        .then_some(Guard::Macro)
}

/// Whether the first directive's condition is closed only by the last.
fn is_one_condition(directives: &[(&str, &str)]) -> bool {
    let mut depth = 0;
    directives[..directives.len() - 1].iter().all(|&(keyword, _)| {
        depth += i32::from(keyword.starts_with("if")) - i32::from(keyword == "endif");
        depth > 0
    })
}
