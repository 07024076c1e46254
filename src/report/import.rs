//! What an import made, what it guessed, and what it could not read.

use super::style::{BOLD, DIM, GREEN, YELLOW, hang, indent, name, paint};
use crate::base::text::{self, count};
use crate::import::{Import, Saved};

pub fn human(import: &Import, saved: &Saved) -> String {
    let (draft, folder) = (&import.draft, name(BOLD, &format!("cases/{}", saved.name)));
    let lines = |label: &str, lines: &[String]| -> String {
        lines
            .iter()
            .map(|line| hang(&format!("{} ", paint(YELLOW, label)), &text::visible(line)))
            .collect()
    };
    let known = if saved.known > 0 {
        format!(" ({} {})", saved.known, if saved.is_new { "repeated" } else { "already there" })
    } else {
        String::new()
    };
    let conflict =
        |case: &String| format!("another answer for the input of {case}, whose own is kept");
    let conflicts: Vec<String> = saved.conflicts.iter().map(conflict).collect();
    if !saved.is_new {
        let mut gaps: Vec<String> = import
            .gaps
            .iter()
            .filter(|gap| gap.contains("example"))
            .chain(&conflicts)
            .cloned()
            .collect();
        gaps.extend(
            (!import.solutions.is_empty())
                .then(|| "the submissions, since a second import adds only cases".to_owned()),
        );
        let added = paint(GREEN.bold(), format!("added {}", count(saved.added, "new case")));
        return format!(
            "{added} to {folder} from {}{known}\n{}",
            import.kind,
            indent(&lines("left out:", &gaps))
        );
    }
    let mut parts = vec![count(saved.added, "case") + &known];
    parts.extend(draft.signature.iter().map(|_| count(draft.constraints.len(), "constraint")));
    parts.extend(draft.helper.iter().map(|(role, _)| format!("its {}", role.name())));
    parts.extend((!import.solutions.is_empty()).then(|| count(import.solutions.len(), "variant")));
    let mut body = draft
        .signature
        .iter()
        .map(|signature| text::visible_lines(&signature.to_string()) + "\n")
        .collect::<String>();
    body += &(lines("guessed:", &import.guesses)
        + &lines("not read:", &[&import.gaps[..], &conflicts].concat()));
    let next = if import.solutions.is_empty() { "gavel new {} VARIANT" } else { "gavel run {}" }
        .replace("{}", &text::shell_word(&saved.name));
    body += &format!("{} {}\n", paint(DIM, "next:"), text::visible(&next));
    format!(
        "{} {folder} from {}: {}\n{}",
        paint(GREEN.bold(), "made"),
        import.kind,
        text::and_list(&parts),
        indent(&body)
    )
}
