//! Clauses about lists, strings and trees: what they hold, and in what order.

use super::allowed::{ZERO_CODE, denial, one_of};
use super::arithmetic::expression;
use super::counts::counted;
use super::derived::node_of;
use super::lexer::Token;
use super::links::made_from;
use super::numbers::range_in_words;
use super::parser::{BE, Parser};
use super::relations::{between, relate, same_length};
use super::shapes::{bounded, rows_follow, shape_of};
use super::subjects::{Part, Subject, ids, leaves, subjects};
use super::uniqueness::{ADJECTIVES, Adjective, DUPLICATES, all_differ, unique_items};
use super::words;
use crate::constraints::derived::Derived;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::set::Set;
use crate::constraints::shape::Shape;
use crate::model::Type;

const CONTAIN: [&str; 3] = [
    "is? consist|consists|consisting only? of",
    "contain|contains|containing|has|have",
    "is|are only? made|composed|comprised up? only? of|from",
];

/// Words that show a list of contents to be complete. "s contains 'a'" has none of them: it says
/// what is in `s`, not all that may be.
const SIGNS_OF_A_COMPLETE_LIST: [&str; 10] = [
    "only",
    "consist",
    "consists",
    "consisting",
    "made",
    "composed",
    "comprised",
    "letters",
    "digits",
    "characters",
];

const HAVE_NO: [&str; 2] =
    ["does|do|will|can|must not contain|have any?", "will? contain|contains|has|have no"];

const UNIQUE_VALUES: &str = "a? list? of? only? all? unique|distinct|different node? values|elements|integers|numbers|characters";

/// "s consists of digits", "all the values of nums are unique and sorted"
pub fn about_sequences(parser: &mut Parser) -> Option<Vec<Fact>> {
    let subjects = subjects(parser)?;
    parser.list("and", |parser| predicate(parser, &subjects))
}

/// What is said of `subjects`, from the verb on.
fn predicate(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    if parser.eat_any(&HAVE_NO) {
        return lacked(parser, subjects);
    }
    if parser.eat("may|can contain|have leading zero|zeros|zeroes") {
        parser.eat("( s )");
        return Some(Vec::new());
    }
    if let Some(is_start) = parser.choose(&[
        ("always? starts|start|begins|begin with", true),
        ("always? ends|end with", false),
    ]) {
        return end_of(parser, subjects, is_start);
    }
    if parser.eat("represent|represents") {
        return shape_of(parser, &ids(subjects));
    }

    let is_complete_list = parser.has_word_ahead(&SIGNS_OF_A_COMPLETE_LIST);
    parser.skip("will|can|may|only");
    if parser.eat_any(&CONTAIN) {
        return contents(parser, subjects, is_complete_list);
    }

    // The verb may be left out, as in "is unique and sorted", unless the clause has an index.
    let has_verb = parser.eat_any(&BE) || parser.eat("be|form|forms");
    if !has_verb && !parser.indices.is_empty() {
        return None;
    }
    parser.skip("all|also|a|an|valid|pairwise|mutually");
    // A parameter called `a` does not hide the article.
    if matches!(parser.rest(), [_, Token::Word(_), ..]) {
        parser.eat("a valid?");
    }
    description(parser, subjects)
}

/// What follows "has no".
fn lacked(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    if parser.eat("leading zero|zeros|zeroes|0 '? s?") {
        let allows_zero = parser.eat(",? except for? the? number? zero|0 itself");
        let fact = |subject: &Subject| no_leading_zero(parser.shape, subject.id, allows_zero);
        return subjects.iter().map(fact).collect();
    }
    if parser.eat(DUPLICATES) {
        return unique_items(parser.shape, subjects);
    }

    are_sequences(parser.shape, subjects).then_some(())?;
    if let Some(property) = words::lacked(parser) {
        return Some(subjects.iter().map(|subject| Fact::Has(subject.id, property)).collect());
    }

    // "graph[i] does not contain i"
    let leaves = leaves(parser.shape, subjects);
    if let Some(index) = parser.indices.iter().find(|index| parser.is_at(index.letter)).cloned() {
        parser.advance();
        let position = [Expr::Index(parser.shape[index.list].depth())];
        return relate(
            parser,
            &leaves.into_iter().map(Expr::Node).collect::<Vec<_>>(),
            Op::Unequal,
            &position,
        );
    }
    one_of(parser, &leaves)?.into_iter().map(denial).collect()
}

