//! Ranking, against fake solutions that report exact times.

use std::time::Duration;

use super::{Basis, Comparison, Options, compare};
use crate::execute::fake::{self, FakeBackend, FakeSolution};
use crate::workspace::Problem;

fn right() -> FakeSolution {
    FakeSolution::answering(|n| n)
}

fn compared<'a>(backend: &FakeBackend, problem: &'a Problem, grow: Option<&str>) -> Comparison<'a> {
    // The fakes take no real time, so the rounds run out long before this does.
    let basis = grow.map_or(Basis::Cases, |name| Basis::Growth { name, pins: &[] });
    let options = Options { time: Duration::from_secs(3600), basis };
    compare(&backend.session(2), problem, problem.select(&[]), &options).unwrap()
}

/// Each variant's name with its rank, or else with the verdict that cost it one, best first.
fn ranking(comparison: &Comparison) -> Vec<String> {
    let lines = comparison.standings.iter().map(|standing| match &standing.failure {
        Some((verdict, _)) => format!("{} {verdict}", standing.solution.name),
        None => format!("{} {}", standing.solution.name, standing.rank.unwrap()),
    });
    lines.collect()
}

#[test]
fn near_twins_share_a_rank_the_slow_come_last_and_the_wrong_get_none() {
    let backend = FakeBackend(vec![
        ("slower", right().taking(|_| 1_500_000)),
        ("twin", right().taking(|_| 1_030_000)),
        ("best", right().taking(|_| 1_000_000)),
        ("endless", FakeSolution::new(|_| Err(fake::time_out()))),
        ("wrong", FakeSolution::answering(|_| 0).taking(|_| 60_000)),
    ]);
    let names = ["slower", "twin", "best", "endless", "wrong", "broken"];
    let problem = fake::problem(&names, &[(1, Some(1)), (2, Some(2))]);

    let comparison = compared(&backend, &problem, None);
    assert_eq!(
        ranking(&comparison),
        ["best 1", "twin 1", "slower 3", "endless 4", "broken CE", "wrong WA"]
    );
    assert_eq!(comparison.standings[2].time.unwrap().median, 1_500_000.0);
    assert_eq!(comparison.warnings, [""; 0]);
}

#[test]
fn with_no_expected_answer_the_reference_decides_or_else_the_majority() {
    let backend =
        FakeBackend(vec![("a", right()), ("b", right()), ("odd", FakeSolution::answering(|_| 0))]);
    let mut problem = fake::problem(&["a", "b", "odd"], &[(1, None)]);
    assert_eq!(ranking(&compared(&backend, &problem, None)), ["a 1", "b 1", "odd WA"]);

    problem.reference = Some(2);
    assert_eq!(ranking(&compared(&backend, &problem, None)), ["odd 1", "a WA", "b WA"]);

    let tie = fake::problem(&["a", "odd"], &[(1, None)]);
    assert_eq!(ranking(&compared(&backend, &tie, None)), ["a WA", "odd WA"]);
}

#[test]
fn growth_finds_each_slope_the_change_of_lead_and_a_late_failure() {
    let backend = FakeBackend(vec![
        ("linear", right().taking(|n| 50_000 + 5_000_000 * n as u64)),
        ("square", right().taking(|n| 50_000 + 1_000_000 * (n * n) as u64)),
        ("late", FakeSolution::answering(|n| n.min(10)).taking(|_| 900_000)),
    ]);
    let problem = fake::constrained_problem(&["linear", "square", "late"], "1 <= n <= 32");

    let comparison = compared(&backend, &problem, Some("n"));
    assert_eq!(ranking(&comparison), ["linear 1", "square 2", "late WA"]);

    let fits = comparison.standings.iter().filter_map(|standing| standing.fit.as_ref());
    assert_eq!(fits.map(|fit| &*fit.label).collect::<Vec<_>>(), ["n", "n^2"]);
    let leads = comparison.sweep.unwrap().leads;
    assert_eq!(leads, [(1, "square".to_owned()), (7, "linear".to_owned())]);
}
