//! Formulas that a browser's copy has spread over many lines.
//!
//! Chrome copies a KaTeX formula twice: first one symbol to a line, and then as it is drawn, with
//! each subscript and power on a line of its own. `A_i ≤ 10^9` becomes the lines `𝐴`, `𝑖`, `≤`, `10`,
//! `9`, and then `A `, `i`, a zero-width space, ` ≤10 `, `9` and a space.

/// Ends a subscript or a fraction.
const STRUT: char = '\u{200b}';
/// The stroke through the `=` of `≠`.
const STROKE: char = '\u{e020}';
/// No formula has more symbols, and no symbol more characters.
const MOST_SYMBOLS: usize = 150;
const LONGEST_SYMBOL: usize = 20;
/// No statement is longer, and each of its lines is tried as the start of a formula.
const LONGEST_STATEMENT: usize = 100_000;
const MOST_LINES: usize = 8_000;
const HEADINGS: [&str; 3] = ["Input", "Output", "Constraints"];

/// A copy with each formula on its sentence's line, and each paragraph set apart. The samples are
/// left as they are. `None` if there is nothing to tidy.
pub fn tidy(source: &str) -> Option<String> {
    let source = source.replace("\r\n", "\n");
    let samples = source.find("\nSample Input").or_else(|| source.find("\nExample"))?;
    let (statement, samples) = source.split_at(samples);
    if statement.len() > LONGEST_STATEMENT || statement.lines().count() > MOST_LINES {
        return None;
    }
    let rejoined = rejoin(statement);

    // Unlike Markdown, a copy wraps no lines, so a block's `a_1 b_1` does not go on from the line above.
    let has_bare_block = statement.contains("Standard Input") && !statement.contains(['`', '$']);
    if has_bare_block {
        return Some(rejoined.as_deref().unwrap_or(statement).replace('\n', "\n\n") + samples);
    }
    Some(rejoined? + samples)
}

fn rejoin(statement: &str) -> Option<String> {
    let lines: Vec<&str> = statement.split('\n').collect();
    let is_doubled = |pair: &[&str]| {
        pair[0].parse().is_ok_and(is_italic)
            && (matches!(pair[1], "≤" | "≠")
                || characters(pair[1]).next() == characters(pair[0]).next())
    };
    let has_strut = lines.iter().any(|line| line.starts_with(STRUT));
    let has_power = lines.windows(3).any(|it| it[0].ends_with("10 ") && it[2].starts_with(' '));
    if !(has_strut || has_power || lines.windows(2).any(is_doubled)) {
        return None;
    }

    let mut drawn = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let symbols = symbol_count(&lines[at..]);
        at += symbols;
        match lines[at..] {
            // A fraction that starts a formula has no space before it to be known by.
            [below, above, end, rest, ..]
                if symbols > 0 && end.starts_with(STRUT) && !below.ends_with(' ') =>
            {
                drawn.push(format!(
                    "\\frac{{{above}}}{{{below}}}{}",
                    rest.strip_prefix(' ').unwrap_or(rest)
                ));
                at += 4;
            }
            _ => {
                drawn.push(lines[at].to_owned());
                at += 1;
            }
        }
    }

    Some(with_whole_lines(&with_scripts(&with_unequal_signs(&drawn.join("\n")))))
}

/// Each formula starts a line. It goes on from the line above if that ends in one space or a bracket.
fn with_whole_lines(text: &str) -> String {
    let mut joined = String::new();
    for line in text.split('\n') {
        let is_open = joined.ends_with([' ', '(', '{']) && !joined.ends_with("  ")
            || joined.ends_with("...  ");
        if !joined.is_empty() && (!is_open || HEADINGS.contains(&line)) {
            joined.push('\n');
        }
        joined += line;
    }
    joined
}

fn is_italic(c: char) -> bool {
    matches!(c, '𝐴'..='𝑧' | 'ℎ')
}

