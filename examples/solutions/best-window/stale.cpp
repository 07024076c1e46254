// Wrong on purpose: `best` is not reset between the test cases.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int tests;
    cin >> tests;
    long long best = LLONG_MIN;
    while (tests--) {
        int n, k;
        cin >> n >> k;
        vector<long long> sums(n + 1);
        for (int at = 1; at <= n; at++) {
            cin >> sums[at];
            sums[at] += sums[at - 1];
        }

        long long lowest = 0;
        for (int end = k; end <= n; end++) {
            lowest = min(lowest, sums[end - k]);
            best = max(best, sums[end] - lowest);
        }
        cout << best << '\n';
    }
}
