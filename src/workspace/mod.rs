//! The user's files: finding problems and their solutions, and reading and writing their TOML.

pub mod cases;
mod discovery;
pub mod document;
pub mod draft;
pub mod edit;
pub mod manifest;
pub mod names;
mod problem;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod toml_text;

pub use cases::Case;
pub use discovery::Workspace;
pub use manifest::{Check, Manifest, Mode, Order, Protocol};
pub use problem::{Problem, Solution};
pub use settings::Settings;
