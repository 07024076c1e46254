//! Is this answer right, and do these answers agree?

mod agreement;
mod checker;
mod helper;
mod matching;
mod result;
mod scanner;
#[cfg(test)]
mod tests;
mod text;
mod values;

pub use agreement::{Agreement, Trust};
pub use checker::Checker;
pub use helper::{HelperProgram, Interaction};
pub use result::{CheckResult, Location, Mismatch, Spot};