/// What follows "starts with" or "ends with".
fn end_of(parser: &mut Parser, subjects: &[Subject], is_start: bool) -> Option<Vec<Fact>> {
    let mut ends = Vec::new();
    for id in ids(subjects) {
        let last = Expr::binary(Operator::Subtract, Expr::Node(id), Expr::Number(1));
        parser.shape[id].item.filter(|&item| !parser.shape[item].is_sequence())?;
        ends.push(if is_start {
            parser.shape.column(id, 0)?
        } else {
            node_of(parser, Derived::Cell(id, vec![last]))?
        });
    }

    // A quoted word would be taken for a choice of letters.
    let is_word = |token: &Token| matches!(token, Token::Quoted(text) if text.chars().count() != 1);
    (!parser.rest().iter().any(is_word)).then(|| one_of(parser, &ends))?
}

/// What follows "contains" or "consists of".
fn contents(
    parser: &mut Parser,
    subjects: &[Subject],
    is_complete_list: bool,
) -> Option<Vec<Fact>> {
    let ids = ids(subjects);
    let values: Vec<Expr> = leaves(parser.shape, subjects).into_iter().map(Expr::Node).collect();
    if parser.eat(UNIQUE_VALUES) {
        if !are_sequences(parser.shape, subjects) {
            return all_differ(parser, subjects, Adjective::Distinct);
        }

        let mut facts = unique_items(parser.shape, subjects)?;
        // More may follow with no "and": "contains distinct values sorted in ascending order".
        facts.extend(parser.attempt(|parser| range_in_words(parser, &values)).unwrap_or_default());
        facts.extend(parser.attempt(|parser| predicate(parser, subjects)).unwrap_or_default());
        return Some(facts);
    }
    if parser.eat("the same length") {
        return have_same_length(parser.shape, subjects);
    }
    let phrase = parser.attempt(|parser| {
        parser.expect("node? values").and_then(|()| range_in_words(parser, &values))
    });
    let phrase = phrase.or_else(|| parser.attempt(|parser| counted(parser, Some(&ids))));
    if let Some(facts) =
        phrase.or_else(|| parser.attempt(|parser| words::separated_words(parser, &ids)))
    {
        return Some(facts);
    }

    if let Some(facts) = parser.attempt(|parser| whole_alphabet(parser, &ids)) {
        return Some(facts);
    }

    // "s[i] consists of letters" can only mean the whole string.
    let is_text = |&id: &Id| parser.shape[id].is_sequence() || parser.shape[id].ty == Type::Char;
    if !is_complete_list || !ids.iter().all(is_text) {
        return None;
    }
    let are_distinct = parser.eat("only? unique|distinct");
    let leaves = leaves(parser.shape, subjects);
    let mut facts = one_of(parser, &leaves)?;
    if are_distinct {
        for leaf in leaves {
            facts.push(Fact::Unique(leaf, parser.shape[leaf].parent?));
        }
    }
    Some(facts)
}

/// "each lowercase English letter exactly once"
fn whole_alphabet(parser: &mut Parser, strings: &[Id]) -> Option<Vec<Fact>> {
    let [string] = *strings else { return None };
    parser.expect("each|every")?;
    let leaf = parser.shape[string].item?;
    let alphabet = one_of(parser, &[leaf])?.pop().filter(|_| parser.eat("exactly once"))?;
    parser.eat("in some|any order");

    let Fact::Among(_, set) = &alphabet else { return None };
    let length = bounded(string, Op::Equal, set.count(Range::ALL).try_into().ok()?);
    Some(vec![alphabet, length, Fact::Unique(leaf, string)])
}

