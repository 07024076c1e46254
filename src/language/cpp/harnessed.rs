//! The members of the `__GavelCase` for a problem that has a harness. `call` has those for any other.

use super::call::{self, Arguments, wire_type};
use crate::language::entry::EntryPoint;
use crate::model::harness::{Links, NodeClass, Plan, Routine};
use crate::model::{Method, Type};

/// What tells `linked.hpp` the fields of each class. It goes before the case.
pub fn field_lists(plan: &Plan) -> String {
    plan.classes().into_iter().map(field_list).collect()
}

fn field_list(class: &NodeClass) -> String {
    let mut visits = String::new();
    for (name, ty) in &class.values {
        visits += &format!("gavel_visitor.template value<{}>(gavel_node.{name});\n", wire_type(ty));
    }
    match class.links {
        Links::Named(names) => {
            visits.extend(names.iter().map(|it| format!("gavel_visitor.link(gavel_node.{it});\n")))
        }
        Links::Listed(name) => visits += &format!("gavel_visitor.links(gavel_node.{name});\n"),
    }

    format!(
        "struct __GavelFields{} {{
            template <class __GavelNode, class __GavelVisitor>
            static void each([[maybe_unused]] __GavelNode& gavel_node, [[maybe_unused]] __GavelVisitor& gavel_visitor) {{ {visits} }}
        }};\n",
        class.name
    )
}

/// `None` if the variant's parameters cannot take the problem's arguments.
pub fn members(entry: &EntryPoint, plan: &Plan) -> Option<String> {
    let taker = plan.taker();
    let method = plan.called.all_methods().nth(taker)?;
    let mut own = entry.functions[taker].clone();
    own.params.truncate(method.params.len());
    let inputs = Method { params: plan.inputs.clone(), ..method.clone() };
    let Arguments { members, passed } =
        call::arguments(&inputs, &own, "", "::__gavel::node_table() = {};")?;

    let mut set_up = String::new();
    for (at, input) in plan.secrets() {
        set_up += &format!("__gavel_secret_{} = &gavel_{at};\n", input.name);
    }
    let mut writes = String::new();
    if plan.result != Type::Unit {
        writes += &format!("{}::give(gavel_out, gavel_result);\n", wire_type(&plan.result));
    }
    for &at in &plan.sent_back {
        writes += &format!("{}::give(gavel_out, gavel_{at});\n", wire_type(&plan.inputs[at].ty));
    }
    if !plan.hidden.is_empty() {
        set_up += "__gavel_calls = 0;\n";
        writes += "gavel_out.length(__gavel_calls);\n";
    }

    let body = body(entry, plan, &passed);
    Some(format!(
        "{members}
        auto gavel_call() {{ {set_up} {body} }}
        template <class __GavelResult>
        void gavel_write(::__gavel::Writer& gavel_out, [[maybe_unused]] const __GavelResult& gavel_result) {{ {writes} }}\n"
    ))
}

fn body(entry: &EntryPoint, plan: &Plan, passed: &str) -> String {
    let owner = entry.owner.as_deref().unwrap_or_default();
    let name = |number: usize| &entry.functions[number].name;
    match plan.routine {
        Routine::RoundTrip { shares_object } => {
            let second =
                if shares_object { "gavel_first".to_owned() } else { format!("new ::{owner}()") };
            format!(
                "auto gavel_first = new ::{owner}();
                auto gavel_code = gavel_first->{}({passed});
                return ({second})->{}(gavel_code);",
                name(1),
                name(2)
            )
        }
        Routine::Iterate => format!(
            "auto gavel_object = new ::{owner}({passed});
            ::std::vector<decltype(gavel_object->{0}())> gavel_items;
            while (gavel_object->{1}()) gavel_items.push_back(gavel_object->{0}());
            return gavel_items;",
            name(1),
            name(2)
        ),
        Routine::Call | Routine::Prefix(_) | Routine::Calls => {
            call::call_of_function(entry, passed, &plan.result)
        }
    }
}
