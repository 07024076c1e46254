//! Lists of allowed values: "either 'W' or 'B'", "0 or 1", "lowercase English letters and digits".

use std::ops::RangeInclusive;

use super::arithmetic::constant;
use super::lexer::Token;
use super::parser::Parser;
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::set::Set;
use crate::model::Type;

/// The code of the character `'0'`.
pub const ZERO_CODE: i128 = '0' as i128;
/// A range of more characters than this is refused as the values of a string.
const MOST_WORDS_IN_RANGE: i128 = 200;

type CharacterClass = &'static [RangeInclusive<char>];

const LETTERS: CharacterClass = &['a'..='z', 'A'..='Z'];

/// The classes of characters that have a name. A pattern comes before any that is the start of it.
const CLASSES: [(&str, CharacterClass); 28] = [
    (
        "lowercase|lower -? case? and|or|/ /? or? uppercase|upper -? case? english|latin? letter|letters|characters",
        &['a'..='z', 'A'..='Z'],
    ),
    (
        "uppercase|upper -? case? and|or|/ /? or? lowercase|lower -? case? english|latin? letter|letters|characters",
        &['a'..='z', 'A'..='Z'],
    ),
    (
        "english? lowercase|lower|small -? case|cased? english|latin? letter|letters|character|characters|alphabet|alphabets",
        &['a'..='z'],
    ),
    (
        "english? uppercase|upper|capital -? case|cased? english|latin? letter|letters|character|characters|alphabet|alphabets",
        &['A'..='Z'],
    ),
    (
        "english|latin? letter|letters ( both? lowercase|lower|uppercase|upper -? case? and|or lowercase|lower|uppercase|upper -? case? )",
        &['a'..='z', 'A'..='Z'],
    ),
    ("english|latin letter|letters", &['a'..='z', 'A'..='Z']),
    ("round? parentheses", &['('..=')']),
    ("new line character?", &['\n'..='\n']),
    ("tab character?", &['\t'..='\t']),
    ("round brackets", &['('..=')']),
    ("square brackets", &['['..='[', ']'..=']']),
    ("curly brackets|braces", &['{'..='{', '}'..='}']),
    ("exclamation mark|marks", &['!'..='!']),
    ("question mark|marks", &['?'..='?']),
    ("alphanumeric character|characters?", &['a'..='z', 'A'..='Z', '0'..='9']),
    ("printable ascii? character|characters", &[' '..='~']),
    ("decimal? digit|digits", &['0'..='9']),
    ("space|spaces|whitespace|whitespaces character|characters?", &[' '..=' ']),
    ("dot|dots|period|periods", &['.'..='.']),
    ("dash|dashes|hyphen|hyphens", &['-'..='-']),
    ("underscore|underscores", &['_'..='_']),
    ("comma|commas", &[','..=',']),
    ("plus sign?", &['+'..='+']),
    ("minus sign?", &['-'..='-']),
    ("slash|slashes", &['/'..='/']),
    ("symbol|symbols", &['!'..='/', ':'..='@', '['..='`', '{'..='~']),
    ("any? possible? characters out? of all? the 128|256 ascii characters", &['\0'..='\x7f']),
    ("any? valid? ascii character|characters", &['\0'..='\x7f']),
];

/// One entry in a list of allowed values. What it allows depends on the type that it is said of.
enum Allowed {
    Numbers(Range),
    /// By their codes.
    Characters(Range),
    /// A whole string, or each of its characters.
    Text(String),
}

/// One value, as it is written.
enum Literal {
    Number(i128),
    Text(String),
}

/// What comes before the first end of a range.
#[derive(Clone, Copy, PartialEq)]
enum RangeOpening {
    /// "in the range [1, 9]"
    Bracket,
    /// "from 1 to 9"
    Words,
}

/// Reads a list of values, and gives the facts that each of `ids` is one of them.
pub fn one_of(parser: &mut Parser, ids: &[Id]) -> Option<Vec<Fact>> {
    let entries = entries(parser)?;
    ids.iter().map(|&id| fact(id, &parser.shape[id].ty, &entries)).collect()
}

/// That a number or a character is not among those of this fact.
pub fn denial(fact: Fact) -> Option<Fact> {
    let Fact::Among(id, set) = fact else { return None };
    let mut gaps = Vec::new();
    let mut low = -Range::FAR;
    for range in set.ranges() {
        gaps.push(Range { low, high: range.low - 1 });
        low = range.high + 1;
    }

    gaps.push(Range::new(low, Range::FAR));
    Some(Fact::Among(id, Set::of(gaps)))
}

pub fn characters(text: &str) -> Set {
    Set::of(text.chars().map(|c| codes(c, c)))
}

