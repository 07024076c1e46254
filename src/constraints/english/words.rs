//! The words of a string and the spaces between them.

use super::allowed::{characters, one_of};
use super::arithmetic::constant;
use super::parser::{BE, Parser};
use super::subjects::{container, sentences};
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::property::Property;
use crate::constraints::set::Set;

const SINGLY_SEPARATED: &str = "separated by a|exactly|only? single|one space|spaces";
const OUTER_SPACES: &str = "leading and|or|nor trailing space|spaces|whitespace";
const DOUBLE_SPACES: &str = "two? consecutive|adjacent|double spaces";

fn have(strings: &[Id], properties: &[Property]) -> Vec<Fact> {
    strings
        .iter()
        .flat_map(|&id| properties.iter().map(move |&property| Fact::Has(id, property)))
        .collect()
}

fn singly_separated(strings: &[Id]) -> Vec<Fact> {
    have(strings, &[Property::NoOuterSpaces, Property::NoDoubleSpaces])
}

/// "in s", or else the strings that can be meant.
fn place(parser: &mut Parser) -> Option<Vec<Id>> {
    let strings = if parser.eat("in|of") { container(parser)? } else { sentences(parser.shape)? };
    strings.iter().all(|&id| parser.shape[id].ty.is_text()).then_some(strings)
}

/// "All the words in s are separated by a single space", "Each word consists of lowercase letters"
pub fn about_words(parser: &mut Parser) -> Option<Vec<Fact>> {
    let is_length = parser.eat("the length of");
    parser.skip("all|the|each|every|two|consecutive|adjacent");
    parser.expect("word|words|token|tokens")?;
    let mut strings = parser.attempt(place);

    if is_length {
        parser.eat_any(&BE).then_some(())?;
        let closing = parser.choose(&[("in the range [ 1 ,", Some("]")), ("at most", None)])?;
        let most = constant(parser)?.try_into().ok()?;
        parser.close(closing)?;
        return Some(have(&strings?, &[Property::LongestWord(most)]));
    }
    if parser.eat("only? consist|consists only? of") {
        let leaves: Vec<Id> = strings?.iter().map(|&id| parser.shape.leaf(id)).collect();
        return one_of(parser, &leaves)?.into_iter().map(with_space).collect();
    }

    parser.eat_any(&BE).then_some(())?;
    parser.expect(SINGLY_SEPARATED)?;
    if parser.is_at("in") {
        strings = place(parser);
    }
    Some(singly_separated(&strings?))
}

fn with_space(alphabet: Fact) -> Option<Fact> {
    let Fact::Among(id, set) = alphabet else { return None };
    Some(Fact::Among(id, Set::of([set.ranges(), characters(" ").ranges()].concat())))
}

/// "There are no leading or trailing spaces", "There is only one space between two words"
pub fn about_spaces(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("there is|are")?;
    let property = match parser.eat("only|exactly one space between any? two|2? words") {
        true => Property::NoDoubleSpaces,
        false => parser.expect("no").and_then(|()| lacked(parser))?,
    };
    Some(have(&place(parser)?, &[property]))
}

/// What follows "has no".
pub fn lacked(parser: &mut Parser) -> Option<Property> {
    parser.choose(&[
        (OUTER_SPACES, Property::NoOuterSpaces),
        (DOUBLE_SPACES, Property::NoDoubleSpaces),
    ])
}

/// What follows "consists of": "words separated by a single space".
pub fn separated_words(parser: &mut Parser, strings: &[Id]) -> Option<Vec<Fact>> {
    parser.expect(&format!("words {SINGLY_SEPARATED}"))?;
    parser.eat(&format!(",? with|without no|any? {OUTER_SPACES}"));
    Some(singly_separated(strings))
}
