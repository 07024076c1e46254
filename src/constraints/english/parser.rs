//! A position in a line's tokens, with the means to try a rule and go back.
//!
//! Many methods take a pattern, like `"is|are the? same"`. Its parts are set apart by spaces, and
//! each matches one token. `a|b` is either, and a part that ends in `?` may be absent. Words match
//! in any letter case.

use super::lexer::Token;
use super::scope::Scope;
use crate::constraints::expr::Id;
use crate::constraints::shape::{RowKind, Shape};

/// Bounds the work on a line whose brackets could be read in very many ways.
const MOST_ATTEMPTS: usize = 20_000;
/// Bounds the stack that nested brackets use.
const MOST_DEPTH: usize = 100;

/// The patterns for "is", which sentences about numbers and about sequences share.
pub const BE: [&str; 3] =
    ["is|are guaranteed to be", "will|must|can|shall|should only|always|all? be", "is|are"];

/// A use of a letter as an index, like the `i` in `nums[i]`.
#[derive(Clone)]
pub struct IndexUse<'a> {
    pub list: Id,
    pub letter: &'a str,
}

pub struct Parser<'a> {
    pub shape: &'a mut Shape,
    /// The indices met so far in this clause.
    pub indices: Vec<IndexUse<'a>>,
    /// Rows that must all have one length, because the line speaks of `grid[0].length`.
    pub equal_length_rows: Vec<Id>,
    /// What a contest's line says of its indices.
    pub scope: Scope,
    /// The kind of row that the line is being read for.
    pub row_kind: Option<RowKind>,
    tokens: &'a [Token],
    position: usize,
    /// How far any failed attempt got, which is where the line stopped making sense.
    furthest: usize,
    attempts: usize,
    /// How many attempts are under way, one inside another.
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(shape: &'a mut Shape, tokens: &'a [Token]) -> Self {
        Self {
            shape,
            indices: Vec::new(),
            equal_length_rows: Vec::new(),
            scope: Scope::default(),
            row_kind: None,
            tokens,
            position: 0,
            furthest: 0,
            attempts: 0,
            depth: 0,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.position)
    }

    /// The tokens that are still to come.
    pub fn rest(&self) -> &'a [Token] {
        &self.tokens[self.position..]
    }

    /// Takes the next token, whatever it is.
    pub fn advance(&mut self) -> Option<&'a Token> {
        let token = self.peek()?;
        self.position += 1;
        Some(token)
    }

    /// Takes the next token if it is a word.
    pub fn word(&mut self) -> Option<&'a str> {
        let Token::Word(word) = self.peek()? else { return None };
        self.position += 1;
        Some(word)
    }

    /// Takes the tokens of `pattern` if they come next, and otherwise nothing.
    pub fn eat(&mut self, pattern: &str) -> bool {
        let Some(end) = self.end_of(pattern) else { return false };
        self.position = end;
        true
    }

    /// Takes the first of the patterns that comes next.
    pub fn eat_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.eat(pattern))
    }

    /// The same, giving the value that goes with that pattern.
    pub fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(pattern, _)| self.eat(pattern)).map(|&(_, value)| value)
    }

    /// Like [`Self::eat`], for use with `?`.
    pub fn expect(&mut self, pattern: &str) -> Option<()> {
        self.eat(pattern).then_some(())
    }

    /// Expects a closing bracket, if one was opened.
    pub fn close(&mut self, bracket: Option<&str>) -> Option<()> {
        bracket.map_or(Some(()), |bracket| self.expect(bracket))
    }

    /// Passes over any run of these words, but not over one that names a part of the input.
    pub fn skip(&mut self, words: &str) {
        while !self.is_at_name() && self.eat(words) {}
    }

    /// Whether `pattern` comes next. Nothing is taken.
    pub fn is_at(&self, pattern: &str) -> bool {
        self.end_of(pattern).is_some()
    }

    pub fn is_at_symbol(&self) -> bool {
        matches!(self.peek(), Some(Token::Symbol(_)))
    }

    /// Whether the next word names a part of the input. A name like `n` must be spelled exactly.
    pub fn is_at_name(&self) -> bool {
        let Some(Token::Word(word)) = self.peek() else { return false };
        let mut nodes = self.shape.find(word).into_iter().map(|id| &self.shape[id]);
        nodes.any(|node| !node.is_name() || node.name == *word)
    }

    /// Whether one of these words, in this letter case, is still to come.
    pub fn has_word_ahead(&self, words: &[&str]) -> bool {
        let is_one = |token: &Token| matches!(token, Token::Word(word) if words.contains(&&**word));
        self.tokens[self.position..].iter().any(is_one)
    }

    /// Whether the line has this word anywhere, in any letter case.
    pub fn has_word(&self, word: &str) -> bool {
        let is_it =
            |token: &Token| matches!(token, Token::Word(own) if own.eq_ignore_ascii_case(word));
        self.tokens.iter().any(is_it)
    }

    /// Whether `pattern` matches anywhere in the line.
    pub fn has_pattern(&self, pattern: &str) -> bool {
        (0..self.tokens.len()).any(|start| self.end_from(start, pattern).is_some())
    }

    /// Whether the token that was taken last is one of these.
    pub fn is_after(&self, choices: &str) -> bool {
        self.tokens[..self.position].last().is_some_and(|token| is_among(token, choices))
    }

    /// Tries a rule, and takes back the tokens that it read even if it succeeds.
    pub fn look_ahead<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let result = self.attempt(rule);
        self.position = start;
        result
    }

    /// Tries a rule. If it fails, takes back the tokens that it read and all that it changed.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mut rule, mut result) = (Some(rule), None);
        self.undo_unless(&mut |parser| {
            result = rule.take().and_then(|rule| rule(parser));
            result.is_some()
        });
        result
    }

    /// It is not generic, since hundreds of rules would each have a copy.
    fn undo_unless(&mut self, applies: &mut dyn FnMut(&mut Self) -> bool) {
        let start = self.position;
        // A rule that goes on to the next clause clears these.
        let indices = self.indices.clone();
        let row_count = self.equal_length_rows.len();
        let mark = self.shape.mark();

        self.attempts += 1;
        self.depth += 1;
        let is_within_limits = self.attempts < MOST_ATTEMPTS && self.depth < MOST_DEPTH;
        let has_applied = is_within_limits && applies(self);
        self.depth -= 1;

        if !has_applied {
            self.furthest = self.furthest.max(self.position);
            self.position = start;
            self.indices = indices;
            self.equal_length_rows.truncate(row_count);
            self.shape.forget_since(mark);
        }
    }

    /// Applies a rule once or more, with a comma, `conjunction` or both in between, and joins the
    /// results.
    pub fn list<T>(
        &mut self,
        conjunction: &str,
        mut rule: impl FnMut(&mut Self) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        let mut all = self.attempt(&mut rule)?;

        let mut next_item = |parser: &mut Self| {
            let has_comma = parser.eat(",");
            let has_conjunction = parser.eat(conjunction);
            if has_comma || has_conjunction { rule(parser) } else { None }
        };
        while let Some(more) = self.attempt(&mut next_item) {
            all.extend(more);
        }
        Some(all)
    }

    /// Why the line was not understood.
    pub fn failure_reason(&self) -> String {
        match self.tokens.get(self.furthest.max(self.position)) {
            Some(token) => format!("it stops making sense at `{token}`"),
            None => "it does not say something that gavel can enforce".to_owned(),
        }
    }

    /// The position after `pattern`, if it comes next.
    fn end_of(&self, pattern: &str) -> Option<usize> {
        self.end_from(self.position, pattern)
    }

    fn end_from(&self, mut position: usize, pattern: &str) -> Option<usize> {
        for part in pattern.split(' ') {
            let choices = part.strip_suffix('?').unwrap_or(part);
            if self.tokens.get(position).is_some_and(|token| is_among(token, choices)) {
                position += 1;
            } else if !part.ends_with('?') {
                return None;
            }
        }
        Some(position)
    }
}

/// Whether a token is one of the choices in `a|b|c`. A lone `|` stands for itself.
fn is_among(token: &Token, choices: &str) -> bool {
    let is_choice = |text: &str| {
        choices == text || choices.split('|').any(|choice| choice.eq_ignore_ascii_case(text))
    };
    match token {
        Token::Word(text) | Token::Symbol(text) => is_choice(text),
        Token::Number(number) => is_choice(&number.to_string()),
        Token::Decimal(_) | Token::Quoted(_) => false,
    }
}
