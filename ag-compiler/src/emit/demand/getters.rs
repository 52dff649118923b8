//! The method that gives each attribute, and remembers it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Writer, calls, definer, getter, memo_getter};
use crate::analysis::Reporting;
use crate::emit::names::provider;
use crate::emit::number;
use crate::model::{Action, AttributeId, DeclarationId, Flow, Origin, Role, Rule, Site, Ty};

fn providers(declaration: DeclarationId) -> Ident {
    format_ident!("providers{declaration}")
}

impl Writer<'_> {
    /// Where the values of an attribute wait for their only reader, if they have just one.
    fn single_read_column(&self, attribute: AttributeId) -> Option<TokenStream> {
        let single_reads = &self.emitter.plan.single_reads;
        single_reads.columns.get(&attribute).map(|&column| single_reads.set.path(column))
    }

    /// Where the instances of an attribute are remembered.
    pub(super) fn memo(&self, attribute: AttributeId) -> TokenStream {
        let stored = self.emitter.plan.store.column(attribute);
        self.single_read_column(attribute).map_or(quote!(self.#stored), |own| quote!(self.#own))
    }

    /// An expression for a reference to an attribute that has no parameters, or for its value.
    pub(super) fn fetch(
        &self,
        attribute: AttributeId,
        node: &TokenStream,
        owned: bool,
    ) -> TokenStream {
        let getter = getter(attribute);
        match (self.single_read_column(attribute), self.emitter.plan.store.pool(attribute)) {
            (Some(_), Some(pool)) => {
                let computed = self.pass_on(attribute, node);
                quote!(self.#pool.take(#computed))
            }
            (Some(_), None) => self.pass_on(attribute, node),
            (None, _) if owned => quote!(Clone::clone(self.#getter(#node, ())?)),
            (None, _) => quote!(self.#getter(#node, ())?),
        }
    }

    /// What a rule that copies an attribute without parameters gives.
    pub(super) fn pass_on(&self, attribute: AttributeId, node: &TokenStream) -> TokenStream {
        let getter = memo_getter(self.emitter, attribute);
        let reference = quote!(self.#getter(#node, ())?);
        match self.single_read_column(attribute) {
            Some(_) => quote!(#reference.take().expect("this value has one reader")),
            None => self.copy_of(attribute, &reference),
        }
    }

    /// The same, given a reference to what the attribute's memo has.
    pub(super) fn copy_of(&self, attribute: AttributeId, reference: &TokenStream) -> TokenStream {
        match self.emitter.plan.copies.is_pooled(attribute) {
            true => quote!(rt::Computed::Pooled(*#reference)),
            false => quote!(Clone::clone(#reference)),
        }
    }

    /// The type of what the rules for an attribute give.
    pub(super) fn computed_type(&self, id: AttributeId) -> TokenStream {
        let ty = self.emitter.stored_type(id);
        if self.emitter.plan.copies.is_pooled(id) { quote!(rt::Computed<#ty>) } else { ty }
    }

    /// The type of what an attribute's memo has, unless it is handed over.
    fn memo_type(&self, id: AttributeId) -> TokenStream {
        if self.emitter.plan.copies.is_pooled(id) {
            quote!(u32)
        } else {
            self.emitter.stored_type(id)
        }
    }

    /// The methods that give an attribute.
    pub(super) fn getter(&self, id: AttributeId) -> TokenStream {
        let remembering = self.remembering(id);
        let is_in_memo = !remembering.is_empty() && self.single_read_column(id).is_none();
        if !is_in_memo {
            return remembering;
        }
        let Some(pool) = self.emitter.plan.store.pool(id) else {
            return remembering;
        };
        let name = getter(id);
        let index = memo_getter(self.emitter, id);
        let ty = self.emitter.stored_type(id);
        let arguments = self.emitter.arguments_type(id);
        quote! {
            #remembering
            #[inline]
            pub fn #name(&self, node: u32, arguments: #arguments) -> Option<&#ty> {
                Some(self.#pool.get(*self.#index(node, arguments)?))
            }
        }
    }

    /// The method that gives what an attribute's memo has, and fills that first if need be.
    pub(super) fn remembering(&self, id: AttributeId) -> TokenStream {
        let emitter = self.emitter;
        let grammar = self.emitter.grammar;
        let name = memo_getter(emitter, id);
        let definer = definer(id);
        let memo = self.memo(id);
        let ty = self.memo_type(id);
        let arguments = emitter.arguments_type(id);
        let signature = |result| quote!(pub fn #name(&self, node: u32, arguments: #arguments) -> Option<#result>);
        let is_scheduled = self.demand.reasons[id].is_none();
        match grammar.attributes[id].role {
            Role::Import(_) => return quote!(),
            Role::Check if is_scheduled || grammar.attributes[id].ty == Ty::Fact => return quote!(),
            Role::Check => {
                let signature = signature(quote!(()));
                let definition = self.definition(id);
                let run = self.tracked_check(id, quote!(self.#definer(node, &())));
                return quote!(#[inline] #signature { #run } #definition);
            }
            Role::Gather(_) => {}
            _ if is_scheduled => {
                let signature = signature(quote!(&#ty));
                return quote!(#[inline] #signature { #memo.get(&self.forest, node) });
            }
            _ => {}
        }
        let family = emitter.family(id);
        let attribute = number(id);
        let calls = calls(id);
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
        let mut ty = ty;
        let mut rule = self.run_for_memo(id);
        if self.single_read_column(id).is_some() {
            let column = emitter.plan.store.column(id);
            let keep = (!grammar.is_hidden(id)).then(|| match emitter.plan.store.pool(id) {
                Some(pool) => quote! {
                    if self.engine.keep {
                        let index = self.#pool.index(value);
                        self.#column.set(tree, #family, node, index);
                        value = rt::Computed::Pooled(index);
                    }
                },
                None => quote! {
                    if self.engine.keep { self.#column.set(tree, #family, node, Clone::clone(&value)); }
                },
            });
            let computed = self.computed_type(id);
            let run = self.run(id);
            ty = quote!(std::cell::Cell<Option<#computed>>);
            rule = quote!({ let mut value = #run?; #keep Some(Some(value).into()) });
        }
        let compute = match (self.group(id).map(number), self.demand.reporting[id]) {
            (Some(group), _) => {
                let is_circular = grammar.declaration(id).is_some_and(|d| d.circular);
                let iterate =
                    if emitter.is_tracked() { quote!(track_iteration) } else { quote!(iterate) };
                quote!(#memo.version(self.engine.#iterate(self, (#group, #is_circular), entry, key)?))
            }
            (None, Reporting::Plain) => quote!(self.engine.compute(entry, key, move || #rule)),
            (None, Reporting::Confirms) => {
                quote!(self.engine.as_final(|| self.engine.compute(entry, key, move || #rule)))
            }
            (None, Reporting::Deferred) => {
                quote!(self.engine.compute_deferred(entry, key, move || #rule))
            }
        };
        let key = quote!(let key = rt::Key { attribute: #attribute, node, index };);
        let body = if self.demand.reporting[id] == Reporting::Deferred {
            let run = self.run(id);
            quote! {
                #key
                let value = match entry.get() { Some(known) => known, None => #compute? };
                self.engine.confirm(entry, key, || #run.map(drop))?;
                Some(value)
            }
        } else if emitter.is_tracked() {
            quote!(#key self.engine.read(key); if let known @ Some(_) = entry.get() { return known; } #compute)
        } else {
            quote!(if let known @ Some(_) = entry.get() { return known; } #key #compute)
        };
        let signature = signature(quote!(&#ty));
        let definition = self.definition(id);
        quote!(#[inline] #signature { let tree = &self.forest; #entry #body } #definition)
    }

    /// Computes the instance `key`.
    fn run(&self, id: AttributeId) -> TokenStream {
        let definer = definer(id);
        let calls = calls(id);
        if self.emitter.grammar.parameters(id).is_empty() {
            return quote!(self.#definer(node, &()));
        }
        quote!(self.#calls.call(&self.engine, key, tree.rank(node), |arguments| self.#definer(node, arguments)))
    }

    /// The same, in the form that its memo has.
    fn run_for_memo(&self, id: AttributeId) -> TokenStream {
        let run = self.tracked(id, self.run(id));
        match self.emitter.plan.store.pool(id) {
            Some(pool) if self.demand.is_tracked => {
                quote!(#run.map(|value| self.#pool.hold(value)))
            }
            Some(pool) => quote!(#run.map(|value| self.#pool.index(value))),
            None => run,
        }
    }

    /// The arm that does the solver's jobs, if the attribute can be on a cycle.
    pub(super) fn jobs(&self, id: AttributeId) -> Option<TokenStream> {
        let grammar = self.emitter.grammar;
        if self.group(id).is_none() || matches!(grammar.attributes[id].role, Role::Import(_)) {
            return None;
        }
        let (start, same) = match grammar.declaration(id).filter(|d| d.circular) {
            Some(declaration) => {
                let start = self.start_value(declaration);
                let mut equal = format_ident!("same");
                // If the type has no `PartialEq`, rustc says so at the declaration.
                equal.set_span(declaration.span);
                let equal = quote::quote_spanned!(declaration.span=> rt::#equal);
                match self.emitter.plan.store.pool(id) {
                    Some(pool) => (
                        match self.demand.is_tracked {
                            true => quote!(Some(self.#pool.hold(rt::Computed::New(#start)))),
                            false => quote!(Some(self.#pool.put(#start))),
                        },
                        quote!(|&old, &new| #equal(self.#pool.get(old), self.#pool.get(new))),
                    ),
                    None => (quote!(Some(#start)), equal),
                }
            }
            None => (quote!(None), quote!(|_, _| false)),
        };
        let memo = self.memo(id);
        let rule = self.run_for_memo(id);
        let attribute = number(id);
        let perform = quote!(#memo.perform(key.index, job, &|| #start, &|| #rule, &#same));
        let quiet = quote!(#attribute if matches!(job, rt::Job::Report) => Some(0),);
        let reports = |(_, rule): &(_, &Rule)| {
            matches!(rule.action, Action::Merge(_))
                || grammar.equation(rule).is_some_and(|e| e.reports)
        };
        Some(match self.demand.reporting[id] {
            Reporting::Deferred => quote! {
                #quiet
                #attribute => { let version = #perform; #memo.defer(key.index); version }
            },
            Reporting::Plain if !self.definers[id].iter().any(reports) => {
                quote!(#quiet #attribute => #perform,)
            }
            _ => quote!(#attribute => #perform,),
        })
    }

    /// The contexts that have parameters.
    fn jumping(&self) -> impl Iterator<Item = DeclarationId> {
        let all = self.emitter.grammar.declarations.iter_enumerated();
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
                number(
                    self.emitter.plan.layout.site(Site { production, at: rule.target.at }) as usize
                )
            });
            let ask = self.by_symbol(&carriers, |attribute| {
                let getter = memo_getter(self.emitter, attribute);
                quote!(self.#getter(node, arguments))
            })?;
            let name = provider(id);
            let field = providers(id);
            let ty = self.memo_type(carriers[0]);
            let arguments = self.emitter.arguments_type(carriers[0]);
            let jump = self.demand.is_tracked.then(|| quote!(self.engine.jump(&self.#field);));
            Some(quote! {
                fn #name(&self, node: u32, arguments: #arguments) -> Option<&#ty> {
                    #jump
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
        let grammar = self.emitter.grammar;
        let (&last, others) = attributes.split_last()?;
        let arms = others.iter().map(|&id| {
            let productions = &grammar.symbols[grammar.attributes[id].symbol].productions;
            let tags = productions.iter().copied().map(number);
            let code = code(id);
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
