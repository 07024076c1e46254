//! What is particular to Java: one virtual machine for many cases, and its share of time and memory.

use crate::support::{Outcome, Workspace};

fn function(body: &str, members: &str) -> String {
    format!("class Solution {{\n{members}\npublic int f(int n) {{\n{body}\n}}\n}}\n")
}

fn program(class: &str, body: &str) -> String {
    format!(
        "package my.own;\nimport java.util.*;\nclass Helper {{}}\npublic class {class} {{
        static int depth(int n) {{ return n == 0 ? 0 : 1 + depth(n - 1); }}
        public static void main(String[] args) throws Exception {{\nint n = new Scanner(System.in).nextInt();\n{body}\n}}\n}}\n"
    )
}

#[test]
fn no_state_leaks_between_cases_unless_they_share_a_process() {
    needs!("javac");
    let workspace = Workspace::numbers(&[(1, 1), (2, 1), (3, 1)], "");
    workspace.variant(
        "field.java",
        function("return ++Inner.calls;", "static class Inner { static int calls; }"),
    );
    workspace.variant(
        "property.java",
        function("return System.setProperty(\"seen\", \"\") == null ? 1 : 2;", ""),
    );
    workspace.variant(
        "closes.java",
        function(
            "System.out.print(n); System.out.close(); return System.out.checkError() ? 0 : 1;",
            "",
        ),
    );

    let all = "AC AC AC";
    workspace
        .json("run -j 1")
        .verdicts("field.java", all)
        .verdicts("property.java", all)
        .verdicts("closes.java", all);
    workspace
        .json("run -j 1 --shared-process")
        .verdicts("field.java", "AC WA WA")
        .verdicts("property.java", "AC WA WA");
}

#[test]
fn a_failure_costs_no_other_case_its_verdict() {
    needs!("javac");
    let cases = [0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0].map(|n| (n, 0));
    let workspace = Workspace::numbers(&cases, "[limits]\ntime = 2\nmemory = '32MB'");
    let body = "if (n == 1) return (new int[0])[n];
        while (n == 2) {}
        if (n == 3) System.exit(7);
        if (n == 4) return new long[1 << 24].length;
        return n == 5 ? f(n) + 1 : 0;";
    workspace.variant("a.java", function(body, ""));

    workspace
        .json("run -j 1")
        .verdicts("a.java", "AC RE AC TLE AC RE AC MLE AC MLE AC")
        .says("ArrayIndexOutOfBoundsException")
        .says("Solution.f(solutions/p/a.java:4)")
        .says("code 7")
        .omits("gavel.Worker");
}

#[test]
fn garbage_and_the_runtime_are_no_memory_of_the_solution() {
    needs!("javac");
    let work = "long[] kept = new long[3_500_000]; Arrays.fill(kept, 1); long sum = 0;
        for (int i = 0; i < 300; i++) { long[] waste = new long[n]; sum += waste.length + kept[i]; }";
    let limits = "[limits]\ntime = 20\nmemory = '32MB'";

    let workspace = Workspace::numbers(&[(100_000, 1), (100_000, 1)], limits);
    workspace.variant("a.java", function(&format!("{work} return sum > 0 ? 1 : 0;"), ""));
    workspace.json("run").verdicts("a.java", "AC AC");

    let workspace =
        Workspace::with(&format!("{limits}\n[[case]]\ninput = '100000'\nexpected = 'true'"));
    workspace.variant("a.java", program("Main", &format!("{work} System.out.println(sum > 0);")));
    workspace
        .variant("hog.java", program("Main", "System.out.println(new long[60 * n].length > 0);"));
    workspace.json("run").verdicts("a.java", "AC").verdicts("hog.java", "MLE");
}

#[test]
fn recursion_goes_deep() {
    needs!("javac");
    let workspace = Workspace::numbers(&[(1_000_000, 1_000_000)], "[limits]\ntime = 20");
    workspace.variant("a.java", function("return n == 0 ? 0 : 1 + f(n - 1);", ""));
    workspace.json("run").verdicts("a.java", "AC");
}

