//! Lines that must be refused. What the others mean is tested through the inputs made from them.

use super::Constraints;
use crate::base::Located;
use crate::base::error::Place;
use crate::model::{Kind, Signature};

/// How many of the lines are not understood, for a function with these parameters.
fn count_unread(params: &str, lines: &[&str]) -> usize {
    let kind = Kind::Call(Signature::parse(&format!("fn f({params}) -> i32")).unwrap());
    let schema = kind.input_model().unwrap().schema;

    let located =
        |&text: &&str| Located { text: text.to_owned(), place: Place::new("", text, 0..0) };
    let lines: Vec<Located> = lines.iter().map(located).collect();
    Constraints::read(&schema, &lines).unread.len()
}

#[test]
fn a_line_that_says_more_than_is_understood_is_refused() {
    for line in [
        "nums[i] < nums[j]",
        "k consists of 6 and 9 digits",
        "1 <= k <= n!",
        "All the values of nums are unique except one",
        "nums[i] is in [1, 2, x]",
        "1 <= nums <= 9",
        "k is not even",
        "k is large",
        "sum(nums) is lucky",
        "k is a multiple of luck",
        "nums contains only lucky 7",
        "grid[i][i] < grid[i][j]",
        "sum(grid[i]) <= 9",
        "nums[i + 2] > 0",
        "nums[i] > 0 for all 2 <= i < k",
        "nums[i] > 0 for all 0 <= i < k",
        "nums is sorted or k == 1",
        "nums may contain duplicates, but only one",
        "There is at least one island in grid",
        "There is an answer",
        "The graph is connected",
        "At most 9 calls will be made",
        "nums contains 0",
        "nums is sorted (i.e. in order) and lucky",
        "nums and grid are distinct",
        "All nums[i] and k are distinct",
        "k < nums[i], nums.length < grid.length",
        "k == nums.length, k == grid.length",
        "0 <= k, nums[i] < grid.length, k != 3",
    ] {
        let params = "nums: Vec<i32>, grid: Vec<Vec<i32>>, k: i32";
        assert_eq!(count_unread(params, &[line]), 1, "{line}");
    }
}

#[test]
fn a_flattened_subscript_is_no_sum() {
    for (line, unread) in [("vi < ui+1", 1), ("v_i-1 < u_i", 1), ("vi < ui + 1", 0)] {
        assert_eq!(count_unread("e: Vec<Vec<i32>>", &["e[i] = [ui, vi]", line]), unread, "{line}");
    }
}

#[test]
fn absolute_values_nested_without_end_are_refused() {
    for (depth, unread) in [(3, 0), (40, 1)] {
        let line = format!("{}k{} <= 9", "abs(".repeat(depth), ")".repeat(depth));
        assert_eq!(count_unread("k: i32", &[&line]), unread, "{depth} deep");
    }
}

#[test]
fn a_line_that_is_refused_leaves_no_name_behind() {
    for (naming, unread) in [("e[i] = [a]", 0), ("e[i] = [a] and lucky", 2)] {
        let lines = [naming, "a.length == 1"];
        assert_eq!(count_unread("e: Vec<Vec<String>>", &lines), unread, "{naming}");
    }
}
