//! ICPC packages: what can change a verdict is done as the format says, named, or refused.

use crate::contest::CAT;
use crate::support::{Outcome, Workspace};

const NEW: &str = "problem_format_version: 2025-09\n";

/// A package in `p/` with one secret case, whose input and answer are both `1`.
fn package(manifest: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    let usual =
        [("problem.yaml", manifest), ("data/secret/1.in", "1\n"), ("data/secret/1.ans", "1\n")];
    for (name, content) in usual.iter().chain(files) {
        workspace.file(&format!("p/{name}"), content);
    }
    workspace
}

fn imported(manifest: &str, files: &[(&str, &str)]) -> (Workspace, Outcome) {
    let workspace = package(manifest, files);
    let outcome = workspace.run("import p").code(0);
    (workspace, outcome)
}

#[track_caller]
fn refused(manifest: &str, files: &[(&str, &str)]) -> Outcome {
    let workspace = package(manifest, files);
    let outcome = workspace.run("import p").code(2);
    assert!(!workspace.path("cases/p").exists());
    outcome
}

#[test]
fn a_name_is_the_text_that_was_written() {
    for name in ["Off", "007", "true", "1.50", "1e3", "2025-09-01", ".inf"] {
        for written in [name.to_owned(), format!("{{sv: Av, en: {name}}}")] {
            let (workspace, _) = imported(&format!("{NEW}name: {written}"), &[]);
            let manifest = workspace.read("cases/p/problem.toml");
            assert!(manifest.contains(&format!("title = \"{name}\"")), "{manifest}");
        }
    }
}

#[test]
fn constants_reach_the_validator_its_arguments_headers_and_submissions() {
    needs!("python3", "cc");
    let validator = "import sys\nsys.exit(42 if [input(), sys.argv[4:]] == ['{{k}}', ['a b', '1e-06']] else 43)";
    let (workspace, outcome) = imported(
        &format!("{NEW}constants:\n  k: 007\n  eps: {{value: 1e-06, tex: small}}"),
        &[
            ("output_validator/v.py3", validator),
            ("data/secret/test_group.yaml", "output_validator_args: [a b, {{eps}}]"),
            ("include/c/k.h", "#define K \"{{k.value}}\"\n"),
            ("submissions/accepted/a.py", "print('{{k}}')"),
            (
                "submissions/accepted/b.c",
                "#include <stdio.h>\n#include \"k.h\"\nint v[1][1] = {{1}};\nint main(void) { puts(K); }",
            ),
            ("submissions/wrong_answer/c.py", "print('{{eps.tex}}')"),
        ],
    );
    outcome.says("its checker and 3 variants").omits("not read");
    workspace.json("run").code(0).verdicts("a.py", "AC").verdicts("b.c", "AC").says("\"small");
}

/// The verdicts of a copy of the input, on two cases that are off by 0.001 and by a thousandth.
#[track_caller]
fn near_misses(manifest: &str, files: &[(&str, &str)], verdicts: &str) {
    let cases = [
        ("data/secret/a/small.in", "0.002"),
        ("data/secret/a/small.ans", "0.001"),
        ("data/secret/b/large.in", "1001"),
        ("data/secret/b/large.ans", "1000"),
        ("submissions/accepted/cat.rs", CAT),
    ];
    let (workspace, outcome) = imported(manifest, &[&cases, files].concat());
    outcome.omits("not read");
    workspace.json("run -c secret/a -c secret/b").verdicts("cat.rs", verdicts);
}

#[test]
fn a_tolerance_is_of_the_kind_that_the_package_gives() {
    near_misses("validator_flags: float_tolerance 0.01", &[], "AC AC");
    near_misses("validator_flags: float_absolute_tolerance 0.01", &[], "AC WA");
    near_misses("validator_flags: float_relative_tolerance 0.01", &[], "WA AC");
    near_misses(
        "validator_flags: float_relative_tolerance 1e-9 float_absolute_tolerance 1",
        &[],
        "AC AC",
    );
}

