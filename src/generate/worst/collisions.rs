//! Integer keys that make the hash tables of libstdc++ and CPython take linear time for a look-up.
//! Both use a small integer as its own hash. Rust's tables are seeded at random, and have no such keys.

use std::collections::HashSet;

/// The numbers of buckets that libstdc++ goes through. It moves on when it has more keys than buckets.
const BUCKETS: [u64; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153,
];
/// How many neighbouring slots a CPython set tries after each jump.
const SET_NEIGHBOURS: u64 = 9;
/// The bits of the hash that CPython shifts out at each jump.
const PERTURB_SHIFT: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Table {
    /// `std::unordered_map` and `std::unordered_set`.
    Libstdcxx,
    /// The same, with no key twice, for a solution that stops at a repeat.
    LibstdcxxDistinct,
    PythonDict,
    PythonSet,
}

impl Table {
    pub const ALL: [Self; 4] =
        [Self::Libstdcxx, Self::LibstdcxxDistinct, Self::PythonDict, Self::PythonSet];

    /// `length` keys from 1 to `most`, or zeros if there is no room for that.
    pub fn keys(self, length: usize, most: u64) -> Vec<u64> {
        let all = length as u64;
        let mut keys = match self {
            Self::Libstdcxx => one_bucket(all, most, |chain, left| chain * (left - chain / 2)),
            Self::LibstdcxxDistinct => distinct_in_one_bucket(all, most),
            Self::PythonDict => one_walk(all, most, &dict_sizes(), 0),
            Self::PythonSet => one_walk(all, most, &set_sizes(), SET_NEIGHBOURS),
        };

        // The last key is the one that takes longest to find.
        keys.resize(length, keys.last().copied().unwrap_or(0));
        keys
    }
}

/// Small keys until the table has some number of buckets, and then multiples of that number.
/// `work` tells what a chain is worth, given its length and how many keys follow the small ones.
fn one_bucket(length: u64, most: u64, work: fn(u64, u64) -> u64) -> Vec<u64> {
    let plans = BUCKETS.windows(2).filter_map(|pair| {
        let (small, buckets) = (pair[0] + 1, pair[1]);
        let left = length.checked_sub(small)?;
        let chain = (buckets - small).min(most / buckets).min(left);
        (chain > 0).then_some((work(chain, left), small, buckets, chain))
    });
    let Some((_, small, buckets, chain)) = plans.max() else { return Vec::new() };

    let mut keys: Vec<u64> = (1..=small).chain((1..=chain).map(|at| at * buckets)).collect();
    // A new key goes to the front of its chain, so the first is now at the back.
    keys.push(buckets);
    keys
}

fn distinct_in_one_bucket(length: u64, most: u64) -> Vec<u64> {
    let mut keys = one_bucket(length, most, |chain, _| chain);
    keys.pop();

    let taken: HashSet<u64> = keys.iter().copied().collect();
    let others = (1..=most).filter(|key| !taken.contains(key));
    keys.extend(others.take(length as usize - keys.len()));
    keys
}

/// A size that a CPython table has while it holds from `fewest` to `most` keys.
struct TableSize {
    slots: u64,
    fewest: u64,
    most: u64,
}

/// A dict doubles when it is two thirds full.
fn dict_sizes() -> Vec<TableSize> {
    let size = |slots: u64| TableSize { slots, fewest: slots / 3 + 1, most: slots * 2 / 3 };
    (4..24).map(|bits| size(1 << bits)).collect()
}

/// A set grows fourfold when it is three fifths full, and twofold once it is large.
fn set_sizes() -> Vec<TableSize> {
    let slots: Vec<u64> = (3..17).step_by(2).chain(17..24).map(|bits| 1 << bits).collect();
    let size = |pair: &[u64]| TableSize {
        slots: pair[1],
        fewest: pair[0] * 3 / 5 + 2,
        most: pair[1] * 3 / 5 - 2,
    };
    slots.windows(2).map(size).collect()
}

/// A key for each slot that the look-up of one more key walks through, and then that key.
fn one_walk(length: u64, most: u64, sizes: &[TableSize], neighbours: u64) -> Vec<u64> {
    let plans = sizes.iter().filter(|size| size.slots < most && size.fewest < length).map(|size| {
        let blockers = (length / 2).clamp(size.fewest, size.most - 1);
        (blockers * (length - blockers), size.slots, blockers as usize)
    });
    let Some((_, slots, blockers)) = plans.max() else { return Vec::new() };

    let victim = slots + 1;
    let mut keys = Vec::new();
    let mut is_taken = vec![false; slots as usize];
    let (mut slot, mut perturb) = (victim % slots, victim);
    while keys.len() < blockers {
        let last = if slot + neighbours < slots { slot + neighbours } else { slot };
        for visited in slot..=last {
            if !std::mem::replace(&mut is_taken[visited as usize], true) {
                keys.push(if visited == 0 { slots } else { visited });
            }
        }
        perturb >>= PERTURB_SHIFT;
        slot = (5 * slot + 1 + perturb) % slots;
    }

    keys.truncate(blockers);
    keys.push(victim);
    keys
}
