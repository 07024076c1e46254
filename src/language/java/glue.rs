//! The class `GavelEntry`, which tells the driver the plan and makes its calls.

use super::supplied;
use super::types::JavaType;
use crate::base::text;
use crate::language::entry::{Conventions, EntryPoint};
use crate::model::harness::{Links, Plan, Routine};
use crate::model::outline::Declaration;
use crate::model::{Method, Type};

pub const CONVENTIONS: Conventions = Conventions {
    constructor: |class| class,
    site_name: text::camel_case,
    types_fit: |method, function| parameter_types(method, function).is_some(),
    has_bare_functions: false,
};

/// The variant's own types for a method's parameters, if they suit it.
pub fn parameter_types(method: &Method, own: &Declaration) -> Option<Vec<JavaType>> {
    let pairs = method.params.iter().zip(&own.params);
    pairs
        .map(|(param, own)| JavaType::parse(&own.ty).filter(|own| own.suits(&param.ty, true)))
        .collect()
}

pub fn describe(function: &Declaration) -> String {
    let params: Vec<&str> = function.params.iter().map(|param| param.ty.as_str()).collect();
    format!(
        "`{}`",
        format!("{} {}({})", function.result, function.name, params.join(", ")).trim_start()
    )
}

/// `None` if the variant's types do not suit the problem's.
pub fn code(entry: &EntryPoint, plan: &Plan) -> Option<String> {
    let mut methods = Vec::new();
    let mut calls = String::new();
    let mut all_types = Vec::new();
    for (number, (method, own)) in plan.called.all_methods().zip(&entry.functions).enumerate() {
        let types = parameter_types(method, own)?;
        let result = JavaType::parse(&own.result).filter(|_| method.result != Type::Unit);
        if result.is_some_and(|own| !own.suits(&method.result, false)) {
            return None;
        }

        let params = method.params.iter().zip(&types).map(|(param, own)| codec(&param.ty, own));
        methods.push(format!(
            "new gavel.Method(\"{}\", {}, {})",
            own.name,
            usual_codec(&method.result),
            array(params)
        ));
        calls += &format!("case {number}: {}\n", call(entry, plan, number, &types));
        all_types.push(types);
    }

    let (routine, detail) = match plan.routine {
        Routine::Call => ("CALL", 0),
        Routine::Prefix(at) => ("PREFIX", at),
        Routine::Calls => ("CALLS", 0),
        Routine::RoundTrip { shares_object } => ("ROUND_TRIP", shares_object.into()),
        Routine::Iterate => ("ITERATE", 0),
    };
    let passed = &all_types[plan.taker()];
    let inputs = plan.inputs.iter().enumerate().map(|(at, input)| match passed.get(at) {
        Some(own) => codec(&input.ty, own),
        None => usual_codec(&input.ty),
    });
    let sent_back: Vec<String> = plan.sent_back.iter().map(usize::to_string).collect();

    Some(format!(
        "final class GavelEntry extends gavel.Entry {{
            GavelEntry() {{
                routine = gavel.Entry.Routine.{routine};
                detail = {detail};
                methods = new gavel.Method[] {{ {} }};
                inputs = {};
                result = {};
                sentBack = new int[] {{ {} }};
            }}

            @java.lang.SuppressWarnings({{\"unchecked\", \"rawtypes\", \"static\"}})
            protected java.lang.Object invoke(int method, java.lang.Object target, java.lang.Object[] given)
                    throws java.lang.Throwable {{
                switch (method) {{ {calls} default: return null; }}
            }}
            {}
        }}\n",
        methods.join(", "),
        array(inputs),
        usual_codec(&plan.result),
        sent_back.join(", "),
        hidden_members(plan)
    ))
}

fn hidden_members(plan: &Plan) -> String {
    if plan.hidden.is_empty() {
        return String::new();
    }

    let mut settings = String::new();
    for (at, input) in plan.secrets() {
        let ty = JavaType::usual(&input.ty).boxed().erased();
        settings += &format!("GavelHidden.secret_{} = ({ty}) inputs[{at}];\n", input.name);
    }
    format!(
        "protected void hide(java.lang.Object[] inputs) {{ GavelHidden.calls = 0; GavelHidden.failure = null; {settings} }}
        protected int hiddenCalls() {{
            if (GavelHidden.failure != null) throw GavelHidden.failure;
            return GavelHidden.calls & java.lang.Integer.MAX_VALUE;
        }}"
    )
}

/// Statements that return what method `number` does, or for a constructor the object.
fn call(entry: &EntryPoint, plan: &Plan, number: usize, types: &[JavaType]) -> String {
    let argument = |(at, ty): (usize, &JavaType)| {
        format!("({}) ({}) given[{at}]", ty.erased(), ty.boxed().erased())
    };
    let arguments = Vec::from_iter(types.iter().enumerate().map(argument)).join(", ");

    let owner = entry.owner.as_deref().unwrap_or_default();
    let own = &entry.functions[number];
    let call = match (plan.routine, number) {
        (Routine::Call | Routine::Prefix(_), _) if own.receiver => {
            format!("new {owner}().{}({arguments})", own.name)
        }
        (Routine::Call | Routine::Prefix(_), _) => format!("{owner}.{}({arguments})", own.name),
        (_, 0) => return format!("return new {owner}({arguments});"),
        _ => format!("(({owner}) target).{}({arguments})", own.name),
    };

    let is_wanted = plan.called.all_methods().nth(number).is_some_and(|it| it.result != Type::Unit);
    if is_wanted { format!("return {call};") } else { format!("{call}; return null;") }
}

fn array(codecs: impl Iterator<Item = String>) -> String {
    format!("new gavel.Codec[] {{ {} }}", Vec::from_iter(codecs).join(", "))
}

/// For a value that is only written, or that the variant never sees.
fn usual_codec(ty: &Type) -> String {
    codec(ty, &JavaType::usual(ty))
}

/// An expression for what reads a `ty` as the variant's `own` type, and writes one from any that suits.
fn codec(ty: &Type, own: &JavaType) -> String {
    let class = format!("{}.class", own.erased());
    match (ty, own) {
        (Type::Vec(item), JavaType::Array(own)) => {
            format!("new gavel.Sequence({}, {}.class)", codec(item, own), own.erased())
        }
        (Type::Vec(item), JavaType::List(_, own)) => {
            format!("new gavel.Sequence({}, null)", codec(item, own))
        }
        (Type::Int(int), _) => {
            format!(
                "new gavel.Whole({}, {}, {}.class)",
                int.bytes,
                int.is_signed(),
                own.boxed().erased()
            )
        }
        (Type::Float, _) if own.boxed().to_string() == "Float" => "gavel.Scalar.FLOAT".to_owned(),
        (Type::Float, _) => "gavel.Scalar.DOUBLE".to_owned(),
        (Type::Bool, _) => "gavel.Scalar.BOOLEAN".to_owned(),
        (Type::Char, _) => "gavel.Scalar.CHARACTER".to_owned(),
        (Type::String, _) => "gavel.Scalar.STRING".to_owned(),
        (Type::Nested, _) => "new gavel.Nested()".to_owned(),
        (Type::List, _) => format!("new gavel.Chain({class})"),
        (Type::Tree, _) => format!("new gavel.Tree({class})"),
        (Type::Node(node), _) => {
            let quoted = |name: &str| format!("\"{name}\"");
            let (links, is_listed) = match &node.links {
                Links::Named(names) => (*names, false),
                Links::Listed(name) => (std::slice::from_ref(name), true),
            };
            let names = node.values.iter().map(|(name, _)| &**name).chain(links.iter().copied());
            let values = node.values.iter().map(|(_, ty)| codec(ty, &supplied::field_type(ty)));
            let names = Vec::from_iter(names.map(quoted)).join(", ");
            format!(
                "new gavel.Linked({class}, {}, {is_listed}, new java.lang.String[] {{ {names} }})",
                array(values)
            )
        }
        (Type::Unit | Type::Written(_) | Type::Vec(_), _) => "gavel.Scalar.NOTHING".to_owned(),
    }
}
