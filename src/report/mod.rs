//! Results to bytes. Nothing here prints; text for the terminal carries styles, which the console
//! strips where they are not wanted. Users' text is made safe at the point where it is put in.

pub mod compare;
mod diff;
pub mod error;
mod excerpt;
mod explain;
pub mod import;
mod input;
pub mod json;
pub mod list;
pub mod manual;
pub mod run;
mod share;
pub mod status;
pub mod stress;
pub mod style;
mod table;

pub use explain::compile_error;
