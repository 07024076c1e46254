//! The code appended to a Rust variant: what the site would supply, a `Solver` that calls the
//! variant, and a `main` that serves it.

use std::fmt::Write;

use crate::language::entry::{self, Entry, Style};
use crate::language::{Profile, Target};
use crate::model::outline::{Declaration, Outline, SolverImpl, rust_identifier};
use crate::model::{Class, Function, Judged, Method, Signature, Type};

/// All that decides the glue, besides the variant and its problem. Hashing this is quicker than
/// making the glue, which a cached build can then do without.
pub const SOURCES: [&str; 4] = [
    include_str!("glue.rs"),
    include_str!("../entry.rs"),
    include_str!("../../model/outline/mod.rs"),
    include_str!("../../model/outline/rust.rs"),
];

const LIST_LIKE: &str = "impl ::gavel::runtime::nodes::ListLike for crate::ListNode {
    fn join(val: i32, next: Option<Box<Self>>) -> Self { Self { val, next } }
    fn parts(&self) -> (i32, &Option<Box<Self>>) { (self.val, &self.next) }
}\n";

const TREE_LIKE: &str = "impl ::gavel::runtime::nodes::TreeLike for crate::TreeNode {
    fn join(val: i32, left: Tree<Self>, right: Tree<Self>) -> Self { Self { val, left, right } }
    fn parts(&self) -> (i32, [&Tree<Self>; 2]) { (self.val, [&self.left, &self.right]) }
}\n";

/// The variant's `#![deny(..)]` is for its own code.
const QUIET: &str = "#[allow(warnings, unused, missing_docs, unreachable_pub)]";

pub struct Glue<'a> {
    target: Target<'a>,
    signature: &'a Signature,
    text: &'a str,
    outline: &'a Outline,
    /// What the compiler said of a first attempt. It tells which names the variant has from a glob
    /// import of its own.
    pub complaint: String,
}

impl<'a> Glue<'a> {
    pub fn new(
        target: Target<'a>,
        signature: &'a Signature,
        text: &'a str,
        outline: &'a Outline,
    ) -> Self {
        Self { target, signature, text, outline, complaint: String::new() }
    }

    /// The variant with what the site supplies, but no call to it.
    pub fn alone(&self) -> String {
        let nodes = include_str!("../../runtime/nodes.rs");
        let nodes = match self.uses_our_nodes() {
            true => "pub use ::gavel::{ListNode, TreeNode};",
            false
                if !self.text.contains("Node")
                    && !self.signature.uses(&Type::List)
                    && !self.signature.uses(&Type::Tree) =>
            {
                ""
            }
            false => nodes
                .split("// site types {")
                .nth(1)
                .and_then(|rest| rest.split("// } site").next())
                .unwrap_or_default(),
        };
        let names = ["RefCell", "Rc", "Solution", "ListNode", "TreeNode"];
        let supplied = names[..if nodes.is_empty() { 3 } else { 5 }]
            .iter()
            .filter(|name| !self.complaint.contains(&format!("`{name}` is ambiguous")));
        // A glob import gives way to whatever the variant defines or imports by name.
        format!(
            "{}\n{QUIET} mod gavel_site {{\npub use ::std::{{cell::RefCell, rc::Rc}};\n\
             pub struct Solution;\n{nodes}\npub mod names {{ pub use super::{{{}}}; }}\n}}\n\
             {QUIET} use self::gavel_site::names::*;\n",
            // A file from a repository of solutions takes the site's names from its parent module.
            format!("\n{}", self.text)
                .replace("\nuse super::", "\nuse self::gavel_site::names::")
                .split_off(1),
            supplied.copied().collect::<Vec<_>>().join(", ")
        )
    }

