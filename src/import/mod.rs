//! Makes ordinary problems out of statements, folders of tests, ICPC packages and Competitive
//! Companion's JSON. Each reader gives an [`Import`]; only `save` writes.

mod case_files;
pub mod companion;
mod destination;
mod folder;
pub mod http;
mod imported;
mod package;
mod save;
mod source;
pub mod statement;

pub use imported::{Import, Request, WarningKind};
pub use save::{Saved, save};
pub use source::read;
