//! What is said of strings: their lengths, their alphabets, and how often a character occurs.

use super::arithmetic::expression;
use super::comparisons::compare;
use super::references::{inside_lists, reference};
use super::subjects::{Subject, parts, subjects};
use crate::constraints::english::allowed::one_of;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::relations::same_length;
use crate::constraints::english::sequences::{binary, no_leading_zero};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::{Count, Fact};
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::model::Type;

const CONSIST: [&str; 6] = [
    "where|and? each|every character|letter of? which|it? is",
    "only? consist|consists|consisting|consisted only|solely|entirely? of",
    "only? made|composed|comprised up? only? of|from",
    "contain|contains|containing only",
    "only contain|contains|containing",
    "of only?",
];

const NO_LEADING_ZEROS: [&str; 3] = [
    "does|do not contain|have any|a? leading zero|zeros|zeroes",
    "contain|contains|has|have|with no leading zero|zeros|zeroes",
    "given? without leading zero|zeros|zeroes",
];

/// How a number is said to compare with what follows. A pattern comes before any that is the start of it.
pub const LIMITS: [(&str, Op); 14] = [
    ("at most", Op::AtMost),
    ("up to", Op::AtMost),
    ("at least", Op::AtLeast),
    ("no|not more|greater|larger|longer than", Op::AtMost),
    ("no|not less|smaller|fewer|shorter than", Op::AtLeast),
    ("does|do|will? not exceed|exceeding", Op::AtMost),
    ("doesn|don|won ' t exceed", Op::AtMost),
    ("less|smaller than or equal to", Op::AtMost),
    ("strictly? less|smaller|fewer than", Op::Less),
    ("greater|larger|more than or equal to", Op::AtLeast),
    ("strictly? greater|larger|more than", Op::Greater),
    ("not equal to", Op::Unequal),
    ("equal|equals to?", Op::Equal),
    ("exactly", Op::Equal),
];

/// One or two limits: "at most 9", "between 1 and N", "in [0, N)".
pub fn limits(parser: &mut Parser) -> Option<Vec<(Op, Expr)>> {
    if let Some(limits) = parser.list("and", |parser| Some(vec![limit(parser)?])) {
        return Some(limits);
    }

    let is_bracketed = parser.eat("in|within the? range? [");
    if !is_bracketed && !parser.eat_any(&["in the range from|of?", "ranging? between|from"]) {
        return None;
    }
    let low = expression(parser)?;
    parser.expect(if is_bracketed { "," } else { "and|to|through" })?;
    let high = expression(parser)?;

    let op = if is_bracketed {
        parser.choose(&[("]", Op::AtMost), (")", Op::Less)])?
    } else {
        Op::AtMost
    };
    Some(vec![(Op::AtLeast, low), (op, high)])
}

/// "at most 9", "9 or less"
fn limit(parser: &mut Parser) -> Option<(Op, Expr)> {
    if let Some(op) = parser.choose(&LIMITS) {
        return Some((op, expression(parser)?));
    }
    let limit = expression(parser)?;
    let ends = [("or more|greater|larger", Op::AtLeast), ("or less|smaller|fewer", Op::AtMost)];
    Some((parser.choose(&ends)?, limit))
}

/// The facts that each of the numbers is within the limits.
pub fn within(parser: &Parser, numbers: &[Expr], limits: &[(Op, Expr)]) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for (op, limit) in limits {
        facts.extend(compare(parser, numbers, *op, std::slice::from_ref(limit))?);
    }
    Some(facts)
}

/// Limits, or else one number to be equal to.
pub fn amount(parser: &mut Parser) -> Option<Vec<(Op, Expr)>> {
    parser.attempt(limits).or_else(|| Some(vec![(Op::Equal, expression(parser)?)]))
}

/// One phrase about subjects that are strings, or lists of characters or numbers.
pub fn about_strings(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let mut ids = parts(parser, subjects)?;
    if let Some(facts) = parser.attempt(|parser| occurrences(parser, &ids)) {
        return Some(facts);
    }

    for id in &mut ids {
        // A list of strings is named for the strings in it.
        let item = parser.shape[*id].item?;
        if parser.shape[item].ty == Type::String {
            *id = inside_lists(parser, *id);
        }
    }

    let rules = [kind_of_string, lengths, alphabet];
    rules.into_iter().find_map(|rule| parser.attempt(|parser| rule(parser, &ids)))
}

