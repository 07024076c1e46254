//! A problem's statement, as text copied from a browser, Markdown or HTML.

mod bounds;
mod contest;
mod examples;
mod guess;
mod html;
mod page;
mod stubs;

use super::{Import, Request, save};
use crate::base::{Error, Result, text};
use crate::model::{Judged, Kind, Signature, Type};
use crate::workspace::Order;
use examples::Example;
use page::Page;

pub fn read(text: &str, file_stem: &str, request: &Request) -> Result<Import> {
    let page = Page::new(text);
    let mut import = Import { kind: "a statement", ..Import::default() };
    (import.draft.title, import.draft.url) = page.title();
    import.label = import.draft.title.clone().unwrap_or_else(|| file_stem.to_owned());
    if import.label.is_empty() && request.name.is_none() {
        return Err(
            Error::new("it has no title to name the problem after").help("give it a --name")
        );
    }
    let existing =
        save::destination(request.workspace, &import, request.name)?.1.and_then(|(manifest, _)| {
            match manifest.kind {
                Kind::Call(signature) => Some(signature),
                Kind::Stdio | Kind::Interactive => None,
            }
        });
    let given = request
        .signature
        .clone()
        .filter(|given| existing.as_ref().is_none_or(|old| old.to_string() != given.to_string()));
    interpret(&page, given.or(existing), import)
}

fn interpret(page: &Page, given: Option<Signature>, mut import: Import) -> Result<Import> {
    let (examples, announced) = examples::find(page);
    if given.is_none()
        && !examples.iter().any(Example::is_a_call)
        && contest::read(page, &mut import)
    {
        return Ok(import);
    }
    if examples.is_empty() {
        let help = "it needs examples with `Input:` and `Output:` lines; or start with `gavel new \
                    PROBLEM --signature TEXT`";
        return Err(
            Error::new("it has no worked examples, so there is nothing to import").help(help)
        );
    }
    import.draft.constraints = bounds::find(page, &mut import);
    let unpaired = announced.saturating_sub(examples.len());
    import.gaps.extend((unpaired > 0).then(|| {
        format!(
            "{} with no `Input` that is followed by an `Output`",
            text::count(unpaired, "example")
        )
    }));
    let mut signature = match given {
        Some(signature) => signature,
        None => guess::signature(page, &examples, &mut import)?,
    };
    if let Signature::Function(function) = &mut signature {
        if let Some(at) = function.prefix_candidate()
            && examples.iter().any(Example::shows_prefix)
        {
            let list = &function.method.params[at].name;
            import
                .guesses
                .push(format!("only the first k items of `{list}` count, as the examples show"));
            function.judged = Judged::Prefix(at);
        }
        import.draft.has_prefix = matches!(function.judged, Judged::Prefix(_));
    }
    for example in &examples {
        let number = example.number;
        match example.to_case(&signature) {
            Ok((case, remark)) => {
                import.cases.push(case);
                import.gaps.extend(remark.map(|remark| format!("example {number}: {remark}")));
            }
            Err(reason) => import.gaps.push(format!("example {number} is left out: {reason}")),
        }
    }
    if import.cases.is_empty() {
        return Err(Error::new(format!(
            "none of its examples fits `{signature}`\n{}",
            import.gaps.join("\n")
        ))
        .help("give the right --signature"));
    }
    if let Signature::Function(function) = &signature {
        bounds::complete(page, function, &mut import);
    }
    check(&page.prose, &signature, &mut import);
    import.draft.signature = Some(signature);
    Ok(import)
}

/// Sets `[check]` from what the text says about answers.
fn check(prose: &str, signature: &Signature, import: &mut Import) {
    let answers: Vec<&Type> = match signature {
        Signature::Function(function) => vec![function.answer_type()],
        Signature::Class(class) => class.methods.iter().map(|it| &it.result).collect(),
    };
    let sentences = || prose.split('\n').flat_map(|line| line.split(". "));
    let has = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
    let frees_order = |sentence: &&str| {
        sentence.contains("any order") && has(sentence, &["return", "answer", "output", "result"])
            || sentence.contains("order of")
                && has(sentence, &["does not matter", "doesn't matter", "may be changed"])
    };
    if let Some((Type::Vec(item), sentence)) =
        answers.iter().find(|ty| matches!(ty, Type::Vec(_))).zip(sentences().find(frees_order))
    {
        let (task, is_nested) =
            (prose.split("example").next().unwrap_or_default(), matches!(**item, Type::Vec(_)));
        let are_sets =
            has(task, &["subsets", "combinations", "triplets", "quadruplets", "anagrams"])
                && !task.contains("permutation");
        let is_denied = sentence.split_once("any order").is_some_and(|(before, _)| {
            let clause = before.rsplit([',', ';']).next().unwrap_or(before);
            has(clause, &["not be", "not return", "not in"])
        });
        // With these words it may be another thing's order that is free, or only that within each row.
        if is_denied
            || has(sentence, &["satisf", "lexicograph", "operations"])
            || is_nested && has(sentence, &[" in the lists", " in each ", "indices of"])
        {
            import.gaps.push(format!(
                "what `order` means here, so it is left exact: \"{}\"",
                text::clip(sentence.trim(), 120)
            ));
        } else {
            import.draft.order = if are_sets && is_nested { Order::AnyNested } else { Order::Any };
            import.guesses.push(format!(
                "order = \"{}\", since the text leaves the order free",
                import.draft.order.name()
            ));
        }
    }
    let tolerance = sentences()
        .filter(|it| it.contains("within") || it.contains("error"))
        .find_map(bounds::small_number);
    import.draft.tolerance =
        tolerance.filter(|_| answers.iter().any(|ty| *ty.innermost() == Type::Float));
    import.guesses.extend(
        import.draft.tolerance.map(|tolerance| format!("tolerance = {tolerance:e}, from the text")),
    );
    let many = [
        "return any ",
        "return any.",
        "any of them",
        "any one of them",
        "any valid answer",
        "multiple answers",
        "multiple valid",
        "multiple solutions",
        "also accepted",
        "also a valid",
        "also valid",
        "also be accepted",
    ];
    if has(prose, &many) && import.draft.order == Order::Exact {
        import.gaps.push(
            "the text allows several right answers; without a `checker`, only the example's is \
             accepted"
                .to_owned(),
        );
    }
}
