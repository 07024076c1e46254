//! What one line of the input holds, from the words that follow its head.

use std::ops::Range;

use super::choices::Choices;
use super::pattern::{find, prefix, skip, starts};
use super::phrase::{Noun, Phrase};
use super::sentence::Sentence;
use super::tex::{self, Name};
use super::tokens::Token;
use super::variables::Variables;

/// More values than this are a list, unless each has a name.
const MOST_SINGLES: usize = 6;

const JOINT: &str = ",|;|and [ and ] [ then|next|finally ] [ follow|follows / followed by \
    / there is|are ] / followed by / then";

const LENGTH: &str = "length # / # { lowercase|uppercase|english|latin } characters|letters|digits";

/// The name that a sentence gives to a string's length.
pub fn length_name(sentence: &Sentence) -> Option<Name> {
    Name::parse(&find(LENGTH, &sentence.tokens)?.1.amounts[0])
}

/// A phrase, and where it stands in its sentence.
pub struct Group {
    pub phrase: Phrase,
    pub span: Range<usize>,
}

pub struct Finder<'a> {
    pub sentence: &'a Sentence<'a>,
    /// The sentences after it that are about the same line.
    pub later: &'a [Sentence<'a>],
    pub variables: &'a Variables,
}

impl Finder<'_> {
    /// The groups that start at the token `start`, or after a later verb.
    pub fn groups(&self, start: usize, choices: &mut Choices) -> Vec<Group> {
        let first = self
            .group_at(start)
            .or_else(|| self.after_verb(start))
            .or_else(|| self.described_first(start));
        self.with_others(first, choices)
    }

    /// Those of a sentence with no head, like "An edge is given by two integers".
    pub fn groups_after_verb(&self, choices: &mut Choices) -> Vec<Group> {
        self.with_others(self.after_verb(0), choices)
    }

    fn with_others(&self, first: Option<Group>, choices: &mut Choices) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        let mut next = first;
        while let Some(mut group) = next {
            self.complete_names(&mut group, &groups);
            groups.push(group);
            next = self.next_group(&groups).filter(|_| choices.prefer());
        }
        groups
    }

    fn group_at(&self, start: usize) -> Option<Group> {
        let tokens = &self.sentence.tokens;
        let mut rest = &tokens[start..];
        skip("[ each ] [ :|- ]", &mut rest);
        let start = tokens.len() - rest.len();

        let phrase = Phrase::take(&mut rest)?;
        let is_old_name = phrase.noun.is_none()
            && !phrase.has_dots
            && phrase.names.len() == 1
            && starts("_", rest)
            && self.variables.find(&phrase.names[0]).is_some();
        (!is_old_name).then_some(Group { phrase, span: start..tokens.len() - rest.len() })
    }

    fn after_verb(&self, start: usize) -> Option<Group> {
        let tokens = &self.sentence.tokens;
        (start..tokens.len()).find_map(|at| {
            let verb = prefix("@holds / :|-", &tokens[at..])?;
            let group = self.group_at(at + verb.length)?;
            let phrase = &group.phrase;
            let is_new =
                !phrase.names.is_empty() && phrase.names.iter().all(|name| self.is_new(name, &[]));
            let is_plain_verb = starts("contain*|consist*|with|has|have", &tokens[at..]);
            let is_text = phrase.noun == Some(Noun::Text) && is_plain_verb;
            (is_new || is_text || (phrase.count.is_some() && phrase.noun.is_some()))
                .then_some(group)
        })
    }

    /// "The number of test cases t": the description comes before the name.
    fn described_first(&self, start: usize) -> Option<Group> {
        let tokens = &self.sentence.tokens;
        let is_named = |at: &usize| {
            tokens[*at].name().is_some_and(|name| self.is_new(&name, &[]) && self.is_bounded(&name))
        };
        if let Some(group) = (start..tokens.len()).filter(is_named).find_map(|at| self.group_at(at))
        {
            return Some(group);
        }

        let names = self.sentence.aside_formulas().flat_map(|formula| tex::names(&formula.text));
        let mut names: Vec<Name> =
            names.map(|(name, _)| name).filter(|name| self.is_new(name, &[])).collect();
        names.dedup();
        let is_amount = starts("[ total ] number|amount|length|size of", &tokens[start..]);
        if is_amount && names.is_empty() {
            names.push(
                tokens[start..]
                    .iter()
                    .filter_map(Token::name)
                    .find(|name| self.is_new(name, &[]))
                    .unwrap_or_default(),
            );
        }
        (!names.is_empty())
            .then(|| Group { phrase: Phrase { names, ..Phrase::default() }, span: start..start })
    }

    /// A description mentions names too, so a further group needs a joint and a new name, or a
    /// count.
    fn next_group(&self, groups: &[Group]) -> Option<Group> {
        let tokens = &self.sentence.tokens;
        let start = groups.last()?.span.end;
        let end = (start..tokens.len())
            .find(|&at| tokens[at].is("where|if|which|meaning"))
            .unwrap_or(tokens.len());
        (start..tokens.len()).find_map(|at| {
            let joint = prefix(JOINT, &tokens[at..]).map(|joint| joint.length);
            let group = self.group_at(at + joint.unwrap_or(0))?;
            let phrase = &group.phrase;

            let are_new = phrase.names.iter().all(|name| self.is_new(name, groups));
            let is_named = are_new && !phrase.names.is_empty();
            let is_bounded = is_named && phrase.names.iter().all(|name| self.is_bounded(name));
            let is_announced = joint.is_some_and(|length| {
                tokens[at..at + length].iter().any(|word| word.is("then|follow*"))
            });
            let is_noun = joint.is_some()
                && phrase.noun.is_some()
                && (is_named || (at == start && phrase.count.is_some()));
            let is_described_first =
                is_bounded && at < end && groups.iter().all(|group| group.phrase.count.is_none());
            (are_new && (is_announced || is_noun) || is_described_first).then_some(group)
        })
    }

    /// Finds the names that stand apart from their noun, in the description or in later sentences.
    fn complete_names(&self, group: &mut Group, earlier: &[Group]) {
        let phrase = &mut group.phrase;
        let number = phrase.count.as_ref().and_then(|count| count.parse::<usize>().ok());
        let is_several = phrase.noun != Some(Noun::Character) && !phrase.has_dots;
        let wanted = number.filter(|&number| is_several && number <= MOST_SINGLES).unwrap_or(1);
        if phrase.names.len() >= wanted {
            return;
        }

        let mut found = self.mentioned(group.span.end);
        found.retain(|name| {
            self.is_new(name, earlier) && phrase.names.iter().all(|own| !own.is_same(name))
        });
        let lacking = wanted - phrase.names.len();
        if found.iter().filter(|name| self.is_bounded(name)).count() >= lacking {
            found.retain(|name| self.is_bounded(name));
        }

        let is_list =
            wanted > 1 && found.len() == 1 && phrase.names.is_empty() && found[0].subscript == "i";
        let is_open_list = phrase.is_many
            && phrase.count.is_none()
            && found.iter().all(|name| name.subscript.is_empty());
        if is_open_list && found.len() > 1 {
            phrase.names = found;
        } else if found.len() >= lacking || is_list {
            phrase.names.extend(found.into_iter().take(lacking));
        }
    }

    /// The names from the token `start` on, each once. Those in formulas come last.
    fn mentioned(&self, start: usize) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        let sentences = [(self.sentence, start)]
            .into_iter()
            .chain(self.later.iter().map(|sentence| (sentence, 0)));
        for (sentence, start) in sentences {
            let asides = sentence.asides.iter().flat_map(|aside| &aside.tokens);
            for token in sentence.tokens[start..].iter().chain(asides) {
                for (name, _) in
                    tex::names(&token.text).into_iter().filter(|_| token.is_mathematics())
                {
                    if names.iter().all(|other| !other.is_same(&name)) {
                        names.push(name);
                    }
                }
            }
        }
        names
    }

    fn is_new(&self, name: &Name, groups: &[Group]) -> bool {
        let is_in =
            |group: &Group| {
                group.phrase.names.iter().any(|own| {
                    own.is_same(name) || (group.phrase.has_dots && own.base == name.base)
                })
            };
        !name.is_index()
            && length_name(self.sentence).as_ref() != Some(name)
            && !tex::is_function(&name.base)
            && self.variables.find(name).is_none()
            && !groups.iter().any(is_in)
    }

    fn is_bounded(&self, name: &Name) -> bool {
        let sentences = [self.sentence].into_iter().chain(self.later);
        let mut formulas = sentences
            .flat_map(Sentence::formulas)
            .filter(|formula| formula.text.contains(['<', '>']));
        formulas.any(|formula| {
            tex::names(&formula.text).iter().any(|(other, _)| other.base == name.base)
        })
    }
}
