//! Case files, as people write them and as they get them wrong.

use crate::support::{Workspace, utf16};

#[test]
fn a_bad_file_is_pointed_at_and_other_problems_are_judged() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace
        .function("same", "n")
        .file("cases/q/problem.toml", "signature = 'fn f(nums: Vec<u8>, k: i32) -> bool'");
    let good = "input = { nums = [1], k = 1 }";
    for (text, line, said) in [
        ("input = { nums = [1, k = 1 }".to_owned(), 2, "bad TOML"),
        ("```toml".to_owned(), 2, "Markdown"),
        (format!("{good}\nexpectd = true"), 3, "did you mean `expected`?"),
        (format!("{good}\nexpected = 1"), 3, "expected bool, found 1"),
        (
            "input.k = 1\ninput.nums = [\n1,\n256]".to_owned(),
            5,
            "`nums[1]`: 256 is out of range for u8",
        ),
        ("input = { nums = [] }".to_owned(), 2, "the parameter `k` is missing"),
        ("input = 'nums = [1], kk = 2'".to_owned(), 2, "no such parameter"),
        (format!("name = 'a'\n{good}\n[[case]]\nname = 'a'\n{good}"), 5, "also named `a`"),
        (format!("input = {{ nums = {}, k = 1 }}", "[".repeat(100_000)), 2, "error"),
        (format!("input = 'nums = {}'", "[".repeat(100_000)), 2, "deeper than the limit"),
    ] {
        workspace.file("cases/q/bad.toml", format!("[[case]]\n{text}\n"));
        workspace
            .json("run")
            .code(2)
            .verdicts("same.rs", "AC")
            .warns(&format!("--> cases/q/bad.toml:{line}:"))
            .warns(said);
    }
}

#[test]
fn a_bad_manifest_names_the_mend() {
    let workspace = Workspace::with("");
    workspace.function("same", "n");
    for (text, said) in [
        (
            "signature = 'fn f(n: HashMap<i32, i32>) -> i32'",
            "the type `HashMap<i32, i32>` is not supported",
        ),
        ("signature = 'fn f(v: &mut Vec<i32>) -> i32'", "set `prefix`"),
        ("reference = 'sane'", "did you mean `same`?"),
        ("[expect]\nother = 'WA'", "`other` names no variant"),
        ("[limits]\ntime = 'soon'", "like \"2s\""),
        ("[check]\norder = 'any'", "only for function problems"),
        ("[check]\nchecker = 'gone.py'", "was not found"),
    ] {
        workspace
            .file("cases/p/problem.toml", text)
            .run("run")
            .code(2)
            .warns("cases/p/problem.toml:")
            .warns(said);
    }
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_result() {
    let manifest = "signature = 'fn f(n: i32) -> i32'\n[limits]\ntime = ' 2 S '\n[[case]]\ninput = ' N = 1 '\nexpected = 1\n";
    let (workspace, source) = (Workspace::new(), "pub fn f(n: i32) -> i32 {\n    n\n}\n");
    let forms: [fn(&str) -> Vec<u8>; 3] =
        [|text| format!("\u{feff}{text}").into(), |text| text.replace('\n', "\r\n").into(), utf16];
    for form in forms {
        workspace
            .file("cases/p/problem.toml", form(manifest))
            .variant("a.RS", form(source))
            .json("run")
            .code(0)
            .verdicts("a.RS", "AC");
    }
    workspace
        .file("cases/p/problem.toml", b"title = 'caf\xe9'")
        .run("run")
        .code(2)
        .warns("not UTF-8");
    let old_mac = manifest.replace('\n', "\r");
    workspace.file("cases/p/problem.toml", old_mac).run("run").code(2).warns("CR alone");
}

#[test]
fn nothing_is_skipped_in_silence() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    workspace.function("same", "n");
    for passed_over in ["_util.rs", ".same.rs.swp", "same.rs~", "lib.h"] {
        workspace.variant(passed_over, "?");
    }
    for passed_over in ["README", "Statement.txt", "figure.PNG", "make_cases.py", "_old/1.txt"] {
        workspace.file(&format!("cases/p/{passed_over}"), "?");
    }
    assert_eq!(workspace.run("run").code(0).err, "");
    workspace.file("cases/p/lost.toml", "").run("run").code(0).warns("lost.toml has no [[case]]");
    workspace.file("cases/p/more.toml.txt", "").run("run").code(0).warns("toml.txt is not read");
    workspace.file("cases/p/1.ans", "").run("run").code(0).warns("cases/p/1.ans and 1 more are");
    workspace.variant("a.kt", "").run("run").code(0).warns("solutions/p/a.kt is not judged");
    workspace.file("solutions/q/a.rs", "").run("run").code(2).warns("solutions/q has no problem");
    workspace
        .file("cases/p/1.in", "")
        .run("run p")
        .code(2)
        .warns("a stdin/stdout case in a function problem");
}

#[test]
fn a_large_case_is_read_and_one_past_the_limit_is_refused() {
    let numbers = (0..400_000).map(|n| n.to_string()).collect::<Vec<_>>().join(", ");
    let workspace = Workspace::with(&format!(
        "signature = 'fn f(v: Vec<i32>) -> Vec<i32>'\n[[case]]\ninput = {{ v = [{numbers}] }}\nexpected = '[{numbers}]'"
    ));
    workspace.variant("a.rs", "pub fn f(mut v: Vec<i32>) -> Vec<i32> { v[200_000] = 7; v }");
    let outcome = workspace
        .run("run")
        .code(1)
        .says("at [200000]: expected 200000, got 7")
        .says("199999,7,200001")
        .says("(400,000 items)");
    assert!(outcome.out.len() < 2000);
    std::fs::File::create(workspace.path("cases/p/huge.toml")).unwrap().set_len(300 << 20).unwrap();
    workspace.run("run").code(2).warns("256 MB");
}

#[test]
fn the_byte_order_mark_alone_decides_the_encoding_and_an_edit_keeps_it() {
    let workspace = Workspace::numbers(&[], "reference = 'same'");
    workspace.function("same", "n");
    let case = "# é\r\n[[case]]\r\ninput = { n = 1 }\r\n";
    let big_endian =
        |text: &str| utf16(text).chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect();

    for encode in [utf16, big_endian] {
        workspace.file("cases/p/a.toml", encode(case)).run("run --bless").code(0);
        let blessed = std::fs::read(workspace.path("cases/p/a.toml")).unwrap();
        assert_eq!(blessed, encode(&format!("{case}expected = 1\r\n")));
    }

    let unmarked = &utf16(&case.replace('é', "e"))[2..];
    workspace.file("cases/p/a.toml", unmarked).run("run").code(2).warns("no byte-order mark");
    let half_a_pair = [utf16("# "), vec![0x00, 0xd8], utf16(case)].concat();
    workspace.file("cases/p/a.toml", half_a_pair).run("run").code(2).warns("not UTF-16LE text");
}
