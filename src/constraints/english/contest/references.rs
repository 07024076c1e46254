//! References to parts of the input: `N`, `A_i`, `c_{i,j}`, `A_1`, and series like `A_1, ..., A_N`.

use super::arithmetic::expression;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::{IndexUse, Parser};
use crate::constraints::english::scope::{first_index, is_always};
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;
use crate::model::Type;

/// A position like the 2 in `A_2` is less than this.
const MOST_COLUMNS: i128 = 1000;
/// The index of a list that is named with no subscript, like the `x` of a query.
const NO_LETTER: &str = "";

#[derive(Clone, PartialEq)]
pub enum Subscript<'a> {
    /// `i`, or `i + 1` with its offset.
    Letter(&'a str, i128),
    At(Expr),
}

/// A name with its subscripts, before they are given a meaning.
#[derive(Clone, PartialEq)]
pub struct Written<'a> {
    pub param: Id,
    pub subscripts: Vec<Subscript<'a>>,
}

/// Whether a word in a subscript stands for every position. `n` and `m` are sizes by custom.
pub fn is_index_letter(shape: &Shape, word: &str) -> bool {
    let is_letter = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_lowercase());
    is_letter && !matches!(word, "n" | "m") && shape.param(word).is_none()
}

/// The parameter that a word names. Statements slip between `n` and `N`, so the case may differ.
pub fn param(shape: &Shape, word: &str) -> Option<Id> {
    let in_any_case =
        || shape.params.iter().copied().find(|&id| shape[id].name.eq_ignore_ascii_case(word));
    shape.param(word).or_else(in_any_case)
}

pub fn written<'a>(parser: &mut Parser<'a>) -> Option<Written<'a>> {
    let word = parser.word()?;
    let is_index = parser.scope.letters.iter().any(|(letter, _)| letter == word);
    if is_index && !parser.is_at("_") {
        return None;
    }

    let param = param(parser.shape, word)?;
    let mut subscripts = Vec::new();
    if parser.eat("_ {") {
        subscripts = parser.list(",", |parser| Some(vec![subscript(parser)?]))?;
        parser.expect("}")?;
    }
    Some(Written { param, subscripts })
}

fn subscript<'a>(parser: &mut Parser<'a>) -> Option<Subscript<'a>> {
    let letter = parser.attempt(|parser| {
        let letter = parser.word().filter(|word| is_index_letter(parser.shape, word))?;
        let offset = parser.choose(&[("+ 1", 1), ("- 1", -1)]).unwrap_or(0);
        parser.is_at(",|}").then_some(Subscript::Letter(letter, offset))
    });
    letter.or_else(|| expression(parser).map(Subscript::At))
}

/// A part as it is named, which may be a list or a string.
pub fn reference(parser: &mut Parser) -> Option<Id> {
    let written = written(parser)?;
    resolve(parser, &written)
}

pub fn resolve<'a>(parser: &mut Parser<'a>, written: &Written<'a>) -> Option<Id> {
    let mut id = written.param;
    if written.subscripts.is_empty() && parser.shape[id].is_written_bare {
        return Some(inside_lists(parser, id));
    }

    // A name of a test case may be written for any of them, like `N_i`.
    let is_of_case = parser.shape.test_cases.is_some() && !parser.shape[id].is_sequence();
    if is_of_case && matches!(written.subscripts[..], [Subscript::Letter(_, 0)]) {
        return Some(id);
    }

    for subscript in &written.subscripts {
        id = item_at(parser, id, subscript)?;
    }
    Some(id)
}

/// What a list holds, inside any more lists.
pub fn inside_lists(parser: &mut Parser, mut id: Id) -> Id {
    while let (Type::Vec(_), Some(item)) = (&parser.shape[id].ty, parser.shape[id].item) {
        parser.indices.push(IndexUse { list: id, letter: NO_LETTER });
        id = item;
    }
    id
}

