//! Languages whose runtimes cannot fork, beside starting a program for each case.

use crate::harness::{Lab, faster, installed, medians, overhead, time};
use crate::rivals::{function_problem, spawn_loop};

pub fn java(lab: &Lab) {
    if !installed("javac") {
        return;
    }
    let source = include_str!("programs/Square.java");
    function_problem(lab, "java", &[("a.java", source)]);
    lab.file("Square.java", source);
    time(lab.command("javac", "-d classes Square.java"), 0);

    let bare = || spawn_loop(lab, &[&["java", "-cp", "classes", "Square"]]);
    let [ours, theirs] = medians(3, [&|| time(lab.gavel("-C java run -j 2"), 0), &bare]);
    faster("512 function cases in Java", ours, ("starting `java` for each", theirs));
}

pub fn go(lab: &Lab) {
    if !installed("go") {
        return;
    }
    let source = include_str!("programs/square.go");
    let (function, _) =
        source[source.find("func canMakeSquare").unwrap()..].split_once("func main").unwrap();
    let with_global = format!("var unused int\n{function}");
    function_problem(lab, "go", &[("a.go", function), ("global.go", &with_global)]);
    lab.file("program/solutions/p/whole.go", source);
    time(lab.command("go", "build -o square-go program/solutions/p/whole.go"), 0);

    let gavel = |arguments| time(lab.gavel(arguments), 0);
    let program = lab.path("square-go").display().to_string();
    let [plain, global, whole, theirs] = medians(
        9,
        [
            &|| gavel("-C go run -j 2 -s a"),
            &|| gavel("-C go run -j 2 -s global"),
            &|| gavel("-C program run -j 2 -s whole"),
            &|| spawn_loop(lab, &[&[&program]]),
        ],
    );
    overhead("512 function cases in Go", plain, ("a bare spawn loop", theirs));
    overhead("The same with a global variable", global, ("a bare spawn loop", theirs));
    overhead("512 stdin/stdout cases in Go", whole, ("a bare spawn loop", theirs));
}
