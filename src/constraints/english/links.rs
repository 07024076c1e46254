//! One part of the input in terms of another: "target is in nums", "t is an anagram of s".

use super::lexer::Token;
use super::parser::{BE, Parser};
use super::references::reference;
use super::relations::same_length;
use super::subjects::{Part, Subject, container, lists_and_trees, subjects};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::link::{Link, LinkKind};
use crate::constraints::relation::{Op, Relation};
use crate::constraints::shape::Shape;
use crate::constraints::traversal::Traversals;

const IS_IN: [&str; 3] = [
    "is|are? guaranteed? to? will|must? also|always? exist|exists|appear|appears|occur|occurs at? least? once? in",
    "is|are|will guaranteed? to? also|always? be? present|contained? in|among",
    "is|are|will guaranteed? to? also|always? be? a|an|one? value|values|element|elements|integer|integers|string|word|of the? values|elements? in|of|from?",
];

const IS_NOT_IN: [&str; 2] =
    ["does|do|will not exist|appear|occur in", "is|are|will not be? present|contained? in|among"];

/// "x and y exist in the tree", "All the integers of nums1 also appear in nums2"
pub fn membership(parser: &mut Parser) -> Option<Vec<Fact>> {
    let parts = subjects(parser)?;
    let kind = if parser.eat_any(&IS_NOT_IN) {
        LinkKind::Stranger
    } else {
        parser.eat_any(&IS_IN).then_some(LinkKind::Member)?
    };
    let [list] = container(parser)?[..] else { return None };

    let shape = &*parser.shape;
    let link = |subject: &Subject| {
        let part = match subject.part {
            Part::Whole => subject.id,
            _ => shape[subject.id].item.unwrap_or(subject.id),
        };
        link_to_item(shape, part, kind, list)
    };
    parts.iter().map(link).collect()
}

/// Links a part to those items of a list that are of its type.
fn link_to_item(shape: &Shape, part: Id, kind: LinkKind, list: Id) -> Option<Fact> {
    let mut items = std::iter::successors(shape[list].item, |&id| shape[id].item);
    let whole = items.find(|&item| shape[item].ty == shape[part].ty)?;
    is_sound(shape, part, list).then_some(Fact::Link(Link { part, kind, whole }))
}

/// The whole must be one thing in each input, and no part of itself.
fn is_sound(shape: &Shape, part: Id, whole: Id) -> bool {
    shape[whole].is_parameter()
        && shape[part].param.is_some()
        && shape[part].param != shape[whole].param
}

/// What follows "is": "an anagram of s", "a subsequence of nums", "anagrams of each other".
pub fn made_from(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let kinds = [
        ("anagram|anagrams|permutation|permutations|rearrangement of", LinkKind::Anagram),
        ("subsequence|subsequences of", LinkKind::Subsequence),
    ];
    let kind = parser.choose(&kinds)?;

    let mut parts: Vec<Id> = subjects.iter().map(|subject| subject.id).collect();
    let whole = if kind == LinkKind::Anagram && parser.eat_any(&["each other", "one another"]) {
        if let [list] = parts[..] {
            let item = if parser.shape[list].is_global() { parser.shape[list].item? } else { list };
            let link = Fact::Link(Link { part: item, kind, whole: item });
            return Some([vec![link], same_length(parser.shape, &[item])?].concat());
        }
        parts.remove(0)
    } else {
        let [whole] = container(parser)?[..] else { return None };
        whole
    };

    let shape = &*parser.shape;
    let mut facts = Vec::new();
    for part in parts {
        let is_alike = shape[part].is_sequence() && shape[part].ty == shape[whole].ty;
        (is_alike && is_sound(shape, part, whole)).then_some(())?;

        let op = if kind == LinkKind::Anagram { Op::Equal } else { Op::AtMost };
        facts.push(Fact::Relation(Relation {
            left: Expr::Node(part),
            op,
            right: Expr::Node(whole),
        }));
        facts.push(Fact::Link(Link { part, kind, whole }));
    }
    Some(facts)
}

