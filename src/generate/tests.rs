//! Generated and shrunk inputs against oracles that know nothing of the constraint reader.

use std::collections::HashSet;

use super::structure_samples::STRUCTURES;
use super::{Coverage, Enumerator, Growth, InputSpace, TestResult};
use crate::base::Located;
use crate::base::error::Place;
use crate::base::rng::Rng;
use crate::model::{InputSchema, Kind, Signature, Value, tree};

/// `params` are a function's, or else a whole class.
pub fn problem(params: &str, lines: &str) -> (InputSchema, Vec<Located>) {
    let located =
        |text: &str| Located { text: text.trim().to_owned(), place: Place::new("", text, 0..0) };
    let stub = if params.starts_with("impl") {
        params.to_owned()
    } else {
        format!("fn f({params}) -> i32")
    };
    let kind = Kind::Call(Signature::parse(&stub).unwrap());
    (kind.input_model().unwrap().schema, lines.split('|').map(located).collect())
}

pub fn int(value: &Value) -> i128 {
    if let Value::Int(number) = value { *number } else { panic!("{value} is no integer") }
}

pub fn ints(value: &Value) -> Vec<i128> {
    value.items().iter().filter(|item| **item != Value::Null).map(int).collect()
}

pub fn text(value: &Value) -> &str {
    if let Value::Str(text) = value { text } else { panic!("{value} is no string") }
}

pub fn is_unique<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).all(|at| !items[..at].contains(&items[at]))
}

pub type Oracle = fn(&[Value]) -> bool;

pub const TREE: &str = "root: Option<Rc<RefCell<TreeNode>>>";

