//! Graphs, from adjacency lists into nodes and back. A node's value is its place in the list, from 1.

use super::nodes::{Node, Nodes, as_link};
use super::structure::Read;
use crate::model::Value;

pub fn build(rows: &[Value], nodes: &mut Nodes) {
    let first = nodes.len();
    for (row, val) in rows.iter().zip(1..) {
        let links = row.items().iter().map(|number| as_link(number).map(|it| first + it - 1));
        nodes.push(Node { links: links.collect(), ..Node::new(&Value::Int(val), 0) });
    }
}

pub fn read(nodes: &[Node], start: usize) -> Read<Vec<Value>> {
    let mut reached = reachable(nodes, start);
    reached.sort_by(|&a, &b| nodes[a].val().order(nodes[b].val()));

    if let Some(pair) = reached.windows(2).find(|pair| nodes[pair[0]].val() == nodes[pair[1]].val())
    {
        return Err(format!(
            "returned a graph with several nodes of the value {}",
            nodes[pair[0]].val()
        ));
    }
    if let Some((_, due)) =
        reached.iter().zip(1..).find(|&(&at, due)| *nodes[at].val() != Value::Int(due))
    {
        return Err(format!("returned a graph in which no way leads to a node {due}"));
    }
    if reached[0] != start {
        return Err(format!("returned the node {}, and not the first", nodes[start].val()));
    }

    let row = |&at: &usize| {
        let has_null =
            || format!("returned a node {} with a null among its neighbors", nodes[at].val());
        let numbers = nodes[at].links.iter().map(|link| Some(nodes[(*link)?].val().clone()));
        numbers.collect::<Option<_>>().map(Value::List).ok_or_else(has_null)
    };
    reached.iter().map(row).collect()
}

/// All the nodes that any links lead to from `start`, which is the first.
pub fn reachable(nodes: &[Node], start: usize) -> Vec<usize> {
    let mut is_reached = vec![false; nodes.len()];
    is_reached[start] = true;

    let mut reached = vec![start];
    let mut visited = 0;
    while let Some(&at) = reached.get(visited) {
        visited += 1;
        for &other in nodes[at].links.iter().flatten() {
            if !std::mem::replace(&mut is_reached[other], true) {
                reached.push(other);
            }
        }
    }
    reached
}
