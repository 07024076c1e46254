//! The inputs of formats, against oracles that read the text and know nothing of the constraint reader.

use std::collections::HashSet;

use super::{Coverage, Enumerator, Growth, InputSpace, TestResult};
use crate::base::Located;
use crate::base::error::Place;
use crate::base::rng::Rng;
use crate::constraints::with_types;
use crate::model::format::Format;
use crate::model::format::tests::format_text;
use crate::model::{InputCodec, Value};

/// ` & ` sets the lines apart.
fn problem(format: &str, lines: &str) -> (Format, Vec<Located>) {
    let located = |text: &str| Located { text: text.to_owned(), place: Place::new("", "", 0..0) };
    let lines: Vec<Located> = lines.split(" & ").map(located).collect();
    (with_types(&Format::parse(&format_text(format)).unwrap(), &lines, &[]), lines)
}

fn space<'a>(format: &Format, lines: &'a [Located]) -> InputSpace<'a> {
    InputSpace::new(&format.schema(), lines).unwrap_or_else(|errors| panic!("{}", errors[0]))
}

fn text(format: &Format, input: &[Value]) -> String {
    String::from_utf8(format.encode(input).read().unwrap().to_vec()).unwrap()
}

/// The integers of each line. A word that is none counts as its length.
fn rows(text: &str) -> Vec<Vec<i64>> {
    let number = |word: &str| word.parse().unwrap_or(word.len() as i64);
    text.lines().map(|line| line.split_whitespace().map(number).collect()).collect()
}

fn is_distinct<T: std::hash::Hash + Eq>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}

/// The most edges on a shortest way from vertex 1. `None` if some vertex cannot be reached.
fn depth(vertices: i64, edges: &[Vec<i64>]) -> Option<usize> {
    let mut reached = HashSet::from([1]);
    for depth in 0.. {
        let leaving = edges.iter().filter(|e| reached.contains(&e[0]) != reached.contains(&e[1]));
        let next: Vec<i64> = leaving.flat_map(|e| [e[0], e[1]]).collect();
        if next.is_empty() {
            return (reached == (1..=vertices).collect()).then_some(depth);
        }
        reached.extend(next);
    }
    None
}

fn is_acyclic(mut edges: Vec<Vec<i64>>) -> bool {
    while let Some(at) = edges.iter().position(|e| edges.iter().all(|other| other[0] != e[1])) {
        edges.swap_remove(at);
    }
    edges.is_empty()
}

const LISTS: &str = "T / case_1 / : / case_T; case = N / A_1 ... A_N";
const LIST_BOUNDS: &str = "1 <= T <= 40 & 1 <= N <= 100 & |A_i| <= 10^9 \
                           & The sum of N over all test cases is at most 100.";
const TREE: &str = "N / w_1 ... w_N / u_1 v_1 / : / u_{N-1} v_{N-1}";
const TREE_BOUNDS: &str =
    "1 <= N <= 40 & 0 <= w_i <= 99 & 1 <= u_i, v_i <= N & The graph is a tree.";
const EDGES: &str = "N M / u_1 v_1 / : / u_M v_M";
const QUERIES: &str = "N Q / A_1 ... A_N / query_1 / : / query_Q; query = 1 x | 2 l r | 3";
const QUERY_BOUNDS: &str = "1 <= N, Q <= 50 & 0 <= A_i <= 99 & 5 <= x <= 9 & 1 <= l < r <= N";
const RAGGED: &str = "N / K_1 A_{1,1} ... A_{1,K_1} / : / K_N A_{N,1} ... A_{N,K_N}";
const RAGGED_BOUNDS: &str =
    "1 <= N <= 30 & 1 <= K_i <= 30 & 0 <= A_{i,j} <= 99 & The sum of K_i is at most 50.";

/// Says whether a text is legal, or shows a bug.
type Oracle = fn(&str) -> bool;

