//! Makes one part of an input from another's values.

use crate::constraints::link::{Link, LinkKind, is_among, is_subsequence, sorted};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn make_link(&mut self, link: Link) {
        let wholes = self.view().values(link.whole);
        match link.kind {
            LinkKind::Member => self.make_members(link, sorted(wholes)),
            LinkKind::Stranger => self.make_strangers(link, &sorted(wholes)),
            LinkKind::Shared if link.holds(&self.view()) => {}
            LinkKind::Shared => self.share_one(link, &wholes),
            LinkKind::Anagram | LinkKind::Subsequence | LinkKind::Traversal(_) => {
                let Some(whole) = wholes.first().map(Value::cells) else { return };
                self.edit_each(link.part, |builder, _, items| match link.kind {
                    LinkKind::Anagram => builder.make_anagram(items, &whole),
                    LinkKind::Traversal(orders) if C::STRATEGY == Strategy::Drawing => {
                        *items = orders.walk(&whole, |_, _| builder.chooser.index(2) == 0);
                    }
                    LinkKind::Traversal(orders) => *items = orders.nearest(&whole, items),
                    _ => builder.make_subsequence(items, &whole),
                });
            }
        }
    }

    /// Replaces each value that the whole lacks, by one that is not in use while there are such.
    fn make_members(&mut self, link: Link, mut known: Vec<Value>) {
        known.dedup();
        let mut values = self.view().values(link.part);
        let used = sorted(values.clone());

        let mut spares = self.any_order(known.len());
        spares.sort_by_key(|&at| is_among(&known[at], &used));
        let mut spares = spares.into_iter().cycle();

        for value in values.iter_mut().filter(|value| !is_among(value, &known)) {
            let Some(spare) = spares.next() else { return };
            *value = known[spare].clone();
        }
        self.rewrite(link.part, values);
    }

    fn share_one(&mut self, link: Link, known: &[Value]) {
        let mut values = self.view().values(link.part);
        if !values.is_empty() && !known.is_empty() {
            let at = self.pick(values.len(), 0);
            values[at] = known[self.pick(known.len(), 0)].clone();
            self.rewrite(link.part, values);
        }
    }

    fn make_strangers(&mut self, link: Link, known: &[Value]) {
        if self.space.is_sequence(link.part) {
            return;
        }

        let mut values = self.view().values(link.part);
        let mut spares = self.allowed_values(link.part).filter(|value| !is_among(value, known));
        for value in values.iter_mut().filter(|value| is_among(value, known)) {
            let Some(spare) = spares.next() else { return };
            *value = spare;
        }

        drop(spares);
        self.rewrite(link.part, values);
    }

    /// Keeps each item that the whole still has a copy of, and deals out the rest.
    fn make_anagram(&mut self, items: &mut [Value], whole: &[Value]) {
        let letters = sorted(whole.to_vec());
        // For the first of each run of equal letters, how many of them have been used.
        let mut used = vec![0; letters.len()];
        let mut is_used = vec![false; letters.len()];

        let mut open = Vec::new();
        for item in items {
            let first = letters.partition_point(|letter| letter.order(item).is_lt());
            match used
                .get(first)
                .map(|used| first + used)
                .filter(|&at| letters.get(at) == Some(item))
            {
                Some(at) => (used[first], is_used[at]) = (used[first] + 1, true),
                None => open.push(item),
            }
        }

        let spares = self.any_order(letters.len()).into_iter().filter(|&at| !is_used[at]);
        open.into_iter().zip(spares).for_each(|(item, at)| *item = letters[at].clone());
    }

    fn make_subsequence(&mut self, items: &mut Vec<Value>, whole: &[Value]) {
        if !is_subsequence(items, whole) {
            let mut positions = self.any_order(whole.len());
            positions.truncate(items.len());
            positions.sort_unstable();
            *items = positions.into_iter().map(|at| whole[at].clone()).collect();
        }
    }
}
