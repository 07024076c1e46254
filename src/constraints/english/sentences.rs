//! A whole line: one or more clauses. Every word of it must be accounted for, so that a condition
//! which gavel does not know is never mistaken for one that it does.

use super::conditions::{either, implication, index_range, over_indices, within_index_range};
use super::lexer::{Token, tokens};
use super::parser::Parser;
use super::preamble::skip_preamble;
use super::references::reference;
use super::relations::same_length;
use super::row_kinds::{only_in, row_kinds};
use super::{
    calls, contest, counts, formulas, graphs, links, neighbours, notations, numbers, permissions,
    runs, sequences, shapes, uniqueness, words,
};
use crate::constraints::fact::Fact;
use crate::constraints::shape::{RowKind, Shape};
use crate::constraints::tex::typed;

type Rule = fn(&mut Parser) -> Option<Vec<Fact>>;

/// The kinds of clause. The first with which the rest of the line can be read is the one taken.
const CLAUSES: [Rule; 39] = [
    permissions::parts_of_time,
    formulas::column_names,
    neighbours::two_items_of_one_list,
    neighbours::symmetry,
    formulas::diagonal,
    formulas::power_of_constant,
    formulas::length_of_character,
    formulas::compared_sequences,
    formulas::comparison_chain,
    formulas::equal_row_lengths,
    formulas::compared_with_values,
    calls::about_calls,
    numbers::about_numbers,
    sequences::about_sequences,
    graphs::about_graph,
    graphs::mutual_neighbours,
    uniqueness::no_duplicates,
    links::membership,
    links::traversal,
    links::distinct_places,
    links::common_value,
    links::not_in_named_list,
    links::some_node,
    runs::about_stretches,
    notations::all_dates,
    notations::number_in_list,
    notations::decimals,
    notations::rectangles,
    links::in_one_list_only,
    counts::half,
    counts::there_are,
    counts::occurrences,
    counts::majority,
    words::about_words,
    words::about_spaces,
    shapes::sorted_grid,
    shapes::full_tree,
    shapes::balanced_brackets,
    permissions::permission,
];

/// The ways in which a line joins its clauses.
const LINES: [Rule; 6] = [
    |parser| clauses(parser, ""),
    row_kinds,
    range_first,
    alternatives,
    premise_first,
    premise_last,
];

/// Words after a clause that add nothing to it.
const REMARKS: [&str; 6] = [
    ",? for all|each|every valid? row|index? i|j",
    ",? inclusive",
    "( inclusive )",
    "if it is non - empty",
    "for each|every|all node|nodes in the? linked? list|tree and? binary? tree?",
    "in the input",
];

/// The facts that a line states, or why it is not understood. The columns and names that it brings
/// in are added to `shape`.
pub fn read(shape: &mut Shape, line: &str) -> Result<Vec<Fact>, String> {
    if !shape.is_format {
        return read_as_function(shape, line);
    }

    // The shapes of whole lists and strings have the same names everywhere.
    contest::read(shape, line).or_else(|reason| {
        let mark = shape.mark();
        let line = typed(line);
        // Along one-way edges, to reach every vertex takes more than a connected graph.
        let is_shape = |fact: &Fact| match fact {
            Fact::Graph(_) => !line.contains("reach"),
            other => matches!(other, Fact::Has(..) | Fact::Link(_)),
        };
        let facts = read_as_function(shape, &line).ok().filter(|facts| facts.iter().any(is_shape));
        facts.ok_or_else(|| {
            shape.forget_since(mark);
            reason
        })
    })
}

fn read_as_function(shape: &mut Shape, line: &str) -> Result<Vec<Fact>, String> {
    let tokens = tokens(line);
    let mut kinds = shape.row_kinds.clone();
    kinds.retain(|kind| {
        tokens.iter().any(|token| matches!(token, Token::Word(word) if kind.find(word).is_some()))
    });
    if kinds.is_empty() {
        return read_tokens(shape, &tokens, None);
    }

    let mut facts = Vec::new();
    for kind in kinds {
        let own = read_tokens(shape, &tokens, Some(kind.clone()))?;
        facts.extend(
            only_in(shape, &kind, own).ok_or("only bounds can be said of one kind of row")?,
        );
    }
    Ok(facts)
}

