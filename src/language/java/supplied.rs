//! The classes that the site would define for one problem. Those for every problem are in the driver.

use super::outline::SourceFile;
use super::types::JavaType;
use crate::model::Type;
use crate::model::harness::hidden::{Dialect, HiddenFunction};
use crate::model::harness::{Links, NodeClass, Plan};

/// What the site imports ahead of a solution. It is put on the first line, so that no other is moved.
pub const IMPORTS: &str = "import java.io.*; import java.math.*; import java.text.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.function.*; \
    import java.util.regex.*; import java.util.stream.*; import javafx.util.*; import gavel.site.*; ";

const DIALECT: Dialect = Dialect {
    widen: "((long) $0)",
    narrow: "((int) $0)",
    secret: "GavelHidden.secret_$0",
    index: "$0[java.lang.Math.toIntExact($1)]",
    length: "$0.length",
    not: "(!$0)",
    and: "($0 && $1)",
    or: "($0 || $1)",
    choice: "($0 ? $1 : $2)",
    list: "java.util.Arrays.asList($0)",
};

/// The class that a solution extends to have the hidden functions, if it is given no object for them.
pub fn base_class(plan: &Plan) -> Option<String> {
    let first = *plan.hidden_in(None).first()?;
    Some(first.base.clone().unwrap_or_else(|| "Hidden".to_owned()))
}

pub fn code(plan: &Plan, file: &SourceFile) -> String {
    let is_lacking =
        |name: &str| !file.outline.has_type(name) && !matches!(name, "ListNode" | "TreeNode");
    let classes = plan.classes().into_iter().filter(|class| is_lacking(&class.name));
    let mut code: String = classes.map(|class| definition(class, plan)).collect();
    if plan.hidden.is_empty() {
        return code;
    }

    code += "final class GavelHidden {\nstatic int calls;\nstatic java.lang.RuntimeException failure;\n";
    for (_, input) in plan.secrets() {
        code += &format!("static {} secret_{};\n", JavaType::usual(&input.ty), input.name);
    }
    code += "}\n";

    // Whatever the site calls the class, the solution says so.
    if let Some(base) = file.bases.iter().find(|base| is_lacking(base)) {
        let functions: String = plan.hidden_in(None).into_iter().map(hidden_function).collect();
        code += &format!("class {base} {{\n{functions}}}\n");
    }
    code
}

pub fn field_type(ty: &Type) -> JavaType {
    JavaType::usual(ty).with_lists()
}

/// It has a constructor for the first field, for the first two, and so on.
fn definition(class: &NodeClass, plan: &Plan) -> String {
    let name = &class.name;
    let values = class.values.iter().map(|(field, ty)| (field_type(ty).to_string(), &**field));
    let mut fields: Vec<(String, &str)> = values.collect();
    match class.links {
        Links::Named(links) => fields.extend(links.iter().map(|&link| (name.clone(), link))),
        Links::Listed(links) => fields.push((format!("List<{name}>"), links)),
    }

    let mut code = format!("class {name} {{\n");
    for (ty, field) in &fields {
        let start = if ty.starts_with("List<") { " = new ArrayList<>()" } else { "" };
        code += &format!("public {ty} {field}{start};\n");
    }
    for count in 0..=fields.len() {
        let params: Vec<String> =
            fields[..count].iter().map(|(ty, field)| format!("{ty} {field}")).collect();
        let settings: String =
            fields[..count].iter().map(|(_, field)| format!("this.{field} = {field}; ")).collect();
        code += &format!("public {name}({}) {{ {settings}}}\n", params.join(", "));
    }
    code.extend(plan.hidden_in(Some(name)).into_iter().map(hidden_function));
    code + "}\n"
}

/// A failure is kept, so that a solution gains nothing by catching it.
fn hidden_function(function: &HiddenFunction) -> String {
    let method = &function.method;
    let params = method
        .params
        .iter()
        .enumerate()
        .map(|(at, param)| format!("{} p{at}", JavaType::usual(&param.ty)));
    format!(
        "public {} {}({}) {{
            GavelHidden.calls += {};
            try {{ return {}; }} catch (java.lang.RuntimeException thrown) {{ throw GavelHidden.failure = thrown; }}
        }}\n",
        field_type(&method.result),
        method.name,
        Vec::from_iter(params).join(", "),
        u8::from(function.is_counted()),
        function.body_in(&DIALECT)
    )
}
