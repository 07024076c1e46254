//! What a problem is made of, apart from any file: types, values, the kinds of problem, and the
//! codecs that turn values into bytes and back.

mod answer;
pub mod codec;
pub mod notation;
pub mod outline;
pub mod signature;
pub mod tree;
pub mod typed;
pub mod types;
pub mod value;
mod verdict;

pub use answer::Answer;
pub use signature::{Judged, Method, Param, Signature};
pub use types::{Int, Type};
pub use value::Value;
pub use verdict::Verdict;
