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
        .map(|input| format!("[[case]]\ninput = {input:?}\nexpected = 'jury'\n"))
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

/// Ends as testlib does on `_pc(n)`, for the n in the case's input.
const PARTLY_CORRECT: &str =
    "eprintln!(\"partially correct ({}) so far\", file(1)); exit(file(1).parse().unwrap())";

#[test]
fn partial_scores_are_alike_whatever_their_number() {
    let scores = ["0", "1", "2", "3", "7", "42", "50", "256"];
    let outcome = checked("testlib", &scores, PARTLY_CORRECT).json("run").code(2);
    for result in outcome.verdicts("cat.rs", &["JE"; 8].join(" ")).results("cat.rs") {
        assert!(result.to_string().contains("gavel has no partial scores"), "{result}");
    }

    let workspace = interactive("testlib", PARTLY_CORRECT);
    let manifest =
        workspace.read("cases/p/problem.toml").replace("'ping'", "'0'\n[[case]]\ninput = '1'");
    workspace.file("cases/p/problem.toml", manifest).variant("a.rs", program("line();"));
    workspace.json("run").code(2).verdicts("a.rs", "JE JE");
}

#[test]
fn what_a_checker_prints_counts_only_where_its_exit_code_is_in_doubt() {
    let body = "let said = file(1); let (code, words) = said.split_once(' ').unwrap(); eprintln!(\"{words}\"); exit(code.parse().unwrap())";
    let trace = r#"Exception in thread "main""#;
    let inputs = [
        "0 points 0.5 of the pairs".to_owned(),
        "0 points are all inside".to_owned(),
        "0 debugging...partially correct (0)".to_owned(),
        "1 wrong answer found partially correct (1)".to_owned(),
        format!("1 wrong answer found {trace}"),
        format!("1 {trace}"),
        format!("2 {trace}"),
        "1 Error: oops\n    at main (check.js:1:7)\n\nNode.js v20.0.0".to_owned(),
        "1 check.rb:1:in '<main>': oops (RuntimeError)".to_owned(),
        "2 panic: oops\n\ngoroutine 1 [running]:".to_owned(),
        format!("0 {}partially correct (0) {}", "debugging ".repeat(2000), "so far ".repeat(4000)),
    ];
    checked("testlib", &inputs.each_ref().map(String::as_str), body)
        .json("run")
        .verdicts("cat.rs", "JE AC JE WA WA JE WA JE JE JE JE");
}

#[test]
fn an_icpc_validator_may_print_a_traceback_and_still_decide() {
    needs!("python3");
    let cases =
        ["42", "43", "crash"].map(|input| format!("[[case]]\ninput = '{input}'\nexpected = ''\n"));
    let validator = "import sys, traceback\ntry:\n    1 / 0\nexcept ZeroDivisionError:\n    traceback.print_exc()\nsys.exit(int(input()))";
    Workspace::with(&format!("[check]\nchecker = 'v.py'\nprotocol = 'icpc'\n{}", cases.concat()))
        .file("cases/p/v.py", validator)
        .variant("cat.rs", CAT)
        .json("run")
        .verdicts("cat.rs", "AC WA JE");
}

#[test]
fn an_icpc_helper_gets_its_arguments() {
    let body = "exit(if [arg(4), arg(5)] == [\"a b\", \"-c\"] { 42 } else { 43 })";
    for workspace in [checked("icpc", &["1"], body), interactive("icpc", body)] {
        let manifest = workspace
            .read("cases/p/problem.toml")
            .replace("[check]", "[check]\narguments = ['a b', '-c']");
        workspace.variant("cat.rs", CAT).file("cases/p/problem.toml", &manifest);
        workspace.json("run").code(0).verdicts("cat.rs", "AC");

        workspace.file("cases/p/problem.toml", manifest.replace("icpc", "testlib"));
        workspace.run("run").code(2).warns("`arguments` is for a checker or an interactor");
    }
}

const CLOSE_STDOUT: &str =
    "drop(unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(1) });";
const READ_ALL: &str = "let all = std::io::read_to_string(std::io::stdin()).unwrap();";

#[test]
fn an_interactor_may_close_its_output_and_go_on_reading() {
    let interactor =
        format!("println!(\"ping\"); {CLOSE_STDOUT} exit(i32::from(line() != \"ping\"))");
    interactive("testlib", &interactor)
        .variant("right.rs", program(&format!("{READ_ALL} print!(\"{{all}}\")")))
        .variant("wrong.rs", program(&format!("{READ_ALL} print!(\"x{{all}}\")")))
        .variant("crash.rs", program(&format!("{READ_ALL} exit(all.len() as i32)")))
        .json("run")
        .verdicts("right.rs", "AC")
        .verdicts("wrong.rs", "WA")
        .verdicts("crash.rs", "RE");
}

#[test]
fn a_solution_may_close_its_output_and_go_on_reading() {
    let interactor = format!("{READ_ALL} if all != \"pong\\n\" {{ exit(1) }} println!(\"bye\")");
    let saying = |word: &str| {
        program(&format!("println!(\"{word}\"); {CLOSE_STDOUT} assert_eq!(line(), \"bye\")"))
    };
    interactive("testlib", &interactor)
        .variant("right.rs", saying("pong"))
        .variant("wrong.rs", saying("pang"))
        .variant("crash.rs", program(&format!("{CLOSE_STDOUT} exit(1)")))
        .json("run")
        .verdicts("right.rs", "AC")
        .verdicts("wrong.rs", "WA")
        .verdicts("crash.rs", "RE");
}
