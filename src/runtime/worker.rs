//! The worker's loop. Little of it is generic, so little is compiled again for each variant.

#![allow(unsafe_code)]

use std::backtrace::Backtrace;
use std::borrow::Cow;
use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::fs::FileExt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Solver;
use super::protocol::{self, Delivery, Exit, Packet, Request, Resources, Status, Task, tag};
use super::wire::{Reader, Wire, Writer};

/// Buffered answers are sent often enough that a crash loses few of them, and seldom enough that
/// quick calls stay quick.
const FLUSH_INTERVAL: Duration = Duration::from_micros(500);
/// To read the clock takes as long as a quick call does.
const CALLS_PER_CLOCK_READING: usize = 8;
/// What any Rust program exits with after a panic.
const PANIC_EXIT_CODE: c_int = 101;

/// The messages of this fork's panics.
static PANICS: Mutex<String> = Mutex::new(String::new());

/// A request to measure, with its inputs.
pub struct MeasureRequest<'a> {
    pub task: Task,
    pub inputs: Vec<&'a [u8]>,
    /// Which input each timed call takes, as `u32`s.
    pub order: &'a [u8],
}

pub type Measurer = fn(&MeasureRequest, &mut FrameBuffer);
/// Reads an input, frees its bytes if it owns them, and writes the answer.
type Answerer = fn(Cow<[u8]>, &mut Writer);

/// How a fork ends once it has answered.
#[derive(Clone, Copy)]
pub enum ForkEnding {
    /// As `main` does, which drops the thread's own statics.
    Whole,
    /// At once, which saves a tenth of a small case, for a solution that leaves nothing to be done.
    Quick,
}

/// What is particular to one solution.
#[derive(Clone, Copy)]
struct Served {
    answer: Answerer,
    measure: Option<Measurer>,
    ending: ForkEnding,
}

/// Frames on their way to the judge.
#[derive(Default)]
pub struct FrameBuffer(Vec<u8>);

impl FrameBuffer {
    pub fn push(&mut self, tag: u8, body: &[u8]) {
        self.0.push(tag);
        self.0.extend_from_slice(&(body.len() as u32).to_le_bytes());
        self.0.extend_from_slice(body);
    }

    /// Takes the answer out of `writer`, which is then ready for the next.
    fn push_answer(&mut self, writer: &mut Writer) {
        match writer.complaint.take() {
            Some(complaint) => self.push(tag::INVALID, complaint.as_bytes()),
            None => self.push(tag::ANSWER, &writer.bytes),
        }
        writer.bytes.clear();
    }

    fn flush(&mut self) {
        if Descriptor::Answers.file().write_all(&self.0).is_err() {
            _exit(1);
        }
        self.0.clear();
    }
}

/// Serves `S`, whose source is the file `source`, until the judge hangs up.
///
/// # Safety
///
/// This must be the whole of `main` in a program that the judge has started as a worker. It forks,
/// so no other thread may be running, and it takes the protocol's descriptors for its own.
pub unsafe fn serve<S: Solver>(
    source: &'static str,
    measure: Option<Measurer>,
    ending: ForkEnding,
) -> ! {
    let answer: Answerer = |bytes, writer| {
        let input = S::Input::read(&mut Reader(&bytes));
        drop(bytes);
        S::solve(input).write(writer);
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { fork_for_each_request(source, Served { answer, measure, ending }) }
}

/// For a debugger: calls `S` once, in this process, on the input in the file that the program is given.
pub fn answer_file<S: Solver>() -> ! {
    let Some(bytes) = std::env::args_os().nth(1).and_then(|path| std::fs::read(path).ok()) else {
        eprintln!("give it the file that `gavel debug --print` names");
        std::process::exit(2);
    };
    S::solve(S::Input::read(&mut Reader(&bytes)));
    std::process::exit(0)
}

/// # Safety
///
/// As for [`serve`].
unsafe fn fork_for_each_request(source: &'static str, served: Served) -> ! {
    panic::set_hook(Box::new(move |info| record_panic(info, source)));
    let announces_forks = std::env::var_os(protocol::ANNOUNCE_FORKS).is_some();
    report(Status::Ready { pid: std::process::id() as i32, set_up: Duration::ZERO });

    loop {
        let request = next_request();
        // SAFETY: this process has one thread, so the child inherits no lock that is held. It
        // starts no other, and the solution is only ever called in a child.
        let child = unsafe { fork() };
        if child == 0 {
            if announces_forks {
                setpgid(0, 0);
                report(Status::Started { pid: std::process::id() as i32 });
            }
            run_fork(request, served);
        }

        let exit = if child > 0 { wait_for(child) } else { Err(io::Error::last_os_error()) };
        report(match exit {
            Ok(exit) => Status::Ended(exit),
            Err(error) => Status::NotStarted { errno: error.raw_os_error().unwrap_or(0) },
        });
    }
}

/// The whole life of one fork.
fn run_fork(mut request: Request, served: Served) -> ! {
    let Served { answer, measure, ending } = served;
    loop {
        let mut frames = FrameBuffer::default();
        let work = AssertUnwindSafe(|| handle(request, answer, measure, &mut frames));
        let outcome = panic::catch_unwind(work);
        if outcome.is_err()
            && let Ok(panics) = PANICS.lock()
        {
            frames.push(tag::CRASH, panics.as_bytes());
        }
        let _ = io::stdout().flush();
        frames.flush();

        if outcome.is_err() {
            _exit(PANIC_EXIT_CODE);
        }
        if request.task != Task::AnswerAndStay {
            match ending {
                ForkEnding::Whole => std::process::exit(0),
                ForkEnding::Quick => _exit(0),
            }
        }
        report(Status::Stayed(own_resources()));
        request = next_request();
    }
}

fn handle(request: Request, answer: Answerer, measure: Option<Measurer>, frames: &mut FrameBuffer) {
    let mut body = vec![0; request.bytes];
    if Descriptor::Inputs.file().read_exact_at(&mut body, 0).is_err() {
        _exit(1);
    }

    match (request.task, measure) {
        (task @ (Task::Time { .. } | Task::Heap), Some(measure)) => {
            let mut rest = Reader(&body);
            let inputs = take_inputs(&mut rest, request.inputs);
            measure(&MeasureRequest { task, inputs, order: rest.0 }, frames);
        }
        _ if request.inputs == 1 => answer_one(body, answer, frames),
        (task, _) => {
            let inputs = take_inputs(&mut Reader(&body), request.inputs);
            answer_each(&inputs, task, answer, frames);
        }
    }
}

fn take_inputs<'a>(reader: &mut Reader<'a>, count: usize) -> Vec<&'a [u8]> {
    let mut inputs = Vec::with_capacity(count);
    for _ in 0..count {
        let length = reader.length();
        inputs.push(reader.take(length));
    }
    inputs
}

