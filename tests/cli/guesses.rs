//! A guessed signature gives way to the solutions, and one that was written never does.

use crate::support::Workspace;

const GIVES_WAY: &str = "the guessed signature gives way";

const RUNS: &str = "Count the Runs
Count the subarrays of nums whose items are all equal.
Input: nums = [4,4,7]
Output: 4
";

/// The answer is 65,536 × 65,537 / 2, which is just too large for an `i32`.
fn large_case() -> String {
    format!("[[case]]\ninput = {{ nums = [{}] }}\nexpected = 2147516416\n", "1,".repeat(65_536))
}

const PYTHON: &str = "class Solution:
    def countRuns(self, nums: List[int]) -> int:
        return sum(n * (n + 1) // 2 for n in (len(list(run)) for _, run in groupby(nums)))
";

fn rust(ty: &str) -> String {
    format!(
        "impl Solution {{ pub fn count_runs(nums: Vec<i32>) -> {ty} {{
            nums.chunk_by(|a, b| a == b).map(|run| (1..=run.len() as {ty}).sum::<{ty}>()).sum()
        }} }}"
    )
}

fn imported(statement: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.file("s.txt", statement).run("import s.txt --name p").code(0);
    workspace
}

fn guessed(signature: &str, input: &str, expected: &str) -> Workspace {
    Workspace::with(&format!(
        "signature = '{signature}'\nguessed = true\n[[case]]\ninput = '{input}'\nexpected = {expected}"
    ))
}

#[test]
fn a_narrow_result_gives_way_whichever_variants_are_run() {
    needs!("python3", "g++");
    let workspace = imported(RUNS);
    let manifest = workspace.read("cases/p/problem.toml");
    assert!(manifest.contains("-> i32\"\nguessed = true"), "{manifest}");

    let cpp = "class Solution { public: long long countRuns(vector<int>& a) {
        long long all = 0, run = 0;
        for (size_t i = 0; i < a.size(); i++) all += run = i && a[i] == a[i - 1] ? run + 1 : 1;
        return all;
    } };";
    workspace.variant("wide.rs", rust("i64")).variant("narrow.rs", rust("i32"));
    workspace
        .variant("a.cpp", cpp)
        .variant("a.py", PYTHON)
        .file("cases/p/large.toml", large_case());
    let all = workspace.json("run").verdicts("narrow.rs", "AC WA");
    let all = all.verdicts("wide.rs", "AC AC").verdicts("a.cpp", "AC AC").verdicts("a.py", "AC AC");
    let all = all.warns("gives way to a.cpp and wide.rs").warns("-> i64`");

    let one = workspace.json("run -s narrow").verdicts("narrow.rs", "AC WA");
    assert_eq!(one.err, all.err);
    assert_eq!(workspace.read("cases/p/problem.toml"), manifest);

    // The commands that add to a problem read it in the same way.
    workspace.run("import s.txt --name p").code(0).says("1 already there");
    workspace.run("new p next --site").code(0);
    assert!(workspace.read("solutions/p/next.rs").contains("-> i64"));
}

#[test]
fn a_large_answer_from_python_is_right() {
    needs!("python3");
    let workspace = imported(RUNS);
    workspace.variant("a.py", PYTHON).run("run").code(0).omits(GIVES_WAY);

    let unanswered = large_case().replace("expected", "# expected");
    workspace.file("cases/p/large.toml", unanswered).json("run").verdicts("a.py", "AC UNCHECKED");
    workspace.file("cases/p/large.toml", large_case()).run("run").code(0).warns("to its cases");
}

#[test]
fn a_python_stub_leaves_the_widths_a_guess() {
    let stub = "class Solution:\n    def countRuns(self, nums: List[int]) -> int:\n";
    let workspace = imported(&format!("{RUNS}{stub}"));
    workspace.variant("a.rs", rust("i64")).file("cases/p/large.toml", large_case());
    workspace.json("run").verdicts("a.rs", "AC AC").warns(GIVES_WAY);
}

#[test]
fn what_was_written_never_gives_way() {
    let stub = "impl Solution {\n    pub fn count_runs(nums: Vec<i32>) -> i32 {\n    }\n}";
    let from_stub = imported(&format!("{RUNS}{stub}"));

    let given = Workspace::new();
    let signature = ["fn count_runs(nums: Vec<i32>) -> i32"];
    given.file("s.txt", RUNS).run_with("import s.txt --name p --signature", &signature).code(0);

    for workspace in [from_stub, given] {
        assert!(!workspace.read("cases/p/problem.toml").contains("guessed"));
        workspace.variant("a.rs", rust("i64")).json("run").verdicts("a.rs", "CE").omits(GIVES_WAY);
    }
    Workspace::with("guessed = true").run("list").code(2).warns("problem.toml:1");
}

