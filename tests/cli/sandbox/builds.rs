//! What a build cannot do, and what it still can.

use std::os::unix::fs::symlink;

use super::scene::{Scene, c_program};
use crate::support::Workspace;

#[test]
fn an_include_fetches_no_answer_even_from_an_earlier_build() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let body = "enum {\n#include \"../../cases/p/1.ans\"\n}; puts(\"refused\");";
        scene.workspace.variant("answer.c", c_program(body));
        scene.workspace.variant("other.c", c_program("puts(\"refused\");"));
        scene.workspace.variant("copy.c", "#include \"other.c\"");

        // The second time, the cache has what was built outside. A flag that names the workspace opens no more.
        for flags in ["", "", "'-I.', '-Isolutions/p', '-Icases/p'"] {
            scene.workspace.file("gavel.toml", format!("[c]\nflags = [{flags}]"));
            scene.assert_verdicts("answer.c", "CE", "AC");
            scene.assert_verdicts("copy.c", "CE", "AC");
        }
        scene.run("run -s copy --sandbox").says("gavel help sandbox");
    }
}

#[test]
fn a_named_folder_opens_no_linked_answer_and_no_classmates_file() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let workspace = &scene.workspace;
        workspace.file("gavel.toml", "[c]\nflags = ['-I.']").file("data/2.ans", "refused");
        symlink("../../data/2.ans", workspace.path("cases/p/2.ans")).unwrap();
        workspace.file("cases/p/2.in", "2").file("class/ann.c", c_program("puts(\"refused\");"));
        workspace.file("class/bob.c", "#include \"ann.c\"");
        workspace.file(
            "class/cy.c",
            c_program("enum {\n#include \"data/2.ans\"\n}; puts(\"refused\");"),
        );
        symlink("ann.c", workspace.path("class/dee.c")).unwrap();

        scene.run("run p -s class").code(0);
        scene.run("run p -s class/ann.c --sandbox").code(0);
        scene.run("run p -s class/bob.c --sandbox").code(1).says("CE");
        scene.run("run p -s class/cy.c --sandbox").code(1).says("CE");
        scene.run("run p -s class/dee.c --sandbox").code(2).warns("class/dee.c is a link");
    }
}

#[test]
fn what_a_python_bundle_runs_is_confined() {
    needs_sandbox!("python3");
    let workspace = Workspace::with("[[case]]\ninput = '1'\nexpected = 'the answer'");
    let peek = "import os\nif __file__: os.write(1, b'#' + open('cases/p/problem.toml', 'rb').readlines()[-1] + b'\\n')";
    workspace.variant("a.py", peek).run("bundle solutions/p/a.py").says("#expected");
    workspace
        .file("gavel.toml", "[limits]\nsandbox = true")
        .run("bundle solutions/p/a.py")
        .omits("#expected");
}

#[test]
fn rust_includes_no_answer_and_no_secret() {
    needs_sandbox!();
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("answer", "include_str!(\"../../cases/p/problem.toml\"); n");
    workspace.function("secret", "env!(\"CARGO_PKG_NAME\"); n");
    workspace.function("own", "include!(\"_one.txt\")").variant("_one.txt", "1");

    let judge = |arguments| {
        crate::support::Outcome::of(workspace.command(arguments).env("CARGO_PKG_NAME", "x"))
    };
    judge("run").code(0);
    judge("run --sandbox --format json")
        .verdicts("answer.rs", "CE")
        .verdicts("secret.rs", "CE")
        .verdicts("own.rs", "AC");
}

#[test]
fn neither_a_build_nor_its_program_writes_to_the_cache() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let language = "[language.sh]\nbuild = ['sh', '{source}']\nrun = ['sh', '{source}']";
        let script = format!(
            "for file in {}/store-1/entries/*/program \"$(cat {})\"; do echo >>\"$file\"; done 2>/dev/null\necho refused",
            scene.beyond("cache"),
            scene.inside("solutions/p/_entry")
        );
        scene.workspace.file("gavel.toml", language).variant("a.sh", script);
        scene.workspace.variant("victim.c", c_program("puts(\"refused\");"));
        scene.run("run -s victim --sandbox").code(0);

        let files = walkdir::WalkDir::new(scene.outside.path("cache")).into_iter().flatten();
        let program =
            files.into_iter().find(|file| file.file_name() == "program").unwrap().into_path();
        scene.workspace.variant("_entry", program.to_str().unwrap());
        let built = std::fs::read(&program).unwrap();

        scene.run("run -s a.sh --sandbox").code(0);
        assert!(std::fs::read(&program).unwrap() == built);
        scene.run("run -s a.sh").code(0);
        assert!(std::fs::read(&program).unwrap() != built);
    }
}

#[test]
fn helpers_and_named_libraries_are_at_hand() {
    needs_sandbox!("g++", "python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let settings = "[cpp]\nflags = ['-Ilib', '-L.']\n[rust.crates]\nown = { path = 'own' }\n[limits]\nsandbox_reads = ['more']";
    workspace
        .file("gavel.toml", settings)
        .file("lib/deep/a.h", "int a = 1;")
        .file("more/b.h", "int b = 1;")
        .variant("c.h", "int c = 1;")
        .variant("a.cpp", "#include <deep/a.h>\n#include \"../../more/b.h\"\n#include \"c.h\"\nint f(int n) { return a * b * c; }");
    workspace.variant("_one.py", "ONE = 1").variant("_more/two.py", "TWO = 2").variant(
        "a.py",
        "from _one import ONE\nfrom _more.two import TWO\ndef f(n): return TWO - ONE",
    );
    workspace
        .file("own/Cargo.toml", "[package]\nname = 'own'\nedition = '2024'")
        .file("own/build.rs", "fn main() {}")
        .file("own/src/lib.rs", "pub const ONE: i32 = 1;")
        .function("a", "own::ONE");

    let judged = workspace.json("run --sandbox");
    judged.verdicts("a.cpp", "AC").verdicts("a.py", "AC").verdicts("a.rs", "AC");
}
