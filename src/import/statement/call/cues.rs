//! The words that describe an input, and the constraints that say the same.

use super::body::Body;
use crate::base::scan::words;
use crate::base::text::same_name;
use crate::import::statement::phrases::{contains_any, has_word};
use crate::model::Type;
use crate::model::schema::Field;

/// Something that a phrase seems to say of the input.
pub struct Claim {
    /// The likeliest first. An example may rule one out.
    pub wordings: Vec<String>,
    /// Whether the phrase restricts the input even if no wording can be enforced.
    pub is_certain: bool,
}

struct Phrase<'a> {
    /// In lower case.
    text: String,
    params: &'a [Field],
    body: &'a Body,
    claims: Vec<Claim>,
}

pub fn claims(phrase: &str, params: &[Field], body: &Body) -> Vec<Claim> {
    let mut phrase = Phrase { text: phrase.to_lowercase(), params, body, claims: Vec::new() };
    phrase.order();
    phrase.values();
    phrase.strings();
    phrase.pairs();
    phrase.trees();
    phrase.graphs();
    phrase.claims
}

fn is_numbers(ty: &Type) -> bool {
    matches!(ty, Type::Vec(item) if matches!(**item, Type::Int(_)))
}

fn is_table(ty: &Type) -> bool {
    ty.item().is_some_and(|row| is_numbers(row) || *row == Type::List)
}

/// A list of numbers, characters or strings.
fn is_flat(ty: &Type) -> bool {
    matches!(ty, Type::Vec(_) | Type::List) && !matches!(ty.item(), Some(Type::Vec(_) | Type::List))
}

fn is_string(ty: &Type) -> bool {
    *ty == Type::String
}

impl<'a> Phrase<'a> {
    fn has(&self, wanted: &[&str]) -> bool {
        has_word(&self.text, wanted)
    }

    fn says(&self, wanted: &[&str]) -> bool {
        contains_any(&self.text, wanted)
    }

