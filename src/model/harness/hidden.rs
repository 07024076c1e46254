//! Hidden functions. A problem writes each once, as an expression in Rust, and each language is given
//! it in its own words. All of their arithmetic is in 64 bits.

use std::cell::Cell;

use quote::ToTokens;
use syn::{BinOp, Expr as Rust, Lit, UnOp};

use super::role::{Parameter, Role};
use crate::base::text::{self, is_word_char};
use crate::base::{Error, Result, parallel};
use crate::model::{Method, Param, Type, stub};

const LONGEST: usize = 2000;
/// syn may recurse once for each of those bytes.
const PARSER_STACK: usize = 128 << 20;
/// Well within what every language's compiler takes.
const DEEPEST: usize = 64;
const HELP: &str = "a hidden function is one expression of its parameters and the `Hidden` ones, with numbers, \
                    + - *, comparisons, && || !, if and else, `list[index]`, `list.len()` and `vec![..]`";

#[derive(Debug, Clone, PartialEq)]
pub struct HiddenFunction {
    /// The class that it is a method of, if a solution is given an object of that.
    pub owner: Option<String>,
    /// Otherwise, any class that it was written in. A language that has no bare functions extends that.
    pub base: Option<String>,
    pub method: Method,
    body: Expr,
    /// The names of the hidden parameters that it may read.
    pub(super) secrets: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
enum Expr {
    Number(i64),
    Parameter(usize),
    Secret(String),
    /// A list or a row of one, as a number is not.
    Row(Box<[Expr; 2]>),
    Widened(Box<Expr>),
    Length(Box<Expr>),
    Not(Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    List(Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Bool,
    /// Numbers within so many levels of lists.
    Numbers(usize),
}

const NUMBER: Sort = Sort::Numbers(0);

/// How a language writes an expression. In a template, `$0`, `$1` and `$2` stand for its parts.
pub struct Dialect {
    /// Makes a number one of 64 bits.
    pub widen: &'static str,
    /// Makes it one of 32 again.
    pub narrow: &'static str,
    pub secret: &'static str,
    /// It must fail on an index that is out of range.
    pub index: &'static str,
    pub length: &'static str,
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    /// Of a condition and two numbers.
    pub choice: &'static str,
    /// Of the items, with commas between them.
    pub list: &'static str,
}

impl HiddenFunction {
    /// The expression that it returns. Its parameters are called `p0`, `p1` and so on.
    pub fn body_in(&self, dialect: &Dialect) -> String {
        let body = self.body.written_in(dialect);
        if self.method.result == Type::I32 { fill(dialect.narrow, &[body]) } else { body }
    }

    /// One that only tells a size is free.
    pub fn is_counted(&self) -> bool {
        !self.method.params.is_empty()
    }
}

fn fill(template: &str, parts: &[String]) -> String {
    let mut pieces = template.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        filled += &parts[usize::from(piece.as_bytes()[0] - b'0')];
        filled += &piece[1..];
    }
    filled
}

impl Expr {
    fn written_in(&self, dialect: &Dialect) -> String {
        let with = |template: &str, parts: &[Self]| {
            fill(template, &Vec::from_iter(parts.iter().map(|part| part.written_in(dialect))))
        };
        let one = std::slice::from_ref;
        match self {
            Self::Number(number) => fill(dialect.widen, &[number.to_string()]),
            Self::Parameter(at) => format!("p{at}"),
            Self::Secret(name) => fill(dialect.secret, std::slice::from_ref(name)),
            Self::Row(parts) => with(dialect.index, &parts[..]),
            Self::Widened(number) => with(dialect.widen, one(number)),
            Self::Length(list) => with(dialect.length, one(list)),
            Self::Not(condition) => with(dialect.not, one(condition)),
            Self::Binary("&&", parts) => with(dialect.and, &parts[..]),
            Self::Binary("||", parts) => with(dialect.or, &parts[..]),
            Self::Binary(operator, parts) => with(&format!("($0 {operator} $1)"), &parts[..]),
            Self::If(parts) => with(dialect.choice, &parts[..]),
            Self::List(items) => {
                let items: Vec<String> =
                    items.iter().map(|item| with(dialect.narrow, one(item))).collect();
                fill(dialect.list, &[items.join(", ")])
            }
        }
    }
}

/// The names of the classes that `text` gives methods.
pub(super) fn classes(text: &str) -> Vec<String> {
    let functions = stub::outline(text).unwrap_or_default().functions;
    functions.into_iter().filter_map(|function| function.owner).collect()
}

pub(super) fn parse(text: &str, parameters: &[Parameter]) -> Result<Vec<HiddenFunction>> {
    if text.len() > LONGEST {
        return Err(
            Error::new(format!("`hidden` is longer than the limit of {LONGEST} bytes")).help(HELP)
        );
    }
    parallel::with_stack(PARSER_STACK, || functions(text, parameters))?
}

fn functions(text: &str, parameters: &[Parameter]) -> Result<Vec<HiddenFunction>> {
    let file = syn::parse_file(text)
        .map_err(|error| Error::new(format!("`hidden` is not valid Rust: {error}")).help(HELP))?;

    let mut blocks = Vec::new();
    for item in &file.items {
        match item {
            syn::Item::Fn(function) => blocks.push(&*function.block),
            syn::Item::Impl(class) if class.trait_.is_none() => {
                for member in &class.items {
                    let syn::ImplItem::Fn(method) = member else {
                        return Err(not_understood(member));
                    };
                    blocks.push(&method.block);
                }
            }
            other => return Err(not_understood(other)),
        }
    }

    let declarations = stub::outline(text).unwrap_or_default().functions;
    if declarations.is_empty() || declarations.len() != blocks.len() {
        return Err(Error::new("`hidden` has no plain functions").help(HELP));
    }
    let read = |(declaration, block)| {
        let method = Method::from_declaration(declaration, Type::parse)?;
        function(declaration.owner.clone(), method, block, parameters)
    };
    declarations.iter().zip(blocks).map(read).collect()
}

fn function(
    owner: Option<String>,
    method: Method,
    block: &syn::Block,
    parameters: &[Parameter],
) -> Result<HiddenFunction> {
    let mut secrets = Vec::new();
    for parameter in parameters.iter().filter(|parameter| parameter.is_hidden) {
        if let Role::Plain(ty) = &parameter.role
            && let Some(sort) = sort_of(ty).filter(|&sort| sort != Sort::Bool)
        {
            secrets.push((parameter.name.clone(), sort));
        }
    }

    let is_named_plainly = |name: &str| name.is_ascii() && name.chars().all(is_word_char);
    let takes_numbers = method.params.iter().all(|param| sort_of(&param.ty) == Some(NUMBER));
    let result = sort_of(&method.result)
        .filter(|&sort| sort != Sort::Numbers(1) || method.result == Type::vec(Type::I32));
    let names_are_plain =
        is_named_plainly(&method.name) && owner.as_deref().is_none_or(is_named_plainly);
    let Some(result) = result.filter(|_| takes_numbers && names_are_plain) else {
        return Err(Error::new(format!(
            "the hidden function `{}` has a type that is not supported",
            method.name
        ))
        .help("it takes i32 or i64, and returns one of those, a bool or a Vec<i32>"));
    };

    let reader = Reader { params: &method.params, secrets: &secrets, depth: Cell::new(0) };
    let body = match reader.block(block)? {
        (body @ Expr::List(_), _) if result == Sort::Numbers(1) => body,
        (body, sort @ (Sort::Bool | NUMBER)) if sort == result => body,
        _ => {
            return Err(Error::new(format!(
                "`{}` does not return a {}",
                method.name, method.result
            ))
            .help(HELP));
        }
    };
    let secrets = secrets.into_iter().map(|(name, _)| name).collect();

    let is_passed = |class: &String| {
        parameters
            .iter()
            .any(|it| matches!(&it.role, Role::Interface(own) if own.class.name == *class))
    };
    let base = owner.clone().filter(|class| !is_passed(class));
    Ok(HiddenFunction { owner: owner.filter(is_passed), base, method, body, secrets })
}

fn sort_of(ty: &Type) -> Option<Sort> {
    match ty {
        Type::Bool => Some(Sort::Bool),
        Type::Vec(item) => match sort_of(item)? {
            Sort::Numbers(depth) => Some(Sort::Numbers(depth + 1)),
            Sort::Bool => None,
        },
        _ => [Type::I32, Type::I64].contains(ty).then_some(NUMBER),
    }
}

fn not_understood(code: impl ToTokens) -> Error {
    let code = text::clip(&stub::spell(code.to_token_stream()), 60);
    Error::new(format!("`{code}` in `hidden` is not understood")).help(HELP)
}

struct Reader<'a> {
    params: &'a [Param],
    secrets: &'a [(String, Sort)],
    /// How many expressions are around the one in hand.
    depth: Cell<usize>,
}

impl Reader<'_> {
    fn block(&self, block: &syn::Block) -> Result<(Expr, Sort)> {
        match &block.stmts[..] {
            [syn::Stmt::Expr(expr, None)] => self.expr(expr),
            _ => Err(not_understood(block)),
        }
    }

