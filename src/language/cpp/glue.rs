//! The code around a C++ variant: what the site would supply, and a `Case` for `driver.hpp` to serve.

use std::fmt::Write;

use crate::base::text;
use crate::language::Profile;
use crate::language::entry::{self, Entry, Style};
use crate::model::outline::{Declaration, Outline, cpp_type};
use crate::model::{Class, Function, Judged, Method, Signature, Type};

/// All that decides the glue, besides the variant and its problem.
pub const SOURCES: [&str; 4] = [
    include_str!("glue.rs"),
    include_str!("../entry.rs"),
    include_str!("../../model/outline/mod.rs"),
    include_str!("../../model/outline/cpp.rs"),
];

/// The name under which the compiler reports errors in the glue.
pub const FILE: &str = "gavel-glue";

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

/// A C string literal.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| {
        if c.is_ascii_control() || "\"\\?".contains(c) {
            format!("\\{:03o}", c as u8)
        } else {
            c.into()
        }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A type as the site spells it.
pub fn spell(ty: &Type) -> String {
    match ty {
        Type::Unit => "void".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Int(int) => {
            let name =
                ["char", "short", "int", "long long", "__int128"][int.bytes.ilog2() as usize];
            let sign = if !int.is_signed() {
                "unsigned "
            } else if int.bytes == 1 {
                "signed "
            } else {
                ""
            };
            format!("{sign}{name}")
        }
        Type::Float => "double".to_owned(),
        Type::Char => "char".to_owned(),
        Type::String => "string".to_owned(),
        Type::Vec(item) => format!("vector<{}>", spell(item)),
        Type::List => "ListNode*".to_owned(),
        Type::Tree => "TreeNode*".to_owned(),
    }
}

/// The type in `driver.hpp` that says how a value travels.
fn wire(ty: &Type) -> String {
    match ty {
        Type::Int(int) => format!("::gavel::{}{}", &int.name[..1], 8 * int.bytes),
        Type::Vec(item) => format!("::gavel::Vec<{}>", wire(item)),
        Type::Unit => "::gavel::Unit".to_owned(),
        other => format!("::gavel::{other:?}"),
    }
}

/// Whether every value of `given` can be passed as `taken` without loss.
fn can_pass(given: &Type, taken: &Type) -> bool {
    match (given, taken) {
        (Type::Int(given), Type::Int(taken)) => taken.bytes >= given.bytes,
        (Type::Vec(given), Type::Vec(taken)) => can_pass(given, taken),
        _ => given == taken,
    }
}

fn find(outline: &Outline, signature: &Signature) -> Result<Entry, String> {
    let fits =
        |method: &Method, function: &Declaration| {
            method.params.iter().zip(&function.params).all(|(param, own)| {
                cpp_type(&own.ty).is_none_or(|taken| can_pass(&param.ty, &taken))
            })
        };
    entry::find(
        outline,
        signature,
        Style { constructor: |class| class, spelling: text::camel_case, fits },
    )
}

/// What the variant declares, for when that does not fit.
pub fn declared(outline: &Outline, signature: &Signature) -> String {
    let declare = |function: &Declaration| {
        let params: Vec<&str> = function.params.iter().map(|param| param.ty.as_str()).collect();
        let whole = format!("{} {}({})", function.result, function.name, params.join(", "));
        format!(
            "{}`{}`",
            if function.public { "" } else { "a private " },
            whole.split_whitespace().collect::<Vec<_>>().join(" ")
        )
    };
    let functions = find(outline, signature).map(|entry| entry.functions).unwrap_or_default();
    let functions: Vec<String> =
        functions.iter().filter(|function| !function.name.is_empty()).map(declare).collect();
    format!("it has {}", text::and_list(&functions))
}

/// The members that hold a call's arguments, with the `gavel_read` that fills them; and the
/// arguments as they are passed from `holder`.
fn arguments(method: &Method, function: &Declaration, holder: &str) -> Option<(String, String)> {
    let (mut members, mut reads, mut passed) = (String::new(), String::new(), Vec::new());
    for (at, (param, own)) in method.params.iter().zip(&function.params).enumerate() {
        let (known, is_lent) = (cpp_type(&own.ty), own.ty.matches('&').count() == 1);
        let is_copied = !is_lent && !matches!(param.ty, Type::List | Type::Tree);
        if known.as_ref().is_some_and(|taken| !can_pass(&param.ty, taken))
            || param.mutable && is_copied
        {
            return None;
        }
        let ty = match known {
            Some(_) => format!("::std::decay_t<{}>", own.ty),
            None => spell(&param.ty),
        };
        let _ = writeln!(members, "{ty} gavel_{at}{{}};");
        let _ = writeln!(reads, "{}::take(gavel_in, gavel_{at});", wire(&param.ty));
        passed.push(if is_lent {
            format!("{holder}gavel_{at}")
        } else {
            format!("::std::move({holder}gavel_{at})")
        });
    }
    Some((
        format!("{members}void gavel_read(::gavel::Reader& gavel_in) {{\n{reads}}}\n"),
        passed.join(", "),
    ))
}

pub struct Glue<'a> {
    outline: &'a Outline,
    signature: &'a Signature,
    profile: Profile,
    /// For each node type, whether we define it, and whether that has been put right.
    nodes: [(bool, bool); 2],
    /// Whether to take back macros like `#define int long long` before the call.
    undefines: bool,
}

impl<'a> Glue<'a> {
    pub fn new(outline: &'a Outline, signature: &'a Signature, profile: Profile) -> Self {
        let nodes = NODES.map(|(name, _)| (!outline.types.iter().any(|own| own == name), false));
        Self { outline, signature, profile, nodes, undefines: false }
    }

