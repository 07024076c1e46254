//! A noun phrase that brings in values: "n distinct integers a_1, ..., a_n", "a binary string s".

use super::alphabet::Alphabet;
use super::pattern::{skip, starts, take};
use super::property::{self, Property};
use super::tex::Name;
use super::tokens::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    Number,
    Real,
    Text,
    /// Several of these are usually one word.
    Character,
}

const NOUNS: &[(&str, Noun)] = &[
    ("real|float*|fractional [ point|valued ] [ number*|value* ]", Noun::Real),
    (
        "integer|integers|number|numbers|value|values|element|elements|int|index|indices",
        Noun::Number,
    ),
    (
        "string|strings|word|words|token*|name|names|text|pattern \
         / bracket|parenthes* sequence|string",
        Noun::Text,
    ),
    ("character|characters|letter|letters|digit|digits|bits|brackets", Noun::Character),
];
const LIST: &str = "sequence|array|list|set|multiset|permutation|row";
const FILLERS: &str = "exactly|single|only|just|more|another|additional|separated|nonempty\
    |decimal|initial|original|given / separated by [ single ] space* / , / group of \
    / [ one|single ] line [ , ] ( with|containing / that|which contain* ) \
    / one line ( of|-|: / [ , ] consisting of )";
const ALPHABET_WORDS: &str = "lowercase|uppercase|small|capital|english|latin";
const ADJECTIVES: &str = "@distinct / positive|natural|nonnegative|nonzero|even|odd|prime \
    / [ strictly ] increasing|decreasing / nondecreasing|nonincreasing";

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub count: Option<String>,
    pub noun: Option<Noun>,
    /// Whether it speaks of a list, or has a plural.
    pub is_many: bool,
    pub names: Vec<Name>,
    /// Whether dots stand for the names in the middle.
    pub has_dots: bool,
    pub properties: Vec<Property>,
}

impl Phrase {
    pub fn take(tokens: &mut &[Token]) -> Option<Self> {
        let mut rest = *tokens;
        let mut phrase = Self::default();
        while phrase.noun.is_none() && phrase.take_word(&mut rest) {}

        if phrase.noun.is_some() || phrase.is_many {
            // "The number of" starts a description, and so may "the value of".
            if phrase.count.is_none()
                && phrase.names.is_empty()
                && phrase.noun == Some(Noun::Number)
                && starts("of", rest)
            {
                return None;
            }
            let mut after = rest;
            skip("[ each ] [ , ] [ separated by [ single ] space* ] [ :|-|, ]", &mut after);
            if phrase.take_names(&mut after) {
                rest = after;
            }
        } else if !phrase.take_names(&mut rest) {
            return None;
        }

        *tokens = rest;
        Some(phrase)
    }

    /// Takes the noun, or something that comes before it.
    fn take_word(&mut self, tokens: &mut &[Token]) -> bool {
        let before = *tokens;
        if skip(FILLERS, tokens) {
        } else if skip("pair|couple of", tokens) {
            self.count = Some("2".to_owned());
        } else if skip("[ integer ] ( sequence|array ) of bracket*|parenthes*", tokens) {
            self.noun = Some(Noun::Text);
        } else if skip("[ integer ] sequence|array", tokens) || skip(LIST, tokens) {
            self.take_list(before[0].is("permutation"), tokens);
        } else if let Some(&(_, noun)) = NOUNS.iter().find(|(words, _)| skip(words, tokens)) {
            let last = &before[before.len() - tokens.len() - 1];
            self.noun = Some(noun);
            self.is_many |= last.text.ends_with('s');
            if before[0].is("bracket*|parenthes*") {
                self.properties.push(Property::Characters(Alphabet::of(['(', ')'])));
            } else if last.is("digit*") && self.properties.is_empty() {
                self.properties.extend(Alphabet::take(&mut &before[..1]).map(Property::Characters));
            }
        } else if skip("bitstring* / bit string*", tokens)
            || (self.count.is_none() && skip("binary number|integer", tokens))
        {
            self.noun = Some(Noun::Text);
            self.properties.push(Property::Characters(Alphabet::of(['0', '1'])));
        } else if skip("binary", tokens) {
            self.properties.push(Property::Characters(Alphabet::of(['0', '1'])));
        } else if starts(ALPHABET_WORDS, tokens) {
            let words = tokens
                .iter()
                .take_while(|word| word.is(ALPHABET_WORDS) || word.is("and|or|letter*"))
                .count();
            self.properties.extend(Alphabet::take(&mut &tokens[..words]).map(Property::Characters));
            *tokens = &tokens[words - usize::from(tokens[words - 1].is("letter*"))..];
        } else if let Some(found) = super::pattern::prefix(ADJECTIVES, tokens) {
            self.properties
                .extend(property::take_any(&mut &tokens[..found.length]).into_iter().flatten());
            *tokens = &tokens[found.length..];
        } else {
            return self.take_count(tokens);
        }
        true
    }

