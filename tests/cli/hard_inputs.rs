//! Slow inputs, traps and checked builds, in `gavel stress` and `gavel compare`.
//!
//! The slow variants here would take many times their limit, and the quick ones a small part of it,
//! so that no verdict depends on the machine's load.

use serde_json::{Value, json};

use crate::support::{Workspace, has};

const LIST: &str = "signature = 'fn f(v: Vec<i32>) -> i64'";

/// It never ends if a list is long, and rises and then falls by distinct values.
const HANGS_ON_A_PEAK: &str = "pub fn f(v: Vec<i32>) -> i64 {
    let (up, down) = v.split_at(v.len() / 2);
    let is_peak = up.is_sorted_by(|a, b| a < b) && down.is_sorted_by(|a, b| a > b);
    while v.len() > 2000 && is_peak { std::hint::black_box(0); }
    0
}";
const ZERO: &str = "pub fn f(_: Vec<i32>) -> i64 { 0 }";

fn lists(constraints: &str, more: &str) -> Workspace {
    Workspace::with(&format!("{LIST}\nconstraints = {constraints}\n{more}"))
}

fn with_a_slow_peak(more: &str) -> Workspace {
    let bounds = "['1 <= v.length <= 3000', '0 <= v[i] <= 10^9']";
    let workspace = lists(bounds, &format!("{more}\n[limits]\ntime = '300ms'"));
    workspace.variant("peak.rs", HANGS_ON_A_PEAK).variant("quick.rs", ZERO);
    workspace
}

fn problem(workspace: &Workspace, arguments: &str, code: i32) -> Value {
    workspace.json(arguments).code(code).value()["problems"][0].clone()
}

#[test]
fn worst_reports_each_variant_and_saves_a_time_out() {
    let workspace = with_a_slow_peak("");
    let report = problem(&workspace, "stress --worst --time 6", 1);

    let [peak, quick] = ["peak.rs", "quick.rs"].map(|name| &report["slowest"][name]);
    assert!(peak["share_of_limit"].as_f64() >= Some(1.0) && peak["time_ms"].as_u64() >= Some(300));
    assert!(peak["input"].as_str().unwrap().contains("v[i] rising and then falling"));
    assert!(quick["share_of_limit"].as_f64().unwrap() < 1.0);
    workspace.json("run -c found").code(1).verdicts("peak.rs", "TLE");

    workspace
        .run("stress --worst -s quick --time 1")
        .code(0)
        .says("no time-out in")
        .says("of the limit");
    workspace.run("stress --worst --inputs 5").code(2);
}

#[test]
fn a_slow_reference_does_not_keep_the_others_from_being_timed() {
    let workspace = with_a_slow_peak("reference = 'brute'");
    let brute =
        "pub fn f(v: Vec<i32>) -> i64 { while v.len() > 99 { std::hint::black_box(0); } 0 }";
    workspace.variant("brute.rs", brute);

    let report = problem(&workspace, "stress -s peak --no-save --time 10", 1);
    assert_eq!(report["counterexample"]["verdicts"], json!({"peak.rs": "TLE"}));
    assert_eq!(report["slowest"], json!({}));
    workspace
        .run("stress --worst -s quick --time 2")
        .code(0)
        .says("no time-out but the reference's");
}

#[test]
fn the_search_for_slow_inputs_keeps_to_the_validator() {
    let workspace = with_a_slow_peak("validator = 'valid.rs'");
    workspace.file("cases/p/valid.rs", "pub fn f(v: Vec<i32>) -> bool { v.len() <= 1500 }");
    workspace.run("stress --worst --time 2").code(0);
    workspace.run("compare --worst --time 2").code(0).omits("exceeds");
    workspace.run("compare --grow v.length --time 0.5").code(0).says("at v.length = 1,500");
}

