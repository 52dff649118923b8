//! The tokens that a repair put in, as evaluation sees them.

use std::collections::HashSet;

use super::record::Records;
use super::{Node, Tree};
use crate::diagnostics::Finding;
use crate::schema::Role;
use crate::{Error, Span};

impl Records<'_> {
    /// Drops the findings at missing tokens, of which a syntax error has said all.
    pub(crate) fn drop_at_missing(&self, found: &mut Vec<Finding>) {
        let missing = self.tokens.iter().filter(|token| token.is_missing);
        let places = HashSet::<Span>::from_iter(missing.map(|token| token.span));
        found.retain(|finding| !places.contains(&finding.span));
    }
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
