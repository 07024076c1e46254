//! Lists of allowed values: "either 'W' or 'B'", "0 or 1", "lowercase English letters and digits".

use super::cursor::Cursor;
use super::lexer::Token;
use super::{Expr, Fact, Id, Range, Set};
use crate::model::Type;

/// Kinds of character, each with pairs of first and last members. Longer names come first.
const KINDS: [(&str, &str); 19] = [
    (
        "lowercase|lower -? case? and|or|/ /? or? uppercase|upper -? case? english|latin? letter|letters|characters",
        "azAZ",
    ),
    (
        "uppercase|upper -? case? and|or|/ /? or? lowercase|lower -? case? english|latin? letter|letters|characters",
        "azAZ",
    ),
    (
        "english? lowercase|lower|small -? case|cased? english|latin? letter|letters|character|characters|alphabet|alphabets",
        "az",
    ),
    (
        "english? uppercase|upper|capital -? case|cased? english|latin? letter|letters|character|characters|alphabet|alphabets",
        "AZ",
    ),
    (
        "english|latin? letter|letters ( both? lowercase|lower|uppercase|upper -? case? and|or lowercase|lower|uppercase|upper -? case? )",
        "azAZ",
    ),
    ("english|latin letter|letters", "azAZ"),
    ("alphanumeric character|characters?", "azAZ09"),
    ("printable ascii? character|characters", " ~"),
    ("decimal? digit|digits", "09"),
    ("space|spaces|whitespace|whitespaces character|characters?", "  "),
    ("dot|dots|period|periods", ".."),
    ("dash|dashes|hyphen|hyphens", "--"),
    ("underscore|underscores", "__"),
    ("comma|commas", ",,"),
    ("plus sign?", "++"),
    ("minus sign?", "--"),
    ("slash|slashes", "//"),
    ("symbol|symbols", "!/:@[`{~"),
    ("any? valid? ascii character|characters", "\0\x7f"),
];

enum Member {
    Numbers(Range),
    Characters(Range),
    Text(String),
}

fn code(c: char) -> i128 {
    u32::from(c).into()
}

fn one_char(text: &str) -> Option<char> {
    text.chars().next().filter(|c| c.len_utf8() == text.len())
}

