//! A fault of the machine or of the toolchain is never a verdict on a solution.

use crate::support::{Outcome, Workspace};
use crate::tools::{cxx, find};

const PRINTS_ONE: &str = "#include <cstdio>\nint main() { puts(\"1\"); }";

fn program(limits: &str) -> Workspace {
    Workspace::with(&format!("[limits]\n{limits}\n[[case]]\ninput = ''\nexpected = '1'"))
}

/// Makes a source one that is in no cache.
fn fresh(workspace: &Workspace, source: &str) -> String {
    format!("{source}\n// {}\n", workspace.path("").display())
}

#[test]
fn rust_builds_in_a_small_address_space() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("a.rs", fresh(&workspace, "pub fn f(n: i32) -> i32 { n }"));
    workspace.run_under("-v 3500000", "").code(0).verdicts("a.rs", "AC");

    // In this one the compiler cannot even start.
    workspace.variant("a.rs", fresh(&workspace, "pub fn f(n: i32) -> i32 { n * n }"));
    workspace.run_under("-v 200000", "-j 1").code(2).verdicts("a.rs", "");
}

#[test]
fn a_cpp_linker_that_dies_or_fails_is_an_error() {
    needs!("g++");
    for ending in ["kill -SEGV $$", "kill -KILL $$", "exit 1", "echo 'ld: bad day' >&2; exit 1"] {
        let workspace = program("");
        workspace.file("gavel.toml", "[cpp]\nflags = ['-Bbin', '-fuse-ld=bfd']");
        workspace.script("bin/ld.bfd", ending).variant("a.cpp", fresh(&workspace, PRINTS_ONE));
        workspace.json("run").code(2).verdicts("a.cpp", "");
    }
}

#[test]
fn a_rust_linker_that_dies_or_fails_is_an_error() {
    for ending in ["kill -KILL $$", "exit 1"] {
        let workspace = Workspace::numbers(&[(1, 1)], "");
        workspace.script("bin/cc", ending);
        workspace.variant("a.rs", fresh(&workspace, "pub fn f(n: i32) -> i32 { n }"));
        let mut command = workspace.command("run --format json");
        Outcome::of(command.env("PATH", workspace.path_with_bin())).code(2).verdicts("a.rs", "");
    }
}

#[test]
fn a_cpp_compiler_that_crashes_or_lacks_its_library_is_an_error() {
    needs!("g++");
    let real = find(&cxx()).unwrap_or_else(|| cxx().into());
    let crash =
        "echo 'solutions/p/a.cpp:1:1: internal compiler error: Segmentation fault' >&2; exit 1";
    for (on_a_build, more) in [(crash, ""), ("kill -SEGV $$", ""), ("true", "-nostdinc")] {
        let workspace = program("");
        let script = format!(
            "case \"$*\" in *program*) {on_a_build};; esac\nexec '{}' {more} \"$@\"",
            real.display()
        );
        workspace.script("cxx", &script).file("gavel.toml", "[cpp]\ncompiler = './cxx'");
        workspace.variant("a.cpp", PRINTS_ONE).json("run").code(2).verdicts("a.cpp", "");
    }
}

#[test]
fn a_cpp_source_that_only_quotes_such_a_fault_is_ce() {
    needs!("g++");
    let workspace = program("");
    workspace.variant("a.cpp", "#error out of memory\nint n = \"No space left on device\";");
    workspace.variant("b.cpp", "int g();\nint main() { return g(); }");
    workspace.json("run").code(1).verdicts("a.cpp", "CE").verdicts("b.cpp", "CE");

    needs!("python3");
    workspace.variant("c.py", "print('out of memory') 1");
    workspace.json("run -s c").code(1).verdicts("c.py", "CE");
}

#[test]
fn a_cpp_program_that_the_loader_cannot_start_is_not_re() {
    needs!("g++");
    let workspace = program("");
    workspace.file("lib/v.cpp", "int value() { return 1; }");
    workspace.shell("g++ -shared -fPIC lib/v.cpp -o lib/libv.so");
    workspace.file("gavel.toml", "[cpp]\nflags = ['-Llib', '-lv']");
    workspace.variant(
        "a.cpp",
        "#include <cstdio>\nint value();\nint main() { printf(\"%d\", value()); }",
    );
    workspace.json("run").code(2).verdicts("a.cpp", "JE").says("could not start").says("libv.so");
}

#[test]
fn the_shells_limits_are_not_the_problems() {
    needs!("gcc");
    let deep =
        "int down(int n) { volatile char room[99] = {1}; return n ? down(n - 1) * room[0] : 1; }";
    let tries = [
        ("-s 8192", "printf(\"%d\", down(500000));"),
        ("-t 1", "while (clock() < 3 * CLOCKS_PER_SEC / 2) {} puts(\"1\");"),
        (
            "-f 4096",
            "FILE *f = fopen(\"big\", \"w\"); fseek(f, 9 << 20, 0); fputs(\"x\", f); fclose(f); puts(\"1\");",
        ),
    ];
    for (ulimit, body) in tries {
        let workspace = program("time = 20");
        let source =
            format!("#include <stdio.h>\n#include <time.h>\n{deep}\nint main() {{ {body} }}");
        workspace.variant("a.c", source).run("run").code(0);

        let flag = &format!("ulimit {}", &ulimit[..2]);
        workspace.run_under(ulimit, "").code(2).verdicts("a.c", "JE").says(flag);
    }

    let workspace = program("");
    let reserves = "let v = std::hint::black_box(Vec::<u8>::with_capacity(5 << 30)); print!(\"{}\", v.len() + 1)";
    workspace.variant("a.rs", format!("fn main() {{ {reserves} }}"));
    workspace.variant("b.c", "int main() { return *(volatile int *) 0; }");
    workspace.run_under("-v 3500000 -s 8192", "").verdicts("a.rs", "JE").verdicts("b.c", "RE");
    workspace.run_under("-v 3500000", "-s b --checked").code(2).verdicts("b.c", "JE");
}

#[test]
fn threads_that_outlive_main_are_held_to_the_memory_limit() {
    needs!("gcc");
    let source = "#include <pthread.h>
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        void *volatile kept;
        void *fill(void *unused) {
            usleep(50000);
            for (int i = 0; i < 1000; i++) { kept = memset(malloc(1 << 20), 1, 1 << 20); usleep(200); }
            return unused;
        }
        int main() { pthread_t thread; pthread_create(&thread, 0, fill, 0); pthread_exit(0); }";
    let workspace = program("memory = 32\ntime = 20");
    let outcome = workspace.variant("a.c", source).json("run").verdicts("a.c", "MLE");
    let memory = outcome.results("a.c")[0]["memory_kib"].as_u64().unwrap();
    assert!(memory < 500 << 10, "{memory}");
}
