//! How much searching the user allows.

use std::time::Duration;

/// How long a problem is searched, unless a number of inputs is given.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// A whole domain is run again in fresh processes if it has no more inputs than this for each second.
const FRESH_PER_SECOND: u64 = 1000;

/// The search ends at whichever of these comes first.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub inputs: Option<u64>,
    pub time: Option<Duration>,
}

impl Budget {
    /// The least time that a search must be given for it to run each of so many inputs afresh.
    pub fn time_for_fresh(inputs: u64) -> Duration {
        Duration::from_millis(inputs.saturating_mul(1000) / FRESH_PER_SECOND)
    }

    pub(super) fn allows_fresh(self, inputs: u64) -> bool {
        Self::time_for_fresh(inputs) <= self.time.unwrap_or(DEFAULT_TIME)
    }
}
