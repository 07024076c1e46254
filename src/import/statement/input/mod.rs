//! Gives a contest's problem its `format` and `constraints`.

use super::reading::Reading;
use super::samples::Samples;
use super::sections::Sections;
use crate::import::imported::Import;

pub fn read(sections: &Sections, samples: &Samples, _import: &mut Import) {
    let inputs: Vec<String> =
        samples.read.iter().map(|sample| format!("{}\n", sample.input.trim_end())).collect();
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    let _readings = readings(sections, &inputs);
}

/// Every reader's guesses, the likeliest first.
fn readings(_sections: &Sections, _samples: &[&str]) -> Vec<Reading> {
    Vec::new()
}
