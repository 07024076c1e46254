//! A whole line: one or more clauses, with every word of it accounted for.

use super::asides::{Stretch, stretches};
use super::comparisons::{distance, only_where};
use super::tokens::tokens;
use super::{alternatives, cells, chains, counts, descriptions, families, graphs, pairs, premises};
use crate::constraints::english::parser::Parser;
use crate::constraints::english::scope::{Condition, first_index, subscript};
use crate::constraints::expr::Expr;
use crate::constraints::fact::Fact;
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;

type ClauseRule = fn(&mut Parser) -> Option<Vec<Fact>>;

/// The kinds of clause. The first with which the rest of the line can be read is the one taken.
const CLAUSES: [ClauseRule; 14] = [
    pairs::neighbours,
    pairs::symmetry,
    pairs::different_rows,
    chains::chain,
    pairs::different_points,
    pairs::different_sequences,
    descriptions::description,
    cells::about_cells,
    graphs::about_graph,
    counts::count_in_all,
    premises::count_of_queries,
    alternatives::value_or_range,
    alternatives::one_value_or_another,
    alternatives::long_number,
];

/// The facts that a line states, or why it is not understood.
pub fn read(shape: &mut Shape, line: &str) -> Result<Vec<Fact>, String> {
    let tokens = tokens(shape, line);
    let mark = shape.mark();

    let mut facts = Vec::new();
    for Stretch { tokens, scope } in stretches(shape, &tokens) {
        // A remark alone says nothing, but a range alone has lost what it was the range of.
        if tokens.is_empty() && scope.conditions.is_empty() {
            continue;
        }

        for tokens in families::for_each_member(shape, &tokens, &scope) {
            let mut parser = Parser::new(shape, &tokens);
            parser.scope = scope.clone();
            let Some(more) = clauses(&mut parser) else {
                let reason = parser.failure_reason();
                shape.forget_since(mark);
                return Err(reason);
            };
            facts.extend(more);
        }
    }
    Ok(facts)
}

/// Clauses up to the end of the line.
fn clauses(parser: &mut Parser) -> Option<Vec<Fact>> {
    CLAUSES.into_iter().find_map(|clause| {
        parser.attempt(|parser| {
            let facts = clause(parser)?;
            let facts = premises::under_premises(parser, facts)?;
            let mut facts = only_where(parser.shape, facts, distances_from_range(parser)?)?;
            facts.extend(rest_of_line(parser)?);
            Some(facts)
        })
    })
}

fn rest_of_line(parser: &mut Parser) -> Option<Vec<Fact>> {
    if parser.peek().is_none() {
        return Some(Vec::new());
    }

    let has_punctuation = parser.eat(",|;|.");
    if !parser.eat("and|&&") && !has_punctuation {
        return None;
    }
    parser.indices.clear();
    clauses(parser)
}

/// Where the line's ranges cover only part of a list that the clause has used, the distances from
/// that part.
fn distances_from_range(parser: &Parser) -> Option<Vec<Expr>> {
    let (shape, scope) = (&*parser.shape, &parser.scope);
    let mut distances = Vec::new();
    for used in &parser.indices {
        for gap in scope.gaps(shape, used.list, used.letter, [0, 0]) {
            let here = subscript(shape, used.list)?;
            distances.push(match gap {
                Condition::From(_, low) => distance(here, Op::AtLeast, low.clone()),
                Condition::UpTo(_, high) => distance(here, Op::AtMost, high.clone()),
                _ => return None,
            });
        }
    }

    let list_of = |letter: &str| {
        parser.indices.iter().find(|used| used.letter == letter).map(|used| used.list)
    };
    for (a, op, b) in scope.pairs() {
        let (Some(a), Some(b)) = (list_of(a), list_of(b)) else { continue };
        // A triangle has only the cells that `i < j` speaks of.
        if first_index(shape, a).is_some() && first_index(shape, b).is_some() {
            (shape[a].depth() != shape[b].depth()).then_some(())?;
            distances.push(distance(subscript(shape, a)?, op, subscript(shape, b)?));
        }
    }

    distances.dedup();
    Some(distances)
}
