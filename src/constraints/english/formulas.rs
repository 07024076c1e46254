//! Clauses that are written in symbols, like `1 <= k <= n` and `edges[i] = [u, v]`.

use super::allowed::{denial, one_of};
use super::arithmetic::{constant, expression};
use super::contest::{distance, only_where};
use super::derived::{derived, node_of};
use super::lexer::Token;
use super::parser::Parser;
use super::references::reference;
use super::relations::{as_stride, relate, sequences_differ};
use super::shapes::{as_numeral, bounded};
use crate::constraints::derived::Derived;
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::constraints::set::Set;
use crate::model::Type;

/// Longer strings of digits are not compared as numbers.
const MOST_DIGITS: i128 = 37;

pub const COMPARISONS: [(&str, Op); 6] = [
    ("<=", Op::AtMost),
    ("<", Op::Less),
    ("==|=", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Greater),
];

/// `edges[i] = [u, v]`, which names the columns and fixes the length of a row.
pub fn column_names(parser: &mut Parser) -> Option<Vec<Fact>> {
    let [row] = reference(parser)?[..] else { return None };
    let closing = parser.choose(&[("=|== [", "]"), ("=|== (", ")")])?;
    let names = parser.list("and", |parser| Some(vec![parser.word()?]))?;
    parser.expect(closing)?;
    if !matches!(parser.shape[row].ty, Type::Vec(_)) {
        return None;
    }

    for (position, name) in names.iter().enumerate() {
        let column = parser.shape.column(row, position)?;
        parser.shape.alias(name, column);
    }
    relate(parser, &[Expr::Node(row)], Op::Equal, &[Expr::Number(names.len() as i128)])
}

/// `letters[i].length == 1`, which the type `char` says already.
pub fn length_of_character(parser: &mut Parser) -> Option<Vec<Fact>> {
    let ids = reference(parser).filter(|_| parser.eat(". length ==|= 1"))?;
    ids.iter().all(|&id| parser.shape[id].ty == Type::Char).then(Vec::new)
}

/// `n == 2^x where x is in the range [1, 12]`
pub fn power_of_constant(parser: &mut Parser) -> Option<Vec<Fact>> {
    let [id] = reference(parser).filter(|_| parser.eat("==|="))?[..] else { return None };
    let &Token::Number(base) = parser.advance().filter(|_| parser.eat("^"))? else { return None };
    let exponent = parser.word()?;
    parser.expect(&format!(",? where|for {exponent} is|in? in the range ["))?;
    let low = u32::try_from(constant(parser)?).ok().filter(|_| parser.eat(","))?;
    let high = u32::try_from(constant(parser)?).ok().filter(|_| parser.eat("]"))?;

    let power = |exponent| base.checked_pow(exponent).filter(|_| base > 1).map(Range::point);
    let powers: Vec<Range> = (low..=high).map(power).collect::<Option<_>>()?;
    matches!(parser.shape[id].ty, Type::Int(_)).then(|| vec![Fact::Among(id, Set::of(powers))])
}

/// `graph[i][i] == 1`
pub fn diagonal(parser: &mut Parser) -> Option<Vec<Fact>> {
    let word = parser.word()?;
    parser.expect("[ i ] [ i ] ==|=|is")?;
    let [grid] = parser.shape.find(word)[..] else { return None };
    let cell =
        parser.shape[parser.shape[grid].item?].item.filter(|_| parser.shape[grid].is_global())?;

    let facts = one_of(parser, &[cell])?;
    only_where(parser.shape, facts, vec![distance(Expr::Index(0), Op::Equal, Expr::Index(1))])
}

/// `s != t`, for whole strings or lists; `low <= high`, for strings of digits.
pub fn compared_sequences(parser: &mut Parser) -> Option<Vec<Fact>> {
    let left = reference(parser)?;
    let op = parser
        .choose(&COMPARISONS)
        .or_else(|| parser.choose(&[("is less than or equal to", Op::AtMost)]))?;
    let right = reference(parser)?;
    let (&[a], &[b]) = (&left[..], &right[..]) else { return None };

    if op == Op::Unequal {
        return Some(vec![sequences_differ(parser.shape, a, b)?]);
    }
    [a, b].iter().all(|&id| parser.shape[id].ty == Type::String && op != Op::Equal).then_some(())?;

    let mut facts = Vec::new();
    let mut numbers = Vec::new();
    for id in [a, b] {
        facts.extend(as_numeral(parser.shape, id, Range::new(0, Range::FAR))?);
        facts.push(bounded(id, Op::AtMost, MOST_DIGITS));
        numbers.push(Expr::Node(node_of(parser, Derived::Numeral(id))?));
    }
    facts.extend(relate(parser, &numbers[..1], op, &numbers[1..])?);
    Some(facts)
}

