//! Powers, which a copy from a browser flattens: 10⁵ becomes `105`, and 2³¹ becomes `231`.

use crate::base::text::is_word_char;

const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Restoring takes quadratic time, and a longer line is no plain bound.
const LONGEST_LINE: usize = 499;

pub fn has_power(line: &str) -> bool {
    line.contains('^') || line.contains(RAISED_DIGITS)
}

/// The line with `10^5` for `105` and the like, wherever that is surely what it means.
pub fn restore(line: &str) -> String {
    if line.len() > LONGEST_LINE {
        return line.to_owned();
    }

    let runs = Runs::new(line);
    let mut restored = String::new();
    for (at, run) in runs.0.iter().enumerate() {
        match runs.power(at) {
            Some(power) if !runs.has_number_just_below(at) => restored += &power,
            _ => restored += run,
        }
    }
    restored
}

/// The first number that could be a flattened power of 10 or 2. 255 and 256 are usually themselves.
pub fn doubtful_number(line: &str) -> Option<u32> {
    let mut numbers = line.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    numbers.find(|number| matches!(number, 102..=109 | 210..=254 | 257..=264))
}

/// A line, cut into runs of digits and the runs of text between them.
struct Runs<'a>(Vec<&'a str>);

impl<'a> Runs<'a> {
    fn new(line: &'a str) -> Self {
        let runs = line.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        Self(runs.filter_map(|run| std::str::from_utf8(run).ok()).collect())
    }

    /// Empty past the end.
    fn text(&self, at: usize) -> &'a str {
        self.0.get(at).copied().unwrap_or_default()
    }

    fn text_before(&self, at: usize) -> &'a str {
        if at == 0 { "" } else { self.text(at - 1) }
    }

    fn number(&self, at: usize) -> Option<u32> {
        self.text(at).parse().ok()
    }

    /// The power that a run stands for, judging by its neighbours alone.
    fn power(&self, at: usize) -> Option<String> {
        let number = self.number(at)?;
        if !self.may_be_bound(at) {
            return None;
        }

        let digits = self.text(at);
        let is_before_minus_one = self.text(at + 1).trim() == "-" && self.text(at + 2) == "1";
        match number {
            102..=109 | 1010..=1018 => Some(format!("10^{}", &digits[2..])),
            231 | 232 | 263 => Some(format!("2^{}", &digits[1..])),
            215 | 216 | 230 | 253 | 264 if is_before_minus_one => {
                Some(format!("2^{}", &digits[1..]))
            }
            _ => None,
        }
    }

    /// A bound is not part of a name, a string, a list or a decimal, and does not follow `==`.
    fn may_be_bound(&self, at: usize) -> bool {
        let before = self.text_before(at);
        let after = self.text(at + 1);

        let is_joined = before.ends_with(|c| is_word_char(c) || ".'\"".contains(c))
            || before == ","
            || after.starts_with(is_word_char);
        let has_decimals = after == "." && at + 2 < self.0.len();
        !is_joined && !has_decimals && !before.trim_end().ends_with("==")
    }

    /// In `97 <= code <= 105`, the 97 shows that 105 means what it says.
    fn has_number_just_below(&self, at: usize) -> bool {
        let Some(own) = self.number(at) else { return false };
        (0..self.0.len()).any(|other| {
            let is_near = self.number(other).is_some_and(|it| (own / 2..own).contains(&it));
            let is_negative = self.text_before(other).ends_with('-');
            is_near && !is_negative && self.power(other).is_none()
        })
    }
}

/// ASCII for a raised digit or a minus sign.
pub fn lowered(c: char) -> char {
    match RAISED_DIGITS.iter().position(|&raised| raised == c) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if matches!(c, '⁻' | '−' | '–') => '-',
        None => c,
    }
}
