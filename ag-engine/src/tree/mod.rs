//! Parse trees.

pub(crate) mod assembler;
pub(crate) mod built;
pub(crate) mod edit;
#[doc(hidden)]
pub mod fields;
pub(crate) mod files;
pub(crate) mod forest;
mod indexes;
pub(crate) mod join;
pub(crate) mod labels;
pub(crate) mod link;
mod matching;
pub(crate) mod missing;
mod node;
mod offsets;
mod parent;
mod parse_tree;
#[doc(hidden)]
pub mod record;
mod reference;
pub(crate) mod reference_debug;
mod texts;
mod token_text;
mod twin;
mod walk;
mod words;
pub(crate) mod writer;

pub use built::Built;
pub use node::Node;
pub use parse_tree::Tree;
pub use reference::{NodeType, Ref, Reference};
pub use texts::Texts;
pub use token_text::TokenText;
pub use walk::{Event, Walk};