/// `1 <= k, m <= n <= 10^5`
pub fn comparison_chain(parser: &mut Parser) -> Option<Vec<Fact>> {
    // `i != list[i][j]` uses its index before the list that gives it a meaning.
    if parser.eat("i !=") {
        let items = expression(parser)
            .filter(|_| parser.indices.first().is_some_and(|it| it.letter == "i"))?;
        return relate(parser, &items, Op::Unequal, &[Expr::Index(0)]);
    }

    let mut facts = Vec::new();
    let mut left = parser.list(",", expression)?;

    while let Some(op) = parser.choose(&COMPARISONS) {
        let right = right_side(parser, &left, op)?;
        facts.extend(relate(parser, &left, op, &right)?.into_iter().map(as_stride));
        left = next_left_side(parser, left, op, right);
    }
    (!facts.is_empty()).then_some(facts)
}

/// `n == a[i].length == b[j].length`, `a[i].length == b[j].length == 2`: every row of both lists.
pub fn equal_row_lengths(parser: &mut Parser) -> Option<Vec<Fact>> {
    let sides = parser.list("==|=", |parser| {
        parser.indices.clear();
        expression(parser)
    })?;

    let is_row = |side: &Expr| {
        side.as_node()
            .is_some_and(|id| parser.shape[id].is_sequence() && !parser.shape[id].is_global())
    };
    let (rows, sizes): (Vec<Expr>, Vec<Expr>) = sides.into_iter().partition(is_row);
    (rows.len() > 1 && sizes.len() == 1 && !parser.has_pattern(","))
        .then(|| relate(parser, &rows, Op::Equal, &sizes))?
}

/// What follows `left op` in a chain: one expression, or several with commas between them.
fn right_side(parser: &mut Parser, left: &[Expr], op: Op) -> Option<Vec<Expr>> {
    let mut right = expression(parser)?;

    // In `1 <= a <= 9, 1 <= b` the comma after the number begins another clause.
    let is_constant = matches!(right[..], [Expr::Number(_) | Expr::Decimal(_)]);
    if is_constant || !parser.eat(",") {
        return Some(right);
    }
    right.extend(parser.list(",", |parser| {
        expression(parser).filter(|more| !matches!(more[..], [Expr::Number(_)]))
    })?);

    if !COMPARISONS.iter().any(|(pattern, _)| parser.is_at(pattern)) {
        return Some(right);
    }

    // `0 <= a, b < n` bounds both, but `a < b, c < d` may be two comparisons. It is taken as one
    // chain only if it starts from more than a bare name and keeps its direction.
    let starts_from_names = left.iter().all(|expr| expr.as_node().is_some());
    let keeps_direction = match op {
        Op::AtMost | Op::Less => parser.is_at("<=|<"),
        Op::AtLeast | Op::Greater => parser.is_at(">=|>"),
        Op::Equal | Op::Unequal => false,
    };
    (!starts_from_names && keeps_direction).then_some(right)
}

/// What the next link of a chain is compared with: `right`, and whatever in `left` would not
/// follow from that.
fn next_left_side(parser: &Parser, mut left: Vec<Expr>, op: Op, right: Vec<Expr>) -> Vec<Expr> {
    let is_global = |expr: &Expr| expr.as_node().is_some_and(|id| parser.shape[id].is_global());
    match op {
        // `a != b != c` means that all three differ.
        Op::Unequal if parser.is_at("!=") => {}
        // In `a == b[i] == 8` the first is 8 even when `b` is empty.
        Op::Equal if !right.iter().all(is_global) => left.retain(is_global),
        _ => left.clear(),
    }
    left.extend(right);
    left
}

/// `grid[i][j] == 0 or 1`, `s[0] == '1'`, `board[0][0] != '#'`, `'a' <= s[0] <= 'h'`
pub fn compared_with_values(parser: &mut Parser) -> Option<Vec<Fact>> {
    let part = |parser: &mut Parser| parser.attempt(reference).or_else(|| derived(parser));
    if let Some(low) = parser.attempt(|parser| character(parser).filter(|_| parser.eat("<="))) {
        let ids = parser.list(",", part).filter(|_| parser.eat("<="))?;
        let set = Set::of([Range::new(low, character(parser)?)]);
        let among =
            |id: Id| (parser.shape[id].ty == Type::Char).then(|| Fact::Among(id, set.clone()));
        return ids.into_iter().map(among).collect();
    }

    let mut ids = part(parser)?;
    while let Some(more) = parser.attempt(|parser| parser.expect("==").and_then(|()| part(parser)))
    {
        ids.extend(more);
    }
    let is_denied = parser.choose(&[("==|=", false), ("!=", true)])?;
    let facts = one_of(parser, &ids)?;
    if is_denied { facts.into_iter().map(denial).collect() } else { Some(facts) }
}

fn character(parser: &mut Parser) -> Option<i128> {
    let Token::Quoted(text) = parser.advance()? else { return None };
    Some(u32::from(text.parse::<char>().ok()?).into())
}
