//! Ways to show a tree, of any grammar. Trees know nothing of these, so their `Display` is here too.

mod dot;
mod figure;
pub(crate) mod formats;
pub(crate) mod html;
mod json;
pub(crate) mod links;
mod methods;
mod svg;
pub(crate) mod text;
mod view;

use view::{Instance, Style, UNPRINTABLE, push_whole};
pub use view::{View, is_visible};
