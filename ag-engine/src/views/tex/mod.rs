//! Output for LaTeX: escaped text, a drawing as TikZ, and the file around a picture or a table.

mod document;
mod escape;
mod glyphs;
mod tikz;

pub use document::{Document, Package};
pub use escape::{Italic, Roman, Tex};
pub(crate) use tikz::to_tikz;
pub use tikz::write_tikz;
