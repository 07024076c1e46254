//! The worked examples of a function problem.

use super::page::{Label, Page, label};
use crate::base::text::{self, is_word_char, same_name};
use crate::model::typed::Syntax;
use crate::model::{Function, InputCodec, Judged, Signature, Value, notation};
use crate::workspace::Case;

const MOST_EXAMPLES: usize = 1000;

pub struct Example {
    /// As the statement counts them.
    pub number: usize,
    /// The arguments with their names, or why they could not be read.
    pub input: Result<Vec<(Option<String>, Value)>, String>,
    /// `None` for prose.
    pub output: Option<Value>,
    /// The items shown in an output like `2, nums = [1,2,_]`.
    kept: Option<Value>,
    written: String,
    note: String,
}

/// Each label with the text up to the next.
fn sections(page: &Page) -> Vec<(Label, String)> {
    let mut sections: Vec<(Label, String)> = Vec::new();
    for line in &page.lines {
        let (label, mut rest) =
            label(line).map_or((None, &**line), |(label, rest)| (Some(label), rest));
        sections.extend(label.map(|label| (label, String::new())));
        // A copy can run the labels together on one line.
        for (after, word, next) in [
            (Label::Input, "Output:", Label::Output),
            (Label::Output, "Explanation:", Label::Explanation),
        ] {
            let split =
                rest.split_once(word).filter(|(before, _)| before.matches('"').count() % 2 == 0);
            if let (Some((before, later)), Some((_, text))) =
                (split, sections.last_mut().filter(|(last, _)| *last == after))
            {
                *text += before.trim_end_matches(['*', ' ']);
                sections.push((next, String::new()));
                rest = later.trim_start_matches('*');
            }
        }
        if let Some((_, text)) = sections.last_mut() {
            *text += rest;
            text.push('\n');
        }
    }
    sections
}

/// For each section, how many examples have begun: with an input, or with an output that follows none.
fn numbers(sections: &[(Label, String)]) -> Vec<usize> {
    let count = |(count, awaits_output): &mut (usize, bool), (label, _): &(Label, String)| {
        *count += usize::from(*label == Label::Input || *label == Label::Output && !*awaits_output);
        *awaits_output = *label == Label::Input
            || *awaits_output && !matches!(label, Label::Output | Label::Example);
        Some(*count)
    };
    sections.iter().scan((0, false), count).collect()
}

/// The examples that can be read, and how many the page seems to have.
pub fn find(page: &Page) -> (Vec<Example>, usize) {
    let sections = sections(page);
    let numbers = numbers(&sections);
    let example = |at: usize| {
        let ((Label::Input, input), (Label::Output, output)) =
            (&sections[at], sections.get(at + 1)?)
        else {
            return None;
        };
        let explanation = sections.get(at + 2).filter(|(label, _)| *label == Label::Explanation);
        Some(Example {
            number: numbers[at],
            ..Example::new(input, output, explanation.map_or("", |(_, text)| text))
        })
    };
    let examples = (0..sections.len()).filter_map(example).take(MOST_EXAMPLES).collect();
    (examples, numbers.last().copied().unwrap_or(0))
}

/// Text without Markdown's backticks and escapes, which inside quotes are left alone. Fails on what
/// would be misread: a string that is broken across lines, or digits that may be binary.
fn unmarked(text: &str) -> Result<String, String> {
    let (mut plain, mut in_string, mut rest) =
        (String::new(), false, text.trim().chars().peekable());
    while let Some(c) = rest.next() {
        match c {
            '\n' if in_string => return Err("a string in it is broken across lines".to_owned()),
            '\\' if in_string => plain.extend([c].into_iter().chain(rest.next())),
            '`' | '\\' if !in_string => {}
            '0' if !in_string
                && !plain.ends_with(|c| is_word_char(c) || c == '.')
                && rest.peek().is_some_and(char::is_ascii_digit) =>
            {
                return Err("a number in it starts with 0, so it may be binary".to_owned());
            }
            _ => plain.push(c),
        }
        in_string ^= matches!(c, '"' | '“' | '”');
    }
    Ok(plain)
}

