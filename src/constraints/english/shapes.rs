//! The shape of one list, string or tree: "a palindrome", "a mountain array", "complete".

use super::allowed::{ZERO_CODE, characters};
use super::arithmetic::constant;
use super::notations::notation;
use super::parser::Parser;
use super::references::reference;
use super::sequences::{no_leading_zero, order};
use super::subjects::{by_type_alone, container, lists_and_trees};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::property::Property;
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::set::Set;
use crate::constraints::shape::Shape;
use crate::model::Type;

const WELL_FORMED: &str = "valid|balanced|correct|regular";
const BRACKETS: &str = "parentheses|parenthesis|bracket|brackets";
/// No tree that gavel makes has more levels when it is perfect.
const MOST_LEVELS: u32 = 32;

type Rule = fn(&mut Parser, Id) -> Option<Vec<Fact>>;

/// What follows "is", if it is one of the shapes. It is read once for each of `ids`.
pub fn shape_of(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    const RULES: [Rule; 9] =
        [disjoint, named_shape, rotated, brackets, tree, numeral, clock, notation, sorted_by];
    let (&last, others) = ids.split_last()?;
    let read = |parser: &mut Parser, id: Id| {
        let is_sequence = parser.shape[id].is_sequence();
        RULES
            .into_iter()
            .find_map(|rule| parser.attempt(|parser| is_sequence.then(|| rule(parser, id))?))
    };

    let mut facts = Vec::new();
    for &id in others {
        facts.extend(parser.look_ahead(|parser| read(parser, id))?);
    }
    facts.extend(read(parser, last)?);
    Some(facts)
}

/// The fact that a number, or a sequence's length, compares in this way with `limit`.
pub fn bounded(id: Id, op: Op, limit: i128) -> Fact {
    Fact::Relation(Relation { left: Expr::Node(id), op, right: Expr::Number(limit) })
}

fn named_shape(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    let item = parser.shape[id].item.filter(|_| parser.shape[id].ty != Type::Tree)?;
    let item = &parser.shape[item];
    let (is_of_integers, is_grid) = (matches!(item.ty, Type::Int(_)), item.is_sequence());

    if parser.eat("palindrome|palindromes|palindromic string|strings|array|number?") {
        Some(vec![Fact::Has(id, Property::Palindrome)])
    } else if is_of_integers && parser.eat("mountain array?") {
        Some(vec![Fact::Has(id, Property::Mountain), bounded(id, Op::AtLeast, 3)])
    } else {
        (is_grid && parser.eat("symmetric matrix?"))
            .then(|| vec![Fact::Has(id, Property::Symmetric)])
    }
}

/// "sorted and rotated between 1 and n times", "an ascending array that is possibly rotated"
fn rotated(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    let before = parser.attempt(order);
    parser.skip(",|and|then|that|which|is|was|possibly");
    parser.expect("rotated")?;
    let op = before.or_else(|| parser.attempt(order)).unwrap_or(Op::AtMost);
    parser.eat_any(&[
        "between 1 and n times",
        "at some|an unknown? pivot|index|point index?",
        "some number of times",
    ]);

    let item = parser.shape[id].item?;
    let mut facts = vec![Fact::Has(id, Property::Rotated(op))];
    facts.extend(matches!(op, Op::Less | Op::Greater).then_some(Fact::Unique(item, id)));
    Some(facts)
}

/// "a balanced parentheses string". Any "valid" before it has been passed over.
fn brackets(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    let is_said_to_be_right = WELL_FORMED.split('|').any(|word| parser.has_word(word));
    parser.eat(WELL_FORMED);
    parser.expect(&format!("{BRACKETS} string|strings|sequence"))?;

    let leaf = parser.shape.leaf(id);
    (is_said_to_be_right && parser.shape[leaf].ty == Type::Char).then(|| {
        let balanced = Fact::Has(id, Property::Balanced(['(', ')']));
        vec![Fact::Among(leaf, characters("()")), Fact::Among(id, Set::strided(2, 0)), balanced]
    })
}

/// "All parentheses in s are balanced", which lets other characters lie between them.
pub fn balanced_brackets(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.skip("all|the");
    let pair = parser.choose(&[
        ("square brackets", ['[', ']']),
        ("curly brackets|braces", ['{', '}']),
        ("parentheses", ['(', ')']),
    ])?;
    let strings = if parser.eat("in|of") { container(parser)? } else { by_type_alone(parser)? };
    parser.expect("are properly|correctly? balanced|matched")?;
    Some(strings.into_iter().map(|id| Fact::Has(id, Property::Balanced(pair))).collect())
}

fn tree(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    let kind = parser.word().filter(|_| parser.shape[id].ty == Type::Tree)?;
    parser.eat("binary? tree|trees");

    let sizes = (0..MOST_LEVELS).map(|levels| Range::point((1 << levels) - 1));
    Some(match kind {
        "complete" => vec![Fact::Has(id, Property::Complete)],
        "perfect" => vec![Fact::Has(id, Property::Complete), Fact::Among(id, Set::of(sizes))],
        "full" => vec![Fact::Has(id, Property::Full)],
        _ => return None,
    })
}