#[test]
fn arguments_that_every_case_has_count_wherever_they_are_written() {
    let new = "output_validator_args: [float_absolute_tolerance, 1e-2]";
    near_misses(NEW, &[("data/secret/test_group.yaml", new)], "AC WA");
    let everywhere = [
        ("data/secret/1.yaml", "output_validator_args: [float_absolute_tolerance, '0.01']"),
        ("data/secret/a/test_group.yaml", new),
        ("data/secret/b/test_group.yaml", new),
    ];
    near_misses(NEW, &everywhere, "AC WA");

    let old = "output_validator_flags: float_relative_tolerance 0.01";
    near_misses(
        "",
        &[("data/testdata.yaml", old), ("data/secret/testdata.yaml", "range: 0 1")],
        "WA AC",
    );
    let named = "output_validator_flags: {name: default, flags: float_tolerance 0.01}";
    near_misses("", &[("data/secret/testdata.yaml", named)], "AC AC");
}

#[test]
fn cases_with_other_arguments_are_never_judged_by_the_wrong_ones() {
    let strict = "output_validator_args: [case_sensitive]";
    let sample = [
        ("data/sample/s.in", "a"),
        ("data/sample/s.ans", "A"),
        ("data/secret/test_group.yaml", strict),
    ];
    let (_, outcome) = imported(NEW, &sample);
    outcome.says("1 case").says("not the secret cases': sample/s");

    refused(
        NEW,
        &[("data/secret/2.in", ""), ("data/secret/2.ans", ""), ("data/secret/2.yaml", strict)],
    )
    .warns("other arguments for secret/1 than for secret/2");
    refused(
        NEW,
        &[("data/secret/test_group.yaml", "\noutput_validator_args: [float_tolerence, 1]")],
    )
    .warns("data/secret/test_group.yaml:2")
    .warns("did you mean `float_tolerance`?");
    refused("validator_flags: float_tolerance", &[]).warns("has no number").warns("problem.yaml:1");
}

#[test]
fn what_gavel_cannot_give_a_solution_is_refused_by_name() {
    refused(NEW, &[("data/secret/test_group.yaml", "args: [fast]")])
        .warns("`args`")
        .warns("test_group.yaml:1");
    refused(NEW, &[("data/secret/1.yaml", "args: [fast]")]).warns("`args`");
    refused(NEW, &[("data/secret/1.files/map.txt", "")]).warns("data/secret/1.files/");
    refused(NEW, &[("include/default/map.txt", "")]).warns("include/default/map.txt");
    refused(NEW, &[("static_validator/v.py", "")]).warns("static_validator/");
    refused(&format!("{NEW}type: [scoring, submit-answer]"), &[]).warns("submit-answer");

    imported(NEW, &[("data/secret/test_group.yaml", "args: []")]).1.omits("not read");
}

#[test]
fn a_language_that_needs_included_files_is_left_out_by_name() {
    let files = [
        ("include/python3/helper.py", ""),
        ("submissions/accepted/a.py", "import helper"),
        ("submissions/accepted/cat.rs", CAT),
    ];
    let (workspace, outcome) = imported(NEW, &files);
    outcome.says("include/python3/helper.py").says("need included files: accepted/a.py");
    workspace.json("run").code(0).verdicts("cat.rs", "AC").verdicts("a.py", "");

    refused(&format!("{NEW}languages: [python3]"), &files).warns("include/python3/helper.py");
}

#[test]
fn a_validator_that_is_missing_or_cannot_be_built_says_which() {
    refused(&format!("{NEW}type: interactive"), &[])
        .warns("is interactive, but has no output validator");
    refused("validation: custom interactive", &[]).warns("in output_validators/");
    refused("validation: custom", &[]).warns("has no output validator");
    refused(
        "validation: custom",
        &[("output_validators/a/main.py", ""), ("output_validators/b.py", "")],
    )
    .warns("several output validators: a and b.py");
    refused(NEW, &[("output_validator/run", ""), ("output_validator/v.py", "")])
        .warns("`run` script");
    refused(NEW, &[("output_validator/a.cpp", ""), ("output_validator/main.py", "")])
        .warns("not one source file");
}

