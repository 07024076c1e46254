//! Whatever a build depends on, a change to it is never answered from the cache.

use crate::support::{Outcome, Running, Workspace};
use crate::tools::{cxx, find};

/// A program that must print 1, under these `flags` for C++.
fn program(flags: &str, source: &str) -> Workspace {
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '1'");
    workspace.file("gavel.toml", format!("[cpp]\nflags = {flags}")).variant("a.cpp", source);
    workspace
}

/// Has `set` make the value 1, then 2, then 1, and sees each in the verdict.
#[track_caller]
fn follows(workspace: &Workspace, variant: &str, set: impl Fn(i32)) {
    for (value, verdict) in [(1, "AC"), (2, "WA"), (1, "AC")] {
        set(value);
        // A declared WA is not looked into, which saves a checked build.
        let manifest = workspace.read("cases/p/problem.toml");
        workspace
            .file("cases/p/problem.toml", format!("{manifest}\n[expect]\n'{variant}' = ['WA']"));
        workspace.json("run").verdicts(variant, verdict);
        workspace.file("cases/p/problem.toml", manifest);
    }
}

const PRINTS_VALUE: &str =
    "#include <cstdio>\nint value();\nint main() { printf(\"%d\", value()); }";

#[test]
fn cpp_follows_a_second_source_and_its_header() {
    needs!("g++");
    let workspace = program("['lib/value.cpp']", PRINTS_VALUE);
    follows(&workspace, "a.cpp", |value| {
        workspace.file("lib/value.cpp", format!("int value() {{ return {value}; }}"));
    });

    workspace.file("lib/value.cpp", "#include \"v.h\"\nint value() { return V; }");
    follows(&workspace, "a.cpp", |value| {
        _ = workspace.file("lib/v.h", format!("#define V {value}"))
    });

    // Its errors are no variant's.
    workspace.file("lib/v.h", "").json("run").code(2).verdicts("a.cpp", "").warns("lib/value.cpp");
}

#[test]
fn cpp_functions_take_further_sources_and_forced_headers() {
    needs!("g++");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.file("gavel.toml", "[cpp]\nflags = ['-include', 'lib/v.h', '@more flags']");
    workspace
        .file("more flags", "'lib/one.cpp' -lm")
        .file("lib/one.cpp", "int one() { return 1; }");
    workspace.variant("a.cpp", "int one();\nint f(int) { return one() * value(); }");
    follows(&workspace, "a.cpp", |value| {
        workspace.file("lib/v.h", format!("inline int value() {{ return {value}; }}"));
    });

    workspace.file("more flags", "@'more flags'").run("run").code(2).warns("names itself");
}

#[test]
fn cpp_follows_a_library_however_it_is_named() {
    needs!("g++", "ar");
    let ways = [
        ("['my lib/libv.a']", "rcs"),
        ("['-Lmy lib', '-lv']", "rcs"),
        ("['-Wl,-L,my lib', '-lv', '-fuse-ld=bfd']", "rcs"),
        ("['my lib/libv.a']", "rcsT"),
        ("['my lib/libv.a', '-fuse-ld=bfd']", "rcsT"),
    ];
    for (flags, mode) in ways {
        let workspace = program(flags, PRINTS_VALUE);
        follows(&workspace, "a.cpp", |value| {
            workspace.file("my lib/v.cpp", format!("int value() {{ return {value}; }}"));
            // A thin archive only names its members, so it need not be made again.
            let is_made = mode.ends_with('T') && workspace.path("my lib/libv.a").exists();
            let archive = if is_made { String::new() } else { format!("&& ar {mode} libv.a v.o") };
            workspace.shell(&format!("cd 'my lib' && g++ -c v.cpp {archive}"));
        });
    }
}

