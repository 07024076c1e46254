//! Finds what Go source declares at its top level, without compiling it. It never fails on what it
//! does not know. Whatever it misses, the compiler reports.

use std::ops::Range;

use crate::base::scan::{bracketed, split_list, words};
use crate::base::text::is_word_char;
use crate::language::masking;
use crate::model::harness::hidden::HiddenFunction;
use crate::model::outline::{Declaration, Outline, Parameter};

/// The site's name for a function that makes an object. It counts as a member of that object's type.
pub const CONSTRUCTOR: &str = "Constructor";

#[derive(Default)]
pub struct SourceFile {
    pub outline: Outline,
    /// Without comments and quoted text.
    pub code: String,
    /// The names of its top-level functions, types, variables and constants.
    pub names: Vec<String>,
    pub imports: Vec<Import>,
    /// Whether it has a variable or an `init` at its top level.
    pub has_globals: bool,
    /// Where its `package` clause is.
    package: Range<usize>,
    /// Where its `func main` is, whole.
    main: Option<Range<usize>>,
}

pub struct Import {
    /// What the file calls the package.
    pub name: String,
    pub path: String,
}

pub fn read(source: &str) -> SourceFile {
    let code = masking::code_only(source, Some('`'));
    let mut file = SourceFile::default();

    let mut start = 0;
    for statement in statements(&code) {
        let span = start + statement.len() - statement.trim_start().len()
            ..start + statement.trim_end().len();
        start += statement.len();
        let (keyword, rest) = split_word(statement);
        match keyword {
            "package" => file.package = span,
            "import" => file.imports.extend(imports(&source[span.start + keyword.len()..start])),
            "func" => file.add_function(rest, span),
            "type" | "var" | "const" => file.add_names(keyword, rest),
            _ => {}
        }
    }
    SourceFile { code, ..file }
}

/// A `//go:build ignore` lets many programs share a folder, and `go run` passes over it. Every line keeps its place.
pub fn without_build_constraints(source: &str) -> String {
    let code = masking::code_only(source, Some('`'));
    let (comments, rest) = source.split_at(code.len() - code.trim_start().len());
    comments.replace("//go:build", "//        ").replace("// +build", "//       ") + rest
}

impl SourceFile {
    pub fn is_main_package(&self) -> bool {
        words(&self.code[self.package.clone()]).eq(["package", "main"])
    }

    /// The site may pass the hidden functions to one that returns the solution. Here each such closure
    /// is a function, whose name is the call that makes it.
    pub fn closures_over(&self, hidden: &[&HiddenFunction]) -> Option<Outline> {
        let is_maker = |maker: &&Declaration| {
            maker.params.len() == hidden.len()
                && maker.params.iter().all(|param| param.ty.starts_with("func"))
        };
        let names = Vec::from_iter(hidden.iter().map(|it| &*it.method.name)).join(", ");
        let closure = |maker: &Declaration| {
            let made = function(&format!("closure{}", maker.result.strip_prefix("func")?))?;
            Some(Declaration { name: format!("{}({names})", maker.name), ..made })
        };

        let makers = self.outline.functions.iter().filter(is_maker);
        let functions: Vec<Declaration> = makers.filter_map(closure).collect();
        let is_found = !hidden.is_empty() && !functions.is_empty();
        is_found.then(|| Outline { functions, ..Outline::default() })
    }

    fn add_function(&mut self, definition: &str, span: Range<usize>) {
        let Some(function) = function(definition) else { return };
        if !function.receiver {
            self.names.push(function.name.clone());
        }
        match (&*function.name, function.receiver) {
            ("main", false) => self.main = Some(span),
            ("init", false) => self.has_globals = true,
            _ => self.outline.functions.push(function),
        }
    }

