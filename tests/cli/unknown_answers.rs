//! What is claimed, and what is saved, where a case has no `expected`.

use serde_json::json;

use crate::contest::CAT;
use crate::support::Workspace;

const NUMBERS: &str = r#"
fn numbers(argument: usize) -> Vec<i64> {
    let text = std::fs::read_to_string(std::env::args().nth(argument).unwrap()).unwrap();
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
fn adds_up(argument: usize) -> bool {
    numbers(argument).iter().sum::<i64>() == numbers(1)[0]
}"#;

/// The answer is any two numbers that add up to n. `first` is what the checker does before it
/// looks at that answer.
fn splitting(keys: &str, first: &str) -> Workspace {
    let workspace = Workspace::with(&format!(
        "signature = 'fn f(n: i32) -> Vec<i32>'\nconstraints = ['2 <= n <= 9']\n{keys}\n\
         [check]\nchecker = 'check.rs'\n[[case]]\ninput = {{ n = 5 }}"
    ));
    let main = format!("fn main() {{ {first} std::process::exit(i32::from(!adds_up(2))) }}");
    workspace.file("cases/p/check.rs", main + NUMBERS);
    workspace
}

fn split(workspace: &Workspace, name: &str, parts: &str) {
    let source = format!("pub fn f(n: i32) -> Vec<i32> {{ vec![{parts}] }}");
    workspace.variant(&format!("{name}.rs"), source);
}

#[test]
fn a_checker_rejects_an_answer_that_is_alone_or_shared() {
    let workspace = splitting("", "");
    for name in ["one", "two"] {
        split(&workspace, name, "1, n");
        workspace.json("run").code(1).verdicts(&format!("{name}.rs"), "WA");

        let report = workspace.json("stress --no-save").code(1).value();
        assert_eq!(report["problems"][0]["counterexample"]["verdicts"]["one.rs"], "WA");
        workspace.run("compare --time 0.1").code(1).says("one.rs has no rank: WA");
        workspace.run("compare --grow n --time 0.1").code(1).says("one.rs has no rank: WA");
    }

    workspace.file("cases/p/known.toml", "[[case]]\ninput = { n = 4 }\nexpected = [2, 2]");
    workspace.run("run").code(1).omits("suspect");
}

#[test]
fn a_checkers_acceptance_alone_is_no_ac_and_no_proof_of_an_optimum() {
    let workspace = splitting("", "");
    split(&workspace, "right", "1, n - 1");
    workspace.json("run").code(2).verdicts("right.rs", "UNCHECKED");
    workspace.run("stress").code(0).says("all 8 inputs ran").says("a better one may exist");

    // This one goes wrong only on generated inputs.
    split(&workspace, "right", "1, 4");
    workspace.run("compare --grow n --time 0.1").code(1).says("right.rs has no rank: WA at n = ");
}

#[test]
fn a_reference_that_the_checker_rejects_is_wa_and_supplies_no_answer() {
    let workspace = splitting("reference = 'wrong'", "");
    split(&workspace, "wrong", "1, n");
    split(&workspace, "right", "1, n - 1");
    let before = workspace.read("cases/p/problem.toml");

    workspace
        .json("run --bless")
        .code(1)
        .verdicts("wrong.rs", "WA")
        .verdicts("right.rs", "UNCHECKED");
    assert_eq!(workspace.read("cases/p/problem.toml"), before);

    let report = workspace.json("stress").code(1).value();
    let verdicts = &report["problems"][0]["counterexample"]["verdicts"];
    assert_eq!(*verdicts, json!({"wrong.rs": "WA", "right.rs": "UNCHECKED"}));
    assert!(!workspace.read("cases/p/found.toml").contains("expected"));
}

#[test]
fn a_checker_that_fails_on_a_bad_expected_answer_still_rejects_it() {
    let as_testlib =
        r#"if !adds_up(3) { eprintln!("FAIL {:?}", numbers(3)); std::process::exit(3) }"#;
    let workspace = splitting("", as_testlib);
    split(&workspace, "wrong", "1, n");
    workspace.json("run").code(1).verdicts("wrong.rs", "WA").says("FAIL [1, 5]");

    // A crash may be the checker's own fault, until it has accepted another answer.
    let workspace = splitting("", "assert!(adds_up(3));");
    split(&workspace, "wrong", "1, n");
    workspace.json("run").code(2).verdicts("wrong.rs", "JE").says("because this one is wrong");
    split(&workspace, "right", "1, n - 1");
    workspace.json("run").code(1).verdicts("wrong.rs", "WA");
    workspace.json("stress --no-save").code(1).says("\"wrong.rs\":\"WA\"");

    let workspace = splitting("", "if true { std::process::exit(3) }");
    split(&workspace, "wrong", "1, n");
    workspace.json("run").code(2).verdicts("wrong.rs", "JE");
}

#[test]
fn bless_refuses_a_reference_that_fails_on_another_case() {
    let workspace = Workspace::numbers(&[(2, 2)], "reference = 'first'");
    let unanswered = "[[case]]\ninput = { n = 1 }\n";
    workspace.file("cases/p/new.toml", unanswered).function("other", "n");

    for (body, verdict) in [("1", "WA"), ("assert!(n == 1); n", "RE")] {
        workspace.function("first", body);
        for command in ["run --bless", "run --bless -s other"] {
            let refusal = format!("the reference is {verdict} on problem/1");
            workspace.run(command).code(1).warns(&refusal);
            assert_eq!(workspace.read("cases/p/new.toml"), unanswered);
        }
    }

    workspace.run("run --bless -c new").code(0).warns("wrote 1 answer");
}

/// A problem whose reference prints the bytes that its input lists in decimal.
fn printing(check: &str) -> Workspace {
    let workspace = Workspace::with(&format!("reference = 'bytes'\n[check]\n{check}"));
    let source = "use std::io::*; fn main() { for word in read_to_string(stdin()).unwrap()\
                  .split_whitespace() { stdout().write_all(&[word.parse().unwrap()]).unwrap() } }";
    workspace.variant("bytes.rs", source);
    workspace
}

#[test]
fn any_output_is_ac_once_it_is_blessed_or_is_refused_with_the_cause() {
    let text = ["239 187 191 49 10", "49 13 10 50 13 13 10 13", "49 0 10 50", "10 39 39 39 10", ""];
    let not_utf8 = ["255 254 49 0", "254 255 13 10", "49 200 13 10"];
    let same_bytes = "fn main() { let file = |at| std::fs::read(std::env::args().nth(at).unwrap())\
                      .unwrap(); std::process::exit(i32::from(file(2) != file(3))) }";

    for check in ["mode = 'exact'", "checker = 'same.rs'"] {
        let workspace = printing(check);
        if check.contains("checker") {
            workspace.file("cases/p/same.rs", same_bytes);
        }
        for (at, bytes) in text.iter().chain(&not_utf8).enumerate() {
            workspace.file(&format!("cases/p/{at}.in"), bytes);
        }
        let tables = text.map(|bytes| format!("[[case]]\r\ninput = '{bytes}'\r\n"));
        workspace.file("cases/p/tables.toml", tables.concat()).run("run --bless").code(0);
        workspace.json("run").code(0).verdicts("bytes.rs", &["AC"; 13].join(" "));
    }

    let workspace = printing("");
    workspace.file("cases/p/a.toml", "[[case]]\ninput = '200'");
    workspace.run("run --bless").code(2).warns("not UTF-8").warns("make the case a .in file");
}

#[test]
fn what_stress_saves_is_read_back_as_it_was() {
    let workspace =
        Workspace::with("generator = 'g.rs'\nreference = 'cat'\n[check]\nmode = 'exact'");
    let generator = |bytes: &str| {
        format!("use std::io::*; fn main() {{ stdout().write_all(b\"{bytes}\").unwrap() }}")
    };
    workspace.variant("cat.rs", CAT).variant("mute.rs", "fn main() {}");

    workspace.file("cases/p/g.rs", generator(r"\xef\xbb\xbf1\r\r\n\0\n")).run("stress").code(1);
    workspace.json("run").code(1).verdicts("cat.rs", "AC").verdicts("mute.rs", "WA");

    workspace.file("cases/p/g.rs", generator(r"\xff"));
    workspace.run("stress").code(2).warns("was not saved").warns("not UTF-8").omits(".in file");
}

#[test]
fn variants_that_differ_late_in_a_long_answer_show_that_place() {
    let program = Workspace::with("generator = 'g.rs'");
    program.file("cases/p/g.rs", "fn main() {}");
    for (name, odd) in [("a.rs", 13), ("b.rs", 77)] {
        let lines = format!(
            "for n in 1..=20 {{ println!(\"{{}}\", if n == 13 {{ {odd} }} else {{ n }}) }}"
        );
        program.variant(name, format!("fn main() {{ {lines} }}"));
    }
    for command in ["stress", "run"] {
        let outcome = program.run(command).code(1).says("a.rs and b.rs first differ at line 13");
        outcome.says("- 13 | 13\n").says("+ 13 | 77\n");
    }

    let function =
        Workspace::with("signature = 'fn f(n: i32) -> Vec<i32>'\nconstraints = ['n == 1']");
    for (name, last) in [("a.rs", 4), ("b.rs", 5)] {
        let body = format!("[vec![n; 300], vec![{last}]].concat()");
        function.variant(name, format!("pub fn f(n: i32) -> Vec<i32> {{ {body} }}"));
    }
    for command in ["stress", "run"] {
        function.run(command).code(1).says("first differ at [300]").says(",1,4]").says(",1,5]");
    }
}
