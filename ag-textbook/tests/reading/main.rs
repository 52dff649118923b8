//! The reader of `.sdd` files, from the outside.

mod common;
mod exercises;
mod fuzz;
mod limits;
mod messages;
mod productions;
mod rules;
