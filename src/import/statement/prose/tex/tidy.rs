//! TeX into a formula as one would type it.

use super::{argument, is_number, split_outside};

const MOST_NESTING: usize = 8;

/// The formula as one would type it, like `1 <= a_i <= 2 * 10^5`. Unknown commands stay.
pub fn tidy(tex: &str) -> String {
    let spaced = rewrite(&without_index_brackets(tex), 0);
    let mut tidy = String::new();
    for word in spaced.split_whitespace() {
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let is_thousands = digits == 3 && tidy.ends_with(|c: char| c.is_ascii_digit());
        let before_sign = tidy.strip_suffix('-').map(str::trim_end);
        let follows_sign = before_sign.is_some_and(|before| {
            before.is_empty() || before.ends_with(['<', '=', '>', '(', '[', ',', ';'])
        });
        let is_joined =
            tidy.ends_with(['(', '[']) || word.starts_with([',', ';', ')', ']', '^', '_']);

        if !(tidy.is_empty() || is_thousands || follows_sign || is_joined) {
            tidy.push(' ');
        }
        tidy += word;
    }

    let parts = tidy.split('|').enumerate();
    let is_paired = tidy.matches('|').count().is_multiple_of(2);
    parts
        .map(|(at, part)| if is_paired && at % 2 == 1 { part.trim() } else { part })
        .collect::<Vec<_>>()
        .join("|")
}

/// `a_{i,j}` for `a[i][j]`.
fn without_index_brackets(tex: &str) -> String {
    let mut written = String::new();
    let mut is_open = false;
    for c in tex.replace("][", ",").chars() {
        let follows_letter = written
            .rsplit(|c: char| !c.is_ascii_alphabetic() && c != '\\')
            .next()
            .is_some_and(|word| word.len() == 1);
        match c {
            '[' if follows_letter => written += "_{",
            ']' if is_open => written.push('}'),
            _ => written.push(c),
        }
        is_open = if c == '[' { follows_letter } else { is_open && c != ']' };
    }
    written
}

fn rewrite(mut tex: &str, depth: usize) -> String {
    if depth > MOST_NESTING {
        return tex.to_owned();
    }

    let mut plain = String::new();
    while let Some(c) = tex.chars().next() {
        let whole = tex;
        tex = &tex[c.len_utf8()..];
        match c {
            '\\' => tex = command(tex, depth, &mut plain),
            '_' | '^' => {
                let digits = tex.bytes().take_while(u8::is_ascii_digit).count();
                // One who types `10^18` means both digits.
                let (inner, rest) =
                    if c == '^' && digits > 1 { tex.split_at(digits) } else { argument(tex) };
                let inner = rewrite(inner, depth + 1).replace(' ', "");
                let is_bare = inner.len() == 1 || (c == '^' && is_number(&inner));
                plain += &if is_bare { format!("{c}{inner}") } else { format!("{c}{{{inner}}}") };
                tex = rest;
            }
            '{' => {
                let (inner, rest) = argument(whole);
                if ["min", "max"].iter().any(|name| plain.trim_end().ends_with(name)) {
                    plain += &format!("({})", rewrite(inner, depth + 1));
                    tex = rest;
                    continue;
                }
                let is_argument =
                    plain.ends_with('}') || plain.rsplit(' ').nth(1).is_some_and(takes_arguments);
                let inner = rewrite(inner, depth + 1);
                match &*inner {
                    ", " => {}
                    _ if is_argument => plain = format!("{}{{{inner}}}", plain.trim_end()),
                    _ => plain += &inner,
                }
                tex = rest;
            }
            '<' | '>' | '!' if tex.starts_with('=') => {
                plain += &format!(" {c}= ");
                tex = &tex[1..];
            }
            '.' if tex.starts_with('.') => {
                plain += " ... ";
                tex = tex.trim_start_matches('.');
            }
            ',' if is_thousands_comma(&plain, tex) => {}
            ',' | ';' => plain.extend([c, ' ']),
            _ => match symbol(c) {
                Some(symbol) => plain += &format!(" {symbol} "),
                None if c.is_whitespace() || c == '~' => plain.push(' '),
                None => plain.push(c),
            },
        }
    }
    plain
}

/// In parentheses, if it has any of the `operators` outside its own.
fn grouped(term: &str, operators: &str) -> String {
    let operators: Vec<char> = operators.chars().collect();
    let term = term.trim();
    let is_simple = split_outside(term, &operators).len() == 1
        && !(operators.contains(&'(') && term.contains('('));
    if is_simple { term.to_owned() } else { format!("({term})") }
}

fn takes_arguments(command: &str) -> bool {
    ["sqrt", "binom", "overline"].iter().any(|name| command.ends_with(name))
}

fn is_thousands_comma(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit()) && after.trim_start().starts_with("000")
}

pub fn symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '≤' | '⩽' | '≦' => "<=",
        '≥' | '⩾' | '≧' => ">=",
        '≠' => "!=",
        '<' => "<",
        '>' => ">",
        '=' => "=",
        '·' | '×' | '⋅' | '*' | '∗' => "*",
        '-' | '−' | '–' => "-",
        '+' => "+",
        '…' | '⋯' => "...",
        '∈' => "\\in",
        _ => return None,
    })
}

/// Writes the command that follows a backslash, and returns the rest.
fn command<'a>(tex: &'a str, depth: usize, plain: &mut String) -> &'a str {
    let letters = tex.bytes().take_while(u8::is_ascii_alphabetic).count();
    let first = tex.chars().next().map_or(0, char::len_utf8);
    let (name, rest) = tex.split_at(letters.max(first));

    let unknown = format!(" \\{name} ");
    *plain += match name {
        "le" | "leq" | "leqslant" => " <= ",
        "ge" | "geq" | "geqslant" => " >= ",
        "ne" | "neq" => " != ",
        "lt" => " < ",
        "gt" => " > ",
        "cdot" | "times" => " * ",
        "dots" | "ldots" | "cdots" | "dotsc" | "dotsb" => " ... ",
        "lvert" | "rvert" | "vert" => "|",
        "ell" => "l",
        "," | ";" | ":" | "!" | " " | "quad" | "space" | "thinspace" => " ",
        "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "displaystyle" | "limits" | "bf"
        | "it" | "rm" => "",
        "mathit" | "mathsf" | "mathrm" | "mathbf" | "text" | "textit" | "textbf" | "textrm"
        | "operatorname" => "",
        "min" | "max" | "gcd" => name,
        "bmod" | "mod" => " mod ",
        "frac" | "dfrac" | "tfrac" if depth < MOST_NESTING => {
            let (above, rest) = argument(rest);
            let (below, rest) = argument(rest);
            let [above, below] = [above, below].map(|part| rewrite(part, depth + 1));
            *plain += &format!("{} / {}", grouped(&above, "+-"), grouped(&below, "+-*/("));
            return rest;
        }
        "{" => "\\{",
        "}" => "\\}",
        "texttt" | "mathtt" | "tt" if depth < MOST_NESTING => {
            let (inner, rest) = argument(rest);
            *plain += &format!("`{}`", inner.replace('\\', ""));
            return rest;
        }
        _ => &unknown,
    };
    rest
}
