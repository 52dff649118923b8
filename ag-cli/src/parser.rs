//! Parses an input with a spec that rustc has never seen.
//!
//! The runtime's own parser follows the tables that the macro would have emitted, so the trees and
//! the syntax errors are those of the generated code.

use attrgram::__private::Parser;
use attrgram::__private::schema::{self, Child, Kind, Schema};
use attrgram_compiler::front::Front;
use attrgram_compiler::model::{Grammar, ProductionId, Symbol, SymbolKind};
use attrgram_compiler::packed::{Layout, Operand, pack};

/// The parser of a grammar. Its trees know symbols and productions, by the compiler's indexes, but
/// no attributes. It is never freed, since the runtime takes a grammar to be a `static`.
pub fn load(grammar: &Grammar, front: &Front) -> &'static Parser {
    let layout = Layout::new(grammar, false);
    let symbols =
        grammar.symbols.iter().zip(&layout.family).map(|(symbol, &family)| schema::Symbol {
            name: symbol.name.clone().leak(),
            kind: kind(symbol),
            family,
            productions: symbol.productions.clone().leak(),
            attributes: &[],
        });
    let productions = (0..grammar.productions.len()).map(|id| production(grammar, &layout, id));
    let schema = Box::leak(Box::new(Schema {
        symbols: Vec::from_iter(symbols).leak(),
        productions: Vec::from_iter(productions).leak(),
        start: grammar.start,
        families: layout.families,
        linked: layout.linked,
        ..Schema::STUB
    }));
    Box::leak(Box::new(Parser::new(schema, pack(grammar, front, &layout).leak())))
}

fn kind(symbol: &Symbol) -> Kind {
    match &symbol.kind {
        SymbolKind::Literal(text) => Kind::Literal(text.clone().leak()),
        SymbolKind::Pattern(..) => Kind::Pattern,
        SymbolKind::Error => Kind::Error,
        SymbolKind::Nonterminal => Kind::Nonterminal,
        SymbolKind::Group(group) if group.is_list() => {
            Kind::List { separated: group.separator.is_some() }
        }
        SymbolKind::Group(_) => Kind::Option,
    }
}

fn production(grammar: &Grammar, layout: &Layout, id: ProductionId) -> schema::Production {
    let (production, record) = (&grammar.productions[id], &layout.records[id]);
    let children = production.children().zip(&record.operands).map(|((_, child), operand)| Child {
        symbol: child.symbol,
        name: child.name.clone().leak(),
        operand: match *operand {
            Operand::Node(offset) => schema::Operand::Node(offset),
            Operand::Same => schema::Operand::Same,
            Operand::Token(start, end) => schema::Operand::Token(start, end),
            Operand::Literal(start) => schema::Operand::Literal(start),
            Operand::Computed(local) => schema::Operand::Computed(local),
        },
        dormant: child.dormant,
    });
    schema::Production {
        lhs: production.lhs(),
        text: grammar.show_production(id).leak(),
        name: "",
        children: Vec::from_iter(children).leak(),
        size: record.size,
        elided: record.elided.clone().leak(),
        first_site: record.first_site,
        locals: &[],
        rules: &[],
    }
}
