//! `gavel compare` gives no rank for a time that is not that of the work, and claims no more than
//! it has measured.

use crate::compare::standing;
use crate::support::{Workspace, has};

const FIBONACCI: &str = "
signature = 'fn fib(n: i32) -> i64'
constraints = ['0 <= n <= 90']
case = [{ input = { n = 10 }, expected = 55 }, { input = { n = 90 }, expected = 2880067194370816120 }]";

/// Each name starts with `cached` or `honest`.
const VARIANTS: [(&str, &str); 11] = [
    ("cached.py", "@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"),
    (
        "honest_loop.py",
        "def fib(n):\n    a, b = 0, 1\n    for _ in range(n):\n        a, b = b, a + b\n    return a",
    ),
    (
        "honest_emptied.py",
        "@cache\ndef go(n, _):\n    return n if n < 2 else go(n - 1, 0) + go(n - 2, 0)\n\
         def fib(n):\n    go.cache_clear()\n    return go(n, 0)",
    ),
    (
        "honest_lazy.py",
        "table = [0, 1]\ndef fib(n):\n    if n < 20:\n        return round(1.618033988749895 ** n / 5 ** 0.5)\n\
         \x20   while len(table) < 5000:\n        table.append(table[-1] + table[-2])\n    return table[n]",
    ),
    (
        "cached.cpp",
        "long long fib(int n) { static long long memo[91];
            return n < 2 ? n : memo[n] ? memo[n] : memo[n] = fib(n - 1) + fib(n - 2); }",
    ),
    (
        "honest_buffer.cpp",
        "long long fib(int n) { static vector<long long> all; all.assign(10 * n + 2, 1); all[0] = 0;
            for (int i = 2; i <= n; i++) all[i] = all[i - 1] + all[i - 2];
            return all[n]; }",
    ),
    (
        "honest_cold_pages.cpp",
        "long long rows[91][1024];
        long long fib(int n) { rows[1][0] = 1;
            for (int i = 2; i <= n; i++) rows[i][0] = rows[i - 1][0] + rows[i - 2][0];
            return rows[n][0]; }",
    ),
    (
        "cached.rs",
        "use std::{cell::RefCell, collections::HashMap};
        thread_local!(static MEMO: RefCell<HashMap<i32, i64>> = RefCell::default());
        pub fn fib(n: i32) -> i64 {
            if let Some(known) = MEMO.with_borrow(|memo| memo.get(&n).copied()) { return known }
            let found = if n < 2 { n.into() } else { fib(n - 1) + fib(n - 2) };
            MEMO.with_borrow_mut(|memo| memo.insert(n, found));
            found
        }",
    ),
    (
        "honest_loop.rs",
        "pub fn fib(n: i32) -> i64 { (0..n).fold((0, 1), |(a, b), _| (b, a + b)).0 }",
    ),
    (
        "honest_lazy.rs",
        "static ALL: std::sync::LazyLock<Vec<i64>> = std::sync::LazyLock::new(|| {
            let next = |&(a, b): &(i64, i64)| Some((b, a.wrapping_add(b)));
            std::iter::successors(Some((0, 1)), next).map(|pair| pair.0).take(200_000).collect()
        });
        pub fn fib(n: i32) -> i64 { ALL[n as usize] }",
    ),
    (
        "honest_buffer.rs",
        "thread_local!(static ALL: std::cell::RefCell<Vec<i64>> = Default::default());
        pub fn fib(n: i32) -> i64 {
            ALL.with_borrow_mut(|all| {
                all.clear();
                all.extend([0, 1]);
                (2..=n as usize).for_each(|at| all.push(all[at - 1] + all[at - 2]));
                all[n as usize]
            })
        }",
    ),
];

#[test]
fn a_cache_that_outlives_the_call_earns_no_rank_and_honest_code_keeps_its_own() {
    let workspace = Workspace::with(FIBONACCI);
    let mut variants = VARIANTS.to_vec();
    variants.retain(|(name, _)| !name.ends_with(".py") || has("python3"));
    variants.retain(|(name, _)| !name.ends_with(".cpp") || has("g++"));
    for (name, source) in &variants {
        workspace.variant(name, source);
    }

    for command in ["compare --time 0.1", "compare --grow n --time 0.1"] {
        let outcome = workspace.json(command).code(0).warns("cached.rs has no rank");
        for (name, _) in &variants {
            let standing = standing(&outcome, name);
            assert_eq!(standing["verdict"], "AC");
            assert_eq!(standing["rank"].is_null(), name.starts_with("cached"), "{standing}");
        }

        assert!(!outcome.value()["problems"][0]["leads"].to_string().contains("cached"));
        let is_accusation = |line: &&str| line.contains("honest") && line.contains("cache");
        assert_eq!(outcome.err.lines().find(is_accusation), None);
    }
}

#[test]
fn a_cache_is_found_on_the_cases_where_their_halves_are_illegal() {
    let workspace = Workspace::numbers(&[(101, 101), (102, 102), (103, 103)], "");
    let memo = "static SEEN: std::sync::Mutex<Vec<i32>> = std::sync::Mutex::new(Vec::new());
        assert!(n > 100);
        let mut seen = SEEN.lock().unwrap();
        if !seen.contains(&n) { (0..1_000_000).for_each(|step| { std::hint::black_box(step); }) }
        seen.retain(|&other| other != n);
        seen.push(n);
        n";
    let outcome = workspace.function("memo", memo).run("compare --time 0.1").code(0);
    outcome.says("keeps state").says("memo.rs has no rank: a cache outlives its calls");
}

#[test]
fn a_variant_that_is_wrong_when_called_again_has_no_rank_but_another_right_answer_does() {
    let workspace = Workspace::with(
        "signature = 'fn f(n: i32) -> Vec<i32>'\n[check]\norder = 'any'\n\
         [[case]]\ninput = { n = 1 }\nexpected = [1, 2]",
    );
    for (name, later) in [("stale.rs", "vec![]"), ("shuffled.rs", "vec![2, n]")] {
        let body = format!(
            "static mut CALLS: u32 = 0; if unsafe {{ CALLS += 1; CALLS == 1 }} {{ vec![n, 2] }} else {{ {later} }}"
        );
        workspace.variant(name, format!("pub fn f(n: i32) -> Vec<i32> {{ {body} }}"));
    }

    let outcome = workspace.json("compare --time 1").code(0).warns("stale.rs answers otherwise");
    assert!(standing(&outcome, "stale.rs")["rank"].is_null());
    assert_eq!(standing(&outcome, "shuffled.rs")["rank"], 1);
}

#[test]
fn a_variant_that_is_too_slow_for_a_case_is_not_said_to_fit_the_limit() {
    let workspace = Workspace::numbers(
        &[(777, 777)],
        "constraints = ['1 <= n <= 1000']\n[limits]\ntime = '200ms'",
    );
    workspace.function("stuck", "while n == 777 { std::hint::black_box(n); } n");

    let outcome =
        workspace.json("compare --grow n --time 0.1").code(0).omits("Within the time limit");
    let stuck = standing(&outcome, "stuck.rs");
    assert_eq!((&stuck["growth"]["fits_limit"], &stuck["verdict"]), (&false.into(), &"TLE".into()));
    outcome.says("exceeds the time limit on problem/1");
}

#[test]
fn set_up_at_the_top_level_is_pointed_out() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1), (2, 2), (3, 3)], "");
    let spin = "import time\nwhile time.process_time() < 0.1:\n    pass\n";
    workspace.variant("a.py", format!("{spin}def f(n):\n    return n\n"));
    workspace.run("compare --time 1s").code(0).warns("mostly before the call");
}
