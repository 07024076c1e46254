// Counts heap use for `compare`, by standing in front of glibc's allocator. With another C library
// nothing is counted, and the worker reports the figures as unknown.
#include <cstdlib>

#include "worker.hpp"

#ifdef __GLIBC__
#include <malloc.h>

namespace {

std::int64_t size_of(void* block) { return __gavel::heap_use.counting ? malloc_usable_size(block) : 0; }

void* counted(void* block, std::int64_t replaced) {
    __gavel::HeapUse& heap_use = __gavel::heap_use;
    if (heap_use.counting) {
        heap_use.live += size_of(block) - replaced;
        if (heap_use.live > heap_use.peak) heap_use.peak = heap_use.live;
        heap_use.allocations++;
    }
    return block;
}

}  // namespace

extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void __libc_free(void*);

void* malloc(std::size_t size) noexcept { return counted(__libc_malloc(size), 0); }

void* calloc(std::size_t count, std::size_t size) noexcept { return counted(__libc_calloc(count, size), 0); }

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return counted(__libc_memalign(alignment, size), 0);
}

void* realloc(void* block, std::size_t size) noexcept {
    std::int64_t replaced = size_of(block);
    return counted(__libc_realloc(block, size), replaced);
}

void free(void* block) noexcept {
    if (__gavel::heap_use.counting) __gavel::heap_use.live -= size_of(block);
    __libc_free(block);
}
}
#endif
