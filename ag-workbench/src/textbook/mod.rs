//! Definitions in the textbook's notation, joined to the compiler's analysis and the engine's views.
//!
//! ```text
//! .sdd ─► Definition ─┬─► syntax ─► derivations of an input ─► evaluations ─┐
//!                     └─► lower ──► class, graphs, schema ──────────────────┴─► annotated ─► views
//! ```

mod annotated;
mod commands;
mod dependencies;
mod derive;
mod lints;
mod lower;
mod places;
mod print;
mod program;
mod report;
mod results;
mod run;
mod samples;
mod syntax;
mod trace;

pub(crate) use annotated::first_tree;
pub use commands::{Extras, Session};
pub(crate) use program::Checked;
pub use program::{Program, grammar, has_rules};
pub use run::{Output, Run};
