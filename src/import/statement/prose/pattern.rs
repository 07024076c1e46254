//! Patterns of tokens, in which the wordings of this folder are written.
//!
//! | Pattern | Matches |
//! | --- | --- |
//! | `line\|row*` | one of the words; `*` is any ending |
//! | `( a b / c )`, `[ a b / c ]`, `{ a b / c }` | one of the choices; one or none; any number |
//! | `#` | a term or a number in words, which is captured |
//! | `_` | a word that neither restricts nor joins clauses |
//! | `..` | up to four of those |
//! | `@name` | the pattern of that name in [`PHRASES`] |
//!
//! All the ways to match are followed side by side, so no text makes a pattern slow.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::cues;
use super::tokens::Token;

const PHRASES: &[(&str, &str)] = &[
    (
        "@is",
        "( is|are / will|would|must|should|can [ always|only ] be / is|are guaranteed to be ) \
         [ always|all ]",
    ),
    ("@distinct", "[ pairwise|mutually|all ] distinct|different|unique [ from each other ]"),
    (
        "@at_most",
        "( [ does|is|are|must|should|would|will|can / is guaranteed to ] not|never exceed* \
         / is guaranteed not to exceed / at most / up to / [ does ] not|no [ be ] \
         more|greater|larger|bigger|longer|higher than / less|smaller [ than ] or equal \
         [ to|than ] / bounded|limited by )",
    ),
    (
        "@at_least",
        "( at least / not|no less|smaller|fewer|shorter than / greater|more [ than ] or equal \
         [ to|than ] )",
    ),
    (
        "@cases",
        "( [ test|input ] case|cases / test|tests / inputs / scenario* / [ input ] test cases \
         / [ input|test ] set|sets [ of input|test [ data ] ] / input data )",
    ),
    (
        "@case",
        "( [ test|input ] case / test case|cases / scenario|query|test \
         / [ input|test ] [ data ] set [ of input [ data ] ] )",
    ),
    ("@block", "( descriptions|blocks|groups|queries|cases|tests / test cases )"),
    (
        "@then",
        "{ then|next|finally|lastly|afterwards|after|further|similarly|and|while|in|on|for|at|,\
         |;|-|: / after this|that|them|it|which }",
    ),
    (
        "@later",
        "next|following|subsequent|last|remaining|these|those|such|other|first|more|further\
         |input|consecutive",
    ),
    (
        "@which",
        "first|second|third|fourth|fifth|sixth|seventh|eighth|next|following|last|final|only\
         |single|sole|one|subsequent|this",
    ),
    ("@scope", "{ of|in|for|from [ each|every|this|ith|one|single ] _ [ _ ] [ _ ] }"),
    ("@followed", "[ this|it|they|that / this line ] [ is|are ] followed by"),
    (
        "@holds",
        "[ will|should|must|would ] [ first|each|only|always ] \
         ( contain*|holds|hold|has|have|includes|gives|give|provides|specifies|lists|with|is|are\
         |be|describ* / defines|define|represents|represent|denotes|denote|follow|follows|go\
         |goes|comes / consist* [ of|in ] / start*|begin* with / there ( is|are / will be ) \
         [ written|given ] / you ( are / will be ) given / ( is|are / will be ) \
         described|given|represented|specified|defined|denoted|characterized|written|made\
         |composed by|as|with|in|of|on )",
    ),
    (
        "@guaranteed",
        "( is|are [ additionally|always ] guaranteed|promised|ensured / guaranteed|guarantees \
         [ , ] that / you can|may assume )",
    ),
    (
        "@designed",
        "( is|are|was|were / has|have been ) designed|built|constructed|arranged|planned|laid \
         [ out ] ( so / such / in such way|manner ) that",
    ),
    (
        "@extreme",
        "( smallest|largest|biggest|greatest|least|most|lowest|highest|lightest|heaviest|shortest\
         |longest|tallest|earliest|latest|oldest|youngest|newest|cheapest|weakest|strongest\
         |slowest|fastest|nearest|closest|farthest|furthest|easiest|hardest|poorest|richest\
         |narrowest|widest|thinnest|thickest|best|worst / small|low to large|big|high \
         / large|big|high to small|low )",
    ),
    ("@one_edge", "@at_most one|1 [ direct ] _"),
    ("@travel", "( get|go|travel|reach|move|walk|drive|pass|come )"),
    ("@any", "( any|every|each|all [ other ] _ / any|every|each [ other ] [ one ] / another )"),
    (
        "@any_two",
        "( any|each|every|all ( two / pair|pairs of ) [ distinct|different ] _ \
         / [ same ] pair of _ )",
    ),
    (
        "@by_edges",
        "[ [ , ] [ by ] [ moving|going|traveling ] using|by|along|via|through|following \
         { only|these|given|some|of|existing } _ [ _ ] [ only ] ]",
    ),
    (
        "@in_input",
        "in|of [ one|single|this|each|given ] ( input [ data|file ] / test [ file ] / file )",
    ),
];

