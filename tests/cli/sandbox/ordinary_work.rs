//! What must go on working in the sandbox.

use super::scene::{Scene, attempt};
use crate::support::{Outcome, Workspace};

/// The examples have none in these two languages, so as to need fewer compilers.
const MORE_VARIANTS: [(&str, &str); 4] = [
    (
        "pair-sums/seen.java",
        "class Solution { public List<List<Integer>> pairSums(int[] nums, int target) {
            List<List<Integer>> pairs = new ArrayList<>();
            for (int a : nums) for (int b : nums) if (a < b && a + b == target) pairs.add(List.of(a, b));
            return pairs;
        } }",
    ),
    (
        "pair-sums/seen.go",
        "func pairSums(nums []int, target int) (pairs [][]int) {
            for _, a := range nums {
                if a < target-a && slices.Contains(nums, target-a) { pairs = append(pairs, []int{a, target - a}) }
            }
            return
        }",
    ),
    (
        "range-sums/sums.java",
        "public class Main { public static void main(String[] args) {
            var in = new java.util.Scanner(System.in);
            int n = in.nextInt(), q = in.nextInt();
            long[] sums = new long[n + 1];
            for (int at = 0; at < n; at++) sums[at + 1] = sums[at] + in.nextLong();
            while (q-- > 0) System.out.println(-sums[in.nextInt() - 1] + sums[in.nextInt()]);
        } }",
    ),
    (
        "range-sums/sums.go",
        "package main\nimport \"fmt\"\nfunc main() {
            var n, q, left, right int
            fmt.Scan(&n, &q)
            sums := make([]int, n+1)
            for at := 1; at <= n; at++ { fmt.Scan(&sums[at]); sums[at] += sums[at-1] }
            for ; q > 0; q-- { fmt.Scan(&left, &right); fmt.Println(sums[right] - sums[left-1]) }
        }",
    ),
];

#[test]
fn the_shipped_problems_pass() {
    needs_sandbox!();
    Workspace::starter().run("run --sandbox").code(0);
}

#[test]
fn every_example_passes_in_every_language() {
    needs_sandbox!("g++", "python3", "javac", "go");
    let workspace = Workspace::copy_of("examples");
    for (path, source) in MORE_VARIANTS {
        workspace.file(&format!("solutions/{path}"), source);
    }

    workspace.run("run --sandbox").code(0).says("ok: 26 solutions");
    workspace.run("stress undo-counter --inputs 5 --no-save --sandbox").code(0);
}

#[test]
fn java_has_temporary_files_and_its_settings_as_an_added_language_too() {
    needs_sandbox!("javac");
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '1'");
    let program = |work| {
        format!(
            "public class Main {{ public static void main(String[] a) throws Exception {{ {work}; System.out.println(1); }} }}"
        )
    };
    workspace
        .variant("a.java", program("java.io.File.createTempFile(\"abc\", null)"))
        .run("run --sandbox")
        .code(0);

    let table = "[language.java]\nsource = 'Main.java'\nbuild = ['javac', '{source}']\nrun = ['java', '-cp', '{dir}', 'Main']";
    workspace.file("gavel.toml", table).variant("a.java", program("java.util.UUID.randomUUID()"));
    workspace.run("run --sandbox").code(0);
}

#[test]
fn the_command_that_runs_a_failure_again_keeps_the_flag() {
    needs_sandbox!();
    let workspace = Workspace::numbers(&[(1, 1)], "constraints = ['0 <= n <= 3']\nreference = 'a'");
    workspace.function("a", "n").function("b", "0");
    workspace.run("run --sandbox").says("Run again: gavel run --sandbox p");
    workspace.run("stress --sandbox").says(": gavel run --sandbox p");
}

#[test]
fn a_checked_build_still_names_the_line() {
    needs_sandbox!("g++");
    let workspace = Workspace::numbers(&[(9, 1)], "");
    workspace.variant("a.cpp", "int f(int n) {\n int* a = new int[8];\n return a[n] == 12345;\n}");
    workspace.run("run --sandbox").code(1).says("it fails at solutions/p/a.cpp:3");
}

#[test]
fn gdb_and_its_program_are_confined() {
    needs_sandbox!("gcc", "gdb");
    for scene in Scene::for_each_user() {
        scene
            .workspace
            .variant("a.c", attempt(&format!("READS({})", scene.inside("cases/p/1.ans"))));
        let steps = "-- -batch -nx -ex continue";
        scene.run(&format!("debug p --sandbox {steps}")).says("argc = 2").says("\nrefused\n");
        scene.run(&format!("debug p {steps}")).says("\ndone\n");
    }
}

#[test]
fn the_other_debuggers_work_or_are_refused() {
    needs_sandbox!("gdb", "python3", "go", "dlv", "javac");
    let workspace = Workspace::numbers(&[(77, 0)], "");
    workspace.function("a", "n").variant("a.py", "def f(n):\n    return n");
    workspace.variant("a.go", "func f(n int) int {\n\treturn n\n}");
    workspace.variant("a.java", "class Solution { int f(int n) { return n; } }");

    let debug = |variant: &str, steps: &str| {
        let steps = std::fs::File::open(workspace.file("steps", steps).path("steps")).unwrap();
        Outcome::of(workspace.command(&format!("debug p --sandbox -s {variant}")).stdin(steps))
    };
    debug("a.rs", "print n + 1\n").says("$1 = 78");
    debug("a.py", "p n + 1\n").says("78");
    debug("a.go", "continue\nexit\n").says("n = 77");
    debug("a.java", "").code(2).warns("jdb reaches its program over the network");
    debug("a.rs --print", "").code(0).warns("runs it outside");
}
