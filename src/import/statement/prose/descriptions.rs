//! The words that describe each variable, by which a later sentence may call it.

use super::contents;
use super::outline::Mention;
use super::sentence::Sentence;
use super::tokens::{Kind, Token};
use super::variables::{Sort, Variables};

pub fn note(sentence: &Sentence, mentions: &[Mention], variables: &mut Variables) {
    let tokens = &sentence.tokens;
    let length_name = contents::length_name(sentence)
        .filter(|name| variables.find(name).is_none())
        .map(|name| name.base);
    let is_name_first = mentions.last().is_some_and(|last| last.span.end < tokens.len());
    for (at, mention) in mentions.iter().enumerate() {
        let start = at.checked_sub(1).map_or(0, |before| mentions[before].span.end);
        let end = mentions.get(at + 1).map_or(tokens.len(), |next| next.span.start);
        let own = if is_name_first {
            &tokens[mention.span.end..end]
        } else {
            &tokens[start..mention.span.end]
        };

        // "n and m: the number of cities and the number of roads" describes each in its turn.
        let pieces: Vec<&[Token]> =
            own.split(|token| token.is(",|and")).filter(|piece| !words(piece).is_empty()).collect();
        for (turn, &variable) in mention.variables.iter().enumerate() {
            let variable = &mut variables.all[variable];
            variable.line_words = words(tokens);
            if variable.sort == Sort::Text && !variable.is_list() {
                variable.length_name.clone_from(&length_name);
            }
            variable.own_words = match mention.variables.len() {
                1 => words(own),
                count if count == pieces.len() => words(pieces[turn]),
                _ => Vec::new(),
            };
        }
    }
}

fn words(tokens: &[Token]) -> Vec<String> {
    tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| token.text.clone()).collect()
}
