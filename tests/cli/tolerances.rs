//! Tolerances: their kinds, slips in writing them, and rows of floats in any order.

use crate::contest::CAT;
use crate::support::Workspace;

fn copying(check: &str, output: &str, expected: &str) -> Workspace {
    let workspace = Workspace::with(&format!(
        "[check]\n{check}\n[[case]]\ninput = '{output}'\nexpected = '{expected}'"
    ));
    workspace.variant("cat.rs", CAT);
    workspace
}

#[test]
fn a_tolerance_that_is_too_large_to_be_meant_gets_a_warning_with_its_line() {
    for command in ["run", "list"] {
        copying("tolerance = 1e6", "-4000.25", "3.5")
            .run(command)
            .warns("cases/p/problem.toml:2: `tolerance = 1e6`")
            .warns("did you mean 1e-6?");
    }
    for slip in [
        "tolerance = 6",
        "tolerance = '1E+6'",
        "relative_tolerance = 1",
        "absolute_tolerance = 1e6",
    ] {
        copying(slip, "1", "1").run("list").code(0).warns("problem.toml:2");
    }
    for meant in ["tolerance = 0", "tolerance = 0.1", "absolute_tolerance = 5"] {
        assert_eq!(copying(meant, "1", "1").run("list").code(0).err, "");
    }
}

#[test]
fn a_tolerance_can_be_of_one_kind() {
    copying("absolute_tolerance = 0.01", "0.002 1000", "0.001 1000").run("run").code(0);
    copying("absolute_tolerance = 0.01", "0.001 1001", "0.001 1000").run("run").code(1);
    copying("relative_tolerance = 0.01", "0.001 1001", "0.001 1000").run("run").code(0);
    copying("relative_tolerance = 0.01", "0.002 1000", "0.001 1000").run("run").code(1);
    copying("tolerance = 0.1\nabsolute_tolerance = 0.1", "1", "1")
        .run("run")
        .code(2)
        .warns("both absolute and relative");
}

#[test]
fn one_wrong_row_among_many_that_repeat_is_found() {
    let case = |last: &str| {
        let rows = "[1.5, 2.5], [1.500001, 7.5], ".repeat(10_000);
        format!("[[case]]\ninput = {{ x = [{rows}{last}] }}\nexpected = [[1.5, 7.5], {rows}]\n")
    };
    let signature = "fn f(x: Vec<Vec<f64>>) -> Vec<Vec<f64>>";
    let cases = ["[1.500002, 7.5]", "[1.5, 2.5]", "[0.5, 7.5]"].map(case).concat();

    Workspace::with(&format!("signature = '{signature}'\n[check]\norder = 'any'\n{cases}"))
        .variant("a.rs", format!("pub {signature} {{ x }}"))
        .json("run")
        .verdicts("a.rs", "AC WA WA");
}
