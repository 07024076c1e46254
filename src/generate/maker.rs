//! Builds one input that meets the constraints, leaving each open choice to a [`Chooser`].

use std::collections::HashSet;

use super::space::{InputSpace, MOST_ITEMS};
use crate::constraints::{Id, Op, Range, Reading, Set};
use crate::model::{Type, Value, tree, wire};

pub(super) trait Chooser {
    /// Whether to try again after a choice that breaks a constraint, rather than give the input up.
    const RETRIES: bool = true;

    /// One of the members of `set` in `range`, of which there is at least one. `tries` counts the
    /// choices for this same place that have been turned down.
    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128>;

    /// A number below `count`.
    fn index(&mut self, count: usize) -> usize;

    /// Whether a tree's next slot holds a node, where both are possible. `open` counts the slots
    /// that are waiting, this one among them.
    fn has_node(&mut self, _slot: usize, _open: usize) -> bool {
        self.index(2) == 1
    }

    /// An order for a list that need have none.
    fn order(&mut self) -> Option<Op> {
        None
    }

    /// Whether to go on, now that the globals are drawn.
    fn accepts(&mut self, _ranges: &[Range]) -> bool {
        true
    }
}

const TRIES: u32 = 30;

pub(super) struct Maker<'a, C> {
    space: &'a InputSpace<'a>,
    chooser: &'a mut C,
    /// Each node's range in this input.
    ranges: Vec<Range>,
    /// The same, but a single number for what has been drawn at the current indices.
    current: Vec<Range>,
    indices: Vec<usize>,
    seen: Vec<HashSet<Vec<u8>>>,
    input: Vec<Value>,
    room: u64,
}

impl<'a, C: Chooser> Maker<'a, C> {
    /// `ranges` are the space's bounds, or narrower. `None` if the choices led nowhere.
    pub fn make(
        space: &'a InputSpace<'a>,
        ranges: &[Range],
        chooser: &'a mut C,
    ) -> Option<Vec<Value>> {
        let mut ranges = ranges.to_vec();
        for &id in &space.globals {
            if !ranges[id].is_point() {
                let before = ranges.clone();
                (0..if C::RETRIES { TRIES } else { 1 }).find_map(|tries| {
                    ranges.copy_from_slice(&before);
                    ranges[id] = Range::point(chooser.number(
                        id,
                        &space.rules[id].set,
                        ranges[id],
                        tries,
                    )?);
                    space.narrow(&mut ranges, 4, false).ok()
                })?;
            }
        }
        chooser.accepts(&ranges).then_some(())?;
        let (current, seen) = if space.needs_check {
            (ranges.clone(), vec![HashSet::new(); ranges.len()])
        } else {
            Default::default()
        };
        let input = Vec::with_capacity(space.shape().params.len());
        let mut maker = Self {
            space,
            chooser,
            ranges,
            current,
            indices: Vec::new(),
            seen,
            input,
            room: MOST_ITEMS,
        };
        for &param in &space.shape().params {
            let value = maker.value(param, maker.ranges[param], 0)?;
            maker.input.push(value);
        }
        // The width of rows that do not exist changes nothing, so only one of its values counts.
        let is_repeat = !C::RETRIES
            && space.shape().names.iter().any(|&name| {
                let is_open = || {
                    !Reading { shape: space.shape(), input: &maker.input }.globals()[name]
                        .is_point()
                };
                maker.ranges[name].low != space.bounds[name].low
                    && maker.ranges.iter().any(|range| range.high == 0)
                    && is_open()
            });
        (!is_repeat && (!space.needs_check || space.constraints.broken_by(&maker.input).is_none()))
            .then_some(maker.input)
    }

    fn value(&mut self, id: Id, range: Range, tries: u32) -> Option<Value> {
        let (node, rules) = (&self.space.shape()[id], &self.space.rules[id]);
        if let Some(words) = &rules.words {
            return Some(Value::Str(words[self.chooser.index(words.len())].clone()));
        }
        let number = self.number(id, range, tries)?;
        let Some(item) = node.item else { return Some(node.value(number)) };
        self.room = self.room.checked_sub(u64::try_from(number).ok()?)?;
        let mut items = self.items(id, item, number as usize)?;
        let is_free = || {
            node.columns.is_empty()
                && self.space.rules[item].links.is_empty()
                && node.ty != Type::Tree
        };
        match rules
            .order
            .or_else(|| (items.len() > 1 && is_free()).then(|| self.chooser.order()).flatten())
        {
            Some(Op::Less | Op::AtMost) if C::RETRIES => items.sort_unstable_by(Value::order),
            Some(Op::Greater | Op::AtLeast) if C::RETRIES => {
                items.sort_unstable_by(|a, b| b.order(a))
            }
            _ => {}
        }
        Some(match node.ty {
            Type::String => Value::string(&items),
            Type::Tree => Value::List(self.plant(items, rules.is_search_tree)),
            _ => Value::List(items),
        })
    }