/// "an integer in the range [1, 10^18]", of a string.
pub fn numeral(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    (parser.shape[id].ty == Type::String).then_some(())?;
    parser.skip("representing|string|a|an|valid");
    let range = if parser.eat("positive integer|integers|number") {
        Range::new(1, Range::FAR)
    } else if parser.eat("non - negative integer|integers|number") {
        Range::new(0, Range::FAR)
    } else {
        parser.expect("integer|integers|number|numbers")?;
        let closing = parser.choose(&[("in the? range [", Some("]")), ("between|from", None)])?;
        let low = constant(parser).filter(|&low| low >= 0 && parser.eat(",|and|to"))?;
        let high = constant(parser).filter(|&high| high >= low)?;
        parser.close(closing)?;
        Range::new(low, high)
    };
    as_numeral(parser.shape, id, range)
}

pub fn as_numeral(shape: &mut Shape, id: Id, range: Range) -> Option<Vec<Fact>> {
    let digits = |number: i128| number.to_string().len() as i128;
    let mut facts = vec![
        Fact::Among(shape.leaf(id), Set::of([Range::new(ZERO_CODE, ZERO_CODE + 9)])),
        no_leading_zero(shape, id, range.low == 0)?,
        bounded(id, Op::AtLeast, digits(range.low)),
    ];
    if range.high < Range::FAR {
        facts.extend([
            bounded(id, Op::AtMost, digits(range.high)),
            Fact::Has(id, Property::Numeral(range)),
        ]);
    }
    Some(facts)
}

/// `in the format "HH:MM"`
fn clock(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    parser.eat("time|times");
    parser.expect("in|of the? format|form")?;
    let parts = match parser.choose(&[("hh : mm : ss", 3), ("hh : mm", 2)]) {
        Some(parts) => parts,
        None => {
            ["hh:mm", "hh:mm:ss"]
                .iter()
                .position(|form| parser.peek().is_some_and(|it| it.is_quote_of(form)))?
                + 2
        }
    };
    if parser.peek().is_some_and(|token| token.is_quoted()) {
        parser.advance();
    }

    (parser.shape[id].ty == Type::String).then(|| {
        let alphabet = Fact::Among(parser.shape.leaf(id), characters("0123456789:"));
        vec![
            alphabet,
            bounded(id, Op::Equal, 3 * parts as i128 - 1),
            Fact::Has(id, Property::Clock(parts)),
        ]
    })
}

/// "non-overlapping", of rows that start with the two ends of an interval.
fn disjoint(parser: &mut Parser, list: Id) -> Option<Vec<Fact>> {
    parser.eat_any(&["non - overlapping", "pairwise? disjoint"]).then_some(())?;
    let row = parser.shape[list].item?;
    // Four columns are rather the corners of a rectangle.
    let is_interval = matches!(parser.shape[row].ty.item(), Some(Type::Int(_)))
        && parser.shape[row].columns.len() < 4;
    is_interval.then(|| vec![Fact::Has(list, Property::Disjoint)])
}

/// "Every node has either 0 or 2 children"
pub fn full_tree(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("each|every node")?;
    let trees = lists_and_trees(parser)?;
    parser.expect("has either|exactly? 0|zero or 2|two children")?;
    trees
        .into_iter()
        .map(|id| (parser.shape[id].ty == Type::Tree).then_some(Fact::Has(id, Property::Full)))
        .collect()
}

/// "sorted by start_i in ascending order"
fn sorted_by(parser: &mut Parser, list: Id) -> Option<Vec<Fact>> {
    let before = order(parser)?;
    parser.eat_any(&["by|of", "according to"]).then_some(())?;
    let [column] = reference(parser)?[..] else { return None };
    let op = parser.attempt(order).unwrap_or(before);

    let is_of_list = parser.shape.ancestors(column).nth(1) == Some(list);
    is_of_list.then(|| rows_follow(parser.shape, [column, column], op))?
}

/// The facts that the first of these columns in each row has this relation to the second in the next.
pub fn rows_follow(shape: &Shape, columns: [Id; 2], op: Op) -> Option<Vec<Fact>> {
    let row = shape[columns[0]].parent.filter(|&row| shape[columns[1]].parent == Some(row))?;
    let list = shape[row].parent.filter(|_| !matches!(op, Op::Equal | Op::Unequal))?;
    let [Some(earlier), Some(later)] = columns.map(|id| shape[id].steps.last().copied().flatten())
    else {
        return None;
    };
    matches!(shape[columns[0]].ty, Type::Int(_))
        .then(|| vec![Fact::Has(list, Property::RowsFollow([earlier, later], op))])
}

/// "All the integers in each row are sorted", "The rows and columns of matrix are sorted"
pub fn sorted_grid(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.skip("all|the|integers|values|elements|in|of|each|every");
    let (rows, columns) = parser.choose(&[
        ("row|rows and each? column|columns", (true, true)),
        ("row|rows", (true, false)),
        ("column|columns", (false, true)),
    ])?;
    let [grid] = if parser.eat("in|of") { container(parser)? } else { by_type_alone(parser)? }[..]
    else {
        return None;
    };
    parser.expect("is|are guaranteed? to? be?")?;
    let op = order(parser)?;
    parser.eat("from left|top to right|bottom");

    let row =
        parser.shape[grid].item.filter(|&row| matches!(parser.shape[row].ty, Type::Vec(_)))?;
    let facts = [
        rows.then_some(Fact::Ordered(row, op)),
        columns.then_some(Fact::Has(grid, Property::OrderedColumns(op))),
    ];
    Some(facts.into_iter().flatten().collect())
}
