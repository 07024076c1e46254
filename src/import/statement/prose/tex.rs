//! A formula's text: tidying its TeX, finding its names, and cutting it into single constraints.

use std::ops::Range;

const RELATIONS: [&str; 7] = ["<=", ">=", "!=", "<", ">", "=", "\\in "];
const MOST_NESTING: usize = 8;

/// A name as a statement writes it: `a_{i,j}` has the base `a` and the subscript `i,j`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

impl Name {
    /// The name that is the whole of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, span) = names(text).into_iter().next()?;
        (span == (0..text.len())).then_some(name)
    }

    pub fn is_index(&self) -> bool {
        self.subscript.is_empty() && matches!(&*self.base, "i" | "j")
    }

    /// Whether they are one variable, as `a` and `a_i` are, but not `x_1` and `x_2`.
    pub fn is_same(&self, other: &Self) -> bool {
        let labels = [self.label(), other.label()];
        self.base == other.base && (labels[0] == labels[1] || labels.contains(&String::new()))
    }

    /// The last part of the subscript: the `m` of `a_m`, `a_{i,m}` or `a_{im}`.
    pub fn place_in_row(&self) -> &str {
        match split_outside(&self.subscript, &[','])[..] {
            [_, .., last] => last,
            _ => self
                .subscript
                .strip_prefix('i')
                .filter(|rest| rest.starts_with(char::is_alphanumeric))
                .unwrap_or(&self.subscript),
        }
    }

    /// The part of the subscript that tells the name from its fellows: the `2` of `x_2` or `x_{i,2}`.
    pub fn label(&self) -> String {
        let is_index = |part: &str| part.chars().all(|c| "ij".contains(c));
        let parts = self.subscript.split(',').filter(|part| !is_index(part));
        let label: String =
            parts.flat_map(str::chars).filter(char::is_ascii_alphanumeric).collect();
        let digits = label.trim_matches(['i', 'j']);
        if is_number(digits) { digits.to_owned() } else { label }
    }
}

pub fn subscripted(base: &str, subscript: &str) -> String {
    match subscript.chars().count() {
        0 => base.to_owned(),
        1 => format!("{base}_{subscript}"),
        _ => format!("{base}_{{{}}}", subscript.replace(' ', "")),
    }
}

pub fn is_function(word: &str) -> bool {
    matches!(word, "min" | "max" | "gcd" | "lcm" | "mod" | "log" | "abs")
}

pub fn mentions(formula: &str, name: &str) -> bool {
    names(formula).iter().any(|(own, span)| own.base == name || formula[span.clone()] == *name)
}

/// What follows a `\sum`, less the limits that are written on it.
pub fn without_limits(mut term: &str) -> &str {
    while let Some(limit) = term.trim_start().strip_prefix(['_', '^']) {
        term = argument(limit).1;
    }
    term.trim()
}

/// With `a_i` for each listing like `a_1, a_2, ..., a_n`.
pub fn without_listings(formula: &str) -> String {
    let Some(dots) = formula.find(", ...") else { return formula.to_owned() };
    let all = names(formula);
    let Some((last, after)) = all.iter().find(|(_, span)| span.start > dots) else {
        return formula.to_owned();
    };
    let start = all
        .iter()
        .find(|(name, _)| name.base == last.base)
        .map_or(after.start, |(_, span)| span.start);
    format!("{}{}_i{}", &formula[..start], last.base, &formula[after.end..])
}

/// `15 * 10^4` for `1.5 * 10^5`, so that a bound on integers is one too.
pub fn without_mantissas(formula: &str) -> String {
    let rewritten = || {
        let (before, after) = formula.split_once('.')?;
        let (decimals, power) =
            after.split_once(" * 10^").filter(|(decimals, _)| is_number(decimals))?;
        let (exponent, rest) = power.split_at(power.bytes().take_while(u8::is_ascii_digit).count());
        let exponent = exponent.parse::<usize>().ok()?.checked_sub(decimals.len())?;
        Some(format!("{before}{decimals} * 10^{exponent}{rest}"))
    };
    rewritten().unwrap_or_else(|| formula.to_owned())
}

