//! From the text of an `.sdd` file to a [`Definition`].

use crate::{Definition, Fault};

/// Reads a definition. There is none if there is an error among the faults, which are in source order.
pub fn read(_text: &str) -> (Option<Definition>, Vec<Fault>) {
    todo!()
}

/// The definition in one clean spelling, which reads back the same, and then all that was inferred.
pub fn as_read(_definition: &Definition) -> String {
    todo!()
}
