//! Random values. Each node keeps to one style throughout a test case, so that whole lists are small,
//! negative or alike.

use super::RandomChooser;
use crate::base::rng::Rng;
use crate::constraints::{Id, Range, Set};
use crate::generate::chooser::Chooser;

/// A number that has been turned down more often than this is drawn uniformly.
const MOST_STYLED_TRIES: u32 = 3;

/// How the values of one node are drawn throughout one test case.
#[derive(Clone, Copy)]
pub enum Style {
    Uniform,
    /// Within this many steps of zero.
    Small(u128),
    /// Within this many steps of the lower bound.
    Low(u128),
    /// Within this many steps of the upper bound.
    High(u128),
    Negative,
    Positive,
    /// Every order of magnitude is as likely as any other.
    Scattered,
    /// Bounds, zero and their neighbours.
    Edges,
    /// One of this many values, which are the same for every node.
    Few(u64),
    /// Often the target, or what the previous value lacks to make the target.
    Aimed,
    /// Any of the above, anew for each value.
    Mixed,
}

/// The values that a node can have, by their positions in increasing order from 0.
#[derive(Clone, Copy)]
struct Ranks {
    last: u128,
    /// That of zero, or of the value that takes its place.
    zero: u128,
}

impl RandomChooser<'_> {
    /// The arguments are as for [`Chooser::number`].
    pub(super) fn styled_number(
        &mut self,
        id: Id,
        set: &Set,
        range: Range,
        tries: u32,
    ) -> Option<i128> {
        let last = set.count(range).checked_sub(1)?;
        let style = self.style_of(id, tries);
        if matches!(style, Style::Aimed)
            && let Some(aim) = self.aim()
        {
            return set.nearest(range, aim);
        }

        let negatives = Range { high: range.high.min(-1), ..range };
        let zero = if range.low >= 0 { 0 } else { set.count(negatives).min(last) };
        Some(set.nth(range, self.rank(style, Ranks { last, zero })))
    }

    /// A node keeps its first style, but a number that was turned down gets another.
    fn style_of(&mut self, id: Id, tries: u32) -> Style {
        let style = match self.styles[id] {
            _ if tries > MOST_STYLED_TRIES => Style::Uniform,
            Some(style) if tries == 0 => style,
            _ => self.new_style(),
        };
        self.styles[id].get_or_insert(style);
        style
    }

    fn new_style(&mut self) -> Style {
        let steps = 1 + self.rng.up_to(2 * self.length_cap);
        match self.rng.below(24) {
            0..3 => Style::Uniform,
            3..6 => Style::Small(steps),
            6 => Style::Small(2),
            7 => Style::Low(steps - 1),
            8 => Style::High(steps - 1),
            9 => Style::Negative,
            10 => Style::Positive,
            11..13 => Style::Scattered,
            13 => Style::Edges,
            14 => Style::Few(1),
            15..17 => Style::Few(2 + self.rng.below(3)),
            17 => Style::Low(0),
            18 => Style::High(0),
            19..21 => Style::Aimed,
            _ => Style::Mixed,
        }
    }

    fn rank(&mut self, style: Style, ranks: Ranks) -> u128 {
        let Ranks { last, zero } = ranks;
        let mut between = |low: u128, high: u128| low + self.rng.up_to(high.min(last) - low);
        match style {
            Style::Uniform | Style::Aimed => between(0, last),
            Style::Small(steps) => between(zero.saturating_sub(steps), zero + steps),
            Style::Low(steps) => between(0, steps),
            Style::High(steps) => between(last.saturating_sub(steps), last),
            Style::Negative if zero > 0 => between(0, zero - 1),
            Style::Positive if zero < last => between(zero + 1, last),
            Style::Negative | Style::Positive | Style::Scattered => {
                let bits = u64::from(u128::BITS - last.leading_zeros());
                let steps = 2 << self.rng.below(bits.max(1));
                self.rank(Style::Small(steps), ranks)
            }
            Style::Edges => {
                let below_zero = zero.saturating_sub(1);
                let below_last = last.saturating_sub(1);
                let edges = [0, 0, 1, below_zero, zero, zero, zero + 1, below_last, last, last];
                edges[self.index(edges.len())].min(last)
            }
            Style::Few(count) => self.one_of_few(count, ranks),
            Style::Mixed => {
                let style = self.new_style();
                self.rank(style, ranks)
            }
        }
    }

    /// Draws from the start of one of `count` fixed streams, so the same few ranks keep coming.
    fn one_of_few(&mut self, count: u64, ranks: Ranks) -> u128 {
        const STYLES: [Style; 3] = [Style::Edges, Style::Uniform, Style::Scattered];
        let fixed = Rng::new(self.salt, self.rng.below(count));
        let own = std::mem::replace(&mut self.rng, fixed);

        let style = STYLES[self.index(STYLES.len())];
        let rank = self.rank(style, ranks);

        self.rng = own;
        rank
    }

    /// The number that [`Style::Aimed`] wants, half of the time.
    fn aim(&mut self) -> Option<i128> {
        match self.rng.below(4) {
            0 => Some(self.target),
            1 => Some(self.target - self.previous),
            _ => None,
        }
    }
}
