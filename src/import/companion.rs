//! The JSON that the Competitive Companion browser extension sends.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value as Json;

use super::imported::{Import, LARGEST};
use crate::base::{Blob, Error, Result, files, line_ends, text};
use crate::model::Answer;
use crate::process::NamedFiles;
use crate::workspace::{Address, Case};

const HELP: &str = "Competitive Companion sends an object with `name` and `tests`";
const MOST_TASKS: usize = 1000;
const LONGEST_TITLE: usize = 200;

/// The extension reads these from a page, and anything outside them is taken for its mistake.
const URL_LENGTHS: RangeInclusive<usize> = 1..=1999;
const TIME_LIMITS_MS: RangeInclusive<f64> = 1.0..=86_400_000.0;
const MEMORY_LIMITS_MB: RangeInclusive<f64> = 0.01..=1_000_000.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: String,
    /// Like "Site - Contest", or the site alone.
    group: Option<String>,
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

/// [`read`] for the body of a request.
pub fn read_bytes(body: &[u8]) -> Result<Vec<Result<Import>>> {
    read(&files::read_text_from(body, "the request", LARGEST)?)
}

/// One task, a list of them, or either under the key `result`.
pub fn read(text: &str) -> Result<Vec<Result<Import>>> {
    let mut json: Json = serde_json::from_str(text)
        .map_err(|error| Error::new(format!("bad JSON: {error}")).help(HELP))?;
    let tasks = match json.get_mut("result").map(Json::take).unwrap_or(json) {
        Json::Array(tasks) if (1..=MOST_TASKS).contains(&tasks.len()) => tasks,
        Json::Array(_) => return Err(Error::new("a list must hold from 1 to 1,000 problems")),
        task => vec![task],
    };

    let mut imports = Vec::new();
    for task in tasks {
        let task = serde_json::from_value(task)
            .map_err(|error| Error::new(format!("this is no problem: {error}")).help(HELP))?;
        imports.push(import(task));
    }
    Ok(imports)
}

fn import(task: Task) -> Result<Import> {
    let title = text::clip(task.name.trim(), LONGEST_TITLE);

    let mut import = Import::new("Competitive Companion's JSON", &title);
    import.draft.files = named_files(&task, &mut import).map_err(|error| error.within(&title))?;
    import.draft.title = Some(title);
    import.draft.url = task.url.filter(|url| URL_LENGTHS.contains(&url.len()));

    let in_address = import.draft.url.as_ref().and_then(|url| Address::new(url).contest_name());
    let in_group = task.group.and_then(|group| Some(group.split_once(" - ")?.1.to_owned()));
    import.contest = in_address.or(in_group);

    match task.time_limit {
        Some(ms) if TIME_LIMITS_MS.contains(&ms) => import.draft.seconds = Some(ms / 1000.0),
        _ => import.guess("there is no usable time limit, so gavel's own applies"),
    }
    match task.memory_limit {
        Some(mb) if MEMORY_LIMITS_MB.contains(&mb) => import.draft.memory_mb = Some(mb),
        _ => import.guess("there is no usable memory limit, so gavel's own applies"),
    }

    if task.interactive == Some(true) {
        leave_for_interactor(&task.tests, &mut import);
        return Ok(import);
    }

    import.cases = task.tests.into_iter().map(case).collect();
    if import.cases.is_empty() {
        import.warn("the page had no tests");
    }
    Ok(import)
}

fn named_files(task: &Task, import: &mut Import) -> Result<NamedFiles> {
    if task.input.as_ref().is_some_and(|stream| stream.r#type == "regex") {
        import.guess("the site hands out a file of input, which solutions here get on stdin");
        return Ok(NamedFiles::default());
    }

    let name = |stream: &Option<Stream>| match stream {
        Some(Stream { r#type, file_name }) if !r#type.starts_with("std") => {
            let name = file_name.clone().filter(|name| NamedFiles::is_name(name));
            name.map(Some)
                .ok_or_else(|| Error::new("it uses a file, and gives no plain name for it"))
        }
        _ => Ok(None),
    };
    let is_interactive = task.interactive == Some(true);
    let files = NamedFiles { input: name(&task.input)?, output: name(&task.output)? };
    Ok(if is_interactive { NamedFiles::default() } else { files })
}

/// A sample of a dialogue is no case: without the other side, any verdict on it would be false.
fn leave_for_interactor(tests: &[Test], import: &mut Import) {
    import.is_interactive = true;
    import.warn(
        "it is interactive, and the page has no interactor and no secret inputs for one: \
         write them as problem.toml says",
    );

    let mut sketch = String::from(
        "\nThis problem is interactive. Write an interactor (see `gavel help contest`), and name it:\n\
         \x20 [check]\n  interactor = \"FILE\"\n\
         Then add a [[case]] for each input that the interactor is to read.\n",
    );
    for Test { input, output } in tests {
        let output = output.as_deref().unwrap_or_default();
        sketch +=
            &format!("\nIn a sample, the judge says:\n{input}\nThe solution says:\n{output}\n");
    }

    let comment = |line| format!("# {}", text::visible(line)).trim_end().to_owned() + "\n";
    import.draft.sketch = sketch.lines().map(comment).collect();
}

fn case(test: Test) -> Case {
    // Line ends in a JSON string are escapes, so loading the text did not convert them.
    let blob = |text: String| Blob::from(line_ends::to_lf(text).into_bytes());
    let expected = test.output.map(|output| Answer::Text(blob(output)).into());
    Case { expected, ..Case::unsaved("", blob(test.input)) }
}
