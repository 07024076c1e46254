//! Tests of the real binary, with real compilers.

#[macro_use]
mod support;

mod build_inputs;
mod cache;
mod case_files;
mod commands;
mod compare;
mod compare_state;
mod conformance;
mod contest;
mod cpp_compilers;
mod differential_compiled;
mod differential_python;
mod docs;
mod entries;
mod forks;
mod formats;
mod guarantees;
mod guesses;
mod hard_inputs;
mod helpers;
mod hints;
mod import;
mod import_calls;
mod import_formats;
mod import_prose;
mod large_files;
mod limits;
mod listen;
mod machine_faults;
mod packages;
mod python_functions;
mod python_inputs;
mod run;
mod site_forms;
mod statements;
mod stress;
mod stress_evidence;
mod structures;
mod tolerances;
mod tools;
mod unknown_answers;
mod watch;
