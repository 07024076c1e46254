//! The length of a list, in terms of the fields before it: `N`, `N - 1`, `K_i`, `2^N`.

#[derive(Debug, Clone, PartialEq)]
pub enum Length {
    Number(i128),
    /// A field's value. For a list, its item at the indices in hand.
    Field(usize),
    /// The position, from 0, within the enclosing list at this depth.
    Index(usize),
    Binary(Arithmetic, Box<[Length; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arithmetic {
    Add,
    Multiply,
    /// Rounds down.
    Divide,
    Power,
}

impl Length {
    /// `None` if a field has no number, or the arithmetic has no result.
    pub fn evaluate(
        &self,
        indices: &[usize],
        field: &impl Fn(usize) -> Option<i128>,
    ) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Field(position) => field(*position),
            Self::Index(depth) => Some(*indices.get(*depth)? as i128),
            Self::Binary(operator, sides) => {
                let left = sides[0].evaluate(indices, field)?;
                let right = sides[1].evaluate(indices, field)?;
                match operator {
                    Arithmetic::Add => left.checked_add(right),
                    Arithmetic::Multiply => left.checked_mul(right),
                    Arithmetic::Divide => left.checked_div_euclid(right),
                    Arithmetic::Power => left.checked_pow(right.try_into().ok()?),
                }
            }
        }
    }

    pub fn mentions(&self, field: usize) -> bool {
        match self {
            Self::Field(position) => *position == field,
            Self::Binary(_, sides) => sides.iter().any(|side| side.mentions(field)),
            Self::Number(_) | Self::Index(_) => false,
        }
    }
}
