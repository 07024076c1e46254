//! Tests of the real binary, with real compilers.

#[macro_use]
mod support;

mod cache;
mod case_files;
mod commands;
mod compare;
mod conformance;
mod contest;
mod differential_python;
mod docs;
mod entries;
mod guesses;
mod helpers;
mod import;
mod limits;
mod listen;
mod run;
mod site_forms;
mod stress;
mod stress_evidence;
mod unknown_answers;
mod watch;
