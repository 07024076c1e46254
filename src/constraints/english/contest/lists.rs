//! What is said of a list as a whole: that its items differ, are sorted, or are a permutation.

use super::arithmetic::{constant, expression};
use super::comparisons::compare;
use super::limits::within;
use super::pairs::distinct_rows;
use super::subjects::{Subject, numbers};
use crate::constraints::english::parser::Parser;
use crate::constraints::english::relations::sequences_differ;
use crate::constraints::english::scope::is_always;
use crate::constraints::english::sequences::order;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::relation::Op;
use crate::model::Type;

pub fn about_lists(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    if parser.eat("pairwise|mutually? distinct|different|unique") {
        parser.eat("from each|one other|another");
        return all_differ(parser, subjects);
    }

    let lists: Vec<Id> =
        subjects.iter().map(|subject| list(parser, subject)).collect::<Option<_>>()?;
    if parser.eat("permutation|permutations of") {
        return permutations(parser, &lists);
    }

    // Contests mean "increasing" strictly more often than not, and a strict order is legal either way.
    let is_strict = parser.has_word_ahead(&["increasing", "decreasing"]) && !parser.has_word("non");
    let op = match order(parser)? {
        Op::AtMost if is_strict => Op::Less,
        Op::AtLeast if is_strict => Op::Greater,
        op => op,
    };
    Some(lists.into_iter().map(|list| Fact::Ordered(list, op)).collect())
}

/// The list that a subject is, or is the items of.
fn list(parser: &Parser, subject: &Subject) -> Option<Id> {
    match *subject {
        Subject::Items(list) => Some(list),
        Subject::Part(id) if parser.shape[id].is_sequence() => {
            // "S_i are sorted" may speak of the strings or of their letters.
            (parser.shape[id].is_global() || parser.shape[id].ty != Type::String).then_some(id)
        }
        Subject::Part(id) => {
            parser.shape[id].parent.filter(|&list| parser.shape[list].item == Some(id))
        }
        _ => None,
    }
}

fn all_differ(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let shape = &*parser.shape;
    match *subjects {
        [Subject::Tuple(ref items)] => return Some(vec![distinct_rows(shape, items.clone())?]),
        [Subject::Items(list)] => {
            let is_grid = shape[list].item.is_some_and(|row| matches!(shape[row].ty, Type::Vec(_)));
            let item = if is_grid { shape.leaf(list) } else { shape[list].item? };
            return Some(vec![Fact::Unique(item, list)]);
        }
        [Subject::Part(id)] => {
            let is_row_of_numbers =
                matches!(shape[id].ty, Type::Vec(_)) && shape[shape.leaf(id)].ty != Type::Char;
            return match shape.ancestors(id).last() {
                None => all_differ(parser, &[Subject::Items(id)]),
                Some(_) if is_row_of_numbers || shape[id].steps.iter().any(Option::is_some) => None,
                Some(param) => Some(vec![Fact::Unique(id, param)]),
            };
        }
        [Subject::Part(a), Subject::Part(b)] if shape[a].is_sequence() => {
            return Some(vec![
                sequences_differ(shape, a, b).filter(|_| shape[a].ty == Type::String)?,
            ]);
        }
        _ => {}
    }

    // "a_i and b_i are different". But "all a_i and b_i are distinct" may speak of whole lists.
    let is_single = |subject: &Subject| match *subject {
        Subject::Part(id) => {
            shape[id].is_global() && !shape[id].is_sequence()
                || !shape[id].is_sequence()
                    && !parser.has_word("all")
                    && !parser.has_word("pairwise")
        }
        _ => false,
    };
    if !subjects.iter().all(is_single) {
        return None;
    }

    let numbers = numbers(parser, subjects)?;
    let mut facts = Vec::new();
    for at in 1..numbers.len() {
        facts.extend(compare(parser, &numbers[..at], Op::Unequal, &numbers[at..=at])?);
    }
    Some(facts)
}

/// What follows "a permutation of".
fn permutations(parser: &mut Parser, lists: &[Id]) -> Option<Vec<Fact>> {
    let [low, high] = whole_numbers(parser)?;
    let count = Expr::binary(
        Operator::Add,
        Expr::binary(Operator::Subtract, high.clone(), low.clone()),
        Expr::Number(1),
    );

    let mut facts = Vec::new();
    for &list in lists {
        let item = parser.shape[list]
            .item
            .filter(|&item| matches!(parser.shape[item].ty, Type::Int(_)))?;
        is_always(parser.shape, parser.shape[list].count.as_ref()?, Op::Equal, &count)
            .then_some(())?;

        facts.extend(within(
            parser,
            &[Expr::Node(item)],
            &[(Op::AtLeast, low.clone()), (Op::AtMost, high.clone())],
        )?);
        facts.push(Fact::Unique(item, list));
    }
    Some(facts)
}

/// The ends of `(1, 2, ..., N)` or "the integers from 1 through N".
pub fn whole_numbers(parser: &mut Parser) -> Option<[Expr; 2]> {
    parser.skip("all|the|set|sequence|integers|numbers|of|from|between");
    let closing = parser.choose(&[("(", ")"), ("{", "}"), ("[", "]")]);
    let low = constant(parser)?;

    let mut next = low + 1;
    while parser.eat(&format!(", {next}")) {
        next += 1;
    }
    if !parser.eat(",? ... ,?") {
        parser.expect(if closing == Some("]") { "," } else { "to|through|and" })?;
    }

    let high = expression(parser)?;
    parser.close(closing)?;
    Some([Expr::Number(low), high])
}
