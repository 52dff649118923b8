//! What `agc` does with a compiled grammar and a text: evaluate, fix, explain, trace and test.
//!
//! **This crate is internal.** It needs no compiler and knows no command line. [`execute`] writes to
//! the writers that it is given; only [`serve`] touches the process's streams and files.

mod command;
mod comments;
mod eval;
mod fix;
mod picture;
mod recovering;
mod request;
mod sample;
mod serve;
mod status;
mod subject;
mod trace;
mod why;
mod wire;

pub use command::{Command, execute, execute_on_files};
pub use eval::{figure_of_value, in_file, outermost, print_view, shape};
pub use fix::{Fixing, fix};
pub use picture::print_sheet;
pub use request::{Format, Request, Wanted};
pub use sample::{Sample, test};
pub use serve::serve;
pub use status::Status;
pub use subject::File;
pub use why::{Question, why};
pub use wire::{Call, Job};

/// Where this package's sources are. The build script of `agc` takes a copy.
#[doc(hidden)]
pub const SOURCES: &str = env!("CARGO_MANIFEST_DIR");
