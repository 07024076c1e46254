//! The `[check]` table of `problem.toml`.

mod tolerance;

use std::path::Path;

use super::document::{Node, optional};
use crate::base::text::{same_name, suggest};
use crate::base::{Located, Result, Tolerance};
use crate::model::{Judged, Kind, Method, Type};

const KEYS: [&str; 11] = [
    "tolerance",
    "absolute_tolerance",
    "relative_tolerance",
    "order",
    "prefix",
    "mode",
    "ignore_case",
    "checker",
    "interactor",
    "protocol",
    "arguments",
];

/// When two answers are equal.
#[derive(Debug, Clone, Default)]
pub struct Check {
    pub tolerance: Option<Tolerance>,
    pub order: Order,
    pub mode: Mode,
    pub ignore_case: bool,
    pub checker: Option<Located>,
    pub interactor: Option<Located>,
    pub protocol: Protocol,
    /// For the checker and the interactor, after those of their protocol.
    pub arguments: Vec<String>,
    /// About values that are legal, and probably slips.
    pub warnings: Vec<String>,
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

impl Mode {
    const NAMES: [(&str, Self); 3] =
        [("tokens", Self::Tokens), ("lines", Self::Lines), ("exact", Self::Exact)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl Protocol {
    const NAMES: [(&str, Self); 2] = [("testlib", Self::Testlib), ("icpc", Self::Icpc)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl Check {
    /// Reads all of the table but `prefix`, which is for [`read_prefix`].
    pub(super) fn read(table: Node, kind: &Kind, folder: &Path) -> Result<Self> {
        table.refuse_other_keys(&KEYS)?;
        refuse_keys_of_other_kinds(table, kind)?;

        let order = table.get("order");
        let arguments = table.get("arguments");
        let check = Self {
            tolerance: tolerance::read(table)?,
            order: choice(order, &Order::NAMES)?,
            mode: choice(table.get("mode"), &Mode::NAMES)?,
            ignore_case: optional(table.get("ignore_case"), Node::boolean)?.unwrap_or_default(),
            checker: optional(table.get("checker"), |node| node.file_in(folder))?,
            interactor: optional(table.get("interactor"), |node| node.file_in(folder))?,
            protocol: choice(table.get("protocol"), &Protocol::NAMES)?,
            arguments: optional(arguments, Node::strings)?.unwrap_or_default(),
            warnings: tolerance::warnings(table),
        };

        if let Some(order) = order
            && check.order != Order::Exact
            && !may_answer_with_list(kind)
        {
            return Err(order.error("`order` is for answers that are lists").help("remove it"));
        }
        if let Some(arguments) = arguments
            && !check.takes_arguments()
        {
            let message =
                "`arguments` is for a checker or an interactor with `protocol = \"icpc\"`";
            return Err(arguments.error(message).help("remove it"));
        }
        Ok(check)
    }

    /// testlib has meanings of its own for any further arguments.
    fn takes_arguments(&self) -> bool {
        self.protocol == Protocol::Icpc && (self.checker.is_some() || self.interactor.is_some())
    }
}

fn refuse_keys_of_other_kinds(table: Node, kind: &Kind) -> Result<()> {
    let (keys, meant_for): (&[&str], _) = match kind {
        Kind::Call(_) => (
            &["mode", "ignore_case", "interactor"],
            "stdin/stdout problems, which have no `signature`",
        ),
        Kind::Stdio | Kind::Interactive => {
            (&["order", "prefix"], "function problems, which have a `signature`")
        }
    };

    let Some(node) = keys.iter().find_map(|key| table.get(key)) else { return Ok(()) };
    Err(node.error(format!("`{}` is only for {meant_for}", node.key)).help("remove it"))
}

fn choice<T: Copy + Default>(field: Option<Node>, names: &[(&str, T)]) -> Result<T> {
    Ok(optional(field, |node| node.choice(names))?.unwrap_or_default())
}

fn may_answer_with_list(kind: &Kind) -> bool {
    let Kind::Call(signature) = kind else { return false };
    let changes_argument = |method: &Method| method.params.iter().any(|param| param.mutable);
    let returns_list = |method: &Method| matches!(method.result, Type::Vec(_) | Type::List);
    signature.all_methods().next().is_some_and(changes_argument)
        || signature.all_methods().any(returns_list)
}

/// `None` for `prefix = false`.
pub(super) fn read_prefix(node: Node, method: &Method) -> Result<Option<Judged>> {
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
