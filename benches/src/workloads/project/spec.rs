//! The spec `classes` with the option `files`, which `build/classes.rs` makes.

// The benchmarks call only a part of what it generates.
#![allow(dead_code)]

include!(concat!(env!("OUT_DIR"), "/classes_in_files.rs"));
