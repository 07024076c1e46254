//! Sums: `A_1 + ... + A_N`, `\sum_{i=1}^N A_i`, "the sum of N over all test cases".

use super::arithmetic::{absolute, expression, expression_before, rounded_up};
use super::comparisons::are_in_step;
use super::references::{reference, series};
use crate::constraints::english::parser::Parser;
use crate::constraints::english::scope::{Condition, Scope};
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::{Fact, Sum};
use crate::constraints::relation::Op;
use crate::model::Type;

pub const OVER_CASES: [&str; 3] = [
    "over|across|in|for|among|of all|the of? the? t? test? cases|testcases|tests in|of? a|an|one|the|each? single? input|test? file?",
    "in|within|per|for a|an|one|each|the? single? input file?",
    "in|within a|one single? test file",
];

#[derive(Clone)]
pub struct Total {
    term: Expr,
    is_over_cases: bool,
}

pub fn total(parser: &mut Parser) -> Option<Total> {
    let term =
        [written_out, with_sigma, in_words].into_iter().find_map(|rule| parser.attempt(rule))?;
    let says_over_cases = parser.eat_any(&OVER_CASES);
    sum_of(parser, term, says_over_cases)
}

/// One, or several as in "the sums of N and M over all test cases".
pub fn totals(parser: &mut Parser) -> Option<Vec<Total>> {
    if !parser.eat("the sums of") {
        return parser.list("and", |parser| Some(vec![total(parser)?])).map(over_cases_alike);
    }
    let terms = parser.list("and", |parser| Some(vec![expression(parser)?]))?;
    let says_over_cases = parser.eat_any(&OVER_CASES);
    terms.into_iter().map(|term| sum_of(parser, term, says_over_cases)).collect()
}

/// "Over all test cases" after the last sum is said of them all.
fn over_cases_alike(totals: Vec<Total>) -> Vec<Total> {
    let is_over_cases = totals.iter().any(|total| total.is_over_cases);
    totals.into_iter().map(|total| Total { is_over_cases, ..total }).collect()
}

fn sum_of(parser: &Parser, term: Expr, says_over_cases: bool) -> Option<Total> {
    let shape = &*parser.shape;
    let nodes = term.nodes();
    let has_items = nodes.iter().any(|&id| !shape[id].is_global());
    let is_integer = |&id: &Id| !matches!(shape[id].ty, Type::Float | Type::Char);
    if nodes.is_empty() || !nodes.iter().all(is_integer) || !are_in_step(shape, [&term, &term]) {
        return None;
    }

    // The words may have been a remark before the sum: "In one input, the sum of |S_i| is ...".
    let is_over_cases = shape.test_cases.is_some()
        && (says_over_cases || !has_items || parser.scope.is_about_whole_input);
    Some(Total { term, is_over_cases })
}

impl Total {
    /// The facts that it compares in this way with each limit. `says_over_cases` is for words that
    /// come after the limits.
    pub fn compare(
        &self,
        parser: &Parser,
        op: Op,
        limits: &[Expr],
        says_over_cases: bool,
    ) -> Option<Vec<Fact>> {
        let is_over_cases =
            self.is_over_cases || says_over_cases && parser.shape.test_cases.is_some();
        let fact = |limit: &Expr| {
            let mut is_plain = true;
            limit.visit(&mut |part| match *part {
                Expr::Node(id) => {
                    is_plain &= parser.shape[id].is_global() && parser.shape[id].ty != Type::Float
                }
                Expr::Index(_) | Expr::Decimal(_) => is_plain = false,
                _ => {}
            });

            let limit = if matches!(op, Op::AtLeast | Op::Less) {
                rounded_up(limit)
            } else {
                limit.clone()
            };
            is_plain.then(|| Fact::Sum(Sum { term: self.term.clone(), op, limit, is_over_cases }))
        };
        limits.iter().map(fact).collect()
    }
}

/// `|S_1| + |S_2| + ... + |S_N|`. The sum of one row is not a fact that can be stated.
fn written_out(parser: &mut Parser) -> Option<Expr> {
    let series = series(parser, "+").filter(|series| parser.shape[series.list].is_global())?;
    let item = Expr::Node(series.item);
    match (series.has_bars, parser.shape[series.item].is_sequence()) {
        (true, false) => Some(absolute(item)),
        (false, true) => None,
        _ => Some(item),
    }
}

/// `\sum A_i`, `\sum_{i=1}^{N} A_i`, `sum(A)`
fn with_sigma(parser: &mut Parser) -> Option<Expr> {
    if parser.eat("sum (") {
        return expression_before(parser, ")");
    }

    parser.expect("Σ")?;
    let mut scope = Scope::default();
    let mut letter = "";
    if parser.eat("_ {") {
        letter = parser.word()?;
        if parser.eat("=") {
            let low = expression_before(parser, "} ^")?;
            let high = upper_limit(parser)?;
            scope.conditions =
                vec![Condition::From(letter.into(), low), Condition::UpTo(letter.into(), high)];
        } else {
            parser.expect("}")?;
        }
    }

    let earlier = parser.indices.len();
    let term = expression(parser)?;
    let is_whole = parser.indices[earlier..].iter().all(|used| {
        letter.is_empty()
            || used.letter == letter
                && scope.gaps(parser.shape, used.list, letter, [0, 0]).is_empty()
    });

    // In `\sum A_i + K` the `K` may be added once, or for each item.
    let is_one_term = !matches!(term, Expr::Binary(Operator::Add | Operator::Subtract, _))
        || term.nodes().iter().all(|&id| !parser.shape[id].is_global()) && term.nodes().len() > 1;
    (is_whole && is_one_term).then_some(term)
}

fn upper_limit(parser: &mut Parser) -> Option<Expr> {
    if parser.eat("{") { expression_before(parser, "}") } else { reference(parser).map(Expr::Node) }
}

/// "the sum of all A_i", "the total length of the strings S_i"
fn in_words(parser: &mut Parser) -> Option<Expr> {
    let of_lengths = ["the? total length of", "the? sum of the? length|lengths of"];
    if parser.eat_any(&of_lengths) {
        parser.eat("all? of? the? string|strings?");
        let mut id = reference(parser)?;
        if matches!(parser.shape[id].ty, Type::Vec(_)) {
            id = parser.shape[id]
                .item
                .filter(|&item| parser.shape[item].is_sequence())
                .unwrap_or(id);
        }
        return parser.shape[id].is_sequence().then_some(Expr::Node(id));
    }

    parser.expect("the? total? sum|total of all? the? values|elements? of|in?")?;
    let terms = parser.list("and", |parser| {
        let whole_list = parser.attempt(|parser| series(parser, ",")).filter(|it| !it.has_bars);
        let whole_list = whole_list.filter(|it| parser.shape[it.list].is_global());
        Some(vec![whole_list.map(|it| Expr::Node(it.item)).or_else(|| expression(parser))?])
    })?;

    // "The sum of A_i and B_i" may be one sum for each i.
    let has_items = |term: &Expr| term.nodes().iter().any(|&id| !parser.shape[id].is_global());
    if terms.len() > 1 && terms.iter().any(has_items) && !parser.has_word("all") {
        return None;
    }
    terms.into_iter().reduce(|a, b| Expr::binary(Operator::Add, a, b))
}
