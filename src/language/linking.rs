//! What differs between systems in linking a native program.

use crate::base::units::MIB;

/// macOS has no static C library, and its linker runs initialisers in the order of their files.
pub const IS_MACOS: bool = cfg!(target_os = "macos");

/// The most that Apple's linker gives a main thread.
const LARGEST_LINKED_STACK: u64 = 512 * MIB;

/// The C compiler's flag for a stack as large as `memory`, where no resource limit can give that.
pub fn stack_flag(memory: u64) -> Option<String> {
    IS_MACOS.then(|| {
        let bytes = memory.next_multiple_of(MIB).min(LARGEST_LINKED_STACK);
        format!("-Wl,-stack_size,{bytes:#x}")
    })
}