#[test]
fn a_hash_modulo_two_to_the_64_is_caught() {
    let workspace = Workspace::with(
        "signature = 'fn f(s: String, t: String) -> bool'\nreference = 'right'\nconstraints = [\
         '1024 <= s.length, t.length <= 1024', 's and t consist of lowercase English letters']",
    );
    workspace.variant("right.rs", "pub fn f(s: String, t: String) -> bool { s == t }").variant(
        "hashed.rs",
        "fn hash(s: &str) -> u64 { s.bytes().fold(0, |h: u64, c| h.wrapping_mul(1_000_003).wrapping_add(c.into())) }
         pub fn f(s: String, t: String) -> bool { hash(&s) == hash(&t) }",
    );

    let found = problem(&workspace, "stress --seed 1 --time 4", 1)["counterexample"].clone();
    assert_eq!(found["verdicts"]["hashed.rs"], "WA");
}

#[test]
fn the_keys_collide_in_the_real_tables() {
    let bounds = "['1 <= v.length <= 3 * 10^5', '1 <= v[i] <= 10^9']";
    let workspace = lists(bounds, "[limits]\ntime = '1s'");
    let python = |body: &str| format!("def f(v):\n    return len({body})\n");
    let mut tables = Vec::new();
    if has("python3") {
        workspace
            .variant("set.py", python("set(v)"))
            .variant("dict.py", python("dict.fromkeys(v)"));
        tables.extend([("set.py", "CPython's set"), ("dict.py", "CPython's dict")]);
    }
    if has("g++") {
        workspace.variant(
            "map.cpp",
            "#include <unordered_set>\n#include <vector>\nlong long f(std::vector<int>& v) {
                 std::unordered_set<int> seen; for (int x : v) seen.insert(x); return seen.size(); }",
        );
        tables.push(("map.cpp", "libstdc++"));
    }

    for (name, table) in tables {
        let report = problem(&workspace, &format!("stress --worst --no-save -s {name}"), 1);
        assert!(report["slowest"][name]["input"].as_str().unwrap().contains(table), "{name}");
    }
}

const WRAPPING_SUM: &str =
    "pub fn f(v: Vec<i32>) -> i64 { v.iter().fold(0, |sum, x| sum + x).into() }";

#[test]
fn an_overflow_at_the_largest_size_is_found_in_a_checked_build() {
    // Only the greatest sum of all is 2^31.
    let workspace = lists("['1 <= v.length <= 64', '0 <= v[i] <= 2^25']", "");
    workspace.variant("sum.rs", WRAPPING_SUM);

    let outcome = workspace.run("stress --time 1").code(1);
    outcome
        .says("attempt to add with overflow")
        .says("only in a checked build")
        .says("run --checked");
    workspace.json("run --checked -c found").code(1).verdicts("sum.rs", "RE");
}

#[test]
fn an_overflow_is_no_failure_if_the_answer_is_vouched_for_or_said_to_fit() {
    let workspace = lists("['1 <= v.length <= 64', '0 <= v[i] <= 2^30']", "");
    workspace.variant("wraps.rs", WRAPPING_SUM).variant(
        "says_so.rs",
        "pub fn f(v: Vec<i32>) -> i64 { v.iter().fold(0_i32, |sum, &x| sum.wrapping_add(x)).into() }",
    );
    let outcome = workspace.run("stress --time 1").code(0);
    outcome.says("wraps.rs answers rightly, but in a checked build it overflows at");

    let bounded = Workspace::with(
        "signature = 'fn f(v: Vec<i32>) -> i32'\nconstraints = ['1 <= v.length <= 64', \
         '0 <= v[i] <= 2^30', 'The answer fits in a 32-bit integer.']",
    );
    bounded
        .variant("sum.rs", "pub fn f(v: Vec<i32>) -> i32 { v.iter().fold(0, |sum, x| sum + x) }");
    bounded.run("stress --time 1").code(0).says("in checked builds");
}

