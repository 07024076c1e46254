//! Names that the constraints use and only the text defines, like the `n` of "nums of length n".

use super::body::Body;
use super::draft::Draft;
use crate::base::scan::words;
use crate::base::text::{is_word_char, same_name};
use crate::model::Type;

/// In bytes.
const LONGEST_DEFINITION: usize = 119;
/// How many mentions of each parameter are read, and how many words on each side of one.
const MOST_MENTIONS: usize = 20;
const NEARBY_WORDS: usize = 8;

/// One or two lines of constraints.
type Definition = Vec<String>;

/// Adds the definitions with which more of the constraints are understood, or more is bounded.
pub fn add_missing(body: &Body, draft: &mut Draft) {
    let shortfall = draft.shortfall();
    if shortfall.doubts == 0 && shortfall.obstacles == 0 {
        return;
    }

    // One line may need several definitions, so all are tried together at first.
    let rows = rows_in_text(body, draft);
    let sizes = sizes_in_text(body, draft);
    add_together(draft, [&rows[..], &sizes].concat());
    for size in sizes {
        add_together(draft, [&rows[..], &[size]].concat());
    }
    for row in rows {
        add_together(draft, vec![row]);
    }
    for customary in customary(draft) {
        add_together(draft, vec![customary]);
    }
}

/// Adds as few of the definitions as do the most good, if they do any.
fn add_together(draft: &mut Draft, mut definitions: Vec<Definition>) {
    definitions.retain(|definition| !definition.iter().all(|line| draft.lines.contains(line)));
    let with = |definitions: &[Definition]| [&definitions.concat()[..], &draft.lines].concat();

    let mut best = draft.shortfall_of(&with(&definitions));
    for at in (0..definitions.len()).rev() {
        let fewer = [&definitions[..at], &definitions[at + 1..]].concat();
        let shortfall = draft.shortfall_of(&with(&fewer));
        if shortfall <= best {
            (definitions, best) = (fewer, shortfall);
        }
    }

    let lines = with(&definitions);
    let old = std::mem::replace(&mut draft.lines, lines);
    let added = definitions.concat();
    if added.is_empty()
        || best >= draft.shortfall_of(&old)
        || draft.doubtful_lines().iter().any(|line| added.contains(line))
    {
        draft.lines = old;
        return;
    }
    let added = added.join("` and `");
    draft.guesses.push(format!("the constraints need `{added}`, which is from the text"));
}

/// For each parameter, the first text like `edges[i] = [u, v]` or `start = [row, col]`.
fn rows_in_text(body: &Body, draft: &Draft) -> Vec<Definition> {
    let mut found = Vec::new();
    for param in draft.params().iter().filter(|param| matches!(param.ty, Type::Vec(_))) {
        let name = body.spelling(&param.name);
        let mentions = body.text.match_indices(name).map(|(at, _)| at);
        let mentions = mentions.filter(|&at| !body.text[..at].ends_with(is_word_char));
        let mut rests = mentions.take(MOST_MENTIONS).map(|at| &body.text[at + name.len()..]);
        found.extend(rests.find_map(|rest| row_definition(name, rest)));
    }
    found
}

/// `rest` is what follows the name.
fn row_definition(name: &str, rest: &str) -> Option<Definition> {
    let rest = &rest[..rest.floor_char_boundary(LONGEST_DEFINITION)];
    let index = if rest.starts_with('[') { &rest[..=rest.find(']')?] } else { "" };

    let rest = rest[index.len()..].trim_start();
    let rest = ["==", "=", "is"].iter().find_map(|verb| rest.strip_prefix(verb))?;
    let (list, _) = rest.trim_start().strip_prefix(['[', '('])?.split_once([']', ')'])?;

    let columns: Vec<&str> = list.split(',').map(str::trim).collect();
    let is_name =
        |column: &&str| column.starts_with(char::is_alphabetic) && column.chars().all(is_word_char);
    columns.iter().all(is_name).then(|| vec![format!("{name}{index} = [{}]", columns.join(", "))])
}

