//! Feeds each parser mutations of good input, and checks what must hold for any input at all.
//! `GAVEL_FUZZ_ROUNDS` makes a longer run.

use crate::base::error::Place;
use crate::base::rng::Rng;
use crate::base::{Blob, Located};
use crate::constraints::{Constraints, with_types};
use crate::execute::frames::{Frame, frames};
use crate::generate::{InputSpace, TestResult};
use crate::model::format::Format;
use crate::model::format::tests::format_text;
use crate::model::{InputCodec, Kind, Signature, Value, notation};
use crate::workspace::{Settings, Workspace, cases, document};
use crate::{import, language};

const PIECES: [&str; 30] = [
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "<",
    ">",
    "\"",
    "'",
    "\\",
    ",",
    "\n",
    "\r\n",
    " ",
    "-",
    "^",
    "*",
    "/",
    "%",
    "0",
    "é",
    "“",
    "\u{200b}",
    "99999999999999999999999999999999999999999",
    "null",
    "[i]",
    ".length",
    "\\u",
    "\0",
];

fn fuzz(seeds: &[&[u8]], check: impl Fn(&[u8])) {
    let rounds = std::env::var("GAVEL_FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let mut rng = Rng::new(0, round);
        let mut below = |bound: usize| rng.below(bound as u64) as usize;
        let mut bytes = seeds[below(seeds.len())].to_vec();
        for _ in 0..below(5) {
            let (at, other) = (below(bytes.len() + 1), seeds[below(seeds.len())]);
            let (end, from) = ((at + below(2) * below(9)).min(bytes.len()), below(other.len()));
            let piece = match below(4) {
                0 => vec![below(256) as u8],
                1 => other[from..(from + below(30)).min(other.len())].to_vec(),
                _ => PIECES[below(PIECES.len())]
                    .repeat([0, 1, 1, 1, 1, 1, 2, 300][below(8)])
                    .into_bytes(),
            };
            bytes.splice(at..end, piece);
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&bytes)));
        assert!(outcome.is_ok(), "round {round}: {:?}", String::from_utf8_lossy(&bytes));
    }
}

fn fuzz_text(seeds: &[&str], check: impl Fn(&str)) {
    fuzz(&seeds.iter().map(|seed| seed.as_bytes()).collect::<Vec<_>>(), |bytes| {
        check(&String::from_utf8_lossy(bytes))
    });
}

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
    let locate = |line: &str| Located { text: line.to_owned(), place: Place::new("", "", 0..0) };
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

/// The text is a format, its constraints and an input, with `~` between them.
fn check_format(text: &str) {
    let [written, lines, sample] = text.splitn(3, '~').collect::<Vec<_>>()[..] else { return };
    if written.split(';').skip(1).any(|block| !block.contains('=')) {
        return;
    }
    let Ok(format) = Format::parse(&format_text(written)) else { return };

    let locate = |line: &str| Located { text: line.to_owned(), place: Place::new("", "", 0..0) };
    let lines: Vec<Located> = lines.lines().map(locate).collect();
    let sample = Blob::from(sample.as_bytes().to_vec());
    let format = with_types(&format, &lines, std::slice::from_ref(&sample));
    if let Ok(input) = format.decode(&sample) {
        Constraints::read(&format.schema(), &lines).broken_by(&input);
    }

    let Ok(space) = InputSpace::new(&format.schema(), &lines) else { return };
    let Some(input) = space.random(0, 70) else { return };
    let mut tests = 0;
    let mut check = |input: &[Value]| {
        assert!(space.constraints.broken_by(input).is_none(), "{input:?}");
        assert_eq!(format.decode(&format.encode(input)).unwrap(), input);
        tests += 1;
        if tests < 10 { TestResult::Fails } else { TestResult::Stop }
    };
    check(&input);
    space.shrink(input, &mut check);
}

