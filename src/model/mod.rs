//! What a problem is made of, apart from any file: types, values, the kinds of problem, and the
//! codecs that turn values into bytes and back.

mod answer;
mod arguments;
mod calls;
mod codec;
pub mod declared;
pub mod format;
mod grids;
pub mod harness;
mod kind;
mod length;
pub mod method;
pub mod notation;
pub mod outline;
pub mod packed;
pub mod schema;
pub mod signature;
pub mod stub;
pub mod tree;
pub mod typed;
pub mod types;
pub mod value;
mod verdict;
pub mod wire;

pub use answer::Answer;
pub use kind::{Argument, Input, Kind};
pub use length::{Arithmetic, Length};
pub use method::{Method, Param};
pub use schema::{InputCodec, InputModel, InputSchema};
pub use signature::{Class, Function, Judged, Signature};
pub use types::{Int, Type};
pub use value::Value;
pub use verdict::Verdict;
