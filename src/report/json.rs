//! What every `--format json` shares: one object, whose fields are a promise to the programs that
//! read it.

use serde_json::{Value as Json, json};

use super::status::{ExitStatus, ReportedError};
use crate::base::{Blob, text};
use crate::model::Answer;
use crate::workspace::Problem;

/// A whole report, with the named `lists` between its `ok` and its `errors`. Their items are already
/// JSON text, which takes far less memory than a tree of values.
pub(super) fn document(
    lists: &[(&str, &[String])],
    status: ExitStatus,
    errors: &[ReportedError],
) -> String {
    let mut out = format!("{{\"format\": 1, \"ok\": {}", status == ExitStatus::AsExpected);
    for (name, items) in lists {
        out += &list_field(name, items);
    }

    let errors: Vec<String> = errors.iter().map(error).collect();
    out + &list_field("errors", &errors) + "}\n"
}

/// The report of a command that gives one item for each problem.
pub fn by_problem(problems: &[String], status: ExitStatus, errors: &[ReportedError]) -> String {
    document(&[("problems", problems)], status, errors)
}

/// A solution's answer, or null if its output cannot be read as one.
pub(super) fn answer(problem: &Problem, output: &Blob) -> Json {
    match problem.kind().decode_answer(output) {
        Ok(Ok(Answer::Value(value))) => value.to_json(),
        Ok(Ok(Answer::Text(blob))) => {
            let bytes = blob.slice(0, u64::MAX).unwrap_or_default();
            json!(text::from_bytes(&bytes))
        }
        _ => Json::Null,
    }
}

/// A field that follows another, with each of its items on a line.
fn list_field(name: &str, items: &[String]) -> String {
    if items.is_empty() {
        return format!(",\n \"{name}\": []");
    }
    format!(",\n \"{name}\": [\n  {}\n ]", items.join(",\n  "))
}

fn error(ReportedError { problem, error }: &ReportedError) -> String {
    let place = error.place.as_ref();
    let json = json!({
        "problem": problem,
        "message": error.to_string(),
        "file": place.map(|place| &place.path),
        "line": place.map(|place| place.line),
    });
    json.to_string()
}
