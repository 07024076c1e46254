//! Problems that have a harness: how they are declared, started, stressed and validated.

use crate::conformance_harnessed::manifest;
use crate::support::{Workspace, has};

const SIZES: &str = "'The number of nodes is in the range [1, 200]', '0 <= Node.val <= 500'";

/// The counter-example that `stress` finds and saves, after which `run` fails on it too.
fn smallest(head: &str, lines: &str, right: &str, wrong: &str) -> String {
    let reference = if right.is_empty() { "" } else { "reference = 'right.py'" };
    let workspace = Workspace::with(&format!("{head}\nconstraints = [{lines}]\n{reference}"));
    workspace.variant("wrong.py", wrong);
    if !right.is_empty() {
        workspace.variant("right.py", right);
    }

    let found = workspace.json("stress p --seed 1 --time 60s").code(1).value();
    workspace.json("run").verdicts("wrong.py", "WA").omits("breaks the constraint");
    found["problems"][0]["counterexample"]["input"].to_string()
}

#[test]
fn stress_draws_and_shrinks_every_structure() {
    needs!("python3");
    let function = |params: &str| format!("signature = 'fn f({params}) -> bool'");
    let never = "def f(a, p=None):\n    return False";
    let shrunk = |params: &str, test: &str| {
        smallest(
            &function(params),
            SIZES,
            never,
            &format!("def f(a, p=None):\n    return bool({test})"),
        )
    };

    assert_eq!(shrunk("a: NaryTree", "len(a.children) > 2"), r#"{"a":[0,null,0,0,0]}"#);
    assert_eq!(shrunk("a: RandomList", "a.next and a.next.random is a"), r#"{"a":[[0,0],[0,0]]}"#);
    assert_eq!(
        shrunk("a: RandomTree", "a.right and a.random is a.right"),
        r#"{"a":[[0,2],null,[0,0]]}"#
    );
    assert_eq!(shrunk("a: Graph", "len(a.neighbors) > 1"), r#"{"a":[[3,2],[1],[1]]}"#);
    assert_eq!(shrunk("a: MultilevelList", "a.child"), r#"{"a":[0,null,0]}"#);
    assert_eq!(
        shrunk("a: ParentTree, p: NodeAt<a>", "p.parent and p.parent.right is p"),
        r#"{"a":[0,null,0],"p":1}"#
    );
    assert_eq!(
        shrunk("a: LinkedList, i: CycleAt<a>", "a.next not in (None, a) and a.next.next is a.next"),
        r#"{"a":[0,0],"i":1}"#
    );
    assert_eq!(
        shrunk(
            "v: MeetingValue, a: LinkedList, b: LinkedList, i: MeetAt<a>, j: MeetAt<b>",
            "a.next is p"
        ),
        r#"{"v":0,"a":[0,0],"b":[0],"i":1,"j":0}"#
    );

    let has_empty =
        "def f(a):\n    return any(not it.isInteger() and not it.getList() for it in a)";
    let lines = "'1 <= a.length <= 50', '0 <= a[i] <= 9'";
    assert_eq!(
        smallest(&function("a: Vec<NestedInteger>"), lines, never, has_empty),
        r#"{"a":[[]]}"#
    );
}

#[test]
fn a_round_trip_needs_no_reference() {
    needs!("python3");
    let head = "signature = 'impl Codec { fn new() -> Self; fn encode(&self, s: Vec<String>) -> String; fn decode(&self, d: String) -> Vec<String>; }'
        calls = 'round-trip'";
    let lines = "'1 <= s.length <= 5', '0 <= s[i].length <= 5', \"s[i] consists of 'a' and ','\"";
    let codec = "class Codec:\n  def encode(self, s):\n    return ','.join(s)\n  def decode(self, d):\n    return d.split(',')";
    assert_eq!(smallest(head, lines, "", codec), r#"{"s":[","]}"#);
}

#[test]
fn a_validator_gets_what_a_solution_gets() {
    needs!("python3");
    let head = "signature = 'fn f(a: BinaryTree, p: NodeAt<a>) -> i32'\nvalidator = 'valid.py'";
    let workspace = Workspace::with(&manifest(head, &[("[1,2], 1", "2"), ("[1,2], 0", "1")]));
    workspace.file("cases/p/valid.py", "def f(a, p):\n    return p is not a");
    workspace.variant("a.py", "def f(a, p):\n    return p.val");
    workspace.run("run").code(0).warns("problem/2` fails the validator");
}

#[test]
fn every_stub_builds_and_fails() {
    let heads = [
        (
            "signature = 'fn f(grid: Vec<Vec<char>>, t: BinaryTree, big: u64) -> Vec<Vec<String>>'",
            "[], [], 1",
            "[]",
        ),
        (
            "signature = 'impl Box2 { fn new(type: i32) -> Self; fn get(&self, l: LinkedList) -> f64; }'",
            "[\"Box2\"], [[1]]",
            "[null]",
        ),
        (
            "signature = 'fn f(t: BinaryTree, p: NodeOf<t>, k: Hidden<i32>) -> NodeOf<t>'\nhidden = 'fn near(n: i32) -> bool { n == k }'",
            "[1], 1, 1",
            "1",
        ),
        (
            "signature = 'impl It { fn new(a: Vec<NestedInteger>) -> Self; fn next(&mut self) -> i32; fn more(&self) -> bool; }'\ncalls = 'iterator'",
            "[]",
            "[]",
        ),
        ("", "1", "1"),
    ];
    let languages =
        [("rs", "rustc"), ("py", "python3"), ("cpp", "g++"), ("java", "javac"), ("go", "go")];
    for (head, input, expected) in heads {
        let workspace = Workspace::with(&manifest(head, &[(input, expected)]));
        let installed = languages.iter().filter(|(_, tool)| has(tool));
        let names: Vec<String> = installed.map(|(extension, _)| format!("a.{extension}")).collect();
        for name in &names {
            workspace.run(&format!("new p {name}")).code(0);
        }
        names.iter().fold(workspace.json("run"), |outcome, name| outcome.verdicts(name, "RE"));
    }
}

#[test]
fn rust_is_not_offered_where_it_has_no_such_node() {
    let workspace =
        Workspace::with(&manifest("signature = 'fn f(a: Graph) -> i32'", &[("[]", "0")]));
    workspace.run("new p a.rs").code(2).warns("solve this problem in Python, C++, Java or Go");
    workspace.run("new p first").code(0).says("first.py");
    workspace
        .variant("a.rs", "")
        .run("run -s a.rs")
        .code(2)
        .warns("no type for this problem's nodes");
}

#[test]
fn a_faulty_declaration_is_explained() {
    let faults = [
        ("'fn f(a: BinaryTree, p: NodeOf<b>) -> i32'", "there is no parameter `b`"),
        ("'fn f(a: i32, p: NodeOf<a>) -> i32'", "`a` has no nodes"),
        ("'fn f(a: CopyOf<a>) -> i32'", "`a` has no nodes"),
        ("'fn f(a: BinaryTree, i: CycleAt<a>) -> i32'", "`CycleAt` is for a linked list"),
        ("'fn f(a: LinkedList, i: MeetAt<a>) -> i32'", "two lists that meet"),
        ("'fn f(a: LinkedList) -> CycleAt<a>'", "only a parameter can have"),
        ("'fn f(a: Graph<x;y>) -> i32'", "no name for a class"),
        ("'fn f(a: Thing) -> i32'", "the type `Thing` is not supported"),
        ("'fn f(a: i32) -> i32'\ncalls = 'iterator'", "`calls` is for a class"),
        (
            "'impl C { fn new() -> Self; fn a(x: i32) -> String; fn b(x: String) -> i64; }'\ncalls = 'round-trip'",
            "`b` does not undo `a`",
        ),
        ("'fn f(a: i32) -> i32'\nmost_calls = 3", "goes with `hidden`"),
        (
            "'fn f(a: i32) -> i32'\nhidden = 'fn g() -> i32 { a }'",
            "`a` in `hidden` is not understood",
        ),
        (
            "'fn f(a: Hidden<i32>) -> i32'\nhidden = 'fn g() -> bool { a }'",
            "does not return a bool",
        ),
    ];
    for (signature, message) in faults {
        let workspace = Workspace::with(&format!("signature = {signature}"));
        workspace.run("run").code(2).warns(message).warns("problem.toml:").warns("help");
    }
}

#[test]
fn a_deeply_nested_hidden_function_is_refused() {
    for (open, close, count) in [("(", ")", 950), ("{", "}", 950), ("-", "", 1900), ("", "+a", 950)]
    {
        let body = format!("{}a{}", open.repeat(count), close.repeat(count));
        let manifest = format!(
            "signature = 'fn f(a: Hidden<i32>) -> i32'\nhidden = 'fn g() -> i32 {{ {body} }}'"
        );
        Workspace::with(&manifest).run("list").code(2).warns("nests deeper than the limit of 64");
    }
}

#[test]
fn a_case_that_cannot_be_built_is_explained() {
    let faults = [
        ("a: NaryTree", "[1,2]", "`a[1]`: this node has no parent"),
        ("a: NaryTree", "[1,null,null,2]", "`a[3]`: this node has no parent"),
        ("a: Graph", "[[2],[3]]", "`a[1]`: there is no node 3"),
        ("a: Graph", "[[],[]]", "not every node can be reached"),
        ("a: RandomList", "[[1,1]]", "`a[0][1]`: there is no node at index 1"),
        ("a: MultilevelList", "[1,null,null,2]", "this node has no parent"),
        ("a: LinkedList, i: CycleAt<a>", "[1], 1", "`i`: `a` has no index 1"),
        ("a: BinaryTree, p: NodeOf<a>", "[1,1], 1", "several nodes have the value 1"),
        (
            "a: LinkedList, b: LinkedList, i: MeetAt<a>, j: MeetAt<b>",
            "[1,2], [3], 1, 0",
            "the lists differ from where they meet",
        ),
    ];
    for (params, input, message) in faults {
        let workspace = Workspace::with(&manifest(
            &format!("signature = 'fn f({params}) -> i32'"),
            &[(input, "0")],
        ));
        workspace.run("run").code(2).warns(message).warns("problem.toml:3");
    }
}

#[test]
fn a_copy_has_a_node_of_its_own_in_each_place() {
    needs!("python3");
    let head = "signature = 'fn f(root: BinaryTree) -> CopyOf<root>'";
    let workspace = Workspace::with(&manifest(head, &[("[1,2,2]", "[1,2,2]")]));
    workspace.variant(
        "pickled.py",
        "import pickle\ndef f(root):\n    return pickle.loads(pickle.dumps(root))",
    );
    workspace.variant(
        "twice.py",
        "def f(root):\n    leaf = TreeNode(2)\n    return TreeNode(1, leaf, leaf)",
    );

    workspace
        .json("run")
        .verdicts("pickled.py", "AC")
        .verdicts("twice.py", "WA")
        .says("one node in several places");
}

#[test]
fn a_stand_in_for_a_hidden_function_gets_a_warning() {
    needs!("python3");
    let head = "signature = 'fn f(k: Hidden<i32>) -> i32'\nhidden = 'fn secret() -> i32 { k }'";
    let workspace = Workspace::with(&manifest(head, &[("4", "4")]));

    workspace.variant("a.py", "def f():\n    return secret()");
    assert_eq!(workspace.run("run").code(0).err, "");
    workspace.variant("a.py", "def secret():\n    return 1\ndef f():\n    return secret()");
    workspace.run("run").code(1).warns("a.py defines `secret`");
}

#[test]
fn compare_offers_to_grow_a_graph_by_its_nodes() {
    needs!("python3");
    let head = format!("signature = 'fn f(g: Graph) -> i32'\nconstraints = [{SIZES}]");
    let workspace = Workspace::with(&manifest(&head, &[("[[2],[1]]", "1")]));
    workspace.variant("a.py", "def f(g):\n    return g.val");
    workspace.run("compare p --time 0.2s").code(0).says("--grow g or");
}
