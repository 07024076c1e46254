//! What `/proc` says about the processes below a keeper.

use std::fs;
use std::time::Duration;

use super::sys;

/// The file that lists the children of a thread, or of a process with one thread.
pub fn children_file(id: i32) -> String {
    format!("/proc/{id}/task/{id}/children")
}

pub fn pids(list: &str) -> impl Iterator<Item = i32> {
    list.split_ascii_whitespace().filter_map(|pid| pid.parse().ok())
}

fn read(path: String) -> String {
    // A process can end at any moment, and then has nothing to tell.
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn threads(pid: i32) -> impl Iterator<Item = i32> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Every process below `keeper`, parents first.
fn descendants(keeper: i32) -> Vec<i32> {
    let mut found: Vec<i32> = pids(&read(children_file(keeper))).collect();
    let mut visited = 0;
    while let Some(&pid) = found.get(visited) {
        for thread in threads(pid) {
            found.extend(pids(&read(children_file(thread))));
        }
        visited += 1;
    }
    found
}

/// Kills everything below `keeper` but `spared`, and says whether there was anything.
pub fn kill_below(keeper: i32, spared: Option<i32>) -> bool {
    let doomed = descendants(keeper).into_iter().filter(|&pid| Some(pid) != spared);
    doomed.map(sys::kill).count() > 0
}

/// The sum over a program's processes at one moment.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether any thread is running, or waiting for a core or the disk.
    pub busy: bool,
}

/// The fields of a `stat` file from the state on. The name before it may hold anything.
fn stat_fields(stat: &str) -> Vec<&str> {
    stat.rsplit_once(')').map_or(Vec::new(), |(_, rest)| rest.split_ascii_whitespace().collect())
}

pub fn sample(keeper: i32, spared: Option<i32>) -> Sample {
    let (page, ticks) = sys::page_size_and_ticks();
    let is_busy = |fields: &[&str]| matches!(fields.first(), Some(&("R" | "D")));
    let mut sample = Sample::default();
    let mut resident = Vec::new();
    for pid in descendants(keeper) {
        let stat = read(format!("/proc/{pid}/stat"));
        let fields = stat_fields(&stat);
        sample.busy |= is_busy(&fields);
        if Some(pid) == spared {
            continue;
        }
        let number =
            |at: usize| fields.get(at).and_then(|field| field.parse().ok()).unwrap_or(0u64);
        // Its own user and system time, and that of the children that it has waited for.
        sample.cpu += Duration::from_millis((11..15).map(number).sum::<u64>() * 1000 / ticks);
        resident.push((pid, number(21) * page));
        if !sample.busy && number(17) > 1 {
            sample.busy = threads(pid).any(|thread| {
                is_busy(&stat_fields(&read(format!("/proc/{pid}/task/{thread}/stat"))))
            });
        }
    }
    sample.memory = resident.iter().map(|&(_, bytes)| bytes).max().unwrap_or(0);
    if resident.len() > 1 {
        // Forks share pages, so a plain sum would count those many times.
        let share =
            |&(pid, _): &(i32, u64)| kib(&format!("/proc/{pid}/smaps_rollup"), "Pss:") << 10;
        let total: u64 = resident.iter().map(|&(_, bytes)| bytes).sum();
        if total > sample.memory + (16 << 20) {
            sample.memory = sample.memory.max(resident.iter().map(share).sum::<u64>().min(total));
        }
    }
    sample
}

/// The largest main stack below `keeper`, in bytes.
pub fn largest_stack(keeper: i32) -> u64 {
    let stack = |pid| kib(&format!("/proc/{pid}/status"), "VmStk:") << 10;
    descendants(keeper).into_iter().map(stack).max().unwrap_or(0)
}

fn kib(path: &str, label: &str) -> u64 {
    let text = read(path.to_owned());
    let value = text.lines().find_map(|line| line.strip_prefix(label));
    value.and_then(|value| value.trim_end_matches("kB").trim().parse().ok()).unwrap_or(0)
}
