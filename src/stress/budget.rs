//! How much searching the user allows.

use std::time::Duration;

/// The search ends at whichever of these comes first.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub inputs: Option<u64>,
    pub time: Option<Duration>,
}
