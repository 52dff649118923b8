//! The workloads, one to a file. Each makes its input from a fixed seed and prints its figures.

mod builds;
mod calc;
mod classes;
mod gcc;
mod json;
mod lua;
mod minipascal;
pub mod project;
mod repmin;
mod scopes;
mod stress;

pub const ALL: &[(&str, fn())] = &[
    ("calc", calc::run),
    ("json", json::run),
    ("repmin", repmin::run),
    ("scopes", scopes::run),
    ("minipascal", minipascal::run),
    ("classes", classes::run),
    ("lua", lua::run),
    ("server", project::server::run),
    ("edits", project::edits::run),
    ("gcc", gcc::run),
    ("builds", builds::run),
    ("scaling", stress::scaling::run),
    ("limits", stress::limits::run),
];
