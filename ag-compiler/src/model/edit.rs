//! What `resolve` and `lower` share while they fill in the grammar.

use quote::ToTokens;

use super::{
    Attribute, AttributeId, DeclarationId, Direction, Grammar, ProductionId, Role, Site, SymbolId,
    Ty,
};
use crate::fault::Place;

impl Grammar {
    pub(crate) fn add_attribute(
        &mut self,
        symbol: SymbolId,
        name: &str,
        direction: Direction,
        role: Role,
        ty: Ty,
    ) -> AttributeId {
        let id = self.attributes.next_id();
        match direction {
            Direction::Local(production) => self.productions[production].locals.push(id),
            _ => self.symbols[symbol].attributes.push(id),
        }
        self.attributes.push(Attribute { name: name.into(), symbol, direction, role, ty });
        id
    }

    pub(crate) fn add_local(
        &mut self,
        production: ProductionId,
        name: &str,
        role: Role,
        ty: Ty,
    ) -> AttributeId {
        self.add_attribute(
            self.productions[production].lhs(),
            name,
            Direction::Local(production),
            role,
            ty,
        )
    }

    /// The production that holds code which runs once per element of `scope`.
    pub(crate) fn production_of(&self, written: ProductionId, scope: &[Site]) -> ProductionId {
        scope.last().map_or(written, |&group| self.symbol_at(group).productions[1])
    }

    /// The groups down to the innermost list, in which `.index` counts.
    pub(crate) fn counted<'a>(&self, groups: &'a [Site]) -> &'a [Site] {
        let list = groups
            .iter()
            .rposition(|&site| self.symbol_at(site).group().is_some_and(|group| group.is_list()));
        &groups[..list.map_or(0, |index| index + 1)]
    }

    /// A declaration's type as it was written.
    pub fn type_text(&self, id: DeclarationId) -> String {
        crate::notation::escape::source_text(self.declarations[id].ty.to_token_stream())
    }

    /// Whether two declarations spell the same type and parameters.
    pub(crate) fn same_type(&self, a: DeclarationId, b: DeclarationId) -> bool {
        let spelling = |id: DeclarationId| {
            let types = self.declarations[id].parameters.iter().copied().chain([id]);
            types.map(|id| self.type_text(id).replace(' ', "")).collect::<Vec<_>>()
        };
        a == b || spelling(a) == spelling(b)
    }

    /// Whether an equation is a base's, and was compiled there to run on demand.
    pub(crate) fn is_lazy_in_base(&self, equation: &super::Equation) -> bool {
        self.layers[equation.layer].lazy.binary_search(&equation.serial).is_ok()
    }

    /// Where to report a fault of `layer`. A base was right by itself, so the fault is in using it.
    pub(crate) fn blame(&self, layer: usize, place: Place) -> Place {
        if layer == self.own_layer() { place } else { self.layers[layer].place }
    }

    /// Words that name a layer, unless it is the one being talked about.
    pub(crate) fn in_layer(&self, layer: usize, current: usize) -> String {
        if layer == current { String::new() } else { format!(", in `{}`", self.layers[layer].name) }
    }

    /// Words that name the two layers in a clash, unless they are one.
    pub(crate) fn between(&self, a: usize, b: usize) -> String {
        if a == b {
            String::new()
        } else {
            format!(", by `{}` and by `{}`", self.layers[a].name, self.layers[b].name)
        }
    }
}
