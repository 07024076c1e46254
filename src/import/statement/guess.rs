//! The signature of a statement that was given none: from code in it, or else from its examples.

use super::declarations;
use super::example::Example;
use super::from_values;
use super::kinds::{self, Sketch};
use super::labels::CodeLanguage;
use super::page::Page;
use super::refine::refine;
use super::stubs::{self, Candidate};
use super::unsupported;
use crate::base::Result;
use crate::import::imported::Import;
use crate::language::TypeDetail;
use crate::model::{Signature, Type};

const MOST_CANDIDATES_TRIED: usize = 20;

/// It comes with the sketch that it was made from, if it is of no plain function or class.
pub fn signature(
    page: &Page,
    examples: &[Example],
    import: &mut Import,
) -> Result<(Signature, Option<Sketch>)> {
    let constraints = &import.draft.constraints;
    let candidates = stubs::candidates(page, examples);
    let from_code = best_candidate(&candidates, page, examples, constraints);
    let from_examples = from_values::signature(page, examples, &import.name_hint)
        .map(|signature| refine(signature, page, examples, constraints));

    let score_to_match = from_examples.as_ref().map_or(1, |signature| score(signature, examples));
    let is_trusted = |best: &ScoredSignature| {
        let may_mislead = best.is_helper && !matches!(kinds::sketch(page, examples), Ok(None));
        best.score >= score_to_match && !may_mislead && !kinds::is_never_plain(page, examples)
    };
    let mut signature = match from_code {
        Some(best) if is_trusted(&best) => {
            import.guess(format!("the signature is from {}", describe_code(best.language)));
            best.signature
        }
        _ => {
            // A stub that fits shows that the problem can be judged, whatever the text may sound like.
            if let Some(mut sketch) = kinds::sketch(page, examples)? {
                return Ok((
                    from_sketch(&mut sketch, &candidates, examples, import)?,
                    Some(sketch),
                ));
            }
            if let Some(class) = stubs::site_class(&candidates) {
                return Err(unsupported::refusal(&format!(
                    "problems that pass the site's `{class}`"
                )));
            }

            if let Some(candidate) = candidates.first() {
                let reason = match &candidate.signature {
                    Ok(_) => "the examples do not fit it",
                    Err(error) => &error.message,
                };
                import.warn(format!("the code in the text gives no signature: {reason}"));
            }
            import.guess(
                "the signature is from the examples' values, so it gives way to your solutions",
            );
            from_examples?
        }
    };

    if let Signature::Class(class) = &mut signature {
        declarations::apply(page, class);
    }

    // What is written must read back the same.
    let mut written = Signature::parse(&signature.to_string())
        .map_err(|error| error.help("give the right --signature"))?;
    if signature.is_guess() {
        written.mark_as_guess();
    }
    Ok((written, None))
}

/// The examples must bear a sketch out, or else the problem is of some sort that only sounds like it.
fn from_sketch(
    sketch: &mut Sketch,
    candidates: &[Candidate],
    examples: &[Example],
    import: &mut Import,
) -> Result<Signature> {
    let stub = candidates.iter().find_map(Candidate::entry);
    let signature = sketch.signature(stub, &from_values::function_name(&import.name_hint)).ok();

    // A follow-up may have an example with more arguments.
    let counts: Vec<usize> = examples.iter().filter_map(|it| Some(it.arguments()?.len())).collect();
    let readable = counts.iter().filter(|&&count| count == counts[0]).count();
    let signature = signature.filter(|signature| score(signature, examples) == 2 * readable);
    let signature = signature.ok_or_else(|| unsupported::refusal(sketch.kind))?;

    import.guess(
        "how a solution is called is from the wording and the examples: see `gavel help nodes`",
    );
    Ok(signature)
}

struct ScoredSignature {
    signature: Signature,
    language: CodeLanguage,
    score: usize,
    is_helper: bool,
}

/// The first of the candidates that fit the examples best.
fn best_candidate(
    candidates: &[Candidate],
    page: &Page,
    examples: &[Example],
    constraints: &[String],
) -> Option<ScoredSignature> {
    let mut best: Option<ScoredSignature> = None;
    for candidate in candidates.iter().take(MOST_CANDIDATES_TRIED) {
        let Ok(mut signature) = candidate.signature.clone() else { continue };
        if matches!(candidate.language.syntax.type_detail, TypeDetail::Loose(_)) {
            signature = refine(signature, page, examples, constraints);

            // How wide a result is stays a guess. That there is none is a fact, and may not give way.
            if signature.all_methods().any(|method| method.result != Type::Unit) {
                signature.mark_as_guess();
            }
        }

        let score = score(&signature, examples);
        if best.as_ref().is_none_or(|best| score > best.score) {
            best = Some(ScoredSignature {
                signature,
                language: candidate.language,
                score,
                is_helper: candidate.is_helper(),
            });
        }
    }
    best
}

/// Two points for each example that fits whole, and one for each whose input alone fits.
fn score(signature: &Signature, examples: &[Example]) -> usize {
    let cases = examples.iter().filter_map(|example| example.to_case(signature).ok());
    cases.map(|(case, _)| if case.expected.is_some() { 2 } else { 1 }).sum()
}

fn describe_code(language: CodeLanguage) -> String {
    let code = format!("the {} code in the text", language.name);
    match language.syntax.type_detail {
        TypeDetail::Loose(types) => {
            format!("{code}, with {types} refined by the examples and constraints")
        }
        TypeDetail::Complete | TypeDetail::Types => code,
    }
}
