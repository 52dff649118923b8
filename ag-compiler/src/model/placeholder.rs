//! What stands for a read in an equation's code, between `resolve` and `emit`.

use proc_macro2::Ident;
use quote::format_ident;

const PREFIX: &str = "__use_";

/// Stands for the read at this index in an equation's `uses`. The code of `E1.val + T.val` is
/// `__use_0 + __use_1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placeholder(pub usize);

impl Placeholder {
    /// The name that it has in code.
    pub fn ident(self) -> Ident {
        format_ident!("{PREFIX}{}", self.0)
    }

    /// The placeholder that has this name, if one does.
    pub fn recognise(ident: &Ident) -> Option<Placeholder> {
        let index = ident.to_string().strip_prefix(PREFIX)?.parse().ok()?;
        Some(Placeholder(index))
    }
}
