//! What a line's wording shows of the types of names. The grammar needs the types, so this only
//! looks at words.

use super::alternatives::FEWEST_DIGITS_OF_TEXT;
use super::references::param;
use super::tokens::{is_symbol, tokens};
use crate::constraints::english::lexer::Token;
use crate::constraints::shape::Shape;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TypeHint {
    Text,
    Real,
    /// It is compared, or called an integer.
    Number,
    /// It stands between bars that are no plain upper bound, as in `|S| = N` or `1 <= |S|`.
    Length,
    /// Its bound is too large for an integer.
    Digits,
}

const VERBS: [&str; 10] =
    ["is", "are", "consist", "consists", "contain", "contains", "has", "have", "does", "do"];
const TEXT_WORDS: [&str; 14] = [
    "string",
    "strings",
    "letter",
    "letters",
    "character",
    "characters",
    "consist",
    "consists",
    "length",
    "lengths",
    "alphabet",
    "word",
    "words",
    "leading",
];

/// Each with the position of its name in the format.
pub fn type_hints(shape: &Shape, line: &str) -> Vec<(usize, TypeHint)> {
    let tokens = tokens(shape, line);
    let sentences = tokens.split(|token| is_symbol(token, ".") || is_symbol(token, ";"));
    let clauses = sentences.flat_map(formula_and_rest);
    clauses
        .flat_map(|clause| [in_words(shape, clause), in_symbols(shape, clause)])
        .flatten()
        .collect()
}

/// The two halves of "1 <= x <= 9 and c is a letter". The first is empty if no formula comes first.
fn formula_and_rest(tokens: &[Token]) -> [&[Token]; 2] {
    let verb = tokens.iter().position(|token| is_word(token, &VERBS)).unwrap_or(0);
    let is_link = |token: &Token| is_word(token, &["and"]) || is_symbol(token, ",");

    let last_sign = tokens[..verb].iter().rposition(is_sign);
    let link = last_sign.and_then(|sign| (sign..verb).find(|&at| is_link(&tokens[at])));
    let depth = |end: usize| {
        let count =
            |bracket| tokens[..end].iter().filter(|token| is_symbol(token, bracket)).count();
        count("(").abs_diff(count(")"))
    };
    let is_outside_brackets = last_sign.is_some_and(|sign| depth(sign) == 0);
    tokens.split_at(link.filter(|_| is_outside_brackets).unwrap_or(0)).into()
}

fn is_sign(token: &Token) -> bool {
    ["<", "<=", ">", ">="].iter().any(|sign| is_symbol(token, sign))
}

fn is_word(token: &Token, words: &[&str]) -> bool {
    matches!(token, Token::Word(word) if words.contains(&word.to_lowercase().as_str()))
}

/// The names outside subscripts and parentheses, each with its place among the tokens.
fn names(shape: &Shape, tokens: &[Token]) -> Vec<(usize, usize)> {
    let mut names = Vec::new();
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(is_symbol(token, "{") || is_symbol(token, "("));
        depth -= i32::from(is_symbol(token, "}") || is_symbol(token, ")"));
        let Token::Word(word) = token else { continue };

        let has_subscript = tokens.get(at + 1).is_some_and(|next| is_symbol(next, "_"));
        let id = if has_subscript { param(shape, word) } else { shape.param(word) };
        names.extend(id.filter(|_| depth == 0).and_then(|id| shape[id].param).map(|own| (at, own)));
    }
    names
}

/// What a sentence calls its subjects.
fn in_words(shape: &Shape, tokens: &[Token]) -> Vec<(usize, TypeHint)> {
    let is_verb = |token: &Token| {
        is_word(token, &VERBS)
            || is_symbol(token, "=")
            || is_word(token, &["in"]) && !tokens.iter().any(|it| is_word(it, &VERBS))
    };
    let Some(verb) = tokens.iter().position(is_verb) else { return Vec::new() };
    let has = |words: &[&str]| tokens.iter().any(|token| is_word(token, words));

    let hint = if has(&["integer", "integers"]) {
        TypeHint::Number
    } else if has(&TEXT_WORDS)
        || tokens[verb..].iter().any(|token| matches!(token, Token::Quoted(_)))
    {
        TypeHint::Text
    } else if has(&["real", "reals", "decimal", "decimals"]) {
        TypeHint::Real
    } else {
        return Vec::new();
    };

    // A list of numbers has a length and consists of things too.
    let is_plainly_text = has(&["string", "strings", "letters"])
        || tokens.iter().any(|token| matches!(token, Token::Quoted(_)));
    let is_whole_list = |at: usize, name: usize| {
        let is_list =
            shape[shape.params[name]].is_sequence() && !shape[shape.params[name]].is_written_bare;
        is_list && !tokens.get(at + 1).is_some_and(|next| is_symbol(next, "_"))
    };
    let is_meant = |&(at, name): &(usize, usize)| {
        hint != TypeHint::Text || is_plainly_text || !is_whole_list(at, name)
    };
    names(shape, &tokens[..verb])
        .into_iter()
        .filter(is_meant)
        .map(|(_, name)| (name, hint))
        .collect()
}

/// What the comparisons in a sentence show.
fn in_symbols(shape: &Shape, tokens: &[Token]) -> Vec<(usize, TypeHint)> {
    let has_sign = tokens.iter().any(is_sign);
    let has_decimal =
        tokens.iter().any(|token| matches!(token, Token::Decimal(number) if number.fract() != 0.0));
    let is_upper_bound = tokens.first().is_some_and(|first| is_symbol(first, "|")) && has_sign;
    let is_formula =
        !tokens.iter().any(|token| is_word(token, &VERBS) || is_word(token, &TEXT_WORDS));

    let mut hints = Vec::new();
    for (at, name) in names(shape, tokens) {
        let bars_before = tokens[..at].iter().filter(|token| is_symbol(token, "|")).count();
        let is_alone = tokens[at..]
            .iter()
            .take_while(|token| !is_symbol(token, "|"))
            .all(|token| !is_symbol(token, "-"));
        if bars_before % 2 == 1 {
            let is_length = is_symbol(&tokens[at - 1], "|") && is_alone && !is_upper_bound;
            hints.extend(is_length.then_some((name, TypeHint::Length)));
        } else if has_sign && is_formula {
            let number = if has_decimal { TypeHint::Real } else { TypeHint::Number };
            hints.push((
                name,
                if ends_in_huge_power(&tokens[at..]) { TypeHint::Digits } else { number },
            ));
        }
    }
    hints
}

/// Whether the first bound in the tokens is like `10^100`.
fn ends_in_huge_power(tokens: &[Token]) -> bool {
    let mut after_sign =
        tokens.iter().skip_while(|token| !is_symbol(token, "<") && !is_symbol(token, "<=")).skip(1);
    let is_power = after_sign.next() == Some(&Token::Number(10))
        && after_sign.next().is_some_and(|next| is_symbol(next, "^"));
    is_power
        && matches!(
            after_sign.find(|token| !is_symbol(token, "{")),
            Some(Token::Number(FEWEST_DIGITS_OF_TEXT..))
        )
}
