//! What a contest's lines mean, shown by inputs that they allow and inputs that they rule out.

use proptest::prelude::*;
use proptest::{collection, sample};

use crate::base::Located;
use crate::base::error::Place;
use crate::base::testing::seeded;
use crate::constraints::{Constraints, with_types};
use crate::model::InputCodec;
use crate::model::format::Format;
use crate::model::format::tests::format_text;

const LIST: &str = "N / A_1 ... A_N";
const FROM_ZERO: &str = "N / A_0 ... A_{N-1}";
const PARENTS: &str = "N / p_2 ... p_N";
const EDGES: &str = "N M / u_1 v_1 / : / u_M v_M";
const GRID: &str = "H W / A_{1,1} ... A_{1,W} / : / A_{H,1} ... A_{H,W}";
const CELLS: &str = "H W / c_{1,1}...c_{1,W} / : / c_{H,1}...c_{H,W}";
const WORDS: &str = "N / S_1 / : / S_N";
const CASES: &str = "T / case_1 / : / case_T; case = N M / S";
const QUERIES: &str = "N Q / query_1 / : / query_Q; query = 1 x | 2 l r";

/// Whether the input meets the lines, which ` & ` sets apart, or why one is not understood.
fn allows(format: &str, lines: &str, input: &str) -> Result<bool, String> {
    let located = |text: &str| Located { text: text.to_owned(), place: Place::new("", "", 0..0) };
    let lines: Vec<Located> = lines.split(" & ").map(located).collect();
    let format = with_types(&Format::parse(&format_text(format)).unwrap(), &lines, &[]);

    let constraints = Constraints::read(&format.schema(), &lines);
    if let Some((_, reason)) = constraints.unread.first() {
        return Err(reason.clone());
    }
    let input = format.decode(&input.replace(" / ", "\n").into_bytes().into());
    Ok(constraints.broken_by(&input.map_err(|error| error.message)?).is_none())
}

