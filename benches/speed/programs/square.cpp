#include <bits/stdc++.h>
using namespace std;

int main() {
    vector<string> grid(3);
    for (string& row : grid) cin >> row;
    bool found = false;
    for (int at = 0; at < 4; at++) {
        string cells = grid[at / 2].substr(at % 2, 2) + grid[at / 2 + 1].substr(at % 2, 2);
        found |= count(cells.begin(), cells.end(), 'B') != 2;
    }
    cout << boolalpha << found << '\n';
}
