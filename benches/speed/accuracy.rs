//! Whether `compare` finds what is known to be so.

use serde_json::Value;

use crate::harness::{Lab, row};

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|standing| standing["solution"] == name)
        .unwrap()
}

pub fn accuracy(lab: &Lab) {
    const STEP: &str = "x = (x ^ x >> 7).wrapping_mul(31).wrapping_add(v[0]);";
    let case = format!("[[case]]\ninput = {{ v = [{}] }}", "7, ".repeat(100));
    let variant = |problem: &str, name: &str, body: &str| {
        let manifest = "signature = 'fn f(v: Vec<u64>) -> u64'\nconstraints = ['1 <= v.length <= 10^5', '0 <= v[i] <= 9']\n[limits]\ntime = '500ms'";
        lab.file(&format!("accuracy/cases/{problem}/problem.toml"), format!("{manifest}\n{case}"));
        let source = format!(
            "pub fn f(v: Vec<u64>) -> u64 {{ let mut x = 1_u64; {body} std::hint::black_box(x); v[0] }}"
        );
        lab.file(&format!("accuracy/solutions/{problem}/{name}"), source);
    };
    for (name, steps) in [("one.rs", 200), ("its_copy.rs", 200), ("more.rs", 300)] {
        variant("ranks", name, &format!("for _ in 0..{steps} {{ {STEP} }}"));
    }
    let ranks = |_| {
        let report = lab.report("-C accuracy compare ranks --time 1s");
        ["one.rs", "its_copy.rs", "more.rs"]
            .map(|name| standing(&report, name)["rank"].as_u64().unwrap())
    };
    let runs: Vec<[u64; 3]> = (0..20).map(ranks).collect();
    let shared = runs.iter().filter(|[one, copy, _]| one == copy).count();
    let behind = runs.iter().filter(|[one, copy, more]| more > one.max(copy)).count();
    for (work, count) in [
        ("Two copies of one file share a rank", shared),
        ("1.5 times the work ranks behind", behind),
    ] {
        row([work, &format!("{count} of 20 runs"), "", ""]);
    }
    for power in 0..4 {
        variant(
            "growth",
            &format!("{power}.rs"),
            &(0..power)
                .fold(STEP.to_owned(), |inner, _| format!("for _ in 0..v.len() {{ {inner} }}")),
        );
    }
    let report = lab.report("-C accuracy compare growth --grow v.length");
    for (power, name) in (0..).zip(["constant", "linear", "quadratic", "cubic"]) {
        let growth = &standing(&report, &format!("{power}.rs"))["growth"];
        let (slope, label) = (growth["slope"].as_f64().unwrap(), growth["label"].as_str().unwrap());
        let work = format!("The growth of a {name} solution");
        row([&work, &format!("slope {slope:.2}, \"{label}\""), "", ""]);
    }
}
