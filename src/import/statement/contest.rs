//! A stdin/stdout statement, as Codeforces, AtCoder and Kattis lay them out.

use super::output_rules;
use super::page::Page;
use super::samples::{Sample, Samples};
use crate::base::{Blob, text, units};
use crate::import::imported::Import;
use crate::model::Answer;
use crate::workspace::Case;

pub fn read(page: &Page, samples: &Samples, import: &mut Import) {
    for (number, sample) in (1..).zip(&samples.read) {
        if let Some(doubt) = &sample.doubt {
            import.warn_of_examples(format!("example {number}: {doubt}"));
        }
        import.cases.push(case(sample));
    }
    if samples.unpaired > 0 {
        let some = text::count(samples.unpaired, "sample");
        import.warn_of_examples(format!("{some} with only an input or only an output"));
    }

    read_limits(&page.prose, import);
    import.guess(
        "it is a stdin/stdout problem, since its examples name no parameters; check where each \
         sample ends",
    );

    let mut tokens = samples.read.iter().flat_map(|sample| sample.output.split_whitespace());
    output_rules::read(page, tokens.any(is_real_number), import);
}

fn case(sample: &Sample) -> Case {
    Case {
        expected: Some(Answer::Text(blob(&sample.output)).into()),
        note: Some(sample.note.clone()).filter(|note| !note.is_empty()),
        ..Case::unsaved("", blob(&sample.input))
    }
}

fn blob(text: &str) -> Blob {
    format!("{}\n", text.trim_end()).into_bytes().into()
}

fn is_real_number(token: &str) -> bool {
    token.contains('.') && !token.ends_with('.') && token.parse::<f64>().is_ok()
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
