//! The `main` that tells the driver the plan. It names none of the variant's types: the compiler infers
//! them for each call, and the driver finds them by reflection.

use super::outline::CONSTRUCTOR;
use super::types::{spell, suits};
use crate::base::text::{self, capitalised};
use crate::language::entry::{Conventions, EntryPoint};
use crate::model::harness::{Links, Plan, Routine};
use crate::model::outline::Declaration;
use crate::model::{Method, Type};

pub const CONVENTIONS: Conventions = Conventions {
    constructor: |_| CONSTRUCTOR,
    site_name: text::camel_case,
    types_fit: |_, _| true,
    has_bare_functions: true,
};

pub fn describe(function: &Declaration) -> String {
    let params: Vec<&str> = function.params.iter().map(|param| param.ty.as_str()).collect();
    format!(
        "`{}`",
        format!("func {}({}) {}", function.name, params.join(", "), function.result).trim_end()
    )
}

fn types_fit(method: &Method, own: &Declaration) -> bool {
    let params_fit =
        method.params.iter().zip(&own.params).all(|(param, own)| suits(&own.ty, &param.ty, true));
    params_fit && (method.result == Type::Unit || suits(&own.result, &method.result, false))
}

/// `None` if the variant's types do not suit the problem's. `start` is what `main` calls in the driver.
pub fn code(entry: &EntryPoint, plan: &Plan, start: &str) -> Option<String> {
    let mut callers = String::new();
    let mut methods = String::new();
    for (number, (method, own)) in plan.called.all_methods().zip(&entry.functions).enumerate() {
        if !types_fit(method, own) {
            return None;
        }

        let owner = entry.owner.as_deref().unwrap_or_default();
        let function = match (own.receiver, own.name.is_empty()) {
            (true, _) => format!("(*{owner}).{}", own.name),
            (false, true) => format!("func() *{owner} {{ return &{owner}{{}} }}"),
            (false, false) => own.name.clone(),
        };
        callers += &caller(number, own);
        methods += &format!(
            "{{Name: {:?}, Function: {function}, Params: []gavel.Codec{{{}}}, Result: {},
                Call: func(gavelGiven []gavel.Any) gavel.Any {{ return gavelCall{number}({function}, gavelGiven) }}}},\n",
            own.name,
            codecs(method.params.iter().map(|param| &param.ty)),
            codec(&method.result)
        );
    }

    let (routine, detail) = match plan.routine {
        Routine::Call => ("Call", 0),
        Routine::Prefix(at) => ("Prefix", at),
        Routine::Calls => ("Calls", 0),
        Routine::RoundTrip { shares_object } => ("RoundTrip", shares_object.into()),
        Routine::Iterate => ("Iterate", 0),
    };
    let unpassed = plan.inputs.iter().skip(plan.argument_count());
    Some(format!(
        "{callers}func main() {{
            gavel.{start}(&gavel.Plan{{
                Routine: gavel.{routine}, Detail: {detail}, Taker: {},
                Methods: []gavel.Method{{{methods}}},
                Inputs: []gavel.Codec{{{}}},
                Unpassed: []gavel.Any{{{}}},
                Result: {},
                SentBack: []int{{{}}},
                {}
            }})
        }}\n",
        plan.taker(),
        codecs(plan.inputs.iter().map(|input| &input.ty)),
        String::from_iter(unpassed.map(|input| format!("gavel.Zero[{}](), ", spell(&input.ty)))),
        codec(&plan.result),
        String::from_iter(plan.sent_back.iter().map(|at| format!("{at}, "))),
        hide(plan)
    ))
}

/// A generic function that calls one of this shape with arguments from a list.
fn caller(number: usize, own: &Declaration) -> String {
    let count = own.params.len() + usize::from(own.receiver);
    let types: Vec<String> = (0..count).map(|at| format!("P{at}")).collect();
    let arguments: Vec<String> = (0..count).map(|at| format!("given[{at}].(P{at})")).collect();
    let call = format!("function({})", arguments.join(", "));

    let (result, body) = match own.result.is_empty() && !own.name.is_empty() {
        true => ("", format!("{call}; return nil")),
        false => ("R", format!("return {call}")),
    };
    let generics: String = types
        .iter()
        .map(String::as_str)
        .chain([result])
        .filter(|it| !it.is_empty())
        .map(|it| format!("{it} gavel.Any, "))
        .collect();
    let generics = if generics.is_empty() { generics } else { format!("[{generics}]") };
    format!(
        "func gavelCall{number}{generics}(function func({}) {result}, given []gavel.Any) gavel.Any {{ {body} }}\n",
        types.join(", ")
    )
}

fn hide(plan: &Plan) -> String {
    if plan.hidden.is_empty() {
        return String::new();
    }
    let settings = plan.secrets().into_iter().map(|(at, input)| {
        format!("gavelSecret_{} = inputs[{at}].({}); ", input.name, spell(&input.ty))
    });
    format!("Hide: func(inputs []gavel.Any) {{ {} }},", String::from_iter(settings))
}

fn codecs<'a>(types: impl Iterator<Item = &'a Type>) -> String {
    types.map(|ty| codec(ty) + ", ").collect()
}

fn codec(ty: &Type) -> String {
    match ty {
        Type::Unit | Type::Written(_) => "gavel.Nothing{}".to_owned(),
        Type::Int(int) => {
            format!("gavel.Integer{{Size: {}, IsSigned: {}}}", int.bytes, int.is_signed())
        }
        Type::Vec(item) => format!("gavel.Slice{{Item: {}}}", codec(item)),
        Type::Node(class) => {
            let links = match &class.links {
                Links::Named(names) => *names,
                Links::Listed(name) => std::slice::from_ref(name),
            };
            let names = class.values.iter().map(|(name, _)| &**name).chain(links.iter().copied());
            format!(
                "gavel.Linked{{Fields: []string{{{}}}, Values: []gavel.Codec{{{}}}}}",
                String::from_iter(names.map(|name| format!("{:?}, ", capitalised(name)))),
                codecs(class.values.iter().map(|(_, ty)| ty))
            )
        }
        other => format!("gavel.{other:?}{{}}"),
    }
}
