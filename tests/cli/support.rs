//! A scratch workspace, and what a command in it printed.

use std::ffi::OsString;
use std::fs;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GAVEL: &str = env!("CARGO_BIN_EXE_gavel");

/// The `PATH` that gavel is given. If `GAVEL_TEST_PYTHON` is set, that is the `python3` on it.
pub fn search_path() -> &'static OsString {
    static PATH: LazyLock<OsString> = LazyLock::new(|| {
        let usual = std::env::var_os("PATH").unwrap();
        let Some(python) = std::env::var_os("GAVEL_TEST_PYTHON") else { return usual };
        let python = std::path::absolute(python).unwrap();
        assert!(python.is_file(), "GAVEL_TEST_PYTHON: there is no {}", python.display());

        let name =
            format!("python-{}", &blake3::hash(python.as_os_str().as_bytes()).to_hex()[..16]);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        // An earlier run may have made the link.
        let _ = std::os::unix::fs::symlink(&python, folder.join("python3"));
        assert_eq!(fs::read_link(folder.join("python3")).unwrap(), python);
        std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&usual))).unwrap()
    });
    &PATH
}

/// The interpreter that gavel uses in these tests, past any version manager.
pub fn python() -> &'static Path {
    static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| {
        let mut command = Command::new("python3");
        command.env("PATH", search_path()).args(["-c", "import sys; print(sys.executable)"]);
        Outcome::of(&mut command).code(0).out.trim_end().into()
    });
    &PYTHON
}

/// Whether a program is installed. If it is not, that is said, or in CI it is a failure.
pub fn has(program: &str) -> bool {
    let found = std::env::split_paths(search_path()).any(|folder| folder.join(program).is_file());
    if !found {
        assert!(std::env::var_os("GAVEL_TEST_ALL").is_none(), "{program} is not installed");
        // Not `eprintln!`, which the test harness hides.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "skipped for lack of {program}: some or all of {test}");
    }
    found
}

/// Whether these tests are run on the portable back end.
pub fn is_portable() -> bool {
    !cfg!(target_os = "linux") || std::env::var_os("GAVEL_BACKEND").is_some()
}

