//! A format's texts as trees of items, and the blocks that their lines name.

use super::lexer::{self, Item, ItemKind};
use super::{FormatError, FormatText, Spot, fold};
use crate::base::text::same_name;

/// The limit on all the texts together.
const MOST_BYTES: usize = 4096;

pub struct Block {
    pub name: String,
    pub spot: Spot,
    /// One, or several if they are alternatives.
    pub bodies: Vec<Body>,
}

pub struct Body {
    /// What an alternative starts with. It is not among the lines' items.
    pub literal: Option<String>,
    pub lines: Vec<Item>,
}

/// The lines of the input, and the other blocks.
pub fn parse(format: &FormatText) -> Result<(Vec<Item>, Vec<Block>), FormatError> {
    let block_texts = format.blocks.iter().flat_map(|(_, texts)| texts);
    if format.input.len() + block_texts.map(String::len).sum::<usize>() > MOST_BYTES {
        let message = format!("the format is longer than the limit of {MOST_BYTES} bytes");
        return Err(
            Spot::default().error(message, "write what repeats with dots, like `A_1 ... A_N`")
        );
    }

    let input = body(&format.input, 0, false)?.lines;
    let mut blocks = Vec::new();
    let mut number = 0;
    for (name, texts) in &format.blocks {
        let spot = Spot { text: number + 1, span: 0..0 };
        let mut bodies: Vec<Body> = Vec::new();
        for text in texts {
            number += 1;
            let body = body(text, number, texts.len() > 1)?;
            if bodies.iter().any(|earlier| earlier.literal == body.literal) {
                let message = format!("two alternatives of `{name}` start alike");
                let help = "start each with a number or a word of its own";
                return Err(Spot { text: number, span: 0..0 }.error(message, help));
            }
            bodies.push(body);
        }
        blocks.push(Block { name: name.clone(), spot, bodies });
    }
    Ok((input, blocks))
}

fn body(text: &str, number: usize, is_alternative: bool) -> Result<Body, FormatError> {
    let mut lines = lexer::lines(text, number)?;
    let Some(first_line) = lines.first_mut() else {
        let help = "write a line for each of the input's, like `N M`";
        return Err(Spot { text: number, span: 0..0 }.error("the format is empty", help));
    };
    if !is_alternative {
        return Ok(Body { literal: None, lines: fold::fold_lines(lines)? });
    }

    let first = &mut first_line[0];
    let literal = match &first.kind {
        ItemKind::Literal(literal) => literal.clone(),
        ItemKind::Name(word, subscripts) if subscripts.is_empty() => word.clone(),
        _ => {
            let message = "an alternative must start with the number or word that tells it apart";
            return Err(first.spot.error(message, "write them like [\"1 x\", \"2 l r\"]"));
        }
    };
    first.kind = ItemKind::Literal(literal.clone());

    let mut lines = fold::fold_lines(lines)?;
    let ItemKind::Line(items) = &mut lines[0].kind else {
        let message = "the first line of an alternative cannot repeat";
        return Err(lines[0].spot.error(message, "give its number or word a line of its own"));
    };
    items.remove(0);
    Ok(Body { literal: Some(literal), lines })
}

/// The position of the block that a line names, like `case_1`.
pub fn named_by(blocks: &[Block], line: &Item) -> Option<usize> {
    let ItemKind::Line(items) = &line.kind else { return None };
    let [Item { kind: ItemKind::Name(name, _), .. }] = &items[..] else { return None };

    // Single letters in another case are other names: `Q` counts the `q_i`.
    let is_named =
        |block: &Block| block.name == *name || name.len() > 1 && same_name(&block.name, name);
    blocks.iter().position(is_named)
}
