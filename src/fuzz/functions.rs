//! The values, signatures, constraints and replies of functions and classes.

use super::{fuzz, fuzz_text, locate};
use crate::base::Located;
use crate::base::rng::Rng;
use crate::execute::frames::{Frame, frames};
use crate::generate::InputSpace;
use crate::language;
use crate::model::{InputCodec, Kind, Signature, notation};
use crate::workspace::{cases, document};

fn check_value(text: &str) {
    if let Ok(value) = notation::parse(text) {
        assert_eq!(notation::parse(&value.to_string()).unwrap().to_string(), value.to_string());
    }
    let signature =
        Signature::parse("fn f(a: Vec<Vec<char>>, t: Option<Rc<RefCell<TreeNode>>>) -> u8")
            .unwrap();
    if let Ok(input) = signature.read_line(text) {
        assert_eq!(signature.decode(&signature.encode(&input)).unwrap(), input);
    }
    if let Err(error) = document::read("f", text, |root| {
        cases::read_tables(root.fields(["case"])?[0], "f", &Kind::Call(signature))
    }) {
        assert!(crate::report::error::error(&error).contains("f:"));
    }
}

fn check_signature(text: &str) {
    for syntax in language::BUILT_IN.iter().filter_map(|language| language.syntax()) {
        (syntax.outline)(text);
        (syntax.parse_type)(text);
    }
    if let Ok(signature) = Signature::parse(text) {
        assert_eq!(
            Signature::parse(&signature.to_string()).unwrap().to_string(),
            signature.to_string()
        );
    }
}

fn check_constraints(text: &str) {
    let signature = "fn f(a: Vec<i32>, e: Vec<Vec<i64>>, s: String, k: i32) -> u8";
    let bounds = "a.length <= 9\n-9 <= a[i] <= 9\ne.length <= 4\ne[i].length <= 3\n0 <= e[i][j] <= 5\ns.length <= 3\ns consists of digits\n-99 <= k <= 99";
    check_inputs(signature, bounds, text);
}

fn check_structures(text: &str) {
    let signature = "fn f(nums: Vec<i32>, k: i32, s: String, words: Vec<String>, grid: Vec<Vec<i32>>, edges: Vec<Vec<i32>>, root: Option<Rc<RefCell<TreeNode>>>) -> u8";
    let bounds = "n == grid[i].length\nm == grid.length\n1 <= m, n <= 4\nnums.length, s.length, words.length, words[i].length, edges.length <= 5\n-1 <= nums[i], k, grid[i][j], Node.val <= 9\ns and words[i] consist of digits, spaces, ':' and parentheses\nedges[i] = [u_i, v_i]\n0 <= u_i, v_i < n\nThe number of nodes is at most 7";
    check_inputs(signature, bounds, text);
}

fn check_calls(text: &str) {
    let signature = "impl A { fn new(n: i32) -> Self; fn push(&mut self, x: i32, word: String); fn pop(&mut self); fn erase(&mut self, x: i32); }";
    let bounds =
        "1 <= n, x <= 9\nword.length <= 3\nword consists of digits\nAt most 9 calls will be made";
    check_inputs(signature, bounds, text);
}

/// Every input that is made under `bounds` and the lines of `text` must meet them all.
fn check_inputs(signature: &str, bounds: &str, text: &str) {
    let kind = Kind::Call(Signature::parse(signature).unwrap());
    let model = kind.input_model().unwrap();
    let lines: Vec<Located> = bounds.lines().chain(text.lines()).map(locate).collect();
    let Ok(space) = InputSpace::new(&model.schema, &lines) else { return };

    let mut every = crate::generate::Enumerator::new(&space);
    for input in
        [space.random(0, 99), every.next_until(200, true, &mut |_| ())].into_iter().flatten()
    {
        assert!(space.constraints.broken_by(&input).is_none(), "{input:?}");
        assert_eq!(model.codec.decode(&model.codec.encode(&input)).unwrap(), input);
        space.mutate(&input, &mut Rng::new(0, 0));
    }
}

