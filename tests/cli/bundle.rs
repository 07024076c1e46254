//! `gavel bundle`

use crate::support::{Outcome, Workspace, utf16};

const SEVEN: &str = "[[case]]\ninput = ''\nexpected = '7'";

/// What the site has around a function's file, by the file's extension.
const SITE: [(&str, &str, &str); 2] = [
    (
        "rs",
        "pub struct Solution;
        pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
        type Tree = Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>;
        pub struct TreeNode { pub val: i32, pub left: Tree, pub right: Tree }\n",
        "fn main() {}",
    ),
    (
        "cpp",
        "#include <bits/stdc++.h>
        using namespace std;
        struct TreeNode { int val; TreeNode *left, *right;
            TreeNode(int x, TreeNode* l = 0, TreeNode* r = 0) : val(x), left(l), right(r) {} };\n",
        "int main() {}",
    ),
];

/// With the plain compiler, in an empty folder.
#[track_caller]
fn assert_builds(extension: &str, bundle: &str, is_function: bool) {
    let site = SITE.iter().find(|(own, ..)| *own == extension && is_function);
    let (_, before, after) = site.copied().unwrap_or_default();
    let name = format!("a.{extension}");
    let folder = Workspace::new();
    folder.file(&name, format!("{before}{bundle}\n{after}\n"));

    let command = match extension {
        "rs" => "rustc --edition 2024 --emit metadata",
        "cpp" => "g++ -std=c++20 -fsyntax-only",
        "c" => "gcc -fsyntax-only",
        _ => "python3 -m py_compile",
    };
    let (compiler, flags) = command.split_once(' ').unwrap();
    Outcome::of(folder.tool(compiler).args(flags.split(' ')).arg(name)).code(0);
}

#[test]
fn every_shipped_and_example_variant_builds_alone_and_passes_the_same_cases() {
    needs!("g++", "gcc", "python3");
    for workspace in [Workspace::copy_of(""), Workspace::copy_of("examples")] {
        for path in workspace.variants() {
            let [_, problem, name] = path.split('/').collect::<Vec<_>>()[..] else {
                panic!("{path}")
            };
            let extension = name.rsplit('.').next().unwrap();
            let bundle = workspace.run(&format!("bundle {path}")).code(0).out;
            let is_function =
                workspace.read(&format!("cases/{problem}/problem.toml")).contains("signature");
            assert_builds(extension, &bundle, is_function);

            workspace.file(&format!("out/b.{extension}"), bundle);
            let both = workspace.json(&format!("run {path} -s out/b.{extension}"));
            let verdicts = |name: &str| {
                both.results(name).iter().map(|it| it["verdict"].clone()).collect::<Vec<_>>()
            };
            assert_eq!(verdicts(name), verdicts(&format!("b.{extension}")), "{path}");
        }
    }
}

#[test]
fn a_solver_takes_the_sites_form() {
    let workspace = Workspace::with(
        "signature = 'fn keepOdd(nums: &mut Vec<i32>, root: Option<Rc<RefCell<TreeNode>>>) -> i32'\n\
         [check]\nprefix = 'nums'\n[[case]]\ninput = { nums = [1, 2, 3], root = [1] }\nexpected = [1, 3]",
    );
    workspace.variant(
        "a.rs",
        "//! Doc.\n#![allow(unused)]\nuse gavel::{Solver, TreeNode as Node};\npub struct Solution;\n\
         impl Solver for Solution {\n type Input = (Vec<i32>, Option<Rc<RefCell<Node>>>);\n type Output = Vec<i32>;\n\
         fn solve((nums, _): Self::Input) -> Vec<i32> { nums.into_iter().filter(|n| n % 2 == 1).collect() }\n}",
    );

    let outcome = workspace.run("bundle p").code(0).warns("passes 1 of 1 case");
    assert_builds(
        "rs",
        &outcome.says("pub fn keep_odd(nums: &mut Vec<i32>").omits("gavel").out,
        true,
    );
}

