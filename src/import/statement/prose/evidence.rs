//! What the samples show of a format's variables.

use super::variables::{Sort, Variables};
use crate::import::statement::evidence::Evidence;
use crate::model::format::FormatText;

/// `None` unless every sample has the format's shape. Each variable is told what stands for it.
pub fn gather(text: &FormatText, samples: &[&str], variables: &mut Variables) -> Option<Evidence> {
    let evidence = Evidence::new(text, samples)?;
    let fields = evidence.format.schema().fields;
    for sample in samples {
        for (field, words) in fields.iter().zip(evidence.format.tokens(sample).ok()?) {
            if let Some(variable) = variables.all.iter_mut().find(|it| it.name == field.name) {
                variable.seen.extend(words);
            }
        }
    }

    for variable in variables.all.iter_mut().filter(|it| it.sort == Sort::Number) {
        if variable.seen.iter().any(|word| word.parse::<f64>().is_err()) {
            variable.sort = Sort::Text;
        } else if variable.seen.iter().any(|word| word.contains('.')) {
            variable.sort = Sort::Real;
        }
    }
    Some(evidence)
}
