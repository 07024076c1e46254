//! Inputs of a chosen size, for seeing how time grows.

use super::builder::InputBuilder;
use super::chooser::{ChildSlot, Chooser, Strategy};
use super::enumerate::Enumerator;
use super::space::{InputSpace, MOST_ITEMS};
use crate::base::rng::Rng;
use crate::base::{Error, Result, text};
use crate::constraints::{Id, Range, Set};
use crate::model::schema::each_case;
use crate::model::{Type, Value};

/// A narrow range of sizes is divided into about this many steps, and a wide one into no more than
/// `MOST_STEPS`.
const FEWEST_STEPS: f64 = 9.0;
const MOST_STEPS: f64 = 24.0;
const MOST_SIZES: usize = 64;
/// In place of a size that is not allowed, like an odd one, this many are tried from it downwards.
const NEARBY_SIZES: i128 = 8;
/// How often an input is begun before it is given up.
const MOST_ATTEMPTS: u32 = 24;
const MOST_WORK_FOR_SMALLEST: u64 = 100_000;

/// How the sizes that are not pinned follow the one that grows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Proportion {
    /// One with the same bounds is the same, and any other is at its largest.
    Usual,
    Half,
    Double,
    Root,
}

impl Proportion {
    pub const UNUSUAL: [Self; 3] = [Self::Half, Self::Double, Self::Root];

    fn of(self, size: i128) -> i128 {
        match self {
            Self::Usual => size,
            Self::Half => (size + 1) / 2,
            Self::Double => 2 * size,
            Self::Root => size.max(0).isqrt(),
        }
    }
}

/// One size that grows, with what grows along with it.
#[derive(Clone)]
pub struct Growth<'a> {
    space: &'a InputSpace<'a>,
    grown: Id,
    /// The other sizes that follow it: as usual, those that have the same bounds.
    peers: Vec<Id>,
    proportion: Proportion,
    /// The numbers that a size bounds, which stay in the middle of their range.
    bounded: Vec<Id>,
    /// The space's bounds, with the pinned values.
    ranges: Vec<Range>,
}

impl<'a> Growth<'a> {
    /// Grows the size called `name`. `pins` are other sizes and numbers, each with its fixed value.
    pub fn new(space: &'a InputSpace<'a>, name: &str, pins: &[(String, i128)]) -> Result<Self> {
        let grown = find(space, name)?;
        let mut ranges = pinned_ranges(space, pins)?;
        // The fewest test cases leave the most room for one, under a bound on their sum.
        if let Some(count) = space.test_case_count().filter(|&count| count != grown) {
            let fewest = ranges[count].low;
            space.pin(&mut ranges, count, fewest).map_err(|_| {
                Error::new(format!("the constraints allow no input of {fewest} test cases"))
                    .help(format!("give a number with `--set {}=...`", space.shape()[count].name))
            })?;
        }
        if ranges[grown].is_point() {
            let message = format!("`{name}` cannot grow: it is always {}", ranges[grown].low);
            return Err(Error::new(message).help("grow another size, or leave out --grow"));
        }

        let depends_on_size = |id: Id| {
            let is_other_size =
                |&other: &Id| other != id && (other == grown || space.is_count[other]);
            space.dependencies.iter().any(|dependency| {
                dependency.nodes.contains(&id) && dependency.nodes.iter().any(is_other_size)
            })
        };
        // Contests let a graph have no edges, but not no vertices, so only the upper bounds agree.
        let has_same_bounds = |id: Id| match space.shape().is_format {
            true => space.bounds[id].high == space.bounds[grown].high,
            false => space.bounds[id] == space.bounds[grown],
        };

        let mut peers = Vec::new();
        let mut bounded = Vec::new();
        for id in space.ids() {
            // A format's list follows the numbers that give its length.
            let is_settled = ranges[id].is_point() || space.shape()[id].count.is_some();
            if id == grown || !space.is_drawn(id) || is_settled {
                continue;
            }
            if space.is_count[id] && has_same_bounds(id) && !space.is_in_bounded_sum(id, grown) {
                peers.push(id);
            } else if !space.is_count[id] && space.shape()[id].is_global() && depends_on_size(id) {
                bounded.push(id);
            }
        }
        Ok(Self { space, grown, peers, proportion: Proportion::Usual, bounded, ranges })
    }

    /// The same growth, but with all the free sizes in another proportion. `None` if there are none.
    pub fn in_proportion(&self, proportion: Proportion) -> Option<Self> {
        let mut peers = self.free_sizes();
        if proportion == Proportion::Double {
            // One with a low bound would keep the grown size far from its own.
            peers.retain(|&id| self.ranges[id].high >= self.ranges[self.grown].high);
        }
        (!peers.is_empty()).then(|| Self { peers, proportion, ..self.clone() })
    }

    /// The names of the sizes that follow the grown one.
    pub fn followers(&self) -> Vec<String> {
        let shape = self.space.shape();
        let mut nodes: Vec<_> = self.peers.iter().map(|&id| &shape[id]).collect();
        // A name like `n` only repeats the length that it stands for.
        nodes.retain(|node| !node.is_name());
        nodes.iter().map(|node| node.quantity()).collect()
    }

