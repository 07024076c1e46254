//! The keeper's own side.
//!
//! Every program's peak memory starts at the size of this process's data, so it must stay small.

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use super::launch::Launch;
use crate::process::os::{self, Channel, ChildEvents, Interest, Pid, ProcessTree};
use crate::runtime::protocol::{Exit, Status};

/// More than a socket takes as one message. Only the pages that a message reaches become resident.
const LONGEST_MESSAGE: usize = 256 << 10;
/// How long killed processes are given to die before the next attempt to collect them.
const KILL_INTERVAL: Duration = Duration::from_micros(200);

enum KeeperKind {
    Process(ChildEvents),
    /// The process is someone else's, so its limits and its other children are left alone.
    Thread,
}

/// The whole life of a keeper process, whose standard input is its channel.
pub fn keep() -> io::Result<()> {
    let judge = Channel::from(io::stdin().as_fd().try_clone_to_owned()?);
    let child_events = os::adopt_orphans()?;
    serve(&judge, &KeeperKind::Process(child_events));
    Ok(())
}

/// The whole life of a keeper thread.
pub fn keep_in_thread(judge: &Channel) {
    serve(judge, &KeeperKind::Thread);
}

fn serve(judge: &Channel, kind: &KeeperKind) {
    let inherited = own_environment();
    let mut buffer = vec![0; LONGEST_MESSAGE];
    while let Some(message) = judge.receive(&mut buffer) {
        let status = match start(message.bytes, message.fds, &inherited, kind) {
            Ok(pid) => match wait(pid, judge, kind) {
                Some(exit) => Status::Ended(exit),
                None => return,
            },
            Err(error) => Status::NotStarted { errno: error.raw_os_error().unwrap_or(0) },
        };
        if judge.send(&status.encode(), &[]).is_err() {
            return;
        }
    }
}

/// As `NAME=value` entries.
fn own_environment() -> Vec<CString> {
    std::env::vars_os()
        .map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'='))
        .filter_map(|entry| CString::new(entry).ok())
        .collect()
}

/// Our copies of `fds` close on return, so that the judge can see the program close its own.
fn start(
    message: &[u8],
    fds: Vec<OwnedFd>,
    inherited: &[CString],
    kind: &KeeperKind,
) -> io::Result<Pid> {
    let launch = Launch::decode(message).ok_or(io::ErrorKind::InvalidInput)?;

    let mut env = Vec::with_capacity(inherited.len() + launch.env.len());
    for entry in inherited {
        let is_overridden = launch.env.iter().any(|other| name_of(other) == name_of(entry));
        if !is_overridden {
            env.push(entry.as_c_str());
        }
    }
    env.extend(&launch.env);

    if let KeeperKind::Process(_) = kind {
        os::set_stack_limit(launch.stack_bytes);
    }
    os::spawn(launch.folder, &launch.argv, &env, &fds)
}

fn name_of(entry: &CStr) -> Option<&[u8]> {
    entry.to_bytes().split(|&byte| byte == b'=').next()
}

/// Waits for the program `pid` to end, and cleans up after it. `None` means that the keeper must end.
fn wait(pid: Pid, judge: &Channel, kind: &KeeperKind) -> Option<Exit> {
    match kind {
        KeeperKind::Process(child_events) => {
            let exit = wait_while_judge_lives(pid, judge, child_events);
            kill_descendants();
            exit
        }
        KeeperKind::Thread => os::wait_for(pid).ok(),
    }
}

fn wait_while_judge_lives(pid: Pid, judge: &Channel, child_events: &ChildEvents) -> Option<Exit> {
    loop {
        // The judge sends nothing while a program runs, unless it hangs up.
        let interests = [judge.as_fd(), child_events.as_fd()].map(|fd| Some(Interest::Read(fd)));
        let [judge_has_gone, _] = os::poll(interests, None);
        if judge_has_gone {
            return None;
        }

        child_events.clear();
        while let Some(child) = os::reap_any().ok()? {
            if child.pid == pid {
                return Some(child.exit);
            }
        }
    }
}

/// Kills and collects every descendant. Orphans come to us as their parents die, so none escapes.
fn kill_descendants() {
    while let Ok(reaped) = os::reap_any() {
        if reaped.is_none() {
            ProcessTree::below(std::process::id() as Pid).kill();
            std::thread::sleep(KILL_INTERVAL);
        }
    }
}
