//! Small pieces that every layer shares and that know nothing about judging.

pub mod blob;
pub mod diff;
pub mod encoding;
pub mod error;
pub mod files;
pub mod line_ends;
pub mod parallel;
pub mod primes;
pub mod rng;
pub mod scan;
#[cfg(test)]
pub mod testing;
pub mod text;
mod tolerance;
pub mod units;

pub use blob::Blob;
pub use error::{Context, Error, Located, Result};
pub use tolerance::Tolerance;
