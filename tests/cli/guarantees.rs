//! What no input can be made to meet: validators, lines with `?`, and lines about the answer.

use serde_json::{Value, json};

use crate::support::Workspace;

const FITS: &str = "constraints = ['1 <= n <= 40', 'The answer fits in a 32-bit integer.']";
const FACTORIAL_RS: &str = "(1..=n).fold(1, |product, k| product * k)";
const FACTORIAL_CAST_RS: &str = "(1..=n as i64).fold(1i64, i64::wrapping_mul) as i32";
const FACTORIAL_PY: &str = "def f(n):\n    return factorial(n)\n";

fn report(workspace: &Workspace, flags: &str, code: i32) -> Value {
    let outcome = workspace.json(&format!("stress --inputs 3000 --seed 1 {flags}"));
    outcome.code(code).value()["problems"][0].clone()
}

fn with_validator(file: &str, source: &str, cases: &[(i64, i64)]) -> Workspace {
    let keys = format!("validator = '{file}'\nconstraints = ['1 <= n <= 1000', '? n is lucky']");
    let workspace = Workspace::numbers(cases, &keys);
    workspace.file(&format!("cases/p/{file}"), source).function("same", "n");
    workspace
}

#[test]
fn a_validator_keeps_the_search_and_the_shrinking_to_legal_inputs() {
    let workspace =
        with_validator("v.rs", "pub fn lucky(n: i32) -> bool { n % 7 == 0 }", &[(8, 8)]);
    workspace.function("other", "if n % 7 == 0 { n } else { 0 }");

    let agreed = report(&workspace, "", 0);
    assert_eq!((&agreed["inputs"], &agreed["discarded"]), (&json!(142), &json!(858)));
    assert_eq!((&agreed["exhaustive"], &agreed["unenforced"]), (&json!(true), &json!([])));
    workspace.run("run -s same").code(0).warns("fails the validator `v.rs`");

    workspace.function("other", "n.min(100)");
    let found = &report(&workspace, "", 1)["counterexample"];
    assert_eq!((&found["input"], &found["case"]), (&json!({"n": 105}), &json!("found/1")));
}

#[test]
fn a_validator_that_crashes_or_rejects_nearly_everything_is_named() {
    needs!("python3");
    let validator = |body: &str| with_validator("v.py", &format!("def f(n):\n    {body}\n"), &[]);

    let crashed = validator("return 1 // (n - 77) < 5").run("stress").code(2);
    crashed.warns("the validator `v.py` failed on `n = 77`").warns("ZeroDivisionError");
    validator("return False").run("stress").code(2).warns("the validator `v.py` rejects it");
    validator("return n > 990").run("stress").code(0).warns("only 10 of 1,000 were tried");
}

#[test]
fn a_validator_may_take_what_the_solution_changes_in_either_way() {
    for parameter in ["&mut Vec<i32>", "Vec<i32>"] {
        let workspace = Workspace::with(
            "signature = 'fn f(a: &mut Vec<i32>)'\nvalidator = 'v.rs'\n\
             constraints = ['a.length == 2', '0 <= a[i] <= 2']",
        );
        let validator = format!("pub fn f(a: {parameter}) -> bool {{ a[0] < a[1] }}");
        workspace.file("cases/p/v.rs", validator).variant("a.rs", "pub fn f(_: &mut Vec<i32>) {}");
        assert_eq!(report(&workspace, "", 0)["inputs"], 3);
    }
}

#[test]
fn a_programs_validator_answers_by_its_exit_code() {
    needs!("python3");
    let workspace =
        Workspace::with("format = 'N'\nconstraints = ['1 <= N <= 9']\nvalidator = 'v.py'");
    workspace.file("cases/p/v.py", "n = int(input())\nassert n > 3\nexit(42 if n > 6 else 0)\n");
    workspace.variant("a.py", "print(1 // (int(input()) > 3))\n");
    workspace.run("stress").code(0).says("all 6 inputs").says("3 inputs that the validator rej");

    workspace.file("cases/p/v.py", "oops\n").run("stress").code(2).warns("NameError");
}

#[test]
fn a_classs_validator_says_whether_each_call_is_legal() {
    needs!("python3");
    let workspace = Workspace::with(
        "signature = 'impl Bag { fn new() -> Self; fn put(&mut self); fn take(&mut self); }'\n\
         validator = 'v.py'\n\
         [[case]]\ninput = { calls = ['Bag', 'put', 'take'], args = [[], [], []] }\n\
         expected = '[null, null, null]'\n\
         [[case]]\ninput = { calls = ['Bag', 'take', 'put'], args = [[], [], []] }\n\
         expected = '[null, null, null]'\n",
    );
    let validator = "class Bag:\n    n = 0\n    def put(self):\n        self.n += 1\n        \
                     return True\n    def take(self):\n        self.n -= 1\n        return self.n >= 0\n";
    workspace.file("cases/p/v.py", validator);
    workspace.variant("a.py", "class Bag:\n    def put(self): pass\n    def take(self): pass\n");
    workspace.run("run").code(0).warns("2` fails the validator").omits("more case");
}

