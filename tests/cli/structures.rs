//! `stress` on graphs, grids, other structures and classes, with no generator.

use serde_json::{Value, json};

use crate::support::Workspace;

fn problem(signature: &str, constraints: &[&str], rest: &str) -> Workspace {
    Workspace::with(&format!("signature = {signature:?}\nconstraints = {constraints:?}\n{rest}"))
}

fn found(workspace: &Workspace, seed: u64) -> Value {
    let outcome = workspace.json(&format!("stress --no-save --seed {seed}")).code(1);
    outcome.value()["problems"][0]["counterexample"]["input"].take()
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

/// `on_get` may move the entry at `at` to the back.
fn cache(on_get: &str) -> String {
    format!(
        "struct Cache {{ capacity: usize, entries: Vec<(i32, i32)> }}
        impl Cache {{
            fn new(capacity: i32) -> Self {{ Self {{ capacity: capacity as usize, entries: vec![] }} }}
            fn get(&mut self, key: i32) -> i32 {{
                let Some(at) = self.entries.iter().position(|it| it.0 == key) else {{ return -1 }};
                let value = self.entries[at].1;
                {on_get}
                value
            }}
            fn put(&mut self, key: i32, value: i32) {{
                self.entries.retain(|it| it.0 != key);
                self.entries.push((key, value));
                if self.entries.len() > self.capacity {{ self.entries.remove(0); }}
            }}
        }}"
    )
}

#[test]
fn a_bug_in_a_class_shrinks_to_a_few_calls() {
    let workspace = problem(
        "impl Cache { fn new(capacity: i32) -> Self; fn get(&mut self, key: i32) -> i32; \
         fn put(&mut self, key: i32, value: i32); }",
        &[
            "1 <= capacity <= 3000",
            "0 <= key <= 10^4",
            "0 <= value <= 10^5",
            "At most 2 * 10^5 calls will be made to get and put.",
        ],
        "reference = 'right'",
    );
    workspace.variant("right.rs", cache("self.entries[at..].rotate_left(1);"));
    workspace.variant("stale.rs", cache(""));

    for seed in 0..10 {
        let input = found(&workspace, seed);
        assert_eq!((length(&input["calls"]), &input["args"][0]), (6, &json!([2])), "{input}");
    }
    workspace.run("stress --seed 1").code(1).says("Saved");
    workspace.json("run").code(1).verdicts("stale.rs", "WA").omits("warning");
}

const STACK: &str =
    "impl Stack { fn new() -> Self; fn push(&mut self, x: i32); fn pop(&mut self) -> i32; }";

#[test]
fn a_rule_for_calls_is_kept_by_stress_and_checked_by_run() {
    let lines =
        ["1 <= x <= 9", "At most 50 calls will be made.", "pop is called only when not empty"];
    let case = "[[case]]\ninput = 'calls = [\"Stack\", \"pop\"], args = [[], []]'";
    let source = "struct Stack(Vec<i32>);
        impl Stack {
            fn new() -> Self { Self(vec![]) }
            fn push(&mut self, x: i32) { self.0.push(x) }
            fn pop(&mut self) -> i32 { self.0.pop().unwrap() }
        }";

    let workspace = problem(STACK, &lines, case);
    workspace.variant("a.rs", source).run("stress --inputs 5000").code(0);
    workspace.run("run").code(1).warns("breaks the constraint `pop is called only when not empty`");

    let generated = problem(STACK, &lines, "generator = 'g.rs'");
    let generator = r#"fn main() { print!("calls = [\"Stack\", \"pop\"], args = [[], []]") }"#;
    generated.variant("a.rs", source).file("cases/p/g.rs", generator);
    generated.run("stress --inputs 5").code(2).warns("breaks a constraint");

    let careless = problem(STACK, &lines[..2], "");
    assert_eq!(found(careless.variant("a.rs", source), 1)["calls"], json!(["Stack", "pop"]));

    let unbounded = problem(STACK, &lines[..1], "");
    unbounded.variant("a.rs", source).run("stress").code(2).warns("At most 100 calls");
}

#[test]
fn a_grid_is_rectangular_unless_something_shows_otherwise() {
    let stress = |more: &[&str], case: &str| {
        let bounds = ["1 <= grid.length, grid[i].length <= 1000", "0 <= grid[i][j] <= 9"];
        let lines = [&bounds[..], more].concat();
        let workspace = problem("fn f(grid: Vec<Vec<i32>>) -> i32", &lines, case);
        let source =
            "pub fn f(grid: Vec<Vec<i32>>) -> i32 { grid[grid.len() - 1][grid[0].len() - 1] }";
        workspace.variant("a.rs", source).run("stress --inputs 300 --seed 1")
    };

    stress(&[], "[[case]]\ninput = 'grid = [[1, 2], [3, 4]]'").code(0);
    stress(&[], "[[case]]\ninput = 'grid = [[1], [3, 4]]'").code(1);
    stress(&["The rows may differ in length."], "").code(1);
    stress(&["sum(grid[i].length) <= 5000"], "").code(1);
}

#[test]
fn a_bug_on_a_tree_of_rows_shrinks_to_the_smallest_tree() {
    let workspace = problem(
        "fn f(n: i32, edges: Vec<Vec<i32>>) -> i32",
        &[
            "1 <= n <= 10^4",
            "edges.length == n - 1",
            "edges[i] = [a_i, b_i, w_i]",
            "0 <= a_i, b_i < n",
            "1 <= w_i <= 10^6",
            "The given input represents a valid tree.",
        ],
        "",
    );
    let source = "pub fn f(n: i32, edges: Vec<Vec<i32>>) -> i32 {
        let mut degrees = vec![0; n as usize];
        edges.iter().flat_map(|edge| &edge[..2]).for_each(|&end| degrees[end as usize] += 1);
        assert!(n == 1 || degrees.iter().all(|degree| (1..6).contains(degree)));
        0
    }";

    workspace.variant("a.rs", source);
    for seed in 0..3 {
        let input = found(&workspace, seed);
        assert_eq!((&input["n"], length(&input["edges"])), (&json!(7), 6), "{input}");
    }
}

#[test]
fn a_format_has_the_same_structures() {
    let workspace = Workspace::with(
        "format = \"N\\nS\\np_2 ... p_N\"
        constraints = ['2 <= N <= 50', '2 <= |S| <= 30', 'S is a balanced bracket sequence.',
            '1 <= p_i <= N', 'p is a tree.']",
    );
    let source = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        let close = |depth: u32, c| if c == '(' { Some(depth + 1) } else { depth.checked_sub(1) };
        assert_eq!(lines[1].chars().try_fold(0, close), Some(0));

        let parents: Vec<usize> = lines[2].split(' ').map(|word| word.parse().unwrap()).collect();
        for start in 2..parents.len() + 2 {
            let up = |vertex: usize, _| if vertex == 1 { 1 } else { parents[vertex - 2] };
            assert_eq!((0..50).fold(start, up), 1);
        }
    }";
    workspace
        .variant("a.rs", source)
        .run("stress --inputs 400 --seed 1")
        .code(0)
        .says("400 inputs");
}
