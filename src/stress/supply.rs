//! Where input number i comes from: the enumeration, the random draw, or the problem's generator.

use std::ops::Range;
use std::sync::Mutex;

use super::Options;
use super::generator::Generator;
use super::shrink::{self, Shrinker};
use crate::base::parallel::lock;
use crate::base::{Blob, Error, Result};
use crate::constraints::WAYS_OUT;
use crate::generate::{Coverage, Enumerator, InputSpace, Origin};
use crate::judge::Session;
use crate::model::InputCodec;
use crate::workspace::Problem;

/// Of a space that is too large to cover, about this many of the smallest inputs are tried in full.
const SMALLEST: u64 = 2048;
/// A space is taken to fit a time budget if it has no more inputs than this for each second.
const PER_SECOND: f64 = 200_000.0;

pub enum Supply<'a> {
    Constraints {
        space: Box<InputSpace<'a>>,
        codec: &'a dyn InputCodec,
        seed: u64,
        enumerated: u64,
        levels: Mutex<Vec<(u64, Coverage)>>,
    },
    Generator(Box<Generator<'a>>),
}

/// Hands out input numbers in order, with the inputs themselves while they come from the enumeration.
pub struct Dispenser<'a> {
    supply: &'a Supply<'a>,
    every: Option<Enumerator<'a>>,
    next: u64,
}

impl<'a> Supply<'a> {
    pub fn new(
        session: &'a Session,
        problem: &'a Problem,
        options: &Options,
    ) -> Result<Self, Vec<Error>> {
        let (Some(model), None) = (problem.kind().input_model(), &problem.manifest.generator)
        else {
            return Generator::new(session, problem, options.seed)
                .map(|it| Self::Generator(it.into()))
                .map_err(|error| vec![error]);
        };
        let space = Box::new(InputSpace::new(&model.schema, &problem.manifest.constraints)?);
        let by_time = options.time.map(|time| (time.as_secs_f64() * PER_SECOND) as u64);
        let budget = by_time.into_iter().chain(options.inputs).min().unwrap_or(0);
        let (smallest, coverage) = Enumerator::count(&space, SMALLEST);
        let fits = coverage == Coverage::Everything
            || match Enumerator::estimate(&space) / budget as f64 {
                ..0.5 => true,
                0.5..2.0 => Enumerator::count(&space, budget).1 == Coverage::Everything,
                _ => false,
            };
        Ok(Self::Constraints {
            space,
            codec: model.codec,
            seed: options.seed,
            enumerated: if fits { u64::MAX } else { smallest },
            levels: Mutex::default(),
        })
    }

    pub fn dispenser(&'a self) -> Dispenser<'a> {
        let every = if let Self::Constraints { space, .. } = self {
            Some(Enumerator::new(space))
        } else {
            None
        };
        Dispenser { supply: self, every, next: 0 }
    }

    /// An input that the dispenser did not give. `None` if there is none that meets the constraints.
    pub fn input(&self, number: u64) -> Result<Option<Blob>> {
        match self {
            Self::Constraints { space, codec, seed, enumerated, .. } => {
                Ok(space.random(*seed, number - enumerated).map(|input| codec.encode(&input)))
            }
            Self::Generator(generator) => generator.input(number),
        }
    }

    /// What the first `count` inputs cover.
    pub fn coverage(&self, count: u64) -> Coverage {
        let Self::Constraints { levels, space, .. } = self else { return Coverage::Nothing };
        if space.constraints.shape.merges_columns() {
            return Coverage::Nothing;
        }
        lock(levels)
            .iter()
            .rfind(|&&(inputs, _)| inputs > 0 && inputs <= count)
            .map_or(Coverage::Nothing, |&(_, coverage)| coverage)
    }

    /// The error for when it gave no input at all.
    pub fn why_empty(&self) -> Error {
        let own = if let Self::Generator(generator) = self { generator.complaint() } else { None };
        own.unwrap_or_else(|| {
            let message = "no input that meets all the constraints could be made; do they \
                           contradict each other?";
            Error::new(message).help(WAYS_OUT)
        })
    }

    /// Shrinks the failure of input `number`.
    pub fn shrink(&self, shrinker: &mut Shrinker, number: u64) -> Result<()> {
        match self {
            Self::Constraints { space, codec, seed, enumerated, .. } => {
                let origin = match number.checked_sub(*enumerated) {
                    Some(number) => Origin::Random { seed: *seed, number },
                    None => Origin::Enumerated(number),
                };
                shrink::within(space, *codec, origin, shrinker)
            }
            Self::Generator(generator) => generator.shrink(shrinker, number),
        }
    }
}

impl Dispenser<'_> {
    /// Up to `count` numbers below `end`; none once there are no more inputs.
    pub fn take(&mut self, count: u64, end: u64) -> (Range<u64>, Vec<Blob>) {
        let (start, mut inputs) = (self.next, Vec::new());
        let mut stop = start.saturating_add(count).min(end.max(start));
        if let (Supply::Constraints { codec, enumerated, levels, .. }, Some(every)) =
            (self.supply, &mut self.every)
            && start < *enumerated
        {
            stop = stop.min(*enumerated);
            // A long run of dead ends must not keep the search from looking at the clock.
            let limit = every.work + 2_000_000;
            while let Some(input) =
                every.next_until(limit, start + (inputs.len() as u64) < stop, &mut |coverage| {
                    lock(levels).push((start + inputs.len() as u64, coverage));
                })
            {
                inputs.push(codec.encode(&input));
            }
            stop = start + inputs.len() as u64;
        }
        self.next = stop;
        (start..stop, inputs)
    }

    /// Whether `take` can give more.
    pub fn has_more(&self, end: u64) -> bool {
        let is_whole = matches!(self.supply, Supply::Constraints { enumerated: u64::MAX, .. });
        self.next < end && !(is_whole && self.every.as_ref().is_some_and(Enumerator::is_finished))
    }
}
