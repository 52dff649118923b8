//! The interpreter, on trees that are built without a parser.

mod actions;
mod depth;
mod harness;
mod limits;
mod order;
mod random;
mod values;
