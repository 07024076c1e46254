//! What `compare` found, with a file for each format. They share the table (`summary`) and the
//! sentences under it (`notes`).

mod chart;
mod html;
mod human;
mod json;
mod markdown;
mod notes;
mod summary;

pub use html::page;
pub use human::human;
pub use json::json;
pub use markdown::markdown;
