//! What `run` shows of long outputs, warnings, and many variants.

use crate::support::{Outcome, Running, Workspace, utf16};

#[test]
fn input_prints_the_whole_output() {
    let workspace = Workspace::with("");
    workspace.variant(
        "a.rs",
        "fn main() { for n in 0..5000 { println!(\"{n}\"); eprintln!(\"at {n}\") } }",
    );

    let lines = |label: &str| (0..5000).map(|n| format!("{label}{n}\n")).collect::<String>();
    workspace.run("run p --input 1").code(0).says(&lines("")).says(&lines("at "));
}

#[test]
fn warnings_are_shown_only_with_a_failure() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("a", "let spare = n; n").run("run").code(0).omits("spare");
    workspace.function("a", "let spare = n; 2");
    for _built_and_then_cached in 0..2 {
        workspace.run("run").code(1).says("unused variable: `spare`").says("solutions/p/a.rs:2");
    }
    workspace.function("a", "let spare = n; true").run("run").code(1).omits("warning");
}

#[test]
fn cpp_and_python_warn_too() {
    needs!("g++", "python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("a.cpp", "int f(int n) { if (n = 2) return n; return 1; }");
    workspace.variant("b.py", "def f(n):\n    return 2 if n is 1 else 1");
    workspace.run("run").code(1).says("a.cpp:1:").says("-Wparentheses").says("b.py:2: warning");
}

#[test]
fn lazy_stops_each_variant_at_its_own_first_failure() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 2), (3, 3), (4, 4)], "");
    workspace.function("early", "0").function("late", "n.min(2)").function("right", "n");

    for jobs in [1, 8] {
        let outcome = workspace.json(&format!("run --lazy -j {jobs}")).code(1);
        outcome
            .verdicts("early.rs", "WA")
            .verdicts("late.rs", "AC AC WA")
            .verdicts("right.rs", "AC AC AC AC");
    }
    workspace.run("run --quiet").code(1).says("2 WA").omits("expected 1").omits("Run again");
}

#[test]
fn problems_with_the_same_variants_end_with_one_table() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("ann", "n").function("bob", "2");
    workspace.file("cases/q/problem.toml", workspace.read("cases/p/problem.toml"));
    for name in ["ann", "bob"] {
        workspace.file(&format!("solutions/q/{name}.rs"), workspace.read("solutions/p/ann.rs"));
    }

    workspace
        .run("run -q")
        .code(1)
        .says("        p   q   solved\nann.rs  AC  AC  2/2\nbob.rs  WA  AC  1/2\n");
    workspace.run("run p").omits("solved");
}

#[test]
fn stress_searches_again_after_a_save() {
    const IDLE: &str = "watching for changes";
    let workspace = Workspace::numbers(&[], "constraints = ['1 <= n <= 9']\nreference = 'a'");
    workspace
        .function("a", "n")
        .function("b", "include!(\"../../b.txt\")")
        .file("b.txt", "n.min(5)");

    let mut gavel = Running::start(&mut workspace.command("stress --watch --inputs 9"));
    assert!(gavel.until(IDLE).contains("n = 6"));
    std::fs::rename(workspace.file(".saving", "n").path(".saving"), workspace.path("b.txt"))
        .unwrap();
    let second = gavel.until(IDLE);
    assert!(second.contains("changed: b.txt") && second.contains("9 inputs agree"), "{second}");
    assert_eq!(gavel.interrupt(), Some(130));
}

#[test]
fn input_shows_what_came_before_a_crash_and_may_be_saved_in_any_way() {
    let workspace = Workspace::with("");
    workspace.variant(
        "a.rs",
        "fn main() { println!(\"<{:?}>\", std::io::read_to_string(std::io::stdin())); panic!() }",
    );

    let input = std::fs::File::open(workspace.file("in", utf16("1\r\n")).path("in")).unwrap();
    Outcome::of(workspace.command("run p --input -").stdin(input)).code(1).says("<Ok(\"1\\n\")>");
}
