//! The code that writes a rule's records, in the place of the runtime's table-driven `reduce`.
//!
//! The method for a rule pops its symbols, writes a record for each node that the rule makes, and
//! pushes the last. A record's span starts at its first symbol that is not empty.

use attrgram_format::tables::Field;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::emit::number;
use crate::front::Front;
use crate::lr::{Sets, Sym};
use crate::model::Grammar;
use crate::plan::{Layout, reductions};

/// The body of each rule's method on `rt::Builder`, unless it has nothing to do.
pub fn reducers(grammar: &Grammar, front: &Front, layout: &Layout) -> Vec<Option<TokenStream>> {
    let nullable = Sets::new(&front.cfg).nullable;
    let can_be_empty = |symbol: Sym| match symbol {
        Sym::Terminal(_) => false,
        Sym::Nonterminal(nonterminal) => nullable.contains(nonterminal),
    };
    let reducer = |(id, rule): (usize, &crate::lr::Rule)| {
        let records = reductions::records(grammar, front, layout, id);
        let symbol = |index: usize| format_ident!("symbol{index}");
        let mut code = TokenStream::new();
        let mut offset = 0;
        let mut last = None;
        for record in &records {
            let end = match record.to.checked_sub(1).map(symbol) {
                Some(symbol) => quote!(#symbol.end),
                None => quote!(self.last_end() as u32),
            };
            let start = (record.from..record.to).rev().fold(quote!(end), |later, index| {
                let name = symbol(index);
                match can_be_empty(rule.rhs[index]) {
                    true => quote!(if #name.start != #name.end { #name.start } else { #later }),
                    false => quote!(#name.start),
                }
            });
            let fields = record.fields.iter().map(|&field| {
                let (name, part) = match field {
                    Field::Node(index) => (symbol(index as usize), quote!(node)),
                    Field::Start(index) => (symbol(index as usize), quote!(start)),
                    Field::End(index) => (symbol(index as usize), quote!(end)),
                    Field::Made(offset) => (format_ident!("made{offset}"), quote!(node)),
                    Field::Member(symbol) => return quote!(#symbol),
                    Field::Nothing => return quote!(rt::record::NONE),
                };
                quote!(#name.#part)
            });
            let name = format_ident!("made{offset}");
            let header = number(record.header as usize);
            let family = number(record.family);
            code.extend(quote! {
                let end = #end;
                let #name = self.write(#family, [#header, 0, #start, end, #(#fields),*])?;
            });
            if layout.linked {
                let production = number(usize::from(record.header as u16));
                code.extend(quote!(self.link(#name.node, #production);));
            }
            offset += record.size;
            last = Some(name);
        }
        let symbols = (0..rule.rhs.len()).map(symbol);
        last.map(|made| quote!(let [#(#symbols),*] = self.pop(); #code self.push(#made);))
    };
    front.cfg.rules.iter().enumerate().map(reducer).collect()
}
