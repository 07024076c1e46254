//! A `problem.toml` that is yet to be written.

use std::fmt::Write;

use super::toml_text::{block, string};
use super::{Mode, Order, Protocol};
use crate::model::{Signature, Type, Verdict};

#[derive(Default)]
pub struct Draft {
    pub title: Option<String>,
    pub url: Option<String>,
    pub signature: Option<Signature>,
    pub constraints: Vec<String>,
    pub seconds: Option<f64>,
    pub memory_mb: Option<f64>,
    pub output_mb: Option<f64>,
    pub tolerance: Option<f64>,
    pub order: Order,
    /// Whether the answer is the first k items of the changed argument, where that is a question.
    pub has_prefix: bool,
    pub mode: Mode,
    pub ignore_case: bool,
    /// `checker` or `interactor`, and its file.
    pub helper: Option<(&'static str, String)>,
    pub protocol: Protocol,
    pub expect: Vec<(String, Vec<Verdict>)>,
}

impl Draft {
    /// The text for a problem that its author will fill in.
    pub fn template(signature: Option<Signature>) -> String {
        let (input, expected) = match &signature {
            Some(signature) => {
                let fields: Vec<String> =
                    signature.input_names().iter().map(|name| format!("{name} = ...")).collect();
                (format!("{{ {} }}", fields.join(", ")), "...")
            }
            None => ("\"1 2\\n\"".to_owned(), "\"3\\n\""),
        };
        let head = match &signature {
            Some(_) => Self { signature, has_prefix: true, ..Self::default() }.to_toml(),
            None => "# With no `signature`, solutions read stdin and write stdout.\n".to_owned(),
        };
        format!(
            "{head}\n# [[case]]\n# name = \"example\"\n# input = {input}\n# expected = {expected}\n"
        )
    }

    /// The parameter whose first k items could be the answer.
    pub fn prefix_candidate(signature: &Signature) -> Option<&str> {
        let list = signature
            .entry
            .params
            .iter()
            .find(|param| param.mutable && matches!(param.ty, Type::Vec(_)))?;
        (matches!(signature.entry.result, Type::Int(_)) && !signature.is_class())
            .then_some(&list.name)
    }

    pub fn to_toml(&self) -> String {
        let lines: String =
            self.constraints.iter().map(|line| format!("  {},\n", string(line))).collect();
        let top = vec![
            ("title", self.title.as_deref().map(string)),
            ("url", self.url.as_deref().map(string)),
            ("signature", self.signature.as_ref().map(|signature| block(&signature.to_string()))),
            ("constraints", (!lines.is_empty()).then(|| format!("[\n{lines}]"))),
        ];
        let limits = [
            ("time", self.seconds, "s"),
            ("memory", self.memory_mb, "MB"),
            ("output", self.output_mb, "MB"),
        ];
        let limits = limits
            .map(|(key, amount, unit)| (key, amount.map(|amount| format!("\"{amount}{unit}\""))))
            .into();
        let prefix =
            self.signature.as_ref().filter(|signature| signature.needs_prefix()).map(|signature| {
                Self::prefix_candidate(signature)
                    .filter(|_| self.has_prefix)
                    .map_or_else(|| "false".to_owned(), string)
            });
        let mut check = vec![
            ("tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            ("order", (self.order != Order::Exact).then(|| string(self.order.name()))),
            ("prefix", prefix),
            (
                "mode",
                (self.mode != Mode::Tokens)
                    .then(|| string(&format!("{:?}", self.mode).to_lowercase())),
            ),
            ("ignore_case", self.ignore_case.then(|| "true".to_owned())),
        ];
        check.extend(self.helper.iter().map(|(role, file)| (*role, Some(string(file)))));
        check.push(("protocol", (self.protocol == Protocol::Icpc).then(|| string("icpc"))));
        let names: Vec<String> = self.expect.iter().map(|(name, _)| string(name)).collect();
        let verdicts = |verdicts: &[Verdict]| {
            format!(
                "[{}]",
                verdicts.iter().map(|it| string(it.name())).collect::<Vec<_>>().join(", ")
            )
        };
        let expect = names
            .iter()
            .zip(&self.expect)
            .map(|(name, (_, list))| (name.as_str(), Some(verdicts(list))))
            .collect();
        let mut text = String::new();
        for (heading, fields) in
            [("", top), ("\n[limits]\n", limits), ("\n[check]\n", check), ("\n[expect]\n", expect)]
        {
            let fields: String = fields
                .iter()
                .filter_map(|(key, value)| Some(format!("{key} = {}\n", value.as_ref()?)))
                .collect();
            let _ = write!(text, "{}{fields}", if fields.is_empty() { "" } else { heading });
        }
        text.trim_start().to_owned()
    }
}
