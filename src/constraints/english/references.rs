//! References to parts of the input: `nums`, `grid[i][j]`, `edges[i][0]`, `Node.val`.
//!
//! One reference can stand for several nodes, as `Node.val` does for the values of every tree.

use super::lexer::Token;
use super::parser::{IndexUse, Parser};
use crate::base::text::same_name;
use crate::constraints::expr::Id;
use crate::constraints::node::NODE_VALUE;
use crate::model::{Type, Value};

/// A position in brackets, like the 2 in `edges[i][2]`, is less than this.
const MOST_COLUMNS: i128 = 1000;

/// What a reference is to be used for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Value,
    Length,
}

pub fn reference(parser: &mut Parser) -> Option<Vec<Id>> {
    path(parser, Wanted::Value)
}

/// A reference whose length is spoken of. Statements write `grid[0].length` for the length of
/// every row, so here `grid[0]` is any row.
pub fn measured_reference(parser: &mut Parser) -> Option<Vec<Id>> {
    path(parser, Wanted::Length)
}

fn path(parser: &mut Parser, wanted: Wanted) -> Option<Vec<Id>> {
    if parser.eat_any(&["Node|ListNode|TreeNode . val|value", "node ' s value"]) {
        let values = parser.shape.all(|node| node.name == NODE_VALUE);
        return (!values.is_empty()).then_some(values);
    }

    let word = parser.word()?;
    let mut ids = parser.shape.find(word);
    if ids.is_empty() {
        // The name of a column in another kind of row stands for nothing in this kind.
        let kind = parser.row_kind.as_ref()?;
        let is_column = parser.shape.row_kinds.iter().any(|kind| kind.find(word).is_some());
        return is_column.then(|| kind.find(word).into_iter().collect());
    }

    // "word in addWord" is the argument of that method alone.
    let of_method = parser.attempt(|parser| {
        parser.expect("in|of|for")?;
        let name = parser.word()?;
        parser.eat("queries|calls");
        let is_its = |id: &Id| matches!(parser.shape.method_of(*id), Some(Value::Str(own)) if same_name(own, name));
        Some(ids.iter().copied().filter(is_its).collect::<Vec<Id>>()).filter(|ids| !ids.is_empty())
    });
    ids = of_method.unwrap_or(ids);

    if parser.eat(". val") {
        let shape = &parser.shape;
        let values = |id: Id| shape[id].item.filter(|&item| shape[item].name == NODE_VALUE);
        return ids.into_iter().map(values).collect();
    }

    while parser.eat("[") {
        let index = parser.advance()?;
        parser.expect("]")?;
        for id in &mut ids {
            *id = item_at(parser, *id, index, wanted)?;
        }
    }
    Some(ids)
}

/// The node for `list[index]`.
fn item_at<'a>(parser: &mut Parser<'a>, list: Id, index: &'a Token, wanted: Wanted) -> Option<Id> {
    let item = parser.shape[list].item?;
    if parser.shape[list].ty == Type::Tree {
        return None;
    }

    match index {
        Token::Number(position @ 0..MOST_COLUMNS) => {
            item_at_position(parser, list, *position as usize, wanted)
        }
        Token::Word(letter) if is_index_letter(parser, letter) => {
            // `grid[i][i]` is the diagonal, not every cell.
            if is_used_at_another_depth(parser, list, letter) {
                return None;
            }
            parser.indices.push(IndexUse { list, letter });
            Some(item)
        }
        _ => None,
    }
}

fn item_at_position(parser: &mut Parser, list: Id, position: usize, wanted: Wanted) -> Option<Id> {
    let item = parser.shape[list].item?;
    if !parser.shape[item].is_sequence() {
        return parser.shape.column(list, position);
    }

    // Rows and strings are not told apart by position, so what is said of one is said of them all.
    // That is accepted only for lengths: of the first, or of one in an inner list.
    match wanted {
        Wanted::Length if position == 0 => {
            parser.equal_length_rows.push(item);
            Some(item)
        }
        Wanted::Length if !parser.shape[list].is_global() => Some(item),
        _ => None,
    }
}

/// Whether a word in brackets stands for every position. `n` and `m` are sizes by custom.
fn is_index_letter(parser: &Parser, word: &str) -> bool {
    let looks_like_index = word.len() == 1 || matches!(word, "row" | "col");
    looks_like_index && !matches!(word, "n" | "m") && parser.shape.find(word).is_empty()
}

/// Whether the clause already has this index on the same parameter, at another depth.
fn is_used_at_another_depth(parser: &Parser, list: Id, letter: &str) -> bool {
    let list = &parser.shape[list];
    parser.indices.iter().any(|earlier| {
        let other = &parser.shape[earlier.list];
        earlier.letter == letter && other.param == list.param && other.depth() != list.depth()
    })
}
