// The worker's loop. It speaks the protocol of src/runtime/protocol.rs.
//
// It forks before the solution's static initialisers have run. Each fork then lives the whole life of
// a program: those initialisers, `main`, and the destructors.
#include "worker.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>

namespace __gavel {
namespace {

using u64 = std::uint64_t;

enum Descriptor { CONTROL = 3, INPUTS, ANSWERS };
enum Mode : u64 { ANSWER, ANSWER_AND_STAY, TIME, TIME_DROP, TIME_KEEP, HEAP };
enum Kind : u64 { ENDED, STAYED, READY, NOT_STARTED, STARTED };
enum Tag : char { VALUE, INVALID, CRASH, FIGURES };

struct Request {
    u64 mode, count, size, calls;
};

constexpr std::size_t FORK_HERE = 0xffffffff;

// The globals of this file are used before any constructor has run, so they may need none.
char* lone_input;
Request first_request;

u64 cpu_micros(const rusage& usage) {
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000ULL + usage.ru_utime.tv_usec +
           usage.ru_stime.tv_usec;
}

u64 peak_kib(const rusage& usage) {
#ifdef __APPLE__
    return usage.ru_maxrss / 1024;
#else
    return usage.ru_maxrss;
#endif
}

rusage own_usage() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

void send(int descriptor, const char* bytes, std::size_t size) {
    while (size > 0) {
        ssize_t sent = write(descriptor, bytes, size);
        if (sent < 0 && errno == EINTR) continue;
        if (sent <= 0) _exit(1);
        bytes += sent;
        size -= sent;
    }
}

void report(Kind kind, u64 status, u64 micros, u64 memory) {
    u64 words[] = {kind, status, micros, memory};
    send(CONTROL, reinterpret_cast<const char*>(words), sizeof words);
}

Request next_request() {
    Request request;
    if (read(CONTROL, &request, sizeof request) != sizeof request) _exit(0);
    return request;
}

void flush_prints() {
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
}

struct Frames {
    Writer out;

    void push(Tag tag, const std::string& body) {
        out.number(tag);
        out.length(body.size());
        out.bytes += body;
    }

    void figures(u64 first, u64 second) {
        u64 both[] = {first, second};
        push(FIGURES, std::string(reinterpret_cast<const char*>(both), sizeof both));
    }