    /// A node's value or length, in keeping with the items that it is linked to.
    #[inline]
    fn number(&mut self, id: Id, mut range: Range, tries: u32) -> Option<i128> {
        let (space, rules) = (self.space, &self.space.rules[id]);
        let general = space.shape()[id]
            .parent
            .and_then(|list| space.shape()[list].item)
            .filter(|&item| item != id);
        let links = || {
            [Some(id), general].into_iter().flatten().flat_map(|own| {
                space.rules[own].links.iter().map(move |&link| (own, &space.links[link]))
            })
        };
        for (own, link) in links() {
            let reading = Reading { shape: space.shape(), input: &self.input };
            for &other in link.nodes.iter().filter(|&&other| {
                space.shape()[other].param != space.shape()[id].param
                    && !space.shape()[other].is_global()
            }) {
                let drawn = reading
                    .at(other, &self.indices)
                    .map(|value| Range::point(space.shape()[other].measure(value)));
                self.current[other] = drawn.unwrap_or(Range::ALL).meet(
                    if space.shape()[other].param > space.shape()[id].param {
                        self.ranges[other]
                    } else {
                        Range::ALL
                    },
                );
            }
            self.current[own] = range;
            range = link.relation.narrowed(own, &self.current, &self.indices);
        }
        let set = general.map_or(&rules.set, |item| {
            if rules.set.count(range) < space.rules[item].set.count(range) {
                &rules.set
            } else {
                &space.rules[item].set
            }
        });
        (set.count(range) > 0).then_some(())?;
        for tries in tries..if C::RETRIES { tries + TRIES } else { tries + 1 } {
            let number = if range.is_point() && C::RETRIES {
                range.low
            } else {
                self.chooser.number(id, set, range, tries)?
            };
            if !space.needs_check {
                return Some(number);
            }
            [Some(id), general]
                .into_iter()
                .flatten()
                .for_each(|own| self.current[own] = Range::point(number));
            if links().all(|(_, link)| link.relation.may_hold(&self.current, &self.indices)) {
                return Some(number);
            }
        }
        None
    }

    fn items(&mut self, list: Id, item: Id, length: usize) -> Option<Vec<Value>> {
        let (space, mut items) = (self.space, Vec::<Value>::with_capacity(length));
        let (node, rules) = (&space.shape()[list], &space.rules[list]);
        if !space.needs_check && node.columns.is_empty() {
            for _ in 0..length {
                items.push(self.value(item, self.ranges[item], 0)?);
            }
            return Some(items);
        }
        for id in
            (0..self.seen.len()).filter(|&id| space.shape().ancestors(id).any(|own| own == list))
        {
            self.current[id] = self.ranges[id];
            if space.rules[id].unique_in == Some(list) {
                self.seen[id].clear();
            }
        }
        let is_plain = space.shape()[item].item.is_none() && node.columns.is_empty();
        let (set, count) = (&space.rules[item].set, space.rules[item].set.count(self.ranges[item]));
        // Where most values are needed, drawing until a new one comes up would take too long.
        if C::RETRIES
            && is_plain
            && space.rules[item].unique_in == Some(list)
            && space.rules[item].links.is_empty()
            && count <= 4 * length as u128
        {
            let mut ranks: Vec<u128> = (0..count).collect();
            let mut draw =
                || (!ranks.is_empty()).then(|| ranks.swap_remove(self.chooser.index(ranks.len())));
            return (0..length)
                .map(|_| Some(space.shape()[item].value(set.nth(self.ranges[item], draw()?))))
                .collect();
        }
        for at in 0..length {
            let id = node
                .columns
                .iter()
                .find(|&&(position, _)| position == at)
                .map_or(item, |&(_, column)| column);
            let mut range = self.ranges[id];
            // Enumeration keeps the order as it goes; the others sort afterwards.
            let order = items
                .last()
                .zip(rules.order)
                .filter(|&(_, op)| !C::RETRIES || matches!(op, Op::Equal | Op::Unequal));
            let order = order.or(items
                .last()
                .filter(|_| rules.is_search_tree && !C::RETRIES)
                .map(|last| (last, Op::Less)));
            if let Some((last, op)) = order.filter(|_| is_plain) {
                range = range
                    .meet(op.flipped().allows(Range::point(space.shape()[item].measure(last))));
            }
            self.indices.push(at);
            let value = (0..if C::RETRIES { TRIES } else { 1 }).find_map(|tries| {
                let value = self.value(id, range, tries)?;
                let is_in_order = order.is_none_or(|(last, op)| op.holds(last.order(&value)));
                (is_in_order
                    && self.is_new(id, &value)
                    && (id == item || self.is_new(item, &value)))
                .then_some(value)
            });
            self.indices.pop();
            items.push(value?);
        }
        Some(items)
    }

    fn is_new(&mut self, id: Id, value: &Value) -> bool {
        self.space.rules[id].unique_in.is_none() || {
            let mut bytes = Vec::new();
            wire::encode(value, &self.space.shape()[id].ty, &mut bytes);
            self.seen[id].insert(bytes)
        }
    }

    /// A tree with these values, as slots in level order.
    fn plant(&mut self, values: Vec<Value>, is_search_tree: bool) -> Vec<Value> {
        let (mut slots, mut open) = (Vec::with_capacity(2 * values.len()), 1);
        for value in values {
            while open > 1 && !self.chooser.has_node(slots.len(), open) {
                slots.push(Value::Null);
                open -= 1;
            }
            slots.push(value);
            open += 1;
        }
        if is_search_tree {
            tree::sort(&mut slots);
        }
        slots
    }
}
