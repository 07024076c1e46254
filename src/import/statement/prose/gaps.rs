//! What a statement leaves to be gathered: which characters a grid has, and which codes a number is.

use super::alphabet::{self, Alphabet};
use super::evidence::Evidence;
use super::outline::Role;
use super::pattern::contains;
use super::sentence::Sentence;
use super::tex;
use super::tokens::{Kind, Token};
use super::variables::{Sort, Variable, Variables};
use crate::base::text;

const MOST_CODES: usize = 5;

/// What the statement's body may call a string's characters.
const CLASSES: &[(&str, &str, fn(char) -> bool)] = &[
    ("binary / zeros and ones / 0 and|or 1", "`0` and `1`", |c| "01".contains(c)),
    ("bracket*|parenthes*", "`(` and `)`", |c| "()".contains(c)),
    ("lowercase / small latin|english", "lowercase English letters", |c| c.is_ascii_lowercase()),
    ("uppercase|capital", "uppercase English letters", |c| c.is_ascii_uppercase()),
];

pub struct Gaps<'a> {
    pub sentences: &'a [Sentence<'a>],
    pub roles: &'a [Role],
    pub task: &'a [Sentence<'a>],
    pub variables: &'a Variables,
    pub evidence: &'a Evidence,
}

impl Gaps<'_> {
    pub fn fill(&self, lines: &mut Vec<String>) {
        for variable in &self.variables.all {
            let item = variable.item();
            let is_listed = |line: &String| {
                ["consists of", "is `"]
                    .iter()
                    .any(|verb| line.starts_with(&format!("{item} {verb}")))
            };
            let is_mentioned =
                |line: &String| !line.starts_with('?') && tex::mentions(line, &variable.name);
            match variable.sort {
                Sort::Text if !lines.iter().any(is_listed) => lines.push(self.characters(variable)),
                Sort::Number if !lines.iter().any(is_mentioned) => {
                    lines.extend(self.codes(variable))
                }
                Sort::Real => lines.push(format!("{item} is a real number.")),
                _ => {}
            }
        }
    }

    /// The tokens of the sentences about a variable's line.
    fn tokens_about(&self, variable: &Variable) -> impl Iterator<Item = &Token> {
        let sentences =
            self.sentences.iter().zip(self.roles).filter(|(_, role)| role.line == variable.line);
        sentences.flat_map(|(sentence, _)| sentence.all_tokens())
    }

    /// A legend, as in "`.` is a free cell and `#` a wall", lists the characters if the samples have no others.
    fn characters(&self, variable: &Variable) -> String {
        let item = variable.item();
        let seen = self.evidence.words(&variable.name).concat();
        let covers =
            |legend: &Vec<char>| legend.len() > 1 && seen.chars().all(|c| legend.contains(&c));

        let is_shown = |token: &&Token| token.kind == Kind::Quote || token.is("0|1");
        let own: Vec<char> =
            self.tokens_about(variable).filter(is_shown).filter_map(alphabet::character).collect();
        let quoted = self
            .task
            .iter()
            .flat_map(Sentence::all_tokens)
            .filter(|token| token.kind == Kind::Quote);
        let in_task: Vec<char> =
            quoted.filter_map(alphabet::character).filter(|c| seen.contains(*c)).collect();

        let is_class = |(words, _, has): &&(&'static str, &str, fn(char) -> bool)| {
            seen.chars().all(has)
                && self.sentences.iter().chain(self.task).any(|it| contains(words, &it.tokens))
        };
        if covers(&own) {
            format!("{item} consists of {}.", Alphabet::of(own).text())
        } else if let Some((_, class, _)) = CLASSES.iter().find(is_class) {
            format!("{item} consists of {class}.")
        } else if covers(&in_task) {
            format!("{item} consists of {}.", Alphabet::of(in_task).text())
        } else {
            format!("? It was not understood which characters {} has.", variable.name)
        }
    }

    /// "It is 1 if the lamp is on, and 0 otherwise".
    fn codes(&self, variable: &Variable) -> Option<String> {
        let code = |token: &Token| {
            token
                .text
                .rsplit("= ")
                .next()?
                .parse::<i8>()
                .ok()
                .filter(|_| !token.text.contains(['<', '>']))
        };
        let mut codes: Vec<i8> = self.tokens_about(variable).filter_map(code).collect();
        codes.sort_unstable();
        codes.dedup();

        let seen = self.evidence.words(&variable.name);
        let covers =
            seen.iter().all(|word| word.parse().is_ok_and(|number| codes.contains(&number)));
        let codes: Vec<String> = codes.iter().map(i8::to_string).collect();
        (covers && (2..=MOST_CODES).contains(&codes.len()))
            .then(|| format!("{} is {}.", variable.item(), text::or_list(&codes)))
    }
}
