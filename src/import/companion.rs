//! The JSON that the Competitive Companion browser extension sends.

use serde::Deserialize;
use serde_json::Value as Json;

use super::Import;
use crate::base::{Blob, Error, Result, line_ends, text};
use crate::model::Answer;
use crate::workspace::Case;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

pub fn looks_like(text: &str) -> bool {
    text.trim_start().trim_start_matches('[').trim_start().starts_with('{')
}

/// One task, a list of them, or either under the key `result`.
pub fn read(bytes: &[u8]) -> Result<Vec<Result<Import>>> {
    const HELP: &str = "Competitive Companion sends an object with `name` and `tests`";
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let mut json: Json = serde_json::from_slice(bytes)
        .map_err(|error| Error::new(format!("bad JSON: {error}")).help(HELP))?;
    let tasks = match json.get_mut("result").map(Json::take).unwrap_or(json) {
        Json::Array(tasks) if (1..=1000).contains(&tasks.len()) => tasks,
        Json::Array(_) => return Err(Error::new("a list must hold from 1 to 1,000 problems")),
        task => vec![task],
    };
    let task = |task| {
        serde_json::from_value(task)
            .map_err(|error| Error::new(format!("this is no problem: {error}")).help(HELP))
    };
    Ok(tasks
        .into_iter()
        .map(task)
        .collect::<Result<Vec<Task>>>()?
        .into_iter()
        .map(import)
        .collect())
}

fn import(task: Task) -> Result<Import> {
    let name = text::clip(task.name.trim(), 200);
    if task.interactive == Some(true) {
        let help = "make the problem with `gavel new`, and write an `interactor` for it";
        return Err(Error::new(format!(
            "`{name}` is interactive, and the extension sends no interactor"
        ))
        .help(help));
    }
    if let Some(stream) = [&task.input, &task.output]
        .into_iter()
        .flatten()
        .find(|stream| !stream.r#type.starts_with("std"))
    {
        let file = stream
            .file_name
            .as_ref()
            .map_or_else(String::new, |file| format!(" ({})", text::clip(file, 60)));
        return Err(Error::new(format!(
            "`{name}` uses file input and output{file}, which gavel lacks"
        )));
    }
    let mut import =
        Import { kind: "Competitive Companion's JSON", label: name.clone(), ..Import::default() };
    (import.draft.title, import.draft.url) =
        (Some(name), task.url.filter(|url| (1..2000).contains(&url.len())));
    import.draft.seconds = task
        .time_limit
        .filter(|limit| (1.0..=86_400_000.0).contains(limit))
        .map(|limit| limit / 1000.0);
    import.draft.memory_mb = task.memory_limit.filter(|limit| (0.01..=1_000_000.0).contains(limit));
    for (limit, what) in [(import.draft.seconds, "time"), (import.draft.memory_mb, "memory")] {
        import.guesses.extend(
            limit
                .is_none()
                .then(|| format!("there is no usable {what} limit, so gavel's own applies")),
        );
    }
    import.gaps.extend(task.tests.is_empty().then(|| "the page had no tests".to_owned()));
    let blob = |text: String| Blob::from(line_ends::to_lf(text).into_bytes());
    let case = |test: Test| Case {
        expected: test.output.map(|output| Answer::Text(blob(output))),
        ..Case::unsaved("", blob(test.input))
    };
    import.cases = task.tests.into_iter().map(case).collect();
    Ok(import)
}
