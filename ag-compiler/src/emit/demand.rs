//! The evaluator for a grammar with no fixed order of visits.
//!
//! Each attribute is a function of the node that remembers its results, and notices if it is asked
//! for one that it is still computing.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, number};
use crate::analysis::Analysis;
use crate::model::{AttributeId, Direction, ProductionId, Role, Rule, Site, Slot, Source, Ty};

fn getter(attribute: AttributeId) -> Ident {
    format_ident!("attribute{attribute}")
}

fn computer(production: ProductionId, target: Slot) -> Ident {
    format_ident!("rule{production}_{}_{}", target.at, target.attribute)
}

impl Emitter<'_> {
    pub(super) fn on_demand(&self, analysis: &Analysis) -> TokenStream {
        let grammar = self.grammar;
        let mut definers = vec![vec![]; grammar.attributes.len()];
        for (production, rule) in grammar.rules().filter(|(id, _)| analysis.useful.productions[*id])
        {
            definers[rule.target.attribute].push((production, rule));
        }
        let functions =
            definers.iter().enumerate().map(|(id, rules)| match grammar.attributes[id].role {
                Role::Import(Source::Slot(outer)) => self.import(id, outer),
                Role::Gather(source) => self.memoised(id, &self.gather(id, source)),
                _ => {
                    let getter = self.memoised(id, &self.choose_rule(id, rules));
                    rules
                        .iter()
                        .map(|&(production, rule)| self.rule(production, rule))
                        .chain([getter])
                        .collect()
                }
            });
        let asks = (0..grammar.attributes.len()).filter(|&id| !grammar.is_hidden(id)).map(|id| {
            let (getter, id) = (getter(id), number(id));
            quote!(#id => self.#getter(tree, node).map(drop),)
        });
        let given = self.root_values().into_iter().map(|(id, value)| {
            let (memo, family, fill) = (self.memo(id), self.family(id), self.fill(id));
            quote!(let value = #value; let cell = #memo.start(tree, #family, node)?; #fill;)
        });
        let signature = self.evaluate_signature();
        let outputs = grammar.outputs().into_iter().map(|id| self.fetch(id, &quote!(node), true));
        let (fields, empty) = self.handovers.shelves.fields(self, &quote!(Handover));
        quote! {
            type Handover<T> = rt::Memo<std::cell::Cell<Option<T>>>;

            struct Evaluator<'src> {
                stack: std::cell::Cell<rt::Stack>, store: Store<'src>, findings: rt::Findings, trail: rt::Trail, keep: bool, #fields
            }

            #signature {
                let (stack, store) = (rt::Stack::here().into(), Store::new(tree));
                let evaluator = Evaluator { stack, store, findings: Default::default(), trail: Default::default(), keep: KEEP, #empty };
                let results = evaluator.root(&tree.__records, inputs);
                (evaluator.store, evaluator.findings, results)
            }

            impl<'src> Evaluator<'src> {
                fn root(&self, tree: &rt::Records<'src>, inputs: Inputs<'src>) -> Option<Results<'src>> {
                    let node = tree.root;
                    #(#given)*
                    rt::sweep(tree, &mut |attribute, node| match attribute { #(#asks)* _ => Some(()) })?;
                    Some((#(#outputs,)*))
                }

                #(#functions)*
            }
        }
    }

    fn getter_signature(&self, attribute: AttributeId) -> TokenStream {
        let (name, ty) = (getter(attribute), self.attribute_type(attribute));
        let is_handed = self.handovers.column(attribute).is_some();
        let ty = if is_handed { quote!(std::cell::Cell<Option<#ty>>) } else { ty };
        quote!(fn #name(&self, tree: &rt::Records<'src>, node: u32) -> Option<&#ty>)
    }

    /// Where the instances of an attribute are remembered.
    fn memo(&self, attribute: AttributeId) -> TokenStream {
        let stored = self.store.column(attribute);
        self.handovers.column(attribute).map_or(quote!(self.store.#stored), |own| quote!(self.#own))
    }

    /// Puts `value` in its `cell`. If it is to be handed over, `annotate` keeps a copy.
    fn fill(&self, attribute: AttributeId) -> TokenStream {
        if self.handovers.column(attribute).is_none() {
            return quote!(cell.get_or_init(|| value));
        }
        let (column, family) = (self.store.column(attribute), self.family(attribute));
        let keep = (!self.grammar.is_hidden(attribute)).then(|| quote! {
            if self.keep { self.store.#column.start(tree, #family, node)?.get_or_init(|| Clone::clone(&value)); }
        });
        quote!({ #keep cell.get_or_init(|| Some(value).into()) })
    }

    fn memoised(&self, attribute: AttributeId, compute: &TokenStream) -> TokenStream {
        let (signature, name, id) =
            (self.getter_signature(attribute), getter(attribute), number(attribute));
        let (memo, family, fill) =
            (self.memo(attribute), self.family(attribute), self.fill(attribute));
        quote! {
            #signature {
                if let known @ Some(_) = #memo.get(tree, node) {
                    return known;
                }
                if self.stack.get().is_low() {
                    return rt::Stack::deeper(|stack| {
                        let outer = self.stack.replace(stack);
                        let value = self.#name(tree, node);
                        self.stack.set(outer);
                        value
                    });
                }
                let Some(cell) = #memo.start(tree, #family, node) else {
                    self.trail.cycle(tree, &self.findings, #id, node);
                    return None;
                };
                self.trail.enter(#id, node);
                let value = #compute;
                self.trail.leave();
                Some(#fill)
            }
        }
    }

    /// Calls the rule that defines an attribute at `node`: its parent's, or its own.
    fn choose_rule(&self, attribute: AttributeId, rules: &[(ProductionId, &Rule)]) -> TokenStream {
        let attribute = &self.grammar.attributes[attribute];
        let inherited = attribute.direction == Direction::Inherited;
        let arms = rules.iter().map(|&(production, rule)| {
            let name = computer(production, rule.target);
            if inherited {
                let site =
                    number(self.layout.site(Site { production, at: rule.target.at }) as usize);
                return quote!(#site => self.#name(tree, tree.word(node, rt::record::PARENT))?,);
            }
            let production = number(production);
            quote!(#production => self.#name(tree, node)?,)
        });
        let symbol = number(attribute.symbol);
        let choice = if inherited {
            quote!(tree.word(node, rt::record::SITE))
        } else {
            quote!(tree.production(#symbol, node))
        };
        quote!(match #choice { #(#arms)* _ => unreachable!() })
    }

    fn rule(&self, production: ProductionId, rule: &Rule) -> TokenStream {
        let read =
            |(index, &source)| self.demand(production, source, self.grammar.consumes(rule, index));
        let reads: Vec<_> = rule.reads.iter().enumerate().map(read).collect();
        let (name, ty) =
            (computer(production, rule.target), self.attribute_type(rule.target.attribute));
        let (record, action) =
            (self.open_record(production), self.action(production, rule, &reads));
        quote!(fn #name(&self, tree: &rt::Records<'src>, node: u32) -> Option<#ty> { #record Some(#action) })
    }

    fn demand(&self, production: ProductionId, source: Source, owned: bool) -> TokenStream {
        let Source::Slot(slot) = source else { return self.built_in(production, source) };
        self.fetch(slot.attribute, &self.node_at(production, slot.at), owned)
    }

    fn fetch(&self, attribute: AttributeId, node: &TokenStream, owned: bool) -> TokenStream {
        let getter = getter(attribute);
        let reference = quote!(self.#getter(tree, #node)?);
        match self.handovers.column(attribute) {
            Some(_) => quote!(#reference.take().expect("this value has one reader")),
            None if owned => quote!(Clone::clone(#reference)),
            None => reference,
        }
    }

    /// An element reads the value where it is. Handing it along the list would clone it each time.
    fn import(&self, attribute: AttributeId, outer: Slot) -> TokenStream {
        let group = self.grammar.symbols[self.grammar.attributes[attribute].symbol].group();
        let owner = group.expect("only a group imports").owner.production;
        let (signature, record) = (self.getter_signature(attribute), self.open_record(owner));
        let value = self.demand(owner, Source::Slot(outer), false);
        quote!(#signature { let node = tree.word(node, rt::record::OWNER); #record Some(#value) })
    }

    /// Only the whole list is made. Remembering each of its beginnings would be quadratic.
    fn gather(&self, attribute: AttributeId, source: Source) -> TokenStream {
        let attribute = &self.grammar.attributes[attribute];
        let element = self.grammar.symbols[attribute.symbol].productions[1];
        let (record, item) = (self.open_record(element), self.demand(element, source, true));
        if !matches!(attribute.ty, Ty::List(_)) {
            return quote!(if tree.is_empty(node) { None } else { #record Some(#item) });
        }
        let earlier = self.node_at(element, 1);
        quote!({
            let (mut items, mut node) = (Vec::new(), node);
            while !tree.is_empty(node) {
                #record
                items.push(#item);
                node = #earlier;
            }
            items.reverse();
            items
        })
    }
}
