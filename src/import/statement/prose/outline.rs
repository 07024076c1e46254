//! Goes through the Input section, and builds the layout that its sentences describe.

use std::ops::Range;

use super::cells::CellMaker;
use super::choices::Choices;
use super::contents::{Finder, Group};
use super::head::{Head, Place};
use super::layout::{Cases, Cell, Layout, Line, Part};
use super::pattern::{contains, starts};
use super::property::Property;
use super::sentence::Sentence;
use super::tex;
use super::tokens::Token;
use super::variables::{Sort, Variable, Variables};
use super::{descriptions, queries};

const COUNTS_CASES: &str = "number|amount|count of [ _ ] @cases";
const ANNOUNCES_CASES: &str = "multiple|several|more|many [ independent ] @cases / each test case";
const ANNOUNCES_LINES: &str = "[ exactly|only ] ( # / several|multiple ) [ _ ] line|lines \
    / multiple|several|one { or|more|_ } @cases";

#[derive(Default)]
pub struct Outline {
    pub layout: Layout,
    pub variables: Variables,
    /// One for each sentence.
    pub roles: Vec<Role>,
}

/// What a sentence does for the layout.
#[derive(Default)]
pub struct Role {
    /// The line of the input that it is about.
    pub line: usize,
    /// Where its head ends, if it describes the layout.
    pub start: Option<usize>,
    pub mentions: Vec<Mention>,
    /// Whether it is in a list of constraints, where everything restricts.
    pub is_promised: bool,
}

/// The words that bring in some variables.
pub struct Mention {
    pub span: Range<usize>,
    pub variables: Vec<usize>,
    pub properties: Vec<Property>,
}

/// Lines that have been announced, but not yet described.
#[derive(Clone, PartialEq)]
enum Awaited {
    Line,
    Rows(String),
}

struct Reader<'a> {
    outline: Outline,
    sentences: &'a [Sentence<'a>],
    heads: &'a [Option<Head>],
    choices: &'a mut Choices,
    awaited: Option<Awaited>,
    /// Whether the last part is rows of several lines, to which another may be added.
    is_in_block: bool,
}

pub fn read(
    sentences: &[Sentence],
    heads: &[Option<Head>],
    taken: &[String],
    choices: &mut Choices,
) -> Outline {
    let mut reader = Reader {
        outline: Outline::default(),
        sentences,
        heads,
        choices,
        awaited: None,
        is_in_block: false,
    };
    reader.outline.variables.taken = taken.to_vec();
    while reader.outline.roles.len() < sentences.len() {
        reader.read_sentence();
    }
    reader.guess_awaited();
    reader.outline
}

/// "Two lines", where the sentences that follow say what each holds.
fn announces_lines(tokens: &[Token]) -> bool {
    starts(ANNOUNCES_LINES, tokens) && !starts("[ exactly|only ] one line", tokens)
}

