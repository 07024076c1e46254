//! The search against exact counts of steps, and the traps against the algorithms that they are for.

use std::time::Duration;

use super::collisions::Table;
use super::search::{Reading, Slowest, Timer};
use super::series::{Pivot, Series};
use crate::base::Located;
use crate::base::error::Place;
use crate::base::rng::Rng;
use crate::generate::InputSpace;
use crate::model::{Kind, Signature, Value};

fn with_space<T>(params: &str, lines: &str, work: impl FnOnce(&InputSpace) -> T) -> T {
    let located =
        |text: &str| Located { text: text.trim().to_owned(), place: Place::new("", text, 0..0) };
    let lines: Vec<Located> = lines.split('|').map(located).collect();
    let kind = Kind::Call(Signature::parse(&format!("fn f({params}) -> i32")).unwrap());
    work(&InputSpace::new(&kind.input_model().unwrap().schema, &lines).unwrap())
}

fn ints(value: &Value) -> Vec<i128> {
    let number = |value: &Value| if let Value::Int(number) = value { *number } else { panic!() };
    value.items().iter().map(number).collect()
}

/// Takes a microsecond for each step, and has a budget of runs.
struct StepTimer {
    steps: fn(&[Value]) -> u64,
    limit: Duration,
    runs: u32,
}

impl Timer for StepTimer {
    fn time(&mut self, input: &[Value], patience: Option<Duration>) -> Reading {
        self.runs += 1;
        match Duration::from_micros((self.steps)(input)) {
            time if patience.is_some_and(|patience| time > patience) => Reading::OutOfPatience,
            time if time > self.limit => Reading::Fails(time),
            time => Reading::Took(time),
        }
    }

    fn progress(&self) -> f64 {
        f64::from(self.runs) / 300.0
    }
}

fn slowest(params: &str, lines: &str, limit: u64, steps: fn(&[Value]) -> u64) -> Slowest {
    with_space(params, lines, |space| {
        let mut timer = StepTimer { steps, limit: Duration::from_micros(limit), runs: 0 };
        let slowest = space.slowest(1, &mut timer).unwrap();
        assert!(space.constraints.broken_by(&slowest.input).is_none());
        slowest
    })
}

/// The comparisons of a quicksort that swaps the pivot at `middle(length)` to the end.
fn quicksort_steps<T: Ord + Copy>(items: &mut [T], middle: fn(usize) -> usize) -> u64 {
    let mut steps = 0;
    let mut unsorted = vec![items];
    while let Some(items) = unsorted.pop() {
        let Some(last) = items.len().checked_sub(1) else { continue };
        items.swap(middle(items.len()), last);
        let mut smaller = 0;
        for at in 0..last {
            if items[at] < items[last] {
                items.swap(at, smaller);
                smaller += 1;
            }
        }
        items.swap(smaller, last);
        steps += last as u64;

        let (left, right) = items.split_at_mut(smaller);
        unsorted.extend([left, &mut right[1..]]);
    }
    steps
}

#[test]
fn the_search_finds_the_worst_permutation_for_a_middle_pivot() {
    let lines = "n == p.length | 1 <= n <= 400 | p is a permutation of the integers from 1 to n";
    let found = slowest("p: Vec<i32>", lines, u64::MAX, |input| {
        quicksort_steps(&mut ints(&input[0]), |length| length / 2)
    });
    assert_eq!(found.time.as_micros(), 400 * 399 / 2);
    assert_eq!(found.description, "p.length = 400, p[i] ordered against a middle pivot");
    assert!(!found.has_failed);
}

#[test]
fn the_search_mixes_high_and_low_numbers_and_stops_at_the_limit() {
    let lines = "2 <= v.length <= 600 | 0 <= v[i] <= 1000 | 1 <= k <= v.length | 0 <= t <= 1000";
    let found = slowest("v: Vec<i32>, k: i32, t: i32", lines, 170_000, |input| {
        let [Value::Int(k), Value::Int(t)] = input[1..] else { panic!() };
        let items = ints(&input[0]);
        let pairs =
            (0..items.len()).flat_map(|i| (i.saturating_sub(k as usize)..i).map(move |j| (i, j)));
        pairs.take_while(|&(i, j)| (items[i] - items[j]).abs() > t).count() as u64
    });
    assert!(found.has_failed, "{}", found.description);
}

