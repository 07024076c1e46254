//! Tries numbered inputs on several threads, and finds the lowest that fails.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use super::Options;
use super::panel::{Bench, Failure, Outcome, Panel};
use super::supply::Supply;
use crate::base::parallel::{self, lock};
use crate::base::{Blob, Error, Result};
use crate::judge::{Progress, Session};

#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    /// Inputs that every variant ran.
    pub checked: u64,
    /// Those on which the reference was too slow.
    pub skipped: u64,
    /// Tries that gave no input within the constraints.
    pub discarded: u64,
    /// Every input below this number was checked.
    pub unbroken: u64,
    /// The most items in a checked input; bytes, for a stdin/stdout problem.
    pub largest: u64,
}

impl Tally {
    /// Nothing passes by running nothing.
    pub fn require_checks(&self, session: &Session, supply: &Supply) -> Result<()> {
        session.supervisor.cancel.check()?;
        match (self.checked, self.skipped) {
            (0, 0) => Err(supply.why_empty()),
            (0, _) => Err(Error::new("the reference was too slow on every input")
                .help("lower the constraints, or trust a faster variant")),
            _ => Ok(()),
        }
    }
}

struct Search<'a> {
    bench: &'a Bench<'a>,
    supply: &'a Supply<'a>,
    deadline: Option<Instant>,
    /// No input from this number on is needed.
    end: AtomicU64,
    lowest: Mutex<Option<(u64, Failure)>>,
    /// The lowest number that was handed out and not checked.
    gap: AtomicU64,
}

/// One thread's part.
struct Searcher<'a> {
    search: &'a Search<'a>,
    panel: Panel<'a>,
    tally: Tally,
    /// How many inputs are screened at once. Variants that keep state or leak bring it down to one.
    window: usize,
    largest: Option<Blob>,
}

const MOST_AT_ONCE: u64 = 8192;

pub fn search(
    session: &Session,
    bench: &Bench,
    supply: &Supply,
    options: &Options,
    tally: &mut Tally,
) -> Result<Option<(u64, Failure)>> {
    let (began, end) = (Instant::now(), options.inputs.unwrap_or(u64::MAX).into());
    let search = Search {
        bench,
        supply,
        deadline: options.time.map(|time| began + time),
        end,
        lowest: None.into(),
        gap: u64::MAX.into(),
    };
    let (dispenser, shown) = (Mutex::new(supply.dispenser()), AtomicU64::new(0));
    (session.progress)(Progress::Stage("searching", 1000));
    let parts = parallel::each(session.jobs, || {
        let mut searcher = Searcher {
            search: &search,
            panel: Panel::new(bench),
            tally: Tally::default(),
            window: 64,
            largest: None,
        };
        let (mut count, mut outcome) = (if searcher.panel.can_screen() { 16 } else { 1 }, Ok(()));
        while outcome.is_ok() && !session.supervisor.cancel.is_set() && !searcher.is_hopeless() {
            let (start, end, mut dispenser) =
                (Instant::now(), search.end.load(SeqCst), lock(&dispenser));
            if !dispenser.has_more(end) || search.is_late() && searcher.tally.unbroken > 0 {
                break;
            }
            let (numbers, inputs) = dispenser.take(count, end);
            drop(dispenser);
            searcher.tally.unbroken = numbers.end.max(1);
            outcome =
                searcher.work(numbers.clone(), inputs).inspect_err(|_| search.end.store(0, SeqCst));
            search.gap.fetch_min(if outcome.is_ok() { u64::MAX } else { numbers.start }, SeqCst);
            count = if start.elapsed() < Duration::from_millis(30) { 2 * count } else { count / 2 }
                .clamp(1, MOST_AT_ONCE);
            let by_time = options.time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            let done = (1000.0
                * by_time
                    .max(options.inputs.map_or(0.0, |inputs| numbers.end as f64 / inputs as f64)))
                as u64;
            (session.progress)(Progress::Steps(done.saturating_sub(shown.fetch_max(done, SeqCst))));
        }
        searcher.tally.largest = searcher.largest.map_or(0, |input| bench.count_items(&input));
        (searcher.tally, outcome)
    });
    for (part, _) in &parts {
        (tally.checked, tally.skipped) =
            (tally.checked + part.checked, tally.skipped + part.skipped);
        (tally.discarded, tally.largest) =
            (tally.discarded + part.discarded, tally.largest.max(part.largest));
        tally.unbroken = tally.unbroken.max(part.unbroken).min(search.gap.load(SeqCst));
    }
    if let Some((number, failure)) = lock(&search.lowest).take() {
        // What ran beyond the failure depends on timing, so it is not counted.
        tally.checked = tally
            .checked
            .min(number)
            .max((number - tally.skipped.min(number)).saturating_sub(tally.discarded))
            + 1;
        return Ok(Some((number, failure)));
    }
    parts
        .into_iter()
        .map(|(_, outcome)| outcome)
        .find(|outcome| outcome.as_ref().is_err_and(|error| !error.is_cancelled()))
        .transpose()
        .map(|_| None)
}

