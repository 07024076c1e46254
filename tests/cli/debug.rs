//! `gavel debug`, with real debuggers.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Outcome, Running, Workspace};

/// Its variants are wrong on the second case alone.
fn function() -> Workspace {
    let case = |list, k, sum| {
        format!("[[case]]\ninput = {{ nums = {list}, k = {k} }}\nexpected = {sum}\n")
    };
    Workspace::with(&format!(
        "signature = 'fn add_to(nums: Vec<i32>, k: i32) -> i32'\n{}{}",
        case("[1]", 0, 1),
        case("[4, 5]", 77, 81)
    ))
}

fn program(head: &str) -> Workspace {
    Workspace::with(&format!(
        "{head}\n[[case]]\ninput = '0'\nexpected = '0'\n[[case]]\ninput = '77'\nexpected = '154'"
    ))
}

fn class() -> Workspace {
    Workspace::with(
        "signature = 'impl Tally { fn new(start: i32) -> Self; fn add(&mut self, k: i32) -> i32; }'\n\
         [[case]]\ninput = { calls = ['Tally', 'add'], args = [[5], [77]] }\nexpected = '[null, 82]'",
    )
}

fn gdb(workspace: &Workspace, arguments: &str, steps: &[&str]) -> Outcome {
    let steps: Vec<&str> = steps.iter().flat_map(|step| ["-ex", step]).collect();
    workspace.run_with(&format!("debug {arguments} -- -batch -nx"), &steps).code(0)
}

fn pdb(workspace: &Workspace, arguments: &str, steps: &[&str]) -> Outcome {
    let script = workspace.file("steps", steps.join("\n") + "\n").path("steps");
    Outcome::of(
        workspace
            .command(&format!("debug {arguments}"))
            .stdin(std::fs::File::open(script).unwrap()),
    )
}

/// Waits for jdb to say `sign`, types a line, and gives what is printed until the program has ended.
pub fn type_at_prompt(workspace: &Workspace, sign: &str, line: &str) -> String {
    let mut debugger = Running::start(workspace.command("debug p").stdin(Stdio::piped()));
    debugger.until(sign);
    writeln!(debugger.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    debugger.until("The application exited")
}

#[test]
fn gdb_stops_in_a_rust_function_on_the_first_failing_case() {
    needs!("gdb");
    let workspace = function();
    workspace.variant("site.rs", "impl Solution {\n  pub fn add_to(nums: Vec<i32>, k: i32) -> i32 {\n    fn helper() {\n      print!(\"\");\n    }\n    nums[0]\n  }\n}");
    workspace.variant(
        "solver.rs",
        "struct S;\nimpl gavel::Solver for S {\n  type Input = (Vec<i32>, i32);\n  type Output = i32;\n  fn solve((nums, k): Self::Input) -> i32 {\n    nums[k as usize]\n  }\n}",
    );

    gdb(&workspace, "p -s site", &["print k"])
        .says("$1 = 77")
        .says("6\t    nums[0]")
        .says("{4, 5}")
        .warns("expected: 81");
    gdb(&workspace, "solutions/p/solver.rs", &["print k", "continue", "backtrace"])
        .says("$1 = 77")
        .says("solver.rs:6\n#");
    gdb(&workspace, "p -s site -c 1", &["print k"]).says("$1 = 0");
    gdb(&workspace, "p -s site --input nums=[1],k=9", &["print k"]).says("$1 = 9");
}

#[test]
fn gdb_gives_a_rust_program_its_case() {
    needs!("gdb", "cc");
    let workspace = program("");
    workspace.variant("a.rs", "fn main() {\n  let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n  println!(\"{n}\");\n}");
    gdb(&workspace, "p", &["advance 3", "print n"]).says("$1 = 77");
}

#[test]
fn gdb_stops_in_cpp_functions_classes_and_programs() {
    needs!("gdb", "g++");
    let workspace = function();
    workspace.variant("a.cpp", "class Solution {\npublic:\n  int addTo(vector<int>& nums, int k) {\n    return nums[0];\n  }\n};");
    gdb(&workspace, "p", &["print k"]).says("$1 = 77").says("4\t    return nums[0];");

    let workspace = class();
    workspace.variant(
        "a.cpp",
        "struct Tally {\n  Tally(int start) {\n  }\n  int add(int k) {\n    return k;\n  }\n};",
    );
    gdb(&workspace, "p", &["print start", "continue", "print k"]).says("$1 = 5").says("$2 = 77");

    let workspace = program("input_file = 'x.in'");
    workspace.variant("a.cpp", "#pragma GCC optimize(\"O3\")\n#include <fstream>\n#include <iostream>\nint main() {\n  int n; std::ifstream(\"x.in\") >> n;\n  std::cout << n;\n}");
    gdb(&workspace, "p", &["next", "print n"]).says("$1 = 77");
}

#[test]
fn pdb_stops_in_python_functions_classes_and_programs() {
    needs!("python3");
    let workspace = function();
    workspace.variant(
        "a.py",
        "class Solution:\n    def addTo(self, nums: List[int], k):\n        return nums[0]",
    );
    pdb(&workspace, "p", &["p k * 2", "continue"])
        .code(0)
        .says("nums = [4, 5]")
        .says("154")
        .says("-> return nums[0]");

    let workspace = class();
    workspace.variant("a.py", "class Tally:\n    def __init__(self, start):\n        pass\n    def add(self, k):\n        return k // 0");
    pdb(&workspace, "p", &["p start * 3", "continue", "p k * 2"])
        .says("15")
        .says("154")
        .warns("ZeroDivisionError");

    let workspace = program("");
    workspace.variant("a.py", "n = int(input())\nprint(n)");
    pdb(&workspace, "p", &["next", "p n * 3", "continue"]).code(0).says("231");
}

#[test]
fn a_python_breakpoint_under_run_points_to_debug() {
    needs!("python3");
    let workspace = program("");
    workspace.variant("a.py", "n = int(input())\nbreakpoint()\nprint(2 * n)");
    workspace.run("run").code(1).says("use `gavel debug`");
    pdb(&workspace, "p -c 2", &["continue", "p n * 3", "continue"]).code(0).says("231").says("154");
}

#[test]
fn print_gives_a_command_that_needs_no_gavel() {
    needs!("python3", "g++");
    let workspace = program("");
    workspace.variant("a.py", "print(int(input()) + 1)");
    workspace.variant(
        "b.cpp",
        "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n + 1 << '\\n'; }",
    );

    for name in ["a", "b"] {
        let line = workspace.run(&format!("debug p -s {name} -c 2 --print")).code(0).out;
        let words = shlex::split(&line).unwrap();
        assert_eq!(Outcome::of(workspace.tool(&words[0]).args(&words[1..])).code(0).out, "78\n");
    }
}

#[test]
fn it_says_what_keeps_it_from_starting() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace
        .function("a", "n")
        .function("b", "n")
        .run("debug p")
        .code(2)
        .warns("could be a.rs or b.rs");
    workspace
        .file("gavel.toml", "[rust]\ndebugger = 'absent'")
        .run("debug p -s a")
        .code(2)
        .warns("`absent` was not found");
    workspace.function("b", "(").run("debug p").code(1).warns("CE b.rs");
}
