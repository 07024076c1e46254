//! The time and the heap use of the call alone. Only the builds made for `compare` use this.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_int;
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use super::Solver;
use super::protocol::{FORK_HERE, Task, TimedCall, UNKNOWN, tag};
use super::wire::{Reader, Wire};
use super::worker::{FrameBuffer, MeasureRequest};

pub fn measure<S: Solver>(measurement: &MeasureRequest, frames: &mut FrameBuffer) {
    match measurement.task {
        Task::Time { call, batch } => match call {
            TimedCall::Solution => time(measurement, batch, frames, S::solve),
            TimedCall::DropInput => time(measurement, batch, frames, drop::<S::Input>),
            TimedCall::KeepInput => time(measurement, batch, frames, |input: S::Input| input),
        },
        Task::Heap => {
            for bytes in &measurement.inputs {
                measure_heap::<S>(bytes, frames);
            }
        }
        // The worker does these itself.
        Task::Answer(_) | Task::AnswerAndStay => {}
    }
}

/// Inputs are made before the clock starts, and outputs dropped after it stops.
#[inline(never)]
fn time<I: Wire, O>(
    measurement: &MeasureRequest,
    batch: usize,
    frames: &mut FrameBuffer,
    call: fn(I) -> O,
) {
    // An opaque pointer keeps the call out of the loop's optimisation, and costs all variants alike.
    let call = black_box(call);
    let mut inputs = Vec::with_capacity(batch);
    let mut outputs = Vec::with_capacity(batch);
    let mut order = Reader(measurement.order);

    while !order.0.is_empty() {
        if let Some(rest) = order.0.strip_prefix(&FORK_HERE.to_le_bytes()) {
            order.0 = rest;
            go_on_in_a_fork();
            push_figures(frames, 0, 0);
            continue;
        }

        let next_input = |_| I::read(&mut Reader(measurement.inputs[order.length()]));
        inputs.extend((0..batch).map(next_input));

        let start = Instant::now();
        outputs.extend(inputs.drain(..).map(call));
        let elapsed = start.elapsed();

        black_box(&mut outputs).clear();
        push_figures(frames, elapsed.as_nanos() as u64, 0);
    }
}

/// Returns only in the child: see [`FORK_HERE`].
fn go_on_in_a_fork() {
    unsafe extern "C" {
        fn fork() -> c_int;
        fn waitpid(pid: c_int, status: *mut c_int, options: c_int) -> c_int;
        safe fn _exit(code: c_int) -> !;
    }

    // SAFETY: no call is under way. A thread that one has left running is missing from the child,
    // which may then wait for it until the time limit, and give no figures.
    let child = unsafe { fork() };
    if child == 0 {
        return;
    }

    let mut status = 1;
    if child > 0 {
        // SAFETY: the pointer is to a local.
        unsafe { waitpid(child, &mut status, 0) };
    }
    _exit(c_int::from(status != 0));
}

fn measure_heap<S: Solver>(bytes: &[u8], frames: &mut FrameBuffer) {
    let input = S::Input::read(&mut Reader(bytes));
    let is_counted = is_allocator_ours();

    start_counting();
    let output = black_box(black_box(S::solve as fn(_) -> _)(input));
    COUNTING.store(false, Relaxed);
    drop(output);

    if is_counted {
        push_figures(frames, PEAK_BYTES.load(Relaxed) as u64, ALLOCATIONS.load(Relaxed) as u64);
    } else {
        push_figures(frames, UNKNOWN, UNKNOWN);
    }
}

/// A variant may have an allocator of its own. A trial allocation shows whether it does.
fn is_allocator_ours() -> bool {
    start_counting();
    drop(black_box(Box::new(0u8)));
    COUNTING.store(false, Relaxed);
    ALLOCATIONS.load(Relaxed) > 0
}

fn push_figures(frames: &mut FrameBuffer, first: u64, second: u64) {
    frames.push(tag::FIGURES, [first.to_le_bytes(), second.to_le_bytes()].as_flattened());
}

static COUNTING: AtomicBool = AtomicBool::new(false);
/// Heap bytes beyond those held when counting began.
static LIVE_BYTES: AtomicI64 = AtomicI64::new(0);
static PEAK_BYTES: AtomicI64 = AtomicI64::new(0);
static ALLOCATIONS: AtomicI64 = AtomicI64::new(0);

fn start_counting() {
    LIVE_BYTES.store(0, Relaxed);
    PEAK_BYTES.store(0, Relaxed);
    ALLOCATIONS.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
}

#[inline]
fn count(bytes: i64, allocations: i64) {
    if COUNTING.load(Relaxed) {
        let live = LIVE_BYTES.fetch_add(bytes, Relaxed) + bytes;
        PEAK_BYTES.fetch_max(live, Relaxed);
        ALLOCATIONS.fetch_add(allocations, Relaxed);
    }
}

/// The system's allocator, which also keeps count while a call's heap use is being measured.
pub struct CountingAllocator;

// SAFETY: every method passes its arguments, and so its caller's promises, on to `System`.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64, 1);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64, 1);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64, 1);
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64), 0);
        unsafe { System.dealloc(block, layout) }
    }
}
