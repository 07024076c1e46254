//! How many small inputs a second two solutions are compared on, with two jobs on each side.

use crate::harness::{Lab, installed, medians, printed, row, time};
use crate::rivals::set_up;

/// Each of a shell loop's two jobs tries this many inputs.
const INPUTS_PER_JOB: u32 = 250;
/// oj stops only at a difference, so it is stopped after this long, and its attempts are counted.
const OJ_SECONDS: u32 = 6;

/// The programs that the baselines run, all in the scratch folder.
struct Programs {
    generator: &'static str,
    solutions: [&'static str; 2],
}

pub fn stress(lab: &Lab) {
    rust_functions(lab);
    if installed("g++") {
        cpp_programs(lab);
    }
}

fn rust_functions(lab: &Lab) {
    set_up(lab);
    time(lab.rustc("grid", include_str!("programs/grid.rs")), 0);

    // Lists like the grids in size, but too many to enumerate.
    lab.file(
        "stress/cases/p/problem.toml",
        "signature = 'fn f(v: Vec<i32>) -> i32'\n\
         constraints = ['1 <= v.length <= 16', '-1000 <= v[i] <= 1000']",
    );
    lab.file(
        "stress/solutions/p/a.rs",
        "pub fn f(v: Vec<i32>) -> i32 { *v.iter().max().unwrap() }",
    );
    lab.file(
        "stress/solutions/p/b.rs",
        "pub fn f(mut v: Vec<i32>) -> i32 { v.sort(); v[v.len() - 1] }",
    );

    let ours = || 2e6 / time(lab.gavel("-C stress stress -j 2 --seed 1 --inputs 2000000"), 0);
    let programs = Programs { generator: "grid", solutions: ["a", "b"] };
    beside_baselines(lab, "Stress, two Rust variants, small inputs", &ours, &programs);
}

fn cpp_programs(lab: &Lab) {
    let solutions = [
        ("max_by_scan", include_str!("programs/max_by_scan.cpp")),
        ("max_by_sort", include_str!("programs/max_by_sort.cpp")),
    ];
    for (name, source) in solutions.into_iter().chain([("list", include_str!("programs/list.cpp"))])
    {
        lab.file(&format!("{name}.cpp"), source);
        time(lab.command("g++", &format!("-O2 {name}.cpp -o {name}")), 0);
    }

    lab.file(
        "contest/cases/p/problem.toml",
        "format = \"N\\nA_1 ... A_N\"\nconstraints = ['1 <= N <= 16', '|A_i| <= 1000']",
    );
    for (name, source) in solutions {
        lab.file(&format!("contest/solutions/p/{name}.cpp"), source);
    }

    let ours = || 1e4 / time(lab.gavel("-C contest stress -j 2 --seed 1 --inputs 10000"), 0);
    let programs = Programs { generator: "list", solutions: solutions.map(|(name, _)| name) };
    beside_baselines(lab, "Stress, two C++ programs, small inputs", &ours, &programs);
}

/// `ours` measures gavel's rate.
fn beside_baselines(lab: &Lab, work: &str, ours: &dyn Fn() -> f64, programs: &Programs) {
    let tell = |baseline: &str, [ours, theirs]: [f64; 2]| {
        row([
            work,
            &format!("{ours:.0} a second"),
            &format!("{baseline}: {theirs:.0} a second"),
            &format!("{:.1}× as fast", ours / theirs),
        ]);
    };

    tell("a shell loop", medians(5, [ours, &|| shell_loop(lab, programs)]));
    if installed("oj") {
        tell("`oj generate-input --hack -j 2`", medians(1, [ours, &|| oj(lab, programs)]));
    }
}

fn shell_loop(lab: &Lab, &Programs { generator, solutions: [a, b] }: &Programs) -> f64 {
    let job = |n: u32| {
        format!(
            "for i in $(seq {INPUTS_PER_JOB}); do ./{generator} $i > in{n}; ./{a} < in{n} > a{n}; \
             ./{b} < in{n} > b{n}; cmp a{n} b{n} || exit; done"
        )
    };
    let both = lab.shell(&format!("({}) & ({}) && wait $!", job(0), job(1)));
    f64::from(2 * INPUTS_PER_JOB) / time(both, 0)
}

fn oj(lab: &Lab, &Programs { generator, solutions: [a, b] }: &Programs) -> f64 {
    let command = format!(
        "timeout {OJ_SECONDS} oj generate-input -j 2 -d hacked --hack-expected ./{a} --hack ./{b} \
         ./{generator} 2>&1"
    );
    printed(lab.shell(&command)).matches("generate output").count() as f64 / f64::from(OJ_SECONDS)
}
