//! Sentences about items that stand together: runs, neighbouring cells, islands, and products.

use std::cmp::Ordering;

use super::allowed::counted_values;
use super::arithmetic::constant;
use super::parser::Parser;
use super::references::reference;
use super::subjects::{by_type_alone, container};
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::property::{Property, Stretches};
use crate::constraints::range::Range;
use crate::model::Type;

const NEXT_TO: &str = "adjacent|consecutive|neighboring|neighbouring";
const ITEMS: &str = "elements|characters|letters|values|numbers|integers|items|cells";

pub fn about_stretches(parser: &mut Parser) -> Option<Vec<Fact>> {
    let rules = [
        unequal_neighbours,
        no_repeat_in_a_row,
        longest_run,
        rows_continue,
        equal_sums,
        islands,
        products,
        lone_extreme,
    ];
    let (id, property) = rules.into_iter().find_map(|rule| parser.attempt(rule))?;
    Some(vec![Fact::Has(id, property)])
}

/// "in nums", or else the only sequence.
fn place(parser: &mut Parser) -> Option<Id> {
    let ids = if parser.eat("in|of") { container(parser)? } else { by_type_alone(parser)? };
    let [id] = ids[..] else { return None };
    (parser.shape[id].ty != Type::Tree).then_some(id)
}

fn is_grid(parser: &Parser, id: Id) -> bool {
    parser.shape[id].item.is_some_and(|row| parser.shape[row].is_sequence())
}

fn is_of_integers(parser: &Parser, id: Id) -> bool {
    matches!(parser.shape[id].ty.item(), Some(Type::Int(_)))
}

/// "No two adjacent cells are equal"
fn unequal_neighbours(parser: &mut Parser) -> Option<(Id, Property)> {
    parser.expect(&format!("no two {NEXT_TO} {ITEMS}"))?;
    let id = place(parser)?;
    parser.eat_any(&["are equal", "are the same", "have the same value"]).then_some(())?;

    let is_of_cells = parser.has_word("cells") && is_grid(parser, id);
    Some((
        id,
        if is_of_cells { Property::UnequalNeighbours } else { Property::LongestRun(1, None) },
    ))
}

/// "The same city is not listed twice in a row in paths[i]"
fn no_repeat_in_a_row(parser: &mut Parser) -> Option<(Id, Property)> {
    parser.expect("the same")?;
    parser.word()?;
    parser.eat_any(&["is not|never listed|repeated", "does not appear|occur"]).then_some(())?;
    parser.eat_any(&["twice", "multiple times"]);
    parser.eat_any(&["consecutively", "in a row"]).then_some(())?;
    Some((place(parser)?, Property::LongestRun(1, None)))
}

/// "There cannot be more than 20 consecutive '+'", "There are no two adjacent 1's in nums"
fn longest_run(parser: &mut Parser) -> Option<(Id, Property)> {
    let excess = parser.choose(&[
        ("there can not be more than", 0),
        ("there are|will be? no|not more than", 0),
        ("there are|will be? at most", 0),
        ("there are|will be? no", 1),
    ])?;
    let count = if parser.is_at(NEXT_TO) { 2 } else { constant(parser)? };
    let most = usize::try_from(count - excess).ok().filter(|&most| most > 0)?;
    parser.expect(NEXT_TO)?;

    let is_of_any = parser.eat(&format!("equal|identical|repeating|repeated {ITEMS}"));
    let values = if is_of_any { None } else { Some(counted_values(parser)?) };
    let id = place(parser).filter(|&id| !is_grid(parser, id))?;

    let Some(values) = values else { return Some((id, Property::LongestRun(most, None))) };
    let codes = values.set_of(&parser.shape[parser.shape.leaf(id)].ty)?.hull(Range::ALL);
    codes.is_point().then_some((id, Property::LongestRun(most, Some(codes.low))))
}

/// "The first integer of each row is greater than the last integer of the previous row"
fn rows_continue(parser: &mut Parser) -> Option<(Id, Property)> {
    const ITEM: &str = "integer|element|value|number";
    parser.expect(&format!("the first {ITEM} of each row is greater than"))?;
    parser.expect(&format!("the last {ITEM} of the previous row"))?;
    let id = place(parser).filter(|&id| is_grid(parser, id))?;
    Some((id, Property::RowsContinue))
}

/// "sum(wall[i]) is the same for each row i"
fn equal_sums(parser: &mut Parser) -> Option<(Id, Property)> {
    let closing = parser.choose(&[("sum (", Some(")")), ("the sum of", None)])?;
    let [row] = reference(parser)?[..] else { return None };
    parser.close(closing)?;
    parser.expect("is the same for each|every|all row|rows? i?")?;

    let grid = parser.shape[row].parent.filter(|_| is_of_integers(parser, row))?;
    Some((grid, Property::EqualSums))
}

/// "There are exactly two islands in grid"
fn islands(parser: &mut Parser) -> Option<(Id, Property)> {
    parser.expect("there is|are exactly|only")?;
    let count = constant(parser)?.try_into().ok()?;
    parser.expect("island|islands")?;
    let id = place(parser).filter(|&id| is_grid(parser, id))?;
    Some((id, Property::Islands(count)))
}

/// "The product of any subarray of nums fits in a 32-bit integer"
fn products(parser: &mut Parser) -> Option<(Id, Property)> {
    parser.expect("the product of any|every|each")?;
    let stretches = parser.choose(&[
        ("contiguous? subarray", Stretches::All),
        ("prefix or|and suffix", Stretches::AtEnds),
    ])?;
    let id = place(parser).filter(|&id| is_of_integers(parser, id))?;

    parser.eat_any(&["is guaranteed to", "will"]);
    parser.expect("fit|fits in|into a signed?")?;
    let bits = parser.choose(&[("32", 32), ("64", 64)])?;
    parser.expect("- bit signed? integer")?;
    Some((id, Property::Products(stretches, (1 << (bits - 1)) - 1)))
}

/// "The largest element in nums is unique"
fn lone_extreme(parser: &mut Parser) -> Option<(Id, Property)> {
    let side = parser.choose(&[
        ("the largest|maximum|greatest", Ordering::Greater),
        ("the smallest|minimum|least", Ordering::Less),
    ])?;
    parser.expect("element|value|integer|number")?;
    let id = place(parser).filter(|&id| is_of_integers(parser, id))?;
    parser.expect("is unique").map(|()| (id, Property::LoneExtreme(side)))
}
