//! The search and agreement, against fake solutions.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::{Budget, Options, StressReport, participants, stress};
use crate::execute::Fault;
use crate::execute::fake::{self, FakeBackend, FakeSolution};
use crate::language::Profile;
use crate::model::Verdict::{self, AC, RE, Unchecked, WA};
use crate::workspace::Problem;

fn same() -> FakeSolution {
    FakeSolution::answering(|n| n)
}

/// The first of `solutions` is the reference if it has that name.
fn problem(solutions: &[&str], constraint: &str) -> Problem {
    let reference = (solutions[0] == "reference").then_some(0);
    Problem { reference, ..fake::constrained_problem(solutions, constraint) }
}

fn stressed<'a>(backend: &FakeBackend, problem: &'a Problem, jobs: usize) -> StressReport<'a> {
    let report = report_of(backend, problem, jobs);
    assert_eq!(report.errors, []);
    report
}

fn report_of<'a>(backend: &FakeBackend, problem: &'a Problem, jobs: usize) -> StressReport<'a> {
    let budget = Budget { inputs: Some(5000), time: None };
    let options =
        Options { seed: 1, budget, profile: Profile::Plain, is_worst: false, save: false };
    stress(&backend.session(jobs), problem, participants(problem, &[]), options).unwrap()
}

/// The counter-example's input, and each variant's verdict on it.
fn found(report: &StressReport) -> (i32, Vec<Verdict>) {
    let found = report.counterexample.as_ref().unwrap();
    (fake::decode(&found.input), found.results.iter().map(|result| result.verdict).collect())
}

#[test]
fn the_lowest_failing_input_is_found_with_any_number_of_jobs() {
    let wrong = FakeSolution::answering(|n| if n % 701 == 0 { 0 } else { n });
    let backend = FakeBackend(vec![("reference", same()), ("right", same()), ("wrong", wrong)]);
    let problem = problem(&["reference", "right", "wrong"], "1 <= n <= 3000");

    for jobs in [1, 2, 7] {
        let report = stressed(&backend, &problem, jobs);
        assert_eq!(found(&report), (701, vec![Unchecked, AC, WA]));
        assert_eq!(report.tally.tried, 701);
    }
}

#[test]
fn without_a_reference_variants_that_differ_get_no_verdict_and_the_case_no_answer() {
    let backend = FakeBackend(vec![("a", same()), ("b", FakeSolution::answering(|n| n.min(40)))]);
    let problem = problem(&["a", "b"], "1 <= n <= 10^9");

    let report = stressed(&backend, &problem, 2);
    assert_eq!(found(&report), (41, vec![Unchecked, Unchecked]));
    assert!(report.counterexample.unwrap().expected.is_none());
}

#[test]
fn a_crash_is_found_behind_the_answers_that_came_before_it() {
    let crashes =
        FakeSolution::new(|call| if call.n == 90 { Err(Fault::NoAnswer) } else { Ok(call.n) });
    let backend = FakeBackend(vec![("a", same()), ("b", crashes)]);
    let problem = problem(&["a", "b"], "1 <= n <= 100");
    assert_eq!(found(&stressed(&backend, &problem, 2)), (90, vec![Unchecked, RE]));
}

#[test]
fn what_fails_only_in_a_batch_is_no_failure() {
    let leaky = FakeSolution::new(|call| Ok(call.n + call.earlier_calls as i32));
    let backend = FakeBackend(vec![("a", same()), ("leaky", leaky)]);
    let problem = problem(&["a", "leaky"], "1 <= n <= 100");

    let report = stressed(&backend, &problem, 2);
    assert!(report.is_proof());
    assert_eq!(report.tally.tried, 100);
}

#[test]
fn what_fails_only_in_a_first_call_is_found_wherever_it_lies_in_a_small_domain() {
    let hidden = FakeSolution::new(|call| match (call.n, call.earlier_calls) {
        (2345, 0) => Err(Fault::NoAnswer),
        _ => Ok(call.n),
    });
    let backend = FakeBackend(vec![("a", same()), ("hidden", hidden)]);
    let problem = problem(&["a", "hidden"], "1 <= n <= 3000");

    for jobs in [1, 7] {
        assert_eq!(found(&stressed(&backend, &problem, jobs)), (2345, vec![Unchecked, RE]));
    }
}

#[test]
fn what_is_skipped_does_not_depend_on_the_jobs() {
    // Numbers of one size are not all slow, so it matters which of them is met first.
    let brute = FakeSolution::new(|call| {
        if call.n > 1000 && call.n % 64 == 37 { Err(fake::time_out()) } else { Ok(call.n) }
    });
    let backend = FakeBackend(vec![("reference", brute), ("fast", same())]);
    let problem = problem(&["reference", "fast"], "1 <= n <= 10^9");

    let counts = |jobs| {
        let tally = stressed(&backend, &problem, jobs).tally;
        (tally.tried, tally.skipped)
    };
    let (tried, skipped) = counts(1);
    assert!(tried > 1000 && skipped > 1000 && tried + skipped == 5000, "{tried}, {skipped}");
    for jobs in [2, 3, 8] {
        assert_eq!(counts(jobs), (tried, skipped));
    }
}

#[test]
fn an_input_that_the_reference_is_too_slow_for_is_skipped_and_spoils_the_proof() {
    let brute =
        FakeSolution::new(|call| if call.n >= 64 { Err(fake::time_out()) } else { Ok(call.n) });
    let backend = FakeBackend(vec![("reference", brute), ("fast", same())]);
    let problem = problem(&["reference", "fast"], "1 <= n <= 100");

    let report = stressed(&backend, &problem, 2);
    assert!(report.counterexample.is_none() && !report.is_proof());
    assert_eq!((report.tally.tried, report.tally.skipped), (63, 37));
}

#[test]
fn an_error_at_a_later_input_hides_no_failure() {
    let solution = FakeSolution::new(|call| match call.n {
        ..=15 => Ok(call.n),
        16 => Err(Fault::NoAnswer),
        _ => Err(Fault::CheckerFailed("it broke".to_owned())),
    });
    let backend = FakeBackend(vec![("a", solution)]);
    let problem = problem(&["a"], "1 <= n <= 1000");

    for _ in 0..20 {
        assert_eq!(found(&stressed(&backend, &problem, 8)), (16, vec![RE]));
    }
}

#[test]
fn an_error_while_shrinking_leaves_the_counter_example() {
    let has_failed = AtomicBool::new(false);
    let solution = FakeSolution::new(move |call| {
        if call.n == 50 {
            has_failed.store(true, SeqCst);
            Err(Fault::NoAnswer)
        } else if has_failed.load(SeqCst) {
            Err(Fault::CheckerFailed("it broke".to_owned()))
        } else {
            Ok(call.n)
        }
    });
    let problem = problem(&["a"], "1 <= n <= 100");

    let report = report_of(&FakeBackend(vec![("a", solution)]), &problem, 1);
    assert_eq!(found(&report), (50, vec![RE]));
    assert_eq!(report.errors[0].message, "it broke");
}
