// Shows whether a compiler gets on with the standard library that it has found.
#include <bits/stdc++.h>

int main() {
    std::vector<std::string> words{"", "a"};
#ifdef __cpp_lib_ranges
    for (const std::string& word : words | std::views::reverse | std::views::drop(1)) std::cout << word;
#endif
    return static_cast<int>(words.front().size());
}
