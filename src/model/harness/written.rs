//! The site's notations for what no plain type can hold, and whether a value is in one.

use std::fmt;

use super::graphs;
use super::nodes::as_link;
use crate::model::typed::{Misfit, Syntax, Typed, coerce, coerce_slots};
use crate::model::{Type, Value};

#[derive(Debug, Clone, PartialEq)]
pub enum Notation {
    /// A node's value or its index, or null for no node.
    Node,
    NaryTree,
    Graph,
    RandomList,
    RandomTree,
    MultilevelList,
    QuadTree,
    /// A tree, level by level as its `next` pointers lead.
    Levels,
    /// The values of some fields.
    Record(Vec<Type>),
}

impl Notation {
    pub fn how_to_write(&self) -> &'static str {
        match self {
            Self::Node => "write a whole number, or \"null\" for no node",
            Self::NaryTree => {
                "write the root, and a null before each node's children, like \"[1,null,2,3]\""
            }
            Self::Graph => "list the neighbours of the nodes 1, 2 and so on, like [[2],[1]]",
            Self::RandomList => "write each value with an index or null, like \"[[7,null],[8,0]]\"",
            Self::RandomTree => {
                "write each value with a slot or null, like \"[[7,null],null,[8,0]]\""
            }
            Self::MultilevelList => {
                "write each level, a null, and another for each node that the next skips"
            }
            Self::QuadTree => "write [isLeaf, val] for each node in level order, like [[1,0]]",
            Self::Levels => "write each level and a #, like \"[1,#,2,3,#]\"",
            Self::Record(_) => "write its fields in order, in square brackets",
        }
    }

    pub(in crate::model) fn coerce(&self, value: &mut Value, syntax: Syntax) -> Typed {
        let checked = match (self, &mut *value) {
            (Self::Node, Value::Null) => Ok(()),
            (Self::Node, _) => coerce(value, &Type::I32, syntax),
            (Self::Graph, _) => coerce_graph(value, syntax),
            (Self::NaryTree, Value::List(slots)) => coerce_nary(slots, syntax),
            (Self::MultilevelList, Value::List(slots)) => coerce_multilevel(slots, syntax),
            (Self::RandomList, Value::List(rows)) => coerce_random_list(rows, syntax),
            (Self::RandomTree, Value::List(slots)) => coerce_random_tree(slots, syntax),
            (Self::QuadTree, Value::List(slots)) => coerce_slots(slots, 4, syntax, |row| {
                coerce_fields(row, &[Type::I32, Type::I32], syntax)
            }),
            (Self::Levels, Value::List(items)) => each(items, |item| match item {
                Value::LevelEnd => Ok(()),
                _ => coerce(item, &Type::I32, syntax),
            }),
            (Self::Record(types), _) => coerce_fields(value, types, syntax),
            _ => Err(Misfit::new(format!("expected {self}, found {}", value.brief(30)))),
        };
        checked.map_err(|misfit| misfit.help(self.how_to_write()))
    }

    /// Of the ways to write the same answer, leaves one.
    pub fn normalise(&self, answer: &mut Value) {
        let Value::List(rows) = answer else { return };
        for row in rows {
            match (self, row) {
                (Self::Graph, Value::List(neighbours)) => neighbours.sort_by(Value::order),
                // The value of a node that is no leaf means nothing.
                (Self::QuadTree, Value::List(row)) if row[0] == Value::Int(0) => {
                    row[1] = Value::Int(1)
                }
                _ => {}
            }
        }
    }
}

fn each(items: &mut [Value], mut check: impl FnMut(&mut Value) -> Typed) -> Typed {
    let mut items = items.iter_mut().enumerate();
    items.try_for_each(|(at, item)| check(item).map_err(|misfit| misfit.under(at)))
}

fn coerce_fields(row: &mut Value, types: &[Type], syntax: Syntax) -> Typed {
    let mut left = types.iter();
    match row {
        Value::List(fields) if fields.len() == types.len() => {
            each(fields, |field| coerce(field, left.next().unwrap_or(&Type::Unit), syntax))
        }
        _ => Err(Misfit::new(format!(
            "expected a list of {} items, found {}",
            types.len(),
            row.brief(30)
        ))),
    }
}

