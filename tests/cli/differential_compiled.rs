//! Rust, C and C++ give the same output and ending under gavel as when built and run plainly.
//!
//! Each program of the corpus is run on several inputs in a row, so that what one case leaves
//! behind would show in the next.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::Workspace;
use crate::tools::cxx;

const INPUTS: [i64; 4] = [1, 2, 3, 4];

/// What comes of one input. A program that fails has only its ending compared.
#[derive(Debug, PartialEq)]
enum Behaviour {
    Answered { answer: String, prints: String },
    Failed,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Function,
    /// Its constructor takes the input, and its one method gives the answer.
    Class,
    Program,
}

const CPP_FUNCTIONS: &[&str] = &[
    // Static initialisers: their clock, their state, their prints and their process.
    "auto start = std::chrono::steady_clock::now();
     int f(int n) {
         int rounds = 0;
         while (std::chrono::steady_clock::now() - start < std::chrono::milliseconds(200)) rounds = 1;
         return n * rounds;
     }",
    "int calls = (std::cout << \"start\\n\", std::srand(7), 0);
     int own = getpid();
     thread_local int more = 10;
     int f(int n) { static int seen; return ++calls + ++more + (seen += n) + std::rand() % 99 + (own == getpid()); }",
    "std::promise<int> question;
     auto answer = std::async(std::launch::async, [] { return 2 * question.get_future().get(); });
     int f(int n) { question.set_value(n); return answer.get(); }",
    "int fast = (std::ios::sync_with_stdio(false), std::cin.tie(nullptr), 0);
     int f(int n) { std::cout << n; return n; }",
    // The end of the program.
    "struct Last { ~Last() { std::puts(\"destroyed\"); } } last;
     int f(int n) { std::atexit([] { std::puts(\"at exit\"); }); std::printf(\"%d \", n); return n; }",
    "struct Last { int n; ~Last() { if (n == 2) std::abort(); } } last;
     std::thread never_joined;
     int f(int n) { if (n == 3) never_joined = std::thread([] {}); return last.n = n; }",
    // Failures.
    "int f(int n) {
         if (n == 1) throw n;
         if (n == 2) std::thread([] { throw std::runtime_error(\"elsewhere\"); }).join();
         if (n == 3) std::exit(3);
         try { std::vector<int>().at(n); } catch (const std::out_of_range&) { return -1; }
         return n;
     }",
    "int broken = (throw std::runtime_error(\"at the start\"), 0);\nint f(int n) { return n; }",
];

const CPP_CLASS: &str = "struct Counter {
    inline static int made = (std::puts(\"start\"), 0);
    int n;
    Counter(int n) : n(n) { made++; }
    int get() { return 10 * n + made; }
};";

const CPP_PROGRAM: &str = "#include <bits/stdc++.h>
    struct Last { ~Last() { std::cout << \"destroyed\"; } } last;
    int main() {
        int n;
        std::cin >> n;
        std::cout << std::filesystem::path(\"a/b\").filename() << __LINE__ << ' ' << n;
        if (n == 2) throw n;
        return n == 3;
    }";

/// What a fork of a static program could get wrong.
const CPP_FORKED_PROGRAMS: &[&str] = &[
    // Initialisers run for each case, and may read its input.
    "#include <bits/stdc++.h>
     #include <unistd.h>
     int fast = (std::ios::sync_with_stdio(false), std::cin.tie(nullptr), 0);
     int n = [] { int n; std::cin >> n; return n; }();
     int own = getpid(), calls;
     thread_local int more = 10;
     int main() { std::cout << n << ++calls << ++more << (own == getpid()) << std::rand() << errno; }",
    // Globals that have the names of the library's functions.
    "extern \"C\" int printf(const char*, ...), scanf(const char*, ...);
     int read[9], write, fork, close, wait, syscall, qsort, open, link, time;
     int main() { scanf(\"%d\", read); printf(\"%d\", read[0] + ++write + ++fork + ++syscall + ++qsort); }",
    "#include <cstdio>
     char arena[1 << 20]; unsigned long used;
     void* operator new(unsigned long size) { return arena + (used += size + 16 & ~15ul) - (size + 16 & ~15ul); }
     void operator delete(void*) noexcept {}
     int main() { int* n = new int; std::scanf(\"%d\", n); std::printf(\"%d %d\", *n, (char*)n >= arena); }",
    // Threads, other processes, and the streams as files.
    "#include <bits/stdc++.h>
     int main() {
         int n;
         std::thread([&] { std::cin >> n; }).join();
         std::cout << std::async(std::launch::async, [&] { return 2 * n; }).get() << std::flush;
         return std::system(\"echo child; test -z \\\"$GAVEL_FORK_SERVER\\\"\") != 0;
     }",
    "#include <bits/stdc++.h>
     #include <fcntl.h>
     int main(int argc, char**) {
         int n = std::getchar();
         cpu_set_t processors;
         sched_getaffinity(0, sizeof processors, &processors);
         std::printf(\"%d \", CPU_COUNT(&processors));
         std::printf(\"%d %d %d %d\", n, argc, std::getchar(), fcntl(3, F_GETFD));
         std::fclose(stdout);
         std::fclose(stderr);
         if (n == '2') std::raise(SIGPIPE);
         if (n == '3') std::_Exit(0);
     }",
];

const C_PROGRAM: &str = "#include <stdio.h>
    #include <stdlib.h>
    void last(void) { puts(\"at exit\"); }
    int main(void) {
        int n;
        if (scanf(\"%d\", &n) != 1 || n == 2) abort();
        atexit(last);
        printf(\"%d %d\", rand(), getchar());
        return n == 3;
    }";

const RUST_FUNCTIONS: &[&str] = &[
    "use std::sync::{LazyLock, atomic::{AtomicI32, Ordering}};
     static CALLS: AtomicI32 = AtomicI32::new(0);
     static OWN: LazyLock<u32> = LazyLock::new(std::process::id);
     pub fn f(n: i32) -> i32 {
         print!(\"no line end\");
         CALLS.fetch_add(n, Ordering::Relaxed) + i32::from(*OWN == std::process::id())
     }",
    "struct Last;
     impl Drop for Last { fn drop(&mut self) { println!(\"dropped\") } }
     thread_local!(static LAST: Last = const { Last });
     pub fn f(n: i32) -> i32 { LAST.with(|_| n.wrapping_mul(i32::MAX)) }",
    "pub fn f(n: i32) -> i32 {
         match n {
             1 => panic!(\"here\"),
             2 => i32::from(std::thread::spawn(|| panic!(\"there\")).join().is_err()),
             3 => std::process::exit(3),
             _ => std::panic::catch_unwind(|| [0][std::hint::black_box(n as usize)]).unwrap_or(-1),
         }
     }",
];

const RUST_CLASS: &str =
    "thread_local!(static MADE: std::cell::Cell<i32> = const { std::cell::Cell::new(0) });
    struct Counter(i32);
    impl Counter {
        fn new(n: i32) -> Self { MADE.set(MADE.get() + 1); Self(n) }
        fn get(&mut self) -> i32 { println!(\"asked\"); 10 * self.0 + MADE.get() }
    }";

const RUST_PROGRAM: &str = "use std::{cell::RefCell, io::{BufWriter, Stdout, Write, stdout}};
thread_local!(static OUT: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(stdout())));
fn main() {
    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    print!(\"{} {}\", line!(), n * i32::MAX);
    OUT.with_borrow_mut(|out| write!(out, \" flushed when it is dropped\").unwrap());
    assert_ne!(n, 2);
    if n == 3 { std::process::exit(3) }
}";

fn manifest(kind: Kind) -> String {
    let signature = match kind {
        Kind::Function => "signature = 'fn f(n: i32) -> i32'",
        Kind::Class => {
            "signature = 'impl Counter { fn new(n: i32) -> Self; fn get(&mut self) -> i32; }'"
        }
        Kind::Program => "",
    };
    let case = |n| match kind {
        Kind::Function => format!("\n[[case]]\ninput.n = {n}"),
        Kind::Class => {
            format!("\n[[case]]\ninput = {{ calls = ['Counter', 'get'], args = [[{n}], []] }}")
        }
        Kind::Program => format!("\n[[case]]\ninput = '{n}'"),
    };
    format!("{signature}{}", INPUTS.map(case).concat())
}

/// The source with a `main`, which writes a call's answer to the file `answer`.
fn plain_source(source: &str, extension: &str, kind: Kind) -> String {
    let call = match (kind, extension) {
        (Kind::Program, _) => return source.to_owned(),
        (Kind::Function, _) => "f(n)",
        (Kind::Class, "rs") => "Counter::new(n).get()",
        (Kind::Class, _) => "Counter(n).get()",
    };
    if extension == "rs" {
        let read = "std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()";
        let write = format!("std::fs::write(\"answer\", {call}.to_string()).unwrap()");
        return format!("{source}\nfn main() {{ let n = {read}; {write} }}");
    }

    let headers = ["fstream", "future", "iostream", "vector", "unistd.h"];
    let headers = headers.map(|header| format!("#include <{header}>\n")).concat();
    format!(
        "{headers}{source}\nint main() {{ int n; std::cin >> n; std::ofstream(\"answer\") << {call}; }}"
    )
}

fn run_plainly(workspace: &Workspace, kind: Kind, input: i64) -> Behaviour {
    let mut command = Command::new(workspace.path("plain"));
    command.current_dir(workspace.path("")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    // A program that dies as it starts reads nothing.
    let _ = write!(child.stdin.take().unwrap(), "{input}");

    let output = child.wait_with_output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    match kind {
        _ if output.status.into_raw() != 0 => Behaviour::Failed,
        Kind::Program => Behaviour::Answered { answer: stdout, prints: String::new() },
        _ => Behaviour::Answered { answer: workspace.read("answer"), prints: stdout },
    }
}

fn behaviour_of(result: &serde_json::Value, kind: Kind) -> Behaviour {
    if result["verdict"] == "RE" {
        return Behaviour::Failed;
    }
    assert_eq!(result["verdict"], "UNCHECKED", "{result}");

    let answer = match kind {
        Kind::Function => result["answer"].to_string(),
        Kind::Class => result["answer"][1].to_string(),
        Kind::Program => result["answer"].as_str().unwrap().to_owned(),
    };
    Behaviour::Answered { answer, prints: result["prints"].as_str().unwrap().to_owned() }
}

#[track_caller]
fn assert_alike(source: &str, extension: &str, kind: Kind) {
    let name = &format!("a.{extension}");
    // Declared failures are not looked into, which saves a checked build.
    let workspace = Workspace::with(&format!("{}\n[expect]\na = ['RE']", manifest(kind)));
    workspace.variant(name, source).file(name, plain_source(source, extension, kind));
    let compiler = match extension {
        "rs" => "rustc -O --edition 2024".to_owned(),
        "c" => "gcc".to_owned(),
        _ => format!("{} -std=c++17 -pthread", cxx()),
    };
    workspace.shell(&format!("{compiler} {name} -o plain"));

    let results = workspace.json("run -j 1 --show").results(name);
    let judged: Vec<_> = results.iter().map(|result| behaviour_of(result, kind)).collect();
    assert_eq!(judged, INPUTS.map(|input| run_plainly(&workspace, kind, input)), "{source}");
}

#[test]
fn cpp_functions_and_classes() {
    needs!("g++");
    for source in CPP_FUNCTIONS {
        assert_alike(source, "cpp", Kind::Function);
    }
    assert_alike(CPP_CLASS, "cpp", Kind::Class);
}

#[test]
fn c_and_cpp_programs() {
    needs!("g++", "gcc");
    assert_alike(CPP_PROGRAM, "cpp", Kind::Program);
    for source in CPP_FORKED_PROGRAMS {
        assert_alike(source, "cpp", Kind::Program);
    }
    assert_alike(C_PROGRAM, "c", Kind::Program);
}

#[test]
fn rust_of_every_kind() {
    for source in RUST_FUNCTIONS {
        assert_alike(source, "rs", Kind::Function);
    }
    assert_alike(RUST_CLASS, "rs", Kind::Class);
    assert_alike(RUST_PROGRAM, "rs", Kind::Program);
}
