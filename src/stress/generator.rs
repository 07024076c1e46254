//! Inputs from the problem's own program, which is run as `gen SEED SIZE`.

use std::sync::OnceLock;

use super::guarantees::unenforced;
use super::shrink::Shrinker;
use crate::base::error::Place;
use crate::base::rng::Rng;
use crate::base::{Blob, Context, Error, Located, Result, text};
use crate::check::HelperProgram;
use crate::constraints::Constraints;
use crate::execute::Session;
use crate::generate::{InputSpace, drop_test_cases};
use crate::model::{InputCodec, Kind};
use crate::workspace::{Problem, Role};

const LARGEST_SIZE: u64 = 1000;
/// SIZE doubles after every `INPUTS_PER_DOUBLING` inputs, this many times.
const DOUBLINGS: u64 = 10;
const INPUTS_PER_DOUBLING: u64 = 12;
/// In shrinking, how many seeds are tried at a size that halving comes to.
const SEEDS_WHILE_HALVING: u64 = 6;
/// The sizes below this are then tried from the smallest up, with more seeds each.
const SMALL_SIZES: u64 = 6;
const SEEDS_FOR_SMALL_SIZES: u64 = 30;

pub struct Generator<'a> {
    program: HelperProgram<'a>,
    /// Its file, as `problem.toml` names it.
    name: &'a str,
    problem: &'a Problem,
    seed: u64,
    /// An input that breaks one of these is discarded. Lines that are not understood do not count.
    constraints: Option<Constraints<'a>>,
    /// The place of a constraint that one of its inputs has broken.
    broken: OnceLock<Place>,
}

/// What the generator is run with.
#[derive(Clone, Copy)]
struct Arguments {
    seed: u64,
    size: u64,
}

impl<'a> Generator<'a> {
    pub fn new(
        session: &'a Session,
        problem: &'a Problem,
        file: &'a Located,
        seed: u64,
    ) -> Result<Self> {
        let model = problem.input_model();
        Ok(Self {
            program: session.backend.build_helper(problem, Role::Generator, file)?,
            name: &file.text,
            problem,
            seed,
            constraints: model
                .map(|model| Constraints::read(&model.schema, &problem.manifest.constraints)),
            broken: OnceLock::new(),
        })
    }

    /// `None` if the input that it printed breaks a constraint.
    pub fn input(&self, number: u64) -> Result<Option<Blob>> {
        self.run(self.arguments(number))
    }

    /// The sizes double at first, and after that every order of magnitude is as likely as any other.
    fn arguments(&self, number: u64) -> Arguments {
        let mut rng = Rng::new(self.seed, number);
        let doublings = match number / INPUTS_PER_DOUBLING {
            so_far @ ..=DOUBLINGS => so_far,
            _ => rng.below(DOUBLINGS + 1),
        };
        let ceiling = 1 << doublings;

        let seed = seed_from(&mut rng);
        let size = ceiling - rng.below(ceiling / 2 + 1);
        Arguments { seed, size: size.clamp(1, LARGEST_SIZE) }
    }

    fn run(&self, Arguments { seed, size }: Arguments) -> Result<Option<Blob>> {
        let finished = self.program.run([seed.to_string(), size.to_string()], None)?;
        let call = format!("the generator `{} {seed} {size}`", self.name);
        if !finished.ending.is_success() {
            let ending = finished.ending.describe(&self.program.limits);
            return Err(Error::new(format!("{call} {ending}\n{}", finished.prints).trim_end()));
        }

        let bad_input = |error: Error| error.within(format!("{call} printed a bad input"));
        let (values, input) = match (self.problem.kind(), &self.problem.manifest.format) {
            (Kind::Call(signature), _) => {
                let line = finished.output.read().context("read a generator's output")?;
                let values = signature.read_line(&text::from_bytes(&line));
                let values = values.map_err(|misfit| bad_input(misfit.to_error("input")))?;
                let input = signature.encode(&values);
                // The constraints see a class's calls in another form than the site writes.
                let model = self.problem.kind().input_model();
                (model.map_or(Ok(values), |model| model.codec.decode(&input))?, input)
            }
            (_, Some(format)) => {
                let values = format.decode(&finished.output).map_err(bad_input);
                let help = "mend the generator, or `format`";
                (values.map_err(|error| error.help(help))?, finished.output)
            }
            (_, None) => return Ok(Some(finished.output)),
        };

        if let Some(line) = self.constraints.as_ref().and_then(|all| all.broken_by(&values)) {
            self.broken.get_or_init(|| line.place.clone());
            return Ok(None);
        }
        Ok(Some(input))
    }

    /// The error for when none of its inputs could be used, if that is because of a constraint.
    pub fn why_empty(&self) -> Option<Error> {
        let place = self.broken.get()?.clone();
        let message = format!(
            "every input from the generator `{}` breaks a constraint, like this one",
            self.name
        );
        Some(Error::new(message).at(place).help("mend the generator, or the constraint"))
    }

    /// Asks for smaller sizes. A format then lets the smallest of those inputs be cut down further.
    pub fn shrink(&self, shrinker: &mut Shrinker, number: u64) -> Result<()> {
        self.shrink_size(shrinker, number)?;

        let (Some(format), Some(constraints)) = (&self.problem.manifest.format, &self.constraints)
        else {
            return Ok(());
        };
        // The generator may see to something that the constraints leave unsaid or unenforced.
        let lines = &self.problem.manifest.constraints;
        match InputSpace::new(&format.schema(), lines) {
            Ok(space) if unenforced(self.problem).is_empty() => {
                shrinker.shrink_within(&space, format)
            }
            _ => shrinker
                .shrink_with(format, |input, test| drop_test_cases(constraints, input, test)),
        }
    }

    fn shrink_size(&self, shrinker: &mut Shrinker, number: u64) -> Result<()> {
        let found = self.arguments(number);

        // Halving finds a threshold in few runs.
        let mut passing = 0;
        let mut failing = found.size;
        while failing - passing > 1 {
            let size = passing.midpoint(failing);
            if self.fails_at(shrinker, Arguments { size, ..found }, SEEDS_WHILE_HALVING)? {
                failing = size;
            } else {
                passing = size;
            }
        }

        // A rare failure may still hide below it.
        for size in 1..failing.min(SMALL_SIZES) {
            if self.fails_at(shrinker, Arguments { size, ..found }, SEEDS_FOR_SMALL_SIZES)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether the shrinker takes an input of this size, from `first` or from one of the other seeds.
    fn fails_at(&self, shrinker: &mut Shrinker, first: Arguments, seeds: u64) -> Result<bool> {
        let others = (1..seeds).map(|other| seed_from(&mut Rng::new(first.seed, other)));
        for seed in std::iter::once(first.seed).chain(others) {
            if shrinker.is_out_of_time() {
                break;
            }

            let Some(input) = self.run(Arguments { seed, ..first })? else { continue };
            if input.size() <= shrinker.best_input().size() && shrinker.offer(&input)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A seed that fits an `i32`, so that a generator in any language can read it.
fn seed_from(rng: &mut Rng) -> u64 {
    rng.next() >> 33
}
