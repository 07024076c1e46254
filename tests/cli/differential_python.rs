//! A Python file gives the same output and ending under gavel as when its interpreter runs it plainly.
//!
//! Each corpus in `python/` is a row of files, and each file starts with a line `# == NAME`.

use std::fs::File;
use std::process::{Command, ExitStatus};

use serde_json::Value;

use crate::support::{Workspace, python, with_default_signals};

/// One worker serves both, so that what the first leaves behind would show in the second.
const INPUTS: [&str; 2] = ["3", "5"];
const LIMITS: &str = "[limits]\ntime = 30\nmemory = 2048\n";

/// A file of a corpus. It is the one variant of a problem of the same name.
struct Sample {
    problem: &'static str,
    /// For each input, what the interpreter printed and how it ended.
    plain_runs: [(String, ExitStatus); 2],
}

/// Writes out a corpus and runs it plainly. The interpreter is given `options` ahead of each file.
fn unpack(workspace: &Workspace, corpus: &'static str, options: &[&str]) -> Vec<Sample> {
    let mut files = corpus.split("# == ").skip(1).map(|file| file.split_once(".py\n").unwrap());
    let Some(("_helper", helper)) = files.next() else { panic!("a corpus starts with its helper") };

    let sample = |(problem, source)| {
        let path = format!("solutions/{problem}/{problem}.py");
        workspace.file(&path, source).file(&format!("solutions/{problem}/_helper.py"), helper);
        Sample {
            problem,
            plain_runs: INPUTS.map(|input| plainly(workspace, options, &path, input)),
        }
    };
    files.map(sample).collect()
}

/// What the interpreter prints, and how it ends, in an empty folder with `input` on stdin.
fn plainly(
    workspace: &Workspace,
    options: &[&str],
    path: &str,
    input: &str,
) -> (String, ExitStatus) {
    let folder = tempfile::tempdir().unwrap();
    let stdin = File::open(workspace.file("input", format!("{input}\n")).path("input")).unwrap();

    let mut command = Command::new(python());
    command.arg("-B").args(options).arg(workspace.path(path)).current_dir(&folder).stdin(stdin);
    command.env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1").env_remove("PYTHONUNBUFFERED");
    let output = with_default_signals(&mut command).output().unwrap();
    (String::from_utf8_lossy(&output.stdout).into_owned(), output.status)
}

impl Sample {
    /// Writes its problem. `case` makes a case's keys from an input and what was printed for it.
    fn pose(&self, workspace: &Workspace, head: &str, case: impl Fn(&str, &str) -> String) {
        let mut toml = format!("{head}\n{LIMITS}");
        for (input, (printed, _)) in INPUTS.iter().zip(&self.plain_runs) {
            toml += &format!("[[case]]\n{}\n", case(input, printed));
        }
        workspace.file(&format!("cases/{}/problem.toml", self.problem), toml);
    }
}

/// Judges the first `cases` of each sample. Each must be AC if it succeeded plainly, and else RE.
#[track_caller]
fn assert_same_under_gavel(workspace: &Workspace, samples: &[Sample], cases: usize) {
    let filter = if cases == 1 { "-c problem/1" } else { "" };
    let outcome = workspace.json(&format!("run -j 1 {filter}"));

    let mut differences = Vec::new();
    for Sample { problem, plain_runs } in samples {
        let results = outcome.results(&format!("{problem}.py"));
        assert_eq!(results.len(), cases, "{problem}: {}", outcome.err);
        for (result, (_, ending)) in results.iter().zip(plain_runs) {
            if !has_ending(result, *ending) {
                differences.push(format!("plainly {ending}, but {result}"));
            }
        }
    }
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}

fn has_ending(result: &Value, ending: ExitStatus) -> bool {
    let message = result["message"].as_str().unwrap_or_default();
    let how = message.lines().next().unwrap_or_default();
    match ending.code() {
        Some(0) => result["verdict"] == "AC",
        _ if result["verdict"] != "RE" => false,
        // A function's exception is reported by itself, with no code.
        Some(1) if how.starts_with("Traceback") => true,
        Some(code) => how.ends_with(&format!("exited with code {code}")),
        None => how.contains("was killed by"),
    }
}

