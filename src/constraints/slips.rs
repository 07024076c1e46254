//! Reads what statements often say loosely as what it must mean, given the other lines.

use super::conditional::slack;
use super::expr::{Expr, Id, Operator};
use super::fact::Fact;
use super::range::Range;
use super::relation::{Op, Relation};
use super::set::Set;
use super::shape::Shape;

/// Each fact comes with the number of its line.
pub(super) fn mend(shape: &Shape, facts: &mut [(Fact, usize)]) {
    let all: Vec<Fact> = facts.iter().map(|(fact, _)| fact.clone()).collect();
    for (fact, _) in facts.iter_mut().filter(|_| !shape.is_format) {
        if let Some(meant) =
            as_alphabet(shape, fact, &all).or_else(|| sparing_first(shape, fact, &all))
        {
            *fact = meant;
        }
    }
}

/// "s is either '0' or '1'" lists the characters of a string that may be longer than one.
fn as_alphabet(shape: &Shape, fact: &Fact, all: &[Fact]) -> Option<Fact> {
    let Fact::Words(id, words) = fact else { return None };
    let code = |word: &String| word.parse::<char>().ok().map(|c| Range::point(u32::from(c).into()));
    let codes: Vec<Range> = words.iter().map(code).collect::<Option<_>>()?;

    let lets_it_be_longer = |other: &Fact| match other {
        Fact::Relation(Relation { left, op: Op::AtMost | Op::Equal, right }) => {
            left.as_node() == Some(*id) && *right != Expr::Number(1)
        }
        _ => false,
    };
    (shape.names_of(*id) < 2 && all.iter().any(lets_it_be_longer))
        .then(|| Fact::Among(shape.leaf(*id), Set::of(codes)))
}

/// `0 <= parent[i]` leaves out the first item, if another line says `parent[0] == -1`.
fn sparing_first(shape: &Shape, fact: &Fact, all: &[Fact]) -> Option<Fact> {
    let Fact::Relation(Relation {
        left: Expr::Number(least),
        op: Op::AtMost,
        right: Expr::Node(item),
    }) = *fact
    else {
        return None;
    };
    let is_first = |id: Id| shape[id].steps == [Some(0)] && shape[id].parent == shape[item].parent;
    let is_exception = |other: &Fact| matches!(*other, Fact::Relation(Relation { left: Expr::Node(id), op: Op::Equal, right: Expr::Number(value) }) if is_first(id) && value < least);

    (shape[item].steps == [None] && all.iter().any(is_exception)).then(|| {
        let before_second = Expr::binary(Operator::Subtract, Expr::Number(1), Expr::Index(0));
        let distance = Expr::binary(Operator::Max, before_second, Expr::Number(0));
        let left = Expr::binary(Operator::Subtract, Expr::Number(least), slack(distance));
        Fact::Relation(Relation { left, op: Op::AtMost, right: Expr::Node(item) })
    })
}
