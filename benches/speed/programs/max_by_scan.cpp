#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> items(n);
    for (int& item : items) cin >> item;
    cout << *max_element(items.begin(), items.end()) << '\n';
}
