//! The choice of a back end, and all that depends on it.

// Elsewhere than on Linux, only the portable half of each function is left.
#![cfg_attr(not(target_os = "linux"), allow(unused_variables))]

use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

#[cfg(target_os = "linux")]
use super::linux::{
    self,
    tree::{ChildList, ProcessTree},
};
use super::posix::group::ProcessGroup;
use super::posix::{figures, files};
use super::{Pid, Snapshot, UseSoFar};
use crate::base::{Error, Result};

const VARIABLE: &str = "GAVEL_BACKEND";
const PORTABLE: &str = "portable";

/// Returns this from the function, if Linux's back end is in use.
macro_rules! on_linux {
    ($result:expr) => {
        #[cfg(target_os = "linux")]
        if !is_portable() {
            return $result;
        }
    };
}

fn choice() -> String {
    std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_lowercase()
}

pub fn check_choice() -> Result<()> {
    match &*choice() {
        "" | PORTABLE => Ok(()),
        other => Err(Error::new(format!("{VARIABLE} is `{other}`, which is no back end"))
            .help(format!("set it to `{PORTABLE}`, or unset it"))),
    }
}

#[cfg(target_os = "linux")]
pub fn is_portable() -> bool {
    static IS_PORTABLE: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    *IS_PORTABLE.get_or_init(|| choice() == PORTABLE || !linux::is_available())
}

#[cfg(not(target_os = "linux"))]
pub fn is_portable() -> bool {
    true
}

/// A path to this executable. Linux's holds even if the file has been replaced or removed.
pub fn own_executable() -> io::Result<PathBuf> {
    on_linux!(Ok(linux::own_executable().to_owned()));
    // Without `/proc`, Linux cannot tell.
    std::env::current_exe().or_else(|error| Ok(std::env::args_os().next().ok_or(error)?.into()))
}

/// An id for the calling thread, from which to make its [`Family`].
pub fn thread_id() -> Pid {
    on_linux!(linux::thread_id());
    0
}

/// The processor that the calling thread is on, for now.
pub fn current_processor() -> Option<usize> {
    on_linux!(Some(rustix::thread::sched_getcpu()));
    None
}

/// Differs between machines whose processors have different instructions.
pub fn processor_features() -> String {
    on_linux!(linux::processor_features());
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// How many processes the kernel is known to have killed for lack of memory, the machine's or a container's.
pub fn kills_for_memory() -> u64 {
    on_linux!(linux::kills_for_memory());
    0
}

/// Asks for a pipe that a large output crosses in fewer turns. A refusal only costs speed.
pub fn widen_pipe(pipe: BorrowedFd) {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        linux::widen_pipe(pipe);
    }
}

pub fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    on_linux!(linux::socket_pair());
    UnixStream::pair()
}

/// A file that has no path. It is made in `folder` if it cannot be in memory.
pub fn memory_file(folder: &Path) -> io::Result<File> {
    on_linux!(linux::memory_file());
    tempfile::tempfile_in(folder)
}

/// The CPU time of one process so far, to the nanosecond, and its memory.
pub fn use_so_far(pid: Pid) -> UseSoFar {
    let used = figures::use_so_far(pid).unwrap_or_default();
    on_linux!(UseSoFar { memory: Some(linux::resident_bytes(pid)), ..used });
    used
}

/// Readies a keeper process, which must own no descriptor yet. On Linux it becomes the parent of
/// its descendants' orphans.
pub fn become_keeper() -> io::Result<()> {
    on_linux!(linux::adopt_orphans());
    files::close_strays();
    Ok(())
}

/// Kills and collects every descendant that a keeper process has adopted, or still can.
pub fn kill_descendants() {
    #[cfg(target_os = "linux")]
    if !is_portable() {
        linux::tree::kill_descendants();
    }
}

/// All that one keeper has started.
pub enum Family {
    #[cfg(target_os = "linux")]
    Tree(ProcessTree, ChildList),
    /// Each program and each fork leads a group, whose id the judge must be told.
    Groups,
}

impl Family {
    /// `keeper` is a process's id, or a [`thread_id`].
    pub fn of(keeper: Pid) -> io::Result<Self> {
        on_linux!(Ok(Self::Tree(ProcessTree::below(keeper), ChildList::open(keeper)?)));
        Ok(Self::Groups)
    }

    /// The program with this id, and all that it has started.
    pub fn program(&self, id: Pid) -> Processes {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(tree, _) => Processes::Tree(*tree),
            Self::Groups => Processes::group(id),
        }
    }

    /// The `fork` of a `worker`, and all that it has started.
    pub fn fork(&self, worker: Pid, fork: Pid) -> Processes {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(tree, _) => Processes::Tree(tree.sparing(worker)),
            Self::Groups => Processes::group(fork),
        }
    }

    /// Whether the keeper has adopted anything besides its one child.
    pub fn has_orphans(&self) -> bool {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(_, children) => children.has_several(),
            Self::Groups => false,
        }
    }
}

/// Those that are measured and killed together.
#[derive(Clone, Copy)]
pub enum Processes {
    #[cfg(target_os = "linux")]
    Tree(ProcessTree),
    Group(ProcessGroup),
}

impl Processes {
    /// Zero stands for a leader that is not known yet.
    pub fn group(leader: Pid) -> Self {
        Self::Group(ProcessGroup::led_by(leader))
    }

    pub fn kill(self) {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(tree) => tree.kill(),
            Self::Group(group) => group.kill(),
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(tree) => tree.snapshot(),
            Self::Group(group) => group.snapshot(),
        }
    }

    /// Forgets that they have been asleep, where that is inferred from the past.
    pub fn watch_afresh(&mut self) {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(_) => {}
            Self::Group(group) => group.watch_afresh(),
        }
    }

    /// The size in bytes of the largest main stack that can be seen.
    pub fn largest_stack(self) -> u64 {
        match self {
            #[cfg(target_os = "linux")]
            Self::Tree(tree) => tree.largest_stack(),
            Self::Group(_) => 0,
        }
    }
}
