//! A scratch folder, the timing of commands in it, and the rows of the table.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime};

use serde_json::Value;
use tempfile::TempDir;

pub struct Lab(TempDir);

pub fn installed(program: &str) -> bool {
    let found = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| folder.join(program).is_file());
    if !found {
        eprintln!("{program} is not installed, so its rows are left out");
    }
    found
}

impl Lab {
    pub fn new() -> Self {
        let lab = Self(TempDir::new().unwrap());
        // oj asks PyPI for news unless its cache has some that is fresh.
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let news = serde_json::json!({"time": now, "version": "0"});
        lab.file(
            "xdg/online-judge-tools/pypi.json",
            format!("{{\"online-judge-tools\": {news}, \"online-judge-api-client\": {news}}}"),
        );
        lab
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn file(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("GAVEL_CACHE_DIR", self.path("cache")).env("XDG_CACHE_HOME", self.path("xdg"));
        // cargo sets this, and every program would search those folders as it starts.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    /// `GAVEL_BENCH_BINARY` names another build to measure in place of this one.
    pub fn gavel(&self, arguments: &str) -> Command {
        let other = std::env::var("GAVEL_BENCH_BINARY");
        self.command(other.as_deref().unwrap_or(env!("CARGO_BIN_EXE_gavel")), arguments)
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.command("bash", "-c");
        command.arg(script);
        command
    }

    /// What gavel says of the first problem, as JSON.
    pub fn report(&self, arguments: &str) -> Value {
        serde_json::from_str::<Value>(&printed(self.gavel(&format!("{arguments} --format json"))))
            .unwrap()["problems"][0]
            .take()
    }

    /// Builds a Rust program with the compiler itself, not through rustup.
    pub fn rustc(&self, name: &str, source: &str) -> Command {
        self.file(&format!("{name}.rs"), source);
        let sysroot = printed(self.command("rustc", "--print sysroot"));
        self.command(
            &format!("{sysroot}/bin/rustc"),
            &format!("-O --edition 2024 {name}.rs -o {name}"),
        )
    }
}

pub fn printed(mut command: Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap().trim().to_owned()
}

/// Seconds for a command that must exit with `code`.
pub fn time(mut command: Command, code: i32) -> f64 {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(status.code(), Some(code), "{command:?}");
    start.elapsed().as_secs_f64()
}

/// The peak resident MB of the largest process in a command.
#[allow(clippy::zombie_processes)]
pub fn peak(mut command: Command) -> f64 {
    // SAFETY: the hook does nothing; it only makes this a fork, so that our own peak is not counted.
    // `rusage` is plain numbers, and the process that is waited for is our own child.
    unsafe {
        let child = command
            .pre_exec(|| Ok(()))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &mut 0, 0, &mut usage);
        usage.ru_maxrss as f64 / 1024.0
    }
}

/// The median of each measurement over `rounds` interleaved rounds, after one to warm up.
pub fn medians<const N: usize>(rounds: usize, measurements: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let all: Vec<[f64; N]> =
        (0..=rounds).map(|_| measurements.map(|measure| measure())).skip(1).collect();
    std::array::from_fn(|at| {
        let mut own: Vec<f64> = all.iter().map(|round| round[at]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

pub fn seconds(time: f64) -> String {
    match time {
        ..0.1 => format!("{:.1} ms", time * 1000.0),
        ..1.0 => format!("{:.0} ms", time * 1000.0),
        _ => format!("{time:.2} s"),
    }
}

/// The work, gavel's figure, the baseline's, and how they compare.
pub fn row(cells: [&str; 4]) {
    println!("| {} |", cells.join(" | "));
}

/// A row that says how many times as fast gavel is.
pub fn faster(work: &str, ours: f64, (name, theirs): (&str, f64)) {
    let result = format!("{:.1}× as fast", theirs / ours);
    row([work, &seconds(ours), &format!("{name}: {}", seconds(theirs)), &result]);
}

/// A row that says how many times as long gavel takes, for a baseline that does less work.
pub fn overhead(work: &str, ours: f64, (name, theirs): (&str, f64)) {
    let result = format!("{:.2}× its time", ours / theirs);
    row([work, &seconds(ours), &format!("{name}: {}", seconds(theirs)), &result]);
}
