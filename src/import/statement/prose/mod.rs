//! Reads an Input section that is written in prose, as those of Codeforces and CSES are.

mod alphabet;
mod cues;
mod pattern;
mod sentence;
mod tex;
mod tokens;
