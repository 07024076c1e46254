//! Makes inputs that meet a problem's constraints, and shrinks those that fail.
//!
//! Every input is built from choices: a length, a value, whether a tree's node has a left child.
//!
//! - An [`InputSpace`] (`space/`) is what the constraints allow. For each part of an input it has a
//!   range of numbers and a structure, such as a sorted list or a tree.
//! - The builder (`builder.rs`) makes one input. It draws the sizes and the other numbers of which
//!   there is only one, narrowing the remaining ranges after each. Then it builds the parameters,
//!   each by the code for its structure (`structure/`), rearranges them to meet the facts about whole
//!   sequences (`arrange/`), and checks what ranges cannot express.
//!   Where an input has test cases, `test_cases.rs` has it make each in turn.
//! - A chooser (`chooser.rs`) answers the builder's questions. The ways of getting an input differ
//!   only in their chooser:
//!
//! | File | Its choices | For |
//! | --- | --- | --- |
//! | `enumerate.rs` | every series in turn, smallest input first | [`Enumerator`] |
//! | `random/` | random, favouring what breaks solutions | [`InputSpace::random`] |
//! | `growth.rs` | uniform, at one size | [`Growth`] |
//! | `worst/` | by a pattern, such as sorted or a ladder | [`InputSpace::slowest`] |
//! | `replay.rs` | the allowed ones that are nearest to a record's | [`InputSpace::shrink`] |
//!
//! To shrink an input (`shrink/`), its choices are written down as a record of nested spans
//! (`record.rs`). Small passes delete spans and lower numbers, and each edited record is replayed
//! through the builder. So a sorted list stays sorted, though no pass knows what sorted means.
//!
//! docs/architecture.md says how to add a structure.

mod arrange;
mod builder;
mod chooser;
mod enumerate;
#[cfg(test)]
mod format_tests;
mod graph_style;
mod growth;
mod random;
mod record;
mod replay;
mod shrink;
mod space;
mod structure;
#[cfg(test)]
mod structure_samples;
mod test_cases;
#[cfg(test)]
mod tests;
mod worst;

pub use enumerate::{Coverage, Enumerator};
pub use growth::{Growth, Proportion};
pub use shrink::{TestResult, drop_test_cases};
pub use space::InputSpace;
pub use worst::{Reading, Timer};
