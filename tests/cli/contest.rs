//! Stdin/stdout problems.

use std::process::Command;

use crate::support::{Outcome, Workspace, python, utf16};

pub const CAT: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// Judges `output` against `expected`, both as TOML writes them inside double quotes.
fn compare(check: &str, expected: &str, output: &str) -> crate::support::Outcome {
    let workspace = Workspace::with(&format!(
        "[check]\n{check}\n[[case]]\ninput = \"{output}\"\nexpected = \"{expected}\""
    ));
    workspace.variant("cat.rs", CAT).run("run")
}

#[test]
fn tokens_lines_and_bytes() {
    for mode in ["tokens", "lines", "exact"] {
        compare(&format!("mode = '{mode}'"), r"1\n", r"1\r\n").code(0);
        compare(&format!("mode = '{mode}'"), r"1\r\n", r"1\n").code(0);
    }
    compare("", "", r"\n").code(0);
    compare("", "1 1 2", r"1\n1\u000b2\n").code(0);
    compare("mode = 'lines'", "1 1 2", r"1\n1\n2\n")
        .code(1)
        .says("line 1: expected the white space \" \", got the white space \"\\n\"");
    compare("mode = 'lines'", r"a b\nc", r"a b \t\nc\n\n").code(0);
    compare("mode = 'exact'", r"a\n", r"a \n").code(1).says("a·");
    compare("", r"1\n2\n", r"1\n")
        .code(1)
        .says("line 2, token 1: expected `2`, got the end of the output");
    compare("", r"1\n", r"1\n\u0000\u0000").code(1).says(r"got `\0\0`");
}

#[test]
fn floats_and_letter_case() {
    compare("", "1.0", "1.00").code(1).says("set `tolerance`");
    compare("", "YES", "yes").code(1).says("ignore_case");
    compare("ignore_case = true", "YES", "yes").code(0);
    compare("tolerance = 1e-6", "1.5 2000000 0", "+15e-1 2000001. -.0000001").code(0);
    for bad in ["nan", "inf", "1.51", "0x1.8p0", "1.5x"] {
        compare("tolerance = 1e-6", "1.5", bad).code(1);
    }
}

#[test]
fn files_are_bytes_and_answers_are_read_as_the_text_that_they_are() {
    let workspace = Workspace::with("");
    workspace
        .variant("cat.rs", CAT)
        .file("cases/p/a/1.in", b"\xff\0\r\n\xfe")
        .file("cases/p/a/1.out", b"\xff\0\r\n\xfe");
    workspace
        .file("cases/p/b.in", "é 1\n")
        .file("cases/p/b.ans", utf16("é 1\r\n"))
        .file("cases/p/b.out", "ignored");
    workspace.file("cases/p/c.IN", "\u{feff}1\r\n").file("cases/p/c.out", "\u{feff}1\n");
    workspace.json("run").code(0).verdicts("cat.rs", "AC AC AC");
    workspace
        .file("cases/p/d.in", b"1\xff")
        .file("cases/p/d.ans", "1")
        .run("run -c d")
        .code(1)
        .says(r"got `1\xff`");
    workspace
        .file("cases/p/e.out", "")
        .run("run")
        .code(2)
        .warns("cases/p/e.out is an answer with no input");
}

#[test]
fn one_wrong_token_among_millions_of_lines_is_shown_in_place() {
    let workspace = Workspace::with("");
    let lines = |middle: &str| format!("{0}{middle}\n{0}", "12 34\n".repeat(1_000_000));
    workspace
        .variant("cat.rs", CAT)
        .file("cases/p/1.in", lines("12 35"))
        .file("cases/p/1.ans", lines("12 34"));
    workspace
        .run("run")
        .code(1)
        .says("line 1000001, token 2: expected `34`, got `35`")
        .says("+ 1000001 | 12 35\n");
}

