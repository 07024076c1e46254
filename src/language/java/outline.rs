//! Finds what Java source declares, without compiling it.
//!
//! It reads only the top-level types and their members, and never fails on what it does not know.
//! Whatever it misses, the compiler reports.

use std::ops::Range;

use crate::base::scan::{bracketed, split_list, words};
use crate::base::text::is_word_char;
use crate::language::entry::add_class;
use crate::language::masking::{self, find_word};
use crate::model::outline::{Declaration, Outline, Parameter};

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
const MODIFIERS: [&str; 9] = [
    "public",
    "protected",
    "private",
    "static",
    "final",
    "abstract",
    "synchronized",
    "default",
    "strictfp",
];

#[derive(Default)]
pub struct SourceFile {
    /// A member that is `static` has no `receiver`.
    pub outline: Outline,
    /// The type that the file must be named after.
    pub public_type: Option<String>,
    /// The classes that its own extend.
    pub bases: Vec<String>,
    /// Where its `package` line is.
    package: Option<Range<usize>>,
    /// Whether any class, however deep, has a static field that can change or hold something that can.
    pub has_static_state: bool,
}

pub fn read(source: &str) -> SourceFile {
    let code = without_annotations(&masking::code_only(source, None));
    let mut file =
        SourceFile { has_static_state: has_static_state(&code), ..SourceFile::default() };
    if let Some(start) = find_word(&code, "package").next() {
        file.package = code[start..].find(';').map(|length| start..start + length + 1);
    }

    for (head, body) in declarations(&code) {
        let Some((name, heading)) = type_heading(head) else { continue };
        if words(head).any(|word| word == "public") {
            file.public_type.get_or_insert_with(|| name.to_owned());
        }
        file.bases
            .extend(words(heading).skip_while(|&word| word != "extends").nth(1).map(str::to_owned));

        add_class(&mut file.outline, name, heading);
        let members = declarations(body).filter(|(head, _)| type_heading(head).is_none());
        file.outline.functions.extend(members.filter_map(|(head, body)| method(head, body, name)));
    }
    file
}

/// C++, C#, TypeScript and others start a class as Java does.
pub fn of_stub(source: &str) -> Option<Outline> {
    let code = masking::code_only(source, None);
    let is_foreign = |word: &str| {
        ["function", "fun", "func", "def", "constructor", "string", "bool", "IList"].contains(&word)
    };
    let is_java =
        code.contains("public ") && !code.contains("public:") && !words(&code).any(is_foreign);

    // A solution that extends a class of the site's has hidden functions, which no plain signature gives it.
    let file = is_java.then(|| read(source))?;
    file.bases.iter().all(|base| file.outline.has_type(base)).then_some(file.outline)
}

impl SourceFile {
    /// The class to start a program from. Where several could be, it is the public one, or `Main`.
    pub fn main_class(&self) -> Option<&str> {
        let is_main =
            |method: &&Declaration| method.name == "main" && !method.receiver && method.takes(1);
        let owners = self
            .outline
            .functions
            .iter()
            .filter(is_main)
            .filter_map(|method| method.owner.as_deref());
        owners.min_by_key(|&owner| (self.public_type.as_deref() != Some(owner), owner != "Main"))
    }

    /// A package would put the classes out of reach of those that call them. Every line keeps its number.
    pub fn without_package(&self, source: &str) -> String {
        let mut source = source.to_owned();
        if let Some(line) = self.package.clone() {
            source.replace_range(line.clone(), &masking::blanked(&source[line]));
        }
        source
    }
}

/// What stands before each `;` or pair of braces, and what is between the braces.
fn declarations(mut code: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let at = code.find([';', '{'])?;
        let head = code[..at].trim();
        let body;
        (body, code) = match code[at..].starts_with('{') {
            true => bracketed(&code[at..], ['{', '}']),
            false => ("", &code[at + 1..]),
        };
        Some((head, body))
    })
}

/// The name of the type that `head` declares, and all of it from the keyword on.
fn type_heading(head: &str) -> Option<(&str, &str)> {
    let heading = without_modifiers(head).trim_start_matches("sealed ");
    let keyword =
        TYPE_KEYWORDS.iter().find(|keyword| heading.split_whitespace().next() == Some(keyword))?;
    let name =
        heading[keyword.len()..].trim_start().split(|c| !is_word_char(c) && c != '$').next()?;
    (!name.is_empty()).then_some((name, heading))
}

fn without_modifiers(mut head: &str) -> &str {
    while let Some((first, rest)) = head.split_once(char::is_whitespace)
        && MODIFIERS.contains(&first)
    {
        head = rest.trim_start();
    }
    head
}

fn without_annotations(code: &str) -> String {
    let mut plain = String::with_capacity(code.len());
    let mut rest = code;
    while let Some(at) = rest.find('@') {
        plain += &rest[..at];
        let mut after = rest[at + 1..].trim_start_matches(|c| is_word_char(c) || c == '.');
        if after.starts_with('(') {
            after = bracketed(after, ['(', ')']).1;
        }
        plain += &masking::blanked(&rest[at..rest.len() - after.len()]);
        rest = after;
    }
    plain + rest
}

/// The type in a declaration, and the name at its end.
fn split_name(declaration: &str) -> (&str, &str) {
    let before = declaration.trim_end().trim_end_matches(is_word_char);
    (before.trim(), declaration[before.len()..].trim())
}

fn method(head: &str, body: &str, owner: &str) -> Option<Declaration> {
    let open = head.find('(')?;
    let (result, name) = split_name(without_modifiers(&head[..open]));
    let is_constructor = name == owner && result.is_empty();
    if name.is_empty()
        || result.contains(['=', ')', '.']) && !result.starts_with("java.")
        || result.is_empty() && !is_constructor
    {
        return None;
    }

    let has = |modifier: &str| words(&head[..open]).any(|word| word == modifier);
    Some(Declaration {
        owner: Some(owner.to_owned()),
        name: name.to_owned(),
        public: has("public"),
        receiver: !has("static"),
        params: split_list(bracketed(&head[open..], ['(', ')']).0)
            .into_iter()
            .map(parameter)
            .collect(),
        result: result.to_owned(),
        body: body.into(),
    })
}

/// Brackets may follow the name, as in `int nums[]`.
fn parameter(text: &str) -> Parameter {
    let declaration = text.trim_end_matches(['[', ']', ' ']);
    let (ty, name) = split_name(without_modifiers(declaration));
    let ty = ty.replace("...", "[]") + &text[declaration.len()..].replace(' ', "");
    Parameter { name: name.to_owned(), ty, optional: false }
}

fn has_static_state(code: &str) -> bool {
    const UNCHANGING: [&str; 7] = ["int", "long", "double", "char", "boolean", "short", "String"];
    find_word(code, "static").any(|at| {
        let rest = &code[at..];
        let Some(end) = rest.find(['=', ';', '(', '{']) else { return false };
        let head = &rest[..end];

        let is_field =
            rest[end..].starts_with(['=', ';']) && !code[..at].trim_end().ends_with("import");
        let is_final = head.contains("final") || code[..at].trim_end().ends_with("final");
        let is_constant = is_final
            && !head.contains(['[', '<'])
            && words(head).any(|word| UNCHANGING.contains(&word));
        is_field && !is_constant
    })
}
