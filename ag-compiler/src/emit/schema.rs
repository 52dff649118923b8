//! Prints a schema as a `static`.
//!
//! It has the text of each rule, so every edit changes it. Each production is a constant of its own,
//! and rustc checks only that one again.

use attrgram_format::schema::{
    Attribute, Child, Kind, Operand, Origin, Production, Role, Rule, Schema, Slot, Symbol,
};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::tokens::{number, numbers};

pub fn schema(schema: &Schema) -> TokenStream {
    let Schema { name, linked, has_parser, ignores_case, has_files, .. } = schema;
    let symbols = schema.symbols.iter().map(symbol);
    let productions = schema.productions.iter().map(production);
    let names =
        Vec::from_iter((0..schema.productions.len()).map(|id| format_ident!("PRODUCTION{id}")));
    let attributes = schema.attributes.iter().map(attribute);
    let start = number(schema.start);
    let outputs = list(schema.outputs);
    let inputs = list(schema.inputs);
    let families = number(schema.families);
    quote! {
        pub static SCHEMA: rt::schema::Schema = {
            use rt::schema::*;
            #(const #names: Production = #productions;)*
            const SYMBOLS: &[Symbol] = &[#(#symbols),*];
            const ATTRIBUTES: &[Attribute] = &[#(#attributes),*];
            Schema {
                name: #name,
                symbols: SYMBOLS,
                productions: &[#(#names),*],
                attributes: ATTRIBUTES,
                start: #start,
                outputs: #outputs,
                inputs: #inputs,
                families: #families,
                linked: #linked,
                has_parser: #has_parser,
                ignores_case: #ignores_case,
                has_files: #has_files,
            }
        };
    }
}

fn list(items: &[usize]) -> TokenStream {
    let array = numbers(items.iter().copied());
    quote!(&#array)
}

fn symbol(symbol: &Symbol) -> TokenStream {
    let kind = match symbol.kind {
        Kind::Literal(text) => quote!(Literal(#text)),
        Kind::Pattern => quote!(Pattern),
        Kind::Choice(members) => {
            let members = list(members);
            quote!(Choice(#members))
        }
        Kind::Error => quote!(Error),
        Kind::Nonterminal => quote!(Nonterminal),
        Kind::List { separated } => quote!(List { separated: #separated }),
        Kind::Option => quote!(Option),
    };
    let name = symbol.name;
    let family = number(symbol.family);
    let productions = list(symbol.productions);
    let attributes = list(symbol.attributes);
    quote!(Symbol { name: #name, kind: Kind::#kind, family: #family, productions: #productions, attributes: #attributes })
}

fn production(production: &Production) -> TokenStream {
    let Production { text, name, .. } = production;
    let lhs = number(production.lhs);
    let children = production.children.iter().map(child);
    let size = number(production.size);
    let elided = list(production.elided);
    let first_site = number(production.first_site as usize);
    let locals = list(production.locals);
    let rules = production.rules.iter().map(rule);
    quote! {
        Production {
            lhs: #lhs, text: #text, name: #name, children: &[#(#children),*], size: #size,
            elided: #elided, first_site: #first_site, locals: #locals, rules: &[#(#rules),*],
        }
    }
}

fn child(child: &Child) -> TokenStream {
    let variant = |name: &str, offsets: &[usize]| {
        let name = format_ident!("{name}");
        let offsets = offsets.iter().copied().map(number);
        quote!(#name(#(#offsets),*))
    };
    let operand = match child.operand {
        Operand::Node(offset) => variant("Node", &[offset]),
        Operand::Same => quote!(Same),
        Operand::Token(start, end) => variant("Token", &[start, end]),
        Operand::Literal(start) => variant("Literal", &[start]),
        Operand::Computed(local) => variant("Computed", &[local]),
    };
    let Child { name, is_original, .. } = child;
    let symbol = number(child.symbol);
    quote!(Child { symbol: #symbol, name: #name, operand: Operand::#operand, is_original: #is_original })
}

fn rule(rule: &Rule) -> TokenStream {
    let pair = |&(at, attribute): &Slot| {
        let at = number(at);
        let attribute = number(attribute);
        quote!((#at, #attribute))
    };
    let target = pair(&rule.target);
    let reads = rule.reads.iter().map(pair);
    let text = rule.text;
    let origin = match rule.origin {
        Origin::Written => quote!(Written),
        Origin::CopyAll => quote!(CopyAll),
        Origin::Context => quote!(Context),
        Origin::Chain => quote!(Chain),
        Origin::Merge => quote!(Merge),
        Origin::Default => quote!(Default),
        Origin::Token => quote!(Token),
        Origin::Plumbing => quote!(Plumbing),
    };
    quote!(Rule { target: #target, reads: &[#(#reads),*], text: #text, origin: Origin::#origin })
}

fn attribute(attribute: &Attribute) -> TokenStream {
    let role = match attribute.role {
        Role::Inherited => quote!(Inherited),
        Role::Synthesized => quote!(Synthesized),
        Role::Local => quote!(Local),
        Role::Token(at) => {
            let at = number(at);
            quote!(Token(#at))
        }
        Role::Check => quote!(Check),
        Role::Child => quote!(Child),
        Role::Hidden { inherited } => quote!(Hidden { inherited: #inherited }),
    };
    let name = attribute.name;
    let symbol = number(attribute.symbol);
    quote!(Attribute { name: #name, symbol: #symbol, role: Role::#role })
}
