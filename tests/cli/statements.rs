//! What import reads from a statement's words. The statements are written for these tests.

use crate::support::{Outcome, Workspace};

fn import(text: &str) -> (Workspace, Outcome) {
    let workspace = Workspace::new();
    let outcome = workspace.file("s.txt", text).run("import s.txt --name p");
    (workspace, outcome)
}

/// The manifest of a contest's problem, whose text says this of the output.
fn contest(about_output: &str, output: &str) -> (String, Outcome) {
    let (workspace, outcome) = import(&format!(
        "Ferry\nInput\nOne number.\nOutput\n{about_output}\nSample Input 1\n2\nSample Output 1\n{output}"
    ));
    (workspace.read("cases/p/problem.toml"), outcome.code(0))
}

#[test]
fn a_contests_tolerance_and_letter_case_decide_the_verdict() {
    needs!("python3");
    let (workspace, _) = import(
        "Ferry\nOutput\nPrint Yes and the fare. You may print each letter in any case.\n\
         We accept an absolute or relative error at most 10^{-6}.\n\
         Sample Input 1\n3\nSample Output 1\nYes 0.333333333",
    );
    workspace.variant("near.py", "print('YES', 1 / 3)").variant("far.py", "print('Yes', 0.3333)");
    workspace.json("run").verdicts("near.py", "AC").verdicts("far.py", "WA");
}

#[test]
fn what_a_contest_says_of_its_output() {
    for (text, check) in [
        ("Keep the absolute or relative error under \n10 \n−9\n .", "\ntolerance = 1e-9"),
        ("The fare may have an absolute error of 0.001.", "absolute_tolerance = 0.001"),
        ("A relative error of $5 \\cdot 10^{ - 4}$ is fine.", "relative_tolerance = 0.0005"),
        ("Print the fare to within 1e-3.", "\ntolerance = 1e-3"),
        ("The words YES and NO may be in any case.", "ignore_case = true"),
        ("The checker is case-insensitive.", "ignore_case = true"),
        ("The judge is case-insensitive.", "ignore_case = true"),
    ] {
        let (manifest, outcome) = contest(text, "0.5");
        assert!(manifest.contains(check), "{text}\n{manifest}");
        outcome.says("guessed: ").omits("needs a `checker`");
    }

    for text in [
        "If several fares are lowest, print any of them.",
        "If the route is not unique, output any.",
        "You can print the piers in any order.",
        "Any route that is shortest will be accepted.",
    ] {
        contest(text, "1").1.says("it needs a `checker`");
    }
    contest("Print the fare.", "0.5").1.says("no tolerance");
    contest("The absolute error is at most 10^6.", "1").1.says("no tolerance");

    for text in [
        "In any case, print the answer on one line.",
        "Letters in the input may be in any case, and must be printed as given.",
        "Names are case-insensitive, so print how many differ.",
        "The output is case-sensitive. Do not print any other word.",
        "Print the lowest fare of any route, after any number of stops.",
        "The machine makes an error with probability 0.5.",
    ] {
        let (manifest, outcome) = contest(text, "1");
        assert!(!manifest.contains("[check]"), "{text}\n{manifest}");
        assert_eq!(outcome.out.matches("not read:").count(), 1, "only the format: {}", outcome.out);
    }
}

#[test]
fn what_is_said_of_a_sample_is_its_note() {
    let case = |text: &str| import(text).0.read("cases/p/examples.toml");
    let copied = |output: &str| {
        case(&format!(
            "Output\nPrint \"No way to go.\" if so.\nSample Input 1\nCopy\n2\nSample Output 1\nCopy\n{output}"
        ))
    };
    for (output, rest) in [
        ("4\nHe can row twice.", "expected = \"4\\n\"\nnote = \"He can row twice.\""),
        ("4\nRow\n2 and\n3 times.", "expected = \"4\\n\"\nnote = '''\nRow\n2 and"),
        ("4\nN\n is \n3\n, so he needs to row\n4\n.", "expected = \"4\\n\"\nnote"),
        ("4\n2×2=4.", "expected = \"4\\n\"\nnote"),
        ("Yes\nNo\n7 is too far for him.", "Yes\nNo\n'''\nnote"),
        ("4\nNo way to go.\n5", "4\nNo way to go.\n5\n'''\n"),
        ("Ann is in the boat.\nBob is on the pier.", "on the pier.\n'''\n"),
    ] {
        let case = copied(output);
        assert!(case.contains(rest), "{case}");
    }

    // Where the page marks the sample, its wording does not matter.
    let html = case(
        "<h3>Sample Input 1</h3><pre><div>1</div><div>Note</div></pre>\
         <h3>Sample Output 1</h3><pre>\n4\nIt is a draw.\n</pre><p>Easy</p>",
    );
    assert!(
        html.contains("1\nNote\n'''\nexpected = '''\n4\nIt is a draw.\n'''\nnote = \"Easy\""),
        "{html}"
    );

    let fenced =
        case("T\n```input1\n1\n```\n```input2\n2\n```\n```output1\n3\n```\n```output2\n```\nNone");
    assert!(fenced.contains("\"1\\n\"\nexpected = \"3\\n\""), "{fenced}");
    assert!(fenced.contains("\"2\\n\"\nexpected = \"\\n\""), "{fenced}");

    let (_, outcome) = import("Sample Input 1\n1\nSample Output 1\n2\nSample Input 2\n3");
    outcome.says("1 sample with only an input");
}

