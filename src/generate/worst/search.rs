//! Looks for the input on which one solution is slowest. It runs nothing itself: a [`Timer`] does.
//!
//! Patterns are *probed* at a size where a run takes milliseconds. There, work that grows faster than
//! the rest already stands out. The slowest are scaled up, fewer at each size, and the slowest of
//! all is then changed a little at a time.

use std::time::Duration;

use super::lengths::FULL_SIZE;
use super::pattern::Pattern;
use crate::base::rng::Rng;
use crate::generate::space::InputSpace;
use crate::model::Value;

const SMALLEST_PROBE: u64 = 8;
const LARGEST_PROBE: u64 = 8192;
/// Probes get no larger once a typical one takes this much longer than the smallest.
const PROBE_TIME: Duration = Duration::from_millis(2);
/// A probe is stopped at so many times the typical one's time, but not before `LEAST_PATIENCE`.
const PATIENCE: u32 = 16;
const LEAST_PATIENCE: Duration = Duration::from_millis(40);

// The shares of the budget by which each stage ends.
const CATALOGUE_END: f64 = 1.0;
const PROBING_END: f64 = 0.4;
const SCALING_END: f64 = 0.7;
/// The catalogue may go on for longer by what runs at full size took, up to this share.
const MOST_EXTENSION: f64 = 1.0;

/// A probe that takes so many times the median is tried at full size before any more are looked for.
const STANDS_OUT: u32 = 3;
const MOST_STANDOUTS: usize = 3;
/// So many patterns are scaled up at first. Each size is `SCALE` times the last, and gets half as many.
const MOST_SCALED: usize = 8;
const SCALE: u64 = 4;
/// A stage ends after so many tries, however quick they are.
const MOST_TRIES: usize = 20_000;
/// One that is stopped at a probe's size is tried at this part of it too.
const EXPLOSION_SIZE: u64 = 16;

/// What came of running the solution on one input.
#[derive(Clone, Copy)]
pub enum Reading {
    Took(Duration),
    /// It was stopped when the search's patience was used up.
    OutOfPatience,
    /// It broke one of the problem's limits or crashed, after this long. No input can be worse.
    Fails(Duration),
    /// The input is illegal, or says nothing of the time.
    Void,
    /// The search is to end at once.
    Stop,
}

pub trait Timer {
    /// Runs the solution for at most `patience`, or else under the problem's limit.
    fn time(&mut self, input: &[Value], patience: Option<Duration>) -> Reading;

    /// How much of the budget is spent, from 0 to 1 and beyond.
    fn progress(&self) -> f64;
}

pub struct Slowest {
    pub input: Vec<Value>,
    pub time: Duration,
    /// Whether the reading was [`Reading::Fails`].
    pub has_failed: bool,
    /// What the input is like, in a few words.
    pub description: String,
}

/// The slowest input so far.
struct Best {
    input: Vec<Value>,
    time: Duration,
    pattern: Pattern,
    is_mutated: bool,
}

/// Nothing more is to be run.
struct Ended;

struct Search<'a> {
    space: &'a InputSpace<'a>,
    timer: &'a mut dyn Timer,
    rng: Rng,
    probe_size: u64,
    patience: Duration,
    /// Each pattern that has been probed, with its time. The slowest come first after [`Self::rank`].
    probed: Vec<(Duration, Pattern)>,
    tried_in_full: Vec<Pattern>,
    /// The share of the budget that those took.
    spent_in_full: f64,
    best: Option<Best>,
    has_failed: bool,
}

impl InputSpace<'_> {
    /// `None` if no input was timed.
    pub fn slowest(&self, seed: u64, timer: &mut dyn Timer) -> Option<Slowest> {
        let mut search = Search {
            space: self,
            timer,
            rng: Rng::new(seed, 0),
            probe_size: SMALLEST_PROBE,
            patience: LEAST_PATIENCE,
            probed: Vec::new(),
            tried_in_full: Vec::new(),
            spent_in_full: 0.0,
            best: None,
            has_failed: false,
        };
        // What it found before it was ended still counts.
        let (Ok(()) | Err(Ended)) = search.run(seed);

        let Best { input, time, pattern, is_mutated } = search.best?;
        let mut description = self.describe(&pattern, &input);
        if is_mutated {
            description += ", with some changes";
        }
        Some(Slowest { input, time, has_failed: search.has_failed, description })
    }
}