fn check_reply(bytes: &[u8]) {
    let signature = Signature::parse(
        "impl A { fn new() -> Self; fn f(&self) -> Vec<Vec<String>>; fn g(&self) -> Vec<char>; }",
    )
    .unwrap();
    for frame in frames(bytes) {
        if let Frame::Answer(body) = frame {
            assert!(
                signature.decode_answer(body).map_or(0, |answer| answer.items().len())
                    <= body.len()
            );
        }
    }
}

#[test]
fn values() {
    let seeds = [
        r#"a = [["x","\u00e9"],[]], t = [1,null,-2]"#,
        "[1.5e3, True, 'a', “b”, −7]",
        "[[case]]\nname = 'n'\ninput = { a = ['xy'], t = '[1]' }\nexpected = 0x7",
    ];
    fuzz_text(&seeds, check_value);
}

#[test]
fn signatures() {
    let seeds = [
        "impl Solution { pub fn f(mut a: &mut Vec<Vec<i32>>, r#in: &'a str) -> Option<Box<ListNode>> {} }",
        "impl Lru { fn new(n: i32) -> Self { } /* x */ fn get(&self, k: char) -> f64; }",
        "#define X \\\n1\nclass Solution { public: vector<int> f(string& s = R\"x(})x\", char c = '{') { /* } */ } };",
        "class Solution:\n  @staticmethod\n  def f(a: 'List[int]', *, b=(1,\n2)) -> None:  # x\n    '''d'''",
        "package a.b;\n@X(\"}\") class Solution<T> extends B { static int n; public List<int[]> f(final char c, int... r) throws E { return \"\"\"\n}\"\"\"; } }",
        "//go:build x\npackage main\nimport (m \"math\")\nvar n int\nfunc (s *A) F[T any](a, b []int, f func(int) bool) (r [][]byte) { _ = `}` + '{' }",
    ];
    fuzz_text(&seeds, check_signature);
}

#[test]
fn past_findings() {
    check_signature("impl'<''Lru { fn new() -> Self; fn get(&self) -> f64; }");
    check_signature("impl A { fn new() -> Self; fn get(&self) -> f64; } fn new() -> i32");
}

#[test]
fn constraints() {
    let seeds = [
        "1 <= k * 2 <= a.length ^ 2 - 1 < 2 * 10^5",
        "n == a.length == len(s)\n0 <= a[i] < n / 2",
        "e[i] = [u, v]\nu != v\nAll pairs (u, v) are unique.",
        "a is a permutation of [1, a.length]",
        "s[i] is either '0' or '7'\nk % 3 == 1 and k is odd",
        "a[i] < a[i + 1]\nmin(k, |a[0]|) > -1.0e0",
        "m == e[0].length\ne[i] is sorted in descending order",
        "s consists of digits from '1' to '5' and is unique",
    ];
    fuzz_text(&seeds, check_constraints);
}

#[test]
fn structures() {
    let examples = include_str!("../../docs/constraints.md").split('`').skip(1).step_by(2);
    fuzz_text(&examples.collect::<Vec<_>>(), check_structures);
}

#[test]
fn rules_for_calls() {
    let seeds = [
        "At most n^2 calls will be made to push and pop each.\npop is called only after push",
        "All the calls to pop are valid (push adds, pop takes)\nx in push is even",
        "For each call to erase, x will exist in the set\nExactly n calls will be made",
        "x is strictly increasing across calls\nEach call to push will have a unique word\nx <= n",
    ];
    fuzz_text(&seeds, check_calls);
}

#[test]
fn worker_replies() {
    fuzz(&[b"\0\x15\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0a\x03\x10\0\0\0aaaaaaaabbbbbbbb\x02\x01\0\0\0x"], check_reply);
}
