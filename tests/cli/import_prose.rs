//! Statements whose Input section is prose, as Codeforces and CSES write it.

use crate::support::{Outcome, Workspace};

const CASES: &str = "t / case_1 / : / case_t";

/// What import wrote. A format has ` / ` for a line end, and `; ` before each block.
struct Imported {
    workspace: Workspace,
    outcome: Outcome,
    format: String,
    constraints: Vec<String>,
}

fn import(statement: &str) -> Imported {
    let workspace = Workspace::new();
    let outcome =
        workspace.file("statement.txt", statement).run("import statement.txt --name p").code(0);
    let manifest: toml::Table = workspace.read("cases/p/problem.toml").parse().unwrap();

    let constraints =
        manifest.get("constraints").and_then(toml::Value::as_array).into_iter().flatten();
    let constraints = constraints.map(|line| line.as_str().unwrap().to_owned()).collect();
    let format = manifest.get("format").map(on_one_line).unwrap_or_default();
    Imported { workspace, outcome, format, constraints }
}

fn on_one_line(format: &toml::Value) -> String {
    match format {
        toml::Value::Table(blocks) => {
            let others = blocks.iter().filter(|(name, _)| *name != "input");
            let others: String =
                others.map(|(name, block)| format!("; {name} = {}", on_one_line(block))).collect();
            on_one_line(&blocks["input"]) + &others
        }
        toml::Value::Array(forms) => forms.iter().map(on_one_line).collect::<Vec<_>>().join(" | "),
        text => text.as_str().unwrap().trim().replace('\n', " / "),
    }
}

/// A statement in Markdown. The lines of `sample` are parted by ` / `.
fn markdown(task: &str, input: &str, sample: &str) -> String {
    let sample = sample.replace(" / ", "\n");
    format!(
        "# Title\n\n{task}\n\n## Input\n\n{input}\n\n## Output\n\nPrint the answer.\n\n\
         ```input1\n{sample}\n```\n\n```output1\n0\n```\n"
    )
}

#[track_caller]
fn check(statement: &str, format: &str, constraints: &[&str]) -> Imported {
    let imported = import(statement);
    assert_eq!(imported.format, format, "{:?}", imported.outcome);
    assert_eq!(imported.constraints, constraints);
    imported
}

const CRATES: &str = r"Each test contains multiple test cases. The first line contains the number of test cases $t$ ($1 \le t \le 10^4$). The description of the test cases follows.

The first line of each test case contains two integers $n$ and $k$ ($1 \le k \le n \le 2 \cdot 10^5$) — the number of crates and the number of carts.

The second line of each test case contains $n$ integers $a_1, a_2, \ldots, a_n$ ($1 \le a_i \le 10^9$) — the weights of the crates.

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.";
const CRATES_SAMPLE: &str = "2 / 3 2 / 4 1 4 / 1 1 / 7";

fn check_crates(statement: &str) -> Imported {
    let constraints = [
        "1 <= t <= 10^4",
        "1 <= k <= n <= 2 * 10^5",
        "1 <= a_i <= 10^9",
        "The sum of n over all test cases is at most 2 * 10^5.",
    ];
    check(statement, &format!("{CASES}; case = n k / a_1 ... a_n"), &constraints)
}

#[test]
fn test_cases_with_a_bound_on_their_sum() {
    check_crates(&markdown("Load the carts.", CRATES, CRATES_SAMPLE));
    check_crates(&markdown("Load the carts.", &CRATES.replace('$', "$$$"), CRATES_SAMPLE));
}

