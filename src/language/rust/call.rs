//! The `Solver` that the worker serves, which calls the variant in whichever form it has.

use crate::language::entry::EntryPoint;
use crate::model::outline::Declaration;
use crate::model::stub::identifier;
use crate::model::{Class, Function, Judged, Method, Type};

/// For a variant that has a `Solver` of its own, called `name`.
pub fn solver(name: &str, function: &Function) -> String {
    let mut call = format!("<{name} as ::gavel::Solver>::solve(input)");
    if function.judged == Judged::Result {
        call = converted(call, &function.method);
    }

    let body = format!("use crate::*; {call}");
    entry_solver(&function.solver_input(), &function.answer_type().to_string(), &body)
}

pub fn function(entry: &EntryPoint, function: &Function) -> String {
    let own = &entry.functions[0];
    let method = &function.method;
    let receiver = receiver(entry);

    let ty = function.answer_type();
    let (output, answer) = match function.judged {
        Judged::Result => (ty.to_string(), "result".to_owned()),
        Judged::Argument(at) => (ty.to_string(), format!("a{at}")),
        Judged::Prefix(at) => {
            let item = ty.item().unwrap_or(ty);
            (format!("Prefix<{item}>"), format!("Prefix(result as i128, a{at})"))
        }
    };

    let body = format!(
        "let {} = input;\nlet result: {} = {};\n{answer}",
        bindings(method),
        method.result,
        converted(format!("{receiver}{}", call(&own.name, own, method)), method)
    );
    entry_solver(&argument_types(method), &output, &body)
}

/// What stands before the name of a function's entry.
pub fn receiver(entry: &EntryPoint) -> &'static str {
    match &entry.owner {
        Some(_) if entry.functions[0].receiver => "(crate::Solution {}).",
        Some(_) => "crate::Solution::",
        None => "crate::",
    }
}

/// The input is a list of `Call`s and the answer a list of `Reply`s, with a variant for each method.
pub fn class(entry: &EntryPoint, class: &Class) -> String {
    let calls = wire_enum("Call", class.all_methods().map(argument_types));
    let replies = wire_enum("Reply", class.all_methods().map(|method| method.result.to_string()));

    let mut arms = String::new();
    for (number, (method, own)) in class.all_methods().zip(&entry.functions).enumerate().skip(1) {
        let call = converted(format!("object.{}", call(&own.name, own, method)), method);
        let result = if method.result == Type::Unit { format!("{{ {call}; }}") } else { call };
        arms += &format!("Call::M{number}({}) => Reply::M{number}({result}),\n", bindings(method));
    }

    let owner = entry.owner.as_deref().unwrap_or_default();
    let arguments = bindings(&class.constructor);
    let construct = call("new", &entry.functions[0], &class.constructor);
    let body = format!(
        "let mut replies = Vec::with_capacity(input.len());
        let mut calls = input.into_iter();
        let Some(Call::M0({arguments})) = calls.next() else {{ unreachable!() }};
        let mut object = crate::{owner}::{construct};
        replies.push(Reply::M0(()));
        for call in calls {{
            replies.push(match call {{ Call::M0(_) => unreachable!(), {arms} }});
        }}
        replies"
    );
    calls + &replies + &entry_solver("Vec<Call>", "Vec<Reply>", &body)
}

/// A guess does not know how wide an integer result is, so under one the variant's may be any width.
pub fn converted(call: String, method: &Method) -> String {
    if !method.is_guess || !matches!(method.result, Type::Int(_)) {
        return call;
    }
    // Adding 0 keeps out a `bool` or a `char`, which would convert too.
    let ty = &method.result;
    format!(
        "<{ty} as ::std::convert::TryFrom<_>>::try_from({call} + 0).expect(\"a result that fits {ty}\")"
    )
}

pub fn entry_solver(input: &str, output: &str, body: &str) -> String {
    format!(
        "pub struct GavelEntry;
        impl ::gavel::Solver for GavelEntry {{
            type Input = {input};
            type Output = {output};
            fn solve(input: Self::Input) -> Self::Output {{ {body} }}
        }}\n"
    )
}

/// An enum with a variant `M0`, `M1` and so on for each type, which travels behind its number.
fn wire_enum(name: &str, types: impl Iterator<Item = String>) -> String {
    let mut variants = String::new();
    let mut reads = String::new();
    let mut writes = String::new();
    for (number, ty) in types.enumerate() {
        variants += &format!("M{number}({ty}),\n");
        reads += &format!("{number} => Self::M{number}(Wire::read(reader)),\n");
        writes += &format!(
            "Self::M{number}(value) => {{ writer.length({number}); value.write(writer) }}\n"
        );
    }

    format!(
        "pub enum {name} {{ {variants} }}
        impl Wire for {name} {{
            fn read(reader: &mut Reader) -> Self {{
                match reader.length() {{ {reads} _ => unreachable!() }}
            }}
            fn write(&self, writer: &mut Writer) {{ match self {{ {writes} }} }}
            fn describe() -> String {{ String::new() }}
        }}\n"
    )
}

/// Like `(i32, String,)`.
fn argument_types(method: &Method) -> String {
    format!("({})", method.params.iter().map(|param| format!("{},", param.ty)).collect::<String>())
}

/// Like `(mut a0, mut a1,)`.
fn bindings(method: &Method) -> String {
    format!("({})", (0..method.params.len()).map(|at| format!("mut a{at},")).collect::<String>())
}

/// A call with the [`bindings`], each borrowed or moved as the variant's `own` function asks.
pub fn call(name: &str, own: &Declaration, method: &Method) -> String {
    let argument = |at: usize| match own.params.get(at).map_or("", |param| &param.ty) {
        ty if ty.starts_with('&') && ty.contains("mut ") => format!("&mut a{at}"),
        ty if ty.starts_with('&') => format!("&a{at}"),
        _ => format!("a{at}"),
    };
    let arguments: Vec<String> = (0..method.params.len()).map(argument).collect();
    format!("{}({})", identifier(name), arguments.join(", "))
}
