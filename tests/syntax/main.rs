//! The typed tree: `syntax()`, parents, offsets, trivia, and the example that interprets with it.

mod interpreter;
mod names;
mod places;
mod variants;

#[path = "../../examples/interpreter/machine.rs"]
mod machine;
#[path = "../../examples/interpreter/spec.rs"]
mod spec;
