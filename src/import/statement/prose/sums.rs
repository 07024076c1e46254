//! Bounds on sums: "the sum of n over all test cases does not exceed 10^5".

use super::pattern::{skip, starts, take};
use super::subject::{Aspect, Scope};
use super::tex;
use super::tokens::{Kind, Token};
use super::variables::{Sort, Variable};

const OVER_CASES: &str = "[ , ] [ taken|summed|specified|given ] \
    over|across|among|for|in|on|of|from|through*|overall|amongst|between { all|every|of|given } \
    [ # ] ( @cases / queries|games|rounds|arrays|datasets / input data sets ) \
    { @in_input / of input [ data ] / in|of|within one|single|each|given test|input } [ , ] \
    / [ , ] @in_input / overall / in total";
const IN_ONE_CASE: &str = "[ , ] in|for|within|per [ each|every|one|single|any ] test case";
const RELATIONS: &[(&str, &str)] = &[
    ("[ @is ] @at_most #", "is at most"),
    ("@is [ strictly ] less|smaller than #", "is less than"),
    ("[ @is ] @at_least #", "is at least"),
    ("( @is [ exactly / equal [ to ] ] / equals [ to ] ) #", "is equal to"),
];

pub fn read(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    let mut is_over_cases = skip(OVER_CASES, tokens);
    let mut terms = Vec::new();
    let mut is_in_one_case = false;
    loop {
        terms.extend(take_sum(tokens, scope, terms.is_empty())?);
        is_in_one_case |= skip(IN_ONE_CASE, tokens);
        is_over_cases |= skip(OVER_CASES, tokens);
        if !skip("[ , ] and / , [ as well as ] / as well as", tokens) {
            break;
        }
    }

    skip("[ , ] [ each|both ]", tokens);
    let mut limits = vec![take_limit(tokens, scope)?];
    let mut rest = *tokens;
    if skip("[ , ] and|but", &mut rest)
        && let Some(other) = take_limit(&mut rest, scope)
    {
        limits.push(other);
        *tokens = rest;
    }
    skip("[ characters ] [ each|both / as well / too ]", tokens);
    is_in_one_case |= skip(IN_ONE_CASE, tokens);
    is_over_cases |= skip(OVER_CASES, tokens);

    // What follows with no subject of its own is about the sum, which no other clause can say.
    scope.topic.clear();

    let mut lines = Vec::new();
    for (relation, limit) in limits {
        // Where it is not said, a bound on all the cases together is the safer reading.
        let is_safer = !is_in_one_case && relation == "is at most" && tex::names(&limit).is_empty();
        if scope.variables.has_cases && (is_over_cases || is_safer) {
            lines.extend(
                terms.iter().map(|term| {
                    format!("The sum of {term} over all test cases {relation} {limit}.")
                }),
            );
        } else if terms.iter().all(|term| !term.contains('_')) {
            lines.push(format!("{} {} {limit}", terms.join(" + "), sign(relation)));
        } else {
            lines.push(format!("The sum of {} {relation} {limit}.", terms.join(" + ")));
        }
    }
    Some(lines)
}

/// A relation as a constraint words it, and what the sum is compared with.
fn take_limit(tokens: &mut &[Token], scope: &Scope) -> Option<(&'static str, String)> {
    let (limit, relation) =
        RELATIONS.iter().find_map(|(words, relation)| Some((take(words, tokens)?, *relation)))?;
    let limit = scope.variables.respell(&limit[0]);
    Some(match relation {
        "is less than" => ("is at most", format!("{limit} - 1")),
        _ => (relation, limit),
    })
}

fn sign(relation: &str) -> &'static str {
    match relation {
        "is at most" => "<=",
        "is at least" => ">=",
        _ => "=",
    }
}

/// The terms of "the sum of n and m" or "the total length of the strings".
fn take_sum(tokens: &mut &[Token], scope: &Scope, is_first: bool) -> Option<Vec<String>> {
    let is_named = skip(
        "[ their ] ( [ total|overall ] sum|sums|summation [ of ] \
         / total|summary|combined|overall [ of ] )",
        tokens,
    );
    if let Some(term) = tokens.first().and_then(|token| token.text.strip_prefix("\\sum")) {
        *tokens = &tokens[1..];
        return Some(vec![scope.variables.respell(tex::without_limits(term))]);
    }
    if let Some(listed) =
        tokens.first().filter(|token| token.kind == Kind::Term && token.text.contains("+ ... +"))
    {
        *tokens = &tokens[1..];
        return Some(vec![
            scope.variables.all[*scope.variables.used_in(&listed.text).first()?].item(),
        ]);
    }
    if !is_named {
        return take_terms(tokens, scope).filter(|_| !is_first);
    }

    let mut rest = *tokens;
    skip(
        "{ all|of|value|values|integers|numbers|given|products } \
         { string|strings|length|lengths|of|all }",
        &mut rest,
    );
    if let Some(terms) = take_terms(&mut rest, scope) {
        skip("value|values", &mut rest);
        *tokens = rest;
        return Some(terms);
    }
    if let Some(count) = take_counted(tokens, scope) {
        return Some(vec![count]);
    }

    let (variables, aspect) = if starts("length|lengths does|is", tokens) {
        *tokens = &tokens[1..];
        (scope.topic.clone(), Aspect::Length)
    } else {
        scope.take_subject(tokens).map(|subject| (subject.variables, subject.aspect))?
    };
    let term = |variable: &Variable| match (aspect, variable.sort, variable.counts.last()) {
        (Aspect::Length, Sort::Text, _) => Some(format!("|{}|", variable.item())),
        (Aspect::Length, _, count) => count.cloned(),
        (Aspect::Value, Sort::Number, _) => Some(variable.item()),
        _ => None,
    };
    let terms: Vec<String> = scope.all(&variables).map(term).collect::<Option<_>>()?;
    Some(if aspect == Aspect::Length { vec![terms.join(" + ")] } else { terms })
}

fn take_terms(tokens: &mut &[Token], scope: &Scope) -> Option<Vec<String>> {
    let mut terms = Vec::new();
    let mut rest = *tokens;
    while let Some(term) = rest.first().filter(|token| token.kind == Kind::Term) {
        let used = scope.variables.used_in(&term.text);
        let is_text =
            term.name().is_some() && scope.all(&used).any(|variable| variable.sort == Sort::Text);
        let respelled = scope.variables.respell(&term.text);
        if scope.variables.used_in(&respelled).is_empty() && used.is_empty() {
            return None;
        }
        terms.push(if is_text { format!("|{respelled}|") } else { respelled });

        rest = &rest[1..];
        *tokens = rest;
        if !skip(", / [ , ] and", &mut rest) {
            break;
        }
    }
    (!terms.is_empty()).then_some(terms)
}

/// "The total number of vertices" is the sum of the number that counts them.
fn take_counted(tokens: &mut &[Token], scope: &Scope) -> Option<String> {
    let mut rest = *tokens;
    take("number|numbers|amount of", &mut rest)?;
    let noun = rest.first()?;
    let counters = scope
        .variables
        .so_far(|it| !it.is_list() && it.is_called("number") && it.is_called(&noun.text));
    let [counter] = counters[..] else { return None };
    *tokens = &rest[1..];
    Some(scope.variables.all[counter].item())
}
