// Try every pair. O(n²) time: slow, and plainly right.
impl Solution {
    pub fn pair_sums(nums: Vec<i32>, target: i32) -> Vec<Vec<i32>> {
        let mut pairs = Vec::new();
        for (at, &a) in nums.iter().enumerate() {
            pairs.extend(nums[..at].iter().filter(|&&b| a + b == target).map(|&b| vec![a, b]));
        }
        pairs
    }
}
