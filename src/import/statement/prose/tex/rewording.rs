//! Small changes to a tidy formula that make it a constraint.

use super::{argument, is_function, is_number, names};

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
