//! `gavel run`: verdicts, reports and exit codes.

use serde_json::json;

use crate::support::{Outcome, Workspace};

const BLACK_ONLY: &str = "pub fn can_make_square(grid: Vec<Vec<char>>) -> bool {
    (0..4).any(|at| (0..4).filter(|cell| grid[at / 2 + cell / 2][at % 2 + cell % 2] == 'B').count() >= 3)
}";

#[test]
fn a_passing_run_is_a_few_plain_lines() {
    let outcome = Workspace::starter()
        .run("run")
        .code(0)
        .says("bitmask.rs      AC       520/520")
        .omits("\x1b");
    assert!(outcome.out.lines().count() < 10 && outcome.err.is_empty());
}

#[test]
fn many_failures_fit_a_screen_and_the_command_runs_one_again() {
    let workspace = Workspace::starter();
    workspace.file("solutions/make-a-square/black_only.rs", BLACK_ONLY);
    let outcome = workspace
        .run("run -c all-grids")
        .code(1)
        .says("181 WA")
        .says("fails 178 more cases")
        .says("all-grids.toml:");
    assert!(
        outcome.out.lines().count() <= 45 && outcome.out.contains("  grid = B "),
        "{}",
        outcome.out
    );
    let again =
        outcome.out.lines().find_map(|line| line.strip_prefix("Run again: gavel ")).unwrap();
    workspace.json(again).code(1).verdicts("black_only.rs", "WA");
}

#[test]
fn colour_follows_the_environment() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("same", "n");
    Outcome::of(workspace.command("run").env("CLICOLOR_FORCE", "1")).says("\x1b[32m");
    Outcome::of(workspace.command("run").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"))
        .omits("\x1b");
}

#[test]
fn a_case_that_all_variants_answer_otherwise_is_suspect_once() {
    let workspace = Workspace::starter();
    workspace.file(
        "cases/make-a-square/blog.toml",
        "[[case]]\ninput = { grid = ['BWB', 'BWB', 'BWB'] }\nexpected = true\n",
    );
    assert_eq!(workspace.run("run -c blog").code(1).out.matches("suspect").count(), 1);
    assert_eq!(
        workspace.json("run -c blog").value()["suspect_cases"],
        json!([{"problem": "make-a-square", "case": "blog/1"}])
    );
    workspace.run("run -c blog -s bitmask").code(1).omits("suspect");
}

#[test]
fn the_diff_marks_the_differing_element() {
    let workspace = Workspace::with(
        "signature = 'fn f(n: i32) -> Vec<Vec<i32>>'\n[[case]]\ninput = 'n = 1'\nexpected = [[1, 2], [3, 4], [5, 6]]\nnote = 'mind the gap'",
    );
    workspace.variant(
        "a.rs",
        "pub fn f(_: i32) -> Vec<Vec<i32>> { vec![vec![1, 2], vec![3, 9], vec![5, 6]] }",
    );
    workspace
        .run("run")
        .code(1)
        .says("at [1][1]: expected 4, got 9")
        .says("  - 1 | [3,4]\n  + 1 | [3,9]\n           ^\n")
        .says("mind the gap");
}

#[test]
fn a_broken_draft_gets_ce_and_the_rest_are_judged() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 2)], "");
    workspace.function("same", "n").function("draft", "m");
    let outcome = workspace
        .json("run")
        .code(1)
        .verdicts("same.rs", "AC AC")
        .verdicts("draft.rs", "CE")
        .says("solutions/p/draft.rs:2:1");
    assert_eq!(
        (
            &outcome.results("draft.rs")[0]["case"],
            &outcome.value()["ok"],
            &outcome.value()["errors"]
        ),
        (&json!(null), &json!(false), &json!([]))
    );
}

#[test]
fn expect_works_both_ways() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 2)], "[expect]\none = 'wa'");
    workspace.function("one", "1").run("run").code(0).says("1 WA (declared)");
    workspace.run("run -c 1").code(0);
    workspace
        .function("one", "n")
        .run("run")
        .code(1)
        .says("is declared WA, but no case gives that");
    workspace.function("one", "assert!(n < 2); 0").run("run").code(1).says("RE one.rs");
}

#[test]
fn cases_without_answers_go_by_the_reference_or_by_agreement() {
    let cases = "signature = 'fn f(n: i32) -> i32'\n[[case]]\ninput = { n = 7 }\n";
    let workspace = Workspace::with(cases);
    workspace.function("same", "n").function("twin", "n + 0");
    workspace.run("run").code(2).says("same.rs  UNCHECKED  7").warns("no answer was checked");
    workspace.function("one", "1");
    assert_eq!(
        workspace.json("run").code(1).value()["disagreements"],
        json!([{"problem": "p", "case": "problem/1"}])
    );
    workspace.file("cases/p/problem.toml", format!("reference = 'same'\n{cases}"));
    workspace
        .json("run")
        .code(1)
        .verdicts("same.rs", "UNCHECKED")
        .verdicts("twin.rs", "AC")
        .verdicts("one.rs", "WA");
    workspace.json("run -s twin").code(0).verdicts("same.rs", "").verdicts("twin.rs", "AC");
    workspace
        .function("same", "panic!()")
        .json("run -s twin")
        .code(2)
        .verdicts("twin.rs", "UNCHECKED")
        .warns("the reference");
}

