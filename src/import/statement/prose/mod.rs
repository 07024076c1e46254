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
//! | `claims`, `subject`, `property`, `alphabet`, `formulas`, `sums`, `graphs` | a clause into constraints |
//! | `gaps`, `evidence` | what is left unsaid, and what the samples show |

mod alphabet;
mod cells;
mod choices;
mod claims;
mod contents;
mod cues;
mod descriptions;
mod evidence;
mod formulas;
mod gaps;
mod graphs;
mod head;
mod layout;
mod outline;
mod pattern;
mod phrase;
mod property;
mod queries;
mod restrictions;
mod sentence;
mod subject;
mod sums;
mod tex;
mod tokens;
mod variables;

use super::reading::Reading;
use super::sections::{Layout, Paragraph, Sections};
use evidence::Evidence;
use gaps::Gaps;
use head::Head;
use outline::{Outline, Role};
use sentence::Sentence;

/// No Input section is longer, in bytes, and reading one takes more than linear time.
const LONGEST_INPUT: usize = 8_000;
const LONGEST_TASK: usize = 20_000;

/// The first reading whose format fits the samples.
pub fn reading(sections: &Sections, samples: &[&str]) -> Option<Reading> {
    let [input, listed, task] =
        [&sections.input, &sections.constraints, &sections.task].map(|it| text_of(it));
    if input.len() + listed.len() > LONGEST_INPUT {
        return None;
    }

    let mut sentences = head::clauses(sentence::all(&input));
    let heads: Vec<Option<Head>> =
        sentences.iter().map(|sentence| Head::of(&sentence.tokens)).collect();
    let listed = sentence::all(&listed);
    let taken = names_in(sentences.iter().chain(&listed));

    let with_evidence = |outline: Outline| {
        let evidence = Evidence::of(&outline.layout.format(&outline.variables, &[]), samples)?;
        Some((outline, evidence))
    };
    let (mut outline, evidence) =
        choices::attempts(|choices| outline::read(&sentences, &heads, &taken, choices))
            .find_map(with_evidence)?;

    sentences.extend(listed);
    outline
        .roles
        .resize_with(sentences.len(), || Role { line: outline.variables.line, ..Role::default() });
    let task = sentence::all(&task[..task.floor_char_boundary(LONGEST_TASK)]);
    let constraints = constraints(&sentences, &task, &mut outline, &evidence);

    let format = outline.layout.format(&outline.variables, &constraints);
    Some(Reading { input: format.input, blocks: format.blocks, constraints })
}

fn constraints(
    sentences: &[Sentence],
    task: &[Sentence],
    outline: &mut Outline,
    evidence: &Evidence,
) -> Vec<String> {
    let Outline { layout, variables, roles } = outline;
    variables.has_cases = layout.cases.is_some();

    let mut lines = Vec::new();
    for (sentence, role) in sentences.iter().zip(&*roles) {
        variables.line = role.line;
        lines.extend(restrictions::of_sentence(sentence, role, variables));
    }
    Gaps { sentences, roles, task, variables, evidence }.fill(&mut lines);

    let mut seen = std::collections::HashSet::new();
    lines.retain(|line| seen.insert(line.clone()));
    lines
}

fn text_of(paragraphs: &[Paragraph]) -> String {
    let line = |paragraph: &Paragraph| match paragraph.layout {
        Layout::Item => format!("• {}\n", paragraph.text),
        _ => format!("{}\n", paragraph.text),
    };
    paragraphs.iter().map(line).collect()
}

fn names_in<'a>(sentences: impl Iterator<Item = &'a Sentence<'a>>) -> Vec<String> {
    let mathematics =
        sentences.flat_map(Sentence::all_tokens).filter(|token| token.is_mathematics());
    mathematics.flat_map(|token| tex::names(&token.text)).map(|(name, _)| name.base).collect()
}
