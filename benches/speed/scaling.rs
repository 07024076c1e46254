//! Ten times the work, by each way of having more.

use std::process::Command;

use crate::harness::{Lab, medians, peak, row, seconds, time};

pub fn scaling(lab: &Lab) {
    let shapes = [
        ("cases (1,000 to 10,000)", [1, 1000, 3], 1),
        ("problems (10 to 100)", [10, 10, 3], 0),
        ("size of one case (5 to 50 MB)", [1, 1, 555_000], 2),
    ];
    for (what, shape, grown) in shapes {
        let [small, large] = [1, 10].map(|factor| {
            let mut shape = shape;
            shape[grown] *= factor;
            let ([problems, cases, items], name) = (shape, format!("scale-{grown}-{factor}"));
            let case = format!(
                "[[case]]\ninput = {{ v = [{}] }}\nexpected = {items}\n",
                "1234567, ".repeat(items)
            );
            for problem in 0..problems {
                lab.file(
                    &format!("{name}/cases/p{problem}/problem.toml"),
                    format!("signature = 'fn f(v: Vec<i32>) -> usize'\n{}", case.repeat(cases)),
                );
                lab.file(
                    &format!("{name}/solutions/p{problem}/a.rs"),
                    "pub fn f(v: Vec<i32>) -> usize { v.len() }",
                );
            }
            move || lab.gavel(&format!("-C {name} run -j 2"))
        });
        tenfold(&format!("Ten times the {what}"), &small, &large);
    }
}

/// Each is a problem whose inputs have `SIZE` items, and a variant that takes next to no time on them.
const GENERATED: [(&str, &str, &str); 5] = [
    (
        "a list of distinct numbers",
        "format = \"N\\nA_1 ... A_N\"\nconstraints = ['N = SIZE', '1 <= A_i <= 10^9', 'All A_i are distinct.']",
        "fn main() {}",
    ),
    (
        "a tree",
        "format = \"N\\nu_1 v_1\\n:\\nu_{N-1} v_{N-1}\"\nconstraints = ['N = SIZE', '1 <= u_i, v_i <= N', 'The graph is a tree.']",
        "fn main() {}",
    ),
    (
        "a connected graph",
        "format = \"N M\\nu_1 v_1\\n:\\nu_M v_M\"\n\
         constraints = ['M = SIZE', '2 * N = M', '1 <= u_i < v_i <= N', 'The graph is simple and connected.']",
        "fn main() {}",
    ),
    (
        "queries",
        "constraints = ['Q = SIZE', '1 <= x <= Q', '1 <= l <= r <= Q']\n\
         [format]\ninput = \"Q\\nquery_1\\n:\\nquery_Q\"\nquery = ['1 x', '2 l r']",
        "fn main() {}",
    ),
    (
        "calls",
        "signature = 'impl A { fn new() -> Self; fn push(&mut self, x: i32); fn pop(&mut self); }'\n\
         constraints = ['Exactly SIZE calls will be made', '1 <= x <= 10^9', 'x is strictly increasing across calls']",
        "struct A; impl A { fn new() -> Self { A } fn push(&mut self, _: i32) {} fn pop(&mut self) {} }",
    ),
];

pub fn generating(lab: &Lab) {
    for (at, (what, manifest, variant)) in GENERATED.into_iter().enumerate() {
        let [small, large] = ["50000", "500000"].map(|size| {
            let name = format!("generate-{at}-{size}");
            lab.file(&format!("{name}/cases/p/problem.toml"), manifest.replace("SIZE", size));
            lab.file(&format!("{name}/solutions/p/a.rs"), variant);
            move || lab.gavel(&format!("-C {name} stress -j 1 --seed 1 --inputs 8"))
        });
        tenfold(&format!("Generating {what}, of 500,000"), &small, &large);
    }
}

fn tenfold(work: &str, small: &dyn Fn() -> Command, large: &dyn Fn() -> Command) {
    let [short, long] = medians(5, [&|| time(small(), 0), &|| time(large(), 0)]);
    let [light, heavy] = [peak(small()), peak(large())];
    let (ours, before) = (
        format!("{}, {heavy:.0} MB", seconds(long)),
        format!("a tenth: {}, {light:.0} MB", seconds(short)),
    );
    let result = format!("{:.1}× the time, {:.1}× the memory", long / short, heavy / light);
    row([work, &ours, &before, &result]);
}