/// Makes each slot a number or null, and drops the nulls at the end.
fn coerce_numbers_and_nulls(slots: &mut Vec<Value>, syntax: Syntax) -> Typed {
    each(slots, |slot| coerce(slot, &Type::Written(Notation::Node), syntax))?;
    while slots.last() == Some(&Value::Null) {
        slots.pop();
    }
    Ok(())
}

fn orphan(at: usize) -> Misfit {
    Misfit::new("this node has no parent").under(at)
}

fn coerce_nary(slots: &mut Vec<Value>, syntax: Syntax) -> Typed {
    coerce_numbers_and_nulls(slots, syntax)?;

    let mut nulls = 0;
    for (at, slot) in slots.iter().enumerate() {
        let earlier_nodes = at - nulls;
        if *slot == Value::Null {
            nulls += 1;
        } else if at > 0 && !(1..=earlier_nodes).contains(&nulls) {
            return Err(orphan(at));
        }
    }
    Ok(())
}

fn coerce_multilevel(slots: &mut Vec<Value>, syntax: Syntax) -> Typed {
    coerce_numbers_and_nulls(slots, syntax)?;

    let mut at = 0;
    let mut parents = 0;
    for run in slots.chunk_by(|a, b| (*a == Value::Null) == (*b == Value::Null)) {
        at += run.len();
        if run[0] != Value::Null {
            parents = run.len();
        } else if run.len() > parents {
            return Err(orphan(at));
        }
    }
    Ok(())
}

fn coerce_random_row(row: &mut Value, syntax: Syntax) -> Typed {
    coerce_fields(row, &[Type::I32, Type::Written(Notation::Node)], syntax)
}

fn coerce_random_list(rows: &mut [Value], syntax: Syntax) -> Typed {
    each(rows, |row| coerce_random_row(row, syntax))?;
    require_random_targets(rows)
}

fn coerce_random_tree(slots: &mut Vec<Value>, syntax: Syntax) -> Typed {
    coerce_slots(slots, 2, syntax, |row| coerce_random_row(row, syntax))?;
    require_random_targets(slots)
}

fn require_random_targets(slots: &[Value]) -> Typed {
    for (at, slot) in slots.iter().enumerate() {
        let [_, index @ Value::Int(_)] = slot.items() else { continue };
        let target = as_link(index).and_then(|index| slots.get(index));
        if target.is_none_or(|target| *target == Value::Null) {
            return Err(Misfit::new(format!("there is no node at index {index}"))
                .under(1)
                .under(at));
        }
    }
    Ok(())
}

fn coerce_graph(value: &mut Value, syntax: Syntax) -> Typed {
    coerce(value, &Type::vec(Type::vec(Type::I32)), syntax)?;

    let rows = value.items();
    for (at, row) in rows.iter().enumerate() {
        let is_node =
            |number: &&Value| as_link(number).is_some_and(|it| (1..=rows.len()).contains(&it));
        if let Some(stray) = row.items().iter().find(|number| !is_node(number)) {
            return Err(Misfit::new(format!("there is no node {stray}")).under(at));
        }
    }

    // A solution gets only the first node, and so could never find any such other.
    let mut nodes = Vec::new();
    graphs::build(rows, &mut nodes);
    if !rows.is_empty() && graphs::reachable(&nodes, 0).len() < rows.len() {
        return Err(Misfit::new("not every node can be reached from the first"));
    }
    Ok(())
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Node => "a node",
            Self::NaryTree => "an N-ary tree",
            Self::Graph => "a graph",
            Self::RandomList => "a list with random pointers",
            Self::RandomTree => "a tree with random pointers",
            Self::MultilevelList => "a multilevel list",
            Self::QuadTree => "a quad tree",
            Self::Levels => "a tree's levels",
            Self::Record(_) => "a struct",
        })
    }
}