/// What follows "is".
fn description(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    if let Some(adjective) = parser.choose(&ADJECTIVES) {
        return all_differ(parser, subjects, adjective);
    }
    if parser.eat("not equal|the same?") {
        return (subjects.len() > 1).then(|| all_differ(parser, subjects, Adjective::Different))?;
    }
    if let Some(facts) = parser.attempt(|parser| shape_of(parser, &ids(subjects))) {
        return Some(facts);
    }
    if let Some(facts) = parser.attempt(|parser| made_from(parser, subjects)) {
        return Some(facts);
    }
    if let Some(op) = parser.attempt(order) {
        return subjects.iter().map(|subject| ordered(parser.shape, subject.id, op)).collect();
    }
    if parser.eat("permutation|permutations of") {
        return permutation(parser, subjects);
    }
    if parser.eat_any(&["binary search tree|trees", "bst"]) {
        return subjects.iter().map(|subject| search_tree(parser.shape, subject.id)).collect();
    }
    if parser.eat("binary string|strings|array|arrays|matrix|grid") {
        return Some(subjects.iter().map(|subject| binary(parser.shape, subject.id)).collect());
    }
    if parser.eat_any(&["non - empty", "not empty"]) {
        return non_empty(parser, subjects);
    }
    if parser.eat("of the? same|equal length") {
        return have_same_length(parser.shape, subjects);
    }
    listed_values(parser, subjects)
}

/// Allowed values after "is". They are whole strings in `s is "up" or "down"`, and otherwise
/// numbers or characters, as in "s is lowercase letters".
fn listed_values(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let shape = &*parser.shape;
    let is_whole_string =
        |subject: &Subject| subject.part == Part::Whole && shape[subject.id].ty == Type::String;
    let is_scalar = |subject: &Subject| subject.is_leaves() || !shape[subject.id].is_sequence();

    let names_characters = parser.has_word_ahead(&["letters", "digits", "characters"]);
    let restricted = if names_characters || subjects.iter().all(is_scalar) {
        leaves(shape, subjects)
    } else if subjects.iter().all(is_whole_string) {
        ids(subjects)
    } else {
        return None;
    };
    one_of(parser, &restricted)
}

/// "sorted", "in strictly increasing order": how each item compares with the next.
pub fn order(parser: &mut Parser) -> Option<Op> {
    let says_sorted = parser.eat("sorted|given|ordered");
    parser.eat("in a|an?");
    let is_strict = parser.eat("strictly");

    let direction = parser.choose(&[
        ("non -? decreasing|descending", Op::AtMost),
        ("nondecreasing", Op::AtMost),
        ("non -? increasing|ascending", Op::AtLeast),
        ("ascending|increasing", if is_strict { Op::Less } else { Op::AtMost }),
        ("descending|decreasing", if is_strict { Op::Greater } else { Op::AtLeast }),
    ]);
    let op = match direction {
        Some(op) => op,
        None if says_sorted && !is_strict => Op::AtMost,
        None => return None,
    };
    parser.eat("order|array|sequence");
    Some(op)
}

/// "nums is sorted" and "nums[i] is sorted" say the same when the items are numbers.
fn ordered(shape: &Shape, id: Id, op: Op) -> Option<Fact> {
    if let [None, Some(_)] = shape[id].steps[..] {
        return rows_follow(shape, [id, id], op)?.pop();
    }

    let list = if shape[id].is_sequence() {
        id
    } else {
        shape[id]
            .parent
            .filter(|&list| shape[list].item == Some(id) && shape[id].guard.is_none())?
    };
    (shape[list].ty != Type::Tree).then_some(Fact::Ordered(list, op))
}

