// What a variant's glue and the prebuilt worker know of each other.
#ifndef GAVEL_WORKER_HPP
#define GAVEL_WORKER_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

// The language reserves such names, so no solution has it too.
namespace __gavel {

// Bytes from the judge, which are trusted to have the type asked for.
struct Reader {
    const char* at;

    template <class Number>
    Number number() {
        Number value;
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
        return value;
    }

    std::size_t length() { return number<std::uint32_t>(); }
};

struct Writer {
    std::string bytes;
    // Set when the value is no answer at all, like a list with a cycle.
    std::string complaint;

    template <class Number>
    void number(Number value) {
        add(&value, sizeof value);
    }

    void length(std::size_t count) { number(static_cast<std::uint32_t>(count)); }
    void add(const void* data, std::size_t size);
    void complain(const char* reason);
    void complain(const char* format, long long first, long long second);
};

// Heap use, counted while `counting` is set if heap.cpp is linked in.
struct HeapUse {
    bool counting;
    std::int64_t live, peak, allocations;
};
extern HeapUse heap_use;

std::uint64_t nanoseconds();
// Frees the encoded copy of a lone input, so that it does not count as the solution's memory.
void release_input();
[[noreturn]] void refuse(const char* reason);

struct Entry {
    void (*answer)(Reader, Writer&);
    // The nanoseconds of one call on each input; of an empty call if `floor` is set.
    std::uint64_t (*time)(const std::vector<Reader>&, bool floor);
    void (*count_heap)(Reader);
};

// Defined by the glue.
Entry entry();

}  // namespace __gavel

#endif
