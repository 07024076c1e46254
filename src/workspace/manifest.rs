//! `problem.toml`, less its cases.

use std::path::Path;

use super::document::{Node, optional};
use crate::base::text::{same_name, suggest};
use crate::base::{Located, Result, units};
use crate::model::{Judged, Kind, Method, Signature, Type, Verdict};
use crate::process::Limits;

pub const FILE: &str = "problem.toml";

#[derive(Debug, Clone, Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub url: Option<String>,
    pub kind: Kind,
    pub reference: Option<Located>,
    pub constraints: Vec<Located>,
    pub generator: Option<Located>,
    pub limits: Limits,
    pub expect: Vec<(Located, Vec<Verdict>)>,
    pub check: Check,
}

/// When two answers are equal.
#[derive(Debug, Clone, Default)]
pub struct Check {
    pub tolerance: Option<f64>,
    pub order: Order,
    pub mode: Mode,
    pub ignore_case: bool,
    pub checker: Option<Located>,
    pub interactor: Option<Located>,
    pub protocol: Protocol,
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Order {
    #[default]
    Exact,
    Any,
    AnyNested,
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Mode {
    #[default]
    Tokens,
    Lines,
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
}

impl Order {
    pub const NAMES: [(&str, Self); 3] =
        [("exact", Self::Exact), ("any", Self::Any), ("any-nested", Self::AnyNested)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl Manifest {
    /// Reads the manifest of the problem in `folder`, and gives back its `case` array unread.
    pub fn read<'a>(root: Node<'a>, folder: &Path) -> Result<(Self, Option<Node<'a>>)> {
        let [
            title,
            url,
            signature,
            reference,
            constraints,
            generator,
            limits,
            expect,
            check,
            cases,
        ] = root.fields([
            "title",
            "url",
            "signature",
            "reference",
            "constraints",
            "generator",
            "limits",
            "expect",
            "check",
            "case",
        ])?;
        let text = |node: Node| node.string().map(str::to_owned);
        let lines =
            |node: Node| node.items("a list of strings")?.into_iter().map(located).collect();
        let parse =
            |node: Node| Signature::parse(node.string()?).map_err(|error| error.at(node.place()));
        let mut manifest = Self {
            title: optional(title, text)?,
            url: optional(url, text)?,
            kind: optional(signature, parse)?.map_or(Kind::Stdio, Kind::Call),
            reference: optional(reference, located)?,
            constraints: optional(constraints, lines)?.unwrap_or_default(),
            generator: optional(generator, |node| program(node, folder))?,
            limits: optional(limits, read_limits)?.unwrap_or_default(),
            expect: optional(expect, read_expect)?.unwrap_or_default(),
            check: Check::default(),
        };
        let prefix = optional(check, |node| manifest.read_check(node, folder))?.flatten();
        if manifest.check.interactor.is_some() {
            manifest.kind = Kind::Interactive;
        }
        match (&mut manifest.kind, prefix, signature) {
            (Kind::Call(Signature::Function(function)), Some(prefix), _) => {
                function.judged = read_prefix(prefix, &function.method)?.unwrap_or(function.judged);
            }
            (Kind::Call(Signature::Class(class)), Some(prefix), _) => {
                read_prefix(prefix, &class.constructor)?;
            }
            (Kind::Call(Signature::Function(function)), None, Some(node))
                if function.needs_prefix() =>
            {
                return Err(node
                    .error("this function both changes an argument and returns a value")
                    .help(
                        "under [check], set `prefix` to the parameter whose first k items count, \
                     or to false to judge the result alone",
                    ));
            }
            _ => {}
        }
        Ok((manifest, cases))
    }

    /// Reads `[check]`, and gives back its `prefix` unread.
    fn read_check<'a>(&mut self, node: Node<'a>, folder: &Path) -> Result<Option<Node<'a>>> {
        let [tolerance, order, prefix, mode, ignore_case, checker, interactor, protocol] = node
            .fields([
                "tolerance",
                "order",
                "prefix",
                "mode",
                "ignore_case",
                "checker",
                "interactor",
                "protocol",
            ])?;
        let (misplaced, kind) = match self.kind {
            Kind::Call(_) => (
                mode.or(ignore_case).or(interactor),
                "stdin/stdout problems, which have no `signature`",
            ),
            Kind::Stdio | Kind::Interactive => {
                (order.or(prefix), "function problems, which have a `signature`")
            }
        };
        if let Some(node) = misplaced {
            return Err(node.error(format!("`{}` is only for {kind}", node.key)).help("remove it"));
        }
        let small = |text: &str| {
            let number =
                text.trim().parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
            number.ok_or_else(|| "write a number that is not negative, like 1e-6".to_owned())
        };
        let truth = |node: Node| node.as_bool().ok_or_else(|| node.should_be("true or false"));
        let modes = [("tokens", Mode::Tokens), ("lines", Mode::Lines), ("exact", Mode::Exact)];
        let protocols = [("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc)];
        self.check = Check {
            tolerance: optional(tolerance, |node| node.quantity(small))?,
            order: optional(order, |node| node.choice(&Order::NAMES))?.unwrap_or_default(),
            mode: optional(mode, |node| node.choice(&modes))?.unwrap_or_default(),
            ignore_case: optional(ignore_case, truth)?.unwrap_or_default(),
            checker: optional(checker, |node| program(node, folder))?,
            interactor: optional(interactor, |node| program(node, folder))?,
            protocol: optional(protocol, |node| node.choice(&protocols))?.unwrap_or_default(),
        };
        let is_list = |signature: &Signature| {
            let mut results = signature.all_methods().map(|method| &method.result);
            let changed = signature
                .all_methods()
                .take(1)
                .flat_map(|first| &first.params)
                .any(|param| param.mutable);
            changed || results.any(|ty| matches!(ty, Type::Vec(_) | Type::List))
        };
        match order.filter(|_| {
            self.check.order != Order::Exact
                && !matches!(&self.kind, Kind::Call(signature) if is_list(signature))
        }) {
            Some(order) => {
                Err(order.error("`order` is for answers that are lists").help("remove it"))
            }
            None => Ok(prefix),
        }
    }
}

fn located(node: Node) -> Result<Located> {
    Ok(Located { text: node.string()?.trim().to_owned(), place: node.place() })
}

fn program(node: Node, folder: &Path) -> Result<Located> {
    let file = located(node)?;
    if !folder.join(&file.text).is_file() || Path::new(&file.text).is_absolute() {
        let help = "name a source file by its path in the problem's folder";
        return Err(node
            .error(format!("the {} `{}` was not found", node.key, file.text))
            .help(help));
    }
    Ok(file)
}

/// `None` for `prefix = false`.
fn read_prefix(node: Node, method: &Method) -> Result<Option<Judged>> {
    if node.as_bool() == Some(false) {
        return Ok(None);
    }
    let name =
        node.as_str().ok_or_else(|| node.should_be("a parameter's name in quotes, or false"))?;
    let params = &method.params;
    let is_list = |&at: &usize| params[at].mutable && matches!(params[at].ty, Type::Vec(_));
    let lists: Vec<usize> = (0..params.len()).filter(is_list).collect();
    match lists.iter().find(|&&at| same_name(&params[at].name, name.trim())) {
        Some(&at) if matches!(method.result, Type::Int(_)) => Ok(Some(Judged::Prefix(at))),
        Some(_) => Err(node
            .error("`prefix` needs a function that returns k, an integer")
            .help("remove it")),
        None => Err(node
            .error(format!("`{name}` is not a `&mut Vec` parameter"))
            .help(suggest(name, lists.iter().map(|&at| params[at].name.as_str())))),
    }
}

fn read_limits(node: Node) -> Result<Limits> {
    let [time, memory, output] = node.fields(["time", "memory", "output"])?;
    let size = |node: Node| node.quantity(units::parse_size);
    let default = Limits::default();
    let limits = Limits {
        memory: optional(memory, size)?.unwrap_or(default.memory),
        output: optional(output, size)?.unwrap_or(default.output),
        ..default
    };
    Ok(limits.with_time(
        optional(time, |node| node.quantity(units::parse_time))?.unwrap_or(default.time),
    ))
}

fn read_expect(node: Node) -> Result<Vec<(Located, Vec<Verdict>)>> {
    let names = Verdict::DECLARABLE.map(|verdict| (verdict.name(), verdict));
    let entry = |entry: Node| {
        if entry.is_table() {
            let help = format!("put a name with a dot in quotes, like \"{}.py\"", entry.key);
            return Err(entry.error(format!("`{}` is a table", entry.key)).help(help));
        }
        let listed = entry.as_items().unwrap_or_else(|| vec![entry]);
        if listed.is_empty() {
            return Err(entry.error("no verdict is listed").help("list one, like \"WA\""));
        }
        let verdicts =
            listed.into_iter().map(|verdict| verdict.choice(&names)).collect::<Result<_>>()?;
        Ok((Located { text: entry.key.to_owned(), place: entry.place() }, verdicts))
    };
    node.entries()?.into_iter().map(entry).collect()
}
