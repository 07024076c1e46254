//! The signs that a problem is no plain function or class, though its examples may look like one's.
//!
//! A story can mention anything, so most signs count only where the examples bear them out.

use super::statement::Statement;
use crate::base::scan::words;
use crate::import::statement::example::Example;
use crate::import::statement::phrases::{contains_any, has_word};
use crate::import::statement::unsupported::says_interactive;
use crate::model::Value;

pub fn is_concurrent(statement: &Statement) -> bool {
    statement.says(&["thread-safe", "multi-thread", "multithread", "deadlock"])
        || has_word(&statement.text, &["threads"])
            && contains_any(&statement.text, &["call", "instance", "method"])
}

/// Its examples show nothing but that what goes in comes out.
pub fn is_round_trip(statement: &Statement) -> bool {
    let is_unchanged = |example: &Example| match (example.arguments(), &example.output) {
        (Some([only]), Some(output)) => only.value == *output,
        (Some([_, _, ..]), _) => false,
        _ => true,
    };
    let goes_both_ways = statement.says(&["deserializ"])
        || statement.says(&["encode"]) && statement.says(&["decode"]);
    goes_both_ways && !statement.is_class && statement.examples.iter().all(is_unchanged)
}

pub fn has_hidden_interface(statement: &Statement) -> bool {
    let offers_calls = statement.has_word(&["api", "apis", "interface"])
        && (statement.says(&["("]) || statement.has_word(&["call", "calls"]));
    let offers_helper = statement.says(&["helper function", "helper object", "helper class"])
        && statement.says(&["("]);
    !statement.is_class && (offers_calls || offers_helper || says_interactive(&statement.task))
}

pub fn is_built_by_hand(statement: &Statement) -> bool {
    let is_linked = statement.says(&["linked list", "linked-list"]);
    let has_loop = statement.says(&["circular linked", "circular list"])
        || statement.has_word(&["cycle", "intersect"])
            && is_linked
            && statement.arguments.len() > 1;
    let hides_input =
        statement.says(&["not passed as a parameter", "is not given these", "custom testing"]);
    !statement.is_class && (has_loop || hides_input && (is_linked || statement.takes_nodes()))
}

pub fn has_other_nodes(statement: &Statement) -> bool {
    const SHAPES: [&str; 8] = [
        "n-ary",
        "doubly linked",
        "doubly-linked",
        "random pointer",
        "parent pointer",
        "pointer to its parent",
        "reference to its parent",
        "next right",
    ];
    let defines_node = statement.says(&["class node", "struct node", "quad-tree"]);
    let has_attributes = statement.says(&["linked list"]) && statement.has_word(&["attributes"]);
    let is_other_field = |rest: &str| {
        let is_known =
            |field| ["val", "value", "data", "key", "left", "right", "next"].contains(&field);
        rest.starts_with(char::is_alphabetic)
            && words(rest).next().is_some_and(|field| !is_known(field))
    };
    let has_other_field = statement.task.split(" node.").skip(1).any(is_other_field);
    let has_shape = statement.takes_nodes() && (statement.says(&SHAPES) || has_other_field);
    !statement.is_class && (defines_node || has_attributes || has_shape)
}

pub fn passes_node(statement: &Statement) -> bool {
    !passed_nodes(statement).is_empty()
}

/// The positions of the numbers among the arguments that the text calls nodes, and not nodes' values.
pub fn passed_nodes(statement: &Statement) -> Vec<usize> {
    const WORDS_READ: usize = 6;
    if !statement.takes_nodes() {
        return Vec::new();
    }

    let words: Vec<&str> = words(&statement.task).collect();
    let is_called_node = |name: &str| {
        let mentions = || (1..words.len()).filter(|&at| words[at] == name);
        let is_node = |at: usize| {
            matches!(words[at - 1], "node" | "nodes")
                || name == "leaf" && words.get(at + 1) == Some(&"node")
        };
        let is_value = |at: usize| {
            let before = &words[at.saturating_sub(WORDS_READ)..at];
            before.iter().any(|word| word.starts_with("value") || word.starts_with("integer"))
        };
        // In "the value of a node x", x is the node.
        let names_one_node = |at: usize| words[at - 1] == "node" && is_value(at);
        name == "node"
            || mentions().any(names_one_node)
            || mentions().any(is_node) && !mentions().any(is_value)
    };

    let arguments = statement.arguments;
    let is_number = |&at: &usize| matches!(arguments[at].value, Value::Int(_));
    let mut numbers: Vec<usize> = (0..arguments.len()).filter(is_number).collect();
    if statement.says(&["treenode objects"]) {
        return (1..arguments.len()).collect();
    }

    let all_are_nodes = statement.says(&["reference to a node"])
        || statement.says(&["given nodes", "two nodes of"])
            && !statement.says(&["value", "integer"]);
    if !all_are_nodes {
        let name = |at: usize| arguments[at].name.as_deref().unwrap_or_default().to_lowercase();
        // In "the node p or q", both are.
        let follows_node = |own: &str| {
            words.windows(4).any(|run| {
                run[0].starts_with("node")
                    && matches!(run[2], "and" | "or")
                    && run[3] == own
                    && is_called_node(run[1])
            })
        };
        numbers.retain(|&at| is_called_node(&name(at)) || follows_node(&name(at)));
    }
    numbers
}

pub fn has_site_class(statement: &Statement) -> bool {
    // Like `people[i].age`, which no list has.
    let has_field = |name: String| {
        statement.text.split(&format!("{name}[i].")).skip(1).any(|rest| {
            rest.starts_with(char::is_alphabetic)
                && !matches!(words(rest).next(), Some("length" | "size" | "val" | "len"))
        })
    };
    let is_given_object = !statement.is_class
        && statement.says(&[
            "of class ",
            "instance of the class",
            "of the class ",
            "objects inside",
        ])
        && statement.has_word(&["object", "objects", "instance"]);
    is_given_object
        || statement.says(&["nestedinteger", "nested list", "iterator<"])
        || statement.names().any(has_field)
        || !statement.is_class
            && statement.arguments.iter().any(|argument| is_nested_unevenly(&argument.value))
}

/// Like `[1,[2]]`, which no `Vec` can hold.
pub fn is_nested_unevenly(value: &Value) -> bool {
    let has = |is_it: fn(&Value) -> bool| value.items().iter().any(is_it);
    has(|item| matches!(item, Value::Int(_))) && has(|item| matches!(item, Value::List(_)))
}

/// Like `Iterator<int> nums`, which the examples show as a list.
pub fn passes_iterator(statement: &Statement) -> bool {
    statement.says(&["(iterator<"])
}

/// It asks for a class, but its examples show no calls.
pub fn is_driven_by_site(statement: &Statement) -> bool {
    let names_class =
        |rest: &str| rest.split(' ').nth(1).is_some_and(|word| word.starts_with("class"));
    let asks_for_class = statement.task.split("implement the ").skip(1).any(names_class)
        || statement.says(&["implement class ", "write a class ", "design a class "]);
    asks_for_class && !statement.is_class && statement.names().next().is_some()
}
