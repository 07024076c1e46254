//! Follows a program by the tree of its processes, as `/proc` shows it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::read;
use crate::process::os::{self, Pid, Snapshot};

/// Sharing out pages is slow, so it is done only where it could add more than this to the figure.
const WORTH_SHARING_OUT: u64 = 16 << 20;
/// How long killed processes are given to die before the next attempt to collect them.
const KILL_INTERVAL: Duration = Duration::from_micros(200);

/// Kills and collects every descendant. Orphans come to us as their parents die, so none escapes.
pub fn kill_descendants() {
    while let Ok(reaped) = os::reap_any() {
        if reaped.is_none() {
            ProcessTree::below(std::process::id() as Pid).kill();
            std::thread::sleep(KILL_INTERVAL);
        }
    }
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
                os::kill(pid);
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
            snapshot.processes += 1;
            snapshot.threads += stat.threads;
            counted.push(stat.with_live_thread());
        }
        snapshot.memory = joint_memory(&counted);
        // A process that has ended is listed until it is collected, but has given up its memory.
        snapshot.is_alive = snapshot.memory > 0;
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