/// Every size that the words around a parameter may be giving it.
fn sizes_in_text(body: &Body, draft: &Draft) -> Vec<Definition> {
    let text = body.text.replace(['×', '*'], " x ");
    let words = text.split(|c| !is_word_char(c) && c != '+' && c != '-');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();

    let mut found = Vec::new();
    for param in draft.params().iter().filter(|param| param.ty.item().is_some()) {
        let name = body.spelling(&param.name);
        let mentions = (0..words.len()).filter(|&at| same_name(words[at], &param.name));
        for at in mentions.take(MOST_MENTIONS) {
            for start in at.saturating_sub(NEARBY_WORDS)..words.len().min(at + NEARBY_WORDS) {
                let definition = size_definition(&words[start..], name, &param.ty);
                found.extend(definition.filter(|definition| !found.contains(definition)));
            }
        }
    }
    found
}

/// What words like "m x n" or "of length n" at the start of `phrase` would say of a parameter.
fn size_definition(phrase: &[&str], name: &str, ty: &Type) -> Option<Definition> {
    let is_grid = matches!(ty.item(), Some(Type::Vec(_) | Type::String));
    let size = match *phrase {
        [rows, "x", columns, ..] if is_grid => {
            let rows = format!("{rows} == {name}.length");
            return Some(vec![rows, format!("{columns} == {name}[i].length")]);
        }
        ["of", "length" | "size", size, sign @ ("+" | "-"), "1", ..] => format!("{size} {sign} 1"),
        ["of", "length" | "size", size, ..]
        | ["of", size, "integers" | "elements" | "positive" | "strings", ..] => size.to_owned(),
        _ => return None,
    };
    Some(vec![format!("{size} == {name}.length")])
}

/// What goes without saying: that `n` is the length of the only list, and that `x_i` and `y_i` are
/// the columns of the only list of rows that has no names yet.
fn customary(draft: &Draft) -> Vec<Definition> {
    let shape = draft.shape();
    let params = draft.params();
    let mut found = Vec::new();

    let sequences: Vec<_> = params.iter().filter(|param| param.ty.item().is_some()).collect();
    if let [only] = sequences[..]
        && matches!(only.ty, Type::Vec(_) | Type::String)
        && shape.find("n").is_empty()
    {
        found.push(vec![format!("n == {}.length", only.name)]);
    }

    let doubtful = draft.doubtful_lines();
    let mut columns = Vec::new();
    for word in doubtful.iter().flat_map(|line| words(line)) {
        if word.trim_end_matches(char::is_numeric).ends_with("_i")
            && shape.find(word).is_empty()
            && !columns.contains(&word)
        {
            columns.push(word);
        }
    }

    let has_names = |name: &str| {
        let mut rows = shape.find(name).into_iter().filter_map(|id| shape[id].item);
        rows.any(|row| shape[row].columns.iter().any(|&(_, id)| shape.names_of(id) > 0))
    };
    let mut tables = sequences;
    tables.retain(|param| matches!(param.ty.item(), Some(Type::Vec(_))) && !has_names(&param.name));
    // The examples tell which one it is.
    for table in tables.iter().filter(|_| columns.len() > 1) {
        let has_that_width = format!("{}[i].length == {}", table.name, columns.len());
        if tables.len() == 1 || draft.lines.contains(&has_that_width) {
            found.push(vec![format!("{}[i] = [{}]", table.name, columns.join(", "))]);
        }
    }

    // Several parameters may each be one point.
    if tables.is_empty() && columns.len() > 1 {
        let lists = params.iter().filter(|param| matches!(param.ty.item(), Some(Type::Int(_))));
        found.push(lists.map(|list| format!("{} = [{}]", list.name, columns.join(", "))).collect());
    }

    // The ends of an edge are vertices.
    if params.iter().any(|param| param.name == "n") && params.iter().any(|it| it.name == "edges") {
        for vertices in ["0 <= edges[i][0], edges[i][1] < n", "1 <= edges[i][0], edges[i][1] <= n"]
        {
            found.push(vec![vertices.to_owned()]);
        }
    }
    found
}