enum Part {
    Words(&'static str),
    Amount,
    PlainWord,
    Group { choices: Vec<Vec<Part>>, least: usize, most: usize },
}

/// A match of the first `length` tokens.
#[derive(Clone, Default)]
pub struct Match {
    pub length: usize,
    pub amounts: Vec<String>,
}

/// The longest match at the start of `tokens`.
pub fn prefix(pattern: &'static str, tokens: &[Token]) -> Option<Match> {
    let ends = advance(&compiled(pattern), tokens, vec![Match::default()]);
    ends.into_iter().max_by_key(|found| found.length)
}

pub fn starts(pattern: &'static str, tokens: &[Token]) -> bool {
    prefix(pattern, tokens).is_some()
}

/// The first match, and where it starts.
pub fn find(pattern: &'static str, tokens: &[Token]) -> Option<(usize, Match)> {
    (0..tokens.len()).find_map(|at| Some((at, prefix(pattern, &tokens[at..])?)))
}

pub fn contains(pattern: &'static str, tokens: &[Token]) -> bool {
    find(pattern, tokens).is_some()
}

/// Takes a match off the start of `tokens`, and returns its captures.
pub fn take(pattern: &'static str, tokens: &mut &[Token]) -> Option<Vec<String>> {
    let found = prefix(pattern, tokens)?;
    *tokens = &tokens[found.length..];
    Some(found.amounts)
}

/// Takes a match off the start of `tokens`, and tells whether there was one.
pub fn skip(pattern: &'static str, tokens: &mut &[Token]) -> bool {
    take(pattern, tokens).is_some()
}

fn compiled(pattern: &'static str) -> Rc<Vec<Part>> {
    /// The compiled patterns, by the address and length of their text.
    type Known = HashMap<(*const u8, usize), Rc<Vec<Part>>>;
    thread_local! {
        static COMPILED: RefCell<Known> = RefCell::default();
    }
    COMPILED.with_borrow_mut(|known| {
        let parts = known.entry((pattern.as_ptr(), pattern.len()));
        parts.or_insert_with(|| Rc::new(vec![group(&mut pattern.split_whitespace(), 1, 1)])).clone()
    })
}

fn group(words: &mut dyn Iterator<Item = &'static str>, least: usize, most: usize) -> Part {
    let mut choices = Vec::new();
    let mut parts = Vec::new();
    while let Some(word) = words.next() {
        match word {
            ")" | "]" | "}" => break,
            "/" => choices.push(std::mem::take(&mut parts)),
            "(" => parts.push(group(words, 1, 1)),
            "[" => parts.push(group(words, 0, 1)),
            "{" => parts.push(group(words, 0, 20)),
            "#" => parts.push(Part::Amount),
            "_" => parts.push(Part::PlainWord),
            ".." => {
                parts.push(Part::Group { choices: vec![vec![Part::PlainWord]], least: 0, most: 4 })
            }
            _ => parts.push(match PHRASES.iter().find(|(name, _)| *name == word) {
                Some((_, phrase)) => group(&mut phrase.split_whitespace(), 1, 1),
                None => Part::Words(word),
            }),
        }
    }
    choices.push(parts);
    Part::Group { choices, least, most }
}

/// Every way to go on from one of `matches` through `parts`.
fn advance(parts: &[Part], tokens: &[Token], mut matches: Vec<Match>) -> Vec<Match> {
    for part in parts {
        if matches.is_empty() {
            break;
        }
        if let Part::Group { choices, least, most } = part {
            matches = repeat(choices, *least, *most, tokens, matches);
            continue;
        }

        matches.retain_mut(|found| {
            let Some(token) = tokens.get(found.length) else { return false };
            found.length += 1;
            match part {
                Part::Words(words) => token.is(words),
                Part::Amount => token.amount().map(|amount| found.amounts.push(amount)).is_some(),
                _ => cues::is_plain_word(token),
            }
        });
    }
    matches
}

fn repeat(
    choices: &[Vec<Part>],
    least: usize,
    most: usize,
    tokens: &[Token],
    mut latest: Vec<Match>,
) -> Vec<Match> {
    let mut all = if least == 0 { latest.clone() } else { Vec::new() };
    for _ in 0..most {
        let known = all.len();
        for found in choices.iter().flat_map(|parts| advance(parts, tokens, latest.clone())) {
            if all.iter().all(|other| other.length != found.length) {
                all.push(found);
            }
        }

        latest = all[known..].to_vec();
        if latest.is_empty() {
            break;
        }
    }
    all
}
