//! One clause that says something of the variables, as the constraints that say the same.

use super::alphabet::{self, Alphabet};
use super::bounds::Bounds;
use super::pattern::{skip, starts, take};
use super::property::{self, Property};
use super::subject::{Aspect, Scope, Subject};
use super::tokens::{Kind, Token};
use super::variables::{Sort, Variable};
use super::{formulas, graphs, sums};

/// What may follow a whole clause.
const BOUNDARY: &str = ",|;|-|:|.|and|but|where|denoting|representing|describing|meaning\
    |indicating|corresponding|that|which|i";
const EVERYWHERE: &str = "[ , ] ( in|for|within each|every|all|any|one|single @case / @in_input \
    / for all|each|every|any [ valid ] i|j )";
const KINDS: &str = "[ single|one ] integer|integers|number|numbers|string|strings|word|words\
    |sequence|character|value";
const COORDINATES: &str = "@is [ located|situated|placed ] at|in @distinct \
    point*|position*|cell*|location*|place* / has|have @distinct coordinates|positions|locations";
const SAME_ROWS: &str = "[ will|may|can ] coincide*|match / @is equal|same|identical \
    / ( @is [ located|situated|placed ] / lie|stand ) at|in|on same|one \
    point|position|place|cell|location|square / has|have|share|occupy same|equal \
    coordinates|position*|location*|cell|point";

type Reader = fn(&mut &[Token], &mut Scope) -> Option<Vec<String>>;
const READERS: &[Reader] = &[
    same_length,
    each_once,
    sums::read,
    formula,
    graphs::read,
    occurrences,
    no_two,
    coprime,
    said_of_subject,
    said_of_topic,
    integers,
];

/// Takes a clause off the start of `tokens`, if the whole of it is understood.
pub fn take_clause(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    READERS.iter().find_map(|reader| {
        let (mut rest, mut changed) = (*tokens, scope.clone());
        let lines = reader(&mut rest, &mut changed)?;
        skip(EVERYWHERE, &mut rest);

        let is_name = |token: &Token| {
            token
                .name()
                .and_then(|name| scope.variables.find(&name))
                .is_some_and(|it| changed.topic.contains(&it))
        };
        let is_listing = rest.first().is_some_and(is_name) && starts("# , ( ... / # )", rest);
        let is_whole = rest.is_empty()
            || is_listing
            || (starts(BOUNDARY, rest) && !starts(", or|if|except|unless|otherwise|when", rest));
        is_whole.then(|| (*tokens, *scope) = (rest, changed)).map(|()| lines)
    })
}

fn formula(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    skip(
        "[ following ] condition|inequality|constraint [ holds ] [ : ] \
         / satisf* [ condition|inequality|constraint ]",
        tokens,
    );
    let formula = tokens.first().filter(|token| token.kind == Kind::Formula)?;
    *tokens = &tokens[1..];
    skip("holds|hold / is|are satisfied|true|met", tokens);
    if skip(
        "[ , ] for [ all|each|every|any ] [ valid ] [ i|j [ ,|and j ] ] \
         [ such that / where / with ]",
        tokens,
    ) {
        if tokens.first().is_some_and(|range| formulas::is_of_indices(&range.text, scope.variables))
        {
            *tokens = &tokens[1..];
        } else if !skip("from|between 1 to|and #", tokens) && !tokens.is_empty() {
            return None;
        }
    }
    Some(formulas::lines(&formula.text, scope.variables))
}

fn integers(tokens: &mut &[Token], _: &mut Scope) -> Option<Vec<String>> {
    let pattern = "{ all|given|input|these|other } _ [ @in_input ] @is integer|integers \
        / { all|given|these } _ [ in|on [ each|same|one ] line|lines ] @is [ not ] separated \
        { by|with|single|one|exactly } space*|whitespace*";
    skip(pattern, tokens).then(Vec::new)
}

fn said_of_topic(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    skip("each [ of them|which ] / all / both", tokens);
    let subject = Subject::of(scope.topic.clone());
    predicate(tokens, &subject, scope)
}

fn said_of_subject(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    let subject = scope.take_subject(tokens)?;
    if skip(COORDINATES, tokens) {
        return Some(vec![distinct_places(&subject.variables, scope)?]);
    }

    let lines = predicate(tokens, &subject, scope)?;
    scope.topic = subject.variables;
    Some(lines)
}

