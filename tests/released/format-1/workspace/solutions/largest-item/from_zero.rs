impl Solution {
    pub fn largest(nums: Vec<i32>) -> i32 {
        nums.into_iter().fold(0, i32::max)
    }
}
