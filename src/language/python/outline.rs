//! Finds what Python source declares, without running it.
//!
//! It reads only the top level and the members of its classes, and never fails on what it does not
//! know, so it works on stubs and drafts. Whatever it misses, the interpreter reports.

use super::build::CONVENTIONS;
use crate::base::scan::{after_quoted, bracketed, split_list, words};
use crate::base::text::is_word_char;
use crate::language::entry::{self, add_class};
use crate::model::declared::{Declared, DeclaredMethod, Typing};
use crate::model::method::MOST_PARAMETERS;
use crate::model::outline::{Declaration, Outline, Parameter};
use crate::model::types::MOST_DEPTH;
use crate::model::{Method, Signature, Type};

pub fn outline(source: &str) -> Outline {
    let code = logical_lines(source);
    let lines: Vec<&str> = code.lines().filter(|line| !line.trim().is_empty()).collect();

    let mut outliner = Outliner::default();
    for (at, line) in lines.iter().enumerate() {
        match indent_of(line) {
            0 => outliner.read_top_level(&lines[at..]),
            indent => outliner.read_indented(&lines[at..], indent),
        }
    }
    outliner.outline
}

pub fn declared(source: &str, signature: &Signature) -> Option<Declared> {
    let entry = entry::find(&outline(source), signature, CONVENTIONS).ok()?;
    let methods = signature.all_methods().zip(&entry.functions).map(declared_method).collect();
    Some(Declared { typing: Typing::Loose, methods })
}

fn declared_method((method, function): (&Method, &Declaration)) -> DeclaredMethod {
    let annotation = parse_type(&function.result);
    let is_stub = function.body.is_empty() || function.body.contains("NotImplementedError");

    // Nothing enforces an annotation, so `-> None` counts only if the code bears it out. And a
    // function that works in place may well end with `return helper(nums)`.
    let returns_value = match annotation {
        Some(Type::Unit) | None if has_return_value(&function.body) => {
            (method.result != Type::Unit && annotation.is_none()).then_some(true)
        }
        Some(Type::Unit) => Some(false),
        // With no annotation, a `return` that is missing may have been forgotten.
        None => {
            (!is_stub && function.result.is_empty() && method.result == Type::Unit).then_some(false)
        }
        Some(_) => Some(true),
    };
    DeclaredMethod {
        params: function.params.iter().map(|param| parse_type(&param.ty)).collect(),
        changed: None,
        returns_value,
        result: annotation.filter(|result| *result != Type::Unit),
    }
}

/// Whether a function's `body` returns or yields a value, outside the functions that it defines.
fn has_return_value(body: &str) -> bool {
    let mut inner_indent = None;
    for line in body.lines() {
        inner_indent = inner_indent.filter(|&inner| indent_of(line) > inner);
        if inner_indent.is_none() && line.trim_start().starts_with("def ") {
            inner_indent = Some(indent_of(line));
        }

        let gives_value = |statement: &str| {
            let keyword = leading_name(statement);
            let value = statement.trim()[keyword.len()..].trim();
            matches!(keyword, "return" | "yield") && !matches!(value, "" | "None")
        };
        if inner_indent.is_none() && line.split([':', ';']).any(gives_value) {
            return true;
        }
    }
    false
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[derive(Default)]
struct Outliner {
    outline: Outline,
    /// The class whose body is being read.
    class: Option<String>,
    /// The indentation of its members, once one has been seen.
    member_indent: Option<usize>,
    /// Whether the last statement at the top level was a decorator.
    is_decorated: bool,
    /// Whether `@staticmethod` is among the decorators just read.
    is_static: bool,
}

impl Outliner {
    /// Here and below, the statement to read is the first of `lines`.
    fn read_top_level(&mut self, lines: &[&str]) {
        let statement = lines[0];
        self.class = statement.strip_prefix("class ").map(|rest| leading_name(rest).to_owned());
        self.member_indent = None;
        if let Some(name) = &self.class {
            // A class takes the place of an earlier one of its name, unless it extends that.
            if self.outline.has_type(name) && !words(statement).skip(2).any(|base| base == name) {
                self.outline.functions.retain(|function| function.owner != self.class);
            }
            add_class(&mut self.outline, name, statement);
            // A decorator may add a constructor.
            if self.is_decorated {
                self.outline.functions.push(unseen(Some(name.clone()), "__init__"));
            }
        }

        self.is_decorated = statement.starts_with('@');
        self.read_definition(lines, None);
    }

    fn read_indented(&mut self, lines: &[&str], indent: usize) {
        if self.class.is_some() && *self.member_indent.get_or_insert(indent) == indent {
            self.read_definition(lines, self.class.clone());
        }
    }

    fn read_definition(&mut self, lines: &[&str], owner: Option<String>) {
        let statement = lines[0].trim_start();
        if let Some(definition) = statement.strip_prefix("def ") {
            let is_inside = |line: &&&str| indent_of(line) > indent_of(lines[0]);
            let block = &lines[1..][..lines[1..].iter().take_while(is_inside).count()];
            self.outline.functions.extend(function(definition, block, owner, self.is_static));
        } else if let Some(name) = self.assigned_function(statement) {
            self.outline.functions.push(unseen(owner, name));
        }

        let is_decorator = statement.starts_with('@');
        self.is_static = is_decorator && (self.is_static || statement.starts_with("@staticmethod"));
    }

    /// The name in `name = lambda ...`, or in `name = other` where that is a known function.
    fn assigned_function<'a>(&self, statement: &'a str) -> Option<&'a str> {
        let (name, value) = statement.split_once('=')?;
        let (name, value) = (name.trim(), value.trim());
        let is_known = || self.outline.functions.iter().any(|known| known.name == value);
        (name == leading_name(name) && (value.starts_with("lambda") || is_known())).then_some(name)
    }
}

