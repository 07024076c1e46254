//! Reads a problem's constraints into facts, and tells whether an input meets them.
//!
//! [`Constraints::read`] takes an input's schema and lines like `1 <= k <= nums.length`, and gives:
//!
//! - A [`Shape`], with a node for each part of the input that a line can speak of: a parameter
//!   (`nums`), all the items of a sequence (`nums[i]`), a column (`edges[i][0]`), or a name that
//!   the lines bring in (the `n` of `n == nums.length`). A node is known by its [`Id`], and stands
//!   for one integer: the length of a sequence, the code of a character, or else the value.
//! - [`Fact`]s about those nodes. The line above gives two [`Relation`]s, `1 <= k` and `k <= nums`,
//!   where the node `nums` stands for the length. Other facts say that values come from a [`Set`],
//!   are unique, are sorted, and so on.
//! - The lines that were not understood, each with a reason. A line is understood whole or not at
//!   all, because an input made from half a line would raise a false alarm. A line that starts with
//!   `?` is left out on purpose; [`unenforced`] lists those.
//!
//! [`Constraints::broken_by`] checks a finished input against the facts. Making inputs is the job
//! of `generate`. For its sake an [`Expr`] is evaluated over [`Range`]s and not single numbers, so
//! that [`Relation::narrowed`] can tell which values are still open to a node when only some of the
//! others have been chosen.
//!
//! A file uses only those in the rows below its own. Only `english` knows how constraints are
//! worded, so another notation is another folder beside it that gives the same facts.
//!
//! | Files | Job |
//! | --- | --- |
//! | `verify`, `name_types` | checks an input; tells the strings of a format from its numbers |
//! | `read` | reads all the lines, and finds the equation that defines each name |
//! | `graph_forms`, `grids`, `slips` | what "the graph" is; which lists of lists are rectangular; what a loose line means |
//! | `english/`, `layout` | one line into facts; those that a schema implies |
//! | `conditional` | bounds that hold only in some places |
//! | `fact`, `answer` | what can be said of an input, and of its answer |
//! | `property`, `link`, `traversal`, `calls` | of one sequence; of one that is made from another; of a class's calls |
//! | `view`, `derived` | a node's values in an input; numbers that are worked out from them |
//! | `graph` | which lists are a graph's edges, and what holds of them |
//! | `shape` | the nodes that things are said of |
//! | `node` | one part of an input |
//! | `relation` | comparisons, and what they leave open to a node |
//! | `expr`, `set` | arithmetic over ranges; sets of integers |
//! | `range`, `tex` | ranges of integers; TeX as one would type it |

mod answer;
mod calls;
mod conditional;
pub mod derived;
mod english;
mod expr;
mod fact;
mod graph;
mod graph_forms;
mod grids;
pub mod islands;
mod layout;
pub mod link;
mod name_types;
pub mod node;
pub mod notation;
pub mod property;
mod range;
mod read;
mod relation;
mod set;
mod shape;
mod slips;
#[cfg(test)]
mod tests;
mod tex;
mod traversal;
mod verify;
mod view;

pub use answer::AnswerRules;
pub use calls::{CallRule, CallTracker};
pub use expr::{Expr, Id, Operator};
pub use fact::{Count, Fact, Sum};
pub use graph::{Graph, GraphFact, GraphProperty};
pub use name_types::with_types;
pub use node::Node;
pub use range::Range;
pub use read::{Constraints, UNREAD_HELP, unenforced};
pub use relation::{Op, Relation};
pub use set::Set;
pub use shape::Shape;
pub use tex::typed;
pub use view::InputView;
