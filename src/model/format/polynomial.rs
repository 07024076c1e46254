//! Subscripts in a normal form, so that they can be subtracted and compared: from `p_2` to
//! `p_{N+1}` there are `N` items.

use std::collections::BTreeMap;

use crate::model::Arithmetic;

/// A sum of terms. Each is a product of factors, with a coefficient that is not zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial {
    pub terms: BTreeMap<Vec<Factor>, i128>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    /// A name, with its subscripts.
    Name(String, Vec<Polynomial>),
    /// The position, from 0, in an enclosing repeat. The innermost is number 0.
    Index(usize),
    /// A quotient or a power.
    Binary(Arithmetic, Box<[Polynomial; 2]>),
}

impl From<Factor> for Polynomial {
    fn from(factor: Factor) -> Self {
        Self { terms: BTreeMap::from([(vec![factor], 1)]) }
    }
}

impl Polynomial {
    pub fn number(number: i128) -> Self {
        let mut sum = Self::default();
        sum.add_term(Vec::new(), number);
        sum
    }

    pub fn add_term(&mut self, mut factors: Vec<Factor>, coefficient: i128) {
        factors.sort();
        let sum = self.terms.remove(&factors).unwrap_or(0).saturating_add(coefficient);
        if sum != 0 {
            self.terms.insert(factors, sum);
        }
    }

    /// This plus `multiple` times `other`.
    pub fn plus(&self, multiple: i128, other: &Self) -> Self {
        let mut sum = self.clone();
        for (factors, coefficient) in &other.terms {
            sum.add_term(factors.clone(), coefficient.saturating_mul(multiple));
        }
        sum
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (left, a) in &self.terms {
            for (right, b) in &other.terms {
                product.add_term([&left[..], right].concat(), a.saturating_mul(*b));
            }
        }
        product
    }

    pub fn as_number(&self) -> Option<i128> {
        let is_constant = self.terms.keys().all(Vec::is_empty);
        is_constant.then(|| self.terms.values().sum())
    }

    /// Whether it is below zero when its names are large.
    pub fn is_negative(&self) -> bool {
        self.terms.values().next_back().is_some_and(|&coefficient| coefficient < 0)
    }

    pub fn has_index(&self) -> bool {
        self.terms.keys().flatten().any(|factor| matches!(factor, Factor::Index(_)))
    }

    /// Its value at the first turn of every repeat.
    pub fn at_first_turn(&self) -> Self {
        let mut first = self.clone();
        first.terms.retain(|factors, _| !factors.iter().any(|own| matches!(own, Factor::Index(_))));
        first
    }

    /// What is `self` at the first turn of a repeat and `last` after `steps` more, in terms of the
    /// repeat's `index`.
    pub fn towards(&self, last: &Self, steps: &Self, index: usize) -> Option<Self> {
        let rise = last.plus(-1, self);
        let is_slope = |&slope: &i128| rise.plus(-slope, steps) == Self::default();
        if let Some(slope) = [0, 1, -1, 2, -2].into_iter().find(is_slope) {
            return Some(self.plus(slope, &Factor::Index(index).into()));
        }

        // From `K_1` to `K_N`, it is the subscript that changes.
        if self.terms.len() != last.terms.len() {
            return None;
        }
        let mut between = Self::default();
        for ((left, &a), (right, &b)) in self.terms.iter().zip(&last.terms) {
            if a != b || left.len() != right.len() {
                return None;
            }
            let factors = left.iter().zip(right).map(|(x, y)| x.towards(y, steps, index));
            between.add_term(factors.collect::<Option<_>>()?, a);
        }
        Some(between)
    }
}

impl Factor {
    fn towards(&self, last: &Self, steps: &Polynomial, index: usize) -> Option<Self> {
        match (self, last) {
            _ if self == last => Some(self.clone()),
            (Self::Name(name, first), Self::Name(other, last)) if name == other => {
                Some(Self::Name(name.clone(), all_towards(first, last, steps, index)?))
            }
            (Self::Binary(operator, first), Self::Binary(other, last)) if operator == other => {
                let sides = all_towards(&first[..], &last[..], steps, index)?;
                Some(Self::Binary(*operator, sides.try_into().ok()?))
            }
            _ => None,
        }
    }
}

/// [`Polynomial::towards`], for each of two lists of the same length.
pub fn all_towards(
    first: &[Polynomial],
    last: &[Polynomial],
    steps: &Polynomial,
    index: usize,
) -> Option<Vec<Polynomial>> {
    if first.len() != last.len() {
        return None;
    }
    first.iter().zip(last).map(|(first, last)| first.towards(last, steps, index)).collect()
}
