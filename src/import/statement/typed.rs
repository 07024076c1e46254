//! A statement's formulas as one would type them, which is also how constraints are read.

pub use crate::constraints::typed;