#[test]
fn bless_writes_answer_files() {
    let workspace = Workspace::with("reference = 'cat'\n[[case]]\ninput = \"a'''\\nb\\n\"");
    workspace.variant("cat.rs", CAT).file("cases/p/1.in", "x\n").run("run --bless").code(0);
    assert_eq!(workspace.read("cases/p/1.ans"), "x\n");
    workspace.json("run").code(0).verdicts("cat.rs", "AC AC");
}

#[test]
fn python_programs_behave_as_under_the_interpreter() {
    needs!("python3");
    let workspace = Workspace::with(
        "[[case]]\ninput = \"1 2\\n\"\nexpected = '3'\n[[case]]\ninput = \"2 2\\n\"\nexpected = '4'",
    );
    let right = [
        "print(sum(map(int, input().split())))\nexit()",
        "print(sum(map(int, open(0).read().split())))",
        "import os, sys\nos.write(1, b'%d' % sum(map(int, sys.stdin.buffer.read().split())))",
        "import threading\nthreading.Thread(target=lambda: print(sum(map(int, input().split())))).start()",
        "import atexit\nif __name__ == '__main__':\n    atexit.register(print, sum(map(int, input().split())))",
        "import os\nout = open(1, 'w')\nout.write(str(sum(map(int, os.read(0, os.fstat(0).st_size).split()))))",
        "class Io:\n    out = open(1, 'w')\nIo.out.write(str(sum(map(int, input().split()))))",
        "import sys\nclass Out:\n    def __del__(self):\n        sys.stdout.write(self.text)\nout = Out()\nout.text = str(sum(map(int, input().split())))",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(sum(map(int, input().split())))",
        "import codecs, sys\nsys.stdout = codecs.getwriter('utf-8')(sys.stdout.detach())\nprint(sum(map(int, input().split())))",
        "import sys\n__builtins__.print(sum(map(int, input().split())))\ndel sys.stdout",
        "import ctypes\nctypes.CDLL(None).printf(b'%d', sum(map(int, input().split())))",
        "from sys import *\nassert (stdin.mode, stdout.mode, stdin.name) == ('r', 'w', '<stdin>')\nprint(sum(map(int, input().split())))",
        "import sys\nf = lambda n: n and f(n - 1)\nf(997)\nsys.setrecursionlimit(sys.getrecursionlimit() + 103)\nprint(f(1100) + sum(map(int, input().split())))\nsys.setrecursionlimit(2**31 - 1)",
    ];
    // PyPy runs no `__del__` as it exits, and its recursion limit is only roughly a number of calls.
    let version = Outcome::of(Command::new(python()).arg("-V"));
    let is_pypy = version.out.contains("PyPy");
    let too_deep = if is_pypy { 1_000_000 } else { 1010 };
    for (at, source) in right.iter().enumerate() {
        if !(is_pypy && source.contains("__del__")) {
            workspace.variant(&format!("{at}.py"), source);
        }
    }
    workspace.run("run").code(0);
    workspace
        .variant("exits.py", "print(3)\nraise SystemExit(3)")
        .variant("raises.py", "\n1 / 0")
        .variant("deep.py", format!("f = lambda n: n and f(n - 1)\nprint(f({too_deep}) + 3)"))
        .variant("spins.py", "while True: print('x' * 9999)");
    workspace
        .json("run -s exits -s raises -s deep -s spins -c 1")
        .verdicts("deep.py", "RE")
        .verdicts("exits.py", "RE")
        .verdicts("spins.py", "OLE")
        .says("solutions/p/raises.py\\\", line 2");
}