const SPACES: [(&str, &str, Oracle); 15] = [
    (LISTS, LIST_BOUNDS, |text| {
        let r = rows(text);
        r.len() as i64 == 1 + 2 * r[0][0]
            && r[1..].chunks(2).all(|case| case[0][0] >= 1 && case[1].len() as i64 == case[0][0])
            && r[1..].chunks(2).map(|case| case[0][0]).sum::<i64>() <= 100
    }),
    (
        "T K / case_1 / : / case_T; case = S",
        "2 <= T <= 9 & 1 <= K <= 9 & K <= |S| <= 20 & S consists of `a` and `b`. \
         & S contains at least one `b`. & The sum of |S| over all test cases is at most 30.",
        |text| {
            let r = rows(text);
            let is_word =
                |word: &str| word.contains('b') && word.replace(['a', 'b'], "").is_empty();
            r[0][0] >= 2
                && r[1..].iter().all(|word| word[0] >= r[0][1])
                && r[1..].concat().iter().sum::<i64>() <= 30
                && text.lines().skip(1).all(is_word)
        },
    ),
    (TREE, TREE_BOUNDS, |text| {
        let r = rows(text);
        r.len() as i64 == r[0][0] + 1 && depth(r[0][0], &r[2..]).is_some()
    }),
    (
        EDGES,
        "2 <= N <= 12 & M <= 100 & 1 <= u_i < v_i <= N & The graph is simple and connected.",
        |text| {
            let r = rows(text);
            depth(r[0][0], &r[1..]).is_some()
                && is_distinct(r[1..].iter())
                && r[1..].iter().all(|edge| edge[0] < edge[1])
        },
    ),
    (
        EDGES,
        "1 <= N <= 10^9 & 0 <= M <= 30 & 1 <= u_i, v_i <= N & The graph is a directed acyclic graph.",
        |text| is_acyclic(rows(text).split_off(1)),
    ),
    (
        "H W N / x_1 y_1 / : / x_N y_N",
        "1 <= H, W <= 5 & 1 <= N <= H * W & 1 <= x_i <= H & 1 <= y_i <= W \
         & All pairs (x_i, y_i) are distinct.",
        |text| {
            let r = rows(text);
            is_distinct(r[1..].iter()) && r[1..].iter().all(|p| p[0] <= r[0][0] && p[1] <= r[0][1])
        },
    ),
    (QUERIES, QUERY_BOUNDS, |text| {
        let r = rows(text);
        r.len() as i64 == 2 + r[0][1]
            && r[2..].iter().all(|query| match query[..] {
                [1, 5..=9] | [3] => true,
                [2, left, right] => 1 <= left && left < right && right <= r[0][0],
                _ => false,
            })
    }),
    (RAGGED, RAGGED_BOUNDS, |text| {
        let r = rows(text);
        r[1..].iter().all(|row| row[0] >= 1 && row.len() as i64 == row[0] + 1)
            && r[1..].iter().map(|row| row[0]).sum::<i64>() <= 50
    }),
    (
        "H W / c_{1,1}...c_{1,W} / : / c_{H,1}...c_{H,W}",
        "1 <= H, W <= 9 & c_{i,j} is `.`, `#`, `S` or `G`. & c contains exactly one `S`. \
         & c contains exactly one `G`.",
        |text| text.matches('S').count() == 1 && text.matches('G').count() == 1,
    ),
    (
        "N S / A_1 ... A_N",
        "1 <= N <= 50 & 1 <= S <= 10^9 & 1 <= A_i <= 10^6 & The sum of A_i is S.",
        |text| {
            let r = rows(text);
            r[1].iter().sum::<i64>() == r[0][1] && r[1].iter().all(|a| (1..=1_000_000).contains(a))
        },
    ),
    ("N L / X_1 ... X_N", "1 <= N <= 50 & L <= 10^9 & 0 < X_1 < X_2 < ... < X_N < L", |text| {
        let r = rows(text);
        [&[0], &r[1][..], &[r[0][1]]].concat().is_sorted_by(|a, b| a < b)
    }),
    ("N / p_2 ... p_N", "1 <= N <= 50 & 1 <= p_i < i", |text| {
        rows(text)[1].iter().zip(2..).all(|(parent, child)| (1..child).contains(parent))
    }),
    ("P A B", "P <= 10^6 & P is prime. & 1 <= A, B <= 99 & gcd(A, B) = 1", |text| {
        let [p, a, b] = rows(text)[0][..] else { return false };
        p > 1 && (2..1001).all(|d| (d >= p || p % d != 0) && (a % d != 0 || b % d != 0))
    }),
    (
        "N / D_{1,1} ... D_{1,N} / : / D_{N,1} ... D_{N,N}",
        "1 <= N <= 9 & 0 <= D_{i,j} <= 99 & D_{i,j} = D_{j,i} & D_{i,i} = 0",
        |text| {
            let d = rows(text).split_off(1);
            (0..d.len()).all(|i| d[i][i] == 0 && (0..i).all(|j| d[i][j] == d[j][i]))
        },
    ),
    (
        "x y",
        "x and y are real numbers. & -1 < x < 1 & 0 <= y <= 10^9 & x has at most 2 decimal places.",
        |text| {
            let (x, y) = text.trim_end().split_once(' ').unwrap();
            !text.contains('e')
                && x.len() <= "-0.12".len()
                && x.parse::<f64>().unwrap().abs() < 1.0
                && !y.starts_with('-')
        },
    ),
];

