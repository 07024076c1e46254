// Linked into a stdin/stdout program that is to be debugged. Given the path of a file, the program reads
// that as its standard input and works in that file's folder, so no debugger has to redirect anything.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// It runs before the program's own initialisers, which may read.
__attribute__((constructor(101))) static void read_from_argument(int argc, char** argv) {
    if (argc < 2) return;
    if (!freopen(argv[1], "r", stdin)) {
        perror(argv[1]);
        exit(2);
    }

    char* last_slash = strrchr(argv[1], '/');
    if (last_slash && chdir(strndup(argv[1], last_slash - argv[1] + 1)) != 0) perror(argv[1]);
}
