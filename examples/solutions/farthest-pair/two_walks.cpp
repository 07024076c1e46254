// The vertex that is farthest from any other is an end of a longest path. So walk twice. O(n).
#include <bits/stdc++.h>
using namespace std;

vector<vector<pair<int, int>>> neighbours;

// The distance to the farthest vertex below this one, and which that is.
pair<long long, int> farthest(int vertex, int parent) {
    pair<long long, int> best{0, vertex};
    for (auto [child, length] : neighbours[vertex]) {
        if (child == parent) continue;
        auto [distance, end] = farthest(child, vertex);
        best = max(best, {distance + length, end});
    }
    return best;
}

int main() {
    int n;
    cin >> n;
    neighbours.resize(n + 1);
    for (int edge = 1; edge < n; edge++) {
        int u, v, length;
        cin >> u >> v >> length;
        neighbours[u].emplace_back(v, length);
        neighbours[v].emplace_back(u, length);
    }

    int end = farthest(1, 0).second;
    cout << farthest(end, 0).first << '\n';
}
