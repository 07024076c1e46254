//! Sees the items of two lists of floats, nested to any depth, as points, so that those that may be
//! equal under a tolerance are found without trying every pair.

use std::collections::BTreeMap;

use super::kd_tree::Interval;
use super::matching;
use crate::base::Tolerance;
use crate::model::Value;

/// A box is larger than its tolerance by this share, which is far more than rounding can lose.
const SLACK: f64 = 1e-9;

pub struct FloatRows {
    pub tolerance: Tolerance,
    /// Whether the order within a row counts.
    pub is_ordered: bool,
}

/// The rows that hold one number of floats. They can equal no others.
#[derive(Default)]
struct Group {
    expected: Vec<usize>,
    boxes: Vec<Vec<Interval>>,
    actual: Vec<usize>,
    points: Vec<Vec<f64>>,
}

impl FloatRows {
    /// Whether each expected row can have an actual one of its own. `fits` alone says whether the
    /// rows at two indices are equal.
    pub fn can_pair(
        &self,
        expected: &[Value],
        actual: &[Value],
        fits: impl Fn(usize, usize) -> bool,
    ) -> bool {
        let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
        for (at, row) in expected.iter().enumerate() {
            let point = self.point(row);
            let group = groups.entry(point.len()).or_default();
            group.expected.push(at);
            group.boxes.push(point.into_iter().map(|number| self.around(number)).collect());
        }
        for (at, row) in actual.iter().enumerate() {
            let point = self.point(row);
            let group = groups.entry(point.len()).or_default();
            group.actual.push(at);
            group.points.push(point);
        }

        groups.values().all(|Group { expected, boxes, actual, points }| {
            expected.len() == actual.len()
                && matching::is_perfect(boxes, points, |a, b| fits(expected[a], actual[b]))
        })
    }

    /// If two rows' numbers are close in some order, then they are close when sorted.
    fn point(&self, row: &Value) -> Vec<f64> {
        let mut numbers = Vec::new();
        push_numbers(row, &mut numbers);
        if !self.is_ordered {
            numbers.sort_unstable_by(f64::total_cmp);
        }
        numbers
    }

    /// An interval that holds every number that is close to `expected`.
    fn around(&self, expected: f64) -> Interval {
        // Under such a tolerance a larger number reaches further down, so sorting proves nothing.
        if !self.is_ordered && self.tolerance.relative >= 1.0 {
            return Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        if expected.is_infinite() {
            return Interval { low: expected, high: expected };
        }

        let error = self.tolerance.largest_error(expected) * (1.0 + SLACK);
        Interval { low: (expected - error).next_down(), high: (expected + error).next_up() }
    }
}

fn push_numbers(value: &Value, numbers: &mut Vec<f64>) {
    match *value {
        // NaN equals itself here, so it needs a place on the axis.
        Value::Float(number) if number.is_nan() => numbers.push(f64::INFINITY),
        Value::Float(number) => numbers.push(number),
        _ => value.items().iter().for_each(|item| push_numbers(item, numbers)),
    }
}
