//! What `stress` found, with a file for each format.

mod hard;
mod human;
mod json;

pub use human::human;
pub use json::json;
