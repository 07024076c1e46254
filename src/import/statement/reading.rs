//! What a reader makes of a statement's Input section.

/// A guess at a problem's `format` and `constraints`, not yet checked against the samples.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Reading {
    /// The format of the whole input.
    pub input: String,
    /// The blocks that its lines name. Several texts for one name are alternatives.
    pub blocks: Vec<(String, Vec<String>)>,
    /// All that restricts the input. A line that is known not to be understood starts with `?`.
    pub constraints: Vec<String>,
    /// Those of the constraints that were gathered from the story or the samples.
    pub inferred: Vec<String>,
}
