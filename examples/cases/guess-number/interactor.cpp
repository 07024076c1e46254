// Run as `interactor INPUT EXPECTED FEEDBACK_DIR/`. Exit code 42 accepts, and 43 rejects.
#include <fstream>
#include <iostream>
#include <string>

int main(int, char** argv) {
    int secret = 0, guess = 0;
    std::ifstream(argv[1]) >> secret;
    std::ofstream message(std::string(argv[3]) + "judgemessage.txt");
    for (int turn = 1; turn <= 10; turn++) {
        if (!(std::cin >> guess)) {
            message << "guess " << turn << " is missing, or no number";
            return 43;
        }
        std::cout << (guess < secret ? "higher" : guess > secret ? "lower" : "right") << std::endl;
        if (guess == secret) return 42;
    }
    message << "10 guesses did not find " << secret;
    return 43;
}
