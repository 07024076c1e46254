//! What the sandbox and the portable back end cost.

use crate::harness::{Lab, installed, medians, overhead, time};
use crate::rivals::set_up;

pub fn sandbox(lab: &Lab) {
    set_up(lab);
    let mut works = vec![
        ("3 × 512 function cases", "-C function run -j 2"),
        ("3 × 512 stdin/stdout cases", "-C program run -j 2 -s a.rs -s b.rs -s c.rs"),
    ];
    if installed("go") {
        // Go has no forks, so each case enters the sandbox anew.
        lab.file("program/solutions/p/whole.go", include_str!("programs/square.go"));
        works.push(("512 stdin/stdout cases in Go", "-C program run -j 2 -s whole"));
    }

    let has_sandbox = lab.gavel("-C function run --sandbox").output().unwrap().status.success();
    for &(work, arguments) in works.iter().filter(|_| has_sandbox) {
        let confined = || time(lab.gavel(&format!("{arguments} --sandbox")), 0);
        let [inside, outside] = medians(15, [&confined, &|| time(lab.gavel(arguments), 0)]);
        overhead(&format!("{work}, with `--sandbox`"), inside, ("without", outside));
    }

    let (work, arguments) = works[0];
    let portable = || {
        let mut command = lab.gavel(arguments);
        command.env("GAVEL_BACKEND", "portable");
        time(command, 0)
    };
    let [portable, usual] = medians(15, [&portable, &|| time(lab.gavel(arguments), 0)]);
    overhead(&format!("{work}, on the portable back end"), portable, ("on Linux's", usual));
}
