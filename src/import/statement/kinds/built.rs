//! Linked lists that the site builds by hand from an example's arguments.

use super::signs::passes_node;
use super::sketch::Sketch;
use super::statement::Statement;
use crate::model::Value;

pub fn sketch(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    if !statement.says(&["linked list", "linked-list", "circular list"]) {
        return None;
    }
    let lists = sketch.having(&["LinkedList", "Vec<i32>"]);
    let numbers = sketch.having(&["i32"]);

    match (&lists[..], &numbers[..]) {
        (&[list], _) if statement.says(&["circular linked", "circular list"]) => {
            circular(statement, sketch, list)
        }
        (&[list], &[index]) if statement.has_word(&["cycle"]) => {
            cycle(statement, sketch, list, index)
        }
        (&[first, second], &[value, first_skip, second_skip])
            if statement.has_word(&["intersect"]) =>
        {
            sketch.params[value].1 = "MeetingValue".to_owned();
            meeting(statement, sketch, [(first, first_skip), (second, second_skip)]);
        }
        // It is given one node of the list, which is a kind of its own.
        (&[_], &[_]) if passes_node(statement) => {}
        _ => return None,
    }
    Some(())
}

fn circular(statement: &Statement, sketch: &mut Sketch, list: usize) {
    sketch.params[list].1 = "CircularList".to_owned();
    if statement.examples.iter().any(|example| matches!(example.output, Some(Value::List(_)))) {
        sketch.result = "CircularList".to_owned();
    }
    if statement.has_word(&["sorted"]) {
        sketch.cover(&["sorted"]);
        sketch
            .lines
            .push(format!("{} is sorted in non-decreasing order and rotated", sketch.name(list)));
    }
}

fn cycle(statement: &Statement, sketch: &mut Sketch, list: usize, index: usize) {
    sketch.params[list].1 = "LinkedList".to_owned();
    sketch.params[index].1 = format!("CycleAt<{}>", sketch.name(list));
    sketch.cover(&[&sketch.name(index)]);
    if statement.says(&["return the node"]) {
        sketch.result = format!("NodeAt<{}>", sketch.name(list));
    }
}

/// Each pair is a list, and how many nodes of its own it has.
fn meeting(statement: &Statement, sketch: &mut Sketch, pairs: [(usize, usize); 2]) {
    let borrow = if statement.says(&["retain their original"]) { "&" } else { "" };
    for (list, skip) in pairs {
        sketch.params[list].1 = format!("{borrow}LinkedList");
        sketch.params[skip].1 = format!("MeetAt<{}>", sketch.name(list));

        // "The number of nodes of listA is in the m."
        let name = sketch.name(list);
        let start = format!("nodes of {} is ", name.replace('_', ""));
        let count = statement
            .text
            .split_once(&start)
            .and_then(|(_, rest)| rest.split('.').next()?.rsplit(' ').next());
        sketch.lines.extend(
            count.filter(|it| it.len() == 1).map(|count| format!("{count} == {name}.length")),
        );
    }

    sketch.cover(&["intersect", "number of nodes of", "no cycles"]);
    if statement.says(&["return the node"]) {
        sketch.result = format!("NodeAt<{}>", sketch.name(pairs[0].0));
    }
}
