//! Solutions × cases: builds what is needed, runs it, and reports each problem in order.

mod conclude;
mod diagnose;
mod frames;
pub mod in_process;
mod outcome;
mod runner;
mod schedule;
mod select;
mod session;
mod trial;

pub use diagnose::checked_hint;
pub use frames::{Frame, frames};
pub use outcome::{CaseResult, Detail, ProblemReport, VariantReport};
pub use runner::{Attempt, Fault, Runner};
pub use schedule::{Options, run};
pub use select::{Filter, Plan, Shard, select};
pub use session::{Court, Progress, Session};
pub use trial::Floor;
