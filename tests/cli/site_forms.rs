//! The files that people really submit.

use crate::conformance::variants;
use crate::support::{Outcome, Workspace};

#[test]
fn rust_in_all_its_forms() {
    let workspace = Workspace::with(
        "signature = 'fn first_val(head: Option<Box<ListNode>>) -> i32'\n[[case]]\ninput = '[4]'\nexpected = 4",
    );
    let entry = "impl Solution { pub fn first_val(mut head: Option<Box<ListNode>>) -> i32 { head.take().unwrap().val } }";
    let node =
        "#[derive(Debug)] pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }";
    let forms = [
        format!("//! Doc.\n#![allow(dead_code)]\nuse std::rc::Rc;\n{entry} // no final line break"),
        format!("struct Solution;\n{node}\n{entry}\nfn main() {{ panic!() }}\n#[cfg(test)]\nmod tests {{ #[test] fn it(x: Absent) {{}} }}"),
        format!("impl PartialOrd for ListNode {{ fn partial_cmp(&self, _: &Self) -> Option<std::cmp::Ordering> {{ None }} }}\n{entry}"),
        format!("#![forbid(unsafe_code)]\n#![deny(warnings)]\n{entry}\nfn main() {{}}"),
        format!("#![deny(unused_imports, dead_code)]\n{entry}"),
        format!("mod mine {{\n    use super::*;\n    {entry}\n}}"),
        format!("{entry}\n#[cfg(not(ONLINE_JUDGE))]\nfn main() {{}}"),
        format!("mod _nodes;\nuse _nodes::*;\n{entry}"),
        "impl Solution { fn helper(gen: i32) -> i32 { gen } pub fn other_name(head: Option<Box<ListNode>>) -> i32 { Self::helper(head.unwrap().val) } }".to_owned(),
        "#![deny(warnings)]\nuse gavel::*;\nstruct A;\nimpl Solver for A { type Input = Option<Box<ListNode>>; type Output = i32; fn solve(head: Self::Input) -> i32 { head.unwrap().val } }".to_owned(),
    ];
    forms
        .iter()
        .enumerate()
        .for_each(|(at, form)| _ = workspace.variant(&format!("{at}.rs"), form));
    workspace.variant("_nodes.rs", node).run("run").code(0).says("10 solutions");
}

#[test]
fn a_rust_variants_ban_on_unsafe_holds_for_its_own_code_alone() {
    let workspace =
        Workspace::with("signature = 'fn f(n: i32) -> i32'\n[[case]]\ninput = '3'\nexpected = 3");
    for level in ["deny", "forbid"] {
        let code = format!("#![{level}(unsafe_code)]\npub fn f(n: i32) -> i32 {{ n }}");
        workspace.variant(&format!("{level}.rs"), &code);
    }
    workspace.run("run").code(0).says("2 solutions");

    let code = "#![forbid(unsafe_code)]\npub fn f(n: i32) -> i32 { unsafe { n.unchecked_add(0) } }";
    workspace.variant("forbid.rs", code).run("run").code(1).says("usage of an `unsafe` block");
}

#[test]
fn python_has_the_sites_names_and_deep_recursion() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(3, 3)], "[limits]\ntime = 20\nmemory = 2048");
    workspace.variant("names.py", "class Solution:\n  def f(self, n: Optional[int]):\n    return pow(n, 1, 7) + bisect.bisect_left([], inf) + len(Counter()) + random.randint(0, 0)");
    workspace.variant("deep.py", "def down(n):\n  return n and down(n - 1)\n@cache\ndef memo(n):\n  return n and memo(n - 1)\ndef f(n):\n  return n + down(10**6) + memo(10**5)");
    workspace.variant("bisect.py", "import _mine\nprint('hello')\ndef otherName(n):\n  return _mine.same(n)\nprint(otherName(1))\nif __name__ == '__main__':\n  input()");
    workspace.variant("_mine.py", "def same(n):\n  return n").run("run").code(0).omits("hello");
    assert!(!workspace.path("solutions/p/__pycache__").exists());
    workspace
        .variant("raises.py", "def f(n):\n  return [][n]")
        .variant("syntax.py", "def f(n)\n  return n")
        .variant("top.py", "def f(n):\n  return n\n1 / 0");
    let outcome = workspace
        .json("run -s raises -s syntax -s top")
        .verdicts("raises.py", "RE")
        .verdicts("syntax.py", "CE")
        .verdicts("top.py", "RE");
    outcome
        .says("solutions/p/raises.py\\\", line 2")
        .says("return [][n]")
        .says("ZeroDivisionError")
        .omits("gavel_");
}