    /// The outline knows nothing of the preprocessor, so a compiler's message may show it to be
    /// wrong. Says whether another attempt could then do better.
    pub fn learn(&mut self, message: &str, source: &str) -> bool {
        let before = (self.nodes, self.undefines);
        for ((name, _), (supplied, is_settled)) in NODES.iter().zip(&mut self.nodes) {
            let signs: &[&str] = if *supplied {
                &["redefinition"]
            } else {
                &[
                    "does not name",
                    "not declared",
                    "not been declared",
                    "unknown type",
                    "undeclared",
                ]
            };
            if !*is_settled
                && message
                    .lines()
                    .any(|line| line.contains(name) && signs.iter().any(|sign| line.contains(sign)))
            {
                (*supplied, *is_settled) = (!*supplied, true);
            }
        }
        self.undefines |=
            self.nodes == before.0 && message.contains(FILE) && source.contains("define");
        (self.nodes, self.undefines) != before
    }

    /// What the site would supply.
    pub fn before(&self) -> String {
        let supplied = NODES.iter().zip(self.nodes).filter(|(_, (supplied, _))| *supplied);
        let nodes: String = supplied.map(|(&(_, definition), _)| definition).collect();
        format!("using namespace std;\n{nodes}#define main gavel_unused_main\n")
    }

    /// The code to append, or why the variant cannot be called. Its names are long, to stay clear
    /// of the variant's macros.
    pub fn after(&self) -> Result<String, String> {
        let (signature, entry) = (self.signature, find(self.outline, self.signature)?);
        let case = match signature {
            Signature::Function(wanted) => function(&entry, wanted),
            Signature::Class(wanted) => class(&entry, wanted),
        };
        let case = case.ok_or_else(|| declared(self.outline, signature))?;
        let serve = if self.profile == Profile::Measure { "measured" } else { "plain" };
        let undefine = if self.undefines {
            "#undef int\n#undef double\n#undef float\n#undef long\n"
        } else {
            ""
        };
        Ok(format!(
            "{undefine}#line 1 \"{FILE}\"\nstruct GavelCase {{\n{case}}};\n\
             ::gavel::Entry gavel::entry() {{ return ::gavel::{serve}_entry<GavelCase>(); }}\n"
        ))
    }
}

fn function(entry: &Entry, signature: &Function) -> Option<String> {
    let (members, passed) = arguments(&signature.method, &entry.functions[0], "")?;
    let call = format!(
        "::{}{}({passed})",
        if entry.owner.is_some() { "Solution()." } else { "" },
        entry.functions[0].name
    );
    let body = match signature.method.result {
        Type::Unit => format!("{call}; return ::gavel::Unit();"),
        _ => format!("return {call};"),
    };
    let ty = wire(signature.answer_type());
    let write = match signature.judged {
        Judged::Result => format!("{ty}::give(gavel_out, gavel_result)"),
        Judged::Argument(at) => format!("{ty}::give(gavel_out, gavel_{at})"),
        Judged::Prefix(at) => format!("{ty}::give_prefix(gavel_out, gavel_{at}, gavel_result)"),
    };
    Some(format!(
        "{members}auto gavel_call() {{ {body} }}\n\
         template <class GavelResult> void gavel_write(::gavel::Writer& gavel_out, const GavelResult& gavel_result) {{ {write}; }}\n"
    ))
}

fn class(entry: &Entry, signature: &Class) -> Option<String> {
    let (mut members, mut reads, mut calls) = (String::new(), String::new(), String::new());
    for (number, (method, function)) in signature.all_methods().zip(&entry.functions).enumerate() {
        let (fields, passed) = arguments(method, function, "gavel_next.")?;
        let _ = writeln!(
            members,
            "struct Gavel{number} {{\n{fields}}};\n::gavel::Queue<Gavel{number}> gavel_{number};"
        );
        let _ = writeln!(
            reads,
            "if (gavel_order.back() == {number}) gavel_{number}.gavel_read(gavel_in);"
        );
        let call = format!("gavel_object->{}({passed})", function.name);
        let call = match (number, &method.result) {
            (0, _) => format!("gavel_object.reset(new GavelObject({passed}))"),
            (_, Type::Unit) => call,
            (_, result) => format!("{}::give(gavel_out, {call})", wire(result)),
        };
        let _ = writeln!(
            calls,
            "if (gavel_method == {number}) {{ auto& gavel_next = gavel_{number}.gavel_pop(); {call}; }}"
        );
    }
    let owner = entry.owner.as_deref()?;
    Some(format!(
        "using GavelObject = class ::{owner};\n{members}::gavel::Order gavel_order;\n\
         void gavel_read(::gavel::Reader& gavel_in) {{\n\
         for (auto gavel_left = gavel_in.length(); gavel_left > 0; gavel_left--) {{\n\
         gavel_order.push_back(gavel_in.length());\n{reads}}}\n}}\n\
         ::gavel::Writer gavel_call() {{\n::gavel::Writer gavel_out;\ngavel_out.length(gavel_order.size());\n\
         ::std::unique_ptr<GavelObject> gavel_object;\n\
         for (auto gavel_method : gavel_order) {{\ngavel_out.length(gavel_method);\n{calls}}}\n\
         (void)gavel_object.release();\nreturn gavel_out;\n}}\n\
         void gavel_write(::gavel::Writer& gavel_out, const ::gavel::Writer& gavel_result) {{ gavel_out = gavel_result; }}\n"
    ))
}
