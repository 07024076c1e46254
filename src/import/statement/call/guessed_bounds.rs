//! Bounds and alphabets from the examples, for the parts of an input that have none.

use std::collections::BTreeSet;

use super::draft::Draft;
use crate::base::text;
use crate::constraints::node::NODE_VALUE;
use crate::constraints::{Id, Node, Shape};
use crate::model::{Type, Value};

/// Rows that all have one length up to this are taken for records, like `[x, y]`.
const LONGEST_RECORD: i128 = 4;

type Alphabet = (&'static str, fn(&char) -> bool);

const ALPHABETS: [Alphabet; 3] = [
    ("lowercase English letters", char::is_ascii_lowercase),
    ("uppercase English letters", char::is_ascii_uppercase),
    ("digits", char::is_ascii_digit),
];

pub fn add(draft: &mut Draft) {
    let shape = draft.shape();

    // A length can make its items needless, and a column's bound says more than that of all items.
    let mut ids = shape.all(|node| !node.is_name() && node.derived.is_none());
    ids.retain(|&id| {
        shape[id].ty != Type::Char || !matches!(shape[id].steps.last(), Some(Some(_)))
    });
    ids.sort_by_key(|&id| (!shape[id].is_sequence(), shape[id].steps.last() == Some(&None)));

    let mut added = Vec::new();
    let mut may_be_too_wide = false;
    for id in ids {
        let before = draft.shortfall();
        if before.obstacles == 0 {
            break;
        }

        let helps = |line: &String| draft.shortfall_of(&draft.with_line(line)) < before;
        if let Some(line) = proposals(&shape, id, &draft.examples).into_iter().find(helps) {
            may_be_too_wide |= !only_narrows(&shape[id], &line);
            draft.lines.push(line.clone());
            added.push(line);
        }
    }

    if added.is_empty() {
        return;
    }
    let added = added.join("; ");
    draft.guesses.push(format!("from the examples, for lack of a constraint: {added}"));
    if may_be_too_wide && !draft.has_doubts() {
        let line = format!("Guessed from the examples: {added}");
        draft.add_unenforced(&line, "delete it once you have checked those lines");
    }
}

/// Whether a guess only picks some of what the statement leaves open: a size, an upper bound, or plain
/// letters. Spaces and symbols suggest a syntax, and numbers with no bounds at all a meaning, that it
/// may break.
fn only_narrows(node: &Node, line: &str) -> bool {
    match node.ty {
        Type::Char => {
            let mut listed = line.split('\'').skip(1).step_by(2);
            line.contains("letters") && listed.all(|c| c.chars().all(char::is_alphabetic))
                || line.ends_with("digits") && !line.contains('\'')
        }
        Type::Int(_) => line.starts_with(&node.name) || node.name == NODE_VALUE,
        _ => node.is_sequence(),
    }
}

/// Lines that would bound a node, the likeliest first.
fn proposals(shape: &Shape, id: Id, examples: &[Vec<Value>]) -> Vec<String> {
    let node = &shape[id];
    let mut values = Vec::new();
    // `Node.val` stands for the values of every tree and linked list.
    for namesake in shape.nodes.iter().filter(|other| other.name == node.name) {
        values.extend(examples.iter().flat_map(|input| values_of(namesake, input)));
    }
    let numbers = || values.iter().map(|value| node.measure(value));

    match node.ty {
        Type::Char => alphabets(shape, node, &values),
        Type::Float => {
            let ends = values.iter().flat_map(|value| match value {
                Value::Float(number) => vec![number.floor() as i128, number.ceil() as i128],
                _ => Vec::new(),
            });
            bounds(&node.name, ends.collect())
        }
        Type::List | Type::Tree => {
            let (low, high) = widened(numbers().collect());
            vec![format!("The number of nodes in {} is in the range [{low}, {high}]", node.name)]
        }
        _ => {
            let quantity = node.quantity();
            let distinct: BTreeSet<i128> = numbers().collect();
            let is_record = matches!(node.ty.item(), Some(Type::Int(_))) && values.len() > 1;
            match distinct.first() {
                Some(length @ 2..=LONGEST_RECORD) if is_record && distinct.len() == 1 => {
                    vec![format!("{quantity} == {length}")]
                }
                _ => bounds(&quantity, distinct),
            }
        }
    }
}

/// All that a node stands for in one input.
fn values_of(node: &Node, input: &[Value]) -> Vec<Value> {
    let mut values: Vec<Value> =
        node.param.and_then(|at| input.get(at)).cloned().into_iter().collect();
    for step in &node.steps {
        let items = |value: &Value| match value {
            Value::Str(text) => text.chars().map(Value::Char).collect(),
            other => other.items().to_vec(),
        };
        values = match step {
            Some(at) => values.iter().filter_map(|value| items(value).get(*at).cloned()).collect(),
            None => values.iter().flat_map(items).collect(),
        };
        values.retain(|value| *value != Value::Null);
    }
    values
}

/// One end comes first, as the constraints may have the other.
fn bounds(quantity: &str, seen: BTreeSet<i128>) -> Vec<String> {
    let (low, high) = widened(seen);
    let mut lines = vec![format!("{low} <= {quantity}"), format!("{low} <= {quantity} <= {high}")];
    // A length has a lower bound by nature, but one of zero may well be illegal.
    if !quantity.ends_with(".length") {
        lines.insert(1, format!("{quantity} <= {high}"));
    }
    lines
}

/// Round ends around some numbers. Zero and negative numbers are let in only if they were seen.
fn widened(seen: BTreeSet<i128>) -> (i128, i128) {
    let (least, most) = (*seen.first().unwrap_or(&1), *seen.last().unwrap_or(&1));
    let magnitude = most.max(least.saturating_neg());
    let round = (1..38).map(|power| 10_i128.pow(power)).find(|&round| round >= magnitude);
    let round = round.unwrap_or(magnitude);

    match (least, most) {
        (0, 1) => (0, 1),
        (0.., _) => (least.min(1), round),
        _ => (-round, round),
    }
}

/// A sort of character is let in whole once a few of its members have been seen.
fn alphabets(shape: &Shape, node: &Node, values: &[Value]) -> Vec<String> {
    let mut seen: BTreeSet<char> = values
        .iter()
        .filter_map(|value| if let Value::Char(c) = value { Some(*c) } else { None })
        .collect();
    let mut parts = Vec::new();
    for (name, has) in ALPHABETS {
        if seen.iter().filter(|c| has(c)).count() > 3 {
            parts.push(name.to_owned());
            seen.retain(|c| !has(c));
        }
    }
    parts.extend(
        seen.iter().map(|&c| if c == '\'' { "\"'\"".to_owned() } else { format!("{c:?}") }),
    );
    if parts.is_empty() {
        parts.push(ALPHABETS[0].0.to_owned());
    }

    let mut lines = Vec::new();
    if let Some(string) = node.parent.map(|parent| &shape[parent].name) {
        lines.push(format!("{string} consists of {}", text::and_list(&parts)));
    }
    lines.push(format!("{} is {}", node.name, text::or_list(&parts)));
    lines
}
