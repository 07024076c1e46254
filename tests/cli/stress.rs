//! `gavel stress`

use serde_json::{Value, json};

use crate::support::Workspace;

const WIDE: &str = "['1 <= nums.length <= 10^5', '-10^9 <= nums[i] <= 10^9']";

/// A problem whose reference always says 0, and a variant that does so unless `bug` holds.
fn hunt(params: &str, constraints: &str, bug: &str) -> Workspace {
    let workspace = Workspace::with(&format!(
        "signature = 'fn f({params}) -> i64'\nreference = 'right'\nconstraints = {constraints}"
    ));
    workspace.variant("right.rs", format!("pub fn f({params}) -> i64 {{ 0 }}"));
    workspace
        .variant("buggy.rs", format!("pub fn f({params}) -> i64 {{ i64::from({{ {bug} }}) }}"));
    workspace
}

fn shrunk(workspace: &Workspace, seed: u64) -> Value {
    let outcome = workspace.json(&format!("stress --no-save --time 100 --seed {seed}")).code(1);
    outcome.value()["problems"][0]["counterexample"]["input"].clone()
}

#[test]
fn a_small_domain_is_proved_and_one_wrong_grid_is_caught_and_saved_once() {
    let workspace = Workspace::starter();
    workspace.run("stress").code(0).says("all 512 inputs agree");
    let report = workspace.json("stress --seed 7").value()["problems"][0].clone();
    assert_eq!(
        [&report["inputs"], &report["exhaustive"], &report["seed"], &report["counterexample"]],
        [&json!(512), &json!(true), &json!(7), &json!(null)]
    );
    workspace.json("stress --inputs 511").says("\"exhaustive\":false");
    let flawed = workspace
        .read("solutions/make-a-square/bitmask.rs")
        .replace("SQUARES.iter()", "black != 0b001_110_011 && SQUARES.iter()");
    workspace
        .file("solutions/make-a-square/flawed.rs", flawed)
        .run("stress")
        .code(1)
        .says("grid = W W B")
        .says("Saved in");
    workspace.run("stress").code(1).says("Already saved");
    assert!(
        workspace
            .read("cases/make-a-square/found.toml")
            .contains("input = { grid = [\"WWB\", \"BBW\", \"WBB\"] }\nexpected = true\n")
    );
    workspace.json("run -c found").code(1).verdicts("flawed.rs", "WA");
}

#[test]
fn classic_bugs_shrink_to_the_shortest_list() {
    for (bug, length) in [
        ("nums.iter().all(|&n| n < 0)", 1),
        ("nums.iter().collect::<std::collections::HashSet<_>>().len() < nums.len()", 2),
        (
            "i64::from(nums.iter().sum::<i32>()) != nums.iter().map(|&n| i64::from(n)).sum::<i64>()",
            3,
        ),
        ("nums[1] == i32::MAX", 1),
        ("nums.len() > 1000", 1001),
    ] {
        let workspace = hunt("nums: Vec<i32>", WIDE, bug);
        for seed in 0..3 {
            assert_eq!(
                shrunk(&workspace, seed)["nums"].as_array().unwrap().len(),
                length,
                "{bug}, seed {seed}"
            );
        }
    }
}

