//! Inputs that are hard: those that make a solution slow, and the known traps.
//!
//! A slow input nearly always has a short description, like "sorted" or "a ladder", which holds at
//! any size. So the search is over descriptions, and tries them where runs are cheap.
//!
//! - A [`Pattern`] (`pattern.rs`) is such a description. It has a rule for each node.
//! - `series.rs` turns a rule into a list's values, with `collisions.rs` for keys that share a place
//!   in a hash table. `lengths.rs` shares a size out among the lengths.
//! - `chooser.rs` answers the builder from those, so a patterned input is as legal as any other.
//! - `catalogue.rs` lists the patterns that are always worth a try.
//! - `search.rs` times patterns, scales the slowest up, and climbs from there by changing the
//!   pattern or, in `mutate.rs`, the input's record of choices.

mod catalogue;
mod chooser;
mod collisions;
mod describe;
mod lengths;
mod mutate;
mod pattern;
mod search;
mod series;
#[cfg(test)]
mod tests;

pub use search::{Reading, Timer};
