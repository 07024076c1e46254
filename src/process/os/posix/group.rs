//! Follows a program by its process group. Only the leader is measured while it runs.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{Pid, figures, signals};
use crate::process::os::Snapshot;

/// How long a program is watched to see whether it is at work. On a busy machine, it gets a core within this.
const WINDOW: Duration = Duration::from_millis(40);
/// A program that computes for less than one part in this many is asleep.
const LEAST_BUSY_SHARE: u32 = 50;

/// They are not our children, so one that nobody collects may seem to stay for ever.
const LONGEST_DYING: Duration = Duration::from_millis(200);

/// Kills what is left of a group whose leader has ended, and waits for that to go.
pub fn end_group(leader: Pid) {
    let began = Instant::now();
    while signals::kill_group(leader) && began.elapsed() < LONGEST_DYING {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[derive(Clone, Copy)]
pub struct ProcessGroup {
    /// Zero until it is known.
    leader: Pid,
    /// When the present window began, and the leader's CPU time then.
    window: (Instant, Duration),
    /// What was found at the end of the last window.
    was_busy: bool,
    memory: u64,
}

impl ProcessGroup {
    pub fn led_by(leader: Pid) -> Self {
        Self { leader, window: (Instant::now(), Duration::ZERO), was_busy: true, memory: 0 }
    }

    pub fn kill(self) {
        // It may have joined another group.
        signals::kill(self.leader);
        signals::kill_group(self.leader);
    }

    /// Counts it as busy until it has been watched for a whole window more.
    pub fn watch_afresh(&mut self) {
        self.window.0 = Instant::now();
        self.was_busy = true;
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let used = if self.leader > 0 { figures::use_so_far(self.leader) } else { None };
        let Some(used) = used else { return Snapshot::default() };

        let (began, cpu_then) = self.window;
        if began.elapsed() >= WINDOW {
            self.was_busy = used.cpu.saturating_sub(cpu_then) > began.elapsed() / LEAST_BUSY_SHARE;
            self.window = (Instant::now(), used.cpu);
            if used.memory.is_none() && used.cpu > cpu_then {
                self.memory = ask_ps(self.leader).unwrap_or(0);
            }
        }

        let memory = used.memory.unwrap_or(self.memory);
        Snapshot {
            cpu: used.cpu,
            memory,
            busy: self.was_busy,
            is_alive: true,
            processes: 1,
            threads: 1,
        }
    }
}

/// Resident bytes. No call gives them for another process, so without this one that takes memory
/// without end would have the machine's until its time was up.
fn ask_ps(pid: Pid) -> Option<u64> {
    let mut ps = Command::new("ps");
    ps.args(["-o", "rss=", "-p", &pid.to_string()]).stdin(Stdio::null());
    let kib: u64 = str::from_utf8(&ps.output().ok()?.stdout).ok()?.trim().parse().ok()?;
    Some(kib << 10)
}
