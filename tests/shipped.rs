//! The shipped variants through cargo, and the shipped answers against oracles that really repaint.

use std::panic::catch_unwind;

use gavel::{Solver, assert_solves};

macro_rules! variants {
    ($module:ident, $folder:literal, $problem:literal) => {
        #[path = $folder]
        mod $module {
            mod bitmask;
            mod enumeration;
            mod prefix_sum;

            #[test]
            fn every_variant_passes() {
                gavel::assert_solves::<bitmask::Bitmask>($problem);
                gavel::assert_solves::<enumeration::Enumeration>($problem);
                gavel::assert_solves::<prefix_sum::PrefixSum>($problem);
            }
        }
    };
}

variants!(make_a_square, "../solutions/make-a-square", "cases/make-a-square");
variants!(fewest_repaints, "../solutions/fewest-repaints", "cases/fewest-repaints");

fn has_square(grid: &[Vec<char>]) -> bool {
    let is_square = |r: usize, c: usize| {
        [grid[r][c + 1], grid[r + 1][c], grid[r + 1][c + 1]] == [grid[r][c]; 3]
    };
    (0..4).any(|at| is_square(at / 2, at % 2))
}

struct TryEachRepaint;

impl Solver for TryEachRepaint {
    type Input = Vec<Vec<char>>;
    type Output = bool;

    fn solve(grid: Self::Input) -> bool {
        (0..18).any(|choice| {
            let mut repainted = grid.clone();
            repainted[choice / 6][choice / 2 % 3] = ['B', 'W'][choice % 2];
            has_square(&repainted)
        })
    }
}

struct CountEachRepaint;

impl Solver for CountEachRepaint {
    type Input = (Vec<Vec<char>>, i32);
    type Output = i32;

    fn solve((grid, k): Self::Input) -> i32 {
        let (k, corners) = (k as usize, grid.len() + 1 - k as usize);
        let cost = |corner: usize, colour| {
            (0..k * k)
                .filter(|at| grid[corner / corners + at / k][corner % corners + at % k] != colour)
                .count()
        };
        (0..corners * corners)
            .flat_map(|corner| [cost(corner, 'B'), cost(corner, 'W')])
            .min()
            .unwrap() as i32
    }
}

#[test]
fn the_answers_are_those_of_the_oracles() {
    assert_solves::<TryEachRepaint>("cases/make-a-square");
    assert_solves::<CountEachRepaint>("cases/fewest-repaints");
}

#[test]
fn all_512_grids_are_there() {
    let text = include_str!("../cases/make-a-square/all-grids.toml");
    let grids: std::collections::HashSet<_> =
        text.lines().filter(|line| line.starts_with("input")).collect();
    assert_eq!(
        (
            grids.len(),
            text.matches("expected = true").count(),
            text.matches("expected = false").count()
        ),
        (512, 498, 14)
    );
}

#[test]
fn a_failure_panics_with_the_report() {
    struct Optimist;
    impl Solver for Optimist {
        type Input = Vec<Vec<char>>;
        type Output = bool;

        fn solve(grid: Self::Input) -> bool {
            assert_ne!(grid.concat(), ['W'; 9], "too bright");
            true
        }
    }
    let message = |folder| {
        *catch_unwind(|| assert_solves::<Optimist>(folder))
            .unwrap_err()
            .downcast::<String>()
            .unwrap()
    };
    let report = message("cases/make-a-square");
    for part in ["all-grids.toml:", "- expected false", "too bright", "17 WA, 2 RE"] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    assert!(message("cases/fewest-repaints").contains("needs `Input = (Vec<Vec<char>>, i32)`"));
    assert!(message("cases/absent").contains("cannot open cases/absent"));
}
