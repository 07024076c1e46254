//! Blanks the comments and the quoted text of a language that writes them much as C does.

use crate::base::scan::after_quoted;

/// As long as `source`, and with its line ends, so that a position in one is that in the other.
/// Between two of `raw_quote`, a backslash escapes nothing.
pub fn code_only(source: &str, raw_quote: Option<char>) -> String {
    let mut code = String::with_capacity(source.len());
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let Some(after) = after_comment_or_quote(rest, raw_quote) else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };

        code += &blanked(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    code
}

pub fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

fn after_comment_or_quote(text: &str, raw_quote: Option<char>) -> Option<&str> {
    let past = |start: usize, end: &str| text[start..].split_once(end).map_or("", |(_, rest)| rest);
    if text.starts_with("//") {
        return Some(past(2, "\n"));
    }
    if text.starts_with("/*") {
        return Some(past(2, "*/"));
    }
    if raw_quote.is_some_and(|quote| text.starts_with(quote)) {
        return Some(past(1, &text[..1]));
    }

    let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
    Some(after_quoted(&text[quote.len()..], quote))
}

/// Where `word` stands in `code` as a whole word.
pub fn find_word<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_part = crate::base::text::is_word_char;
    let is_whole = move |&at: &usize| {
        !code[..at].ends_with(is_part) && !code[at + word.len()..].starts_with(is_part)
    };
    code.match_indices(word).map(|(at, _)| at).filter(is_whole)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    #[test]
    fn only_code_is_left() {
        let code =
            code_only("a /* { */ \"\\\" }\" b '\"' `\\` c // d\ne \"\"\"\n\" \"\"\" f", Some('`'));
        assert_eq!(code.split_whitespace().collect::<String>(), "abcef");
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn every_line_keeps_its_length(source in "[a/*\"'`\\\\é\n]{0,30}") {
            let lengths = |text: &str| Vec::from_iter(text.split('\n').map(str::len));
            prop_assert_eq!(lengths(&code_only(&source, Some('`'))), lengths(&source));
        }
    }
}