/// The smallest inputs, random ones, and some that are tried while those shrink.
fn many_inputs(space: &InputSpace) -> Vec<Vec<Value>> {
    let mut inputs: Vec<_> = (0..300).filter_map(|number| space.random(1, number)).collect();
    assert!(inputs.len() > 290, "only {} inputs for {:?}", inputs.len(), space.constraints.facts);

    let mut rng = Rng::new(1, 1);
    for at in (0..inputs.len()).step_by(40) {
        let enough = inputs.len() + 60;
        space.shrink(inputs[at].clone(), &mut |input| {
            inputs.push(input.to_vec());
            match rng.below(3) {
                _ if inputs.len() > enough => TestResult::Stop,
                0 => TestResult::Fails,
                _ => TestResult::Passes,
            }
        });
    }

    let mut every = Enumerator::new(space);
    inputs.extend((0..100).map_while(|_| every.next_until(100_000, true, &mut |_| ())));
    inputs
}

#[test]
fn every_input_is_legal_and_its_text_reads_back_as_the_same_values() {
    for (written, lines, oracle) in SPACES {
        let (format, located) = problem(written, lines);
        for input in many_inputs(&space(&format, &located)) {
            let text = text(&format, &input);
            assert!(oracle(&text), "{text}breaks {lines}");
            assert_eq!(format.decode(&format.encode(&input)).unwrap(), input, "{text}");

            let is_strict = |line: &str| line.is_empty() || !line.split(' ').any(str::is_empty);
            assert!(text.ends_with('\n') && text.split('\n').all(is_strict), "{text:?}");
        }
    }
}

#[test]
fn replaying_a_record_gives_the_same_input() {
    for (written, lines, _) in SPACES.into_iter().filter(|space| !space.0.contains("case")) {
        let (format, located) = problem(written, lines);
        let space = space(&format, &located);
        for input in (0..200).filter_map(|number| space.random(2, number)) {
            assert_eq!(space.replay(space.record(&input)), Some(input), "{lines}");
        }
    }
}

/// A format, its constraints, a bug, and the simplest inputs that show it.
const BUGS: [(&str, &str, Oracle, &[&str]); 7] = [
    (
        LISTS,
        LIST_BOUNDS,
        |text| rows(text).iter().any(|list| list.windows(2).any(|pair| pair[0] > 7 && pair[1] < 0)),
        &["1 / 2 / 8 -1"],
    ),
    (
        LISTS,
        LIST_BOUNDS,
        |text| !rows(text)[1..].iter().step_by(2).is_sorted(),
        &["2 / 2 / 0 0 / 1 / 0"],
    ),
    (
        TREE,
        TREE_BOUNDS,
        |text| {
            let r = rows(text);
            r[2..].iter().any(|e| e[..2].iter().all(|&end| r[1][end as usize - 1] > 50))
        },
        &["2 / 51 51 / 1 2", "2 / 51 51 / 2 1"],
    ),
    (
        QUERIES,
        QUERY_BOUNDS,
        |text| {
            let r = rows(text);
            r[2..].iter().any(|query| query[0] == 2 && r[1][query[2] as usize - 1] > 90)
        },
        &["2 1 / 0 91 / 2 1 2"],
    ),
    (
        RAGGED,
        RAGGED_BOUNDS,
        |text| rows(text)[1..].windows(2).any(|pair| pair[0][0] > 1 && pair[1].last() > Some(&70)),
        &["2 / 2 0 0 / 1 71"],
    ),
    (
        EDGES,
        "2 <= N <= 50 & 0 <= M <= 50 & 1 <= u_i < v_i <= N & The graph is simple.",
        |text| rows(text)[1..].windows(2).any(|pair| pair[0][1] == pair[1][0]),
        &["3 2 / 1 2 / 2 3"],
    ),
    (
        "N / p_2 ... p_N",
        "1 <= N <= 50 & 1 <= p_i < i",
        |text| {
            let parents = &rows(text)[1];
            parents.iter().any(|&parent| parent > 1 && parents[parent as usize - 2] > 1)
        },
        &["4 / 1 2 3"],
    ),
];

fn shrunk(format: &Format, space: &InputSpace, bug: Oracle, seed: u64) -> String {
    let mut inputs = (150..).filter_map(|number| space.random(seed, number));
    let found = inputs.find(|input| bug(&text(format, input))).unwrap();

    let mut best = text(format, &found);
    space.shrink(found, &mut |input| {
        let text = text(format, input);
        if !bug(&text) {
            return TestResult::Passes;
        }
        best = text;
        TestResult::Fails
    });
    best
}

