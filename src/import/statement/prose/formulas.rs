//! A statement's formula, as constraints in the format's names.

use super::alphabet::Alphabet;
use super::tex;
use super::variables::{Sort, Variable, Variables};
use crate::base::text;

pub fn lines(formula: &str, variables: &Variables) -> Vec<String> {
    let mut lines = Vec::new();
    for part in tex::constraints(formula) {
        if is_of_indices(&part, variables) {
            continue;
        }
        let special = membership(&part, variables)
            .or_else(|| digit_range(&part, variables))
            .or_else(|| sum(&part, variables));
        let each = || {
            for_each_label(&part, variables)
                .into_iter()
                .map(|it| ordinary(&it, variables))
                .collect()
        };
        lines.extend(special.unwrap_or_else(each));
    }
    lines
}

/// Whether it only says what `i` and `j` range over, as `1 <= i <= n` does.
pub fn is_of_indices(formula: &str, variables: &Variables) -> bool {
    let names = tex::names(formula);
    let is_index = |name: &tex::Name| name.is_index() && variables.find(name).is_none();
    let is_size = |name: &tex::Name| variables.find(name).is_some_and(|it| variables.is_size(it));
    let has_index = formula.split(['<', '>', '=']).any(|side| {
        side.split(',').all(|part| {
            tex::Name::parse(part.trim_matches([' ', '!'])).is_some_and(|name| is_index(&name))
        })
    });
    has_index
        && tex::has_relation(formula)
        && names.iter().all(|(name, _)| is_index(name) || is_size(name))
}

fn named<'a>(text: &str, variables: &'a Variables) -> Option<Vec<&'a Variable>> {
    let find = |name: &str| Some(&variables.all[variables.find(&tex::Name::parse(name)?)?]);
    tex::split_outside(text, &[',']).into_iter().map(find).collect()
}

/// `a_i \in \{0, 1\}`, or `x \in [1, n]`.
fn membership(formula: &str, variables: &Variables) -> Option<Vec<String>> {
    let (names, set) = formula.split_once("\\in ")?;
    let named = named(names, variables)?;
    if let Some((least, most)) =
        set.strip_prefix('[').and_then(|set| set.strip_suffix(']')?.split_once([',', ';']))
    {
        return Some(vec![variables.respell(&format!("{least} <= {} <={most}", names.trim()))]);
    }

    let members = tex::split_outside(set.trim().strip_prefix("\\{")?.strip_suffix("\\}")?, &[',']);
    let members: Vec<&str> =
        members.into_iter().map(|member| member.trim_matches(['`', '\'', '"'])).collect();
    let line = |variable: &&Variable| {
        let item = variable.item();
        match (variable.sort, &members[..]) {
            (Sort::Number, [least, .., "...", most]) => {
                format!("{least} <= {item} <= {}", variables.respell(most))
            }
            (Sort::Text, _) if members.iter().all(|member| member.len() == 1) => {
                format!("{item} consists of {}.", Alphabet::of(members.concat().chars()).text())
            }
            _ if members.iter().all(|member| member.parse::<i64>().is_ok()) => {
                format!("{item} is {}.", text::or_list(&members))
            }
            _ => format!(
                "{item} is {}.",
                text::or_list(&members.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>())
            ),
        }
    };
    Some(named.iter().map(line).collect())
}

/// `0 <= a_i <= 1`, where the digits have no spaces between them.
fn digit_range(formula: &str, variables: &Variables) -> Option<Vec<String>> {
    let [least, names, most] = formula.split(" <= ").collect::<Vec<_>>()[..] else { return None };
    let (least, most): (char, char) = (least.parse().ok()?, most.parse().ok()?);
    let named = named(names, variables)?;

    let is_digits = least.is_ascii_digit()
        && most.is_ascii_digit()
        && named.iter().all(|it| it.sort == Sort::Text);
    let line = |variable: &&Variable| {
        format!("{} consists of {}.", variable.item(), Alphabet::of(least..=most).text())
    };
    is_digits.then(|| named.iter().map(line).collect())
}

/// `\sum n <= 10^5`, or `a_1 + a_2 + ... + a_n = m`.
fn sum(formula: &str, variables: &Variables) -> Option<Vec<String>> {
    let mut sides = tex::split_outside(formula, &['<', '=']);
    sides.retain(|side| !side.is_empty());
    let ([term, limit] | [_, term, limit]) = sides[..] else { return None };

    let term = match term.strip_prefix("\\sum") {
        Some(term) => variables.respell(tex::without_limits(term)),
        None if term.contains("+ ... +") => variables.all[*variables.used_in(term).first()?].item(),
        None => return None,
    };
    let is_of_list = term.contains('_');
    let over = if variables.has_cases && (!is_of_list || tex::names(limit).is_empty()) {
        " over all test cases"
    } else {
        ""
    };
    let limit = variables.respell(limit);

    let mut lines = vec![match formula.rsplit_once(' ').is_some() && formula.contains('<') {
        true if formula.contains("< ") => return None,
        true => format!("The sum of {term}{over} is at most {limit}."),
        false => format!("The sum of {term} is equal to {limit}."),
    }];
    if let [least, _, _] = sides[..] {
        lines.push(format!("The sum of {term} is at least {}.", variables.respell(least)));
        lines.truncate(if is_of_list { 2 } else { 1 });
    }
    Some(lines)
}

/// Where the variables are `x_1` and `x_2`, a formula with `x_i` is about each of them.
fn for_each_label(formula: &str, variables: &Variables) -> Vec<String> {
    let is_open = |name: &tex::Name| name.label().is_empty() && variables.find(name).is_none();
    let open: Vec<_> = tex::names(formula).into_iter().filter(|(name, _)| is_open(name)).collect();
    let is_labelled = |it: &&Variable| {
        it.line == variables.line
            && open.first().is_some_and(|(name, _)| name.base == it.written.base)
    };

    let with_label = |variable: &Variable| {
        let mut labelled = formula.to_owned();
        for (name, span) in open.iter().rev() {
            labelled.replace_range(
                span.clone(),
                &tex::subscripted(&name.base, &variable.written.subscript),
            );
        }
        labelled
    };
    let all: Vec<String> = variables.all.iter().filter(is_labelled).map(with_label).collect();
    if all.is_empty() { vec![formula.to_owned()] } else { all }
}

fn ordinary(formula: &str, variables: &Variables) -> String {
    let names = tex::names(formula);
    if let [(a, _), (b, _)] = &names[..]
        && a.base == b.base
        && (&*a.subscript, &*b.subscript) == ("i", "j")
        && formula.contains("!=")
    {
        return format!("All {} are distinct.", variables.respell(&tex::subscripted(&a.base, "i")));
    }
    variables.respell(&tex::without_listings(formula))
}
