//! The `Solver` that the worker serves for a problem that has a harness. `call` has that for any other.

use super::call::{self, entry_solver};
use super::supplied::{is_tree, spell};
use crate::language::entry::EntryPoint;
use crate::model::Type;
use crate::model::harness::{Plan, Routine};

const NESTED_WIRE: &str = "use crate::NestedInteger;
impl Wire for NestedInteger {
    fn read(reader: &mut Reader) -> Self {
        if bool::read(reader) { Self::List(Wire::read(reader)) } else { Self::Int(Wire::read(reader)) }
    }
    fn write(&self, writer: &mut Writer) {
        match self {
            Self::Int(number) => { false.write(writer); number.write(writer) }
            Self::List(items) => { true.write(writer); items.write(writer) }
        }
    }
    fn describe() -> String { String::new() }
}\n";

pub fn solver(entry: &EntryPoint, plan: &Plan) -> String {
    let mut code = String::from("use ::gavel::runtime::linked::*;\n");
    if plan.has_nested_integers() {
        code += NESTED_WIRE;
    }
    let mut node = "::gavel::TreeNode";
    for class in plan.classes() {
        match is_tree(class) {
            true => node = "TreeNode",
            false => code += &format!("use crate::{};\n", class.name),
        }
    }

    code += &input_type(plan, node);
    code += &output_type(plan, node);
    code + &entry_solver("GavelInput", "GavelOutput", &body(entry, plan))
}

/// A struct that travels one way, with the given nodes and then `fields`.
fn wire_struct(name: &str, node: &str, fields: &[&Type], read: &str, write: &str) -> String {
    let fields: String = fields.iter().map(|ty| format!("{}, ", spell(ty))).collect();
    format!(
        "pub struct {name}(GivenNodes<{node}>, {fields});
        impl Wire for {name} {{
            fn read(reader: &mut Reader) -> Self {{ {read} }}
            fn write(&self, writer: &mut Writer) {{ {write} }}
            fn describe() -> String {{ String::new() }}
        }}\n"
    )
}

fn input_type(plan: &Plan, node: &str) -> String {
    let types: Vec<&Type> = plan.inputs.iter().map(|input| &input.ty).collect();
    let reads: String =
        types.iter().enumerate().map(|(at, ty)| format!("let a{at} = {};\n", read(ty))).collect();
    let names: String = (0..types.len()).map(|at| format!("a{at}, ")).collect();
    let read = format!("let mut given = GivenNodes::default();\n{reads}Self(given, {names})");
    wire_struct("GavelInput", node, &types, &read, "")
}

fn output_type(plan: &Plan, node: &str) -> String {
    let mut types = vec![&plan.result];
    types.extend(plan.sent_back.iter().map(|&at| &plan.inputs[at].ty));
    types.extend((!plan.hidden.is_empty()).then_some(&Type::I32));

    let writes =
        types.iter().zip(1..).map(|(ty, at)| format!("let value = &self.{at}; {}\n", write(ty)));
    let write =
        format!("let mut nodes = AnswerNodes::new(&self.0);\n{}", String::from_iter(writes));
    wire_struct("GavelOutput", node, &types, "unreachable!()", &write)
}

fn read(ty: &Type) -> String {
    match (ty, ty.innermost()) {
        (Type::Node(class), _) if is_tree(class) => "given.read(reader)".to_owned(),
        (Type::Node(class), _) => format!("{{ given.skip(reader); {} }}", class.name),
        (Type::Vec(item), Type::Node(_)) => {
            format!("(0..reader.length()).map(|_| {}).collect()", read(item))
        }
        _ => "Wire::read(reader)".to_owned(),
    }
}

/// Statements that write `value`.
fn write(ty: &Type) -> String {
    match (ty, ty.innermost()) {
        (Type::Node(_), _) => "nodes.write(value, writer);".to_owned(),
        (Type::Vec(item), Type::Node(_)) => {
            format!("writer.length(value.len()); for value in value {{ {} }}", write(item))
        }
        _ => "value.write(writer);".to_owned(),
    }
}

fn body(entry: &EntryPoint, plan: &Plan) -> String {
    let names: String = (0..plan.inputs.len()).map(|at| format!("mut a{at}, ")).collect();
    let mut code = format!("let GavelInput(given, {names}) = input;\n");
    for (at, input) in plan.secrets() {
        code +=
            &format!("*crate::gavel_site::GAVEL_SECRET_{}.write().unwrap() = a{at};\n", input.name);
    }

    // A tree is sent back by a handle of its own, since the call may take the one that it is given.
    let mut sent_back = String::new();
    for &at in &plan.sent_back {
        let is_borrowed =
            entry.functions[0].params.get(at).is_some_and(|own| own.ty.starts_with('&'));
        if matches!(plan.inputs[at].ty, Type::Node(_)) && !is_borrowed {
            code += &format!("let kept{at} = a{at}.clone();\n");
            sent_back += &format!("kept{at}, ");
        } else {
            sent_back += &format!("a{at}, ");
        }
    }
    if !plan.hidden.is_empty() {
        sent_back +=
            "crate::gavel_site::GAVEL_CALLS.swap(0, ::std::sync::atomic::Ordering::Relaxed) as i32";
    }

    // The site declares some functions unsafe, since they call hidden ones.
    code + &format!(
        "let result = unsafe {{ {} }};\nGavelOutput(given, result, {sent_back})",
        calls(entry, plan)
    )
}

fn calls(entry: &EntryPoint, plan: &Plan) -> String {
    let methods: Vec<_> = plan.called.all_methods().collect();
    let call = |number: usize| {
        call::call(&entry.functions[number].name, &entry.functions[number], methods[number])
    };
    let new = || {
        let owner = entry.owner.as_deref().unwrap_or_default();
        format!("crate::{owner}::{}", call::call("new", &entry.functions[0], methods[0]))
    };

    match plan.routine {
        Routine::RoundTrip { shares_object } => {
            let again =
                if shares_object { String::new() } else { format!("let mut object = {};", new()) };
            format!(
                "let mut object = {}; let mut a0 = object.{}; {again} object.{}",
                new(),
                call(1),
                call(2)
            )
        }
        Routine::Iterate => format!(
            "let mut object = {}; let mut items = Vec::new(); while object.{} {{ items.push(object.{}); }} items",
            new(),
            call(2),
            call(1)
        ),
        Routine::Call | Routine::Prefix(_) | Routine::Calls => {
            call::converted(format!("{}{}", call::receiver(entry), call(0)), methods[0])
        }
    }
}