/// Values that are being counted, which have yet to meet the type that they are of.
pub struct CountedValues(Vec<Allowed>);

impl CountedValues {
    pub fn set_of(&self, ty: &Type) -> Option<Set> {
        let Fact::Among(_, set) = fact(0, ty, &self.0)? else { return None };
        Some(set)
    }
}

/// "'@' character", "1's", "digits", "cell with value 2"
pub fn counted_values(parser: &mut Parser) -> Option<CountedValues> {
    const NOUNS: &str = "character|characters|cell|cells|element|elements|symbol|symbols|letter";
    parser.eat(&format!("{NOUNS} with|containing|equal the? value|to?"));
    let entries = parser.list("and|or", list_item)?;
    parser.eat(NOUNS);
    Some(CountedValues(entries))
}

fn entries(parser: &mut Parser) -> Option<Vec<Allowed>> {
    parser.skip("only|either|one|any|of|in|from|the|set|following|:|equal|to");
    // A class may be spelled out in full: "lowercase letters from the set {'a', 'b'}".
    parser.attempt(|parser| {
        parser.expect("lowercase|uppercase? english? letters|characters in|from the? set?")?;
        (parser.is_at("{") || parser.peek()?.is_quoted()).then_some(())
    });
    if parser.eat("characters with ascii values in the range [") {
        let low = constant(parser).filter(|_| parser.eat(","))?;
        let high = constant(parser).filter(|_| parser.eat("]"))?;
        return Some(vec![Allowed::Characters(Range::new(low, high).meet(codes('\0', '\x7f')))]);
    }
    // A noun may introduce the list: "the following characters: ...".
    parser.attempt(|parser| {
        parser.expect("characters|letters|symbols|values")?;
        (parser.is_at_symbol() && !parser.is_at(",")).then_some(())
    });
    parser.eat(":");

    let closing = parser.choose(&[("[", "]"), ("{", "}"), ("(", ")")]);
    let entries = parser.list("and|or /? or? ,?", list_item)?;
    parser.close(closing)?;

    // `[0, 9]` is a range in most statements, so it is not taken for two numbers.
    if closing == Some("]") && matches!(entries[..], [Allowed::Numbers(_), Allowed::Numbers(_)]) {
        return None;
    }
    parser.skip("only|character|characters|letter|letters|digits");
    Some(entries)
}

/// A class of characters, values that are written out, or the one and then the other.
fn list_item(parser: &mut Parser) -> Option<Vec<Allowed>> {
    while !parser.is_at("a ,") && parser.eat_any(&["a|an|the|only|either|following", "one of"]) {}
    let has_any_letters = (parser.is_at("letters ,|and")
        || parser.is_at("letter") && parser.rest().len() == 1)
        && parser.eat("letter|letters");
    let class = if has_any_letters { Some(LETTERS) } else { parser.choose(&CLASSES) };
    let written = parser.attempt(|parser| written_entry(parser, class.is_some()));

    let Some(class) = class else { return Some(vec![written?]) };
    let is_in_class = |c: char| class.iter().any(|range| range.contains(&c));
    let mut entries: Vec<Allowed> = class
        .iter()
        .map(|range| Allowed::Characters(codes(*range.start(), *range.end())))
        .collect();

    match written {
        None => {}
        // Only a comma is missing: "digits '*' and '?'".
        Some(Allowed::Text(text)) if !text.chars().all(is_in_class) => {
            entries.insert(0, Allowed::Text(text));
        }
        // It spells the class out, or narrows it: "digits from '1' to '9'".
        Some(Allowed::Text(_)) if class.iter().cloned().flatten().count() <= 2 => {}
        Some(written) => entries = vec![written],
    }
    Some(entries)
}

/// "the character '+'", "(0-9)"
fn written_entry(parser: &mut Parser, follows_class: bool) -> Option<Allowed> {
    parser.skip("character|characters|letter|letters|value|values|symbol|symbols|parentheses|brackets|integers|only|:|operator|operators|sign|signs");
    let closing = parser.choose(&[("(", ")")]);
    let entry = value_or_range(parser, follows_class || closing.is_some())?;
    parser.close(closing)?;
    Some(entry)
}

