//! The grammar of constraints as LeetCode writes them: formulas, and short English sentences.
//!
//! It is a recursive descent parser that backtracks. A rule is a function that takes the
//! [`Parser`](parser::Parser), and returns `None` if the next tokens are not what it reads. A rule
//! that fails may have taken tokens, so a caller that has another rule to try wraps the first in
//! `Parser::attempt`.
//!
//! A file uses only those in the rows below its own.
//!
//! | Files | What they read |
//! | --- | --- |
//! | `sentences` | a whole line, as one clause after another |
//! | `contest/` | the same for a problem with a format, in a contest's notation |
//! | `formulas`, `numbers`, `sequences` | a clause: `1 <= k <= n`, "k is even", "nums is sorted" |
//! | `uniqueness` | "are distinct", "there are no duplicates in nums" |
//! | `allowed`, `arithmetic` | "'a', 'b' or digits", `2 * nums.length - 1` |
//! | `subjects` | "all the values of nums" |
//! | `references`, `relations` | `grid[i][j]`; and the fact that a comparison comes to |
//! | `parser` | tokens, by pattern |
//! | `lexer`, `scope` | text, into tokens; and what a range like `(1 <= i <= N)` covers |

mod allowed;
mod answers;
mod arithmetic;
mod contest;
mod formulas;
mod lexer;
mod numbers;
mod parser;
mod preamble;
mod references;
mod relations;
mod scope;
mod sentences;
mod sequences;
mod subjects;
mod uniqueness;

pub use answers::answer_rule;
pub use contest::{TypeHint, type_hints};
pub use sentences::{names_columns, read};
