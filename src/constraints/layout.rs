//! What a schema says without any constraint: how long a format's lists are, what starts each
//! alternative, and which of a class's calls have each argument.

use super::expr::{Expr, Id, Operator};
use super::fact::Fact;
use super::range::Range;
use super::relation::{Op, Relation};
use super::set::Set;
use super::shape::Shape;
use crate::model::schema::Field;
use crate::model::{Arithmetic, InputSchema, Length, Type, Value};

/// Notes each list's count and first subscript in its node, and gives the facts.
pub(super) fn apply(schema: &InputSchema, shape: &mut Shape) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(calls) = schema.calls {
        return apply_to_calls(schema, shape, calls);
    }
    if !schema.is_format {
        return facts;
    }

    for (position, field) in schema.fields.iter().enumerate() {
        let mut id = shape.params[position];
        for dimension in &field.dimensions {
            let count = expression(shape, &dimension.length);
            facts.push(relation(id, Op::Equal, count.clone()));

            let list = &mut shape.nodes[id];
            list.count = Some(count);
            list.first_index = dimension.first_index;
            list.is_written_bare = field.is_written_bare;
            id = list.item.unwrap_or(id);
        }

        if !field.kinds.is_empty() {
            facts.push(one_of(id, &field.kinds));
        } else if shape[id].ty == Type::String {
            facts.push(relation(id, Op::AtLeast, Expr::Number(1)));
        }
        note_guard(schema, shape, position, field);
    }

    if let Some(test_cases) = schema.test_cases {
        facts.push(relation(shape.params[test_cases.count], Op::AtLeast, Expr::Number(1)));
    }
    facts
}

fn apply_to_calls(schema: &InputSchema, shape: &mut Shape, position: usize) -> Vec<Fact> {
    let calls = shape.params[position];
    let Some(method) = shape[calls].item else { return Vec::new() };
    shape.calls = Some(calls);
    shape.methods.clone_from(&schema.fields[position].kinds);
    shape.nodes[calls].is_written_bare = true;

    let mut facts = vec![one_of(method, &shape.methods)];
    for (field, list) in schema.fields.iter().zip(shape.params.clone()) {
        let (Some(guard), Some(argument)) = (&field.guard, shape[list].item) else { continue };
        shape.nodes[argument].guard = Some((method, guard.kinds.clone()));
        shape.nodes[list].count = Some(Expr::Node(calls));
        shape.nodes[list].is_written_bare = true;
        shape.name_argument(list);
        facts.push(relation(list, Op::Equal, Expr::Node(calls)));
    }
    facts
}

/// The guard goes to the item that lies as deep as the one that says which alternative it is.
fn note_guard(schema: &InputSchema, shape: &mut Shape, position: usize, field: &Field) {
    let Some(guard) = &field.guard else { return };
    let depth = schema.fields[guard.field].dimensions.len();
    let item_of = |param: usize| {
        (0..depth).fold(shape.params[param], |list, _| shape[list].item.unwrap_or(list))
    };

    let (guarded, kind) = (item_of(position), item_of(guard.field));
    shape.nodes[guarded].guard = Some((kind, guard.kinds.clone()));
}

fn relation(id: Id, op: Op, right: Expr) -> Fact {
    Fact::Relation(Relation { left: Expr::Node(id), op, right })
}

fn one_of(id: Id, kinds: &[Value]) -> Fact {
    let mut numbers = Vec::new();
    let mut words = Vec::new();
    for kind in kinds {
        match kind {
            Value::Int(number) => numbers.push(Range::point(*number)),
            Value::Str(word) => words.push(word.clone()),
            _ => {}
        }
    }
    if words.is_empty() { Fact::Among(id, Set::of(numbers)) } else { Fact::Words(id, words) }
}

fn expression(shape: &Shape, length: &Length) -> Expr {
    match length {
        Length::Number(number) => Expr::Number(*number),
        Length::Field(position) => Expr::Node(shape.leaf(shape.params[*position])),
        Length::Index(depth) => Expr::Index(*depth),
        Length::Binary(operator, sides) => {
            let operator = match operator {
                Arithmetic::Add => Operator::Add,
                Arithmetic::Multiply => Operator::Multiply,
                Arithmetic::Divide => Operator::Divide,
                Arithmetic::Power => Operator::Power,
            };
            Expr::binary(operator, expression(shape, &sides[0]), expression(shape, &sides[1]))
        }
    }
}
