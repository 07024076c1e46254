//! The same work by gavel and by other means, with two jobs on each side.

use std::cell::Cell;
use std::fs::{self, File};
use std::process::Command;
use std::time::Instant;

use crate::harness::{Lab, faster, installed, medians, overhead, peak, printed, row, time};

const SQUARE: &str = include_str!("programs/square.rs");
const VARIANT: &str = include_str!("../../solutions/make-a-square/bitmask.rs");
const SIGNATURE: &str = "signature = 'fn can_make_square(grid: Vec<Vec<char>>) -> bool'";

/// `function` has the starter problem, and `program` the same 512 grids as files.
pub fn set_up(lab: &Lab) {
    if lab.path("function").exists() {
        return;
    }
    time(lab.gavel("init function"), 0);
    lab.file("program/cases/p/problem.toml", "");
    for grid in 0_u32..512 {
        let cell = |at: u32| {
            format!(
                "{}{}",
                ['B', 'W'][(grid >> at & 1) as usize],
                if at % 3 == 2 { "\n" } else { "" }
            )
        };
        let answer = format!(
            "{}\n",
            [0, 1, 3, 4].iter().any(|corner| (grid >> corner & 0b11_011).count_ones() != 2)
        );
        for folder in
            ["program/cases/p/test", "one"].into_iter().take(if grid == 0 { 2 } else { 1 })
        {
            lab.file(&format!("{folder}/{grid}.in"), (0..9).map(cell).collect::<String>());
            lab.file(&format!("{folder}/{grid}.out"), &answer);
        }
    }
    for name in ["a", "b", "c"] {
        lab.file(&format!("program/solutions/p/{name}.rs"), SQUARE);
        time(lab.rustc(name, SQUARE), 0);
    }
}

/// A workspace with the same 512 grids as a function's cases, and these variants.
pub fn function_problem(lab: &Lab, folder: &str, variants: &[(&str, &str)]) {
    set_up(lab);
    lab.file(&format!("{folder}/cases/p/problem.toml"), SIGNATURE);
    let grids = fs::read(lab.path("function/cases/make-a-square/all-grids.toml")).unwrap();
    lab.file(&format!("{folder}/cases/p/grids.toml"), grids);
    for (name, source) in variants {
        lab.file(&format!("{folder}/solutions/p/{name}"), source);
    }
}

