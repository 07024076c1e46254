//! A statement's constraints, read into facts about the parts of an input.

mod alphabet;
mod cursor;
mod expr;
mod fact;
mod lexer;
mod node;
mod numbers;
mod range;
mod read;
mod relation;
mod sentences;
mod sequences;
mod set;
mod shape;
mod subjects;
mod terms;
mod verify;

pub use expr::{Expr, Id};
pub use fact::Fact;
pub use range::Range;
pub use read::{Constraints, WAYS_OUT, unenforced};
pub use relation::{Op, Relation};
pub use set::Set;
pub use shape::Shape;
pub use verify::Reading;
