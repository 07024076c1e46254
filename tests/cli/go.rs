//! What is particular to Go: implicit imports, and cases that share a process only where they can.

use crate::support::{Outcome, Workspace};

#[test]
fn no_state_leaks_between_cases_unless_they_share_a_process() {
    needs!("go");
    let workspace = Workspace::numbers(&[(1, 1), (2, 1), (3, 1)], "");
    workspace
        .variant("global.go", "var (\n\tcalls int\n)\nfunc f(n int) int { calls++; return calls }");
    workspace.variant("outside.go", "func f(n int) int { defer os.Setenv(\"SEEN\", \"x\"); return len(os.Getenv(\"SEEN\")) + 1 }");

    workspace.json("run -j 1").verdicts("global.go", "AC AC AC").verdicts("outside.go", "AC AC AC");
    workspace
        .json("run -j 1 --shared-process")
        .verdicts("global.go", "AC WA WA")
        .verdicts("outside.go", "AC WA WA");
}

#[test]
fn a_failure_costs_no_other_case_its_verdict() {
    needs!("go");
    let cases = [0, 1, 0, 2, 0, 3, 0, 4, 0].map(|n| (n, 0));
    let workspace = Workspace::numbers(&cases, "[limits]\ntime = 1\nmemory = '64MB'");
    let source = "func f(n int) int {
        if n == 1 { return []int{}[n] }
        for n == 2 {}
        if n == 3 { return bytes.Count(bytes.Repeat([]byte{1}, 80<<20), []byte{2}) }
        if n == 4 { return f(n) + 1 }
        return 0\n}\n";
    workspace
        .variant("stateless.go", source)
        .variant("stateful.go", format!("{source}var unused int"));

    let verdicts = "AC RE AC TLE AC MLE AC MLE AC";
    workspace
        .json("run -j 1")
        .verdicts("stateless.go", verdicts)
        .verdicts("stateful.go", verdicts)
        .says("index out of range")
        .says("at f (solutions/p/stateless.go:2)");
}

#[test]
fn recursion_goes_deep_and_garbage_is_collected() {
    needs!("go");
    let workspace = Workspace::numbers(&[(1_000_000, 1_000_000)], "[limits]\ntime = 20");
    workspace.variant("deep.go", "func f(n int) int { if n == 0 { return 0 }; return 1 + f(n-1) }");
    workspace.variant(
        "wasteful.go",
        "func f(n int) int { kept := bytes.Repeat([]byte{1}, 170*n)
            for i := 0; i < 400; i++ { kept[i] = bytes.Repeat([]byte{1}, n)[i] }
            return n * int(kept[n]) }",
    );
    workspace.json("run").verdicts("deep.go", "AC").verdicts("wasteful.go", "AC");
}

#[test]
fn packages_are_imported_as_on_the_site() {
    needs!("go");
    let workspace = Workspace::numbers(&[(2, 3)], "");
    workspace.variant("implied.go", "func f(n int) int { list := &ListNode{Val: n}; return max(list.Val, slices.Max([]int{bits.Len(7)})) }");
    workspace.variant("whole.go", "package leetcode\nimport (\n\t\"fmt\"\n\tm \"math\"\n)\nfunc f(n int) int { return int(m.Sqrt(9)) }\nfunc main() { fmt.Println(f(1)) }");
    workspace.variant("shadows.go", "type heap struct{ Top int }\ntype any int\nfunc len() int { return 3 }\nfunc f(n int) int { return heap{len()}.Top }");
    workspace.variant("misfit.go", "func f(n int) string { return \"3\" }");
    workspace.variant("draft.go", "func f(n int) int {\n\treturn m\n}");

    workspace
        .json("run")
        .verdicts("implied.go", "AC")
        .verdicts("whole.go", "AC")
        .verdicts("shadows.go", "AC")
        .verdicts("misfit.go", "CE")
        .verdicts("draft.go", "CE")
        .says("it has `func f(int) string`")
        .says("solutions/p/draft.go:2:9: undefined: m");
    workspace
        .run("bundle solutions/p/whole.go")
        .code(0)
        .omits("package")
        .omits("func main")
        .omits("warning");
}

