//! What can be said of a variable in words: "distinct", "from 1 to n", "of length n".

use super::alphabet::Alphabet;
use super::bounds::Bounds;
use super::pattern::{skip, starts, take};
use super::tex;
use super::tokens::Token;
use super::variables::{Sort, Variable, Variables};

#[derive(Clone, Debug)]
pub enum Property {
    /// Like "separated by spaces", which the format already says.
    Nothing,
    Within(Bounds),
    Magnitude(Bounds),
    Length(Bounds),
    /// Positive or non-negative, which a formula usually says too.
    Least(&'static str),
    Characters(Alphabet),
    Distinct,
    /// By the relation between neighbours.
    Sorted(&'static str),
    Permutation(Option<Bounds>),
    /// The rest of a line that starts with a number's name.
    Says(String),
    NoLeadingZeros,
}

const NOTHING: &str = "separated|delimited|divided by|with { single|one|exactly } [ white ] \
    space*|whitespace* [ character* ] / separated / nonempty / not empty / inclusive* \
    / integer|integers / one per line / per line / on|in single|one|separate|same line* \
    / not necessar* @distinct / without [ any ] quotes / [ written|given ] in decimal \
    notation|representation|form|system / in arbitrary|any order";
const PERMUTATION: &str = "[ form*|represent*|denot*|describ*|contain* ] \
    [ elements|numbers|values|description of ] \
    { valid|correct|given|initial|original|first|second|starting } permutation|permutations";
const UNSPACED: &str = "[ written|given ] [ in row ] without [ any ] \
    space*|separator*|delimiter* [ or any other separator* ] [ between them ] / with no space* \
    / not separated by space*";
const ORDERS: &[(&str, &str)] = &[
    ("nondecreasing|nondescending|nondecrease", "<="),
    ("nonincreasing|nonascending|nonincrease", ">="),
    ("[ strict* ] increasing|ascending|increase", "<"),
    ("[ strict* ] decreasing|descending|decrease", ">"),
];

/// Takes one phrase off the start of `tokens`. "Of n lowercase letters" has two properties.
pub fn take_any(tokens: &mut &[Token]) -> Option<Vec<Property>> {
    let readers = [of_text, of_list, of_number];
    readers.into_iter().find_map(|reader| {
        let mut rest = *tokens;
        let properties = reader(&mut rest)?;
        *tokens = rest;
        Some(properties)
    })
}

fn of_text(tokens: &mut &[Token]) -> Option<Vec<Property>> {
    if skip(NOTHING, tokens) || skip(UNSPACED, tokens) {
        return Some(vec![Property::Nothing]);
    }
    if skip(
        "( without / with|has|have|contain* no / does not have|contain ) [ any|extra ] leading \
         zero*",
        tokens,
    ) {
        return Some(vec![Property::NoLeadingZeros]);
    }
    if skip("[ of|with|has|have|having|whose ] [ its ] length|lengths|size [ of|is|are ]", tokens) {
        let length = Bounds::take_size(tokens)?;
        skip("character*|letters", tokens);
        return Some(vec![Property::Length(length)]);
    }

    let mut properties = Vec::new();
    let has_verb = skip(
        "[ only ] ( consist*|consit*|composed|made|built|comprised [ only|up|entirely|solely ] \
         [ of|from ] / contain*|has|have|with|of ) [ only ]",
        tokens,
    );
    let mut counted = *tokens;
    if let Some(length) = Bounds::take_size(&mut counted)
        && starts(
            "{ lowercase|uppercase|small|capital|english|latin|decimal|binary|and|or } \
             character*|letter*|digit*|bits|zeros|bracket*|parenthes*",
            counted,
        )
        && !starts("and|or", counted)
        && (has_verb || starts("character*|letters long", counted) || length.least != length.most)
    {
        properties.push(Property::Length(length));
        *tokens = counted;
    }

    if !has_verb
        && properties.is_empty()
        && !skip("either / one of [ following|these ] [ # ]", tokens)
        && !is_choice(tokens)
    {
        return None;
    }
    match Alphabet::take(tokens) {
        // The list goes on with something that is no character, like the 15 of "4, 8, 15".
        Some(_) if starts(",|or|and #", tokens) && tokens[1].text.parse::<i64>().is_ok() => {
            return None;
        }
        // "Contains `a`" says that there is one, and not that there is no other.
        Some(alphabet) if alphabet.len() == 1 && alphabet.text().starts_with('`') => return None,
        Some(alphabet) => properties.push(Property::Characters(alphabet)),
        None if properties.is_empty() => return None,
        None => _ = skip("character*|letter*|bracket*", tokens),
    }
    skip("[ long ] [ , ] inclusive* / long", tokens);
    Some(properties)
}

/// Whether it starts like "`a` or `b`", or "a lowercase letter".
fn is_choice(tokens: &[Token]) -> bool {
    let is_character = |token: &Token| super::alphabet::character(token).is_some();
    let is_listed = matches!(tokens, [first, next, ..] if is_character(first) && next.is("or|,"));
    is_listed || starts("lowercase|uppercase|small|capital|digit|digits|dot", tokens)
}

fn of_list(tokens: &mut &[Token]) -> Option<Vec<Property>> {
    if skip("@distinct", tokens) {
        return Some(vec![Property::Distinct]);
    }
    if skip(PERMUTATION, tokens) {
        if tokens.first().is_some_and(|token| token.name().is_some()) {
            *tokens = &tokens[1..];
        }
        skip("[ of length|size # / of # elements|integers|numbers ] [ itself ]", tokens);
        let mut rest = *tokens;
        skip("of [ all ] [ integers|numbers ]", &mut rest);
        let listed = take("# ( to|through|... / , [ 1|2 , ] ... , ) #", &mut rest);
        let bounds = listed
            .map(|ends| Bounds::between(&ends[0], &ends[1]))
            .or_else(|| Bounds::take(&mut rest));
        if bounds.is_some() {
            *tokens = rest;
        }
        return Some(vec![Property::Permutation(bounds)]);
    }

    skip("[ given|sorted|listed|ordered|arranged|written|go|follow ] [ in [ order of ] ]", tokens);
    let (_, relation) = ORDERS.iter().find(|(words, _)| skip(words, tokens))?;
    skip("order", tokens);
    Some(vec![Property::Sorted(relation)])
}

fn of_number(tokens: &mut &[Token]) -> Option<Vec<Property>> {
    let property = if let Some(bounds) = Bounds::take(tokens) {
        match skip("by|in [ their|its ] absolute value*", tokens) {
            true => Property::Magnitude(bounds),
            false => Property::Within(bounds),
        }
    } else if skip("with|has|have absolute value* [ that|which ]", tokens) {
        Property::Magnitude(Bounds::take(tokens)?)
    } else if skip("[ strictly ] positive|natural", tokens) {
        Property::Least("1")
    } else if skip("nonnegative", tokens) {
        Property::Least("0")
    } else if skip("nonzero", tokens) {
        Property::Says("!= 0".to_owned())
    } else if let Some(divisor) = take("divisible by # / multiple of #", tokens) {
        Property::Says(format!("is a multiple of {}.", divisor[0]))
    } else if let Some(values) = take(
        "[ either / equal to ] # { , # } [ , ] or # / one of [ following ] [ _ ] [ : ] # , # \
         { , # } [ [ , ] or|and # ]",
        tokens,
    ) {
        Property::Says(format!("is {}.", crate::base::text::or_list(&values)))
    } else if let Some(base) = take("power of #", tokens) {
        Property::Says(format!("is a power of {}.", base[0]))
    } else {
        let word = &tokens.first().filter(|token| token.is("even|odd|prime"))?.text;
        skip("even|odd|prime [ number*|integer*|modul* ]", tokens);
        Property::Says(format!("is {word}."))
    };
    Some(vec![property])
}

impl Property {
    pub fn allows_only_digits(&self) -> bool {
        matches!(self, Self::Characters(alphabet) if alphabet.as_numbers().is_some())
    }

    /// The constraints that say it of `variable`, or `None` if it cannot be said of that.
    pub fn lines(&self, variable: &Variable, variables: &Variables) -> Option<Vec<String>> {
        let item = variable.item();
        let name = &variable.name;
        let line = match (self, variable.sort, &variable.counts[..]) {
            (Self::Nothing, ..) => return Some(Vec::new()),
            (Self::Within(bounds), Sort::Number | Sort::Real, _) => bounds.line(&item, variables),
            (Self::Magnitude(bounds), Sort::Number | Sort::Real, _) => {
                bounds.line(&format!("|{item}|"), variables)
            }
            (Self::Least(least), Sort::Number, _) => format!("{least} <= {item}"),
            (Self::Says(rest), Sort::Number, _) => format!("{item} {rest}"),
            (Self::Characters(alphabet), Sort::Number, _) => {
                format!("{item} is {}.", alphabet.as_numbers()?)
            }
            (Self::NoLeadingZeros, Sort::Number, _) => return Some(Vec::new()),
            (Self::Length(length), Sort::Number, [.., count])
                if length.most.as_ref() == Some(count) =>
            {
                return Some(Vec::new());
            }

            (Self::Within(bounds), Sort::Text, _) => {
                let [least, most] = [&bounds.least, &bounds.most]
                    .map(|end| end.as_ref()?.parse::<char>().ok().filter(char::is_ascii_digit));
                let digits = least?..=most?;
                let is_of_digits =
                    variable.is_always(|word| word.chars().all(|c| digits.contains(&c)));
                is_of_digits
                    .then(|| format!("{item} consists of {}.", Alphabet::of(digits).text()))?
            }
            (Self::Length(bounds), Sort::Text, _) => bounds.line(&format!("|{item}|"), variables),
            (Self::Characters(alphabet), Sort::Text, _) => {
                format!("{item} consists of {}.", alphabet.text())
            }
            (Self::NoLeadingZeros, Sort::Text, _) => {
                format!("{item} has no leading zeros.")
            }

            (Self::Distinct, _, [_, ..]) => format!("All {item} are distinct."),
            (Self::Sorted(relation), Sort::Number, [_]) => {
                let order = match *relation {
                    "<" => "strictly increasing",
                    ">" => "strictly decreasing",
                    "<=" => "non-decreasing",
                    _ => "non-increasing",
                };
                format!("{name} is sorted in {order} order.")
            }
            (Self::Permutation(bounds), Sort::Number, [count]) => match bounds {
                Some(Bounds { least: Some(least), most: Some(most) }) if tex::is_number(least) => {
                    format!("{name} is a permutation of {least}, ..., {most}.")
                }
                Some(_) => return None,
                None if variable.seen.iter().any(|word| word == "0") => {
                    format!("{name} is a permutation of 0, ..., {count} - 1.")
                }
                None => format!("{name} is a permutation of 1, ..., {count}."),
            },
            _ => return None,
        };
        Some(vec![line])
    }
}
