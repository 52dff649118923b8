//! The tokens that a repair put in, as evaluation sees them.

use std::collections::HashSet;

use super::record::{NONE, Nodes, PARENT, Text};
use super::{Node, Tree};
use crate::diagnostics::Finding;
use crate::schema::Role;
use crate::{Error, Span};

/// Drops the findings of which a syntax error has said all: those at missing tokens, and the failures
/// of equations that may have read the empty text of one.
pub(crate) fn drop_at_missing(tree: &dyn Nodes, found: &mut Vec<Finding>) {
    let missing = tree.records().tokens.iter().filter(|token| token.is_missing);
    let places = HashSet::<Span>::from_iter(missing.map(|token| token.span));
    if places.is_empty() {
        return;
    }
    let is_excused = |finding: &Finding| {
        let instance = finding.instance.filter(|_| finding.is_fatal);
        instance.is_some_and(|(attribute, node)| sees_missing_text(tree, attribute, node))
    };
    found.retain(|finding| !places.contains(&finding.span) && !is_excused(finding));
}

/// Whether the production that defines an instance has a missing pattern token.
fn sees_missing_text(tree: &dyn Nodes, attribute: u32, mut node: u32) -> bool {
    let schema = tree.records().schema;
    let Some(attribute) = schema.attributes.get(attribute as usize).filter(|_| schema.linked)
    else {
        return false;
    };
    if matches!(attribute.role, Role::Inherited | Role::Hidden { inherited: true }) {
        node = tree.word(node, PARENT);
    }
    if node == NONE || matches!(attribute.role, Role::Token(_)) {
        return false;
    }
    let id = usize::from(tree.tag(node));
    let mut tokens =
        (1..=schema.productions[id].children.len()).filter_map(|at| tree.token(node, id, at));
    tokens.any(|token| token.is_missing && token.text == Text::default())
}

/// An evaluator that needs every value cannot start if a token with attributes is missing.
#[inline]
pub fn refuse_missing(tree: &Tree) -> Result<(), Error> {
    match tree.__records.tokens.iter().any(|token| token.is_missing) {
        true => first_with_attribute(tree),
        false => Ok(()),
    }
}

#[cold]
fn first_with_attribute(tree: &Tree) -> Result<(), Error> {
    let attributes = tree.__records.schema.attributes;
    for token in tree.root().descendants().filter(Node::is_missing) {
        let Some((production, at)) = token.holder() else { continue };
        let mut locals = production.locals.iter().map(|&local| &attributes[local]);
        if let Some(attribute) = locals.find(|local| local.role == Role::Token(at)) {
            let (symbol, name) = (token.symbol(), attribute.name);
            let message = format!("this `{symbol}` is missing, so it has no `{name}`");
            let help = Some("a workspace computes all that does not read it".into());
            let error = Finding { help, ..Finding::error(token.span(), message) };
            return Err(Error::new(tree.__records.sources.locate(vec![error])));
        }
    }
    Ok(())
}
