//! A plain grammar as the compiler's model, from which the engine gets a schema.

use attrgram_compiler::model::{self, SymbolId};
use attrgram_compiler::{Builder, Place};
use attrgram_syntax::lr::{Cfg, Sym};

use crate::grammar::{Grammar, Origin};

/// `cfg` has the terminals of `grammar`. Symbols and rules keep their order.
///
/// The engine keeps no end for a literal, so `is_literal` must hold only for a terminal whose
/// tokens are all its text.
pub fn model(grammar: &Grammar, cfg: &Cfg, is_literal: &[bool]) -> model::Grammar {
    let texts = &grammar.texts;
    let place = Place::from(proc_macro2::Span::call_site());
    let mut builder = Builder::new("grammar", place);
    let error = match grammar.origin {
        Origin::Yacc { error, .. } => error,
        _ => None,
    };
    let terminal = |(id, text): (usize, &String)| match grammar.layout_token(id) {
        Some(token) => builder.layout(token, place),
        None if error == Some(id) => builder.error(place),
        None if is_literal[id] => builder.literal(text, place),
        None => builder.pattern(text, &regex_syntax::escape(text), place),
    };
    let terminals: Vec<SymbolId> = texts.iter().enumerate().map(terminal).collect();
    let nonterminal = |name: &String| builder.nonterminal(name, place);
    let nonterminals: Vec<SymbolId> = cfg.nonterminals.iter().map(nonterminal).collect();

    let occurrence = |symbol: Sym| match symbol {
        Sym::Terminal(id) => (terminals[id], texts[id].as_str(), place),
        Sym::Nonterminal(id) => (nonterminals[id], cfg.nonterminals[id].as_str(), place),
    };
    for rule in &cfg.rules {
        let symbols = [Sym::Nonterminal(rule.lhs)].into_iter().chain(rule.rhs.iter().copied());
        builder.production(&Vec::from_iter(symbols.map(occurrence)), place);
    }
    builder.finish(nonterminals[cfg.start]).0
}