#[test]
fn bless_adds_answers_and_changes_nothing_else() {
    let workspace = Workspace::with("signature = 'fn f(n: i32) -> i32'\nreference = 'same'");
    let before = "\u{feff}# mine\r\n[[case]]\r\n  input = { n = 1 }  # one\r\n  note = 'x'\r\n\r\n[[case]]\r\ninput = 'n = 2'\r\nexpected = 2\r\n";
    workspace
        .function("same", "n")
        .file("cases/p/more.toml", before)
        .file("cases/p/inline.toml", "case = [{ input = { n = 3 } }]");
    workspace.run("run --bless").code(0).warns("wrote 1 answer to cases/p/more.toml");
    assert_eq!(
        workspace.read("cases/p/more.toml"),
        before.replace("# one", "# one\r\n  expected = 1")
    );
    assert_eq!(
        workspace.read("cases/p/inline.toml"),
        "case = [{ input = { n = 3 }, expected = 3 }]"
    );
    workspace
        .file("cases/p/problem.toml", "signature = 'fn f(n: i32) -> i32'\n[[case]]\ninput = '4'");
    workspace.run("run --bless").code(2).warns("has no reference");
}

#[test]
fn nothing_passes_by_running_nothing() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.run("run p").code(2).warns("has no solutions");
    workspace.run("run").code(2).warns("nothing to run");
    workspace.function("same", "n").file("cases/q/problem.toml", "").file("solutions/q/a.rs", "");
    workspace.run("run -s sane").code(2).warns("did you mean `same`?");
    workspace.run("run -c absent").code(2).warns("matches no case");
    workspace.run("run q").code(2).warns("has no cases");
    workspace.run("run").code(0).warns("`q` has no cases, so it is skipped");
    assert_eq!(workspace.json("run r").code(2).value()["errors"][0]["problem"], "r");
}

#[test]
fn filters_and_natural_order() {
    let workspace = Workspace::numbers(&[], "");
    let cases = "[[case]]\nname = 'g10'\ninput = '1'\nexpected = 1\n[[case]]\nname = 'g2'\ninput = '1'\nexpected = 1\n";
    workspace
        .function("same", "n")
        .file("cases/p/deep/a.toml", cases)
        .file("cases/p/b.toml", cases);
    let names = |filter: &str| {
        let results = workspace.json(&format!("run {filter}")).code(0).results("same.rs");
        results
            .iter()
            .map(|result| result["case"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names("-c deep"), "deep/a/g2 deep/a/g10");
    assert_eq!(names("-c g2"), "b/g2 deep/a/g2");
    assert_eq!(names("-C solutions/p cases/p/ -c b/g10 -s same.rs"), "b/g10");
    assert_eq!(
        [names("--shard 1/3"), names("--shard 2/3"), names("--shard 3/3"), names("--shard 9/9")],
        ["b/g2 deep/a/g10", "b/g10", "deep/a/g2", ""]
    );
    workspace.run("run --shard 0/2").code(2);
}

#[test]
fn fail_fast_stops_at_the_same_case_with_any_jobs() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 2), (3, 0), (4, 0), (5, 5)], "");
    workspace.function("same", "n");
    for jobs in [1, 4] {
        workspace
            .json(&format!("run --fail-fast -j {jobs}"))
            .code(1)
            .verdicts("same.rs", "AC AC WA");
    }
}

#[test]
fn input_and_show_print_answers() {
    let workspace = Workspace::numbers(&[(1, 2)], "constraints = ['0 <= n <= 9', 'n is lucky']");
    workspace.function("double", "println!(\"got {n}\"); 2 * n");
    workspace
        .run_with("run --input", &["n = 21"])
        .code(0)
        .says("42")
        .says("got 21")
        .warns("breaks the constraint `0 <= n <= 9`");
    Outcome::of(
        workspace
            .file("line", "-4\r\n")
            .command("run --input -")
            .stdin(std::fs::File::open(workspace.path("line")).unwrap()),
    )
    .code(0)
    .says("-8");
    workspace.run_with("run --input", &["n = true"]).code(2).warns("expected i32, found true");
    workspace.run("run").code(0).omits("got 1");
    workspace.run("run --show").code(0).says("got 1");
}

#[test]
fn users_text_stays_text_in_the_terminal_and_in_junit() {
    let workspace = Workspace::with(
        "signature = 'fn f(n: i32) -> i32'\n[[case]]\nname = \"<a b='c'>\\u001b[2J\"\ninput = '1'\nexpected = 2",
    );
    workspace.function("it's $(x)", "eprint!(\"\\x1b]0;title\\x07]]>\\0\\u{ffff}\"); n");
    Outcome::of(workspace.command("run").env("CLICOLOR_FORCE", "1"))
        .code(1)
        .omits("\x1b[2J")
        .omits("\x1b]0")
        .says(r"-s 'it'\''s $(x).rs'");
    let junit = workspace
        .run("run --format junit")
        .code(1)
        .says("failures=\"1\"")
        .says("&lt;a b=")
        .omits("\x1b")
        .omits("\0")
        .omits("]]>");
    needs!("python3");
    let parse = "import sys, xml.dom.minidom as x; print(len(x.parseString(sys.argv[1]).getElementsByTagName('failure')))";
    Outcome::of(
        std::process::Command::new(crate::support::python()).args(["-c", parse, &junit.out]),
    )
    .code(0)
    .says("1");
}

#[test]
fn a_closed_or_full_stdout_is_no_panic() {
    let workspace = Workspace::numbers(&[(1, 2)], "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Outcome::of(workspace.function("same", "n").command("run").stdout(writer)).code(1);
    Outcome::of(workspace.command("run").stdout(std::fs::File::create("/dev/full").unwrap()))
        .code(2)
        .warns("cannot write the results");
}

#[test]
fn junit_names_a_class_so_that_its_last_part_is_the_variant() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let outcome = workspace.function("ok", "n").function("v1.2", "n").run("run --format junit");
    let outcome = outcome.code(0).says("<testsuite name=\"p/ok.rs\"");
    outcome.says("classname=\"p.ok_rs\"").says("classname=\"p.v1\u{2024}2_rs\"");
}
