//! Statements, and the listener's requests.

use super::{fuzz, fuzz_text};
use crate::workspace::{Settings, Workspace, document};
use crate::{import, language};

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

fn check_request(mut bytes: &[u8]) {
    let length = bytes.len();
    if let Ok(Some(body)) = import::http::request::read_body(&mut bytes, &mut Vec::new()) {
        assert!(body.len() < length);
        let _ = import::companion::read_bytes(&body);
    }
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
fn contest_statements() {
    let seeds = [
        "# T\n## Input\nThe first line contains $t$ ($1 \\le t \\le 10^4$), the number of test cases.\n\n\
         The first line of each test case contains two integers $n$ and $k$ ($1 \\le k \\le n \\le 2 \\cdot 10^5$).\n\n\
         The second line contains $n$ distinct integers $a_1, a_2, \\ldots, a_n$ ($|a_i| \\le 10^9$).\n\n\
         The sum of $n$ over all test cases does not exceed $10^5$.\n## Sample Input\n    1\n    2 1\n    4 1\n## Sample Output\n    5\n",
        "T\nInput\nThe first line has two integers n and m. Each of the next m lines contains two integers u and v \
         (1 ≤ u, v ≤ n, u ≠ v), an edge. The last line contains a string s of length n, consisting of lowercase letters.\n\
         Output\nPrint YES or NO in any case.\nConstraints\n1 ≤ n, m ≤ 105\nExample\nInput:\n2 1\n1 2\nab\nOutput:\nYES\n",
        "<h2>A - T</h2><h3>Constraints</h3><ul><li><var>1 \\leq H, W \\leq 9</var></li><li><var>S_i</var> is a string of length \
         <var>W</var> consisting of <code>.</code> and <code>#</code>.</li></ul><h3>Input</h3><pre><var>H</var> <var>W</var>\n\
         <var>S_1</var>\n<var>\\vdots</var>\n<var>S_H</var></pre><h3>Sample Input 1</h3><pre>1 2\n.#</pre><h3>Sample Output 1</h3><pre>1</pre>",
        "# T\n### Input\n```\nQ\n\\mathrm{query}_1\n\\vdots\n\\mathrm{query}_Q\n```\nEach query is in one of the following formats:\n\
         ```\n1 x\n```\n```\n2 l r\n```\n### Constraints\n- $1 \\le Q, x \\le 10^{5}$\n- In a query of type $2$, $1 \\le l \\le r \\le 9$.\n\
         ### Sample Input 1\n```\n2\n1 5\n2 1 1\n```\n### Sample Output 1\n```\n5\n```\n",
    ];
    fuzz_text(&seeds, check_statement);
}

#[test]
fn http_requests() {
    fuzz(&[b"POST / HTTP/1.1\r\nOrigin: moz-extension://a\r\nContent-Length: 62\r\n\r\n{\"name\":\"a\",\"timeLimit\":1e3,\"tests\":[{\"input\":\"\\ud83d\\ude00\"}]}  "], check_request);
}
