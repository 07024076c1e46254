//! Tells the driver what to call, and with which types, as JSON.

use serde_json::{Value, json};

use super::supplied;
use crate::language::entry::EntryPoint;
use crate::model::harness::{Links, Routine};
use crate::model::outline::Declaration;
use crate::model::{Method, Param, Signature, Type};

pub fn plan(signature: &Signature, entry: &EntryPoint) -> String {
    let plan = signature.plan();
    let types =
        |params: &[Param]| Value::from_iter(params.iter().map(|param| wire_type(&param.ty)));
    let method = |(method, function): (&Method, &Declaration)| json!({"name": function.name, "params": types(&method.params), "result": wire_type(&method.result)});
    let (routine, detail) = match plan.routine {
        Routine::Call => ("call", 0),
        Routine::Prefix(at) => ("prefix", at),
        Routine::Calls => ("calls", 0),
        Routine::RoundTrip { shares_object } => ("round trip", shares_object.into()),
        Routine::Iterate => ("iterate", 0),
    };
    let secrets = plan.secrets().into_iter().map(|(at, input)| json!([input.name, at]));

    json!({
        "owner": entry.owner,
        "methods": Value::from_iter(plan.called.all_methods().zip(&entry.functions).map(method)),
        "routine": routine,
        "detail": detail,
        "inputs": types(&plan.inputs),
        "arguments": plan.argument_count(),
        "result": wire_type(&plan.result),
        "sent_back": plan.sent_back,
        "secrets": (!plan.hidden.is_empty()).then(|| Value::from_iter(secrets)),
        "supplied": supplied::code(&plan),
    })
    .to_string()
}

/// A name, a list of one type, or the description of a node.
fn wire_type(ty: &Type) -> Value {
    match ty {
        Type::Vec(item) => json!([ty.to_string(), wire_type(item)]),
        Type::Node(class) => {
            let values = class.values.iter().map(|(name, ty)| json!([name, wire_type(ty)]));
            let (links, listed) = match class.links {
                Links::Named(names) => (names, None),
                Links::Listed(name) => (&[][..], Some(name)),
            };
            json!({"class": class.name, "values": Value::from_iter(values), "links": links, "listed": listed})
        }
        _ => ty.to_string().into(),
    }
}
