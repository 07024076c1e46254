//! Reads an Input section that is written in prose, as those of Codeforces and CSES are.
//!
//! First the sentences give the layout. Where they can be read in several ways, the ways are tried
//! until one fits the samples. Then they give the constraints: each clause is either understood
//! whole, or seen to restrict nothing, or kept as a `?` line.
//!
//! | Files | Job |
//! | --- | --- |
//! | `copied`, `tex`, `tokens`, `sentence` | text into sentences of words and formulas |
//! | `pattern` | the patterns in which all the wordings are written |
//! | `head`, `phrase`, `contents`, `queries` | which line a sentence is about, and what that holds |
//! | `outline`, `cells`, `descriptions`, `choices` | those, into `variables` and a `layout` |
//! | `restrictions`, `cues` | which clauses restrict the input |
//! | `claims`, `formulas`, `sums`, `graphs` | a clause into constraints |
//! | `subject`, `property`, `bounds`, `alphabet` | the parts of a clause |
//! | `story`, `hints` | what the rest of the statement says of the input, outright or in passing |
//! | `gaps` | what is left to be gathered, like the characters of a grid |
//! | `redundancy` | drops a line that another implies |
//! | `context`, `evidence` | what those three go by; what the samples show |

mod alphabet;
mod bounds;
mod cells;
mod choices;
mod claims;
mod contents;
mod context;
mod copied;
mod cues;
mod descriptions;
mod evidence;
mod formulas;
mod gaps;
mod graphs;
mod head;
mod hints;
mod layout;
mod outline;
mod pattern;
mod phrase;
mod property;
mod queries;
mod redundancy;
mod restrictions;
mod sentence;
mod story;
mod subject;
mod sums;
#[cfg(test)]
mod tests;
mod tex;
mod tokens;
mod variables;

use super::evidence::Evidence;
use super::reading::Reading;
use super::sections::{Layout, Paragraph, Sections};
use context::Context;
pub(super) use copied::repeats;

use head::Head;
use outline::{Outline, Role};
use sentence::Sentence;

/// No Input section is longer, in bytes, and reading one takes more than linear time.
const LONGEST_INPUT: usize = 8_000;
const LONGEST_TASK: usize = 20_000;
/// Nor has any more sentences than this, or more tokens in one.
const MOST_SENTENCES: usize = 80;
const LONGEST_SENTENCE: usize = 250;

/// The first reading whose format fits the samples.
pub fn reading(sections: &Sections, samples: &[&str]) -> Option<Reading> {
    let [input, listed, task, output] = texts(sections)?;
    let sentences = sentence::all(&input);
    if sentences.len() > MOST_SENTENCES
        || sentences.iter().any(|it| it.tokens.len() > LONGEST_SENTENCE)
    {
        return None;
    }

    let mut sentences = head::clauses(sentences);
    let listed = sentence::all(&listed);
    let (Outline { layout, mut variables, mut roles }, evidence) =
        fitting_outline(&sentences, &listed, samples)?;

    sentences.extend(listed);
    roles.resize_with(sentences.len(), || Role {
        line: variables.line,
        is_promised: true,
        ..Role::default()
    });
    restrictions::mark_promised(&sentences, &mut roles);
    variables.has_cases = layout.cases.is_some();

    let mut lines = Vec::new();
    for (sentence, role) in sentences.iter().zip(&roles) {
        variables.line = role.line;
        lines.extend(restrictions::of_sentence(sentence, role, &variables));
    }

    let [task, output] = [&task, &output].map(|text| sentence::all(text));
    let context = Context {
        input: &sentences,
        roles: &roles,
        task: &task,
        output: &output,
        variables: &variables,
        evidence: &evidence,
    };
    let stated = lines.clone();
    story::read(&context, &mut lines);
    gaps::fill(&context, &mut lines);
    hints::read(&context, &mut lines);

    redundancy::remove(&mut lines);

    // A stated line may have been reworded for a directed graph.
    let is_stated = |line: &String| stated.contains(&line.replace("The directed", "The"));
    let inferred = lines.iter().filter(|line| !is_stated(line)).cloned().collect();

    let format = layout.format(&variables, &lines);
    Some(Reading { input: format.input, blocks: format.blocks, constraints: lines, inferred })
}

/// The Input section, the listed constraints, the task and the Output section, with `$` around
/// formulas.
fn texts(sections: &Sections) -> Option<[String; 4]> {
    let parts = [&sections.input, &sections.constraints, &sections.task, &sections.output];
    let texts = parts.map(|paragraphs| text_of(paragraphs));
    let [input, listed, task, _] = &texts;
    if input.len() + listed.len() > LONGEST_INPUT {
        return None;
    }

    match copied::Copy::of(&format!("{input}{listed}")).filter(|_| !task.contains('$')) {
        Some(copy) => Some(texts.map(|text| copy.restore(&text))),
        None => Some(texts),
    }
}

/// The likeliest layout that every sample fits.
fn fitting_outline(
    input: &[Sentence],
    listed: &[Sentence],
    samples: &[&str],
) -> Option<(Outline, Evidence)> {
    let heads: Vec<Option<Head>> =
        input.iter().map(|sentence| Head::of(&sentence.tokens)).collect();
    let taken = names_in(input.iter().chain(listed));

    let with_evidence = |mut outline: Outline| {
        let format = outline.layout.format(&outline.variables, &[]);
        let evidence = evidence::gather(&format, samples, &mut outline.variables)?;
        Some((outline, evidence))
    };
    choices::attempts(|choices| outline::read(input, &heads, &taken, choices))
        .find_map(with_evidence)
}

fn text_of(paragraphs: &[Paragraph]) -> String {
    let line = |paragraph: &Paragraph| match paragraph.layout {
        Layout::Item => format!("• {}\n", paragraph.text),
        _ => format!("{}\n", paragraph.text),
    };
    let mut text: String = paragraphs.iter().map(line).collect();
    text.truncate(text.floor_char_boundary(LONGEST_TASK));
    text
}

fn names_in<'a>(sentences: impl Iterator<Item = &'a Sentence<'a>>) -> Vec<String> {
    let mathematics =
        sentences.flat_map(Sentence::all_tokens).filter(|token| token.is_mathematics());
    mathematics.flat_map(|token| tex::names(&token.text)).map(|(name, _)| name.base).collect()
}
