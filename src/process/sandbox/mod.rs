//! Decides what a confined program may reach. It gets the system's files, a folder to work in, and
//! what its command has been granted: nothing else.

mod enclosure;
mod places;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub(super) use enclosure::Enclosure;
pub use places::Places;

use super::os::{self, Jail, Permit};
use super::{Command, Limits};
use crate::base::parallel::lock;
use crate::base::{Error, Result};

/// Those that any program gets. None is a secret.
const USUAL_VARIABLES: [&str; 7] =
    ["PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TERM", "LD_LIBRARY_PATH"];
/// These lead to the program's own folder.
const FOLDER_VARIABLES: [&str; 2] = ["HOME", "TMPDIR"];
const WRITABLE_DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// What a command needs, should it be confined.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Grant {
    /// This program, and what was installed with it.
    Tool(PathBuf),
    /// This file or folder, but for anything private in it.
    Library(PathBuf),
    /// This variable of the judge's, and each path that it lists, as a library.
    Variable(&'static str),
    /// Every file and variable, for a tool that is asked about itself and is shown no code. A version
    /// manager may go by any of them.
    Everything,
    Exactly(Permit),
}

impl Grant {
    pub fn read(path: impl Into<PathBuf>) -> Self {
        Self::Exactly(Permit::Read(path.into()))
    }

    pub fn write(path: impl Into<PathBuf>) -> Self {
        Self::Exactly(Permit::Write(path.into()))
    }
}

pub struct Sandbox {
    places: Places,
    /// What every program has.
    usual: Vec<Permit>,
    /// What each grant has been found to come to.
    known: Mutex<HashMap<Grant, Vec<Permit>>>,
}

/// How one program is to be started.
pub(super) struct Confinement {
    pub permits: Vec<Permit>,
    /// Its whole environment.
    pub env: Vec<OsString>,
}

impl Sandbox {
    /// An error if this machine cannot keep all of the sandbox's promises. Any program may read the `libraries`.
    pub fn new(places: Places, libraries: &[PathBuf]) -> Result<Self> {
        let support = match os::is_portable() {
            true => {
                Err("it needs Linux and its /proc, as the portable back end cannot count processes"
                    .to_owned())
            }
            false => Jail::check_support(),
        };
        support.map_err(|reason| {
            Error::new(format!("there can be no sandbox here: {reason}"))
                .help("use a machine or a container that has that; nothing has been run")
        })?;

        let mut usual: Vec<Permit> = places.system().into_iter().map(Permit::Read).collect();
        usual.extend(WRITABLE_DEVICES.map(|device| Permit::Write(device.into())));

        let mut sandbox = Self { places, usual, known: Mutex::default() };
        let libraries = libraries.iter().cloned().map(Grant::Library);
        for grant in libraries.chain([Grant::Variable("LD_LIBRARY_PATH")]) {
            sandbox.usual.extend(sandbox.permits_for(&grant));
        }
        Ok(sandbox)
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    /// `own_folder` is the one in which it may always write.
    pub(super) fn confine(
        &self,
        command: &Command,
        own_folder: &Path,
        limits: &Limits,
    ) -> Confinement {
        let mut permits = self.usual.clone();
        permits.push(Permit::Write(own_folder.to_owned()));
        // One byte more shows that a file is too long.
        permits.push(Permit::FileSize(limits.file_bytes() + 1));

        for grant in &command.grants {
            match grant {
                Grant::Exactly(permit) => permits.push(permit.clone()),
                grant => permits.extend(
                    lock(&self.known)
                        .entry(grant.clone())
                        .or_insert_with(|| self.permits_for(grant))
                        .clone(),
                ),
            }
        }
        permits.sort();
        permits.dedup();
        Confinement { permits, env: environment(command, own_folder) }
    }

    fn permits_for(&self, grant: &Grant) -> Vec<Permit> {
        match grant {
            Grant::Tool(path) => {
                self.places.installation(path).into_iter().map(Permit::Read).collect()
            }
            Grant::Library(path) => self.library(path),
            Grant::Variable(name) => {
                let list = std::env::var_os(name).unwrap_or_default();
                std::env::split_paths(&list).flat_map(|path| self.library(&path)).collect()
            }
            Grant::Everything => vec![Permit::Read("/".into())],
            Grant::Exactly(permit) => vec![permit.clone()],
        }
    }

    /// Linkers and interpreters list a folder to find what is in it, even one that is opened only in part.
    fn library(&self, path: &Path) -> Vec<Permit> {
        let readable = self.places.library(path).into_iter().map(Permit::Read);
        readable
            .chain(self.places.is_workspace(path).then(|| Permit::List(path.to_owned())))
            .collect()
    }
}

fn environment(command: &Command, own_folder: &Path) -> Vec<OsString> {
    let gets_all = command.grants.contains(&Grant::Everything);
    let is_passed = |name: &OsString| {
        let is_granted =
            |grant: &Grant| matches!(grant, Grant::Variable(granted) if name == granted);
        gets_all
            || USUAL_VARIABLES.iter().any(|usual| name == usual)
            || command.grants.iter().any(is_granted)
    };

    let mut variables: HashMap<OsString, OsString> =
        std::env::vars_os().filter(|(name, _)| is_passed(name)).collect();
    for name in FOLDER_VARIABLES.into_iter().filter(|&name| !gets_all || name != "HOME") {
        variables.insert(name.into(), own_folder.into());
    }
    variables.extend(command.variables().map(|(name, value)| (name.into(), value.into())));

    let mut entries: Vec<OsString> =
        variables.into_iter().map(|(name, value)| [name, value].join("=".as_ref())).collect();
    entries.sort();
    entries
}
