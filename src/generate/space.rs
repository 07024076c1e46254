//! The inputs that some constraints allow, in the form in which they are drawn.

use crate::base::{Error, Located, Result, text};
use crate::constraints::{Constraints, Expr, Fact, Id, Op, Range, Relation, Set, Shape, WAYS_OUT};
use crate::model::{InputSchema, Type};

/// No input has more items than this, whatever the constraints allow.
pub const MOST_ITEMS: u64 = 4_000_000;

/// What holds for one node.
#[derive(Clone)]
pub(super) struct Rules {
    pub set: Set,
    pub words: Option<Vec<String>>,
    /// The sequence within which its values differ.
    pub unique_in: Option<Id>,
    pub order: Option<Op>,
    pub is_search_tree: bool,
    /// The links that tie it to other items, or that its range cannot express.
    pub links: Vec<usize>,
}

/// A relation that is more than a fixed bound.
pub(super) struct Link {
    pub relation: Relation,
    pub nodes: Vec<Id>,
    /// The sequences that must have an item for it to say anything.
    guards: Vec<Id>,
}

pub struct InputSpace<'a> {
    pub constraints: Constraints<'a>,
    pub(super) rules: Vec<Rules>,
    pub(super) links: Vec<Link>,
    /// Each node's range over all inputs.
    pub(super) bounds: Vec<Range>,
    /// The nodes of which an input has one, sizes first: the order in which they are drawn.
    pub(super) globals: Vec<Id>,
    /// The nodes that count items: lengths, and the numbers that equal or bound one.
    pub(super) is_size: Vec<bool>,
    /// Whether drawing within the ranges is not enough to meet every fact.
    pub(super) needs_check: bool,
}

impl<'a> InputSpace<'a> {
    /// The errors name each line that stands in the way.
    pub fn new(schema: &InputSchema, lines: &'a [Located]) -> Result<Self, Vec<Error>> {
        let constraints = Constraints::read(schema, lines);
        if !constraints.unread.is_empty() {
            return Err(constraints.errors());
        }
        let shape = &constraints.shape;
        let rules = Rules {
            set: Set::of([Range::ALL]),
            words: None,
            unique_in: None,
            order: None,
            is_search_tree: false,
            links: Vec::new(),
        };
        let natural = |id: Id| match shape[id].ty {
            Type::Bool => Range::new(0, 1),
            _ if shape[id].item.is_some() => Range::new(0, Range::FAR),
            _ => Range::ALL,
        };
        let count = shape.nodes.len();
        let (rules, bounds) = (vec![rules; count], (0..count).map(natural).collect());
        let (links, globals, is_size) = Default::default();
        let mut space =
            Self { constraints, rules, links, bounds, globals, is_size, needs_check: false };
        space.take_facts().map_err(|error| vec![error])?;
        let unbounded = space.unbounded();
        if !unbounded.is_empty() {
            return Err(unbounded);
        }
        space.finish().map_err(|error| vec![error])?;
        Ok(space)
    }

    pub fn shape(&self) -> &Shape {
        &self.constraints.shape
    }

    fn take_facts(&mut self) -> Result<()> {
        for (fact, line) in self.constraints.facts.clone() {
            let mut is_possible = true;
            match fact {
                Fact::Relation(relation) => self.take_relation(relation),
                Fact::Among(id, set) => match self.rules[id].set.meet(&set) {
                    Some(both) => self.rules[id].set = both,
                    None => self.needs_check = true,
                },
                Fact::Words(id, mut words) => {
                    words.retain(|word| {
                        self.rules[id].words.as_ref().is_none_or(|earlier| earlier.contains(word))
                    });
                    is_possible = !words.is_empty();
                    (self.rules[id].words, self.needs_check) = (Some(words), true);
                }
                Fact::Unique(id, scope) => {
                    (self.rules[id].unique_in, self.needs_check) = (Some(scope), true)
                }
                Fact::Ordered(id, op) => {
                    let is_strict = matches!(op, Op::Less | Op::Greater);
                    self.shape()[id]
                        .item
                        .filter(|_| is_strict)
                        .into_iter()
                        .for_each(|item| self.rules[item].unique_in = Some(id));
                    (self.rules[id].order, self.needs_check) = (Some(op), true);
                }
                Fact::Differ(..) => self.needs_check = true,
                Fact::SearchTree(id) => {
                    self.shape()[id]
                        .item
                        .into_iter()
                        .for_each(|item| self.rules[item].unique_in = Some(id));
                    (self.rules[id].is_search_tree, self.needs_check) = (true, true);
                }
            }
            if let Some(id) = self.settle().err().or((!is_possible).then_some(0)) {
                let message = format!(
                    "the constraint `{}` contradicts the others: it leaves no value for {}",
                    line.text,
                    self.shape()[id].quantity()
                );
                return Err(Error::new(message).at(line.place.clone()).help(WAYS_OUT));
            }
        }
        Ok(())
    }

