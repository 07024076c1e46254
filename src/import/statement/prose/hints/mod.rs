//! What a statement says of its input only in passing: "you are given a tree", "n distinct points".
//!
//! Such words do not tell which values they mean, or whether they mean the input at all. So each is
//! a hint at some lines, and a line is kept if every sample meets it. Where the samples agree with
//! a hint that no line can say, its sentence becomes a `?` line.

mod edges;
mod values;

use super::context::Context;
use super::pattern::find;
use super::sentence::Sentence;
use super::variables::{Sort, Variable};
use super::{cues, graphs, tex};
use edges::{graph, has_earlier_parents, tree, unordered_pairs};
use values::{distinct, distinct_pair, order, permutation};

const SHAPES_OF_POINTS: &str = "polygon|polyline|convex|collinear|triangle / no three";

pub fn read(context: &Context, lines: &mut Vec<String>) {
    if has_earlier_parents(lines) && !context.holds(lines, graphs::TREE) {
        lines.retain(|line| line != graphs::TREE);
    }
    for hint in [
        tree,
        graph,
        unordered_pairs,
        permutation,
        distinct,
        distinct_pair,
        order,
        parity,
        points,
        strings,
    ] {
        let found = hint(context, lines);
        lines.extend(found);
    }
    edges::mind_directions(context, lines);
}

fn doubt(sentence: Option<&Sentence>) -> Vec<String> {
    sentence.map(|sentence| format!("? {}", sentence.text())).into_iter().collect()
}

fn facts<'a>(
    context: &Context<'a>,
    pattern: &'static str,
) -> impl Iterator<Item = &'a Sentence<'a>> {
    context.with(pattern).filter(|sentence| cues::is_fact(&sentence.tokens))
}

fn lists<'a>(context: &Context<'a>) -> impl Iterator<Item = &'a Variable> {
    context.variables.all.iter().filter(|it| it.counts.len() == 1)
}

fn is_named(variable: &Variable, sentence: &Sentence) -> bool {
    let mut mathematics = sentence.all_tokens().filter(|token| token.is_mathematics());
    mathematics.any(|token| tex::mentions(&token.text, &variable.written.base))
}

/// "An array of even length n", "a prime p".
fn parity(context: &Context, lines: &[String]) -> Vec<String> {
    const KINDS: [(&str, &str); 3] = [
        (
            "even { length|size|number|integer|positive|amount } [ of _ ] # \
             / even length|size|number",
            "even",
        ),
        (
            "odd { length|size|number|integer|positive|amount } [ of _ ] # \
             / odd length|size|number",
            "odd",
        ),
        ("prime { number|integer|modul* } #", "prime"),
    ];

    let mut found = Vec::new();
    for (cue, kind) in KINDS {
        for sentence in facts(context, cue) {
            let mut meant: Vec<&Variable> = (context.variables.all.iter())
                .filter(|it| it.sort == Sort::Number && !it.is_list() && is_named(it, sentence))
                .collect();

            // Of several numbers, it is the one that follows the words, or that they describe.
            let names = find(cue, &sentence.tokens).map(|(_, it)| it.amounts).unwrap_or_default();
            let is_singled_out =
                |it: &&Variable| names.contains(&it.written.base) || it.is_called(kind);
            if meant.iter().any(is_singled_out) {
                meant.retain(is_singled_out);
            }

            let said = meant.iter().map(|it| format!("{} is {kind}.", it.name));
            let said: Vec<String> = said.filter(|line| context.holds(lines, line)).collect();
            let is_settled = said.iter().any(|line| lines.contains(line));
            match said.len() {
                _ if is_settled => {}
                0 | 1 => found.extend(said),
                _ => found.extend(doubt(Some(sentence))),
            }
        }
    }
    found
}

fn points(context: &Context, _: &[String]) -> Vec<String> {
    let has_points = context.variables.all.iter().any(|it| it.written.base == "y");
    doubt(facts(context, SHAPES_OF_POINTS).next().filter(|_| has_points))
}

fn strings(context: &Context, _: &[String]) -> Vec<String> {
    let is_palindrome = |word: &str| word.chars().eq(word.chars().rev());
    let mut found = Vec::new();
    for text in context.variables.all.iter().filter(|it| it.sort == Sort::Text) {
        if text.is_always(is_balanced) {
            found.extend(doubt(context.with("regular|balanced|correct|valid").next()));
        }
        if text.is_always(is_palindrome) {
            found.extend(doubt(facts(context, "palindrom*").next()));
        }
        found.extend(doubt(facts(context, "first # { _ } letters").next()));
    }
    found
}

fn is_balanced(word: &str) -> bool {
    let step = |depth: usize, c| match c {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => None,
    };
    word.chars().try_fold(0, step) == Some(0)
}
