//! Statements that show their input as a block of names, as AtCoder's do.

use crate::contest::CAT;
use crate::support::{Outcome, Workspace};

const INTRO: &str = "The input is given from Standard Input in the following format:";

/// The parts of a statement. Formulas are between `$` signs, and ` / ` ends a line.
#[derive(Default)]
struct Statement<'a> {
    task: &'a str,
    constraints: &'a [&'a str],
    /// A block, and then prose and more blocks by turns.
    input: &'a [&'a str],
    sample: &'a str,
}

impl Statement<'_> {
    fn markdown(&self) -> String {
        let block = |text: &str| format!("```\n{}\n```\n\n", text.replace(" / ", "\n"));
        let listed: String = self.constraints.iter().map(|line| format!("- {line}\n")).collect();
        let part = |(at, text): (usize, &&str)| match at % 2 {
            0 => block(text),
            _ => format!("{text}\n\n"),
        };
        let input: String = self.input.iter().enumerate().map(part).collect();
        format!(
            "# A - Title\n\n### Problem Statement\n\n{}\n\n### Constraints\n\n{listed}\n\
             ### Input\n\n{INTRO}\n\n{input}### Output\n\nPrint the answer.\n\n\
             ### Sample Input 1\n\n{}### Sample Output 1\n\n{}",
            self.task,
            block(self.sample),
            block("0"),
        )
    }

    fn import(&self) -> Imported {
        import(&self.markdown())
    }
}

struct Imported {
    workspace: Workspace,
    outcome: Outcome,
    manifest: toml::Table,
}

fn import(statement: &str) -> Imported {
    import_into(Workspace::new(), statement)
}

fn import_into(workspace: Workspace, statement: &str) -> Imported {
    let outcome = workspace.file("page.txt", statement).run("import page.txt --name p").code(0);
    let manifest = workspace.read("cases/p/problem.toml").parse().unwrap();
    Imported { workspace, outcome, manifest }
}

