//! What is particular to Python files in the site's form.

use std::collections::BTreeSet;

use crate::support::{Outcome, Workspace};

const ROOMY: &str = "[limits]\ntime = 30\nmemory = 2048";

#[test]
fn recursion_through_c_is_as_deep_as_memory_allows() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(10_000, 10_000), (100_000, 100_000)], ROOMY);
    let cached = "@cache\ndef down(n):\n    return n and down(n - 1) + 1\n";
    let in_a_thread = "import threading\ndef f(n):\n    threading.stack_size(512 << 20)\n    \
        thread = threading.Thread(target=down, args=[n])\n    thread.start()\n    thread.join()\n    \
        return down.cache_info().currsize - 1";
    workspace
        .variant("cached.py", format!("{cached}def f(n):\n    return down(n)"))
        .variant("in_a_thread.py", format!("{cached}{in_a_thread}"))
        .variant("mapped.py", "def f(n):\n    return n and max(map(f, [n - 1])) + 1");
    workspace.run("run").code(0).says("ok: 3 solutions");

    // Python is often built without ctypes.
    workspace.file("site/ctypes.py", "raise ImportError");
    let mut command = workspace.command("run -s cached");
    Outcome::of(command.env("PYTHONPATH", "site")).code(0);
}

#[test]
fn endless_recursion_ends_at_the_memory_limit() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "[limits]\ntime = 30\nmemory = 128");
    workspace.variant("a.py", "@cache\ndef f(n):\n    return f(n + 1)");
    workspace.json("run").verdicts("a.py", "MLE");
}

#[test]
fn chance_differs_between_cases_unless_it_is_seeded() {
    needs!("python3");
    let workspace = Workspace::with(&format!(
        "signature = 'fn f(n: i32) -> i64'\n{}",
        "[[case]]\ninput = '1'\nexpected = -1\n".repeat(4)
    ));
    let draw = "getrandbits(62)";
    let at_the_top = |set_up: &str, value: &str| format!("{set_up}\ndef f(n):\n    return {value}");
    workspace
        .variant("in_the_call.py", at_the_top("", draw))
        .variant("at_the_top.py", at_the_top(&format!("MASK = {draw}"), "MASK"))
        .variant("own_generator.py", at_the_top("dice = Random()", &format!("dice.{draw}")))
        .variant(
            "clock.py",
            at_the_top("NOW = datetime.datetime.now()", "int(NOW.timestamp() * 1e6)"),
        )
        .variant("seeded.py", at_the_top("random.seed(1)", draw));

    let outcome = workspace.json("run -j 1");
    let distinct = |name: &str| {
        let results = outcome.results(&format!("{name}.py"));
        assert!(results.iter().all(|result| result["verdict"] == "WA"), "{results:?}");
        results.iter().map(|result| result["message"].to_string()).collect::<BTreeSet<_>>().len()
    };
    let counts = ["in_the_call", "at_the_top", "own_generator", "clock", "seeded"].map(distinct);
    assert_eq!(counts, [4, 4, 4, 4, 1]);
}

#[test]
fn a_top_level_that_only_computes_is_run_once() {
    needs!("python3");
    // The hook is told of each module that is run. It is no part of what gavel reads.
    let hook = "import os, sys\n\
        def hook(event, arguments):\n    \
            if event == 'exec' and getattr(arguments[0], 'co_filename', '').endswith('/a.py'):\n        \
                with open(os.environ['RUNS'], 'a') as runs:\n            runs.write('x')\n\
        sys.addaudithook(hook)";
    let workspace = Workspace::numbers(&[(1, 1), (2, 2), (3, 3)], ROOMY);
    workspace.file("site/sitecustomize.py", hook);
    workspace.variant("_tables.py", "import os\nSQUARES = [n * n for n in range(99)]");

    let source = "import time\nfrom _tables import SQUARES\n\
        def _roots():\n    return {square: isqrt(square) for square in SQUARES}\nROOTS = _roots()\n\
        class Solution:\n    def f(self, n):\n        print(time.time(), random.random())\n        \
        return ROOTS[n * n]\n\
        if __name__ == '__main__':\n    print(Solution().f(1))\n";
    for (more, runs) in [("", "x"), ("Solution().f(1)", "xxx")] {
        workspace.variant("a.py", format!("{source}{more}")).file("runs", "");
        let mut command = workspace.command("run -j 1");
        command.env("PYTHONPATH", "site").env("RUNS", workspace.path("runs"));
        Outcome::of(&mut command).code(0);
        assert_eq!(workspace.read("runs"), runs);
    }
}

#[test]
fn an_entry_that_is_defined_twice_is_warned_of() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "constraints = ['1 <= n <= 3']");
    let class = |result| format!("class Solution:\n    def f(self, n):\n        return {result}\n");
    workspace.variant("a.py", class("0") + "\n" + &class("n")).variant("b.py", class("n"));

    // All but the first of these find the build in the cache.
    let warning = "a.py:5: `Solution` is defined on lines 1 and 5, and only the last is judged";
    for command in ["run", "run", "stress --inputs 3", "compare --time 50ms"] {
        let outcome = workspace.run(command).code(0).warns(warning);
        assert_eq!(outcome.err.matches("is defined on").count(), 1, "{}", outcome.err);
    }

    let twice = class("0") + "    def f(self, n):\n        return n";
    workspace.variant("a.py", twice).run("run").warns("`Solution.f` is defined on lines 2 and 4");
    workspace
        .variant("a.py", "def f(n): return n\n".repeat(3))
        .run("run")
        .warns("lines 1, 2 and 3");

    let overloaded = "@overload\ndef f(n): ...\ndef f(n): return n".to_owned();
    let quoted = format!("'''\n{}'''\n{}", class("0"), class("n"));
    let extended = class("n") + "class Solution(Solution): pass";
    for source in [overloaded, quoted, extended] {
        workspace.variant("a.py", source).run("run").code(0).omits("is defined on");
    }
}

#[test]
fn a_program_can_recurse_through_a_cache_as_deep_as_the_limit_that_it_sets() {
    needs!("python3");
    let start = "import functools, sys, threading
sys.setrecursionlimit(100_000)
@functools.cache
def down(n): return n and down(n - 1) + 1
def main(): print(down(int(input())))
";
    let in_thread = "threading.stack_size(128 << 20)\nthreading.Thread(target=main).start()";

    let workspace = Workspace::with("[[case]]\ninput = '10000'\nexpected = '10000'");
    workspace
        .variant("a.py", format!("{start}main()"))
        .variant("b.py", format!("{start}{in_thread}"));
    workspace.json("run").verdicts("a.py", "AC").verdicts("b.py", "AC");
}
