//! `problem.toml`, less its cases.

use std::path::Path;

use super::check_table::{Check, read_prefix};
use super::document::{Node, optional};
use super::format_key;
use crate::base::{Located, Result, units};
use crate::model::format::Format;
use crate::model::harness::Extras;
use crate::model::{Kind, Signature, Verdict};
use crate::process::{Limits, NamedFiles};

pub const FILE: &str = "problem.toml";

pub(super) const KEYS: [&str; 19] = [
    "title",
    "number",
    "url",
    "signature",
    "guessed",
    "calls",
    "hidden",
    "most_calls",
    "format",
    "input_file",
    "output_file",
    "reference",
    "constraints",
    "generator",
    "validator",
    "limits",
    "expect",
    "check",
    "case",
];

#[derive(Debug, Clone, Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub url: Option<String>,
    pub kind: Kind,
    /// The shape of a stdin/stdout input. Its names get their types when the problem is loaded.
    pub format: Option<Format>,
    pub files: NamedFiles,
    pub reference: Option<Located>,
    pub constraints: Vec<Located>,
    pub generator: Option<Located>,
    pub validator: Option<Located>,
    pub limits: Limits,
    /// False if those are just the defaults.
    pub sets_limits: bool,
    pub expect: Vec<(Located, Vec<Verdict>)>,
    pub check: Check,
}

impl Manifest {
    /// Reads the manifest of the problem in `folder`, and gives back its `case` array unread.
    pub fn read<'a>(root: Node<'a>, folder: &Path) -> Result<(Self, Option<Node<'a>>)> {
        root.refuse_other_keys(&KEYS)?;
        // Only the naming of problems has a use for it.
        optional(root.get("number"), |node| {
            node.string_or_number("a number, or a code like \"1850A\"")
        })?;
        let mut manifest = Self {
            title: optional(root.get("title"), Node::string)?.map(str::to_owned),
            url: optional(root.get("url"), Node::string)?.map(str::to_owned),
            kind: read_signature(root)?.map_or(Kind::Stdio, Kind::Call),
            format: optional(root.get("format"), format_key::read)?,
            files: NamedFiles {
                input: optional(root.get("input_file"), read_file_name)?,
                output: optional(root.get("output_file"), read_file_name)?,
            },
            reference: optional(root.get("reference"), Node::located)?,
            constraints: optional(root.get("constraints"), read_constraints)?.unwrap_or_default(),
            generator: optional(root.get("generator"), |node| node.file_in(folder))?,
            validator: optional(root.get("validator"), |node| node.file_in(folder))?,
            limits: optional(root.get("limits"), read_limits)?.unwrap_or_default(),
            sets_limits: root.get("limits").is_some(),
            expect: optional(root.get("expect"), read_expect)?.unwrap_or_default(),
            check: Check::default(),
        };

        if let (Some(format), true) = (root.get("format"), manifest.kind.is_call()) {
            let message = "`format` is for stdin/stdout problems, and this one has a `signature`";
            return Err(format.error(message).help("remove one of the two"));
        }
        if let Some(guessed) = root.get("guessed") {
            apply_guessed(guessed, &mut manifest.kind)?;
        }

        let check = root.get("check");
        if let Some(table) = check {
            manifest.check = Check::read(table, &manifest.kind, folder)?;
        }
        if manifest.check.interactor.is_some() {
            manifest.kind = Kind::Interactive;
        }

        if let Some(node) = root.get("input_file").or(root.get("output_file"))
            && manifest.kind != Kind::Stdio
        {
            let message = format!("`{}` is not for a function, a class or a dialogue", node.key);
            return Err(node.error(message).help("remove it"));
        }

        if let (Kind::Call(signature), Some(node)) = (&mut manifest.kind, root.get("signature")) {
            apply_prefix(signature, node, check.and_then(|table| table.get("prefix")))?;
        }
        if let (Some(harness), Some(node)) = (manifest.kind.harness(), root.get("signature"))
            && !manifest.constraints.is_empty()
        {
            let implied = harness.implied_constraints().into_iter();
            manifest.constraints.extend(implied.map(|text| Located { text, place: node.place() }));
        }
        Ok((manifest, root.get("case")))
    }
}

