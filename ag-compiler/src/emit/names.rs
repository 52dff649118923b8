//! The names by which the generated items know each other.

use proc_macro2::Ident;
use quote::format_ident;

use crate::model::{AttributeId, DeclarationId, EquationId};

/// The function with the code of an equation.
pub fn function(id: EquationId) -> Ident {
    format_ident!("__equation{id}")
}

/// The method that gives an attribute of a node.
pub fn getter(attribute: AttributeId) -> Ident {
    format_ident!("attribute{attribute}")
}

/// The method that runs the rule for an attribute of a node.
pub fn definer(attribute: AttributeId) -> Ident {
    format_ident!("define{attribute}")
}

/// The field that numbers the calls of an attribute with parameters.
pub fn calls(attribute: AttributeId) -> Ident {
    format_ident!("calls{attribute}")
}

/// The method that gives a `context` with parameters at a node, from the equation that sets it.
pub fn provider(declaration: DeclarationId) -> Ident {
    format_ident!("provide{declaration}")
}

/// The method that reduces a rule.
pub fn reducer(rule: usize) -> Ident {
    format_ident!("reduce{rule}")
}

/// The function behind the `then` with this index.
pub fn end_finder(index: usize) -> Ident {
    format_ident!("__end_finder{index}")
}
