//! A statement often says one thing twice. Its constraints should say it once.

use super::graphs;

pub fn remove(lines: &mut Vec<String>) {
    let mut at = 0;
    while at < lines.len() {
        let is_repeat = lines[..at].contains(&lines[at]);
        let is_empty = lines[at].split_once(" = ").is_some_and(|(left, right)| left == right);
        let mut others =
            lines.iter().filter(|other| **other != lines[at] && !other.starts_with('?'));
        if is_repeat || is_empty || others.any(|other| implies(other, &lines[at])) {
            lines.remove(at);
        } else {
            at += 1;
        }
    }
}

/// Whether `line` plainly follows from `other`.
fn implies(other: &str, line: &str) -> bool {
    if other == graphs::TREE {
        return [graphs::CONNECTED, graphs::NO_LOOPS, graphs::NO_REPEATS, graphs::NO_CYCLES]
            .contains(&line);
    }
    if let Some((name, _)) = other.split_once(" is a permutation") {
        return line == format!("All {name}_i are distinct.");
    }

    let [chain, part] = [other, line].map(|text| text.split(' ').collect::<Vec<_>>());
    let is_link = |word: &&str| matches!(*word, "<" | "<=");
    let is_part = (0..chain.len()).any(|at| {
        chain[at..].starts_with(&part)
            && (at == 0 || is_link(&chain[at - 1]))
            && chain.get(at + part.len()).is_none_or(is_link)
    });

    // "Positive" adds nothing to a formula that starts at 1 or more.
    let is_above = match (&part[..], &chain[..]) {
        ([least, "<=", name], [start, "<=" | "<", rest @ ..]) => {
            let starts_higher = least
                .parse::<u64>()
                .is_ok_and(|least| start.parse().is_ok_and(|start: u64| start >= least));
            let mut terms = rest
                .split(is_link)
                .filter(|term| term.iter().rev().skip(1).all(|word| word.ends_with(',')));
            starts_higher
                && terms.any(|term| term.iter().any(|word| word.trim_end_matches(',') == *name))
        }
        _ => false,
    };
    is_part || is_above
}
