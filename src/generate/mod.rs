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

pub use every::{Coverage, Enumerator};
pub use sized::Growth;
pub use smaller::{Origin, TestResult};
pub use space::InputSpace;
