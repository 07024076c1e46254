//! Which variables some words mean: "all a_i", "both strings", "the length of each word", "they".

use super::pattern::{skip, starts};
use super::tokens::{Token, has};
use super::variables::{Sort, Variable, Variables};

const DETERMINERS: &str =
    "{ all|each|every|both|any|these|those|this|given|of|input|ith|its|their }";
const PARTS: &str = "element*|value*|character*|letter*|digit*|number*|integer*|item*|entry\
    |entries|cell* of|in|from";
const PLACE: &str = "[ given ] ( @in_input / in|of [ each|this|one|single ] \
    ( @case / line|row|array|sequence|list|string|grid ) )";
const COUNTED: &str =
    "strings|words|lines|numbers|integers|values|points|cells|segments|pairs|elements";
const TEXTS: &str = "string*|word*|character*|letter*|line|lines|row|rows|name|names|grid|map|maze";
const NUMBERS: &str =
    "number|numbers|integer|integers|value|values|element|elements|array|arrays|sequence|sequences";

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Value,
    Length,
    Magnitude,
}

pub struct Subject {
    pub variables: Vec<usize>,
    pub aspect: Aspect,
    /// Whether it is the rows that the variables make together, as "the points" are.
    pub is_rows: bool,
    /// The width of each, if it is several tuples like `(x_1, y_1)`.
    pub tuple_width: Option<usize>,
}

impl Subject {
    pub fn of(variables: Vec<usize>) -> Self {
        Self { variables, aspect: Aspect::Value, is_rows: false, tuple_width: None }
    }
}

/// What is being spoken of.
#[derive(Clone)]
pub struct Scope<'a> {
    pub variables: &'a Variables,
    pub topic: Vec<usize>,
}