#[test]
fn types_that_are_written_alike_give_way() {
    for (signature, input, expected, source) in [
        ("fn f(n: i32) -> i32", "3", "3", "fn g(n: u64) -> usize { n as usize }"),
        ("fn f(n: i64) -> i64", "3", "3", "fn g(n: i32) -> i32 { n }"),
        ("fn f(n: i32) -> i32", "4", "2", "fn g(n: f64) -> f64 { n.sqrt() }"),
        (
            "fn f(a: Vec<String>) -> String",
            r#"["x"]"#,
            "'x'",
            "fn g(a: Vec<char>) -> char { a[0] }",
        ),
        ("fn f(a: char) -> i32", r#""x""#, "1", "fn g(a: &str) -> i32 { a.len() as i32 }"),
        ("fn f(a: Vec<i32>) -> i32", "[]", "0", "fn g(a: Vec<Vec<i32>>) -> i32 { a.len() as i32 }"),
        (
            "fn f(a: Vec<i32>) -> Vec<i32>",
            "[1,2]",
            "[2]",
            "fn g(a: Option<Box<ListNode>>) -> Option<Box<ListNode>> { a?.next }",
        ),
        ("fn f(a: Vec<i32>) -> Vec<i32>", "[2,1]", "[1,2]", "fn g(a: &mut Vec<i32>) { a.sort() }"),
        (
            "fn f(a: &mut Vec<i32>)",
            "[2,1]",
            "[1]",
            "fn g(a: Vec<i32>) -> Vec<i32> { a[1..].into() }",
        ),
        (
            "fn f(n: i32, k: i32) -> i32",
            "3, 4",
            "7",
            "struct A; impl gavel::Solver for A {
                type Input = (i64, u8); type Output = i64;
                fn solve((n, k): (i64, u8)) -> i64 { n + k as i64 }
            }",
        ),
    ] {
        let workspace = guessed(signature, input, expected);
        workspace.variant("a.rs", source).json("run").verdicts("a.rs", "AC").warns(GIVES_WAY);
    }
}

#[test]
fn python_gives_what_it_knows() {
    needs!("python3");
    let sorts =
        "def g(a) -> None:\n    def key(x):\n        return x\n    a.sort(key=key)\n    return\n";
    let tree = "def g(a: Optional[TreeNode]) -> List[int]:\n    return [a.left.val, a.val]\n";
    for source in [sorts, tree] {
        let workspace = guessed("fn f(a: Vec<i32>) -> Vec<i32>", "[2,1]", "[1,2]");
        workspace.variant("a.py", source).json("run").verdicts("a.py", "AC").warns(GIVES_WAY);
    }

    let untrue = "def g(a: List[str]) -> None:\n    return sorted(a)\n";
    let workspace = guessed("fn f(a: Vec<i32>) -> Vec<i32>", "[2,1]", "[1,2]");
    workspace.variant("a.py", untrue).variant("draft.py", "def g(a):\n    pass\n");
    workspace.json("run").verdicts("a.py", "AC").verdicts("draft.py", "WA").omits(GIVES_WAY);
}

#[test]
fn a_guess_does_not_give_way_to_a_wrong_answer() {
    needs!("python3");
    let workspace = guessed("fn f(n: i32) -> i32", "2000", "2001000");
    workspace.variant("real.rs", "fn g(n: i32) -> f64 { f64::from(n * (n + 1)) / 2.0 }");
    workspace.variant("near.py", "def g(n):\n    return n * (n + 1) // 2 + 1\n");
    workspace.json("run").warns(GIVES_WAY).verdicts("real.rs", "AC").verdicts("near.py", "WA");

    let workspace = guessed("fn f(a: Vec<i32>) -> Vec<i32>", "[2,1]", "[1,2]");
    workspace.variant("forgot.py", "def g(a):\n    a.sort()\n");
    workspace.json("run").verdicts("forgot.py", "WA").omits(GIVES_WAY);
}

#[test]
fn a_class_gives_way_too() {
    let workspace = imported("Input\n[\"Till\",\"add\"]\n[[],[2]]\nOutput\n[null,2]");
    let source = "struct Till(i64);
        impl Till { fn new() -> Self { Self(0) } fn add(&mut self, n: i64) -> i64 { self.0 += n; self.0 } }";
    workspace.variant("a.rs", source).run("run").code(0).warns("arg1: i64) -> i64");
}

#[test]
fn a_stray_variant_does_not_spoil_the_rest() {
    let workspace = guessed("fn f(n: i32) -> i32", "-1", "1");
    workspace
        .variant("right.rs", "fn g(n: i32) -> i64 { n.abs().into() }")
        .variant("unsigned.rs", "fn g(n: u8) -> i64 { n.into() }")
        .variant("unsigned2.rs", "fn g(n: u8) -> i64 { n.into() }")
        .variant("truth.rs", "fn g(n: i32) -> bool { n < 0 }")
        .variant("near.rs", "fn g(_: i32) -> f64 { 1.000001 }");
    let outcome = workspace.json("run").verdicts("right.rs", "AC").verdicts("unsigned.rs", "CE");
    outcome.verdicts("truth.rs", "CE").verdicts("near.rs", "CE");
}

#[test]
fn a_guessed_grid_of_characters_can_be_one_of_strings() {
    let workspace = imported(
        "Input: grid = [[\"a\",\"b\"]]\nOutput: 2\nConstraints:\ngrid[i][j] is either 'a' or 'b'.",
    );
    assert!(workspace.read("cases/p/problem.toml").contains("Vec<Vec<char>>"));
    workspace.variant("a.rs", "fn g(grid: Vec<Vec<String>>) -> i32 { grid[0].len() as i32 }");
    workspace
        .variant("A.kt", "")
        .run("run")
        .code(0)
        .warns(GIVES_WAY)
        .warns("a function is solved in Rust, Python, C++, Java or Go");
}

#[test]
fn a_guess_gives_way_to_a_solver_under_test() {
    struct Sum;
    impl gavel::Solver for Sum {
        type Input = (i64, u8);
        type Output = i64;
        fn solve((n, k): (i64, u8)) -> i64 {
            n + i64::from(k)
        }
    }

    let workspace = guessed("fn f(n: i32, k: i32) -> i32", "3, 4", "7");
    gavel::assert_solves::<Sum>(workspace.path("cases/p"));
}
