//! Reads a statement that shows its input as a block of names, as AtCoder's do.
//!
//! | File | Job |
//! | --- | --- |
//! | `parts` | tells the Input section's blocks from its prose |
//! | `nesting` | puts the blocks of test cases and queries where the first block names them |
//! | `repairs` | other ways to read a block that does not quite show its samples |
//! | `lines` | the constraints, from their list and from the Input section's prose |

mod lines;
mod nesting;
mod parts;
mod repairs;

use super::reading::Reading;
use super::sections::Sections;
use parts::Parts;

/// The likeliest first. There are none if the Input section has no block.
pub fn readings(sections: &Sections) -> Vec<Reading> {
    let parts = Parts::find(&sections.input);
    let as_shown = nesting::formats(&parts, &sections.task);
    let repaired: Vec<_> = as_shown.iter().flat_map(repairs::of).collect();

    let constraints = lines::find(sections, &parts);
    let formats = as_shown.into_iter().chain(repaired);
    formats
        .map(|format| Reading {
            input: format.input,
            blocks: format.blocks,
            constraints: constraints.clone(),
        })
        .collect()
}
