//! SplitMix64. It is written out here because a seed must mean the same on every machine.

pub struct Rng(u64);

impl Rng {
    /// Stream number `index` of `seed`, unrelated to its neighbours.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Self(Self(seed).next() ^ index).next())
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(bound)) >> 64) as u64
    }

    /// A number in `0..=most`.
    pub fn up_to(&mut self, most: u128) -> u128 {
        if most < u128::from(u64::MAX) {
            return self.below(most as u64 + 1).into();
        }
        let wide = u128::from(self.next()) << 64 | u128::from(self.next());
        most.checked_add(1).map_or(wide, |bound| wide % bound)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

#[test]
fn matches_the_published_sequence() {
    let mut rng = Rng(0);
    assert_eq!([rng.next(), rng.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}
