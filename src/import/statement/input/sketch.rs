//! A format that is guessed from one sample alone, for the user to finish.

use std::collections::HashMap;

use crate::base::text;
use crate::import::statement::reading::Reading;
use crate::workspace::toml_text;

const COUNT_NAMES: [&str; 6] = ["N", "M", "K", "Q", "X", "Y"];
const LIST_NAMES: &str = "ABCDEFGHIJLOPRSUVWZ";

/// A sketch stops after so many parts, and a line with more tokens than this is a list.
const MOST_PARTS: usize = 12;
const WIDEST_ROW: usize = 5;

/// The sketch as TOML comments, with whatever constraints the statement was found to give.
pub fn comment(sample: &str, reading: Option<&Reading>) -> String {
    let mut lines = vec![
        "A sketch from the first example. For `gavel stress`, finish it and remove each `#`;"
            .to_owned(),
        "`gavel help formats` says how.".to_owned(),
        "format = '''".to_owned(),
    ];
    lines.extend(sketch(sample));
    lines.push("'''".to_owned());

    lines.push("constraints = [".to_owned());
    for line in reading.iter().flat_map(|reading| &reading.constraints) {
        lines.push(format!("  {},", toml_text::string(line)));
    }
    lines.push("]".to_owned());

    // The two lines of advice stay comments when the user takes one `#` off every line.
    let marks = ["##", "##"].into_iter().chain(std::iter::repeat("#"));
    marks.zip(&lines).map(|(mark, line)| format!("{mark} {}\n", text::visible(line))).collect()
}

/// The lines of a format that reads `sample`, unless it has too many parts.
fn sketch(sample: &str) -> Vec<String> {
    let rows = sample.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let rows: Vec<Vec<&str>> = rows.filter(|row| !row.is_empty()).collect();

    let mut names = Names::default();
    let mut lines = Vec::new();
    let mut rest = &rows[..];
    for _ in 0..MOST_PARTS {
        let Some(row) = rest.first() else { break };
        let alike = rest.iter().take_while(|other| other.len() == row.len()).count();

        let height = (2..=alike).rev().find_map(|height| Some((height, names.count(height)?)));
        match &height {
            Some((_, count)) => lines.extend(names.rows(row.len(), count)),
            None => lines.push(names.line(row)),
        }
        rest = &rest[height.map_or(1, |(height, _)| height)..];
    }
    lines
}

#[derive(Default)]
struct Names {
    scalars: usize,
    lists: usize,
    /// The first name that has each value.
    by_value: HashMap<usize, String>,
}

impl Names {
    /// A subscript that has this value.
    fn count(&self, value: usize) -> Option<String> {
        let one_less = || Some(format!("{{{}-1}}", self.by_value.get(&(value + 1))?));
        self.by_value.get(&value).cloned().or_else(one_less)
    }

    /// The last subscript of a line that is a list.
    fn width(&self, width: usize) -> Option<String> {
        let own = self.by_value.get(&width).filter(|_| width > 2).cloned();
        own.or_else(|| (width > WIDEST_ROW).then(|| self.count(width).unwrap_or(width.to_string())))
    }

    fn line(&mut self, tokens: &[&str]) -> String {
        if let Some(width) = self.width(tokens.len()) {
            let name = self.list();
            return format!("{name}_1 {name}_2 ... {name}_{width}");
        }
        tokens.iter().map(|token| self.scalar(token)).collect::<Vec<_>>().join(" ")
    }

    fn rows(&mut self, width: usize, height: &str) -> [String; 3] {
        if let Some(width) = self.width(width) {
            let name = self.list();
            let row = |row: &str| format!("{name}_{{{row},1}} ... {name}_{{{row},{width}}}");
            return [row("1"), ":".to_owned(), row(height)];
        }

        let names: Vec<String> = (0..width).map(|_| self.list()).collect();
        let row = |row: &str| {
            names.iter().map(|name| format!("{name}_{row}")).collect::<Vec<_>>().join(" ")
        };
        [row("1"), ":".to_owned(), row(height)]
    }

    fn scalar(&mut self, token: &str) -> String {
        self.scalars += 1;
        let name = match COUNT_NAMES.get(self.scalars - 1) {
            Some(&name) => name.to_owned(),
            None => format!("x{}", self.scalars),
        };

        if let Ok(value) = token.parse() {
            self.by_value.entry(value).or_insert(name.clone());
        }
        name
    }

    fn list(&mut self) -> String {
        self.lists += 1;
        LIST_NAMES.chars().nth(self.lists - 1).map_or(format!("list{}", self.lists), String::from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::{collection, sample};

    use super::*;
    use crate::base::testing::seeded;
    use crate::model::format::{Format, FormatText};

    #[test]
    fn counts_in_the_sample_become_the_lengths_of_lists() {
        let lines = sketch("4 7\n5 6 7 8\n1 2\n2 3\n3 4\n");
        assert_eq!(lines, ["N M", "A_1 A_2 ... A_N", "B_1 C_1", ":", "B_{N-1} C_{N-1}"]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_sketch_reads_its_sample(
            rows in collection::vec(collection::vec(sample::select(&["1", "2", "3", "4", "7", "ab"][..]), 1..8), 1..MOST_PARTS)
        ) {
            let sample: String = rows.iter().map(|row| row.join(" ") + "\n").collect();
            let text = FormatText { input: sketch(&sample).join("\n"), blocks: Vec::new() };
            prop_assert!(Format::parse(&text).unwrap().tokens(&sample).is_ok(), "{}", text.input);
        }
    }
}