impl Cursor<'_> {
    /// The facts that each of `ids` is one of the members listed here.
    pub fn one_of(&mut self, ids: &[Id]) -> Option<Vec<Fact>> {
        let members = self.members()?;
        ids.iter().map(|&id| self.membership(id, &members)).collect()
    }

    fn members(&mut self) -> Option<Vec<Member>> {
        self.skip("only|either|one|any|of|in|from|the|set|following|:");
        let is_named = |this: &mut Self| {
            this.expect("characters|letters|symbols|values")
                .filter(|()| matches!(this.peek(), Some(Token::Symbol(_))))
        };
        self.attempt(is_named);
        self.eat(":");
        let close = self.choose(&[("[", "]"), ("{", "}"), ("(", ")")]);
        let members = self.list("and|or /? or?", Self::member)?;
        // `[0, 9]` is a range in most statements, so it is not taken for two numbers.
        let is_pair =
            close == Some("]") && matches!(members[..], [Member::Numbers(_), Member::Numbers(_)]);
        (close.is_none_or(|close| self.eat(close)) && !is_pair)
            .then(|| self.skip("only|character|characters|letter|letters|digits"))?;
        Some(members)
    }

    fn member(&mut self) -> Option<Vec<Member>> {
        while self.eat_any(&["a|an|the|only|either", "one of"]) {}
        let kind = self.choose(&KINDS);
        // What follows a kind may spell it out, or narrow it: "digits from '1' to '9'".
        let spelled = self.attempt(|this| {
            this.skip("character|characters|letter|letters|value|values|symbol|symbols|parentheses|brackets|integers|only|:");
            let close = this.choose(&[("(", ")")]);
            let members = this.literal(kind.is_some() || close.is_some())?;
            close.is_none_or(|close| this.eat(close)).then_some(members)
        });
        let pairs = |pairs: &str| {
            pairs
                .as_bytes()
                .chunks(2)
                .map(|pair| Member::Characters(Range::new(pair[0].into(), pair[1].into())))
                .collect()
        };
        let is_of_kind = |member: &Member| {
            let has = |c: char| {
                kind.is_none_or(|kind: &str| {
                    kind.as_bytes()
                        .chunks(2)
                        .any(|pair| (pair[0].into()..=pair[1].into()).contains(&c))
                })
            };
            !matches!(member, Member::Text(text) if !text.chars().all(has))
        };
        match (spelled, kind.map(pairs)) {
            // Only a comma is missing: "letters '*' and '?'".
            (Some(spelled), Some(kind)) if !spelled.iter().all(is_of_kind) => {
                Some(spelled.into_iter().chain::<Vec<_>>(kind).collect())
            }
            (spelled, kind) => spelled.or(kind),
        }
    }

    fn literal(&mut self, must_be_characters: bool) -> Option<Vec<Member>> {
        self.eat("integer");
        let close = self.choose(&[
            ("in the? inclusive? range [", "]"),
            ("in the? range", ""),
            ("from|between", ""),
        ]);
        let first = self.scalar()?;
        let joint = match close {
            Some("]") => ",|-",
            Some(_) => "to|and|through|-|..",
            None => "to|through|-|..|...",
        };
        if let Some(last) = self.attempt(|this| this.expect(joint).and_then(|()| this.scalar())) {
            let range = |first: &Range, last: &Range| Range::new(first.low, last.high);
            let digit = |range: &Range| Range::point(range.low + code('0'));
            let member = match (&first, &last) {
                (Member::Numbers(first), Member::Numbers(last)) if must_be_characters => {
                    Member::Characters(range(&digit(first), &digit(last)))
                }
                (Member::Numbers(first), Member::Numbers(last)) => {
                    Member::Numbers(range(first, last))
                }
                (Member::Text(first), Member::Text(last)) => {
                    Member::Characters(Range::new(code(one_char(first)?), code(one_char(last)?)))
                }
                _ => return None,
            };
            return (close != Some("]") || self.eat("]")).then(|| vec![member]);
        }
        let is_text = matches!(first, Member::Text(_));
        (close.is_none() && (is_text || !must_be_characters)).then(|| vec![first])
    }

    fn scalar(&mut self) -> Option<Member> {
        if let Some(truth) = self.choose(&[("false|zeros|zeroes", 0), ("true|ones", 1)]) {
            return Some(Member::Numbers(Range::point(truth)));
        }
        let sign = if self.eat("-") { -1 } else { 1 };
        let member = match self.next()? {
            Token::Quoted(text) if sign == 1 => Member::Text(text.clone()),
            Token::Number(number) => Member::Numbers(Range::point(sign * number)),
            _ => return None,
        };
        self.eat("'? s");
        Some(member)
    }

    fn membership(&self, id: Id, members: &[Member]) -> Option<Fact> {
        let range = |member: &Member| -> Option<Vec<Range>> {
            match (member, &self.shape[id].ty) {
                (Member::Numbers(range), Type::Int(_) | Type::Bool)
                | (Member::Characters(range), Type::Char) => Some(vec![*range]),
                (Member::Numbers(digits), Type::Char) if digits.low >= 0 && digits.high <= 9 => {
                    Some(vec![Range::new(digits.low + code('0'), digits.high + code('0'))])
                }
                // Those are patterns and escapes, not lists of characters.
                (Member::Text(text), Type::Char)
                    if text.len() > 1
                        && (text.contains('\\')
                            || text.contains('-') && text.contains(char::is_alphanumeric)) =>
                {
                    None
                }
                (Member::Text(text), Type::Char) => {
                    Some(text.chars().map(|c| Range::point(code(c))).collect())
                }
                _ => None,
            }
        };
        if self.shape[id].ty == Type::String {
            let words = |member: &Member| match member {
                Member::Text(text) => Some(vec![text.clone()]),
                Member::Characters(range) => (range.low..=range.high)
                    .take(200)
                    .map(|code| char::from_u32(code as u32).map(String::from))
                    .collect(),
                Member::Numbers(_) => None,
            };
            let mut words = members.iter().map(words).collect::<Option<Vec<_>>>()?.concat();
            words.sort();
            words.dedup();
            return Some(Fact::Words(id, words));
        }
        Some(Fact::Among(
            id,
            Set::of(members.iter().map(range).collect::<Option<Vec<_>>>()?.concat()),
        ))
    }

    /// A whole number that is written out.
    pub fn constant(&mut self) -> Option<i128> {
        if let [Expr::Number(number)] = self.sum()?[..] { Some(number) } else { None }
    }
}
