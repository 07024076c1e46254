//! A description of an input that holds at any size.

use super::collisions::Table;
use super::series::{Band, Pivot, Series};
use crate::base::rng::Rng;
use crate::constraints::Id;
use crate::generate::graph_style::GraphStyle;
use crate::generate::space::{InputSpace, Structure};

#[derive(Debug, Clone, PartialEq)]
pub struct Pattern {
    /// For each node, its rule.
    pub(super) rules: Vec<Rule>,
    pub(super) split: Split,
    pub(super) graph: GraphStyle,
    pub(super) tree: TreeForm,
    /// Whether the size is spread over as many test cases as there can be.
    pub(super) has_many_cases: bool,
    /// Whether a class's calls often repeat earlier arguments.
    pub(super) repeats_arguments: bool,
    /// Decides whatever the rules leave to chance.
    pub(super) seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// For a length, or another number that counts.
    Count(Share),
    /// For a number of which an input has one.
    Scalar(Level),
    /// For the items of a sequence.
    Items(Items),
    /// For a node that is never drawn, or has no choice.
    Fixed,
}

/// How much of its room a length takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Share {
    Full,
    Half,
    Root,
    Few,
    /// The greatest power of two, halved so many times.
    PowerOfTwo(u8),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Level {
    High,
    Low,
    Middle,
    /// A few steps above zero, or above the least.
    Small,
    /// The nearest to this number.
    Near(i128),
    Random,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Items {
    pub series: Series,
    pub band: Band,
    /// Whether large and small change places.
    pub is_inverted: bool,
    pub axis: Axis,
}

/// What the position of an item in a row is taken to be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Column,
    Row,
    /// Its row plus its column.
    Diagonal,
    /// Its place if the rows were written one after another.
    Reading,
    /// The same, with every other row backwards.
    Snake,
}

/// How a list of rows spends its items.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Split {
    Square,
    ManyRows,
    LongRows,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum TreeForm {
    Random,
    Complete,
    LeftChain,
    RightChain,
    Zigzag,
}

impl Items {
    pub const RANDOM: Self = Self::new(Series::Random, Band::Whole);

    pub const fn new(series: Series, band: Band) -> Self {
        Self { series, band, is_inverted: false, axis: Axis::Column }
    }

    pub const fn inverted(self) -> Self {
        Self { is_inverted: true, ..self }
    }

    fn any(rng: &mut Rng) -> Self {
        let period = 2 + rng.below(3) as u32 * rng.below(30) as u32;
        let series = match rng.below(22) {
            0..3 => Series::Random,
            3..7 => Series::Constant,
            7..10 => Series::Rising,
            10 => Series::Peak,
            11 => Series::Zigzag,
            12 | 13 => Series::Periodic(period),
            14 => Series::Steps(period),
            15 => Series::Few(period),
            16 => Series::NearlySorted,
            17 | 18 => Series::OneOff(rng.below(3) as u8),
            19 => Series::AgainstPivot(pick(rng, &Pivot::ALL)),
            20 => pick(rng, &[Series::ThueMorse, Series::Twins, Series::Fibonacci]),
            _ => Series::Colliding(pick(rng, &Table::ALL)),
        };

        use Axis::{Column, Diagonal, Reading, Row, Snake};
        Self {
            series,
            band: pick(rng, &[Band::Whole, Band::Whole, Band::Simplest, Band::Low, Band::High]),
            is_inverted: rng.below(3) == 0,
            axis: pick(rng, &[Column, Column, Row, Diagonal, Reading, Snake]),
        }
    }
}

impl Rule {
    /// Another for the same sort of node.
    fn redrawn(self, rng: &mut Rng) -> Self {
        use Level::{High, Low, Middle, Random, Small};
        use Share::{Few, Full, Half, PowerOfTwo, Root};
        match self {
            Self::Count(_) => {
                let power = PowerOfTwo(rng.below(2) as u8);
                Self::Count(pick(rng, &[Full, Full, Full, Full, Full, Half, Root, Few, power]))
            }
            Self::Scalar(_) => {
                Self::Scalar(pick(rng, &[High, High, High, Low, Low, Middle, Small, Random]))
            }
            Self::Items(_) => Self::Items(Items::any(rng)),
            Self::Fixed => Self::Fixed,
        }
    }
}

impl Pattern {
    /// The nodes whose rules pass a test.
    pub(super) fn nodes(&self, test: impl Fn(&Rule) -> bool) -> Vec<Id> {
        (0..self.rules.len()).filter(|&id| test(&self.rules[id])).collect()
    }

    /// A pattern that differs in a thing or two.
    pub(super) fn varied(&self, rng: &mut Rng) -> Self {
        let free = self.nodes(|rule| *rule != Rule::Fixed);
        let mut varied = Self { seed: rng.next(), ..self.clone() };

        for _ in 0..=rng.below(2) {
            match free.get(rng.below(free.len() as u64 + 1) as usize) {
                Some(&id) => varied.rules[id] = self.rules[id].redrawn(rng),
                None => varied.redraw_shapes(rng),
            }
        }
        varied
    }

    fn redraw_shapes(&mut self, rng: &mut Rng) {
        use TreeForm::{Complete, LeftChain, Random, RightChain, Zigzag};
        self.split = pick(rng, &[Split::Square, Split::Square, Split::ManyRows, Split::LongRows]);
        self.graph = match rng.below(2) {
            0 => pick(rng, &GraphStyle::HARD),
            _ => GraphStyle::any(|count| rng.below(count as u64) as usize),
        };
        self.tree = pick(rng, &[Random, Complete, LeftChain, RightChain, Zigzag]);
        self.has_many_cases = rng.below(6) == 0;
        self.repeats_arguments = rng.below(2) == 0;
    }
}

impl InputSpace<'_> {
    /// Full lengths, high numbers and random items.
    pub(super) fn typical_pattern(&self, seed: u64) -> Pattern {
        let rule = |id: Id| {
            if self.takes_words(id) {
                Rule::Items(Items::RANDOM)
            } else if !self.is_drawn(id) || self.bounds[id].is_point() {
                Rule::Fixed
            } else if self.is_count[id] {
                Rule::Count(Share::Full)
            } else if self.shape()[id].is_global() {
                Rule::Scalar(Level::High)
            } else {
                Rule::Items(Items::RANDOM)
            }
        };

        Pattern {
            rules: self.ids().map(rule).collect(),
            split: Split::Square,
            graph: GraphStyle::TYPICAL,
            tree: TreeForm::Random,
            has_many_cases: false,
            repeats_arguments: false,
            seed,
        }
    }

    pub(super) fn takes_words(&self, id: Id) -> bool {
        matches!(self.domains[id].structure, Structure::Word(_))
    }

    pub fn random_pattern(&self, rng: &mut Rng) -> Pattern {
        let mut pattern = self.typical_pattern(rng.next());
        pattern.redraw_shapes(rng);

        // Lists that are alike often make each other's work, as a text and a word to find in it do.
        let common = (rng.below(4) == 0).then(|| Items::any(rng));
        for rule in &mut pattern.rules {
            *rule = match (*rule, common) {
                (Rule::Items(_), Some(items)) => Rule::Items(items),
                _ => rule.redrawn(rng),
            };
        }
        pattern
    }
}

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u64) as usize]
}
