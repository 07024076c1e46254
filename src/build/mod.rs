//! What building takes in any language: finding tools, running compilers, and the cache.

mod builder;
pub mod cache;
mod failure;
mod files;
mod inputs;
mod prune;
mod reach;
mod rejection;
mod stamp;
pub mod tools;

pub use builder::Builder;
pub use cache::Cache;
pub use failure::{BuildFailure, Built};
pub use files::{prerequisites, write};
pub use inputs::Inputs;
pub use reach::sandbox;
pub use rejection::is_linkers_own_failure;
