//! The code appended to a Rust variant: what the site would supply, a `Solver` that calls the
//! variant, and a `main` that serves it.

use super::outline::{SolverImpl, SourceFile};
use super::{call, harnessed, mirror, supplied};
use crate::base::text;
use crate::language::entry::{self, Conventions, EntryPoint};
use crate::language::{Profile, Target};
use crate::model::outline::Declaration;
use crate::model::{Signature, Type};

/// All that decides the glue, besides the variant and its problem. Hashing this is quicker than
/// making the glue, which a cached build can then do without.
pub const SOURCES: &[&str] = &[
    include_str!("call.rs"),
    include_str!("glue.rs"),
    include_str!("harnessed.rs"),
    include_str!("supplied.rs"),
    include_str!("../../model/harness/plan.rs"),
    include_str!("../../model/harness/hidden.rs"),
    include_str!("messages.rs"),
    include_str!("mirror.rs"),
    include_str!("outline.rs"),
    include_str!("../call_graph.rs"),
    include_str!("../entry.rs"),
    include_str!("../../model/outline.rs"),
    include_str!("../../model/stub.rs"),
];

pub const CONVENTIONS: Conventions = Conventions {
    constructor: |_| "new",
    site_name: text::snake_case,
    types_fit: |_, _| true,
    has_bare_functions: false,
};

pub const SITE_NAMES: [&str; 3] = ["RefCell", "Rc", "Solution"];
pub const NODE_NAMES: [&str; 2] = ["ListNode", "TreeNode"];

const LIST_LIKE: &str = "impl ::gavel::runtime::nodes::ListLike for crate::ListNode {
    fn join(val: i32, next: Option<Box<Self>>) -> Self { Self { val, next } }
    fn parts(&self) -> (i32, &Option<Box<Self>>) { (self.val, &self.next) }
}\n";

const TREE_LIKE: &str = "impl ::gavel::runtime::nodes::TreeLike for crate::TreeNode {
    fn join(val: i32, left: Tree<Self>, right: Tree<Self>) -> Self { Self { val, left, right } }
    fn parts(&self) -> (i32, [&Tree<Self>; 2]) { (self.val, [&self.left, &self.right]) }
}\n";

/// The variant's `#![deny(..)]` is for its own code.
const QUIET: &str = "#[allow(warnings, unused, missing_docs, unreachable_pub, unsafe_code)]";

pub struct Glue<'a> {
    target: Target<'a>,
    signature: &'a Signature,
    text: &'a str,
    file: &'a SourceFile,
    /// The site's names that the variant turns out to have from a glob import of its own.
    withheld: Vec<&'static str>,
}

impl<'a> Glue<'a> {
    pub fn new(
        target: Target<'a>,
        signature: &'a Signature,
        text: &'a str,
        file: &'a SourceFile,
    ) -> Self {
        Self { target, signature, text, file, withheld: Vec::new() }
    }

    /// Takes note of the names that rustc found ambiguous, and says whether there was a new one.
    pub fn learn(&mut self, message: &str) -> bool {
        let before = self.withheld.len();
        for name in SITE_NAMES.into_iter().chain(NODE_NAMES) {
            if !self.withheld.contains(&name) && message.contains(&format!("`{name}` is ambiguous"))
            {
                self.withheld.push(name);
            }
        }
        self.withheld.len() > before
    }

    /// The variant with what the site supplies, but no call to it.
    pub fn alone(&self) -> String {
        // A file from a repository of solutions takes the site's names from its parent module.
        let variant = format!("\n{}", self.text)
            .replace("\nuse super::", "\nuse self::gavel_site::names::")
            .split_off(1);

        let nodes = self.node_types();
        let mut names = SITE_NAMES.to_vec();
        if !nodes.is_empty() {
            names.extend(NODE_NAMES);
        }
        let plan = self.signature.plan();
        let own = supplied::code(&plan);
        names.extend(supplied::names(&plan));
        names.retain(|name| !self.withheld.contains(name));
        let names = names.join(", ");

        // A glob import gives way to whatever the variant defines or imports by name.
        format!(
            "{variant}
            {QUIET} mod gavel_site {{
                pub use ::std::{{cell::RefCell, rc::Rc}};
                pub struct Solution;
                {nodes}{own}
                pub mod names {{ pub use super::{{{names}}}; }}
            }}
            {QUIET} use self::gavel_site::names::*;\n"
        )
    }