/// "inorder is the inorder traversal of the tree". The other traversal is the other parameter, whose
/// name says which it is.
pub fn traversal(parser: &mut Parser) -> Option<Vec<Fact>> {
    const ORDER: &str = "the? preorder|inorder|postorder traversal|traversals?";
    subjects(parser)?;
    parser.eat_any(&BE).then_some(())?;
    parser.list("and", |parser| parser.expect(ORDER).map(|()| vec![()]))?;
    parser.expect("of the|a same? binary? tree")?;

    let shape = &*parser.shape;
    let named = |order: &str| {
        shape
            .all(|node| node.is_parameter() && node.name.starts_with(order) && node.is_sequence())
            .pop()
    };
    let (whole, part, orders) = match (named("pre"), named("in"), named("post")) {
        (Some(pre), Some(inorder), None) => (pre, inorder, Traversals::PreAndIn),
        (None, Some(inorder), Some(post)) => (post, inorder, Traversals::PostAndIn),
        (Some(pre), None, Some(post)) => (pre, post, Traversals::PreAndPost),
        _ => return None,
    };

    (shape[part].ty == shape[whole].ty).then_some(())?;
    Some(vec![
        Fact::Relation(Relation {
            left: Expr::Node(part),
            op: Op::Equal,
            right: Expr::Node(whole),
        }),
        Fact::Unique(shape[whole].item?, whole),
        Fact::Link(Link { part, kind: LinkKind::Traversal(orders), whole }),
    ])
}

/// "All the given positions are unique", where they are in two parameters.
pub fn distinct_places(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("all the? given?")?;
    if parser.is_at_name() || parser.rest().get(1) == Some(&Token::Word("and".to_owned())) {
        parser.list("and", |parser| {
            parser.eat("the");
            parser.word().map(|_| vec![()])
        })?;
    }
    parser.expect("positions|locations|points|coordinates are unique|distinct")?;

    let shape = &*parser.shape;
    let [first, second] = shape.all(|node| node.is_parameter() && node.is_sequence())[..] else {
        return None;
    };
    let whole = shape[first].item.filter(|&row| shape[row].is_sequence())?;
    let part = [Some(second), shape[second].item]
        .into_iter()
        .flatten()
        .find(|&id| shape[id].ty == shape[whole].ty)?;

    let mut facts = vec![
        Fact::Unique(whole, first),
        Fact::Link(Link { part, kind: LinkKind::Stranger, whole }),
    ];
    facts.extend((part != second).then_some(Fact::Unique(part, second)));
    Some(facts)
}

/// "There is at least one common string between list1 and list2"
pub fn common_value(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("there is|will be? at least a|one common string|element|value|integer|number")?;
    parser.expect("between|in")?;
    let [first, second] = container(parser)?[..] else { return None };

    let shape = &*parser.shape;
    let (whole, part) = (shape[first].item?, shape[second].item?);
    let are_alike = shape[part].ty == shape[whole].ty && is_sound(shape, part, first);
    are_alike.then(|| vec![Fact::Link(Link { part, kind: LinkKind::Shared, whole })])
}

/// "source and target are not blocked", where `blocked` is a list of such.
pub fn not_in_named_list(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.skip("the|position|positions|cell|cells|value");
    let parts = parser.list("and", reference)?;
    parser.expect("is|are not")?;
    let [list] = reference(parser)?[..] else { return None };
    parts
        .into_iter()
        .map(|part| link_to_item(parser.shape, part, LinkKind::Stranger, list))
        .collect()
}

/// "There is a node in the tree where Node.val == k"
pub fn some_node(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("there is|exist|exists a|some node")?;
    let [tree] = lists_and_trees(parser)?[..] else { return None };
    parser.eat_any(&["where|with node . val ==|=", "with the? value"]).then_some(())?;
    let [part] = reference(parser)?[..] else { return None };
    Some(vec![link_to_item(parser.shape, part, LinkKind::Member, tree)?])
}

/// "Each value can appear in only one of the two arrays", "a and b have no values in common"
pub fn in_one_list_only(parser: &mut Parser) -> Option<Vec<Fact>> {
    let lists = if parser.eat(
        "each|every value|element can? appear|appears only? in only? one of the two arrays|lists",
    ) {
        parser.shape.all(|node| node.is_parameter() && node.is_sequence())
    } else {
        container(parser).filter(|_| parser.eat("have no values|elements in common"))?
    };
    let [first, second] = lists[..] else { return None };
    Some(vec![link_to_item(parser.shape, parser.shape[second].item?, LinkKind::Stranger, first)?])
}
