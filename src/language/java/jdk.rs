//! The compiler, the virtual machine beside it, and gavel's driver as those build it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::KEY;
use crate::base::units::MIB;
use crate::base::{Context, Result};
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{Builder, Built, Inputs, write};
use crate::process::{Command, Grant, RuntimeShare};

macro_rules! driver {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("driver/", $path)))),*] };
}

const DRIVER: &[(&str, &str)] = driver![
    "gavel/Chain.java",
    "gavel/Codec.java",
    "gavel/Crashes.java",
    "gavel/Descriptors.java",
    "gavel/Entry.java",
    "gavel/Invalid.java",
    "gavel/Launcher.java",
    "gavel/Linked.java",
    "gavel/Method.java",
    "gavel/Nested.java",
    "gavel/NodeClass.java",
    "gavel/Reader.java",
    "gavel/Scalar.java",
    "gavel/Sequence.java",
    "gavel/Tree.java",
    "gavel/VariantLoader.java",
    "gavel/Whole.java",
    "gavel/Worker.java",
    "gavel/Writer.java",
    "gavel/site/ListNode.java",
    "gavel/site/NestedInteger.java",
    "gavel/site/TreeNode.java",
    "javafx/util/Pair.java"
];

/// It is over too soon for the optimising compiler to pay.
const JAVAC_FLAGS: [&str; 8] = [
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-Duser.language=en",
    "-proc:none",
    "-g",
    "-encoding",
    "UTF-8",
];

const JAVA_FLAGS: [&str; 9] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-DONLINE_JUDGE=true",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// Lets the driver name descriptors by their numbers.
pub const OPENS_DESCRIPTORS: &str = "--add-opens=java.base/java.io=ALL-UNNAMED";

/// What the compilers of the JIT, and the code that they make, may take.
const JIT_MEMORY: u64 = 64 * MIB;
const LARGEST_YOUNG_SPACE: u64 = 32 * MIB;
/// The file that holds the microseconds and the KiB that it takes to start.
const START_UP: &str = "start-up";

pub struct Jdk {
    javac: Tool,
    java: Tool,
    /// The files that they are set up by.
    settings: Vec<Grant>,
    /// Covers both, and the driver.
    pub key: Key,
    /// The folder of the driver's classes.
    pub driver: PathBuf,
}

impl Jdk {
    pub fn find(builder: &Builder) -> Result<Self> {
        let chosen = builder.workspace.settings.toolchain(KEY).program.as_deref();
        let javac = builder.tool(
            "the Java compiler",
            &[chosen.unwrap_or("javac")],
            "`compiler` under [java]",
        )?;
        let javac = builder.behind_wrapper(javac, &[]);
        let java = beside(builder, &javac, "java")?;
        let key =
            Key::of_files(DRIVER).with(&javac.identity).with(&java.identity).with_all(JAVA_FLAGS);

        let settings = builder.settings_of(&["java"]);
        let mut jdk = Self { javac, java, settings, key, driver: PathBuf::new() };
        jdk.driver = builder.shared("gavel's Java driver", &jdk.key, |folders| {
            jdk.build_driver(builder, folders)
        })?;
        Ok(jdk)
    }

    fn build_driver(&self, builder: &Builder, folders: &BuildFolders) -> Built<Inputs> {
        let mut command = self.javac().args(["-XDstringConcat=inline", "-d"]).arg(&folders.out);
        for (name, text) in DRIVER {
            write(&folders.work.join(name), text)?;
            command = command.arg(folders.work.join(name));
        }
        builder.compile_ours(command.arg("-cp").arg(&folders.work), folders)?;

        // The least of a few starts is taken, so that no program is let off more than it has spent.
        let idle = self
            .java(256 * MIB)
            .arg("-cp")
            .arg(&folders.out)
            .arg("gavel.Launcher")
            .arg(MIB.to_string());
        let start =
            |_| Ok(builder.compile_within(idle.clone(), folders, Duration::from_secs(60))?.usage);
        let starts: Vec<_> = (0..3).map(start).collect::<Built<_>>()?;
        let micros = starts.iter().map(|usage| usage.cpu.as_micros()).min().unwrap_or(0);
        let kib = starts.iter().map(|usage| usage.memory_kib).min().unwrap_or(0);
        write(&folders.out.join(START_UP), format!("{micros} {kib}"))?;
        Ok(Inputs::default())
    }

    pub fn javac(&self) -> Command {
        self.javac.command().args(JAVAC_FLAGS).grant(self.settings.clone())
    }

    /// All of `memory` is for what lasts, so that one array can fill it. New objects have room besides.
    pub fn java(&self, memory: u64) -> Command {
        let young = young_space(memory) >> 10;
        let heap = (memory.max(8 * MIB) >> 10) + young;
        self.java.command().grant(self.settings.clone()).args(JAVA_FLAGS).args([
            format!("-Xms{heap}k"),
            format!("-Xmx{heap}k"),
            format!("-Xmn{young}k"),
        ])
    }

    pub fn class_path(&self, classes: &Path) -> OsString {
        [self.driver.as_os_str(), ":".as_ref(), classes.as_os_str()].into_iter().collect()
    }

    pub fn share(&self, memory: u64) -> Result<RuntimeShare> {
        let figures =
            std::fs::read_to_string(self.driver.join(START_UP)).on("read", &self.driver)?;
        let mut figures = figures.split(' ').map(|figure| figure.parse().unwrap_or(0));
        Ok(RuntimeShare {
            start_up: Duration::from_micros(figures.next().unwrap_or(0)),
            memory: figures.next().unwrap_or(0) << 10,
            slack: young_space(memory) + JIT_MEMORY + memory / 64,
        })
    }

    pub fn debugger(&self, builder: &Builder) -> Result<Tool> {
        match &builder.workspace.settings.toolchain(KEY).debugger {
            Some(name) => builder.tool("the debugger", &[name], "`debugger` under [java]"),
            None => beside(builder, &self.javac, "jdb"),
        }
    }
}

fn young_space(memory: u64) -> u64 {
    (memory / 8).clamp(4 * MIB, LARGEST_YOUNG_SPACE)
}

/// The tool of the compiler's own kit, or else the one on `PATH`.
fn beside(builder: &Builder, javac: &Tool, name: &str) -> Result<Tool> {
    let sibling = javac.path.canonicalize().unwrap_or_default().with_file_name(name);
    match builder.installed(&sibling.to_string_lossy()) {
        Some(tool) => Ok(tool),
        None => builder.tool("the JDK's", &[name], "`compiler` under [java]"),
    }
}
