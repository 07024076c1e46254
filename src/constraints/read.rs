//! Reads all the lines of a problem's constraints, and settles what depends on more than one line.

use std::collections::BTreeMap;

use super::answer::AnswerRule;
use super::derived::Derived;
use super::expr::Id;
use super::fact::Fact;
use super::graph::Graph;
use super::graph_forms::GraphFinder;
use super::relation::{Op, Relation};
use super::shape::Shape;
use super::{conditional, english, grids, layout, slips};
use crate::base::text::clip;
use crate::base::{Error, Located};
use crate::model::InputSchema;

pub(super) const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 200;
/// How many characters of a line an error quotes.
const LONGEST_QUOTE: usize = 100;

/// What a user can do about a line that is not understood.
pub const UNREAD_HELP: &str = "reword it (`gavel help constraints` has the grammar), \
                               or start the line with `?` to leave it unenforced";

const NO_GRAPH: &str =
    "it needs one list of edges or pair of lists, with bounds like `1 <= u_i, v_i <= N`";

/// What the lines of a problem's `constraints` say.
pub struct Constraints<'a> {
    pub shape: Shape,
    /// Each with the line that states it.
    pub facts: Vec<(Fact, &'a Located)>,
    /// Those that the schema states by itself. Inputs are made to meet them, and not checked for them.
    pub implied: Vec<Fact>,
    /// The graphs that facts speak of.
    pub graphs: Vec<Graph>,
    /// Other pairs that may be edges.
    pub unstated_graphs: Vec<Graph>,
    /// The lines that were not understood, each with the reason. They give no facts.
    pub unread: Vec<(&'a Located, String)>,
}

/// The lines that an input may break: those that start with `?`, and those that allow only inputs
/// with one right answer.
pub fn unenforced(lines: &[Located]) -> Vec<&str> {
    let says_unique = |text: &&str| english::answer_rule(text) == Some(AnswerRule::Unique);
    let texts = lines.iter().map(|line| line.text.as_str());
    let unenforced =
        texts.filter_map(|text| text.strip_prefix('?').or(Some(text).filter(says_unique)));
    unenforced.map(str::trim).collect()
}

impl<'a> Constraints<'a> {
    pub fn read(schema: &InputSchema, lines: &'a [Located]) -> Self {
        let mut shape = Shape::new(schema);
        let mut implied = layout::apply(schema, &mut shape);

        let mut reader = LineReader { shape, facts: Vec::new(), refusals: BTreeMap::new() };
        reader.read_lines(lines);
        reader.define_names();
        reader.refuse_undefined_names();
        let (graphs, unstated_graphs) = reader.find_graphs();

        let LineReader { mut shape, mut facts, refusals } = reader;
        facts.retain(|(_, number)| !refusals.contains_key(number));
        slips::mend(&shape, &mut facts);
        facts.extend(conditional::overall_bounds(&shape, &facts, &implied));

        let stated: Vec<&Fact> = facts.iter().map(|(fact, _)| fact).collect();
        implied.extend(grids::tie_rows(schema, &mut shape, &stated));
        Self {
            shape,
            implied,
            graphs,
            unstated_graphs,
            facts: facts.into_iter().map(|(fact, number)| (fact, &lines[number])).collect(),
            unread: refusals.into_iter().map(|(number, reason)| (&lines[number], reason)).collect(),
        }
    }

    /// The graph with these ends, if the lines bound them like `1 <= u_i, v_i <= N`.
    pub fn graph_with_ends(&self, ends: [Id; 2]) -> Option<Graph> {
        let mut relations = Vec::new();
        for (fact, _) in &self.facts {
            if let Fact::Relation(relation) = fact {
                relations.push(relation);
            }
        }
        Graph::with_ends(&self.shape, &relations, ends)
    }

    /// An error for each line that was not understood.
    pub fn errors(&self) -> Vec<Error> {
        let error = |(line, reason): &(&Located, String)| {
            let quote = clip(&line.text, LONGEST_QUOTE);
            let message = format!("the constraint `{quote}` is not understood: {reason}");
            Error::new(message).at(line.place.clone()).help(UNREAD_HELP)
        };
        self.unread.iter().map(error).collect()
    }
}

/// What has been read so far.
struct LineReader {
    shape: Shape,
    /// Each with the number of its line.
    facts: Vec<(Fact, usize)>,
    /// Why a line was not understood, by its number.
    refusals: BTreeMap<usize, String>,
}

impl LineReader {
    fn read_lines(&mut self, lines: &[Located]) {
        let mut enforced = Vec::new();
        for (number, line) in lines.iter().enumerate() {
            if line.text.is_empty() || line.text.starts_with('?') {
                continue;
            }
            if number >= MOST_LINES || line.text.len() > LONGEST_LINE {
                let reason = format!("the limit is {MOST_LINES} lines of {LONGEST_LINE} bytes");
                self.refusals.insert(number, reason);
            } else if english::answer_rule(&line.text).is_none() {
                enforced.push((number, line.text.as_str()));
            }
        }

        // Lines that name columns go first, since a line above them may use the names.
        let (naming, others): (Vec<_>, Vec<_>) =
            enforced.into_iter().partition(|(_, text)| english::names_columns(&self.shape, text));

        for (number, text) in naming.into_iter().chain(others) {
            match english::read(&mut self.shape, text) {
                Ok(facts) => self.facts.extend(facts.into_iter().map(|fact| (fact, number))),
                Err(reason) => {
                    self.refusals.insert(number, reason);
                }
            }
        }
    }

    /// Finds for each name, like `n`, an equation that gives its value in any input. One
    /// definition may make another possible, as in `n == nums.length` and `m == n - 1`.
    fn define_names(&mut self) {
        while let Some((name, equation)) = self.next_definition() {
            self.shape.define(name, equation);
        }
    }

    fn next_definition(&self) -> Option<(Id, Relation)> {
        self.facts.iter().find_map(|(fact, _)| match fact {
            Fact::Relation(equation) if equation.op == Op::Equal => {
                Some((self.name_defined_by(equation)?, equation.clone()))
            }
            _ => None,
        })
    }

    /// The one undefined name in an equation, if the rest of it is lengths, parameters and defined
    /// names. `n == 5` defines nothing, since it ties `n` to no part of the input.
    fn name_defined_by(&self, equation: &Relation) -> Option<Id> {
        let (undefined, known): (Vec<Id>, Vec<Id>) =
            equation.nodes().into_iter().partition(|&id| self.shape[id].is_undefined_name());
        let [name] = undefined[..] else { return None };

        let can_define = |&id: &Id| {
            let node = &self.shape[id];
            node.is_sequence()
                || node.is_global() && !matches!(node.derived, Some(Derived::Cell(..)))
        };
        (!known.is_empty() && known.iter().all(can_define)).then_some(name)
    }

    /// Settles which lists each fact about a graph speaks of. Gives those graphs, and then the
    /// unstated ones.
    fn find_graphs(&mut self) -> (Vec<Graph>, Vec<Graph>) {
        let mut facts = std::mem::take(&mut self.facts);
        facts.retain(|(_, number)| !self.refusals.contains_key(number));

        let mut finder = GraphFinder {
            shape: &mut self.shape,
            relations: Vec::new(),
            named_ends: None,
            found: Vec::new(),
        };
        for (fact, _) in &facts {
            match fact {
                Fact::Relation(relation) => finder.relations.push(relation),
                Fact::Graph(graph) => finder.named_ends = finder.named_ends.or(graph.ends),
                _ => {}
            }
        }

        for (fact, number) in &facts {
            let settled = match fact {
                Fact::Graph(fact) => finder.settle(fact),
                _ => vec![fact.clone()],
            };
            if settled.is_empty() {
                self.refusals.insert(*number, NO_GRAPH.to_owned());
            }
            self.facts.extend(settled.into_iter().map(|fact| (fact, *number)));
        }

        let unstated = finder.unstated();
        (finder.found, unstated)
    }

    /// Any unknown word is read as a name, so this is where a misspelt parameter is caught.
    fn refuse_undefined_names(&mut self) {
        for (fact, number) in &self.facts {
            let derived = fact.nodes().into_iter().filter_map(|id| self.shape[id].derived.as_ref());
            let in_indices = derived.flat_map(Derived::index_nodes);
            let mut nodes = fact.nodes().into_iter().chain(in_indices).map(|id| &self.shape[id]);
            if let Some(node) = nodes.find(|node| node.is_undefined_name()) {
                let name = &node.name;
                let reason = format!(
                    "`{name}` is no parameter, and no line like `{name} == nums.length` defines it"
                );
                self.refusals.entry(*number).or_insert(reason);
            }
        }
    }
}
