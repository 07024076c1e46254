//! Reads an Input section that is written in prose, as those of Codeforces and CSES are.

mod alphabet;
mod cells;
mod choices;
mod claims;
mod contents;
mod cues;
mod descriptions;
mod formulas;
mod graphs;
mod head;
mod layout;
mod outline;
mod pattern;
mod phrase;
mod property;
mod queries;
mod sentence;
mod subject;
mod sums;
mod tex;
mod tokens;
mod variables;