fn texts(list: &toml::Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

impl Imported {
    fn constraints(&self) -> Vec<&str> {
        texts(&self.manifest["constraints"])
    }

    fn queries(&self) -> Vec<&str> {
        texts(&self.manifest["format"]["query"])
    }

    /// Every line is enforced, and nothing else stands in the way of making inputs.
    #[track_caller]
    fn ready(self) -> Self {
        assert!(self.manifest.contains_key("format"), "{:?}", self.manifest);
        Self { outcome: self.outcome.omits("not read"), ..self }
    }

    #[track_caller]
    fn has(self, line: &str) -> Self {
        assert!(self.constraints().contains(&line), "{:#?}", self.constraints());
        self
    }

    fn format(&self) -> String {
        self.manifest["format"].as_str().unwrap().trim().replace('\n', " / ")
    }
}

#[test]
fn a_page_of_html_is_stressed_with_no_edit() {
    needs!("python3");
    let page = r"<h3>Problem Statement</h3><p>A kingdom has <var>N</var> towns and <var>N-1</var> roads.</p>
        <h3>Constraints</h3><ul><li><var>2 \leq N \leq 2 \times 10^5</var></li>
        <li><var>1 \leq u_i &lt; v_i \leq N\ (1 \leq i \leq N-1)</var></li>
        <li><var>S</var> is a string of length <var>N</var> consisting of <code>R</code> and <code>B</code>.</li>
        <li>Every town can be reached from every other town.</li></ul>
        <h3>Input</h3><p>Input is given from Standard Input in the following format:</p>
<pre><var>N</var>
<var>S</var>
<var>u_1</var> <var>v_1</var>
<var>\vdots</var>
<var>u_{N-1}</var> <var>v_{N-1}</var>
</pre><h3>Output</h3><p>Print the number of red towns.</p>
<h3>Sample Input 1</h3><pre>3
RBR
1 2
2 3
</pre><h3>Sample Output 1</h3><pre>2
</pre>";
    let imported = import(page).ready().has("The graph is a tree.");
    assert_eq!(imported.format(), "N / S / u_1 v_1 / : / u_{N-1} v_{N-1}");

    let count = "input()\nprint(input().count('R'))\n";
    let wrong = "input()\nprint(input().replace('RR', 'R').count('R'))\n";
    imported.workspace.variant("count.py", count).variant("wrong.py", wrong);
    imported.workspace.run("stress --inputs 200 --seed 1").code(1).says("RR");
    assert!(imported.workspace.read("cases/p/found.toml").contains("2\nRR\n1 2\n"));
}

#[test]
fn a_page_that_was_saved_with_its_formulas_drawn_is_read_by_their_tex() {
    let drawn = |tex: &str, text: &str| {
        format!(
            "<var><span class=\"katex\"><math><mi>{text}</mi><annotation encoding=\"application/x-tex\">\
             {tex}</annotation></math><span class=\"katex-html\">{text}</span></span></var>"
        )
    };
    let (bound, name) = (drawn("0 &lt; N \\le 10^5", "0&lt;N≤105"), drawn("N", "N"));
    let page = format!(
        "<h3>Constraints</h3><ul><li>{bound}</li></ul><h3>Input</h3><p>{INTRO}</p><pre>{name}\n</pre>\
         <h3>Sample Input 1</h3><pre>3\n</pre><h3>Sample Output 1</h3><pre>9\n</pre>"
    );
    assert_eq!(import(&page).ready().has("0 < N <= 10^5").format(), "N");
}

#[test]
fn test_cases_and_queries_become_blocks() {
    let imported = Statement {
        constraints: &[
            r"$1 \le T \le 10^4$",
            r"$1 \le N, Q \le 10^5$",
            r"In a query of the first type, $1 \le x \le N$.",
            "For each query of type $2$:",
            r"$0 \le x \le 10^9$",
            r"$1 \le l \le r \le N$",
            "There is at least one query of type $3$.",
            r"In a single input, the sum of $Q$ over all test cases is at most $10^5$.",
            "All input values are integers.",
        ],
        input: &[
            r"$T$ / $\mathrm{case}_1$ / $\vdots$ / $\mathrm{case}_T$",
            "Each test case is given in the following format:",
            r"$N$ $Q$ / $\text{query}_1$ / $\vdots$ / $\text{query}_Q$",
            "Each query is in one of the following three formats:",
            "$1$ $x$",
            "",
            "$2$ $l$ $r$ $x$",
            "",
            "$3$",
        ],
        sample: "1 / 2 3 / 1 2 / 2 1 2 70 / 3",
        ..Statement::default()
    }
    .import()
    .ready();

    assert_eq!(imported.queries(), ["1 x", "2 l r x", "3"]);
    imported.workspace.variant("a.rs", CAT).run("stress --inputs 50").code(0);
}

#[test]
fn queries_may_be_quoted_in_the_task_and_start_with_signs() {
    let imported = Statement {
        task: "Process $Q$ queries.\n\n- `+ x`: add $x$.\n- `- x`: remove one $x$, if there is one.\n- `?`: print the sum.",
        constraints: &[r"$1 \le Q \le 100$", r"$1 \le x \le 9$"],
        input: &["$Q$ / Query $1$ / $:$ / Query $Q$"],
        sample: "3 / + 4 / - 4 / ?",
    }
    .import()
    .ready();
    assert_eq!(imported.queries(), ["+ x", "- x", "?"]);
}

#[test]
fn each_kind_of_copy_gives_the_same_problem() {
    let flat = ("1≤N≤2×105\n1≤ai≤109\ns consists of . and #.", "N\na1 a2 … aN\ns");
    let thrice = (
        "1≤N≤2×1051 \\le N \\le 2 \\times 10^51≤N≤2×105\n1≤ai≤1091 \\le a_i \\le 10^91≤ai≤109\nsss consists of . and #.",
        "NNN\na1a_1a1 a2a_2a2 …\\ldots… aNa_NaN\nsss",
    );
    let stacked = (
        "1\n≤\n𝑁\n≤\n2\n×\n1\n0\n5\n1≤N≤2×10 \n5\n \n1\n≤\n𝑎\n𝑖\n≤\n1\n0\n9\n1≤a \ni\n\u{200b}\n ≤10 \n9\n \n𝑠\ns consists of . and #.",
        "𝑁\nN\n𝑎\n1\na \n1\n\u{200b}\n  \n𝑎\n2\na \n2\n\u{200b}\n  \n…\n… \n𝑎\n𝑁\na \nN\n\u{200b}\n \n𝑠\ns",
    );

    for (constraints, block) in [flat, thrice, stacked] {
        let imported = import(&format!(
            "A - Title\nProblem Statement\nCount the walls.\n\nConstraints\n{constraints}\nInput\n{INTRO}\n\n\
             {block}\nOutput\nPrint the count.\n\nSample Input 1Copy\nCopy\n2\n5 6\n.#\nSample Output 1Copy\nCopy\n1\n"
        ));
        let plain = |text: &str| text.replace([' ', '{', '}'], "");
        assert_eq!(plain(&imported.format()), "N/a_1a_2...a_N/s");
        assert_eq!(
            plain(&imported.constraints().join(";")),
            "1<=N<=2*10^5;1<=a_i<=10^9;sconsistsof`.`and`#`."
        );
        imported.outcome.says("|s| has no upper bound");
    }
}

#[test]
fn what_the_task_says_of_the_input_is_enforced_or_marked() {
    let edges = |task, sample| {
        let constraints = &["$2 <= N <= 9$", "$0 <= M <= 9$", "$1 <= a_i, b_i <= N$"];
        Statement { task, constraints, input: &["N M / a_1 b_1 / : / a_M b_M"], sample }.import()
    };

    edges("You are given a simple connected undirected graph.", "3 2 / 1 2 / 2 3")
        .ready()
        .has("The graph is connected.")
        .has("The graph has no self-loops.")
        .has("The graph has no multiple edges.");
    edges("You are given a simple directed graph.", "2 2 / 1 2 / 2 1")
        .ready()
        .has("The directed graph has no multiple edges.");
    edges("The roads are one-way. It is guaranteed that every town can be reached from every other town.", "2 2 / 1 2 / 2 1")
        .has("? every town can be reached from every other town.");
    edges("It is guaranteed that the answer exists.", "2 1 / 1 2").has("? the answer exists.");

    let unrestricted =
        edges("The graph is not necessarily simple. Find whether it is a tree.", "2 1 / 1 2");
    assert_eq!(unrestricted.ready().constraints().len(), 3);
}

#[test]
fn a_length_or_a_prime_that_only_the_task_mentions_is_enforced() {
    Statement {
        task: "You are given a prime $P$ and a string $S$ of length $N$.",
        constraints: &["$1 <= N, |S| <= 9$", "$2 <= P <= 99$", "$S$ consists of digits."],
        input: &["N P / S"],
        sample: "2 7 / 05",
    }
    .import()
    .ready()
    .has("|S| = N")
    .has("P is prime.");
}

#[test]
fn a_sentence_that_is_not_understood_or_that_a_sample_breaks_gets_a_question_mark() {
    let imported = Statement {
        task: "You are given a permutation $P$.",
        constraints: &[
            "$1 <= N <= 9$",
            "$1 <= P_i <= N$",
            "$N$ is even.",
            "$P$ can be sorted in two steps.",
        ],
        input: &["N / P_1 ... P_N", "The last number is never the largest. It starts with a peak."],
        sample: "3 / 3 1 2",
    }
    .import()
    .has("All P_i are distinct.")
    .has("? N is even.")
    .has("? P can be sorted in two steps.")
    .has("? The last number is never the largest.")
    .has("? It starts with a peak.");
    imported.outcome.says("example 1 breaks it");
}

#[test]
fn a_block_that_does_not_fit_the_samples_leaves_a_sketch_that_can_be_finished() {
    let Imported { workspace, outcome, manifest } = Statement {
        constraints: &["$1 <= N <= 9$", "$1 <= A_i <= 9$"],
        input: &["N K / A_1 ... A_K"],
        sample: "3 / 4 5 6",
        ..Statement::default()
    }
    .import();
    assert!(!manifest.contains_key("format"));
    outcome.says("no format could be made").says("example 1 does not fit");

    let sketch = workspace.read("cases/p/problem.toml");
    let finished: Vec<&str> =
        sketch.lines().map(|line| line.strip_prefix('#').unwrap_or(line)).collect();
    workspace.file("cases/p/problem.toml", finished.join("\n"));
    workspace.variant("a.rs", CAT).run("stress --inputs 20").code(0);
}

#[test]
fn a_problem_from_the_browser_extension_gains_the_format_and_constraints() {
    let workspace = Workspace::new();
    let task = r#"{"name": "A - Title", "url": "https://example.com/a", "timeLimit": 3000,
        "memoryLimit": 256, "tests": [{"input": "2\n4 5\n", "output": "0\n"}]}"#;
    workspace.file("task.json", task).run("import task.json --name p").code(0);

    let statement = Statement {
        constraints: &["$1 <= N <= 9$", "$1 <= A_i <= 9$"],
        input: &["N / A_1 ... A_N"],
        sample: "2 / 4 5",
        ..Statement::default()
    };
    let imported = import_into(workspace, &statement.markdown()).ready();
    assert_eq!(imported.format(), "N / A_1 ... A_N");
    assert_eq!(imported.manifest["url"].as_str(), Some("https://example.com/a"));
    imported.outcome.says("0 new cases, its format and 2 constraints");

    // What the problem has by now is left alone.
    let before = imported.workspace.read("cases/p/problem.toml");
    let other = Statement { constraints: &["$1 <= N <= 5$"], ..statement };
    let again = import_into(imported.workspace, &other.markdown());
    assert_eq!(again.workspace.read("cases/p/problem.toml"), before);
    again.workspace.variant("a.rs", CAT).run("stress --inputs 20").code(0);
}

#[test]
fn a_string_with_bounds_of_its_own_takes_no_length_from_the_samples() {
    let with_task = |task| {
        let constraints = &[
            r"$1 \leq N \leq 9$",
            "$S$ is a string of length $N$ consisting of digits.",
            "$T$ is a string of length between $1$ and $9$, inclusive, consisting of digits.",
        ];
        Statement { task, constraints, input: &["N / S / T"], sample: "2 / 12 / 34" }.import()
    };

    let free = with_task("Join $S$ and $T$.").ready();
    assert_eq!(free.constraints().len(), 3, "{:?}", free.constraints());
    free.outcome.omits("from the story");

    let told = with_task("You are given a string $T$ of length $N$.").has("|T| = N");
    told.outcome.says("guessed: from the story or the samples: |T| = N");
}