    /// The sizes that neither a pin nor the grown one settles.
    fn free_sizes(&self) -> Vec<Id> {
        let space = self.space;
        let sizes = self.sizes();
        let mut ranges = self.ranges.clone();
        let middle = sizes.get(sizes.len() / 2);
        if middle.is_none_or(|&size| space.pin(&mut ranges, self.grown, size.into()).is_err()) {
            return Vec::new();
        }

        let is_free = |&id: &Id| {
            let is_settled = ranges[id].is_point() || space.shape()[id].count.is_some();
            space.is_count[id] && space.is_drawn(id) && !is_settled
        };
        space.ids().filter(is_free).collect()
    }

    /// The largest size that the constraints allow, which may be more than can be made.
    pub fn largest(&self) -> u64 {
        let high = self.ranges[self.grown].high;
        let ranges = self.ranges_at(high);
        let reaches_it =
            |&peer: &Id| ranges.as_ref().is_some_and(|ranges| ranges[peer].low == high);

        match u64::try_from(high) {
            Ok(size) if self.proportion != Proportion::Usual => size,
            Ok(size) if self.peers.iter().all(reaches_it) => size,
            _ => self.sizes().pop().unwrap_or(0),
        }
    }

    /// The allowed sizes up to the largest, each a fixed multiple of the last: two, unless the range
    /// is narrow or very wide.
    pub fn sizes(&self) -> Vec<u64> {
        let range = self.ranges[self.grown].meet(Range::new(1, u64::MAX.into()));
        let bottom = range.low;
        let top = self.largest_with_peers(range);

        let fine_ratio = (top as f64 / bottom as f64).powf(1.0 / FEWEST_STEPS).clamp(1.1, 2.0);
        let ratio = fine_ratio.max((top as f64).powf(1.0 / MOST_STEPS));

        let mut sizes = Vec::new();
        let mut wanted = top as f64;
        for _ in 0..MOST_SIZES {
            if wanted.round() < bottom as f64 {
                break;
            }
            let start = top.min(wanted.round() as i128);
            let is_allowed = |&size: &i128| size >= bottom && self.ranges_at(size).is_some();
            if let Some(size) = (0..NEARBY_SIZES).map(|less| start - less).find(is_allowed) {
                sizes.push(size as u64);
            }
            wanted /= ratio;
        }

        sizes.reverse();
        sizes.dedup();
        sizes
    }

    /// Input `number` of one size, with uniformly random values.
    pub fn input(&self, size: u64, number: u64) -> Option<Vec<Value>> {
        let ranges = self.ranges_at(size.into())?;
        let mut chooser = TypicalChooser { growth: self, rng: Rng::new(size, number), halvings: 0 };
        for attempt in 0..MOST_ATTEMPTS {
            chooser.halvings = attempt / 2;
            if let Some(input) = InputBuilder::build(self.space, &ranges, &mut chooser) {
                return Some(input);
            }
        }
        None
    }

    /// The smallest input of all, whatever is pinned. `None` if it is not soon found.
    pub fn smallest_input(&self) -> Option<Vec<Value>> {
        Enumerator::new(self.space).next_until(MOST_WORK_FOR_SMALLEST, true, &mut |_| ())
    }

    /// The sizes and numbers of an input besides the grown one, like `k = 500`.
    pub fn describe(&self, input: &[Value]) -> Vec<String> {
        let shape = self.space.shape();
        let follows_grown = |id: Id| {
            let pair = [id.min(self.grown), id.max(self.grown)];
            id == self.grown || self.space.equations().any(|equation| equation.nodes == pair)
        };

        let mut parts = Vec::new();
        // Several test cases differ in all but what comes before them.
        let cases = each_case(shape.test_cases, input);
        let first_case = match (shape.test_cases, &cases[..]) {
            (Some(test_cases), [first, _, ..]) => &first[..test_cases.shared],
            _ => cases.first().copied().unwrap_or_default(),
        };
        for (&id, value) in shape.params.iter().zip(first_case) {
            let is_not_random =
                self.space.is_count[id] || self.bounded.contains(&id) || self.ranges[id].is_point();
            if is_not_random && !follows_grown(id) && shape[id].count.is_none() {
                let number = shape[id].measure(value);
                let shown = u64::try_from(number).map_or(number.to_string(), text::grouped);
                parts.push(format!("{} = {shown}", shape[id].quantity()));
            }
        }
        parts
    }

    /// The ranges at one size, if that size is allowed. A peer that cannot have it is left free.
    fn ranges_at(&self, size: i128) -> Option<Vec<Range>> {
        let mut ranges = self.ranges.clone();
        self.space.pin(&mut ranges, self.grown, size).ok()?;

        for &peer in &self.peers {
            let mut with_peer = ranges.clone();
            let wanted = match self.proportion {
                Proportion::Usual => size,
                other => other.of(size).max(ranges[peer].low).min(ranges[peer].high),
            };
            if self.space.pin(&mut with_peer, peer, wanted).is_ok() {
                ranges = with_peer;
            }
        }
        Some(ranges)
    }

