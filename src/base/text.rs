//! Names and text for people: ordering, suggestions, and making any text safe to print.

use std::cmp::Ordering;
use std::fmt::Write;

/// Orders names so that `g2` comes before `g10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            if !piece[0].is_ascii_digit() {
                return (piece[0], 0, piece);
            }
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// Whether two identifiers are one name in different styles, like `num_rows` and `numRows`.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| joined + &capitalised(word))
}

/// `num_rows` for `numRows`, and `is_valid_bst` for `isValidBST`.
pub fn snake_case(name: &str) -> String {
    let before = [' '].into_iter().chain(name.chars());
    let starts_word =
        |last: char, c: char| c.is_uppercase() && (last.is_lowercase() || last.is_ascii_digit());
    before
        .zip(name.chars())
        .flat_map(|(last, c)| {
            starts_word(last, c).then_some('_').into_iter().chain(c.to_lowercase())
        })
        .collect()
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Advice for a name that is not among `known`: the nearest one, or else the choice.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = std::collections::HashSet::new();
    let known: Vec<&str> = known.into_iter().filter(|name| seen.insert(*name)).collect();
    let name = clip(name, 100).to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    match known.iter().min_by_key(|other| distance(other)) {
        None => "there are none".to_owned(),
        Some(near) if distance(near) <= near.len().div_ceil(3) || near.starts_with(&name) => {
            format!("did you mean `{near}`?")
        }
        Some(_) => {
            let some: Vec<_> = known.iter().take(12).map(|name| format!("`{name}`")).collect();
            format!("use one of {}{}", some.join(", "), if known.len() > 12 { ", ..." } else { "" })
        }
    }
}

/// Whether a character moves the cursor, shows as nothing, or passes for a plain space.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Writes invisible characters as escapes, so that text cannot drive the terminal.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\0' | '\t' | '\r' | '\n' => shown.extend(c.escape_debug()),
            _ if is_invisible(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// [`visible`] for text of several lines, which keeps its shape.
pub fn visible_lines(text: &str) -> String {
    text.lines().map(|line| visible(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// Text from bytes, with whatever is not UTF-8 written as `\xNN`.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// The first `most` characters, and an ellipsis if there were more.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1 case`, `1,024 cases`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(n as u64), if n == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(n: u64) -> String {
    match n {
        ..1000 => n.to_string(),
        _ => format!("{},{:03}", grouped(n / 1000), n % 1000),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn and_list<S: AsRef<str>>(items: &[S]) -> String {
    list(items, "and")
}

/// `a`, `a or b`, `a, b or c`.
pub fn or_list<S: AsRef<str>>(items: &[S]) -> String {
    list(items, "or")
}

fn list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The parts that are not blank, trimmed, each on lines of its own.
pub fn join_lines<S: AsRef<str>>(parts: &[S]) -> String {
    let parts = parts.iter().map(|part| part.as_ref().trim()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("\n")
}

/// One argument, as it must be typed in a shell.
pub fn shell_word(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-./:=@+,".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["g10", "g2", "g02", "a", "g2b", "g"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["a", "g", "g02", "g2", "g2b", "g10"]);
    }

    #[test]
    fn escapes_cannot_reach_the_terminal() {
        assert_eq!(visible("a\x1b[2J\r\u{202e}é"), "a\\u{1b}[2J\\r\\u{202e}é");
        assert_eq!(from_bytes(b"1\xff"), "1\\xff");
    }
}
