//! A place in a constraint's tokens, with the means to try a reading and go back.

use super::lexer::Token;
use super::{Id, Shape};

/// Bounds the work on a line whose brackets could be read in very many ways.
const MOST_ATTEMPTS: usize = 20_000;
const MOST_DEPTH: usize = 100;

pub struct Cursor<'a> {
    pub shape: &'a mut Shape,
    tokens: &'a [Token],
    at: usize,
    /// How far any reading got, which is where the line stopped making sense.
    furthest: usize,
    /// Each index letter met so far: the list that it indexes, and the letter.
    pub letters: Vec<(Id, String)>,
    /// Rows whose length is given by the first one's, and which must therefore all be alike.
    pub even_rows: Vec<Id>,
    attempts: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(shape: &'a mut Shape, tokens: &'a [Token]) -> Self {
        Self {
            shape,
            tokens,
            at: 0,
            furthest: 0,
            letters: Vec::new(),
            even_rows: Vec::new(),
            attempts: 0,
            depth: 0,
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn next(&mut self) -> Option<&'a Token> {
        let token = self.peek()?;
        self.at += 1;
        Some(token)
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let Token::Word(word) = self.peek()? else { return None };
        self.at += 1;
        Some(word)
    }

    pub fn has_ahead(&self, words: &[&str]) -> bool {
        self.tokens[self.at..]
            .iter()
            .any(|token| matches!(token, Token::Word(word) if words.contains(&&**word)))
    }

    /// Whether the line has this word anywhere.
    pub fn says(&self, word: &str) -> bool {
        let is_it =
            |token: &Token| matches!(token, Token::Word(own) if own.eq_ignore_ascii_case(word));
        self.tokens.iter().any(is_it)
    }

    /// Why the line was not understood.
    pub fn complaint(&self) -> String {
        match self.tokens.get(self.furthest.max(self.at)) {
            Some(token) => format!("it stops making sense at `{token}`"),
            None => "it does not say something that gavel can enforce".to_owned(),
        }
    }

    /// Tries a reading, and goes back if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, letters, nodes) = (self.at, self.letters.len(), self.shape.nodes.len());
        (self.attempts, self.depth) = (self.attempts + 1, self.depth + 1);
        let result = (self.attempts < MOST_ATTEMPTS && self.depth < MOST_DEPTH)
            .then(|| read(self))
            .flatten();
        self.depth -= 1;
        if result.is_none() {
            (self.furthest, self.at) = (self.furthest.max(self.at), at);
            self.letters.truncate(letters);
            self.shape.forget_from(nodes);
        }
        result
    }

    /// Takes the tokens of `pattern`, or none. Its parts are set apart by spaces; `a|b` is either,
    /// and `a?` may be absent. Words match in any letter case.
    pub fn eat(&mut self, pattern: &str) -> bool {
        let start = self.at;
        let fits = pattern.split(' ').all(|part| {
            let (choices, optional) =
                part.strip_suffix('?').map_or((part, false), |choices| (choices, true));
            let is_it = |text: &str| {
                choices == text
                    || choices.split('|').any(|choice| choice.eq_ignore_ascii_case(text))
            };
            let found = match self.peek() {
                Some(Token::Word(text) | Token::Symbol(text)) => is_it(text),
                Some(Token::Number(number)) => is_it(&number.to_string()),
                _ => false,
            };
            self.at += usize::from(found);
            found || optional
        });
        self.at = if fits { self.at } else { start };
        fits
    }

    /// Whether `pattern` comes next. Nothing is taken.
    pub fn sees(&mut self, pattern: &str) -> bool {
        let start = self.at;
        let found = self.eat(pattern);
        self.at = start;
        found
    }

    pub fn eat_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.eat(pattern))
    }

    pub fn expect(&mut self, pattern: &str) -> Option<()> {
        self.eat(pattern).then_some(())
    }

    /// Passes over any run of these words, but not over one that names a part of the input.
    pub fn skip(&mut self, words: &str) {
        while !self.at_a_name() && self.eat(words) {}
    }

    pub fn at_a_name(&self) -> bool {
        let is_name = |word: &str| {
            self.shape
                .find(word)
                .iter()
                .any(|&id| !self.shape[id].is_name() || self.shape[id].name == word)
        };
        matches!(self.peek(), Some(Token::Word(word)) if is_name(word))
    }

    /// The value of the first pattern that fits.
    pub fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(pattern, _)| self.eat(pattern)).map(|&(_, value)| value)
    }

    /// One or more of something, set apart by commas, `and` or `or`.
    pub fn list<T>(
        &mut self,
        joint: &str,
        mut read: impl FnMut(&mut Self) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        let mut all = self.attempt(&mut read)?;
        while let Some(more) =
            self.attempt(|this| (this.eat(",") | this.eat(joint)).then(|| read(this))?)
        {
            all.extend(more);
        }
        Some(all)
    }
}
