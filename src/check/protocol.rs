//! What the ending of a checker or an interactor means, in the testlib and the ICPC protocol.

use crate::language::crash;
use crate::process::Ending;
use crate::workspace::Protocol;

/// The words with which testlib starts its report of a rejection, and its exit code for each.
const TESTLIB_REJECTIONS: [(&str, i32); 4] = [
    ("wrong answer ", 1),
    ("wrong output format ", 2),
    ("wrong output format ", 4),
    ("unexpected eof ", 8),
];

const PARTIAL_SCORE: &str = ", which awards points; gavel has no partial scores";

#[derive(Debug, PartialEq)]
pub enum Decision {
    Accept,
    Reject,
    /// No verdict. The `remark` goes after the description of the ending.
    None {
        remark: &'static str,
    },
}

impl Decision {
    /// What the ending says by itself.
    pub fn of_ending(protocol: Protocol, ending: Ending) -> Self {
        let Ending::Exited(code) = ending else { return Self::None { remark: "" } };
        let remark = match (protocol, code) {
            (Protocol::Testlib, 0) | (Protocol::Icpc, 42) => return Self::Accept,
            (Protocol::Testlib, 1 | 2 | 4 | 8) | (Protocol::Icpc, 43) => return Self::Reject,
            (Protocol::Testlib, 3) => ", which reports a failure of its own",
            (Protocol::Testlib, 7) => PARTIAL_SCORE,
            (Protocol::Testlib, 42 | 43) => "; set `protocol = \"icpc\"` under [check]",
            (Protocol::Testlib, _) => "; 0 accepts and 1 rejects",
            (Protocol::Icpc, _) => "; 42 accepts and 43 rejects",
        };
        Self::None { remark }
    }

    /// No accident gives the ICPC protocol's codes. testlib's can also be a partial score or a
    /// crash, which only `stderr` shows.
    pub fn read(protocol: Protocol, ending: Ending, stderr: &str) -> Self {
        let by_ending = Self::of_ending(protocol, ending);
        let (Protocol::Testlib, Ending::Exited(code)) = (protocol, ending) else {
            return by_ending;
        };

        // A rejection may quote the solution's output, so nothing after its first words is a sign.
        if reports_rejection(stderr, code) {
            return by_ending;
        }
        if shows_partial_score(stderr, code) {
            return Self::None { remark: PARTIAL_SCORE };
        }

        // Runtimes exit with 1 or 2 on an uncaught exception, and some with 0 if it was in a thread.
        if crash::shows_uncaught_exception(stderr, code) {
            return Self::None { remark: " after crashing" };
        }
        by_ending
    }
}

/// Whether `stderr` starts with testlib's words for the rejection that `code` stands for.
fn reports_rejection(stderr: &str, code: i32) -> bool {
    TESTLIB_REJECTIONS.iter().any(|&(words, own)| own == code && stderr.starts_with(words))
}

/// `_pc(n)` exits with n, whatever else that code means. Some versions exit with 0 for points.
fn shows_partial_score(stderr: &str, code: i32) -> bool {
    let is_score = |rest: &str| rest.split_once(')').is_some_and(|(n, _)| n.parse::<u32>().is_ok());
    let is_partly_correct = stderr.split("partially correct (").skip(1).any(is_score);

    let points = stderr.lines().last().and_then(|line| line.strip_prefix("points "));
    let has_points = points.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_partly_correct || code == 0 && has_points
}
