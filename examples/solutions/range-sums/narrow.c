/* Prefix sums in 32 bits, which is too few. */
#include <stdio.h>

static unsigned prefix[200001];

int main(void) {
    int n, q, a, b;
    if (scanf("%d %d", &n, &q) != 2) return 1;
    for (int at = 0; at < n && scanf("%d", &a) == 1; at++) prefix[at + 1] = prefix[at] + a;
    while (scanf("%d %d", &a, &b) == 2) printf("%d\n", (int)(prefix[b] - prefix[a - 1]));
}