#[test]
fn bugs_shrink_to_their_simplest_input() {
    for (written, lines, bug, simplest) in BUGS {
        let (format, located) = problem(written, lines);
        let space = space(&format, &located);
        for seed in 0..8 {
            let best = shrunk(&format, &space, bug, seed).trim_end().replace('\n', " / ");
            assert!(simplest.contains(&best.as_str()), "{best} for {lines}, seed {seed}");
        }
    }
}

#[test]
fn a_bug_in_deep_trees_shrinks_to_a_path() {
    let (format, located) = problem(TREE, TREE_BOUNDS);
    let is_deep: Oracle = |text| depth(rows(text)[0][0], &rows(text)[2..]) >= Some(6);
    for seed in 0..8 {
        let best = shrunk(&format, &space(&format, &located), is_deep, seed);
        assert!(best.starts_with("7\n0 0 0 0 0 0 0\n"), "{best}");
    }
}

#[test]
fn enumeration_gives_each_input_once() {
    for (written, lines, count) in [
        (
            LISTS,
            "1 <= T <= 3 & 1 <= N <= 3 & 0 <= A_i <= 1 \
             & The sum of N over all test cases is at most 3.",
            (2 + 4 + 8) + (4 + 8 + 8) + 8,
        ),
        ("T / case_1 / : / case_T; case = x", "1 <= T <= 3 & 1 <= x <= 4", 4 + 16 + 64),
        (TREE, "1 <= N <= 4 & w_i = 0 & 1 <= u_i < v_i <= N & The graph is a tree.", 2 + 6 + 96),
        (QUERIES, "1 <= N <= 2 & Q = 2 & A_i = 0 & x = 0 & 1 <= l < r <= N", 4 + 9),
        (RAGGED, "N = 2 & 0 <= K_i <= 2 & A_{i,j} = 0 & The sum of K_i is at most 3.", 8),
        ("P", "P <= 30 & P is prime.", 10),
        ("S", "|S| = 4 & S consists of `0` and `1`. & S contains exactly 2 `1`s.", 6),
    ] {
        let (format, located) = problem(written, lines);
        let space = space(&format, &located);
        let mut every = Enumerator::new(&space);
        let inputs = std::iter::from_fn(|| every.next_until(u64::MAX, true, &mut |_| ()));
        assert!(is_distinct(inputs.map(|input| text(&format, &input))), "{lines}");
        assert_eq!(Enumerator::count(&space, 2000), (count, Coverage::Everything), "{lines}");
    }
}

#[test]
fn random_inputs_reach_the_extremes() {
    let reaches = |written: &str, lines: &str, extreme: Oracle| {
        let (format, located) = problem(written, lines);
        let space = space(&format, &located);
        (0..3000)
            .filter_map(|number| space.random(3, number))
            .any(|it| extreme(&text(&format, &it)))
    };

    assert!(reaches(LISTS, LIST_BOUNDS, |text| text.starts_with("1\n100\n")));
    assert!(reaches(LISTS, LIST_BOUNDS, |text| text.starts_with("40\n")));
    assert!(reaches(TREE, TREE_BOUNDS, |text| depth(40, &rows(text)[2..]) > Some(30)));
    assert!(reaches(TREE, TREE_BOUNDS, |text| depth(40, &rows(text)[2..]) == Some(2)));
    assert!(reaches(
        "H W / A_{1,1} ... A_{1,W} / : / A_{H,1} ... A_{H,W}",
        "1 <= H, W <= 30 & 1 <= A_{i,j} <= H * W & All A_{i,j} are distinct.",
        |text| text.starts_with("30 30\n") && is_distinct(rows(text)[1..].concat().iter())
    ));
    assert!(reaches(EDGES, SPACES[3].1, |text| text.starts_with("12 66\n")));
}

#[test]
fn a_size_grows_in_one_test_case_and_takes_the_edges_along() {
    let first_lines = |written: &str, lines: &str, name: &str, size: u64| {
        let (format, located) = problem(written, lines);
        let space = space(&format, &located);
        let input = Growth::new(&space, name, &[]).unwrap().input(size, 0).unwrap();
        rows(&text(&format, &input))[..2].to_vec()
    };

    assert_eq!(first_lines(LISTS, LIST_BOUNDS, "N", 100), [[1], [100]]);
    assert_eq!(first_lines(LISTS, LIST_BOUNDS, "T", 40)[0], [40]);
    assert_eq!(first_lines(EDGES, BUGS[5].1, "N", 20)[0], [20, 20]);
    assert_eq!(first_lines(RAGGED, RAGGED_BOUNDS, "N", 30)[0], [30]);
}
