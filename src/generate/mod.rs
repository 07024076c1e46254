//! Inputs from constraints: every one, random ones, or ones of a given size.

mod every;
mod maker;
mod random;
mod repair;
mod sized;
mod smaller;
mod space;
#[cfg(test)]
mod tests;

pub use every::{Coverage, Every};
pub use sized::Growth;
pub use smaller::Trial;
pub use space::Space;
