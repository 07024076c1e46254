//! Which names of a format are strings or real numbers.

use super::english::{TypeHint, type_hints};
use super::layout;
use super::read::LONGEST_LINE;
use super::shape::Shape;
use crate::base::{Blob, Located};
use crate::model::Type;
use crate::model::format::Format;

/// A name is an integer unless its constraints, or failing those the samples, show otherwise.
pub fn with_types(format: &Format, lines: &[Located], samples: &[Blob]) -> Format {
    let schema = format.schema();
    let mut shape = Shape::new(&schema);
    layout::apply(&schema, &mut shape);

    let mut hints = vec![Vec::new(); schema.fields.len()];
    for line in
        lines.iter().filter(|line| !line.text.starts_with('?') && line.text.len() <= LONGEST_LINE)
    {
        for (position, hint) in type_hints(&shape, &line.text) {
            hints[position].push(hint);
        }
    }

    let mut words = vec![Vec::new(); schema.fields.len()];
    for sample in samples {
        let Ok(text) = sample.text() else { continue };
        for (all, own) in words.iter_mut().zip(format.tokens(&text).unwrap_or_default()) {
            all.extend(own);
        }
    }

    let mut typed = format.clone();
    for (position, (hints, words)) in hints.iter().zip(&words).enumerate() {
        if let Some(ty) = other_type(hints, words) {
            typed.set_type(position, ty);
        }
    }
    typed
}

/// The type of a name that is no integer, given what stands for it in the samples.
fn other_type(hints: &[TypeHint], words: &[String]) -> Option<Type> {
    let says = |hint: TypeHint| hints.contains(&hint);
    let is_number = |word: &String| {
        word.parse::<f64>().is_ok() && word.bytes().all(|byte| b"0123456789+-.".contains(&byte))
    };
    let are_numbers = words.iter().all(is_number);

    // `1 <= |x|` may bound an absolute value.
    let has_negative = are_numbers && words.iter().any(|word| word.starts_with('-'));
    let has_length = says(TypeHint::Length) && !has_negative;
    let is_text = (says(TypeHint::Text) || has_length) && !says(TypeHint::Number);

    if is_text || says(TypeHint::Digits) || !are_numbers {
        Some(Type::String)
    } else if says(TypeHint::Real) || words.iter().any(|word| word.contains('.')) {
        Some(Type::Float)
    } else {
        None
    }
}
