//! Which names of a format are strings or real numbers.

use crate::base::{Blob, Located, text};
use crate::model::Type;
use crate::model::format::Format;

/// A name is an integer unless its constraints, or failing those the samples, show otherwise.
pub fn with_types(format: &Format, _lines: &[Located], samples: &[Blob]) -> Format {
    let mut words = vec![Vec::new(); format.schema().fields.len()];
    for sample in samples {
        let Ok(bytes) = sample.read() else { continue };
        for (all, own) in
            words.iter_mut().zip(format.tokens(&text::from_bytes(&bytes)).unwrap_or_default())
        {
            all.extend(own);
        }
    }

    let mut typed = format.clone();
    for (position, words) in words.iter().enumerate() {
        if words.iter().any(|word| word.parse::<f64>().is_err()) {
            typed.set_type(position, Type::String);
        } else if words.iter().any(|word| word.contains('.')) {
            typed.set_type(position, Type::Float);
        }
    }
    typed
}
