// A run's sum is the difference of two prefix sums. For each end, the best start is the lowest prefix
// sum that lies at least k items before it. O(n).
#include <bits/stdc++.h>
using namespace std;

int main() {
    int tests;
    cin >> tests;
    while (tests--) {
        int n, k;
        cin >> n >> k;
        vector<long long> sums(n + 1);
        for (int at = 1; at <= n; at++) {
            cin >> sums[at];
            sums[at] += sums[at - 1];
        }

        long long best = LLONG_MIN, lowest = 0;
        for (int end = k; end <= n; end++) {
            lowest = min(lowest, sums[end - k]);
            best = max(best, sums[end] - lowest);
        }
        cout << best << '\n';
    }
}
