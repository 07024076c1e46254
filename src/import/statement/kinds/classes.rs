//! Classes that are judged by a round trip or as iterators, and objects of the site's own classes.

use super::signs::is_nested_unevenly;
use super::sketch::{Form, Sketch, spelled};
use super::statement::Statement;
use crate::base::scan::words;
use crate::base::text::{capitalised, is_word_char, snake_case};
use crate::import::statement::from_values::common_type;
use crate::model::Value;
use crate::model::harness::Routine;

pub fn round_trip(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    let [(name, ty)] = &mut sketch.params[..] else { return None };
    sketch.result = ty.clone();

    // The constraints may call it something else than the examples do.
    if !statement.text.contains(&format!("{name}.")) && ty.starts_with("Vec") {
        let before_length = statement.text.split(".length").next().unwrap_or_default();
        if let Some(other) =
            words(before_length).next_back().filter(|_| statement.text.contains(".length"))
        {
            other.clone_into(name);
        }
    }

    // A codec goes wrong on the marks that it has given a meaning.
    if statement.text.contains("any possible characters") {
        let strings = if ty.starts_with("Vec") { format!("{name}[i]") } else { name.clone() };
        sketch.lines.push(format!("{strings} consists of printable ASCII characters"));
    }

    let class =
        if statement.says(&["implement the solution class"]) { "Solution" } else { "Codec" };
    let code = if statement.says(&["into a binary tree"]) { "BinaryTree" } else { "String" };
    let is_called_encoding = statement.says(&["encode"]) && statement.says(&["decode"]);
    let [encode, decode] =
        if is_called_encoding { ["encode", "decode"] } else { ["serialize", "deserialize"] };

    sketch.form = Form::RoundTrip([class, encode, decode, code]);
    sketch.extras.routine =
        Some(Routine::RoundTrip { shares_object: statement.says(&["by the same object"]) });
    sketch.cover(&["stateless", "same object", "any possible characters"]);
    Some(())
}

pub fn iterator(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    if let Form::RoundTrip(_) = sketch.form {
        return Some(());
    }

    let introduction = statement.page.introduction().join(" ").replace(['`', '*'], "");
    let class = words(introduction.split_once("mplement the ")?.1).next()?.to_owned();
    let method_returning = |results: &[&str]| {
        let heads =
            introduction.split("()").map(|before| Vec::from_iter(words(before).rev().take(2)));
        heads
            .filter(|head| head.len() == 2 && results.contains(&head[1]))
            .map(|head| snake_case(head[0]))
            .next()
    };

    sketch.result = sketch.result.strip_prefix("Vec<")?.strip_suffix('>')?.to_owned();
    sketch.form = Form::Iterator([
        class,
        method_returning(&["int", "long", "String", "char"])?,
        method_returning(&["boolean", "bool"])?,
    ]);
    sketch.extras.routine = Some(Routine::Iterate);
    Some(())
}

pub fn objects(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    if statement.says(&["nestedinteger", "nested list"]) {
        nested_integers(statement, sketch)
    } else {
        records(statement, sketch)
    }
}

fn nested_integers(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    let mut outputs = statement.examples.iter().filter_map(|example| example.output.as_ref());
    if outputs.any(is_nested_unevenly) {
        sketch.result = "NestedInteger".to_owned();
    }

    for (at, argument) in statement.arguments.iter().enumerate() {
        if matches!(argument.value, Value::List(_)) {
            sketch.params[at].1 = "Vec<NestedInteger>".to_owned();
            let range = statement
                .text
                .split_once("values of the integers")
                .and_then(|(_, rest)| rest.split_once('[')?.1.split_once(']'));
            sketch.lines.extend(
                range.map(|(range, _)| format!("{}[i] is in the range [{range}]", sketch.name(at))),
            );
            sketch.cover(&["values of the integers", "maximum depth"]);
        }
    }
    Some(())
}

/// Objects that the examples write as lists, and whose fields the text names, like `people[i].age`.
fn records(statement: &Statement, sketch: &mut Sketch) -> Option<()> {
    let (at, (depth, fields)) =
        (0..statement.arguments.len()).find_map(|at| Some((at, fields_of(statement, at)?)))?;

    let arguments =
        statement.examples.iter().filter_map(|example| Some(&example.arguments()?.get(at)?.value));
    let mut rows: Vec<&Value> = arguments.collect();
    for _ in 0..depth {
        rows = rows.into_iter().flat_map(Value::items).collect();
    }

    let mut declared = Vec::new();
    for (column, field) in fields.iter().enumerate() {
        let values: Vec<&Value> =
            rows.iter().map(|row| row.items().get(column)).collect::<Option<_>>()?;
        declared.push(format!("{field}: {}", spelled(&common_type(&values)?)));
    }

    let named =
        statement.task.split_once("objects inside are ").and_then(|(_, rest)| words(rest).next());
    let class = capitalised(named.unwrap_or(&sketch.name(at)).strip_suffix('s')?);
    sketch.structs = format!("struct {class} {{ {} }}\n", declared.join(", "));
    sketch.params[at].1 = format!("{}{class}{}", "Vec<".repeat(depth), ">".repeat(depth));
    if sketch.result == "Vec<Vec<i32>>" {
        sketch.result = format!("Vec<{class}>");
    }
    Some(())
}

/// How deep the objects of an argument lie, and their fields in the order of their first mention.
fn fields_of(statement: &Statement, at: usize) -> Option<(usize, Vec<String>)> {
    let name = statement.arguments[at].name.as_ref()?.to_lowercase();

    let mut depth = 0;
    let mut fields = Vec::new();
    for rest in statement.task.split(&format!("{name}[")).skip(1) {
        let Some((indices, after)) = rest.split_once("].") else { continue };
        let field = after.split(|c| !is_word_char(c)).next().unwrap_or_default().to_owned();
        if !indices.contains(' ') && !field.is_empty() && !fields.contains(&field) {
            depth = 1 + indices.matches('[').count();
            fields.push(field);
        }
    }
    (!fields.is_empty()).then_some((depth, fields))
}
