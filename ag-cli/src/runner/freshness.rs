//! Makes cargo rebuild a crate whose text has changed, whatever the clock says.
//!
//! Cargo compares the times of files, so it misses an edit after the clock has stepped back. But it
//! compares the values of the variables that a crate reads, so each reads one that holds a hash.

/// Holds the key of the spec and its bases.
pub const SPEC: &str = "AGC_SPEC_KEY";
/// Holds the fingerprint of attrgram's own sources.
pub const LIBRARIES: &str = "AGC_LIBRARIES_KEY";

/// The root file of a crate, made to depend on a variable. No line moves.
pub fn depending_on(variable: &str, root: &str) -> String {
    format!("{root}\nconst _: &::core::primitive::str = ::core::env!({variable:?});\n")
}
