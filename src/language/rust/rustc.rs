//! Finds rustc, and builds with it the `gavel` crate that variants link to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::build::cache::Key;
use crate::build::tools::{Tool, VersionManager};
use crate::build::{Builder, Inputs, write};
use crate::process::Grant;
use crate::workspace::settings::Toolchain;

/// The `gavel` crate that variants link to.
pub const RUNTIME: [(&str, &str); 8] = [
    ("lib.rs", CRATE_ROOT),
    ("runtime/mod.rs", include_str!("../../runtime/mod.rs")),
    ("runtime/linked.rs", include_str!("../../runtime/linked.rs")),
    ("runtime/measure.rs", include_str!("../../runtime/measure.rs")),
    ("runtime/nodes.rs", include_str!("../../runtime/nodes.rs")),
    ("runtime/protocol.rs", include_str!("../../runtime/protocol.rs")),
    ("runtime/wire.rs", include_str!("../../runtime/wire.rs")),
    ("runtime/worker.rs", include_str!("../../runtime/worker.rs")),
];

/// The macro starts a program whose file has a `main` of its own. Coming from another crate, it is
/// out of the reach of that file's `#![forbid(unsafe_code)]`.
const CRATE_ROOT: &str = r#"pub mod runtime;
pub use runtime::{ListNode, Solver, TreeNode};
#[macro_export]
macro_rules! gavel_main {
    ($serve:expr) => { #[unsafe(no_mangle)] extern "C" fn main() -> i32 { $serve } };
}
"#;

pub fn find(builder: &Builder, toolchain: &Toolchain) -> Result<Tool> {
    let name = toolchain.program.as_deref().unwrap_or("rustc");
    let rustc = builder.tool("the Rust compiler", &[name], "`compiler` under [rust]")?;

    let usual_home = || std::env::home_dir().unwrap_or_default().join(".rustup");
    let rustup_home = std::env::var_os("RUSTUP_HOME").map_or_else(usual_home, PathBuf::from);
    let rustup = VersionManager {
        question: &["--print", "sysroot"],
        rest_of_path: "/bin/rustc",
        multi_call_binary: Some("rustup"),
        variables: &["RUSTUP_"],
        local_files: &["rust-toolchain", "rust-toolchain.toml"],
        global_file: rustup_home.join("settings.toml"),
        picks_by_folder: |settings| settings.contains("[overrides]\n\""),
    };
    Ok(builder.behind_wrapper(builder.behind_shim(rustc, &rustup)?, &[]))
}

/// The flag that gives a variant the `gavel` crate.
pub fn runtime_flag(builder: &Builder, rustc: &Tool) -> Result<OsString> {
    const FLAGS: &str = "--crate-name=gavel --crate-type=rlib --edition=2024 -O --cap-lints=allow";
    let what = "gavel's runtime, which needs Rust 1.91 or later,";
    let key = Key::of_files(&RUNTIME).with(&rustc.identity);

    let folder = builder.shared(what, &key, |folders| {
        for (name, text) in RUNTIME {
            write(&folders.work.join(name), text)?;
        }
        let command = rustc.command().arg("lib.rs").args(FLAGS.split(' '));
        let command = command.arg("--out-dir").arg(&folders.out).in_folder(&folders.work);
        builder.compile_ours(command, folders)?;
        Ok(Inputs::default())
    })?;
    Ok(joined("--extern=gavel=", &folder.join("libgavel.rlib")))
}

/// rustc links by way of the C compiler.
pub fn linker(builder: &Builder) -> Option<Grant> {
    builder.installed("cc").as_ref().map(Tool::grant)
}

/// A flag that ends in a path.
pub fn joined(start: &str, path: &Path) -> OsString {
    [start.as_ref(), path.as_os_str()].into_iter().collect()
}
