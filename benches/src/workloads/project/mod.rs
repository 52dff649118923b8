//! A program of many files, in `classes` with the option `files`.

pub mod edits;
pub mod program;
pub mod server;
pub mod spec;
