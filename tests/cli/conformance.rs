//! Every type through all five drivers.

use crate::support::{Workspace, has};

const LIST: &str = "Option<Box<ListNode>>";
const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

/// Adds each variant whose language is installed, and gives their names. They are in Rust, Python, C++, Java
/// and Go, as far as there are any; an empty one is left out.
pub fn variants<const N: usize>(workspace: &Workspace, sources: [&str; N]) -> Vec<&'static str> {
    let languages = [
        ("a.rs", "rustc"),
        ("a.py", "python3"),
        ("a.cpp", "g++"),
        ("a.java", "javac"),
        ("a.go", "go"),
    ];
    let all = languages.into_iter().zip(sources).map(|((name, tool), source)| (name, tool, source));
    let add = |(name, _, source): (&'static str, &str, &str)| {
        workspace.variant(name, source);
        name
    };
    all.filter(|(_, tool, source)| !source.is_empty() && has(tool)).map(add).collect()
}

pub fn all_get(manifest: &str, sources: [&str; 5], verdicts: &str) -> String {
    let workspace = Workspace::with(manifest);
    let names = variants(&workspace, sources);
    let outcome =
        names.iter().fold(workspace.json("run"), |outcome, name| outcome.verdicts(name, verdicts));
    names.iter().fold(workspace.json("run --shared-process"), |outcome, name| {
        outcome.verdicts(name, verdicts)
    });
    outcome.out
}

#[test]
fn every_type_comes_back_as_it_went() {
    let chain = |step: &str| format!("[0{}]", format!(",{step}").repeat(99_999));
    let types: [(&str, [&str; 3], &[&str]); 19] = [
        ("i8", ["signed char", "byte", "int8"], &["-128", "127"]),
        ("u8", ["unsigned char", "short", "uint8"], &["255"]),
        ("i16", ["short", "short", "int16"], &["-32768"]),
        ("i32", ["int", "int", "int"], &["-2147483648", "2147483647"]),
        ("u32", ["unsigned", "int", "uint32"], &["4294967295"]),
        ("i64", ["long long", "Long", "int64"], &["-9223372036854775808"]),
        ("usize", ["size_t", "long", "uint64"], &["18446744073709551615"]),
        (
            "i128",
            ["__int128", "BigInteger", "*big.Int"],
            &["-170141183460469231731687303715884105728"],
        ),
        (
            "u128",
            ["unsigned __int128", "BigInteger", "*big.Int"],
            &["340282366920938463463374607431768211455"],
        ),
        ("f64", ["double", "double", "float64"], &["-0.1", "1e300"]),
        ("bool", ["bool", "boolean", "bool"], &["true", "false"]),
        ("char", ["char", "char", "byte"], &["\"\\\"\"", "\" \""]),
        (
            "String",
            ["string", "String", "string"],
            &["\"1011\"", "\"a,[b] = \\\"c\\\" é 山\\n\"", "\"\""],
        ),
        ("Vec<bool>", ["vector<bool>", "boolean[]", "[]bool"], &["[true,false]", "[]"]),
        (
            "Vec<Vec<Vec<String>>>",
            ["vector<vector<vector<string>>>", "List<List<String[]>>", "[][][]string"],
            &["[[[\"a\"],[]],[]]"],
        ),
        (LIST, ["ListNode*", "ListNode", "*ListNode"], &["[]", "[1,-2]", &chain("7")]),
        (
            TREE,
            ["TreeNode*", "TreeNode", "*TreeNode"],
            &["[]", "[1, null, 2, 3]", "[-1,2,3,null,4,5]", &chain("null,7"), &chain("7,null")],
        ),
        (
            &format!("Vec<{LIST}>"),
            ["vector<ListNode*>", "ListNode[]", "[]*ListNode"],
            &["[[1],[]]"],
        ),
        (
            &format!("Vec<Vec<{TREE}>>"),
            ["vector<vector<TreeNode*>>", "List<List<TreeNode>>", "[][]*TreeNode"],
            &["[[[1,null,2],[]],[]]"],
        ),
    ];
    // One class with a method for each type, so that each language is built once.
    let each = |line: &dyn Fn(usize, &str, [&str; 3]) -> String| {
        types
            .iter()
            .enumerate()
            .map(|(at, (rust, others, _))| line(at, rust, *others))
            .collect::<String>()
    };
    let rust = format!(
        "struct Echo;\nimpl Echo {{ fn new() -> Self {{ Echo }}\n{} }}",
        each(&|at, ty, _| format!("fn m{at}(&self, x: {ty}) -> {ty} {{ x }}\n"))
    );
    let python = format!(
        "class Echo:\n{}",
        each(&|at, _, _| format!("    def m{at}(self, x):\n        return x\n"))
    );
    let cpp = format!(
        "class Echo {{ public:\n{} }};",
        each(&|at, _, [ty, ..]| format!("{ty} m{at}({ty} x) {{ return x; }}\n"))
    );
    let java = format!(
        "class Echo {{\n{} }}",
        each(&|at, _, [_, ty, _]| format!("{ty} m{at}({ty} x) {{ return x; }}\n"))
    );
    let go = format!(
        "type Echo struct {{}}\n{}",
        each(&|at, _, [.., ty]| format!("func (*Echo) M{at}(x {ty}) {ty} {{ return x }}\n"))
    );
    let case = |(at, (_, _, values)): (usize, &(&str, [&str; 3], &[&str]))| {
        let (calls, arguments) = (
            format!(",\"m{at}\"").repeat(values.len()),
            values.iter().map(|value| format!(",[{value}]")).collect::<String>(),
        );
        format!(
            "[[case]]\ninput = '[\"Echo\"{calls}], [[]{arguments}]'\nexpected = '[null,{}]'\n",
            values.join(",")
        )
    };
    let manifest = format!(
        "signature = '''{rust}'''\n[limits]\ntime = 30\n{}",
        types.iter().enumerate().map(case).collect::<String>()
    );
    all_get(&manifest, [&rust, &python, &cpp, &java, &go], &["AC"; 19].join(" "));
}

