//! The constraints of a function or a class, as import makes them ready for `stress`.

use crate::support::{Outcome, Workspace};

/// Imports a statement with one example as `p`, and gives its constraints too.
fn import(
    text: &str,
    [input, output]: [&str; 2],
    listed: &[&str],
) -> (Workspace, Outcome, Vec<String>) {
    let items: String = listed.iter().map(|line| format!("- {line}\n")).collect();
    let statement = format!(
        "# Crates\n\n{text}\n\nExample 1:\nInput: {input}\nOutput: {output}\n\nConstraints:\n{items}"
    );

    let workspace = Workspace::new();
    let outcome = workspace.file("p.md", statement).run("import p.md --name p").code(0);
    let manifest: toml::Table = workspace.read("cases/p/problem.toml").parse().unwrap();
    let lines = manifest["constraints"].as_array().unwrap().iter();
    let lines = lines.map(|line| line.as_str().unwrap().to_owned()).collect();
    (workspace, outcome, lines)
}

/// `stress` gets as far as building the variant, and has so many lines unenforced.
#[track_caller]
fn assert_starts(workspace: &Workspace, unenforced: usize) {
    let report = workspace.variant("draft.rs", "(").json("stress").code(1).value();
    assert_eq!(
        report["problems"][0]["unenforced"].as_array().unwrap().len(),
        unenforced,
        "{report}"
    );
}

const LOADS: [&str; 2] = ["1 <= loads.length <= 50", "1 <= loads[i] <= 90"];

#[test]
fn a_line_that_cannot_be_enforced_gets_a_question_mark() {
    let listed = [LOADS[0], LOADS[1], "loads pleases the foreman.", "loads[i] != 3"];
    let (workspace, outcome, lines) =
        import("Return the top load.", ["loads = [3,1]", "3"], &listed);

    assert_eq!(lines[2..], ["? loads pleases the foreman.", "? loads[i] != 3"]);
    outcome.says("is not enforced: example 1 breaks it");
    assert_starts(&workspace, 2);
}

#[test]
fn what_has_no_bound_gets_one_from_the_examples_and_nothing_is_saved() {
    let input = "tag = \"crate-one\", loads = [-3,14,0,7,7]";
    let (workspace, outcome, lines) = import("Weigh them.", [input, "3"], &[LOADS[0]]);

    assert!(lines.contains(&"-100 <= loads[i] <= 100".to_owned()), "{lines:?}");
    assert!(lines.contains(&"tag consists of lowercase English letters and '-'".to_owned()));
    outcome.says("from the examples, for lack of a constraint");
    assert_starts(&workspace, 1);
}

#[test]
fn names_are_defined_from_the_text_and_mended() {
    let text = "You are given an m x n matrix yard, where gate = [gate_row, gate_col] is the way in, \
                and moves[j] = (r_j, c_j) is a move.";
    let listed = [
        "1 <= m, n <= 9",
        "0 <= yards[i][j] <= 5",
        "1 <= moves.length <= 7",
        "0 <= gate_row, r_j < m",
        "0 <= gate_col, c_j < n",
    ];
    let input = "yard = [[1,2,3],[4,5,0]], gate = [0,2], moves = [[1,1]]";
    let (workspace, outcome, lines) = import(text, [input, "1"], &listed);

    for line in ["gate = [gate_row, gate_col]", "moves[j] = [r_j, c_j]", "n == yard[i].length"] {
        assert!(lines.contains(&line.to_owned()), "{lines:?}");
    }
    outcome.says("`yards` in the constraints means `yard`");
    assert_starts(&workspace, 0);
}

#[test]
fn a_description_becomes_a_line_only_for_the_input_that_it_describes() {
    let listed = [LOADS[0], LOADS[1], "1 <= asks.length <= 5", "1 <= asks[i] <= 9"];
    let added =
        |text: &str| import(text, ["loads = [1,3], asks = [2,5]", "3"], &listed).2.split_off(4);

    assert_eq!(
        added("Given a sorted array loads of distinct weights and an array asks, return the best."),
        ["loads is sorted in non-decreasing order", "All the values of loads are unique"]
    );
    assert_eq!(
        added("Given loads (not necessarily distinct) and asks, return loads sorted."),
        [""; 0]
    );
    assert_eq!(added("Given loads and asks, determine whether loads is a permutation."), [""; 0]);
}

#[test]
fn a_guarantee_in_the_text_becomes_a_line() {
    let added = |text: &str| import(text, ["loads = [3,1]", "3"], &LOADS).2.split_off(2);

    assert_eq!(added("It is guaranteed that loads[i] != 7."), ["loads[i] != 7."]);
    assert_eq!(added("It is guaranteed that a barge can take them."), ["? A barge can take them."]);
    assert_eq!(
        added("The test cases are generated so that the total weight fits in a 32-bit integer."),
        ["The answer fits in a 32-bit integer."]
    );
    assert_eq!(
        added("If there are multiple answers, return any."),
        ["Any valid answer is accepted."]
    );
    assert_eq!(added("You may assume that you have endless rope."), [""; 0]);
    assert_eq!(added("It is guaranteed that loads[i] <= 95."), [""; 0]);
}

