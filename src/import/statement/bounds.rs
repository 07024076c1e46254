//! The statement's list of constraints.

use super::page::{Label, Page, bare, label};
use crate::base::Located;
use crate::base::error::Place;
use crate::base::text::{self, is_word_char};
use crate::constraints::{Constraints, Fact};
use crate::import::Import;
use crate::model::{Function, Type};

fn compares(line: &str) -> bool {
    line.contains(['<', '>', '=', '≤', '≥']) || line.contains("\\le")
}

pub fn find(page: &Page, import: &mut Import) -> Vec<String> {
    // A table of contents has the heading too, and older statements list their bounds under "Note".
    let block_under = |is_it: fn(Label, &str) -> bool| {
        let headings = page.lines.iter().enumerate().filter_map(move |(at, line)| {
            Some((at, label(line).filter(|&(label, _)| is_it(label, line))?.1))
        });
        headings.take(20).map(|(at, rest)| block(rest, &page.lines[at + 1..]))
    };
    let listed = || block_under(|label, _| label == Label::Constraints);
    let mut blocks = listed().chain(block_under(|_, line| bare(line).starts_with("Note")));
    let (mut lines, next) = blocks
        .find(|(lines, _)| lines.iter().any(|line| compares(line)))
        .or_else(|| listed().last())
        .unwrap_or_default();
    import.gaps.extend(next.filter(|next| speaks_of_the_same(next, &lines)).map(|next| {
        format!("`{}` follows the constraints, and is not taken for one", text::clip(next, 100))
    }));
    if page.is_html
        || lines.iter().any(|line| compares(line) && line.contains(|c| "^⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c)))
    {
        return lines;
    }
    for line in &mut lines {
        let restored = restore_powers(line);
        import.guesses.extend(
            (restored != *line)
                .then(|| format!("`{line}` lost its powers in the copy, and means `{restored}`")),
        );
        let mut numbers =
            restored.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let doubtful = numbers.find(|number| matches!(number, 102..=109 | 210..=254 | 257..=264));
        import.gaps.extend(doubtful.map(|number: u32| {
            format!(
                "in `{restored}`, {number} is kept as it is, but may be a power that the copy \
                 flattened"
            )
        }));
        *line = restored;
    }
    lines
}

/// Whether `line` is a note or a loose sentence that names a list of which `bounds` speak.
fn speaks_of_the_same(line: &str, bounds: &[String]) -> bool {
    let is_list = |word: &str| {
        let forms = [format!("{word}["), format!("{word}.length")];
        bounds.iter().any(|bound| forms.iter().any(|form| bound.contains(form)))
    };
    let mut words = line.split(|c| !is_word_char(c)).take(50);
    (label(line).is_none() || bare(line).starts_with("Note"))
        && words.any(|word| word.len() > 1 && is_list(word))
}

/// The items of a list, and the line that ended it.
fn block<'a>(first: &str, rest: &'a [String]) -> (Vec<String>, Option<&'a str>) {
    const PAGE_FURNITURE: [&str; 5] =
        ["Seen this question", "Accepted", "Submissions", "Acceptance Rate", "Discussion ("];
    let mut lines: Vec<String> =
        Some(first.to_owned()).filter(|first| !first.is_empty()).into_iter().collect();
    // Some copies put a blank line between all items, and then a blank line does not end the list.
    let (mut after_gap, mut has_bullets, mut is_spaced) = (true, false, true);
    let is_bound = |line: &str| compares(line) && line.len() < 100;
    for (at, line) in rest.iter().map(|line| line.trim()).enumerate().take(500) {
        let bullet = ["• ", "- ", "* ", "+ ", "◦ "]
            .iter()
            .find_map(|mark| line.strip_prefix(mark))
            .or((line == "•").then_some(""));
        let is_sentence = || {
            line.ends_with('.')
                || line.split(' ').count() > 2
                    && rest.get(at + 2).is_some_and(|next| is_bound(next))
        };
        let goes_on = lines.is_empty()
            || bullet.is_some()
            || !after_gap
            || !has_bullets && (is_bound(line) || is_spaced && is_sentence());
        let is_other =
            label(line).is_some() || PAGE_FURNITURE.iter().any(|start| line.starts_with(start));
        if !line.is_empty() && (!goes_on || bullet.is_none() && is_other) {
            return (lines, Some(line));
        }
        is_spaced &= after_gap || line.is_empty();
        (after_gap, has_bullets) = (line.is_empty(), has_bullets || bullet.is_some());
        lines.extend(Some(unmarked(bullet.unwrap_or(line))).filter(|line| !line.is_empty()));
    }
    (lines, None)
}

/// Without Markdown's marks, which inside quotes and between digits are no marks.
fn unmarked(line: &str) -> String {
    let mut plain = String::new();
    for (at, part) in line.split("**").enumerate() {
        let is_power = plain.trim_end().ends_with(|c: char| c.is_ascii_digit())
            && part.trim_start().starts_with(|c: char| c.is_ascii_digit());
        plain += if at > 0 && is_power { "^" } else { "" };
        plain += part;
    }
    let plain = ["[", "]", "_", "*", "<", ">"]
        .iter()
        .fold(plain, |plain, mark| plain.replace(&format!("\\{mark}"), mark));
    let plain = if plain.contains("'`'") { plain } else { plain.replace('`', "") };
    plain.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Copying from a browser turns 10⁵ into `105` and 2³¹ into `231`.
fn restore_powers(line: &str) -> String {
    let pieces: Vec<&str> = line
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .filter_map(|it| std::str::from_utf8(it).ok())
        .collect();
    let power = |at: usize| {
        let (before, after) = (
            at.checked_sub(1).map_or("", |at| pieces[at]),
            pieces.get(at + 1).copied().unwrap_or_default(),
        );
        let is_alone = !before.ends_with(|c| is_word_char(c) || ".'\"".contains(c))
            && !after.starts_with(is_word_char)
            && before != ",";
        let is_decimal = after == "." && at + 2 < pieces.len();
        let less_one = after.trim() == "-" && pieces.get(at + 2) == Some(&"1");
        match pieces[at]
            .parse::<u32>()
            .ok()
            .filter(|_| is_alone && !is_decimal && !before.trim_end().ends_with("=="))?
        {
            102..=109 | 1010..=1018 => Some(format!("10^{}", &pieces[at][2..])),
            231 | 232 | 263 => Some(format!("2^{}", &pieces[at][1..])),
            215 | 216 | 230 | 253 | 264 if less_one => Some(format!("2^{}", &pieces[at][1..])),
            _ => None,
        }
    };
    // In `97 <= code <= 105` the numbers mean what they say.
    let is_near = |at: usize, other: usize| {
        let number = |at: usize| pieces[at].parse::<u32>().ok();
        let is_negative = other > 0 && pieces[other - 1].ends_with('-');
        power(other).is_none()
            && !is_negative
            && number(other)
                .zip(number(at))
                .is_some_and(|(other, own)| (own / 2..own).contains(&other))
    };
    let restored = |at: usize| {
        power(at).filter(|_| line.len() < 500 && !(0..pieces.len()).any(|other| is_near(at, other)))
    };
    (0..pieces.len()).map(|at| restored(at).unwrap_or_else(|| pieces[at].to_owned())).collect()
}

/// The first number in a sentence that is written like 10^-5, 10-5, 10⁻⁵, 1e-5 or 0.00001.
pub fn small_number(sentence: &str) -> Option<f64> {
    let plain = |c: char| {
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁻−"
            .chars()
            .zip("0123456789--".chars())
            .find(|&(raised, _)| raised == c)
            .map_or(c, |(_, plain)| plain)
    };
    let sentence: String = sentence.chars().filter(|c| !"^{(".contains(*c)).map(plain).collect();
    if let Some(decimal) = sentence.split(' ').find(|word| word.starts_with("0.0")) {
        return decimal.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok();
    }
    let rest = sentence.split_once("10-").or_else(|| sentence.split_once("1e-"))?.1;
    format!("1e-{}", rest.split(|c: char| !c.is_ascii_digit()).next()?).parse().ok()
}

/// Reads `lines` as the constraints of `signature`.
pub fn study<T>(function: &Function, lines: &[String], look: impl FnOnce(&Constraints) -> T) -> T {
    let located = |text: &String| Located { text: text.clone(), place: Place::new("", text, 0..0) };
    let lines: Vec<Located> = lines.iter().map(located).collect();
    look(&Constraints::read(&function.input_schema(), &lines))
}

/// Adds what the constraints use but only the text defines, and reports what is not understood.
pub fn complete(page: &Page, function: &Function, import: &mut Import) {
    let lines = &mut import.draft.constraints;
    let unread = |lines: &[String]| study(function, lines, |constraints| constraints.unread.len());
    for definitions in definitions(page, function) {
        let more = [&definitions[..], lines].concat();
        if unread(&more) < unread(lines) {
            import.guesses.push(format!(
                "the constraints need `{}`, which is from the text",
                definitions.join("` and `")
            ));
            *lines = more;
        }
    }
    study(function, lines, |constraints| {
        let line = |(line, _): &(&Located, String)| {
            format!("`stress` will not understand `{}`", text::clip(&line.text, 100))
        };
        import.gaps.extend(constraints.unread.iter().map(line));
        let inputs = page.prose.split("return").next().unwrap_or_default();
        let has = |is_it: fn(&Fact) -> bool| constraints.facts.iter().any(|(fact, _)| is_it(fact));
        for (phrase, is_stated) in [
            ("sorted", has(|it| matches!(it, Fact::Ordered(..)))),
            ("binary search tree", has(|it| matches!(it, Fact::SearchTree(_)))),
        ] {
            let gap = format!(
                "the text says \"{phrase}\" and the constraints do not; add that before trusting \
                 `stress`"
            );
            import.gaps.extend(
                (!is_stated && inputs.contains(phrase) && !lines.is_empty()).then_some(gap),
            );
        }
    });
}

/// Lines that the text may be saying: `edges[i] = [u, v]`, "an m x n grid", "nums of length n".
fn definitions(page: &Page, function: &Function) -> Vec<Vec<String>> {
    let end = page
        .lines
        .iter()
        .position(|line| matches!(label(line), Some((Label::Input, _))))
        .unwrap_or(0);
    let prose = unmarked(&page.lines[..end].join(" "));
    let prose = &prose[..prose.floor_char_boundary(20_000)];
    let words: Vec<&str> = prose
        .split(|c| !is_word_char(c) && c != '×' && c != '*')
        .filter(|word| !word.is_empty())
        .collect();
    let mut found = Vec::new();
    for param in &function.method.params {
        let is_it = |word: &str| text::same_name(word, &param.name);
        let name = words
            .iter()
            .find(|word| is_it(word) && !word.starts_with(char::is_uppercase))
            .copied()
            .unwrap_or(&param.name);
        for (at, _) in prose.match_indices(&format!("{name}[")).take(10) {
            let close = prose[at..]
                .split_once('=')
                .and_then(|(left, right)| Some(left.len() + 2 + right.find([']', ')'])?));
            found.extend(
                close
                    .filter(|&close| close < 120)
                    .map(|close| vec![prose[at..at + close].to_owned()]),
            );
        }
        for (at, _) in words.iter().enumerate().filter(|(_, word)| is_it(word)).take(10) {
            let near = &words[at.saturating_sub(6)..words.len().min(at + 7)];
            found.extend(near.windows(3).filter_map(|three| match *three {
                [rows, "x" | "×" | "*", columns]
                    if matches!(param.ty.item(), Some(Type::Vec(_) | Type::String)) =>
                {
                    Some(vec![
                        format!("{rows} == {name}.length"),
                        format!("{columns} == {name}[i].length"),
                    ])
                }
                ["of", "length" | "size", size]
                | ["of", size, "integers" | "elements" | "positive" | "strings"] => {
                    Some(vec![format!("{size} == {name}.length")])
                }
                _ => None,
            }));
        }
    }
    found
}
