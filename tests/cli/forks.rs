//! A native program runs in a fork for each case, which must be held to its limits like any process.

use crate::support::Workspace;

fn with_inputs(inputs: &[u32], tables: &str) -> Workspace {
    let case = |input: &u32| format!("[[case]]\ninput = '{input}'\nexpected = '0'\n");
    Workspace::with(&format!("{tables}\n{}", inputs.iter().map(case).collect::<String>()))
}

#[test]
fn cpp_and_rust_programs_are_forks_of_themselves() {
    needs!("g++");
    let cpp = "#include <bits/stdc++.h>
        #include <unistd.h>
        int main() {
            auto parent = \"/proc/\" + std::to_string(getppid()) + \"/exe\";
            std::cout << !std::filesystem::equivalent(parent, \"/proc/self/exe\");
        }";
    let rust = "fn main() {
        let parent = format!(\"/proc/{}/exe\", std::os::unix::process::parent_id());
        print!(\"{}\", u8::from(std::fs::read_link(parent).ok() != std::env::current_exe().ok()));
    }";

    let workspace = with_inputs(&[1, 2], "");
    workspace.variant("a.cpp", cpp).variant("b.rs", rust);
    workspace.json("run").verdicts("a.cpp", "AC AC").verdicts("b.rs", "AC AC");
}

#[test]
fn a_cpp_fork_that_fails_costs_the_next_case_nothing() {
    needs!("g++");
    let source = "#include <bits/stdc++.h>
        #include <unistd.h>
        char table[200 << 20];
        int down(volatile int depth) { volatile char frame[99]; frame[0] = 1; return down(depth + 1) + frame[0]; }
        int main() {
            volatile int n = std::getchar() - '0';
            while (n == 1) {}
            if (n == 2) std::memset(table, n, sizeof table);
            while (n == 3) std::puts(\"more\");
            if (n == 4) down(0);
            if (n == 5) std::abort();
            if (n == 6) kill(getppid(), SIGKILL), pause();
            std::cout << int(table[n]);
        }";
    let limits = "[limits]\ntime = '1s'\nmemory = '64MB'\noutput = '1MB'";

    let workspace = with_inputs(&[0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0], limits);
    let outcome = workspace.variant("a.cpp", source).json("run -j 1");
    let outcome = outcome.verdicts("a.cpp", "AC TLE AC MLE AC OLE AC MLE AC RE AC RE AC");
    assert!(outcome.results("a.cpp")[4]["memory_kib"].as_u64().unwrap() < 20_000);
}

#[test]
fn what_a_cpp_fork_does_to_its_streams_and_its_folder_is_undone() {
    needs!("g++");
    let source = "#include <bits/stdc++.h>
        #include <fcntl.h>
        #include <unistd.h>
        int main() {
            std::string input(std::istreambuf_iterator<char>(std::cin), {});
            int flags = (fcntl(0, F_GETFL) | fcntl(1, F_GETFL)) & (O_APPEND | O_NONBLOCK);
            std::cout << flags + (input.size() > 2) + std::filesystem::exists(\"left\");

            for (int stream : {0, 1}) fcntl(stream, F_SETFL, O_APPEND | O_NONBLOCK);
            if (input[0] == '1') return write(0, \"more\", 4) < 0;
            if (input[0] == '2') std::ofstream(\"left\");
        }";
    let workspace = with_inputs(&[1, 0, 2, 0], "");
    workspace.variant("a.cpp", source).json("run -j 1").verdicts("a.cpp", "AC AC AC AC");
}

#[test]
fn cpp_forks_that_seed_from_an_address_differ() {
    needs!("g++");
    let source =
        "#include <cstdio>\nint main() { char local; std::printf(\"%p %p\", new char, &local); }";
    let workspace = with_inputs(&[0; 8], "");
    let results = workspace.variant("a.cpp", source).json("run -j 1").results("a.cpp");

    for word in 0..2 {
        let address = |result: &serde_json::Value| {
            result["answer"].as_str().unwrap().split(' ').nth(word).unwrap().to_owned()
        };
        assert!(results.iter().any(|result| address(result) != address(&results[0])));
    }
}
