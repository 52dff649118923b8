//! What lets a workspace's evaluator follow edits. The engine's `tracking` module says how.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Writer, calls, memo_getter};
use crate::emit::number;
use crate::model::{AttributeId, ProductionId, Role, Source};

impl Writer<'_> {
    /// Runs the rule of the instance `key`, and has its reads noted.
    pub(super) fn tracked(&self, id: AttributeId, run: TokenStream) -> TokenStream {
        if !self.demand.is_tracked {
            return run;
        }
        let host = match self.is_inherited(id) {
            true => quote!(tree.word(node, rt::record::PARENT)),
            false => quote!(node),
        };
        let group = self.group(id).map(number).map_or(quote!(None), |group| quote!(Some(#group)));
        // A child without a place of its own has its parent's.
        let is_child = matches!(self.emitter.grammar.attributes[id].role, Role::Child(_));
        let place = is_child.then(|| quote!(self.engine.see(tree, node, rt::Aspect::Position);));
        let inside = self.inside();
        quote!(self.engine.track(key, #host, #group, || { #inside #place #run }))
    }

    /// The same for a check, which has no memo.
    pub(super) fn tracked_check(&self, id: AttributeId, run: TokenStream) -> TokenStream {
        if !self.demand.is_tracked {
            return run;
        }
        let inside = self.inside();
        let id = number(id);
        let key = quote!(rt::Key { attribute: #id, node, index: self.forest.rank(node) as u32 });
        quote!(self.engine.track_check(#key, || { #inside #run }))
    }

    /// Notes the computed child that the node of an instance is in, if there can be one.
    fn inside(&self) -> Option<TokenStream> {
        self.has_children.then(|| quote!(self.engine.inside(&self.forest, node);))
    }

    /// The value of something that is built in, and a note if that can change while the node stays.
    pub(super) fn seen(
        &self,
        production: ProductionId,
        source: Source,
        value: TokenStream,
    ) -> TokenStream {
        let is_token = |at| self.emitter.token_at(production, at).is_some();
        let (at, aspect) = match source {
            _ if !self.demand.is_tracked => return value,
            Source::Text(at) if !is_token(at) => (at, quote!(Text)),
            Source::Span(at) | Source::Line(at) | Source::Column(at) | Source::Copy(at) => {
                (at, quote!(Position))
            }
            Source::File(at) => (at, quote!(File)),
            _ => return value,
        };
        // A token is no node of its own, so this is then its parent.
        let node = self.emitter.node_at(production, at);
        quote!(({ self.engine.see(tree, #node, rt::Aspect::#aspect); #value }))
    }

    /// The trait through which the engine brings the store up to date.
    pub(super) fn renewal(&self) -> Option<TokenStream> {
        if !self.demand.is_tracked {
            return None;
        }
        let has_getter = |&id: &AttributeId| !self.remembering(id).is_empty();
        let asks = self.attributes().filter(has_getter).map(|id| {
            let getter = memo_getter(self.emitter, id);
            let calls = calls(id);
            let attribute = number(id);
            match self.emitter.is_called(id) {
                true => quote! {
                    #attribute => self.#calls.get(key.index).and_then(|own| self.#getter(key.node, own.clone())).is_some(),
                },
                false => quote!(#attribute => self.#getter(key.node, ()).is_some(),),
            }
        });
        let set = &self.emitter.plan.store.set;
        let renewals = (0..set.arrays.len()).map(|array| {
            let field = set.field(array);
            let rest = quote!(key.index, step, |old, new| rt::same!(old, new));
            let call = match set.pool(array) {
                Some(pool) => quote!(renew_pooled(&mut self.#pool, #rest)),
                None => quote!(renew(#rest)),
            };
            let array = number(array);
            quote!(#array => self.#field[index as usize].#call,)
        });
        Some(quote! {
            impl<'src> rt::Tracked<'src> for Store<'src> {
                fn forest_mut(&mut self) -> &mut rt::Forest<'src> { &mut self.forest }
                fn visit(&self, node: u32) -> Option<()> { self.visit_node(node) }
                fn ask(&self, key: rt::Key) { let _ = match key.attribute { #(#asks)* _ => false }; }
                fn renew(&mut self, key: rt::Key, step: rt::Renewal) -> bool {
                    let [array, index] = COLUMNS[key.attribute as usize];
                    match array { #(#renewals)* _ => false }
                }
            }
        })
    }
}