/// Starts each program on each case from two threads, and reads its output. Nothing is checked.
pub fn spawn_loop(lab: &Lab, programs: &[&[&str]]) -> f64 {
    let start = Instant::now();
    let half = |first: usize| {
        for (program, grid) in programs
            .iter()
            .flat_map(|program| (first..512).step_by(2).map(move |grid| (program, grid)))
        {
            let input = File::open(lab.path(&format!("program/cases/p/test/{grid}.in"))).unwrap();
            assert!(
                lab.command(program[0], "")
                    .args(&program[1..])
                    .stdin(input)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }
    };
    std::thread::scope(|scope| {
        [0, 1].map(|first| scope.spawn(move || half(first))).map(|thread| thread.join().unwrap())
    });
    start.elapsed().as_secs_f64()
}

pub fn cases(lab: &Lab) {
    set_up(lab);
    let functions = || time(lab.gavel("-C function run -j 2 -c all-grids"), 0);
    let half = |digits| {
        format!(
            "for p in a b c; do for f in program/cases/p/test/*[{digits}].in; do ./$p < $f | diff - ${{f%.in}}.out || exit; done; done"
        )
    };
    let shell =
        || time(lab.shell(&format!("({}) & ({}) && wait $!", half("02468"), half("13579"))), 0);
    let work = "3 Rust variants × 512 function cases";
    let [ours, theirs] = medians(5, [&functions, &shell]);
    faster(work, ours, ("a shell loop with `diff`", theirs));
    let programs = ["a", "b", "c"].map(|name| lab.path(name).display().to_string());
    let bare = || spawn_loop(lab, &[&[&programs[0]], &[&programs[1]], &[&programs[2]]]);
    let [ours, theirs] =
        medians(7, [&|| time(lab.gavel("-C program run -j 2 -s a -s b -s c"), 0), &bare]);
    overhead("The same as stdin/stdout programs", ours, ("a bare spawn loop", theirs));
    if installed("oj") {
        let oj = |name: &str, folder: &str| {
            time(lab.command("oj", &format!("test -j 2 -d {folder} -c ./{name}")), 0)
        };
        let [ours, theirs] = medians(
            3,
            [&functions, &|| {
                ["a", "b", "c"].map(|name| oj(name, "program/cases/p/test")).iter().sum()
            }],
        );
        faster(work, ours, ("`oj test -j 2`", theirs));
        lab.file(
            "single/cases/p/problem.toml",
            format!("{SIGNATURE}\n[[case]]\ninput.grid = ['BBB', 'BBB', 'BBB']\nexpected = true"),
        );
        lab.file("single/solutions/p/a.rs", VARIANT);
        let [ours, theirs] =
            medians(9, [&|| time(lab.gavel("-C single run"), 0), &|| oj("a", "one")]);
        faster("One case", ours, ("`oj test`", theirs));
    }
}

pub fn python(lab: &Lab) {
    if !installed("python3") {
        return;
    }
    set_up(lab);
    let function = "def f(g):\n    return any([g[r + i][c + j] for i in (0, 1) for j in (0, 1)].count('B') != 2 for r in (0, 1) for c in (0, 1))";
    function_problem(lab, "python", &[("a.py", function)]);
    lab.file("program/solutions/p/script.py", include_str!("programs/square.py"));
    let mut ask = lab.command("python3", "-c");
    ask.arg("import sys; print(sys.executable)");
    let python = printed(ask);
    let gavel = |arguments| time(lab.gavel(arguments), 0);
    let bare = || spawn_loop(lab, &[&[&python, "program/solutions/p/script.py"]]);
    let [functions, scripts, theirs] = medians(
        3,
        [&|| gavel("-C python run -j 2"), &|| gavel("-C program run -j 2 -s script"), &bare],
    );
    faster("512 function cases in Python", functions, ("a bare spawn loop", theirs));
    faster("512 stdin/stdout cases in Python", scripts, ("a bare spawn loop", theirs));
}

pub fn edit(lab: &Lab) {
    set_up(lab);
    let edits = Cell::new(0);
    let verdict = |file: &str, source: &str| {
        lab.file(
            &format!("edit/solutions/p/{file}"),
            format!("{source}// {}\n", edits.replace(edits.get() + 1)),
        );
        time(lab.gavel(&format!("-C edit run -j 2 -s {file}")), 0)
    };
    lab.file("edit/cases/p/problem.toml", SIGNATURE);
    lab.file("edit/cases/p/five.toml", include_str!("../../cases/make-a-square/edges.toml"));
    let [ours, theirs] =
        medians(15, [&|| verdict("a.rs", VARIANT), &|| time(lab.rustc("edited", SQUARE), 0)]);
    overhead("Edit a Rust variant, to a verdict on 5 cases", ours, ("`rustc -O` alone", theirs));
    if installed("g++") {
        let variant = "class Solution { public: bool canMakeSquare(vector<vector<char>>& g) {
            for (int at = 0; at < 4; at++) {
                string cells{g[at / 2][at % 2], g[at / 2][at % 2 + 1], g[at / 2 + 1][at % 2], g[at / 2 + 1][at % 2 + 1]};
                if (count(cells.begin(), cells.end(), 'B') != 2) return true;
            }
            return false; } };";
        lab.file("square.cpp", include_str!("programs/square.cpp"));
        let [ours, theirs] = medians(
            7,
            [&|| verdict("a.cpp", variant), &|| {
                time(lab.command("g++", "-O2 square.cpp -o square"), 0)
            }],
        );
        faster("The same in C++", ours, ("`g++ -O2` alone", theirs));
    }
}

pub fn output(lab: &Lab) {
    let source = include_str!("programs/lines.rs");
    time(lab.rustc("lines", source), 0);
    lab.file("output/solutions/p/a.rs", source);
    lab.file("output/cases/p/problem.toml", "");
    ["right", "wrong"].iter().for_each(|name| lab.file(&format!("output/cases/p/{name}.in"), ""));
    time(lab.shell("cd output/cases/p; ../../../lines > right.ans; sed s/^4125000$/4125OOO/ right.ans > wrong.ans; sync"), 0);
    let gavel = |case: &str| -> Command { lab.gavel(&format!("-C output run -c {case}")) };
    for (case, code, work) in [
        ("right", 0, "50 MB of output, right"),
        ("wrong", 1, "50 MB of output, with one wrong token in the middle"),
    ] {
        let piped = || time(lab.shell(&format!("./lines | cmp - output/cases/p/{case}.ans")), code);
        let [ours, theirs] = medians(11, [&|| time(gavel(case), code), &piped]);
        overhead(work, ours, ("the program piped into `cmp`", theirs));
    }
    let memory = peak(gavel("wrong"));
    row(["The judge's memory on that", &format!("{memory:.0} MB"), "", ""]);
}
