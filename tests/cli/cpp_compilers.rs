//! C++ is judged as its compiler, or the site's, would judge it.

use crate::support::{Outcome, Workspace};
use crate::tools::clang;

/// Right where arguments are evaluated from left to right.
const LEFT_TO_RIGHT: &str = "int f(int n) {
    vector<int> a{n, 7};
    priority_queue<pair<int, int>> pq;
    int l = 0;
    pq.emplace(a[l], l++);
    return pq.top().first;
}";
const THIS_AUTO: &str = "int f(int n) {
    auto down = [&](this auto&& self, int k) -> int { return k ? self(k - 1) + 1 : 0; };
    return down(n);
}";

fn with_no_choice(workspace: &Workspace) -> std::process::Command {
    let mut command = workspace.command("run --format json");
    command.env_remove("CXX");
    command
}

#[test]
fn functions_prefer_a_clang_that_works() {
    let Some(_) = clang() else { return };
    needs!("g++");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("order.cpp", LEFT_TO_RIGHT).variant("this.cpp", THIS_AUTO);
    Outcome::of(&mut with_no_choice(&workspace)).code(0).omits("another order");

    // A newer one that is broken is passed over.
    let claims_to_be_new =
        "case \"$*\" in *-dM*) echo '#define __clang_major__ 40';; *) exit 1;; esac";
    workspace.script("bin/clang++-40", claims_to_be_new);
    Outcome::of(with_no_choice(&workspace).env("PATH", workspace.path_with_bin())).code(0);

    // So is one that does not take the user's flags.
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.file("gavel.toml", "[cpp]\nflags = ['-fconcepts-diagnostics-depth=2']");
    Outcome::of(&mut with_no_choice(workspace.variant("a.cpp", "int f(int n) { return n; }")))
        .code(0);
}

#[test]
fn under_gcc_what_needs_clang_says_so() {
    needs!("g++");
    let workspace = Workspace::numbers(&[(1, 1)], "[expect]\norder = ['WA']");
    workspace.file("gavel.toml", "[cpp]\ncompiler = 'g++'");
    workspace.variant("order.cpp", LEFT_TO_RIGHT).variant("this.cpp", THIS_AUTO);

    // The second time is from the cache.
    for _ in 0..2 {
        let outcome =
            workspace.json("run").warns("order.cpp:5: g++ may evaluate this in another order");
        // g++ has `this auto` from version 14.
        let result = &outcome.results("this.cpp")[0];
        let explains = result["message"].as_str().unwrap().contains("LeetCode's clang does");
        assert!(result["verdict"] == "AC" || explains, "{result}");
    }
}

#[test]
fn clang_takes_linker_flags_and_its_own_library() {
    let Some(clang) = clang() else { return };
    let function = Workspace::numbers(&[(1, 1)], "");
    function.variant("a.cpp", "int f(int n) { assert(n); return *set<int>{n}.begin(); }");
    let program = Workspace::with("[[case]]\ninput = ''\nexpected = '1'");
    program.variant(
        "a.cpp",
        "#include <bits/stdc++.h>\nint main() { std::cout << std::set{1}.size(); }",
    );

    for flags in ["['-Wl,-z,stack-size=8388608', '-L.']", "['-stdlib=libc++']"] {
        for workspace in [&function, &program] {
            workspace.file("gavel.toml", format!("[cpp]\ncompiler = '{clang}'\nflags = {flags}"));
            workspace.json("run").code(0).verdicts("a.cpp", "AC");
        }
    }
}

#[test]
fn flags_that_only_clang_takes_leave_a_ce_a_ce() {
    let Some(_) = clang() else { return };
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.file("gavel.toml", "[cpp]\nflags = ['-stdlib=libc++']");
    workspace.variant("a.cpp", "int f(int n) { return m; }");
    Outcome::of(&mut with_no_choice(&workspace)).code(1).verdicts("a.cpp", "CE");
}