#[test]
fn a_statement_is_stressed_with_no_edit() {
    needs!("python3");
    let heaviest = |weights: &str| {
        format!(
            "for _ in range(int(input())):\n    input()\n    w = [*map(int, input().split())]\n    print(max({weights}))\n"
        )
    };
    let statement = markdown("Find the heaviest crate.", CRATES, CRATES_SAMPLE)
        .replace("output1\n0", "output1\n4\n7");
    let workspace = check_crates(&statement).workspace;
    workspace.variant("right.py", heaviest("w")).variant("wrong.py", heaviest("w[0], w[-1]"));

    let outcome = workspace.json("stress p --seed 1 --inputs 2000 --no-save").code(1);
    assert!(outcome.out.contains(r#""1\n3 1\n1 2 1\n""#), "{}", outcome.out);
}

#[test]
fn a_copy_from_a_browser_reads_as_its_page_does() {
    /// Each formula as it is drawn, and as its TeX.
    const FORMULAS: [(&str, &str); 8] = [
        ("t", "t"),
        ("n", "n"),
        ("k", "k"),
        ("1≤t≤104", r"1 \le t \le 10^4"),
        ("1≤k≤n≤2⋅105", r"1 \le k \le n \le 2 \cdot 10^5"),
        ("a1,a2,…,an", r"a_1, a_2, \ldots, a_n"),
        ("1≤ai≤109", r"1 \le a_i \le 10^9"),
        ("2⋅105", r"2 \cdot 10^5"),
    ];
    let styles: [fn(&str, &str) -> String; 6] = [
        |drawn, _| drawn.to_owned(),
        |drawn, _| format!("{drawn}\n"),
        |drawn, _| drawn.replace('t', "𝑡").replace('n', "𝑛").replace('a', "𝑎") + "\n",
        |drawn, _| drawn.repeat(2),
        |drawn, tex| format!("{drawn}{tex}{drawn}"),
        |drawn, _| drawn.chars().fold(format!("{drawn}\n"), |lines, c| format!("{lines}{c}\n")),
    ];

    for style in styles {
        let copy = |text: String, (drawn, tex): &(&str, &str)| {
            text.replace(&format!("${tex}$"), &style(drawn, tex))
        };
        let input = FORMULAS.iter().fold(CRATES.to_owned(), copy);
        let sample = CRATES_SAMPLE.replace(" / ", "\n");
        check_crates(&format!(
            "B. Crates\ntime limit per test2 seconds\nmemory limit per test256 megabytes\nLoad the carts.\n\n\
             Input\n{input}\n\nOutput\nPrint the answer.\n\nExample\nInputCopy\n{sample}\nOutputCopy\n4\n7\n"
        ));
    }
}

#[test]
fn an_older_page_with_formulas_in_html() {
    let page = r#"<div class="header"><div class="title">A. Pond</div></div><div><p>Count the lilies.</p></div>
<div class="input-specification"><div class="section-title">Input</div><p>The first line contains two space-separated integers
<span class="tex-span"><i>n</i></span> and <span class="tex-span"><i>m</i></span> <span class="tex-span">(1 ≤ <i>n</i>, <i>m</i> ≤ 10<sup class="upper-index">3</sup>)</span>.
Each of the next <span class="tex-span"><i>n</i></span> lines contains <span class="tex-span"><i>m</i></span> characters. Character
"<span class="tex-font-style-tt">.</span>" stands for water, and "<span class="tex-font-style-tt">&gt;</span>" stands for a lily.</p></div>
<div class="output-specification"><div class="section-title">Output</div><p>Print their number.</p></div>
<div class="sample-tests"><div class="section-title">Examples</div><div class="input"><div class="title">Input</div><pre>2 3<br>.&gt;.<br>&gt;..<br></pre></div>
<div class="output"><div class="title">Output</div><pre>2<br></pre></div></div>"#;
    check(
        page,
        "n m / s_1 / : / s_n",
        &["1 <= n, m <= 10^3", "|s_i| = m", "s_i consists of `.` and `>`."],
    );
}

#[test]
fn an_archive_has_entities_in_its_samples() {
    let input = "<p>The only line contains a string $s$ ($1 \\le |s| \\le 50$) consisting of characters `&lt;` and `&gt;`.</p>";
    let imported = check(
        &markdown("<p>Follow the signs.</p>", input, "&lt;&gt;"),
        "s",
        &["s consists of `<` and `>`.", "1 <= |s| <= 50"],
    );
    assert!(imported.workspace.read("cases/p/examples.toml").contains("<>"));
}

#[test]
fn prose_with_a_list_of_constraints() {
    let statement = r"Ferry Routes
Time limit: 1.00 s Memory limit: 512 MB

There are $n$ islands and $m$ ferries. Find the cheapest trip.

Input
The first input line has two integers $n$ and $m$: the number of islands and ferries. The islands are numbered $1,2,\dots,n$.
The second line has $n$ integers $x_1,x_2,\dots,x_n$: the toll of each island.
After that, there are $m$ lines describing the ferries. Each line has three integers $a$, $b$ and $c$: there is a ferry between islands $a$ and $b$ that costs $c$.
A ferry always connects two different islands, and there is at most one ferry between any two islands.

Output
Print one integer: the price.

Constraints
$1 \le n \le 10^5$
$1 \le m \le 2 \cdot 10^5$
$1 \le x_i \le 10^9$
$1 \le a,b \le n$
$1 \le c \le 10^9$

Example
Input:
3 2
5 5 1
1 2 9
3 2 4

Output:
13
";
    let constraints = [
        "The graph has no self-loops.",
        "The graph has no multiple edges.",
        "1 <= n <= 10^5",
        "1 <= m <= 2 * 10^5",
        "1 <= x_i <= 10^9",
        "1 <= a_i, b_i <= n",
        "1 <= c_i <= 10^9",
    ];
    for text in [statement, &statement.replace('$', "")] {
        check(text, "n m / x_1 ... x_n / a_1 b_1 c_1 / : / a_m b_m c_m", &constraints);
    }
}

#[test]
fn a_length_that_the_input_does_not_hold() {
    let statement = "Beads\nInput\nThe only input line has a string of length n consisting of characters A–Z.\n\
        Output\nPrint it.\nConstraints\n1 ≤ n ≤ 106\nExample\nInput:\nABBA\nOutput:\nABBA\n";
    check(statement, "s", &["s consists of uppercase English letters.", "1 <= |s| <= 10^6"]);
}

#[test]
fn queries_of_several_kinds() {
    let input = r"The first line contains two integers $n$ and $q$ ($1 \le n, q \le 10^5$).

Each of the next $q$ lines contains a query in one of the following formats:

- $1$ $x$ ($1 \le x \le n$) — switch lamp $x$;
- $2$ $l$ $r$ ($1 \le l \le r \le n$) — count the lamps that are on.";
    let format = "n q / query_1 / : / query_q; query = 1 x | 2 l r";
    let constraints = ["1 <= n, q <= 10^5", "1 <= x <= n", "1 <= l <= r <= n"];
    check(&markdown("Mind the lamps.", input, "3 2 / 1 2 / 2 1 3"), format, &constraints);
}

#[test]
fn queries_whose_forms_are_quoted_in_a_sentence() {
    let statement = r#"# Lamps

You have $n$ lamps, and must process $q$ queries of two types.

## Input

The first input line has two integers $n$ and $q$: the number of lamps and queries.

Finally, there are $q$ lines describing the queries. Each line has three integers: either "$1$ $k$ $u$" or "$2$ $a$ $b$".

## Output

Print the results.

## Constraints

- $1 \le n,q \le 2 \cdot 10^5$
- $1 \le u \le 10^9$
- $1 \le k \le n$
- $1 \le a \le b \le n$

## Example

Input:
```
3 2
1 2 50
2 1 3
```

Output:
```
50
```
"#;
    let constraints =
        ["1 <= n, q <= 2 * 10^5", "1 <= u <= 10^9", "1 <= k <= n", "1 <= a <= b <= n"];
    check(statement, "n q / query_1 / : / query_q; query = 1 k u | 2 a b", &constraints);
}

#[test]
fn rows_with_a_length_of_their_own() {
    let input = r"The first line contains an integer $n$ ($1 \le n \le 100$). Each of the next $n$ lines contains an integer $k_i$ ($0 \le k_i \le 5$), followed by $k_i$ integers from $1$ to $n$.";
    let format = "n / k_1 a_{1,1} ... a_{1,k_1} / : / k_n a_{n,1} ... a_{n,k_n}";
    let constraints = ["1 <= n <= 100", "1 <= a_{i,j} <= n", "0 <= k_i <= 5"];
    check(&markdown("Sort the shelves.", input, "2 / 2 1 1 / 0"), format, &constraints);
}

#[test]
fn what_only_the_task_says_is_enforced() {
    let list = r"The first line contains an integer $n$ ($2 \le n \le 100$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le n$).";
    let edges = r"The first line contains an integer $n$ ($2 \le n \le 100$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$).";
    let graph = r"The first line contains two integers $n$ and $m$ ($2 \le n, m \le 100$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$).";
    let text = r"The only line contains a string $s$ ($1 \le |s| \le 100$).";
    for (task, input, sample, line) in [
        ("You are given a permutation.", list, "3 / 3 1 2", "a is a permutation of 1, ..., n."),
        ("Ann has $n$ distinct integers.", list, "3 / 3 1 2", "All a_i are distinct."),
        (
            "Ann has a sorted array $a$.",
            list,
            "4 / 1 1 2 4",
            "a is sorted in non-decreasing order.",
        ),
        ("There are $n$ chairs ($n$ is even).", list, "2 / 1 1", "n is even."),
        ("The caves are joined by tunnels.", edges, "3 / 1 2 / 3 1", "The graph is a tree."),
        ("You are given a connected graph.", graph, "3 2 / 1 2 / 3 1", "The graph is connected."),
        ("You are given a binary string.", text, "0110", "s consists of `0` and `1`."),
    ] {
        let constraints = import(&markdown(task, input, sample)).constraints;
        assert_eq!(constraints.last().unwrap(), line, "{task}");
    }

    let joined = graph.replace("n$).", "n$) — two caves connected by a tunnel.");
    let constraints = import(&markdown("Count the caves.", &joined, "3 2 / 1 2 / 3 1")).constraints;
    assert_eq!(constraints, ["2 <= n, m <= 100", "1 <= u_i, v_i <= n"]);

    // The sample shows that the permutation is the answer, and not the input.
    let constraints =
        import(&markdown("Turn it into a permutation.", list, "3 / 3 1 1")).constraints;
    assert_eq!(constraints, ["2 <= n <= 100", "1 <= a_i <= n"]);
}

#[test]
fn bars_around_an_integer_are_no_length() {
    let input = r"The only line contains an integer $n$ ($10 \le |n| \le 99$).";
    check(&markdown("Drop a digit.", input, "-12"), "n", &["10 <= |n| <= 99", "n is an integer."]);
}

#[test]
fn a_sum_keeps_both_of_its_bounds() {
    let input = r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_i$ ($0 \le a_i \le 9$). The sum of all $a_i$ is not less than $1$ and not greater than $20$.";
    let constraints = [
        "1 <= n <= 9",
        "0 <= a_i <= 9",
        "The sum of a_i is at least 1.",
        "The sum of a_i is at most 20.",
    ];
    check(&markdown("Share the sweets.", input, "2 / 0 4"), "n / a_1 ... a_n", &constraints);
}

#[test]
fn unordered_pairs_differ_in_either_order() {
    let input = r"The first line contains two integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$, $u \ne v$) — a pair of friends. All pairs are distinct.";
    let constraints = import(&markdown("Seat the guests.", input, "3 2 / 1 2 / 3 1")).constraints;
    assert_eq!(constraints.last().unwrap(), "The graph has no multiple edges.");
}

#[test]
fn edges_with_a_direction() {
    let edges = r"The first line contains two integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$).";
    for (more, sample, line) in [
        ("The graph has no cycles.", "3 3 / 1 2 / 2 3 / 1 3", "The directed graph has no cycles."),
        (
            "One can get from any pier to any other.",
            "2 2 / 1 2 / 2 1",
            "? The graph is strongly connected.",
        ),
    ] {
        let statement = markdown("The ferries are one-way.", &format!("{edges} {more}"), sample);
        assert_eq!(import(&statement).constraints.last().unwrap(), line);
    }
}

#[test]
fn a_restriction_that_is_not_understood_is_kept_with_a_question_mark() {
    let list = r"The first line contains an integer $n$ ($2 \le n \le 100$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le n$).";
    for (task, more, kept) in [
        ("", "No three neighbours are equal.", "No three neighbours are equal."),
        ("", "It is guaranteed that:\n\n- the winner is determined.", "the winner is determined."),
        ("", r"If $n = 2$, then $a_1 \ne a_2$.", "If n = 2, then a_1 != a_2."),
        ("It is guaranteed that Ann can win.", "", "It is guaranteed that Ann can win."),
    ] {
        let imported = import(&markdown(task, &format!("{list}\n\n{more}"), "3 / 3 1 1"));
        assert_eq!(imported.constraints, ["2 <= n <= 100", "1 <= a_i <= n", &format!("? {kept}")]);
        imported.outcome.says("is not enforced");
    }
}

#[test]
fn a_format_that_a_sample_does_not_fit_is_not_kept() {
    let imported = import(&markdown(
        "Load the carts.",
        CRATES,
        "2 / 3 2 / 4 1 4 / 1 1 / 7 / 1 2 3 4 5 6 7 8 9 / 5",
    ));
    assert_eq!(imported.format, "");
    imported.outcome.says("no format could be made");
}

#[test]
fn a_statement_with_no_sample_is_refused_for_that() {
    let statement =
        "# Sum\n## Input\nThe first line contains an integer $n$.\n## Output\nPrint the sum.";
    Workspace::new().file("s.md", statement).run("import s.md").code(2).warns("has no sample");
}

const COUNT: &str = r"The first line contains an integer $n$ ($1 \le n \le 9$).";
const LIST: &str = r"The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le n$)";

fn has_doubt(imported: &Imported) -> bool {
    imported.constraints.iter().any(|line| line.starts_with('?'))
}

#[test]
fn an_order_or_a_separation_in_a_description_is_never_dropped() {
    let doubts = |words: &str| {
        has_doubt(&import(&markdown("Add.", &format!("{COUNT} {LIST}{words}."), "3 / 1 2 2")))
    };
    for words in [
        " — the ages, from the youngest to the oldest",
        " — the prices, cheapest first",
        " — the parcels, ordered by weight",
        " — the centres of non-overlapping tiles",
        " — the centres of disjoint discs",
        " — the ropes, which do not cross",
        ". The ages are listed from the youngest to the oldest",
    ] {
        assert!(doubts(words), "{words}");
    }
    for words in [" — the ages, from left to right", " — the tiles, which may overlap"] {
        assert!(!doubts(words), "{words}");
    }
}

#[test]
fn how_the_story_was_built_is_a_guarantee() {
    let input = r"The first line has two integers $n$ and $m$ ($2 \le n, m \le 9$).
Each of the next $m$ lines has two integers $a$ and $b$ ($1 \le a, b \le n$).
Every slope is between two different huts.";
    let built = |how: &str| {
        let task = format!("A resort has one-way slopes. The resort is built so that {how}.");
        import(&markdown(&task, input, "3 3 / 1 2 / 2 3 / 1 3"))
    };

    let acyclic = built("there are no directed cycles");
    assert!(acyclic.constraints.contains(&"The directed graph has no cycles.".to_owned()));
    assert!(!has_doubt(&acyclic), "{:?}", acyclic.constraints);
    assert!(has_doubt(&built("every skier gets home")));
}

#[test]
fn the_question_is_no_guarantee_and_what_is_inferred_is_shown() {
    let with_task = |task: &str| import(&markdown(task, &format!("{COUNT} {LIST}."), "3 / 2 3 1"));
    for task in [
        "Check if $a$ is a permutation.",
        "A permutation has each number once. Tell whether the cards form a permutation.",
        "Count the permutations that are above the cards.",
    ] {
        let imported = with_task(task);
        assert_eq!(imported.constraints, ["1 <= n <= 9", "1 <= a_i <= n"], "{task}");
        imported.outcome.omits("from the story");
    }
    for task in
        ["Given a permutation, find its cycles.", "Count the cycles of the given permutation."]
    {
        let guess = "guessed: from the story or the samples: a is a permutation of 1, ..., n\n";
        with_task(task).outcome.says(guess);
    }
}

#[test]
fn a_description_of_one_number_is_not_of_its_neighbours() {
    let described = |words: &str| {
        let input = format!(
            r"The only line contains two integers $n$ and $k$ ($1 \le n, k \le 9$) — {words}."
        );
        import(&markdown("Add.", &input, "3 5")).constraints
    };
    assert_eq!(described("the count of pens and an odd number"), ["k is odd.", "1 <= n, k <= 9"]);
    assert_eq!(described("an odd number and the count of pens"), ["n is odd.", "1 <= n, k <= 9"]);
}

#[test]
fn a_matrix_is_called_so_and_several_marks_are_counted_at_once() {
    let sizes = r"The first line contains two integers $n$ and $m$ ($2 \le n, m \le 9$).";
    let numbers = format!(
        r"{sizes} Each of the next $n$ lines contains $m$ integers $a_{{i,j}}$ ($1 \le a_{{i,j}} \le 99$). All entries of the matrix are different."
    );
    let numbers = import(&markdown("Add.", &numbers, "2 2 / 1 2 / 4 3"));
    assert_eq!(numbers.constraints.last().unwrap(), "All a_{i,j} are distinct.");

    let marks = format!(
        "{sizes} Then there are $n$ lines of $m$ characters. Each character is `.`, `S` or `T`. \
         There is exactly one `S` and one `T` in the grid."
    );
    let marks = import(&markdown("Walk.", &marks, "2 2 / S. / .T"));
    assert!(marks.constraints.iter().any(|line| line.ends_with("contains exactly one `T`.")));
    assert!(!has_doubt(&marks), "{:?}", marks.constraints);
}
