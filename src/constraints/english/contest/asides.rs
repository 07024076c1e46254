//! Takes out of a line what can stand anywhere in it: ranges of indices, and remarks that add nothing.

use super::arithmetic::{constant, expression};
use super::lists::whole_numbers;
use super::premises::premise;
use super::references::{index_letters, is_index_letter};
use super::tokens::is_symbol;
use crate::constraints::english::formulas::COMPARISONS;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::scope::{Condition, Scope};
use crate::constraints::english::sentences::skip_past_closing_bracket;
use crate::constraints::expr::{Expr, Operator};
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;

const REMARKS: [&str; 8] = [
    "for|in each|every test? case|query ,",
    "for|in all|the test? cases in a|one|each single? input|test file? ,",
    "for|in|within each|every|a|one single? input|test file? ,",
    "( both? inclusive|inclusively )",
    ",? both? inclusive|inclusively",
    ",? if provided|given|present",
    "hold|holds",
    "it is guaranteed that?",
];

/// What is in parentheses after these only says the same again, or allows more.
const RESTATEMENTS: [&str; 5] =
    ["( that is", "( i . e", "( in other words", "( added|fixed|corrected", "( it may|might|can"];

/// A stretch of a line without its asides, and what they say of its indices.
#[derive(Default)]
pub struct Stretch {
    pub tokens: Vec<Token>,
    pub scope: Scope,
}

/// A line is one stretch, unless a range ends a clause in the middle of it, as in
/// `D_{i,j} >= 1 (i != j), D_{i,j} = 0 (i = j)`.
pub fn stretches(shape: &mut Shape, tokens: &[Token]) -> Vec<Stretch> {
    let letters = index_letters(shape, tokens);
    let mut stretches = vec![Stretch::default()];
    let mut rest = tokens;
    while let (Some(first), Some(stretch)) = (rest.first(), stretches.last_mut()) {
        let mut parser = Parser::new(shape, rest);
        parser.scope.letters.clone_from(&letters);

        let Some(conditions) =
            [remark, range, premise].into_iter().find_map(|rule| parser.attempt(rule))
        else {
            // A condition reaches to the end of its sentence.
            if is_symbol(first, ".") && matches!(rest.get(1), Some(Token::Word(_))) {
                stretches.push(Stretch::default());
            } else {
                stretch.tokens.push(first.clone());
            }
            rest = &rest[1..];
            continue;
        };

        let is_formula = |token: &Token| {
            COMPARISONS.iter().any(|(sign, _)| sign.split('|').any(|it| is_symbol(token, it)))
        };
        let ends_clause = !conditions.is_empty()
            && stretch.tokens.iter().any(is_formula)
            && parser.eat(",|;|and and?");
        if stretch.tokens.is_empty() {
            parser.eat(",|:? then?");
        }
        stretch.scope.conditions.extend(conditions);
        rest = &rest[rest.len() - parser.rest().len()..];
        if ends_clause {
            stretches.push(Stretch::default());
        }
    }

    for stretch in &mut stretches {
        while stretch
            .tokens
            .pop_if(|last| [".", ",", ";", "。"].iter().any(|end| is_symbol(last, end)))
            .is_some()
        {}
        stretch.scope.letters = index_letters(shape, &stretch.tokens);
        stretch.scope.is_about_whole_input = tokens.iter().any(|token| matches!(token, Token::Word(word) if ["input", "file", "cases"].contains(&word.as_str())));
    }
    stretches
}

fn remark(parser: &mut Parser) -> Option<Vec<Condition>> {
    if parser.eat_any(&RESTATEMENTS) {
        skip_past_closing_bracket(parser)?;
    } else if !parser.eat_any(&REMARKS) && parser.attempt(notation).is_none() {
        // `500000 (= 5 * 10^5)`
        parser.expect("( =")?;
        constant(parser)?;
        parser.expect(")")?;
    }
    Some(Vec::new())
}

/// "(|S| is the length of S)", ", where |S| denotes the length of S"
fn notation(parser: &mut Parser) -> Option<()> {
    let closing =
        parser.choose(&[("( where|here? ,?", Some(")")), (",|.? where|here ,?", None)])?;
    parser.expect("|")?;
    let name = parser.word()?;
    parser.eat("_ { i }");
    parser.expect("| is|denotes|represents|means the length of the? string?")?;
    parser.word().filter(|again| *again == name)?;
    parser.eat("_ { i }");
    parser.eat(".");
    parser.close(closing)
}