fn item_at<'a>(parser: &mut Parser<'a>, list: Id, subscript: &Subscript<'a>) -> Option<Id> {
    let item = parser.shape[list].item?;
    match *subscript {
        Subscript::Letter(letter, 0) => {
            // `A_{i,i}` is the diagonal, not every cell.
            let outer: Vec<Id> = parser.shape.ancestors(list).collect();
            if parser.indices.iter().any(|used| used.letter == letter && outer.contains(&used.list))
            {
                return None;
            }
            parser.indices.push(IndexUse { list, letter });
            Some(item)
        }
        Subscript::At(Expr::Number(number)) if !parser.shape[item].is_sequence() => {
            let position = number.checked_sub(first_index(parser.shape, list)?)?;
            let is_column = (0..MOST_COLUMNS).contains(&position);
            if is_column { parser.shape.column(list, position as usize) } else { None }
        }
        _ => None,
    }
}

/// All the items of a list, written out with dots.
#[derive(Clone, Copy)]
pub struct Series {
    pub list: Id,
    pub item: Id,
    /// Whether each is between bars, as in `|S_1| + ... + |S_N|`.
    pub has_bars: bool,
}

/// `A_1, A_2, ..., A_N`, where `separator` is the comma. It must run from the first item to the last.
pub fn series(parser: &mut Parser, separator: &str) -> Option<Series> {
    let has_bars = parser.is_at("|");
    let mut terms = vec![term(parser, has_bars)?];
    while !parser.eat(&format!("{separator}? ... {separator}?")) {
        parser.expect(separator)?;
        terms.push(term(parser, has_bars)?);
    }
    terms.push(term(parser, has_bars)?);

    let (_, outer) = terms[0].subscripts.split_last()?;
    let list = resolve(parser, &Written { param: terms[0].param, subscripts: outer.to_vec() })?;
    let list = if outer.is_empty() { innermost_list(parser, list) } else { list };

    let mut positions = Vec::new();
    for term in &terms {
        let (Subscript::At(position), own) = term.subscripts.split_last()? else { return None };
        (term.param == terms[0].param && own == outer).then_some(())?;
        positions.push(position.clone());
    }

    let item = parser.shape[list].item?;
    spans_list(parser.shape, list, &positions).then_some(Series { list, item, has_bars })
}

/// Whether the subscripts count up from a list's first, but for one more that is its last.
pub fn spans_list(shape: &Shape, list: Id, subscripts: &[Expr]) -> bool {
    let (Some(first), Some((end, start))) = (first_index(shape, list), subscripts.split_last())
    else {
        return false;
    };
    let length = shape[list].count.clone().unwrap_or(Expr::Node(list));
    let last = Expr::binary(Operator::Add, length, Expr::Number(first - 1));

    let counts_up = start.iter().zip(first..).all(|(own, at)| *own == Expr::Number(at));
    counts_up && is_always(shape, end, Op::Equal, &last)
}

fn term<'a>(parser: &mut Parser<'a>, has_bars: bool) -> Option<Written<'a>> {
    let bar = has_bars.then_some("|");
    parser.close(bar)?;
    let written = written(parser)?;
    parser.close(bar)?;
    Some(written)
}

/// A query's own list `a_1 ... a_k` lies in the list of queries, which has no subscript.
fn innermost_list(parser: &Parser, mut list: Id) -> Id {
    let holds_numbers = parser.shape[parser.shape.leaf(list)].ty != Type::Char;
    while let Some(row) =
        parser.shape[list].item.filter(|&row| holds_numbers && parser.shape[row].is_sequence())
    {
        list = row;
    }
    list
}

/// Each letter that the tokens use as a subscript, with the list that it is a subscript of.
pub fn index_letters(shape: &Shape, tokens: &[Token]) -> Vec<(String, Id)> {
    let mut letters = Vec::new();
    for at in 0..tokens.len() {
        let [Token::Word(name), Token::Symbol(mark), _, inner @ ..] = &tokens[at..] else {
            continue;
        };
        let mut list = param(shape, name).filter(|_| mark == "_");

        for (before, token) in tokens[at + 2..].iter().zip(inner) {
            let Some(own) = list else { break };
            match (before, token) {
                (_, Token::Symbol(end)) if end == "}" => break,
                (_, Token::Symbol(comma)) if comma == "," => list = shape[own].item,
                (Token::Symbol(start), Token::Word(letter))
                    if matches!(start.as_str(), "{" | ",") && is_index_letter(shape, letter) =>
                {
                    letters.push((letter.clone(), own));
                }
                _ => {}
            }
        }
    }
    letters
}
