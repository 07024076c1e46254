//! Names that the constraints use and only the text defines, like the `n` of "nums of length n".

use super::bounds::without_markdown;
use super::facts::count_unread;
use super::page::Page;
use crate::base::text::{is_word_char, same_name};
use crate::import::imported::Import;
use crate::model::{Function, Param, Type};

/// In bytes.
const LONGEST_INTRODUCTION: usize = 20_000;
const LONGEST_DEFINITION: usize = 119;
/// How many mentions of each parameter are read, and how many words on each side of one.
const MOST_MENTIONS: usize = 10;
const NEARBY_WORDS: usize = 6;

/// One or two lines of constraints.
type Definition = Vec<String>;

/// Adds each definition from the text with which more of the constraints are understood.
pub fn add_missing(page: &Page, function: &Function, import: &mut Import) {
    for definition in definitions(page, function) {
        let lines = &import.draft.constraints;
        let extended = [&definition[..], lines].concat();
        if count_unread(function, &extended) < count_unread(function, lines) {
            let added = definition.join("` and `");
            import.guess(format!("the constraints need `{added}`, which is from the text"));
            import.draft.constraints = extended;
        }
    }
}

/// Everything that the text may be defining.
fn definitions(page: &Page, function: &Function) -> Vec<Definition> {
    let text = without_markdown(&page.introduction().join(" "));
    let text = &text[..text.floor_char_boundary(LONGEST_INTRODUCTION)];
    let words = text.split(|c| !is_word_char(c) && c != '×' && c != '*');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();

    let mut found = Vec::new();
    for param in &function.method.params {
        let name = name_in_text(param, &words);
        for (at, _) in text.match_indices(&format!("{name}[")).take(MOST_MENTIONS) {
            found.extend(row_definition(&text[at..]));
        }

        let mentions = (0..words.len()).filter(|&at| same_name(words[at], &param.name));
        for at in mentions.take(MOST_MENTIONS) {
            let nearby = at.saturating_sub(NEARBY_WORDS)..words.len().min(at + NEARBY_WORDS + 1);
            let phrases = words[nearby].windows(3);
            found.extend(phrases.filter_map(|phrase| size_definition(phrase, name, &param.ty)));
        }
    }
    found
}

/// The parameter's name as the text spells it, like `numRows` for `num_rows`.
fn name_in_text<'a>(param: &'a Param, words: &[&'a str]) -> &'a str {
    let is_it = |word: &&str| same_name(word, &param.name) && !word.starts_with(char::is_uppercase);
    words.iter().copied().find(is_it).unwrap_or(&param.name)
}

/// The start of `text`, if that is like `edges[i] = [u, v]`.
fn row_definition(text: &str) -> Option<Definition> {
    let equals = text.find('=')?;
    let close = equals + text[equals..].find([']', ')'])?;
    let line = &text[..=close];
    (line.len() <= LONGEST_DEFINITION).then(|| vec![line.to_owned()])
}

/// What three words like "m x n" or "of length n" would say of the parameter `name`.
fn size_definition(phrase: &[&str], name: &str, ty: &Type) -> Option<Definition> {
    let is_grid = matches!(ty.item(), Some(Type::Vec(_) | Type::String));
    match *phrase {
        [rows, "x" | "×" | "*", columns] if is_grid => {
            Some(vec![format!("{rows} == {name}.length"), format!("{columns} == {name}[i].length")])
        }
        ["of", "length" | "size", size]
        | ["of", size, "integers" | "elements" | "positive" | "strings"] => {
            Some(vec![format!("{size} == {name}.length")])
        }
        _ => None,
    }
}