#[test]
fn shrinking_keeps_to_the_constraints() {
    let tied = "['1 <= k <= n <= 500', 'a.length == b.length == n', '5 <= a[i], b[i] <= 10^6', 'a is strictly increasing']";
    let found =
        shrunk(&hunt("n: i32, a: Vec<i32>, b: Vec<i32>, k: i32", tied, "k > 2 && b[1] > 900"), 1);
    assert_eq!(found, json!({"n": 3, "a": [5, 6, 7], "b": [5, 901, 5], "k": 3}));
    let text = "['0 <= s.length <= 1000', 's consists of lowercase English letters']";
    assert_eq!(
        shrunk(&hunt("s: String", text, "s.contains(\"zz\") && s.len() > 3"), 1)["s"]
            .as_str()
            .unwrap()
            .replace('a', ""),
        "zz"
    );
    let nodes =
        "['The number of nodes in the tree is in the range [0, 100].', '-100 <= Node.val <= 100']";
    let deep = "fn left(t: &Option<Rc<RefCell<TreeNode>>>) -> u32 { t.as_ref().map_or(0, |t| 1 + left(&t.borrow().left)) } left(&root) > 2";
    assert_eq!(
        shrunk(&hunt("root: Option<Rc<RefCell<TreeNode>>>", nodes, deep), 1),
        json!({"root": [0, 0, null, 0]})
    );
    let list =
        "['The number of nodes in the list is in the range [1, 100].', '1 <= Node.val <= 100']";
    assert_eq!(
        shrunk(
            &hunt(
                "head: Option<Box<ListNode>>",
                list,
                "head.unwrap().next.is_some_and(|it| it.val > 50)"
            ),
            1
        ),
        json!({"head": [1, 51]})
    );
}

#[test]
fn the_result_does_not_depend_on_the_jobs() {
    let workspace = hunt("nums: Vec<i32>", WIDE, "nums.len() > 3 && nums[2] % 1000 == 777");
    let found = |jobs| {
        workspace.json(&format!("stress --no-save --time 100 --seed 5 -j {jobs}")).code(1).value()["problems"][0].clone()
    };
    let (one, many) = (found(1), found(5));
    assert_eq!(
        (&one["inputs"], &one["counterexample"]),
        (&many["inputs"], &many["counterexample"])
    );
}

#[test]
fn no_line_is_dropped_in_silence() {
    for (constraints, said) in [
        ("['1 <= n <= 9', 'n is lucky']", "`n is lucky` is not understood"),
        ("['1 <= n <= m']", "`m` is no parameter"),
        ("['5 <= n <= 9', 'n < 3']", "`n < 3` contradicts the others"),
        ("['1 <= n']", "n has no upper bound"),
    ] {
        hunt("n: i32", constraints, "false").run("stress").code(2).warns(said).warns("generator");
    }
    let workspace = hunt("n: i32", "['1 <= n <= 9', '? n is prime']", "false");
    workspace.run("stress").code(0).says("no proof").omits("all 9");
    workspace
        .variant("buggy.rs", "pub fn f(n: i32) -> i64 { (n == 4).into() }")
        .run("stress")
        .code(1)
        .says("not enforced: n is prime");
    assert!(!workspace.path("cases/p/found.toml").exists());
}

#[test]
fn without_a_reference_the_saved_case_fails_while_the_variants_differ() {
    let workspace =
        Workspace::numbers(&[], "constraints = ['0 <= n <= 10^9']\n[expect]\nknown = 'WA'");
    workspace
        .function("a", "n")
        .function("known", "7")
        .run("stress --inputs 100")
        .code(0)
        .says("no crash or time-out");
    workspace.run("stress -s a -s known --no-save").code(1);
    workspace.function("b", "n.min(1234)").run("stress").code(1).says("n = 1235");
    assert!(!workspace.read("cases/p/found.toml").contains("expected"));
    workspace.run("run -s a -s b").code(1).says("Disagreement on found/1");
}

#[test]
fn a_slow_reference_is_skipped_but_a_slow_variant_fails() {
    let workspace = Workspace::numbers(
        &[],
        "reference = 'brute'\nconstraints = ['0 <= n <= 10^9']\n[limits]\ntime = '200ms'",
    );
    let slow = "while n > 100_000 { std::hint::black_box(n); } n";
    workspace
        .function("brute", slow)
        .function("fast", "n")
        .run("stress --inputs 3000 --seed 1")
        .code(0)
        .says("on which the reference is too slow");
    workspace
        .function("brute", "n")
        .function("fast", slow)
        .json("stress --seed 1 --no-save")
        .code(1)
        .says("\"fast.rs\":\"TLE\"");
}