fn read_tokens(
    shape: &mut Shape,
    tokens: &[Token],
    row_kind: Option<RowKind>,
) -> Result<Vec<Fact>, String> {
    let mut parser = Parser::new(shape, tokens);
    parser.row_kind = row_kind;
    skip_preamble(&mut parser);
    let facts = LINES.into_iter().find_map(|rule| parser.attempt(rule));
    let mut facts = facts.ok_or_else(|| parser.failure_reason())?;

    let mut rows = parser.equal_length_rows;
    rows.dedup();
    for row in rows {
        facts.extend(same_length(shape, &[row]).unwrap_or_default());
    }
    Ok(facts)
}

/// Whether the line starts like `edges[i] = [u, v]`, or lists the kinds of a row.
pub fn names_columns(shape: &Shape, line: &str) -> bool {
    let is_read_by =
        |rule: Rule| rule(&mut Parser::new(&mut shape.clone(), &tokens(line))).is_some();
    !shape.is_format && (is_read_by(formulas::column_names) || is_read_by(row_kinds))
}

/// "For all 1 <= i < n, parent[i] >= 0"
fn range_first(parser: &mut Parser) -> Option<Vec<Fact>> {
    // A heading for lines that each have their own condition.
    if parser.eat("for all|each|every i such? that :") && parser.peek().is_none() {
        return Some(Vec::new());
    }

    let skips_first = index_range(parser).filter(|_| parser.eat(",|:"))?;
    let facts = clauses(parser, "")?;
    over_indices(parser, facts, skips_first)
}

/// `w == -1 or 1 <= w <= 10^7`
fn alternatives(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.eat("either");
    let mut all = Vec::new();
    while let Some(facts) = parser.attempt(|parser| clauses(parser, ",? or")) {
        all.push(facts);
    }

    (!all.is_empty()).then_some(())?;
    all.push(clauses(parser, "")?);
    either(parser.shape, &all)
}

/// "If queries[i][0] == 1, then ...", "For all i that queries[i][0] == 1: ..."
fn premise_first(parser: &mut Parser) -> Option<Vec<Fact>> {
    let ends: &[&str] =
        match parser.eat_any(&["if|when", "for all|each|every i such? that|where|with :?"]) {
            true => &[",? then", ",|:"],
            false => &[":"],
        };
    let premises = ends.iter().find_map(|end| parser.attempt(|parser| clauses(parser, end)))?;
    let consequences = clauses(parser, "")?;
    implication(parser.shape, &premises, consequences)
}

/// "days[i] = 0 if and only if apples[i] = 0"
fn premise_last(parser: &mut Parser) -> Option<Vec<Fact>> {
    let consequences = clauses(parser, ",? if|when")?;
    let is_mutual = parser.eat("and only if");
    let premises = clauses(parser, "")?;

    let mut facts = implication(parser.shape, &premises, consequences.clone())?;
    if is_mutual {
        facts.extend(implication(parser.shape, &consequences, premises)?);
    }
    Some(facts)
}

/// Clauses up to the pattern `end`, or to the end of the line if that is empty.
fn clauses(parser: &mut Parser, end: &str) -> Option<Vec<Fact>> {
    if !end.is_empty() && !parser.has_pattern(end) {
        return None;
    }

    CLAUSES.into_iter().find_map(|clause| {
        parser.attempt(|parser| {
            let facts = clause(parser)?;
            let mut facts = within_index_range(parser, facts)?;
            facts.extend(rest_of_clauses(parser, end)?);
            Some(facts)
        })
    })
}

/// What follows a clause.
fn rest_of_clauses(parser: &mut Parser, end: &str) -> Option<Vec<Fact>> {
    parser.eat_any(&REMARKS);
    parser.attempt(|parser| parser.expect("for each|every|all").and_then(|()| reference(parser)));
    // What follows "i.e." only says the same again.
    if parser.eat(".? ( i . e") {
        skip_past_closing_bracket(parser)?;
    } else if parser.eat_any(&[",? which indicates|means", ", that is ,", ", i . e"]) {
        while parser.advance().is_some() {}
    }

    let has_ended = if end.is_empty() { parser.peek().is_none() } else { parser.eat(end) };
    if has_ended {
        return Some(Vec::new());
    }

    let has_punctuation = parser.eat(",|;|.");
    let has_and = parser.eat("and|&&");
    if !has_punctuation && !has_and {
        return None;
    }
    parser.indices.clear();
    clauses(parser, end)
}

pub fn skip_past_closing_bracket(parser: &mut Parser) -> Option<()> {
    let mut open_brackets = 1;
    while open_brackets > 0 {
        if parser.eat("(") {
            open_brackets += 1;
        } else if parser.eat(")") {
            open_brackets -= 1;
        } else {
            parser.advance()?;
        }
    }
    Some(())
}
