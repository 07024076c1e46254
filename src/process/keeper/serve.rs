//! The keeper's own side.
//!
//! Every program's peak memory starts at the size of this process's data, so it must stay small.

use std::ffi::{CStr, CString, OsStr};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use super::launch::{self, Launch};
use crate::process::command::split_entry;
use crate::process::os::{self, Channel, ChildEvents, Interest, Jail, Pid};
use crate::runtime::protocol::{Exit, Status};

enum KeeperKind {
    Process(ChildEvents),
    /// The process is someone else's, so its limits and its other children are left alone.
    Thread,
}

/// The whole life of a keeper process, whose standard input is its channel.
pub fn keep() -> io::Result<()> {
    os::become_keeper()?;
    let judge = Channel::from(io::stdin().as_fd().try_clone_to_owned()?);
    serve(&judge, &KeeperKind::Process(ChildEvents::listen()?));
    Ok(())
}

/// The whole life of a keeper thread.
pub fn keep_in_thread(judge: &Channel) {
    serve(judge, &KeeperKind::Thread);
}

fn serve(judge: &Channel, kind: &KeeperKind) {
    let inherited = own_environment();
    let mut buffer = Vec::new();
    while let Some(message) = judge.receive_message(&mut buffer) {
        // It may have crossed the status of the program that it is about.
        if launch::decode_fork(message.bytes).is_some() {
            continue;
        }

        let started = start(message.bytes, message.fds, &inherited, kind);
        if os::is_portable() {
            let pid = started.as_ref().map_or(0, |&pid| pid);
            let _ = judge.send(&Status::Started { pid }.encode(), &[]);
        }

        let status = match started {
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

    let is_confined = !launch.permits.is_empty();
    let jail = is_confined.then(|| Jail::new(&launch.permits)).transpose()?;

    let mut env = Vec::with_capacity(inherited.len() + launch.env.len());
    for entry in inherited {
        let is_overridden = launch.env.iter().any(|other| name_of(other) == name_of(entry));
        if !is_overridden && !is_confined {
            env.push(entry.as_c_str());
        }
    }
    env.extend(&launch.env);

    if let KeeperKind::Process(_) = kind {
        os::set_stack_limit(launch.stack_bytes);
    }
    os::spawn(launch.folder, &launch.argv, &env, &fds, jail.as_ref())
}

fn name_of(entry: &CStr) -> &OsStr {
    split_entry(OsStr::from_bytes(entry.to_bytes())).0
}

/// Waits for the program `pid` to end, and cleans up after it. `None` means that the keeper must end.
fn wait(pid: Pid, judge: &Channel, kind: &KeeperKind) -> Option<Exit> {
    let KeeperKind::Process(child_events) = kind else { return os::wait_for(pid).ok() };

    let mut fork = 0;
    let exit = wait_while_judge_lives(pid, judge, child_events, &mut fork);
    if exit.is_none() {
        os::kill(pid);
        let _ = os::wait_for(pid);
    }

    os::kill_descendants();
    if os::is_portable() {
        os::end_group(fork);
        os::end_group(pid);
    }
    exit
}

/// Keeps in `fork` the leader of any other group that the program has, or else zero.
fn wait_while_judge_lives(
    pid: Pid,
    judge: &Channel,
    child_events: &ChildEvents,
    fork: &mut Pid,
) -> Option<Exit> {
    loop {
        let interests = [judge.as_fd(), child_events.as_fd()].map(|fd| Some(Interest::Read(fd)));
        let [has_news, _] = os::poll(interests, None);
        if has_news {
            *fork = launch::decode_fork(judge.receive_message(&mut Vec::new())?.bytes)?;
            continue;
        }

        child_events.clear();
        while let Some(child) = os::reap_any().ok()? {
            if child.pid == pid {
                return Some(child.exit);
            }
        }
    }
}
