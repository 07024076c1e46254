//! Timing and weighing the call alone. Only the builds made for `compare` use this.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use super::Solver;
use super::protocol::{Task, TimedCall, UNKNOWN, tag};
use super::wire::{Reader, Wire};
use super::worker::{Frames, Job};

pub fn measure<S: Solver>(job: &Job, frames: &mut Frames) {
    match job.task {
        Task::Time { call, batch } => match call {
            TimedCall::Solution => time(job, batch, frames, S::solve),
            TimedCall::DropInput => time(job, batch, frames, drop::<S::Input>),
            TimedCall::KeepInput => time(job, batch, frames, |input: S::Input| input),
        },
        _ => job.inputs.iter().for_each(|bytes| weigh::<S>(bytes, frames)),
    }
}

/// Inputs are made before the clock starts, and outputs dropped after it stops.
#[inline(never)]
fn time<I: Wire, O>(job: &Job, batch: usize, frames: &mut Frames, call: fn(I) -> O) {
    // An opaque pointer keeps the call out of the loop's optimisation, and costs all variants alike.
    let call = black_box(call);
    let mut inputs = Vec::with_capacity(batch);
    let mut outputs = Vec::with_capacity(batch);
    let mut order = Reader(job.order);
    while !order.0.is_empty() {
        inputs.extend((0..batch).map(|_| I::read(&mut Reader(job.inputs[order.length()]))));
        let start = Instant::now();
        outputs.extend(inputs.drain(..).map(call));
        let elapsed = start.elapsed();
        black_box(&mut outputs).clear();
        figures(frames, elapsed.as_nanos() as u64, 0);
    }
}

fn weigh<S: Solver>(bytes: &[u8], frames: &mut Frames) {
    let input = S::Input::read(&mut Reader(bytes));
    WEIGHING.store(true, Relaxed);
    // A variant with an allocator of its own does not pass through ours.
    ALLOCATIONS.store(0, Relaxed);
    drop(black_box(Box::new(0u8)));
    let counted = ALLOCATIONS.swap(0, Relaxed) > 0;
    LIVE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    let output = black_box(black_box(S::solve as fn(_) -> _)(input));
    WEIGHING.store(false, Relaxed);
    drop(output);
    let read = |figure: &AtomicI64| if counted { figure.load(Relaxed) as u64 } else { UNKNOWN };
    figures(frames, read(&PEAK), read(&ALLOCATIONS));
}

fn figures(frames: &mut Frames, first: u64, second: u64) {
    frames.push(tag::FIGURES, [first.to_le_bytes(), second.to_le_bytes()].as_flattened());
}

static WEIGHING: AtomicBool = AtomicBool::new(false);
/// Heap bytes beyond those held when the call began.
static LIVE: AtomicI64 = AtomicI64::new(0);
static PEAK: AtomicI64 = AtomicI64::new(0);
static ALLOCATIONS: AtomicI64 = AtomicI64::new(0);

/// The system's allocator, which also keeps count while a call is being weighed.
pub struct CountingAllocator;

#[inline]
fn note(change: i64, allocations: i64) {
    if WEIGHING.load(Relaxed) {
        PEAK.fetch_max(LIVE.fetch_add(change, Relaxed) + change, Relaxed);
        ALLOCATIONS.fetch_add(allocations, Relaxed);
    }
}

// SAFETY: every method passes its arguments, and so its caller's promises, on to `System`.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as i64, 1);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as i64, 1);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as i64 - layout.size() as i64, 1);
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as i64), 0);
        unsafe { System.dealloc(block, layout) }
    }
}