#[test]
fn rust_modules_and_included_files_are_put_in() {
    let workspace = Workspace::with(SEVEN);
    workspace
        .file("lib/mod.rs", "//! Doc.\npub mod deep;\ninclude!(\"two.rs\");")
        .file("lib/two.rs", "pub const TWO: usize = 2;");
    workspace
        .file("lib/deep.rs", "pub const FOUR: usize = include!(\"sum.txt\") * 2; // end")
        .file("lib/sum.txt", "1 + 1");
    workspace.variant("_text", "\"").variant(
        "a.rs",
        "#[path = \"../../lib/mod.rs\"]\nmod lib;\n#[cfg(test)]\nmod absent;\n// mod not_this;\n\
         fn main() { print!(\"{}\", lib::TWO + lib::deep::FOUR + include_str!(\"_text\").len()) }",
    );
    assert_builds(
        "rs",
        &workspace.run("bundle solutions/p/a.rs").code(0).warns("passes 1 of 1").out,
        false,
    );
}

#[test]
fn cpp_headers_are_put_in_once_wherever_a_condition_allows() {
    needs!("g++");
    let workspace = Workspace::with(SEVEN);
    workspace.file("gavel.toml", "[cpp]\nflags = ['-Ilib', '-DLOCAL']");
    workspace.file("lib/base.h", "#pragma once\nint three() { return 3; } // end");
    workspace.file(
        "lib/four.h",
        "#ifndef FOUR\n#define FOUR\n#include \"one.h\"\nint four() { return 4 * one(); }\n#endif",
    );
    workspace.file("lib/one.h", "#pragma once\nint one() { return 1; }");
    workspace.variant(
        "a.cpp",
        "#include <cstdio>\n#ifdef LOCAL\n#include \"base.h\"\n#endif\n#include <base.h>\n#include \"four.h\"\n\
         #include \"one.h\"\n#include \"four.h\"\n/*\n#include \"base.h\"\n*/\nint main() { printf(\"%d\", three() + four()); }",
    );

    workspace.run("bundle p -o out.cpp").code(0).warns("passes 1 of 1");
    let bundle = workspace.read("out.cpp");
    assert_eq!(
        ["int one()", "int four()", "int three()"].map(|part| bundle.matches(part).count()),
        [1, 1, 2]
    );
    workspace.run("bundle p -o out.cpp").code(0);
    for source in ["lib/one.h", "solutions/p/a.cpp", "gavel.toml"] {
        workspace.run(&format!("bundle p -o {source}")).code(2).warns("already exists");
    }
}

#[test]
fn python_helpers_keep_their_own_names() {
    needs!("python3");
    let workspace = Workspace::with(SEVEN);
    workspace.variant("_three.py", "N = 3\nQUOTES = '''\\n''' + \"\"\"\"\"\"\n");
    workspace
        .file("lib/kit/__init__.py", "from . import four\n")
        .file("lib/kit/four.py", utf16("import _three\r\nN = _three.N + 1\r\n"));
    workspace.variant(
        "a.py",
        "from __future__ import annotations\nimport os, sys\n\
         sys.path.append(os.path.join(os.path.dirname(__file__), '../../lib'))\n\
         import kit\nfrom _three import N\nprint(N + kit.four.N)\n",
    );

    let bundle = workspace.run("bundle p").code(0).out;
    let empty = Workspace::new();
    assert_eq!(
        Outcome::of(empty.file("a.py", bundle).tool("python3").arg("a.py")).code(0).out,
        "7\n"
    );
}

#[test]
fn it_warns_of_a_bundle_that_fails_or_needs_a_crate() {
    let workspace = Workspace::with(SEVEN);
    workspace.file(
        "gavel.toml",
        "[rust]\nflags = ['--cfg', 'local']\n[rust.crates]\nown = { path = 'own' }",
    );
    workspace
        .file("own/Cargo.toml", "[package]\nname = 'own'\nedition = '2024'")
        .file("own/src/lib.rs", "pub const N: i32 = 7;");
    workspace.variant("a.rs", "fn main() { print!(\"{}\", if cfg!(local) { own::N } else { 0 }) }");

    workspace.run("run").code(0);
    workspace
        .run("bundle p")
        .code(1)
        .says("fn main")
        .warns("the bundle fails")
        .warns("needs the crate own");
}

#[test]
fn it_warns_of_an_entry_that_the_site_would_not_find() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("a", "n").run("bundle p").code(0).warns("the site calls into `Solution`");
    workspace.variant("a.rs", "impl Solution { pub fn g(n: i32) -> i32 { n } }");
    workspace.run("bundle p").code(0).warns("the site calls `f`, and the bundle has `g`");
}