#[test]
fn a_result_of_the_wrong_type_is_wa_by_name() {
    needs!("python3");
    for (ty, expected, given, said) in [
        ("Vec<Vec<i32>>", "[[0, 0]]", "[0, 0]", "the int 0 where a list (Vec<i32>) is due"),
        ("bool", "true", "1", "the int 1 where a bool is due"),
        ("i32", "1", "True", "the bool True"),
        ("i32", "0", "2**32", "an int that fits i32"),
        ("Vec<i32>", "[]", "None", "returned None"),
    ] {
        let workspace = Workspace::with(&format!(
            "signature = 'fn f(n: i32) -> {ty}'\n[[case]]\ninput = '1'\nexpected = {expected}"
        ));
        workspace
            .variant("a.py", format!("def f(n):\n    return {given}"))
            .json("run")
            .verdicts("a.py", "WA")
            .says(said);
    }
}

#[test]
fn cpp_in_all_its_forms() {
    needs!("g++");
    let workspace = Workspace::with(
        "signature = 'fn total(v: Vec<i32>) -> i32'\n[[case]]\ninput = '[4,1]'\nexpected = 5",
    );
    let sum = "{ return accumulate(v.begin(), v.end(), 0LL); }";
    workspace.variant("_mine.h", "using vi = vector<int>;\n");
    workspace.variant("own.cpp", format!("#include <bits/stdc++.h>\n#include \"_mine.h\"\nstruct ListNode {{}};\nstruct Solution {{ int total(vi& v, int) {{ return 0; }} int total(vi v) const {sum} }};\nint main() {{ return 1; }}"));
    workspace.variant("macros.cc", format!("#define int long long\n#define size 3\nclass Solution {{ public: int total(vector<int>& v) {sum} }};"));
    workspace.variant(
        "inherits.cpp",
        format!("namespace {{ struct B {{ int total(vector<int>& v) {sum} }}; }}\nclass Solution : public B {{}};"),
    );
    workspace.variant(
        "paths.cpp",
        "int total(vector<int>&) { return filesystem::path(\"a/b.c\").string().size(); }",
    );
    workspace.run("run").code(0);
    workspace.variant(
        "wide.cpp",
        "class Solution { public: long long total(vector<int>&) { return (1LL << 32) + 5; } };",
    );
    workspace.variant(
        "throws.cpp",
        "class Solution { public: int total(vector<int>& v) { return v.at(9); } };",
    );
    workspace
        .json("run -s wide -s throws")
        .verdicts("wide.cpp", "WA")
        .verdicts("throws.cpp", "RE")
        .says("uncaught exception");
}

#[test]
fn a_namesake_is_not_taken_for_the_entry() {
    let workspace = Workspace::with(
        "signature = 'fn add_one(n: i32) -> i32'\n[[case]]\ninput = '1'\nexpected = 2",
    );
    variants(
        &workspace,
        [
            "use super::*;\nimpl Solution { pub fn add_one(n: i32) -> i32 { n + 1 } pub fn _add_one(n: i32) -> i32 { n } }",
            "class Base:\n  def addOne(self, n):\n    return n + 1\nclass Solution(Base):\n  def add_one(self, n):\n    return n",
            "class Solution { public: int addOne(int); int addOne(string) { return 0; } int _addOne(int n) { return n; } };\nint Solution::addOne(int n) { return n + 1; }",
        ],
    );
    workspace.run("run").code(0);
}

#[test]
fn what_only_running_the_source_would_show() {
    needs!("python3", "g++");
    let workspace = Workspace::with(
        "signature = 'fn f(a: Option<Box<ListNode>>, v: Vec<i32>) -> i32'\n[[case]]\ninput = '[4], []'\nexpected = 4",
    );
    let (node, entry) = (
        "struct ListNode { int val; ListNode* next; ListNode(int v) : val(v) {} };\n",
        "int f(ListNode* a, vector<int>&) { return a->val; }\n",
    );
    workspace.variant("guarded.cpp", format!("#ifdef LOCAL\n{node}#endif\n{entry}"));
    workspace
        .variant("node.h", node)
        .variant("included.cpp", format!("#include \"node.h\"\n{entry}#define int long long"));
    workspace.variant("lambda.py", "class ListNode:\n  def __init__(self, val, next):\n    self.val = val\nclass Solution:\n  f = lambda self, a, v: a.val");
    let pool = "from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor(1)\npool.submit(int).result()";
    workspace.variant(
        "pool.py",
        format!("{pool}\ndef f(a, v):\n  return pool.submit(int, a.val).result()"),
    );
    workspace.file("gavel.toml", "[python]\nflags = ['-I']").run("run").code(0);
    workspace
        .file("gavel.toml", "[python]\nflags = ['--bogus']")
        .json("run -s pool")
        .code(2)
        .verdicts("pool.py", "");
}

