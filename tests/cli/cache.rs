//! The cache under stress: it may cost time, but never a verdict.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{GAVEL, Outcome, Running, Workspace, eventually, is_alive, pid_in};

/// A language whose build is a shell script: quick, and able to do anything at any moment.
fn scripted(build: &str) -> Workspace {
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = 'yes'");
    let build = format!("cd '{}'; echo >> builds; {build}", workspace.path("").display());
    let settings = format!(
        "[language.text]\nextension = 'txt'\nbuild = ['sh', '-c', {build:?}, '{{source}}', '{{program}}']\ninputs = []\nrun = ['cat', '{{program}}']"
    );
    workspace.file("gavel.toml", settings).variant("a.txt", "yes");
    workspace
}

const COPY: &str = "cp \"$0\" \"$1\"";

fn own_cache(workspace: &Workspace, arguments: &str) -> Command {
    let mut command = workspace.command(arguments);
    command.env("GAVEL_CACHE_DIR", workspace.path("cache"));
    command
}

fn judge(workspace: &Workspace) -> Outcome {
    Outcome::of(&mut own_cache(workspace, "run --format json"))
}

fn cached_files(workspace: &Workspace) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(workspace.path("cache")).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

#[test]
fn several_gavels_build_once_and_clean_removes_only_our_own() {
    let workspace = scripted(&format!("sleep 0.2; {COPY}"));
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| judge(&workspace).code(0))));
    assert_eq!(workspace.read("builds"), "\n");
    Outcome::of(&mut own_cache(workspace.file("cache/mine", "x"), "clean")).code(0).says("removed");
    assert_eq!(cached_files(&workspace), [workspace.path("cache/mine")]);
}

#[test]
fn any_damage_is_found_and_mended() {
    let workspace = scripted(COPY);
    judge(&workspace).code(0);
    for file in cached_files(&workspace) {
        let damages: [&dyn Fn() -> std::io::Result<()>; 3] =
            [&|| fs::write(&file, "no!"), &|| fs::write(&file, ""), &|| fs::remove_file(&file)];
        for damage in damages {
            damage().unwrap();
            judge(&workspace).code(0);
        }
    }
}

#[test]
fn a_kill_in_the_middle_of_a_build_leaves_nothing_behind() {
    let workspace = scripted(&format!(
        "echo half > \"$1\"; [ -e pid ] || {{ echo $$ > pid; sleep 600; }}; {COPY}"
    ));
    let mut gavel = Running::start(&mut own_cache(&workspace, "run"));
    let compiler = pid_in(&workspace.path("pid"));
    gavel.child.kill().unwrap();
    assert!(eventually(|| !is_alive(compiler)));
    judge(&workspace).code(0);
    assert!(cached_files(&workspace).iter().all(|file| fs::read(file).unwrap() != b"half\n"));
}

#[test]
fn a_source_saved_during_its_build_is_built_again() {
    let workspace = scripted(&format!("printf no > solutions/p/a.txt; {COPY}"));
    judge(&workspace).verdicts("a.txt", "AC");
    judge(&workspace).verdicts("a.txt", "WA");
    judge(workspace.variant("a.txt", "yes")).verdicts("a.txt", "AC");
}

