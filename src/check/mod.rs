//! Is this answer right, and do these answers agree?

mod agreement;
mod checker;
mod float_rows;
mod helper;
mod kd_tree;
mod matching;
mod protocol;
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
