//! Turns dots, with what stands around them, into a repeat.
//!
//! The same steps serve the items of a line and the lines of a block. A *turn* is what is repeated:
//! `A_1` in `A_1 A_2 ... A_N`, or two lines in a list of `K_i` and its row. The first turn and the
//! last give the count, and the subscripts in terms of the repeat's index.

use std::ops::Range;

use super::lexer::{Item, ItemKind};
use super::polynomial::{Factor, Polynomial, all_towards};
use super::{FormatError, Spot};

const DOTS_HELP: &str = "put the first and the last around the dots, like `A_1 ... A_N`";

/// The lines of a block, with no dots left in them.
pub fn fold_lines(lines: Vec<Vec<Item>>) -> Result<Vec<Item>, FormatError> {
    let mut folded: Vec<Item> = Vec::new();
    for items in lines {
        let spot = span_of(&items);
        let kind = match &items[..] {
            [only] if is_dots(only) && folded.last().is_some_and(is_dots) => continue,
            [only] if is_dots(only) => ItemKind::Dots,
            _ => ItemKind::Line(fold(items)?),
        };
        folded.push(Item { kind, spot, touches: false });
    }
    fold(folded)
}

/// How to mend the dots at this position, which nothing around them suits.
fn dots_help(items: &[Item], dots: usize) -> String {
    let has = |mark: char| outline(items).iter().any(|word| word.contains(mark));
    let before = outline(&items[dots.saturating_sub(1)..dots]);
    let after = outline(items.get(dots + 1..dots + 2).unwrap_or_default());

    if has('[') {
        "write subscripts with `_`, like `A_1 ... A_N`".to_owned()
    } else if has(',') {
        "leave out the commas, like `A_1 A_2 ... A_N`".to_owned()
    } else if before != after && !before.is_empty() && !after.is_empty() {
        let (before, after) = (before.join(" "), after.join(" "));
        format!("the first has `{before}` and the last has `{after}`; give them the same names")
    } else {
        DOTS_HELP.to_owned()
    }
}

fn is_dots(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Dots)
}

fn span_of(items: &[Item]) -> Spot {
    let span = items[0].spot.span.start..items[items.len() - 1].spot.span.end;
    Spot { span, ..items[0].spot }
}

fn fold(mut items: Vec<Item>) -> Result<Vec<Item>, FormatError> {
    while let Some(dots) = items.iter().position(is_dots) {
        let longest_turn = dots.min(items.len() - dots - 1);
        let around = |turn: usize| run(&items, dots - turn..dots, dots + 1..dots + 1 + turn);
        let Some((covered, repeat)) = (1..=longest_turn).find_map(around) else {
            return Err(items[dots]
                .spot
                .error("these dots repeat nothing", dots_help(&items, dots)));
        };
        items.splice(covered, [repeat]);
    }

    // A short row or column of a grid may be written out, like `A_{1,1} A_{1,2} A_{1,3}`.
    let mut at = 0;
    while at + 1 < items.len() {
        let first = leading_subscripts(&items[at..=at]);
        let is_next = |step: Step| step.follows(&first, &leading_subscripts(&items[at + 1..]));
        if first.len() > 1
            && (0..first.len()).any(|position| is_next(Step { position, by: 1 }))
            && let Some((covered, repeat)) = run(&items, at..at + 1, at + 1..at + 2)
        {
            items.splice(covered, [repeat]);
        }
        at += 1;
    }
    Ok(items)
}

/// How the subscripts change from one turn to the next.
#[derive(Clone, Copy)]
struct Step {
    /// Which subscript counts.
    position: usize,
    by: i128,
}

impl Step {
    fn follows(self, before: &[Polynomial], after: &[Polynomial]) -> bool {
        let at = self.position;
        before.len() == after.len()
            && before[..at] == after[..at]
            && after[at].plus(-1, &before[at]).as_number() == Some(self.by)
    }
}

