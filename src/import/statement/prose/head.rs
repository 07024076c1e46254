//! The start of a sentence, which says what line of the input the rest is about.

use super::pattern::{contains, prefix, starts};
use super::sentence::Sentence;
use super::tokens::{Token, has};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// "The second line contains".
    Line,
    /// "Each of the next n lines contains".
    Rows,
    /// "Then n descriptions follow", each of which may be several lines.
    Blocks,
    /// "The i-th of them contains", of rows that were announced before.
    EachRow,
    /// "Each test case consists of".
    Case,
    /// "Then follow", which leaves open whether a new line starts.
    Onward,
}

/// The first that matches is taken.
const HEADS: &[(Place, &str)] = &[
    (
        Place::Rows,
        "@then [ each|every|ith [ line|one ] [ of|in|among ] ] { @later } # { @later } \
         line|lines|rows|strings",
    ),
    (
        Place::Rows,
        "@then ( [ there ] [ will ] follow*|go|goes|come*|is|are|be / @followed / you are given \
         / input @holds ) [ exactly|next|another ] # [ more ] lines|rows",
    ),
    (
        Place::Case,
        "@then [ description|descriptions of ] each|every|only|single @case [ description ] \
         [ is given|written|described|placed on|in|by one|single|separate line [ , ] \
         and|which|that ] @holds",
    ),
    (Place::Case, "@then [ description of ] test case @holds / for|in each @case [ , ] @holds"),
    (
        Place::Rows,
        "@then each|ith [ line ] of|from next|following # @holds / each next line from next # \
         lines",
    ),
    (
        Place::EachRow,
        "@then each|every|ith [ line|one|row ] of|in|among ( them|which|these|those \
         / { @later } lines|rows )",
    ),
    (Place::EachRow, "@then each|every|ith { @later } line|row / these|those lines"),
    (
        Place::Line,
        "@then [ each @case [ , ] ] @then @which [ line ] { @which / and|input|file|test } \
         line|lines|row|string @scope [ , ] @holds",
    ),
    (
        Place::Line,
        "@then [ each @case [ , ] ] @then @which { @which / and|input|file|test } line @scope",
    ),
    (Place::Line, "@then second|third|fourth|first [ one ] @scope contain* / line 1|2|3|4 @holds"),
    (Place::Line, "@then ( input [ data|file ] / each test / line ) @holds / you are given"),
    (
        Place::Line,
        "@then ( [ there ] follow*|go|goes|come*|is / @followed ) [ one|single|another ] line",
    ),
    (
        Place::Blocks,
        "@then [ there ] ( follow*|go|come* / @followed ) [ description* of ] # [ _ ] @block",
    ),
    (Place::Blocks, "@then [ description* of ] # [ _ ] _ [ description* ] follow|follows"),
    (
        Place::Line,
        "@then each description begins|starts with line [ that|which ] @holds \
         / @then comes line that|which @holds",
    ),
    (Place::Onward, "@then ( [ there ] [ will ] follow|follows|go|goes|come|comes / @followed )"),
    (Place::Onward, "then|next|finally|after [ that|this ] [ , ] [ you are given / there is|are ]"),
];

/// Where a sentence goes on to another line of the input.
const NEXT_CLAUSE: &str = ",|;|-|:|and [ and|while ] @then \
    ( first|second|third|fourth|next|following|last ( [ line|one ] @scope @holds / line ) \
    / [ each of ] next|following # lines / ( @followed / then [ follow* ] ) # lines )";

#[derive(Clone, Debug)]
pub struct Head {
    pub place: Place,
    /// How many tokens it has.
    pub length: usize,
    /// Of the rows or blocks.
    pub count: Option<String>,
    /// Whether its line is the first of something.
    pub is_first: bool,
    /// Whether it is about a part that repeats, as "the second line of each query" is.
    pub is_repeated: bool,
}

impl Head {
    pub fn of(tokens: &[Token]) -> Option<Self> {
        let (place, found) =
            HEADS.iter().find_map(|&(place, words)| Some((place, prefix(words, tokens)?)))?;
        let words = &tokens[..found.length];
        let is_one_row = place == Place::Rows && found.amounts == ["1"];
        Some(Self {
            place: if is_one_row { Place::Line } else { place },
            length: found.length,
            count: found.amounts.into_iter().next().filter(|_| !is_one_row),
            is_first: has(words, "first|only|single|sole")
                && !has(words, "second|third|next|following|last"),
            is_repeated: contains(
                "each|every / of|in|for [ this|ith ] ( @case / description|block )",
                words,
            ),
        })
    }

    pub fn starts_new_line(&self) -> bool {
        !matches!(self.place, Place::EachRow | Place::Onward)
    }
}

/// Cuts each sentence that speaks of several lines into a clause for each.
pub fn clauses(sentences: Vec<Sentence<'_>>) -> Vec<Sentence<'_>> {
    let mut clauses = Vec::new();
    for mut sentence in sentences {
        loop {
            let start = Head::of(&sentence.tokens).map_or(1, |head| head.length);
            let cut = (start..sentence.tokens.len())
                .find(|&at| starts(NEXT_CLAUSE, &sentence.tokens[at..]));
            let Some(cut) = cut else { break };
            let rest = sentence.split_off(cut);
            clauses.push(std::mem::replace(&mut sentence, rest));
        }
        clauses.push(sentence);
    }
    clauses
}