    fn of_sort(&self, code: &Rust, wanted: Sort) -> Result<Expr> {
        match self.expr(code)? {
            (expr, sort) if sort == wanted => Ok(expr),
            _ => Err(not_understood(code)),
        }
    }

    fn expr(&self, code: &Rust) -> Result<(Expr, Sort)> {
        let depth = self.depth.get();
        if depth == DEEPEST {
            return Err(
                Error::new(format!("`hidden` nests deeper than the limit of {DEEPEST}")).help(HELP)
            );
        }

        self.depth.set(depth + 1);
        let read = self.by_form(code);
        self.depth.set(depth);
        read
    }

    fn by_form(&self, code: &Rust) -> Result<(Expr, Sort)> {
        let unknown = || not_understood(code);
        match code {
            Rust::Paren(inner) => self.expr(&inner.expr),
            Rust::Cast(cast) => Ok((self.of_sort(&cast.expr, NUMBER)?, NUMBER)),
            Rust::Block(inner) => self.block(&inner.block),
            Rust::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => {
                let number: i32 = number.base10_parse().map_err(|_| unknown())?;
                Ok((Expr::Number(number.into()), NUMBER))
            }
            Rust::Path(path) => {
                path.path.get_ident().and_then(|it| self.name(&it.to_string())).ok_or_else(unknown)
            }
            Rust::Unary(unary) => match unary.op {
                UnOp::Not(_) => {
                    Ok((Expr::Not(self.of_sort(&unary.expr, Sort::Bool)?.into()), Sort::Bool))
                }
                UnOp::Neg(_) => Ok((
                    Expr::Binary("-", [Expr::Number(0), self.of_sort(&unary.expr, NUMBER)?].into()),
                    NUMBER,
                )),
                _ => Err(unknown()),
            },
            Rust::Binary(binary) => {
                let (operator, operands, result) = operator(&binary.op).ok_or_else(unknown)?;
                let parts =
                    [self.of_sort(&binary.left, operands)?, self.of_sort(&binary.right, operands)?];
                Ok((Expr::Binary(operator, parts.into()), result))
            }
            Rust::Index(index) => {
                let (list, depth) = self.list(&index.expr)?;
                let row = Expr::Row([list, self.of_sort(&index.index, NUMBER)?].into());
                Ok(widened(row, Sort::Numbers(depth - 1)))
            }
            Rust::MethodCall(call) if call.method == "len" && call.args.is_empty() => {
                Ok(widened(Expr::Length(self.list(&call.receiver)?.0.into()), NUMBER))
            }
            Rust::If(choice) => {
                let (_, otherwise) = choice.else_branch.as_ref().ok_or_else(unknown)?;
                let (then, NUMBER) = self.block(&choice.then_branch)? else {
                    return Err(unknown());
                };
                let parts = [
                    self.of_sort(&choice.cond, Sort::Bool)?,
                    then,
                    self.of_sort(otherwise, NUMBER)?,
                ];
                Ok((Expr::If(parts.into()), NUMBER))
            }
            Rust::Macro(list) if list.mac.path.is_ident("vec") => {
                let commas = syn::punctuated::Punctuated::<Rust, syn::Token![,]>::parse_terminated;
                let items = list.mac.parse_body_with(commas).map_err(|_| unknown())?;
                let items = items.iter().map(|item| self.of_sort(item, NUMBER));
                Ok((Expr::List(items.collect::<Result<_>>()?), Sort::Numbers(1)))
            }
            _ => Err(unknown()),
        }
    }

