//! What `go build` needs in a sandbox.
//!
//! Go's own cache holds every variant's code, and is trusted by the user's other builds. So each build
//! has a cache of its own, which starts as links to the standard packages in one that none can write.

use std::path::Path;

use walkdir::WalkDir;

use crate::base::{Context, Result};
use crate::build::cache::BuildFolders;
use crate::process::{Command, Grant};

/// Has `go_build` keep its results in `cache`.
pub fn with_cache(go_build: Command, cache: &Path) -> Command {
    go_build.env(format!("GOCACHE={}", cache.display()))
}

/// Gives `go_build` a cache for this build alone, which has all that the `shared` one has.
pub fn with_own_cache(go_build: Command, shared: &Path, folders: &BuildFolders) -> Result<Command> {
    let own = folders.work.join("cache");
    if !own.exists() {
        // Its results lie in folders, below a few notes of its own.
        for entry in WalkDir::new(shared).min_depth(2).max_depth(2).into_iter().flatten() {
            let link = own.join(entry.path().strip_prefix(shared).unwrap_or(entry.path()));
            std::fs::create_dir_all(link.parent().unwrap_or(&own)).on("write in", &own)?;
            std::os::unix::fs::symlink(entry.path(), &link).on("write", &link)?;
        }
    }
    Ok(with_cache(go_build, &own).grant([Grant::read(shared)]))
}

/// Lets `go` read its own files, the modules that have been downloaded, and those that the workspace
/// requires. `folders` is what `go env GOROOT GOMODCACHE` has printed.
pub fn with_folders(go: Command, folders: &str, root: &Path) -> Command {
    let variables = ["GOROOT", "GOMODCACHE"].iter().zip(folders.lines());
    let go = variables.fold(go, |go, (name, folder)| {
        go.env(format!("{name}={folder}")).grant([Grant::Library(folder.into())])
    });
    go.grant(["go.mod", "go.sum"].map(|name| Grant::Library(root.join(name))))
}