/// The repeat that the turns at `first` and `last` belong to, and the items that it covers. It takes
/// in the turns that count on from them, outwards.
fn run(
    items: &[Item],
    mut first: Range<usize>,
    mut last: Range<usize>,
) -> Option<(Range<usize>, Item)> {
    let turn = first.len();
    let wanted = outline(&items[first.clone()]);
    let subscripts_of = |range: &Range<usize>| {
        let items = items.get(range.clone())?;
        (outline(items) == wanted).then(|| leading_subscripts(items))
    };

    let mut from = subscripts_of(&first)?;
    let mut to = subscripts_of(&last)?;
    let position = from.iter().zip(&to).position(|(from, to)| from != to)?;
    let is_descending = to[position].plus(-1, &from[position]).is_negative();
    let step = Step { position, by: if is_descending { -1 } else { 1 } };

    while let Some(start) = first.start.checked_sub(turn)
        && let Some(earlier) = subscripts_of(&(start..first.start))
        && step.follows(&earlier, &from)
    {
        first = start..first.start;
        from = earlier;
    }
    while let Some(later) = subscripts_of(&(last.end..last.end + turn))
        && step.follows(&to, &later)
    {
        last = last.end..last.end + turn;
        to = later;
    }

    let steps = Polynomial::default().plus(step.by, &to[position].plus(-1, &from[position]));
    let body = between(&items[first.clone()], &items[last.clone()], &steps, 0)?;
    let covered = &items[first.start..last.end];

    let count = steps.plus(1, &Polynomial::number(1));
    let kind = ItemKind::Repeat { count, body, is_word: is_word(covered) };
    let repeat = Item { kind, spot: span_of(covered), touches: covered[0].touches };
    Some((first.start..last.end, repeat))
}

/// Whether cells touch each other or, if none are neighbours, the dots between them.
fn is_word(items: &[Item]) -> bool {
    let neighbours: Vec<&[Item]> =
        items.windows(2).filter(|pair| !pair.iter().any(is_dots)).collect();
    if neighbours.is_empty() {
        items[1..].iter().all(|item| item.touches)
    } else {
        neighbours.iter().any(|pair| pair[1].touches)
    }
}

/// The names and literals in a turn, which every other turn must have too.
fn outline(items: &[Item]) -> Vec<&str> {
    let mut words = Vec::new();
    for item in items {
        match &item.kind {
            ItemKind::Name(word, _) | ItemKind::Literal(word) => words.push(word.as_str()),
            ItemKind::Dots => words.push("..."),
            ItemKind::Repeat { body: inner, .. } | ItemKind::Line(inner) => {
                words.extend(outline(inner));
            }
        }
    }
    words
}

/// Those of the first name in a turn.
fn leading_subscripts(items: &[Item]) -> Vec<Polynomial> {
    let first = items.iter().find_map(|item| match &item.kind {
        ItemKind::Name(_, subscripts) => {
            Some(subscripts.iter().map(Polynomial::at_first_turn).collect())
        }
        ItemKind::Repeat { body: inner, .. } | ItemKind::Line(inner) => {
            Some(leading_subscripts(inner))
        }
        ItemKind::Literal(_) | ItemKind::Dots => None,
    });
    first.unwrap_or_default()
}

/// Any turn, given the first and the one that is `steps` later. `depth` repeats lie between these
/// items and the new one.
fn between(first: &[Item], last: &[Item], steps: &Polynomial, depth: usize) -> Option<Vec<Item>> {
    if first.len() != last.len() {
        return None;
    }
    first.iter().zip(last).map(|(first, last)| item_between(first, last, steps, depth)).collect()
}

fn item_between(first: &Item, last: &Item, steps: &Polynomial, depth: usize) -> Option<Item> {
    use ItemKind::{Line, Literal, Name, Repeat};

    let kind = match (&first.kind, &last.kind) {
        (Name(name, from), Name(_, to)) => Name(name.clone(), all_towards(from, to, steps, depth)?),
        (Literal(_), Literal(_)) => first.kind.clone(),
        (Line(from), Line(to)) => Line(between(from, to, steps, depth)?),
        (
            Repeat { count, body, is_word },
            Repeat { count: last_count, body: last_body, is_word: is_last_a_word },
        ) => Repeat {
            count: count.towards(last_count, steps, depth)?,
            body: between(body, last_body, steps, depth + 1)?,
            is_word: *is_word || *is_last_a_word,
        },
        // The tip of a triangle is a row of one.
        (Name(..), Repeat { .. }) => return item_between(&as_row(first)?, last, steps, depth),
        (Repeat { .. }, Name(..)) => return item_between(first, &as_row(last)?, steps, depth),
        _ => return None,
    };
    Some(Item { kind, spot: first.spot.clone(), touches: first.touches })
}

fn as_row(name: &Item) -> Option<Item> {
    let mut cell = name.clone();
    let ItemKind::Name(_, subscripts) = &mut cell.kind else { return None };
    let column = subscripts.last_mut()?;
    *column = column.plus(1, &Factor::Index(0).into());

    let kind = ItemKind::Repeat { count: Polynomial::number(1), body: vec![cell], is_word: false };
    Some(Item { kind, ..name.clone() })
}
