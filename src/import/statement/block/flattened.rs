//! Restores what a browser's copy has flattened: `A1 A2 … AN`, `1≤Ai≤109`. The block tells which
//! names have subscripts.

use crate::import::statement::powers;

#[derive(Default)]
pub struct Names {
    /// Those that the block gives a subscript, the longest first.
    lists: Vec<String>,
    scalars: Vec<String>,
    /// The lists that have two subscripts.
    grids: Vec<String>,
}

impl Names {
    /// `None` if the blocks have kept their subscripts.
    pub fn of(blocks: &[Vec<String>]) -> Option<Self> {
        let lines = || blocks.iter().flatten();
        if lines().any(|line| line.contains('_')) {
            return None;
        }

        let mut names = Self::default();
        let words = lines()
            .flat_map(|line| line.split(' '))
            .filter(|it| it.starts_with(char::is_alphabetic));
        for word in words.clone() {
            let stem = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            let has_subscript = word[stem.len()..].starts_with(|c: char| c.is_ascii_digit());
            if has_subscript
                && names.list_starting(stem).is_none_or(|list| !names.is_item(stem, list))
            {
                names.lists.push(stem.to_owned());
                names
                    .grids
                    .extend(word.trim_end_matches(',').contains(',').then(|| stem.to_owned()));
                names.lists.sort_by_key(|list| std::cmp::Reverse(list.len()));
            } else if stem == word
                && names.list_starting(word).is_none_or(|list| !names.is_item(word, list))
            {
                names.scalars.push(word.to_owned());
            }
        }
        Some(names)
    }

    fn list_starting(&self, text: &str) -> Option<&str> {
        self.lists.iter().find(|list| text.starts_with(*list)).map(String::as_str)
    }

    /// Whether the letters of `word` are the list's name, and then sizes, as in `AN` or `AHW`.
    fn is_item(&self, word: &str, list: &str) -> bool {
        let is_size = |letter: char| {
            self.scalars.contains(&letter.to_string()) || self.lists.contains(&letter.to_string())
        };
        word[list.len()..].chars().all(is_size)
    }

    /// A line of a block, in which each word is a name or several cells of one.
    pub fn restore_block(&self, line: &str) -> String {
        let word = |word: &str| {
            let after_dots = word.trim_start_matches('.');
            let Some(list) = self.list_starting(after_dots) else { return word.to_owned() };
            if self.scalars.iter().any(|scalar| scalar == word) {
                return word.to_owned();
            }

            let mut restored = word[..word.len() - after_dots.len()].to_owned();
            for cell in after_dots.split(list).skip(1) {
                let subscript = cell.trim_end_matches('.');
                restored += &format!(
                    "{list}_{{{}}}{}",
                    self.restore_subscript(subscript),
                    &cell[subscript.len()..]
                );
            }
            restored.replace("_{}", "")
        };
        line.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }

    /// `1,K_1` for `1,K1`.
    fn restore_subscript(&self, subscript: &str) -> String {
        let starts_item = |&(at, _): &(usize, char)| {
            let list = self.list_starting(&subscript[at..]);
            list.is_some_and(|list| subscript[at + list.len()..].starts_with(char::is_alphanumeric))
        };
        match subscript.char_indices().find(starts_item) {
            Some((at, letter)) => {
                let (name, inner) = subscript.split_at(at + letter.len_utf8());
                format!("{name}_{inner}")
            }
            None => subscript.to_owned(),
        }
    }

    /// A sentence or a formula. `has_powers` tells that the statement's powers are not flattened.
    pub fn restore_line(&self, line: &str, has_powers: bool) -> String {
        let mut restored = String::new();
        let mut rest = line;
        while let Some(start) = rest.find(char::is_alphabetic) {
            restored += &rest[..start];
            rest = &rest[start..];

            let end = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            let (word, after) = rest.split_at(end);
            let tail =
                self.column(word, after).unwrap_or_else(|| tail(line, &restored, word, after));

            // With a list `a` and a size `n`, "an integer" has no subscript.
            let is_article = word.eq_ignore_ascii_case("an")
                && !restored.trim_end_matches([' ', ',', '<', '=', '+']).ends_with("..");
            match self.item(word, tail).filter(|_| !is_article) {
                Some(item) => {
                    restored += &item;
                    rest = &after[tail.len()..];
                }
                None => {
                    restored += word;
                    rest = after;
                }
            }
        }

        restored += rest;
        if has_powers { restored } else { with_power_of_two(&powers::restore(&restored)) }
    }

    /// The `,W` that comes after the `AH` of a grid's `AH,W`.
    fn column<'a>(&self, word: &str, after: &'a str) -> Option<&'a str> {
        let grid = self.grids.iter().find(|grid| word.starts_with(*grid) && word != *grid)?;
        let column = after.strip_prefix(',')?.split(|c: char| !c.is_alphanumeric()).next()?;
        (!column.is_empty() && !column.starts_with(grid)).then(|| &after[..=column.len()])
    }

    /// `A_i` for `Ai`, and `N^2` for `N2`. `tail` may be more of the subscript.
    fn item(&self, word: &str, tail: &str) -> Option<String> {
        if self.scalars.iter().any(|scalar| scalar == word) {
            return None;
        }

        let scalar = self.scalars.iter().find(|scalar| word.starts_with(*scalar));
        let name = self.list_starting(word).or(scalar.map(String::as_str))?;
        let subscript = &word[name.len()..];
        let is_list = self.lists.iter().any(|list| list == name);
        if !is_list && subscript == "2" {
            return Some(format!("{name}^2{tail}"));
        }

        let is_part = |c: char| {
            c.is_ascii_digit()
                || "ijk".contains(c)
                || is_list && self.is_item(&format!("{name}{c}"), name)
        };
        let is_subscript = !subscript.is_empty() && subscript.chars().all(is_part);
        let subscript = self.restore_subscript(&format!("{subscript}{tail}"));
        match subscript.len() {
            _ if !is_subscript => None,
            1 => Some(format!("{name}_{subscript}")),
            _ => Some(format!("{name}_{{{subscript}}}")),
        }
    }
}

/// How much of what comes `after` a word belongs to its subscript, as in `Ai,j`, `Ai < Ai+1` and
/// `..., AN-1`.
fn tail<'a>(line: &str, before: &str, word: &str, after: &'a str) -> &'a str {
    let follows_dots = before.trim_end_matches([' ', ',', '<', '=', '+']).ends_with("..");
    let is_repeated = word.ends_with('i') && line.matches(word).count() > 1;

    let mut tails = Vec::new();
    if word.ends_with(['i', 'j']) {
        tails.extend([",j", ",i", ",k"]);
    }
    if follows_dots || is_repeated {
        tails.extend(["+1", "-1"]);
    }
    let is_next = |tail: &&str| {
        after.strip_prefix(tail).is_some_and(|next| !next.starts_with(char::is_alphanumeric))
    };
    &after[..tails.into_iter().find(is_next).map_or(0, str::len)]
}

/// A strict bound like `< 230` is a power of two: a plain number would be given with `<=`.
fn with_power_of_two(line: &str) -> String {
    let restore = |piece: &str| {
        let bound = piece.trim_start();
        let digits = bound.find(|c: char| !c.is_ascii_digit()).unwrap_or(bound.len());
        match bound[..digits].parse::<u32>() {
            Ok(210..=232 | 260..=264) => format!(" 2^{}", &bound[1..]),
            _ => piece.to_owned(),
        }
    };
    let Some((start, rest)) = line.split_once('<') else { return line.to_owned() };
    format!("{start}<{}", rest.split('<').map(restore).collect::<Vec<_>>().join("<"))
}