#[test]
fn a_submission_is_in_the_language_that_the_format_gives_it() {
    needs!("python3", "c++");
    let cpp = "#include <iostream>\nint main() { std::cout << 1; }";
    let (workspace, outcome) = imported(
        NEW,
        &[
            (
                "submissions/submissions.yaml",
                "accepted/b.c: {language: cpp}\n'*/old.py': {language: python2}",
            ),
            ("submissions/accepted/a.C", cpp),
            ("submissions/accepted/b.c", cpp),
            ("submissions/accepted/a.py", "import random\nprint(random.randint(1, 1))"),
            ("submissions/accepted/a.py3", "print(1)"),
            ("submissions/accepted/bisect.py", "print(1)"),
            ("submissions/accepted/folder/main.py", "print(1)"),
            ("submissions/accepted/old.py", "print 1"),
            ("submissions/accepted/older.py2", "print 1"),
            ("submissions/accepted/two/main.py", "import other"),
            ("submissions/accepted/two/other.py", "print(1)"),
            ("submissions/accepted/a copy.py", "1 / 0"),
        ],
    );
    outcome
        .says("6 variants")
        .says("other languages: accepted/old.py, accepted/older.py2")
        .says("several files: accepted/two")
        .says("for their names: accepted/a copy.py");

    let mut outcome = workspace.json("run").code(0);
    for name in ["a.cpp", "b.cpp", "a.py", "accepted-a.py", "accepted-bisect.py", "folder.py"] {
        outcome = outcome.verdicts(name, "AC");
    }
}

#[test]
fn submissions_yaml_says_what_to_expect() {
    let rules = "\
time_limit_exceeded: {permitted: [AC, WA, TLE]}
rejected/{wa,other}.*: {permitted: [AC, WA]}
mixed/some.rs:
  sample: {permitted: [AC]}
  secret/*: {permitted: [AC, TLE], required: [TLE]}
accepted/gone.rs: {permitted: [AC]}
";
    let names =
        ["accepted/ac", "time_limit_exceeded/tle", "rejected/wa", "mixed/some", "mixed/any"];
    let workspace = package(NEW, &[("submissions/submissions.yaml", rules)]);
    for name in names {
        workspace.file(&format!("p/submissions/{name}.rs"), CAT);
    }
    workspace
        .run("import p")
        .code(0)
        .says("of: mixed/some.rs, time_limit_exceeded/tle.rs\n")
        .says("match no submission: accepted/gone.rs");

    let expect = r#"[expect]
"any.rs" = ["AC", "RE", "MLE", "OLE", "TLE", "WA"]
"some.rs" = ["TLE"]
"wa.rs" = ["WA"]
"tle.rs" = ["TLE", "WA"]
"#;
    let manifest = workspace.read("cases/p/problem.toml");
    assert!(manifest.ends_with(expect), "{manifest}");

    refused(
        NEW,
        &[
            ("submissions/submissions.yaml", "accepted:\n  permitted: [OK]"),
            ("submissions/accepted/a.rs", ""),
        ],
    )
    .warns("submissions/submissions.yaml:2")
    .warns("`OK` is not AC, WA, TLE or RTE");
}

#[test]
fn the_rest_of_what_could_matter_is_named() {
    let manifest = "type: scoring\nlanguages: c\nlimit: 1\nlimits: {code: 1, time_multiplier: 2}";
    let files = [
        ("data/testdata.yaml", "grader_flags: ignore_sample"),
        ("submissions/partially_accepted/cat.rs", CAT),
    ];
    let (workspace, outcome) = imported(manifest, &files);
    outcome
        .says("scores")
        .says("only these languages: c")
        .says("does not know: limit")
        .says("from a package: code\n")
        .says("must pass every case: data/testdata.yaml");
    workspace.json("run").code(0).verdicts("cat.rs", "AC");

    imported("problem_format_version: 2031-01", &[]).1.says("does not know the format `2031-01`");
    refused("limits:\n  memory: lots", &[]).warns("problem.yaml:2");
}
