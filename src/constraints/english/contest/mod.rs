//! The grammar of constraints as contests write them, for a problem that has a format.
//!
//! Every name is one of the format's. Asides like `(1 <= i <= N)` are taken out of a line first,
//! into the parser's [`Scope`](super::scope::Scope), and the rest is read as clauses.
//!
//! A file uses only those in the rows below its own.
//!
//! | Files | What they read |
//! | --- | --- |
//! | `sentences`, `hints` | a whole line; what it shows of the types of names |
//! | `asides`, `families` | ranges of indices, and remarks that add nothing; `a_i` for `a_1` and `a_2` |
//! | `premises` | "if t_i = 1", "in a query of type 2" |
//! | `descriptions`, `graphs`, `cells` | "N is an odd number", "The graph is a tree", `s_{H,W} = 0` |
//! | `alternatives` | `P_i = -1 or 1 <= P_i <= N`, `1 <= N < 10^100` |
//! | `strings`, `lists` | "of length N consisting of digits", "a permutation of 1, ..., N" |
//! | `counts`, `limits` | "contains at least one `1`"; "between 1 and N" |
//! | `chains`, `pairs` | `1 <= X_1 < ... < X_N <= L`, `(x_i, y_i) != (x_j, y_j)` |
//! | `subjects`, `sums` | "each character of S", "the sum of N over all test cases" |
//! | `comparisons` | nothing: the facts that a comparison comes to, also under a condition |
//! | `arithmetic`, `references` | `N(N-1)/2`, `A_{i,j}` and `A_1, ..., A_N`, which use each other |
//! | `tokens` | text, into tokens |

mod alternatives;
mod arithmetic;
mod asides;
mod cells;
mod chains;
mod comparisons;
mod counts;
mod descriptions;
mod families;
mod graphs;
mod hints;
mod limits;
mod lists;
mod pairs;
mod premises;
mod references;
mod sentences;
mod strings;
mod subjects;
mod sums;
#[cfg(test)]
mod tests;
mod tokens;

pub use comparisons::{distance, only_where};
pub use hints::{TypeHint, type_hints};
pub use sentences::read;