    void flush() {
        send(ANSWERS, out.bytes.data(), out.bytes.size());
        out.bytes.clear();
    }
};

// The frames of the request in hand.
Frames* unsent;

std::string describe_termination() {
    if (!std::current_exception()) return "it called std::terminate, as a thread that is never joined does";
    try {
        std::rethrow_exception(std::current_exception());
    } catch (const std::exception& exception) {
        return std::string("uncaught exception: ") + exception.what();
    } catch (...) {
        return "uncaught exception";
    }
}

// The stack is still that of the throw, so a checked build can show its line.
[[noreturn]] void report_termination() {
    Frames none;
    Frames& frames = unsent ? *unsent : none;
    frames.push(CRASH, describe_termination());
    flush_prints();
    frames.flush();
    std::abort();
}

// Returns in a child. The parent leaves its frames unsent, since the child has them.
void go_on_in_a_fork() {
    flush_prints();
    pid_t child = fork();
    if (child == 0) return;

    int status = 1;
    if (child > 0) waitpid(child, &status, 0);
    _exit(status == 0 ? 0 : 1);
}

void count_heap(const Entry& entry, Reader input, Frames& frames) {
    // Through a pointer, or the compiler would know that malloc leaves our counters alone.
    void* (*volatile allocate)(std::size_t) = std::malloc;
    heap_use = {true, 0, 0, 0};
    std::free(allocate(1));
    bool counted = heap_use.allocations > 0;
    heap_use = {};
    entry.count_heap(input);
    frames.figures(counted ? heap_use.peak : -1, counted ? heap_use.allocations : -1);
}

void handle(const Request& request, const Entry& entry, Frames& frames) {
    char* body = static_cast<char*>(std::malloc(request.size + 1));
    for (u64 have = 0; have < request.size;) {
        ssize_t got = pread(INPUTS, body + have, request.size - have, have);
        if (got <= 0) _exit(1);
        have += got;
    }
    lone_input = request.count == 1 && request.mode < TIME ? body : nullptr;
    Reader rest{body};
    std::vector<Reader> inputs;
    for (u64 i = 0; i < request.count; i++) {
        std::size_t size = rest.length();
        inputs.push_back(rest);
        rest.at += size;
    }
    if (request.mode == HEAP) {
        for (Reader input : inputs) count_heap(entry, input, frames);
    } else if (request.mode >= TIME) {
        std::vector<Reader> batch(request.calls);
        while (rest.at < body + request.size) {
            if (Reader next = rest; next.length() == FORK_HERE) {
                rest = next;
                go_on_in_a_fork();
                frames.figures(0, 0);
                continue;
            }
            for (Reader& input : batch) input = inputs[rest.length()];
            frames.figures(entry.time(batch, request.mode != TIME), 0);
        }
    } else {
        u64 flushed = nanoseconds();
        for (Reader input : inputs) {
            Writer out;
            entry.answer(input, out);
            out.complaint.empty() ? frames.push(VALUE, out.bytes) : frames.push(INVALID, out.complaint);
            if (request.calls > 0 || nanoseconds() - flushed > 500000) {
                frames.flush();
                flushed = nanoseconds();
            }
        }
    }
}

// What a fork does in `main`.
void work(Request request, const Entry& entry) {
    for (;; request = next_request()) {
        Frames frames;
        unsent = &frames;
        handle(request, entry, frames);
        flush_prints();
        frames.flush();
        unsent = nullptr;
        if (request.mode != ANSWER_AND_STAY) return;

        rusage usage = own_usage();
        report(STAYED, 0, cpu_micros(usage), peak_kib(usage));
    }
}

// For a debugger: calls the solution once, in this process, on the input in a file.
int answer_file(const char* path, const Entry& entry) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        std::perror(path);
        return 2;
    }

    std::string input(std::istreambuf_iterator<char>(file), {});
    Writer out;
    entry.answer(Reader{input.data()}, out);
    return 0;
}

// Runs before the solution's static initialisers. It returns only in a fork, or if it is given a file.
__attribute__((constructor(101))) void fork_for_each_request(int argc) {
    if (argc > 1) return;

    static std::ios_base::Init standard_streams;
    // What a solution printed just before it crashed is what its author most wants to see.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::set_terminate(report_termination);
    bool announces_forks = std::getenv("GAVEL_ANNOUNCE_FORKS");
    report(READY, getpid(), 0, 0);

    for (;;) {
        first_request = next_request();
        pid_t child = fork();
        if (child == 0 && announces_forks) {
            setpgid(0, 0);
            report(STARTED, getpid(), 0, 0);
        }
        if (child == 0) return;

        int status = 0;
        rusage usage{};
        if (child > 0 && wait4(child, &status, 0, &usage) == child) {
            report(ENDED, status, cpu_micros(usage), peak_kib(usage));
        } else {
            report(NOT_STARTED, errno, 0, 0);
        }
    }
}

}  // namespace

HeapUse heap_use;

void Writer::add(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }

void Writer::complain(const char* reason) {
    if (complaint.empty()) complaint = reason;
}

void Writer::complain(const char* format, long long first, long long second) {
    char reason[200];
    std::snprintf(reason, sizeof reason, format, first, second);
    complain(reason);
}

std::uint64_t nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

void release_input() {
    std::free(lone_input);
    lone_input = nullptr;
}

void refuse(const char* reason) { throw std::invalid_argument(reason); }

}  // namespace __gavel

int main(int argc, char** argv) {
    if (argc > 1) return __gavel::answer_file(argv[1], __gavel::entry());
    __gavel::work(__gavel::first_request, __gavel::entry());
}
