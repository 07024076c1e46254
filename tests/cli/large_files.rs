//! TOML files of very many cases.

use crate::support::Workspace;

/// Each takes four lines.
fn cases(count: usize) -> String {
    let case =
        |n| format!("[[case]]\ninput = {{ n = {n} }}\nexpected = {n}\nnote = 'the same again'\n");
    (0..count).map(case).collect()
}

/// A program's peak starts at its parent's size, so this is read by a small parent.
fn peak_bytes(workspace: &Workspace) -> usize {
    let measure = "import resource, subprocess, sys\n\
        subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n\
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)";
    let mut python = std::process::Command::new("python3");
    python.args(["-c", measure, crate::support::GAVEL, "list"]).current_dir(workspace.path(""));
    crate::support::Outcome::of(&mut python).code(0).out.trim().parse().unwrap()
}

#[test]
fn small_cases_take_at_most_six_times_their_file() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let without = peak_bytes(&workspace);

    let item =
        |n| format!("{{ input = {{ n = {n} }}, expected = {n}, note = 'the same again' }},\n");
    let inline = format!("case = [\n{}]", (0..40_000).map(item).collect::<String>());
    let list = |n| format!("[[case]]\ninput = {{ n = {n} }}\nexpected = [1,2,3,4,5,6,7,8,9,{n}]\n");
    let lists = (0..40_000).map(list).collect();
    for (result, text) in [("i32", cases(40_000)), ("i32", inline), ("Vec<i32>", lists)] {
        workspace.file("cases/p/problem.toml", format!("signature = 'fn f(n: i32) -> {result}'"));
        let with = peak_bytes(workspace.file("cases/p/many.toml", &text));
        let size = text.len();
        assert!(with.saturating_sub(without) < 6 * size, "{without} and {with} for {size}");
    }
}

#[test]
fn a_long_file_keeps_its_lines_its_names_and_its_last_tables() {
    let workspace = Workspace::numbers(&[], &cases(1000));
    let long = workspace.read("cases/p/problem.toml");
    let with = |end: &str| workspace.file("cases/p/problem.toml", format!("{long}{end}"));
    workspace.function("a", "n + 1");

    with("[expect]\na = 'WA'").json("run -c 1000").code(0).verdicts("a.rs", "WA");
    with("[limits]\ntime = 'soon'").run("list").code(2).warns("problem.toml:4004");
    with("[[case]]\ninput = { n = 'x' }").run("list").code(2).warns("problem.toml:4004");
    with("[[case]]\ninput = { n = 1").run("list").code(2).warns("bad TOML").warns(":4004");
    with("[[case]]\nname = '2'").run("list").code(2).warns("the case on line 6 is also named `2`");
}
