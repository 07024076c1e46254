//! What `/proc` says about running processes.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::Duration;

use super::{Pid, signals};

/// Sharing out pages is slow, so it is done only where it could add more than this to the figure.
const WORTH_SHARING_OUT: u64 = 16 << 20;

/// A path to this very executable, even if its file has been replaced or removed.
pub fn own_executable() -> &'static Path {
    Path::new("/proc/self/exe")
}

/// An id for the calling thread, which can stand for a process's in this file.
pub fn thread_id() -> Pid {
    rustix::thread::gettid().as_raw_pid()
}

/// The processor that the calling thread is on, for now.
pub fn current_processor() -> usize {
    rustix::thread::sched_getcpu()
}

/// The line that lists the instructions that the processor has.
pub fn processor_features() -> String {
    let text = read("/proc/cpuinfo");
    let line = text.lines().find(|line| line.starts_with("flags") || line.starts_with("Features"));
    line.unwrap_or_default().to_owned()
}

/// How many processes the kernel has ever killed for lack of memory, the machine's or a container's.
pub fn kills_for_memory() -> u64 {
    let text = read("/proc/vmstat");
    text.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}

/// The CPU time of one process so far, to the nanosecond, and its resident bytes.
pub fn use_so_far(pid: Pid) -> Snapshot {
    let statm = read(&format!("/proc/{pid}/statm"));
    let pages: u64 = statm.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0);
    let memory = pages * rustix::param::page_size() as u64;
    Snapshot { cpu: super::children::cpu_time(pid), memory, busy: false }
}

/// The list of one parent's children, kept open so that a look at it is one system call.
pub struct ChildList(File);

impl ChildList {
    pub fn open(parent: Pid) -> io::Result<Self> {
        File::open(children_path(parent)).map(Self)
    }

    pub fn has_several(&self) -> bool {
        // Room for two ids is enough to tell.
        let mut list = [0; 32];
        let length = self.0.read_at(&mut list, 0).unwrap_or(0);
        list[..length].trim_ascii().contains(&b' ')
    }
}

/// Every process below one that is not itself included.
#[derive(Clone, Copy)]
pub struct ProcessTree {
    /// A thread, or a process with one thread.
    root: Pid,
    /// A process whose time and memory are not counted, and which is not killed.
    spared: Option<Pid>,
}

/// The sum over a tree's processes at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether any thread is running, or waiting for a core or the disk.
    pub busy: bool,
}

impl ProcessTree {
    pub fn below(root: Pid) -> Self {
        Self { root, spared: None }
    }

    pub fn sparing(self, pid: Pid) -> Self {
        Self { spared: Some(pid), ..self }
    }

    pub fn kill(self) {
        for pid in self.processes() {
            if Some(pid) != self.spared {
                signals::kill(pid);
            }
        }
    }

    pub fn snapshot(self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let mut counted = Vec::new();
        for pid in self.processes() {
            let stat = Stat::read(pid, &format!("/proc/{pid}/stat"));
            snapshot.busy |= stat.busy;
            if Some(pid) == self.spared {
                continue;
            }

            // The state in a process's file is that of its main thread alone.
            if !snapshot.busy && stat.threads > 1 {
                snapshot.busy = has_busy_thread(pid);
            }
            snapshot.cpu += stat.cpu;
            counted.push(stat.with_live_thread());
        }
        snapshot.memory = joint_memory(&counted);
        snapshot
    }

    /// The size of the largest main stack, in bytes.
    pub fn largest_stack(self) -> u64 {
        let stack = |pid| labelled_bytes(&format!("/proc/{pid}/status"), "VmStk:");
        self.processes().into_iter().map(stack).max().unwrap_or(0)
    }

    /// Parents come before their children.
    fn processes(self) -> Vec<Pid> {
        let mut found = Vec::new();
        push_children(self.root, &mut found);

        let mut visited = 0;
        while let Some(&pid) = found.get(visited) {
            for thread in threads(pid) {
                push_children(thread, &mut found);
            }
            visited += 1;
        }
        found
    }
}

/// What we use of the `stat` file of a process or a thread. It is all zero for one that has gone.
struct Stat {
    pid: Pid,
    busy: bool,
    /// Its own user and system time, and that of the children that it has waited for.
    cpu: Duration,
    threads: u64,
    resident_bytes: u64,
}

impl Stat {
    // Positions among the fields that follow the name. proc_pid_stat(5) numbers them from 3.
    const STATE: usize = 0;
    const CPU_TICKS: std::ops::Range<usize> = 11..15;
    const THREADS: usize = 17;
    const RESIDENT_PAGES: usize = 21;

    fn read(pid: Pid, path: &str) -> Self {
        // The name is in brackets, and may itself hold spaces and brackets.
        let text = read(path);
        let after_name = text.rsplit_once(')').map_or("", |(_, rest)| rest);
        let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
        let number = |at: usize| fields.get(at).and_then(|field| field.parse().ok()).unwrap_or(0);

        let ticks: u64 = Self::CPU_TICKS.map(number).sum();
        Self {
            pid,
            // Running, or waiting for the disk.
            busy: matches!(fields.get(Self::STATE), Some(&("R" | "D"))),
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            threads: number(Self::THREADS),
            resident_bytes: number(Self::RESIDENT_PAGES) * rustix::param::page_size() as u64,
        }
    }

    /// A main thread that has ended shows no memory, though the other threads may go on using it.
    fn with_live_thread(self) -> Self {
        if self.resident_bytes > 0 || self.threads < 2 {
            return self;
        }

        let mut stats = threads(self.pid).map(|thread| Self::of_thread(self.pid, thread));
        stats.find(|stat| stat.resident_bytes > 0).unwrap_or(self)
    }

    fn of_thread(pid: Pid, thread: Pid) -> Self {
        Self::read(thread, &format!("/proc/{pid}/task/{thread}/stat"))
    }
}

fn has_busy_thread(pid: Pid) -> bool {
    threads(pid).any(|thread| Stat::of_thread(pid, thread).busy)
}

/// The resident bytes of several processes together.
fn joint_memory(processes: &[Stat]) -> u64 {
    let sizes = processes.iter().map(|process| process.resident_bytes);
    let largest = sizes.clone().max().unwrap_or(0);
    let sum: u64 = sizes.sum();
    if sum <= largest + WORTH_SHARING_OUT {
        return largest;
    }

    // Forks share pages, which the sum counts many times. `Pss` shares each out among its users.
    let share =
        |process: &Stat| labelled_bytes(&format!("/proc/{}/smaps_rollup", process.pid), "Pss:");
    processes.iter().map(share).sum::<u64>().clamp(largest, sum)
}

/// The file that lists the children of a thread, or of a process with one thread.
fn children_path(parent: Pid) -> String {
    format!("/proc/{parent}/task/{parent}/children")
}

fn push_children(parent: Pid, found: &mut Vec<Pid>) {
    let list = read(&children_path(parent));
    found.extend(list.split_ascii_whitespace().filter_map(|pid| pid.parse::<Pid>().ok()));
}

fn threads(pid: Pid) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The size on a line like `VmStk:  132 kB`.
fn labelled_bytes(path: &str, label: &str) -> u64 {
    let text = read(path);
    let value = text.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default();
    let kib: u64 = value.trim_end_matches("kB").trim().parse().unwrap_or(0);
    kib << 10
}

/// A process can end at any moment, so a file that cannot be read counts as empty.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
