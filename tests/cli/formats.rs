//! `format`: stress, compare and run on a stdin/stdout problem that has no generator.

use serde_json::Value;

use crate::support::Workspace;

const BOUNDS: &str = "constraints = ['1 <= T <= 100', '1 <= N <= 10^4', '|A_i| <= 10^9',
    'The sum of N over all test cases is at most 10^4.']";
const LISTS: &str = r#"[format]
input = "T\ncase_1\n:\ncase_T"
case = "N\nA_1 ... A_N""#;

/// A program that prints an expression in the list `a`, for each test case.
fn program(answer: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            for line in text.lines().skip(2).step_by(2) {{
                let a: Vec<i64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
                println!(\"{{}}\", {answer});
            }}
        }}"
    )
}

/// `b` is wrong on a list in which some item is 1,000 or more above the next, and that is not negative.
fn with_bug(keys: &str) -> Workspace {
    let workspace = Workspace::with(&format!("reference = 'a'\n{keys}\n{LISTS}"));
    let bug = "a.len() + usize::from(a.windows(2).any(|w| w[1] >= 0 && w[0] >= w[1] + 1000))";
    workspace.variant("a.rs", program("a.len()")).variant("b.rs", program(bug));
    workspace
}

fn found(workspace: &Workspace, seed: u64) -> Value {
    let outcome = workspace.json(&format!("stress --seed {seed}")).code(1);
    outcome.value()["problems"][0]["counterexample"]["input"].take()
}

#[test]
fn a_bug_in_one_test_case_shrinks_to_that_alone_and_is_saved() {
    let workspace = with_bug(BOUNDS);
    for seed in 0..4 {
        assert_eq!(found(&workspace, seed), "1\n2\n1000 0\n");
    }
    workspace.json("run").code(1).verdicts("b.rs", "WA").omits("warning");
}

#[test]
fn a_generators_input_is_shrunk_as_far_as_the_constraints_make_safe() {
    let generator = |text: &str| format!("fn main() {{ print!({text:?}) }}");
    let many = generator("3\n1\n7\n4\n3 5000 9 1\n2\n1 2\n");

    let workspace = with_bug(&format!("generator = 'g.rs'\n{BOUNDS}"));
    assert_eq!(found(workspace.file("cases/p/g.rs", &many), 1), "1\n2\n1000 0\n");

    let doubtful = BOUNDS.replace("'1 <= T", "'? A is lucky.', '1 <= T");
    for constraints in ["", &doubtful] {
        let workspace = with_bug(&format!("generator = 'g.rs'\n{constraints}"));
        assert_eq!(found(workspace.file("cases/p/g.rs", &many), 1), "1\n4\n3 5000 9 1\n");
    }

    workspace.file("cases/p/g.rs", generator("1\n2\n5\n"));
    workspace.run("stress").code(2).warns("printed a bad input").warns("`A_2` is missing");
}

#[test]
fn a_small_domain_is_proved() {
    let small = "constraints = ['1 <= T <= 2', '1 <= N <= 2', '0 <= A_i <= 1']";
    with_bug(small).run("stress").code(0).says("all 42 inputs agree");
}

#[test]
fn run_warns_of_cases_that_do_not_fit_or_break_a_line() {
    let workspace = with_bug(BOUNDS);
    workspace.file("cases/p/short.in", "2\n1\n5\n").file("cases/p/short.ans", "1");
    workspace.file("cases/p/wide.in", "1\n1\n5000000000\n").file("cases/p/wide.ans", "1");
    workspace
        .file("cases/p/saved.in", "\u{feff}1\r\n1\r\n5\r\n\r\n")
        .file("cases/p/saved.ans", "1");

    workspace
        .run("run")
        .code(0)
        .warns("the case `short` does not fit `format`: it ends before the integer `N`")
        .warns("the case `wide` breaks the constraint `|A_i| <= 10^9`")
        .omits("`saved`");
}

#[test]
fn what_stands_in_the_way_is_named_with_its_line() {
    let bad = Workspace::with("format = '''\nN\nA_1 ... A_M\n'''");
    bad.run("list").code(2).warns("no number `M`").warns("problem.toml:3");

    for (format, mend) in [
        ("A_1, A_2, ..., A_N", "leave out the commas"),
        ("A[1] ... A[N]", "write subscripts with `_`"),
        ("u_1 v_1\n:\nu_N w_N", "the first has `u v` and the last has `u w`"),
        ("u_1\nu_N", "a line with `:` between u_1 and it"),
        ("case_1\n:\ncase_N", "if `case` is a block"),
    ] {
        let slip =
            Workspace::with(&format!("constraints = ['N = 2']\nformat = '''\nN\n{format}'''"));
        slip.variant("a.rs", "").run("stress").code(2).warns(mend);
    }

    let unbounded = with_bug("constraints = ['1 <= T, N <= 9']");
    unbounded.run("stress").code(2).warns("A_i has no bounds").warns("1 <= A_i <= 100");

    let impossible = with_bug(&BOUNDS.replace("most 10^4", "most 0"));
    impossible.run("stress").code(2).warns("contradicts").warns("problem.toml:3");

    let bare = Workspace::with("");
    bare.variant("a.rs", program("a.len()"));
    bare.run("stress p").code(2).warns("gavel help formats");
    bare.run("compare --grow N").code(2).warns("--grow needs a `format`");
}

#[test]
fn a_program_grows_above_its_start_up() {
    let workspace = Workspace::with(&format!("{BOUNDS}\n{LISTS}"));
    workspace.variant("a.rs", program("a.len()"));

    let report =
        workspace.json("compare --grow N --time 0.3").code(0).value()["problems"][0].take();
    let points = report["solutions"][0]["growth"]["points"].as_array().unwrap();
    assert_eq!(points.last().unwrap()["size"], 10_000);
    assert!(points.iter().all(|point| point["floor_ns"].as_f64() > Some(0.0)));

    workspace.run("compare --grow n --time 0.1").code(0).says("T = 1").says("the smallest input");
    workspace.run("compare --grow T --time 0.1").code(0).says("at T = 100\n");
    workspace.run("compare --grow A").code(2).warns("no size or number called `A`");
}
