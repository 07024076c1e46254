//! Where input number i comes from: the enumeration, the random draw, or the problem's generator.

use super::Budget;
use super::generator::Generator;
use super::shrink::Shrinker;
use crate::base::{Blob, Error, Result};
use crate::execute::Session;
use crate::generate::{Coverage, Enumerator, InputSpace};
use crate::model::{InputCodec, InputModel};
use crate::workspace::Problem;

/// A space of no more inputs than this is enumerated, whatever the budget.
const SMALL_SPACE: u64 = 2048;

/// How many inputs a search counts on getting through. The figures are fixed, and below what a machine
/// manages, so that a seed means the same on every one.
#[derive(Clone, Copy)]
struct Pace {
    /// A space is taken to fit a time budget if it has no more inputs than this for each second.
    per_second: f64,
    /// Of a space that is too large to cover, about this many of the smallest inputs are all tried.
    smallest: u64,
}

impl Pace {
    fn of(problem: &Problem) -> Self {
        // A checker or a program is started for every input.
        if problem.manifest.check.checker.is_some() || !problem.kind().is_call() {
            Self { per_second: 200.0, smallest: 128 }
        } else {
            Self { per_second: 200_000.0, smallest: SMALL_SPACE }
        }
    }
}

pub enum InputSource<'a> {
    Constraints(Box<ConstrainedInputs<'a>>),
    Generator(Box<Generator<'a>>),
}

/// The inputs that the constraints allow: the smallest in order, and then random ones.
pub struct ConstrainedInputs<'a> {
    pub space: InputSpace<'a>,
    pub codec: &'a dyn InputCodec,
    /// The number of the first random input. `None` if the whole space is enumerated instead.
    pub first_random: Option<u64>,
    pub seed: u64,
}

impl<'a> InputSource<'a> {
    pub fn new(
        session: &'a Session,
        problem: &'a Problem,
        seed: u64,
        budget: Budget,
    ) -> Result<Self, Vec<Error>> {
        match (&problem.manifest.generator, problem.input_model()) {
            (Some(file), _) => match Generator::new(session, problem, file, seed) {
                Ok(generator) => Ok(Self::Generator(generator.into())),
                Err(error) => Err(vec![error]),
            },
            (None, Some(InputModel { schema, codec })) => {
                let space = InputSpace::new(&schema, &problem.manifest.constraints)
                    .map_err(|errors| errors.into_iter().map(or_a_generator).collect::<Vec<_>>())?;
                let first_random = first_random(&space, budget, Pace::of(problem));
                Ok(Self::Constraints(ConstrainedInputs { space, codec, first_random, seed }.into()))
            }
            (None, None) => Err(vec![Error::new("there is no generator")]),
        }
    }

    /// Makes any input but an enumerated one, which only the queue can give. `None` if this number
    /// has no input that meets the constraints.
    pub fn make(&self, number: u64) -> Result<Option<Blob>> {
        match self {
            Self::Generator(generator) => generator.input(number),
            Self::Constraints(inputs) => {
                let among_random = number - inputs.first_random.unwrap_or(0);
                let values = inputs.space.random(inputs.seed, among_random);
                Ok(values.map(|values| inputs.codec.encode(&values)))
            }
        }
    }

    /// Random input `number`, whatever else is enumerated.
    pub fn random(&self, number: u64) -> Result<Option<Blob>> {
        self.make(number + self.constrained().and_then(|it| it.first_random).unwrap_or(0))
    }

    /// The largest inputs, with their values at the bounds. A generator has none.
    pub fn extremes(&self) -> impl Iterator<Item = Blob> {
        self.constrained().into_iter().flat_map(|inputs| {
            inputs.space.extremes(inputs.seed).map(|values| inputs.codec.encode(&values))
        })
    }

    pub fn constrained(&self) -> Option<&ConstrainedInputs<'a>> {
        match self {
            Self::Constraints(inputs) => Some(inputs),
            Self::Generator(_) => None,
        }
    }

    /// Whether the search is to go through every input there is.
    pub fn is_enumerated_whole(&self) -> bool {
        self.constrained().is_some_and(|inputs| inputs.first_random.is_none())
    }

    /// The error for when it gave no input at all.
    pub fn why_empty(&self) -> Error {
        if let Self::Generator(generator) = self
            && let Some(error) = generator.why_empty()
        {
            return error;
        }
        let message =
            "no input that meets all the constraints could be made; do they contradict each other?";
        or_a_generator(Error::new(message).help("loosen them"))
    }

    /// Offers the shrinker ever smaller forms of its input. A generator needs that input's `number`.
    pub fn shrink(&self, shrinker: &mut Shrinker, number: Option<u64>) -> Result<()> {
        match (self, number) {
            (Self::Constraints(inputs), _) => shrinker.shrink_within(&inputs.space, inputs.codec),
            (Self::Generator(generator), Some(number)) => generator.shrink(shrinker, number),
            (Self::Generator(_), None) => Ok(()),
        }
    }
}

/// Adds the way out that only `stress` has to an error about the constraints.
fn or_a_generator(error: Error) -> Error {
    let help = match &error.help {
        Some(help) => format!("{help}; or set `generator`"),
        None => "set `generator`".to_owned(),
    };
    error.help(help)
}

/// How many inputs to enumerate before drawing at random. `None` if all of them fit the budget.
fn first_random(space: &InputSpace, budget: Budget, pace: Pace) -> Option<u64> {
    if Enumerator::count(space, SMALL_SPACE).1 == Coverage::Everything {
        return None;
    }

    let by_time = budget.time.map(|time| (time.as_secs_f64() * pace.per_second) as u64);
    let most = by_time.into_iter().chain(budget.inputs).min().unwrap_or(0);
    // The estimate is good to a factor of two. Counting is exact but slow, so it settles close calls.
    let fits = match Enumerator::estimate(space) / most as f64 {
        ..0.5 => true,
        0.5..2.0 => Enumerator::count(space, most).1 == Coverage::Everything,
        _ => false,
    };
    if fits { None } else { Some(Enumerator::count(space, pace.smallest).0) }
}