/// Each row has a format, lines, an input that they allow, and one that they do not.
fn check(rows: &[(&str, &str, &str, &str)]) {
    let mut faults = Vec::new();
    for &(format, lines, legal, illegal) in rows {
        let verdicts = [legal, illegal].map(|input| allows(format, lines, input));
        if verdicts != [Ok(true), Ok(false)] {
            faults.push(format!("{lines}: {verdicts:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn bounds_and_arithmetic() {
    check(&[
        ("N M", r"1 \leq N, M \leq 2 \times 10^{5}", "200000 1", "1 200001"),
        ("N M", r"$1≦N≦200\,000$, 1 ≤ M ≤ 1,000", "200000 1000", "1 1001"),
        ("N M", "0 <= M <= min(10^5, N * (N - 1) / 2)", "4 6", "4 7"),
        ("N M", r"N-1 \le M \le \frac{N(N-1)}{2}", "4 6", "4 2"),
        ("N M", r"\frac{N-1}{2} \leq M", "4 2", "4 1"),
        ("N M", "M < N/2", "5 2", "4 2"),
        ("N M", r"\lfloor N/2 \rfloor \leq M", "5 2", "5 1"),
        ("H W K", "1 <= K <= 2HW", "2 3 12", "2 3 13"),
        ("N M", "N * M <= 10^6", "1000 1000", "1000 1001"),
        ("A B", "gcd(A, B) = 1", "4 9", "4 6"),
        ("x_1 x_2", "1 <= x_1 < x_2 <= 9", "1 2", "2 2"),
        ("a b c d", "(a, b) != (c, d)", "1 2 1 3", "1 2 1 2"),
        ("a b c d", "a < b, c < d", "5 6 1 2", "5 6 2 2"),
        ("N", "N is an odd number between 3 and 99 (inclusive).", "99", "4"),
        ("N", "N is even.", "2", "3"),
        ("N", "N is prime.", "7", "9"),
        ("N", "N is a multiple of 3.", "9", "10"),
        ("N", "N is a power of 2.", "8", "6"),
        ("x", "x is a real number. & 0 < x <= 2", "0.5", "2.5"),
        ("A B", "All values in input are integers between 1 and 5.", "1 5", "1 6"),
        (QUERIES, "1 <= x <= N & 1 <= l <= r <= N", "3 2 / 1 3 / 2 1 2", "3 1 / 2 2 1"),
    ]);
}

#[test]
fn items_of_lists() {
    check(&[
        (LIST, "1 <= A_i <= 10^9 (1 <= i <= N)", "2 / 1 5", "2 / 1 0"),
        (LIST, "|A_i| <= 9", "2 / -9 9", "2 / 1 -10"),
        (LIST, "A_1 = 0", "2 / 0 5", "2 / 5 0"),
        (FROM_ZERO, "A_1 = 0", "2 / 5 0", "2 / 0 5"),
        (LIST, "A_N = 0", "2 / 5 0", "2 / 0 5"),
        (LIST, "i <= A_i", "2 / 1 2", "2 / 1 1"),
        (FROM_ZERO, "A_i <= i", "2 / 0 1", "2 / 1 1"),
        (PARENTS, "1 <= p_i < i", "3 / 1 2", "3 / 2 2"),
        (PARENTS, "1 <= p_i <= i - 1 (2 <= i <= N)", "3 / 1 2", "3 / 1 3"),
        (EDGES, "1 <= u_i < v_i <= N", "2 1 / 1 2", "2 1 / 2 2"),
        (EDGES, "u_i != v_i", "2 1 / 2 1", "2 1 / 2 2"),
        (GRID, "1 <= A_{i,j} <= 100", "1 2 / 1 100", "1 2 / 1 101"),
        (GRID, "A_{ij} is 0 or 1.", "1 2 / 1 0", "1 2 / 1 2"),
        (GRID, "A_{i,j} = A_{j,i}", "2 2 / 1 2 / 2 3", "2 2 / 1 2 / 3 3"),
        (GRID, "A_{i,i} = 0", "2 2 / 0 2 / 2 0", "2 2 / 0 2 / 2 1"),
        (LIST, "A_i is 1 or 2.", "2 / 1 2", "2 / 1 3"),
    ]);
}

#[test]
fn a_range_that_covers_part_of_a_list_binds_only_that_part() {
    check(&[
        (LIST, "1 <= A_i (2 <= i <= N)", "2 / 0 1", "2 / 1 0"),
        (LIST, "For each i = 1, 2, ..., N-1, A_i <= 5.", "2 / 5 9", "2 / 9 5"),
        (FROM_ZERO, "A_i = 0 (1 <= i < N)", "2 / 7 0", "2 / 0 7"),
        (GRID, "A_{i,j} >= 1 (i != j), A_{i,j} = 0 (i = j)", "2 2 / 0 1 / 1 0", "2 2 / 0 0 / 1 0"),
    ]);
}

#[test]
fn a_condition_on_a_value_binds_only_where_it_holds() {
    let rows = "Q / t_1 x_1 / : / t_Q x_Q";
    let shared = "Q / query_1 / : / query_Q; query = 1 x | 2 x";
    check(&[
        (rows, "If t_i = 1, then 1 <= x_i <= 5.", "2 / 1 5 / 2 9", "2 / 1 9 / 2 5"),
        (rows, "x_i <= 5 if t_i != 2", "2 / 1 5 / 2 9", "2 / 1 9 / 2 5"),
        (shared, "In a query of the second type, x <= 5.", "2 / 1 9 / 2 5", "2 / 1 5 / 2 9"),
        (shared, "x <= 5 for type 1 queries", "2 / 1 5 / 2 9", "2 / 1 9 / 2 5"),
        (shared, "There is at least one query of type 2.", "1 / 2 5", "1 / 1 5"),
        (LIST, "A_i = -1 or 1 <= A_i <= N.", "2 / -1 2", "2 / 0 2"),
        (WORDS, "S_i = `W` or S_i = `B`.", "2 / W / B", "2 / W / C"),
    ]);
}

#[test]
fn families_and_long_numbers() {
    let (power, over) = (format!("1{}", "0".repeat(40)), format!("1{}1", "0".repeat(39)));
    check(&[
        ("a_1 a_2 a_3", "1 <= a_i <= 4", "1 2 4", "1 2 5"),
        ("a_1 a_2 a_3", "1 <= a_i <= 4 (1 <= i <= 2)", "1 2 5", "1 5 2"),
        ("N", "1 <= N <= 10^{40} & N is an integer.", &power, &over),
        ("N", "1 <= N < 10^40", &"9".repeat(40), &power),
        ("N", "1 <= N < 10^40", "10", "0"),
    ]);
}

#[test]
fn order_and_distinctness() {
    check(&[
        (LIST, "A_i < A_{i+1} (1 <= i < N)", "2 / 1 2", "2 / 2 2"),
        (LIST, "A_i <= A_{i-1}", "2 / 2 2", "2 / 1 2"),
        (LIST, r"1 \le A_1 < A_2 < \cdots < A_N \le 9", "2 / 1 9", "2 / 1 10"),
        (LIST, "A_1 < A_2 < ... < A_N", "2 / 1 9", "2 / 1 1"),
        (LIST, "A is sorted in non-decreasing order.", "2 / 1 1", "2 / 2 1"),
        (LIST, "A is sorted in increasing order.", "2 / 1 2", "2 / 1 1"),
        (LIST, "A is sorted in decreasing order.", "2 / 2 1", "2 / 1 1"),
        (LIST, "All A_i are distinct.", "2 / 2 1", "2 / 1 1"),
        (LIST, "If i ≠ j, then A_i ≠ A_j.", "2 / 2 1", "2 / 1 1"),
        (LIST, "A is a permutation of 1, ..., N.", "2 / 2 1", "2 / 2 3"),
        (LIST, "(A_1, ..., A_N) is a permutation of (1, 2, ..., N).", "2 / 2 1", "2 / 1 1"),
        (EDGES, "All pairs (u_i, v_i) are distinct.", "2 2 / 1 2 / 2 1", "2 2 / 1 2 / 1 2"),
        (EDGES, "u_i != u_j or v_i != v_j (1 <= i < j <= M)", "2 2 / 1 2 / 1 1", "2 2 / 1 2 / 1 2"),
        (WORDS, "S_i are distinct strings.", "2 / ab / ba", "2 / ab / ab"),
    ]);
}

#[test]
fn strings() {
    check(&[
        ("N / S", "|S| = N", "2 / 01", "2 / 011"),
        ("S", "1 <= |S| <= 3", "007", "0007"),
        (WORDS, "1 <= |S_i| <= 2", "1 / ab", "1 / abc"),
        ("S", "S consists of `.` and `#`.", ".#", ".a"),
        ("S", "S consists of lowercase English letters and digits.", "a1", "A1"),
        ("S", "S consists of `1`, `2`, ..., `9` and `?`.", "5?", "0?"),
        (
            "N / S",
            "S is a string of length 2N consisting of uppercase English letters.",
            "1 / AB",
            "1 / A",
        ),
        ("S", "Each character of S is `L` or `R`.", "LR", "LU"),
        ("S", "S is `yes` or `no`.", "no", "yesno"),
        ("c", "c is a lowercase English letter.", "q", "qq"),
        (CELLS, "c_{i,j} is `.` or `#`.", "1 2 / .#", "1 2 / .o"),
        (CELLS, "c_{1,1} and c_{H,W} are `.`.", "2 2 / .# / #.", "2 2 / .# / .#"),
        (CELLS, "There is exactly one `S` among c_{i,j}.", "2 1 / S / .", "2 1 / S / S"),
        ("S", "S contains at least one `1`.", "010", "000"),
        ("k / S", "S contains at most k `1`.", "1 / 010", "1 / 011"),
        (WORDS, "S contains exactly one `S`.", "2 / .S / ..", "2 / .S / S."),
        (QUERIES, "query contains at least one 2.", "1 1 / 2 1 1", "1 1 / 1 1"),
        ("S", "The first character of S is not `0`.", "10", "01"),
        (CELLS, "`S` and `G` each appear exactly once in the grid.", "1 2 / SG", "1 2 / SS"),
        ("x c", "1 <= x <= 9 and c is a lowercase English letter.", "1 a", "0 a"),
        ("S", "S has no leading zeros.", "10", "01"),
    ]);
}

#[test]
fn sums_and_graphs() {
    let tree = "1 <= u_i, v_i <= N & The graph is a tree.";
    let simple = "1 <= u_i, v_i <= N & The given graph is simple and connected.";
    let arcs = "1 <= u_i, v_i <= N & The directed graph has no self-loops or multiple edges.";
    check(&[
        (LIST, "The sum of A_i is at most 5.", "2 / 2 3", "2 / 3 3"),
        (LIST, "The sum of A_i is N.", "2 / 2 0", "2 / 2 1"),
        (LIST, "2 <= A_1 + A_2 + ... + A_N", "2 / 1 1", "2 / 1 0"),
        (LIST, r"\sum_{i=1}^{N} A_i \le 5", "2 / 2 3", "2 / 3 3"),
        (
            CASES,
            "The sum of N over all test cases is at most 5.",
            "2 / 2 1 / 1 / 3 1 / 1",
            "2 / 3 1 / 1 / 3 1 / 1",
        ),
        (
            CASES,
            "The sum of N * M over all test cases is at most 5.",
            "1 / 5 1 / 1",
            "2 / 2 2 / 1 / 2 1 / 1",
        ),
        (
            CASES,
            "1 <= |S| & The sum of |S| over all test cases is at most 3.",
            "1 / 1 1 / abc",
            "2 / 1 1 / ab / 1 1 / ab",
        ),
        (
            CASES,
            "The sums of N and M over all test cases are at most 2.",
            "1 / 2 2 / 1",
            "2 / 1 2 / 1 / 1 1 / 1",
        ),
        (EDGES, tree, "3 2 / 1 2 / 3 2", "3 2 / 1 2 / 2 1"),
        (EDGES, simple, "3 2 / 1 2 / 3 2", "3 1 / 1 2"),
        (EDGES, arcs, "2 2 / 1 2 / 2 1", "2 2 / 1 2 / 1 2"),
    ]);
}

#[test]
fn a_line_that_says_more_than_is_understood_is_refused() {
    for (format, line) in [
        (LIST, "A_i < A_j"),
        (LIST, "A_i < A_{i+1} (2 <= i < N)"),
        (LIST, "A_2 < A_3 < ... < A_N"),
        (LIST, "A_1 < A_3 < ... < A_N"),
        (LIST, "A_1 + ... + A_{N-1} <= 9"),
        (LIST, "A_i != A_j (2 <= i < j <= N)"),
        (LIST, "All A_i are distinct (1 <= i < N)."),
        (LIST, "A is a permutation of 1, ..., 2N."),
        (LIST, "1 <= A_i <= 9 if i is odd"),
        (LIST, "1 <= i <= N"),
        (LIST, "If N = 1 or N = 2, A_i <= 5."),
        ("a_1 a_2", "The sum of a_i is at most 5."),
        (LIST, "1 <= K <= N"),
        (LIST, "The graph is a tree."),
        ("N / A_1 ... A_N / p_2 ... p_N", "p_i < A_i"),
        (GRID, "A_{i,1} + ... + A_{i,W} <= 9"),
        (WORDS, "S_i contains at least one `a`."),
        ("S", "S consists of `ab` and `c`."),
        ("S", "S consists of lowercase English letters and spaces."),
        ("S", "S is a palindrome."),
    ] {
        let verdict = allows(format, line, "");
        assert!(
            verdict.as_ref().is_err_and(|reason| !reason.contains("ends before")),
            "{line}: {verdict:?}"
        );
    }
}

#[test]
fn the_many_ways_to_say_one_thing_are_read() {
    let format = "T / case_1 / : / case_T; case = N M K / A_1 ... A_N / S / u_1 v_1 / : / u_M v_M";
    let unread = [
        "A = (A_1, A_2, ..., A_N) is a permutation of (1, 2, ..., N).",
        "A_1, A_2, ..., A_N are pairwise distinct.",
        "The elements of A are distinct.",
        "A_i != A_j if i != j.",
        "A_i ≠ A_j for i ≠ j",
        "A_i < A_{i+1} for all 1 <= i <= N - 1",
        "(u_i, v_i) != (u_j, v_j) if i != j.",
        "The pairs (u_i, v_i) are distinct.",
        "(u_1, v_1), (u_2, v_2), ..., (u_M, v_M) are distinct.",
        "S is a string of length between 1 and 100, inclusive, consisting of lowercase English letters.",
        "S is a string consisting of lowercase English letters with length between 1 and 100 (inclusive).",
        "S is a string of lowercase English letters of length at least 1 and at most 100.",
        "S is a length-N string consisting of `0` and `1`.",
        "S is a string of length N, where each character is `A` or `B`.",
        "S is a string of length N consisting of uppercase and lowercase English letters and digits.",
        "S is a string consisting of lowercase English letters, and its length is at most 100.",
        "S has a length between 1 and 100, inclusive.",
        "S has at least one `a`.",
        "The first character of S is not `0`.",
        r"A_i \in \{0, 1\}",
        r"A_i \in \lbrace 1, 2, \ldots, N \rbrace",
        "N, M, K, and all elements of A are integers.",
        "N and A_i are integers between 1 and 100, inclusive.",
        "All input numbers are integers.",
        "All numerical input values are integers.",
        "All given numbers are integers.",
        "All inputs are integers.",
        "The input consists of integers.",
        "K is 1 or more and 100 or less.",
        r"0 \leq M \leq \min\left(\dfrac{N(N-1)}{2}, 2 \times 10^5\right)",
        r"1 \le K \lt 2^{60}",
        r"\displaystyle \sum_{i=1}^{N} A_i \leq 10^6",
        "The sum of N across all test cases in a single input does not exceed 2 * 10^5.",
        "The sum of N over the test cases in one input file is at most 10^5.",
        "The total sum of N for all test cases is at most 10^5.",
        "The sum of N^2 over all test cases is at most 10^7.",
        "The sum of the lengths of S over all test cases is at most 10^5.",
        "For all test cases in a single input, the sum of N is at most 10^5.",
        "The sums of N and M over all test cases are each at most 10^5.",
        "The given graph is a simple connected undirected graph.",
        "The graph given in the input is simple.",
        "The given graph does not have multi-edges or self-loops.",
    ]
    .into_iter()
    .filter(|line| {
        let verdict = allows(format, &format!("1 <= u_i, v_i <= N & 1 <= |S| & {line}"), "1 / 1 0 1 / 1 / 1");
        verdict.is_err()
    });
    assert_eq!(unread.collect::<Vec<_>>(), [""; 0]);
}

const PIECES: &str = "N M A A_i A_j A_1 A_N A_{i,j} A_{i+1} A_{ c_{i,i} S S_i |S| x i j 0 1 2 10 0.5 \
    99999999999999999999999999999999999999999 ^ ^{ } ( ) | , . ... + - * / <= < = != \\le \\frac{ \\sum_{i=1}^N \
    floor( min( `a` `` ` é is are and or if for each all of distinct consists permutation power sum \
    The graph tree query type length between 1<=i<=N A_1,...,A_N";

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_line_is_read_or_refused_and_what_is_read_can_be_checked(
        start in sample::select(&["", "1 <= A_i <=", "N <", "S is", "A_i", "If i != j,", "N is a", "The sum of"][..]),
        pieces in collection::vec(sample::select(PIECES.split(' ').collect::<Vec<_>>()), 0..7),
    ) {
        let format = "N M / A_1 ... A_N / S / c_{1,1}...c_{1,M} / : / c_{N,1}...c_{N,M} / q_1 / : / q_M; q = 1 x | 2 x";
        let line = format!("1 <= |S| & {start} {}", pieces.join(" "));
        let verdict = allows(format, &line, "2 1 / 3 -4 / ab / . / # / 1 5");

        // No word is passed over.
        let longer = allows(format, &format!("{line} lucky"), "");
        prop_assert!(verdict.is_err() || longer.is_err_and(|reason| !reason.contains("ends before")));
    }
}
