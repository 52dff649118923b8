//! Programs that were written for release 0.1.0. See the README before changing anything here.

#![allow(warnings, clippy::all)]

// The names under which those programs knew their crates.
extern crate attrgram_released as attrgram_specs;
extern crate attrgram_released as tiny_base;
extern crate self as tiny_foreach;
extern crate self as tiny_joined;
extern crate self as tiny_printer;
extern crate self as tiny_report;

use std::process::{ExitCode, Termination};

#[rustfmt::skip]
mod manual;
mod paths;
mod samples;
mod tiny {
    mod checks;
    pub mod foreach;
    pub mod joined;
    pub mod printer;
    pub mod report;
}

pub use tiny::{foreach::foreach, joined::joined, printer::printer, report::report};

/// Takes what an example's `main` returned.
fn passes(outcome: impl Termination) {
    assert_eq!(outcome.report(), ExitCode::SUCCESS);
}
