//! Reads syntax-directed definitions as textbooks print them, and runs their rules.
//!
//! **This crate is internal.** Any release may change it, so depend on `attrgram`.
//!
//! ```text
//! .sdd text ──read──► Definition ──┐
//!                                  ├──interpret──► Evaluation
//!                     Derivation ──┘
//! ```
//!
//! It has no parser for inputs, no analysis and no views. The workbench lowers a [`Definition`] to
//! the compiler's model, which has those, and gives the interpreter the tree of an input.

pub mod definition;
mod derivation;
mod fault;
pub mod interpret;
pub mod read;
pub mod spelling;

pub use definition::Definition;
pub use derivation::{Child, Derivation, NodeId};
pub use fault::Fault;
