//! A problem's statement, as text copied from a browser, Markdown or HTML.

mod block;
mod bounds;
mod call;
mod check;
mod contest;
mod declarations;
mod evidence;
mod example;
mod examples;
mod explanation;
mod facts;
mod from_values;
mod guess;
mod html;
mod input;
mod kinds;
mod labels;
mod markdown;
mod output_rules;
mod page;
mod phrases;
mod powers;
mod prose;
mod reading;
mod refine;
mod rendered;
mod samples;
mod sections;
mod stacked;
mod stubs;
mod tex_marks;
mod tolerance;
mod unsupported;
mod verify;

use super::destination;
use super::imported::{Import, Request};
use crate::base::{Error, Result, text};
use crate::model::{Function, Judged, Kind, Signature};
use crate::workspace::Manifest;
use example::Example;
use examples::Examples;
use html::Style;
use page::Page;
use sections::Sections;

pub fn read(text: &str, file_stem: &str, request: &Request) -> Result<Import> {
    let page = Page::new(text, Style::Plain);
    let title = page.title();
    let mut import = Import::new("a statement", title.text.as_deref().unwrap_or(file_stem));
    import.draft.title = title.text;
    import.draft.number = title.number;
    import.draft.url = title.url;
    import.statement = Some(markdown::of(text));
    if import.name_hint.is_empty() && request.name.is_none() {
        let message = "it has no title to name the problem after";
        return Err(Error::new(message).help("give it a --name"));
    }

    let existing = destination::find(request.workspace, &import, request.name)?.existing;
    let existing = existing.map(|folder| folder.manifest);
    let signature = known_signature(existing.as_ref(), request);
    let examples = examples::find(&page);
    let mut may_lack_samples = false;
    if signature.is_none() && !examples.read.iter().any(Example::is_a_call) {
        let samples = samples::find(&page);
        let is_plainly_contest = unsupported::is_plainly_contest(&page);
        if is_plainly_contest {
            unsupported::refuse_interactive(&page)?;
        }
        if !is_plainly_contest || samples.read.is_empty() {
            kinds::sketch(&page, &examples.read)?;
        }

        if !samples.read.is_empty() {
            let tidied = if page.is_html { rendered::undraw(text) } else { stacked::tidy(text) };
            let page = tidied.as_ref().map_or(page, |text| Page::new(text, Style::Plain));
            let text = tidied.as_deref().unwrap_or(text);

            contest::read(&page, &samples, &mut import);
            let own_format = existing.and_then(|manifest| manifest.format);
            input::read(&Sections::find(text), &samples, own_format.as_ref(), &mut import);
            return Ok(import);
        }
        may_lack_samples = is_plainly_contest && !Sections::find(text).input.is_empty();
    }

    // The description of a program's input and output can look like an example.
    read_call_problem(&page, &examples, signature, &mut import).map_err(|error| {
        if may_lack_samples && !examples.read.is_empty() { no_samples() } else { error }
    })?;
    Ok(import)
}

fn no_samples() -> Error {
    Error::new("it describes an input, but has no sample of one, so there is nothing to import")
        .help("add its samples, under `Sample Input` and `Sample Output`; or start with `gavel new PROBLEM`")
}

/// The signature that the user gave, or else that of the problem if it exists.
fn known_signature(existing: Option<&Manifest>, request: &Request) -> Option<Signature> {
    let Some(Kind::Call(old)) = existing.map(|manifest| &manifest.kind) else {
        return request.signature.clone();
    };

    // Where the two read the same, the problem's own also knows which part of a call is judged.
    match &request.signature {
        Some(given) if given.to_string() != old.to_string() => Some(given.clone()),
        _ => Some(old.clone()),
    }
}

/// Reads the statement as that of a function or a class.
fn read_call_problem(
    page: &Page,
    examples: &Examples,
    signature: Option<Signature>,
    import: &mut Import,
) -> Result<()> {
    if examples.read.is_empty() {
        let message = "it has no worked examples, so there is nothing to import";
        let help = "it needs examples with `Input:` and `Output:` lines; or start with `gavel new \
                    PROBLEM --signature TEXT`";
        return Err(Error::new(message).help(help));
    }

    import.draft.constraints = bounds::find(page, import);
    if examples.unpaired > 0 {
        let some = text::count(examples.unpaired, "example");
        import.warn_of_examples(format!("{some} with no `Input` that is followed by an `Output`"));
    }

    let (mut signature, sketch) = match signature {
        Some(signature) => (signature, None),
        None => guess::signature(page, &examples.read, import)?,
    };
    if let Signature::Function(function) = &mut signature {
        settle_prefix(function, &examples.read, import);
    }
    add_cases(&examples.read, &signature, import)?;

    call::complete_constraints(page, &signature, sketch.as_ref(), import);
    check::read(&page.prose, &signature, import);
    import.draft.signature = Some(signature);
    Ok(())
}

/// Decides whether the answer is the first k items of an argument.
fn settle_prefix(function: &mut Function, examples: &[Example], import: &mut Import) {
    if let Some(at) = function.prefix_candidate()
        && examples.iter().any(Example::shows_prefix)
    {
        let list = &function.method.params[at].name;
        import.guess(format!("only the first k items of `{list}` count, as the examples show"));
        function.judged = Judged::Prefix(at);
    }
    import.draft.has_prefix = matches!(function.judged, Judged::Prefix(_));
}

/// It is an error if no example makes a case.
fn add_cases(examples: &[Example], signature: &Signature, import: &mut Import) -> Result<()> {
    for example in examples {
        let number = example.number;
        match example.to_case(signature) {
            Ok((case, remark)) => {
                import.cases.push(case);
                if let Some(remark) = remark {
                    import.warn_of_examples(format!("example {number}: {remark}"));
                }
            }
            Err(reason) => {
                import.warn_of_examples(format!("example {number} is left out: {reason}"));
            }
        }
    }

    if import.cases.is_empty() {
        let reasons: Vec<&str> = import.warnings.iter().map(|warning| &*warning.text).collect();
        let message = format!("none of its examples fits `{signature}`\n{}", reasons.join("\n"));
        return Err(Error::new(message).help("give the right --signature"));
    }
    Ok(())
}
