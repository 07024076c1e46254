//! Goes through the sentences, and writes down all that they say of the values.

use super::claims;
use super::cues;
use super::formulas;
use super::outline::{Mention, Role};
use super::pattern::{contains, skip, starts};
use super::property::Property;
use super::sentence::Sentence;
use super::subject::{Aspect, Scope, Subject};
use super::tex;
use super::tokens::{Kind, Token};
use super::variables::{Sort, Variable, Variables};

/// Words that join clauses or lead up to one.
const CONNECTIVES: &str = "{ ,|;|-|:|.|and|but|where|here|that|which|then|additionally|moreover|besides|furthermore|similarly|finally|however \
    / in addition / [ it is|you are ] [ additionally ] guaranteed / you can|may assume / it is known / [ please ] note / i . e / that is \
    / in other words / additional constrain* [ on|of|for [ this ] input|problem [ data ] ] / following { conditions|inequalities|constraints|hold|holds } \
    / in|for|within each|every|any|all @case / for all|each|every|any [ valid ] i|j [ from # to # ] / @in_input / input is such }";
const PIECE_END: &str = ",|;|-|:|and|where";

pub fn of_sentence(sentence: &Sentence, role: &Role, variables: &Variables) -> Vec<String> {
    let scope =
        Scope { variables, topic: variables.on_line(role.line), has_cases: variables.has_cases };
    let mut reader = Reader { sentence, scope, lines: Vec::new() };
    match role.start {
        Some(start) => reader.read_layout(start, &role.mentions),
        None => reader.read_statement(),
    }
    reader.lines
}

struct Reader<'a> {
    sentence: &'a Sentence<'a>,
    scope: Scope<'a>,
    lines: Vec<String>,
}

impl Reader<'_> {
    /// A sentence that brings in variables restricts them only where its words show it.
    fn read_layout(&mut self, start: usize, mentions: &[Mention]) {
        let tokens = &self.sentence.tokens;
        let first = mentions.first().map_or(tokens.len(), |mention| mention.span.start);
        self.read_description(&tokens[start.min(first)..first]);

        for (at, mention) in mentions.iter().enumerate() {
            self.scope.topic = mention.variables.clone();
            mention.properties.iter().for_each(|property| self.read_adjective(property, mention));
            for formula in
                tokens[mention.span.clone()].iter().filter(|token| token.kind == Kind::Formula)
            {
                self.lines.extend(formulas::lines(&formula.text, self.scope.variables));
            }

            let end = mentions.get(at + 1).map_or(tokens.len(), |next| next.span.start);
            self.read_description(&tokens[mention.span.end..end]);
        }

        for aside in &self.sentence.asides {
            let mention = mentions
                .iter()
                .rfind(|mention| mention.span.start <= aside.place)
                .or(mentions.first());
            self.scope.topic =
                mention.map_or(self.scope.topic.clone(), |mention| mention.variables.clone());
            self.read_aside(&aside.tokens);
        }
    }

    fn read_adjective(&mut self, property: &Property, mention: &Mention) {
        let variables: Vec<&Variable> = self.scope.all(&mention.variables).collect();
        let subject =
            Subject { variables: mention.variables.clone(), aspect: Aspect::Value, is_rows: false };
        let lines = match property {
            Property::Distinct if variables.len() > 1 => Some(claims::all_differ(&variables)),
            _ => claims::apply(property, &subject, &self.scope),
        };
        match lines {
            Some(lines) => self.lines.extend(lines),
            None => self.doubt(&self.sentence.tokens[mention.span.clone()]),
        }
    }

    fn read_description(&mut self, tokens: &[Token]) {
        let is_of_numbers =
            self.scope.all(&self.scope.topic).all(|it| it.sort == Sort::Number && !it.is_list());
        let unread = self.read_clauses(tokens);
        let is_promised = cues::promises(tokens);
        let restricts = |piece: &&[Token]| {
            let is_bound = |token: &Token| {
                token.kind == Kind::Formula && self.is_bound(token) && !cues::is_condition(piece)
            };
            is_promised
                || cues::description_restricts(piece, is_of_numbers)
                || piece.iter().any(is_bound)
        };
        if unread.iter().any(restricts) {
            self.doubt(&self.sentence.tokens);
        }
    }

    fn is_bound(&self, formula: &Token) -> bool {
        let variables = self.scope.variables;
        formula.text.contains(['<', '>', '!']) && !formulas::is_of_indices(&formula.text, variables)
    }

    fn read_aside(&mut self, tokens: &[Token]) {
        let is_of_numbers =
            self.scope.all(&self.scope.topic).all(|it| it.sort == Sort::Number && !it.is_list());
        let is_explanation = contains("denot*|mean*|represent*|correspond*|indicat*", tokens)
            && !cues::promises(tokens);
        let unread = self.read_clauses(tokens);
        let restricts = |piece: &&[Token]| {
            let is_bound = |token: &Token| {
                token.kind == Kind::Formula && (self.is_bound(token) || !is_explanation)
            };
            cues::description_restricts(piece, is_of_numbers)
                || piece.iter().any(is_bound)
                || contains("image", piece)
        };
        if unread.iter().any(restricts) || (!unread.is_empty() && cues::promises(tokens)) {
            self.doubt(tokens);
        }
    }

    /// Any other sentence restricts, unless its words show that it does not.
    fn read_statement(&mut self) {
        let tokens = &self.sentence.tokens;
        let unread = self.read_clauses(tokens);
        let is_untouched = self.lines.is_empty();
        let restricts = match &unread[..] {
            [] => false,
            _ if is_untouched || cues::promises(tokens) => cues::sentence_restricts(tokens),
            pieces => pieces.iter().any(|piece| cues::sentence_restricts(piece)),
        };
        if restricts {
            self.lines.push(format!("? {}", self.sentence.text()));
        }

        // The bounds in a sentence that is in doubt may be those of its own names.
        let is_conditional = starts("if|when|otherwise", tokens);
        for aside in &self.sentence.asides {
            let names = aside
                .tokens
                .iter()
                .filter(|token| token.kind == Kind::Formula)
                .flat_map(|it| tex::names(&it.text));
            let is_known = names
                .into_iter()
                .all(|(name, _)| name.is_index() || self.scope.variables.find(&name).is_some());
            if !restricts || (is_known && !is_conditional) {
                self.read_aside(&aside.tokens);
            }
        }
    }

    /// Reads the clauses that are understood, and returns the others.
    fn read_clauses<'t>(&mut self, mut tokens: &'t [Token]) -> Vec<&'t [Token]> {
        let mut unread = Vec::new();
        loop {
            skip(CONNECTIVES, &mut tokens);
            if tokens.is_empty() {
                return unread;
            }
            if let Some(lines) = claims::take_clause(&mut tokens, &mut self.scope) {
                self.lines.extend(lines);
                continue;
            }

            let mut end =
                (1..tokens.len()).find(|&at| tokens[at].is(PIECE_END)).unwrap_or(tokens.len());
            if cues::is_condition(&tokens[..end]) || starts(", or|if", &tokens[end..]) {
                end = tokens.len();
            }
            unread.push(&tokens[..end]);
            tokens = &tokens[end..];
        }
    }

    fn doubt(&mut self, tokens: &[Token]) {
        self.lines.push(format!("? {}", self.sentence.text_of(tokens)));
    }
}
