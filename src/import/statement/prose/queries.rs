//! Lists of the forms that a query can have: "`1 x`: add x", "`2 l r`: print the sum".

use std::ops::Range;

use super::layout::{Cell, Line};
use super::outline::{Mention, Role};
use super::pattern::{prefix, skip, take};
use super::sentence::Sentence;
use super::tex::{self, Name};
use super::tokens::{Kind, Token};
use super::variables::{Variable, Variables};

const MOST_NAMES: usize = 8;
const LEAD: &str = "[ query|operation|event|type { of|first|second|third|type|1|2|3 } [ :|- ] \
    [ has|have|is|looks { given|following|form|format|like|as|in|: } ] ]";

struct Form {
    literal: String,
    names: Vec<Name>,
    /// Where it is in its sentence.
    span: Range<usize>,
}

/// Whether the first sentence has a form, and there is another one too.
pub fn are_listed(sentences: &[Sentence]) -> bool {
    let counts: Vec<usize> = sentences.iter().map(|sentence| forms(sentence).len()).collect();
    counts.first().is_some_and(|&first| first > 0) && counts.iter().sum::<usize>() > 1
}

/// The forms, and the role of each sentence.
pub fn read(sentences: &[Sentence], variables: &mut Variables) -> (Vec<Line>, Vec<Role>) {
    let (mut lines, mut roles) = (Vec::new(), Vec::new());
    let first_own = variables.all.len();
    for sentence in sentences {
        let forms = forms(sentence);
        variables.line += usize::from(!forms.is_empty());

        // A name that a form does not bound by itself is the same in all the forms.
        let first_here = variables.all.len();
        let mut variable_for = |written: Name| {
            let is_bounded =
                sentence.formulas().any(|formula| tex::mentions(&formula.text, &written.base));
            let shared = variables
                .find(&written)
                .filter(|&it| it >= if is_bounded { first_here } else { first_own });
            shared.unwrap_or_else(|| {
                variables.add(Variable { written, line: variables.line, ..Variable::default() })
            })
        };

        let mut mentions = Vec::new();
        for form in forms {
            let own: Vec<usize> = form.names.into_iter().map(&mut variable_for).collect();
            lines.push(
                [Cell::Literal(form.literal)]
                    .into_iter()
                    .chain(own.iter().map(|&it| Cell::Single(it)))
                    .collect(),
            );
            mentions.push(Mention { span: form.span, variables: own, properties: Vec::new() });
        }
        let start = mentions.first().map(|first| first.span.start);
        roles.push(Role { line: variables.line, start, mentions, is_promised: false });
    }
    variables.has_queries = true;
    (lines, roles)
}

/// The 2 of "query of type 2" or "query of the second type".
pub fn take_kind(tokens: &mut &[Token]) -> Option<String> {
    let mut rest = *tokens;
    take("[ of ] _ ( of|with|has / [ will ] is|be of )", &mut rest)?;
    let kind = match take("type #", &mut rest) {
        Some(kind) => kind.into_iter().next()?,
        None => {
            let place = ["first type", "second type", "third type", "fourth type"]
                .into_iter()
                .position(|it| skip(it, &mut rest));
            (place? + 1).to_string()
        }
    };
    skip("[ exists / is present ] [ @in_input ]", &mut rest);
    *tokens = rest;
    Some(kind)
}

/// Those that a sentence quotes, as in `either "1 x" or "2 l r"`, or else the one that it starts
/// with.
fn forms(sentence: &Sentence) -> Vec<Form> {
    let tokens = &sentence.tokens;
    let quotes = (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Quote);
    let quoted: Vec<Form> = quotes
        .filter_map(|at| form(tokens, at..at + 1))
        .filter(|form| !form.names.is_empty())
        .collect();
    if quoted.len() > 1 {
        return quoted;
    }

    let start = prefix(LEAD, tokens).map_or(0, |lead| lead.length);
    let shown =
        tokens[start..].iter().take_while(|token| matches!(token.kind, Kind::Term | Kind::Quote));
    let leading = form(tokens, start..start + shown.count());
    leading.filter(|form| sentence.is_bullet || !form.names.is_empty()).into_iter().collect()
}

fn form(tokens: &[Token], span: Range<usize>) -> Option<Form> {
    let shown = &tokens[span.clone()];
    let mut words = shown.iter().flat_map(|token| token.text.split_whitespace());
    let literal = words.next()?.to_owned();
    let names: Vec<Name> = words.map(Name::parse).collect::<Option<_>>()?;

    let is_literal = tex::is_number(&literal)
        || shown[0].kind == Kind::Quote
        || literal.starts_with(['+', '-', '?', '!']);
    (is_literal && names.len() <= MOST_NAMES).then_some(Form { literal, names, span })
}
