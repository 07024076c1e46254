//! The patterns that are always tried: the worst cases of well-known algorithms, and the traps.

use super::collisions::Table;
use super::lengths::FULL_SIZE;
use super::pattern::{Axis, Items, Level, Pattern, Rule, Share, Split, TreeForm};
use super::series::{Band, COLLIDING_BLOCK, Pivot, Series};
use crate::constraints::Id;
use crate::generate::graph_style::{GraphStyle, Skeleton};
use crate::generate::space::InputSpace;
use crate::model::{Type, Value};

/// Every mix of high and low is tried for so many of the numbers.
const MOST_MIXED_SCALARS: usize = 3;
/// So many lists, or lengths, are each tried as the odd one.
const MOST_SINGLED_OUT: usize = 4;

const HIGHEST: Items = Items::new(Series::Constant, Band::High);
const LOWEST: Items = Items::new(Series::Constant, Band::Low);
const RISING: Items = Items::new(Series::Rising, Band::Whole);
const COUNTING: Items = Items::new(Series::Rising, Band::Simplest);
const LAST_DIFFERS: Items = Items::new(Series::OneOff(2), Band::Simplest);

impl Pattern {
    fn with(&self, nodes: &[Id], rule: Rule) -> Self {
        let mut pattern = self.clone();
        for &id in nodes {
            pattern.rules[id] = rule;
        }
        pattern
    }

    fn with_items(&self, items: Items) -> Self {
        self.with(&self.lists(), Rule::Items(items))
    }

    fn lists(&self) -> Vec<Id> {
        self.nodes(|rule| matches!(rule, Rule::Items(_)))
    }

    fn scalars(&self) -> Vec<Id> {
        self.nodes(|rule| matches!(rule, Rule::Scalar(_)))
    }

    fn counts(&self) -> Vec<Id> {
        self.nodes(|rule| matches!(rule, Rule::Count(_)))
    }
}

impl InputSpace<'_> {
    /// The patterns that most often make a solution slow, the likeliest first.
    pub(super) fn catalogue(&self, seed: u64) -> Vec<Pattern> {
        let typical = self.typical_pattern(seed);
        let mut all = vec![typical.clone()];
        all.extend(self.hard_shapes(&typical));
        all.extend(hard_series().into_iter().map(|items| typical.with_items(items)));
        all.extend(mixed_scalars(&typical));
        all.extend(odd_ones_out(&typical));

        if self.has_rows() {
            for axis in [Axis::Diagonal, Axis::Snake] {
                all.push(typical.with_items(Items { axis, ..RISING }));
            }
            for split in [Split::ManyRows, Split::LongRows] {
                all.extend(
                    [&typical, &typical.with_items(LOWEST)]
                        .map(|pattern| Pattern { split, ..pattern.clone() }),
                );
            }
        }
        if self.test_case_count().is_some() {
            all.push(Pattern { has_many_cases: true, ..typical });
        }
        without_repeats(all)
    }

    fn hard_shapes(&self, typical: &Pattern) -> Vec<Pattern> {
        use TreeForm::{Complete, LeftChain, RightChain, Zigzag};
        let mut all = Vec::new();
        if self.matters(typical, |other| other.graph = GraphStyle::HARD[0]) {
            // Only a ladder can make the work exponential.
            let mut styles = GraphStyle::HARD;
            styles.sort_by_key(|style| style.skeleton != Skeleton::Ladder);
            all.extend(styles.map(|graph| Pattern { graph, ..typical.clone() }));
        }
        if self.shape().nodes.iter().any(|node| node.ty == Type::Tree) {
            for tree in [LeftChain, RightChain, Zigzag, Complete] {
                all.push(Pattern { tree, ..typical.clone() });
                all.push(Pattern { tree, ..typical.with_items(LOWEST) });
            }
        }
        all
    }

    fn has_rows(&self) -> bool {
        self.ids().any(|id| self.is_sequence(id) && !self.shape()[id].is_global())
    }

    /// A short input for each pattern of the catalogue.
    pub fn one_of_each_pattern(&self, seed: u64) -> impl Iterator<Item = Vec<Value>> {
        const SIZE: u64 = 64;
        self.catalogue(seed).into_iter().filter_map(|pattern| self.patterned(&pattern, SIZE))
    }

    /// The largest inputs, with values at their bounds, which overflow whatever can.
    pub fn extremes(&self, seed: u64) -> impl Iterator<Item = Vec<Value>> {
        let typical = self.typical_pattern(seed);
        let lowest = typical.with_items(LOWEST);
        let all = vec![
            typical.with_items(HIGHEST),
            lowest.with(&typical.scalars(), Rule::Scalar(Level::Low)),
            typical.with_items(Items::new(Series::Rising, Band::High)),
            typical.with_items(Items::new(Series::Periodic(2), Band::Whole)),
            lowest,
            typical,
        ];
        without_repeats(all).into_iter().filter_map(|pattern| self.patterned(&pattern, FULL_SIZE))
    }

    /// Inputs in which different stretches have the same polynomial hash modulo 2^64, shortest first.
    pub fn hash_traps(&self, seed: u64) -> impl Iterator<Item = Vec<Value>> {
        const BLOCK: u64 = COLLIDING_BLOCK as u64;
        let typical = self.typical_pattern(seed);
        let lists = typical.lists();
        let base = typical
            .with(&typical.counts(), Rule::Count(Share::PowerOfTwo(0)))
            .with(&typical.scalars(), Rule::Scalar(Level::Near(BLOCK.into())));

        // Every other list is the complement of the one before.
        let word = Items::new(Series::ThueMorse, Band::Simplest);
        let every_other: Vec<Id> = lists.iter().copied().skip(1).step_by(2).collect();
        let words = base.with_items(word).with(&every_other, Rule::Items(word.inverted()));
        let words = Pattern { split: Split::LongRows, ..words };
        let twins = base.with_items(Items::new(Series::Twins, Band::Simplest));

        // Most bases in use collide on a quarter of a block already.
        let longest = self.ids().filter(|&id| self.is_sequence(id)).map(|id| self.bounds[id].high);
        let longest = if lists.is_empty() { 0 } else { longest.max().unwrap_or(0) };
        let sizes = [BLOCK / 4, BLOCK, 2 * BLOCK, 4 * BLOCK, 8 * BLOCK];
        let mut all = Vec::new();
        for size in sizes.into_iter().filter(|&size| i128::from(size / 4) <= longest) {
            all.push((words.clone(), size));
            if size >= 4 * BLOCK {
                all.push((twins.clone(), size));
            }
        }

        if let Some(&last) = typical.counts().last().filter(|_| all.len() > 1) {
            all.push((words.with(&[last], Rule::Count(Share::PowerOfTwo(2))), 4 * BLOCK));
        }
        all.into_iter().filter_map(|(pattern, size)| self.patterned(&pattern, size))
    }
}

