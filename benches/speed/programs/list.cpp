// Prints a short random list, as `list SEED`, or with any seed if there is none.
#include <bits/stdc++.h>
using namespace std;

int main(int argc, char** argv) {
    mt19937 random(argc > 1 ? atoi(argv[1]) : random_device{}());
    int n = 1 + random() % 16;
    cout << n << '\n';
    for (int at = 1; at <= n; at++) cout << int(random() % 2001) - 1000 << " \n"[at == n];
}
