//! Which characters a string has: "lowercase Latin letters", "`0` and `1`", "digits from 1 to 9".

use super::pattern::skip;
use super::tokens::{Kind, Token};
use super::variables::Variable;
use crate::base::text;

const LOWERCASE: &str = "lowercase English letters";
const UPPERCASE: &str = "uppercase English letters";
const DIGITS: &str = "digits";

/// Words that may stand among the characters without naming any.
const FILLERS: &str = "only|either|just|of|from|between|in|set|following|possible|character*\
    |sign*|english|latin|roman|alphabet*|decimal|:|{|}";

const CLASSES: &[(&str, &[&str])] = &[
    (
        "lowercase|small|uppercase|capital|large|big and|or [ / or ] \
         lowercase|small|uppercase|capital|large|big [ english|latin ] letter*|character*",
        &[LOWERCASE, UPPERCASE],
    ),
    (
        "[ english|latin ] lowercase|small { english|latin|alphabet* } [ letter*|character* ]",
        &[LOWERCASE],
    ),
    (
        "[ english|latin ] uppercase|capital { english|latin|alphabet* } [ letter*|character* ]",
        &[UPPERCASE],
    ),
    ("english|latin letter*", &[LOWERCASE, UPPERCASE]),
    ("binary digit*|character* / bits", &["`0`", "`1`"]),
    ("digit*", &[DIGITS]),
    ("zeros|zero", &["`0`"]),
    ("ones", &["`1`"]),
    ("dot|dots|period*", &["`.`"]),
    ("asterisk*", &["`*`"]),
    ("question mark*", &["`?`"]),
    ("underscore*", &["`_`"]),
    (
        "[ opening|open and|or closing|close|closed ] ( [ round ] parenthes* / round bracket* )",
        &["`(`", "`)`"],
    ),
    ("letter*|bracket*", &[]),
];

#[derive(Clone, Debug, Default)]
pub struct Alphabet(Vec<String>);

impl Alphabet {
    pub fn of(characters: impl IntoIterator<Item = char>) -> Self {
        let mut alphabet = Self::default();
        characters.into_iter().for_each(|c| alphabet.add(format!("`{c}`")));
        alphabet
    }

    fn add(&mut self, part: String) {
        if !self.0.contains(&part) {
            self.0.push(part);
        }
    }

    /// The characters that some of `tokens` show, wherever they stand.
    pub fn shown_in<'a>(tokens: impl Iterator<Item = &'a Token>) -> Self {
        Self::of(tokens.filter(|token| token.kind == Kind::Quote).filter_map(character))
    }

    /// The words that some of `tokens` quote, each once.
    pub fn words_in<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<String> {
        let mut words = Self::default();
        let is_word =
            |token: &&Token| token.kind == Kind::Quote && !token.text.contains([' ', '`']);
        tokens.filter(is_word).for_each(|token| words.add(token.text.clone()));
        words.0
    }

    /// Whether it has several characters, and the samples give `variable` no others.
    pub fn covers(&self, variable: &Variable) -> bool {
        self.len() > 1
            && variable.is_always(|word| word.chars().all(|c| self.0.contains(&format!("`{c}`"))))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn text(&self) -> String {
        text::and_list(&self.0)
    }

    /// "0 or 1", if it lists nothing but single digits.
    pub fn as_numbers(&self) -> Option<String> {
        if self.0 == [DIGITS] {
            return Some("between 0 and 9".to_owned());
        }
        let digits: Vec<&str> = self.0.iter().map(|part| part.trim_matches('`')).collect();
        digits.iter().all(|digit| super::tex::is_number(digit)).then(|| text::or_list(&digits))
    }

    /// Takes a list of characters off the start of `tokens`.
    pub fn take(tokens: &mut &[Token]) -> Option<Self> {
        let mut alphabet = Self::default();
        let mut rest = *tokens;
        let mut end = rest;
        // A class that is then spelled out, as in "digits 0 and 1", means only those.
        let mut class: &[&str] = &[];
        loop {
            if let Some((_, members)) = CLASSES.iter().find(|(words, _)| skip(words, &mut rest)) {
                if !members.is_empty() {
                    class.iter().for_each(|member| alphabet.add(member.to_string()));
                    class = members;
                }
                end = rest;
            } else if let Some(characters) = take_characters(&mut rest) {
                characters.into_iter().for_each(|part| alphabet.add(part));
                class = &[];
                end = rest;
            } else if skip("and|or|, [ and|or ]", &mut rest) {
                skip_slash(&mut rest);
                class.iter().for_each(|member| alphabet.add(member.to_string()));
                class = &[];
            } else if rest.first().is_some_and(|token| token.is(FILLERS)) {
                let is_ending = rest[0].is("only|alphabet*|character*|}")
                    && !(alphabet.0.is_empty() && class.is_empty());
                rest = &rest[1..];
                end = if is_ending { rest } else { end };
            } else {
                break;
            }
        }

        class.iter().for_each(|member| alphabet.add(member.to_string()));
        if alphabet.0.is_empty() {
            return None;
        }
        *tokens = end;
        Some(alphabet)
    }
}

/// The end of "and/or".
fn skip_slash(tokens: &mut &[Token]) {
    if let [slash, or, rest @ ..] = tokens
        && slash.is("/")
        && or.is("or")
    {
        *tokens = rest;
    }
}

/// The one character that a token shows.
pub fn character(token: &Token) -> Option<char> {
    let mut characters = token.text.chars();
    let c = characters.next().filter(|c| c.is_ascii_graphic() && *c != '`')?;
    let is_shown =
        token.kind == Kind::Quote || (token.kind == Kind::Term && !c.is_ascii_lowercase());
    (is_shown && characters.next().is_none()).then_some(c)
}

/// One character, or a range like "`a` to `f`" or `a-z`.
fn take_characters(tokens: &mut &[Token]) -> Option<Vec<String>> {
    let (token, mut rest) = tokens.split_first()?;
    let (first, last) = match token.text.as_bytes() {
        &[first, b'-', last] if token.kind == Kind::Quote => (char::from(first), char::from(last)),
        _ => {
            let first = character(token)?;
            let mut after = rest;
            let is_range = skip("to|through|- / [ , ] ... [ , ]", &mut after);
            match after.first().and_then(character).filter(|_| is_range) {
                Some(last) => {
                    rest = &after[1..];
                    (first, last)
                }
                None => (first, first),
            }
        }
    };

    let parts = match (first, last) {
        ('a', 'z') => vec![LOWERCASE.to_owned()],
        ('A', 'Z') => vec![UPPERCASE.to_owned()],
        ('0', '9') => vec![DIGITS.to_owned()],
        _ if first > last => return None,
        _ => (first..=last).map(|c| format!("`{c}`")).collect(),
    };
    *tokens = rest;
    Some(parts)
}
