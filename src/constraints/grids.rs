//! Gives the rows of a grid one length, where no line does and none shows that they differ.

use super::expr::{Expr, Id};
use super::fact::Fact;
use super::property::Property;
use super::range::Range;
use super::relation::{Op, Relation};
use super::shape::Shape;
use crate::model::InputSchema;

/// The equations that tie the rows of each such grid to a name of their own.
pub(super) fn tie_rows(schema: &InputSchema, shape: &mut Shape, facts: &[&Fact]) -> Vec<Fact> {
    let mut equations = Vec::new();
    for (field, grid) in schema.fields.iter().zip(shape.params.clone()) {
        let Some(row) = shape[grid].item.filter(|_| field.is_grid) else { continue };
        let may_lack_only_columns =
            least_length(shape, row, facts) == 0 && least_length(shape, grid, facts) > 0;
        if may_lack_only_columns || facts.iter().any(|fact| settles_rows(shape, row, fact)) {
            continue;
        }

        let width = shape.new_name(&shape[row].quantity());
        let equation = Relation { left: Expr::Node(row), op: Op::Equal, right: Expr::Node(width) };
        shape.define(width, equation.clone());
        equations.push(Fact::Relation(equation));
    }
    equations
}

/// Whether a fact gives the rows their lengths, or treats each as a list of its own.
fn settles_rows(shape: &Shape, row: Id, fact: &Fact) -> bool {
    match fact {
        Fact::Ragged => true,
        Fact::Has(id, Property::Adjacency(_) | Property::Mutual) => shape[*id].item == Some(row),
        Fact::Sum(sum) => sum.term.nodes().contains(&row),
        Fact::Relation(relation) if relation.nodes().contains(&row) => {
            let mut varies = false;
            relation.visit(|part| match *part {
                Expr::Index(_) => varies = true,
                Expr::Node(id) => varies |= id != row && !shape[id].is_global(),
                _ => {}
            });
            varies || relation.op == Op::Equal
        }
        _ => false,
    }
}

fn least_length(shape: &Shape, sequence: Id, facts: &[&Fact]) -> i128 {
    // A size that bounds a length is taken to be positive.
    let mut ranges = vec![Range::new(1, Range::FAR); shape.nodes.len()];
    ranges[sequence].low = 0;
    for fact in facts {
        if let Fact::Relation(relation) = fact {
            ranges[sequence] = relation.narrowed(sequence, &ranges, &[]);
        }
    }
    ranges[sequence].low
}