/// `7`, `'a'`, "from 1 to 9", `'a'-'z'`
fn value_or_range(parser: &mut Parser, must_be_characters: bool) -> Option<Allowed> {
    parser.eat("integer");
    let opening = parser.choose(&[
        ("in the? inclusive? range [", RangeOpening::Bracket),
        ("in the? range", RangeOpening::Words),
        ("from|between", RangeOpening::Words),
    ]);
    let separator = match opening {
        Some(RangeOpening::Bracket) => ",|-",
        Some(RangeOpening::Words) => "to|and|through|-|..",
        None => "to|through|-|..|...",
    };

    let first = literal(parser)?;
    let last = parser.attempt(|parser| {
        parser.expect(separator)?;
        literal(parser)
    });

    if let Some(last) = last {
        let range = range_entry(first, last, must_be_characters)?;
        if opening == Some(RangeOpening::Bracket) {
            parser.expect("]")?;
        }
        return Some(range);
    }
    match first {
        _ if opening.is_some() => None,
        Literal::Text(text) => Some(Allowed::Text(text)),
        Literal::Number(_) if must_be_characters => None,
        Literal::Number(number) => Some(Allowed::Numbers(Range::point(number))),
    }
}

fn range_entry(first: Literal, last: Literal, must_be_characters: bool) -> Option<Allowed> {
    match (first, last) {
        (Literal::Number(low), Literal::Number(high)) if must_be_characters => {
            Some(Allowed::Characters(digit_codes(low, high)))
        }
        (Literal::Number(low), Literal::Number(high)) => {
            Some(Allowed::Numbers(Range::new(low, high)))
        }
        (Literal::Text(low), Literal::Text(high)) => {
            Some(Allowed::Characters(codes(low.parse().ok()?, high.parse().ok()?)))
        }
        _ => None,
    }
}

fn literal(parser: &mut Parser) -> Option<Literal> {
    if let Some(number) = parser.choose(&[("false|zeros|zeroes", 0), ("true|ones", 1)]) {
        return Some(Literal::Number(number));
    }

    if let [Token::Number(_), Token::Symbol(operator), ..] = parser.rest()
        && matches!(operator.as_str(), "^" | "*")
    {
        return constant(parser).map(Literal::Number);
    }

    // "a, b or c characters"
    if let Some(Token::Word(letter)) = parser.peek()
        && letter.len() == 1
        && !parser.is_at_name()
        && parser.has_word_ahead(&["characters", "letters"])
        && (parser.is_after(",|or|and") || matches!(parser.rest(), [_, Token::Symbol(_), ..]))
    {
        parser.advance();
        return Some(Literal::Text(letter.clone()));
    }

    let is_negative = parser.eat("-");
    let literal = match parser.advance()? {
        Token::Quoted(text) if !is_negative => Literal::Text(text.clone()),
        Token::Number(number) => Literal::Number(if is_negative { -number } else { *number }),
        _ => return None,
    };
    // The plural, as in "0's and 1s".
    parser.eat("'? s");
    Some(literal)
}

/// The fact that a node of this type is one of the entries. `None` if one does not suit the type.
fn fact(id: Id, ty: &Type, entries: &[Allowed]) -> Option<Fact> {
    if *ty == Type::String {
        let mut words = Vec::new();
        for entry in entries {
            words.extend(entry.words()?);
        }
        words.sort();
        words.dedup();
        return Some(Fact::Words(id, words));
    }

    let mut ranges = Vec::new();
    for entry in entries {
        ranges.extend(entry.ranges(ty)?);
    }
    Some(Fact::Among(id, Set::of(ranges)))
}

impl Allowed {
    /// What it allows a string to be.
    fn words(&self) -> Option<Vec<String>> {
        match self {
            Self::Text(text) => Some(vec![text.clone()]),
            Self::Characters(range) if range.high - range.low >= MOST_WORDS_IN_RANGE => None,
            Self::Characters(range) => (range.low..=range.high)
                .map(|code| char::from_u32(code as u32).map(String::from))
                .collect(),
            Self::Numbers(_) => None,
        }
    }

    /// What it allows a number, a `bool` or a character to be.
    fn ranges(&self, ty: &Type) -> Option<Vec<Range>> {
        match (self, ty) {
            (Self::Numbers(range), Type::Int(_) | Type::Bool)
            | (Self::Characters(range), Type::Char) => Some(vec![*range]),
            (Self::Numbers(digits), Type::Char) if digits.low >= 0 && digits.high <= 9 => {
                Some(vec![digit_codes(digits.low, digits.high)])
            }
            (Self::Text(text), Type::Char) if !is_pattern(text) => {
                Some(text.chars().map(|c| codes(c, c)).collect())
            }
            _ => None,
        }
    }
}

/// Whether quoted text is like `a-z` or `\n`, and so is no plain list of characters.
fn is_pattern(text: &str) -> bool {
    let has_range = text.contains('-') && text.contains(char::is_alphanumeric);
    text.len() > 1 && (text.contains('\\') || has_range)
}

fn codes(first: char, last: char) -> Range {
    Range::new(u32::from(first).into(), u32::from(last).into())
}

fn digit_codes(first: i128, last: i128) -> Range {
    Range::new(ZERO_CODE + first, ZERO_CODE + last)
}