    /// The whole program, or why the variant cannot be called.
    pub fn program(&self) -> Result<String, String> {
        let mut code = String::from(
            "use ::gavel::runtime::{nodes::Tree, wire::*};\nuse ::std::{cell::RefCell, rc::Rc};\n",
        );
        for (ty, name, like) in
            [(Type::List, "ListNode", LIST_LIKE), (Type::Tree, "TreeNode", TREE_LIKE)]
        {
            if self.signature.uses(&ty) {
                let is_ours =
                    self.uses_our_nodes() && !self.outline.types.iter().any(|own| own == name);
                let _ = write!(code, "use crate::{name};\n{}", if is_ours { "" } else { like });
            }
        }
        let (input, output, body) = match (self.solver()?, self.signature) {
            (Some(SolverImpl { name, .. }), Signature::Function(function)) => {
                let types = (function.solver_input(), function.answer_type().to_string());
                (
                    types.0,
                    types.1,
                    format!("use crate::*; <{name} as ::gavel::Solver>::solve(input)"),
                )
            }
            (_, Signature::Function(function)) => self.function(function, &self.entry()?),
            (_, Signature::Class(class)) => self.class(class, &self.entry()?, &mut code),
        };
        let _ = writeln!(
            code,
            "pub struct GavelEntry;\nimpl ::gavel::Solver for GavelEntry {{\ntype Input = {input};\ntype Output = {output};\n\
             fn solve(input: Self::Input) -> Self::Output {{\n{body}\n}}\n}}"
        );
        let measures = self.target.profile == Profile::Measure;
        if measures && !self.text.contains("global_allocator") {
            code += "use ::gavel::runtime::measure::CountingAllocator;\n#[global_allocator]\nstatic GAVEL_ALLOCATOR: CountingAllocator = CountingAllocator;\n";
        }
        let measure = if measures {
            "Some(::gavel::runtime::measure::measure::<GavelEntry>)"
        } else {
            "None"
        };
        let serve = format!(
            "::gavel::runtime::worker::serve::<GavelEntry>({:?}, {measure})",
            self.target.source.path
        );
        let has_main = self
            .outline
            .functions
            .iter()
            .any(|function| function.name == "main" && function.owner.is_none());
        let (head, main, tail) = match has_main {
            true => ("#![no_main] #![allow(dead_code)] ", "::gavel::gavel_main!", ""),
            false => ("", "pub fn main()", "fn main() { gavel_glue::main() }\n"),
        };
        Ok(format!(
            "{head}{}{QUIET} mod gavel_glue {{\n{code}{main} {{ {serve} }}\n}}\n{tail}",
            self.alone()
        ))
    }

    /// What the variant declares, for when that does not fit.
    pub fn declared(&self) -> String {
        if let Ok(Some(SolverImpl { input, output, .. })) = self.solver()
            && let Signature::Function(function) = self.signature
        {
            let wanted = (function.solver_input(), function.answer_type());
            return format!(
                "it needs `Input = {}` and `Output = {}`, not `{input}` and `{output}`",
                wanted.0, wanted.1
            );
        }
        let declare = |function: &Declaration| {
            let params: Vec<&str> = function.params.iter().map(|param| param.ty.as_str()).collect();
            let arrow = if function.result.is_empty() { "" } else { " -> " };
            format!("`fn {}({}){arrow}{}`", function.name, params.join(", "), function.result)
        };
        let functions: Vec<String> =
            self.entry().iter().flat_map(|entry| &entry.functions).map(declare).collect();
        format!("it has {}", crate::base::text::and_list(&functions))
    }

    fn entry(&self) -> Result<Entry, String> {
        entry::find(
            self.outline,
            self.signature,
            Style {
                constructor: |_| "new",
                spelling: crate::base::text::snake_case,
                fits: |_, _| true,
            },
        )
    }

    fn solver(&self) -> Result<Option<&SolverImpl>, String> {
        match &self.outline.solvers[..] {
            [_, ..] if matches!(self.signature, Signature::Class(_)) => {
                Err("a class problem takes the site's form, not a `Solver`".to_owned())
            }
            [first, second, ..] => Err(format!(
                "both `{}` and `{}` implement `Solver`; give each a file of its own",
                first.name, second.name
            )),
            solvers => Ok(solvers.first()),
        }
    }

    fn uses_our_nodes(&self) -> bool {
        let is_ours = |import: &String| import.trim_start_matches(':').starts_with("gavel");
        !self.outline.solvers.is_empty() || self.outline.imports.iter().any(is_ours)
    }