#[test]
fn a_wrong_signature_gets_one_line_of_our_own() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let solver = "struct A; impl gavel::Solver for A { type Input = i64; type Output = i32; fn solve(_: i64) -> i32 { 1 } }";
    for sources in [
        [
            "impl Solution { pub fn f(n: String) -> i32 { 1 } }",
            "def f(a, b):\n  return 1",
            "class Solution { public: string f(int n) { return \"\"; } };",
        ],
        [
            solver,
            "def g(n):\n  return 1\ndef h(n):\n  return 1",
            "class Solution { int f(int n) { return 1; } };",
        ],
    ] {
        let names = variants(&workspace, sources);
        let outcome = workspace.json("run").code(1);
        for name in names {
            let message = outcome.results(name)[0]["message"].as_str().unwrap().to_owned();
            assert!(
                message.contains("does not match the signature `fn f(n: i32) -> i32`")
                    && !message.contains('\n'),
                "{message}"
            );
        }
    }
}

#[test]
fn overflow_wraps_unless_checked_and_a_wa_says_where() {
    let workspace = Workspace::numbers(&[(0, 0)], "");
    workspace
        .function("harmless", "let below = n as usize - 1;\n(below + 1) as i32")
        .run("run")
        .code(0);
    workspace
        .json("run --checked")
        .verdicts("harmless.rs", "RE")
        .says("attempt to subtract with overflow");
    workspace
        .function("harmful", "let big = i32::MAX - n;\n(big + 1) / 2")
        .run("run -s harmful")
        .code(1)
        .says("overflows at solutions/p/harmful.rs:3");
    needs!("g++");
    workspace.variant("past.cpp", "class Solution { public: int f(int n) {\nint* v = new int[2]{};\nreturn v[n + 2] * 0 + (v[n + 2] == 12345); } };");
    workspace.json("run -s past").verdicts("past.cpp", "AC");
    workspace
        .json("run -s past --checked")
        .verdicts("past.cpp", "RE")
        .says("solutions/p/past.cpp:3");
}

#[test]
fn a_missing_compiler_is_one_message_and_the_rest_are_judged() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("same", "n").variant("a.cpp", "").variant("b.cpp", "");
    let outcome =
        Outcome::of(workspace.command("run --format json").env("CXX", "no-such-compiler"))
            .code(2)
            .verdicts("same.rs", "AC");
    assert_eq!(outcome.err.matches("the C++ compiler `no-such-compiler` was not found").count(), 1);
}

#[test]
fn the_examples_pass() {
    needs!("python3", "g++");
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    Workspace::new().run_with("run -C", &[examples]).code(0).says("22 solutions");
    Workspace::new()
        .run_with("stress --no-save --seed 1 --inputs 30 -C", &[examples])
        .code(0)
        .says("30 inputs agree");
}

#[test]
fn whatever_rustc_accepts_is_judged() {
    let helper = "fn apply(step: &Fn(i32) -> i32, n: i32) -> i32 { step(n) }";
    let workspace = Workspace::numbers(&[(1, 2)], "");
    workspace.file("gavel.toml", "[rust]\nflags = ['--edition=2018']");
    workspace.variant("usage.rs", "pub fn f(n: i32) -> i32 { n + 1 }\n/** Call it so: f(1) */");
    workspace.variant(
        "free.rs",
        format!("{helper}\npub fn f(n: i32) -> i32 {{ apply(&|n| n + 1, n) }}"),
    );
    workspace.variant(
        "method.rs",
        format!(
            "impl Solution {{ {helper} pub fn f(n: i32) -> i32 {{ Self::apply(&|n| n + 1, n) }} }}"
        ),
    );
    workspace.run("run").code(0).says("3 solutions");

    workspace.variant("typo.rs", "pub fn f(n i32) -> i32 { n + 1 }");
    workspace.json("run -s typo").code(1).verdicts("typo.rs", "CE").says("expected one of");
}
