//! A tree as SVG.

pub(crate) mod layout;
