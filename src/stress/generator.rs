//! Inputs from the problem's own program, which is run as `gen SEED SIZE`.

use std::sync::OnceLock;

use super::shrink::Shrinker;
use crate::base::error::Place;
use crate::base::rng::Rng;
use crate::base::{Blob, Context, Error, Result, text};
use crate::constraints::Constraints;
use crate::judge::Session;
use crate::model::{InputCodec, Kind, Signature};
use crate::process::{Command, Limits, Supervisor};
use crate::workspace::Problem;

const LARGEST_SIZE: u64 = 1000;

pub struct Generator<'a> {
    supervisor: &'a Supervisor,
    name: &'a str,
    command: Command,
    limits: Limits,
    seed: u64,
    /// For a function problem. Of its constraints, those that are understood are kept to.
    function: Option<(&'a Signature, Constraints<'a>)>,
    /// Where a constraint is that one of its inputs has broken.
    broken: OnceLock<Place>,
}

impl<'a> Generator<'a> {
    pub fn new(session: &'a Session, problem: &'a Problem, seed: u64) -> Result<Self> {
        let file = problem
            .manifest
            .generator
            .as_ref()
            .ok_or_else(|| Error::new("there is no generator"))?;
        let command = session.build_helper(problem, "generator", file)?;
        let (schema, lines) = match problem.kind().input_model() {
            Some(model) => (model.schema, &problem.manifest.constraints[..]),
            None => Default::default(),
        };
        let function = match problem.kind() {
            Kind::Call(signature) => Some((signature, Constraints::read(&schema, lines))),
            _ => None,
        };
        Ok(Self {
            supervisor: session.supervisor,
            name: &file.text,
            command,
            limits: session.helper_limits(),
            seed,
            function,
            broken: OnceLock::new(),
        })
    }

    /// The two arguments for an input. The seed fits an `i32`. The sizes double every 12 inputs, and
    /// then every order of magnitude is as likely as any other.
    fn arguments(&self, number: u64) -> (u64, u64) {
        let mut rng = Rng::new(self.seed, number);
        let doublings = (number / 12).min(10);
        let ceiling = 1 << if number < 12 * 11 { doublings } else { rng.below(doublings + 1) };
        (rng.next() >> 33, (ceiling - rng.below(ceiling / 2 + 1)).clamp(1, LARGEST_SIZE))
    }

    pub fn input(&self, number: u64) -> Result<Option<Blob>> {
        let (seed, size) = self.arguments(number);
        self.run(seed, size)
    }

    fn run(&self, seed: u64, size: u64) -> Result<Option<Blob>> {
        let finished = self.supervisor.run(
            &self.command.clone().args([seed, size].map(|n| n.to_string())),
            None,
            &self.limits,
        )?;
        let call = format!("the generator `{} {seed} {size}`", self.name);
        if !finished.ending.is_success() {
            return Err(Error::new(
                format!("{call} {}\n{}", finished.ending.describe(&self.limits), finished.prints)
                    .trim_end(),
            ));
        }
        let Some((signature, constraints)) = &self.function else {
            return Ok(Some(finished.output));
        };
        let line = text::from_bytes(
            &finished.output.slice(0, u64::MAX).context("read a generator's output")?,
        );
        let input = signature.read_line(&line).map_err(|misfit| {
            misfit.to_error("input").within(format!("{call} printed a bad input"))
        })?;
        let broken =
            constraints.broken_by(&input).inspect(|&line| _ = self.broken.set(line.place.clone()));
        Ok(broken.is_none().then(|| signature.encode(&input)))
    }

    /// The error for when none of its inputs could be used.
    pub fn complaint(&self) -> Option<Error> {
        let place = self.broken.get()?.clone();
        let message = format!(
            "every input from the generator `{}` breaks a constraint, like this one",
            self.name
        );
        Some(Error::new(message).at(place).help("mend the generator, or the constraint"))
    }

    /// Tries smaller sizes, smallest first, each with many seeds.
    pub fn shrink(&self, shrinker: &mut Shrinker, number: u64) -> Result<()> {
        const SEEDS: u64 = 30;
        let (seed, found_at) = self.arguments(number);
        let seeds = |count: u64| {
            [seed].into_iter().chain((1..count).map(|other| Rng::new(seed, other).next() >> 33))
        };
        let mut fails_at = |size: u64, count: u64| -> Result<bool> {
            for seed in seeds(count) {
                if shrinker.is_spent() {
                    break;
                } else if let Some(input) =
                    self.run(seed, size)?.filter(|input| input.size() <= shrinker.best.input.size())
                    && shrinker.adopts(input)?
                {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        // Halving finds a threshold in few runs. A rare failure may then still hide below it.
        let (mut passing, mut failing) = (0, found_at);
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            (passing, failing) =
                if fails_at(middle, 6)? { (passing, middle) } else { (middle, failing) };
        }
        for size in 1..failing.min(6) {
            if fails_at(size, SEEDS)? {
                break;
            }
        }
        Ok(())
    }
}
