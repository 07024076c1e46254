//! What any Unix has. System calls go through rustix and signal-hook, and through libc where those have none.

pub mod ceilings;
pub mod channel;
pub mod children;
#[cfg(not(target_os = "macos"))]
pub mod figures;
pub mod files;
pub mod group;
pub mod signals;
pub mod spawn;

use super::Pid;
#[cfg(target_os = "macos")]
pub(super) use super::macos as figures;

/// A program is given at most this many descriptors.
const MOST_DESCRIPTORS: usize = 6;
