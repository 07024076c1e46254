//! The samples of a stdin/stdout statement, as Codeforces, AtCoder and Kattis lay them out.

use super::page::{Label, Page, bare, label};
use crate::base::{Blob, text, units};
use crate::import::Import;
use crate::model::Answer;
use crate::workspace::Case;

/// Says whether there were any.
pub fn read(page: &Page, import: &mut Import) -> bool {
    let (mut blocks, mut is_open, mut in_examples) = (Vec::<(bool, String)>::new(), false, false);
    for line in &page.lines {
        let heading = bare(line).to_lowercase();
        let heading = heading
            .trim_end_matches("copy")
            .trim_end_matches(|c: char| c.is_ascii_digit() || " :#".contains(c));
        let sample = heading.strip_prefix("sample ").or(heading.strip_prefix("example "));
        in_examples |= matches!(label(line), Some((Label::Example, _)));
        match (sample.or(in_examples.then_some(heading)), blocks.last_mut()) {
            (Some(side @ ("input" | "output")), _) => {
                blocks.push((side == "input", String::new()));
                is_open = true;
            }
            (_, Some((_, text)))
                if text.is_empty() && (line.is_empty() || line.trim() == "Copy") => {}
            (_, Some((_, text))) if is_open && !ends_sample(line, text) => {
                *text += &format!("{line}\n")
            }
            _ => is_open = false,
        }
    }
    let blob = |text: &str| Blob::from(format!("{}\n", text.trim_end()).into_bytes());
    for pair in blocks.windows(2) {
        if let [(true, input), (false, output)] = pair {
            let last = output.trim_end().rsplit_once('\n').map(|(_, last)| last);
            import.gaps.extend(last.filter(|last| is_prose(last)).map(|last| {
                let (number, last) = (import.cases.len() + 1, text::clip(last, 60));
                format!(
                    "example {number}: `{last}` is kept in its output, but may be an explanation"
                )
            }));
            import.cases.push(Case {
                expected: Some(Answer::Text(blob(output))),
                ..Case::unsaved("", blob(input))
            });
        }
    }
    // Those are a database problem's tables.
    import.cases.retain(|case| {
        !case.input.in_memory().is_some_and(|input| input.windows(5).any(|part| part == b"\n+---"))
    });
    if import.cases.is_empty() {
        return false;
    }
    let after = |phrase: &str| {
        let rest =
            page.prose.split_once(phrase)?.1.trim_start_matches(|c: char| !c.is_ascii_digit());
        let (number, unit) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        Some(format!(
            "{number}{}",
            unit.trim_start()
                .get(..2)?
                .replace("se", "s")
                .replace("me", "mb")
                .replace("mi", "mb")
                .trim_end()
        ))
    };
    import.draft.seconds = after("time limit")
        .and_then(|time| units::parse_time(&time).ok())
        .map(|time| time.as_secs_f64());
    import.draft.memory_mb = after("memory limit")
        .and_then(|size| units::parse_size(&size).ok())
        .map(|size| size as f64 / units::MIB as f64);
    import.guesses.push(
        "it is a stdin/stdout problem, since its examples name no parameters; check where each \
         sample ends"
            .to_owned(),
    );
    true
}

/// A heading does, and so does prose after a blank line. A row of a maze, like `# #`, is no heading.
fn ends_sample(line: &str, sample: &str) -> bool {
    let is_heading = label(line).is_some()
        && bare(line).starts_with(char::is_uppercase)
        && bare(line).contains(char::is_lowercase);
    is_heading || sample.ends_with("\n\n") && is_prose(line)
}

fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    let words = line.split(' ').filter(is_word).count();
    words > 3 || words > 0 && line.ends_with('.') || !line.is_ascii()
}
