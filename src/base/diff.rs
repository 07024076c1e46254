//! The shortest diff of two lists. Each further type or algorithm would add seconds to the build.

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

pub fn operations(old: &[String], new: &[String]) -> Vec<DiffOp> {
    let mut found = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut found, old, 0..old.len(), new, 0..new.len());
    found.into_inner().into_inner().into_ops()
}

/// The share of their characters that two words have in common, from 0 to 1.
pub fn likeness(one: &str, other: &str) -> f32 {
    let [one, other] = [one, other].map(|word| Vec::from_iter(word.chars().map(String::from)));
    similar::diff_ratio(&operations(&one, &other), one.len(), other.len())
}
