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