/// One property or several in a row: "is a non-empty string of length n consisting of digits".
fn predicate(tokens: &mut &[Token], subject: &Subject, scope: &Scope) -> Option<Vec<String>> {
    let has_verb = skip("[ each|all|both ] @is / will|must|should|can|may [ only ]", tokens);
    let mut properties = Vec::new();
    if subject.aspect != Aspect::Value {
        let bounds = Bounds::take_size(tokens)?;
        skip("character*|letters", tokens);
        properties.push(if subject.aspect == Aspect::Length {
            Property::Length(bounds)
        } else {
            Property::Magnitude(bounds)
        });
    }

    loop {
        let mut rest = *tokens;
        if has_verb {
            skip(KINDS, &mut rest);
        }
        skip("[ which|that ] [ @is ]", &mut rest);
        let Some(more) = property::take_any(&mut rest)
            .or_else(|| property::take_any(tokens).inspect(|_| rest = *tokens))
        else {
            break;
        };
        properties.extend(more);
        skip("integer|integers|number|numbers|string|strings", &mut rest);
        *tokens = rest;
    }

    let mut lines = Vec::new();
    for property in &properties {
        lines.extend(apply(property, subject, scope)?);
    }
    (!properties.is_empty()).then_some(lines)
}

/// The constraints that say `property` of the subject.
pub fn apply(property: &Property, subject: &Subject, scope: &Scope) -> Option<Vec<String>> {
    let variables: Vec<&Variable> = scope.all(&subject.variables).collect();
    match (property, &variables[..]) {
        (Property::Nothing, _) => Some(Vec::new()),
        (_, []) => None,
        (Property::Distinct, _) if subject.tuple_width.is_some() => {
            let tuple = |names: &[&Variable]| {
                format!("({})", names.iter().map(|it| it.item()).collect::<Vec<_>>().join(", "))
            };
            Some(all_differ(&variables.chunks(subject.tuple_width?).map(tuple).collect::<Vec<_>>()))
        }
        (Property::Distinct, [_, _, ..]) if variables.iter().all(|it| !it.is_list()) => {
            Some(all_differ(&items(&variables)))
        }
        (Property::Distinct, [_, _, ..]) if subject.is_rows => {
            Some(vec![distinct_rows(&variables)?])
        }
        (Property::Distinct | Property::Sorted(_), [_, _, ..]) => None,
        (Property::Within(bounds), _) if bounds.mentions(&subject.variables, scope.variables) => {
            None
        }
        _ => Some(
            variables
                .iter()
                .map(|it| property.lines(it, scope.variables))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        ),
    }
}

pub fn items(variables: &[&Variable]) -> Vec<String> {
    variables.iter().map(|variable| variable.item()).collect()
}

pub fn all_differ(terms: &[String]) -> Vec<String> {
    let with_later =
        |at: usize| terms[at + 1..].iter().map(move |other| format!("{} != {other}", terms[at]));
    (0..terms.len()).flat_map(with_later).collect()
}

/// Of rows like `x_i y_i w_i`, only the coordinates count.
pub fn distinct_rows(variables: &[&Variable]) -> Option<String> {
    let is_coordinate =
        |variable: &&&Variable| matches!(&*variable.name.to_lowercase(), "x" | "y" | "z");
    let coordinates: Vec<&Variable> = variables.iter().filter(is_coordinate).copied().collect();
    let columns = if coordinates.len() > 1 { &coordinates } else { variables };

    let items: Vec<String> = columns.iter().map(|column| column.item()).collect();
    match columns {
        _ if columns.iter().any(|column| column.counts.len() != 1) => None,
        [_] => Some(format!("All {} are distinct.", items[0])),
        _ if columns.len() == 2 || coordinates.len() == 3 => {
            Some(format!("All pairs ({}) are distinct.", items.join(", ")))
        }
        _ => None,
    }
}