/// The encoded input is freed before the call, so that it does not count as the solution's memory.
fn answer_one(mut body: Vec<u8>, answer: Answerer, frames: &mut FrameBuffer) {
    // The input follows its length.
    body.drain(..size_of::<u32>());

    let mut writer = Writer::default();
    answer(Cow::Owned(body), &mut writer);
    frames.push_answer(&mut writer);
}

fn answer_each(inputs: &[&[u8]], task: Task, answer: Answerer, frames: &mut FrameBuffer) {
    let is_immediate = task == Task::Answer(Delivery::Immediate);
    let mut writer = Writer::default();
    let mut flushed = Instant::now();
    for (at, input) in inputs.iter().enumerate() {
        answer(Cow::Borrowed(input), &mut writer);
        frames.push_answer(&mut writer);

        let is_due = at % CALLS_PER_CLOCK_READING == 0 && flushed.elapsed() > FLUSH_INTERVAL;
        if is_immediate || is_due {
            frames.flush();
            flushed = Instant::now();
        }
    }
}

fn record_panic(info: &panic::PanicHookInfo, source: &str) {
    let message = info.payload_as_str().unwrap_or("(a panic without a message)");
    let place = info.location().map_or_else(String::new, ToString::to_string);
    let mut text = format!("panicked at {place}:\n{message}\n");

    // A panic inside a library is traced back to the solution's own line. That takes line tables,
    // which only a checked build has.
    if !place.starts_with(source) {
        let trace = Backtrace::force_capture().to_string();
        let caller = trace.lines().find_map(|line| line.find(source).map(|at| &line[at..]));
        if let Some(caller) = caller {
            text += &format!("called from {caller}\n");
        }
    }

    if let Ok(mut panics) = PANICS.lock() {
        panics.push_str(&text);
    }
}

/// Waits for a request, and exits if the judge has hung up.
fn next_request() -> Request {
    let mut packet = Packet::default();
    if Descriptor::Control.file().read_exact(&mut packet).is_err() {
        _exit(0);
    }
    Request::decode(packet).unwrap_or_else(|| _exit(1))
}

fn report(status: Status) {
    if Descriptor::Control.file().write_all(&status.encode()).is_err() {
        _exit(0);
    }
}

#[repr(i32)]
enum Descriptor {
    Control = protocol::CONTROL,
    Inputs = protocol::INPUTS,
    Answers = protocol::ANSWERS,
}

impl Descriptor {
    fn file(self) -> ManuallyDrop<File> {
        // SAFETY: the judge starts a worker with these three open. No other value owns them, and
        // this one is never dropped, so they stay open.
        ManuallyDrop::new(unsafe { File::from_raw_fd(self as i32) })
    }
}

// `std` has no way to fork or to read a process's figures, and no other crate is at hand here.
unsafe extern "C" {
    fn fork() -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Rusage) -> c_int;
    fn getrusage(who: c_int, usage: *mut Rusage) -> c_int;
    // Safe, because they take any numbers.
    safe fn setpgid(pid: c_int, group: c_int) -> c_int;
    safe fn _exit(code: c_int) -> !;
}

/// C's `struct rusage`.
#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    /// In bytes on macOS, and in KiB elsewhere.
    peak: c_long,
    /// Thirteen counters, and the sixteen words that musl reserves after them.
    rest: [c_long; 29],
}

/// C's `struct timeval`.
#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(target_os = "macos")]
    micros: i32,
    #[cfg(not(target_os = "macos"))]
    micros: c_long,
}

impl Rusage {
    fn resources(&self) -> Resources {
        let micros = |time: &Timeval| time.seconds as u64 * 1_000_000 + time.micros as u64;
        let cpu = Duration::from_micros(micros(&self.user) + micros(&self.system));
        let peak_kib = if cfg!(target_os = "macos") { self.peak / 1024 } else { self.peak };
        Resources { cpu, peak_kib: peak_kib as u64 }
    }
}

fn wait_for(child: c_int) -> io::Result<Exit> {
    let mut wait_status = 0;
    let mut usage = Rusage::default();
    // SAFETY: both pointers are to locals, and `Rusage` is at least as large as C's struct.
    if unsafe { wait4(child, &mut wait_status, 0, &mut usage) } != child {
        return Err(io::Error::last_os_error());
    }
    Ok(Exit { wait_status, resources: usage.resources() })
}

fn own_resources() -> Resources {
    const RUSAGE_SELF: c_int = 0;
    let mut usage = Rusage::default();
    // SAFETY: the pointer is to a local, and `Rusage` is at least as large as C's struct.
    unsafe { getrusage(RUSAGE_SELF, &mut usage) };
    usage.resources()
}