#[test]
fn costly_inputs_are_passed_over() {
    let workspace =
        Workspace::with("signature = 'fn f(n: i32) -> i32'\nconstraints = ['1 <= n <= 10^9']");
    let body = "if n > 9999 { for i in 0..200_000_000 { std::hint::black_box(i); } } 0";
    workspace.function("slow", body);
    workspace.run("stress --seed 1 --time 6").code(0).says("passed over:");
}

#[test]
fn compare_ranks_on_the_slowest_inputs() {
    let workspace = with_a_slow_peak("");
    let report = problem(&workspace, "compare --worst --time 6", 0);

    let [first, second] = [0, 1].map(|at| &report["solutions"][at]);
    assert_eq!([&first["solution"], &first["verdict"]], ["quick.rs", "AC"]);
    assert_eq!([&second["solution"], &second["verdict"]], ["peak.rs", "TLE"]);
    assert!(second["message"].as_str().unwrap().contains("rising and then falling"));
    workspace.run("compare --worst --grow v.length").code(2);
}

#[test]
fn growth_leaves_a_workload_with_nothing_to_do_and_tiny_cases_suggest_it() {
    let workspace = Workspace::with(
        "signature = 'fn f(s: String, t: String) -> i32'\nconstraints = [\
         '1 <= s.length, t.length <= 10^4', 's and t consist of lowercase English letters']",
    );
    workspace.file("cases/p/a.toml", "[[case]]\ninput = { s = 'ab', t = 'b' }\nexpected = 1\n");
    workspace.variant("find.rs", "pub fn f(s: String, t: String) -> i32 { s.contains(&t).into() }");
    workspace.variant(
        "brute.rs",
        "pub fn f(s: String, t: String) -> i32 {
             let same = |w: &[u8]| w.iter().zip(t.bytes()).filter(|&(a, b)| std::hint::black_box(*a) == b).count();
             s.as_bytes().windows(t.len()).any(|w| same(w) == t.len()).into()
         }",
    );
    workspace.run("compare --time 0.2").code(0).says("add --grow s.length or --worst");

    let grown = |arguments: &str| workspace.run(&format!("compare --time 0.5 {arguments}")).code(0);
    grown("--grow s.length").says("t.length is half of s.length").says("1  find.rs");
    grown("--grow t.length").says("at t.length = 5,000, s.length = 10,000");
    grown("--grow s.length --set t.length=3").omits("half of");
}

#[test]
fn a_class_grows_by_its_calls_and_has_a_slowest_input() {
    let workspace = Workspace::with(
        "signature = 'impl Bag { fn new() -> Self; fn add(&mut self, x: i32); fn has(&self, x: i32) -> bool; }'
         constraints = ['0 <= x <= 10^6', 'At most 2000 calls will be made to add and has.']",
    );
    workspace.variant(
        "list.rs",
        "pub struct Bag(Vec<i32>);
         impl Bag {
             pub fn new() -> Self { Self(Vec::new()) }
             pub fn add(&mut self, x: i32) { self.0.push(x) }
             pub fn has(&self, x: i32) -> bool { self.0.iter().any(|&y| std::hint::black_box(y) == x) }
         }",
    );

    workspace.run("compare --grow calls --time 0.5").code(0).says("at calls = 2,000");
    workspace.run("stress --worst --time 2").code(0).says("calls.length = 2,000");
}

#[test]
fn python_just_past_a_limit_that_nobody_set_is_reported_and_not_saved() {
    needs!("python3");
    let problem = |limits: &str| {
        let workspace = Workspace::numbers(
            &[],
            &format!("guessed = true\nconstraints = ['1 <= n <= 2']\n{limits}"),
        );
        workspace.variant("a.py", "def f(n):\n    return len(b'x' * (n // 2 * 300 << 20))");
        workspace
    };

    let unset = problem("");
    unset.run("stress").code(1).says("MLE").says("it may be accepted");
    assert!(!unset.path("cases/p/found.toml").exists());
    problem("[limits]\nmemory = 256").run("stress").code(1).says("Saved");
}
