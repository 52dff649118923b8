//! The workloads, one to a file. Each makes its input from a fixed seed and prints its figures.

mod calc;
mod minipascal;

pub const ALL: &[(&str, fn())] = &[("calc", calc::run), ("minipascal", minipascal::run)];
