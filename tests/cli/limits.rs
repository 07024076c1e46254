//! What any solution can do to a judge, for functions and for programs alike.

use crate::support::{Running, Workspace, eventually, is_alive, is_portable, pid_in};

/// The same body as a function and as a program, each in a problem whose one case turns 1 into 1.
fn both(limits: &str, body: &str) -> [Workspace; 2] {
    let function = Workspace::numbers(&[(1, 1)], &format!("[limits]\n{limits}"));
    let program =
        Workspace::with(&format!("[limits]\n{limits}\n[[case]]\ninput = '1'\nexpected = '1'\n"));
    function.function("a", body);
    program.variant("a.rs", format!("fn f(n: i32) -> i32 {{\n{body}\n}}\nfn main() {{ println!(\"{{}}\", f(std::hint::black_box(1))); }}"));
    [function, program]
}

fn verdict(limits: &str, body: &str, verdict: &str) -> [serde_json::Value; 2] {
    both(limits, body)
        .map(|workspace| workspace.json("run").verdicts("a.rs", verdict).results("a.rs").remove(0))
}

#[test]
fn an_endless_loop_and_an_endless_sleep_are_tle() {
    for result in verdict("time = '200ms'", "loop { std::hint::black_box(n); }", "TLE") {
        assert!((200.0..1000.0).contains(&result["time_ms"].as_f64().unwrap()));
    }
    verdict("time = '100ms'", "loop { std::thread::park(); }", "TLE");
}

#[test]
fn touching_too_much_memory_is_mle_and_reserving_it_is_not() {
    for result in
        verdict("time = 20", "std::hint::black_box(vec![n as u8; 1 << 30])[0].into()", "MLE")
    {
        assert!(result["memory_kib"].as_u64().unwrap() < 512 << 10, "{result}");
    }
    verdict("", "std::hint::black_box(Vec::<u8>::with_capacity(1 << 30)); n", "AC");
    verdict("", "std::hint::black_box(Vec::<u8>::with_capacity(1 << 60)); n", "MLE");
}

#[test]
fn the_judges_own_memory_is_not_the_solutions() {
    // Well above the few MB that a program takes over from its keeper, and well below the ballast.
    for workspace in both("memory = 16", "n") {
        let ballast = "[[case]]\ninput = '1'\nnote = '".to_owned() + &"x".repeat(40 << 20) + "'";
        workspace.file("cases/p/ballast.toml", ballast).json("run -c problem").code(0);
    }
}

#[test]
fn printing_without_end_is_ole() {
    verdict("output = '1MB'\ntime = 20", "loop { println!(\"{n:1000}\"); }", "OLE");
    verdict(
        "output = '1MB'\ntime = 20",
        "loop { eprint!(\"{}\", n.to_string().repeat(1000)); }",
        "OLE",
    );
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let deep = "fn down(left: u32) -> u8 { let pad = std::hint::black_box([1u8; 64]); if left == 0 { 1 } else { down(left - 1) & std::hint::black_box(&pad)[9] } }";
    verdict("", &format!("{deep} down(1_000_000).into()"), "AC");
    verdict("memory = 32", &format!("{deep} down(u32::MAX).into()"), "MLE");
}

#[test]
fn a_child_that_outlives_the_solution_is_not_waited_for_and_is_gone() {
    let place = Workspace::new();
    // Only Linux's back end can follow a process that leaves its group.
    let starts = ["sleep 600", "setsid sleep 600 >/dev/null 2>&1"];
    for start in &starts[..if is_portable() { 1 } else { 2 }] {
        let script = format!("{start} & echo $! > '{}'", place.path("pid").display());
        for workspace in both(
            "",
            &format!(
                "std::process::Command::new(\"sh\").args([\"-c\", {script:?}]).status().unwrap(); n"
            ),
        ) {
            workspace.run("run").code(0);
            assert!(!is_alive(pid_in(&place.path("pid"))));
        }
    }
}

