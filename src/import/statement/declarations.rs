//! What a statement's own declarations, like `int get(int key)`, say of a class's methods.

use super::bounds::without_markdown;
use super::page::Page;
use crate::base::scan::split_list;
use crate::base::text::{is_word_char, same_name, snake_case};
use crate::model::{Class, Method, Param, Signature, Type};

const MOST_DECLARATIONS: usize = 50;
/// In bytes. It also keeps a type from being nested without end.
const LONGEST_DECLARATION: usize = 300;

/// A type is `None` if it is left out, or is none that gavel has.
struct Declaration {
    name: String,
    params: Vec<(String, Option<Type>)>,
    result: Option<Type>,
}

/// Gives the parameters the names that the constraints will use, and adds the methods that no
/// example calls.
pub fn apply(page: &Page, class: &mut Class) {
    let declarations = page.introduction().iter().filter_map(|line| declaration(line));
    for declaration in declarations.take(MOST_DECLARATIONS) {
        let mut changed = class.clone();
        let mut methods = std::iter::once(&mut changed.constructor).chain(&mut changed.methods);
        match methods.find(|method| same_name(&method.name, &declaration.name)) {
            Some(method) => declaration.name_params(method),
            None if class.methods.iter().any(|method| declaration.abbreviates(method)) => {}
            None => changed.methods.extend(declaration.to_method()),
        }

        // A name may be a keyword of Rust, or be there twice.
        if Signature::parse(&Signature::Class(changed.clone()).to_string()).is_ok() {
            *class = changed;
        }
    }
}

/// The declaration that a line starts with.
fn declaration(line: &str) -> Option<Declaration> {
    let line = without_markdown(line.trim().trim_start_matches(['•', '-', '*', '+', ' ']));
    let (head, rest) = line.split_once('(')?;
    let (list, _) = rest.split_once(')')?;
    if head.len() + list.len() > LONGEST_DECLARATION {
        return None;
    }

    let (name, result) = typed_name(head)?;
    let params = split_list(list).into_iter().filter(|param| !param.trim().is_empty());
    let params: Vec<_> = params.map(typed_name).collect::<Option<_>>()?;

    // `add(int x)` has left out its `void`.
    let is_bare = head.starts_with(char::is_lowercase) && head.chars().all(is_word_char);
    let returns_nothing = is_bare && !params.is_empty() && !line.to_lowercase().contains("return");
    Some(Declaration { name, params, result: result.or(returns_nothing.then_some(Type::Unit)) })
}

/// `int[] nums`, or a name alone.
fn typed_name(written: &str) -> Option<(String, Option<Type>)> {
    let ty = written.trim_end_matches(is_word_char);
    let name = &written[ty.len()..];
    let is_prose = ty.trim().split(' ').count() > 2;
    let is_name = name.starts_with(char::is_alphabetic) && !is_prose;
    is_name.then(|| (snake_case(name), parse_type(ty)))
}

/// The site declares in a mixture of languages.
fn parse_type(written: &str) -> Option<Type> {
    let written = written.trim_matches([' ', '*', '&']);
    if let Some(item) = written.strip_suffix("[]") {
        return parse_type(item).map(Type::vec);
    }
    if let Some(("List" | "vector", item)) = written.split_once('<') {
        return parse_type(item.strip_suffix('>')?).map(Type::vec);
    }

    Some(match &*written.to_lowercase() {
        "void" => Type::Unit,
        "bool" | "boolean" => Type::Bool,
        "int" | "integer" => Type::I32,
        "long" | "long long" => Type::I64,
        "double" | "float" => Type::Float,
        "char" | "character" => Type::Char,
        "string" => Type::String,
        "treenode" => Type::Tree,
        "listnode" => Type::List,
        _ => return None,
    })
}

impl Declaration {
    /// Like `inc(k, val)` in the text, for what the examples call `increment`.
    fn abbreviates(&self, method: &Method) -> bool {
        let rest = method.name.strip_prefix(&self.name);
        rest.is_some_and(|rest| !rest.contains('_') && rest.len() > 3)
            && !self.params.is_empty()
            && self.params.len() == method.params.len()
    }

    fn name_params(&self, method: &mut Method) {
        if method.params.len() == self.params.len() {
            for (param, (name, _)) in method.params.iter_mut().zip(&self.params) {
                param.name.clone_from(name);
            }
        }
    }

    /// `None` unless it has all of its types.
    fn to_method(&self) -> Option<Method> {
        let param = |(name, ty): &(String, Option<Type>)| {
            Some(Param { name: name.clone(), ty: ty.clone()?, mutable: false })
        };
        Some(Method {
            name: self.name.clone(),
            params: self.params.iter().map(param).collect::<Option<_>>()?,
            result: self.result.clone()?,
            is_guess: false,
        })
    }
}