/// Has `command` ignore no signal, though the tests may: a shell's `&` has them ignore SIGINT and SIGQUIT.
pub fn with_default_signals(command: &mut Command) -> &mut Command {
    let reset = || {
        for signal in 1..=64 {
            // SAFETY: the default action runs none of our code.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` is async-signal-safe, and nothing is allocated.
    unsafe { command.pre_exec(reset) }
}

macro_rules! needs {
    ($($program:literal),*) => {
        if !($(crate::support::has($program))&&*) {
            return;
        }
    };
}

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        let workspace = Self(TempDir::with_prefix("gavel test ").unwrap());
        fs::create_dir(workspace.path("cases")).unwrap();
        workspace
    }

    /// As `gavel init` leaves it.
    pub fn starter() -> Self {
        let workspace = Self::new();
        workspace.run("init").code(0);
        workspace
    }

    /// A copy of the problems in a folder of this repository.
    pub fn copy_of(folder: &str) -> Self {
        let workspace = Self::new();
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let parts = ["cases", "solutions"].map(|part| walkdir::WalkDir::new(root.join(part)));
        for entry in parts.into_iter().flatten().flatten().filter(|it| it.file_type().is_file()) {
            let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            workspace.file(path, fs::read(entry.path()).unwrap());
        }
        workspace
    }

    /// The paths of all the variants, from the root.
    pub fn variants(&self) -> Vec<String> {
        let files = walkdir::WalkDir::new(self.path("solutions")).min_depth(2).sort_by_file_name();
        let path = |entry: walkdir::DirEntry| {
            entry.path().strip_prefix(self.0.path()).unwrap().to_str().unwrap().to_owned()
        };
        files.into_iter().flatten().map(path).collect()
    }

    /// Another program, to be run in the root.
    pub fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", search_path()).stdin(Stdio::null());
        command
    }

    /// With one problem, `p`.
    pub fn with(manifest: &str) -> Self {
        let workspace = Self::new();
        workspace.file("cases/p/problem.toml", manifest);
        workspace
    }

    /// `p` takes and gives an `i32`, and has a case for each pair.
    pub fn numbers(cases: &[(i64, i64)], tables: &str) -> Self {
        let case = |(n, expected): &(i64, i64)| {
            format!("[[case]]\ninput = {{ n = {n} }}\nexpected = {expected}\n")
        };
        Self::with(&format!(
            "signature = 'fn f(n: i32) -> i32'\n{tables}\n{}",
            cases.iter().map(case).collect::<String>()
        ))
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn file(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn variant(&self, name: &str, source: impl AsRef<[u8]>) -> &Self {
        self.file(&format!("solutions/p/{name}"), source)
    }

    /// A Rust variant of a [`numbers`](Self::numbers) problem, by its body.
    pub fn function(&self, name: &str, body: &str) -> &Self {
        self.variant(&format!("{name}.rs"), format!("pub fn f(n: i32) -> i32 {{\n{body}\n}}\n"))
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(GAVEL);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        let is_judging =
            ["run", "stress", "compare"].iter().any(|name| arguments.starts_with(name));
        if is_judging && std::env::var_os("GAVEL_TEST_SANDBOX").is_some() {
            command.arg("--sandbox");
        }
        command.env("GAVEL_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("PATH", search_path());
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "GAVEL_CACHE_SIZE"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// For last arguments that hold spaces.
    pub fn run_with(&self, arguments: &str, more: &[&str]) -> Outcome {
        Outcome::of(self.command(arguments).args(more))
    }

    pub fn json(&self, arguments: &str) -> Outcome {
        self.run(&format!("{arguments} --format json"))
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked at src/"), "{err}");
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn code(self, code: i32) -> Self {
        assert_eq!(self.status, Some(code), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no `{text}` in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no `{text}` in stderr:\n{}\n{}", self.err, self.out);
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "`{text}` is in:\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn value(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }

    pub fn results(&self, solution: &str) -> Vec<Value> {
        self.value()["results"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|result| result["solution"] == solution)
            .cloned()
            .collect()
    }

    /// The solution's verdicts are these, in the order of the cases.
    #[track_caller]
    pub fn verdicts(self, solution: &str, verdicts: &str) -> Self {
        let results = self.results(solution);
        let found: Vec<&str> =
            results.iter().map(|result| result["verdict"].as_str().unwrap()).collect();
        assert_eq!(found.join(" "), verdicts, "{solution}:\n{}\n{}", self.out, self.err);
        self
    }
}

/// A gavel that is still running, with all that it has printed on either stream.
pub struct Running {
    pub child: Child,
    printed: Arc<Mutex<Vec<u8>>>,
    seen: usize,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let printed = Arc::<Mutex<Vec<u8>>>::default();
        let sink = printed.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sink.lock().unwrap().extend(&buffer[..count]);
            }
        });
        Self { child, printed, seen: 0 }
    }

    /// What is printed from the last call up to and with `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        let fresh =
            || String::from_utf8_lossy(&self.printed.lock().unwrap()[self.seen..]).into_owned();
        assert!(eventually(|| fresh().contains(text)), "no `{text}` in:\n{}", fresh());
        let found = fresh().split_inclusive(text).next().unwrap().to_owned();
        self.seen += found.len();
        found
    }

    pub fn interrupt(&mut self) -> Option<i32> {
        // SAFETY: `kill` is given only numbers, and the process is our own child.
        unsafe { libc::kill(self.child.id() as i32, libc::SIGINT) };
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The deadline only keeps a broken test from hanging.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

/// Waits for a file to hold a process id.
pub fn pid_in(file: &Path) -> u32 {
    let read = || fs::read_to_string(file).ok()?.trim().parse().ok();
    assert!(eventually(|| read().is_some()), "{} was never written", file.display());
    read().unwrap()
}

pub fn is_alive(pid: u32) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
