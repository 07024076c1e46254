//! `--sandbox`. Each promise is shown to be broken without the flag, and to be kept with it.
//!
//! All that a test's programs reach for is the test's own: its files, its processes and its servers.

/// Leaves a test out on a kernel that can have no sandbox, and says so. In CI that is a failure.
macro_rules! needs_sandbox {
    ($($program:literal),*) => {
        if !(crate::sandbox::scene::is_possible() $(&& crate::support::has($program))*) {
            return;
        }
    };
}

mod builds;
mod helpers;
mod ordinary_work;
mod refusal;
mod scene;
mod solutions;