const SPACES: [(&str, &str, Oracle); 13] = [
    (
        "nums: Vec<i32>, k: i32, target: i64",
        "1 ≤ k ≤  nums.length ≤ 2 * 10². | -1e9 <= nums[i], target <= 10^9",
        |v| {
            (1..=ints(&v[0]).len() as i128).contains(&int(&v[1]))
                && v[0].items().len() <= 200
                && ints(&v[0]).iter().chain([&int(&v[2])]).all(|n| n.abs() <= 1_000_000_000)
        },
    ),
    ("n: i32, i: i32, j: i32", "0 <= i < j < n | n <= 1,000 | n is even", |v| {
        0 <= int(&v[1])
            && int(&v[1]) < int(&v[2])
            && int(&v[2]) < int(&v[0])
            && int(&v[0]) % 2 == 0
            && int(&v[0]) <= 1000
    }),
    (
        "grid: Vec<Vec<i32>>",
        "1 <= m, n <= 50 | m == grid.length | n == grid[0].length | 1 <= m * n <= 100 | grid[i][j] is 0 or 1",
        |v| {
            let rows: Vec<_> = v[0].items().iter().map(ints).collect();
            rows.iter().all(|row| {
                row.len() == rows[0].len() && row.iter().all(|cell| (0..2).contains(cell))
            }) && (1..=100).contains(&rows.concat().len())
        },
    ),
    (
        "n: i32, edges: Vec<Vec<i32>>",
        "1 <= n <= 20 | 0 <= edges.length <= n * (n - 1) / 2 | 0 <= u_i, v_i < n | ui != vi | 5 <= w <= 9 | edges[i] = [u, v, w] | All the edges[i] are unique",
        |v| {
            let is_edge = |e: &Vec<i128>| {
                e.len() == 3
                    && e[0] != e[1]
                    && e[..2].iter().all(|end| (0..int(&v[0])).contains(end))
                    && (5..=9).contains(&e[2])
            };
            v[1].items().iter().map(ints).all(|edge| is_edge(&edge))
                && is_unique(v[1].items())
                && 2 * v[1].items().len() as i128 <= int(&v[0]) * (int(&v[0]) - 1)
        },
    ),
    (
        "start: Vec<i32>, end: Vec<i32>",
        "1 <= start.length == end.length <= 50 | 1 <= start[i] < end[i] <= 30",
        |v| {
            v[0].items().len() == v[1].items().len()
                && ints(&v[0])
                    .iter()
                    .zip(ints(&v[1]))
                    .all(|(start, end)| 1 <= *start && *start < end && end <= 30)
        },
    ),
    (
        "nums: Vec<i32>",
        "1 <= nums.length <= 100 | -40 <= nums[i] <= 40 | nums contains distinct values sorted in ascending order.",
        |v| ints(&v[0]).is_sorted_by(|a, b| a < b) && ints(&v[0]).iter().all(|n| n.abs() <= 40),
    ),
    (
        "p: Vec<i32>",
        "n == p.length | 1 <= n <= 60 | p is a permutation of the integers from 1 to n.",
        |v| (1..=ints(&v[0]).len() as i128).all(|n| ints(&v[0]).contains(&n)),
    ),
    ("nums: Vec<i32>, n: i32", "1 <= n <= 50 | nums.length == 2n | 0 <= nums[i] <= i", |v| {
        ints(&v[0]).len() as i128 == 2 * int(&v[1])
            && ints(&v[0]).iter().zip(0..).all(|(n, at)| (0..=at).contains(n))
    }),
    (
        "words: Vec<String>, s: String",
        "1 <= words.length, words[i].length <= 9 | words[i] consists of lowercase English letters and “_” | All the strings of words are unique | 1 <= s.length <= 9 | s consists of digits | s does not contain leading zeros except for the zero itself",
        |v| {
            let is_word = |word: &Value| {
                (1..=9).contains(&text(word).len())
                    && text(word).chars().all(|c| c.is_ascii_lowercase() || c == '_')
            };
            v[0].items().iter().all(is_word)
                && is_unique(v[0].items())
                && text(&v[1]).parse::<u64>().is_ok_and(|n| n.to_string() == text(&v[1]))
        },
    ),
    (
        "moves: Vec<String>, c: char",
        "moves.length <= 9 | moves[i] is either \"up\" or \"down\" | c is ‘x’, ‘y’, or ‘z’",
        |v| {
            v[0].items().iter().all(|word| matches!(text(word), "up" | "down"))
                && matches!(v[1], Value::Char('x'..='z'))
        },
    ),
    (
        "x: f64, on: bool",
        "-0.5 < x <= 10^-2",
        |v| matches!(v[0], Value::Float(x) if -0.5 < x && x <= 0.01),
    ),
    (
        TREE,
        "The number of nodes in the tree is in the range [2, 100]. | -100 <= Node.val <= 100 | root is a valid binary search tree",
        |v| {
            let slots = v[0].items();
            (2..=100).contains(&ints(&v[0]).len())
                && tree::in_order(slots)
                    .iter()
                    .map(|&at| int(&slots[at]))
                    .is_sorted_by(|a, b| a < b)
                && tree::in_order(slots).len() == ints(&v[0]).len()
        },
    ),
    (
        "head: Option<Box<ListNode>>, k: i32",
        "The number of nodes in the list is n. | 1 <= k <= n <= 30 | Node.val is odd | abs(Node.val) <= 9",
        |v| {
            (1..=ints(&v[0]).len() as i128).contains(&int(&v[1]))
                && ints(&v[0]).iter().all(|n| n % 2 != 0 && n.abs() <= 9)
        },
    ),
];

/// Checks each sample on a thread of its own, so that all that fail are shown.
fn for_each_space(check: fn(&InputSpace, &str, Oracle)) {
    std::thread::scope(|scope| {
        for (params, lines, oracle) in SPACES.into_iter().chain(STRUCTURES) {
            scope.spawn(move || {
                let (schema, located) = problem(params, lines);
                let space = InputSpace::new(&schema, &located);
                check(
                    &space.unwrap_or_else(|errors| panic!("{lines}: {}", errors[0])),
                    lines,
                    oracle,
                );
            });
        }
    });
}