/// What follows "is a permutation of": "the integers from 1 to n", `[0, n - 1]`, `[1, 2, ..., n]`
fn permutation(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    parser.skip("all|the|integers|numbers|values|from|in|range|between");
    let closing = parser.choose(&[("[", "]")]);
    let low = expression(parser)?;
    let has_dots = parser.eat_any(&[", 1|2 ,? 2|3? ,? ... ,?", ",? ..|... ,?"]);
    if !has_dots {
        parser.expect(if closing.is_some() { "," } else { "to|and" })?;
    }
    let high = expression(parser)?;
    parser.close(closing)?;

    let below_low = Expr::binary(Operator::Subtract, low.first()?.clone(), Expr::Number(1));
    let count = Expr::binary(Operator::Subtract, high.first()?.clone(), below_low);

    let mut facts = Vec::new();
    for list in ids(subjects) {
        let item = parser.shape[list].item?;
        if !matches!(parser.shape[item].ty, Type::Int(_)) {
            return None;
        }
        let length = Relation { left: Expr::Node(list), op: Op::Equal, right: count.clone() };
        facts.extend(between(parser, &low, &[Expr::Node(item)], Op::AtMost, &high)?);
        facts.push(Fact::Relation(length));
        facts.push(Fact::Unique(item, list));
    }
    Some(facts)
}

fn search_tree(shape: &Shape, id: Id) -> Option<Fact> {
    (shape[id].ty == Type::Tree).then_some(Fact::SearchTree(id))
}

/// The fact that a sequence holds only zeros and ones.
pub fn binary(shape: &Shape, id: Id) -> Fact {
    let leaf = shape.leaf(id);
    let zero = zero_of(&shape[leaf].ty);
    Fact::Among(leaf, Set::of([Range::new(zero, zero + 1)]))
}

/// The fact `digits[0] - zero >= 1`. To let a lone zero through as well, it is
/// `max(digits[0] - zero, 2 - digits.length) >= 1`.
pub fn no_leading_zero(shape: &mut Shape, digits: Id, allows_zero: bool) -> Option<Fact> {
    let first = shape.column(digits, 0)?;
    if shape[first].is_sequence() {
        return None;
    }

    let zero = Expr::Number(zero_of(&shape[first].ty));
    let mut left = Expr::binary(Operator::Subtract, Expr::Node(first), zero);
    if allows_zero {
        let shortness = Expr::binary(Operator::Subtract, Expr::Number(2), Expr::Node(digits));
        left = Expr::binary(Operator::Max, left, shortness);
    }
    Some(Fact::Relation(Relation { left, op: Op::AtLeast, right: Expr::Number(1) }))
}

/// The number that stands for the digit zero in a value of this type.
fn zero_of(ty: &Type) -> i128 {
    if *ty == Type::Char { ZERO_CODE } else { 0 }
}

fn non_empty(parser: &Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    if !are_sequences(parser.shape, subjects) {
        return None;
    }
    let lengths: Vec<Expr> = ids(subjects).into_iter().map(Expr::Node).collect();
    relate(parser, &lengths, Op::AtLeast, &[Expr::Number(1)])
}

/// "s and t have the same length" and "all words[i] have the same length" speak of the subjects
/// themselves. Of a lone parameter, or of "the strings of words", it speaks of the items.
fn have_same_length(shape: &mut Shape, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let mut sequences = Vec::new();
    for &Subject { id, part } in subjects {
        let is_lone_parameter = subjects.len() == 1 && shape[id].is_global();
        let means_itself = part == Part::Whole && !is_lone_parameter;
        sequences.push(if means_itself { id } else { shape[id].item? });
    }
    same_length(shape, &sequences)
}

fn are_sequences(shape: &Shape, subjects: &[Subject]) -> bool {
    subjects.iter().all(|subject| shape[subject.id].is_sequence())
}
