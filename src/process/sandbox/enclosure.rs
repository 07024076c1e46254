//! The bounds on a confined program that the system cannot keep by itself, and the judge looks after.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::Grant;
use crate::process::Command;
use crate::process::limits::{Limit, Limits};
use crate::process::os::{Permit, Snapshot};

/// A program's files together may be as large as this many of the largest.
const FULL_FILES: u64 = 4;
/// What a file or a folder counts for at least, which also bounds their number.
const SMALLEST_FILE: u64 = 16 << 10;
const THREADS_PER_PROCESS: u64 = 16;
const WEIGHING_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Enclosure {
    /// Where the program can write.
    places: Arc<[PathBuf]>,
    /// The bytes that were there before it.
    given: u64,
    last_weighing: Option<Instant>,
}

impl Enclosure {
    pub fn new(command: &Command, own_folder: &Path) -> Self {
        let writable = |grant: &Grant| match grant {
            Grant::Exactly(Permit::Write(path)) => Some(path.clone()),
            _ => None,
        };
        let places =
            command.grants.iter().filter_map(writable).chain([own_folder.to_owned()]).collect();
        let empty = Self { places, given: 0, last_weighing: None };
        Self { given: empty.weigh(u64::MAX), ..empty }
    }

    pub fn exceeded_limit(&mut self, snapshot: &Snapshot, limits: &Limits) -> Option<Limit> {
        if snapshot.processes > limits.processes
            || snapshot.threads > THREADS_PER_PROCESS * limits.processes
        {
            return Some(Limit::Processes);
        }
        if self.last_weighing.is_some_and(|then| then.elapsed() < WEIGHING_INTERVAL) {
            return None;
        }

        self.last_weighing = Some(Instant::now());
        let most = self.given.saturating_add(FULL_FILES * limits.file_bytes());
        (self.weigh(most) > most).then_some(Limit::Files)
    }

    /// The bytes in all the places, counted until they are more than `most`.
    fn weigh(&self, most: u64) -> u64 {
        let mut total = 0_u64;
        for entry in self.places.iter().flat_map(WalkDir::new) {
            let size = match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) => metadata.len().max(SMALLEST_FILE),
                // It has been removed meanwhile.
                Err(error)
                    if error
                        .io_error()
                        .is_some_and(|it| it.kind() == std::io::ErrorKind::NotFound) =>
                {
                    0
                }
                // A folder that has been made unreadable may hold anything.
                Err(_) => u64::MAX,
            };
            total = total.saturating_add(size);
            if total > most {
                break;
            }
        }
        total
    }
}