#[test]
fn every_generated_shrunk_and_mutated_input_meets_its_constraints() {
    for_each_space(|space, lines, oracle| {
        let check = |input: &[Value]| {
            assert!(oracle(input), "{} breaks {lines}", Value::List(input.to_vec()))
        };
        let mut rng = Rng::new(1, 1);

        let random: Vec<_> = (0..300).filter_map(|number| space.random(1, number)).collect();
        assert!(random.len() > 285, "only {} inputs for {lines}", random.len());
        random.iter().for_each(|input| check(input));

        for (input, size) in random.iter().zip(1..=60) {
            space.mutate(input, &mut rng).inspect(|input| check(input));
            space.patterned(&space.random_pattern(&mut rng), size).inspect(|input| check(input));
        }

        let names = space.shape().nodes.iter().map(|node| &node.name);
        for growth in names.filter_map(|name| Growth::new(space, name, &[]).ok()).take(2) {
            let sizes = growth.sizes().into_iter().filter(|&size| size <= 100);
            sizes.filter_map(|size| growth.input(size, 0)).for_each(|input| check(&input));
        }

        let mut every = Enumerator::new(space);
        (0..300)
            .map_while(|_| every.next_until(50_000, true, &mut |_| ()))
            .for_each(|input| check(&input));

        for input in random.into_iter().step_by(40) {
            let mut tries = 0;
            space.shrink(input, &mut |input| {
                check(input);
                tries += 1;
                match rng.below(3) {
                    _ if tries > 100 => TestResult::Stop,
                    0 => TestResult::Fails,
                    _ => TestResult::Passes,
                }
            });
        }
    });
}

#[test]
fn replaying_a_record_gives_the_same_input() {
    for_each_space(|space, lines, _| {
        for input in (0..200).filter_map(|number| space.random(2, number)) {
            assert_eq!(space.replay(space.record(&input)), Some(input), "{lines}");
        }
    });
}

/// Says whether an input shows the bug.
type Bug = fn(&[Value]) -> bool;

pub fn rows(value: &Value) -> Vec<Vec<i128>> {
    value.items().iter().map(ints).collect()
}

fn left_depth(root: &Value) -> usize {
    let children = tree::children(root.items());
    let first = children.first().map(|_| 0);
    std::iter::successors(first, |&at: &usize| children[at][0]).count()
}

const WIDE: &str = "1 <= a.length <= 1000 | -10^9 <= a[i] <= 10^9";

