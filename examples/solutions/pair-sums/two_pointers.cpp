// Sort, then close in from both ends. O(n log n) time.
class Solution {
public:
    vector<vector<int>> pairSums(vector<int>& nums, int target) {
        sort(nums.begin(), nums.end());
        vector<vector<int>> pairs;
        for (int low = 0, high = int(nums.size()) - 1; low < high;) {
            int sum = nums[low] + nums[high];
            if (sum == target) pairs.push_back({nums[low], nums[high]});
            sum < target ? low++ : high--;
        }
        return pairs;
    }
};