/// The characters that both copies of a formula have.
fn characters(line: &str) -> impl Iterator<Item = char> {
    let upright = |c: char| match c {
        '𝐴'..='𝑍' => char::from(b'A' + (c as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (c as u32 - '𝑎' as u32) as u8),
        'ℎ' => 'h',
        '≠' => '=',
        '∣' => '|',
        _ => c,
    };
    line.chars()
        .filter(|c| c.is_alphanumeric() || "≤≥≠<>=∣|+−×,.:…⋯⋮(){}[]/⌊⌋".contains(*c))
        .map(upright)
}

/// How many of the first lines are the symbols of the formula that is drawn after them. The two
/// have the same characters, though a fraction has them in another order.
fn symbol_count(lines: &[&str]) -> usize {
    // "Input" is followed by "Input is given", and is no formula.
    if HEADINGS.contains(&lines[0]) {
        return 0;
    }

    let is_symbol = |line: &&&str| {
        !line.is_empty() && line.len() <= LONGEST_SYMBOL && !line.contains([' ', STRUT, STROKE])
            || **line == "\u{a0}"
    };
    let most = lines.iter().take(MOST_SYMBOLS.min(lines.len() - 1)).take_while(is_symbol).count();

    let copies = |count: usize| {
        let symbols: Vec<char> = lines[..count].iter().flat_map(|line| characters(line)).collect();
        let after = lines[count..].iter().take(2 * MOST_SYMBOLS).flat_map(|line| characters(line));
        let drawn: Vec<char> = after.take(symbols.len()).collect();

        let starts_drawn = !lines[count].starts_with(|c| c == ' ' || c == STRUT || is_italic(c));
        (starts_drawn && !symbols.is_empty()).then_some([symbols, drawn])
    };
    let is_repeated =
        |&count: &usize| copies(count).is_some_and(|[symbols, drawn]| symbols == drawn);
    let is_rearranged = |&count: &usize| {
        copies(count).is_some_and(|[mut symbols, mut drawn]| {
            symbols.sort_unstable();
            drawn.sort_unstable();
            symbols == drawn
        })
    };

    // Dots repeat by themselves, so the longest match is the formula.
    let counts = (1..=most).rev();
    counts.clone().find(is_repeated).or_else(|| counts.clone().find(is_rearranged)).unwrap_or(0)
}

fn with_unequal_signs(text: &str) -> String {
    text.replace(&format!(" \n{STROKE}\n{STRUT}\n ="), "≠").replace(&format!("\n{STROKE}\n="), "≠")
}

/// A script starts after a line that ends in a space, and ends before one that starts with a space.
fn with_scripts(text: &str) -> String {
    let mut pieces = text.split("\n ");
    let mut joined = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let recent = joined.floor_char_boundary(joined.len().saturating_sub(4 * MOST_SYMBOLS));
        match joined[recent..].rfind(" \n").and_then(|at| {
            let (before, script) = joined.split_at(recent + at);
            Some((recent + at, as_tex(before, &script[2..])?))
        }) {
            Some((start, tex)) => joined.replace_range(start.., &tex),
            None => joined += "\n ",
        }
        joined += piece;
    }
    joined
}

fn as_tex(before: &str, script: &str) -> Option<String> {
    let has_base = before.ends_with(|c: char| c.is_alphanumeric() || c == ')');
    let is_strut = |line: &str| line.starts_with(STRUT);
    Some(match script.split('\n').collect::<Vec<_>>()[..] {
        [power] if has_base => format!("^{{{power}}}"),
        [subscript, end] if is_strut(end) => format!("_{{{subscript}}}"),
        [subscript, power, end] if is_strut(end) && has_base => {
            format!("_{{{subscript}}}^{{{power}}}")
        }
        [below, above, end] if is_strut(end) => format!("\\frac{{{above}}}{{{below}}}"),
        _ => return None,
    })
}

#[test]
fn a_stacked_formula_comes_back_to_its_line() {
    for (copy, line) in [
        ("1\n≤\n𝐴\n𝑖\n≤\n1\n0\n9\n1≤A \ni\n\u{200b}\n ≤10 \n9\n ", "1≤A_{i}≤10^{9}"),
        ("𝑁\nN \n𝑀\nM\n:\n:\nin \n𝑆\nS.", "N M\n:\nin S."),
        ("𝑖\n≠\n𝑗\ni\n\u{e020}\n=j", "i≠j"),
        ("M≤ \n2\nN(N−1)\n\u{200b}\n ", "M≤\\frac{N(N−1)}{2}"),
    ] {
        assert_eq!(rejoin(copy).as_deref(), Some(line));
    }
    assert_eq!(rejoin("N \nM\n"), None);
}