#[test]
fn programs_alone_and_in_a_dialogue() {
    needs!("python3");
    let workspace = Workspace::new();
    let mut samples = unpack(&workspace, include_str!("python/programs.txt"), &[]);
    let case = |input: &str, printed: &str| {
        format!("input = \"{input}\\n\"\nexpected = {}", Value::from(printed))
    };

    samples.iter().for_each(|sample| sample.pose(&workspace, "", case));
    assert_same_under_gavel(&workspace, &samples, INPUTS.len());

    // It passes the input on, and leaves what it hears to be compared with `expected`.
    let relay = "import os, sys\n\
        os.write(1, open(sys.argv[1], 'rb').read())\n\
        os.close(1)\n\
        open(sys.argv[2], 'wb').write(sys.stdin.buffer.read())";
    samples.retain(|sample| sample.problem != "stdin_is_a_file");
    for sample in &samples {
        workspace.file(&format!("cases/{}/relay.py", sample.problem), relay);
        sample.pose(&workspace, "[check]\ninteractor = 'relay.py'", case);
    }
    assert_same_under_gavel(&workspace, &samples, 1);
}

/// `call` is what plain Python does with a file's `module` and a number `n`.
fn calls_match(corpus: &'static str, signature: &str, call: &str, case: fn(&str, &str) -> String) {
    let caller = format!(
        "import json, os, sys\nsys.path[0], file = os.path.split(sys.argv[1])\n\
         answers = open(os.dup(1), 'w')\nos.dup2(2, 1)\nn = int(input())\n\
         module = __import__(file[:-3])\nprint(json.dumps({call}), file=answers, flush=True)"
    );
    let workspace = Workspace::new();
    let samples = unpack(&workspace, corpus, &["-c", &caller]);

    for sample in &samples {
        // One that failed plainly by a slip would test nothing.
        let is_meant_to_fail = sample.problem.starts_with("fails_");
        assert_eq!(sample.plain_runs[0].1.success(), !is_meant_to_fail, "{}", sample.problem);

        sample.pose(&workspace, &format!("signature = '{signature}'"), |input, printed| {
            case(input, if is_meant_to_fail { "\"\"" } else { printed.trim() })
        });
    }
    assert_same_under_gavel(&workspace, &samples, INPUTS.len());
}

#[test]
fn functions() {
    needs!("python3");
    let corpus = include_str!("python/functions.txt");
    calls_match(corpus, "fn f(n: i32) -> String", "module.f(n)", |n, answer| {
        format!("input = {{ n = {n} }}\nexpected = {answer}")
    });
}

#[test]
fn classes() {
    needs!("python3");
    let signature = "impl Box { fn new(n: i32) -> Self; fn get(&mut self) -> String; }";
    calls_match(
        include_str!("python/classes.txt"),
        signature,
        "module.Box(n).get()",
        |n, answer| {
            let input = format!("{{ calls = ['Box', 'get'], args = [[{n}], []] }}");
            format!("input = {input}\nexpected = '''[null, {answer}]'''")
        },
    );
}

#[test]
fn checkers_and_generators() {
    needs!("python3");
    // What a program knows of itself, and says on its way out.
    let program = "import atexit, inspect, os, sys\n\
        def pending():\n    try:\n        yield\n    finally:\n        print('finally')\n\
        suspended = pending()\nnext(suspended)\n\
        atexit.register(print, __name__, sys.argv[0] == __file__, sys.path[0] == os.path.dirname(__file__))\n\
        print(len(inspect.getsource(pending)))\n\
        sys.exit(CODE)";
    let workspace = Workspace::with(
        "generator = 'gen.py'\n[check]\nchecker = 'check.py'\n[[case]]\ninput = ''\nexpected = ''",
    );
    workspace.file("cases/p/check.py", program.replace("CODE", "1"));
    workspace.file("cases/p/gen.py", program.replace("CODE", "0"));
    workspace.variant("a.py", "").variant("b.py", "raise SystemExit(1)");

    let (said, status) = plainly(&workspace, &[], "cases/p/gen.py", "");
    assert!(status.success() && said.contains("__main__ True True"), "{said}");
    let as_json = Value::from(said.trim_end()).to_string();
    let as_json = as_json.trim_matches('"');
    workspace.json("run -s a").verdicts("a.py", "WA").says(as_json);

    workspace.file("cases/p/problem.toml", "generator = 'gen.py'");
    workspace.json("stress --inputs 1 --no-save").code(1).says(as_json);
}
