//! Balanced brackets, words between spaces, and strings of digits.

use crate::constraints::derived::{SPACE, numeral, words};
use crate::constraints::notation::Notation;
use crate::constraints::property::clock_period;
use crate::constraints::{Id, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    /// Turns round each bracket that cannot stay as it is.
    pub(super) fn balance(&mut self, id: Id, items: &mut [Value], brackets: [char; 2]) {
        let [opening, closing] = brackets.map(Value::Char);
        let is_bracket = |item: &Value| *item == opening || *item == closing;
        let mut positions: Vec<usize> =
            (0..items.len()).filter(|&at| is_bracket(&items[at])).collect();
        if positions.len() % 2 == 1
            && let Some((odd, other)) = positions.pop().zip(self.value_besides(id, is_bracket))
        {
            items[odd] = other;
        }

        let mut depth = 0;
        for (done, &at) in positions.iter().enumerate() {
            let must_close = depth == positions.len() - done;
            let opens = !must_close && (depth == 0 || items[at] == opening);
            items[at] = if opens { opening.clone() } else { closing.clone() };
            depth = if opens { depth + 1 } else { depth - 1 };
        }
    }

    pub(super) fn fill_outer_spaces(&mut self, id: Id, items: &mut [Value]) {
        let ends = [0, items.len() - 1];
        self.fill_spaces(id, items, ends);
    }

    pub(super) fn fill_double_spaces(&mut self, id: Id, items: &mut [Value]) {
        let mut doubles = Vec::new();
        for at in 1..items.len() {
            if items[at - 1..=at] == [SPACE, SPACE] && doubles.last() != Some(&(at - 1)) {
                doubles.push(at);
            }
        }
        self.fill_spaces(id, items, doubles);
    }

    /// Adds or removes spaces within the text until it has so many words.
    pub(super) fn set_word_count(&mut self, id: Id, items: &mut [Value], wanted: usize) {
        let mut count = words(items).count();
        if count == 0 && !items.is_empty() {
            self.fill_spaces(id, items, [0]);
            count = 1;
        }

        let Some(letter) = self.letter_for(id, items) else { return };
        for at in self.any_order(items.len().saturating_sub(2)) {
            let [before, own, after] = &mut items[at..at + 3] else { continue };
            if *before == SPACE || *after == SPACE {
                continue;
            }

            if count > wanted && *own == SPACE {
                (*own, count) = (letter.clone(), count - 1);
            } else if count < wanted && *own != SPACE {
                (*own, count) = (SPACE, count + 1);
            }
        }
    }

    /// Puts a letter at those of these positions that hold a space.
    fn fill_spaces(
        &mut self,
        id: Id,
        items: &mut [Value],
        positions: impl IntoIterator<Item = usize>,
    ) {
        let Some(letter) = self.letter_for(id, items) else { return };
        for at in positions {
            if items[at] == SPACE {
                items[at] = letter.clone();
            }
        }
    }

    fn letter_for(&self, id: Id, items: &[Value]) -> Option<Value> {
        let own = items.iter().find(|item| **item != SPACE).cloned();
        own.or_else(|| self.value_besides(id, |item| *item == SPACE))
    }
}

pub fn split_long_words(items: &mut [Value], most: usize) {
    let mut length = 0;
    for item in items {
        if length == most {
            *item = SPACE;
        }
        length = if *item == SPACE { 0 } else { length + 1 };
    }
}

/// Makes it the nearest number in `range`, unless that has another number of digits.
pub fn bring_into_range(digits: &mut Vec<Value>, range: Range) {
    let Some(number) = numeral(&Value::string(digits)) else { return };
    let nearest = number.clamp(range.low, range.high).to_string();
    if nearest.len() == digits.len() {
        *digits = nearest.chars().map(Value::Char).collect();
    }
}

/// Puts in the colons, and makes each pair of characters a legal hour, minute or second.
pub fn make_time(items: &mut [Value]) {
    let digit =
        |item: &Value| if let Value::Char(c) = item { c.to_digit(10).unwrap_or(9) } else { 0 };
    for (part, characters) in items.chunks_mut(3).enumerate() {
        let [tens, ones, colon @ ..] = characters else { return };
        let number = (10 * digit(tens) + digit(ones)) % u32::from(clock_period(part));

        [*tens, *ones] =
            [number / 10, number % 10].map(|digit| Value::Char(char::from(b'0' + digit as u8)));
        colon.fill(Value::Char(':'));
    }
}

/// Takes the characters for the digits of a number, and writes the text that has that number.
pub fn write_in(items: &mut Vec<Value>, notation: Notation) {
    let alphabet = notation.alphabet();
    let digit = |item: &Value| alphabet.chars().position(|c| *item == Value::Char(c)).unwrap_or(0);
    let number = items.iter().fold(0_u64, |number, item| {
        number.wrapping_mul(alphabet.len() as u64).wrapping_add(digit(item) as u64)
    });
    *items = notation.text(number).chars().map(Value::Char).collect();
}
