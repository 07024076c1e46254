//! What the manual shows is what gavel does.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Workspace;

const README: &str = include_str!("../../README.md");

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "md");
    docs.chain([root.join("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The fenced block that holds `part`.
fn block<'a>(page: &'a str, part: &str) -> &'a str {
    page.split("```")
        .skip(1)
        .step_by(2)
        .find(|block| block.contains(part))
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1
}

#[test]
fn the_readmes_variant_fails_as_shown() {
    let workspace = Workspace::starter();
    workspace.run("new make-a-square black_only").code(0);
    let stub = workspace.read("solutions/make-a-square/black_only.rs");
    assert!(block(README, "BlackOnly").starts_with(stub.split("        todo").next().unwrap()));
    workspace.file("solutions/make-a-square/black_only.rs", block(README, "BlackOnly"));
    workspace.run("run -c all-grids").code(1).says(block(README, "Run again"));
}

#[test]
fn the_readmes_statement_gives_the_counter_example_shown() {
    needs!("python3");
    let program = |answer: &str| {
        format!(
            "for line in open(0).readlines()[2::2]:\n    a = list(map(int, line.split()))\n    \
             print(max(a[j] - {answer} for j in range(1, len(a))))"
        )
    };

    let workspace = Workspace::new();
    workspace.file("rise.md", block(README, "# Rise")).run("import rise.md").code(0);
    workspace.file("solutions/rise/brute.py", program("min(a[:j])"));
    workspace.file("solutions/rise/quick.py", program("min(a[:j + 1])"));
    workspace.run("run").code(0);
    workspace.run("stress rise --seed 1").code(1).says(block(README, "quick.py"));
}

#[test]
fn the_sample_formats_can_be_stressed() {
    let page = include_str!("../../docs/formats.md");
    for part in ["The graph is simple.", "[format]"] {
        let workspace = Workspace::with(block(page, part));
        workspace.variant("a.rs", crate::contest::CAT).run("stress --inputs 50").code(0);
    }
}

#[test]
fn every_example_of_a_contests_constraints_is_understood() {
    let page = include_str!("../../docs/formats.md");
    let table = page.split("| Kind | Examples |").nth(1).unwrap().split("\n\n").next().unwrap();
    let mut lines: Vec<&str> = table.split('`').skip(1).step_by(2).collect();
    assert!(lines.len() > 20);
    // Contradictions are looked for only once every line is understood.
    lines.push("N = 0");

    let format = r#"input = "T\ncase_1\n:\ncase_T"
                    case = "N M\nA_1 ... A_N\nS\nu_1 v_1\n:\nu_M v_M""#;
    let workspace = Workspace::with(&format!("constraints = {lines:?}\n[format]\n{format}"));
    workspace
        .variant("a.rs", "")
        .run("stress")
        .code(2)
        .warns("contradicts")
        .omits("not understood");
}

#[test]
fn the_sample_manifest_is_valid() {
    let workspace = Workspace::starter();
    workspace.file(
        "cases/make-a-square/problem.toml",
        block(include_str!("../../docs/cases.md"), "[limits]"),
    );
    workspace
        .file("gavel.toml", block(include_str!("../../docs/languages.md"), "build_time"))
        .run("list")
        .code(0)
        .says("521");
}

#[test]
fn every_example_in_the_grammar_is_understood() {
    let tables = include_str!("../../docs/constraints.md").split("| Kind | Examples |").skip(1);
    let table: String = tables.map(|rest| rest.split("\n\n").next().unwrap()).collect();
    let lines: Vec<String> =
        table.split('`').skip(1).step_by(2).map(|line| format!("{line:?}")).collect();
    let params = "nums: Vec<i32>, k: i32, s: String, words: Vec<String>, grid: Vec<Vec<i32>>, edges: Vec<Vec<i32>>, root: Option<Rc<RefCell<TreeNode>>>";
    let workspace = Workspace::with(&format!(
        "signature = 'fn f({params}) -> i32'\nconstraints = [{}]",
        lines.join(",\n")
    ));
    assert!(lines.len() > 40);
    workspace
        .variant("a.rs", "")
        .run("stress")
        .code(2)
        .warns("contradicts")
        .omits("not understood");
}

#[test]
fn every_flag_is_in_the_manual() {
    let (workspace, manual) =
        (Workspace::new(), pages().into_iter().map(|(_, text)| text).collect::<String>());
    for command in ["new", "run", "stress", "compare", "import", "listen", "debug"] {
        let help = workspace.run(&format!("{command} --help")).code(0).out;
        for flag in help
            .split([' ', ']', ',', '\n'])
            .filter(|word| word.starts_with("--") && !matches!(*word, "--help" | "--"))
        {
            assert!(manual.contains(&format!("`{flag}")), "{command} {flag}");
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        for link in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = fs::read_to_string(if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            })
            .expect(link);
            let is_it = |line: &str| {
                line.starts_with('#')
                    && line
                        .trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace('.', "")
                        == anchor
            };
            assert!(anchor.is_empty() || target.lines().any(is_it), "{link} in {}", path.display());
        }
    }
}