fn read_signature(root: Node) -> Result<Option<Signature>> {
    let [calls, hidden, most_calls] = ["calls", "hidden", "most_calls"].map(|key| root.get(key));
    let needless = |node: Node, lacking: &str| {
        node.error(format!("`{}` goes with `{lacking}`, and there is none", node.key))
            .help("remove it")
    };
    if let (Some(node), None) = (most_calls, hidden) {
        return Err(needless(node, "hidden"));
    }
    let Some(written) = root.get("signature") else {
        return calls.or(hidden).map_or(Ok(None), |node| Err(needless(node, "signature")));
    };

    let count = |node: Node| {
        let wanted = "a whole number";
        node.string_or_number(wanted)?.parse().map_err(|_| node.should_be(wanted))
    };
    let extras = Extras {
        routine: optional(calls, |node| node.choice(&Extras::ROUTINES))?,
        hidden: optional(hidden, Node::string)?.map(str::to_owned),
        most_calls: optional(most_calls, count)?,
    };

    Signature::parse_with(written.string()?, &extras).map(Some).map_err(|error| {
        let is_about_hidden = error.message.contains("hidden");
        error.at(hidden.filter(|_| is_about_hidden).unwrap_or(written).place())
    })
}

fn read_file_name(node: Node) -> Result<String> {
    let name = node.string()?.trim();
    if !NamedFiles::is_name(name) {
        return Err(node.should_be("a file's name, with no folder"));
    }
    Ok(name.to_owned())
}

fn apply_guessed(guessed: Node, kind: &mut Kind) -> Result<()> {
    let Kind::Call(signature) = kind else {
        return Err(guessed
            .error("`guessed` is about a `signature`, and there is none")
            .help("remove it"));
    };
    if guessed.boolean()? {
        signature.mark_as_guess();
    }
    Ok(())
}

fn read_constraints(node: Node) -> Result<Vec<Located>> {
    node.items("a list of strings")?.into_iter().map(Node::located).collect()
}

/// Settles which part of a call is its answer, for the signature that is written at `written`.
fn apply_prefix(signature: &mut Signature, written: Node, prefix: Option<Node>) -> Result<()> {
    match (signature, prefix) {
        (Signature::Function(function), Some(prefix)) => {
            if let Some(judged) = read_prefix(prefix, &function.method)? {
                function.judged = judged;
            }
        }
        // A class has no use for the key, but a wrong value is still an error.
        (Signature::Class(class), Some(prefix)) => {
            read_prefix(prefix, &class.constructor)?;
        }
        (Signature::Function(function), None) if function.needs_prefix() => {
            let message = "this function both changes an argument and returns a value";
            let help = "under [check], set `prefix` to the parameter whose first k items count, \
                        or to false to judge the result alone";
            return Err(written.error(message).help(help));
        }
        (_, None) => {}
    }
    Ok(())
}

fn read_limits(node: Node) -> Result<Limits> {
    let [time, memory, output] = node.fields(["time", "memory", "output"])?;
    let size = |node: Node| node.quantity(units::parse_size);

    let default = Limits::default();
    let memory = optional(memory, size)?.unwrap_or(default.memory);
    let output = optional(output, size)?.unwrap_or(default.output);
    let time = optional(time, |node| node.quantity(units::parse_time))?.unwrap_or(default.time);
    Ok(Limits { memory, output, ..default }.with_time(time))
}

fn read_expect(table: Node) -> Result<Vec<(Located, Vec<Verdict>)>> {
    let mut expect = Vec::new();
    for entry in table.entries()? {
        let variant = Located { text: entry.key.to_owned(), place: entry.place() };
        expect.push((variant, read_verdicts(entry)?));
    }
    Ok(expect)
}

/// One verdict, or a list of them.
fn read_verdicts(entry: Node) -> Result<Vec<Verdict>> {
    if entry.is_table() {
        let help = format!("put a name with a dot in quotes, like \"{}.py\"", entry.key);
        return Err(entry.error(format!("`{}` is a table", entry.key)).help(help));
    }

    let listed = entry.as_items().unwrap_or_else(|| vec![entry]);
    if listed.is_empty() {
        return Err(entry.error("no verdict is listed").help("list one, like \"WA\""));
    }

    let names = Verdict::DECLARABLE.map(|verdict| (verdict.name(), verdict));
    listed.into_iter().map(|verdict| verdict.choice(&names)).collect()
}