#[test]
fn work_in_place_gets_a_mutable_argument() {
    needs!("python3");
    let example = "Input: k = 1, row = [1,2]\nOutput: [2,1]";
    let (workspace, outcome) =
        import(&format!("Modify it in-place. You do not need to return anything.\n{example}"));
    outcome.says("(k: i32, row: &mut Vec<i32>)\n");
    workspace.variant("a.py", "def f(k, row):\n    return row.reverse()\n").run("run").code(0);

    import("Turn the linked list round in place.\nInput: head = [1,2]\nOutput: [2,1]")
        .1
        .says("head: &mut Option<Box<ListNode>>)\n");
    import(&format!("Fill each seat with its neighbour.\n{example}"))
        .1
        .says("row: &mut Vec<i32>)\n");
    for text in [
        "Turn it round in place, and return it.",
        "Fill the row, and return it.",
        "Put k in place of the first item.",
    ] {
        import(&format!("{text}\n{example}")).1.code(0).omits("&mut");
    }
}

#[test]
fn kinds_that_cannot_be_judged_are_refused_by_name() {
    let tree = "Example 1:\nInput: root = [1,null,2], a = 2\nOutput: 1";
    let list = "Example 1:\nInput: head = [1,2], at = 0\nOutput: true";
    let number = "Example 1:\nInput: n = 4\nOutput: 2";
    let table = "Example 1:\nInput:\n+----+\n| id |\n+----+\nOutput:\n+----+";
    let stub = "class Solution:\n    def f(self, n: 'Oracle') -> int:\n        pass";
    for (kind, text) in [
        (
            "this type of node",
            format!("Copy the web.\nclass Node {{\n    Node[] ties;\n}}\n{number}"),
        ),
        ("this type of node", format!("In this tree, sum each node.weight.\n{tree}")),
        ("this type of node", format!("In this linked list a node has a random pointer.\n{list}")),
        ("hidden interface", format!("You have a helper function isWet(day).\n{number}")),
        (
            "hidden interface",
            format!("Use the Robot interface. Robot.move() takes a step.\n{list}"),
        ),
        ("site's own classes", "Add them.\nInput: a = [1,[2]]\nOutput: 3".to_owned()),
        (
            "built by hand",
            format!("A pointer of the tree is wrong. Custom testing: a says which.\n{tree}"),
        ),
        ("hidden interface", format!("You may call the API isWet(day).\n{number}")),
        ("pass an iterator", format!("Peek(Iterator<int> nums) wraps it.\n{number}")),
        ("loop of the site's", format!("Implement the Dealer class.\n{number}")),
        ("concurrency", format!("Two threads call ring() in turn.\n{number}")),
        ("JavaScript", "Apply it.\nExample 1:\nInput: fn = x => x\nOutput: 1".to_owned()),
        ("SQL", format!("Table: Pets\n{table}")),
        ("pandas", format!("DataFrame pets\n{table}")),
        ("shell", "Write a bash script that counts the pets.".to_owned()),
        ("pass the site's `Oracle`", format!("Find it.\n{number}\n{stub}")),
        (
            "interactive",
            "This is an interactive problem.\nSample Input\n1\nSample Output\n? 1".to_owned(),
        ),
    ] {
        let (workspace, outcome) = import(&text);
        outcome.code(2).warns("cannot judge").warns(kind);
        assert!(!workspace.path("cases/p").exists());
    }

    let (workspace, _) = import(&format!("You may call the API isWet(day).\n{number}"));
    workspace.run_with("import s.txt --name p --signature", &["fn f(n: i32) -> i32"]).code(0);
}

#[test]
fn what_only_sounds_like_such_a_kind_is_imported() {
    for text in [
        "Find the node with the value a in the tree.\nInput: root = [1,2], a = 2\nOutput: 1",
        "An N-ary tree is given by each node's parent.\nInput: parent = [-1,0]\nOutput: 1",
        "Decode what was encoded.\nInput: s = \"2a\"\nOutput: \"aa\"",
        "Build a doubly linked list with this API: size().\nInput\n[\"Chain\",\"size\"]\n[[],[]]\nOutput\n[null,0]",
        "Ann calls an API (on two threads).\nInput\nA number.\nExample\ninput\n1\noutput\n2",
        "Count the calls to the API.\nInput: n = 1\nOutput: 1\nfn f(n: i32) -> i32 {\n}",
    ] {
        import(text).1.code(0);
    }
}

#[test]
fn accents_name_a_problem_alike_however_they_are_written() {
    let workspace = Workspace::new();
    let import = |title: &str| {
        workspace.file("s.txt", format!("{title}\nInput: n = 1\nOutput: 1")).run("import s.txt")
    };
    import("Cre\u{300}me Bru\u{302}le\u{301}e")
        .says("made cases/crème-brûlée ")
        .says("fn creme_brulee(");
    import("Crème Brûlée").says("added 0 new cases to cases/crème-brûlée ");
    import("Aq\u{303}b").says("made cases/aq\u{303}b ");
}

#[test]
fn the_margin_of_an_indented_sample_is_no_part_of_it() {
    let cases = |input: &str, output: &str| {
        let (workspace, outcome) =
            import(&format!("# T\n## Sample Input\n{input}\n## Sample Output\n{output}\n"));
        outcome.code(0);
        let file: toml::Table = workspace.read("cases/p/examples.toml").parse().unwrap();
        ["input", "expected"].map(|key| file["case"][0][key].as_str().unwrap().to_owned())
    };

    assert_eq!(cases("\n    abc\n     d\n", "\tcba\n\nthe reverse"), ["abc\n d\n", "cba\n"]);
    assert_eq!(cases("    3", "      *\n     ***"), ["3\n", "  *\n ***\n"]);
    assert_eq!(cases("5", "    *\n   ***"), ["5\n", "    *\n   ***\n"]);
}
