//! The method that gives each attribute, and remembers it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Writer, calls, definer, getter};
use crate::emit::number;
use crate::model::{AttributeId, DeclarationId, Flow, Origin, Role, Site};

fn providers(declaration: DeclarationId) -> Ident {
    format_ident!("providers{declaration}")
}

/// The method that gives a `context` with parameters at a node, from the equation that sets it.
pub(super) fn provider(declaration: DeclarationId) -> Ident {
    format_ident!("provide{declaration}")
}

impl Writer<'_> {
    /// Where the instances of an attribute are remembered.
    pub(super) fn memo(&self, attribute: AttributeId) -> TokenStream {
        let stored = self.emitter.store.column(attribute);
        self.handovers.column(attribute).map_or(quote!(self.#stored), |own| quote!(self.#own))
    }

    /// An expression for a reference to an attribute that has no parameters, or for its value.
    pub(super) fn fetch(
        &self,
        attribute: AttributeId,
        node: &TokenStream,
        owned: bool,
    ) -> TokenStream {
        let getter = getter(attribute);
        let reference = quote!(self.#getter(#node, ())?);
        match self.handovers.column(attribute) {
            Some(_) => quote!(#reference.take().expect("this value has one reader")),
            None if owned => quote!(Clone::clone(#reference)),
            None => reference,
        }
    }

    pub(super) fn getter(&self, id: AttributeId) -> TokenStream {
        let (emitter, grammar) = (self.emitter, self.emitter.grammar);
        let (name, definer, memo) = (getter(id), definer(id), self.memo(id));
        let (ty, arguments) = (emitter.stored_type(id), emitter.arguments_type(id));
        let signature = |result| quote!(pub fn #name(&self, node: u32, arguments: #arguments) -> Option<#result>);
        let is_scheduled = self.demand.reasons[id].is_none();
        match grammar.attributes[id].role {
            Role::Import(_) => return quote!(),
            Role::Check if is_scheduled => return quote!(),
            Role::Check => {
                let (signature, definition) = (signature(quote!(())), self.definition(id));
                return quote!(#[inline] #signature { self.#definer(node, &()) } #definition);
            }
            Role::Gather(_) => {}
            _ if is_scheduled => {
                let signature = signature(quote!(&#ty));
                return quote!(#[inline] #signature { #memo.get(&self.forest, node) });
            }
            _ => {}
        }
        let (family, attribute, calls) = (emitter.family(id), number(id), calls(id));
        let entry = match grammar.parameters(id).is_empty() {
            true => quote! {
                let index = tree.rank(node) as u32;
                let entry = #memo.entry(index, || tree.records().counts[#family]);
            },
            false => quote! {
                let index = self.#calls.number(tree.rank(node), arguments);
                let entry = #memo.entry(index, || 0);
            },
        };
        let (mut ty, mut rule) = (ty, self.run(id));
        if self.handovers.column(id).is_some() {
            let column = emitter.store.column(id);
            let keep = (!grammar.is_hidden(id)).then(|| quote! {
                if self.engine.keep { self.#column.set(tree, #family, node, Clone::clone(&value)); }
            });
            ty = quote!(std::cell::Cell<Option<#ty>>);
            rule = quote!({ let value = #rule?; #keep Some(Some(value).into()) });
        }
        let compute = match self.group(id).map(number) {
            Some(group) => {
                let is_circular = grammar.declaration(id).is_some_and(|d| d.circular);
                quote!(#memo.version(self.engine.iterate(self, (#group, #is_circular), entry, key)?))
            }
            None => quote!(self.engine.compute(entry, key, move || #rule)),
        };
        let (signature, definition) = (signature(quote!(&#ty)), self.definition(id));
        quote! {
            #[inline]
            #signature {
                let tree = &self.forest;
                #entry
                if let known @ Some(_) = entry.get() {
                    return known;
                }
                let key = rt::Key { attribute: #attribute, node, index };
                #compute
            }
            #definition
        }
    }

    /// Computes the instance `key`.
    fn run(&self, id: AttributeId) -> TokenStream {
        let (definer, calls) = (definer(id), calls(id));
        if self.emitter.grammar.parameters(id).is_empty() {
            return quote!(self.#definer(node, &()));
        }
        quote!(self.#calls.call(&self.engine, key, tree.rank(node), |arguments| self.#definer(node, arguments)))
    }

    /// The arm that does the solver's jobs, if the attribute can be on a cycle.
    pub(super) fn jobs(&self, id: AttributeId) -> Option<TokenStream> {
        let grammar = self.emitter.grammar;
        if self.group(id).is_none() || matches!(grammar.attributes[id].role, Role::Import(_)) {
            return None;
        }
        let (start, same) = match grammar.declaration(id).filter(|d| d.circular) {
            Some(declaration) => {
                let (start, mut equal) = (self.start_value(declaration), format_ident!("same"));
                // If the type has no `PartialEq`, rustc says so at the declaration.
                equal.set_span(declaration.span);
                (quote!(Some(#start)), quote::quote_spanned!(declaration.span=> rt::#equal))
            }
            None => (quote!(None), quote!(|_, _| false)),
        };
        let reports = |(_, rule): &(_, &_)| grammar.equation(rule).is_some_and(|e| e.reports);
        let quiet = (!self.definers[id].iter().any(reports)).then(|| {
            let id = number(id);
            quote!(#id if matches!(job, rt::Job::Report) => Some(0),)
        });
        let (memo, rule, id) = (self.memo(id), self.run(id), number(id));
        Some(quote!(#quiet #id => #memo.perform(key.index, job, &|| #start, &|| #rule, #same),))
    }

    /// The contexts that have parameters.
    fn jumping(&self) -> impl Iterator<Item = DeclarationId> {
        let all = self.emitter.grammar.declarations.iter().enumerate();
        all.filter(|(_, d)| d.flow == Flow::Context && !d.parameters.is_empty()).map(|(id, _)| id)
    }

    pub(super) fn argument_fields(&self) -> Vec<(Ident, TokenStream)> {
        let called = self.attributes().filter(|&id| self.emitter.is_called(id));
        let numbered = called.map(|id| {
            let arguments = self.emitter.arguments_type(id);
            (calls(id), quote!(rt::Arguments<#arguments>))
        });
        numbered.chain(self.jumping().map(|id| (providers(id), quote!(rt::Providers)))).collect()
    }

    pub(super) fn providers(&self) -> TokenStream {
        let provider = |id: DeclarationId| {
            let carriers = self.emitter.carriers(id);
            let rules = carriers.iter().flat_map(|&attribute| &self.definers[attribute]);
            let passing = rules.filter(|(_, rule)| rule.origin == Origin::Context);
            let sites = passing.map(|&(production, rule)| {
                number(self.emitter.layout.site(Site { production, at: rule.target.at }) as usize)
            });
            let ask = self.by_symbol(&carriers, |attribute| {
                let getter = getter(attribute);
                quote!(self.#getter(node, arguments))
            })?;
            let (name, field) = (provider(id), providers(id));
            let (ty, arguments) =
                (self.emitter.stored_type(carriers[0]), self.emitter.arguments_type(carriers[0]));
            Some(quote! {
                fn #name(&self, node: u32, arguments: #arguments) -> Option<&#ty> {
                    let node = self.#field.find(&self.forest, node, |site| match site { #(#sites => true,)* _ => false });
                    #ask
                }
            })
        };
        self.jumping().filter_map(provider).collect()
    }

    /// Chooses among attributes of different symbols by the production of `node`.
    pub(super) fn by_symbol(
        &self,
        attributes: &[AttributeId],
        code: impl Fn(AttributeId) -> TokenStream,
    ) -> Option<TokenStream> {
        let (grammar, (&last, others)) = (self.emitter.grammar, attributes.split_last()?);
        let arms = others.iter().map(|&id| {
            let productions = &grammar.symbols[grammar.attributes[id].symbol].productions;
            let (tags, code) = (productions.iter().copied().map(number), code(id));
            quote!(#(#tags)|* => #code,)
        });
        let last = code(last);
        Some(if others.is_empty() {
            last
        } else {
            quote!(match self.forest.tag(node) { #(#arms)* _ => #last })
        })
    }
}
