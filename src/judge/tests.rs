//! Scheduling and agreement, against fake solutions.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier};

use super::{Filter, Options, ProblemReport, run, select};
use crate::execute::Fault;
use crate::execute::fake::{self, FakeBackend, FakeSolution};
use crate::model::Verdict;
use crate::workspace::Problem;

fn same() -> FakeSolution {
    FakeSolution::answering(|n| n)
}

/// Cases on which `same` is right.
fn identity_cases(count: i32) -> Vec<(i32, Option<i32>)> {
    (0..count).map(|n| (n, Some(n))).collect()
}

/// What `look` makes of each problem's report, in the order in which they are reported.
fn judged<T>(
    backend: &FakeBackend,
    problems: &[Problem],
    jobs: usize,
    options: Options,
    mut look: impl FnMut(&ProblemReport) -> T,
) -> Vec<T> {
    let mut seen = Vec::new();
    let plans = select(problems, &Filter::default());
    run(&backend.session(jobs), &plans, options, &mut |report| seen.push(look(&report))).unwrap();
    seen
}

/// Like `a: AC WA; b: AC AC`.
fn verdicts(report: &ProblemReport) -> String {
    let lines = report.variants.iter().map(|variant| {
        let verdicts: String =
            variant.results.iter().map(|one| format!(" {}", one.verdict)).collect();
        format!("{}:{verdicts}", variant.solution.name)
    });
    lines.collect::<Vec<_>>().join("; ")
}

/// A right solution that waits at `barrier` on the input `at`.
fn meeting(barrier: &Arc<Barrier>, at: i32) -> FakeSolution {
    let barrier = barrier.clone();
    FakeSolution::new(move |call| {
        if call.n == at {
            barrier.wait();
        }
        Ok(call.n)
    })
}

#[test]
fn results_come_in_order_though_the_first_case_finishes_last() {
    let barrier = Arc::new(Barrier::new(2));
    let backend =
        FakeBackend(vec![("slow", meeting(&barrier, 0)), ("quick", meeting(&barrier, 2))]);
    let problems = ["slow", "quick"].map(|name| fake::problem(&[name], &identity_cases(3)));

    let order = judged(&backend, &problems, 2, Options::default(), |report| {
        (report.plan.problem.name.clone(), report.results().map(|one| one.case).collect::<Vec<_>>())
    });
    assert_eq!(order, [("slow".to_owned(), vec![0, 1, 2]), ("quick".to_owned(), vec![0, 1, 2])]);
}

#[test]
fn judging_goes_on_while_a_problem_is_being_reported() {
    let barrier = Arc::new(Barrier::new(2));
    let backend = FakeBackend(vec![("first", same()), ("second", meeting(&barrier, 9))]);
    let problems = ["first", "second"].map(|name| fake::problem(&[name], &identity_cases(10)));

    let passed = judged(&backend, &problems, 1, Options::default(), |report| {
        if report.plan.problem.name == "first" {
            barrier.wait();
        }
        report.is_as_expected()
    });
    assert_eq!(passed, [true, true]);
}

#[test]
fn fail_fast_reports_the_same_with_any_number_of_jobs() {
    let backend = FakeBackend(vec![
        ("a", same()),
        ("b", FakeSolution::answering(|n| n.min(1))),
        ("c", same()),
    ]);
    let problems = [
        fake::problem(&["a", "b", "c"], &identity_cases(4)),
        fake::problem(&["a"], &identity_cases(4)),
    ];

    for (jobs, shared_process) in [(1, false), (2, false), (8, false), (8, true)] {
        let options = Options { fail_fast: true, shared_process, ..Options::default() };
        let seen = judged(&backend, &problems, jobs, options, verdicts);
        assert_eq!(seen, ["a: AC AC AC AC; b: AC AC WA; c:", "a:"], "{jobs} jobs");
    }
}

#[test]
fn fail_fast_runs_nothing_of_a_problem_that_does_not_build() {
    let backend = FakeBackend(vec![("a", same())]);
    let problems = [
        fake::problem(&["a"], &identity_cases(1)),
        fake::problem(&["a", "broken"], &identity_cases(1)),
    ];
    let options = Options { fail_fast: true, ..Options::default() };
    assert_eq!(judged(&backend, &problems, 2, options, verdicts), ["a: AC", "a:; broken:"]);
}

