//! The workbench's tables for LaTeX. Each function gives `tabular`s, and `write_file` makes them a file.

mod cell;
pub mod parses;
mod symbols;
pub mod tables;
mod tabular;

pub use tabular::write_file;
