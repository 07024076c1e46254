//! The code around a C++ variant: what the site would supply before it, and the call after it.

use std::collections::BTreeSet;

use super::types::{self, can_pass};
use super::{call, harnessed, supplied};
use crate::base::scan::words;
use crate::base::text;
use crate::language::Profile;
use crate::language::entry::{self, Conventions, EntryPoint};
use crate::model::outline::{Declaration, Outline};
use crate::model::{Method, Signature};

/// All that decides the glue and the warnings, besides the variant and its problem.
pub const SOURCES: &[&str] = &[
    include_str!("build.rs"),
    include_str!("call.rs"),
    include_str!("glue.rs"),
    include_str!("harnessed.rs"),
    include_str!("messages.rs"),
    include_str!("outline.rs"),
    include_str!("pieces.rs"),
    include_str!("supplied.rs"),
    include_str!("types.rs"),
    include_str!("../../model/harness/plan.rs"),
    include_str!("../../model/harness/hidden.rs"),
    include_str!("../call_graph.rs"),
    include_str!("../entry.rs"),
    include_str!("../../base/scan.rs"),
    include_str!("../../model/outline.rs"),
];

pub const CONVENTIONS: Conventions = Conventions {
    constructor: |class| class,
    site_name: text::camel_case,
    types_fit,
    has_bare_functions: false,
};

/// The name of the file that holds the glue, under which the compiler reports errors in it.
pub const FILE: &str = "gavel-glue";

/// Those that [`types::spell`] uses. A macro of one has changed the variant's own aliases too.
const TYPE_WORDS: &str = "bool char double float int long short signed string unsigned vector";

/// What compilers say of a type that is defined twice, and of one that is not defined.
const DEFINED_TWICE: &[&str] = &["redefinition"];
const UNDEFINED: &[&str] =
    &["does not name", "not declared", "not been declared", "unknown type", "undeclared"];

pub struct Glue<'a> {
    outline: &'a Outline,
    signature: &'a Signature,
    profile: Profile,
    nodes: Vec<NodeType>,
    /// Whether to take back macros like `#define int long long` before the call.
    undefines: bool,
}

struct NodeType {
    name: String,
    definition: String,
    /// Whether we define it, since the variant seems not to.
    is_supplied: bool,
    /// Whether a compiler's message has already changed `is_supplied`.
    is_corrected: bool,
}

impl<'a> Glue<'a> {
    pub fn new(outline: &'a Outline, signature: &'a Signature, profile: Profile) -> Self {
        let node = |(name, definition): (String, String)| NodeType {
            is_supplied: !outline.has_type(&name),
            is_corrected: false,
            name,
            definition,
        };
        let nodes = supplied::classes(&signature.plan()).into_iter().map(node).collect();
        Self { outline, signature, profile, nodes, undefines: false }
    }

    /// The outline knows nothing of the preprocessor, so a compiler's message may show it to be
    /// wrong. Says whether another attempt could then do better.
    pub fn learn(&mut self, message: &str, source: &str) -> bool {
        let mut has_learnt = false;
        for node in self.nodes.iter_mut().filter(|node| !node.is_corrected) {
            let signs = if node.is_supplied { DEFINED_TWICE } else { UNDEFINED };
            let mut about_it = message.lines().filter(|line| line.contains(&node.name));
            if about_it.any(|line| signs.iter().any(|sign| line.contains(sign))) {
                node.is_supplied = !node.is_supplied;
                node.is_corrected = true;
                has_learnt = true;
            }
        }

        if !has_learnt && !self.undefines && message.contains(FILE) && source.contains("define") {
            self.undefines = true;
            has_learnt = true;
        }
        has_learnt
    }

    /// What the site would supply.
    pub fn before(&self) -> String {
        let supplied = self.nodes.iter().filter(|node| node.is_supplied);
        let nodes: String = supplied.map(|node| &*node.definition).collect();
        let hidden = supplied::hidden(&self.signature.plan());
        let mut code = format!("#include <cassert>\nusing namespace std;\n{hidden}{nodes}");
        code += "#define main __gavel_unused_main\n";

        // Under its new name, `main` would be missing its `return`.
        if self.outline.functions.iter().any(|function| function.name == "main") {
            code += "#pragma GCC diagnostic ignored \"-Wreturn-type\"\n";
        }
        code
    }

    /// The code to append, or why the variant cannot be called.
    pub fn after(&self) -> Result<String, String> {
        let entry = entry::find(self.outline, self.signature, CONVENTIONS)?;
        let plan = self.signature.plan();
        let members = match self.signature {
            _ if self.signature.harness().is_some() => harnessed::members(&entry, &plan),
            Signature::Function(function) => call::function(&entry, function),
            Signature::Class(class) => call::class(&entry, class),
        };
        let members = members.ok_or_else(|| self.declared())?;

        let serve = if self.profile == Profile::Measure { "measured" } else { "plain" };
        let field_lists = harnessed::field_lists(&plan);
        let code = format!(
            "{field_lists}struct __GavelCase {{\n{members}}};\n\
             ::__gavel::Entry __gavel::entry() {{ return ::__gavel::{serve}_entry<__GavelCase>(); }}\n"
        );
        Ok(self.undefine_words(&code, &entry) + &code)
    }

    /// Takes back any macros that the variant has made of the words in `code`, like `i64` or `take`.
    /// The words that come from its own declarations keep their meaning.
    fn undefine_words(&self, code: &str, entry: &EntryPoint) -> String {
        let mut kept: BTreeSet<&str> = words(TYPE_WORDS).collect();
        kept.extend(entry.owner.as_deref());
        for function in &entry.functions {
            kept.insert(&function.name);
            // The call repeats only the types that we can read.
            let repeated = function.params.iter().filter(|param| types::parse(&param.ty).is_some());
            kept.extend(repeated.flat_map(|param| words(&param.ty)));
        }
        if self.undefines {
            kept.retain(|word| !["int", "double", "float", "long"].contains(word));
        }

        let names = words(code).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
        let ours: BTreeSet<&str> = names.filter(|word| !kept.contains(word)).collect();
        ours.iter().map(|word| format!("#undef {word}\n")).collect()
    }

    /// What the variant declares, for when that does not fit.
    pub fn declared(&self) -> String {
        let found = entry::find(self.outline, self.signature, CONVENTIONS);
        found.map_or_else(|reason| reason, |entry| entry::declares(&entry, describe))
    }
}

fn describe(function: &Declaration) -> String {
    let params: Vec<&str> = function.params.iter().map(|param| param.ty.as_str()).collect();
    let whole = format!("{} {}({})", function.result, function.name, params.join(", "));
    let whole = whole.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{}`{whole}`", if function.public { "" } else { "a private " })
}

/// A type that we cannot read may be an alias, so it is taken to fit.
fn types_fit(method: &Method, function: &Declaration) -> bool {
    let mut pairs = method.params.iter().zip(&function.params);
    pairs.all(|(param, own)| types::parse(&own.ty).is_none_or(|own| can_pass(&param.ty, &own)))
}