fn hard_series() -> Vec<Items> {
    let whole = |series| Items::new(series, Band::Whole);
    let simplest = |series| Items::new(series, Band::Simplest);

    let mut all = vec![LOWEST, HIGHEST, RISING, RISING.inverted(), COUNTING, LAST_DIFFERS];
    all.extend([whole(Series::Peak), whole(Series::Peak).inverted(), whole(Series::Zigzag)]);
    all.extend(Pivot::ALL.map(|pivot| whole(Series::AgainstPivot(pivot))));
    all.extend(Table::ALL.map(|table| whole(Series::Colliding(table))));
    all.extend([Series::Periodic(2), Series::Steps(2), Series::NearlySorted].map(whole));
    all.extend([Series::Constant, Series::OneOff(1), Series::Periodic(2)].map(simplest));
    all.extend([Series::Few(2), Series::Fibonacci, Series::Random].map(simplest));
    all
}

/// A window is dearest when it is half of its list, and a tolerance when nothing is within it.
fn mixed_scalars(typical: &Pattern) -> Vec<Pattern> {
    let scalars = typical.scalars();
    let mixed = &scalars[..scalars.len().min(MOST_MIXED_SCALARS)];

    let mut mixes = vec![typical.with(&scalars, Rule::Scalar(Level::Middle))];
    for mask in 1..1_usize << mixed.len() {
        let is_low = |&(at, _): &(usize, &Id)| mask >> at & 1 == 1;
        let low: Vec<Id> = mixed.iter().enumerate().filter(is_low).map(|(_, &id)| id).collect();
        mixes.push(typical.with(&low, Rule::Scalar(Level::Low)));
    }

    let with_lists = |mix: &Pattern| [RISING, LOWEST, Items::RANDOM].map(|it| mix.with_items(it));
    mixes.iter().flat_map(with_lists).collect()
}

/// One list or one length differs from the others.
fn odd_ones_out(typical: &Pattern) -> Vec<Pattern> {
    let (lists, counts) = (typical.lists(), typical.counts());
    let mut all = Vec::new();

    // As pairs of vertices these are stars, and as ranges they are wide.
    for &list in lists.iter().take(MOST_SINGLED_OUT).filter(|_| lists.len() > 1) {
        for others in [COUNTING, HIGHEST] {
            all.push(typical.with_items(others).with(&[list], Rule::Items(LOWEST)));
        }
    }

    // A word that nearly matches everywhere in a text of twice its length.
    for &count in counts.iter().take(MOST_SINGLED_OUT).filter(|_| counts.len() > 1) {
        for items in [Items::RANDOM, LAST_DIFFERS] {
            all.push(typical.with_items(items).with(&[count], Rule::Count(Share::Half)));
        }
    }
    all
}

fn without_repeats(patterns: Vec<Pattern>) -> Vec<Pattern> {
    let mut distinct = Vec::new();
    for pattern in patterns {
        if !distinct.contains(&pattern) {
            distinct.push(pattern);
        }
    }
    distinct
}
