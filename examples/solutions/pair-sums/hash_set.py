# Each number has one possible partner, so look it up. O(n) time.
class Solution:
    def pairSums(self, nums: List[int], target: int) -> List[List[int]]:
        present = set(nums)
        return [[a, target - a] for a in nums if a < target - a and target - a in present]
