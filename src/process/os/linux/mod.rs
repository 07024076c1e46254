//! What Linux adds: `/proc`, the adoption of orphans, and files that are on no disk.

pub mod tree;

use std::fs::{self, File};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::fs::MemfdFlags;
use rustix::net::{self, AddressFamily, SocketFlags, SocketType};

use super::Pid;

/// The most that Linux lets an ordinary user ask for, unless it is set up otherwise.
const WIDE_PIPE_CAPACITY: usize = 1 << 20;

/// Whether the kernel lists a process's children, which not all do.
pub fn is_available() -> bool {
    tree::ChildList::open(thread_id()).is_ok()
}

pub fn own_executable() -> &'static Path {
    Path::new("/proc/self/exe")
}

pub fn thread_id() -> Pid {
    rustix::thread::gettid().as_raw_pid()
}

pub fn processor_features() -> String {
    let text = read("/proc/cpuinfo");
    let line = text.lines().find(|line| line.starts_with("flags") || line.starts_with("Features"));
    line.unwrap_or_default().to_owned()
}

pub fn kills_for_memory() -> u64 {
    let text = read("/proc/vmstat");
    text.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()).unwrap_or(0)
}

pub fn resident_bytes(pid: Pid) -> u64 {
    let statm = read(&format!("/proc/{pid}/statm"));
    let pages: u64 = statm.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0);
    pages * rustix::param::page_size() as u64
}

pub fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

pub fn widen_pipe(pipe: BorrowedFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, WIDE_PIPE_CAPACITY);
}

/// Unlike a stream, a socket of packets does not wake its reader when the other end has read.
pub fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let (one, other) =
        net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
    Ok((one.into(), other.into()))
}

pub fn memory_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create(c"input", MemfdFlags::CLOEXEC)?.into())
}

/// A process can end at any moment, so a file that cannot be read counts as empty.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
