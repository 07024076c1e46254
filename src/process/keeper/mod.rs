//! A keeper starts one program at a time for the judge, and cleans up after each.
//!
//! The judge holds a [`Keeper`] and sends it a `Launch`. The keeper, in `serve`, answers with a
//! status when the program and all that it started have ended.

mod handle;
mod launch;
mod serve;

pub use handle::{KEEPER_ARGUMENT, Keeper};
pub use serve::keep;
