// Linked into a native stdin/stdout program, to run it in a fork for each case. It speaks the protocol
// of src/runtime/protocol.rs, and every request brings the standard input and output of its case.
//
// It forks before any initialiser has run, the libraries' too. Each fork then lives the whole life of a
// program. A program may have globals of its own called `read` or `fork`, so all that this file takes
// from the C library is `syscall` and names that are reserved.
#define _GNU_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sched.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

// An older one has no `_Fork`, and its threads do not work in a static program.
#if !defined __GLIBC__ || __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
#error "the fork server needs glibc 2.34"
#endif

enum Descriptor { CONTROL = 3, INPUTS, ANSWERS };
enum Status { ENDED, STAYED, READY, NOT_STARTED, STARTED };

// Without this in its environment, the program runs as if this file were not there.
static const char REQUEST_TO_SERVE[] = "GAVEL_FORK_SERVER=1";
static const char REQUEST_TO_ANNOUNCE[] = "GAVEL_ANNOUNCE_FORKS=1";

// A fork's heap and its stack each start at one of this many places, which are this far apart.
enum { PLACES = 4096, ALIGNMENT = 16 };
// More than is used of the stack before `main`.
enum { USED_STACK = 16 << 10 };
// About as much as the dynamic loader leaves behind on the stack.
enum { LITTERED_STACK = 2 << 10 };
// A larger segment is not copied. It is mostly tables of the user's, whose untouched pages must not count
// as memory.
enum { HUGE_PAGE = 2 << 20 };

extern int __getpagesize(void);

// Each of these is null in a program that does not have it.
extern char dynamic_section[] __asm__("_DYNAMIC") __attribute__((weak));
extern const ElfW(Ehdr) __ehdr_start __attribute__((weak, visibility("hidden")));
extern void* __libc_malloc(size_t) __attribute__((weak));
extern void start_streams(void*) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void finish_streams(void*) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static struct {
    uint16_t heap, stack;
} places;

// The processors that the program may use, and whether the server has since kept to one of them.
static cpu_set_t all_processors;
static int is_pinned;

static int are_equal(const char* one, const char* other) {
    while (*one && *one == *other) one++, other++;
    return *one == *other;
}

// Whether the environment has `entry`, which is then taken out of it.
static int take_entry(char** environment, const char* entry) {
    while (*environment && !are_equal(*environment, entry)) environment++;
    if (!*environment) return 0;

    for (; *environment; environment++) environment[0] = environment[1];
    return 1;
}

// C++'s standard streams are made once and never destroyed, so the forks are spared that. A shared
// library may not be called before its own initialisers have run.
static void make_streams(void) {
    if (dynamic_section || !start_streams || !finish_streams) return;

    char token;
    start_streams(&token);
    finish_streams(&token);
}

// Puts a copy in the place of `size` bytes that are mapped from a file. If it cannot, they stay. The
// copy takes up `room` bytes.
static void replace_with_copy(uintptr_t start, size_t size, size_t room, int protection) {
    size_t spare_size = room + HUGE_PAGE;
    long spare = syscall(SYS_mmap, NULL, spare_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
    if (spare == -1) return;

    long* copy = (long*)((spare + HUGE_PAGE - 1) & -(long)HUGE_PAGE);
    if (room == HUGE_PAGE) syscall(SYS_madvise, copy, room, MADV_HUGEPAGE);
    for (size_t at = 0; at < size / sizeof(long); at++) copy[at] = ((volatile long*)start)[at];

    if (syscall(SYS_mprotect, copy, room, protection) == 0) {
        syscall(SYS_mremap, copy, room, room, MREMAP_MAYMOVE | MREMAP_FIXED, start);
    }
    syscall(SYS_munmap, spare, spare_size);
}

// A fork inherits the page tables of plain memory, but must fault in anew each page of a file. For the
// program's code and constants, that would take a third of a small case's time.
static void copy_read_only_segments(void) {
    const ElfW(Ehdr)* file = &__ehdr_start;
    if (!file) return;

    const ElfW(Phdr)* segments = (const void*)((const char*)file + file->e_phoff);
    uintptr_t base = file->e_type == ET_DYN ? (uintptr_t)file : 0;
    uintptr_t within_page = __getpagesize() - 1;

    for (const ElfW(Phdr)* segment = segments; segment < segments + file->e_phnum; segment++) {
        int is_read_only = segment->p_type == PT_LOAD && (segment->p_flags & (PF_R | PF_W)) == PF_R;
        if (!is_read_only || segment->p_memsz > HUGE_PAGE) continue;

        uintptr_t start = (base + segment->p_vaddr) & ~within_page;
        uintptr_t end = (base + segment->p_vaddr + segment->p_memsz + within_page) & ~within_page;
        int protection = segment->p_flags & PF_X ? PROT_READ | PROT_EXEC : PROT_READ;

        // Where the linker has left room for it, one huge page spares a fork hundreds of entries.
        int fills_huge_page = segment->p_align >= HUGE_PAGE && start % HUGE_PAGE == 0 && end - start > HUGE_PAGE / 4;
        replace_with_copy(start, end - start, fills_huge_page ? HUGE_PAGE : end - start, protection);
    }
}

static void report(enum Status status, uint64_t argument, uint64_t micros, uint64_t peak_kib) {
    uint64_t words[] = {status, argument, micros, peak_kib};
    if (syscall(SYS_write, CONTROL, words, sizeof words) != sizeof words) syscall(SYS_exit_group, 0);
}

// The judge, the server and the fork take turns. Left to the scheduler, they often settle on different
// processors, each of which must then be woken, and that costs a third of the speed.
static void follow_judge(uint64_t processor) {
    static uint64_t current = UINT64_MAX;
    if (processor == current || !CPU_ISSET(processor, &all_processors)) return;
    current = processor;

    static cpu_set_t only;
    CPU_SET(processor, &only);
    is_pinned |= syscall(SYS_sched_setaffinity, 0, sizeof only, &only) == 0;
    CPU_CLR(processor, &only);
}

// Waits for a request, and exits if the judge has hung up. Its descriptors arrive under the lowest
// numbers that are free, which are those of the standard input and output.
static void receive_streams(void) {
    syscall(SYS_close, STDIN_FILENO);
    syscall(SYS_close, STDOUT_FILENO);

    uint64_t request[4];
    struct iovec part = {request, sizeof request};
    _Alignas(struct cmsghdr) char descriptors[CMSG_SPACE(2 * sizeof(int))];
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = descriptors, .msg_controllen = sizeof descriptors};
    if (syscall(SYS_recvmsg, CONTROL, &message, 0) != sizeof request) syscall(SYS_exit_group, 0);
    follow_judge(request[0]);
}

