//! Sizes the module's stack and memory.

/// Far more than the browser's own call stack lets a program use, so that it runs out first.
const STACK_BYTES: usize = 16 << 20;
/// Past this an allocation fails, and the page starts a new worker.
const MEMORY_BYTES: usize = 1 << 30;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        println!("cargo::rustc-link-arg=--max-memory={MEMORY_BYTES}");
    }
}
