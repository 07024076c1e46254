//! The things that the input holds, and the names that the format gives them.

use super::tex::{self, Name};

const MOST_SIZES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sort {
    #[default]
    Number,
    Real,
    Text,
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// As the statement has it. The base is empty if it has no name there.
    pub written: Name,
    pub name: String,
    pub sort: Sort,
    /// The lengths of the lists that it is in, from the outermost. Test cases are no list.
    pub counts: Vec<String>,
    /// The variables of one line, or of one kind of row, have the same number here.
    pub line: usize,
    pub is_in_rows: bool,

    /// The words that describe it, and those that describe its whole line.
    pub own_words: Vec<String>,
    pub line_words: Vec<String>,
    /// A name for a string's length that the input does not hold: the `n` of "a string of length
    /// n".
    pub length_name: Option<String>,
    /// All that stands for it in the samples.
    pub seen: Vec<String>,
}

impl Variable {
    pub fn is_list(&self) -> bool {
        !self.counts.is_empty()
    }

    /// How a constraint speaks of each of its values: `n`, `a_i` or `a_{i,j}`.
    pub fn item(&self) -> String {
        tex::subscripted(&self.name, ["", "i", "i,j"][self.counts.len().min(2)])
    }

    /// Whether the samples give it some value, and `test` holds of each.
    pub fn is_always(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.seen.is_empty() && self.seen.iter().all(|word| test(word))
    }

    pub fn is_called(&self, noun: &str) -> bool {
        self.own_words.iter().any(|word| same_noun(word, noun))
    }

    pub fn is_described_as(&self, noun: &str) -> bool {
        self.line_words.iter().any(|word| same_noun(word, noun))
    }

    /// Whether the statement's `name` means it, or one of its items.
    fn answers_to(&self, name: &Name) -> bool {
        let label = self.written.label();
        self.written.base == name.base && (label.is_empty() || label == name.label())
    }

    /// What the format's constraints write for the statement's `name`.
    fn respell(&self, name: &Name, formula_has_i: bool, is_in_bars: bool) -> String {
        let subscript = &*name.subscript;
        let is_plain = match self.counts.len() {
            0 => {
                (self.sort == Sort::Number || is_in_bars) && matches!(subscript, "i" | "j")
                    || subscript == self.written.subscript
            }
            1 => subscript.is_empty() || (matches!(subscript, "j" | "k") && !formula_has_i),
            _ => !subscript.contains(','),
        };
        match subscript {
            _ if is_plain || !self.written.label().is_empty() => self.item(),
            "ij" => tex::subscripted(&self.name, "i,j"),
            _ => tex::subscripted(&self.name, subscript),
        }
    }
}

/// Whether two words differ at most in number.
fn same_noun(a: &str, b: &str) -> bool {
    fn stem(word: &str) -> &str {
        let word = word.trim_end_matches("'s");
        ["ies", "ices", "es", "s", "ex", "e", "y"]
            .iter()
            .find_map(|end| word.strip_suffix(end))
            .unwrap_or(word)
    }
    stem(a) == stem(b)
}

#[derive(Default)]
pub struct Variables {
    pub all: Vec<Variable>,
    /// Names that the statement uses, which an invented one must not take.
    pub taken: Vec<String>,
    /// The line in hand.
    pub line: usize,
    pub has_cases: bool,
    /// Whether some lines have one of several forms.
    pub has_queries: bool,
}

