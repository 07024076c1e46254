//! The judge's side of a keeper.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::SystemTime;

use tempfile::TempDir;

use super::launch::{self, Launch};
use super::serve;
use crate::process::command::Command;
use crate::process::limits::Limits;
use crate::process::monitor::Monitor;
use crate::process::os::{self, Channel, Family, Pid, Processes};
use crate::process::sandbox::{Enclosure, Sandbox};
use crate::runtime::protocol::Status;

/// The argument that makes the gavel binary a keeper.
pub const KEEPER_ARGUMENT: &str = "__keeper";
/// The time that a new working folder is given. To look at it is much quicker than to list the folder.
const NEVER_CHANGED: SystemTime = SystemTime::UNIX_EPOCH;

/// Dropping it ends the keeper. One that is a process first kills whatever it is running.
pub struct Keeper {
    pub channel: Channel,
    family: Family,
    /// The id of the program that it is running, where that has to be known.
    program: Pid,
    /// That program's, if it is confined.
    enclosure: Option<Enclosure>,
    /// `None` for a thread.
    process: Option<Child>,
    /// The working folder of its programs.
    folder: TempDir,
}

impl Keeper {
    /// Starts a keeper as a copy of this executable, which must be the gavel binary.
    pub fn process(scratch: &Path) -> io::Result<Self> {
        let (channel, theirs) = Channel::pair()?;
        let process = std::process::Command::new(os::own_executable()?)
            .arg0("keeper")
            .arg(KEEPER_ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Self::new(scratch, channel, process.id() as Pid, Some(process))
    }

    /// Starts a keeper as a thread, for use inside someone else's executable. It adopts no orphans.
    pub fn thread(scratch: &Path) -> io::Result<Self> {
        let (channel, theirs) = Channel::pair()?;
        let (id_sender, id_receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            let _ = id_sender.send(os::thread_id());
            serve::keep_in_thread(&theirs);
        })?;

        let id = id_receiver.recv().map_err(io::Error::other)?;
        Self::new(scratch, channel, id, None)
    }

    fn new(scratch: &Path, channel: Channel, id: Pid, process: Option<Child>) -> io::Result<Self> {
        let family = Family::of(id)?;
        let folder = TempDir::new_in(scratch)?;
        // Where this fails, the folder is merely listed each time.
        let _ = File::open(folder.path()).and_then(|folder| folder.set_modified(NEVER_CHANGED));
        Ok(Self { channel, family, program: 0, enclosure: None, process, folder })
    }

    /// Asks for `command` to be started. A status follows on the channel when it has ended.
    pub fn start(
        &mut self,
        command: &Command,
        limits: &Limits,
        sandbox: Option<&Sandbox>,
        fds: &[BorrowedFd],
    ) -> io::Result<()> {
        let own_folder = self.folder.path();
        let confinement = sandbox.map(|sandbox| sandbox.confine(command, own_folder, limits));
        self.enclosure = sandbox.map(|_| Enclosure::new(command, own_folder));

        let folder = command.folder.as_deref().unwrap_or(own_folder);
        let launch = Launch::encode(command, folder, limits.stack_bytes(), confinement.as_ref())?;
        self.channel.send_message(&launch, fds)?;

        if os::is_portable() {
            let Some(Status::Started { pid }) = self.channel.receive_status() else {
                return Err(io::Error::other("its keeper was killed"));
            };
            self.program = pid;
        }
        Ok(())
    }

    /// The program that it is running, with all that the program has started.
    pub fn processes(&self) -> Processes {
        self.family.program(self.program)
    }

    /// Holds those to `limits`.
    pub fn monitor(&self, limits: Limits) -> Monitor {
        Monitor::new(self.processes(), limits, self.enclosure.clone())
    }

    /// The same for the `fork` of its program, which is a `worker`, with all that the fork has started.
    pub fn monitor_fork(&self, worker: Pid, fork: Pid, limits: Limits) -> Monitor {
        Monitor::new(self.family.fork(worker, fork), limits, self.enclosure.clone())
    }

    /// Has it kill this group too if the judge dies. Zero takes that back.
    pub fn note_fork(&self, fork: Pid) {
        if self.process.is_some() {
            let _ = self.channel.send_message(&launch::encode_fork(fork), &[]);
        }
    }

    /// Whether a program has left a file behind, which the next must not find.
    pub fn has_leftover_files(&self) -> bool {
        let folder = self.folder.path();
        let changed = folder.metadata().and_then(|metadata| metadata.modified());
        if changed.is_ok_and(|time| time == NEVER_CHANGED) {
            return false;
        }
        folder.read_dir().map_or(true, |mut files| files.next().is_some())
    }

    /// Whether the keeper has adopted anything besides its one child.
    pub fn has_orphans(&self) -> bool {
        self.family.has_orphans()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.channel.hang_up();
        if let Some(process) = &mut self.process {
            let _ = process.wait();
        }
    }
}