impl Reader<'_> {
    fn read_sentence(&mut self) {
        let at = self.outline.roles.len();
        let head = self.heads[at].as_ref();
        if let Some(head) = head {
            self.follow_head(head, &self.sentences[at]);
        }
        if self.read_queries() {
            return;
        }

        let groups = self.groups(at);
        let is_onward = self.awaited.is_none();
        let mut role = Role { start: head.map(|head| head.length), ..Role::default() };
        if !groups.is_empty() {
            if is_onward {
                self.outline.variables.line += 1;
            }
            role.start = role.start.or(Some(0));
            role.mentions = self.add_line(groups, &self.sentences[at]);
            self.note_cases(at);
        } else if head.is_some_and(|head| head.place == Place::Onward) {
            role.start = None;
        }

        role.line = self.outline.variables.line;
        self.outline.roles.push(role);
    }

    fn follow_head(&mut self, head: &Head, sentence: &Sentence) {
        let count = head
            .count
            .as_ref()
            .map(|count| self.outline.variables.respell(tex::without_parentheses(count)));
        let rest = &sentence.tokens[head.length..];
        if head.place == Place::Case
            || (head.place == Place::Line && (head.is_first || head.is_repeated))
        {
            self.start_repetition(head);
        }

        match (head.place, count) {
            (Place::Rows | Place::Blocks, Some(count)) => self.await_rows(count, head.place),
            (Place::Line | Place::Case, _) if announces_lines(rest) => {}
            (Place::Line, _) if self.is_awaiting_first(head) => {}
            (Place::Line, _) => {
                self.is_in_block &= head.is_first || head.is_repeated == self.choices.prefer();
                self.expect(Awaited::Line);
            }
            (Place::Case | Place::EachRow, _) if self.is_at_start() => self.expect(Awaited::Line),
            _ => {}
        }
    }

    fn is_at_start(&self) -> bool {
        let layout = &self.outline.layout;
        self.awaited.is_none() && (layout.is_case_empty() || layout.parts.is_empty())
    }

    /// After "the input consists of one line", "the first line" is that same line.
    fn is_awaiting_first(&self, head: &Head) -> bool {
        head.is_first && self.awaited == Some(Awaited::Line)
    }

    fn expect(&mut self, awaited: Awaited) {
        self.guess_awaited();
        self.awaited = Some(awaited);
        self.outline.variables.line += 1;
    }

    fn await_rows(&mut self, count: String, place: Place) {
        let layout = &self.outline.layout;
        let is_case_count =
            |cases: &Cases| tex::names(&count).iter().any(|(name, _)| name.base == cases.count);
        if layout.is_case_empty() && layout.cases.as_ref().is_some_and(is_case_count) {
            if place == Place::Rows && self.awaited.is_none() {
                self.expect(Awaited::Line);
            }
            return;
        }

        let rows = Awaited::Rows(count);
        if self.awaited == Some(Awaited::Line) && self.choices.prefer() {
            self.awaited = None;
        }
        if self.awaited.as_ref() != Some(&rows) && self.choices.prefer() {
            self.is_in_block = false;
            self.expect(rows);
        }
    }

    /// A second "first line" is that of a test case, or of a block that repeats.
    fn start_repetition(&mut self, head: &Head) {
        let Outline { layout, variables, .. } = &mut self.outline;
        if layout.parts.is_empty() || layout.is_case_empty() || self.is_in_block {
            return;
        }

        let is_first = head.is_first || head.place == Place::Case;
        if layout.cases.is_none() && layout.parts.len() == 1 && variables.all.len() == 1 {
            if self.choices.prefer() {
                layout.cases = Some(Cases { count: variables.all[0].name.clone(), start: 1 });
                self.awaited = None;
            }
        } else if is_first
            && head.place == Place::Line
            && self.awaited != Some(Awaited::Line)
            && self.choices.prefer()
        {
            let count = match self.awaited.take() {
                Some(Awaited::Rows(count)) => Some(count),
                _ => self.choices.one_of(variables.sizes()),
            };
            self.is_in_block = count.is_some();
            layout.parts.extend(count.map(|count| Part::Rows { count, lines: Vec::new() }));
        }
    }

    fn groups(&mut self, at: usize) -> Vec<Group> {
        let heads = &self.heads[at + 1..];
        let later = heads
            .iter()
            .take_while(|head| !head.as_ref().is_some_and(Head::starts_new_line))
            .count();
        let sentence = &self.sentences[at];
        let finder = Finder {
            sentence,
            later: &self.sentences[at + 1..][..later],
            variables: &self.outline.variables,
        };

        let is_awaited = self.awaited.is_some();
        match &self.heads[at] {
            Some(head) if is_awaited || head.place == Place::Onward => {
                let rest = &sentence.tokens[head.length..];
                if announces_lines(rest) {
                    return Vec::new();
                }
                let groups = finder.groups(head.length, self.choices);
                let is_sure = head.starts_new_line()
                    && groups.iter().all(|group| !group.phrase.names.is_empty());
                if groups.is_empty() || is_sure || self.choices.prefer() {
                    groups
                } else {
                    Vec::new()
                }
            }
            None if is_awaited || self.outline.layout.is_case_empty() => {
                let groups = finder.groups_after_verb(self.choices);
                if groups.is_empty() || self.choices.prefer() { groups } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    /// What the variables of the awaited line have in common.
    fn model(&self) -> Variable {
        let count = match (&self.awaited, self.outline.layout.parts.last()) {
            (Some(Awaited::Rows(count)), _) => Some(count.clone()),
            (_, Some(Part::Rows { count, .. })) if self.is_in_block => Some(count.clone()),
            (None, Some(Part::Rows { count, .. })) if self.is_onward_in_rows() => {
                Some(count.clone())
            }
            _ => None,
        };
        let line = self.outline.variables.line;
        Variable {
            is_in_rows: count.is_some(),
            counts: count.into_iter().collect(),
            line,
            ..Variable::default()
        }
    }

    /// "Then follow k_i integers" goes on with the row that holds `k_i`.
    fn is_onward_in_rows(&self) -> bool {
        let variables = &self.outline.variables;
        let sentence = self.sentences.get(self.outline.roles.len());
        let mut terms = sentence
            .into_iter()
            .flat_map(|sentence| sentence.tokens.iter().filter_map(|token| token.name()));
        terms.any(|name| variables.find(&name).is_some_and(|found| variables.all[found].is_in_rows))
    }

    fn add_line(&mut self, groups: Vec<Group>, sentence: &Sentence) -> Vec<Mention> {
        let model = self.model();
        let is_in_rows = model.is_in_rows;
        let bounded = sentence
            .formulas()
            .flat_map(|formula| tex::names(&formula.text))
            .map(|(name, _)| name)
            .collect();
        let mut maker = CellMaker {
            variables: &mut self.outline.variables,
            choices: self.choices,
            model,
            bounded,
        };

        let (mut line, mut mentions) = (Line::new(), Vec::new());
        for Group { mut phrase, span } in groups {
            let cells = maker.cells(&mut phrase);
            let variables = cells.iter().filter_map(Cell::variable).collect();
            mentions.push(Mention { span, variables, properties: phrase.properties });
            line.extend(cells);
        }

        descriptions::note(sentence, &mentions, &mut self.outline.variables);
        self.place(line, is_in_rows);
        mentions
    }

    fn place(&mut self, line: Line, is_in_rows: bool) {
        let parts = &mut self.outline.layout.parts;
        match (self.awaited.take(), parts.last_mut()) {
            (Some(Awaited::Rows(count)), _) => parts.push(Part::Rows { count, lines: vec![line] }),
            (awaited, Some(Part::Rows { lines, .. })) if is_in_rows => match lines.last_mut() {
                Some(last) if awaited.is_none() && self.choices.prefer() => last.extend(line),
                _ => lines.push(line),
            },
            (None, Some(Part::Line(last))) if !self.choices.prefer() => last.extend(line),
            _ => match &line[..] {
                [Cell::Run { variable, first, last }] if first == "1" && !self.choices.prefer() => {
                    parts.push(Part::Rows {
                        count: last.clone(),
                        lines: vec![vec![Cell::Single(*variable)]],
                    });
                }
                [_, _, ..] if !self.choices.prefer() => {
                    parts.extend(line.into_iter().map(|cell| Part::Line(vec![cell])))
                }
                _ => parts.push(Part::Line(line)),
            },
        }
    }

    /// The cases start after the line that counts them.
    fn note_cases(&mut self, at: usize) {
        let Outline { layout, variables, .. } = &mut self.outline;
        let singles = variables
            .matching(|it| it.line == variables.line && !it.is_list() && it.sort == Sort::Number);
        let is_said = contains(COUNTS_CASES, &self.sentences[at].tokens);
        let is_announced =
            self.sentences[..at].iter().any(|sentence| contains(ANNOUNCES_CASES, &sentence.tokens));
        let count = match singles[..] {
            _ if layout.cases.is_some() || layout.parts.len() > 1 => None,
            [only] if is_said || is_announced => Some(only),
            _ if is_said => singles.into_iter().find(|&it| {
                variables.all[it].is_called("case") || variables.all[it].is_called("test")
            }),
            _ => None,
        };
        if let Some(count) = count.filter(|_| self.choices.prefer()) {
            layout.cases =
                Some(Cases { count: variables.all[count].name.clone(), start: layout.parts.len() });
        }
    }

    /// Reads a list of the forms that the awaited rows can have, if one starts here.
    fn read_queries(&mut self) -> bool {
        let Some(Awaited::Rows(count)) = self.awaited.clone() else { return false };
        let at = self.outline.roles.len();
        let ahead = 1 + self.heads[at + 1..]
            .iter()
            .take_while(|head| !head.as_ref().is_some_and(Head::starts_new_line))
            .count();
        let sentences = &self.sentences[at..at + ahead];
        if !queries::are_listed(sentences) || !self.choices.prefer() {
            return false;
        }

        let (forms, roles) = queries::read(sentences, &mut self.outline.variables);
        self.outline.layout.parts.push(Part::Queries { count, forms });
        self.outline.roles.extend(roles);
        self.awaited = None;
        true
    }

    /// Lines whose contents were never spelled out, as in "the next n lines describe the maze".
    fn guess_awaited(&mut self) {
        if self.awaited.is_none() {
            return;
        }

        let model = self.model();
        let is_in_rows = model.is_in_rows;
        let variables = &mut self.outline.variables;
        let line =
            CellMaker { variables, choices: self.choices, model, bounded: Vec::new() }.guess();
        match line.is_empty() {
            true => self.awaited = None,
            false => self.place(line, is_in_rows),
        }
    }
}