    /// The parameters of a suitable type that it names, in that order.
    fn named(&self, suits: impl Fn(&Type) -> bool) -> Vec<&'a str> {
        let mut names = Vec::new();
        for word in words(&self.text) {
            let is_it = |param: &&Field| same_name(&param.name, word) && suits(&param.ty);
            let name = self.params.iter().find(is_it).map(|param| self.body.spelling(&param.name));
            names.extend(name.filter(|name| !names.contains(name)));
        }
        names
    }

    /// Those that it names; or, if it names no sequence, the problem's only one.
    fn subjects(&self, suits: impl Fn(&Type) -> bool) -> Vec<&'a str> {
        let sequences: Vec<&Field> =
            self.params.iter().filter(|it| it.ty.item().is_some()).collect();
        match sequences[..] {
            [only] if suits(&only.ty) => vec![self.body.spelling(&only.name)],
            _ => self.named(suits),
        }
    }

    /// A claim for each of `subjects`, whose name takes the place of `@`.
    fn claim(&mut self, subjects: &[&str], wordings: &[&str], is_certain: bool) {
        for name in subjects {
            let wordings = wordings.iter().map(|wording| wording.replace('@', name)).collect();
            self.claims.push(Claim { wordings, is_certain });
        }
    }

    fn order(&mut self) {
        if !self.has(&["sorted"]) && !self.says(&["creasing array", "creasing integer array"]) {
            return;
        }

        let falls = self.says(&["non-increasing", "non-ascending", " descending", " decreasing"]);
        let order = match (self.has(&["strictly"]), falls) {
            (true, false) => "strictly increasing",
            (true, true) => "strictly decreasing",
            (false, false) => "non-decreasing",
            (false, true) => "non-increasing",
        };
        let sorted = format!("@ is sorted in {order} order");
        let rotated = format!("{sorted} and rotated");
        let wordings = [&*rotated, &*sorted];
        let is_rotated = self.body.text.contains("rotated");
        self.claim(&self.subjects(is_flat), &wordings[usize::from(!is_rotated)..], true);

        let tables = self.subjects(is_table);
        if self.says(&["column"]) {
            self.claim(&tables, &[&format!("Each column of @ is sorted in {order} order")], true);
        }
        if self.says(&["row", "each array", "each list", "linked", "lists of sorted"]) {
            self.claim(&tables, &[&format!("@[i] is sorted in {order} order")], true);
        } else if self.says(&["non-overlapping", "disjoint"]) {
            self.claim(&tables, &["@[i][1] < @[i + 1][0]", "@[i][1] <= @[i + 1][0]"], true);
        } else if !self.says(&["column"]) {
            self.claim(&tables, &["@[i][0] <= @[i + 1][0]"], true);
        }
    }

    fn values(&mut self) {
        let numbers = self.subjects(is_numbers);
        let is_of_one = self.says(&["largest", "smallest", "distinct colors", "two distinct"]);
        if self.has(&["distinct", "unique", "uniquely"]) && !is_of_one {
            // In a table it may be the rows, a column or the cells that differ.
            let is_of_rows = self.has(&["points", "pairs", "positions", "matrix", "grid"]);
            let lists =
                self.subjects(|ty| is_flat(ty) || *ty == Type::Tree || is_of_rows && is_table(ty));
            self.claim(&lists, &["All the values of @ are unique"], false);
        }
        if self.has(&["permutation", "permutations"]) {
            let wordings = [
                "@ is a permutation of [0, @.length - 1]",
                "@ is a permutation of [1, @.length]",
                "All the values of @ are unique",
            ];
            self.claim(&numbers, &wordings, true);
        }
        if self.says(&["binary array"]) {
            self.claim(&numbers, &["@[i] is 0 or 1"], false);
        }
        if self.says(&["binary matrix", "binary grid"]) {
            self.claim(&self.subjects(is_table), &["@[i][j] is 0 or 1"], false);
        }
        if self.has(&["mountain"]) {
            self.claim(&numbers, &["@ is a mountain array"], true);
        }
        if self.has(&["twice"]) && self.has(&["except"]) {
            let wording =
                "Each element of @ appears twice except for one element which appears once";
            self.claim(&numbers, &[wording], true);
        }
        if self.has(&["symmetric"]) {
            self.claim(&self.subjects(is_table), &["@ is symmetric"], false);
        }
        if self.says(&["non-overlapping", "disjoint"]) {
            let apart = ["@[i][1] < @[i + 1][0]", "@[i][1] <= @[i + 1][0]"];
            let is_sorted = self.body.text.contains("sorted");
            self.claim(&self.subjects(is_table), if is_sorted { &apart } else { &[] }, true);
        }
    }

    fn strings(&mut self) {
        let strings = self.subjects(is_string);
        if self.says(&["a palindromic string", "a palindrome"]) {
            self.claim(&strings, &["@ is a palindrome"], false);
        }
        if self.says(&["permutation of"]) {
            self.claim(&self.named(is_string), &["All the characters of @ are unique"], true);
        }
        if self.says(&["in the form", "following format", "different forms", "formatted as"]) {
            self.claim(&self.subjects(|ty| *ty.innermost() == Type::String), &[], true);
        }
        if self.says(&["binary string"]) {
            self.claim(&strings, &["@ is a binary string"], false);
        }
        if self.says(&["single space", "single-space", "exactly one space"]) {
            self.claim(&strings, &["The words in @ are separated by a single space"], false);
        }

        if self.says(&["balanced parenthes", "valid parenthes"]) {
            self.claim(&strings, &["@ is a balanced parentheses string"], true);
        } else if self.has(&["valid"]) && self.has(&["ipv4"]) {
            self.claim(&strings, &["@ is a valid IPv4 address"], true);
        } else if self.says(&["a valid ", "two valid "]) {
            self.claim(&self.named(is_string), &[], true);
        }
    }

    /// What holds between two sequences.
    fn pairs(&mut self) {
        if self.says(&["all of the same length", "all of equal length"]) {
            let lists = self.subjects(|ty| matches!(ty, Type::Vec(item) if is_string(item)));
            self.claim(&lists, &["@[i].length == @[j].length"], false);
        }

        let named = self.named(|ty| ty.item().is_some());
        let [first, others @ ..] = &named[..] else { return };

        if self.says(&["same length", "equal length", "same size", "equal size"]) {
            self.claim(others, &[&format!("@.length == {first}.length")], false);
        }
        if self.has(&["anagram", "anagrams"]) {
            self.claim(others, &[&format!("@ is an anagram of {first}")], true);
        }
        if self.says(&["is a subset of"]) {
            let either = [format!("@[i] is in {first}"), format!("{first}[i] is in @")];
            self.claim(others, &[&either[0], &either[1]], true);
        }
    }

    fn trees(&mut self) {
        let trees = self.subjects(|ty| *ty == Type::Tree);
        if self.says(&["binary search tree"]) || self.has(&["bst", "bsts"]) {
            self.claim(&trees, &["@ is a binary search tree"], true);
        }
        for sort in ["complete", "perfect", "full"] {
            if self.says(&[&format!("{sort} binary tree")]) {
                self.claim(&trees, &[&format!("@ is a {sort} binary tree")], true);
            }
        }
    }

    /// A graph is often described a sentence before its parameter is named.
    fn graphs(&mut self) {
        let is_parents = |param: &&Field| is_numbers(&param.ty) && param.name.starts_with("par");
        let graph = self.params.iter().find(is_parents);
        let graph = graph.or_else(|| self.params.iter().find(|param| is_table(&param.ty)));
        let Some(graph) = graph.filter(|_| self.params.iter().all(|it| it.ty != Type::Tree)) else {
            return;
        };
        let graph = [self.body.spelling(&graph.name)];

        let is_of_nodes =
            self.has(&["node", "nodes", "vertices", "edges", "cities", "rooted", "undirected"]);
        if self.has(&["tree"]) && is_of_nodes {
            self.claim(&graph, &["@ is a tree"], true);
        } else if self.says(&[
            "connected graph",
            "connected, undirected",
            "connected undirected",
            "connected weighted",
        ]) {
            self.claim(&graph, &["@ is connected"], true);
        }
        if self.says(&["directed acyclic"]) || self.has(&["dag"]) {
            self.claim(&graph, &["@ is a DAG"], true);
        }
        if self.says(&["no self-", "no self "]) {
            self.claim(&graph, &["@ has no self-loops"], false);
        }
        if self.says(&["at most one edge", "at most one road", "no parallel", "no repeated edges"])
        {
            self.claim(&graph, &["@ has no repeated edges"], false);
        }
    }
}
