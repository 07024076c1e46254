//! Finds in a source's text the headers that it may look for.
//!
//! A compiler lists the headers that it has read, but not those that it sought in vain. This errs on
//! the side of too many: it reads comments, and the branches that are not taken.

use crate::base::text::is_word_char;

#[derive(Debug, Default, PartialEq)]
pub struct Directives<'a> {
    /// The names in quotes, which are first looked for beside the source.
    pub quoted: Vec<&'a str>,
    pub angled: Vec<&'a str>,
    /// Whether it includes a header whose name a macro gives.
    pub has_computed_include: bool,
    /// Whether it can depend on a file that neither its text nor the compiler names.
    pub has_hidden_input: bool,
}

pub fn read(text: &str) -> Directives<'_> {
    let mut found =
        Directives { has_hidden_input: text.contains(".incbin"), ..Directives::default() };
    for keyword in ["include", "embed"] {
        for (at, _) in text.match_indices(keyword) {
            found.add(&text[..at], &text[at + keyword.len()..]);
        }
    }
    found
}

impl<'a> Directives<'a> {
    /// Reads what stands `before` and `after` a keyword.
    fn add(&mut self, before: &str, after: &'a str) {
        let is_test = before.ends_with("__has_");
        if !is_test && !before.trim_end_matches([' ', '\t']).ends_with('#') {
            return;
        }

        let after = after.strip_prefix("_next").unwrap_or(after);
        if after.starts_with(is_word_char) {
            return;
        }
        let mut operand = after.trim_start();
        if is_test {
            // Without a bracket, it asks only whether the compiler has the test.
            let Some(inside) = operand.strip_prefix('(') else { return };
            operand = inside.trim_start();
        }

        if let Some(name) = enclosed(operand, '"', '"') {
            self.quoted.push(name);
        } else if let Some(name) = enclosed(operand, '<', '>') {
            self.angled.push(name);
        } else if is_test {
            self.has_hidden_input = true;
        } else {
            self.has_computed_include = true;
        }
    }
}

fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    let inside = text.strip_prefix(open)?;
    let end = inside.find([close, '\n', open])?;
    Some(&inside[..end]).filter(|name| !name.is_empty() && inside[end..].starts_with(close))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    #[test]
    fn names_that_macros_give_are_noticed() {
        assert!(read("#include NAME").has_computed_include);
        assert!(read("#if __has_include(NAME)").has_hidden_input);
        assert_eq!(read("#ifdef __has_include\nint include; // #included"), Directives::default());
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_name_is_found_however_it_is_spaced(
            name in "[a-h./ +é]{1,12}",
            gap in "[ \t]{0,2}",
            noise in "[#<>\"(é\n]{0,6}",
        ) {
            let text = format!("{noise}\n#{gap}include{gap}\"{name}\"\n#if __has_include{gap}({gap}<{name}>)");
            let found = read(&text);
            prop_assert_eq!((found.quoted, found.angled), (vec![&*name], vec![&*name]));
        }
    }
}
