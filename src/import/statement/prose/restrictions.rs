//! Goes through the sentences, and writes down all that they say of the values.

use super::alphabet::Alphabet;
use super::claims;
use super::cues;
use super::formulas;
use super::outline::{Mention, Role};
use super::pattern::{contains, skip, starts};
use super::property::Property;
use super::sentence::Sentence;
use super::subject::{Scope, Subject};
use super::tex;
use super::tokens::{Kind, Token};
use super::variables::{Sort, Variable, Variables};

/// Words that join clauses or lead up to one.
const CONNECTIVES: &str = "{ ,|;|-|:|.|and|but|where|here|that|which|then|additionally|moreover\
    |besides|furthermore|similarly|finally|however / in addition / [ it is / you are ] \
    [ additionally|again ] guaranteed / you can|may assume / it is known|given / we know \
    / [ please ] note / i . e / that is / in other words / additional constrain* \
    [ on|of|for [ this ] input|problem [ data ] ] \
    / following { conditions|inequalities|constraints|hold|holds } \
    / in|for|within each|every|any|all @case / for all|each|every|any [ valid ] i|j \
    [ from # to # ] / @in_input / input is such / _ [ _ ] @designed }";
const PIECE_END: &str = ",|;|-|:|and|where";

pub fn of_sentence(sentence: &Sentence, role: &Role, variables: &Variables) -> Vec<String> {
    let scope = Scope { variables, topic: variables.on_line(role.line) };
    let mut reader = Reader { sentence, scope, lines: Vec::new() };
    match role.start {
        Some(start) => reader.read_layout(start, &role.mentions),
        None => reader.read_statement(role.is_promised),
    }
    reader.lines
}

/// Marks what is listed under a heading like "It is guaranteed that:", down to the next line of the
/// input.
pub fn mark_promised(sentences: &[Sentence], roles: &mut [Role]) {
    let mut is_listing = false;
    for (sentence, role) in sentences.iter().zip(roles) {
        is_listing &= role.start.is_none();
        role.is_promised |= is_listing;

        let is_heading = sentence.tokens.last().is_some_and(|last| last.is(":|that"));
        is_listing |= is_heading
            && contains(
                "guarante*|constraint*|condition*|restriction*|limitation*",
                &sentence.tokens,
            );
    }
}

/// What is understood of a sentence that has no topic, and so has to name what it speaks of.
pub fn named_in(sentence: &Sentence, variables: &Variables) -> Vec<String> {
    let mut reader =
        Reader { sentence, scope: Scope { variables, topic: Vec::new() }, lines: Vec::new() };
    reader.read_clauses(&sentence.tokens);
    for aside in &sentence.asides {
        reader.read_clauses(&aside.tokens);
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
            let description = &tokens[mention.span.end..end];
            if !self.read_in_turn(description, mention) {
                self.read_description(description);
            }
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
        let subject = Subject::of(mention.variables.clone());
        let lines = match property {
            Property::Distinct if variables.len() > 1 => {
                Some(claims::all_differ(&claims::items(&variables)))
            }
            _ => claims::apply(property, &subject, &self.scope),
        };
        match lines {
            Some(lines) => self.lines.extend(lines),
            None => self.lines.push(format!("? {}", self.sentence.text())),
        }
    }

    /// In "n and x: the count and an odd number", what is said of one number is not said of both.
    /// False if the description has no such part.
    fn read_in_turn(&mut self, tokens: &[Token], mention: &Mention) -> bool {
        let pieces: Vec<&[Token]> =
            tokens.split(|token| token.is(",|and|-|:")).filter(|it| !it.is_empty()).collect();
        let restricts_one = |piece: &&[Token]| {
            let lines = claims::take_clause(&mut &piece[..], &mut self.scope.clone());
            self.sentence.is_indefinite(&piece[0]) && lines.is_some_and(|it| !it.is_empty())
        };
        if mention.variables.len() < 2 || pieces.len() < 2 || !pieces.iter().any(restricts_one) {
            return false;
        }

        if pieces.len() == mention.variables.len() {
            for (piece, &variable) in pieces.iter().zip(&mention.variables) {
                self.scope.topic = vec![variable];
                self.read_description(piece);
            }
        } else {
            self.lines.push(format!("? {}", self.sentence.text()));
        }
        true
    }

    fn read_description(&mut self, tokens: &[Token]) {
        let unread = self.read_clauses(tokens);
        let is_promised = cues::promises(tokens);
        if unread.iter().any(|piece| is_promised || self.piece_restricts(piece))
            && !self.is_legend(tokens)
        {
            self.lines.push(format!("? {}", self.sentence.text()));
        }
    }

    fn piece_restricts(&self, piece: &[Token]) -> bool {
        let is_of_numbers =
            self.scope.all(&self.scope.topic).all(|it| it.sort == Sort::Number && !it.is_list());
        cues::description_restricts(piece, is_of_numbers) || self.has_bound(piece)
    }

    /// A formula straight after "if" is a condition, and no bound.
    fn has_bound(&self, tokens: &[Token]) -> bool {
        let is_condition = |at: usize| at > 0 && tokens[at - 1].is("if|when");
        let is_bound = |(at, token): (usize, &Token)| {
            token.kind == Kind::Formula && self.is_bound(token) && !is_condition(at)
        };
        tokens.iter().enumerate().any(is_bound) || contains("image", tokens)
    }

    /// Whether it only lists a string's characters, with what they stand for. `gaps` gathers those.
    fn is_legend(&self, tokens: &[Token]) -> bool {
        let [text] = self.scope.all(&self.scope.topic).collect::<Vec<_>>()[..] else {
            return false;
        };
        text.sort == Sort::Text
            && Alphabet::shown_in(tokens.iter()).covers(text)
            && cues::may_be_legend(tokens)
            && !self.has_bound(tokens)
    }

    fn is_bound(&self, formula: &Token) -> bool {
        let variables = self.scope.variables;
        formula.text.contains(['<', '>', '!']) && !formulas::is_of_indices(&formula.text, variables)
    }

    fn read_aside(&mut self, tokens: &[Token]) {
        let is_promised = cues::promises(tokens);
        let is_explanation = contains("denot*|mean*|represent*|correspond*|indicat*|if", tokens);
        let unread = self.read_clauses(tokens);
        let restricts = |piece: &&[Token]| {
            let has_formula = piece.iter().any(|token| token.kind == Kind::Formula);
            is_promised || self.piece_restricts(piece) || (has_formula && !is_explanation)
        };
        if unread.iter().any(restricts) && !self.is_legend(tokens) {
            self.doubt(tokens);
        }
    }

    /// Any other sentence restricts, unless its words show that it does not.
    fn read_statement(&mut self, is_promised: bool) {
        let tokens = &self.sentence.tokens;
        let unread = self.read_clauses(tokens);
        let is_untouched = self.lines.is_empty();
        let restricts = match &unread[..] {
            [] => false,
            _ if self.is_legend(tokens) => false,
            pieces if is_promised || pieces.iter().any(|piece| self.has_bound(piece)) => {
                !cues::is_advice(tokens)
            }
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
            if (!restricts || (is_known && !is_conditional)) && !cues::is_advice(tokens) {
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
            // What follows "it is not true that" or "if" is no fact by itself.
            let is_denied = contains("no|not|never", &tokens[..end])
                && tokens[..end].iter().any(|token| token.kind == Kind::Formula);
            if is_denied || cues::is_condition(&tokens[..end]) || starts(", or|if", &tokens[end..])
            {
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