    fn add_names(&mut self, keyword: &str, rest: &str) {
        self.has_globals |= keyword == "var";

        let rest = rest.trim_start();
        let group = if rest.starts_with('(') { bracketed(rest, ['(', ')']).0 } else { rest };
        for statement in statements(group) {
            let names = statement.split('=').next().unwrap_or_default().split(',');
            let names = names.take(if keyword == "type" { 1 } else { usize::MAX });
            for name in names.map(|name| split_word(name).0).filter(|name| !name.is_empty()) {
                self.names.push(name.to_owned());
                self.outline.types.extend((keyword == "type").then(|| name.to_owned()));
            }
        }
    }

    /// To be a part of another program: with no `package` clause, and a `main` that is never called.
    /// Everything keeps its line and its column.
    pub fn as_part(&self, source: &str) -> String {
        let mut source = source.to_owned();
        if let Some(at) =
            self.main.clone().and_then(|span| Some(span.start + self.code[span].find("main")?))
        {
            source.replace_range(at..at + "main".len(), "_   ");
        }
        source
            .replace_range(self.package.clone(), &masking::blanked(&source[self.package.clone()]));
        source
    }

    /// The site has its own `package` clause and `main`.
    pub fn for_site(&self, source: &str) -> String {
        let mut source = self.as_part(source);
        source.replace_range(self.package.clone(), "");
        source.trim_start().to_owned()
    }
}

/// Together they are all of `code`. Each ends with a line or a semicolon that is in no brackets.
fn statements(code: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    code.split_inclusive(move |c| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        matches!(c, '\n' | ';') && depth == 0
    })
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()))
}

/// Each has the name that stands before its quoted path, or else the last part of that.
fn imports(declaration: &str) -> Vec<Import> {
    let pieces: Vec<&str> = declaration.split('"').collect();
    let import = |pair: &[&str]| {
        let before = pair[0].rsplit(['\n', '(', ';']).next().unwrap_or_default();
        let mut parts = pair[1]
            .rsplit('/')
            .skip_while(|part| part.starts_with('v') && part[1..].parse::<u32>().is_ok());
        let name = words(before).next().or_else(|| parts.next()).unwrap_or_default();
        (!before.contains("//")).then(|| Import { name: name.to_owned(), path: pair[1].to_owned() })
    };
    pieces.chunks_exact(2).filter_map(import).collect()
}

/// `definition` is what follows `func`.
fn function(definition: &str) -> Option<Declaration> {
    let mut rest = definition.trim_start();
    let mut owner = None;
    if rest.starts_with('(') {
        let receiver;
        (receiver, rest) = bracketed(rest, ['(', ')']);
        owner = words(receiver.split('[').next()?).next_back();
    }

    let (name, rest) = split_word(rest);
    let (list, rest) = bracketed(&rest[rest.find('(')?..], ['(', ')']);
    let body_at = rest.replace("interface{", "interface ").replace("struct{", "struct ").find('{');
    let (result, body) = rest.split_at(body_at.unwrap_or(rest.len()));

    // A result may have a name, as in `(count int)`.
    let result = match result
        .trim()
        .strip_prefix('(')
        .map(|rest| parameters(rest.trim_end_matches(')')))
        .as_deref()
    {
        Some([only]) => only.ty.clone(),
        _ => result.trim().to_owned(),
    };
    let made = (name == CONSTRUCTOR).then(|| result.trim_start_matches('*'));
    Some(Declaration {
        receiver: owner.is_some(),
        owner: owner.or(made).map(str::to_owned),
        name: name.to_owned(),
        public: true,
        params: parameters(list),
        result: result.clone(),
        body: body.into(),
    })
}

/// In `a, b int`, both have the type. With no names at all, each item is a type.
fn parameters(list: &str) -> Vec<Parameter> {
    let items = split_list(list);
    let has_names = items.iter().any(|item| {
        !split_word(item).0.is_empty() && split_word(item).1.starts_with([' ', '\t', '[', '*'])
    });

    let mut params = Vec::new();
    let mut last_type = "";
    for item in items.into_iter().rev() {
        let (name, ty) = if has_names { split_word(item) } else { ("", item) };
        if !ty.trim().is_empty() {
            last_type = ty.trim();
        }
        params.push(Parameter { name: name.to_owned(), ty: last_type.to_owned(), optional: false });
    }
    params.reverse();
    params
}
