//! What is said of strings: their lengths and their alphabets.

use super::counts::occurrences;
use super::limits::{amount, within};
use super::references::inside_lists;
use super::subjects::{Subject, parts};
use crate::constraints::english::allowed::one_of;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::relations::same_length;
use crate::constraints::english::sequences::{binary, no_leading_zero};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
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
