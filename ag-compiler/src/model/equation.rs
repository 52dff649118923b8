//! The user's code, with what it reads.

use proc_macro2::TokenStream;

use super::{DeclarationId, SymbolId};
use crate::fault::Place;

/// A piece of the user's code. It becomes one function, whichever evaluator calls it.
pub struct Equation {
    /// The statement as it was written, on one line.
    pub text: String,
    /// The whole statement.
    pub place: Place,
    /// The layer that holds it.
    pub layer: usize,
    /// The names of the attributes that it reads through references.
    pub remote: Vec<String>,
    /// The names of the collections that it adds to.
    pub contributes: Vec<String>,
    /// Its number in its layer, which is the same in every extension.
    pub(crate) serial: usize,
    /// The expression, with a `Placeholder` for each of `uses`. Empty if it was refused.
    pub(crate) code: TokenStream,
    pub(crate) uses: Vec<Use>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) result: Ty,
    /// It has a `?` of its own.
    pub(crate) fallible: bool,
    /// It has an `error!` or a `warning!`.
    pub(crate) reports: bool,
}

/// A parameter of an equation's function.
#[derive(Clone)]
pub struct Input {
    pub(crate) ty: Ty,
    pub(crate) passing: Passing,
    /// It is the span of an occurrence, and only says where a diagnostic is.
    pub(crate) is_extent: bool,
}

/// How an equation's function takes a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// By reference.
    Borrowed,
    /// By value, because the equation can move it.
    Owned,
    /// By value, and never on demand: a text, a span, a reference or an argument.
    Plain,
}

/// One read in an equation's text.
#[derive(Clone, Copy)]
pub struct Use {
    pub(crate) input: usize,
    pub(crate) usage: Usage,
    /// It may be in a closure, from which a `return` does not leave the equation.
    pub(crate) is_enclosed: bool,
    pub(crate) place: Place,
}

/// What a read does with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// Looks at it in place.
    Borrow,
    /// Takes a copy.
    Clone,
    /// Takes the value itself.
    Move,
    /// Calls it with arguments.
    Call,
}

/// The type of a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// What this declaration says.
    Declared(DeclarationId),
    /// `()`
    Unit,
    /// `usize`
    Index,
    /// `&'src str`
    Text,
    /// `Span`
    Span,
    /// What a statement for an editor gives.
    Fact,
    /// `node::X`
    Node(SymbolId),
    /// `build::X`
    Built(SymbolId),
    /// `Vec<T>`
    List(Box<Ty>),
    /// `Option<T>`
    Option(Box<Ty>),
    /// `(T, U)`
    Tuple(Vec<Ty>),
}

impl Equation {
    /// Whether it reaches other nodes through references.
    pub fn is_remote(&self) -> bool {
        !self.remote.is_empty() || !self.contributes.is_empty()
    }
}
