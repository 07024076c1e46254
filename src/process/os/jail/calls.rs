//! The seccomp filter: the system calls that reach outside a program, and that Landlock lets through.

use std::collections::BTreeMap;
use std::ffi::c_long;

use libc::{BPF_ABS, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

use super::Permit;

const ALWAYS_REFUSED: &[c_long] = &[
    // Any socket at all: one in the file system can lead to as much as the network can.
    libc::SYS_socket,
    // Its operations would pass by this filter.
    libc::SYS_io_uring_setup,
    // Things that outlive a process, or that all the user's processes share.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_syslog,
    libc::SYS_ioprio_set,
    // More of the kernel than a solution needs.
    libc::SYS_open_by_handle_at,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    // Changes to a file that need no right to write it.
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

/// What [`Permit::Modes`] allows.
const MODES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// What [`Permit::Tracing`] allows.
const TRACING: &[c_long] = &[libc::SYS_ptrace, libc::SYS_process_vm_writev];

/// Their first argument is a process, which must be zero for the caller itself.
const ON_ITSELF_ONLY: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// They type into a terminal, or change a file's attributes: `FS_IOC_FSSETXATTR` and `FS_IOC_ENABLE_VERITY` are the last two.
const REFUSED_IOCTLS: [u32; 5] = [
    libc::TIOCSTI as u32,
    libc::TIOCLINUX as u32,
    libc::FS_IOC_SETFLAGS as u32,
    0x401c_5820,
    0x4080_6685,
];

/// The last call that the lists above have been checked against, that of Linux 6.5.
const LAST_KNOWN_CALL: u32 = 451;

pub fn filter(permits: &[Permit]) -> Result<BpfProgram, BackendError> {
    let mut refused = ALWAYS_REFUSED.to_vec();
    if !permits.contains(&Permit::Modes) {
        refused.extend(MODES);
    }
    if !permits.contains(&Permit::Tracing) {
        refused.extend(TRACING);
    }

    let mut rules = conditional_refusals()?;
    rules.extend(refused.into_iter().map(|call| (call, Vec::new())));
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    let listed = SeccompFilter::new(rules, SeccompAction::Allow, refuse, machine)?;
    Ok([absent_calls(), listed.try_into()?].concat())
}

/// A call is refused if any of its rules holds.
fn conditional_refusals() -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    let when = |argument, comparison, value: u32| {
        let length = SeccompCmpArgLen::Dword;
        SeccompRule::new(vec![SeccompCondition::new(argument, length, comparison, value.into())?])
    };

    let mut rules = BTreeMap::new();
    for &call in ON_ITSELF_ONLY {
        rules.insert(call, vec![when(0, Ne, 0)?]);
    }
    rules.insert(libc::SYS_setpriority, vec![when(0, Ne, 0)?, when(1, Ne, 0)?]);

    let new_user = libc::CLONE_NEWUSER as u32;
    rules.insert(libc::SYS_clone, vec![when(0, MaskedEq(new_user.into()), new_user)?]);

    // One of a pair of datagram sockets can send to any other socket. A raw one is a datagram socket too.
    let of_type = |kind: i32| when(1, MaskedEq(0xf), kind as u32);
    let other_family = when(0, Ne, libc::AF_UNIX as u32)?;
    let pairs = vec![other_family, of_type(libc::SOCK_DGRAM)?, of_type(libc::SOCK_RAW)?];
    rules.insert(libc::SYS_socketpair, pairs);

    let ioctls = REFUSED_IOCTLS.into_iter().map(|request| when(1, Eq, request));
    rules.insert(libc::SYS_ioctl, ioctls.collect::<Result<_, _>>()?);
    Ok(rules)
}

/// Has some calls seem not to exist, so that a library does without them: those newer than this file,
/// `clone3`, whose flags a filter cannot see, and `fallocate`, which can pass a file's limit of size.
/// seccompiler has no rule for a range of calls, so these are the instructions themselves.
fn absent_calls() -> BpfProgram {
    let step = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let absent = [
        (BPF_JGT, LAST_KNOWN_CALL, libc::ENOSYS),
        (BPF_JEQ, libc::SYS_clone3 as u32, libc::ENOSYS),
        (BPF_JEQ, libc::SYS_fallocate as u32, libc::EOPNOTSUPP),
    ];

    // The call's number is the first word of what a filter is shown.
    let mut program = vec![step(BPF_LD | BPF_W | BPF_ABS, 0)];
    for (comparison, call, errno) in absent {
        program.push(sock_filter { jf: 1, ..step(BPF_JMP | comparison, call) });
        program.push(step(BPF_RET, libc::SECCOMP_RET_ERRNO | errno as u32));
    }
    program
}
