//! Statistics on samples of time. They assume nothing about the distribution, whose tail is long.

/// Two builds of the same code differ by up to about this much, through layout alone.
pub const ALLOWANCE: f64 = 0.06;

/// A median with its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// One with no interval, for a figure that is a bound and not a measurement.
    pub fn point(value: f64) -> Self {
        Self { median: value, low: value, high: value }
    }
}

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

/// Zero for no samples.
pub fn median(samples: &[f64]) -> f64 {
    estimate(samples).map_or(0.0, |estimate| estimate.median)
}

/// The interval lies between two of the samples, chosen by the binomial distribution. With fewer
/// than nine it is their whole range.
pub fn estimate(samples: &[f64]) -> Option<Estimate> {
    let last = samples.len().checked_sub(1)?;
    let sorted = sorted(samples);
    let count = samples.len() as f64;
    let outside = (count / 2.0 - 0.98 * count.sqrt() - 0.5).max(0.0) as usize;
    Some(Estimate {
        median: sorted[last / 2].midpoint(sorted[samples.len() / 2]),
        low: sorted[outside],
        high: sorted[last - outside],
    })
}

/// The width of the middle half of the samples, as a share of their median.
pub fn spread(samples: &[f64]) -> f64 {
    let sorted = sorted(samples);
    if sorted.len() < 8 {
        0.0
    } else {
        (sorted[sorted.len() * 3 / 4] - sorted[sorted.len() / 4]) / median(samples)
    }
}

/// Whether `slower` is surely behind by more than the allowance. Samples at the same position were
/// taken in the same round, so their ratio is free of drift.
pub fn is_behind(slower: &[f64], faster: &[f64]) -> bool {
    let ratios: Vec<f64> =
        slower.iter().zip(faster).map(|(slower, faster)| slower / faster).collect();
    // So few samples cannot show their own scatter.
    let margin = if ratios.len() < 5 { 4.0 * ALLOWANCE } else { ALLOWANCE };
    estimate(&ratios).is_some_and(|ratio| ratio.low > 1.0 + margin)
}

/// Each variant's rank from 1. A group shares one unless its slowest is behind its fastest. Then it
/// is split at its widest gap, which keeps near twins together.
pub fn ranks(samples: &[&[f64]]) -> Vec<usize> {
    let medians: Vec<f64> = samples.iter().map(|samples| median(samples)).collect();
    let mut order: Vec<usize> = (0..samples.len()).collect();
    order.sort_by(|&a, &b| medians[a].total_cmp(&medians[b]));
    let mut ranks = vec![1; samples.len()];
    // Each group, fastest first, with the number of variants that are ahead of it.
    let mut groups = vec![(0, &order[..])];
    while let Some((ahead, group)) = groups.pop() {
        let gap = |at: usize| medians[group[at]] / medians[group[at - 1]];
        let widest = (1..group.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        if let Some(at) = widest
            && is_behind(samples[group[group.len() - 1]], samples[group[0]])
        {
            groups.extend([(ahead, &group[..at]), (ahead + at, &group[at..])]);
        } else {
            for &variant in group {
                ranks[variant] = ahead + 1;
            }
        }
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    /// Times around `centre` with 10% of noise, a slow drift, and an outlier now and then.
    fn noisy(seed: u64, centre: f64, drift: f64) -> Vec<f64> {
        let mut rng = Rng::new(seed, 0);
        let sample = |round: i32| {
            let outlier = if rng.below(20) == 0 { 8.0 } else { 1.0 };
            centre
                * outlier
                * (1.0 + drift * f64::from(round) / 40.0)
                * (0.95 + rng.below(1000) as f64 / 10_000.0)
        };
        (0..40).map(sample).collect()
    }

    #[test]
    fn the_interval_holds_the_true_median_95_times_in_100() {
        let covers = |seed: &u64| {
            let mut rng = Rng::new(*seed, 1);
            let found =
                estimate(&(0..31).map(|_| rng.below(1000) as f64).collect::<Vec<_>>()).unwrap();
            (found.low..=found.high).contains(&500.0)
        };
        assert!((940..=995).contains(&(0..1000).filter(covers).count()));
    }

    #[test]
    fn near_twins_share_a_rank_and_slower_code_does_not_even_under_drift() {
        for seed in 0..100 {
            let all = [
                noisy(seed, 150.0, 1.0),
                noisy(seed + 100, 103.0, 1.0),
                noisy(seed + 200, 100.0, 1.0),
            ];
            assert_eq!(ranks(&all.each_ref().map(Vec::as_slice)), [3, 1, 1], "seed {seed}");
        }
    }

    #[test]
    fn few_samples_need_a_wide_gap() {
        assert_eq!(ranks(&[&[100.0], &[115.0], &[200.0]]), [1, 1, 3]);
        assert_eq!(estimate(&[]), None);
        assert_eq!(estimate(&[3.0, 1.0]), Some(Estimate { median: 2.0, low: 1.0, high: 3.0 }));
    }

    #[test]
    fn spread_ignores_outliers_but_not_drift() {
        assert!(spread(&noisy(1, 100.0, 0.0)) < 0.1 && spread(&noisy(1, 100.0, 1.0)) > 0.25);
    }
}