#[test]
fn cpp_sees_a_library_that_comes_to_hide_another() {
    needs!("g++", "ar");
    let workspace = program("['-Lfirst', '-Lsecond', '-lv']", PRINTS_VALUE);
    for (folder, value, verdict) in [("second", 2, "WA"), ("first", 1, "AC")] {
        workspace.file(&format!("{folder}/v.cpp"), format!("int value() {{ return {value}; }}"));
        workspace.shell(&format!("cd {folder} && g++ -c v.cpp && ar rcs libv.a v.o"));
        workspace.json("run").verdicts("a.cpp", verdict);
    }
}

#[test]
fn cpp_follows_the_users_own_header_of_everything() {
    needs!("g++");
    // It has no guard, so it must go in once.
    let header = |value| format!("#include <cstdio>\nint value() {{ return {value}; }}");
    let source = "#include <bits/stdc++.h>\nint main() { printf(\"%d\", value()); }";
    let workspace = program("['-Ilib']", source);
    workspace.json("run").verdicts("a.cpp", "CE");
    follows(&workspace, "a.cpp", |value| _ = workspace.file("lib/bits/stdc++.h", header(value)));

    for start in ["", "#include <bits/stdc++.h>\n"] {
        let workspace = Workspace::numbers(&[(1, 1)], "");
        workspace.file("gavel.toml", "[cpp]\nflags = ['-Ilib']");
        workspace.variant("a.cpp", format!("{start}int f(int) {{ return vector{{value()}}[0]; }}"));
        follows(&workspace, "a.cpp", |value| {
            _ = workspace.file("lib/bits/stdc++.h", header(value))
        });
    }
}

#[test]
fn cpp_sees_a_header_that_was_looked_for_in_vain() {
    needs!("g++");
    let choice = |test: &str| format!("#if {test}\n#define V 1\n#else\n#define V 2\n#endif\n");
    let places = [
        (choice("__has_include(\"new.h\")"), "solutions/p/new.h"),
        (choice("__has_include (<deep/new.h>)"), "lib/deep/new.h"),
        (format!("#define NAME \"new.h\"\n{}", choice("__has_include(NAME)")), "solutions/p/new.h"),
        ("#include \"../../other/asks.h\"\n".to_owned(), "other/new.h"),
        ("#define NAME \"v.h\"\n#include NAME\n".to_owned(), "solutions/p/v.h"),
        // One that the standard library includes in its turn.
        ("#ifndef V\n#define V 2\n#endif\n".to_owned(), "lib/stdio.h"),
    ];
    for (start, new_file) in places {
        let source = format!("#include <cstdio>\n{start}int main() {{ printf(\"%d\", V); }}");
        let workspace = program("['-Ilib']", &source);
        workspace
            .file("other/asks.h", choice("__has_include(\"new.h\")"))
            .file("lib/v.h", "#define V 2");
        follows(&workspace, "a.cpp", |value| match value {
            1 => _ = workspace.file(new_file, "#include_next <stdio.h>\n#define V 1\n"),
            _ => std::fs::remove_file(workspace.path(new_file)).unwrap(),
        });
    }
}

#[test]
fn cpp_is_built_once_while_nothing_changes_even_behind_a_wrapper() {
    needs!("g++");
    let source = "#include <cstdio>\n#include <v.h>\nint main() { printf(\"%d\", V * W); }";
    let workspace = program("['-Ilib', '-Llib']\ncompiler = './wrapper'", source);
    let real = find(&cxx()).unwrap_or_else(|| cxx().into());
    let script = format!(
        "case \"$*\" in --version) exec cat version;; *program*) echo >> builds;; esac\n\
         exec '{}' -DW=$(cat version) \"$@\"",
        real.display()
    );
    workspace.file("lib/v.h", "#define V 1").file("version", "1").script("wrapper", &script);
    std::thread::sleep(std::time::Duration::from_millis(20));

    for unrelated in ["solutions/p/_notes.h", "solutions/p/_more.h"] {
        workspace.json("run").verdicts("a.cpp", "AC");
        workspace.file(unrelated, "");
    }
    assert_eq!(workspace.read("builds"), "\n");

    follows(&workspace, "a.cpp", |value| _ = workspace.file("version", value.to_string()));
}

