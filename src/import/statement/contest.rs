//! The samples of a stdin/stdout statement, as Codeforces, AtCoder and Kattis lay them out.

use super::labels::{Label, label_of, without_marks};
use super::page::Page;
use crate::base::{Blob, text, units};
use crate::import::imported::Import;
use crate::model::Answer;
use crate::workspace::Case;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// The lines under a heading like `Sample Input 1`.
struct SampleText {
    side: Side,
    text: String,
}

/// Takes the samples, and the limits if there are any samples.
pub fn read(page: &Page, import: &mut Import) {
    let texts = sample_texts(page);
    let pairs = texts.windows(2).map(|pair| (&pair[0], &pair[1]));
    let samples =
        pairs.filter(|(first, second)| first.side == Side::Input && second.side == Side::Output);
    for (number, (input, output)) in (1..).zip(samples) {
        warn_of_prose(number, &output.text, import);

        let is_database_table = input.text.contains("\n+---");
        if !is_database_table {
            let expected = Some(Answer::Text(blob(&output.text)));
            import.cases.push(Case { expected, ..Case::unsaved("", blob(&input.text)) });
        }
    }
    if import.cases.is_empty() {
        return;
    }

    read_limits(&page.prose, import);
    import.guess(
        "it is a stdin/stdout problem, since its examples name no parameters; check where each \
         sample ends",
    );
}

fn blob(text: &str) -> Blob {
    format!("{}\n", text.trim_end()).into_bytes().into()
}

fn sample_texts(page: &Page) -> Vec<SampleText> {
    let mut samples = Vec::new();
    let mut in_examples = false;
    let mut in_sample = false;
    for line in &page.lines {
        in_examples |= label_of(line) == Some(Label::Example);
        if let Some(side) = sample_heading(line, in_examples) {
            samples.push(SampleText { side, text: String::new() });
            in_sample = true;
            continue;
        }

        let Some(sample) = samples.last_mut() else { continue };
        // A copied page has the text of its `Copy` buttons.
        if sample.text.is_empty() && (line.is_empty() || line.trim() == "Copy") {
            continue;
        }
        in_sample = in_sample && !ends_sample(line, &sample.text);
        if in_sample {
            sample.text.extend([line, "\n"]);
        }
    }
    samples
}

/// Above the examples, a plain `Input` heads the description of the format.
fn sample_heading(line: &str, in_examples: bool) -> Option<Side> {
    let heading = without_marks(line).to_lowercase();
    let heading = heading
        .trim_end_matches("copy")
        .trim_end_matches(|c: char| c.is_ascii_digit() || " :#".contains(c));

    match heading {
        "sample input" | "example input" => Some(Side::Input),
        "sample output" | "example output" => Some(Side::Output),
        "input" if in_examples => Some(Side::Input),
        "output" if in_examples => Some(Side::Output),
        _ => None,
    }
}

/// A heading ends a sample, and so does prose after a blank line.
fn ends_sample(line: &str, sample: &str) -> bool {
    // A row of a maze, like `# #`, is no heading.
    let words = without_marks(line);
    let is_heading = label_of(line).is_some()
        && words.starts_with(char::is_uppercase)
        && words.contains(char::is_lowercase);
    is_heading || sample.ends_with("\n\n") && is_prose(line)
}

fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    let words = line.split(' ').filter(is_word).count();
    words > 3 || words > 0 && line.ends_with('.') || !line.is_ascii()
}

fn warn_of_prose(number: usize, output: &str, import: &mut Import) {
    if let Some((_, last_line)) = output.trim_end().rsplit_once('\n')
        && is_prose(last_line)
    {
        let last_line = text::clip(last_line, 60);
        import.warn_of_examples(format!(
            "example {number}: `{last_line}` is kept in its output, but may be an explanation"
        ));
    }
}

fn read_limits(prose: &str, import: &mut Import) {
    let time = quantity_after("time limit", prose).and_then(|time| units::parse_time(&time).ok());
    import.draft.seconds = time.map(|time| time.as_secs_f64());

    let size = quantity_after("memory limit", prose).and_then(|size| units::parse_size(&size).ok());
    import.draft.memory_mb = size.map(|size| size as f64 / units::MIB as f64);
}

/// The first number after `phrase`, with a short unit: `2s` for "time limit per test: 2 seconds".
fn quantity_after(phrase: &str, prose: &str) -> Option<String> {
    let (_, rest) = prose.split_once(phrase)?;
    let rest = rest.trim_start_matches(|c: char| !c.is_ascii_digit());
    let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);

    let unit = match rest.trim_start().get(..2)? {
        "se" => "s",
        "me" | "mi" => "mb",
        short => short.trim_end(),
    };
    Some(format!("{number}{unit}"))
}
