//! `gavel run --watch`

use crate::support::{Running, Workspace, eventually, is_alive, pid_in};

const IDLE: &str = "watching for changes";

#[test]
fn judges_again_only_what_a_save_affects() {
    let workspace = Workspace::numbers(&[(1, 1)], "[limits]\ntime = 600");
    workspace
        .function("first", "n")
        .function("second", "include!(\"../../lib/value.rs\")")
        .file("lib/value.rs", "1");
    workspace
        .file("cases/q/problem.toml", "[[case]]\ninput = ''\nexpected = ''")
        .file("solutions/q/other.rs", "fn main() {}");
    let mut gavel = Running::start(&mut workspace.command("run --watch"));
    assert!(gavel.until(IDLE).contains("ok: 3 solutions"));

    // As an editor saves: to a hidden file that then takes the old one's place.
    let save = |path: &str, text: &str| {
        std::fs::rename(workspace.file(".saving", text).path(".saving"), workspace.path(path))
            .unwrap()
    };
    save("solutions/p/first.rs", "pub fn f(n: i32) -> i32 { 2 }");
    let report = gavel.until(IDLE);
    assert!(
        report.contains("WA first.rs")
            && !report.contains("second.rs")
            && !report.contains("other.rs"),
        "{report}"
    );

    save("solutions/p/third.rs", "pub fn f(");
    assert!(gavel.until(IDLE).contains("CE third.rs"));
    save("lib/value.rs", "5");
    assert!(gavel.until(IDLE).contains("WA second.rs"));
    save("cases/q/more.toml", "[[case");
    assert!(gavel.until(IDLE).contains("cases/q/more.toml:1"));
    save("cases/q/more.toml", "");
    assert!(gavel.until(IDLE).contains("ok: 1 solution"));

    let file = workspace.path("pid");
    save(
        "solutions/p/third.rs",
        &format!(
            "pub fn f(n: i32) -> i32 {{ std::fs::write({file:?}, std::process::id().to_string()).unwrap(); loop {{}} }}"
        ),
    );
    let stale = pid_in(&file);
    save("solutions/p/third.rs", "pub fn f(n: i32) -> i32 { n }");
    assert!(gavel.until(IDLE).contains("ok: 1 solution") && eventually(|| !is_alive(stale)));
    assert_eq!(gavel.interrupt(), Some(130));
}
