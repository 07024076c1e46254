//! Problems with nodes or hidden functions: how they are declared, their notations, and what a driver sends back.

use super::{fuzz, fuzz_text};
use crate::base::Blob;
use crate::model::harness::{Extras, Harness};
use crate::model::{InputCodec, Signature};

/// Signatures, each with an input.
const PROBLEMS: [(&str, &str); 17] = [
    ("fn f(a: NaryTree) -> NaryTree", "[1,null,3,2,4,null,5,6]"),
    ("fn f(a: Graph) -> CopyOf<a>", "[[2,3],[1],[1]]"),
    ("fn f(a: RandomList) -> CopyOf<a>", "[[7,null],[13,0],[2,2]]"),
    ("fn f(a: RandomTree) -> RandomTree", "[[1,null],null,[4,0]]"),
    ("fn f(a: NextTree) -> NextTree", "[1,2,3,null,4]"),
    ("fn f(a: ParentTree) -> ParentTree", "[1,2,3,null,4]"),
    ("fn f(a: CircularList) -> CircularList", "[3,4,1]"),
    ("fn f(a: Ring) -> Ring", "[3,4,1]"),
    ("fn f(a: MultilevelList) -> MultilevelList", "[1,2,null,null,3,4,null,5]"),
    ("fn f(a: QuadTree) -> QuadTree", "[[0,1],[1,0],[1,1],[1,1],[1,0]]"),
    ("fn f(a: Vec<NestedInteger>) -> Vec<NestedInteger>", "[1,[4,[6]],[]]"),
    ("struct Span { a: i32, b: i32 } fn f(a: Vec<Span>) -> Vec<Span>", "[[3,7],[1,2]]"),
    ("fn f(a: &BinaryTree, p: NodeOf<a>) -> NodeOf<a>", "a = [6,2,8], p = 2"),
    ("fn f(a: LinkedList, pos: CycleAt<a>) -> NodeAt<a>", "a = [3,2,0], pos = 1"),
    ("fn f(a: &mut Hidden<LinkedList>, node: NodeOf<a>)", "a = [4,5,1], node = 5"),
    ("fn f(a: BinaryTree) -> Ring", "[4,2,5]"),
    (
        "fn f(v: MeetingValue, a: LinkedList, b: LinkedList, i: MeetAt<a>, j: MeetAt<b>) -> NodeOf<a>",
        "v = 8, a = [4,8,5], b = [8,5], i = 1, j = 0",
    ),
];

/// The request that a driver would get for `line`, if that is an input.
fn request(signature: &Signature, line: &str) -> Option<(Blob, Vec<u8>)> {
    let values = signature.read_line(line).ok()?;
    let input = signature.encode(&values);
    assert_eq!(signature.decode(&input).unwrap(), values);

    let exchange = signature.harness()?.exchange(&input).unwrap();
    let request = exchange.request.read().unwrap().into_owned();
    Some((input, request))
}

/// A reply is refused, or else gives an answer of the problem's type.
fn check_reply(signature: &Signature, harness: &Harness, input: &Blob, reply: &[u8]) {
    if let Ok(answer) = harness.exchange(input).unwrap().answer(reply) {
        signature.decode_answer(&answer).unwrap();
    }
}

#[test]
fn declarations_and_notations() {
    let seeds: Vec<String> =
        PROBLEMS.iter().map(|(signature, line)| format!("{signature}~{line}")).collect();
    fuzz_text(&Vec::from_iter(seeds.iter().map(String::as_str)), |text| {
        let Some((signature, line)) = text.split_once('~') else { return };
        let Ok(signature) = Signature::parse(signature) else { return };
        assert_eq!(
            Signature::parse(&signature.to_string()).unwrap().to_string(),
            signature.to_string()
        );
        request(&signature, line);
    });
}

#[test]
fn every_notation_on_any_text() {
    let signatures = PROBLEMS.map(|(signature, _)| Signature::parse(signature).unwrap());
    fuzz_text(&PROBLEMS.map(|(_, line)| line), |line| {
        for signature in &signatures {
            request(signature, line);
        }
    });
}

#[test]
fn replies_with_nodes() {
    for (signature, line) in PROBLEMS {
        let signature = Signature::parse(signature).unwrap();
        let (input, request) = request(&signature, line).unwrap();
        // A driver that gives back its argument writes much as it has read.
        fuzz(&[&request], |reply| {
            check_reply(&signature, signature.harness().unwrap(), &input, reply)
        });
    }
}

#[test]
fn hidden_functions() {
    let seeds = [
        "fn isBad(v: i32) -> bool { v >= bad && !(v * 2 < -1) }",
        "impl R { fn get(i: i32) -> i32 { if i < list.len() { list[i] - 1 } else { 2147483647 } } fn all() -> Vec<i32> { vec![bad, 1] } }",
    ];
    fuzz_text(&seeds, |hidden| {
        let extras = Extras { hidden: Some(hidden.to_owned()), ..Extras::default() };
        let declared = "fn f(n: i32, bad: Hidden<i32>, list: Hidden<Vec<i32>>) -> i32";
        if let Ok(signature) = Signature::parse_with(declared, &extras) {
            request(&signature, "n = 5, bad = 4, list = [1]").unwrap();
        }
    });
}
