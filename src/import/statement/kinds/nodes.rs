//! Other types of node than lists and binary trees, and nodes that an example gives by their values.

use super::signs::passed_nodes;
use super::sketch::Sketch;
use super::statement::Statement;
use crate::base::scan::words;
use crate::import::statement::from_values::says_to_return;
use crate::import::statement::phrases::has_word;
use crate::model::Value;

pub fn structures(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    let says = |phrases: &[&str]| statement.says(phrases);
    let is_list = says(&["linked list", "linked-list"]);
    let (taken, made) = if says(&["quad-tree", "quad tree"]) {
        return quad_trees(statement, sketch);
    } else if says(&["n-ary"]) {
        ("NaryTree", "NaryTree")
    } else if says(&["random pointer"]) {
        sketch.cover(&["random"]);
        if says(&["tree"]) { ("RandomTree", "RandomTree") } else { ("RandomList", "RandomList") }
    } else if says(&["neighbors", "neighbours"]) && says(&["graph"]) {
        sketch.cover(&["edges", "self-loops", "connected", "unique"]);
        ("Graph", "Graph")
    } else if says(&["next right"]) {
        ("NextTree", "NextTree")
    } else if says(&["parent pointer", "to its parent", "node parent"]) {
        ("ParentTree", "ParentTree")
    } else if is_list && says(&["child pointer"]) {
        ("MultilevelList", "MultilevelList")
    } else if is_list && says(&["circular"]) && says(&["left and right pointers"]) {
        ("BinaryTree<Node>", "Ring")
    } else {
        return None;
    };

    let at =
        statement.arguments.iter().position(|argument| matches!(argument.value, Value::List(_)))?;
    sketch.params[at].1 = taken.to_owned();

    let name = sketch.name(at);
    let length = statement.task.split_once("of length ").and_then(|(_, rest)| words(rest).next());
    sketch.lines.extend(length.map(|length| format!("{length} == {name}.length")));
    if says(&["binary search tree"]) {
        sketch.lines.push(format!("{name} is a binary search tree"));
    }

    let gives_values = says_to_return(&statement.task, &["values", "traversal", "array"]);
    if says(&["deep copy"]) {
        let class = if says(&["class nodecopy"]) { ", NodeCopy" } else { "" };
        sketch.result = format!("CopyOf<{}{class}>", sketch.name(at));
    } else if answers_with_lists(statement) && !gives_values {
        sketch.result = made.to_owned();
    }
    Some(())
}

fn answers_with_lists(statement: &Statement) -> bool {
    statement.examples.iter().any(|example| matches!(example.output, Some(Value::List(_))))
}

fn quad_trees(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    for (name, ty) in &mut sketch.params {
        if name.contains("tree") {
            "QuadTree".clone_into(ty);
        }
    }
    answers_with_lists(statement).then(|| sketch.result = "QuadTree".to_owned())
}

pub fn passed(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    let &of = sketch.having(&["BinaryTree", "LinkedList", "NaryTree", "ParentTree"]).first()?;
    let whole = sketch.name(of);

    for at in passed_nodes(statement).into_iter().filter(|&at| at != of) {
        let name = sketch.name(at);
        let is_list = matches!(statement.arguments[at].value, Value::List(_));
        sketch.params[at].1 =
            if is_list { format!("Vec<NodeOf<{whole}>>") } else { format!("NodeOf<{whole}>") };
        let subject = format!("{name}{}", if is_list { "[i]" } else { "" });
        sketch.lines.push(match statement.says(&["does not exist"]) {
            true => format!("-10 <= {subject} <= 10"),
            false => format!("{subject} is in {whole}"),
        });
        if is_list {
            sketch.lines.push(format!("1 <= {name}.length <= {whole}.length"));
        }
        if statement.says(&["is not the last node"]) {
            sketch.lines.push(format!("{name} != {whole}[{whole}.length - 1]"));
            sketch.cover(&["not a tail"]);
        }
        if name == "leaf" {
            sketch.lines.push(format!("? {name} is a leaf of {whole}"));
        }
    }
    sketch.cover(&["exist in", "is a node", "one of the nodes", "!= null", "unique", "distinct"]);

    let mut source = whole.clone();
    if statement.says(&["is a copy of the original"]) {
        source = "cloned".to_owned();
        sketch.params.insert(of + 1, (source.clone(), format!("CopyOf<{whole}>")));
    }

    // With a way up from any node, the root is given only if the task says so.
    if sketch.params[of].1 == "ParentTree" && !statement.says(&["given the root"]) {
        sketch.hide(of);
    }

    if statement.says(&["not be given access to"]) && answers_with_lists(statement) {
        sketch.hide(of);
        sketch.params[of].1.insert_str(0, "&mut ");
        sketch.result.clear();
    }

    let is_one_value = |output: &Option<Value>| matches!(output, Some(Value::Int(_) | Value::Null));
    let wanted =
        statement.task.split_once("return ").and_then(|(_, rest)| rest.split(['.', ',']).next());
    let counts = has_word(
        wanted.unwrap_or_default(),
        &["distance", "number", "value", "length", "depth", "sum"],
    );
    if statement.examples.iter().all(|example| is_one_value(&example.output)) && !counts {
        sketch.result = format!("NodeOf<{source}>");
    }
    Some(())
}