#[test]
fn an_edited_include_is_never_stale_even_if_edited_during_the_build() {
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let script = "#!/bin/sh\nrustc \"$@\" || exit\ncase $1 in solutions*) cd \"${0%/*}\"; [ ! -e edit ] || mv edit solutions/p/_value.rs;; esac\n";
    workspace
        .file("wrapper", script)
        .file("gavel.toml", "[rust]\ncompiler = './wrapper'")
        .function("a", "include!(\"_value.rs\")");
    fs::set_permissions(workspace.path("wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
    workspace.variant("_value.rs", "1").file("edit", "2").json("run").verdicts("a.rs", "AC");
    workspace.json("run").verdicts("a.rs", "WA");
    workspace.variant("_value.rs", "1").json("run").verdicts("a.rs", "AC");
    needs!("g++");
    workspace.variant("b.cpp", "#include \"my value.h\"\nint f(int) { return VALUE; }");
    for (value, verdict) in [(1, "AC"), (2, "WA")] {
        workspace
            .variant("my value.h", format!("#define VALUE {value}\n"))
            .json("run -s b")
            .verdicts("b.cpp", verdict);
    }
}

#[test]
fn a_header_on_any_path_is_followed() {
    needs!("gcc");
    let workspace = Workspace::with("[[case]]\ninput = ''\nexpected = '1'");
    workspace.variant("a.c", "#include <stdio.h>\n#include \"v.h\"\nint main() { puts(V); }");
    let judge = || {
        Outcome::of(
            workspace.command("run --format json").env("C_INCLUDE_PATH", workspace.path("lib")),
        )
    };
    for (file, value, verdict) in
        [("lib/v.h", 1, "AC"), ("lib/v.h", 2, "WA"), ("solutions/p/v.h", 1, "AC")]
    {
        workspace.file(file, format!("#define V \"{value}\"\n"));
        judge().verdicts("a.c", verdict);
    }
}

#[test]
fn a_full_disk_or_a_killed_compiler_is_no_ce() {
    judge(&scripted("cat \"$0\" > /dev/full")).code(2).verdicts("a.txt", "").warns("No space left");
    judge(&scripted("kill -9 $$")).code(2).verdicts("a.txt", "").warns("SIGKILL");
    let workspace = scripted(COPY);
    judge(workspace.file("cache", "a file")).code(2).warns("GAVEL_CACHE_DIR");
}

#[test]
fn the_cache_keeps_to_its_size() {
    let workspace = scripted(&format!("head -c 300000 /dev/zero > \"$1.bulk\"; {COPY}"));
    for spaces in 0..10 {
        workspace.variant("a.txt", format!("yes{:spaces$}", ""));
        Outcome::of(own_cache(&workspace, "run").env("GAVEL_CACHE_SIZE", "1MB")).code(0);
    }
    let size: u64 =
        cached_files(&workspace).iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!((300_000..1 << 20).contains(&size), "{size}");
}

#[test]
fn an_ordinary_user_can_judge_a_read_only_workspace() {
    let workspace = Workspace::with(
        "reference = 'a'\n[[case]]\ninput = ''\nexpected = 'yes'\n[[case]]\ninput = 'other'",
    );
    workspace
        .file("gavel.toml", "[language.txt]\nrun = ['cat', '{source}']")
        .variant("a.txt", "yes");
    let (place, before) = (Workspace::new(), workspace.read("cases/p/problem.toml"));
    // Copied by another process, since one of our own could be forked while the file is open.
    assert!(Command::new("cp").arg(GAVEL).arg(place.path("gavel")).status().unwrap().success());
    let permit = |folder: &Workspace, mode| {
        assert!(
            Command::new("chmod")
                .args(["-R", mode])
                .arg(folder.path(""))
                .status()
                .unwrap()
                .success()
        )
    };
    permit(&place, "a+rwX");
    permit(&workspace, "a+rX,a-w");
    let run = |arguments: &[&str]| {
        let mut command = Command::new(place.path("gavel"));
        command
            .args(arguments)
            .current_dir(workspace.path(""))
            .env("GAVEL_CACHE_DIR", place.path("cache"));
        // SAFETY: `geteuid` takes nothing and cannot fail.
        if unsafe { libc::geteuid() } == 0 {
            command.uid(65534).gid(65534);
        }
        Outcome::of(&mut command)
    };
    run(&["run"]).code(0);
    run(&["run", "--bless"]).code(2).warns("cannot write");
    assert_eq!(workspace.read("cases/p/problem.toml"), before);
    permit(&workspace, "u+w");
}
