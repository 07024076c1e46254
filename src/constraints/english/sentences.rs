//! A whole line: one or more clauses. Every word of it must be accounted for, so that a condition
//! which gavel does not know is never mistaken for one that it does.

use super::lexer::tokens;
use super::parser::Parser;
use super::preamble::skip_preamble;
use super::relations::same_length;
use super::{contest, formulas, numbers, sequences, uniqueness};
use crate::constraints::fact::Fact;
use crate::constraints::shape::Shape;

type ClauseRule = fn(&mut Parser) -> Option<Vec<Fact>>;

/// The kinds of clause. The first with which the rest of the line can be read is the one taken.
const CLAUSES: [ClauseRule; 8] = [
    formulas::column_names,
    formulas::two_items_of_one_list,
    formulas::unequal_sequences,
    formulas::comparison_chain,
    formulas::equals_one_of,
    numbers::about_numbers,
    sequences::about_sequences,
    uniqueness::no_duplicates,
];

/// Words after a clause that add nothing to it.
const REMARKS: [&str; 4] =
    [",? for all|each|every valid? i", ",? inclusive", "( inclusive )", "if it is non - empty"];

/// The facts that a line states, or why it is not understood. The columns and names that it brings
/// in are added to `shape`.
pub fn read(shape: &mut Shape, line: &str) -> Result<Vec<Fact>, String> {
    if shape.is_format {
        return contest::read(shape, line);
    }

    let tokens = tokens(line);
    let mut parser = Parser::new(shape, &tokens);
    skip_preamble(&mut parser);
    let mut facts = clauses(&mut parser).ok_or_else(|| parser.failure_reason())?;

    let mut rows = parser.equal_length_rows;
    rows.dedup();
    for row in rows {
        facts.extend(same_length(shape, &[row]).unwrap_or_default());
    }
    Ok(facts)
}

/// Whether the line starts like `edges[i] = [u, v]`.
pub fn names_columns(shape: &Shape, line: &str) -> bool {
    !shape.is_format
        && formulas::column_names(&mut Parser::new(&mut shape.clone(), &tokens(line))).is_some()
}

/// Clauses up to the end of the line.
fn clauses(parser: &mut Parser) -> Option<Vec<Fact>> {
    CLAUSES.into_iter().find_map(|clause| {
        parser.attempt(|parser| {
            let mut facts = clause(parser)?;
            facts.extend(rest_of_line(parser)?);
            Some(facts)
        })
    })
}

/// What follows a clause.
fn rest_of_line(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.eat_any(&REMARKS);
    // What follows "i.e." only says the same again.
    if parser.eat(".? ( i . e") {
        skip_past_closing_bracket(parser)?;
    }
    if parser.peek().is_none() {
        return Some(Vec::new());
    }

    let has_punctuation = parser.eat(",|;|.");
    let has_and = parser.eat("and|&&");
    if !has_punctuation && !has_and {
        return None;
    }
    parser.indices.clear();
    clauses(parser)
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
