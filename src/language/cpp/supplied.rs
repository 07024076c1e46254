//! The classes and functions that the site would define ahead of a solution of one problem.

use super::types::spell;
use crate::model::harness::hidden::{Dialect, HiddenFunction};
use crate::model::harness::{Links, NodeClass, Plan};

const NODES: [(&str, &str); 2] = [
    (
        "ListNode",
        "struct ListNode { int val; ListNode *next;
            ListNode(int x = 0, ListNode *next = nullptr) : val(x), next(next) {} };\n",
    ),
    (
        "TreeNode",
        "struct TreeNode { int val; TreeNode *left, *right;
            TreeNode(int x = 0, TreeNode *left = nullptr, TreeNode *right = nullptr) : val(x), left(left), right(right) {} };\n",
    ),
];

const NESTED_INTEGER: &str = "class NestedInteger {
    bool is_integer = false; int integer = 0; std::vector<NestedInteger> list;
public:
    NestedInteger() {}
    NestedInteger(int value) : is_integer(true), integer(value) {}
    bool isInteger() const { return is_integer; }
    int getInteger() const { return integer; }
    void setInteger(int value) { *this = NestedInteger(value); }
    void add(const NestedInteger& item) { is_integer = false; list.push_back(item); }
    const std::vector<NestedInteger>& getList() const { return list; }
    std::vector<NestedInteger>& getList() { return list; }
};\n";

const DIALECT: Dialect = Dialect {
    widen: "static_cast<long long>($0)",
    narrow: "static_cast<int>($0)",
    secret: "(*__gavel_secret_$0)",
    index: "$0.at($1)",
    length: "$0.size()",
    not: "(!$0)",
    and: "($0 && $1)",
    or: "($0 || $1)",
    choice: "($0 ? $1 : $2)",
    list: "std::vector<int>{$0}",
};

/// The name and the definition of each class, which a variant may have its own of.
pub fn classes(plan: &Plan) -> Vec<(String, String)> {
    let own = plan.classes().into_iter().map(|class| (class.name.clone(), definition(class, plan)));
    let mut classes: Vec<_> = own.collect();

    let nested = plan.has_nested_integers().then_some(("NestedInteger", NESTED_INTEGER));
    for (name, definition) in NODES.into_iter().chain(nested) {
        if classes.iter().all(|(known, _)| known != name) {
            classes.push((name.to_owned(), definition.to_owned()));
        }
    }
    classes
}

/// What the hidden functions read, and those of them that are in no class.
pub fn hidden(plan: &Plan) -> String {
    if plan.hidden.is_empty() {
        return String::new();
    }

    let mut code = String::from("inline unsigned __gavel_calls;\n");
    for (_, input) in plan.secrets() {
        code += &format!("inline const {}* __gavel_secret_{};\n", spell(&input.ty), input.name);
    }
    code.extend(plan.hidden_in(None).into_iter().map(hidden_function));
    code
}

fn definition(class: &NodeClass, plan: &Plan) -> String {
    let name = &class.name;
    let mut fields: Vec<(String, &str)> =
        class.values.iter().map(|(field, ty)| (spell(ty), &**field)).collect();
    match class.links {
        Links::Named(links) => fields.extend(links.iter().map(|&link| (format!("{name}*"), link))),
        Links::Listed(links) => fields.push((format!("vector<{name}*>"), links)),
    }

    let mut code = format!("struct {name} {{\n");
    code.extend(fields.iter().map(|(ty, field)| format!("{ty} {field};\n")));
    if !fields.is_empty() {
        let params: Vec<String> =
            fields.iter().map(|(ty, field)| format!("{ty} {field} = {{}}")).collect();
        let settings: Vec<String> =
            fields.iter().map(|(_, field)| format!("{field}({field})")).collect();
        code += &format!("{name}({}) : {} {{}}\n", params.join(", "), settings.join(", "));
    }
    if plan.tells_new_nodes {
        code += "static void operator delete(void*) {}\n";
    }
    code.extend(plan.hidden_in(Some(name)).into_iter().map(hidden_function));
    code + "};\n"
}

/// It lets no exception out, so a solution cannot catch that of an index that is out of range.
fn hidden_function(function: &HiddenFunction) -> String {
    let method = &function.method;
    let params =
        method.params.iter().enumerate().map(|(at, param)| format!("{} p{at}", spell(&param.ty)));
    format!(
        "inline {0} {1}({2}){3} {{ __gavel_calls += {4}; return [&]() noexcept -> {0} {{ return {5}; }}(); }}\n",
        spell(&method.result),
        method.name,
        Vec::from_iter(params).join(", "),
        if function.owner.is_some() { " const" } else { "" },
        u8::from(function.is_counted()),
        function.body_in(&DIALECT)
    )
}
