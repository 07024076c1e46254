//! Arithmetic expressions, evaluated over ranges. The same code checks an input, where every range
//! is one number, and works out which values are still open to a part that is yet to be chosen.

use super::range::Range;

/// A part of the input: the index of its node in the [`Shape`](super::Shape).
pub type Id = usize;

/// No list is longer, so this bounds an index whose position is not known.
const LARGEST_INDEX: i128 = 1 << 32;
/// Any base above 1 has overflowed by this power.
const LARGEST_EXPONENT: i128 = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// The greatest common divisor.
    Gcd,
    /// The product of so many numbers, counting down from the first. With equal operands, a factorial.
    FallingProduct,
}

impl Operator {
    /// A range that holds every result for operands in these ranges.
    #[inline]
    fn apply(self, a: Range, b: Range) -> Range {
        match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.minus(b),
            Self::Multiply => a.times(b),
            Self::Divide if b.is_positive() => a.divided_by(b),
            Self::Remainder if b.low > 0 && a.is_point() && b.is_point() => {
                Range::point(a.low.rem_euclid(b.low))
            }
            Self::Remainder if b.low > 0 => Range::new(0, b.high - 1),
            Self::Power if (a.low >= 0 || a.is_point() && b.is_point()) && b.high >= 0 => {
                a.combine(b, power)
            }
            Self::Min => a.combine(b, i128::min),
            Self::Max => a.combine(b, i128::max),
            Self::Gcd if a.is_point() && b.is_point() => Range::point(gcd(a.low, b.low)),
            Self::FallingProduct if a.low >= 0 && b.low >= 0 => {
                Range::new(falling_product(a.low, b.low), falling_product(a.high, b.high))
            }
            Self::Divide | Self::Remainder | Self::Power | Self::Gcd | Self::FallingProduct => {
                Range::ALL
            }
        }
    }

    /// The result for constants that are not both whole, if this operator is defined on them.
    fn apply_to_decimals(self, a: f64, b: f64) -> Option<f64> {
        match self {
            Self::Subtract => Some(a - b),
            Self::Multiply => Some(a * b),
            // Rounding makes `10^-5` the same float as `1e-5`.
            Self::Power => Some(format!("{:.12e}", a.powf(b)).parse().unwrap_or(f64::NAN)),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(i128),
    /// A constant like `0.5`. No fact holds one: it becomes a `Number` once it is compared with
    /// something.
    Decimal(f64),
    /// The number that a node stands for: a sequence's length, or else its value.
    Node(Id),
    /// The position that an index like `i` is at, by the depth of its list.
    Index(usize),
    Binary(Operator, Box<[Expr; 2]>),
}

impl Expr {
    /// `left operator right`, worked out at once if both are constants.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Number(a), &Self::Number(b)) if b >= 0 || operator != Operator::Power => {
                let result = operator.apply(Range::point(a), Range::point(b));
                if result.is_point() {
                    return Self::Number(result.low);
                }
            }
            _ => {
                if let (Some(a), Some(b)) = (left.as_decimal(), right.as_decimal())
                    && let Some(result) = operator.apply_to_decimals(a, b)
                {
                    return Self::Decimal(result);
                }
            }
        }
        Self::Binary(operator, Box::new([left, right]))
    }

    fn as_decimal(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number as f64),
            Self::Decimal(number) => Some(number),
            _ => None,
        }
    }

    /// The node, if the expression is nothing more than that.
    pub fn as_node(&self) -> Option<Id> {
        match *self {
            Self::Node(id) => Some(id),
            _ => None,
        }
    }

    /// Calls `see` with this and with every expression inside it.
    pub fn visit(&self, see: &mut impl FnMut(&Self)) {
        see(self);
        if let Self::Binary(_, sides) = self {
            sides[0].visit(see);
            sides[1].visit(see);
        }
    }

    /// The nodes that it mentions, in order and each once.
    pub fn nodes(&self) -> Vec<Id> {
        let mut nodes = Vec::new();
        self.visit(&mut |expr| nodes.extend(expr.as_node()));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// Where the result may lie, given each node's range and the position of each known index.
    pub fn range(&self, nodes: &[Range], indices: &[usize]) -> Range {
        match self {
            Self::Number(number) => Range::point(*number),
            Self::Decimal(_) => Range::ALL,
            Self::Node(id) => nodes.get(*id).copied().unwrap_or(Range::ALL),
            Self::Index(depth) => match indices.get(*depth) {
                Some(&position) => Range::point(position as i128),
                None => Range::new(0, LARGEST_INDEX),
            },
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].range(nodes, indices), sides[1].range(nodes, indices))
            }
        }
    }

    /// Tells `learn` where each node must lie if the result is to lie in `wanted`.
    pub(super) fn require(
        &self,
        wanted: Range,
        nodes: &[Range],
        indices: &[usize],
        learn: &mut impl FnMut(Id, Range),
    ) {
        let (operator, [left, right]) = match self {
            Self::Node(id) => return learn(*id, wanted),
            Self::Binary(operator, sides) => (*operator, &**sides),
            _ => return,
        };
        let left_range = left.range(nodes, indices);
        let right_range = right.range(nodes, indices);

        if let Some(range) = solve_for_left(operator, wanted, right_range) {
            left.require(range, nodes, indices, learn);
        }
        if let Some(range) = solve_for_right(operator, wanted, left_range, right_range) {
            right.require(range, nodes, indices, learn);
        }
    }
}

fn falling_product(first: i128, count: i128) -> i128 {
    let factors = (1..=first).rev().take(count.min(LARGEST_EXPONENT) as usize);
    factors.fold(1, i128::saturating_mul).min(Range::FAR)
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn power(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.clamp(0, LARGEST_EXPONENT) as u32)
}

/// Where `x` must lie for `x operator right` to lie in `wanted`, if anything can be said.
#[inline]
fn solve_for_left(operator: Operator, wanted: Range, right: Range) -> Option<Range> {
    match operator {
        Operator::Add => Some(wanted.minus(right)),
        Operator::Subtract => Some(wanted.plus(right)),
        Operator::Multiply if right.is_positive() => {
            // Dividing the negation rounds the low end up.
            let low = -wanted.negated().divided_by(right).high;
            Some(Range::new(low, wanted.divided_by(right).high))
        }
        Operator::Multiply if right.low == 0 && wanted.low > 0 => Some(Range::new(1, Range::FAR)),
        Operator::Divide if right.low > 0 => {
            // Division rounds down, so `x` may reach to just below the next multiple.
            let next_multiple = wanted.plus(Range::point(1)).times(right);
            Some(Range::new(wanted.times(right).low, next_multiple.minus(Range::point(1)).high))
        }
        Operator::Min => Some(Range::new(wanted.low, Range::FAR)),
        Operator::Max => Some(Range::new(-Range::FAR, wanted.high)),
        _ => None,
    }
}

/// The same for `left operator x`, where `x` is so far known to lie in `right`.
#[inline]
fn solve_for_right(operator: Operator, wanted: Range, left: Range, right: Range) -> Option<Range> {
    match operator {
        Operator::Add | Operator::Multiply | Operator::Min | Operator::Max => {
            solve_for_left(operator, wanted, left)
        }
        Operator::Subtract => Some(left.minus(wanted)),
        Operator::Power if left.is_point() && left.low > 1 && wanted.high < Range::FAR => {
            let log = |number: i128| i128::from(number.max(1).ilog(left.low));
            let low = if wanted.low > 1 { log(wanted.low - 1) + 1 } else { right.low };
            Some(Range::new(low, log(wanted.high)))
        }
        _ => None,
    }
}
