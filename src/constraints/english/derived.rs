//! Numbers that are worked out from the input: `sum(nums)`, "the depth of the tree", `grid[0][0]`.

use super::allowed::counted_values;
use super::arithmetic::{expression_before, length};
use super::parser::Parser;
use super::references::reference;
use super::subjects::{by_type_alone, container, lists_and_trees};
use crate::constraints::derived::Derived;
use crate::constraints::expr::{Expr, Id};
use crate::model::Type;

pub const VALUE_NOUNS: &str = "value|values|element|elements|integer|integers|number|numbers|character|characters|letter|letters|string|strings|items";

/// The nodes of the derived number that comes next.
pub fn derived(parser: &mut Parser) -> Option<Vec<Id>> {
    let rules = [total, extreme, depth, number_of, cell];
    let all = rules.into_iter().find_map(|rule| parser.attempt(rule))?;
    all.into_iter().map(|derived| node_of(parser, derived)).collect()
}

/// `None` for a number that would be taken over the arguments of many calls.
pub fn node_of(parser: &mut Parser, derived: Derived) -> Option<Id> {
    let source = &parser.shape[derived.source()];
    let is_of_one = matches!(
        derived,
        Derived::Depth(_) | Derived::Words(_) | Derived::Numeral(_) | Derived::Cell(..)
    );
    if parser.shape.is_guarded(derived.source()) || is_of_one && !source.is_global() {
        return None;
    }

    let name = match derived {
        Derived::Sum(_) => format!("the sum of {}", source.quantity()),
        Derived::Largest(_) => format!("the largest {}", source.name),
        Derived::Smallest(_) => format!("the smallest {}", source.name),
        Derived::Count(..) | Derived::Commonest(_) => {
            format!("the count of a value of {}", source.name)
        }
        Derived::Distinct(_) => format!("the number of different {}", source.name),
        Derived::Depth(_) => format!("the depth of {}", source.name),
        Derived::Words(_) => format!("the number of words in {}", source.name),
        Derived::Numeral(_) => format!("the number in {}", source.name),
        Derived::Cell(..) => format!("an item of {}", source.name),
    };
    Some(parser.shape.derived(derived, &name))
}

/// `sum(words[i].length)`, "the sum of all Node.val", "the total length of words"
fn total(parser: &mut Parser) -> Option<Vec<Derived>> {
    if parser.eat_any(&[
        "the? total length of",
        "the? sum of the? lengths of",
        "the total number of characters in",
    ]) {
        parser.skip("all|the|strings|words|in|of");
        let lists = container(parser)?;
        let rows =
            |id: Id| if parser.shape[id].is_global() { parser.shape[id].item } else { Some(id) };
        return lists.into_iter().map(|id| rows(id).map(Derived::Sum)).collect();
    }

    let closing = parser.choose(&[("sum (", Some(")")), ("the? total? sum of", None)])?;
    if closing.is_none() {
        parser.skip("all|the|elements|values|integers|numbers|in|of");
    }
    let terms = terms(parser)?;
    parser.close(closing)?;
    Some(terms.into_iter().map(Derived::Sum).collect())
}

/// `max(nums[i])`
fn extreme(parser: &mut Parser) -> Option<Vec<Derived>> {
    let closing = parser.is_at("max|min (").then_some(")");
    let is_largest = parser.choose(&[
        ("max (", true),
        ("min (", false),
        ("the maximum|largest|greatest element|value in|of", true),
        ("the minimum|smallest|least element|value in|of", false),
    ])?;

    let terms = terms(parser)?;
    parser.close(closing)?;
    let of = if is_largest { Derived::Largest } else { Derived::Smallest };
    Some(terms.into_iter().map(of).collect())
}

/// The items in `nums`, `nums[i]` or `words[i].length`. What is said of all the items at once says
/// nothing of their indices.
fn terms(parser: &mut Parser) -> Option<Vec<Id>> {
    let indices = parser.indices.clone();
    let ids = parser.attempt(length).or_else(|| {
        let ids = reference(parser)?;
        let shape = &parser.shape;
        // `sum(grid[i])` is a number for each row.
        let item = |id: Id| {
            if shape[id].is_global() {
                Some(shape.leaf(id))
            } else {
                Some(id).filter(|_| !shape[id].is_sequence())
            }
        };
        ids.into_iter()
            .map(|id| item(id).filter(|&item| matches!(shape[item].ty, Type::Int(_))))
            .collect()
    })?;

    parser.indices = indices;
    ids.iter().all(|&id| !parser.shape[id].is_global()).then_some(ids)
}

