// Wrong on purpose: it joins the two deepest branches of vertex 1, which a longest path may avoid.
#include <bits/stdc++.h>
using namespace std;

vector<vector<pair<int, int>>> neighbours;

long long depth(int vertex, int parent) {
    long long deepest = 0;
    for (auto [child, length] : neighbours[vertex]) {
        if (child != parent) deepest = max(deepest, length + depth(child, vertex));
    }
    return deepest;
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

    vector<long long> branches{0, 0};
    for (auto [child, length] : neighbours[1]) branches.push_back(length + depth(child, 1));
    sort(branches.rbegin(), branches.rend());
    cout << branches[0] + branches[1] << '\n';
}
