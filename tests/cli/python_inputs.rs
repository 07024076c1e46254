//! All that a Python verdict depends on beside the source: the interpreter, variables and other modules.

use std::fs;
use std::process::Command;

use crate::support::{Outcome, Workspace, python, utf16};

/// A script's body that starts the tests' interpreter with more flags.
fn python_with(flags: &str) -> String {
    format!("exec '{}' {flags} \"$@\"", python().display())
}

/// A function, a program and a dialogue, each with a right variant `a.py`.
fn each_kind() -> Workspace {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let case = "[[case]]\ninput = ''\nexpected = ''";
    workspace.variant("a.py", "def f(n):\n    return n");
    workspace.file("cases/q/problem.toml", case).file("solutions/q/a.py", "");
    workspace.file("cases/r/problem.toml", format!("[check]\ninteractor = 'i.rs'\n{case}"));
    workspace.file("cases/r/i.rs", "fn main() {}").file("solutions/r/a.py", "");
    workspace
}

#[test]
fn an_interpreter_that_breaks_after_a_build_is_an_error() {
    needs!("python3");
    let workspace = each_kind();
    workspace.file("gavel.toml", "[python]\ninterpreter = 'bin/wrapper'");
    workspace.script("bin/wrapper", "exec \"$(dirname \"$0\")/real\" \"$@\"");
    workspace.script("bin/real", &python_with(""));
    workspace.json("run").code(0).verdicts("a.py", "AC AC AC");

    for (body, said) in [
        ("echo 'libpython is gone' >&2; exit 127", "libpython is gone"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("true", "does not run Python code"),
        ("echo 'Python 3 8 ()'", "is Python 3.8; gavel needs 3.9 or later"),
    ] {
        workspace.script("bin/real", body);
        workspace.json("run").code(2).verdicts("a.py", "").warns(said).warns("`interpreter`");
    }

    fs::remove_file(workspace.path("bin/wrapper")).unwrap();
    workspace.json("run").code(2).verdicts("a.py", "").warns("was not found");
}

/// It compiles, with a warning.
const DOUBTFUL: &str = "def f(n):\n    assert (n, 'always true')\n    return n";

#[test]
fn a_build_is_not_trusted_under_another_interpreter_or_other_variables() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("a.py", DOUBTFUL).json("run").verdicts("a.py", "AC");
    let mut command = workspace.command("run --format json");
    Outcome::of(command.env("PYTHONWARNINGS", "error::SyntaxWarning")).verdicts("a.py", "CE");

    workspace.file("gavel.toml", "[python]\ninterpreter = 'bin/wrapper'");
    workspace.script("bin/wrapper", "exec \"$(dirname \"$0\")/real\" \"$@\"");
    for (flags, verdict) in [("", "AC"), ("-W error::SyntaxWarning", "CE")] {
        workspace.script("bin/real", &python_with(flags));
        workspace.json("run").verdicts("a.py", verdict);
    }
}

#[test]
fn a_shim_is_asked_again_when_another_version_is_installed() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("a.py", "def f(n):\n    return n - sys.flags.optimize");
    workspace.file("gavel.toml", "[python]\ninterpreter = 'pyenv/shims/python3'");
    let latest = "ls -d \"$(dirname \"$0\")\"/../versions/*/python3 | tail -1";
    workspace.script("pyenv/shims/python3", latest);

    workspace.script("pyenv/versions/1/python3", &python_with(""));
    workspace.json("run").verdicts("a.py", "AC");
    workspace.script("pyenv/versions/2/python3", &python_with("-O"));
    workspace.json("run").verdicts("a.py", "WA");
}

#[test]
fn a_helper_is_read_afresh_whatever_is_compiled_beside_it() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("a.py", "import _near, far\ndef f(n):\n    return _near.VALUE * far.VALUE");
    let run = || Outcome::of(workspace.command("run --format json").env("PYTHONPATH", "lib"));

    let helpers = ["solutions/p/_near.py", "lib/far.py"];
    for helper in helpers {
        let file = workspace.file(helper, "VALUE = 1").path(helper);
        Outcome::of(Command::new(python()).args(["-m", "py_compile"]).arg(file)).code(0);
    }
    run().verdicts("a.py", "AC");

    // An edit that keeps the size and the second leaves the .pyc looking valid.
    for helper in helpers {
        let file = fs::File::open(workspace.path(helper)).unwrap();
        let compiled_from = file.metadata().unwrap().modified().unwrap();
        workspace.file(helper, "VALUE = 2");
        file.set_modified(compiled_from).unwrap();
        run().verdicts("a.py", "WA");
        workspace.file(helper, "VALUE = 1");
    }
}

#[test]
fn variables_meant_for_a_terminal_change_no_verdict() {
    needs!("python3");
    let workspace = each_kind();
    workspace.file("solutions/q/a.py", "raise SystemExit(0)");
    let mut command = workspace.command("run --format json");
    command.env("PYTHONINSPECT", "1").env("PYTHONUNBUFFERED", "1").env("PYTHONSAFEPATH", "1");
    Outcome::of(&mut command).code(0).verdicts("a.py", "AC AC AC");
}

#[test]
fn a_variant_does_not_hide_the_module_that_it_is_named_for() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let using = |name: &str| format!("from {name} import same\ndef f(n):\n    return same(n)");
    let reach = "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/../../far')\n";
    workspace.file("lib/forest.py", "same = int").file("far/sieve.py", "same = int");
    workspace
        .variant("forest.py", using("forest"))
        .variant("sibling.py", using("forest"))
        .variant("sieve.py", reach.to_owned() + &using("sieve"))
        .variant("graphlib.py", "from graphlib import CycleError\ndef f(n):\n    return n");
    Outcome::of(workspace.command("run").env("PYTHONPATH", "lib")).code(0).says("ok: 4 solutions");
}

#[test]
fn a_source_can_read_itself_in_any_encoding() {
    needs!("python3");
    let source = "import inspect\r\ndef f(n):\r\n    return inspect.getsource(f).count('é')\r\n";
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("marked.py", format!("\u{feff}{source}")).variant("wide.py", utf16(source));
    workspace.run("run").code(0).says("ok: 2 solutions");
}
