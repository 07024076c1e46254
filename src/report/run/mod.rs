//! What `run` found. Each `--format` is a [`Reporter`], in a file of its own.
//!
//! The report for people (`human`) is made of the `answers` that are worth seeing, each variant's
//! `failures`, and the table of `variants`. An `overview` of several problems may end it.

mod answers;
mod case;
mod failures;
mod human;
mod json;
mod junit;
mod overview;
mod reporter;
mod variants;
mod view;

pub use case::preview;
pub use human::{HumanReporter, problem};
pub use json::JsonReporter;
pub use junit::JunitReporter;
pub use reporter::{Printout, Reporter, RunSummary, Totals};
pub use view::View;
