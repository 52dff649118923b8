//! Ways to show a tree, of any grammar. Trees know nothing of these, so their `Display` is here too.

pub(crate) mod dot;
#[doc(hidden)]
pub(crate) mod drawing;
pub(crate) mod figure;
pub(crate) mod formats;
pub(crate) mod html;
mod json;
pub(crate) mod links;
mod methods;
#[doc(hidden)]
pub(crate) mod picture;
pub(crate) mod sheet;
pub(crate) mod svg;
#[doc(hidden)]
pub(crate) mod tex;
pub(crate) mod text;
mod view;

use view::{Instance, Style, UNPRINTABLE, push_whole};
pub use view::{View, is_visible};
