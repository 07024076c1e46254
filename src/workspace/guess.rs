//! Loads a problem's folder, and lets a guessed signature give way to its solutions and its cases.
//!
//! Each solution proposes a signature. The one that wins suits the most solutions, of those that the
//! cases can be read by. Every solution has a say, whichever are to be run, and no file is changed.

use std::cmp::Reverse;

use super::cases::{self, Folder};
use super::{Manifest, Solution, Workspace, manifest};
use crate::base::units::MIB;
use crate::base::{Result, Tolerance, files, text};
use crate::model::declared::Declared;
use crate::model::{Kind, Signature, Type};

const LARGEST_SOURCE: u64 = 16 * MIB;
/// Each one that is tried reads the cases again.
const MOST_PROPOSALS_TRIED: usize = 12;
/// The usual tolerance is relative too, and would pass a large count that is off by a few.
const TOLERANCE_OF_WHOLE_NUMBERS: Tolerance = Tolerance { absolute: 1e-5, relative: 0.0 };

pub struct Settled {
    /// Under the signature that won.
    pub folder: Folder,
    /// That signature with 64-bit results, if it is a guess and no solution minds. Cases read the
    /// same by both, and by this one no right answer is wrong for its size alone.
    pub judged_by: Option<Signature>,
    /// What is to hold if the problem sets none, where whole numbers have given way to reals.
    pub tolerance: Option<Tolerance>,
    /// Says so, if the guess gave way.
    pub warning: Option<String>,
}

/// What one solution has to say.
struct Vote<'a> {
    solution: &'a Solution,
    declared: Declared,
    is_reference: bool,
    /// Whether `[expect]` says that it fails.
    is_flawed: bool,
}

/// A guess, and what may take its place.
struct Poll<'a> {
    guess: Signature,
    votes: Vec<Vote<'a>>,
    /// The best first. The guess is among them.
    proposals: Vec<Signature>,
}

pub fn load(workspace: &Workspace, name: &str, solutions: &[Solution]) -> Result<Settled> {
    let path = workspace.root.join("cases").join(name);
    let shown = format!("cases/{name}");

    let mut poll = None;
    let mut loaded = cases::load_revised(&path, &shown, |manifest| {
        place_object(workspace, manifest, solutions);
        poll = Poll::new(workspace, manifest, solutions);
        if let Some(poll) = &poll {
            manifest.kind = Kind::Call(poll.proposals[0].clone());
        }
    });
    let Some(poll) = poll else {
        return Ok(Settled { folder: loaded?, judged_by: None, tolerance: None, warning: None });
    };

    let mut winner = &poll.proposals[0];
    for proposal in poll.proposals.iter().take(MOST_PROPOSALS_TRIED).skip(1) {
        if loaded.is_ok() {
            break;
        }
        let revise = |manifest: &mut Manifest| manifest.kind = Kind::Call(proposal.clone());
        if let Ok(folder) = cases::load_revised(&path, &shown, revise) {
            (loaded, winner) = (Ok(folder), proposal);
        }
    }

    Ok(Settled {
        folder: loaded?,
        judged_by: poll.with_room(winner),
        tolerance: poll.has_become_real(winner).then_some(TOLERANCE_OF_WHOLE_NUMBERS),
        warning: poll.warning(winner, &shown),
    })
}

/// A file that cannot be read has no say. Its build will tell why.
fn declared(workspace: &Workspace, solution: &Solution, guess: &Signature) -> Option<Declared> {
    let path = workspace.root.join(&solution.path);
    let source = files::read_source(&path, &solution.path, LARGEST_SOURCE).ok()?;
    workspace.settings.declared(&solution.name, &String::from_utf8_lossy(&source), guess)
}

/// Of a guess that has a harness, only the place of an object of hidden functions can give way.
fn place_object(workspace: &Workspace, manifest: &mut Manifest, solutions: &[Solution]) {
    let Kind::Call(guess) = &mut manifest.kind else { return };
    let Some(harness) = guess.harness().filter(|it| guess.is_guess() && it.extras.hidden.is_some())
    else {
        return;
    };

    let proposal = |solution| {
        harness.with_object_as_in(declared(workspace, solution, guess)?.methods.first()?)
    };
    if let Some(placed) = solutions.iter().find_map(proposal) {
        *guess = placed;
    }
}

