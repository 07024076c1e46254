//! Turns the facts that the constraints state into an [`InputSpace`].

use super::{Dependency, Domain, InputSpace, MOST_ITEMS, Structure};
use crate::base::{Error, Located, Result, text};
use crate::constraints::{Constraints, Expr, Fact, Id, Op, Range, Relation, Set, UNREAD_HELP};
use crate::model::{InputSchema, Type};

impl<'a> InputSpace<'a> {
    /// The errors name each line that stands in the way.
    pub fn new(schema: &InputSchema, lines: &'a [Located]) -> Result<Self, Vec<Error>> {
        let constraints = Constraints::read(schema, lines);
        if !constraints.unread.is_empty() {
            return Err(constraints.errors());
        }

        let mut space = Self::without_facts(constraints);
        space.add_facts().map_err(|error| vec![error])?;

        let unbounded: Vec<Error> = space.ids().filter_map(|id| space.missing_bound(id)).collect();
        if !unbounded.is_empty() {
            return Err(unbounded);
        }

        space.fit_to_types().map_err(|error| vec![error])?;
        space.check_lengths().map_err(|error| vec![error])?;
        space.find_counts();
        space.order_globals();
        Ok(space)
    }

    fn without_facts(constraints: Constraints<'a>) -> Self {
        let mut domains = Vec::new();
        let mut bounds = Vec::new();
        for node in &constraints.shape.nodes {
            let structure = match node.ty {
                Type::Tree => Structure::Tree,
                _ if node.item.is_some() => Structure::List,
                _ => Structure::Scalar,
            };
            let mut domain = Domain::of(structure);
            if node.is_in_format && node.ty == Type::Char {
                domain.set = characters_of_words();
            }
            domains.push(domain);

            bounds.push(match node.ty {
                Type::Bool => Range::new(0, 1),
                _ if node.item.is_some() => Range::new(0, Range::FAR),
                _ => Range::ALL,
            });
        }

        Self {
            needs_check: constraints.shape.nodes.iter().any(|node| node.guard.is_some()),
            constraints,
            domains,
            bounds,
            is_count: Vec::new(),
            dependencies: Vec::new(),
            quotas: Vec::new(),
            budgets: Vec::new(),
            graphs: Vec::new(),
            arrangements: Vec::new(),
            distinct_rows: Vec::new(),
            globals: Vec::new(),
        }
    }

    /// Adds the facts one at a time, so that a contradiction is blamed on the line that brings it.
    fn add_facts(&mut self) -> Result<()> {
        // A format alone leaves room for some input, so these contradict nothing.
        for fact in self.constraints.implied.clone() {
            let _ = self.add_fact(fact);
        }

        // What follows from the others depends on the bounds of the items.
        let mut facts = self.constraints.facts.clone();
        facts.sort_by_key(|(fact, _)| match fact {
            Fact::Sum(_) | Fact::Count(_) | Fact::Graph(_) | Fact::DistinctRows(_) => 2,
            Fact::Has(..) | Fact::Link(_) => 1,
            _ => 0,
        });

        for (fact, line) in facts {
            if let Err(id) = self.add_fact(fact).and_then(|()| self.narrow_bounds()) {
                return Err(self.contradiction(line, id));
            }
        }

        self.bound_calls();
        self.bound_derived_numbers();
        self.add_unstated_graphs();
        let Err(id) = self.narrow_bounds() else { return Ok(()) };

        let has_derived =
            |fact: &Fact| fact.nodes().iter().any(|&id| self.shape()[id].derived.is_some());
        let blamed = self.constraints.facts.iter().find(|(fact, _)| has_derived(fact));
        blamed.map_or(Ok(()), |(_, line)| Err(self.contradiction(line, id)))
    }

    fn contradiction(&self, line: &Located, id: Id) -> Error {
        let message = format!(
            "the constraint `{}` contradicts the others: it leaves no value for {}",
            line.text,
            self.shape()[id].quantity()
        );
        Error::new(message).at(line.place.clone()).help(UNREAD_HELP)
    }

