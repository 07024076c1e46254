//! The keeper: it starts one program at a time for the judge, and cleans up after each.

use std::ffi::{CString, OsStr};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::sys::{self, Channel};
use super::{Command, tree};
use crate::runtime::protocol::Status;

/// The argument that makes the gavel binary a keeper.
pub const KEEPER_ARGUMENT: &str = "__keeper";

/// The judge's handle on a keeper.
pub struct Keeper {
    pub channel: Channel,
    /// Its process id, or its thread id.
    pub id: i32,
    children: File,
    process: Option<Child>,
    /// The working folder of its programs.
    folder: TempDir,
}

impl Keeper {
    /// Starts a keeper as a copy of this executable, which must be the gavel binary.
    pub fn process(scratch: &Path) -> io::Result<Self> {
        let (channel, theirs) = Channel::pair()?;
        let process = std::process::Command::new("/proc/self/exe")
            .arg0("keeper")
            .arg(KEEPER_ARGUMENT)
            .stdin(theirs.0)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Self::new(scratch, channel, process.id() as i32, Some(process))
    }

    /// Starts a keeper as a thread, for use inside someone else's executable. It adopts no orphans.
    pub fn thread(scratch: &Path) -> io::Result<Self> {
        let (channel, theirs) = Channel::pair()?;
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            let _ = sender.send(sys::thread_id());
            serve(&theirs, |_| (), |pid| sys::reap(pid, true).ok()?.map(|(_, status)| status));
        })?;
        Self::new(scratch, channel, receiver.recv().map_err(io::Error::other)?, None)
    }

    fn new(scratch: &Path, channel: Channel, id: i32, process: Option<Child>) -> io::Result<Self> {
        Ok(Self {
            channel,
            id,
            children: File::open(tree::children_file(id))?,
            process,
            folder: TempDir::new_in(scratch)?,
        })
    }

    /// Asks for `command` to be started. A status follows on the channel when it has ended.
    pub fn start(&self, command: &Command, stack: u64, fds: &[BorrowedFd]) -> io::Result<()> {
        let folder = command.folder.as_deref().unwrap_or(self.folder.path());
        let (stack, argc) = (stack.to_string(), command.argv.len().to_string());
        let head = [stack.as_ref(), argc.as_ref(), folder.as_os_str()];
        let rest = command.argv.iter().chain(&command.env).map(AsRef::as_ref);
        let fields: Vec<&[u8]> = head.into_iter().chain(rest).map(OsStr::as_bytes).collect();
        if fields.iter().any(|field| field.contains(&0)) {
            return Err(io::Error::other("an argument holds a NUL character"));
        }
        self.channel.send(&fields.join(&0), fds)
    }

    /// Whether a program has left a file behind, which the next must not find.
    pub fn is_littered(&self) -> bool {
        self.folder.path().read_dir().map_or(true, |mut files| files.next().is_some())
    }

    /// Whether the keeper has adopted anything besides its one child.
    pub fn has_orphans(&self) -> bool {
        let mut list = [0; 32];
        let length = self.children.read_at(&mut list, 0).unwrap_or(0);
        list[..length].trim_ascii().contains(&b' ')
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // An empty message reads as hanging up.
        let _ = self.channel.send(&[], &[]);
        if let Some(process) = &mut self.process {
            let _ = process.wait();
        }
    }
}

/// The whole life of a keeper process, whose standard input is its channel.
pub fn keep() -> io::Result<()> {
    let channel = Channel(io::stdin().as_fd().try_clone_to_owned()?);
    let mut child_ended = sys::adopt_orphans()?;
    serve(&channel, sys::set_stack_limit, |pid| {
        let status = wait(pid, &channel, &mut child_ended);
        sweep();
        status
    });
    Ok(())
}

fn serve(channel: &Channel, set_stack: fn(u64), mut wait: impl FnMut(i32) -> Option<Status>) {
    let inherited: Vec<CString> = std::env::vars_os()
        .filter_map(|(name, value)| {
            CString::new([name.as_bytes(), value.as_bytes()].join(&b'=')).ok()
        })
        .collect();
    let mut buffer = vec![0; 256 << 10];
    while let Ok((length @ 1.., fds)) = channel.receive(&mut buffer) {
        let status = match launch(&buffer[..length], fds, &inherited, set_stack) {
            Ok(pid) => wait(pid),
            Err(error) => Some(Status::NotStarted { errno: error.raw_os_error().unwrap_or(0) }),
        };
        if status.is_none_or(|status| channel.send(&status.encode(), &[]).is_err()) {
            return;
        }
    }
}

fn launch(
    request: &[u8],
    fds: Vec<OwnedFd>,
    inherited: &[CString],
    set_stack: fn(u64),
) -> io::Result<i32> {
    let fields =
        request.split(|&byte| byte == 0).map(CString::new).collect::<Result<Vec<_>, _>>()?;
    let number = |field: &CString| field.to_string_lossy().parse::<u64>().map_err(io::Error::other);
    let [stack, argc, folder, rest @ ..] = &fields[..] else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let (argv, overrides) = rest.split_at((number(argc)? as usize).min(rest.len()));
    fn name(entry: &CString) -> Option<&[u8]> {
        entry.as_bytes().split(|&byte| byte == b'=').next()
    }
    let kept =
        inherited.iter().filter(|entry| overrides.iter().all(|other| name(other) != name(entry)));
    set_stack(number(stack)?);
    sys::spawn(folder, argv, &kept.chain(overrides).collect::<Vec<_>>(), &fds)
}

/// The status of `pid` once it has ended, or `None` if the judge goes first.
fn wait(pid: i32, judge: &Channel, child_ended: &mut File) -> Option<Status> {
    loop {
        let fds = [Some((judge.0.as_fd(), false)), Some((child_ended.as_fd(), false))];
        if sys::poll(fds, None)[0] {
            return None;
        }
        let _ = child_ended.read(&mut [0; 1024]);
        while let Some((ended, status)) = sys::reap(-1, false).ok()? {
            if ended == pid {
                return Some(status);
            }
        }
    }
}

/// Kills and collects every descendant. Orphans come to us as their parents die, so none escapes.
fn sweep() {
    while let Ok(reaped) = sys::reap(-1, false) {
        if reaped.is_none() {
            tree::kill_below(std::process::id() as i32, None);
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
