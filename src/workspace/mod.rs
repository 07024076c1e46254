//! The user's files: finding problems and their solutions, and reading and writing their TOML.

mod address;
mod case;
mod case_tables;
pub mod cases;
mod check_table;
mod discovery;
pub mod document;
pub mod draft;
pub mod edit;
mod format_key;
pub mod generated;
mod given_files;
mod guess;
mod large_arrays;
pub mod manifest;
pub mod names;
mod naming;
mod problem;
mod role;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod toml_text;

pub use address::Address;
pub use case::Case;
use case::KeptAnswer;
pub use check_table::{Check, Mode, Order, Protocol};
pub use discovery::Workspace;
pub use given_files::GivenFiles;
pub use manifest::Manifest;
pub use naming::{Named, Origin};
pub use problem::{Problem, Solution};
pub use role::Role;
pub use settings::Settings;
