//! The examples that are real languages, whose tokens need more than patterns.

mod lua;
mod proto;
mod python;
mod repair;
mod sql;
mod syntax_errors;
