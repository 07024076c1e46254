//! `gavel stress` claims no more than it has seen, and says the same with any `-j`.

use serde_json::json;

use crate::support::Workspace;

/// Right only where every smaller n from `{FROM}` on has been asked for before.
const ASCENDING_MEMO: &str = "
memo = [0]

def f(n):
    if n < FROM:
        return n
    memo.append(n)
    return memo[n - FROM + 1]
";

fn beside_a_plain_variant(most: u64) -> Workspace {
    let workspace = Workspace::numbers(&[], &format!("constraints = ['1 <= n <= {most}']"));
    workspace.function("plain", "n");
    workspace
}

#[test]
fn a_memo_that_works_only_in_ascending_order_is_found() {
    needs!("python3");
    for (most, from) in [(15, 1), (50_000, 40_000)] {
        let workspace = beside_a_plain_variant(most);
        workspace.variant("memo.py", ASCENDING_MEMO.replace("FROM", &from.to_string()));

        let report = workspace.json("stress --time 300").code(1).value()["problems"][0].clone();
        assert_eq!(report["exhaustive"], false);
        assert_eq!(report["counterexample"]["input"], json!({"n": from + 1}));
        workspace.json("run").code(1).verdicts("memo.py", "RE");
    }
}

#[test]
fn a_fault_in_a_first_call_alone_is_found_anywhere_in_a_small_domain() {
    let body =
        "static mut CALLS: u32 = 0; unsafe { CALLS += 1; n + i32::from(CALLS == 1 && n == 333) }";
    let workspace = beside_a_plain_variant(400);
    workspace.function("first_call", body).run("stress --time 100").code(1).says("n = 333");
}

#[test]
fn a_deep_fault_is_reached_in_few_processes_though_each_is_slow_to_start() {
    let workspace = beside_a_plain_variant(100_000);
    let log = workspace.path("processes");
    let body = format!(
        "static START: std::sync::Once = std::sync::Once::new();
        START.call_once(|| {{
            let mut log = std::fs::File::options().create(true).append(true).open({log:?}).unwrap();
            std::io::Write::write_all(&mut log, b\".\").unwrap();
            std::thread::sleep(std::time::Duration::from_millis(31));
        }});
        n.wrapping_mul(n) / n"
    );

    workspace.function("overflow", &body).run("stress --time 600 -j 2").code(1).says("n = 46341");
    let processes = workspace.read("processes").len();
    assert!(processes < 1000, "{processes}");
}

#[test]
fn a_domain_that_was_covered_only_in_a_shared_process_is_no_proof() {
    let workspace = beside_a_plain_variant(20_000);
    let outcome = workspace.function("twin", "n").run("stress").code(0).says("20,000 inputs agree");
    outcome.omits("all 20,000").says("the whole domain").says("no proof").says("--time 20s");

    let report = workspace.json("stress").value()["problems"][0].clone();
    assert_eq!(report["exhaustive"], false);
    assert!((32..500).contains(&report["fresh"].as_u64().unwrap()), "{report}");
}

#[test]
fn giving_up_and_the_count_of_discards_do_not_depend_on_the_jobs() {
    let workspace = Workspace::numbers(&[], "generator = 'g.rs'\nconstraints = ['n == 0']");
    let generator = |modulus: u32| {
        let seed = "std::env::args().nth(1).unwrap().parse::<u32>().unwrap()";
        format!("fn main() {{ println!(\"n = {{}}\", {seed} % {modulus}) }}")
    };
    let counts = |jobs: u32, inputs: u32| {
        let outcome = workspace.run(&format!("stress --seed 1 --inputs {inputs} -j {jobs}"));
        let lines = outcome.out.lines().filter(|line| !line.contains("fresh"));
        let words = lines.map(|line| line.split(" (").next().unwrap().to_owned());
        (outcome.status, words.collect::<Vec<_>>().join("\n"))
    };

    workspace.function("a", "n").file("cases/p/g.rs", generator(3));
    let alone = counts(1, 60);
    assert!(alone.1.contains("discarded: "), "{alone:?}");
    assert_eq!(counts(5, 60), alone);

    // The first legal input comes soon after the point of giving up.
    workspace.file("cases/p/g.rs", generator(337));
    assert_eq!([counts(1, 900).0, counts(5, 900).0], [Some(2); 2]);
}

#[test]
fn a_constraint_is_read_whole_or_refused() {
    let stressed = |params: &str, lines: &str| {
        let function = format!("fn f({params}) -> i32");
        let workspace =
            Workspace::with(&format!("signature = '{function}'\nconstraints = [{lines}]"));
        workspace.variant("a.rs", format!("pub {function} {{ 0 }}")).run("stress")
    };

    // Its last pair is the only one that says `k < m`.
    let many_pairs = format!("'0 <= {}k < {}m <= 2'", "j, ".repeat(16), "n, ".repeat(16));
    let lists = "'a.length == 3', '0 <= a[i] <= 2'";
    for (params, lines) in [
        ("j: i32, k: i32, n: i32, m: i32", many_pairs),
        ("s: String", "\"s is from 'Ā' to 'ɏ'\"".to_owned()),
        ("a: Vec<i32>", format!("{lists}, 'a[i] != a[0]'")),
    ] {
        stressed(params, &lines).code(2).warns("is not understood");
    }

    stressed("s: String", "\"s is from 'a' to 'e'\"").code(0).says("all 5 inputs");
    stressed("a: Vec<i32>", &format!("{lists}, 'a[i] <= a[0]'")).code(0).says("all 14 inputs");
}