    /// The code that supplies `ListNode` and `TreeNode`, or nothing if they are not wanted.
    fn node_types(&self) -> &'static str {
        let takes_nodes = self.uses(&Type::List) || self.uses(&Type::Tree);
        if self.uses_our_nodes() {
            "pub use ::gavel::{ListNode, TreeNode};"
        } else if takes_nodes || self.text.contains("Node") {
            site_node_types()
        } else {
            ""
        }
    }

    fn uses(&self, ty: &Type) -> bool {
        let plan = self.signature.plan();
        let is_it = |own: &Type| supplied::spell(own.innermost()) == ty.to_string();
        plan.types().any(is_it)
    }

    fn uses_our_nodes(&self) -> bool {
        !self.file.solvers.is_empty() || self.file.imports_gavel
    }

    /// The whole program, or why the variant cannot be called.
    pub fn program(&self) -> Result<String, String> {
        let mut code = self.imports();
        code += &match (self.solver()?, self.signature) {
            _ if self.signature.harness().is_some() => {
                harnessed::solver(&self.entry()?, &self.signature.plan())
            }
            (Some(solver), Signature::Function(function)) => call::solver(&solver.name, function),
            (None, Signature::Function(function)) => call::function(&self.entry()?, function),
            (_, Signature::Class(class)) => call::class(&self.entry()?, class),
        };

        let mut measure = "None";
        if self.target.profile == Profile::Measure {
            measure = "Some(::gavel::runtime::measure::measure::<GavelEntry>)";
            if !self.text.contains("global_allocator") {
                code += "use ::gavel::runtime::measure::CountingAllocator;
                    #[global_allocator] static ALLOCATOR: CountingAllocator = CountingAllocator;\n";
            }
        }

        let may_leave_work = self.text.contains("thread_local")
            || self.text.contains("atexit")
            || mirror::reads_other_files(self.text);
        let ending = if may_leave_work { "Whole" } else { "Quick" };
        let ending = format!("::gavel::runtime::worker::ForkEnding::{ending}");

        // The call is the whole of `main`, as `serve` requires.
        let path = self.target.path;
        let serve = match self.target.profile {
            Profile::Debug => "::gavel::runtime::worker::answer_file::<GavelEntry>()".to_owned(),
            _ => format!(
                "unsafe {{ ::gavel::runtime::worker::serve::<GavelEntry>({path:?}, {measure}, {ending}) }}"
            ),
        };
        let with_main = |main: &str| {
            format!("{}{QUIET} mod gavel_glue {{\n{code}{main} {{ {serve} }}\n}}\n", self.alone())
        };
        let is_main = |function: &Declaration| function.name == "main" && function.owner.is_none();
        Ok(if self.file.outline.functions.iter().any(is_main) {
            format!("#![no_main] #![allow(dead_code)] {}", with_main("::gavel::gavel_main!"))
        } else {
            with_main("pub fn main()") + "fn main() { gavel_glue::main() }\n"
        })
    }

    /// What the call needs in scope. Node types of the variant's own are taught to travel.
    fn imports(&self) -> String {
        let mut code = String::from(
            "use ::gavel::runtime::{nodes::Tree, wire::*};\nuse ::std::{cell::RefCell, rc::Rc};\n",
        );
        for (ty, name, adapter) in
            [(Type::List, "ListNode", LIST_LIKE), (Type::Tree, "TreeNode", TREE_LIKE)]
        {
            if !self.uses(&ty) {
                continue;
            }
            code += &format!("use crate::{name};\n");
            if !self.uses_our_nodes() || self.file.outline.has_type(name) {
                code += adapter;
            }
        }
        code
    }

    /// What the variant declares, for when that does not fit.
    pub fn declared(&self) -> String {
        if let Ok(Some(SolverImpl { input, output, .. })) = self.solver()
            && let Signature::Function(function) = self.signature
        {
            return format!(
                "it needs `Input = {}` and `Output = {}`, not `{input}` and `{output}`",
                function.solver_input(),
                function.answer_type()
            );
        }

        self.entry().map_or_else(|reason| reason, |entry| entry::declares(&entry, describe))
    }

    fn entry(&self) -> Result<EntryPoint, String> {
        entry::find(&self.file.outline, self.signature, CONVENTIONS)
    }

    fn solver(&self) -> Result<Option<&SolverImpl>, String> {
        match &self.file.solvers[..] {
            [_, ..] if matches!(self.signature, Signature::Class(_)) => {
                Err("a class problem takes the site's form, not a `Solver`".to_owned())
            }
            [_, ..] if self.signature.harness().is_some() => {
                Err("such a problem takes the site's form, not a `Solver`".to_owned())
            }
            [first, second, ..] => Err(format!(
                "both `{}` and `{}` implement `Solver`; give each a file of its own",
                first.name, second.name
            )),
            solvers => Ok(solvers.first()),
        }
    }
}

/// The definitions of `ListNode` and `TreeNode`.
pub fn site_node_types() -> &'static str {
    let source = include_str!("../../runtime/nodes.rs");
    let from_marker = source.split("// site types {").nth(1).unwrap_or_default();
    from_marker.split("// } site").next().unwrap_or_default()
}

fn describe(function: &Declaration) -> String {
    let params: Vec<&str> = function.params.iter().map(|param| param.ty.as_str()).collect();
    let arrow = if function.result.is_empty() { "" } else { " -> " };
    format!("`fn {}({}){arrow}{}`", function.name, params.join(", "), function.result)
}