#[test]
fn arguments_arrive_in_order() {
    let manifest = "signature = 'fn pick_one(grid: Vec<Vec<char>>, row: usize, word: String, scale: f64) -> String'
        [[case]]\ninput = { scale = 2, word = '12', grid = ['ab', 'cd'], row = 1 }\nexpected = 'c124'";
    let rust = "impl Solution { pub fn pick_one(g: Vec<Vec<char>>, r: usize, w: String, s: f64) -> String { format!(\"{}{w}{}\", g[r][0], s * 2.0) } }";
    let python = "class Solution:\n    def pickOne(self, g, r, w, s):\n        return g[r][0] + w + str(int(s * 2))";
    let cpp = "class Solution { public: string pickOne(const vector<vector<char>>& g, size_t r, string w, double s) { return g[r][0] + w + to_string(int(s * 2)); } };";
    let java = "class Solution { public String pickOne(char[][] g, long r, String w, double s) { return g[(int) r][0] + w + (int) (s * 2); } }";
    let go = "func pickOne(g [][]byte, r int, w string, s float64) string { return fmt.Sprint(string(g[r][0]), w, int(s*2)) }";
    all_get(manifest, [rust, python, cpp, java, go], "AC");
}

#[test]
fn a_changed_argument_is_the_answer() {
    let manifest = "signature = 'fn f(k: i32, v: &mut Vec<i32>)'\n[[case]]\ninput = '3, [1, 0]'\nexpected = [1, 3]\n[[case]]\ninput = '3, [1, 0]'\nexpected = [1, 0]";
    let sources = [
        "impl Solution { pub fn f(k: i32, v: &mut Vec<i32>) { v[1] = k } }",
        "def f(k, v):\n    v[1] = k",
        "class Solution { public: void f(int k, vector<int>& v) { v[1] = k; } };",
        "class Solution { public void f(int k, List<Integer> v) { v.set(1, k); } }",
        "func f(k int, v []int) { v[1] = k }",
    ];
    all_get(manifest, sources, "AC WA");
}

#[test]
fn prefix_judges_the_first_k_items() {
    let case = |k, expected| format!("[[case]]\ninput = '[3,1,2], {k}'\nexpected = {expected}\n");
    let cases = [case(2, "[1, 3]"), case(1, "[3, 1]"), case(4, "[]")].concat();
    let manifest = format!(
        "signature = 'fn f(v: &mut Vec<i32>, k: i32) -> i32'\n[check]\nprefix = 'v'\norder = 'any'\n{cases}"
    );
    let sources = [
        "impl Solution { pub fn f(_: &mut Vec<i32>, k: i32) -> i32 { k } }",
        "def f(v, k):\n    return k",
        "class Solution { public: int f(vector<int>&, int k) { return k; } };",
        "class Solution { public int f(int v[], int k) { return k; } }",
        "func f(_ []int, k int) (kept int) { return k }",
    ];
    assert!(
        all_get(&manifest, sources, "AC WA WA").contains("returned k = 4 for a list of length 3")
    );
}