fn depth(parser: &mut Parser) -> Option<Vec<Derived>> {
    parser.expect("the? maximum? depth|height")?;
    let trees = parser.is_at("of").then(|| lists_and_trees(parser))??;
    trees
        .into_iter()
        .map(|id| (parser.shape[id].ty == Type::Tree).then_some(Derived::Depth(id)))
        .collect()
}

/// "the number of 1's in the grid", "the number of unique words[i]"
fn number_of(parser: &mut Parser) -> Option<Vec<Derived>> {
    parser.expect("the? total? number of")?;
    if let Some(items) = parser.attempt(|parser| {
        parser.expect("unique|distinct|different").and_then(|()| reference(parser))
    }) && items.iter().all(|&item| !parser.shape[item].is_global())
    {
        parser.indices.clear();
        return Some(items.into_iter().map(Derived::Distinct).collect());
    }
    things_in(parser, None)
}

/// What is counted in "words in s", "distinct values" or "'#' characters in the grid". The place is
/// read too, unless the sentence has given it.
pub fn things_in(parser: &mut Parser, place: Option<&[Id]>) -> Option<Vec<Derived>> {
    let place_of = |parser: &mut Parser| match place {
        Some(ids) => Some(ids.to_vec()),
        None if parser.eat("in|of") => container(parser),
        None => by_type_alone(parser),
    };

    if parser.eat("word|words") {
        let is_text = |parser: &Parser, id: Id| parser.shape[id].ty.is_text();
        return place_of(parser)?
            .into_iter()
            .map(|id| is_text(parser, id).then_some(Derived::Words(id)))
            .collect();
    }
    if parser.eat(&format!("unique|distinct|different {VALUE_NOUNS}")) {
        let lists = place_of(parser)?;
        return lists
            .into_iter()
            .map(|id| counted_item(parser, id).map(Derived::Distinct))
            .collect();
    }
    if parser.eat("integers|elements|numbers|edges") {
        let lists = place_of(parser)?;
        let rows = |id: Id| {
            parser.shape[id].item.filter(|&row| {
                parser.shape[row].is_sequence() && parser.shape[row].columns.is_empty()
            })
        };
        return lists.into_iter().map(|id| rows(id).map(Derived::Sum)).collect();
    }

    // "cell with board[i][j] == 'R'"
    if parser.eat("cell|cells|index|indices|element with|where|such that?") && parser.is_at_name() {
        let [item] = reference(parser).filter(|_| parser.eat("==|="))?[..] else { return None };
        parser.indices.clear();
        let set = counted_values(parser)?.set_of(&parser.shape[item].ty)?;
        return (!parser.shape[item].is_global()).then(|| vec![Derived::Count(item, set)]);
    }
    parser.eat_any(&["the? value", "opening|closing bracket|brackets|parentheses"]);

    let values = counted_values(parser)?;
    let lists = place_of(parser)?;
    let count = |id: Id| {
        let leaf = Some(parser.shape.leaf(id)).filter(|_| parser.shape[id].is_global())?;
        Some(Derived::Count(leaf, values.set_of(&parser.shape[leaf].ty)?))
    };
    lists.into_iter().map(count).collect()
}

/// The cells of a grid, or else the items of a list.
fn counted_item(parser: &Parser, list: Id) -> Option<Id> {
    let item = parser.shape[list].item.filter(|_| parser.shape[list].is_global())?;
    Some(if matches!(parser.shape[item].ty, Type::Vec(_)) { parser.shape.leaf(item) } else { item })
}

/// `grid[m - 1][n - 1]`, `s[s.length - 1]`, `board[click_r][click_c]`
fn cell(parser: &mut Parser) -> Option<Vec<Derived>> {
    parser.look_ahead(reference).is_none().then_some(())?;
    let word = parser.word()?;
    let [param] = parser.shape.find(word)[..] else { return None };

    let mut indices = Vec::new();
    let mut id = param;
    while parser.eat("[") {
        id = parser.shape[id].item.filter(|_| !matches!(parser.shape[id].ty, Type::Tree))?;
        let [index] = &expression_before(parser, "]")?[..] else { return None };
        indices.push(Some(index.clone()).filter(|index| is_one_position(parser, index))?);
    }
    (id != param && !parser.shape[id].is_sequence()).then(|| vec![Derived::Cell(param, indices)])
}

fn is_one_position(parser: &Parser, index: &Expr) -> bool {
    let mut is_one = true;
    index.visit(&mut |part| match *part {
        Expr::Index(_) | Expr::Decimal(_) => is_one = false,
        Expr::Node(id) => {
            let node = &parser.shape[id];
            let is_letter =
                node.is_name() && node.name.len() == 1 && !matches!(&*node.name, "m" | "n");
            is_one &=
                !is_letter && node.derived.is_none() && node.steps.iter().all(Option::is_some);
        }
        _ => {}
    });
    is_one
}
