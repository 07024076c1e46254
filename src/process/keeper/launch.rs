//! The message that asks a keeper to start a program.
//!
//! It is a row of C strings: the stack size, the numbers of arguments and of permits, the folder, the
//! arguments, the permits, and then the entries for the environment. The program's descriptors travel beside it.

use std::ffi::{CStr, OsStr};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::process::command::Command;
use crate::process::os::{Permit, Pid};
use crate::process::sandbox::Confinement;

/// The only other message: the leader of a second group that the program has, or zero once that has ended.
pub fn encode_fork(fork: Pid) -> [u8; 4] {
    fork.to_le_bytes()
}

/// `None` for a launch, which is longer.
pub fn decode_fork(message: &[u8]) -> Option<Pid> {
    message.try_into().ok().map(Pid::from_le_bytes)
}

pub struct Launch<'a> {
    pub stack_bytes: u64,
    pub folder: &'a CStr,
    pub argv: Vec<&'a CStr>,
    /// Empty for a program that is not confined.
    pub permits: Vec<Permit>,
    /// `NAME=value` entries. They override the keeper's own, or in a sandbox are all that there are.
    pub env: Vec<&'a CStr>,
}

impl<'a> Launch<'a> {
    pub fn encode(
        command: &Command,
        folder: &Path,
        stack_bytes: u64,
        confinement: Option<&Confinement>,
    ) -> io::Result<Vec<u8>> {
        let (permits, env) = match confinement {
            Some(confinement) => (&confinement.permits[..], &confinement.env),
            None => (&[][..], &command.env),
        };
        let permits: Vec<Vec<u8>> = permits.iter().map(Permit::encode).collect();
        let numbers =
            [stack_bytes, command.argv.len() as u64, permits.len() as u64].map(|it| it.to_string());

        let fields = (numbers.iter().map(OsStr::new))
            .chain([folder.as_os_str()])
            .chain(command.argv.iter().map(OsStr::new))
            .chain(permits.iter().map(|permit| OsStr::from_bytes(permit)))
            .chain(env.iter().map(OsStr::new));

        let mut message = Vec::with_capacity(fields.clone().map(|field| field.len() + 1).sum());
        for field in fields {
            if field.as_bytes().contains(&0) {
                return Err(io::Error::other("an argument holds a NUL character"));
            }
            message.extend_from_slice(field.as_bytes());
            message.push(0);
        }
        Ok(message)
    }

    pub fn decode(message: &'a [u8]) -> Option<Self> {
        let pieces = message.split_inclusive(|&byte| byte == 0);
        let mut fields = pieces.map(|piece| CStr::from_bytes_with_nul(piece).ok());

        let stack_bytes = fields.next()??.to_str().ok()?.parse().ok()?;
        let argc = fields.next()??.to_str().ok()?.parse().ok()?;
        let permit_count = fields.next()??.to_str().ok()?.parse().ok()?;
        let folder = fields.next()??;
        let argv = fields.by_ref().take(argc).collect::<Option<_>>()?;
        let permits = fields.by_ref().take(permit_count);
        let permits =
            permits.map(|field| Permit::decode(field?.to_bytes())).collect::<Option<_>>()?;
        let env = fields.collect::<Option<_>>()?;
        Some(Self { stack_bytes, folder, argv, permits, env })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launch_keeps_empty_arguments_and_those_that_look_like_entries() {
        let command = Command::new("/bin/a").args(["", "B=1", ""]).env("C=2");
        let message = Launch::encode(&command, Path::new("/work"), 4096, None).unwrap();

        let launch = Launch::decode(&message).unwrap();
        assert_eq!(launch.stack_bytes, 4096);
        assert_eq!(launch.folder, c"/work");
        assert_eq!(launch.argv, [c"/bin/a", c"", c"B=1", c""]);
        assert_eq!(launch.env, [c"C=2"]);
    }

    #[test]
    fn a_confined_launch_has_its_permits_and_its_own_environment() {
        let path = || "/a b=c".into();
        let permits = vec![
            Permit::Read(path()),
            Permit::List(path()),
            Permit::Write(path()),
            Permit::FileSize(7),
            Permit::Modes,
            Permit::Tracing,
        ];
        let confinement = Confinement { permits: permits.clone(), env: vec!["D=3".into()] };
        let message =
            Launch::encode(&Command::new("a").env("C=2"), Path::new("/"), 0, Some(&confinement))
                .unwrap();

        let launch = Launch::decode(&message).unwrap();
        assert_eq!((launch.permits, launch.env), (permits, vec![c"D=3"]));
    }

    #[test]
    fn a_nul_in_an_argument_is_refused() {
        assert!(Launch::encode(&Command::new("a\0b"), Path::new("/"), 0, None).is_err());
    }
}