impl Example {
    fn new(input: &str, output: &str, explanation: &str) -> Self {
        let read = |text: String| {
            Ok(notation::parse_arguments(text.trim_end_matches('.'))?
                .into_iter()
                .map(|(name, value)| (name.map(str::to_owned), value))
                .collect())
        };
        // The value ends with the first line on which its brackets are closed. Any more is prose.
        let (output, mut depth) = (output.trim(), 0);
        let is_open = |line: &&str| {
            depth += line
                .split('"')
                .step_by(2)
                .map(|part| part.matches('[').count() as i64 - part.matches(']').count() as i64)
                .sum::<i64>();
            depth > 0
        };
        let (written, prose) =
            output.split_at(output.split_inclusive('\n').take_while(is_open).map(str::len).sum());
        let (last, prose) = prose.split_once('\n').unwrap_or((prose, ""));
        let written = format!("{written}{last}");
        let (output, kept) = read_output(&written).unzip();
        let note = format!("{prose}\n{explanation}");
        let lines: Vec<&str> = note.trim().lines().collect();
        // The last example has no label after it, and may run into the rest of the page.
        let lines = if lines.len() > 40 {
            lines.split(|line| line.is_empty()).next().unwrap_or_default()
        } else {
            &lines
        };
        let note = text::clip(
            &lines
                .iter()
                .filter(|line| !line.trim().is_empty())
                .copied()
                .collect::<Vec<_>>()
                .join("\n"),
            2000,
        );
        Self {
            number: 0,
            input: unmarked(input).and_then(read),
            output,
            kept: kept.flatten(),
            written,
            note,
        }
    }

    pub fn shows_prefix(&self) -> bool {
        self.kept.is_some()
    }

    /// The names and the argument lists of a class problem's calls.
    pub fn calls(&self) -> Option<(&[Value], &[Value])> {
        let [(name, calls), (_, lists)] = &self.input.as_ref().ok()?[..] else { return None };
        let Some(Value::Str(first)) = calls.items().first() else { return None };
        let is_class = first.starts_with(char::is_uppercase);
        let is_unnamed = name.as_ref().is_none_or(|name| name == "calls");
        (is_unnamed && is_class && matches!(lists, Value::List(_)))
            .then(|| (calls.items(), lists.items()))
    }

    /// Whether it is plainly a function's, rather than a program's input that happens to parse.
    pub fn is_a_call(&self) -> bool {
        let is_argument = |(name, value): &(Option<String>, Value)| {
            name.is_some() || matches!(value, Value::List(_) | Value::Str(_))
        };
        self.input.as_ref().is_ok_and(|arguments| arguments.iter().any(is_argument))
    }

    /// The case, and anything that the user should know about it.
    pub fn to_case(&self, signature: &Signature) -> Result<(Case, Option<String>), String> {
        let (given, names) = (self.input.as_ref().map_err(String::clone)?, signature.input_names());
        let known_at = |name: &str| names.iter().position(|known| same_name(known, name));
        // A stub may call its parameters otherwise, and then only their order is left to go by.
        let is_in_order = given.iter().enumerate().all(|(at, (name, _))| {
            name.as_deref().and_then(known_at).is_none_or(|known| known == at)
        });
        let arguments = given
            .iter()
            .map(|(name, value)| (name.as_deref().filter(|_| !is_in_order), value.clone()))
            .collect();
        let input = signature
            .read_arguments(arguments, Syntax::Notation)
            .map_err(|misfit| misfit.to_error("input").message)?;
        let answer =
            if matches!(signature, Signature::Function(Function { judged: Judged::Prefix(_), .. }))
            {
                self.kept.clone()
            } else {
                self.output.clone()
            };
        let written = text::clip(self.written.trim(), 60);
        let expected =
            match answer.map(|answer| signature.read_answer(answer, &input, Syntax::Notation)) {
                Some(Ok(answer)) => Ok(answer.into()),
                Some(Err(misfit)) => {
                    Err(format!("its output `{written}` does not fit ({})", misfit.message))
                }
                None => Err(format!("its output `{written}` is prose, not a value")),
            };
        let remark = expected
            .as_ref()
            .err()
            .map(|reason| format!("{reason}, so the case is kept without `expected`"));
        let note = if remark.is_some() {
            format!("Output: {written}\n{}", self.note)
        } else {
            self.note.clone()
        };
        let note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
        Ok((
            Case { expected: expected.ok(), note, ..Case::unsaved("", signature.encode(&input)) },
            remark,
        ))
    }
}

/// The value, and the kept items if the output shows any.
fn read_output(written: &str) -> Option<(Value, Option<Value>)> {
    let text = unmarked(
        written
            .split(" (")
            .next()
            .filter(|start| start.matches('"').count() % 2 == 0)
            .unwrap_or(written),
    )
    .ok()?;
    let (value, rest) = notation::parse_start(text.strip_suffix('.').unwrap_or(&text)).ok()?;
    if rest.is_empty() || rest.starts_with("//") {
        return Some((value, None));
    }
    let (Value::Int(count), list) = (&value, rest.strip_prefix(',')?.split_once('=')?.1) else {
        return None;
    };
    let list = list.split_once('_').map_or_else(|| list.to_owned(), |(kept, _)| format!("{kept}]"));
    let kept = notation::parse(&list).ok()?.items().get(..usize::try_from(*count).ok()?)?.to_vec();
    Some((value, Some(Value::List(kept))))
}