    fn take_relation(&mut self, relation: Relation) {
        let nodes = relation.nodes();
        let is_bound = matches!(
            (&relation.left, &relation.right),
            (Expr::Node(_), Expr::Number(_)) | (Expr::Number(_), Expr::Node(_))
        );
        if is_bound && relation.op != Op::Unequal {
            self.bounds[nodes[0]] = relation.narrowed(nodes[0], &self.bounds, &[]);
            return;
        }
        let items: Vec<Id> =
            nodes.iter().copied().filter(|&id| !self.shape()[id].is_global()).collect();
        // A plain comparison with globals is settled by the item's range, once they are drawn.
        let is_alone = |side: &Expr, other: &Expr| {
            let mut is_global = true;
            other.visit(&mut |part| is_global &= !matches!(part, Expr::Index(_)) && part != side);
            matches!((side, &items[..]), (Expr::Node(id), [only]) if id == only) && is_global
        };
        if !items.is_empty()
            && (relation.op == Op::Unequal
                || !is_alone(&relation.left, &relation.right)
                    && !is_alone(&relation.right, &relation.left))
        {
            items.iter().for_each(|&id| self.rules[id].links.push(self.links.len()));
            self.needs_check = true;
        }
        let guards = items.iter().flat_map(|&id| self.shape().ancestors(id)).collect();
        self.links.push(Link { relation, nodes, guards });
    }

    /// Narrows the bounds over all inputs. Some contradictions, like `a < b` and `b < a`, close a
    /// range only a step at a time; those are found when no input can be drawn.
    fn settle(&mut self) -> Result<(), Id> {
        let mut bounds = std::mem::take(&mut self.bounds);
        let settled = self.narrow(&mut bounds, 12, true);
        self.bounds = bounds;
        let empty = (0..self.bounds.len()).find(|&id| self.bounds[id].is_empty());
        settled.and(empty.map_or(Ok(()), Err))
    }

    /// Narrows `ranges` by every link, until nothing changes or `rounds` are done. It fails on a
    /// global that is left with no value; an item with none just means that its list is empty.
    pub(super) fn narrow(
        &self,
        ranges: &mut [Range],
        rounds: usize,
        is_first: bool,
    ) -> Result<(), Id> {
        let shape = self.shape();
        for _ in 0..if self.links.is_empty() && !is_first { 0 } else { rounds } {
            let mut changed = false;
            let mut update = |ranges: &mut [Range], id: Id, range: Range| {
                if range != ranges[id] {
                    (ranges[id], changed) = (self.rules[id].set.hull(range), true);
                }
                if ranges[id].is_empty() && (is_first || shape[id].is_global()) {
                    Err(id)
                } else {
                    Ok(())
                }
            };
            for link in &self.links {
                for &id in &link.nodes {
                    let applies = |&list: &Id| {
                        ranges[list].low > 0 || shape.ancestors(id).any(|own| own == list)
                    };
                    let is_open = link.nodes.iter().all(|&id| !ranges[id].is_empty());
                    if is_open
                        && (shape[id].is_name() && is_first || link.guards.iter().all(applies))
                    {
                        update(ranges, id, link.relation.narrowed(id, ranges, &[]))?;
                    }
                }
                if link.guards.is_empty() && !link.relation.may_hold(ranges, &[]) {
                    return Err(link.nodes[0]);
                }
            }
            for (id, node) in shape.nodes.iter().enumerate() {
                if is_first {
                    update(ranges, id, self.rules[id].set.hull(ranges[id]))?;
                }
                let Some(item) = node.item else { continue };
                for &(_, column) in &node.columns {
                    update(ranges, column, ranges[column].meet(ranges[item]))?;
                }
                let is_counted =
                    self.rules[item].unique_in == Some(id) && shape[item].item.is_none();
                if is_counted || ranges[item].is_empty() {
                    let values =
                        self.rules[item].set.count(ranges[item]).min(Range::FAR as u128) as i128;
                    update(ranges, id, ranges[id].meet(Range::new(0, values)))?;
                }
            }
            if !changed {
                break;
            }
        }
        Ok(())
    }

    /// Whether any input has a value that is drawn for this node.
    pub(super) fn is_drawn(&self, id: Id) -> bool {
        let shape = self.shape();
        let is_replaced = |list: Id| {
            shape[list].item == Some(id)
                && (0..self.bounds[list].high.min(1001))
                    .all(|at| shape[list].columns.iter().any(|&(own, _)| own as i128 == at))
        };
        let is_hidden = |list: Id| self.rules[list].words.is_some() || self.bounds[list].high == 0;
        let is_defined = !shape[id].is_name() || shape[id].definition.is_some();
        is_defined
            && self.rules[id].words.is_none()
            && !shape[id].parent.is_some_and(is_replaced)
            && !shape.ancestors(id).any(is_hidden)
    }