#[test]
fn a_class_keeps_state_and_the_failing_call_is_named() {
    let manifest = "signature = 'impl Tally { fn new(start: i32) -> Self; fn add_on(&mut self, n: i32); fn all(&self) -> Vec<i32>; }'
        [[case]]\ninput = { calls = ['Tally', 'all', 'addOn', 'all'], args = [[1], [], [2], []] }\nexpected = '[null,[1],null,[1,2]]'
        [[case]]\ninput = { calls = ['Tally', 'addOn', 'all'], args = [[1], [2], []] }\nexpected = '[null,null,[1,3]]'";
    let sources = [
        "struct Solution(Vec<i32>); impl Solution { fn new(n: i32) -> Self { Self(vec![n]) } fn add_on(&mut self, n: i32) { self.0.push(n) } fn all(&self) -> Vec<i32> { self.0.clone() } }",
        "class Tally:\n  def __init__(self, n):\n    self.v = [n]\n  def addOn(self, n):\n    self.v.append(n)\n  def all(self):\n    return self.v",
        "class Tally { vector<int> v; public: Tally(int n) : v{n} {} void addOn(int n) { v.push_back(n); } vector<int> all() { return v; } };",
        "class Tally { List<Integer> v = new ArrayList<>(); Tally(int n) { v.add(n); } void addOn(int n) { v.add(n); } List<Integer> all() { return v; } }",
        "type Tally struct{ v []int }\nfunc Constructor(n int) Tally { return Tally{[]int{n}} }\nfunc (t *Tally) AddOn(n int) { t.v = append(t.v, n) }\nfunc (t Tally) All() []int { return t.v }",
    ];
    assert!(
        all_get(manifest, sources, "AC WA").contains("call 3, all(): at [1]: expected 3, got 2")
    );
}

#[test]
fn a_cycle_is_wa() {
    let manifest = |ty| {
        format!("signature = 'fn f(a: {ty}) -> {ty}'\n[[case]]\ninput = '[1,2]'\nexpected = [1, 2]")
    };
    let trees = [
        &*format!(
            "pub fn f(a: {TREE}) -> {TREE} {{ a.as_ref().unwrap().borrow_mut().right = a.clone(); a }}"
        ),
        "def f(a):\n    a.left.left = a\n    return a",
        "class Solution { public: TreeNode* f(TreeNode* a) { a->left->left = a; return a; } };",
        "class Solution { public TreeNode f(TreeNode a) { a.left.right = a; return a; } }",
        "func f(a *TreeNode) *TreeNode { a.Left.Right = a; return a }",
    ];
    assert!(all_get(&manifest(TREE), trees, "WA").contains("a tree with a cycle"));
    needs!("python3", "g++");
    let lists = [
        "",
        "def f(a):\n    a.next.next = a\n    return a",
        "class Solution { public: ListNode* f(ListNode* a) { a->next->next = a->next; return a; } };",
        "class Solution { public ListNode f(ListNode a) { a.next.next = a; return a; } }",
        "func f(a *ListNode) *ListNode { a.Next.Next = a.Next; return a }",
    ];
    assert!(all_get(&manifest(LIST), lists, "WA").contains("a list with a cycle"));
}

#[test]
fn order_and_tolerance() {
    let workspace = Workspace::new();
    let judge = |ty: &str, check: &str, given: &str, expected: &str| {
        workspace.variant("a.rs", format!("pub fn f(x: {ty}) -> {ty} {{ x }}"));
        workspace.file("cases/p/problem.toml", format!("signature = 'fn f(x: {ty}) -> {ty}'\n[check]\n{check}\n[[case]]\ninput = '{given}'\nexpected = {expected}")).run("run")
    };
    judge("Vec<String>", "", r#"["10","01"]"#, "['01', '10']").code(1).says("order = \"any\"");
    judge("Vec<String>", "order = 'any'", r#"["10","01"]"#, "['01', '10']").code(0);
    judge("Vec<String>", "order = 'any'", r#"["a","a","b"]"#, "['a', 'b', 'b']").code(1);
    judge("Vec<Vec<f64>>", "order = 'any'", "[[1,2],[3]]", "[[3], [2, 1]]")
        .code(1)
        .says("any-nested");
    judge("Vec<Vec<f64>>", "order = 'any-nested'", "[[1,2],[3]]", "[[3], [2, 1]]").code(0);
    judge("Vec<Vec<f64>>", "order = 'any'", "[[1.000001,5],[1,9]]", "[[1, 5], [1.000001, 9]]")
        .code(0);
    judge("Vec<Vec<f64>>", "", "[[1000000,0]]", "[[1000001, 1e-6]]").code(0);
    judge("Vec<Vec<f64>>", "tolerance = 1e-9", "[[0]]", "[[1e-6]]").code(1);
    judge("Vec<Vec<f64>>", "", "[[NaN]]", "[[1]]").code(1);
}
