//! gavel beside its baselines, as ratios within one run: `cargo bench`. Words after `--` choose
//! parts by name. docs/performance.md has the method.

mod accuracy;
mod harness;
mod rivals;
mod runtimes;
mod sandbox;
mod scaling;
mod stress;

use harness::Lab;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts = [
        ("cases", rivals::cases as fn(&Lab)),
        ("python", rivals::python),
        ("java", runtimes::java),
        ("go", runtimes::go),
        ("sandbox", sandbox::sandbox),
        ("edit", rivals::edit),
        ("stress", stress::stress),
        ("output", rivals::output),
        ("scaling", scaling::scaling),
        ("generating", scaling::generating),
        ("accuracy", accuracy::accuracy),
    ];
    let lab = Lab::new();
    println!("| Work | gavel | Baseline | Result |\n| --- | --- | --- | --- |");
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part(&lab);
        }
    }
}