    /// The input type, the output type and the body of `solve`.
    fn function(&self, wanted: &Function, entry: &Entry) -> (String, String, String) {
        let (function, method) = (&entry.functions[0], &wanted.method);
        let receiver = match &entry.owner {
            Some(_) if function.receiver => "(crate::Solution {}).",
            Some(_) => "crate::Solution::",
            None => "crate::",
        };
        let (output, answer) = match (wanted.judged, wanted.answer_type()) {
            (Judged::Result, ty) => (ty.to_string(), "result".to_owned()),
            (Judged::Argument(at), ty) => (ty.to_string(), format!("a{at}")),
            (Judged::Prefix(at), ty) => (
                format!("Prefix<{}>", ty.item().unwrap_or(ty)),
                format!("Prefix(result as i128, a{at})"),
            ),
        };
        let (names, call) = (names(method), call(function, method));
        let body = format!(
            "let {names} = input;\nlet result: {} = {receiver}{call};\n{answer}",
            method.result
        );
        (types(method), output, body)
    }

    /// Likewise, with the types of calls and replies added to `code`.
    fn class(&self, class: &Class, entry: &Entry, code: &mut String) -> (String, String, String) {
        let each = |line: &dyn Fn(usize, &Method) -> String| -> String {
            self.signature
                .all_methods()
                .enumerate()
                .map(|(number, method)| line(number, method) + "\n")
                .collect()
        };
        let calls = each(&|number, method| format!("M{number}({}),", types(method)));
        let replies = each(&|number, method| format!("M{number}({}),", method.result));
        let read = each(&|number, _| format!("{number} => Self::M{number}(Wire::read(reader)),"));
        let write = each(&|number, _| {
            format!("Self::M{number}(value) => {{ writer.length({number}); value.write(writer) }}")
        });
        for (name, variants) in [("Call", calls), ("Reply", replies)] {
            let _ = writeln!(
                code,
                "pub enum {name} {{\n{variants}}}\nimpl Wire for {name} {{\n\
                 fn read(reader: &mut Reader) -> Self {{ match reader.length() {{\n{read}_ => unreachable!() }} }}\n\
                 fn write(&self, writer: &mut Writer) {{ match self {{\n{write}}} }}\n\
                 fn describe() -> String {{ String::new() }}\n}}"
            );
        }
        let arms = each(&|number, method| {
            let (names, call) = (names(method), call(&entry.functions[number], method));
            match (number, &method.result) {
                (0, _) => "Call::M0(_) => unreachable!(),".to_owned(),
                (_, Type::Unit) => {
                    format!("Call::M{number}({names}) => {{ object.{call}; Reply::M{number}(()) }}")
                }
                _ => format!("Call::M{number}({names}) => Reply::M{number}(object.{call}),"),
            }
        });
        let (new, owner) = (&class.constructor, entry.owner.as_deref().unwrap_or_default());
        let constructor = Declaration { name: "new".to_owned(), ..entry.functions[0].clone() };
        let body = format!(
            "let mut replies = Vec::with_capacity(input.len());\nlet mut calls = input.into_iter();\n\
             let Some(Call::M0({})) = calls.next() else {{ unreachable!() }};\n\
             let mut object = crate::{owner}::{};\nreplies.push(Reply::M0(()));\n\
             for call in calls {{ replies.push(match call {{\n{arms}}}); }}\nreplies",
            names(new),
            call(&constructor, new)
        );
        ("Vec<Call>".to_owned(), "Vec<Reply>".to_owned(), body)
    }
}

fn types(method: &Method) -> String {
    format!("({})", method.params.iter().map(|param| format!("{},", param.ty)).collect::<String>())
}

fn names(method: &Method) -> String {
    format!("({})", (0..method.params.len()).map(|at| format!("mut a{at},")).collect::<String>())
}

/// A call of `function`, with each argument lent or given as it asks.
fn call(function: &Declaration, method: &Method) -> String {
    let argument = |at: usize| match function.params.get(at).map_or("", |param| &param.ty) {
        ty if ty.starts_with('&') && ty.contains("mut ") => format!("&mut a{at}"),
        ty if ty.starts_with('&') => format!("&a{at}"),
        _ => format!("a{at}"),
    };
    let arguments: Vec<String> = (0..method.params.len()).map(argument).collect();
    format!("{}({})", rust_identifier(&function.name), arguments.join(", "))
}