    fn unbounded(&self) -> Vec<Error> {
        let shape = self.shape();
        let error = |id: Id| {
            let (node, Range { low, high }) = (&shape[id], self.bounds[id]);
            let is_unsigned = matches!(node.ty, Type::Int(int) if !int.is_signed());
            let lacks = match (low < -Range::FAR / 2 && !is_unsigned, high > Range::FAR / 2) {
                _ if node.is_name() || !self.is_drawn(id) => return None,
                (false, false) => return None,
                _ if node.ty == Type::Char => "no alphabet",
                (true, true) => "no bounds",
                (true, false) => "no lower bound",
                (false, true) => "no upper bound",
            };
            let example = match (&node.ty, node.parent) {
                (Type::Char, Some(string)) => {
                    format!("{} consists of lowercase English letters", shape[string].name)
                }
                (Type::Char, None) => format!("{} is a lowercase English letter", node.name),
                _ => format!("1 <= {} <= 100", node.quantity()),
            };
            let error = Error::new(format!("{} has {lacks} in `constraints`", node.quantity()));
            Some(error.help(format!(
                "add a line like \"{example}\", or set `generator`; a line that starts with `?` \
                 bounds nothing"
            )))
        };
        (0..shape.nodes.len()).filter_map(error).collect()
    }

    /// Fits the bounds to the types, and works out the order of drawing.
    fn finish(&mut self) -> Result<()> {
        for id in 0..self.bounds.len() {
            let node = &self.constraints.shape[id];
            match node.ty {
                Type::Int(int) => {
                    self.bounds[id] = self.bounds[id]
                        .meet(Range::new(int.min(), int.max().min(Range::FAR as u128) as i128))
                }
                Type::Float => self.rules[id].set = Set::strided(2, 0),
                _ => {}
            }
        }
        self.settle().map_err(|id| {
            let node = &self.shape()[id];
            Error::new(format!(
                "the constraints leave {} no value that fits {}",
                node.quantity(),
                node.ty
            ))
            .help("widen its type in the signature, or reword them")
        })?;
        let shape = &self.constraints.shape;
        if let Some(id) = (0..shape.nodes.len())
            .find(|&id| shape[id].item.is_some() && self.bounds[id].low > MOST_ITEMS.into())
        {
            let most = text::grouped(MOST_ITEMS);
            return Err(Error::new(format!(
                "{} is past the limit of {most} items",
                shape[id].quantity()
            ))
            .help("lower it, or set `generator`"));
        }
        self.is_size =
            shape.nodes.iter().map(|node| node.item.is_some() || node.is_name()).collect();
        for link in self.links.iter().filter(|link| link.relation.op == Op::Equal) {
            if link.nodes.iter().any(|&id| self.is_size[id]) {
                link.nodes
                    .iter()
                    .filter(|&&id| shape[id].is_global())
                    .for_each(|&id| self.is_size[id] = true);
            }
        }
        self.globals = shape
            .all(|node| node.is_global())
            .into_iter()
            .filter(|&id| self.is_drawn(id))
            .collect();
        self.globals.sort_by_key(|&id| (!self.is_size[id], shape[id].is_name()));
        Ok(())
    }

    /// The groups of sequences whose lengths are tied, and so must be cut together.
    pub fn tied_lengths(&self) -> Vec<Vec<Id>> {
        let mut groups: Vec<Vec<Id>> =
            self.shape().all(|node| node.item.is_some()).into_iter().map(|id| vec![id]).collect();
        for link in self.links.iter().filter(|link| link.relation.op == Op::Equal) {
            let tied =
                groups.extract_if(.., |group| group.iter().any(|id| link.nodes.contains(id)));
            let merged: Vec<Id> = tied.flatten().chain(link.nodes.iter().copied()).collect();
            groups.push(merged);
        }
        for group in &mut groups {
            group
                .retain(|&id| self.shape()[id].item.is_some() && self.shape()[id].ty != Type::Tree);
            group.sort_unstable();
            group.dedup();
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The value that a node's are shrunk towards.
    pub fn simplest(&self, id: Id) -> i128 {
        let plainest = if self.shape()[id].ty == Type::Char && self.rules[id].set.contains(97) {
            97
        } else {
            0
        };
        self.rules[id].set.nearest(self.bounds[id], plainest).unwrap_or(0)
    }

    /// The allowed value nearest to `number`.
    pub fn nearest(&self, id: Id, number: i128) -> i128 {
        self.rules[id].set.nearest(self.bounds[id], number).unwrap_or(number)
    }
}
