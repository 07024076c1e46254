//! Tells the kinds of problem that gavel cannot judge, whose examples may yet look like a function's.
//!
//! A story can mention anything, so most signs count only where the examples bear them out.

use super::example::{Example, ExampleArgument};
use super::labels::{Label, label_of, without_marks};
use super::page::Page;
use super::phrases::{contains_any, has_word};
use crate::base::scan::words;
use crate::base::{Error, Result};
use crate::language::foreign::{self, Wording};
use crate::model::Value;

/// A kind's name, which completes "gavel cannot judge", and whether a statement is of it.
type Rule = (&'static str, fn(&Statement) -> bool);

const KINDS: [Rule; 8] = [
    ("concurrency problems", is_concurrent),
    ("codecs, which are judged by a round trip", is_round_trip),
    ("problems with a hidden interface", has_hidden_interface),
    (
        "inputs that are built by hand, like a list with a cycle or lists that meet",
        is_built_by_hand,
    ),
    ("other node types than `ListNode` and `TreeNode`", has_other_nodes),
    ("problems that pass a node, which an example gives by its value", passes_node),
    ("problems that pass objects of the site's own classes", has_site_class),
    ("classes that are judged by a loop of the site's own", is_driven_by_site),
];

struct Statement<'a> {
    /// All of [`Page::prose`], on one line.
    text: String,
    /// The same, above the first example.
    task: String,
    examples: &'a [Example],
    /// Those of the first example that can be read.
    arguments: &'a [ExampleArgument],
    /// Whether the examples are lists of calls.
    is_class: bool,
}

/// For a statement that is not plainly a contest's.
pub fn refuse_call_problem(page: &Page, examples: &[Example]) -> Result<()> {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let statement = Statement {
        text: one_line(&page.prose),
        task: one_line(&page.task()),
        examples,
        arguments: examples.iter().find_map(Example::arguments).unwrap_or_default(),
        is_class: examples.iter().any(|example| example.calls().is_some()),
    };
    if let Some(language) = foreign::recognise(&statement.wording()) {
        return Err(refusal(&format!("{language} problems")));
    }

    match KINDS.iter().find(|(_, is_it)| is_it(&statement)) {
        Some((kind, _)) => Err(refusal(kind)),
        None => Ok(()),
    }
}

pub fn refusal(kind: &str) -> Error {
    Error::new(format!("gavel cannot judge {kind}, and this reads as one")).help(
        "`gavel help languages` lists such kinds; to import its examples as a plain function's all \
         the same, give a --signature",
    )
}

/// An interactive problem's samples are one side of a dialogue each, and no test.
pub fn refuse_interactive(page: &Page) -> Result<()> {
    let has_section = page
        .lines
        .iter()
        .any(|line| matches!(without_marks(line), "Interaction" | "Interaction Protocol"));
    if !has_section && !says_interactive(&page.prose) {
        return Ok(());
    }
    Err(Error::new("it is interactive, and gavel cannot judge it without an interactor")
        .help("start with `gavel new PROBLEM`, and write one: see `gavel help contest`"))
}

/// Whether the page describes a program's input above its samples, or calls them samples.
pub fn is_plainly_contest(page: &Page) -> bool {
    let labels = page.lines.iter().filter_map(|line| label_of(line));
    let mut labels = labels.filter(|label| matches!(label, Label::Example | Label::Input));
    labels.next() != Some(Label::Example) || page.prose.contains("sample input")
}

fn says_interactive(text: &str) -> bool {
    contains_any(
        text,
        &[
            "is an interactive problem",
            "is an interactive task",
            "this problem is interactive",
            "this task is interactive",
        ],
    )
}