#[test]
fn a_bad_flag_is_an_error_and_no_verdict() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("same", "n").file("gavel.toml", "[rust]\nflags = ['-Cbogus']");
    workspace.json("run").code(2).verdicts("same.rs", "").warns("bogus").warns("gavel.toml");
    workspace.function("same", "m").file("gavel.toml", "[rust]\nflags = ['-Copt-level=1']");
    workspace.json("run").code(1).verdicts("same.rs", "CE");
    needs!("g++");
    workspace.variant("a.cpp", "int g(int);\nint f(int n) { return g(n); }");
    for flag in ["--bogus", "-lbogus"] {
        workspace.file("gavel.toml", format!("[cpp]\nflags = ['{flag}']"));
        workspace.json("run -s a").code(2).verdicts("a.cpp", "").warns("bogus");
    }
    workspace.file("gavel.toml", "[cpp]\nflags = ['-lm']");
    workspace.json("run -s a").code(1).verdicts("a.cpp", "CE");
}

#[test]
fn c_and_cpp_take_flags_from_the_settings() {
    needs!("g++", "gcc");
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '3'");
    workspace.file("gavel.toml", "[cpp]\nflags = ['-DN=3']\n[c]\nflags = ['-DN=9']");
    workspace.variant("a.cpp", "#include <cstdio>\nint main() { printf(\"%d\", N); }");
    workspace.variant("a.c", "#include <math.h>\n#include <stdio.h>\nvolatile double n = N;\nint main() { printf(\"%g\", sqrt(n)); }").run("run").code(0);
    workspace
        .file("gavel.toml", "[cpp]\nflags = ['-DN=4']")
        .json("run")
        .verdicts("a.cpp", "WA")
        .verdicts("a.c", "CE")
        .says("solutions/p/a.c:3");
}

#[test]
fn java_is_added_as_the_manual_says() {
    needs!("javac");
    let workspace = Workspace::with("[limits]\ntime = 10\n[[case]]\ninput = '20'\nexpected = '40'");
    let manual = include_str!("../../docs/languages.md");
    workspace.file(
        "gavel.toml",
        manual
            .split("```")
            .find(|block| block.contains("[language.java]"))
            .unwrap()
            .trim_start_matches("toml"),
    );
    let class =
        |body| format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}");
    workspace.variant(
        "twice.java",
        class("System.out.println(2 * new java.util.Scanner(System.in).nextInt());"),
    );
    workspace
        .variant("draft.java", class("nope"))
        .variant("hog.java", class("System.out.println(new long[1 << 28].length);"));
    workspace
        .json("run")
        .verdicts("twice.java", "AC")
        .verdicts("hog.java", "MLE")
        .verdicts("draft.java", "CE")
        .says("solutions/p/draft.java:1");
}

#[test]
fn crates_are_built_for_both_kinds_and_again_when_they_change() {
    let workspace = Workspace::numbers(&[(2, 4)], "");
    workspace
        .file("gavel.toml", "[rust.crates]\nmy-lib = { path = 'lib' }")
        .file("lib/Cargo.toml", "[package]\nname = 'my-lib'\nedition = '2021'");
    workspace
        .file("lib/src/lib.rs", "pub fn twice(n: i32) -> i32 { 2 * n }")
        .function("a", "my_lib::twice(n)");
    workspace
        .file("cases/q/problem.toml", "[[case]]\ninput = ''\nexpected = '4'")
        .file("solutions/q/b.rs", "fn main() { print!(\"{}\", my_lib::twice(2)) }");
    workspace.run("run").code(0);
    workspace
        .file("lib/src/lib.rs", "pub fn twice(n: i32) -> i32 { 3 * n }")
        .json("run")
        .verdicts("a.rs", "WA")
        .verdicts("b.rs", "WA");
}

#[test]
fn damaged_utf_16_is_an_error_and_no_verdict() {
    let half_a_pair = [utf16("a"), vec![0x00, 0xd8, b'\n', 0x00]].concat();
    let workspace = Workspace::with("");
    workspace.variant("cat.rs", CAT).file("cases/p/1.in", &half_a_pair).file("cases/p/1.out", "a");
    workspace.run("run").code(2).warns("1.in: it is damaged UTF-16").omits("WA");

    workspace.file("cases/p/1.in", "a").variant("cat.rs", &half_a_pair);
    workspace.run("run").code(2).warns("cat.rs: it is damaged UTF-16").omits("CE");
}