/// `(1 <= i <= N)`, "for each i = 1, ..., N", "if i != j"
fn range(parser: &mut Parser) -> Option<Vec<Condition>> {
    let is_bracketed = parser.eat("(");
    let conditions =
        if parser.eat(",? for all|each|every|any? valid? integer|integers|pair|pairs? of?") {
            parser.attempt(conditions).or_else(|| named_then_bounded(parser))?
        } else {
            (parser.eat(",? if|when|whenever|where") || is_bracketed).then_some(())?;
            conditions(parser)?
        };
    parser.close(is_bracketed.then_some(")"))?;
    Some(conditions)
}

/// "i", "i and j such that i < j", "i from 1 to N". A range in parentheses is an aside of its own.
fn named_then_bounded(parser: &mut Parser) -> Option<Vec<Condition>> {
    let is_bracketed = parser.eat("(");
    let letters = parser.list("and", |parser| Some(vec![letter(parser)?]))?;
    parser.close(is_bracketed.then_some(")"))?;

    if parser.eat_any(&["such that", "with|where|satisfying"]) {
        return conditions(parser);
    }
    let ends = parser
        .attempt(|parser| if parser.is_at("from|between") { whole_numbers(parser) } else { None });
    Some(ends.map_or(Vec::new(), |ends| between(&letters, &ends)))
}

fn letter<'a>(parser: &mut Parser<'a>) -> Option<&'a str> {
    let word = parser.word().filter(|_| !parser.is_at("_"))?;
    let is_used = parser.scope.letters.iter().any(|(letter, _)| letter == word);
    (is_used || matches!(word, "i" | "j") && is_index_letter(parser.shape, word)).then_some(word)
}

fn letters<'a>(parser: &mut Parser<'a>) -> Option<Vec<&'a str>> {
    parser.list(",", |parser| Some(vec![letter(parser).filter(|_| !parser.is_at("+|-"))?]))
}

fn between(letters: &[&str], [low, high]: &[Expr; 2]) -> Vec<Condition> {
    let ends = |&letter: &&str| {
        [Condition::From(letter.into(), low.clone()), Condition::UpTo(letter.into(), high.clone())]
    };
    letters.iter().flat_map(ends).collect()
}

fn conditions(parser: &mut Parser) -> Option<Vec<Condition>> {
    parser.list("and", |parser| {
        [run, other_cell, chain].into_iter().find_map(|rule| parser.attempt(rule))
    })
}

/// `i = 1, 2, ..., N`
fn run(parser: &mut Parser) -> Option<Vec<Condition>> {
    let letters = letters(parser)?;
    parser.expect("=|in")?;
    Some(between(&letters, &whole_numbers(parser)?))
}

/// `(i, j) != (k, l)`
fn other_cell(parser: &mut Parser) -> Option<Vec<Condition>> {
    parser.expect("(")?;
    let ours = letters(parser)?;
    parser.expect(") != (")?;
    let theirs = letters(parser)?;
    parser.expect(")")?;
    Some(vec![Condition::Pair(ours.concat(), Op::Unequal, theirs.concat())])
}

/// `1 <= i < j <= N`, `i != j`, `i >= 2`. A bound at an end holds for all the letters.
fn chain(parser: &mut Parser) -> Option<Vec<Condition>> {
    let mut ends = Vec::new();
    let mut groups = Vec::new();
    if let Some(first) = parser.attempt(letters) {
        groups.push(first);
    } else {
        let bound = expression(parser)?;
        ends.push((parser.choose(&COMPARISONS)?.flipped(), bound));
        groups.push(letters(parser)?);
    }

    let mut conditions = Vec::new();
    while let Some(op) = parser.choose(&COMPARISONS) {
        let Some(next) = parser.attempt(letters) else {
            ends.push((op, expression(parser)?));
            break;
        };
        let (&[a], &[b]) = (&groups.last()?[..], &next[..]) else { return None };
        conditions.push(Condition::Pair(a.into(), op, b.into()));
        groups.push(next);
    }

    for (op, bound) in ends {
        let shifted = |by: i128| Expr::binary(Operator::Add, bound.clone(), Expr::Number(by));
        for letter in groups.concat() {
            let letter = letter.to_owned();
            conditions.extend(match op {
                Op::AtLeast => vec![Condition::From(letter, bound.clone())],
                Op::Greater => vec![Condition::From(letter, shifted(1))],
                Op::AtMost => vec![Condition::UpTo(letter, bound.clone())],
                Op::Less => vec![Condition::UpTo(letter, shifted(-1))],
                Op::Equal => between(&[&letter], &[bound.clone(), bound.clone()]),
                Op::Unequal => return None,
            });
        }
    }
    (!conditions.is_empty()).then_some(conditions)
}
