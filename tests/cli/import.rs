//! `gavel import`. The statements here are written for these tests, in the ways that real ones vary.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::contest::CAT;
use crate::support::{Outcome, Workspace, utf16};

fn import(text: impl AsRef<[u8]>) -> (Workspace, Outcome) {
    let workspace = Workspace::new();
    let outcome = workspace.file("s.txt", text).run("import s.txt --name p");
    (workspace, outcome)
}

#[track_caller]
fn makes(text: &str, parts: &[&str]) -> Outcome {
    let (workspace, outcome) = import(text);
    let outcome = outcome.code(0);
    let files = workspace.read("cases/p/problem.toml") + &workspace.read("cases/p/examples.toml");
    parts.iter().for_each(|part| {
        assert!(files.contains(part), "no `{part}` in:\n{files}\n{}", outcome.out)
    });
    outcome
}

const SQUARE: &str = "Paint a Square

• Examples
• Constraints
• Approach

Example 1:

Input: grid = [[\"B\",\"W\",\"B\"],[\"B\",\"W\",\"B\"],[\"B\",\"W\",\"B\"]]
Output: true
Explanation: Paint the middle.

Example 2:

Input: grid = [[\"W\",\"W\",\"W\"],[\"W\",\"W\",\"W\"],[\"W\",\"W\",\"W\"]]
Output: true

Constraints

grid.length == 3
grid[i].length == 3
grid[i][j] is either ‘W’ or ‘B’.

Approach

class Solution:
    def canMakeSquare(self, grid: List[List[str]]) -> bool:
        pass
";

#[test]
fn from_a_pasted_page_to_a_verdict() {
    let workspace = Workspace::starter();
    workspace.file("page.txt", utf16(&SQUARE.replace('\n', "\r\n")));
    workspace
        .run("import page.txt")
        .code(0)
        .says("made cases/paint-a-square from a statement: 2 cases and 3 constraints")
        .says("grid: Vec<Vec<char>>");
    for name in ["bitmask.rs", "prefix_sum.rs"] {
        workspace.file(
            &format!("solutions/paint-a-square/{name}"),
            workspace.read(&format!("solutions/make-a-square/{name}")),
        );
    }
    workspace
        .run("run paint-a-square")
        .code(1)
        .says("suspect: examples/1")
        .says("Paint the middle.");
    workspace.run("stress paint-a-square").code(0).says("all 512 inputs");
    let before = workspace.read("cases/paint-a-square/examples.toml");
    workspace.file("page.txt", SQUARE.replace("[[\"W\",\"W\"", "[[\"B\",\"W\""));
    Outcome::of(
        workspace
            .command("import -")
            .stdin(std::fs::File::open(workspace.path("page.txt")).unwrap()),
    )
    .code(0)
    .says("added 1 new case")
    .says("1 already there");
    assert!(workspace.read("cases/paint-a-square/examples.toml").starts_with(&before));
}

#[test]
fn a_page_with_no_examples_makes_nothing() {
    let (workspace, outcome) = import(
        "Title\n\ndef f(grid):\n    pass\n\n# Example usage:\nprint(f([]))  # Expected output: True",
    );
    outcome.code(2).warns("no worked examples");
    assert!(!workspace.path("cases/p").exists());
}

#[test]
fn examples_as_statements_write_them() {
    let same = ["input = { nums = [2, 7], num_rows = 9 }\nexpected = [0, 1]"];
    makes(
        "Input\nnums = [2,7]\nnumRows = 9\nOutput\n[0,\n 1]\nThat is why.",
        &[same[0], "note = \"That is why.\""],
    );
    makes("Input nums =\u{a0}[2,\u{200b}7], numRows = 9\nOutput [0,1]", &same);
    makes("> **Input:** `nums = \\[2,7\\], numRows = 9`\n>\n> **Output**: `[0,1]`", &same);
    makes("INPUT: nums = [2,7], numRows = 9 Output: [0,1]", &same);
    makes(
        "<h1>7. T</h1><script>Input: x</script><pre><b>Input:</b> s = &quot;a&lt;b**&quot;\n<b>Output:</b> 1.50000</pre>",
        &["title = \"T\"", "s = \"a<b**\"", "-> f64"],
    );
    makes("Input: n = 1\nOutput: 2\nInput: n = 2\nOutput: the second node\nInput: n = 0011\nOutput: 1", &["{ n = 2 }\nnote = \"Output: the second node\""])
        .says("example 2: its output `the second node` is prose")
        .says("example 3 is left out");
    makes(
        "Input\n[\"Box\",\"putIn\",\"size\"]\n[[],[\"a\"],[]]\nOutput\n[null,null,1]",
        &["fn put_in(&mut self, arg1: String);", "expected = \"[null,null,1]\""],
    );
    makes(
        "Sum\ntime limit per test\n1.5 seconds\nInput\nTwo numbers.\nOutput\nOne.\nExamples\ninput\nCopy\n1 2\noutput\nCopy\n3\nNote\nx",
        &["time = \"1.5s\"", "input = \"1 2\\n\"\nexpected = \"3\\n\""],
    );
}

#[test]
fn signatures_and_checks_are_read_from_the_text() {
    let example = "Input: nums = [1,1,2]\nOutput: 2, nums = [1,2,_]\n";
    makes(
        &format!(
            "{example}class Solution {{\npublic:\n    int keepOne(vector<int>& nums) {{\n    }}\n}};"
        ),
        &["fn keep_one(nums: &mut Vec<i32>) -> i32", "prefix = \"nums\"", "expected = [1, 2]"],
    );
    makes(
        "Input: n = 1\nOutput: 1\n```rust\nimpl Solution {\n    pub fn go(n: u64) -> i64 {\n\n    }\n}\n```",
        &["fn go(n: u64) -> i64"],
    );
    makes(
        "Return the tree's root.\nInput: root = [1,2]\nOutput: [1,null,2]",
        &["root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<"],
    );
    makes(
        "Return them in any order.\nInput: words = [\"a\"]\nOutput: [\"a\"]\nConstraints:\n1 <= words[i].length <= 9\nwords[i] consists of lowercase English letters.",
        &["order = \"any\"", "Vec<String>"],
    );
    makes(
        "Answers within 10-6 are accepted.\nInput: n = 1\nOutput: 0.5\nConstraints:\n1 <= n <= 1012",
        &["tolerance = 1e-6", "n: i64", "10^12"],
    );
    let bounds = "Input: a = [1], c = 99\nOutput: 1\nConstraints:\n1 <= a.length <= 2 * 105\n-231 <= a[i] <= 231 - 1\n97 <= c <= 105";
    makes(bounds, &["2 * 10^5", "-2^31 <= a[i] <= 2^31 - 1", "97 <= c <= 105", "a: Vec<i32>"])
        .says("lost its powers");
    let workspace = import("").0;
    workspace
        .file("s.txt", "Input: x = [\"a\"]\nOutput: 1")
        .run_with("import s.txt --signature", &["fn f(v: Vec<char>) -> u8"])
        .code(0)
        .says("fn f(v: Vec<char>) -> u8");
}

#[test]
fn nothing_is_lost_or_guessed_in_silence() {
    let example = "Input: a = [1]\nOutput: [[1]]\n";
    let spaced = "Constraints:\n\n1 <= a.length <= 105\n\nAll the values are unique.\n\na[i] < 220\n\nSeen this question before?\nYes";
    makes(
        &format!("{example}{spaced}"),
        &["10^5\",\n  \"All the values are unique.\",\n  \"a[i] < 220\",\n  \"1 <= a[i]\",\n  \"? Guessed"],
    )
    .says("220 is kept as it is");
    makes(&format!("{example}Note:\n1 <= a[i] <= 9"), &["1 <= a[i] <= 9"]);
    makes(&format!("The integers in the lists may be returned in any order.\n{example}"), &[])
        .says("left exact")
        .omits("order = ");
    makes(&format!("Input: a = [2]\nOuput: []\n{example}Input: a = [3]\nOutput: none at all"), &[])
        .says("1 example with no `Input`")
        .says("example 3:");
    makes(&format!("{example}Input: a = [1]\nOutput: [[2]]"), &[])
        .says("another answer for the input of an earlier example");
    makes(
        "Maze\nSample Input 1\n# #\n###\nSample Output 1\nYES\n\nNO\n\nThere is no way out.",
        &["# #\n###\n'", "YES\n\nNO\n'"],
    );
}

#[test]
fn doubtful_text_is_pointed_out() {
    let page =
        "Input: nums = [1]\nOutput: [1]\nConstraints:\n1 <= nums.length <= 9\n0 <= nums[i] <= 9\n";
    for last in ["\nAll values of nums are unique.", "Note: all values of nums are odd."] {
        makes(&format!("{page}{last}"), &[]).says("follows the constraints");
    }
    makes(&format!("The answer cannot be in any order.\n{page}"), &[]).says("it is left exact");
    makes(&format!("Do not return anything else.\n{page}"), &[]).omits("several right answers");
    let (workspace, first) =
        import("Sample Input 1\n3 4\nSample Output 1\nEven\nAs 12 is even, print Even.");
    for outcome in [first, workspace.run("import s.txt --name p")] {
        outcome.code(0).says("the text is taken for a note");
    }
}

#[test]
fn a_folder_as_oj_leaves_it() {
    let workspace = Workspace::new();
    workspace
        .file("abc1_a/test/sample-1.in", "1\n")
        .file("abc1_a/test/sample-1.out", "1\n")
        .file("abc1_a/test/lost.out", "")
        .file("secret", "s");
    symlink(workspace.path("secret"), workspace.path("abc1_a/test/stolen.in")).unwrap();
    workspace
        .run("import abc1_a/test")
        .code(0)
        .says("cases/abc1-a from a folder of cases: 1 case")
        .says("lost.out")
        .says("stolen.in");
    workspace
        .file("abc1_a/test/sample-1.in", "2\n")
        .file("abc1_a/test/sample-1.out", "2\n")
        .run("import abc1_a")
        .code(0)
        .says("added 1 new case");
    workspace.file("solutions/abc1-a/cat.rs", CAT).json("run").code(0).verdicts("cat.rs", "AC AC");
}

#[test]
fn icpc_packages_old_and_new() {
    let workspace = Workspace::new();
    workspace
        .file("pkg/data/secret/g/1.in", "Yes 1.001")
        .file("pkg/data/secret/g/1.ans", "yes 1")
        .file("pkg/statement/a.tex", "");
    workspace
        .file("pkg/submissions/accepted/a.rs", CAT)
        .file("pkg/submissions/run_time_error/a.rs", "fn main() { panic!() }")
        .file("pkg/submissions/accepted/a.hs", "");
    workspace.file(
        "pkg/problem.yaml",
        "name: Old\nvalidator_flags: float_tolerance 1e-2\nlimits:\n  memory: 64",
    );
    workspace
        .run("import pkg --name old")
        .code(0)
        .says("legacy")
        .says("accepted/a.hs")
        .says("statement");
    assert!(
        workspace
            .read("cases/old/problem.toml")
            .contains("\"run_time_error-a.rs\" = [\"RE\", \"MLE\", \"OLE\", \"TLE\", \"WA\"]")
    );
    workspace.file(
        "pkg/problem.yaml",
        "problem_format_version: 2025-09\nname: {en: New}\nlimits: {time_limit: 1.5}",
    );
    workspace
        .file("pkg/output_validator/v.rs", "fn main() { std::process::exit(42) }")
        .run("import pkg --name new")
        .code(0)
        .says("its checker");
    let manifest = workspace.read("cases/new/problem.toml");
    assert!(
        manifest.contains("time = \"1.5s\"") && manifest.contains("[\"RE\", \"MLE\", \"OLE\"]"),
        "{manifest}"
    );
    workspace.json("run").code(0).verdicts("a.rs", "AC AC");
    workspace
        .file("pkg/problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass")
        .run("import pkg")
        .code(2)
        .warns("multi-pass");
    workspace
        .file("pkg/problem.yaml", "limits: [")
        .run("import pkg")
        .code(2)
        .warns("problem.yaml is not valid");
}

pub fn task(name: &str, url: &str) -> serde_json::Value {
    json!({"name": name, "url": url, "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "'''\"\\\n2\n", "output": "'''\"\\\n2\n"}], "input": {"type": "stdin"}})
}

#[test]
fn competitive_companions_json() {
    let workspace = Workspace::new();
    let (mut file, mut interactive) = (task("F", "f"), task("I", "i"));
    (file["input"], interactive["interactive"]) =
        (json!({"type": "file", "fileName": "f.in"}), json!(true));
    workspace.file("c.json", json!({"result": [task("../../A. 山\n\"x", "one"), task("../../A. 山\n\"x", "two"), file, interactive]}).to_string());
    workspace
        .run("import c.json")
        .code(0)
        .says("cases/a-山-x ")
        .says("cases/a-山-x-2 ")
        .says("reads the file f.in")
        .says("it is interactive");
    workspace.file("solutions/a-山-x/cat.rs", CAT).run("run a-山-x").code(0);
    workspace.run("import c.json").says("added 0 new cases to cases/a-山-x-2");
    for (url, said) in [
        ("x/?id=1", "made cases/d "),
        ("x?lang=en&id=1", "added 0 new cases to cases/d"),
        ("x?id=2", "made cases/d-2 "),
    ] {
        workspace.file("d.json", task("D", url).to_string()).run("import d.json").says(said);
    }
    // A page may have all the problems of a contest.
    workspace
        .file("e.json", task("E", "x?id=2").to_string())
        .run("import e.json")
        .says("made cases/e ");
    symlink(workspace.path("solutions"), workspace.path("solutions/b")).unwrap();
    workspace
        .file("b.json", task("B", "b").to_string())
        .run("import b.json")
        .code(2)
        .warns("is a link");
    workspace.run("import b.json --name ../b").code(2).warns("cannot be a name");
}