fn kind_of_string(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    if parser.eat_any(&["non -? empty", "nonempty", "not empty"]) {
        return within(parser, &as_lengths(ids), &[(Op::AtLeast, Expr::Number(1))]);
    }
    if parser.eat("binary") {
        return Some(ids.iter().map(|&id| binary(parser.shape, id)).collect());
    }
    if parser.eat_any(&NO_LEADING_ZEROS) {
        return ids.iter().map(|&id| no_leading_zero(parser.shape, id, true)).collect();
    }

    if parser.eat("does|do not begin|start with a?") {
        let is_zero = matches!(parser.advance()?.to_string().as_str(), "0" | "'0'" | "zero");
        let facts = ids.iter().map(|&id| no_leading_zero(parser.shape, id, false));
        return facts.collect::<Option<_>>().filter(|_| is_zero);
    }

    let is_text = |&id: &Id| parser.shape[parser.shape.leaf(id)].ty == Type::Char;
    let are_text = ids.iter().all(is_text);
    (parser.eat("sequence|sequences") || are_text && parser.eat("string|strings|word|words"))
        .then(Vec::new)
}

fn as_lengths(ids: &[Id]) -> Vec<Expr> {
    ids.iter().copied().map(Expr::Node).collect()
}

/// "of length N", "have lengths between 1 and 9", "16 characters long"
fn lengths(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    if parser.eat("of|has|have the? same|equal length|lengths") {
        return same_length(parser.shape, ids);
    }

    let says_length = parser.eat_any(&[
        "of|with|has|have a? length|lengths of?",
        "whose|its length is",
        "length -",
    ]);
    if !says_length {
        parser.eat_any(&["consist|consists|consisting of", "contain|contains|has|have|of"]);
    }
    let limits = amount(parser)?;
    let mut facts = within(parser, &as_lengths(ids), &limits)?;
    if says_length || parser.eat("characters long?") {
        return Some(facts);
    }

    // "N lowercase English letters"
    matches!(parser.peek()?, Token::Word(_)).then_some(())?;
    // "contains 2 digits" leaves room for other characters.
    let is_all = !["contains", "contain", "has", "have"].iter().any(|verb| parser.has_word(verb));
    facts.extend(characters(parser, ids).filter(|_| is_all)?);
    Some(facts)
}

/// "consisting of `#` and `.`"
fn alphabet(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    parser.eat_any(&CONSIST).then_some(())?;
    parser.eat("the? two|three|four|five kinds? of?");
    characters(parser, ids)
}

fn characters(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    let leaves: Vec<Id> = ids.iter().map(|&id| parser.shape.leaf(id)).collect();
    allowed_values(parser, &leaves)
}

/// A list of values, as one fact for each of `ids`.
pub fn allowed_values(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    let before = parser.rest();
    let facts = one_of(parser, ids)?;
    let taken = &before[..before.len() - parser.rest().len()];

    // "consists of `ab` and `c`" is not about single characters, and in "is 2N" the 2 is no value.
    let has_long_text =
        taken.iter().any(|token| matches!(token, Token::Quoted(text) if text.chars().count() != 1));
    let has_difference = taken
        .windows(2)
        .any(|pair| matches!(pair, [Token::Number(_), Token::Symbol(minus)] if minus == "-"));
    let is_sound = |fact: &Fact| match fact {
        // A format's strings are words, which cannot hold a space.
        Fact::Among(id, set) if parser.shape[*id].ty == Type::Char => {
            !has_long_text && set.count(Range::new(0, ' ' as i128)) == 0
        }
        Fact::Words(_, words) => words.iter().all(|word| !word.is_empty() && !word.contains(' ')),
        _ => !has_difference,
    };
    let goes_on = parser.is_at("+|-|*|^|/") || parser.is_at_name();
    (!goes_on && facts.iter().all(is_sound)).then_some(facts)
}

/// "contains at least one `1`", "containing N occurrences of `a` and N occurrences of `b`"
fn occurrences(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    parser.expect("contain|contains|containing|has|have")?;
    parser.list("and", |parser| {
        let limits = amount(parser)?;
        parser.eat("occurrence|occurrences of");
        let value = counted_value(parser)?;
        counts(parser, ids, value, &limits)
    })
}

/// "There is exactly one `S` among c_{i,j}", "`S` occurs exactly once in c"
pub fn count_in_all(parser: &mut Parser) -> Option<Vec<Fact>> {
    let (value, limits);
    if parser.eat("there is|are|exists|exist") {
        limits = amount(parser)?;
        value = counted_value(parser)?;
    } else {
        value = counted_value(parser)?;
        parser.expect("occurs|appears")?;
        let op = parser.choose(&LIMITS).unwrap_or(Op::Equal);
        limits = vec![(op, Expr::Number(parser.choose(&[("once", 1), ("twice", 2)])?))];
    }

    parser.expect("in|among")?;
    let is_among_all = parser.eat("one of");
    let earlier = parser.attempt(reference).map(Subject::Part).map(|part| vec![part]);
    let subjects = earlier.or_else(|| subjects(parser))?;
    let [mut id] = parts(parser, &subjects)?[..] else { return None };
    if is_among_all || !parser.shape[id].is_sequence() {
        id = parser.shape.ancestors(id).last()?;
    }
    counts(parser, &[id], value, &limits)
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