    /// The largest size in `range` that can be made, and that all the peers can have at once.
    /// Under `m * n <= 10^4` that is 100.
    fn largest_with_peers(&self, range: Range) -> i128 {
        let all_reach = |size: i128| {
            let mut ranges = self.ranges.clone();
            ranges[self.grown].low = size.max(ranges[self.grown].low);
            for &id in &self.peers {
                // One that is to be the smaller may stop at its own bound.
                let wanted = self.proportion.of(size);
                let wanted = if wanted < size { wanted.min(ranges[id].high) } else { wanted };
                ranges[id].low = wanted.max(ranges[id].low);
            }
            let is_possible = self.peers.iter().all(|&id| !ranges[id].is_empty());
            is_possible && self.space.narrow(&mut ranges).is_ok()
        };

        let Range { mut low, mut high } = range;
        if self.space.is_count[self.grown] {
            high = high.min(MOST_ITEMS.into());
        }
        while low < high {
            let middle = high - (high - low) / 2;
            if all_reach(middle) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        high
    }
}

/// Takes the greatest lengths, the middle of what a size bounds, and uniform values for the rest.
struct TypicalChooser<'a> {
    growth: &'a Growth<'a>,
    rng: Rng,
    /// How many times the other lengths are halved, when at their greatest no input can be drawn.
    halvings: u32,
}

impl Chooser for TypicalChooser<'_> {
    const STRATEGY: Strategy = Strategy::Drawing;

    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128> {
        let last = set.count(range).checked_sub(1)?;
        let rank = match tries {
            0 if self.growth.space.is_count[id] => last.min(MOST_ITEMS.into()) >> self.halvings,
            0 if self.growth.bounded.contains(&id) => last / 2,
            _ => self.rng.up_to(last),
        };
        Some(set.nth(range, rank))
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn has_child(&mut self, _: ChildSlot) -> bool {
        self.rng.below(4) > 0
    }
}

impl InputSpace<'_> {
    /// The name of a size or number that can be far larger than in any of these inputs, which would
    /// then be worth growing. Sizes come before numbers. It is that of a field whose name `is_offered`.
    pub fn worth_growing(
        &self,
        inputs: &[Vec<Value>],
        is_offered: impl Fn(&str) -> bool,
    ) -> Option<String> {
        const FAR_LARGER: i128 = 20;
        let shape = self.shape();
        let cases: Vec<_> = inputs.iter().flat_map(|it| each_case(shape.test_cases, it)).collect();

        let mut params: Vec<(usize, Id)> = shape.params.iter().copied().enumerate().collect();
        params.retain(|&(_, id)| is_growable(self, id) && self.test_case_count() != Some(id));
        params.retain(|&(_, id)| is_offered(&shape[id].name));
        let (at, id) = params
            .into_iter()
            .rev()
            .max_by_key(|&(_, id)| (self.is_count[id], self.bounds[id].high))?;

        let largest = cases.iter().map(|case| shape[id].measure(&case[at])).max()?;
        (largest.max(1).saturating_mul(FAR_LARGER) <= self.bounds[id].high)
            .then(|| name_to_type(self, id))
    }
}

fn pinned_ranges(space: &InputSpace, pins: &[(String, i128)]) -> Result<Vec<Range>> {
    let mut ranges = space.bounds.clone();
    for (name, value) in pins {
        let id = find(space, name)?;
        let Range { low, high } = ranges[id];
        if space.pin(&mut ranges, id, *value).is_err() {
            let message = format!("the constraints do not allow `--set {name}={value}`");
            return Err(Error::new(message).help(format!("it lies from {low} to {high}")));
        }
    }
    Ok(ranges)
}

/// A size or a number by the name that the constraints give it.
fn find(space: &InputSpace, name: &str) -> Result<Id> {
    let wanted: String = name.split_whitespace().collect();
    let mut known = Vec::new();
    for id in space.ids().filter(|&id| is_growable(space, id)) {
        let node = &space.shape()[id];
        let spellings = [&node.quantity(), &node.name, &format!("{}.length", node.name)];
        if spellings.iter().any(|spelling| text::same_name(spelling, &wanted)) {
            return Ok(id);
        }
        known.push(name_to_type(space, id));
    }

    let error = Error::new(format!("the constraints have no size or number called `{name}`"));
    Err(error.help(text::suggest(name, known.iter().map(String::as_str))))
}

fn is_growable(space: &InputSpace, id: Id) -> bool {
    let node = &space.shape()[id];
    let is_global_integer = node.is_global() && matches!(node.ty, Type::Int(_));
    space.is_drawn(id) && (space.is_sequence(id) || is_global_integer) && node.count.is_none()
}

/// "The number of nodes in root" is no name to type.
fn name_to_type(space: &InputSpace, id: Id) -> String {
    let node = &space.shape()[id];
    if matches!(node.ty, Type::List | Type::Tree) { node.name.clone() } else { node.quantity() }
}
