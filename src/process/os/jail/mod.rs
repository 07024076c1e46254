//! Confines a process on Linux, with no need of root: Landlock for files and signals, seccomp for
//! what that does not cover, and resource limits.

#![allow(unsafe_code)]

mod calls;
mod files;

use std::io;

use landlock::RulesetCreated;
use rustix::process::{Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::Permit;

/// How many processes and threads the user may have, beyond all that the machine has now. The judge
/// stops a program long before that, so this only holds one that outruns it.
const SPARE_TASKS: u64 = 4096;

/// All that takes memory to make, so that a new child can enter it.
pub struct Jail {
    files: RulesetCreated,
    calls: BpfProgram,
    limits: [(Resource, Rlimit); 3],
}

impl Jail {
    /// The error says what the kernel lacks.
    pub fn check_support() -> Result<(), String> {
        files::check_support()?;

        // Only a trial shows whether a container allows it. The thread takes the jail with it.
        let jail = Self::new(&[]).map_err(|error| error.to_string())?;
        let trial = std::thread::Builder::new().spawn(move || jail.restrict_thread());
        match trial.map_err(|error| error.to_string())?.join() {
            Ok(tried) => {
                tried.map_err(|(what, error)| format!("{what} cannot be used here: {error}"))
            }
            Err(_) => Err("it could not be tried".to_owned()),
        }
    }

    pub fn new(permits: &[Permit]) -> io::Result<Self> {
        let file_size = permits.iter().find_map(|permit| match permit {
            Permit::FileSize(bytes) => Some(*bytes),
            _ => None,
        });
        let limits = [
            at_most(Resource::Fsize, file_size.unwrap_or(0)),
            at_most(Resource::Nproc, tasks_on_machine()? + SPARE_TASKS),
            at_most(Resource::Core, 0),
        ];

        let files = files::ruleset(permits).map_err(io::Error::other)?;
        let calls = calls::filter(permits).map_err(io::Error::other)?;
        Ok(Self { files, calls, limits })
    }

    /// For a process that is about to `exec`, and keeps its descriptors below `first_stray`. It is
    /// async-signal-safe, and frees nothing.
    pub fn enter(&self, first_stray: u32) -> io::Result<()> {
        for (resource, limit) in self.limits {
            rustix::process::setrlimit(resource, limit)?;
        }

        // What the user's shell has left open is no more the program's than any other file.
        // SAFETY: it is given only numbers, and closes nothing before the `exec`.
        let marked = unsafe {
            libc::syscall(libc::SYS_close_range, first_stray, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
        };
        if marked < 0 {
            return Err(io::Error::last_os_error());
        }

        self.restrict_thread().map_err(|(_, error)| error)
    }

    /// An error comes with the name of what failed.
    fn restrict_thread(&self) -> Result<(), (&'static str, io::Error)> {
        let failed = |what| (what, io::Error::last_os_error());

        drop_capabilities().map_err(|error| ("capset", error))?;

        let files = self.files.try_clone().map_err(|error| ("Landlock", error))?;
        files.restrict_self().map_err(|_| failed("Landlock"))?;
        seccompiler::apply_filter(&self.calls).map_err(|_| failed("seccomp"))
    }
}

/// Under root, a program keeps only the power to read other users' files, within what Landlock allows.
fn drop_capabilities() -> io::Result<()> {
    let kept = rustix::thread::capabilities(None)?.effective & CapabilitySet::DAC_READ_SEARCH;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}

/// A limit that the process cannot raise again, and that is no higher than the present one.
fn at_most(resource: Resource, amount: u64) -> (Resource, Rlimit) {
    let amount = Some(rustix::process::getrlimit(resource).current.unwrap_or(amount).min(amount));
    (resource, Rlimit { current: amount, maximum: amount })
}

/// The file reads like `0.52 0.58 0.59 2/871 12345`.
fn tasks_on_machine() -> io::Result<u64> {
    let text = std::fs::read_to_string("/proc/loadavg")?;
    let count = text.split_once('/').and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    count.ok_or_else(|| io::Error::other("/proc/loadavg does not count the processes"))
}
