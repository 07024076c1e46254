//! Strings in a notation that everyone knows: dates, IPv4 addresses and Roman numerals.
//!
//! Each notation numbers its texts, so that any number can be turned into a legal one.

use std::net::Ipv4Addr;

const ROMAN_DIGITS: [(u64, &str); 13] = [
    (1000, "M"),
    (900, "CM"),
    (500, "D"),
    (400, "CD"),
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
];
pub const LARGEST_ROMAN: u64 = 3999;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notation {
    /// `YYYY-MM-DD`, from the start of the first year to the end of the second.
    Date([u64; 2]),
    Ipv4,
    Roman,
}

impl Notation {
    pub fn alphabet(self) -> &'static str {
        match self {
            Self::Date(_) => "0123456789-",
            Self::Ipv4 => "0123456789.",
            Self::Roman => "IVXLCDM",
        }
    }

    /// Of its shortest text and its longest.
    pub fn lengths(self) -> [i128; 2] {
        match self {
            Self::Date(_) => [10, 10],
            Self::Ipv4 => [7, 15],
            Self::Roman => [1, 15],
        }
    }

    /// A legal text for any number.
    pub fn text(self, number: u64) -> String {
        match self {
            Self::Date([first, last]) => {
                let year = first + number / (12 * 31) % (last - first + 1);
                let month = 1 + number / 31 % 12;
                let day = (1 + number % 31).min(days_in(year, month));
                format!("{year:04}-{month:02}-{day:02}")
            }
            Self::Ipv4 => Ipv4Addr::from(number as u32).to_string(),
            Self::Roman => roman(1 + number % LARGEST_ROMAN),
        }
    }

    pub fn holds(self, text: &str) -> bool {
        self.number(text).is_some_and(|number| self.text(number) == text)
    }

    /// The number of the text, if that is legal. An illegal one may get a number too.
    fn number(self, text: &str) -> Option<u64> {
        match self {
            Self::Date([first, _]) => {
                let mut parts = text.split('-').map(|part| part.parse::<u16>().ok().map(u64::from));
                let year = parts.next()??.checked_sub(first)?;
                let month = parts.next()??.checked_sub(1)?;
                let day = parts.next()??.checked_sub(1)?;
                Some((year * 12 + month) * 31 + day)
            }
            Self::Ipv4 => Some(text.parse::<Ipv4Addr>().ok()?.to_bits().into()),
            Self::Roman => roman_value(text).checked_sub(1),
        }
    }
}

fn days_in(year: u64, month: u64) -> u64 {
    let is_leap = year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
    match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn roman(mut number: u64) -> String {
    let mut text = String::new();
    for (value, digit) in ROMAN_DIGITS {
        text += &digit.repeat((number / value) as usize);
        number %= value;
    }
    text
}

fn roman_value(mut text: &str) -> u64 {
    let mut number = 0;
    for (value, digit) in ROMAN_DIGITS {
        while let Some(rest) = text.strip_prefix(digit) {
            number += value;
            text = rest;
        }
    }
    number
}