/// With the `*` that `2n` and `n(n - 1)` leave out. Subscripts stay as they are.
pub fn with_products(formula: &str) -> String {
    let mut written = String::new();
    let mut depth = 0;
    for c in formula.chars() {
        let before = written.trim_end();
        let word = before
            .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '\\')
            .next()
            .unwrap_or_default();
        let is_factor = !word.is_empty() && !is_function(word) && !word.starts_with('\\');
        let is_product = match c {
            '(' => is_factor || before.ends_with([')', '}']),
            _ => {
                c.is_ascii_alphabetic()
                    && (is_number(word) && before.len() == written.len() || written.ends_with(')'))
            }
        };
        if is_product && depth == 0 {
            written = format!("{before} * ");
        }

        depth += i32::from(c == '{') - i32::from(c == '}');
        written.push(c);
    }
    written
}

/// `n - 1` for `(n - 1)`.
pub fn without_parentheses(term: &str) -> &str {
    let inner = term.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|inner| !inner.contains(['(', ')'])).unwrap_or(term)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The names in a tidy formula, but for those inside subscripts.
pub fn names(text: &str) -> Vec<(Name, Range<usize>)> {
    let word_end = |from: usize| {
        text[from..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(text.len(), |at| from + at)
    };

    let mut found = Vec::new();
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        if c == '\\' {
            at = word_end(at);
        } else if c == '`' {
            at = text[at..].find('`').map_or(text.len(), |end| at + end + 1);
        } else if c.is_ascii_alphabetic() {
            at = word_end(at);
            at += text[at..].bytes().take_while(|&byte| byte == b'\'').count();
            let base = text[start..at].replace('\'', "p");
            let (subscript, rest) =
                text[at..].strip_prefix('_').map_or(("", &text[at..]), argument);
            at = text.len() - rest.len();
            found.push((Name { base, subscript: subscript.to_owned() }, start..at));
        }
    }
    found
}

/// The group or the one character that `text` starts with, and what follows it.
fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (open, close) = match text.chars().next() {
        Some('{') => ('{', '}'),
        Some('(') => ('(', ')'),
        other => return text.split_at(other.map_or(0, char::len_utf8)),
    };

    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == open) - i32::from(c == close);
        if depth == 0 {
            return (&text[1..at], &text[at + 1..]);
        }
    }
    (&text[1..], "")
}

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

pub fn has_relation(text: &str) -> bool {
    RELATIONS.iter().any(|relation| text.contains(relation))
}

/// `text`, cut at those of the `marks` that are outside any brackets and quotes.
pub fn split_outside<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        match c {
            '`' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && marks.contains(&c) => {
                parts.push(text[start..at].trim());
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// The constraints in a formula. `1 <= u, v <= n, u != v` has two.
pub fn constraints(formula: &str) -> Vec<String> {
    let mut found = Vec::new();
    for part in split_outside(formula, &[';']) {
        let pieces: Vec<&str> =
            split_outside(part, &[',']).into_iter().filter(|it| !it.is_empty()).collect();
        let mut start = 0;
        for end in 1..=pieces.len() {
            let chain = pieces[start..end].join(", ");
            if end == pieces.len() || ends_here(&chain, &pieces[end..]) {
                found.push(chain);
                start = end;
            }
        }
    }
    found
}

/// Whether the comma between `chain` and the pieces `after` it ends a constraint, or joins two names.
fn ends_here(chain: &str, after: &[&str]) -> bool {
    let Some(related) = after.iter().find(|piece| has_relation(piece)) else { return false };
    if !has_relation(chain) {
        return false;
    }

    let is_relation = |c| "<>=!".contains(c);
    let last = chain.rsplit(is_relation).next().unwrap_or_default();
    let first = after[0].split(is_relation).next().unwrap_or_default().trim();
    let is_open = |operand: &str| !names(operand).is_empty() || operand.contains("...");
    if !is_open(last) || !is_open(first) || !related.contains('<') || !chain.contains('<') {
        return true;
    }

    let is_repeated = names(chain).iter().any(|(_, span)| chain[span.clone()] == *first);
    let is_plain = |operand: &str| {
        operand.split(',').all(|it| Name::parse(it.trim().trim_matches('|')).is_some())
    };
    let has_both_bounds = chain.matches('<').count() > 1;
    has_both_bounds
        && (is_repeated
            || first.starts_with('|')
            || !is_plain(last)
            || !is_plain(first)
            || related.matches('<').count() > 1)
}
