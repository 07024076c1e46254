//! Runs other programs: limits, measurement and clean-up.
//!
//! The judge starts no program itself. It asks a *keeper*, a small copy of gavel that adopts
//! orphans and kills everything below it when the program ends or the judge dies. That also keeps
//! the judge's size out of a program's peak memory, which Linux carries over from the parent.
//!
//! A [`Supervisor`] owns the keepers, and there are three ways to use one: [`Supervisor::run`] for
//! a program from start to end, [`Supervisor::converse`] for two that talk to each other, and a
//! [`Worker`] for one that loads once and forks for each case. In each, the judge reads the
//! program's pipes as they fill, while a `Monitor` holds it to its [`Limits`]. A supervisor that has
//! a [`Sandbox`] confines every program, so a command that has not been granted what it needs fails.

mod cancel;
mod capture;
mod command;
mod dialogue;
mod finished;
mod hand_over;
mod head_and_tail;
mod keeper;
mod limits;
pub mod machine;
mod monitor;
mod named_files;
mod os;
mod running;
mod sandbox;
mod supervisor;
mod transcript;
mod worker;

pub use cancel::{Cancel, catch_interrupts, defer_interrupts, interrupted};
pub use command::Command;
pub use dialogue::Dialogue;
pub use finished::{Ending, Finished, Usage};
pub use hand_over::hand_over;
pub use keeper::{KEEPER_ARGUMENT, keep};
pub use limits::{Limit, Limits, RuntimeShare};
pub use named_files::NamedFiles;
pub use os::{Permit, is_portable, processor_features};
pub use sandbox::{Grant, Places, Sandbox};
pub use supervisor::Supervisor;
pub use transcript::Speaker;
pub use worker::Worker;
