//! A statement's formulas as one would type them: `1 <= N <= 2 * 10^5`.

/// What TeX's commands stand for. Any other stays as it is.
const COMMANDS: [(&str, &str); 23] = [
    ("le leq leqq leqslant", " <= "),
    ("ge geq geqq geqslant", " >= "),
    ("ne neq", " != "),
    ("not", " !"),
    ("lt", " < "),
    ("gt", " > "),
    ("times cdot ast", " * "),
    ("dots ldots cdots dotsc dotsb", "..."),
    ("vdots", ":"),
    ("lvert rvert vert mid |", "|"),
    (", ; : quad qquad space", " "),
    ("! left right big Big bigl bigr displaystyle limits rm it bf ( )", ""),
    ("min", "min"),
    ("max", "max"),
    ("gcd", "gcd"),
    ("bmod mod", " mod "),
    ("in", " in "),
    ("ell", "l"),
    ("lfloor", " floor("),
    ("lceil", " ceil("),
    ("rfloor rceil", ")"),
    ("{ lbrace", "{"),
    ("} rbrace", "}"),
];

/// These only choose a font for what follows in braces.
const FONTS: [&str; 10] = [
    "mathrm",
    "mathit",
    "mathbf",
    "text",
    "textrm",
    "textit",
    "textbf",
    "operatorname",
    "rm",
    "mbox",
];

/// What is in backquotes is left alone.
pub fn typed(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '`' => {
                let end = rest.find('`').map_or(0, |end| end + 1);
                plain += &format!("`{}", &rest[..end]);
                rest = &rest[end..];
            }
            '\\' => rest = command(rest, &mut plain),
            '^' | '_' => {
                plain.push(c);
                rest = bare_script(c, rest, &mut plain);
            }
            '$' => {}
            '≤' | '≦' | '⩽' => plain += " <= ",
            '≥' | '≧' | '⩾' => plain += " >= ",
            '≠' => plain += " != ",
            '＜' => plain += " < ",
            '＞' => plain += " > ",
            '∈' => plain += " in ",
            '⌊' => plain += " floor(",
            '⌈' => plain += " ceil(",
            '⌋' | '⌉' | '）' => plain.push(')'),
            '（' => plain.push('('),
            '×' | '⋅' | '·' => plain += " * ",
            '−' => plain.push('-'),
            '∣' => plain.push('|'),
            '…' | '⋯' => plain += "...",
            '⋮' => plain.push(':'),
            _ => plain.push(c),
        }
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Writes the command that `text` starts with, and gives what follows it.
fn command<'a>(text: &'a str, plain: &mut String) -> &'a str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let first = text.chars().next().map_or(0, char::len_utf8);
    let (name, rest) = text.split_at(letters.max(first));

    if name.ends_with("frac")
        && let Some((above, after)) = group(rest)
        && let Some((below, after)) = group(after)
    {
        *plain += &format!("({} / {})", dividend(above), divisor(below));
        return after;
    }

    if let Some((inner, after)) = plain_group(rest) {
        if FONTS.contains(&name) {
            *plain += inner;
            return after;
        }
        if matches!(name, "texttt" | "mathtt") {
            *plain += &format!("`{inner}`");
            return after;
        }
        if name == "hspace" {
            plain.push(' ');
            return after;
        }
    }

    match COMMANDS.iter().find(|(names, _)| names.split(' ').any(|known| known == name)) {
        Some((_, meaning)) => *plain += meaning,
        None if name.trim().is_empty() => plain.push(' '),
        None => *plain += &format!("\\{name}"),
    }
    rest
}

/// What is above a fraction's line, in brackets unless it is one product.
fn dividend(above: &str) -> String {
    let above = typed(above);
    let mut depth = 0;
    let is_sum = above.chars().any(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && "+-".contains(c)
    });
    if is_sum { format!("({above})") } else { above }
}

fn divisor(below: &str) -> String {
    if below.len() == 1 { below.to_owned() } else { format!("({})", typed(below)) }
}

/// The text between the braces that `text` starts with, if it is short, and what follows.
fn group(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 100;

    let inner = text.strip_prefix('{')?;
    let mut depth = 1;
    let (end, _) = inner.char_indices().take(LONGEST).find(|&(_, c)| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

/// The text between the braces that `text` starts with, if it holds no more TeX, and what follows.
fn plain_group(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('{')?;
    let (inner, rest) = inner.split_at(inner.find(['{', '}', '\\'])?);
    Some((inner, rest.strip_prefix('}')?))
}

/// Writes `10^{18}` and `A_{i}` without their braces, unless something follows that would join them.
fn bare_script<'a>(mark: char, text: &'a str, plain: &mut String) -> &'a str {
    let Some((inner, rest)) = plain_group(text) else { return text };
    let is_number = !inner.is_empty() && inner.bytes().all(|byte| byte.is_ascii_digit());
    let is_simple = inner.len() == 1 || is_number && mark == '^';
    if !is_simple || rest.starts_with(|c: char| c.is_alphanumeric() || "+-".contains(c)) {
        return text;
    }

    *plain += inner;
    rest
}

#[test]
fn tex_becomes_what_one_would_type() {
    for (tex, plain) in [
        (r"$1\leq A_{i}\le 2\times 10^{18}$", "1 <= A_i <= 2 * 10^18"),
        (r"$\mathrm{case}_{1}\ \ldots\ A_{i,j}$", "case_1 ... A_{i,j}"),
        (r"$S$ has `$` or $\texttt{a}$, $\sum 2^{k}-1$", r"S has `$` or `a`, \sum 2^{k}-1"),
    ] {
        assert_eq!(typed(tex), plain);
    }
}
