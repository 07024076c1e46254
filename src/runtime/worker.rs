//! The worker's loop. Little of it is generic, so little is compiled again for each variant.

use std::backtrace::Backtrace;
use std::borrow::Cow;
use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io::{Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::fs::FileExt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Solver;
use super::protocol::{self, Delivery, Exit, Request, Resources, Status, Task, tag};
use super::wire::{Reader, Wire, Writer};

/// `struct rusage`: two times of two fields each, the peak memory, and thirteen counters.
type Usage = [c_long; 18];

unsafe extern "C" {
    safe fn fork() -> c_int;
    safe fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Usage) -> c_int;
    safe fn getrusage(who: c_int, usage: &mut Usage) -> c_int;
    safe fn _exit(code: c_int) -> !;
}

/// One request, with its inputs.
pub struct Job<'a> {
    pub task: Task,
    pub inputs: Vec<&'a [u8]>,
    /// Which input each timed call takes, as `u32`s.
    pub order: &'a [u8],
}

/// Frames on their way to the judge.
#[derive(Default)]
pub struct Frames(Vec<u8>);

impl Frames {
    pub fn push(&mut self, tag: u8, body: &[u8]) {
        self.0.push(tag);
        self.0.extend_from_slice(&(body.len() as u32).to_le_bytes());
        self.0.extend_from_slice(body);
    }

    fn push_answer(&mut self, writer: &mut Writer) {
        match writer.complaint.take() {
            Some(complaint) => self.push(tag::INVALID, complaint.as_bytes()),
            None => self.push(tag::ANSWER, &writer.bytes),
        }
        writer.bytes.clear();
    }

    fn flush(&mut self) {
        if descriptor(protocol::ANSWERS).write_all(&self.0).is_err() {
            _exit(1);
        }
        self.0.clear();
    }
}

pub type Measurer = fn(&Job, &mut Frames);
/// Reads an input, frees its bytes if it owns them, and writes the answer.
type Answerer = fn(Cow<[u8]>, &mut Writer);

static PANICS: Mutex<String> = Mutex::new(String::new());

/// Serves `S`, whose source is the file `source`, until the judge hangs up.
pub fn serve<S: Solver>(source: &'static str, measure: Option<Measurer>) -> ! {
    let answer: Answerer = |bytes, writer| {
        let input = S::Input::read(&mut Reader(&bytes));
        drop(bytes);
        S::solve(input).write(writer);
    };
    run(source, answer, measure)
}

fn run(source: &'static str, answer: Answerer, measure: Option<Measurer>) -> ! {
    panic::set_hook(Box::new(move |info| record_panic(info, source)));
    report(Status::Ready { pid: std::process::id() as i32, set_up: Duration::ZERO });
    loop {
        let request = next_request();
        let (mut status, mut usage) = (0, [0; 18]);
        match fork() {
            0 => work(request, answer, measure),
            child if child > 0 && wait4(child, &mut status, 0, &mut usage) == child => {
                report(Status::Ended(Exit { wait_status: status, resources: resources(&usage) }));
            }
            _ => {
                let errno = std::io::Error::last_os_error().raw_os_error().unwrap_or(0);
                report(Status::NotStarted { errno });
            }
        }
    }
}

/// The life of one fork.
fn work(mut request: Request, answer: Answerer, measure: Option<Measurer>) -> ! {
    loop {
        let mut frames = Frames::default();
        let done = panic::catch_unwind(AssertUnwindSafe(|| {
            handle(request, answer, measure, &mut frames);
        }));
        if let (Err(_), Ok(panics)) = (&done, PANICS.lock()) {
            frames.push(tag::CRASH, panics.as_bytes());
        }
        let _ = std::io::stdout().flush();
        frames.flush();
        if done.is_err() || request.task != Task::AnswerAndStay {
            _exit(if done.is_ok() { 0 } else { 101 });
        }
        let mut usage = [0; 18];
        getrusage(0, &mut usage);
        report(Status::Stayed(resources(&usage)));
        request = next_request();
    }
}

fn handle(request: Request, answer: Answerer, measure: Option<Measurer>, frames: &mut Frames) {
    let Request { task, inputs: count, bytes } = request;
    let is_measured = matches!(task, Task::Time { .. } | Task::Heap);
    let mut body = vec![0; bytes];
    if descriptor(protocol::INPUTS).read_exact_at(&mut body, 0).is_err() {
        _exit(1);
    }
    let mut writer = Writer::default();
    if count == 1 && !is_measured {
        // The encoded copy of the input is ours, so it must not stay to count as the solution's.
        body.drain(..4);
        answer(Cow::Owned(body), &mut writer);
        return frames.push_answer(&mut writer);
    }
    let mut rest = Reader(&body);
    let mut next_input = || {
        let length = rest.length();
        rest.take(length)
    };
    let inputs: Vec<&[u8]> = (0..count).map(|_| next_input()).collect();
    if let (Some(measure), true) = (measure, is_measured) {
        return measure(&Job { task, inputs, order: rest.0 }, frames);
    }
    let mut flushed = Instant::now();
    for input in inputs {
        answer(Cow::Borrowed(input), &mut writer);
        frames.push_answer(&mut writer);
        // Often enough that a crash loses little, seldom enough that quick calls stay quick.
        if task == Task::Answer(Delivery::Immediate)
            || flushed.elapsed() > Duration::from_micros(500)
        {
            frames.flush();
            flushed = Instant::now();
        }
    }
}

fn record_panic(info: &panic::PanicHookInfo, source: &str) {
    let message = info.payload_as_str().unwrap_or("(a panic without a message)");
    let place = info.location().map_or_else(String::new, ToString::to_string);
    let mut text = format!("panicked at {place}:\n{message}\n");
    if !place.starts_with(source) {
        // Only a checked build has line tables; in any other this finds nothing.
        let trace = Backtrace::force_capture().to_string();
        if let Some(frame) = trace.lines().find_map(|line| line.find(source).map(|at| &line[at..]))
        {
            text += &format!("called from {frame}\n");
        }
    }
    if let Ok(mut panics) = PANICS.lock() {
        panics.push_str(&text);
    }
}

fn descriptor(number: i32) -> ManuallyDrop<File> {
    // SAFETY: the judge opens the protocol's descriptors for us, and they are never closed.
    ManuallyDrop::new(unsafe { File::from_raw_fd(number) })
}

fn next_request() -> Request {
    let mut bytes = [0; 32];
    if descriptor(protocol::CONTROL).read_exact(&mut bytes).is_err() {
        _exit(0);
    }
    Request::decode(bytes).unwrap_or_else(|| _exit(1))
}

fn resources(usage: &Usage) -> Resources {
    let micros = (usage[0] + usage[2]) as u64 * 1_000_000 + (usage[1] + usage[3]) as u64;
    Resources { cpu: Duration::from_micros(micros), peak_kib: usage[4] as u64 }
}

fn report(status: Status) {
    if descriptor(protocol::CONTROL).write_all(&status.encode()).is_err() {
        _exit(0);
    }
}