#[test]
fn state_between_calls_is_no_false_alarm() {
    hunt(
        "n: i32",
        "['1 <= n <= 50']",
        "static mut CALLS: u32 = 0; unsafe { CALLS += 1; CALLS > 1 }",
    )
    .run("stress")
    .code(0)
    .says("all 50 inputs agree");
    assert_eq!(
        shrunk(
            &hunt("n: i32", "['1 <= n <= 5000']", "if n > 4000 { std::process::abort() } false"),
            1
        ),
        json!({"n": 4001})
    );
}

#[test]
fn a_generator_serves_both_kinds_and_is_shrunk_by_size() {
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(2).unwrap()) }";
    let function = Workspace::numbers(&[], "generator = 'gen.rs'\nconstraints = ['n is whatever']");
    function.file("cases/p/gen.rs", generator).function("a", "n").function("b", "n.min(20)");
    assert_eq!(shrunk(&function, 1), json!({"n": 21}));
    function
        .file("cases/p/gen.rs", "fn main() { println!(\"m = 1\") }")
        .run("stress")
        .code(2)
        .warns("printed a bad input");
    let program = Workspace::with("generator = 'gen.rs'\nreference = 'cat'");
    program.file("cases/p/gen.rs", generator).variant("cat.rs", crate::contest::CAT);
    program.variant(
        "digit.rs",
        "fn main() { print!(\"{}\", &std::io::read_to_string(std::io::stdin()).unwrap()[..1]) }",
    );
    program.json("stress --time 100").code(1).says("\"input\":\"10\\n\"");
    program.json("run").code(1).verdicts("cat.rs", "AC").verdicts("digit.rs", "WA");
}

#[test]
fn a_generator_whose_inputs_are_all_illegal_is_named() {
    let workspace = Workspace::numbers(&[], "generator = 'g.rs'\nconstraints = ['n > 0']");
    workspace.function("a", "n").file("cases/p/g.rs", "fn main() { println!(\"n = 0\") }");
    workspace.run("stress").code(2).warns("the generator `g.rs` breaks").warns("problem.toml:3");
}

#[test]
fn columns_that_share_their_constraints_give_no_proof() {
    let lines = "['e.length == 1', 'e[i] = [a, b]', 'a.length == 1', '1 <= b.length <= 2', \
                 'a and b consist of digits']";
    let workspace = hunt("e: Vec<Vec<String>>", lines, "false");
    workspace.run("stress").code(0).says("100 inputs agree").omits("all 100");
}

#[test]
fn every_language_takes_part() {
    let workspace = Workspace::numbers(&[], "constraints = ['0 <= n <= 999']");
    let cpp = "class Solution { public: int f(int n) { return n; } };";
    crate::conformance::variants(
        &workspace,
        ["pub fn f(n: i32) -> i32 { n }", "def f(n):\n    return n", cpp],
    );
    workspace.run("stress --time 600").code(0).says("all 1,000 inputs");
}

#[test]
fn a_recursion_that_breaks_the_memory_limit_is_shrunk() {
    let workspace =
        Workspace::numbers(&[], "constraints = ['1 <= n <= 10^9']\n[limits]\nmemory = '32MB'");
    workspace.function(
        "deep",
        "let frame = std::hint::black_box([n; 256]);
        if n <= 1 { 0 } else { f(n - 1) ^ std::hint::black_box(&frame)[7] }",
    );

    let depth = shrunk(&workspace, 1)["n"].as_u64().unwrap();
    assert!((10_000..100_000).contains(&depth), "{depth}");
}

#[test]
fn a_broken_checker_is_reported_though_a_variant_crashes() {
    let workspace =
        Workspace::numbers(&[], "constraints = ['1 <= n <= 9']\n[check]\nchecker = 'check.rs'");
    workspace.file("cases/p/check.rs", "fn main() { std::process::exit(3) }");
    workspace.function("one", "1").function("two", "2").function("crash", "panic!()");
    workspace.run("stress --no-save").code(2).warns("the checker exited with code 3");
}