#[test]
fn the_reference_settles_the_cases_that_it_answers() {
    let reference =
        FakeSolution::new(|call| if call.n == 3 { Err(Fault::NoAnswer) } else { Ok(call.n) });
    let backend = FakeBackend(vec![
        ("other", FakeSolution::answering(|n| n.min(1))),
        ("reference", reference),
    ]);
    let mut problem = fake::problem(&["other", "reference"], &[(1, None), (2, None), (3, None)]);
    problem.reference = Some(1);
    let problems = [problem];

    for jobs in [1, 4] {
        let seen = judged(&backend, &problems, jobs, Options::default(), |report| {
            (verdicts(report), report.reference_answers.len())
        });
        let due = "other: AC WA UNCHECKED; reference: UNCHECKED UNCHECKED RE";
        assert_eq!(seen, [(due.to_owned(), 2)]);
    }
}

#[test]
fn variants_that_agree_make_a_case_suspect_and_those_that_differ_a_disagreement() {
    let backend = FakeBackend(vec![
        ("a", same()),
        ("b", FakeSolution::answering(|n| n.min(10))),
        ("crashes", FakeSolution::new(|_| Err(Fault::NoAnswer))),
        ("declared", FakeSolution::answering(|_| -1)),
    ]);
    let cases = [(1, Some(1)), (2, Some(-1)), (11, Some(0)), (3, None), (12, None)];
    let mut problem = fake::problem(&["a", "b", "crashes", "declared"], &cases);
    problem.solutions[3].expect = vec![Verdict::WA];

    let seen = judged(&backend, &[problem], 2, Options::default(), |report| {
        (report.suspects.clone(), report.disagreements.clone())
    });
    assert_eq!(seen, [(vec![1], vec![4])]);
}

#[test]
fn a_near_miss_of_the_time_limit_is_run_once_more() {
    for (slow_runs, due) in [(1, "a: AC"), (9, "a: TLE")] {
        let runs = Arc::new(AtomicUsize::new(0));
        let counter = runs.clone();
        let solution =
            FakeSolution::new(move |call| match counter.fetch_add(1, SeqCst) < slow_runs {
                true => Err(fake::time_out()),
                false => Ok(call.n),
            });

        let problems = [fake::problem(&["a"], &identity_cases(1))];
        let seen =
            judged(&FakeBackend(vec![("a", solution)]), &problems, 2, Options::default(), verdicts);
        assert_eq!((&*seen[0], runs.load(SeqCst)), (due, 2));
    }
}

#[test]
fn state_leaks_only_in_a_shared_process_and_is_named() {
    let backend =
        FakeBackend(vec![("a", FakeSolution::new(|call| Ok(call.n + call.earlier_calls as i32)))]);
    let problems = [fake::problem(&["a"], &identity_cases(2))];
    assert_eq!(judged(&backend, &problems, 2, Options::default(), verdicts), ["a: AC AC"]);

    let options = Options { shared_process: true, ..Options::default() };
    let messages = judged(&backend, &problems, 2, options, |report| {
        report.variants[0].results[1].whole_message()
    });
    assert!(messages[0].starts_with("expected 1, got 2\nit passes alone"), "{messages:?}");
}

#[test]
#[should_panic(expected = "a bug in gavel")]
fn a_panic_while_the_reference_runs_leaves_no_thread_waiting_for_its_answer() {
    let barrier = Arc::new(Barrier::new(2));
    let waiting = meeting(&barrier, 0);
    let panicking = FakeSolution::new(move |_| {
        barrier.wait();
        panic!("a bug in gavel")
    });
    let backend = FakeBackend(vec![("reference", panicking), ("other", waiting)]);
    let problem = fake::problem(&["reference", "other"], &[(0, None)]);

    judged(&backend, &[Problem { reference: Some(0), ..problem }], 2, Options::default(), |_| ());
}