/// Parameters, constraints, a bug, and the simplest input that shows it.
const BUGS: [(&str, &str, Bug, &str); 18] = [
    (
        "parent: Vec<i32>",
        "n == parent.length | 1 <= n <= 500 | parent[0] == -1 | parent is a tree",
        |v| ints(&v[0]).iter().zip(0..).any(|(&parent, child)| parent > child),
        "[[-1,2,0]]",
    ),
    (
        "s: String",
        "s.length <= 100 | s is a balanced parentheses string",
        |v| text(&v[0]).contains(")(("),
        r#"["()(())"]"#,
    ),
    ("a: Vec<i32>", WIDE, |v| !is_unique(&ints(&v[0])), "[[0,0]]"),
    ("a: Vec<i32>", WIDE, |v| ints(&v[0]).iter().all(|&n| n < 0), "[[-1]]"),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 100 | 0 <= a[i] <= 1000",
        |v| ints(&v[0]).iter().sum::<i128>() >= 3000,
        "[[1000,1000,1000]]",
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 100 | 0 <= a[i] <= 10^4 | a is strictly increasing",
        |v| ints(&v[0]).windows(3).any(|run| run[0] > 9 && run[2] == run[0] + 2),
        "[[10,11,12]]",
    ),
    (
        "p: Vec<i32>",
        "n == p.length | 1 <= n <= 60 | p is a permutation of the integers from 1 to n.",
        |v| ints(&v[0]).windows(3).any(|run| run[2] < run[0] && run[0] < run[1]),
        "[[2,3,1]]",
    ),
    (
        "n: i32, a: Vec<i32>, b: Vec<i32>",
        "1 <= n <= 50 | a.length == b.length == n | 1 <= a[i] < b[i] <= 1000",
        |v| ints(&v[1]).iter().zip(ints(&v[2])).any(|(&a, b)| a > 7 && b - a > 50),
        "[1,[8],[59]]",
    ),
    (
        "a: Vec<i32>, n: i32",
        "1 <= n <= 50 | a.length == 2n | 0 <= a[i] <= i",
        |v| ints(&v[0]).into_iter().collect::<HashSet<_>>().len() > 3,
        "[[0,1,2,3],2]",
    ),
    (
        "a: Vec<i32>, k: i32",
        "1 <= k <= a.length <= 99 | 5 <= a[i] <= 9",
        |v| int(&v[1]) > 2,
        "[[5,5,5],3]",
    ),
    (
        "n: i32, g: Vec<Vec<i32>>",
        "1 <= g.length, n <= 20 | n == g[i].length | 0 <= g[i][j] <= 99",
        |v| rows(&v[1]).iter().skip(1).any(|row| row.len() > 1 && row[1] > 50),
        "[2,[[0,0],[0,51]]]",
    ),
    (
        "g: Vec<Vec<i32>>",
        "1 <= g.length <= 20 | g[i].length <= 20 | 0 <= g[i][j] <= 99",
        |v| rows(&v[0]).windows(2).any(|pair| pair[0].len() > pair[1].len() + 1),
        "[[[0,0],[]]]",
    ),
    (
        "n: i32, e: Vec<Vec<i32>>",
        "1 <= n <= 20 | e.length <= 30 | e[i] = [u, v, w] | 0 <= u < v < n | 1 <= w <= 99",
        |v| rows(&v[1]).iter().any(|edge| edge[0] > 0 && edge[2] > 40),
        "[3,[[1,2,41]]]",
    ),
    (
        "s: String",
        "s.length <= 100 | s consists of lowercase English letters",
        |v| text(&v[0]).contains("zz"),
        r#"["zz"]"#,
    ),
    (
        "moves: Vec<String>",
        "moves.length <= 30 | moves[i] is either \"down\" or \"up\"",
        |v| v[0].items().len() > 1,
        r#"[["up","up"]]"#,
    ),
    (
        TREE,
        "The number of nodes in the tree is at most 100 | -100 <= Node.val <= 100",
        |v| left_depth(&v[0]) > 2,
        "[[0,0,null,0]]",
    ),
    (
        TREE,
        "The number of nodes is at most 100 | 1 <= Node.val <= 999 | root is a binary search tree",
        |v| left_depth(&v[0]) > 2,
        "[[3,2,null,1]]",
    ),
    ("x: f64", "-9.0 < x < 9.0", |v| matches!(v[0], Value::Float(x) if x >= 1.5), "[1.5]"),
];

#[test]
fn bugs_shrink_to_their_simplest_input() {
    const MOST_TESTS: usize = 500;
    for (params, lines, bug, simplest) in BUGS {
        let (schema, located) = problem(params, lines);
        let space = InputSpace::new(&schema, &located).unwrap();
        for seed in 0..5 {
            let fails = |&number: &u64| space.random(seed, number).is_some_and(|input| bug(&input));
            let number = (150..).find(fails).unwrap();

            let mut best = space.random(seed, number).unwrap();
            let mut tests = 0;
            space.shrink(best.clone(), &mut |input| {
                tests += 1;
                if !bug(input) {
                    return TestResult::Passes;
                }
                best = input.to_vec();
                TestResult::Fails
            });

            assert_eq!(Value::List(best).to_string(), simplest, "{lines}, seed {seed}");
            assert!(tests <= MOST_TESTS, "{tests} tests for {lines}, seed {seed}");
        }
    }
}

