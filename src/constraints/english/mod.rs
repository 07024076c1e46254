//! The grammar of constraints as LeetCode writes them: formulas, and short English sentences.
//!
//! It is a recursive descent parser that backtracks. A rule is a function that takes the
//! [`Parser`](parser::Parser), and returns `None` if the next tokens are not what it reads. A rule
//! that fails may have taken tokens, so a caller that has another rule to try wraps the first in
//! `Parser::attempt`.
//!
//! | Files | What they read |
//! | --- | --- |
//! | `sentences`, `answers` | a whole line, as clauses, alternatives or a condition; a line about the answer |
//! | `contest/` | a whole line of a problem with a format, in a contest's notation |
//! | `formulas`, `neighbours`, `numbers` | a clause: `1 <= k <= n`, `a[i] < a[i + 1]`, "k is even" |
//! | `sequences`, `shapes`, `words` | "nums is sorted", "is a palindrome", "has no leading spaces" |
//! | `uniqueness`, `counts`, `links` | "are distinct", "at least one 0", "target is in nums" |
//! | `runs`, `notations` | "No two adjacent cells are equal"; "s is a valid IPv4 address" |
//! | `graphs`, `graph_words` | "There are no repeated edges"; the words that contests share |
//! | `row_kinds` | `queries[i] == [1, l, r] or queries[i] == [2, x]` |
//! | `calls` | "At most 100 calls will be made", "only when not empty" |
//! | `permissions`, `preamble` | what restricts nothing |
//! | `conditions` | "for i > 0"; and the facts that "if" and "or" come to |
//! | `allowed`, `arithmetic`, `derived` | "'a', 'b' or digits", `2 * nums.length - 1`, `sum(nums)` |
//! | `subjects` | "all the values of nums" |
//! | `references`, `relations` | `grid[i][j]`; and the fact that a comparison comes to |
//! | `parser` | tokens, by pattern |
//! | `lexer`, `scope` | text, into tokens; and what a range like `(1 <= i <= N)` covers |

mod allowed;
mod answers;
mod arithmetic;
mod calls;
mod conditions;
mod contest;
mod counts;
mod derived;
mod formulas;
mod graph_words;
mod graphs;
mod lexer;
mod links;
mod neighbours;
mod notations;
mod numbers;
mod parser;
mod permissions;
mod preamble;
mod references;
mod relations;
mod row_kinds;
mod runs;
mod scope;
mod sentences;
mod sequences;
mod shapes;
mod subjects;
mod uniqueness;
mod words;

pub use answers::answer_rule;
pub use contest::{TypeHint, type_hints};
pub use sentences::{names_columns, read};