    /// Fails with a node that is left with no value.
    fn add_fact(&mut self, fact: Fact) -> Result<(), Id> {
        self.needs_check |=
            !matches!(fact, Fact::Relation(_) | Fact::Among(..) | Fact::Sum(_) | Fact::Ragged);
        match fact {
            Fact::Relation(relation) => self.add_relation(relation),
            Fact::Among(id, set) => self.restrict(id, &set),
            Fact::Words(id, words) => self.add_words(id, words)?,
            Fact::Unique(id, sequence) => self.domains[id].unique_in = Some(sequence),
            Fact::Ordered(id, op) => self.add_order(id, op),
            Fact::SearchTree(id) => {
                self.domains[id].structure = Structure::SearchTree;
                self.make_items_unique(id);
            }
            Fact::DistinctRows(items) => self.add_distinct_rows(items),
            Fact::Sum(sum) => self.add_sum(sum),
            Fact::Count(count) => self.add_count(count),
            Fact::Prime(id) => {
                self.domains[id].is_prime = true;
                self.bounds[id] = self.bounds[id].meet(Range::new(2, Range::FAR));
            }
            Fact::Has(..) | Fact::Link(_) | Fact::Calls(_) => self.add_arrangement(fact),
            Fact::Ragged => {}
            Fact::Graph(graph) => self.add_graph_fact(graph),
            // Few inputs break it, so it is left to the check of the whole input.
            Fact::Differ(..) => {}
        }
        Ok(())
    }

    pub(super) fn restrict(&mut self, id: Id, set: &Set) {
        match self.domains[id].set.meet(set) {
            Some(both) => self.domains[id].set = both,
            None => self.needs_check = true,
        }
    }

    fn add_words(&mut self, id: Id, mut words: Vec<String>) -> Result<(), Id> {
        if let Structure::Word(earlier) = &self.domains[id].structure {
            words.retain(|word| earlier.contains(word));
        }
        if words.is_empty() {
            return Err(id);
        }

        words.sort_by_key(|word| word.chars().count());
        self.domains[id].structure = Structure::Word(words);
        Ok(())
    }

    fn add_order(&mut self, id: Id, op: Op) {
        let structure = &mut self.domains[id].structure;
        if matches!(structure, Structure::List | Structure::Ordered(_)) {
            *structure = Structure::Ordered(op);
        }
        if matches!(op, Op::Less | Op::Greater) {
            self.make_items_unique(id);
        }
    }

    fn make_items_unique(&mut self, sequence: Id) {
        if let Some(item) = self.shape()[sequence].item {
            self.domains[item].unique_in = Some(sequence);
        }
    }

    fn add_distinct_rows(&mut self, mut items: Vec<Id>) {
        self.add_graph_for_pairs(&items);
        items.sort_by_key(|&item| self.shape()[item].param);
        self.distinct_rows.push(items);
    }

    pub(super) fn add_relation(&mut self, relation: Relation) {
        let nodes = relation.nodes();
        if nodes.is_empty() && self.shape().is_format {
            return;
        }
        if relation.is_fixed_bound() {
            self.bounds[nodes[0]] = relation.narrowed(nodes[0], &self.bounds, &[]);
            return;
        }

        let items: Vec<Id> =
            nodes.iter().copied().filter(|&id| !self.shape()[id].is_global()).collect();
        let is_met_by_ranges = match items[..] {
            [] => true,
            [item] => bounds_all_items_alike(&relation, item),
            _ => false,
        };
        if !is_met_by_ranges {
            for &item in &items {
                self.domains[item].item_dependencies.push(self.dependencies.len());
            }
            self.needs_check = true;
        }

        let enclosing = items.iter().flat_map(|&id| self.shape().ancestors(id)).collect();
        let is_guarded = items.iter().any(|&id| self.shape().is_guarded(id));
        self.dependencies.push(Dependency { relation, nodes, enclosing, is_guarded });
    }