#[test]
fn enumeration_gives_each_input_once() {
    for (params, lines, count) in [
        ("s: String", "s.length <= 5 | s is a binary string", 63),
        ("s: String", "s.length == 1 | s consists of digits '.' and '-'", 12),
        (
            "s: String, t: String",
            "s.length == t.length == 2 | s and t consist of '0' and '1' | s != t",
            12,
        ),
        ("a: i32, b: i32, c: i32", "1 <= a, b, c <= 1 << 3 - 1 | a != b != c", 24),
        (
            "s: String, t: String",
            "1 <= s.length, t.length <= 2 | s and t consist of 'a' and 'b' | s and t are different.",
            30,
        ),
        (
            "e: Vec<Vec<i32>>",
            "e.length == 2 | e[i] = [ui, vi] | 0 <= ui, vi <= 1 | ui and vi are distinct.",
            4,
        ),
        (
            "a: Vec<bool>, b: Vec<bool>",
            "a.length == b.length == 2 | All the values of a and b are unique",
            4,
        ),
        ("a: i32, b: i32", "-9 <= a, b <= 20 | a != b", 30 * 29),
        (
            "p: Vec<i32>",
            "p.length <= 4 | p is a permutation of [0, p.length - 1]",
            1 + 1 + 2 + 6 + 24,
        ),
        ("v: Vec<i32>", "v.length == 3 | 1 <= v[i] <= 5 | v is sorted", 35),
        ("g: Vec<Vec<bool>>", "m == g.length | n == g[i].length | 0 <= m, n <= 2", 1 + 7 + 21),
        ("g: Vec<Vec<bool>>", "g.length <= 2 | g[i].length <= 2", 1 + 7 + 49),
        (
            "n: i32, e: Vec<Vec<i32>>",
            "1 <= n <= 3 | e.length <= 1 | e[i] = [u, v] | 0 <= u < v < n",
            3 + 1 + 3,
        ),
        (
            TREE,
            "The number of nodes in the tree is at most 5 | Node.val == 0",
            1 + 1 + 2 + 5 + 14 + 42,
        ),
        (TREE, "The number of nodes is 2 | 1 <= Node.val <= 3 | root is a binary search tree", 6),
    ] {
        let (schema, located) = problem(params, lines);
        let space =
            InputSpace::new(&schema, &located).unwrap_or_else(|errors| panic!("{}", errors[0]));
        let mut every = Enumerator::new(&space);
        let inputs: Vec<_> =
            std::iter::from_fn(|| every.next_until(u64::MAX, true, &mut |_| ())).collect();
        assert!(is_unique(&inputs), "{lines}");
        assert_eq!(
            (inputs.len() as u64, Enumerator::count(&space, 2000)),
            (count, (count, Coverage::Everything)),
            "{lines}"
        );
        assert!((0.5..2.0).contains(&(Enumerator::estimate(&space) / count as f64)), "{lines}");
    }
}

#[test]
fn a_seed_means_the_same_on_every_machine() {
    let (schema, located) =
        problem("nums: Vec<i32>", "1 <= nums.length <= 10^5 | -10^9 <= nums[i] <= 10^9");
    let space = InputSpace::new(&schema, &located).unwrap();
    let inputs =
        Value::List((100..104).flat_map(|number| space.random(7, number).unwrap()).collect());
    assert_eq!(
        inputs.to_string(),
        "[[584485316],[-7700,-112827468,4646837,369,-3,66288791],[999999996,999999996,1000000000],[0,0]]"
    );
}

#[test]
fn sizes_with_the_same_bounds_grow_together_as_far_as_both_can() {
    let (schema, located) = problem(SPACES[2].0, SPACES[2].1);
    let space = InputSpace::new(&schema, &located).unwrap();
    let growth = Growth::new(&space, "m", &[]).unwrap();
    assert_eq!((growth.sizes().pop(), growth.largest()), (Some(10), 10));
    assert_eq!(growth.input(7, 0).unwrap()[0].items()[0].items().len(), 7);
    assert_eq!(Growth::new(&space, "m", &[("n".to_owned(), 2)]).unwrap().sizes().pop(), Some(50));
}
