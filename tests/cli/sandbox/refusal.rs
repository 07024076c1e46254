//! Where the kernel cannot keep the promises, nothing is run.

use std::os::unix::process::CommandExt;

use crate::support::{Outcome, Workspace};

fn marking() -> Workspace {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace
        .function("a", &format!("std::fs::write({:?}, \"\").unwrap(); n", workspace.path("mark")));
    workspace
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn a_kernel_that_lacks_a_part_is_refused_by_that_parts_name() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    needs_sandbox!();
    let workspace = marking();
    for (call, missing) in [
        (libc::SYS_landlock_create_ruleset, "the kernel has no Landlock"),
        (libc::SYS_landlock_restrict_self, "Landlock cannot be used here"),
        (libc::SYS_seccomp, "seccomp cannot be used here"),
    ] {
        let absent = SeccompAction::Errno(libc::ENOSYS as u32);
        let machine = std::env::consts::ARCH.try_into().unwrap();
        let filter =
            SeccompFilter::new([(call, Vec::new())].into(), SeccompAction::Allow, absent, machine);
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();

        let mut command = workspace.command("run --sandbox");
        let hide =
            move || seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error());
        // SAFETY: it makes two system calls, and allocates nothing.
        Outcome::of(unsafe { command.pre_exec(hide) }).code(2).warns(missing);
        assert!(!workspace.path("mark").exists());
    }
}

#[test]
fn the_portable_back_end_is_refused() {
    needs_sandbox!();
    let workspace = marking();
    let refused = Outcome::of(workspace.command("run --sandbox").env("GAVEL_BACKEND", "portable"));
    refused.code(2).warns("the portable back end cannot count");
    assert!(!workspace.path("mark").exists());
}
