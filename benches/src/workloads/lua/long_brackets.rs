//! What `then` costs against a plain regex, and what one soft token costs.
//!
//! `build.rs` makes the variants from the example's spec. A regex cannot count, so the files that
//! have a bracket such as `[=[` are left out. The result is the number of bytes under the roots.

use super::spec;
use crate::harness::{self, Job};

/// Defines a function that parses all files. It is not inlined, so that a profile shows it.
macro_rules! parser {
    ($name:ident, $spec:ident) => {
        #[inline(never)]
        fn $name(files: &[&str]) -> usize {
            files.iter().map(|text| $spec::lua::parse(text).unwrap().root().text().len()).sum()
        }
    };
    ($name:ident, $spec:ident, $file:literal) => {
        #[allow(dead_code, unused_imports, clippy::duplicate_mod)]
        mod $spec {
            include!(concat!(env!("OUT_DIR"), "/", $file));
        }
        parser!($name, $spec);
    };
}

parser!(by_then, spec);
parser!(by_regex, regex, "lua_by_regex.rs");
parser!(without_soft_by_then, without_soft, "lua_without_soft.rs");
parser!(without_soft_by_regex, without_soft_regex, "lua_without_soft_by_regex.rs");

pub fn run(all: &[String]) {
    let has_level = |text: &str| {
        let mut after_brackets = text.split("[=").skip(1);
        after_brackets.any(|rest| rest.trim_start_matches('=').starts_with('['))
    };
    let files = Vec::from_iter(all.iter().map(String::as_str).filter(|text| !has_level(text)));
    println!("### `parse`, on {} of {} files\n", files.len(), all.len());
    let jobs: [Job<usize>; 4] = [
        ("a regex", &|| by_regex(&files)),
        ("`then`, as in the example", &|| by_then(&files)),
        ("no soft token, a regex", &|| without_soft_by_regex(&files)),
        ("no soft token, `then`", &|| without_soft_by_then(&files)),
    ];
    harness::compare_jobs(&files.concat(), &by_regex(&files), &jobs);
}