#[test]
fn other_packages_come_from_the_workspaces_module() {
    needs!("go");
    let workspace = Workspace::numbers(&[(2, 3)], "");
    workspace.variant("a.go", "func f(n int) int { return treeset.NewWithIntComparator().Size() }");
    workspace.run("run").code(2).warns("go get github.com/emirpasic/gods");

    workspace.variant(
        "a.go",
        "import \"example.test/own/lib\"\nfunc f(n int) int { return lib.Answer }",
    );
    workspace.file("go.mod", "module example.test/own\n\ngo 1.21\n");
    for (answer, verdict) in [(3, "AC"), (4, "WA")] {
        workspace.file("lib/lib.go", format!("package lib\nconst Answer = {answer}\n"));
        workspace.json("run").verdicts("a.go", verdict);
    }
}

#[test]
fn an_old_toolchain_is_an_error_and_no_verdict() {
    let workspace = Workspace::numbers(&[(2, 3)], "");
    workspace
        .script("old", "echo go version go1.19.8 linux/amd64")
        .file("gavel.toml", "[go]\ncompiler = './old'");
    workspace.variant("a.go", "func f(n int) int { return 3 }");
    workspace.run("run").code(2).warns("needs Go 1.21 or later");
}

const DOUBLE: &str = "package main\nimport \"fmt\"\nfunc main() {\n\tvar n int\n\tfmt.Scan(&n)\n\tfmt.Println(154 / n * n)\n}\n";

#[test]
fn a_program_reads_its_input() {
    needs!("go");
    let workspace = Workspace::with(
        "[[case]]\ninput = '77'\nexpected = '154'\n[[case]]\ninput = '0'\nexpected = '0'",
    );
    workspace
        .variant("a.go", DOUBLE)
        .json("run")
        .verdicts("a.go", "AC RE")
        .says("solutions/p/a.go:6");
}

#[test]
fn stress_and_compare_take_it() {
    needs!("go");
    let workspace = Workspace::numbers(
        &[(500, 500)],
        "constraints = ['0 <= n <= 1000']\nreference = 'right.go'",
    );
    workspace
        .variant("right.go", "func f(n int) int { if n == 0 { return 0 }; return 1 + f(n-1) }");
    workspace.variant("wrong.go", "var most = 699\nfunc f(n int) int { return min(n, most) }");
    workspace.run("compare p --time 0.3s").code(0).says("in Go").omits("has no rank");
    workspace.run("stress p --seed 1").code(1).says("n = 700");
}

#[test]
fn delve_stops_at_the_entry() {
    needs!("go", "dlv");
    let delve = |workspace: &Workspace| {
        let steps = workspace.file("steps", "continue\nexit\n").path("steps");
        Outcome::of(workspace.command("debug p").stdin(std::fs::File::open(steps).unwrap()))
    };

    let workspace = Workspace::numbers(&[(77, 0)], "");
    workspace.variant("a.go", "func f(n int) int {\n\treturn n // here\n}");
    delve(&workspace).says("n = 77").says("// here");

    let workspace = Workspace::with("[[case]]\ninput = '77'\nexpected = '0'");
    delve(workspace.variant("a.go", DOUBLE)).says("main.main()").says("154\n");
}

#[test]
fn pages_that_one_case_never_touched_are_not_the_next_ones_memory() {
    needs!("go");
    let workspace = Workspace::numbers(&[(1, 1), (2, 2), (3, 3), (4, 4)], "");
    workspace.variant(
        "a.go",
        "func f(n int) int { seen := make([]bool, 1e9); seen[n] = true; return n }",
    );
    workspace.json("run -j 1").verdicts("a.go", "AC AC AC AC");
}

#[test]
fn a_closure_over_the_hidden_functions_is_called() {
    needs!("go");
    let workspace = Workspace::with(
        "signature = 'fn f(n: i32, k: Hidden<i32>) -> bool'\nhidden = 'fn is(n: i32) -> bool { n == k }'
        case = [{ input = '1, 1', expected = true }, { input = '1, 2', expected = false }]",
    );
    let source = "func solution(is func(n int) bool) func(n int) bool {\n\treturn func(n int) bool { return is(n) }\n}";
    workspace.variant("a.go", source).json("run").verdicts("a.go", "AC AC");
}

#[test]
fn a_build_constraint_is_passed_over_and_another_package_is_explained() {
    needs!("go");
    let workspace = Workspace::with("case = [{ input = '', expected = '1' }]");
    let body = "import \"fmt\"\nfunc main() { fmt.Println(1) }";
    workspace.variant("ignored.go", format!("// é\n//go:build ignore\n\npackage main\n{body}"));
    workspace.variant("other.go", format!("package other\n{body}"));

    workspace
        .json("run")
        .verdicts("ignored.go", "AC")
        .verdicts("other.go", "CE")
        .says("must start with `package main`");
}