#[test]
fn the_manual_is_in_the_binary_and_sends_readers_only_to_topics_that_it_has() {
    let workspace = Workspace::new();
    let contents = workspace.run("help").code(0).says("Usage: gavel").out;
    let listed = contents.split("gavel help TOPIC").nth(1).unwrap().lines().skip(1);
    let topics: Vec<&str> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(topics.len() >= 10, "{contents}");

    for topic in &topics {
        let page = workspace.run(&format!("help {topic}")).code(0);
        let page = page.omits(".md)").omits(".md#").omits("```").omits("| ---").omits("\x1b").out;
        for pointer in page.split("gavel help ").skip(1) {
            let target = pointer.split(|c: char| !c.is_alphabetic()).next().unwrap();
            assert!(target == "TOPIC" || topics.contains(&target), "{target} in {topic}");
        }
    }

    workspace.run("help constraints").says("`nums is strictly increasing`").omits("SEED");
    workspace.run("help stress").says("Usage: gavel stress").says("The search");
    assert_eq!(workspace.run("help run").code(0).out, workspace.run("run --help").out);
    workspace.run("help constrains").code(2).warns("did you mean `constraints`?");
}

#[test]
fn a_constraint_that_is_not_understood_points_to_the_built_in_grammar() {
    let workspace = Workspace::numbers(&[], "constraints = ['n is lucky']");
    workspace.function("a", "n").run("stress").code(2).warns("`gavel help constraints`");
}

#[test]
fn the_readme_shows_the_trait_and_a_shipped_variant_as_they_are() {
    let variant = include_str!("../../solutions/make-a-square/enumeration.rs");
    assert_eq!(block(README, "struct Enumeration"), variant);

    let runtime = include_str!("../../src/runtime/mod.rs");
    for line in block(README, "pub trait Solver").lines() {
        let code = line.split([';', '/']).next().unwrap().trim();
        assert!(runtime.contains(code), "{line}");
    }
}

#[test]
fn the_problems_on_the_page_of_nodes_can_be_stressed() {
    needs!("python3");
    let page = include_str!("../../docs/nodes.md");
    let workspace = Workspace::with(block(page, "lowest_common_ancestor"));
    workspace.variant(
        "a.py",
        "def f(root, p, q):\n    if root in (None, p, q):\n        return root\n    \
         left, right = f(root.left, p, q), f(root.right, p, q)\n    return root if left and right else left or right",
    );
    workspace.json("run").verdicts("a.py", "AC");
    workspace.run("stress p --inputs 50").code(0);

    for part in ["round-trip", "isBadVersion"] {
        Workspace::with(block(page, part)).run("new p a.py").code(0);
    }
}
