//! Lists of the forms that a query can have: "`1 x`: add x", "`2 l r`: print the sum".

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
    /// Where it ends in its sentence.
    end: usize,
}

/// Whether the first sentence is a form, and another one is too.
pub fn are_listed(sentences: &[Sentence]) -> bool {
    let mut forms = sentences.iter().map(form);
    forms.next().flatten().is_some() && forms.any(|form| form.is_some())
}

/// The forms, and the role of each sentence.
pub fn read(sentences: &[Sentence], variables: &mut Variables) -> (Vec<Line>, Vec<Role>) {
    let (mut lines, mut roles) = (Vec::new(), Vec::new());
    for sentence in sentences {
        let Some(form) = form(sentence) else {
            roles.push(Role { line: variables.line, ..Role::default() });
            continue;
        };

        variables.line += 1;
        let line = variables.line;
        let add = |written| variables.add(Variable { written, line, ..Variable::default() });
        let added: Vec<usize> = form.names.into_iter().map(add).collect();

        lines.push(
            [Cell::Literal(form.literal)]
                .into_iter()
                .chain(added.iter().map(|&it| Cell::Single(it)))
                .collect(),
        );
        let mention = Mention { span: 0..form.end, variables: added, properties: Vec::new() };
        roles.push(Role { line, start: Some(0), mentions: vec![mention], is_promised: false });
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

fn form(sentence: &Sentence) -> Option<Form> {
    let tokens = &sentence.tokens;
    let start = prefix(LEAD, tokens).map_or(0, |lead| lead.length);
    let shown =
        tokens[start..].iter().take_while(|token| matches!(token.kind, Kind::Term | Kind::Quote));
    let end = start + shown.clone().count();

    let mut words = shown.flat_map(|token| token.text.split_whitespace());
    let literal = words.next()?.to_owned();
    let names: Vec<Name> = words.map(Name::parse).collect::<Option<_>>()?;

    let is_literal = tex::is_number(&literal)
        || tokens[start].kind == Kind::Quote
        || literal.starts_with(['+', '-', '?', '!']);
    let is_set_off = sentence.is_bullet || !names.is_empty();
    (is_literal && is_set_off && names.len() <= MOST_NAMES).then_some(Form { literal, names, end })
}
