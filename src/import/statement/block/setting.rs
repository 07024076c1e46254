//! What a statement's lines are read against: its format, its samples, and its words.

use crate::import::statement::evidence::Evidence;
use crate::import::statement::phrases::has_word;
use crate::model::schema::Field;

pub struct Setting {
    pub evidence: Evidence,
    pub fields: Vec<Field>,
    /// The task and the lines, as one would type them.
    pub text: String,
}

impl Setting {
    pub fn is_name(&self, word: &str) -> bool {
        self.fields.iter().any(|field| field.name == word)
    }

    /// The lists that lie in no other.
    pub fn lists(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| {
            field.dimensions.len() == 1 && field.guard.is_none() && field.kinds.is_empty()
        })
    }

    /// Each run of lists that have one length, like the columns of rows `x_i y_i c_i`.
    pub fn tables(&self) -> Vec<Vec<&Field>> {
        let lists: Vec<&Field> = self.lists().collect();
        lists.chunk_by(|a, b| a.dimensions == b.dimensions).map(<[&Field]>::to_vec).collect()
    }

    /// The line that says that the input's points differ, if it has one list of points.
    pub fn points(&self) -> Option<String> {
        let [table] = &self.tables()[..] else { return None };
        let is_axis = |list: &&&Field| has_word(&list.name.to_lowercase(), &["x", "y", "z"]);
        let axes: Vec<&Field> = table.iter().filter(is_axis).copied().collect();
        match (axes.len(), table.len()) {
            (1.., _) => Some(all_distinct(&axes)),
            (0, ..=2) => Some(all_distinct(table)),
            _ => None,
        }
    }
}

/// The line that says that the rows of these lists differ.
pub fn all_distinct(lists: &[&Field]) -> String {
    let items: Vec<String> = lists.iter().map(|list| format!("{}_i", list.name)).collect();
    match &items[..] {
        [only] => format!("All {only} are distinct."),
        _ => format!("All ({}) are distinct.", items.join(", ")),
    }
}

/// Whether a sentence has the name, with or without a subscript. A bare `a` is the article.
pub fn mentions(sentence: &str, name: &str) -> bool {
    let words = sentence.split_inclusive(|c: char| !c.is_alphanumeric());
    words.enumerate().any(|(at, piece)| {
        let is_article = piece == "a " || piece == "A " && at == 0;
        piece.trim_end_matches(|c: char| !c.is_alphanumeric()) == name && !is_article
    })
}