    /// The error for a node that cannot be drawn, because its range has no end.
    fn missing_bound(&self, id: Id) -> Option<Error> {
        let node = &self.shape()[id];
        // A format's list is as long as its numbers say, so it is they that lack the bound.
        if node.is_name() || node.count.is_some() || !self.is_drawn(id) {
            return None;
        }

        let is_unsigned = matches!(node.ty, Type::Int(int) if !int.is_signed());
        let lacks_lower = self.bounds[id].low < -Range::FAR / 2 && !is_unsigned;
        let lacks_upper = self.bounds[id].high > Range::FAR / 2;
        let lack = match (lacks_lower, lacks_upper) {
            (false, false) => return None,
            _ if node.ty == Type::Char => "no alphabet",
            (true, true) => "no bounds",
            (true, false) => "no lower bound",
            (false, true) => "no upper bound",
        };

        let example = match (&node.ty, node.parent) {
            (Type::Char, Some(string)) => {
                format!("{} consists of lowercase English letters", self.shape()[string].name)
            }
            (Type::Char, None) => format!("{} is a lowercase English letter", node.name),
            _ if self.shape().calls == Some(id) => "At most 100 calls will be made".to_owned(),
            _ => format!("1 <= {} <= 100", node.quantity()),
        };
        let error = Error::new(format!("{} has {lack} in `constraints`", node.quantity()));
        let help =
            format!("add a line like \"{example}\" (one that starts with `?` bounds nothing)");
        Some(error.help(match self.likely_slip_in_format(id) {
            Some(mend) => format!("{mend}; or else {help}"),
            None => help,
        }))
    }

    /// A slip can leave a format with a name that was never meant to be one. This is its mend.
    fn likely_slip_in_format(&self, id: Id) -> Option<String> {
        let node = &self.shape()[id];
        let (stem, subscript) = node.name.split_once('_').filter(|_| node.is_in_format)?;

        if node.is_global() && !self.shape().find(subscript).is_empty() {
            let first = format!("{stem}_1");
            Some(format!(
                "if it is the last of many, put dots or a line with `:` between {first} and it"
            ))
        } else if node.depth() == 1 && stem.chars().count() > 1 {
            Some(format!(
                "if `{stem}` is a block, define it under [format]: see `gavel help formats`"
            ))
        } else {
            None
        }
    }

    fn fit_to_types(&mut self) -> Result<()> {
        for id in self.ids() {
            match self.shape()[id].ty {
                Type::Int(int) => {
                    let most = int.max().min(Range::FAR as u128) as i128;
                    self.bounds[id] = self.bounds[id].meet(Range::new(int.min(), most));
                }
                // A float is held as an integer: see `FLOAT_SCALE`. The even ones are the floats that can be
                // drawn. An odd one stands for all that lies between two of those, so that `<` is exact.
                Type::Float => self.restrict(id, &Set::strided(2, 0)),
                _ => {}
            }
        }

        self.narrow_bounds().map_err(|id| {
            let node = &self.shape()[id];
            let message =
                format!("the constraints leave {} no value that fits {}", node.quantity(), node.ty);
            Error::new(message).help("widen its type in the signature, or reword them")
        })
    }

    fn check_lengths(&self) -> Result<()> {
        let is_too_long =
            |&id: &Id| self.is_sequence(id) && self.bounds[id].low > MOST_ITEMS.into();
        let Some(id) = self.ids().find(is_too_long) else { return Ok(()) };

        let quantity = self.shape()[id].quantity();
        let message =
            format!("{quantity} is past the limit of {} items", text::grouped(MOST_ITEMS));
        Err(Error::new(message).help("lower it"))
    }
}

/// A space would cut a format's string in two.
fn characters_of_words() -> Set {
    let first_visible = i128::from(b'!');
    Set::of([Range::new(first_visible, Range::FAR)])
}

/// Whether it is like `nums[i] < n - 1`, which is one range for all the items once the globals are
/// drawn. `item` is its only node that is not global.
fn bounds_all_items_alike(relation: &Relation, item: Id) -> bool {
    let item = Expr::Node(item);
    let limit = match (&relation.left, &relation.right) {
        (side, limit) | (limit, side) if *side == item => limit,
        _ => return false,
    };

    let mut varies = false;
    limit.visit(&mut |part| varies |= matches!(part, Expr::Index(_)) || *part == item);
    !varies && relation.op != Op::Unequal
}
