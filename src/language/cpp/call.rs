//! The members of the `__GavelCase` that `driver.hpp` serves: they read a case's arguments, call the
//! variant, and write its answer. Their names are long, to stay clear of the variant's macros.

use super::types::{self, can_pass, spell};
use crate::base::scan::words;
use crate::language::entry::EntryPoint;
use crate::model::outline::{Declaration, Parameter};
use crate::model::{Class, Function, Judged, Method, Param, Type};

/// `None` if the variant's parameters cannot take the problem's arguments.
pub fn function(entry: &EntryPoint, function: &Function) -> Option<String> {
    let own = &entry.functions[0];
    let Arguments { members, passed } = arguments(&function.method, own, "", "")?;
    let body = call_of_function(entry, &passed, &function.method.result);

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

/// Statements that return what the variant's function does.
pub fn call_of_function(entry: &EntryPoint, passed: &str, result: &Type) -> String {
    let object = if entry.owner.is_some() { "Solution()." } else { "" };
    let call = format!("::{object}{}({passed})", entry.functions[0].name);
    match result {
        Type::Unit => format!("{call}; return ::__gavel::Unit();"),
        _ => format!("return {call};"),
    }
}

/// As [`function`]. Each method has a queue of argument lists, and `gavel_order` says whose is next.
pub fn class(entry: &EntryPoint, class: &Class) -> Option<String> {
    let mut queues = String::new();
    let mut reads = String::new();
    let mut calls = String::new();
    for (number, (method, own)) in class.all_methods().zip(&entry.functions).enumerate() {
        let Arguments { members, passed } = arguments(method, own, "gavel_next.", "")?;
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

pub struct Arguments {
    /// The members that hold them, and the `gavel_read` that fills those.
    pub members: String,
    /// The list between the brackets of the call.
    pub passed: String,
}

/// The arguments of one call of the variant's `own` function, and after them any inputs that it is not
/// given. `holder` leads to their members, and `first` is done before they are read.
pub fn arguments(
    method: &Method,
    own: &Declaration,
    holder: &str,
    first: &str,
) -> Option<Arguments> {
    let mut members = String::new();
    let mut reads = first.to_owned();
    let mut passed = Vec::new();
    for (at, param) in method.params.iter().enumerate() {
        let own = own.params.get(at);
        let ty = own.map_or_else(|| Some(spell(&param.ty)), |own| member_type(param, own))?;
        members += &format!("{ty} gavel_{at}{{}};\n");
        reads += &format!("{}::take(gavel_in, gavel_{at});\n", wire_type(&param.ty));

        let member = format!("{holder}gavel_{at}");
        passed.extend(
            own.map(
                |own| if is_reference(own) { member } else { format!("::std::move({member})") },
            ),
        );
    }

    members += &format!("void gavel_read(::__gavel::Reader& gavel_in) {{\n{reads}}}\n");
    Some(Arguments { members, passed: passed.join(", ") })
}

fn is_reference(own: &Parameter) -> bool {
    own.ty.matches('&').count() == 1
}

/// What holds an argument for the variant's `own` parameter, if that can take it.
fn member_type(param: &Param, own: &Parameter) -> Option<String> {
    let is_pointer = matches!(param.ty, Type::List | Type::Tree | Type::Node(_));
    if param.mutable && !is_reference(own) && !is_pointer {
        return None;
    }

    let as_declared = format!("::std::decay_t<{}>", own.ty);
    match (param.ty.innermost(), types::parse(&own.ty)) {
        // The site passes some classes by pointer, and some by value.
        (Type::Node(class), _) if words(&own.ty).any(|word| word == class.name) => {
            Some(as_declared)
        }
        (_, Some(own_type)) => can_pass(&param.ty, &own_type).then_some(as_declared),
        (_, None) => Some(spell(&param.ty)),
    }
}

/// The type in the driver's headers that says how a value travels.
pub fn wire_type(ty: &Type) -> String {
    match ty {
        Type::Int(int) => format!("::__gavel::{}{}", &int.name[..1], 8 * int.bytes),
        Type::Vec(item) => format!("::__gavel::Vec<{}>", wire_type(item)),
        Type::Node(class) => format!("::__gavel::Linked<__GavelFields{}>", class.name),
        other => format!("::__gavel::{other:?}"),
    }
}