impl Search<'_> {
    fn run(&mut self, seed: u64) -> Result<(), Ended> {
        self.choose_probe_size(&self.space.typical_pattern(seed))?;
        for pattern in self.space.catalogue(seed) {
            // A pattern that is slow but passes must not keep the rest from being tried.
            let extension = self.spent_in_full.min(MOST_EXTENSION);
            if self.timer.progress() < CATALOGUE_END + extension {
                self.probe(pattern)?;
            }
        }
        self.follow_standouts()?;

        self.probe_at_random()?;
        self.scale_up()?;
        self.climb()
    }

    fn choose_probe_size(&mut self, typical: &Pattern) -> Result<(), Ended> {
        let mut quickest = Duration::MAX;
        let mut size = SMALLEST_PROBE;
        while size <= LARGEST_PROBE {
            // A start-up that is slow must not use the patience up.
            let patience = (quickest < Duration::MAX).then_some(self.patience);
            let mut time = self.time_pattern(typical, size, patience)?;
            let is_long =
                |time: Duration| time.saturating_sub(quickest) > PROBE_TIME + quickest / 4;
            if time.is_some_and(is_long) {
                time = time.min(self.time_pattern(typical, size, patience)?);
            }

            if let Some(time) = time {
                if time >= self.patience && patience.is_some() {
                    break;
                }
                self.probe_size = size;
                self.patience = LEAST_PATIENCE.max(PATIENCE * time);
                if is_long(time) {
                    break;
                }
                quickest = quickest.min(time);
            }
            size *= 2;
        }
        Ok(())
    }

    fn probe(&mut self, pattern: Pattern) -> Result<(), Ended> {
        let (size, patience) = (self.probe_size, self.patience);
        let Some(mut time) = self.time_pattern(&pattern, size, Some(patience))? else {
            return Ok(());
        };

        // Noise only ever adds time, so a new record is checked.
        if time < patience && self.probed.iter().all(|(other, _)| time > *other) {
            time = time.min(self.time_pattern(&pattern, size, Some(patience))?.unwrap_or(time));
        }
        if time >= patience {
            self.follow_explosion(&pattern)?;
            self.patience *= 2;
        }
        self.probed.push((time, pattern));
        Ok(())
    }

    /// Work that is exponential breaks the limit at a small size too, where the input can be read.
    fn follow_explosion(&mut self, pattern: &Pattern) -> Result<(), Ended> {
        let small = self.probe_size / EXPLOSION_SIZE;
        if small >= SMALLEST_PROBE
            && self.time_pattern(pattern, small, Some(self.patience))? >= Some(self.patience)
        {
            self.time_pattern(pattern, small, None)?;
        }
        self.try_in_full(pattern)
    }

    /// Patterns that tie in a probe may not at full size, where a random one has more chances of an
    /// early exit. So a few are tried, even if it is late.
    fn follow_standouts(&mut self) -> Result<(), Ended> {
        self.rank();
        let Some(&(median, _)) = self.probed.get(self.probed.len() / 2) else { return Ok(()) };
        let least = (STANDS_OUT * median).max(self.probed[0].0 / 2);

        let mut standouts = self.probed[..self.probed.len().min(MOST_STANDOUTS)].to_vec();
        standouts.retain(|&(time, _)| time > least);
        for (tried, (_, pattern)) in standouts.iter().enumerate() {
            if tried == 0 || self.timer.progress() < 1.0 + 2.0 * MOST_EXTENSION {
                self.try_in_full(pattern)?;
            }
        }
        Ok(())
    }

    /// Half of the patterns are new, and half are variations on the slowest.
    fn probe_at_random(&mut self) -> Result<(), Ended> {
        for tries in 0..MOST_TRIES {
            if self.timer.progress() > PROBING_END {
                break;
            }

            self.rank();
            self.probed.truncate(MOST_SCALED);
            let pattern = match self.probed.get(self.rng.below(3) as usize) {
                Some((_, slow)) if tries % 2 == 1 => slow.varied(&mut self.rng),
                _ => self.space.random_pattern(&mut self.rng),
            };
            self.probe(pattern)?;
        }
        Ok(())
    }

    fn scale_up(&mut self) -> Result<(), Ended> {
        let mut count = MOST_SCALED;
        let mut size = self.probe_size * SCALE;
        self.rank();

        while count > 2 && size < FULL_SIZE {
            self.probed.truncate(count);
            self.patience *= SCALE as u32;
            for at in 0..self.probed.len() {
                let pattern = self.probed[at].1.clone();
                if self.timer.progress() < SCALING_END
                    && let Some(time) = self.time_pattern(&pattern, size, Some(self.patience))?
                {
                    self.probed[at].0 = time.max(self.probed[at].0);
                }
            }
            self.rank();
            (count, size) = (count / 2, size * SCALE);
        }

        // However late it is, something is timed at full size.
        for (_, pattern) in std::mem::take(&mut self.probed).iter().take(count) {
            if self.tried_in_full.is_empty() || self.timer.progress() < 1.0 {
                self.try_in_full(pattern)?;
            }
        }
        Ok(())
    }

    fn climb(&mut self) -> Result<(), Ended> {
        for tries in 0..MOST_TRIES {
            let Some(best) = self.best.as_ref().filter(|_| self.timer.progress() < 1.0) else {
                break;
            };

            if tries % 2 == 0 {
                let pattern = best.pattern.varied(&mut self.rng);
                self.time_pattern(&pattern, FULL_SIZE, None)?;
            } else if let Some(input) = self.space.mutate(&best.input, &mut self.rng) {
                let pattern = best.pattern.clone();
                self.time(Best { input, time: Duration::ZERO, pattern, is_mutated: true }, None)?;
            }
        }
        Ok(())
    }

    fn rank(&mut self) {
        self.probed.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    }

    fn try_in_full(&mut self, pattern: &Pattern) -> Result<(), Ended> {
        if !self.tried_in_full.contains(pattern) {
            self.tried_in_full.push(pattern.clone());
            let before = self.timer.progress();
            self.time_pattern(pattern, FULL_SIZE, None)?;
            self.spent_in_full += self.timer.progress() - before;
        }
        Ok(())
    }

    /// `None` if there is no such input, or no time for it.
    fn time_pattern(
        &mut self,
        pattern: &Pattern,
        size: u64,
        patience: Option<Duration>,
    ) -> Result<Option<Duration>, Ended> {
        let Some(input) = self.space.patterned(pattern, size) else { return Ok(None) };
        let pattern = pattern.clone();
        self.time(Best { input, time: Duration::ZERO, pattern, is_mutated: false }, patience)
    }

    /// Times a challenger, which becomes the best if it is slower.
    fn time(
        &mut self,
        mut challenger: Best,
        patience: Option<Duration>,
    ) -> Result<Option<Duration>, Ended> {
        let record = self.best.as_ref().map_or(Duration::ZERO, |best| best.time);
        // It takes a clear gain to give up a pattern's description.
        let to_beat = if challenger.is_mutated { record + record / 16 } else { record };

        let mut least = Duration::MAX;
        loop {
            let is_repeat = least < Duration::MAX;
            match self.timer.time(&challenger.input, patience) {
                Reading::Took(time) => least = least.min(time),
                Reading::OutOfPatience => return Ok(patience),
                Reading::Fails(time) => {
                    self.best = Some(Best { time, ..challenger });
                    self.has_failed = true;
                    return Err(Ended);
                }
                Reading::Void => return Ok(None),
                Reading::Stop => return Err(Ended),
            }

            // A narrow win may be noise, which would otherwise pile up from one winner to the next.
            let is_narrow_win = least > to_beat && least < 2 * to_beat;
            if is_repeat || !is_narrow_win || patience.is_some() || self.timer.progress() > 1.0 {
                break;
            }
        }

        if least > to_beat {
            challenger.time = least;
            self.best = Some(challenger);
        }
        Ok(Some(least))
    }
}