    /// A hidden list or one of its rows, and how deep that is.
    fn list(&self, code: &Rust) -> Result<(Expr, usize)> {
        match self.expr(code)? {
            (list @ (Expr::Secret(_) | Expr::Row(_)), Sort::Numbers(depth @ 1..)) => {
                Ok((list, depth))
            }
            _ => Err(not_understood(code)),
        }
    }

    fn name(&self, name: &str) -> Option<(Expr, Sort)> {
        if let Some(at) = self.params.iter().position(|param| param.name == name) {
            return Some(widened(Expr::Parameter(at), NUMBER));
        }
        let (name, sort) = self.secrets.iter().find(|(own, _)| own == name)?;
        Some(widened(Expr::Secret(name.clone()), *sort))
    }
}

fn widened(expr: Expr, sort: Sort) -> (Expr, Sort) {
    (if sort == NUMBER { Expr::Widened(expr.into()) } else { expr }, sort)
}

/// How it is written, and the sorts that it takes and gives.
fn operator(operator: &BinOp) -> Option<(&'static str, Sort, Sort)> {
    Some(match operator {
        BinOp::Add(_) => ("+", NUMBER, NUMBER),
        BinOp::Sub(_) => ("-", NUMBER, NUMBER),
        BinOp::Mul(_) => ("*", NUMBER, NUMBER),
        BinOp::Eq(_) => ("==", NUMBER, Sort::Bool),
        BinOp::Ne(_) => ("!=", NUMBER, Sort::Bool),
        BinOp::Lt(_) => ("<", NUMBER, Sort::Bool),
        BinOp::Le(_) => ("<=", NUMBER, Sort::Bool),
        BinOp::Gt(_) => (">", NUMBER, Sort::Bool),
        BinOp::Ge(_) => (">=", NUMBER, Sort::Bool),
        BinOp::And(_) => ("&&", Sort::Bool, Sort::Bool),
        BinOp::Or(_) => ("||", Sort::Bool, Sort::Bool),
        _ => return None,
    })
}