#[test]
fn prints_are_shown_with_their_own_case_alone() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 0), (3, 3)], "");
    workspace.function("a", "print!(\"out{n}\"); eprintln!(\"err{n}\"); n");
    workspace
        .run("run -j 1")
        .code(1)
        .says("out2")
        .says("err2")
        .omits("out1")
        .omits("err3")
        .says("2/3");
}

#[test]
fn a_panic_is_shown_whole_with_the_users_line() {
    for workspace in both("", "\npanic!(\"first\\nsecond {n}\")") {
        workspace
            .run("run")
            .code(1)
            .says("RE a.rs")
            .says("solutions/p/a.rs:3:1")
            .says("first")
            .says("second 1");
    }
    for workspace in both("", "(0..9).step_by(n as usize - 1).count() as i32") {
        workspace.run("run").code(1).says("the panic comes from solutions/p/a.rs:2");
    }
    verdict("", "std::process::abort()", "RE");
    let [function, _] = both("", "std::process::exit(0)");
    function.run("run").code(1).says("exited without returning an answer");
}

#[test]
fn state_leaks_only_in_a_shared_process_which_names_the_cause() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 2), (3, 0)], "");
    workspace.function("a", "static mut CALLS: i32 = 0; unsafe { CALLS += 1; n * CALLS }");
    workspace.json("run").verdicts("a.rs", "AC AC WA");
    let results =
        workspace.json("run --shared-process").code(1).verdicts("a.rs", "AC WA WA").results("a.rs");
    assert_eq!(
        [1, 2].map(|at| results[at]["message"].as_str().unwrap().contains("leaking between cases")),
        [true, false]
    );
}

#[test]
fn no_case_finds_anothers_files() {
    for workspace in both("", "std::fs::File::create_new(\"mine\").unwrap(); n") {
        let manifest = workspace.read("cases/p/problem.toml");
        workspace
            .file("cases/p/more.toml", manifest[manifest.find("[[case]]").unwrap()..].repeat(2));
        workspace.json("run -j 1").verdicts("a.rs", "AC AC AC");
    }
}

#[test]
fn a_borderline_time_out_is_run_again() {
    let place = Workspace::new();
    let first_time = format!("std::fs::File::create_new({:?}).is_ok()", place.path("once"));
    let spin = "unsafe extern \"C\" { safe fn clock() -> i64; } while slow && clock() < 560_000 {}";
    for workspace in both("time = '500ms'", &format!("let slow = {first_time}; {spin} n")) {
        workspace.json("run").code(0);
        std::fs::remove_file(place.path("once")).unwrap();
    }
}

#[test]
fn a_build_has_a_time_limit() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.file("gavel.toml", "[limits]\nbuild_time = '1s'");
    workspace.function("a", "#[allow(long_running_const_eval)] const NEVER: i32 = loop {}; NEVER");
    workspace.json("run").code(1).verdicts("a.rs", "CE").says("the build exceeded its time limit");
}

#[test]
fn nothing_is_left_running_after_ctrl_c_or_a_kill() {
    let workspace = Workspace::numbers(&[(0, 0), (1, 1), (2, 2)], "[limits]\ntime = 600");
    let file = workspace.path("pid");
    workspace.function("a", &format!("if n == 0 {{ return 0; }} std::fs::write(format!(\"{}{{n}}\"), std::process::id().to_string()).unwrap(); loop {{}}", file.display()));
    for is_killed in [false, true] {
        let mut gavel = Running::start(&mut workspace.command("run -j 2"));
        let pids = ["pid1", "pid2"].map(|name| pid_in(&workspace.path(name)));
        if is_killed {
            gavel.child.kill().unwrap();
            assert!(eventually(|| !pids.into_iter().any(is_alive)));
        } else {
            assert_eq!(gavel.interrupt(), Some(130));
            assert!(
                gavel.until("interrupted").contains("2 not run") && !pids.into_iter().any(is_alive)
            );
        }
        ["pid1", "pid2"]
            .iter()
            .for_each(|name| std::fs::remove_file(workspace.path(name)).unwrap());
    }
}
