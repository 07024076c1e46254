#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> items(n);
    for (int& item : items) cin >> item;
    sort(items.begin(), items.end());
    cout << items.back() << '\n';
}
