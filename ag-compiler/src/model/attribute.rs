//! What the user declared, and the attributes that follow from it.

use proc_macro2::Span;

use super::{DeclarationId, EquationId, Flow, ProductionId, Source, SymbolId, Ty};

/// A declared name and its type.
pub struct Declaration {
    /// The name.
    pub name: String,
    /// How it was declared.
    pub flow: Flow,
    /// Evaluated only where it is read.
    pub lazy: bool,
    /// Iterated to a fixed point.
    pub circular: bool,
    /// Its parameters.
    pub parameters: Vec<DeclarationId>,
    /// The symbols in its `on` list.
    pub on: Vec<SymbolId>,
    /// The default, the value at the root, the start of a fixed point, or a token attribute's code.
    pub value: Option<EquationId>,
    /// The function that merges two values.
    pub merge: Option<EquationId>,
    /// The layer that declared it.
    pub layer: usize,
    /// Its name in the declaration.
    pub span: Span,
    /// Its number in its layer, which is the same in every extension.
    pub(crate) serial: usize,
    pub(crate) ty: syn::Type,
    /// Nothing in the module shows that its type is `Clone`.
    pub(crate) may_lack_clone: bool,
    pub(crate) docs: Vec<syn::Attribute>,
}

/// Who defines an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The parent's production.
    Inherited,
    /// The node's own production.
    Synthesized,
    /// One production, for its own use.
    Local(ProductionId),
}

/// An attribute of one symbol, or a local of one production.
pub struct Attribute {
    /// Its name.
    pub name: String,
    /// Its symbol; for a local, the production's left side.
    pub symbol: SymbolId,
    /// Who defines it.
    pub direction: Direction,
    /// Why it exists.
    pub role: Role,
    /// The type of its values.
    pub ty: Ty,
}

/// Why an attribute exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The user declared it.
    Declared(DeclarationId),
    /// An attribute of the token at this index.
    Token(DeclarationId, usize),
    /// The value of an equation for several attributes.
    Tuple,
    /// The running of a check.
    Check,
    /// The tree of the computed child at this index.
    Child(usize),
    /// Brings a value of the owning production into a group.
    Import(Source),
    /// Takes a value of each element out of a group.
    Gather(Source),
    /// The number of elements in a list.
    Count,
}

impl Declaration {
    /// Whether it passes by itself through nonterminals that are not in its `on` list.
    pub fn travels(&self) -> bool {
        matches!(self.flow, Flow::Context | Flow::Chain { .. }) || self.merge.is_some()
    }

    /// Whether its instances exist only where they are read.
    pub fn is_optional(&self) -> bool {
        self.lazy || !self.parameters.is_empty()
    }
}
