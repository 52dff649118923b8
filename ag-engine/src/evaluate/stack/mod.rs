//! What an evaluator does when its recursion has used up the stack.
//!
//! Where corosensei can switch stacks, it goes on in a new segment. On any other target it fails.
//! The condition here is the one under which the manifest depends on corosensei.

cfg_select! {
    all(
        any(unix, windows),
        any(
            target_arch = "x86_64",
            target_arch = "x86",
            all(target_arch = "aarch64", not(windows)),
            all(target_arch = "arm", not(windows), not(target_vendor = "apple")),
            target_arch = "riscv64",
            target_arch = "riscv32",
            target_arch = "loongarch64",
            all(target_arch = "powerpc64", target_abi = "elfv2"),
        ),
    ) => {
        mod segments;
        pub use segments::{Stack, TooDeep};
    }
    _ => {
        mod fixed;
        pub use fixed::{Stack, TooDeep};
    }
}

impl std::fmt::Display for TooDeep {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(
            "this is nested too deeply, or is too long a list, for the stack of this platform",
        )
    }
}
