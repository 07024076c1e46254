//! Hidden functions, where a statement says enough of what they return.

use super::sketch::Sketch;
use super::statement::Statement;
use crate::base::scan::{split_list, words};
use crate::base::text::{is_word_char, snake_case};
use crate::import::statement::phrases::contains_any;

/// A function as the text shows it, like `bool knows(a, b)` or `Reader.get(i)`.
struct Mention {
    /// The word before its name: its result, or with a dot its class.
    before: String,
    name: String,
    params: Vec<String>,
    /// What follows it, in lower case.
    description: String,
}

pub fn sketch(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    let mentions = mentions(statement);
    let is_method = |mention: &&Mention| {
        mention.before.ends_with('.') && mention.before.starts_with(char::is_uppercase)
    };
    let methods: Vec<&Mention> = mentions.iter().filter(is_method).collect();
    if !methods.is_empty() {
        return object(statement, sketch, &methods);
    }

    let mention = mentions.iter().find(|it| matches!(&*it.before, "bool" | "boolean" | "int"))?;
    let function = bare_function(statement, sketch, mention)?;
    let base = statement
        .page
        .lines
        .iter()
        .find_map(|line| words(line.split_once("class Solution extends ")?.1).next());
    sketch.extras.hidden = Some(match base {
        Some(class) => format!("impl {class} {{\n    {function}\n}}"),
        None => function,
    });
    Some(())
}

fn mentions(statement: &Statement) -> Vec<Mention> {
    let text = statement.page.introduction().join(" ").replace(['`', '*'], "");
    let mention = |(at, _): (usize, &str)| {
        let before_name = text[..at].trim_end_matches(is_word_char);
        let (list, after) = text[at + 1..].split_once(')')?;
        let name = |param: &str| words(param).next_back().map(snake_case);
        Some(Mention {
            before: before_name.trim_end().rsplit(' ').next()?.to_owned(),
            name: Some(text[before_name.len()..at].to_owned()).filter(|name| !name.is_empty())?,
            params: split_list(list).into_iter().map(name).collect::<Option<_>>()?,
            description: after.chars().take(400).collect::<String>().to_lowercase(),
        })
    };
    text.match_indices('(').take(100).filter_map(mention).collect()
}

fn declaration(mention: &Mention, receiver: &str, result: &str, body: &str) -> String {
    let params = [receiver.to_owned()]
        .into_iter()
        .chain(mention.params.iter().map(|name| format!("{name}: i32")));
    let params: Vec<String> = params.filter(|param| !param.is_empty()).collect();
    format!("fn {}({}) -> {result} {{ {body} }}", mention.name, params.join(", "))
}

fn bare_function(statement: &Statement, sketch: &mut Sketch, mention: &Mention) -> Option<String> {
    let last = sketch.params.len() - 1;
    let secret = sketch.name(last);
    let is_test = mention.before != "int";

    let body = match (&mention.params[..], &*sketch.params[last].1) {
        ([asked], "i32")
            if is_test && statement.says(&["first"]) && statement.says(&["after", "following"]) =>
        {
            format!("{asked} >= {secret}")
        }
        ([asked], "i32") if !is_test => outcomes(&mention.description, asked, &secret)?,
        ([row, column], "Vec<Vec<i32>>") if is_test && last == 0 => {
            sketch.params.push(("n".to_owned(), format!("LengthOf<{secret}>")));
            format!("{secret}[{row}][{column}] == 1")
        }
        _ => return None,
    };
    sketch.hide(last);
    Some(declaration(mention, "", if is_test { "bool" } else { "i32" }, &body))
}

/// From a list like "-1: it is higher (i.e. num > pick)", which must have all three comparisons.
fn outcomes(description: &str, asked: &str, secret: &str) -> Option<String> {
    let result_if = |operator: &str| {
        let (before, _) = description.split_once(&format!("{asked} {operator} {secret}"))?;
        before.rsplit_once(':')?.0.rsplit(' ').next()?.parse::<i32>().ok()
    };
    let (above, below, equal) = (result_if(">")?, result_if("<")?, result_if("==")?);
    Some(format!(
        "if {asked} > {secret} {{ {above} }} else if {asked} < {secret} {{ {below} }} else {{ {equal} }}"
    ))
}

/// An object through which the items and the size of a hidden list are read.
fn object(statement: &Statement, sketch: &mut Sketch, methods: &[&Mention]) -> Option<()> {
    let [at] = sketch.having(&["Vec<i32>", "Vec<Vec<i32>>"])[..] else { return None };
    let secret = sketch.name(at);
    let class = methods[0].before.trim_end_matches('.');

    let mut code = String::new();
    for method in methods {
        let said =
            method.description.split(&method.before.to_lowercase()).next().unwrap_or_default();
        let (result, body) = method_body(method, said, &secret)?;
        code += &format!("    {}\n", declaration(method, "&self", result, &body));
    }
    sketch.extras.hidden = Some(format!("impl {class} {{\n{code}}}"));

    let limit =
        statement.task.split_once("more than ").and_then(|(_, rest)| rest.split_once(" calls to"));
    sketch.extras.most_calls = limit.and_then(|(count, _)| count.parse().ok());

    sketch.hide(at);
    let name = Some(snake_case(class))
        .filter(|name| *name != secret)
        .unwrap_or_else(|| "object".to_owned());
    sketch.params.insert(at + 1, (name, format!("&{class}")));
    Some(())
}

fn method_body(method: &Mention, said: &str, secret: &str) -> Option<(&'static str, String)> {
    let says = |phrases: &[&str]| contains_any(said, phrases);
    let item = || {
        secret.to_owned()
            + &String::from_iter(method.params.iter().map(|index| format!("[{index}]")))
    };
    let gives_item = says(&["returns the element", "returns the value at"]);

    Some(match &method.params[..] {
        [] if says(&["returns the length"]) => ("i32", format!("{secret}.len()")),
        [] if says(&["returns the dimensions"]) => {
            ("Vec<i32>", format!("vec![{secret}.len(), {secret}[0].len()]"))
        }
        [index] if gives_item && says(&["returns 2^31 - 1 if"]) => (
            "i32",
            format!(
                "if 0 <= {index} && {index} < {secret}.len() {{ {} }} else {{ {} }}",
                item(),
                i32::MAX
            ),
        ),
        [_, ..] if gives_item && !says(&["out of"]) => ("i32", item()),
        _ => return None,
    })
}
