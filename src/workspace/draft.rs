//! A `problem.toml` that is yet to be written.

use super::toml_text::{block, key, string};
use super::{Mode, Order, Protocol, Role};
use crate::model::format::{FormatText, INPUT};
use crate::model::harness::Extras;
use crate::model::{Kind, Signature, Verdict};
use crate::process::NamedFiles;

#[derive(Default)]
pub struct Draft {
    pub title: Option<String>,
    pub number: Option<String>,
    pub url: Option<String>,
    pub signature: Option<Signature>,
    pub format: Option<FormatText>,
    pub files: NamedFiles,
    pub constraints: Vec<String>,
    /// Lines of comment that stand in for what could not be made, like a format.
    pub sketch: String,
    pub seconds: Option<f64>,
    pub memory_mb: Option<f64>,
    pub output_mb: Option<f64>,
    pub tolerance: Option<f64>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub order: Order,
    /// For a function that changes an argument and returns k: whether the answer is the first k items.
    pub has_prefix: bool,
    pub mode: Mode,
    pub ignore_case: bool,
    /// A program that judges answers, and its path in the problem's folder.
    pub helper: Option<(Role, String)>,
    pub protocol: Protocol,
    /// For the checker or the interactor, after those of its protocol.
    pub arguments: Vec<String>,
    pub expect: Vec<(String, Vec<Verdict>)>,
}

