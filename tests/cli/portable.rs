//! What is particular to the portable back end. CI runs the other tests of limits and verdicts on it too.

use crate::support::{Outcome, Workspace, has};

fn judge(workspace: &Workspace, arguments: &str) -> Outcome {
    let mut command = workspace.command(&format!("run --format json {arguments}"));
    Outcome::of(command.env("GAVEL_BACKEND", "portable"))
}

/// Each loops on 1, sleeps on 2, keeps 160 MB on 3, and otherwise gives 0.
const FUNCTIONS: [(&str, &str, &str); 5] = [
    (
        "rustc",
        "a.rs",
        "pub fn f(n: i32) -> i32 {
            while std::hint::black_box(n) == 1 {}
            while n == 2 { std::thread::park(); }
            if n == 3 { std::hint::black_box(vec![1u8; 160 << 20]); }
            0
        }",
    ),
    (
        "g++",
        "a.cpp",
        "#include <unistd.h>
        char* volatile kept;
        int f(int n) {
            for (volatile int m = n; m == 1;) {}
            while (n == 2) pause();
            if (n == 3) memset(kept = new char[160 << 20], 1, 160 << 20);
            return 0;
        }",
    ),
    (
        "python3",
        "a.py",
        "import time\ndef f(n):\n while n == 1: pass\n while n == 2: time.sleep(0.001)\n \
         if n == 3: kept = b'x' * (n * 160 // 3 << 20)\n return 0",
    ),
    (
        "javac",
        "a.java",
        "class Solution { int f(int n) throws Exception {
            while (n == 1) {}
            while (n == 2) Thread.sleep(9000);
            return n == 3 ? new byte[160 << 20].length : 0;
        } }",
    ),
    (
        "go",
        "a.go",
        "func f(n int) int {
            for n == 1 {}
            for n == 2 { time.Sleep(time.Hour) }
            if n == 3 { return int(bytes.Repeat([]byte{1}, 160 << 20)[n]) - 1 }
            return 0
        }",
    ),
];

#[test]
fn a_failure_costs_no_other_case_its_verdict_in_any_language() {
    let cases = [0, 1, 0, 2, 0, 3, 0].map(|n| (n, 0));
    for (_, name, source) in FUNCTIONS.into_iter().filter(|(compiler, ..)| has(compiler)) {
        let workspace = Workspace::numbers(&cases, "[limits]\ntime = '700ms'\nmemory = 128");
        workspace.variant(name, source);
        let judged = judge(&workspace, "-j 1").verdicts(name, "AC TLE AC TLE AC MLE AC");

        // The loop was stopped by its CPU time, and not by the wall limit.
        let looped = judged.results(name)[1]["time_ms"].as_f64().unwrap();
        assert!((700.0..2000.0).contains(&looped), "{name}: {looped}");
    }
}

#[test]
fn too_much_memory_is_mle_even_if_it_goes_unseen_until_the_time_is_up() {
    let workspace = Workspace::numbers(&[(1, 1)], "[limits]\ntime = '500ms'\nmemory = 16");
    workspace
        .function("a", "let kept = vec![1u8; 32 << 20]; loop { std::hint::black_box(&kept); }");
    judge(&workspace, "").verdicts("a.rs", "MLE");

    // The program is built by now, and needs nothing from `PATH` but to find its compiler.
    let rustc = Outcome::of(workspace.tool("rustc").args(["--print", "sysroot"])).out;
    workspace.file("gavel.toml", format!("[rust]\ncompiler = '{}/bin/rustc'", rustc.trim()));
    judge(&workspace, "").verdicts("a.rs", "MLE");
    let mut without_ps = workspace.command("run --format json");
    Outcome::of(without_ps.env("GAVEL_BACKEND", "portable").env("PATH", ""))
        .verdicts("a.rs", "MLE");
}

#[test]
fn an_unknown_back_end_is_refused() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("a", "n");
    let refused = Outcome::of(workspace.command("run").env("GAVEL_BACKEND", "bsd"));
    refused.code(2).warns("GAVEL_BACKEND is `bsd`").warns("set it to `portable`");
}
