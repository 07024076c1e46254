//! Warns of an entry that a file defines more than once. Python keeps the last, and says nothing.

use crate::base::text;
use crate::language::entry::EntryPoint;

/// `definitions` is what `gavel_check.py` lists: a name like `Solution.f` and a line number on each line.
pub fn warnings(path: &str, definitions: &str, entry: &EntryPoint) -> Vec<String> {
    let prefix = entry.owner.as_ref().map(|owner| format!("{owner}.")).unwrap_or_default();
    let functions = entry.functions.iter().map(|function| format!("{prefix}{}", function.name));
    let names = entry.owner.iter().cloned().chain(functions);
    names.filter_map(|name| warning(path, definitions, &name)).collect()
}

fn warning(path: &str, definitions: &str, name: &str) -> Option<String> {
    let all = definitions.lines().filter_map(|line| line.split_once(' '));
    let lines: Vec<&str> = all.filter(|(defined, _)| *defined == name).map(|(_, at)| at).collect();
    let [_, .., last] = lines[..] else { return None };

    let lines = text::and_list(&lines);
    Some(format!(
        "{path}:{last}: `{name}` is defined on lines {lines}, and only the last is judged; \
         give each a file of its own"
    ))
}
