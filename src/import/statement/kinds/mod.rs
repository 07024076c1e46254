//! The kinds of problem that are no plain function or class. Each has its `signs`, and most have a way
//! to add what they mean to a `sketch` of the signature. A statement with any other is refused by name.

mod built;
mod classes;
mod interfaces;
mod nodes;
mod signs;
mod sketch;
mod statement;

pub use sketch::Sketch;

use super::example::Example;
use super::page::Page;
use super::unsupported::refusal;
use crate::base::Result;
use crate::language::foreign;
use statement::Statement;

struct Kind {
    /// It completes "gavel cannot judge".
    name: &'static str,
    is_it: fn(&Statement) -> bool,
    /// `None` if this one is of a sort that has no signature.
    sketch: fn(&Statement, &mut Sketch) -> Option<()>,
}

/// Each may build on what those before it have sketched.
const KINDS: [Kind; 9] = [
    Kind { name: "concurrency problems", is_it: signs::is_concurrent, sketch: |_, _| None },
    Kind {
        name: "problems that pass an iterator",
        is_it: signs::passes_iterator,
        sketch: |_, _| None,
    },
    Kind {
        name: "problems with a hidden interface that has a state or a logic of its own, like a robot",
        is_it: signs::has_hidden_interface,
        sketch: interfaces::sketch,
    },
    Kind { name: "this type of node", is_it: signs::has_other_nodes, sketch: nodes::structures },
    Kind {
        name: "inputs that are built by hand in this way",
        is_it: signs::is_built_by_hand,
        sketch: built::sketch,
    },
    Kind {
        name: "problems that pass nodes in this way",
        is_it: signs::passes_node,
        sketch: nodes::passed,
    },
    Kind {
        name: "problems that pass such objects of the site's own classes",
        is_it: signs::has_site_class,
        sketch: classes::objects,
    },
    Kind {
        name: "this sort of round trip",
        is_it: signs::is_round_trip,
        sketch: classes::round_trip,
    },
    Kind {
        name: "classes that are judged by a loop of the site's own",
        is_it: signs::is_driven_by_site,
        sketch: classes::iterator,
    },
];

/// Whether no stub in the text can show the statement to be a plain function's or class's after all.
pub fn is_never_plain(page: &Page, examples: &[Example]) -> bool {
    let statement = Statement::new(page, examples);
    signs::is_round_trip(&statement) || signs::passes_iterator(&statement)
}

/// `None` for a plain function or class. It is an error if gavel cannot judge the problem.
pub fn sketch(page: &Page, examples: &[Example]) -> Result<Option<Sketch>> {
    let statement = Statement::new(page, examples);
    if let Some(language) = foreign::recognise(&statement.wording()) {
        return Err(refusal(&format!("{language} problems")));
    }

    let mut sketch = None;
    for kind in KINDS.iter().filter(|kind| (kind.is_it)(&statement)) {
        let sketch = sketch.get_or_insert_with(|| Sketch::new(&statement));
        let is_sketched = !statement.is_class
            && !statement.arguments.is_empty()
            && (kind.sketch)(&statement, sketch).is_some();
        if !is_sketched {
            return Err(refusal(kind.name));
        }
        sketch.kind = kind.name;
    }
    Ok(sketch)
}