impl Search<'_> {
    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

impl Searcher<'_> {
    fn is_hopeless(&self) -> bool {
        self.tally.checked == 0 && self.tally.discarded > 300
    }

    /// Once something has failed, all inputs below it are seen through, however late it is.
    fn is_done_at(&self, number: u64) -> bool {
        let is_done = number >= self.search.end.load(SeqCst)
            || self.tally.checked > 0
                && self.search.is_late()
                && lock(&self.search.lowest).is_none();
        self.search.gap.fetch_min(if is_done { number } else { u64::MAX }, SeqCst);
        is_done
    }

    fn skip(&mut self, number: u64) {
        self.tally.skipped += 1;
        self.search.gap.fetch_min(number, SeqCst);
    }

    /// `made` has the inputs if the dispenser made them.
    fn work(&mut self, numbers: std::ops::Range<u64>, made: Vec<Blob>) -> Result<()> {
        let (mut made, last) = (made.into_iter(), numbers.end.wrapping_sub(1));
        let (mut batch, mut inputs, mut bytes) = (Vec::new(), Vec::new(), 0);
        for number in numbers {
            match made
                .next()
                .map_or_else(|| self.search.supply.input(number), |input| Ok(Some(input)))?
            {
                Some(input) if self.search.bench.is_too_heavy(&input) => {
                    self.skip(number);
                    bytes += input.size();
                }
                Some(input) => {
                    bytes += input.size();
                    batch.push(number);
                    inputs.push(input);
                }
                None => {
                    self.tally.discarded += 1;
                    bytes += 1 << 14;
                }
            }
            if number == last || bytes > 1 << 20 || !self.panel.can_screen() {
                self.check(&std::mem::take(&mut batch), &std::mem::take(&mut inputs))?;
                bytes = 0;
                if number < last && self.is_done_at(number + 1) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn check(&mut self, numbers: &[u64], inputs: &[Blob]) -> Result<()> {
        let (mut at, mut careful) = (0, false);
        while at < inputs.len() && !self.is_done_at(numbers[at]) {
            if self.search.bench.is_too_heavy(&inputs[at]) {
                self.skip(numbers[at]);
                at += 1;
                continue;
            }
            let window = &inputs[at..inputs.len().min(at + self.window)];
            if window.len() > 1 && self.panel.can_screen() {
                let (agreed, was_cut) = self.panel.screen(window, careful)?;
                self.count(&window[..agreed]);
                at += agreed;
                if agreed == window.len() {
                    self.window = (2 * self.window).min(MOST_AT_ONCE as usize);
                    continue;
                } else if was_cut && !std::mem::replace(&mut careful, true) {
                    continue;
                }
            }
            self.window = if window.len() > 1 { self.window / 4 + 1 } else { self.window + 1 };
            match self.panel.try_input(&inputs[at])? {
                Outcome::Agreed => self.count(&inputs[at..=at]),
                Outcome::Skipped => self.skip(numbers[at]),
                Outcome::Failed(failure) => {
                    let mut lowest = lock(&self.search.lowest);
                    if self.search.end.fetch_min(numbers[at], SeqCst) > numbers[at] {
                        *lowest = Some((numbers[at], failure));
                    }
                }
            }
            at += 1;
        }
        Ok(())
    }

    fn count(&mut self, inputs: &[Blob]) {
        self.tally.checked += inputs.len() as u64;
        self.largest = inputs.iter().chain(&self.largest).max_by_key(|input| input.size()).cloned();
    }
}