impl Scope<'_> {
    pub fn take_subject(&self, tokens: &mut &[Token]) -> Option<Subject> {
        let mut rest = *tokens;
        skip(DETERMINERS, &mut rest);
        let is_own = has(&tokens[..tokens.len() - rest.len()], "its|their");
        let mut aspect = Aspect::Value;
        if skip("length|lengths [ of ]", &mut rest) {
            aspect = Aspect::Length;
        } else if skip("absolute value* [ of ]", &mut rest) {
            aspect = Aspect::Magnitude;
        }

        let mut subject = Subject { aspect, ..Subject::of(self.topic.clone()) };
        if !(is_own && aspect != Aspect::Value) {
            skip(DETERMINERS, &mut rest);
            let mut whole = rest;
            if skip(PARTS, &mut whole)
                && !starts("@in_input", &rest[1..])
                && !starts("line|row|ith|test", whole)
            {
                skip(DETERMINERS, &mut whole);
                rest = whole;
            }
            let is_all = has(&tokens[..tokens.len() - rest.len()], "all|both|each|every");
            self.take_nouns(&mut rest, is_all, &mut subject)?;
        }

        if skip("[ ' ] length|lengths", &mut rest) {
            subject.aspect = Aspect::Length;
        }
        *tokens = rest;
        (!subject.variables.is_empty()).then_some(subject)
    }

    fn take_nouns(&self, tokens: &mut &[Token], is_all: bool, subject: &mut Subject) -> Option<()> {
        if skip("it|they|them|which", tokens) {
            return Some(());
        }

        let before = *tokens;
        skip("[ # ] _ [ _ ] / [ # ] line|lines", tokens);
        // A count, as in "these three strings", is passed over only before a noun of its own.
        if before.first().is_some_and(|first| first.amount().is_some())
            && !before[1..before.len() - tokens.len().min(before.len() - 1)]
                .iter()
                .any(|word| word.is(COUNTED))
        {
            *tokens = before;
        }
        let words = &before[..before.len() - tokens.len()];
        subject.is_rows = has(
            words,
            "pair*|point*|cell*|segment*|triple*|tuple*|quer*|interval*|vector*|coordinates\
             |location*",
        );
        let width = tokens.first().and_then(Token::names).map_or(0, |names| names.len());
        if let Some(named) = self.take_names(tokens, &mut subject.is_rows) {
            subject.tuple_width = Some(width).filter(|&width| width > 1 && named.len() > width);
            subject.variables = named;
            skip(PLACE, tokens);
            skip("values", tokens);
            return Some(());
        }

        let noun = words.last()?;
        let is_everywhere = starts("[ given ] @in_input", tokens) || has(words, "input");
        skip(PLACE, tokens);
        let tables = self.variables.so_far(|it| it.sort == Sort::Number && it.counts.len() == 2);
        subject.variables = if noun.is("matrix|table") && words.len() == 1 && tables.len() == 1 {
            tables
        } else if noun.is(TEXTS) {
            self.of_sort(Sort::Text, is_everywhere || (is_all && noun.is("strings|words")))
        } else if noun.is(NUMBERS)
            && words.iter().filter(|word| word.amount().is_none()).count() == 1
        {
            // "Each sequence" may be one of brackets.
            let numbers = self.of_sort(Sort::Number, is_everywhere);
            if numbers.is_empty() && noun.is("sequence*") {
                self.of_sort(Sort::Text, false)
            } else {
                numbers
            }
        } else if noun.is("sequence*") && has(words, "bracket*") {
            self.of_sort(Sort::Text, false)
        } else if noun.is("coordinate*") && !self.coordinates().is_empty() {
            self.coordinates()
        } else {
            let called = self.called(words, subject.is_rows);
            subject.is_rows |= called.len() > 1;
            called
        };
        Some(())
    }

    /// "`n`, `m` and `k`", "`a_1, ..., a_n`", "`(x_i, y_i)`".
    fn take_names(&self, tokens: &mut &[Token], is_rows: &mut bool) -> Option<Vec<usize>> {
        let mut found = Vec::new();
        let mut rest = *tokens;
        while let Some(names) = rest.first().and_then(Token::names) {
            *is_rows |= names.len() > 1;
            let is_listed =
                starts("# [ , ] [ # [ , ] ] [ # [ , ] ] ...", rest) || !found.is_empty();
            for name in names {
                let variable = self.variables.find(&name)?;
                let is_one_item = !name.label().is_empty()
                    && self.variables.all[variable].written.label().is_empty();
                if is_one_item && !(is_listed && (found.is_empty() || found.contains(&variable))) {
                    return None;
                }
                found.push(variable);
            }
            rest = &rest[1..];
            *tokens = rest;
            skip("[ , ] [ ... [ , ] ] [ and ]", &mut rest);
        }
        found.dedup();
        (!found.is_empty()).then_some(found)
    }

    /// Those of the topic, or else of the latest line that has any.
    fn of_sort(&self, sort: Sort, is_everywhere: bool) -> Vec<usize> {
        let all = self.variables.so_far(|variable| variable.sort == sort);
        if is_everywhere {
            return all;
        }
        let in_topic: Vec<usize> =
            all.iter().copied().filter(|it| self.topic.contains(it)).collect();
        if !in_topic.is_empty() || sort != Sort::Text {
            in_topic
        } else {
            self.variables.on_latest_line(all)
        }
    }

    fn coordinates(&self) -> Vec<usize> {
        self.variables
            .so_far(|it| it.sort == Sort::Number && matches!(&*it.written.base, "x" | "y" | "z"))
    }

    /// The lists that were described with these words.
    fn called(&self, words: &[Token], is_rows: bool) -> Vec<usize> {
        let noun = words.iter().rev().find(|word| !word.is(NUMBERS)).map_or("", |word| &word.text);
        let lists = |test: &dyn Fn(&Variable) -> bool| {
            self.variables.on_latest_line(self.variables.so_far(|it| it.is_list() && test(it)))
        };

        // "All points are distinct" says more than a line can, if there are two sets of them.
        let everywhere = self.variables.so_far(|it| it.is_in_rows && it.is_described_as(noun));
        if self.variables.on_latest_line(everywhere.clone()) != everywhere {
            return Vec::new();
        }

        let own = lists(&|it| it.is_called(noun));
        let described = lists(&|it| it.is_described_as(noun));
        match described.len() {
            _ if described.len() > 1 && self.coordinates() == described => described,
            _ if !own.is_empty() && !is_rows => own,
            1 => described,
            _ if is_rows && described.is_empty() => lists(&|it| it.is_in_rows),
            _ if is_rows => described,

            _ => Vec::new(),
        }
    }

    pub fn all<'a>(&'a self, chosen: &'a [usize]) -> impl Iterator<Item = &'a Variable> {
        chosen.iter().map(|&at| &self.variables.all[at])
    }
}
