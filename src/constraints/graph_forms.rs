//! Finds what holds the graph that a line speaks of: edges, adjacency lists or an array of parents.

use super::expr::{Expr, Id};
use super::fact::Fact;
use super::graph::{Graph, GraphFact, GraphProperty};
use super::property::{Parents, Property};
use super::relation::{Op, Relation};
use super::shape::Shape;
use crate::model::Type;

/// Parts of the names of parameters.
const NAMES_OF_PARENTS: [&str; 4] = ["par", "manager", "prev", "father"];
const NAMES_OF_NEIGHBOURS: [&str; 4] = ["graph", "adj", "neighb", "friend"];
const NAMES_OF_OTHER_PAIRS: [&str; 4] = ["quer", "interval", "range", "request"];

pub struct GraphFinder<'a> {
    pub shape: &'a mut Shape,
    pub relations: Vec<&'a Relation>,
    /// The ends that some line names, which "the graph" then means in the others.
    pub named_ends: Option<[Id; 2]>,
    pub found: Vec<Graph>,
}

impl GraphFinder<'_> {
    /// What a fact comes to, in terms of the parts that it speaks of. None if there are no such.
    pub fn settle(&mut self, fact: &GraphFact) -> Vec<Fact> {
        let graphs: Vec<Graph> = match fact.ends.or(self.named_ends.filter(|_| fact.list.is_none()))
        {
            Some(ends) => Graph::with_ends(self.shape, &self.relations, ends).into_iter().collect(),
            None if self.shape.is_format && fact.list.is_none() => {
                Graph::find(self.shape, &self.relations).into_iter().collect()
            }
            None => self.graphs_in_rows(fact.list),
        };
        if graphs.is_empty() {
            return self.other_form(fact).into_iter().collect();
        }

        let mut facts = Vec::new();
        for graph in graphs {
            facts.push(Fact::Graph(GraphFact { ends: Some(graph.ends), ..fact.clone() }));
            if self.found.iter().all(|other| other.ends != graph.ends) {
                self.found.push(graph);
            }
        }
        facts
    }

    /// Pairs that may well be edges, though no line says so.
    pub fn unstated(&mut self) -> Vec<Graph> {
        let mut graphs = match self.shape.is_format {
            true => Graph::find(self.shape, &self.relations).into_iter().collect(),
            false => self.graphs_in_rows(None),
        };
        graphs.retain(|graph| self.found.iter().all(|other| other.ends != graph.ends));
        graphs
    }

    /// The graph in the `named` parameter; or else in those called edges, or in the first with one.
    fn graphs_in_rows(&mut self, named: Option<Id>) -> Vec<Graph> {
        let mut lists = self.parameters(named);
        lists.retain(|&list| named.is_some() || !self.is_called(list, &NAMES_OF_OTHER_PAIRS));

        let are_edges = lists.iter().any(|&list| self.is_called(list, &["edge"]));
        lists.retain(|&list| !are_edges || self.is_called(list, &["edge"]));
        let most = if are_edges { lists.len() } else { 1 };
        lists.into_iter().filter_map(|list| self.graph_in_rows(list)).take(most).collect()
    }

    fn graph_in_rows(&mut self, list: Id) -> Option<Graph> {
        let row = self.row_of_integers(list)?;
        let has_fixed_length =
            self.length_of(row).any(|length| matches!(length, Expr::Number(2..)));
        if !has_fixed_length && self.shape[row].columns.len() < 2 {
            return None;
        }

        let mark = self.shape.mark();
        let ends = [self.shape.column(row, 0)?, self.shape.column(row, 1)?];
        let graph = Graph::with_ends(self.shape, &self.relations, ends);
        if graph.is_none() {
            self.shape.forget_since(mark);
        }
        graph
    }

    fn other_form(&self, fact: &GraphFact) -> Option<Fact> {
        use GraphProperty::{Connected, NoCycles, NoRepeatedArcs, NoRepeats};
        let lists = self.parameters(fact.list);

        let is_of_neighbours = |&&list: &&Id| {
            let is_meant = fact.list.is_some() || self.is_called(list, &NAMES_OF_NEIGHBOURS);
            is_meant
                && self
                    .row_of_integers(list)
                    .is_some_and(|row| self.length_of(row).next().is_none())
        };
        if let Some(&list) =
            lists.iter().find(is_of_neighbours).filter(|_| fact.property != NoCycles)
        {
            // An edge may be listed at both of its ends.
            let property = if fact.property == NoRepeats { NoRepeatedArcs } else { fact.property };
            return Some(Fact::Has(list, Property::Adjacency(property)));
        }

        let is_of_parents = |&&list: &&Id| {
            let is_of_integers =
                matches!(&self.shape[list].ty, Type::Vec(item) if matches!(**item, Type::Int(_)));
            is_of_integers && (fact.list.is_some() || self.is_called(list, &NAMES_OF_PARENTS))
        };
        let &list = lists
            .iter()
            .find(is_of_parents)
            .filter(|_| matches!(fact.property, Connected | NoCycles))?;
        let first_vertex = self.shape[list].first_index.unwrap_or(0);
        Some(Fact::Has(
            list,
            Property::Parents(Parents { first_vertex, lists_root: first_vertex < 2 }),
        ))
    }

    fn parameters(&self, named: Option<Id>) -> Vec<Id> {
        named.map_or_else(|| self.shape.all(|node| node.is_parameter()), |list| vec![list])
    }

    fn is_called(&self, list: Id, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.shape[list].name.contains(part))
    }

    fn row_of_integers(&self, list: Id) -> Option<Id> {
        let is_of_integers = |&row: &Id| matches!(&self.shape[row].ty, Type::Vec(item) if matches!(**item, Type::Int(_)));
        self.shape[list].item.filter(is_of_integers).filter(|_| !self.shape.is_format)
    }

    /// What equations say that a row's length is.
    fn length_of(&self, row: Id) -> impl Iterator<Item = &Expr> {
        let equations = self.relations.iter().filter(|relation| relation.op == Op::Equal);
        equations.filter_map(move |Relation { left, right, .. }| {
            match (left.as_node(), right.as_node()) {
                (Some(id), _) if id == row => Some(right),
                (_, Some(id)) if id == row => Some(left),
                _ => None,
            }
        })
    }
}
