//! Names like `a_1`, `a_2` and `a_3`, which a format lists one by one and a line calls `a_i`.

use super::tokens::is_symbol;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::scope::{Condition, Scope};
use crate::constraints::expr::Expr;
use crate::constraints::shape::Shape;

/// The letter that stands for a member's number.
const LETTER: &str = "i";
/// With these words a line is about all the members at once.
const COLLECTIVE: [&str; 3] = ["sum", "total", "Σ"];

/// The tokens once for each member that the line's range covers, or just once if they name no family.
pub fn for_each_member(shape: &Shape, tokens: &[Token], scope: &Scope) -> Vec<Vec<Token>> {
    let is_collective =
        |token: &Token| matches!(token, Token::Word(word) if COLLECTIVE.contains(&word.as_str()));
    let family = (0..tokens.len()).find_map(|at| family_at(shape, &tokens[at..]));
    let Some(family) = family.filter(|_| !tokens.iter().any(is_collective)) else {
        return vec![tokens.to_vec()];
    };

    let is_covered = |number: &i128| {
        scope.conditions.iter().all(|condition| match condition {
            Condition::From(_, Expr::Number(low)) => low <= number,
            Condition::UpTo(_, Expr::Number(high)) => number <= high,
            _ => true,
        })
    };
    let members: Vec<Vec<Token>> = numbers(shape, family)
        .filter(is_covered)
        .map(|number| with_member(shape, tokens, number))
        .collect();
    if members.is_empty() { vec![tokens.to_vec()] } else { members }
}

/// The `a` of an `a_i` that the tokens start with, if that is a family and no list.
fn family_at<'a>(shape: &Shape, tokens: &'a [Token]) -> Option<&'a str> {
    let [Token::Word(name), mark, _, Token::Word(letter), end, ..] = tokens else { return None };
    let is_item = is_symbol(mark, "_") && letter == LETTER && is_symbol(end, "}");
    (is_item && shape.param(name).is_none() && numbers(shape, name).next().is_some())
        .then_some(name)
}

fn numbers(shape: &Shape, family: &str) -> impl Iterator<Item = i128> {
    let number = move |name: &str| name.strip_prefix(family)?.strip_prefix('_')?.parse().ok();
    shape.params.iter().filter_map(move |&id| number(&shape[id].name))
}

fn with_member(shape: &Shape, mut tokens: &[Token], number: i128) -> Vec<Token> {
    const TOKENS_IN_ITEM: usize = 5;

    let mut replaced = Vec::new();
    while let Some(first) = tokens.first() {
        let (token, taken) = match family_at(shape, tokens) {
            Some(family) => (Token::Word(format!("{family}_{number}")), TOKENS_IN_ITEM),
            None => (first.clone(), 1),
        };
        replaced.push(token);
        tokens = &tokens[taken..];
    }
    replaced
}
