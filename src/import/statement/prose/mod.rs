//! Reads an Input section that is written in prose, as those of Codeforces and CSES are.

mod alphabet;
mod cues;
mod layout;
mod pattern;
mod property;
mod sentence;
mod tex;
mod tokens;
mod variables;
