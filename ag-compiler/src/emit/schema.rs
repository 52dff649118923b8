//! The grammar as data, for the runtime's trees and views.

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::Operand;
use super::{Emitter, number, numbers};
use crate::model::{AttributeId, Direction, ProductionId, Role, Rule, Slot, SymbolId, SymbolKind};

impl Emitter<'_> {
    pub(super) fn schema(&self) -> TokenStream {
        let grammar = self.grammar;
        let symbols = (0..grammar.symbols.len()).map(|id| self.symbol_entry(id));
        let productions = (0..grammar.productions.len()).map(|id| self.production_entry(id));
        let attributes = (0..grammar.attributes.len()).map(|id| self.attribute_entry(id));
        let (name, start) = (&grammar.layers[grammar.own_layer()].name, number(grammar.start));
        let (outputs, inputs) = (numbers(grammar.outputs()), numbers(grammar.inputs()));
        let (families, linked) = (number(self.layout.families), self.layout.linked);
        let has_parser = grammar.parser != crate::notation::ParserKind::None;
        quote! {
            pub static SCHEMA: rt::schema::Schema = {
                use rt::schema::*;
                Schema {
                    name: #name,
                    symbols: &[#(#symbols),*],
                    productions: &[#(#productions),*],
                    attributes: &[#(#attributes),*],
                    start: #start,
                    outputs: &#outputs,
                    inputs: &#inputs,
                    families: #families,
                    linked: #linked,
                    has_parser: #has_parser,
                }
            };
        }
    }

    fn symbol_entry(&self, id: SymbolId) -> TokenStream {
        let symbol = &self.grammar.symbols[id];
        let kind = match &symbol.kind {
            SymbolKind::Literal(text) => quote!(Literal(#text)),
            SymbolKind::Pattern(..) => quote!(Pattern),
            SymbolKind::Error => quote!(Error),
            SymbolKind::Nonterminal => quote!(Nonterminal),
            SymbolKind::Group(group) if group.is_list() => {
                let separated = group.separator.is_some();
                quote!(List { separated: #separated })
            }
            SymbolKind::Group(_) => quote!(Option),
        };
        let (name, family) = (&symbol.name, number(self.layout.family[id]));
        let (productions, attributes) =
            (numbers(symbol.productions.clone()), numbers(symbol.attributes.clone()));
        quote!(Symbol { name: #name, kind: Kind::#kind, family: #family, productions: &#productions, attributes: &#attributes })
    }

    fn production_entry(&self, id: ProductionId) -> TokenStream {
        let (production, record) = (&self.grammar.productions[id], &self.layout.records[id]);
        let children = production.children().zip(&record.operands).map(|((_, child), operand)| {
            let (kind, offsets) = match *operand {
                Operand::Node(offset) => (quote!(Node), vec![offset]),
                Operand::Same => (quote!(Same), vec![]),
                Operand::Token(start, end) => (quote!(Token), vec![start, end]),
                Operand::Literal(start) => (quote!(Literal), vec![start]),
                Operand::Computed(local) => (quote!(Computed), vec![local]),
            };
            let offsets = (!offsets.is_empty()).then(|| offsets.into_iter().map(number)).map(|offsets| quote!((#(#offsets),*)));
            let (symbol, name, dormant) = (number(child.symbol), &child.name, child.dormant);
            quote!(Child { symbol: #symbol, name: #name, operand: Operand::#kind #offsets, dormant: #dormant })
        });
        let rules = production.rules.iter().map(|rule| self.rule_entry(id, rule));
        let (lhs, text) = (number(production.lhs()), self.grammar.show_production(id));
        let name = production.name.as_ref().map_or("", |(name, _)| &name.text);
        let (size, first_site) = (number(record.size), number(record.first_site as usize));
        let (elided, locals) = (numbers(record.elided.clone()), numbers(production.locals.clone()));
        quote! {
            Production {
                lhs: #lhs, text: #text, name: #name, children: &[#(#children),*], size: #size,
                elided: &#elided, first_site: #first_site, locals: &#locals, rules: &[#(#rules),*],
            }
        }
    }

    fn rule_entry(&self, production: ProductionId, rule: &Rule) -> TokenStream {
        let pair = |slot: Slot| {
            let (at, attribute) = (number(slot.at), number(slot.attribute));
            quote!((#at, #attribute))
        };
        let (target, reads) = (pair(rule.target), rule.slots().map(pair));
        let (text, generated) =
            (self.grammar.show_rule(production, rule), rule.origin.generator().unwrap_or(""));
        quote!(Rule { target: #target, reads: &[#(#reads),*], text: #text, generated: #generated })
    }

    fn attribute_entry(&self, id: AttributeId) -> TokenStream {
        let attribute = &self.grammar.attributes[id];
        let inherited = attribute.direction == Direction::Inherited;
        let role = match (attribute.role, attribute.direction) {
            _ if self.grammar.is_hidden(id) => quote!(Hidden { inherited: #inherited }),
            (Role::Token(_, at), _) => {
                let at = number(at);
                quote!(Token(#at))
            }
            (Role::Check, _) => quote!(Check),
            (Role::Child(_), _) => quote!(Child),
            (_, Direction::Local(_)) => quote!(Local),
            (_, Direction::Inherited) => quote!(Inherited),
            (_, Direction::Synthesized) => quote!(Synthesized),
        };
        let (name, symbol) = (&attribute.name, number(attribute.symbol));
        quote!(Attribute { name: #name, symbol: #symbol, role: Role::#role })
    }
}