#[test]
fn a_program_may_have_a_class_of_any_name() {
    needs!("javac");
    let workspace =
        Workspace::with("[limits]\ntime = 20\n[[case]]\ninput = '1000000'\nexpected = '1000000'");
    workspace.variant("deep-one.java", program("Anything", "System.out.println(depth(n));"));
    workspace
        .variant("threaded.java", program("B", "new Thread(() -> System.out.println(n)).start();"));
    workspace
        .variant("throws.java", program("C", "System.out.println(n); throw new Error(\"oh\");"));
    workspace.variant("draft.java", program("D", "nope"));
    workspace.variant("mainless.java", "class E {}");

    workspace
        .json("run")
        .verdicts("deep-one.java", "AC")
        .verdicts("threaded.java", "AC")
        .verdicts("throws.java", "RE")
        .verdicts("draft.java", "CE")
        .verdicts("mainless.java", "CE")
        .says("java.lang.Error: oh")
        .says("solutions/p/draft.java:8")
        .says("no class with a `public static void main");
    workspace
        .run("bundle solutions/p/threaded.java")
        .code(0)
        .omits("package")
        .warns("the bundle has `B`");
}

#[test]
fn the_sites_names_are_there_and_a_misfit_is_explained() {
    needs!("javac");
    let workspace = Workspace::numbers(&[(2, 3)], "");
    let uses = "Pair<Integer, BigInteger> pair = new Pair<>(n, BigInteger.ONE);
        return IntStream.of(pair.getKey(), new TreeNode(pair.getValue().intValue()).val).sum();";
    workspace.variant("site.java", function(uses, "private int f(String overload) { return 0; }"));
    workspace.variant(
        "own.java",
        function("return new ListNode().size + n;", "") + "class ListNode { int size = 1; }",
    );
    workspace.variant("misfit.java", "class Solution { public String f(int n) { return \"3\"; } }");
    workspace.variant("private.java", "class Solution { private int f(int n) { return 3; } }");
    workspace.variant("draft.java", "class Solution { int f(int n) { return m; } }");

    workspace
        .json("run")
        .verdicts("site.java", "AC")
        .verdicts("own.java", "AC")
        .verdicts("misfit.java", "CE")
        .verdicts("private.java", "CE")
        .verdicts("draft.java", "CE")
        .says("it has `String f(int)`")
        .says("has private access")
        .says("solutions/p/draft.java:1")
        .omits("import java")
        .omits("GavelEntry");
}

#[test]
fn compare_warms_the_jit_and_finds_a_cache() {
    needs!("javac");
    let workspace = Workspace::numbers(&[(20_000, 0)], "");
    let work = "long x = n; for (int i = 0; i < n; i++) x = x * 31 % 1_000_003; int answer = x < 0 ? 1 : 0;";
    workspace.variant("plain.java", function(&format!("{work} return answer;"), ""));
    let cached = format!(
        "if (seen.containsKey(n)) return seen.get(n); {work} seen.put(n, answer); return answer;"
    );
    workspace.variant(
        "cached.java",
        function(&cached, "static final Map<Integer, Integer> seen = new HashMap<>();"),
    );

    workspace
        .run("compare p --time 0.5s")
        .says("Java was timed after its JIT had been warmed up")
        .warns("cached.java has no rank")
        .omits("plain.java has no rank");
}

#[test]
fn stress_shrinks_what_breaks_a_variant() {
    needs!("javac");
    let workspace =
        Workspace::numbers(&[(1, 1)], "constraints = ['0 <= n <= 1000']\nreference = 'right.java'");
    workspace.variant("right.java", function("return n;", ""));
    workspace.variant("wrong.java", function("return n < 700 ? n : n / (n - n);", ""));
    workspace.run("stress p --seed 1").code(1).says("n = 700");
}

#[test]
fn jdb_stops_at_the_entry() {
    needs!("jdb");
    let workspace = Workspace::numbers(&[(77, 0)], "");
    workspace.variant("a.java", function("return n;", "int f() { return 0; }"));
    crate::debug::type_at_prompt(&workspace, "Method arguments:\nn = 77", "cont");

    let workspace = Workspace::with("[[case]]\ninput = '77'\nexpected = '0'");
    workspace.variant("a.java", program("Any", "System.out.println(2 * n);"));
    assert!(crate::debug::type_at_prompt(&workspace, "Local variables:", "cont").contains("154"));

    let line = workspace.run("debug p --print").code(0).out;
    Outcome::of(workspace.tool("sh").args(["-c", &line])).says("154");
}

#[test]
fn main_may_be_inherited() {
    needs!("javac");
    let workspace = Workspace::with("case = [{ input = '', expected = '1' }]");
    let base = "class Base { public static void main(String[] a) { System.out.println(1); } }";
    workspace.variant("a.java", format!("{base}\npublic class Main extends Base {{}}"));
    workspace.json("run").verdicts("a.java", "AC");
}
