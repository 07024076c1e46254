//! Ten times the work, by each way of having more.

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
        let [short, long] = medians(5, [&|| time(small(), 0), &|| time(large(), 0)]);
        let [light, heavy] = [peak(small()), peak(large())];
        let (ours, before) = (
            format!("{}, {heavy:.0} MB", seconds(long)),
            format!("a tenth: {}, {light:.0} MB", seconds(short)),
        );
        let result = format!("{:.1}× the time, {:.1}× the memory", long / short, heavy / light);
        row([&format!("Ten times the {what}"), &ours, &before, &result]);
    }
}
