//! Cuts a formula into single constraints.

use super::{Name, has_relation, names, split_outside};

/// The constraints in a formula. `1 <= u, v <= n, u != v` has two.
pub fn constraints(formula: &str) -> Vec<String> {
    let mut found = Vec::new();
    for part in split_outside(formula, &[';']) {
        let pieces: Vec<&str> =
            split_outside(part, &[',']).into_iter().filter(|it| !it.is_empty()).collect();
        let mut start = 0;
        for end in 1..=pieces.len() {
            let chain = pieces[start..end].join(", ");
            if end == pieces.len() || ends_here(&chain, &pieces[end..]) {
                found.push(chain);
                start = end;
            }
        }
    }
    found
}

/// Whether the comma between `chain` and the pieces `after` it ends a constraint, or joins two
/// names.
fn ends_here(chain: &str, after: &[&str]) -> bool {
    let Some(related) = after.iter().find(|piece| has_relation(piece)) else { return false };
    if !has_relation(chain) {
        return false;
    }

    let is_relation = |c| "<>=!".contains(c);
    let last = chain.rsplit(is_relation).next().unwrap_or_default();
    let first = after[0].split(is_relation).next().unwrap_or_default().trim();
    let is_open = |operand: &str| !names(operand).is_empty() || operand.contains("...");
    if !is_open(last) || !is_open(first) || !related.contains('<') || !chain.contains('<') {
        return true;
    }

    let is_repeated = names(chain).iter().any(|(_, span)| chain[span.clone()] == *first);
    let is_plain = |operand: &str| {
        operand.split(',').all(|it| Name::parse(it.trim().trim_matches('|')).is_some())
    };
    let has_both_bounds = chain.matches('<').count() > 1;
    has_both_bounds
        && (is_repeated
            || first.starts_with('|')
            || !is_plain(last)
            || !is_plain(first)
            || related.matches('<').count() > 1)
}