#[test]
fn each_order_against_a_pivot_is_a_permutation_and_the_right_one_is_the_worst() {
    for length in [1, 2, 3, 10, 101] {
        let order = |pivot| Series::AgainstPivot(pivot).steps(length, 0, &mut Rng::new(0, 0)).at;
        for pivot in Pivot::ALL {
            let mut sorted = order(pivot);
            sorted.sort_unstable();
            assert!(sorted.into_iter().eq(0..length as u64));
        }

        let steps = quicksort_steps(&mut order(Pivot::ALL[0]), |length| (length - 1) / 2);
        assert_eq!(steps as usize, length * (length - 1) / 2);
    }
}

#[test]
fn the_hash_traps_collide_for_any_odd_base() {
    let hash = |text: &[u8], base: u64| {
        text.iter().fold(0_u64, |hash, &byte| hash.wrapping_mul(base).wrapping_add(byte.into()))
    };
    let lines = "1 <= s.length, t.length <= 10^4 | s and t consist of lowercase English letters";
    let traps: Vec<_> = with_space("s: String, t: String", lines, |it| it.hash_traps(1).collect());

    for base in [3, 31, 131, 1_000_000_007, 0x9e37_79b9_7f4a_7c15] {
        let collides = |a: &[u8], b: &[u8]| a != b && hash(a, base) == hash(b, base);
        let texts = traps.iter().map(|input| match &input[..] {
            [Value::Str(s), Value::Str(t)] => (s.as_bytes(), t.as_bytes()),
            _ => panic!(),
        });

        assert!(texts.clone().any(|(s, t)| collides(s, t)));
        assert!(texts.clone().any(|(s, _)| collides(&s[..s.len() / 2], &s[s.len() / 2..])));
        assert!(texts.clone().any(|(s, _)| collides(s, &Vec::from_iter(s.iter().rev().copied()))));
    }
}

#[test]
fn colliding_keys_keep_to_their_room_at_any_length() {
    for table in Table::ALL {
        for (length, most) in [(1, 0), (5, 3), (40, 50), (3000, 100_000), (3000, u64::MAX)] {
            let keys = table.keys(length, most);
            assert_eq!(keys.len(), length);
            assert!(keys.iter().all(|&key| key <= most));
        }
    }
}

#[test]
fn patterned_and_mutated_inputs_are_legal() {
    let spaces = [
        ("v: Vec<i64>, k: i64", "0 <= v.length <= 90 | -10^18 <= v[i], k <= 10^18 | k is odd"),
        ("v: Vec<i32>", "1 <= v.length <= 50 | 5 <= v[i] <= 70 | v is strictly increasing"),
        (
            "g: Vec<Vec<i32>>",
            "m == g.length | n == g[i].length | 1 <= m, n <= 99 | m * n <= 400 | g[i][j] is 0 or 1",
        ),
        (
            "w: Vec<String>",
            "1 <= w.length <= 20 | 0 <= w[i].length <= 30 | w[i] consists of digits",
        ),
        ("r: Vec<Vec<i32>>", "1 <= r.length <= 40 | r[i] = [a, b] | 0 <= a < b <= 100"),
        ("x: Vec<f64>, b: bool", "1 <= x.length <= 40 | -1 <= x[i] <= 1"),
    ];
    for (params, lines) in spaces {
        with_space(params, lines, |space| {
            let mut rng = Rng::new(0, 0);
            let mut patterns = space.catalogue(0);
            patterns.extend((0..100).map(|_| space.random_pattern(&mut rng)));

            let mut mutated = 0;
            for (pattern, size) in patterns.iter().zip([1, 7, 64, 5000].into_iter().cycle()) {
                let input = space.patterned(pattern, size).unwrap();
                assert!(space.constraints.broken_by(&input).is_none(), "{lines}: {pattern:?}");
                if let Some(other) = space.mutate(&input, &mut rng) {
                    assert!(other != input && space.constraints.allows_case(&other));
                    mutated += 1;
                }
            }
            assert!(mutated > 10, "{lines}");
        });
    }
}
