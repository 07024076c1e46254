//! `gavel run --input`

use crate::base::{Blob, Context, Error, Result, files};
use crate::model::{InputCodec, Kind};
use crate::workspace::{Case, Problem, document};

/// The text that the option's value stands for.
pub fn read(value: &str) -> Result<Blob> {
    let bytes = if value == "-" {
        files::read_at_most(std::io::stdin(), "the input", document::LARGEST)?
    } else {
        format!("{}\n", value.strip_suffix('\n').unwrap_or(value)).into_bytes()
    };
    Blob::normalised_bytes(bytes).context("read the input")
}

/// Makes `text` the only case of the only problem.
pub fn replace_cases(problems: &mut [Problem], text: &Blob) -> Result<()> {
    if problems.len() > 1 {
        return Err(Error::new("--input is for one problem")
            .help("name it: `gavel run PROBLEM --input TEXT`"));
    }

    for problem in problems {
        problem.manifest.limits.kept_prints = problem.manifest.limits.output as usize;
        problem.cases = vec![Case::unsaved("input", encode(problem.kind(), text)?)];
    }
    Ok(())
}

/// The input in the form in which solutions of this kind of problem take it.
fn encode(kind: &Kind, text: &Blob) -> Result<Blob> {
    match kind {
        Kind::Call(signature) => {
            let reader = text.read_from(0).context("read the input")?;
            let line = files::read_text_from(reader, "the input", document::LARGEST)?;
            let arguments =
                signature.read_line(&line).map_err(|misfit| misfit.to_error("--input"))?;
            Ok(signature.encode(&arguments))
        }
        Kind::Stdio | Kind::Interactive => Ok(text.clone()),
    }
}
