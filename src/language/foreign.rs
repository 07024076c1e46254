//! The languages that a site sets whole problems in, and that gavel cannot judge.

use crate::base::scan::words;

/// What a statement shows of its language.
pub struct Wording<'a> {
    /// All of its text, in lower case and on one line.
    pub text: &'a str,
    /// The same, above the first example.
    pub task: &'a str,
    pub has_examples: bool,
    /// Whether any example's input is made of values.
    pub has_values: bool,
    /// The inputs that are not.
    pub other_inputs: Vec<&'a str>,
}

/// The name of such a language, if the statement is for one.
pub fn recognise(wording: &Wording) -> Option<&'static str> {
    if words(wording.task).any(|word| word.starts_with("dataframe")) {
        Some("pandas")
    } else if is_sql(wording) {
        Some("SQL")
    } else if is_shell(wording) {
        Some("shell")
    } else if is_javascript(wording) {
        Some("JavaScript")
    } else {
        None
    }
}

fn is_sql(wording: &Wording) -> bool {
    let has_table = wording.text.contains("+---") || wording.text.contains("| column name");
    !wording.has_values && (has_table || words(wording.task).any(|word| word == "sql"))
}

fn is_shell(wording: &Wording) -> bool {
    let says = |phrase: &str| wording.task.contains(phrase);
    says("bash script") || says("shell script") || !wording.has_examples && says(".txt")
}

fn is_javascript(wording: &Wording) -> bool {
    const SIGNS: [&str; 14] = [
        "javascript",
        "lodash",
        "json.",
        "valid json",
        "json object",
        "json array",
        "json value",
        "console.log",
        ".prototype",
        "settimeout",
        "function fn",
        "generator function",
        "asynchronous function",
        "enhances all",
    ];
    let has_sign = SIGNS.iter().any(|sign| wording.text.contains(sign));

    let is_assignment = |rest: &str| rest.split(' ').nth(1) == Some("=");
    let declares_variable = wording.text.split("const ").skip(1).any(is_assignment);

    let is_code = |input: &&str| ["=>", "function", "{\""].iter().any(|sign| input.contains(sign));
    let passes_code = wording.other_inputs.iter().any(is_code);

    let is_function = |rest: &str| words(rest).take(2).any(|word| word == "function");
    let returns_code = wording.task.split("return a ").skip(1).any(is_function);

    has_sign || declares_variable || passes_code || returns_code
}
