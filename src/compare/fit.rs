//! How time grows with size: a straight line in log space, through the sizes where the work shows.

use super::stats::{Estimate, median};

/// A slope from here on is more likely an exponential's than a power's.
const STEEPEST: f64 = 5.0;
/// The label of a slope that says nothing of larger sizes.
const HIDDEN: &str = "hidden by fixed costs";

#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub size: u64,
    pub time: Estimate,
    /// The time of a call that does nothing with an input of this size, or a program's start-up.
    pub floor: f64,
}

impl Point {
    fn work(&self) -> f64 {
        self.time.median - self.floor
    }

    fn is_above_floor(&self) -> bool {
        self.work() > (0.3 * self.floor).max(2.0)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fit {
    /// `None` with too few sizes.
    pub slope: Option<f64>,
    pub label: String,
}

impl Fit {
    /// The time at a size beyond the last point, where the growth is a power.
    pub fn predict(&self, points: &[Point], size: u64) -> Option<f64> {
        let last = points.last()?;
        let is_power = |&slope: &f64| slope < STEEPEST && self.label != HIDDEN;
        let power = self.slope.filter(is_power)?.max(0.0);
        Some(last.time.median * (size as f64 / last.size as f64).powf(power))
    }
}

/// `points` are in order of size.
pub fn fit(points: &[Point]) -> Fit {
    let last_at_floor = points.iter().rposition(|point| !point.is_above_floor());
    let above_floor = &points[last_at_floor.map_or(0, |last| last + 1)..];
    let [first, _, .., last] = above_floor else {
        let has_taken_off =
            above_floor.last().is_some_and(|last| last.work() > 10.0 * last.floor + 1000.0);
        return match points.len() < 3 || has_taken_off {
            true => Fit { slope: None, label: "too few sizes".to_owned() },
            false => Fit { slope: Some(0.0), label: "at the floor".to_owned() },
        };
    };

    // Fixed costs flatten the curve's start, so only its end is used, and only well above that start.
    let risen = above_floor.iter().filter(|point| point.work() > 8.0 * first.work()).count();
    let used = if risen == 0 { above_floor.len().min(8) } else { risen.clamp(3, 5) };
    let slope = slope(&above_floor[above_floor.len() - used..]).max(0.0);

    Fit { slope: Some(slope), label: label(slope, last, risen > 0) }
}

/// `has_risen` says whether the work has grown well beyond what it was at first.
fn label(slope: f64, last: &Point, has_risen: bool) -> String {
    // In so short a time it cannot have read its input, whatever the cache misses suggest.
    let is_instant = last.work() < (last.size as f64 / 200.0).min(400.0);
    let label = match slope {
        ..0.08 => "constant",
        ..0.7 if !has_risen && last.size < 256 => HIDDEN,
        _ if slope < 0.33 || is_instant => "constant or log n",
        0.33..0.7 => "sqrt n",
        0.7..1.03 => "n",
        1.03..1.32 => "n or n log n",
        1.32..1.7 => "n^1.5",
        STEEPEST.. => "exponential, or a high power",
        _ if (slope - slope.round()).abs() < 0.3 => &format!("n^{slope:.0}"),
        _ => &format!("n^{} or n^{}", slope.floor(), slope.ceil()),
    };
    label.to_owned()
}

/// The median of the slopes between all pairs (Theil and Sen), which one bad point cannot move far.
fn slope(points: &[Point]) -> f64 {
    let between =
        |a: &Point, b: &Point| (b.work() / a.work()).ln() / (b.size as f64 / a.size as f64).ln();
    let slopes = points
        .iter()
        .enumerate()
        .flat_map(|(at, a)| points[at + 1..].iter().map(move |b| between(a, b)));
    median(&slopes.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(sizes: u32, work: impl Fn(f64) -> f64, floor: impl Fn(f64) -> f64) -> Fit {
        let point = |power: u32| {
            let n = f64::from(1 << power);
            // The last point is 5% slow, and the others wobble.
            let wobble = if power == sizes { 1.05 } else { 1.0 + 0.02 * f64::from(power % 3) };
            let median = (work(n) + floor(n)) * wobble;
            Point {
                size: n as u64,
                time: Estimate { median, low: median, high: median },
                floor: floor(n),
            }
        };
        fit(&(1..=sizes).map(point).collect::<Vec<_>>())
    }

    #[test]
    fn powers_are_found_through_fixed_costs() {
        for (power, sizes, label) in [(1, 17, "n"), (2, 11, "n^2"), (3, 9, "n^3")] {
            let found = curve(sizes, |n| 300.0 + n.powi(power), |_| 20.0);
            assert!((found.slope.unwrap() - f64::from(power)).abs() < 0.1, "{found:?}");
            assert_eq!(found.label, label);
        }
    }

    #[test]
    fn a_log_factor_is_left_open() {
        assert_eq!(curve(17, |n| 3.0 * n * n.log2(), |_| 20.0).label, "n or n log n");
    }

    #[test]
    fn dropping_a_large_input_is_not_growth() {
        assert_eq!(curve(17, |_| 3.0, |n| 15.0 * n).label, "at the floor");
        assert_eq!(curve(17, |_| 50.0, |_| 10.0).label, "constant");
    }

    #[test]
    fn a_short_range_names_no_growth_that_it_cannot_show() {
        assert_eq!(curve(5, |n| 300.0 + 25.0 * n, |_| 20.0).label, "hidden by fixed costs");
        let doubling = curve(5, |n| 50.0 * n.exp2(), |_| 20.0);
        let time = Estimate { median: 1.0, low: 1.0, high: 1.0 };
        assert_eq!(doubling.predict(&[Point { size: 32, time, floor: 0.0 }], 45), None);
    }

    #[test]
    fn two_sizes_give_no_slope() {
        assert_eq!(curve(2, |n| n * 1e6, |_| 10.0).slope, None);
    }
}
