//! The workspace, the commands and the JSON of the first release still work. See tests/released/.

use serde_json::Value;

use crate::support::{Workspace, has};

const FOLDER: &str = "tests/released/format-1/workspace";
const OUTPUTS: &str = include_str!("../released/format-1/outputs.jsonl");

/// Fields that hold measurements or words for a person. Only their types must stay.
const MAY_DIFFER: [&str; 12] = [
    "floor_ns",
    "high_ns",
    "label",
    "leads",
    "low_ns",
    "median_ns",
    "memory_kib",
    "message",
    "notes",
    "slope",
    "time_ms",
    "warnings",
];

const COMMANDS: [(&str, &str); 10] = [
    ("init", "-C"),
    ("new", "--lang --signature --site"),
    ("list", "-C"),
    (
        "run",
        "--bless --case --checked --fail-fast --format --input --jobs --shard --shared-process --show --solution --watch -c, -j, -s,",
    ),
    ("stress", "--checked --format --inputs --jobs --no-save --seed --solution --time -j, -s,"),
    ("compare", "--format --grow --html --set --solution --time -s,"),
    ("import", "--name --signature"),
    ("listen", "--port"),
    ("clean", "-C"),
    ("completions", "-C"),
];

fn workspace() -> Workspace {
    let workspace = Workspace::copy_of(FOLDER);
    workspace.file("gavel.toml", include_str!("../released/format-1/workspace/gavel.toml"));
    workspace
}

/// `now` may have more fields than `then`.
#[track_caller]
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, then) in then {
                let place = format!("{place}.{key}");
                let now = now.get(key).unwrap_or_else(|| panic!("{place} has gone"));
                if MAY_DIFFER.contains(&key.as_str()) {
                    assert_eq!(
                        std::mem::discriminant(then),
                        std::mem::discriminant(now),
                        "{place}"
                    );
                } else {
                    assert_kept(then, now, &place);
                }
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "{place}");
            then.iter().zip(now).for_each(|(then, now)| assert_kept(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn each_command_prints_and_exits_as_it_did() {
    let workspace = workspace();
    for line in OUTPUTS.lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let command = then["command"].as_str().unwrap();
        if command.contains("plain") && !(has("g++") && has("python3")) {
            continue;
        }

        let now = workspace.json(command).code(then["code"].as_i64().unwrap() as i32);
        assert_kept(&then["printed"], &now.value(), command);
    }
}

#[test]
fn the_workspace_opens_whole_and_can_be_added_to() {
    let workspace = workspace();
    let listed = workspace.run("list").code(0);
    assert_eq!(listed.err, "");
    listed.says("largest-item").says("tally").says("twice.sh");

    // What it had found is not saved twice, and a new answer leaves the old text as it was.
    let found = workspace.read("cases/largest-item/found.toml");
    workspace.run("stress largest-item -s right -s from_zero --seed 1").code(1);
    assert_eq!(workspace.read("cases/largest-item/found.toml"), found);

    let grown = found + "\n[[case]]\ninput = { nums = [4] }\n";
    workspace.file("cases/largest-item/found.toml", &grown);
    workspace.run("run largest-item -s right --bless").code(0);
    assert_eq!(workspace.read("cases/largest-item/found.toml"), grown + "expected = 4\n");
}

#[test]
fn every_command_has_the_flags_that_it_had() {
    let workspace = Workspace::new();
    for (command, flags) in COMMANDS {
        let help = workspace.run(&format!("{command} --help")).code(0).out;
        let words: Vec<&str> = help.split_whitespace().collect();
        assert!(flags.split(' ').all(|flag| words.contains(&flag)), "{help}");
    }
}
