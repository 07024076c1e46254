//! The Landlock rules: which files a program reaches, and that it signals none but its own processes.

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::fs::{FileType, Mode, OFlags};

use super::Permit;

/// The first that can keep signals in.
const NEEDED: ABI = ABI::V6;

pub fn check_support() -> Result<(), String> {
    if strict().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
        return Err("the kernel has no Landlock, or it is turned off".to_owned());
    }
    if strict().scope(Scope::Signal).is_err() {
        return Err(
            "the kernel's Landlock cannot confine signals; that came in Linux 6.12".to_owned()
        );
    }
    Ok(())
}

/// Fails where the usual one would make do with less.
fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn ruleset(permits: &[Permit]) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(NEEDED);
    // No links or named pipes, by which a program could lead the judge to read another file or wait for ever.
    let write = read
        | make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});

    let mut ruleset = strict()
        .handle_access(AccessFs::from_all(NEEDED))?
        .handle_access(AccessNet::from_all(NEEDED))?
        .scope(Scope::from_all(NEEDED))?
        .create()?;
    for permit in permits {
        let (path, mut rights) = match permit {
            Permit::Read(path) => (path, read),
            Permit::List(path) => (path, AccessFs::ReadDir.into()),
            Permit::Write(path) => (path, write),
            Permit::FileSize(_) | Permit::Modes | Permit::Tracing => continue,
        };
        let Ok(file) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
            continue;
        };

        let kind = rustix::fs::fstat(&file).map(|stat| FileType::from_raw_mode(stat.st_mode));
        if kind != Ok(FileType::Directory) {
            rights &= AccessFs::from_file(NEEDED);
        }
        if !rights.is_empty() {
            ruleset = ruleset.add_rule(PathBeneath::new(file, rights))?;
        }
    }
    Ok(ruleset)
}