impl<'a> Poll<'a> {
    /// `None` unless the manifest's signature is a guess.
    fn new(workspace: &Workspace, manifest: &Manifest, solutions: &'a [Solution]) -> Option<Self> {
        let guess = match &manifest.kind {
            Kind::Call(signature) if signature.is_guess() && signature.harness().is_none() => {
                signature.clone()
            }
            _ => return None,
        };

        let vote = |solution: &'a Solution| {
            Some(Vote {
                solution,
                declared: declared(workspace, solution, &guess)?,
                is_reference: manifest.reference.iter().any(|name| solution.answers_to(&name.text)),
                is_flawed: manifest.expect.iter().any(|(name, _)| solution.answers_to(&name.text)),
            })
        };
        let votes: Vec<Vote> = solutions.iter().filter_map(vote).collect();
        Some(Self { proposals: proposals(&guess, &votes), guess, votes })
    }

    /// `winner` with 64-bit results, unless a solution that it suits would not suit that.
    fn with_room(&self, winner: &Signature) -> Option<Signature> {
        let wide = with_wide_results(winner);
        let minds = |vote: &Vote| vote.declared.fits(winner) && !vote.declared.fits(&wide);
        (!self.votes.iter().any(minds)).then_some(wide)
    }

    /// Whether an answer that was guessed to hold integers holds reals under `winner`.
    fn has_become_real(&self, winner: &Signature) -> bool {
        let answers_with_reals = |signature: &Signature| match signature {
            Signature::Function(function) => *function.answer_type().innermost() == Type::Float,
            Signature::Class(_) => {
                signature.all_methods().any(|method| *method.result.innermost() == Type::Float)
            }
        };
        answers_with_reals(winner) && !answers_with_reals(&self.guess)
    }

    fn warning(&self, winner: &Signature, folder: &str) -> Option<String> {
        if *winner == self.guess {
            return None;
        }

        let gains = |vote: &&Vote| vote.declared.fits(winner) && !vote.declared.fits(&self.guess);
        let names: Vec<&str> =
            self.votes.iter().filter(gains).map(|it| &*it.solution.name).collect();
        let cause = if names.is_empty() { "its cases".to_owned() } else { text::and_list(&names) };
        Some(format!(
            "{folder}/{}: the guessed signature gives way to {cause}, and is taken to be `{}` (if \
             that is right, write it as `signature`; to hold to what is written, remove `guessed`)",
            manifest::FILE,
            winner.one_line()
        ))
    }
}

/// The signatures worth trying, the best first.
fn proposals(guess: &Signature, votes: &[Vote]) -> Vec<Signature> {
    // A solution that suits not even its own proposal is for some other problem, or unfinished.
    let mut voters: Vec<&Declared> = votes.iter().map(|vote| &vote.declared).collect();
    voters.retain(|declared| declared.fits(&declared.adopted_by(guess)));

    // One solution may tell of the parameters, and another of the result.
    let merged = voters.iter().fold(guess.clone(), |so_far, declared| declared.adopted_by(&so_far));
    let own = voters.iter().map(|declared| declared.adopted_by(guess));
    let mut proposals = Vec::new();
    for proposal in [guess.clone()].into_iter().chain(own).chain([merged]) {
        push_if_new(&mut proposals, proposal);
    }

    // Where they suit as many solutions, a wider result loses no answer.
    let has_wider_result = |proposal: &Signature| {
        let mut pairs = proposal.all_methods().zip(guess.all_methods());
        pairs.any(|(own, guessed)| is_wider(&own.result, &guessed.result))
    };
    proposals.sort_by_key(|proposal| !has_wider_result(proposal));

    // These come after their equals, for cases whose numbers are too large for those.
    for widen in [with_wide_results, with_wide_integers] {
        for wide in proposals.iter().map(widen).collect::<Vec<_>>() {
            push_if_new(&mut proposals, wide);
        }
    }

    proposals.sort_by_cached_key(|proposal| Reverse(support(proposal, votes)));
    proposals
}

fn push_if_new(proposals: &mut Vec<Signature>, proposal: Signature) {
    if !proposals.contains(&proposal) {
        proposals.push(proposal);
    }
}

/// Whether it suits the reference; how many solutions that should be right; and how many in all.
fn support(proposal: &Signature, votes: &[Vote]) -> (bool, usize, usize) {
    let suited = || votes.iter().filter(|vote| vote.declared.fits(proposal));
    let right = suited().filter(|vote| !vote.is_flawed).count();
    (suited().any(|vote| vote.is_reference), right, suited().count())
}

fn is_wider(ty: &Type, other: &Type) -> bool {
    matches!((ty.innermost(), other.innermost()), (Type::Int(a), Type::Int(b)) if a.bytes > b.bytes)
}

fn with_wide_results(signature: &Signature) -> Signature {
    let mut wide = signature.clone();
    for method in wide.all_methods_mut() {
        widen(&mut method.result);
    }
    wide
}

fn with_wide_integers(signature: &Signature) -> Signature {
    let mut wide = with_wide_results(signature);
    for param in wide.all_methods_mut().flat_map(|method| &mut method.params) {
        widen(&mut param.ty);
    }
    wide
}

fn widen(ty: &mut Type) {
    if *ty.innermost() == Type::I32 {
        *ty = ty.with_innermost(Type::I64);
    }
}