#[test]
fn a_class_takes_its_names_and_its_other_methods_from_the_declarations() {
    let text = "Implement the Dock class:\n\n- `Dock(int berths)` opens it.\n\
                - `int moor(int shipId)` takes a ship.\n- `boolean isFree(long[] hours)` looks.";
    let listed = ["1 <= berths, shipId <= 9", "1 <= hours.length <= 3", "0 <= hours[i] <= 23"];
    let (workspace, ..) = import(text, ["[\"Dock\",\"moor\"]\n[[2],[5]]", "[null,1]"], &listed);

    let manifest = workspace.read("cases/p/problem.toml");
    for part in ["new(berths: i32)", "ship_id: i32", "is_free(&mut self, hours: Vec<i64>) -> bool"]
    {
        assert!(manifest.contains(part), "{manifest}");
    }

    let source = "pub struct Dock;\nimpl Dock {\n    pub fn new(_: i32) -> Self { Self }\n    \
                  pub fn moor(&mut self, _: i64) -> i32 { 1 }\n    \
                  pub fn is_free(&mut self, _: Vec<i64>) -> bool { true }\n}\n";
    workspace.variant("wide.rs", source).run("run").code(0).warns("ship_id: i64");
}

#[test]
fn cells_that_are_counted_by_their_meaning_get_their_value() {
    let listed =
        ["1 <= yard.length <= 9", "0 <= yard[i] <= 2", "There will be at least two cranes."];
    let text = "In the array yard, 0 marks a gap, 1 marks a crate and 2 marks the foot of a crane.";
    let (workspace, _, lines) = import(text, ["yard = [2,1,1,2]", "1"], &listed);

    assert_eq!(lines[2], "There are at least two 2 in yard.");
    assert_starts(&workspace, 0);
}

#[test]
fn a_description_that_cannot_be_enforced_is_kept() {
    let added = |text: &str| import(text, ["loads = [3,1]", "3"], &LOADS).2.split_off(2);

    assert_eq!(added("You are given loads, where loads[i] != 2."), ["loads[i] != 2"]);
    assert_eq!(
        added("A tidy array is one with no gaps. Given a tidy array loads, return its top."),
        ["? Given a tidy array loads"]
    );
    assert_eq!(
        added(
            "You are given loads with the following properties:\n\n- Its ends clash.\n\nReturn its top."
        ),
        ["? Its ends clash."]
    );
    assert_eq!(
        added("A tidy array is one with no gaps. Given loads, return whether it is tidy."),
        [""; 0]
    );
}

#[test]
fn the_k_best_may_be_several_lists_unless_ties_are_settled() {
    let added = |text: &str| import(text, ["loads = [3,1]", "[1]"], &LOADS).2.split_off(2);

    assert_eq!(added("Return the k loads closest to 2."), ["Any valid answer is accepted."]);
    assert_eq!(added("Return the k loads closest to 2. In a tie, take the lighter."), [""; 0]);
}

#[test]
fn a_loose_line_is_read_as_what_the_examples_show_it_to_mean() {
    let listed = ["1 <= code <= 9", "code consists of digits.", "code has no leading zeros."];
    let (workspace, outcome, _) = import("Return its sum.", ["code = \"0\"", "0"], &listed);

    outcome.says("means `1 <= code.length <= 9`").says("except for the zero itself");
    assert_starts(&workspace, 0);
}

#[test]
fn a_place_in_a_grid_is_held_to_the_legend() {
    let text = "The yard has free cells (represented as 0) and crates (represented as 1).";
    let listed = [
        "m == yard.length",
        "n == yard[i].length",
        "1 <= m, n <= 5",
        "yard[i][j] is 0 or 1.",
        "gate.length == 2",
        "0 <= gate[0] < m",
        "0 <= gate[1] < n",
        "gate will always be a free cell.",
    ];
    let (workspace, _, lines) = import(text, ["yard = [[1,0]], gate = [0,1]", "1"], &listed);

    assert_eq!(lines.last().unwrap(), "yard[gate[0]][gate[1]] == 0");
    assert_starts(&workspace, 0);
}

#[test]
fn a_guess_is_marked_only_where_it_may_let_in_illegal_inputs() {
    let guessed = |input| import("Return its sum.", [input, "0"], &["1 <= s.length <= 9"]).0;
    assert_starts(&guessed("s = \"crates\""), 0);
    assert_starts(&guessed("s = \"a+(b)\""), 1);
}
