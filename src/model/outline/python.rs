//! The outline of Python source.

use super::{Declaration, Outline, Parameter, after_quoted, bracketed, split_list};
use crate::base::text::is_word_char;
use crate::model::Type;
use crate::model::method::MOST_PARAMETERS;
use crate::model::types::MOST_DEPTH;

pub fn python(source: &str) -> Outline {
    let mut outline = Outline::default();
    // The class being read, and the indentation of its members once that is known.
    let mut class: Option<(String, Option<usize>)> = None;
    let (mut is_static, mut is_generated) = (false, false);
    for line in logical_lines(source).lines().filter(|line| !line.trim().is_empty()) {
        let statement = line.trim_start();
        let indent = line.len() - statement.len();
        if indent == 0 {
            class =
                statement.strip_prefix("class ").map(|rest| (leading_name(rest).to_owned(), None));
            if let Some((name, _)) = &class {
                outline.start_class(name, statement);
                // A decorator may add a constructor.
                outline
                    .functions
                    .extend(is_generated.then(|| unseen(Some(name.clone()), "__init__")));
            }
            is_generated = statement.starts_with('@');
        }
        let owner = match &mut class {
            _ if indent == 0 => None,
            Some((name, members)) => match *members.get_or_insert(indent) == indent {
                true => Some(name.clone()),
                false => continue,
            },
            None => continue,
        };
        if let Some(definition) = statement.strip_prefix("def ") {
            outline.functions.extend(function(definition, owner, is_static));
        } else if let Some((name, value)) =
            statement.split_once('=').map(|(name, value)| (name.trim(), value.trim()))
            && name == leading_name(name)
            && (value.starts_with("lambda")
                || outline.functions.iter().any(|known| known.name == value))
        {
            outline.functions.push(unseen(owner, name));
        }
        is_static =
            statement.starts_with('@') && (is_static || statement.starts_with("@staticmethod"));
    }
    outline
}

/// A function that has no `def`, so that it is found only by its name, and may take anything.
fn unseen(owner: Option<String>, name: &str) -> Declaration {
    let any = Parameter { name: String::new(), ty: String::new(), optional: true };
    Declaration {
        owner,
        name: name.to_owned(),
        params: vec![any; MOST_PARAMETERS],
        ..Declaration::default()
    }
}

fn leading_name(text: &str) -> &str {
    text.trim_start().split(|c| !is_word_char(c)).next().unwrap_or_default()
}

/// The source without comments, with lines inside brackets joined. Of quoted text only words
/// survive, and only short ones, which is enough for a quoted type.
fn logical_lines(mut rest: &str) -> String {
    let (mut code, mut depth) = (String::new(), 0_usize);
    while let Some(c) = rest.chars().next() {
        if let Some(quote) =
            ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote))
        {
            let after = after_quoted(&rest[quote.len()..], quote);
            let quoted = rest[..rest.len() - after.len()].trim_matches(['"', '\'']);
            let brackets = quoted.matches('[').count() == quoted.matches(']').count();
            let is_type = brackets
                && quoted.len() < 60
                && quoted.chars().all(|c| is_word_char(c) || "[]".contains(c));
            code += if is_type { quoted } else { "_" };
            rest = after;
            continue;
        }
        rest = &rest[c.len_utf8()..];
        match c {
            '#' => rest = &rest[rest.find('\n').unwrap_or(rest.len())..],
            '\\' => rest = rest.trim_start_matches('\r').strip_prefix('\n').unwrap_or(rest),
            '\n' if depth > 0 => code.push(' '),
            _ => code.push(c),
        }
        depth =
            (depth + usize::from("([{".contains(c))).saturating_sub(usize::from(")]}".contains(c)));
    }
    code
}

fn function(definition: &str, owner: Option<String>, is_static: bool) -> Option<Declaration> {
    let name = leading_name(definition).to_owned();
    let (list, rest) = bracketed(&definition[definition.find('(')?..], ['(', ')']);
    let receiver = owner.is_some() && !is_static;
    let parameter = |text: &str| {
        let declaration = text.split('=').next().unwrap_or(text);
        let (name, ty) = declaration.split_once(':').unwrap_or((declaration, ""));
        let optional = text.contains('=') || text.starts_with('*');
        Parameter { name: name.trim().to_owned(), ty: ty.trim().to_owned(), optional }
    };
    let params = split_list(list).into_iter().filter(|param| !matches!(*param, "/" | "*"));
    let result = rest.split(':').next()?.trim().trim_start_matches("->").trim().to_owned();
    let params = params.skip(receiver.into()).map(parameter).collect();
    Some(Declaration { owner, public: !name.starts_with('_'), name, receiver, params, result })
}

/// The type that an annotation stands for, taking `int` as `i32` and `str` as `String`.
pub fn python_type(text: &str) -> Option<Type> {
    let words: Vec<&str> =
        text.split(|c| !is_word_char(c)).filter(|word| !word.is_empty()).collect();
    let depth = words.iter().filter(|word| word.eq_ignore_ascii_case("list")).count();
    let noise = ["List", "list", "Optional", "typing", "None"];
    let inner =
        match words.iter().copied().filter(|word| !noise.contains(word)).collect::<Vec<_>>()[..] {
            _ if depth > MOST_DEPTH => return None,
            [] if words == ["None"] => Type::Unit,
            ["bool"] => Type::Bool,
            ["int"] => Type::I32,
            ["float"] => Type::Float,
            ["str"] => Type::String,
            ["ListNode"] => Type::List,
            ["TreeNode"] => Type::Tree,
            _ => return None,
        };
    Some((0..depth).fold(inner, |item, _| Type::vec(item)))
}
