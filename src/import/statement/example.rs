//! One worked example: its text into values, and those into a case.

use super::phrases::{bracket_balance, has_closed_quotes};
use crate::base::scan::words;
use crate::base::text::{self, is_word_char, same_name};
use crate::model::harness::Notation;
use crate::model::typed::Syntax;
use crate::model::{Function, InputCodec, Judged, Signature, Type, Value, notation};
use crate::workspace::Case;

const MOST_NOTE_LINES: usize = 40;
const LONGEST_NOTE: usize = 2000;

pub struct Example {
    /// As the statement counts them.
    pub number: usize,
    /// The arguments, or why they could not be read.
    pub input: Result<Vec<ExampleArgument>, String>,
    pub input_text: String,
    /// `None` for prose.
    pub output: Option<Value>,
    /// The items shown in an output like `2, nums = [1,2,_]`.
    prefix: Option<Value>,
    output_text: String,
    note: String,
}

pub struct ExampleArgument {
    pub name: Option<String>,
    pub value: Value,
}

/// The input of a class problem.
pub struct Calls<'a> {
    pub names: &'a [Value],
    pub argument_lists: &'a [Value],
}

impl Example {
    pub fn new(number: usize, input: &str, output: &str, explanation: &str) -> Self {
        let (output_text, prose) = split_output(output.trim());
        let (output, prefix) = read_output(output_text).unzip();
        Self {
            number,
            input: read_input(input),
            input_text: input.to_owned(),
            output,
            prefix: prefix.flatten(),
            output_text: output_text.to_owned(),
            note: tidy_note(&format!("{prose}\n{explanation}")),
        }
    }

    /// The arguments, if they could be read.
    pub fn arguments(&self) -> Option<&[ExampleArgument]> {
        self.input.as_deref().ok()
    }

    pub fn shows_prefix(&self) -> bool {
        self.prefix.is_some()
    }

    /// The calls, if the input is like `["Stack","push"] [[],[1]]`.
    pub fn calls(&self) -> Option<Calls<'_>> {
        let [names, lists] = self.arguments()? else { return None };
        let Some(Value::Str(constructor)) = names.value.items().first() else { return None };
        let Value::List(argument_lists) = &lists.value else { return None };

        let is_class = constructor.starts_with(char::is_uppercase);
        let is_unnamed = names.name.as_ref().is_none_or(|name| name == "calls");
        (is_class && is_unnamed).then_some(Calls { names: names.value.items(), argument_lists })
    }

    /// Whether it is plainly a function's, rather than a program's input that happens to parse.
    pub fn is_a_call(&self) -> bool {
        self.arguments().unwrap_or_default().iter().any(|argument| {
            argument.name.is_some() || matches!(argument.value, Value::List(_) | Value::Str(_))
        })
    }

    /// The case, with a remark if its output could not be used; or why there is no case.
    pub fn to_case(&self, signature: &Signature) -> Result<(Case, Option<String>), String> {
        let arguments = self.typed_arguments(signature)?;
        let mut case = Case::unsaved("", signature.encode(&arguments));

        let mut note = self.note.clone();
        let mut remark = None;
        match self.typed_answer(signature, &arguments) {
            Ok(answer) => case.expected = Some(answer.into()),
            Err(fault) => {
                let output = text::clip(self.output_text.trim(), 60);
                note = format!("Output: {output}\n{note}");
                remark = Some(format!(
                    "its output `{output}` {fault}, so the case is kept without `expected`"
                ));
            }
        }

        case.note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
        Ok((case, remark))
    }

    fn typed_arguments(&self, signature: &Signature) -> Result<Vec<Value>, String> {
        let given = self.input.as_ref().map_err(String::clone)?;
        let params = signature.input_names();

        // A stub may have other names for its parameters, so names count only if one is out of place.
        let is_out_of_place = |(at, argument): (usize, &ExampleArgument)| {
            let Some(name) = &argument.name else { return false };
            params.iter().position(|param| same_name(param, name)).is_some_and(|own| own != at)
        };
        let goes_by_name = given.iter().enumerate().any(is_out_of_place);

        let mut arguments = Vec::new();
        for argument in given {
            let name = if goes_by_name { argument.name.as_deref() } else { None };
            arguments.push((name, argument.value.clone()));
        }
        let typed = signature.read_arguments(arguments, Syntax::Notation);
        typed.map_err(|misfit| misfit.to_error("input").message)
    }

    /// The index of the node in an output like "tail connects to node index 1", "Intersected at '8'"
    /// or "no cycle".
    fn described_node(&self, signature: &Signature, arguments: &[Value]) -> Option<Value> {
        let output = self.output_text.to_lowercase();
        let Some(number) = words(&output).find_map(|word| word.parse().ok()).map(Value::Int) else {
            return output.starts_with("no ").then_some(Value::Null);
        };
        if output.contains("index") {
            return Some(number);
        }

        let (index, value) = signature.harness()?.meeting(arguments)?;
        (value == number).then_some(index)
    }

    /// The error completes a sentence about the output.
    fn typed_answer(&self, signature: &Signature, arguments: &[Value]) -> Result<Value, String> {
        let answer = match signature {
            Signature::Function(Function { judged: Judged::Prefix(_), .. }) => &self.prefix,
            Signature::Function(function)
                if self.output.is_none()
                    && *function.answer_type() == Type::Written(Notation::Node) =>
            {
                &self.described_node(signature, arguments)
            }
            _ => &self.output,
        };
        let Some(answer) = answer else { return Err("is prose, not a value".to_owned()) };

        let typed = signature.read_answer(answer.clone(), arguments, Syntax::Notation);
        typed.map_err(|misfit| format!("does not fit ({})", misfit.message))
    }
}

