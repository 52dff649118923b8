//! The variables of one visit to one production, and the code that reads them.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::emitter::Emitter;
use crate::model::{AttributeId, ProductionId, Rule, Slot, Source};
use crate::plan::liveness::Liveness;
use crate::plan::visits::Handles;

/// One visit to one production, while it is written.
pub(super) struct Body<'a> {
    pub production: ProductionId,
    pub visit_number: usize,
    pub liveness: &'a Liveness,
    /// The variables that hold references.
    pub borrowed: Vec<Slot>,
    pub handles: &'a Handles,
}

pub(super) fn variable(slot: Slot) -> Ident {
    format_ident!("v{}_{}", slot.at, slot.attribute.index())
}

pub(super) fn variables(
    at: usize,
    attributes: &[AttributeId],
) -> impl Iterator<Item = Ident> + Clone {
    attributes.iter().map(move |&attribute| variable(Slot { at, attribute }))
}

impl Handles {
    pub(super) fn variable_type(&self, emitter: &Emitter, id: AttributeId) -> TokenStream {
        let ty = emitter.attribute_type(id);
        if self.wrapped[id] { quote!(rt::Handle<#ty>) } else { ty }
    }

    /// What a variable holds of a new value. `keeps` says whether all values are kept.
    pub fn wrap(&self, id: AttributeId, value: TokenStream, keeps: &TokenStream) -> TokenStream {
        let counted = self.counted[id];
        if self.wrapped[id] { quote!(rt::Handle::new(#value, #counted || #keeps)) } else { value }
    }

    /// The value in a variable of the root.
    pub fn result(&self, attribute: AttributeId) -> TokenStream {
        let name = variable(Slot { at: 0, attribute });
        if self.wrapped[attribute] { quote!(#name.into_value()) } else { quote!(#name) }
    }
}

impl Body<'_> {
    /// An expression for each thing that the rule at a step reads.
    pub fn arguments(
        &self,
        step: usize,
        rule: &Rule,
        built_in: &dyn Fn(Source) -> TokenStream,
    ) -> Vec<TokenStream> {
        let value = |(index, &(slot, takes)): (usize, &(Slot, bool))| {
            let moves = takes && self.liveness.moves(self.visit_number, step, index);
            let name = variable(slot);
            match (self.handles.wrapped[slot.attribute], takes) {
                (false, true) => self.take(slot, moves),
                (false, false) => self.borrow(slot),
                (true, true) if moves && !self.borrowed.contains(&slot) => {
                    quote!(#name.into_value())
                }
                (true, true) => quote!(Clone::clone(#name.get())),
                (true, false) => quote!(#name.get()),
            }
        };
        let mut reads = self.liveness.reads(self.visit_number, step).iter().enumerate().map(value);
        let read = |&source: &Source| match source {
            Source::Slot(_) => reads.next().unwrap_or_default(),
            _ => built_in(source),
        };
        rule.reads.iter().map(read).collect()
    }

    /// Lets go of the counted handles that a step leaves behind, so that their last user can move
    /// the value.
    pub fn drops(&self, step: usize, defined: &[Slot]) -> TokenStream {
        let dying = self.liveness.dying(self.visit_number, step, defined).into_iter();
        let is_owner =
            |slot: &Slot| self.handles.counted[slot.attribute] && !self.borrowed.contains(slot);
        let names = dying.filter(is_owner).map(variable);
        quote!(#(drop(#names);)*)
    }

    /// What a step passes on to a visit, or gives as results.
    pub fn reads(&self, step: usize) -> Vec<TokenStream> {
        let read = |(index, &(slot, takes)): (usize, &(Slot, bool))| match takes {
            true => self.take(slot, self.liveness.moves(self.visit_number, step, index)),
            false => self.borrow(slot),
        };
        self.liveness.reads(self.visit_number, step).iter().enumerate().map(read).collect()
    }

    pub fn borrow(&self, slot: Slot) -> TokenStream {
        let name = variable(slot);
        if self.borrowed.contains(&slot) { quote!(#name) } else { quote!(&#name) }
    }

    pub fn take(&self, slot: Slot, is_last: bool) -> TokenStream {
        let name = variable(slot);
        let reference = self.borrow(slot);
        if is_last && !self.borrowed.contains(&slot) {
            quote!(#name)
        } else {
            quote!(Clone::clone(#reference))
        }
    }
}