impl Draft {
    /// The text for a problem that its author will fill in.
    pub fn template(signature: Option<Signature>) -> String {
        let Some(signature) = signature else {
            let head = "# With no `signature`, solutions read stdin and write stdout.\n";
            return head.to_owned() + &commented_case(r#""1 2\n""#, r#""3\n""#);
        };

        let input = format!("{{ {} }}", signature.input_pattern());
        let draft = Self { signature: Some(signature), has_prefix: true, ..Self::default() };
        draft.to_toml() + &commented_case(&input, "...")
    }

    pub fn kind(&self) -> Kind {
        match (&self.signature, &self.helper) {
            (Some(signature), _) => Kind::Call(signature.clone()),
            (None, Some((Role::Interactor, _))) => Kind::Interactive,
            (None, _) => Kind::Stdio,
        }
    }

    pub fn to_toml(&self) -> String {
        let tables = [
            ("format", self.format_table()),
            ("limits", self.limits_table()),
            ("check", self.check_table()),
            ("expect", self.expect_table()),
        ];

        let mut text = self.top_table();
        for (name, lines) in tables {
            if !lines.is_empty() {
                text += &format!("\n[{name}]\n{lines}");
            }
        }
        text.trim_start().to_owned()
    }

    fn top_table(&self) -> String {
        let mut lines = String::new();
        let texts = [
            ("title", &self.title),
            ("number", &self.number),
            ("url", &self.url),
            ("input_file", &self.files.input),
            ("output_file", &self.files.output),
        ];
        for (name, text) in texts {
            if let Some(text) = text {
                lines += &entry(name, &string(text));
            }
        }
        if let Some(signature) = &self.signature {
            lines += &entry("signature", &block(&signature.to_string()));
            lines += &extras_entries(&signature.extras());
            if signature.is_guess() {
                lines += "guessed = true  # the signature gives way to your solutions until this line is removed\n";
            }
        }
        lines + &self.format_entry() + &self.constraints_entry() + &self.sketch
    }

    /// Empty if the format has blocks, and so is a table.
    pub(super) fn format_entry(&self) -> String {
        match &self.format {
            Some(format) if format.blocks.is_empty() => entry("format", &lines_of(&format.input)),
            _ => String::new(),
        }
    }

    pub(super) fn format_table(&self) -> String {
        let Some(format) = self.format.as_ref().filter(|format| !format.blocks.is_empty()) else {
            return String::new();
        };

        let mut lines = entry(INPUT, &lines_of(&format.input));
        for (name, texts) in &format.blocks {
            let alternatives: Vec<String> = texts.iter().map(|text| string(text)).collect();
            lines += &match &texts[..] {
                [only] => entry(name, &lines_of(only)),
                _ => entry(name, &format!("[{}]", alternatives.join(", "))),
            };
        }
        lines
    }

    pub(super) fn constraints_entry(&self) -> String {
        if self.constraints.is_empty() {
            return String::new();
        }
        let items: String =
            self.constraints.iter().map(|line| format!("  {},\n", string(line))).collect();
        entry("constraints", &format!("[\n{items}]"))
    }

    fn limits_table(&self) -> String {
        let limits = [
            ("time", self.seconds, "s"),
            ("memory", self.memory_mb, "MB"),
            ("output", self.output_mb, "MB"),
        ];

        let mut lines = String::new();
        for (name, amount, unit) in limits {
            if let Some(amount) = amount {
                lines += &entry(name, &string(&format!("{amount}{unit}")));
            }
        }
        lines
    }

    /// Only what differs from the defaults.
    fn check_table(&self) -> String {
        let mut lines = String::new();
        if let Some(tolerance) = self.tolerance {
            lines += &entry("tolerance", &format!("{tolerance:e}"));
        }
        for (name, tolerance) in [
            ("absolute_tolerance", self.absolute_tolerance),
            ("relative_tolerance", self.relative_tolerance),
        ] {
            if let Some(tolerance) = tolerance {
                lines += &entry(name, &format!("{tolerance:?}"));
            }
        }
        if self.order != Order::default() {
            lines += &entry("order", &string(self.order.name()));
        }
        if let Some(Signature::Function(function)) = &self.signature
            && function.needs_prefix()
        {
            let prefix = match function.prefix_candidate() {
                Some(at) if self.has_prefix => string(&function.method.params[at].name),
                _ => "false".to_owned(),
            };
            lines += &entry("prefix", &prefix);
        }

        if self.mode != Mode::default() {
            lines += &entry("mode", &string(self.mode.name()));
        }
        if self.ignore_case {
            lines += &entry("ignore_case", "true");
        }

        if let Some((role, file)) = &self.helper {
            lines += &entry(role.name(), &string(file));
        }
        if self.protocol != Protocol::default() {
            lines += &entry("protocol", &string(self.protocol.name()));
        }
        if !self.arguments.is_empty() {
            let arguments: Vec<String> = self.arguments.iter().map(|text| string(text)).collect();
            lines += &entry("arguments", &format!("[{}]", arguments.join(", ")));
        }
        lines
    }

    fn expect_table(&self) -> String {
        let mut lines = String::new();
        for (variant, verdicts) in &self.expect {
            let names: Vec<String> =
                verdicts.iter().map(|verdict| string(verdict.name())).collect();
            lines += &entry(variant, &format!("[{}]", names.join(", ")));
        }
        lines
    }
}

fn extras_entries(extras: &Extras) -> String {
    let routine = Extras::ROUTINES.iter().find(|(_, routine)| Some(*routine) == extras.routine);
    let entries = [
        routine.map(|(name, _)| entry("calls", &string(name))),
        extras.hidden.as_ref().map(|text| entry("hidden", &lines_of(text))),
        extras.most_calls.map(|count| entry("most_calls", &count.to_string())),
    ];
    entries.into_iter().flatten().collect()
}

/// A line of a table. `value` is TOML already.
fn entry(name: &str, value: &str) -> String {
    format!("{} = {value}\n", key(name))
}

/// One line in plain quotes, or several with the closing quotes below them.
fn lines_of(text: &str) -> String {
    let text = text.trim_end();
    if text.contains('\n') { block(&format!("{text}\n")) } else { string(text) }
}

fn commented_case(input: &str, expected: &str) -> String {
    format!("\n# [[case]]\n# name = \"example\"\n# input = {input}\n# expected = {expected}\n")
}
