//! A `problem.toml` that is yet to be written.

use std::fmt::Write;

use super::toml_text::{block, string};
use super::{Mode, Order, Protocol};
use crate::model::{Kind, Signature, Verdict};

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
            Some(signature) => (format!("{{ {} }}", signature.input_pattern()), "..."),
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

    pub fn kind(&self) -> Kind {
        match (&self.signature, &self.helper) {
            (Some(signature), _) => Kind::Call(signature.clone()),
            (None, Some(("interactor", _))) => Kind::Interactive,
            (None, _) => Kind::Stdio,
        }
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
        let prefix = match &self.signature {
            Some(Signature::Function(function)) if function.needs_prefix() => {
                let list = function.prefix_candidate().filter(|_| self.has_prefix);
                Some(list.map_or("false".to_owned(), |at| string(&function.method.params[at].name)))
            }
            _ => None,
        };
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