#[test]
fn ill_formed_code_is_ce_and_warnings_do_not_hide_why() {
    needs!("g++");
    let source = "int g() {}\nint f(int n) { int v[] = {6e0}; return v[0] - 5; }";
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace
        .variant("a.cpp", source)
        .json("run")
        .verdicts("a.cpp", "CE")
        .says("narrow")
        .omits("warning");

    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = ''");
    workspace.variant("a.cpp", format!("{source}\nint main() {{}}"));
    workspace.json("run").verdicts("a.cpp", "CE").says("a.cpp:2").omits("warning");
}

#[test]
fn a_solutions_names_and_macros_are_its_own() {
    needs!("g++");
    let workspace = Workspace::with(
        "signature = 'fn f(v: Vec<i64>) -> Vec<i64>'\n[[case]]\ninput.v = [1]\nexpected = [1]",
    );
    let macros =
        "#define i64 long long\n#define Vec vector\n#define take 1\n#define give 2\n#define move 3";
    workspace.variant("macros.cpp", format!("{macros}\nVec<i64> f(Vec<i64>& v) {{ return v; }}"));
    let globals = "int gavel, GavelCase, entry;";
    workspace.variant(
        "globals.cpp",
        format!("{globals}\nvector<long long> f(vector<long long> v) {{ return v; }}"),
    );
    workspace.run("run").code(0);

    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = ''");
    workspace.variant("a.cpp", format!("#include <bits/stdc++.h>\n{globals}\nint main() {{}}"));
    workspace.run("run").code(0);
}

#[test]
fn the_users_warnings_are_for_the_users_code() {
    needs!("g++");
    let workspace = Workspace::with(
        "signature = 'fn f(head: Option<Box<ListNode>>) -> i32'\n[[case]]\ninput.head = [1]\nexpected = 1",
    );
    let flags = "['-Wall', '-Wextra', '-Wshadow', '-Wconversion', '-pedantic', '-Werror']";
    workspace.file("gavel.toml", format!("[cpp]\nflags = {flags}"));
    workspace.variant("clean.cpp", "int f(ListNode* head) { return head->val; }\nint main() {}");
    workspace.variant("sloppy.cpp", "int f(ListNode* head) { int unused; return head->val; }");
    workspace.json("run").verdicts("clean.cpp", "AC").verdicts("sloppy.cpp", "CE");
}

#[test]
fn after_a_failure_a_checked_build_names_the_line() {
    needs!("g++");
    let workspace = Workspace::numbers(&[(3, 2_000_000_000)], "");
    let variants = [
        (
            "sum",
            "int a = n * 500000000, b = a + 1000000000 * (n - 3) + 600000000;\nint s = a + b;\nreturn s / 2;",
            "overflows at solutions/p/sum.cpp:3",
        ),
        ("index", "vector<int> a(n);\nreturn a[n];", "fails at solutions/p/index.cpp:3"),
        ("throws", "vector<int> a(n);\nreturn a.at(n);", "fails at solutions/p/throws.cpp:3"),
        (
            "library",
            "vector<int> a(n, 1000000000);\nreturn accumulate(a.begin(), a.end(), 0);",
            "overflows at solutions/p/library.cpp:3",
        ),
    ];
    for (name, body, hint) in variants {
        workspace.variant(&format!("{name}.cpp"), format!("int f(int n) {{\n{body}\n}}"));
        workspace.run(&format!("run -s {name}")).code(1).says(hint);
    }
    workspace
        .run("run -s index --checked")
        .says("fails at solutions/p/index.cpp:3")
        .says("an index is out of range");

    // One that is merely wrong gets no such hint.
    workspace.variant("wrong.cpp", "int f(int n) { return n; }");
    workspace.run("run -s wrong").code(1).omits("checked build");

    let workspace = Workspace::with("[[case]]\ninput = '9'\nexpected = 'x'");
    workspace.variant("a.c", "#include <stdio.h>\nint a[4], n;\nint main() { scanf(\"%d\", &n);\nprintf(\"%d\", a[n]); }");
    workspace.run("run").code(1).says("fails at solutions/p/a.c:4");
}
