//! `init`, `new`, `list` and `completions`.

use crate::support::{Outcome, Workspace, has};

#[test]
fn init_and_new_overwrite_nothing() {
    let workspace = Workspace::starter();
    workspace.file("solutions/make-a-square/bitmask.rs", "mine");
    workspace.run("init").code(2).warns("already exists");
    workspace.run("new make-a-square bitmask").code(2).warns("already exists");
    workspace.run("new make-a-square").code(2).warns("already exists");
    workspace.run("new ../outside").code(2).warns("cannot be a name");
    assert_eq!(workspace.read("solutions/make-a-square/bitmask.rs"), "mine");
    workspace.run("list").code(0).says(
        "make-a-square  function    520  bitmask.rs, enumeration.rs (reference), prefix_sum.rs",
    );
}

#[test]
fn every_stub_builds() {
    let workspace = Workspace::new();
    let problems = [
        (
            "plain",
            "pub fn two_sum(nums: Vec<i32>, type: String, new: char) -> Vec<Vec<f64>> {",
            "'[1], \"a\", \"b\"'",
        ),
        (
            "nodes",
            "fn graft(head: Option<Box<ListNode>>, root: &mut Option<Rc<RefCell<TreeNode>>>);",
            "'[1], [2]'",
        ),
        ("prefix", "impl Solution { pub fn keep(v: &mut Vec<u64>) -> i32 {} }", "'[1]'"),
        (
            "class",
            "impl Store { fn new(size: i32) -> Self; fn get_all(&self) -> Vec<bool>; }",
            "'[\"Store\"], [[1]]'",
        ),
        ("stdio", "", "''"),
    ];
    let mut variants = vec!["2-solver", "site --site"];
    variants.extend(has("python3").then_some("a --lang python"));
    variants.extend(has("g++").then_some("b.cpp"));
    for (name, signature, input) in problems {
        let signature = signature.trim_end_matches('{');
        workspace
            .run_with(
                &format!("new {name}"),
                &["--signature", signature][..if signature.is_empty() { 0 } else { 2 }],
            )
            .code(0);
        workspace.file(&format!("cases/{name}/a.toml"), format!("[[case]]\ninput = {input}"));
        variants
            .iter()
            .for_each(|variant| drop(workspace.run(&format!("new {name} {variant}")).code(0)));
    }
    let outcome = workspace.json("run").code(1);
    let results = outcome.value()["results"].as_array().unwrap().clone();
    assert!(
        results.len() == 5 * variants.len()
            && results.iter().all(|result| result["verdict"] == "RE"),
        "{}",
        outcome.out
    );
    assert!(workspace.read("solutions/plain/site.rs").starts_with("impl Solution {"));
}

#[test]
fn outside_a_workspace_the_error_says_how_to_make_one() {
    let workspace = Workspace::new();
    std::fs::remove_dir(workspace.path("cases")).unwrap();
    workspace.json("run").code(2).warns("gavel init").says("\"errors\": [\n");
    workspace.run("init demo").code(0).says("cd demo");
    workspace.run("-C demo run -c examples").code(0);
    Outcome::of(&mut workspace.command("completions bash")).code(0).says("GAVEL_COMPLETE");
}
