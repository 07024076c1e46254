//! The ways to name a problem and a solution.

use crate::support::{Outcome, Workspace};

const RIGHT: &str = "pub fn f(n: i32) -> i32 { n }";
const WRONG: &str = "pub fn f(n: i32) -> i32 { n + 1 }";

/// Each problem has a right variant `a` and a wrong one `b`.
fn problems() -> Workspace {
    let workspace = Workspace::new();
    for (name, head) in [
        ("sum", ""),
        ("two-sum", "title = '1. Two Sum'"),
        ("sum-of-12", "url = 'https://codeforces.com/contest/1850/problem/A'"),
    ] {
        let case = "[[case]]\ninput = { n = 1 }\nexpected = 1";
        workspace.file(
            &format!("cases/{name}/problem.toml"),
            format!("{head}\nsignature = 'fn f(n: i32) -> i32'\n{case}"),
        );
        workspace.file(&format!("solutions/{name}/a.rs"), RIGHT);
        workspace.file(&format!("solutions/{name}/b.rs"), WRONG);
    }
    workspace
}

#[track_caller]
fn judged(workspace: &Workspace, arguments: &str) -> String {
    let report = workspace.json(arguments).value();
    let name = |result: &serde_json::Value| {
        format!("{}/{}", result["problem"], result["solution"]).replace('"', "")
    };
    report["results"].as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_problem_goes_by_its_name_its_number_or_a_part() {
    let workspace = problems();
    for (given, problem) in [
        ("sum", "sum"),
        ("TWO", "two-sum"),
        ("001", "two-sum"),
        ("1850a", "sum-of-12"),
        ("12", "sum-of-12"),
    ] {
        assert_eq!(judged(&workspace, &format!("run {given} -s a")), format!("{problem}/a.rs"));
    }
    workspace.run("run um").code(2).warns("could be sum, sum-of-12 or two-sum");

    workspace.run("new two c").code(0).says("solutions/two-sum/c.rs");
    workspace.run("new two").code(0).says("cases/two/problem.toml");
    workspace.run("new o c").code(0).says("solutions/o/c.rs");
}

#[test]
fn a_path_names_its_problem_and_its_variant() {
    let workspace = problems();
    assert_eq!(judged(&workspace, "-C solutions/sum run a.rs"), "sum/a.rs");
    assert_eq!(judged(&workspace, "-C cases/sum run ."), "sum/a.rs sum/b.rs");
    assert_eq!(judged(&workspace, "-C solutions/sum run -s ./b.rs"), "sum/b.rs");
    assert_eq!(
        judged(&workspace, "run solutions/sum/b.rs two"),
        "sum/b.rs two-sum/a.rs two-sum/b.rs"
    );
    workspace.file("a.rs", RIGHT).run("run a.rs").code(2).warns("PROBLEM -s a.rs");
}

#[test]
fn a_file_anywhere_is_judged_in_place_and_left_as_it_is() {
    let (workspace, elsewhere) = (problems(), Workspace::new());
    let with_module = "mod _one;\npub fn f(n: i32) -> i32 { n * _one::ONE }";
    elsewhere.file("ann/a.rs", with_module).file("ann/_one.rs", "pub const ONE: i32 = 1;");
    elsewhere.file("bob/a.rs", WRONG).file("bob/notes.txt", "");
    let run = |arguments: &str, path: &str| {
        workspace.run_with(arguments, &[elsewhere.path(path).to_str().unwrap()])
    };

    let class = run("run sum --format json -s", "").code(1);
    assert_eq!(
        class.verdicts("ann/a.rs", "AC").verdicts("bob/a.rs", "WA").results("a.rs").len(),
        0
    );
    assert_eq!(elsewhere.read("ann/a.rs"), with_module);

    run("run sum -s", "bob/a.rs").code(1).says("bob/a.rs' -c");
    run("run -s", "bob/a.rs").code(2).warns("name its problem too");
}

#[test]
fn python_and_cpp_find_their_neighbours_anywhere() {
    needs!("python3", "g++");
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '7'");
    workspace.file("x/a.py", "from _n import N\nprint(N)").file("x/_n.py", "N = 7");
    workspace
        .file("a.cpp", "#include <cstdio>\n#include \"n.h\"\nint main() { printf(N); }")
        .file("n.h", "#define N \"7\"");
    workspace.json("run -s x/a.py -s a.cpp").code(0).verdicts("a.py", "AC").verdicts("a.cpp", "AC");
}

#[test]
fn the_shell_is_offered_problems_and_their_variants() {
    let workspace = problems();
    workspace.file("solutions/sum/only_here.rs", "");
    let offered = |line: &str| {
        let mut command = workspace.command("-- gavel");
        Outcome::of(command.args(line.split(' ')).env("GAVEL_COMPLETE", "fish")).code(0)
    };

    offered("run t").says("two-sum").omits("sum-of");
    offered("run sum -s ").says("only_here.rs");
    offered("run two -s ").says("b.rs").omits("only_here.rs");
    offered("run --sha").says("--shared-process");
    offered("help gua").says("guarantees");
}

#[test]
fn an_imported_problem_keeps_its_number() {
    let workspace = Workspace::new();
    workspace.file("s.txt", "2041. Count the Crates\nInput: n = 1\nOutput: 1");
    workspace.run("import s.txt").code(0).says("next: gavel new 2041 VARIANT");
    workspace.run("new 2041 a").code(0).says("solutions/count-the-crates/a.rs");
}

#[test]
fn files_that_are_named_for_problems_make_a_row_for_each_student() {
    let workspace = problems();
    for (path, text) in [
        ("ann/sum.rs", RIGHT),
        ("ann/two-sum.rs", RIGHT),
        ("bob/sum.rs", RIGHT),
        ("bob/two-sum.rs", WRONG),
    ] {
        workspace.file(&format!("class/{path}"), text);
    }
    workspace.file("class/bob/target/CACHEDIR.TAG", "").file("class/bob/target/sum.rs", "");
    workspace
        .run("run -q -s class")
        .code(1)
        .says("ann.rs  AC   AC       2/2\nbob.rs  AC   WA       1/2\n\n");
}