fn check_statement(text: &str) {
    let workspace =
        &Workspace { root: "/nonexistent".into(), settings: Settings::new(language::known()) };
    if let Ok(import) = import::statement::read(
        text,
        "stem",
        &import::Request { workspace, name: None, signature: None },
    ) {
        let manifest = document::read("f", &import.draft.to_toml(), |root| {
            Ok(crate::workspace::Manifest::read(root, "".as_ref())?.0)
        })
        .unwrap();
        assert_eq!(manifest.kind, import.draft.kind());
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

fn check_request(mut bytes: &[u8]) {
    let length = bytes.len();
    if let Ok(Some(body)) = import::http::request::read_body(&mut bytes, &mut Vec::new()) {
        assert!(body.len() < length);
        let _ = import::companion::read_bytes(&body);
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
    ];
    fuzz_text(&seeds, check_signature);
}

#[test]
fn past_findings() {
    check_signature("impl'<''Lru { fn new() -> Self; fn get(&self) -> f64; }");
    check_signature("impl A { fn new() -> Self; fn get(&self) -> f64; } fn new() -> i32");
}

#[test]
fn formats() {
    let seeds = [
        "T / case_1 / : / case_T; case = N K / A_1 ... A_N / S~1 <= T <= 9\n1 <= K <= N <= 9\n\
         |A_i| <= 10^9\n|S| = N\nS consists of `a` and `b`.\nS contains at least one `a`.\n\
         The sum of N over all test cases is at most 20.~1\n2 1\n5 6\nab",
        "N M / u_1 v_1 / \\vdots / u_M v_M~2 \\le N \\le 9\n0 ≤ M ≤ N(N-1)/2\n1 <= u_i < v_i <= N\n\
         The graph is simple and connected.~2 1\n1 2",
        "N Q / p_2 ... p_N / q_1 / : / q_Q; q = 1 x | 2 l r~1 <= N, Q <= 9\n1 <= p_i < i\n\
         x <= 99\nx is prime.\n1 <= l <= r <= N~2 1\n1\n2 1 2",
        "N / K_1 A_{1,1} ... A_{1,K_1} / : / K_N A_{N,1} ... A_{N,K_N}~1 <= N <= 5\n0 <= K_i\n\
         The sum of K_i is 6.\n0 <= A_{i,j} <= 2^{5}~1\n2 8 9",
        "H W / c_{1,1}...c_{1,W} / : / c_{H,1}...c_{H,W} / x_0 y_0 ... x_{H-1} y_{H-1}~1 <= H, W <= 4\n\
         c_{i,j} is `.` or `#`.\n0 <= x_i, y_i < W\nAll pairs (x_i, y_i) are distinct.~1 2\n.#\n0 1",
    ];
    fuzz_text(&seeds, check_format);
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
    let examples = include_str!("../docs/constraints.md").split('`').skip(1).step_by(2);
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
fn statements() {
    let seeds = [
        "<h1>1. T</h1><p>An m x n grid; any order, within 10<sup>-5</sup>.</p><pre><b>Input:</b> grid = [[&quot;a&quot;]], k = 2\nOutput: [1.5]</pre>Constraints:<li>1 &lt;= m, n<sub>i</sub> &lt;= 105",
        "# [T](http://t)\n**Input:** nums = [1,1]\n**Output:** 1, nums = [1,_]\nExplanation: x\n```cpp\nclass Solution {\npublic:\n  int f(vector<int>& nums) {}\n};\n```",
        "T\nInput\n[\"A\",\"b\"]\n[[],[1]]\nOutput\n[null,true]\nclass A:\n  def b(self, x: int) -> bool:\n    pass\nimpl A {\n  fn new() -> Self {}\n}",
        "T\nTime Limit: 2 sec / Memory Limit: 64 MiB\nSample Input 1\n1 2\n\nSample Output 1\n3\n",
    ];
    fuzz_text(&seeds, check_statement);
}

#[test]
fn worker_replies() {
    fuzz(&[b"\0\x15\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0a\x03\x10\0\0\0aaaaaaaabbbbbbbb\x02\x01\0\0\0x"], check_reply);
}

#[test]
fn http_requests() {
    fuzz(&[b"POST / HTTP/1.1\r\nOrigin: moz-extension://a\r\nContent-Length: 62\r\n\r\n{\"name\":\"a\",\"timeLimit\":1e3,\"tests\":[{\"input\":\"\\ud83d\\ude00\"}]}  "], check_request);
}
