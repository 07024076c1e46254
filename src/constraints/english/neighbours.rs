//! Comparisons of two items of one list: `nums[i] < nums[i + 1]`, `end_i < start_(i+1)`,
//! `graph[i][j] == graph[j][i]`.

use super::arithmetic::expression;
use super::formulas::COMPARISONS;
use super::lexer::Token;
use super::parser::Parser;
use super::relations::{relate, same_length};
use super::shapes::rows_follow;
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::property::Property;
use crate::constraints::relation::Op;
use crate::model::Type;

/// Which item a side of `nums[i] < nums[i + 1]` picks.
#[derive(Clone, Copy, PartialEq)]
enum Subscript {
    Previous,
    Current,
    Next,
    /// Any item but the current one.
    Other,
    First,
}

/// `nums[i + 1]`, `words[j].length`, `start_(i+1)`
struct PickedItem {
    /// An item, or a column of rows.
    id: Id,
    subscript: Subscript,
    is_length: bool,
}

/// The comparison, with any bounds on either side of it.
pub fn two_items_of_one_list(parser: &mut Parser) -> Option<Vec<Fact>> {
    let lower = parser.attempt(|parser| {
        let bound = expression(parser)?;
        let op = parser.choose(&COMPARISONS[..2])?;
        parser.look_ahead(picked_pair).map(|_| (bound, op))
    });
    let (left, op, right) = picked_pair(parser)?;
    let upper =
        parser.attempt(|parser| Some((parser.choose(&COMPARISONS[..2])?, expression(parser)?)));

    let mut facts = compare(parser, &left, op, &right)?;
    let (left, right) = ([Expr::Node(left.id)], [Expr::Node(right.id)]);
    if let Some((bound, op)) = lower {
        facts.extend(relate(parser, &bound, op, &left)?);
    }
    if let Some((op, bound)) = upper {
        facts.extend(relate(parser, &right, op, &bound)?);
    }
    Some(facts)
}

fn picked_pair(parser: &mut Parser) -> Option<(PickedItem, Op, PickedItem)> {
    let left = picked_item(parser)?;
    let op = parser.choose(&COMPARISONS)?;
    let right = picked_item(parser)?;
    (left.subscript != right.subscript && left.is_length == right.is_length)
        .then_some((left, op, right))
}

fn compare(
    parser: &mut Parser,
    left: &PickedItem,
    op: Op,
    right: &PickedItem,
) -> Option<Vec<Fact>> {
    use Subscript::{Current, Next, Other, Previous};

    let list = parser
        .shape
        .ancestors(left.id)
        .last()
        .filter(|&list| parser.shape[list].ty != Type::Tree)?;
    let subscripts = (left.subscript, right.subscript);
    if left.is_length {
        // Whether it is said of neighbours, of any two or of the first, all the lengths are then equal.
        let ties_all = matches!(subscripts, (Current, _) | (_, Current)) && left.id == right.id;
        return if ties_all && op == Op::Equal {
            same_length(parser.shape, &[left.id])
        } else {
            None
        };
    }

    let is_later = parser.has_pattern("i < j");
    let (ids, op) = match subscripts {
        (Current, Other) | (Other, Current) if op == Op::Unequal && left.id == right.id => {
            parser.eat_any(&["for|if|when all? i != j", "( i != j )"]);
            return Some(vec![Fact::Unique(left.id, list)]);
        }
        (Previous, Current) | (Current, Next) => ([left.id, right.id], op),
        (Current, Other) if is_later && left.id == right.id => ([left.id, right.id], op),
        (Current, Previous) | (Next, Current) => ([right.id, left.id], op.flipped()),
        _ => return None,
    };

    match parser.shape[list].item == Some(left.id) {
        true => (left.id == right.id).then(|| vec![Fact::Ordered(list, op)]),
        false => rows_follow(parser.shape, ids, op),
    }
}

fn picked_item(parser: &mut Parser) -> Option<PickedItem> {
    let word = parser.word()?;
    if !parser.is_at("[") {
        return picked_column(parser, word);
    }

    let [list] = parser.shape.find(word)[..] else { return None };
    let subscript = parser.choose(&[
        ("[ i ]", Subscript::Current),
        ("[ i + 1 ]", Subscript::Next),
        ("[ i - 1 ]", Subscript::Previous),
        ("[ j ]", Subscript::Other),
        ("[ 0 ]", Subscript::First),
    ])?;

    let mut id = parser.shape[list].item.filter(|_| parser.shape[list].is_global())?;
    if let [_, Token::Number(position @ 0..10), ..] = parser.rest()
        && matches!(parser.shape[id].ty, Type::Vec(_))
        && parser.eat(&format!("[ {position} ]"))
    {
        id = parser.shape.column(id, *position as usize)?;
    }
    Some(PickedItem { id, subscript, is_length: parser.eat(". length") })
}

/// `start_i`, `start_j` or `start_(i+1)`, where the column was named with either letter.
fn picked_column(parser: &mut Parser, word: &str) -> Option<PickedItem> {
    let (stem, letter) = word.rsplit_once('_')?;
    // Two lists may have columns of one name, which their letters tell apart.
    let named = match parser.rest() {
        [_, Token::Word(letter), ..] if word.ends_with('_') => format!("{word}{letter}"),
        _ => word.to_owned(),
    };
    let name = if parser.shape.has_alias(&named) { &named } else { stem };
    let [id] = parser.shape.find(name)[..] else { return None };
    let is_named_so = parser.shape.has_alias(word);

    let subscript = match letter {
        "" => parser.choose(&[
            ("(|{ i|j + 1 )|}", Subscript::Next),
            ("(|{ i|j - 1 )|}", Subscript::Previous),
        ])?,
        "j" if !is_named_so => Subscript::Other,
        "i" | "j" => Subscript::Current,
        _ => return None,
    };
    matches!(parser.shape[id].steps[..], [None, Some(_)]).then_some(PickedItem {
        id,
        subscript,
        is_length: false,
    })
}

/// `graph[i][j] == graph[j][i]`
pub fn symmetry(parser: &mut Parser) -> Option<Vec<Fact>> {
    let word = parser.word()?;
    parser.expect(&format!("[ i ] [ j ] ==|= {word} [ j ] [ i ]"))?;
    let [grid] = parser.shape.find(word)[..] else { return None };
    parser.shape[grid].ty.item()?.item().map(|_| vec![Fact::Has(grid, Property::Symmetric)])
}
