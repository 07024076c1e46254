//! Checkers and interactors.

use crate::contest::CAT;
use crate::support::Workspace;

/// A Rust program with `file(n)` for the text of its nth argument, `line()` for a line of its
/// input, and `exit`.
fn program(body: &str) -> String {
    format!(
        "use std::process::exit;\nfn arg(n: usize) -> String {{ std::env::args().nth(n).unwrap() }}
        fn file(n: usize) -> String {{ std::fs::read_to_string(arg(n)).unwrap().trim().to_owned() }}
        fn line() -> String {{ std::io::stdin().lines().next().map_or(String::new(), Result::unwrap) }}\nfn main() {{ {body} }}"
    )
}

fn checked(protocol: &str, inputs: &[&str], body: &str) -> Workspace {
    let cases: String = inputs
        .iter()
        .map(|input| format!("[[case]]\ninput = '{input}'\nexpected = 'jury'\n"))
        .collect();
    let workspace = Workspace::with(&format!(
        "[check]\nchecker = 'check.rs'\nprotocol = '{protocol}'\n{cases}"
    ));
    workspace
        .file("cases/p/check.rs", program(body))
        .variant("cat.rs", CAT)
        .file("gavel.toml", "[limits]\nhelper_time = '1s'");
    workspace
}

#[test]
fn testlib_codes() {
    let body = "assert_eq!(file(3), \"jury\"); eprint!(\"saw {}\", file(2)); while file(1) == \"hang\" { std::thread::park() } exit(file(2).parse().unwrap())";
    let workspace =
        checked("testlib", &["0", "1", "2", "4", "8", "3", "7", "42", "crash", "hang"], body);
    workspace
        .json("run")
        .code(2)
        .verdicts("cat.rs", "AC WA WA WA WA JE JE JE JE JE")
        .says("checker: saw 1")
        .says("protocol = \\\"icpc\\\"");
}

#[test]
fn icpc_codes() {
    let body = "assert_eq!(file(2), \"jury\"); std::fs::write(arg(3) + \"judgemessage.txt\", \"too small\").unwrap(); exit(line().parse().unwrap())";
    checked("icpc", &["42", "43", "0", "1"], body)
        .json("run")
        .code(2)
        .verdicts("cat.rs", "AC WA JE JE")
        .says("checker: too small");
}

#[test]
fn a_checker_that_is_broken_gives_no_verdict_on_the_solution() {
    checked("testlib", &["1"], "nope")
        .json("run")
        .code(2)
        .verdicts("cat.rs", "")
        .warns("the checker cases/p/check.rs does not build");
    needs!("python3");
    let workspace =
        Workspace::with("[check]\nchecker = 'c.py'\n[[case]]\ninput = '1'\nexpected = '1'");
    for checker in [
        "import sys\nsys.stderr.write('so far')\n1 / 0",
        "import threading\nthreading.Thread(target=lambda: 1 / 0).start()",
    ] {
        workspace
            .file("cases/p/c.py", checker)
            .variant("cat.rs", CAT)
            .json("run")
            .code(2)
            .verdicts("cat.rs", "JE");
    }
}

#[test]
fn a_functions_checker_reads_json() {
    let workspace = Workspace::numbers(&[(1, 5), (2, 5)], "[check]\nchecker = 'check.rs'");
    workspace.file(
        "cases/p/check.rs",
        program(
            "exit(i32::from([file(1), file(2), file(3)] != [r#\"{\"n\":1}\"#, \"-1\", \"5\"]))",
        ),
    );
    workspace.function("a", "-n").json("run").code(1).verdicts("a.rs", "AC WA");
}

fn interactive(protocol: &str, interactor: &str) -> Workspace {
    let workspace = Workspace::with(&format!(
        "[limits]\ntime = '300ms'\n[check]\ninteractor = 'i.rs'\nprotocol = '{protocol}'\n[[case]]\ninput = 'ping'"
    ));
    workspace
        .file("cases/p/i.rs", program(interactor))
        .file("gavel.toml", "[limits]\nhelper_time = '1s'");
    workspace
}

#[test]
fn whichever_side_fails_first_decides_on_every_run() {
    let ask = "println!(\"{}\", file(1)); let right = line() == \"pong\";";
    for (protocol, verdict) in [
        ("testlib", "exit(if right { 0 } else { 1 })"),
        ("icpc", "exit(if right { 42 } else { 43 })"),
    ] {
        let workspace = interactive(protocol, &format!("{ask} {verdict}"));
        let variants = [
            ("right.rs", "line(); println!(\"pong\")", "AC"),
            ("wrong_then_crash.rs", "line(); println!(\"pang\"); exit(1)", "WA"),
            (
                "wrong_then_wait.rs",
                "line(); println!(\"pang\"); loop { std::thread::park() }",
                "WA",
            ),
            ("crash.rs", "exit(1)", "RE"),
            ("silent.rs", "", "WA"),
            ("right_then_crash.rs", "line(); println!(\"pong\"); exit(1)", "RE"),
        ];
        variants.iter().for_each(|(name, body, _)| _ = workspace.variant(name, program(body)));
        for _ in 0..5 {
            variants.iter().fold(workspace.json("run"), |outcome, (name, _, verdict)| {
                outcome.verdicts(name, verdict)
            });
        }
        workspace.run("run -s wrong_then_wait").says("interactor < ping").says("solution   > pang");
        workspace
            .variant("unflushed.rs", program("line(); print!(\"pong\"); line();"))
            .run("run -s unflushed")
            .says("TLE")
            .says("flush");
    }
}

#[test]
fn what_a_testlib_interactor_leaves_in_its_file_is_checked() {
    let workspace = interactive("testlib", "std::fs::write(arg(2), line()).unwrap()");
    let unanswered = workspace.read("cases/p/problem.toml");
    let manifest = format!("{unanswered}\nexpected = '7'");
    workspace
        .variant("right.rs", program("println!(\"7\")"))
        .variant("wrong.rs", program("println!(\"8\")"));
    workspace.run("run").code(0).warns("nothing checks what the interactor wrote");
    workspace.file("cases/p/problem.toml", format!("{unanswered}\nexpected = ''"));
    assert_eq!(workspace.run("run").code(0).err, "");
    workspace
        .file("cases/p/g.rs", program("println!(\"ping\")"))
        .file(
            "cases/p/problem.toml",
            format!("reference = 'right'\ngenerator = 'g.rs'\n{unanswered}"),
        )
        .json("run")
        .verdicts("right.rs", "UNCHECKED")
        .verdicts("wrong.rs", "WA");
    workspace.run("stress --inputs 3 --no-save").code(1).says("wrong.rs");
    workspace
        .file("cases/p/problem.toml", &manifest)
        .json("run")
        .verdicts("right.rs", "AC")
        .verdicts("wrong.rs", "WA");
    workspace.file("cases/p/c.rs", program("exit(i32::from(file(2) != \"8\"))"));
    workspace
        .file("cases/p/problem.toml", manifest.replace("[check]", "[check]\nchecker = 'c.rs'"))
        .json("run")
        .verdicts("right.rs", "WA")
        .verdicts("wrong.rs", "AC");
}

#[test]
fn a_broken_interactor_is_je() {
    for (interactor, solution) in [
        ("panic!()", "line(); exit(1)"),
        ("exit(0)", "line();"),
        ("loop { std::hint::black_box(0); }", "line();"),
        ("loop { std::thread::park() }", ""),
    ] {
        interactive("icpc", interactor)
            .variant("a.rs", program(solution))
            .json("run")
            .code(2)
            .verdicts("a.rs", "JE");
    }
}
