//! How often a value occurs: "S contains at least one `1`".

use super::limits::{LIMITS, amount};
use super::subjects::{parts, subjects};
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::{Count, Fact};
use crate::constraints::relation::Op;
use crate::model::Type;

/// "contains at least one `1`", "containing N occurrences of `a` and N occurrences of `b`"
pub fn occurrences(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    parser.expect("contain|contains|containing|has|have")?;
    parser.list("and", |parser| {
        let limits = amount(parser)?;
        parser.eat("occurrence|occurrences of");
        let value = counted_value(parser)?;
        counts(parser, ids, value, &limits)
    })
}

/// "There is exactly one `S` among c_{i,j}", "`S` and `G` each occur exactly once in the grid"
pub fn count_in_all(parser: &mut Parser) -> Option<Vec<Fact>> {
    let counted = if parser.eat("there is|are|exists|exist") {
        parser.list("and", |parser| Some(vec![(amount(parser)?, counted_value(parser)?)]))?
    } else {
        parser.eat("each of");
        let values = parser.list("and", |parser| Some(vec![counted_value(parser)?]))?;
        parser.expect("each? occur|occurs|appear|appears")?;
        let op = parser.choose(&LIMITS).unwrap_or(Op::Equal);
        let times = Expr::Number(parser.choose(&[("once", 1), ("twice", 2)])?);
        parser.eat("each");
        values.into_iter().map(|value| (vec![(op, times.clone())], value)).collect()
    };

    parser.expect("in|among")?;
    let id = counted_in(parser)?;
    let facts = counted.iter().map(|(limits, value)| counts(parser, &[id], value, limits));
    Some(facts.collect::<Option<Vec<_>>>()?.concat())
}

/// What a count is over. "In S_i" may mean each of the strings, so it is left as it is, and refused.
fn counted_in(parser: &mut Parser) -> Option<Id> {
    if parser.eat("the given|input? grid") {
        let shape = &*parser.shape;
        let is_grid =
            |&id: &Id| shape[shape.leaf(id)].ty == Type::Char && shape[shape.leaf(id)].depth() == 2;
        let mut grids = shape.params.iter().copied().filter(is_grid);
        return grids.next().filter(|_| grids.next().is_none());
    }

    let is_among_all = parser.eat("one of");
    let subjects = subjects(parser)?;
    let [id] = parts(parser, &subjects)?[..] else { return None };
    if is_among_all || !parser.shape[id].is_sequence() {
        parser.shape.ancestors(id).last()
    } else {
        Some(id)
    }
}

fn counted_value<'a>(parser: &mut Parser<'a>) -> Option<&'a Token> {
    parser.eat("the? character|letter|digit?");
    let value =
        parser.advance().filter(|token| matches!(token, Token::Quoted(_) | Token::Number(_)))?;
    parser.eat("'? s");
    Some(value)
}

/// A count is over a whole parameter, so it cannot be said of each row.
fn counts(parser: &Parser, ids: &[Id], value: &Token, limits: &[(Op, Expr)]) -> Option<Vec<Fact>> {
    let shape = &*parser.shape;
    let mut facts = Vec::new();
    for &id in ids {
        let item = shape.leaf(id);
        // The name of a query's number stands for its list too.
        let is_bare =
            id == item && shape[id].parent.is_some_and(|list| shape[list].is_written_bare);
        let is_whole = shape[id].is_global() && id != item || is_bare;
        let value = match (value, &shape[item].ty) {
            (Token::Number(number), Type::Int(_)) => *number,
            (Token::Number(digit @ 0..=9), Type::Char) => '0' as i128 + digit,
            (Token::Quoted(text), Type::Char) => u32::from(text.parse::<char>().ok()?).into(),
            _ => return None,
        };

        for (op, limit) in limits {
            let is_plain = limit.nodes().iter().all(|&id| shape[id].is_global());
            (is_plain && is_whole).then_some(())?;
            facts.push(Fact::Count(Count { item, value, op: *op, limit: limit.clone() }));
        }
    }
    Some(facts)
}