    /// What follows a word like "array": "a of length n consisting of".
    fn take_list(&mut self, is_permutation: bool, tokens: &mut &[Token]) {
        self.is_many = true;
        self.count = None;
        if is_permutation {
            self.properties.push(Property::Permutation(None));
        }

        self.take_names(tokens);
        if let Some(length) = take("[ , ] of|with length|size #", tokens) {
            self.count = length.into_iter().next();
        }

        let mut rest = *tokens;
        let mut items = Self::default();
        if skip("[ , ] ( [ consisting ] of / containing|with )", &mut rest) {
            while items.noun.is_none() && items.take_word(&mut rest) {}
        }
        if items.noun.is_some() {
            self.noun = items.noun;
            self.count = items.count.or(self.count.take());
            self.properties.extend(items.properties);
            *tokens = rest;
        } else {
            self.noun = Some(Noun::Number);
        }
    }

    /// An amount is a count only if a noun follows. Any plural will do, as in "n heights".
    fn take_count(&mut self, tokens: &mut &[Token]) -> bool {
        let mut rest = *tokens;
        let Some(amount) = take("#", &mut rest).filter(|_| self.count.is_none()) else {
            return false;
        };

        let mut counted = Self { count: amount.into_iter().next(), ..self.clone() };
        let is_apart = starts(",", rest);
        while !is_apart && counted.noun.is_none() && counted.take_word(&mut rest) {}
        if counted.noun.is_none() {
            let is_plural = |word: &Token| {
                word.text.ends_with('s')
                    && !word.is("lines|rows|cases|pairs|queries|descriptions|blocks")
            };
            if is_apart || !rest.first().is_some_and(is_plural) || !skip("_", &mut rest) {
                return false;
            }
            counted.noun = Some(Noun::Number);
            counted.is_many = true;
        }

        (*self, *tokens) = (counted, rest);
        true
    }

    fn take_names(&mut self, tokens: &mut &[Token]) -> bool {
        let mut rest = *tokens;
        let (mut names, mut has_dots) = (Vec::new(), false);
        while let Some(more) = rest.first().and_then(names_in) {
            // The `k` of "n and k integers" counts what follows.
            if !names.is_empty()
                && starts(
                    "# { @distinct / positive|nonnegative } \
                     integers|numbers|characters|strings|lines",
                    rest,
                )
            {
                break;
            }
            names.extend(more);
            rest = &rest[1..];
            *tokens = rest;

            has_dots |= skip("[ , ] ... [ , ] [ and ]", &mut rest);
            if has_dots && tokens.len() == rest.len() {
                break;
            }
            skip("[ ,|; ] [ and ]", &mut rest);
            if has_dots
                && rest.first().and_then(Token::name).is_some_and(|next| next.base != names[0].base)
            {
                break;
            }
        }

        if names.is_empty() {
            return false;
        }
        (self.names, self.has_dots) = (names, has_dots);
        true
    }
}

/// The names that a token gives: `n`, `(x, y)`, `"l r"`, `s_1s_2`, or the `n` of `1 <= n <= 9`.
fn names_in(token: &Token) -> Option<Vec<Name>> {
    let found = super::tex::names(&token.text);
    let mut between = token.text.clone();
    found.iter().rev().for_each(|(_, span)| between.replace_range(span.clone(), ""));

    let is_list = between.chars().all(|c| " ,()".contains(c));
    let mut names: Vec<Name> = found.into_iter().map(|(name, _)| name).collect();
    match token.kind {
        Kind::Term if is_list => {}
        Kind::Quote if is_list && names.len() > 1 => {}
        Kind::Formula if token.text.matches('<').count() == 2 => {
            let middle = token.text.split('<').nth(1)?.trim_start_matches('=');
            names =
                middle.split(',').map(|name| Name::parse(name.trim())).collect::<Option<_>>()?;
        }
        _ => return None,
    }
    (!names.is_empty()).then_some(names)
}
