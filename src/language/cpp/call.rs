//! The members of the `__GavelCase` that `driver.hpp` serves: they read a case's arguments, call the
//! variant, and write its answer. Their names are long, to stay clear of the variant's macros.

use super::types::{self, can_pass, spell};
use crate::language::entry::EntryPoint;
use crate::model::outline::Declaration;
use crate::model::{Class, Function, Judged, Method, Type};

/// `None` if the variant's parameters cannot take the problem's arguments.
pub fn function(entry: &EntryPoint, function: &Function) -> Option<String> {
    let own = &entry.functions[0];
    let Arguments { members, passed } = arguments(&function.method, own, "")?;

    let object = if entry.owner.is_some() { "Solution()." } else { "" };
    let call = format!("::{object}{}({passed})", own.name);
    let body = match function.method.result {
        Type::Unit => format!("{call}; return ::__gavel::Unit();"),
        _ => format!("return {call};"),
    };

    let ty = wire_type(function.answer_type());
    let write = match function.judged {
        Judged::Result => format!("{ty}::give(gavel_out, gavel_result)"),
        Judged::Argument(at) => format!("{ty}::give(gavel_out, gavel_{at})"),
        Judged::Prefix(at) => format!("{ty}::give_prefix(gavel_out, gavel_{at}, gavel_result)"),
    };
    Some(format!(
        "{members}
        auto gavel_call() {{ {body} }}
        template <class __GavelResult>
        void gavel_write(::__gavel::Writer& gavel_out, const __GavelResult& gavel_result) {{ {write}; }}\n"
    ))
}

/// As [`function`]. Each method has a queue of argument lists, and `gavel_order` says whose is next.
pub fn class(entry: &EntryPoint, class: &Class) -> Option<String> {
    let mut queues = String::new();
    let mut reads = String::new();
    let mut calls = String::new();
    for (number, (method, own)) in class.all_methods().zip(&entry.functions).enumerate() {
        let Arguments { members, passed } = arguments(method, own, "gavel_next.")?;
        let call = format!("gavel_object->{}({passed})", own.name);
        let call = match (number, &method.result) {
            (0, _) => format!("gavel_object.reset(new __GavelObject({passed}))"),
            (_, Type::Unit) => call,
            (_, result) => format!("{}::give(gavel_out, {call})", wire_type(result)),
        };

        let queue = format!("gavel_{number}");
        queues += &format!("struct __Gavel{number} {{\n{members}}};\n");
        queues += &format!("::__gavel::Queue<__Gavel{number}> {queue};\n");
        reads += &format!("if (gavel_order.back() == {number}) {queue}.gavel_read(gavel_in);\n");
        calls += &format!(
            "if (gavel_method == {number}) {{ auto& gavel_next = {queue}.gavel_pop(); {call}; }}\n"
        );
    }

    let owner = entry.owner.as_deref()?;
    Some(format!(
        "using __GavelObject = class ::{owner};
        {queues}
        ::__gavel::Order gavel_order;
        void gavel_read(::__gavel::Reader& gavel_in) {{
            for (auto gavel_left = gavel_in.length(); gavel_left > 0; gavel_left--) {{
                gavel_order.push_back(gavel_in.length());
                {reads}
            }}
        }}
        ::__gavel::Writer gavel_call() {{
            ::__gavel::Writer gavel_out;
            gavel_out.length(gavel_order.size());
            ::std::unique_ptr<__GavelObject> gavel_object;
            for (auto gavel_method : gavel_order) {{
                gavel_out.length(gavel_method);
                {calls}
            }}
            (void)gavel_object.release();
            return gavel_out;
        }}
        void gavel_write(::__gavel::Writer& gavel_out, const ::__gavel::Writer& gavel_result) {{
            gavel_out = gavel_result;
        }}\n"
    ))
}

struct Arguments {
    /// The members that hold them, and the `gavel_read` that fills those.
    members: String,
    /// The list between the brackets of the call.
    passed: String,
}

/// The arguments of one call of the variant's `own` function. `holder` leads to their members.
fn arguments(method: &Method, own: &Declaration, holder: &str) -> Option<Arguments> {
    let mut members = String::new();
    let mut reads = String::new();
    let mut passed = Vec::new();
    for (at, (param, own)) in method.params.iter().zip(&own.params).enumerate() {
        let own_type = types::parse(&own.ty);
        let by_reference = own.ty.matches('&').count() == 1;
        let is_narrower = own_type.as_ref().is_some_and(|own| !can_pass(&param.ty, own));
        let is_copied = !by_reference && !matches!(param.ty, Type::List | Type::Tree);
        if is_narrower || param.mutable && is_copied {
            return None;
        }

        let ty = match own_type {
            Some(_) => format!("::std::decay_t<{}>", own.ty),
            None => spell(&param.ty),
        };
        members += &format!("{ty} gavel_{at}{{}};\n");
        reads += &format!("{}::take(gavel_in, gavel_{at});\n", wire_type(&param.ty));

        let member = format!("{holder}gavel_{at}");
        passed.push(if by_reference { member } else { format!("::std::move({member})") });
    }

    members += &format!("void gavel_read(::__gavel::Reader& gavel_in) {{\n{reads}}}\n");
    Some(Arguments { members, passed: passed.join(", ") })
}

/// The type in `driver.hpp` that says how a value travels.
fn wire_type(ty: &Type) -> String {
    match ty {
        Type::Int(int) => format!("::__gavel::{}{}", &int.name[..1], 8 * int.bytes),
        Type::Vec(item) => format!("::__gavel::Vec<{}>", wire_type(item)),
        Type::Unit => "::__gavel::Unit".to_owned(),
        other => format!("::__gavel::{other:?}"),
    }
}
