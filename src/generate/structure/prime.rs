//! Numbers that must be prime.

use crate::base::primes::is_prime;
use crate::constraints::{Id, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::generate::space::InputSpace;

/// No two neighbouring primes below 2^64 are further apart.
const WIDEST_GAP: i128 = 1550;

impl<C: Chooser> InputBuilder<'_, C> {
    /// The number that was chosen or, if the node must be prime, a prime in `range` that is next to it.
    #[inline]
    pub(in crate::generate) fn prime_if_needed(
        space: &InputSpace,
        id: Id,
        number: i128,
        range: Range,
    ) -> Option<i128> {
        let domain = &space.domains[id];
        if !domain.is_prime {
            return Some(number);
        }

        let reach = if C::STRATEGY == Strategy::Enumerating { 0 } else { WIDEST_GAP };
        let downwards = (range.low.max(number - reach)..=number).rev();
        let upwards = number..=range.high.min(number + reach);
        downwards.chain(upwards).find(|&near| domain.set.contains(near) && is_prime(near))
    }
}
