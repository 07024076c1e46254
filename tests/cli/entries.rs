//! Which function is called, when none has the signature's name.

use crate::support::Workspace;

#[test]
fn the_entry_is_the_function_that_no_other_calls() {
    needs!("python3", "g++");
    let variants = [
        (
            "helper_first.rs",
            "impl Solution {
                pub fn next(n: i32) -> i32 { let answer = n + 1; /* answer(n) */ answer }
                pub fn answer(n: i32) -> i32 { Self::twice(n, 2) }
                fn twice(n: i32, by: i32) -> i32 { Self::next(n) * by }
            }",
        ),
        (
            "passed.rs",
            "fn count(n: i32) -> i32 { [n, n].into_iter().map(next).sum() }
            fn next(n: i32) -> i32 { n + [0].iter().count() as i32 }
            fn main() { count(1); }",
        ),
        (
            "recursive.py",
            "class Solution:
    def answer(self, n):
        return 2 * self.next(n)
    def next(self, n):
        'Not self.answer(n).'
        return 1 + self.next(n - 1) if n else 1
",
        ),
        (
            "redefined.py",
            "class Solution:
    def first(self, n): return 0
class Solution:
    def second(self, n): return 0
    def second(self, n): return 2 * n + 2
",
        ),
        (
            "below.cpp",
            "struct Solution { int answer(int n); int next(int n) { return n + 1; } };
            int Solution::answer(int n) { return 2 * this->next(n); }",
        ),
        (
            "inside.cpp",
            "class Solution { public:
                int next(int n) { return n + 1; } // answer(n)
                int answer(int n) { return 2 * next(n); }
            };",
        ),
    ];

    let workspace = Workspace::numbers(&[(3, 8)], "");
    for (name, source) in variants {
        workspace.variant(name, source);
    }
    variants.iter().fold(workspace.json("run"), |outcome, (name, _)| outcome.verdicts(name, "AC"));
}

#[test]
fn two_that_stand_alike_are_not_chosen_between() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.variant("apart.py", "def a(n): return n\ndef b(n): return n\n");
    workspace.variant("mutual.py", "def a(n): return n or b(n)\ndef b(n): return n or a(n)\n");
    let outcome = workspace.json("run").verdicts("apart.py", "CE").verdicts("mutual.py", "CE");
    outcome.says("`a` and `b` each take 1 parameter; name the entry `f`");
}

#[test]
fn a_guessed_name_may_be_a_helpers() {
    needs!("python3");
    let workspace = Workspace::numbers(&[(3, 8)], "guessed = true");
    workspace.variant("a.py", "def f(n): return n + 1\ndef answer(n): return 2 * f(n)\n");
    workspace.variant("b.py", "def f(n, k): return n + k\ndef answer(n): return 2 * f(n, 1)\n");
    workspace.run("run").code(0);
}
