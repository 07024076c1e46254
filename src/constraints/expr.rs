//! Arithmetic on ranges of integers. The same code evaluates a constraint, where every range is one
//! number, and works out which values are still open to an unknown.

use super::Id;

/// Both ends count. Ends beyond ±[`Range::FAR`] stand for no bound at all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub const FAR: i128 = 1 << 125;
    pub const ALL: Self = Self { low: -Self::FAR, high: Self::FAR };

    pub fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-Self::FAR, Self::FAR), high: high.clamp(-Self::FAR, Self::FAR) }
    }

    pub fn point(number: i128) -> Self {
        Self::new(number, number)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    fn plus(self, other: Self) -> Self {
        let add = |a: i128, b: i128, far: i128| if a == far || b == far { far } else { a + b };
        Self::new(add(self.low, other.low, -Self::FAR), add(self.high, other.high, Self::FAR))
    }

    /// The range of a function that is monotonic in each argument.
    fn corners(self, other: Self, function: fn(i128, i128) -> i128) -> Self {
        let [a, b, c, d] = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ]
        .map(|(a, b)| function(a, b));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

fn floor_div(a: i128, b: i128) -> i128 {
    if a.abs() >= Range::FAR { a } else { a.div_euclid(b) }
}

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
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(i128),
    /// Only until it is known what it is compared with.
    Decimal(f64),
    Node(Id),
    /// The position that an index like `i` is at, by the depth of its list.
    Index(usize),
    Binary(Operator, Box<[Expr; 2]>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        let float = |expr: &Self| match expr {
            Self::Number(number) => Some(*number as f64),
            Self::Decimal(number) => Some(*number),
            _ => None,
        };
        let is_whole = match (&left, &right) {
            (Self::Number(_), &Self::Number(right)) => right >= 0 || operator != Operator::Power,
            _ => false,
        };
        match (float(&left), float(&right), operator) {
            (Some(a), Some(b), Operator::Subtract) if !is_whole => Self::Decimal(a - b),
            (Some(a), Some(b), Operator::Multiply) if !is_whole => Self::Decimal(a * b),
            (Some(a), Some(b), Operator::Power) if !is_whole => {
                Self::Decimal(format!("{:.12e}", a.powf(b)).parse().unwrap_or(f64::NAN))
            }
            _ => {
                let whole = Self::Binary(operator, Box::new([left, right]));
                Some(whole.range(&[], &[]))
                    .filter(|range| is_whole && range.is_point())
                    .map_or(whole, |range| Self::Number(range.low))
            }
        }
    }

    pub fn visit(&self, see: &mut impl FnMut(&Self)) {
        see(self);
        if let Self::Binary(_, sides) = self {
            sides.iter().for_each(|side| side.visit(see));
        }
    }

    pub fn range(&self, nodes: &[Range], indices: &[usize]) -> Range {
        let (operator, [a, b]) = match self {
            Self::Number(number) => return Range::point(*number),
            Self::Decimal(_) => return Range::ALL,
            Self::Node(id) => return nodes.get(*id).copied().unwrap_or(Range::ALL),
            Self::Index(depth) => {
                return indices
                    .get(*depth)
                    .map_or(Range::new(0, 1 << 32), |&at| Range::point(at as i128));
            }
            Self::Binary(operator, sides) => {
                (operator, [sides[0].range(nodes, indices), sides[1].range(nodes, indices)])
            }
        };
        match operator {
            Operator::Add => a.plus(b),
            Operator::Subtract => a.plus(b.negated()),
            Operator::Multiply => a.corners(b, i128::saturating_mul),
            Operator::Divide if b.low > 0 => a.corners(b, floor_div),
            Operator::Remainder if b.low > 0 && a.is_point() && b.is_point() => {
                Range::point(a.low.rem_euclid(b.low))
            }
            Operator::Remainder if b.low > 0 => Range::new(0, b.high - 1),
            Operator::Power if (a.low >= 0 || a.is_point() && b.is_point()) && b.high >= 0 => {
                a.corners(b, |base, exponent| base.saturating_pow(exponent.clamp(0, 200) as u32))
            }
            Operator::Min => a.corners(b, i128::min),
            Operator::Max => a.corners(b, i128::max),
            _ => Range::ALL,
        }
    }

    /// Tells `learn` where each node must lie if this is to lie in `wanted`.
    fn require(
        &self,
        wanted: Range,
        nodes: &[Range],
        indices: &[usize],
        learn: &mut impl FnMut(Id, Range),
    ) {
        let (operator, sides) = match self {
            Self::Node(id) => return learn(*id, wanted),
            Self::Binary(operator, sides) => (operator, sides),
            _ => return,
        };
        for (at, side) in sides.iter().enumerate() {
            let (own, other) = (side.range(nodes, indices), sides[1 - at].range(nodes, indices));
            let range = match operator {
                Operator::Add => wanted.plus(other.negated()),
                Operator::Subtract if at == 0 => wanted.plus(other),
                Operator::Subtract => other.plus(wanted.negated()),
                Operator::Multiply if other.low > 0 => Range::new(
                    -wanted.negated().corners(other, floor_div).high,
                    wanted.corners(other, floor_div).high,
                ),
                Operator::Multiply if other.low == 0 && wanted.low > 0 => Range::new(1, Range::FAR),
                Operator::Divide if at == 0 && other.low > 0 => Range::new(
                    wanted.corners(other, i128::saturating_mul).low,
                    wanted
                        .plus(Range::point(1))
                        .corners(other, i128::saturating_mul)
                        .plus(Range::point(-1))
                        .high,
                ),
                Operator::Power
                    if at == 1 && other.is_point() && other.low > 1 && wanted.high < Range::FAR =>
                {
                    let log = |number: i128| i128::from(number.max(1).ilog(other.low));
                    Range::new(
                        if wanted.low > 1 { log(wanted.low - 1) + 1 } else { own.low },
                        log(wanted.high),
                    )
                }
                Operator::Min => Range::new(wanted.low, Range::FAR),
                Operator::Max => Range::new(-Range::FAR, wanted.high),
                _ => continue,
            };
            side.require(range, nodes, indices, learn);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Op {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Op {
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        [order.is_lt(), order.is_le(), order.is_eq(), order.is_ne(), order.is_ge(), order.is_gt()]
            [self as usize]
    }

    pub fn flipped(self) -> Self {
        [Self::Greater, Self::AtLeast, Self::Equal, Self::Unequal, Self::AtMost, Self::Less]
            [self as usize]
    }

    /// Where the left side may lie, given the right.
    pub fn allows(self, right: Range) -> Range {
        match self {
            Self::Less => Self::AtMost.allows(right.plus(Range::point(-1))),
            Self::AtMost => Range { low: -Range::FAR, ..right },
            Self::Equal => right,
            Self::Unequal => Range::ALL,
            Self::AtLeast => Range { high: Range::FAR, ..right },
            Self::Greater => Self::AtLeast.allows(right.plus(Range::point(1))),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Relation {
    pub left: Expr,
    pub op: Op,
    pub right: Expr,
}

impl Relation {
    pub fn visit(&self, mut see: impl FnMut(&Expr)) {
        self.left.visit(&mut see);
        self.right.visit(&mut see);
    }

    pub fn nodes(&self) -> Vec<Id> {
        let mut nodes = Vec::new();
        self.visit(|expr| nodes.extend(if let Expr::Node(id) = expr { Some(*id) } else { None }));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// False only if it holds for no values in these ranges.
    pub fn may_hold(&self, nodes: &[Range], indices: &[usize]) -> bool {
        let (left, right) = (self.left.range(nodes, indices), self.right.range(nodes, indices));
        match self.op {
            Op::Unequal => !(left.is_point() && left == right),
            op => !left.meet(op.allows(right)).is_empty(),
        }
    }

    /// The part of one node's range in which this may hold.
    pub fn narrowed(&self, node: Id, nodes: &[Range], indices: &[usize]) -> Range {
        let mut range = nodes[node];
        for (side, op, other) in
            [(&self.left, self.op, &self.right), (&self.right, self.op.flipped(), &self.left)]
        {
            let other = other.range(nodes, indices);
            side.require(op.allows(other), nodes, indices, &mut |id, wanted| {
                range = if id == node { range.meet(wanted) } else { range }
            });
            if op == Op::Unequal && other.is_point() && *side == Expr::Node(node) {
                range = Range {
                    low: range.low + i128::from(range.low == other.low),
                    high: range.high - i128::from(range.high == other.low),
                };
            }
        }
        range
    }
}
