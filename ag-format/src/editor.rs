//! The statements that tell an editor about names.

/// The word after the `%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    /// `%declares X as "kind";`
    Declares,
    /// `%refers X to nodes;`
    Refers,
    /// `%hover X, "format", ...;`
    Hover,
    /// `%complete X with names;`
    Complete,
}

impl Verb {
    /// All four.
    pub const ALL: [Verb; 4] = [Verb::Declares, Verb::Refers, Verb::Hover, Verb::Complete];

    /// As it is written, without the `%`.
    pub fn word(self) -> &'static str {
        match self {
            Verb::Declares => "declares",
            Verb::Refers => "refers",
            Verb::Hover => "hover",
            Verb::Complete => "complete",
        }
    }
}

/// Where one statement stands.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// Which of the four it is.
    pub verb: Verb,
    /// The production at whose records it runs. Inside `for`, that is an element's.
    pub production: usize,
    /// How many groups out from there its `X` is.
    pub levels: usize,
    /// The occurrence of `X` in the production at that level.
    pub at: usize,
}

/// What `%declares` can declare. All but the last two are LSP's symbol kinds, in LSP's order.
#[rustfmt::skip]
pub const KINDS: [&str; 28] = [
    "file", "module", "namespace", "package", "class", "method", "property", "field", "constructor",
    "enum", "interface", "function", "variable", "constant", "string", "number", "boolean", "array",
    "object", "key", "null", "enum_member", "struct", "event", "operator", "type_parameter",
    "parameter", "label",
];