fn distinct_places(chosen: &[usize], scope: &Scope) -> Option<String> {
    let line = scope.variables.all[*chosen.first()?].line;
    let columns = scope.variables.on_line(line);
    let columns: Vec<&Variable> = scope.all(&columns).collect();
    let is_place =
        |column: &&Variable| ["x", "y", "z", "r", "c"].contains(&&*column.name.to_lowercase());
    let places: Vec<&Variable> = columns.iter().copied().filter(is_place).collect();
    distinct_rows(if places.is_empty() && columns.len() == 1 { &columns } else { &places })
}

/// "No two points coincide".
fn no_two(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    take("[ there is|are ] no ( two / pair of )", tokens)?;
    let subject = scope.take_subject(tokens)?;
    take(SAME_ROWS, tokens)?;
    match subject.is_rows {
        true => apply(&Property::Distinct, &subject, scope),
        false => Some(vec![distinct_places(&subject.variables, scope)?]),
    }
}

/// "The strings have the same length".
fn same_length(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    const SAME: &str = "( has|have / @is of ) same|equal length|lengths";
    if !starts(SAME, tokens) {
        scope.topic = scope.take_subject(tokens)?.variables;
    }
    take(SAME, tokens)?;

    let strings: Vec<&Variable> = scope.all(&scope.topic).collect();
    let are_single =
        strings.len() > 1 && strings.iter().all(|it| it.sort == Sort::Text && !it.is_list());
    are_single.then(|| {
        strings[1..]
            .iter()
            .map(|other| format!("|{}| = |{}|", other.name, strings[0].name))
            .collect()
    })
}

/// "Each integer from 1 to n occurs exactly once".
fn each_once(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    take("each|every integer|number|value", tokens)?;
    let bounds = Bounds::take(tokens)?;
    take("appears|occurs [ in [ _ ] [ # ] ] exactly once [ in [ _ ] [ # ] ]", tokens)?;

    let [list] = scope.all(&scope.topic).collect::<Vec<_>>()[..] else { return None };
    Property::Permutation(Some(bounds)).lines(list, scope.variables)
}

fn coprime(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    let subject = scope.take_subject(tokens)?;
    take("@is ( coprime / co prime / relatively prime )", tokens)?;
    let [a, b] = subject.variables[..] else { return None };
    Some(vec![format!(
        "gcd({}, {}) = 1",
        scope.variables.all[a].item(),
        scope.variables.all[b].item()
    )])
}

/// "There is at least one `1`","`s` contains exactly one `S`", "there is a query of type 2".
fn occurrences(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    let mut chosen = scope.topic.clone();
    if !skip("there ( is|exists / will be ) / contain*", tokens)
        && !starts("at least / exactly", tokens)
    {
        chosen = scope.take_subject(tokens)?.variables;
        take("contain*|has|have", tokens)?;
    }

    let how_many = if starts("exactly", tokens) { "exactly" } else { "at least" };
    take("( at least / exactly ) one|1", tokens)?;
    if let Some(kind) = super::queries::take_kind(tokens) {
        let name = scope.variables.query_kind(&kind)?;
        return Some(vec![format!("{name} contains {how_many} one {kind}.")]);
    }

    skip("character|letter|digit|cell", tokens);
    let mut counted = vec![(how_many, alphabet::character(tokens.first()?)?)];
    *tokens = &tokens[1..];

    // In "exactly one `A` and one `B`", the second is counted like the first.
    let mut rest = *tokens;
    while skip("( , [ and ] / and ) [ exactly ] one|1 [ character|letter|digit|cell ]", &mut rest) {
        let Some(character) = rest.first().and_then(alphabet::character) else { break };
        let is_exact = tokens[..tokens.len() - rest.len()].iter().any(|it| it.is("exactly"));
        counted.push((if is_exact { "exactly" } else { how_many }, character));
        rest = &rest[1..];
        *tokens = rest;
    }
    skip(
        "[ character ] [ in [ given|this ] string|grid|array|input|field|table|map|sequence|maze ]",
        tokens,
    );

    let [variable] = scope.all(&chosen).collect::<Vec<_>>()[..] else { return None };
    let line = |(how_many, character)| {
        let value = match variable.sort {
            Sort::Text => Alphabet::of([character]).text(),
            _ => Alphabet::of([character]).as_numbers().filter(|_| variable.is_list())?,
        };
        Some(format!("{} contains {how_many} one {value}.", variable.name))
    };
    counted.into_iter().map(line).collect()
}
