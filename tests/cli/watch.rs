//! `gavel run --watch`

use std::io::Write;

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

/// Saves a file in one step, so that no run sees half of it.
fn save(workspace: &Workspace, path: &str, text: &str) {
    let file = workspace.path(path);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::rename(workspace.file(".saving", text).path(".saving"), file).unwrap();
}

#[test]
fn follows_python_imports_out_of_the_workspaces_folders() {
    needs!("python3");
    let reach = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../../lib')\n";
    let workspace = Workspace::numbers(&[(1, 1)], "[limits]\ntime = 60");
    workspace
        .variant("a.py", format!("{reach}def f(n):\n    import outer\n    return outer.VALUE"));
    workspace
        .file(
            "cases/q/problem.toml",
            "[check]\nchecker = 'c.py'\n[[case]]\ninput = ''\nexpected = ''",
        )
        .file("cases/q/c.py", format!("{reach}sys.path.append(sys.path[-1] + '2')\nimport rule"))
        .file("solutions/q/b.py", "")
        .file("lib2/rule.py", "");
    let mut gavel = Running::start(&mut workspace.command("run --watch"));
    assert!(gavel.until(IDLE).contains("No module named 'outer'"));

    // Neither the module nor its folder was there.
    save(&workspace, "lib/outer.py", "from inner import VALUE");
    assert!(gavel.until(IDLE).contains("No module named 'inner'"));
    save(&workspace, "lib/inner.py", "VALUE = (");
    assert!(gavel.until(IDLE).contains("SyntaxError"));
    save(&workspace, "lib/inner.py", "VALUE = 1");
    assert!(gavel.until(IDLE).contains("ok: 1 solution"));

    // What Python and numba leave beside a file starts no run.
    workspace.file("solutions/p/__pycache__/a.f-1.nbi", "");
    save(&workspace, "lib2/rule.py", "raise SystemExit(1)");
    let report = gavel.until(IDLE);
    assert!(report.contains("WA b.py") && !report.contains("a.py"), "{report}");
}

#[test]
fn sees_a_change_that_sends_no_event() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("a", "include!(\"../../lib/value.rs\")").file("lib/value.rs", "1");

    // A write through a hard link is reported only to the folder of that link, which is not watched.
    let elsewhere = workspace.file("elsewhere/.keep", "").path("elsewhere");
    for (file, link) in [("cases/p/problem.toml", "problem"), ("lib/value.rs", "value")] {
        std::fs::hard_link(workspace.path(file), elsewhere.join(link)).unwrap();
    }
    let overwrite = |link: &str, text: String| {
        let file = std::fs::File::options().write(true).open(elsewhere.join(link));
        file.unwrap().write_all(text.as_bytes()).unwrap();
    };

    let mut gavel = Running::start(&mut workspace.command("run --watch"));
    assert!(gavel.until(IDLE).contains("ok: 1 solution"));
    overwrite("value", "2".to_owned());
    assert!(gavel.until(IDLE).contains("WA a.rs"));
    overwrite("problem", workspace.read("cases/p/problem.toml").replace("ed = 1", "ed = 2"));
    assert!(gavel.until(IDLE).contains("ok: 1 solution"));
}