impl Statement<'_> {
    fn wording(&self) -> Wording<'_> {
        let unreadable = self.examples.iter().filter(|example| example.input.is_err());
        Wording {
            text: &self.text,
            task: &self.task,
            has_examples: !self.examples.is_empty(),
            has_values: !self.arguments.is_empty(),
            other_inputs: unreadable.map(|example| example.input_text.as_str()).collect(),
        }
    }

    fn says(&self, phrases: &[&str]) -> bool {
        contains_any(&self.task, phrases)
    }

    fn has_word(&self, wanted: &[&str]) -> bool {
        has_word(&self.task, wanted)
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.arguments.iter().filter_map(|argument| Some(argument.name.as_ref()?.to_lowercase()))
    }

    /// Whether an argument is a tree or a linked list, rather than edges or parents in an array.
    fn takes_nodes(&self) -> bool {
        let is_linked = |argument: &ExampleArgument| {
            let name = argument.name.as_deref().unwrap_or_default().to_lowercase();
            let is_list = matches!(argument.value, Value::List(_));
            is_list && contains_any(&name, &["root", "head", "tree"])
        };
        let is_unreadable = self.arguments.is_empty();
        self.has_word(&["node", "nodes", "tree", "trees", "linked"])
            && (is_unreadable || self.arguments.iter().any(is_linked))
    }
}

fn is_concurrent(statement: &Statement) -> bool {
    statement.says(&["thread-safe", "multi-thread", "multithread", "deadlock"])
        || has_word(&statement.text, &["threads"])
            && contains_any(&statement.text, &["call", "instance", "method"])
}

/// Its examples show nothing but that what goes in comes out.
fn is_round_trip(statement: &Statement) -> bool {
    let is_unchanged = |example: &Example| match (example.arguments(), &example.output) {
        (Some([only]), Some(output)) => only.value == *output,
        (Some([_, _, ..]), _) => false,
        _ => true,
    };
    let goes_both_ways = statement.says(&["deserializ"])
        || statement.says(&["encode"]) && statement.says(&["decode"]);
    goes_both_ways && !statement.is_class && statement.examples.iter().all(is_unchanged)
}

fn has_hidden_interface(statement: &Statement) -> bool {
    let offers_calls = statement.has_word(&["api", "apis", "interface"])
        && (statement.says(&["("]) || statement.has_word(&["call", "calls"]));
    let offers_helper = statement.says(&["helper function", "helper object", "helper class"])
        && statement.says(&["("]);
    !statement.is_class && (offers_calls || offers_helper || says_interactive(&statement.task))
}

fn is_built_by_hand(statement: &Statement) -> bool {
    let is_linked = statement.says(&["linked list", "linked-list"]);
    let has_loop = statement.says(&["circular linked", "circular list"])
        || statement.has_word(&["cycle", "intersect"])
            && is_linked
            && statement.arguments.len() > 1;
    let hides_input =
        statement.says(&["not passed as a parameter", "is not given these", "custom testing"]);
    !statement.is_class && (has_loop || hides_input && (is_linked || statement.takes_nodes()))
}

fn has_other_nodes(statement: &Statement) -> bool {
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

/// Whether the text calls a number among the arguments a node, and not a node's value.
fn passes_node(statement: &Statement) -> bool {
    const WORDS_READ: usize = 6;
    if !statement.takes_nodes() {
        return false;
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

    let is_number = |argument: &&ExampleArgument| matches!(argument.value, Value::Int(_));
    let mut numbers = statement.arguments.iter().filter(is_number);
    let is_given_nodes = statement.says(&["given nodes"])
        && !statement.says(&["value", "integer"])
        && numbers.clone().next().is_some();
    statement.says(&["treenode objects", "reference to a node"])
        || is_given_nodes
        || numbers.any(|number| {
            number.name.as_ref().is_some_and(|name| is_called_node(&name.to_lowercase()))
        })
}

fn has_site_class(statement: &Statement) -> bool {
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
fn is_nested_unevenly(value: &Value) -> bool {
    let has = |is_it: fn(&Value) -> bool| value.items().iter().any(is_it);
    has(|item| matches!(item, Value::Int(_))) && has(|item| matches!(item, Value::List(_)))
}

/// It asks for a class, but its examples show no calls.
fn is_driven_by_site(statement: &Statement) -> bool {
    let names_class =
        |rest: &str| rest.split(' ').nth(1).is_some_and(|word| word.starts_with("class"));
    let asks_for_class = statement.task.split("implement the ").skip(1).any(names_class)
        || statement.says(&["implement class ", "write a class ", "design a class "]);
    asks_for_class && !statement.is_class && statement.names().next().is_some()
}