#[test]
fn under_an_unenforced_line_a_crash_of_the_trusted_is_passed_over() {
    let workspace = Workspace::numbers(&[], "constraints = ['1 <= n <= 300', '? n is lucky']");
    workspace.function("a", "assert!(n % 3 == 0); n");
    workspace.function("b", "if n % 3 != 0 { std::process::abort() } n");
    for jobs in ["-j 1", "-j 3"] {
        let agreed = report(&workspace, jobs, 0);
        assert_eq!((&agreed["inputs"], &agreed["discarded"]), (&json!(100), &json!(200)));
    }

    workspace.function("b", "n.min(100)");
    assert_eq!(report(&workspace, "", 1)["counterexample"]["input"], json!({"n": 1}));
    let found = &report(&workspace, "--reference a", 1)["counterexample"];
    assert_eq!((&found["input"], &found["case"]), (&json!({"n": 102}), &Value::Null));

    workspace.function("a", "panic!(\"{n}\")");
    workspace.run("stress --reference a").code(2).warns("the reference crashes on it");
}

#[test]
fn an_input_whose_answer_does_not_fit_is_discarded() {
    needs!("python3");
    for compiled in [FACTORIAL_RS, FACTORIAL_CAST_RS] {
        let workspace = Workspace::numbers(&[], FITS);
        workspace.function("compiled", compiled).variant("exact.py", FACTORIAL_PY);
        for flags in ["", "--reference exact", "--reference compiled"] {
            let agreed = report(&workspace, flags, 0);
            assert_eq!((&agreed["inputs"], &agreed["discarded"]), (&json!(12), &json!(28)));
        }
    }
}

#[test]
fn an_overflow_is_a_bug_only_if_the_answer_is_shown_to_fit() {
    needs!("python3");
    let workspace = Workspace::numbers(&[], FITS);
    workspace.function("narrow", "n * 100_000_000 / 100").function("wide", "n * 1_000_000");
    workspace.run("stress").code(1).says("n = 22").says("may not fit").says("not saved");

    workspace.variant("exact.py", "def f(n):\n    return n * 10**6\n");
    workspace.run("stress").code(1).says("narrow.rs is the odd one out").says("Saved");
}

#[test]
fn one_answer_out_of_range_is_a_bug_beside_others_that_agree() {
    let lines = "constraints = ['1 <= n <= 90', 'The answer is at most 50.']";
    let workspace = Workspace::numbers(&[], lines);
    workspace.function("a", "n").function("b", "n + 0");
    workspace.run("stress").code(0).says("all 50 inputs").says("40 inputs whose answer breaks");

    workspace.function("c", "if n == 7 { 99 } else { n }");
    let found = &report(&workspace, "", 1)["counterexample"];
    assert_eq!((&found["odd_one_out"], &found["case"]), (&json!("c.rs"), &json!("found/1")));
}

#[test]
fn answers_that_may_both_be_right_are_not_saved() {
    for line in ["The answer is unique.", "Any valid answer is accepted."] {
        let workspace =
            Workspace::numbers(&[], &format!("constraints = ['1 <= n <= 9', '{line}']"));
        workspace.function("a", "n").function("b", "-n");
        workspace.run("stress --reference a").code(1).says("both may be right").omits("WA");
        assert!(!workspace.path("cases/p/found.toml").exists());
    }
}

#[test]
fn a_reference_can_be_named_for_one_command() {
    let workspace = Workspace::numbers(&[], "reference = 'a'\n[[case]]\ninput = { n = 1 }");
    workspace.function("a", "n").function("b", "-n");

    workspace.json("run").code(1).verdicts("b.rs", "WA");
    workspace.json("run --reference b").code(1).verdicts("a.rs", "WA");
    workspace.run("run --reference c").code(2).warns("`--reference c` matches no solution");
}

#[test]
fn a_variant_may_count_on_the_bound_and_crash_beyond_it() {
    let workspace = Workspace::numbers(&[], FITS);
    workspace.function("capped", "1 << n.min(30)").function("strict", "assert!(n < 31); 1 << n");
    workspace.run("stress --inputs 99").code(1).says("n = 31").says("may not fit");
}