#[test]
fn an_added_language_is_built_again_unless_its_inputs_are_declared() {
    needs!("gcc");
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '1'");
    workspace.variant("a.x", "#include <stdio.h>\n#include <v.h>\nint main() { puts(V); }");
    let build = format!(
        "cd '{}'; echo >> builds; gcc -Ilib -xc \"$0\" -o \"$1\"",
        workspace.path("").display()
    );
    let language = format!(
        "[language.x]\nbuild = ['sh', '-c', {build:?}, '{{source}}', '{{program}}']\nrun = ['{{program}}']\n"
    );
    let set = |value| _ = workspace.file("lib/v.h", format!("#define V \"{value}\""));

    follows(workspace.file("gavel.toml", &language), "a.x", set);
    follows(workspace.file("gavel.toml", language + "inputs = ['lib']"), "a.x", set);
    workspace.run("run").code(0);
    workspace.file("builds", "").run("run").code(0);
    assert_eq!(workspace.read("builds"), "");
}

#[test]
fn rust_follows_variables_and_libraries() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("a", "option_env!(\"GAVEL_VALUE\").map_or(0, str::len) as i32");
    for (value, verdict) in [("x", "AC"), ("xx", "WA")] {
        let mut command = workspace.command("run --format json");
        Outcome::of(command.env("GAVEL_VALUE", value)).verdicts("a.rs", verdict);
    }

    for flags in ["['--extern', 'v=lib/libv.rlib']", "['-Llib', '--extern=v']"] {
        workspace.function("a", "v::V").file("gavel.toml", format!("[rust]\nflags = {flags}"));
        follows(&workspace, "a.rs", |value| {
            workspace.file("lib/v.rs", format!("pub const V: i32 = {value};"));
            workspace.shell("cd lib && rustc --crate-type=rlib v.rs");
        });
    }
}

#[test]
fn crates_are_built_for_variants_whatever_cargo_is_set_to() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace
        .file("gavel.toml", "[rust.crates]\nv = { path = 'v' }")
        .file("v/Cargo.toml", "[package]\nname = 'v'\nedition = '2024'")
        .file("v/src/lib.rs", "pub fn one(n: i32) -> i32 { n + i32::MAX + i32::MIN + 1 }")
        .function("a", "v::one(n)");

    let settings = [
        "[profile.release]\npanic = 'abort'\nlto = true\noverflow-checks = true",
        "[build]\nrustflags = ['-Cpanic=abort']\ntarget = 'wasm32-unknown-unknown'",
    ];
    for settings in settings {
        workspace.file(".cargo/config.toml", settings).json("run").verdicts("a.rs", "AC");
    }
}

#[test]
fn watch_runs_when_a_cpp_header_or_a_rust_module_mends_a_first_ce() {
    needs!("g++");
    const IDLE: &str = "watching for changes";
    let source = "#include <cstdio>\n#include \"../../lib/k.h\"\nint main() { printf(\"%d\", K); }";
    let workspace = program("[]", source);
    workspace.file("lib/k.h", "#include \"deep/more.h\"\nint K = 1 +;");
    let mut gavel = Running::start(&mut workspace.command("run --watch"));
    assert!(gavel.until(IDLE).contains("CE a.cpp"));

    workspace.file("lib/deep/more.h", "");
    assert!(gavel.until("lib/k.h:2").contains("CE a.cpp"));
    gavel.until(IDLE);
    workspace.file("lib/k.h", "int K = 1;");
    gavel.until("ok: 1 solution");

    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '1'");
    let source = "#[path = \"../../lib/k.rs\"] mod k;\nfn main() { print!(\"{}\", k::K) }";
    workspace.variant("a.rs", source).file("lib/k.rs", "pub const K");
    let mut gavel = Running::start(&mut workspace.command("run --watch"));
    assert!(gavel.until(IDLE).contains("CE a.rs"));
    workspace.file("lib/k.rs", "pub const K: i32 = 1;");
    gavel.until("ok: 1 solution");
}
