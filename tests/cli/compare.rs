//! `gavel compare`. How well it resolves small differences is for the benchmark to say.

use std::process::Command;

use serde_json::{Value, json};

use crate::conformance::variants;
use crate::support::{Outcome, Workspace, python};

const SPIN: &str = "for step in 0..1_000_000 { std::hint::black_box(step); } n";

pub fn standing(outcome: &Outcome, name: &str) -> Value {
    outcome.value()["problems"][0]["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["solution"] == name)
        .unwrap()
        .clone()
}

#[test]
fn the_wrong_get_no_rank_and_the_slow_stay_in() {
    let workspace = Workspace::numbers(&[(1, 1), (2, 2)], "[limits]\ntime = '200ms'");
    workspace
        .function("quick", "n")
        .function("slow", SPIN)
        .function("stuck", "loop {}")
        .function("wrong", "1")
        .function("draft", "?");
    let outcome = workspace.json("compare --time 0.5").code(1);
    let ranks = ["quick.rs", "slow.rs", "stuck.rs", "wrong.rs", "draft.rs"]
        .map(|name| standing(&outcome, name)["rank"].clone());
    assert_eq!(json!(ranks), json!([1, 2, 3, null, null]));
    let times = ["low_ns", "median_ns", "high_ns"]
        .map(|key| standing(&outcome, "quick.rs")[key].as_f64().unwrap());
    assert!(times[0] > 0.0 && times.is_sorted());
    workspace
        .run("compare --time 0.1 -s quick -s stuck")
        .code(0)
        .says("The floor")
        .says("stuck.rs exceeds the time limit on problem/1");
    workspace
        .run("compare --time 0.1 -s quick --format markdown")
        .code(0)
        .says("| ---: | --- |")
        .says("| 1 | quick.rs | ");
}

#[test]
fn the_heap_is_weighed_in_every_language() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let cpp = "class Solution { public: int f(int n) { vector<char> v(8 << 20, n); char* volatile p = v.data(); return p[9]; } };";
    let names = variants(
        &workspace,
        [
            "pub fn f(n: i32) -> i32 { std::hint::black_box(vec![n as u8; 8 << 20])[9].into() }",
            "def f(n):\n    return bytearray(8 << 20)[9] + n",
            cpp,
        ],
    );
    let outcome = workspace.function("nothing", "n").json("compare --time 0.3").code(0);
    assert_eq!(
        [
            &standing(&outcome, "nothing.rs")["peak_bytes"],
            &standing(&outcome, "a.rs")["allocations"]
        ],
        [&json!(0), &json!(1.0)]
    );
    let is_pypy = || Outcome::of(Command::new(python()).arg("-V")).out.contains("PyPy");
    for name in names {
        let expected = if name.ends_with(".py") && is_pypy() { None } else { Some(128) };
        let peak = standing(&outcome, name)["peak_bytes"].as_u64();
        assert_eq!(peak.map(|bytes| bytes >> 16), expected, "{name}");
    }
}

#[test]
fn a_cache_that_outlives_the_call_is_pointed_out() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let slow = SPIN.replace("1_000_000", "20_000_000");
    workspace.function("memo", &format!("static MEMO: std::sync::OnceLock<i32> = std::sync::OnceLock::new(); *MEMO.get_or_init(|| {{ {slow} }})"));
    workspace.run("compare --time 2").code(0).warns("a cache outlives its calls");
}

#[test]
fn growth_covers_the_range_and_checks_what_it_measures() {
    let constraints = "['1 <= k <= nums.length <= 4000', '0 <= nums[i] <= 9']";
    let workspace = Workspace::with(&format!(
        "signature = 'fn f(nums: Vec<i32>, k: i32) -> i32'\nreference = 'sum'\nconstraints = {constraints}\n[limits]\ntime = '200ms'"
    ));
    for (name, body) in [
        ("sum", ""),
        ("stuck", "while nums.len() > 600 { std::hint::black_box(k); }"),
        ("late", "if nums.len() > 600 { return -1; }"),
    ] {
        workspace.variant(
            &format!("{name}.rs"),
            format!("pub fn f(nums: Vec<i32>, k: i32) -> i32 {{ {body} nums.iter().sum() }}"),
        );
    }
    let outcome = workspace.json("compare --grow nums.length --time 0.5").code(1);
    let [sum, stuck, late] = ["sum.rs", "stuck.rs", "late.rs"].map(|name| standing(&outcome, name));
    let last = |standing: &Value| {
        standing["growth"]["points"].as_array().unwrap().last().unwrap()["size"].clone()
    };
    assert_eq!(
        json!([
            last(&sum),
            sum["growth"]["fits_limit"],
            last(&stuck),
            stuck["growth"]["fits_limit"],
            stuck["rank"],
            late["rank"]
        ]),
        json!([4000, true, 500, false, 2, null])
    );
    workspace
        .run("compare -s sum --grow nums.length --time 0.1")
        .says("at nums.length = 4,000, k = 2,000");
    workspace.run("compare -s sum --grow nums.length --set k=3 --time 0.1").says("k = 3");
    workspace.run("compare --grow size").code(2).warns("nums.length");
    workspace.run("compare --grow nums.length --set k=0").code(2).warns("from 1 to 4000");
}

#[test]
fn programs_are_ranked_by_whole_runs() {
    let workspace = Workspace::with("[[case]]\ninput = '1'\nexpected = '1'");
    workspace
        .variant("cat.rs", crate::contest::CAT)
        .run("compare --time 0.1")
        .code(0)
        .says("per run")
        .says("start-up is included");
}

#[test]
fn the_page_shows_users_text_as_text() {
    let attack = "</pre></title><script>document.title='ran'</script>";
    let workspace = Workspace::numbers(
        &[(1, 1)],
        &format!(
            "title = \"{attack}\"\nurl = 'javascript:alert(1)'\nconstraints = ['1 <= n <= 1000']"
        ),
    );
    workspace.function("<img src=x>", &format!("n // {attack}")).file("notes.txt", "mine");
    workspace.run("compare --html notes.txt").code(2).warns("already exists");
    workspace.run("compare --grow n --time 0.2 --html page.html").code(0);
    let page = workspace.read("page.html");
    assert!(
        ["<script", "<img", "javascript:", "<link", "url("].iter().all(|part| !page.contains(part))
            && page.contains("prefers-color-scheme")
    );
    needs!("chromium");
    let mut browser = Command::new("chromium");
    browser.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom".split(' '));
    // SAFETY: `geteuid` takes nothing and cannot fail.
    browser.args((unsafe { libc::geteuid() } == 0).then_some("--no-sandbox"));
    browser
        .arg(format!("--user-data-dir={}", workspace.path("profile").display()))
        .arg(workspace.path("page.html"));
    let dom = String::from_utf8(browser.output().unwrap().stdout).unwrap();
    assert!(
        dom.contains("<h1>&lt;/pre&gt;&lt;/title&gt;&lt;script&gt;")
            && dom.contains("<polyline")
            && !dom.contains("<script"),
        "{dom}"
    );
}
