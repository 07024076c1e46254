//! Tells a grid, whose rows have one length, from a list of lists, by the inputs that are known.

use super::{InputModel, Type, Value};
use crate::base::Blob;

/// A larger input is not looked at, since to read it would take longer than to judge it.
const LARGEST_EXAMPLE: u64 = 1 << 20;
/// A list of strings is mostly one of words, so only its name can make it a grid.
const NAMES_OF_GRIDS: [&str; 8] =
    ["grid", "board", "matrix", "maze", "map", "field", "picture", "image"];

impl InputModel<'_> {
    /// Marks each parameter that can be a grid, unless one of the `examples` has uneven rows in it.
    pub fn mark_grids<'a>(&mut self, examples: impl Iterator<Item = &'a Blob>) {
        for field in self.schema.fields.iter_mut().filter(|field| !field.is_written_bare) {
            field.is_grid = match field.ty.item() {
                Some(Type::Vec(_)) => true,
                Some(Type::String) => {
                    field.name.split('_').any(|word| NAMES_OF_GRIDS.contains(&word))
                }
                _ => false,
            };
        }

        for example in examples.filter(|example| example.size() <= LARGEST_EXAMPLE) {
            if !self.schema.fields.iter().any(|field| field.is_grid) {
                return;
            }
            let values = self.codec.decode(example).unwrap_or_default();
            for (field, value) in self.schema.fields.iter_mut().zip(values) {
                field.is_grid = field.is_grid && has_even_rows(&value);
            }
        }
    }
}

fn has_even_rows(grid: &Value) -> bool {
    grid.items().windows(2).all(|rows| rows[0].cells().len() == rows[1].cells().len())
}