static uint64_t micros(struct timeval time) { return time.tv_sec * UINT64_C(1000000) + time.tv_usec; }

static void report_end_of(pid_t child) {
    int status;
    struct rusage usage;
    if (child > 0 && syscall(SYS_wait4, child, &status, 0, &usage) == child) {
        report(ENDED, status, micros(usage.ru_utime) + micros(usage.ru_stime), usage.ru_maxrss);
    } else {
        report(NOT_STARTED, errno, 0, 0);
    }
}

// Programs seed their random numbers with an address, like that of `new char`. The C library may have
// freed small blocks as it started, which lie below the gap and must be used up.
static void move_heap(void) {
    enum { MOST_FREED = 64 };
    uintptr_t gap = (uintptr_t)__libc_malloc(ALIGNMENT * (2 + places.heap % PLACES));
    for (int taken = 0; taken < MOST_FREED; taken++) {
        if ((uintptr_t)__libc_malloc(1) > gap) return;
    }
}

// Gives a fork what a program that has just been started has.
static void become_fresh(int is_announced) {
    syscall(SYS_setpgid, 0, 0);
    if (is_announced) report(STARTED, syscall(SYS_getpid), 0, 0);
    syscall(SYS_close, CONTROL);
    if (is_pinned) syscall(SYS_sched_setaffinity, 0, sizeof all_processors, &all_processors);

    if (__libc_malloc) move_heap();
    errno = 0;
}

// Returns only in a fork, or in a program that was not asked to serve.
static void fork_for_each_request(int argc, char** argv, char** environment) {
    (void)argc, (void)argv;
    if (!take_entry(environment, REQUEST_TO_SERVE)) return;
    int announces_forks = take_entry(environment, REQUEST_TO_ANNOUNCE);

    syscall(SYS_close, INPUTS);
    syscall(SYS_close, ANSWERS);
    syscall(SYS_sched_getaffinity, 0, sizeof all_processors, &all_processors);
    make_streams();
    copy_read_only_segments();
    report(READY, syscall(SYS_getpid), 0, 0);

    // It is a local variable, since each page that the server writes after a fork costs it a fault.
    uint64_t chance = 0;
    syscall(SYS_getrandom, &chance, sizeof chance, 0);

    for (;;) {
        // The forks share one standard error, which the last may have made non-blocking.
        syscall(SYS_fcntl, STDERR_FILENO, F_SETFL, 0);
        chance = chance * UINT64_C(6364136223846793005) + 1;
        receive_streams();

        pid_t child = _Fork();
        if (child == 0) break;
        report_end_of(child);
    }

    places.heap = chance >> 48;
    places.stack = chance >> 32;
    become_fresh(announces_forks);
}

__attribute__((section(".preinit_array"), used)) static void (*const FIRST)(int, char**, char**) =
    fork_for_each_request;

// A local variable that is never initialised should show as the bug that it is. On a stack that nothing
// has used, it would be a convenient zero.
__attribute__((noinline)) static void litter_stack(void) {
    volatile uintptr_t words[LITTERED_STACK / sizeof(uintptr_t)];
    for (size_t at = 0; at < sizeof words / sizeof *words; at++) words[at] = (uintptr_t)0x00007f5a5a5a5a5a;
}

int __real_main(int, char**, char**);

// The linker puts this in the place of `main`, which then finds the same stack wherever that is.
int __wrap_main(int argc, char** argv, char** environment) {
    void* gap = __builtin_alloca(USED_STACK + ALIGNMENT * (places.stack % PLACES));
    litter_stack();
    int code = __real_main(argc, argv, environment);

    // Or the compiler would leave out the gap.
    __asm__ volatile("" : : "r"(gap));
    return code;
}