fn read_input(text: &str) -> Result<Vec<ExampleArgument>, String> {
    let text = value_text(text)?;
    let arguments = notation::parse_arguments(text.trim_end_matches('.'))?;
    let owned = |(name, value): (Option<&str>, Value)| ExampleArgument {
        name: name.map(str::to_owned),
        value,
    };
    Ok(arguments.into_iter().map(owned).collect())
}

/// The value ends with the first line on which its brackets are closed. Any more is prose.
fn split_output(output: &str) -> (&str, &str) {
    let mut depth = 0;
    for (line, (line_end, _)) in output.split('\n').zip(output.match_indices('\n')) {
        let outside_strings = line.split('"').step_by(2);
        depth += outside_strings.map(|part| bracket_balance(part, &['['], &[']'])).sum::<i64>();
        if depth <= 0 {
            return (&output[..line_end], &output[line_end + 1..]);
        }
    }
    (output, "")
}

/// The value, and the prefix if the output shows one.
fn read_output(written: &str) -> Option<(Value, Option<Value>)> {
    // A remark may follow in parentheses.
    let written = match written.split_once(" (") {
        Some((before, _)) if has_closed_quotes(before) => before,
        _ => written,
    };
    let text = value_text(written).ok()?;

    let (value, rest) = notation::parse_start(text.strip_suffix('.').unwrap_or(&text)).ok()?;
    if rest.is_empty() || rest.starts_with("//") {
        return Some((value, None));
    }
    let prefix = read_prefix(&value, rest)?;
    Some((value, Some(prefix)))
}

/// The first `count` items in text like `, nums = [1,2,_]`.
fn read_prefix(count: &Value, text: &str) -> Option<Value> {
    let Value::Int(count) = *count else { return None };
    let (_, list) = text.strip_prefix(',')?.split_once('=')?;

    let list = match list.split_once('_') {
        Some((before_blanks, _)) => notation::parse(&format!("{before_blanks}]")).ok()?,
        None => notation::parse(list).ok()?,
    };
    let items = list.items().get(..usize::try_from(count).ok()?)?;
    Some(Value::List(items.to_vec()))
}

/// Text without Markdown's backticks and escapes, which inside quotes are left alone. Fails on what
/// would be misread: a string that is broken across lines, or digits that may be binary.
fn value_text(text: &str) -> Result<String, String> {
    let mut plain = String::new();
    let mut in_string = false;
    let mut rest = text.trim().chars().peekable();
    while let Some(c) = rest.next() {
        match c {
            '\n' if in_string => return Err("a string in it is broken across lines".to_owned()),
            '\\' if in_string => {
                plain.push(c);
                plain.extend(rest.next());
            }
            '`' | '\\' if !in_string => {}
            '0' if !in_string
                && !plain.ends_with(|c| is_word_char(c) || c == '.')
                && rest.peek().is_some_and(char::is_ascii_digit) =>
            {
                return Err("a number in it starts with 0, so it may be binary".to_owned());
            }
            '"' | '“' | '”' => {
                plain.push(c);
                in_string = !in_string;
            }
            _ => plain.push(c),
        }
    }
    Ok(plain)
}

pub fn tidy_note(text: &str) -> String {
    let mut lines: Vec<&str> = text.trim().lines().collect();
    // The last example has no label after it, and may run into the rest of the page.
    if lines.len() > MOST_NOTE_LINES
        && let Some(blank) = lines.iter().position(|line| line.is_empty())
    {
        lines.truncate(blank);
    }

    lines.retain(|line| !line.trim().is_empty());
    text::clip(&lines.join("\n"), LONGEST_NOTE)
}

/// One call of a method in an example.
pub struct ExampleCall<'a> {
    pub arguments: &'a [Value],
    pub result: Option<&'a Value>,
}

/// The names of all the calls in the examples of a class problem.
pub fn call_names(examples: &[Example]) -> impl Iterator<Item = &Value> {
    examples.iter().filter_map(Example::calls).flat_map(|calls| calls.names)
}

/// Each call of one method, in all the examples.
pub fn calls_of<'a>(examples: &'a [Example], method: &str) -> Vec<ExampleCall<'a>> {
    let mut found = Vec::new();
    for example in examples {
        let Some(calls) = example.calls() else { continue };
        let results = example.output.as_ref().map(Value::items).unwrap_or_default();
        for (at, (name, list)) in calls.names.iter().zip(calls.argument_lists).enumerate() {
            if matches!(name, Value::Str(name) if same_name(name, method)) {
                // Some statements write `[null]` for no arguments.
                let arguments = if list.items() == [Value::Null] { &[] } else { list.items() };
                found.push(ExampleCall { arguments, result: results.get(at) });
            }
        }
    }
    found
}