impl Variables {
    /// Gives it a name that no other has, and returns its place.
    pub fn add(&mut self, mut variable: Variable) -> usize {
        let base = &variable.written.base;
        let label = variable.written.label();
        let wanted = match variable.sort {
            _ if base.is_empty() => self.invent(variable.sort),
            _ if variable.written.is_index() => format!("{base}d"),
            _ if label.is_empty() => base.clone(),
            Sort::Number if !variable.is_list() && label.len() == 1 => format!("{base}_{label}"),
            _ => format!("{base}{label}"),
        };

        let is_free = |name: &String| self.all.iter().all(|other| other.name != *name);
        let numbered = (2..).map(|number| format!("{}{number}", wanted.replace('_', "")));
        variable.name =
            [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.all.push(variable);
        self.all.len() - 1
    }

    fn invent(&self, sort: Sort) -> String {
        let letters = if sort == Sort::Text { "stwzfg" } else { "abcdefgh" };
        let is_free = |name: &String| {
            !self.taken.contains(name) && self.all.iter().all(|other| other.name != *name)
        };
        letters.chars().map(String::from).find(is_free).unwrap_or_else(|| "item".to_owned())
    }

    /// What `name` means on the line in hand. A statement may use a name again.
    pub fn find(&self, name: &Name) -> Option<usize> {
        let latest = self.all.iter().rposition(|it| it.line <= self.line && it.answers_to(name));
        latest.or_else(|| self.all.iter().position(|it| it.answers_to(name)))
    }

    /// The name of the list that holds the kind of each query, of which `kind` is one.
    pub fn query_kind(&self, kind: &str) -> Option<&str> {
        if self.has_queries {
            return Some("query");
        }
        let first = self.all.iter().find(|it| it.line == self.line && it.is_in_rows)?;
        let is_kind =
            first.is_always(|word| word.len() == 1) && first.seen.iter().any(|word| word == kind);
        is_kind.then_some(&*first.name)
    }

    pub fn on_line(&self, line: usize) -> Vec<usize> {
        self.matching(|variable| variable.line == line)
    }

    pub fn matching(&self, test: impl Fn(&Variable) -> bool) -> Vec<usize> {
        (0..self.all.len()).filter(|&at| test(&self.all[at])).collect()
    }

    /// Those that match, up to the line in hand.
    pub fn so_far(&self, test: impl Fn(&Variable) -> bool) -> Vec<usize> {
        self.matching(|variable| variable.line <= self.line && test(variable))
    }

    pub fn on_latest_line(&self, mut chosen: Vec<usize>) -> Vec<usize> {
        let latest = chosen.last().map(|&last| self.all[last].line);
        chosen.retain(|&it| Some(self.all[it].line) == latest);
        chosen
    }

    /// Whether a variable can say how long a list is.
    pub fn is_size(&self, variable: usize) -> bool {
        let variable = &self.all[variable];
        let is_count = |other: &Variable| {
            other.counts.iter().any(|count| tex::mentions(count, &variable.name))
        };
        variable.sort == Sort::Number && (!variable.is_list() || self.all.iter().any(is_count))
    }

    /// The names of the numbers that may be the length of a list, from the latest line back.
    pub fn sizes(&self) -> Vec<String> {
        let mut sizes: Vec<&Variable> =
            self.all.iter().filter(|it| it.sort == Sort::Number && !it.is_list()).collect();
        sizes.sort_by_key(|size| std::cmp::Reverse(size.line));
        sizes.into_iter().take(MOST_SIZES).map(Variable::item).collect()
    }

    /// The variables that a formula speaks of.
    pub fn used_in(&self, formula: &str) -> Vec<usize> {
        tex::names(formula).iter().filter_map(|(name, _)| self.find(name)).collect()
    }

    /// `n * m` for `nm`.
    fn product(&self, name: &Name) -> Option<String> {
        let factor = |letter: char| {
            let found = self.find(&Name { base: letter.to_string(), subscript: String::new() })?;
            Some(self.all[found].item())
        };
        let factors: Vec<String> = name.base.chars().map(factor).collect::<Option<_>>()?;
        (name.subscript.is_empty() && !tex::is_function(&name.base)).then(|| factors.join(" * "))
    }

    /// The formula, in the format's names.
    pub fn respell(&self, formula: &str) -> String {
        let names = tex::names(formula);
        let has_i = names.iter().any(|(name, _)| name.base == "i" || name.subscript.contains('i'));

        let mut respelled = formula.to_owned();
        for (name, span) in names.into_iter().rev() {
            if let Some(found) = self.find(&name) {
                let is_in_bars = formula[..span.start].ends_with('|');
                respelled.replace_range(span, &self.all[found].respell(&name, has_i, is_in_bars));
            } else if let Some(text) =
                self.all.iter().rfind(|it| it.length_name.as_ref() == Some(&name.base))
            {
                respelled.replace_range(span, &format!("|{}|", text.item()));
            } else if let Some(product) = self.product(&name) {
                respelled.replace_range(span, &product);
            }
        }
        tex::with_products(&tex::without_mantissas(&respelled))
    }
}