/// A function that has no `def`, so that it is found only by its name, and may take anything.
fn unseen(owner: Option<String>, name: &str) -> Declaration {
    let any = Parameter { name: String::new(), ty: String::new(), optional: true };
    Declaration {
        owner,
        name: name.to_owned(),
        params: vec![any; MOST_PARAMETERS],
        ..Declaration::default()
    }
}

fn leading_name(text: &str) -> &str {
    text.trim_start().split(|c| !is_word_char(c)).next().unwrap_or_default()
}

/// The source without comments and quoted text, with lines inside brackets joined.
fn logical_lines(mut rest: &str) -> String {
    let mut code = String::new();
    let mut depth = 0_usize;
    while let Some(c) = rest.chars().next() {
        let quotes = ["\"\"\"", "'''", "\"", "'"];
        if let Some(quote) = quotes.into_iter().find(|quote| rest.starts_with(quote)) {
            let after = after_quoted(&rest[quote.len()..], quote);
            let quoted = rest[..rest.len() - after.len()].trim_matches(['"', '\'']);
            code += if could_be_type(quoted) { quoted } else { "_" };
            rest = after;
            continue;
        }

        rest = &rest[c.len_utf8()..];
        match c {
            '#' => rest = &rest[rest.find('\n').unwrap_or(rest.len())..],
            '\\' => rest = rest.trim_start_matches('\r').strip_prefix('\n').unwrap_or(rest),
            '\n' if depth > 0 => code.push(' '),
            _ => code.push(c),
        }
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    code
}

/// An annotation may be in quotes, like `'List[int]'`, so such text is kept.
fn could_be_type(quoted: &str) -> bool {
    quoted.len() < 60
        && quoted.matches('[').count() == quoted.matches(']').count()
        && quoted.chars().all(|c| is_word_char(c) || "[]".contains(c))
}

/// `definition` is what follows `def`, and `block` the lines that are indented below it.
fn function(
    definition: &str,
    block: &[&str],
    owner: Option<String>,
    is_static: bool,
) -> Option<Declaration> {
    let name = leading_name(definition).to_owned();
    let (list, rest) = bracketed(&definition[definition.find('(')?..], ['(', ')']);
    let (result, on_same_line) = rest.split_once(':').unwrap_or((rest, ""));

    let receiver = owner.is_some() && !is_static;
    let written = split_list(list).into_iter().filter(|param| !matches!(*param, "/" | "*"));
    let mut body = [&[on_same_line], block].concat();
    // These stand where there is no code yet. `_` is all that is left of a docstring.
    body.retain(|line| !matches!(line.trim(), "" | "pass" | "..." | "_"));

    Some(Declaration {
        owner,
        public: !name.starts_with('_'),
        name,
        receiver,
        params: written.skip(receiver.into()).map(parameter).collect(),
        result: result.trim().trim_start_matches("->").trim().to_owned(),
        body: body.join("\n").into(),
    })
}

fn parameter(text: &str) -> Parameter {
    let declaration = text.split('=').next().unwrap_or(text);
    let (name, ty) = declaration.split_once(':').unwrap_or((declaration, ""));
    let optional = text.contains('=') || text.starts_with('*');
    Parameter { name: name.trim().to_owned(), ty: ty.trim().to_owned(), optional }
}

/// The type that an annotation stands for, taking `int` as `i32` and `str` as `String`.
pub fn parse_type(text: &str) -> Option<Type> {
    const WRAPPERS: [&str; 5] = ["List", "list", "Optional", "typing", "None"];
    let depth = words(text).filter(|word| word.eq_ignore_ascii_case("list")).count();
    if depth > MOST_DEPTH {
        return None;
    }

    let core: Vec<&str> = words(text).filter(|word| !WRAPPERS.contains(word)).collect();
    let innermost = match core[..] {
        [] if words(text).eq(["None"]) => Type::Unit,
        ["bool"] => Type::Bool,
        ["int"] => Type::I32,
        ["float"] => Type::Float,
        ["str"] => Type::String,
        ["ListNode"] => Type::List,
        ["TreeNode"] => Type::Tree,
        _ => return None,
    };
    Some((0..depth).fold(innermost, |item, _| Type::vec(item)))
}
