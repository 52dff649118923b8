//! The grammar as data, for the engine's trees and views.

use attrgram_format::schema::{self, Child, Kind, Schema};
use bumpalo::Bump;

use super::layout::Layout;
use crate::model::{
    AttributeId, Direction, Grammar, Id, ProductionId, Role, Rule, Slot, SymbolId, SymbolKind,
};
use crate::notation::ParserKind;

/// The schema of a grammar whose records have this layout. Its lists and texts are kept in `arena`.
pub fn schema<'a>(grammar: &Grammar, layout: &Layout, arena: &'a Bump) -> Schema<'a> {
    let builder = Builder { grammar, layout, arena };
    Schema {
        name: arena.alloc_str(&grammar.layers[grammar.own_layer()].name),
        symbols: builder.list(grammar.symbols.ids().map(|id| builder.symbol(id))),
        productions: builder.list(grammar.productions.ids().map(|id| builder.production(id))),
        attributes: builder.list(grammar.attributes.ids().map(|id| builder.attribute(id))),
        start: grammar.start.index(),
        outputs: builder.ids(&grammar.outputs()),
        inputs: builder.ids(&grammar.inputs()),
        families: layout.families,
        linked: layout.linked,
        has_parser: grammar.parser != ParserKind::None,
        ignores_case: grammar.lexis.ignore_case,
        has_files: grammar.has_files,
    }
}

struct Builder<'g, 'a> {
    grammar: &'g Grammar,
    layout: &'g Layout,
    arena: &'a Bump,
}

impl<'a> Builder<'_, 'a> {
    fn list<T: Copy>(&self, items: impl IntoIterator<Item = T>) -> &'a [T] {
        self.arena.alloc_slice_copy(&Vec::from_iter(items))
    }

    fn ids(&self, ids: &[impl Id]) -> &'a [usize] {
        self.list(ids.iter().map(|id| id.index()))
    }

    fn symbol(&self, id: SymbolId) -> schema::Symbol<'a> {
        let symbol = &self.grammar.symbols[id];
        let kind = match &symbol.kind {
            SymbolKind::Literal(text) => Kind::Literal(self.arena.alloc_str(text)),
            SymbolKind::Pattern(..) => Kind::Pattern,
            SymbolKind::Choice(members) => Kind::Choice(self.ids(members)),
            SymbolKind::Layout(_) => Kind::Literal(""),
            SymbolKind::Error => Kind::Error,
            SymbolKind::Nonterminal => Kind::Nonterminal,
            SymbolKind::Group(group) if group.is_list() => {
                Kind::List { separated: group.separator.is_some() }
            }
            SymbolKind::Group(_) => Kind::Option,
        };
        schema::Symbol {
            name: self.arena.alloc_str(&symbol.name),
            kind,
            family: self.layout.family[id],
            productions: self.ids(&symbol.productions),
            attributes: self.ids(&symbol.attributes),
        }
    }

    fn production(&self, id: ProductionId) -> schema::Production<'a> {
        let production = &self.grammar.productions[id];
        let record = &self.layout.records[id];
        let children =
            production.children().zip(&record.operands).map(|((_, child), &operand)| Child {
                symbol: child.symbol.index(),
                name: self.arena.alloc_str(&child.name),
                operand,
                is_original: child.is_original,
            });
        schema::Production {
            lhs: production.lhs().index(),
            text: self.arena.alloc_str(&self.grammar.show_production(id)),
            name: self.arena.alloc_str(production.name.as_ref().map_or("", |(name, _)| &name.text)),
            children: self.list(children),
            size: record.size,
            elided: self.ids(&record.elided),
            first_site: record.first_site,
            locals: self.ids(&production.locals),
            rules: self.list(production.rules.iter().map(|rule| self.rule(id, rule))),
        }
    }

    fn rule(&self, production: ProductionId, rule: &Rule) -> schema::Rule<'a> {
        let pair = |slot: Slot| (slot.at, slot.attribute.index());
        schema::Rule {
            target: pair(rule.target),
            reads: self.list(rule.slots().map(pair)),
            text: self.arena.alloc_str(&self.grammar.show_rule(production, rule)),
            origin: rule.origin,
        }
    }

    fn attribute(&self, id: AttributeId) -> schema::Attribute<'a> {
        let attribute = &self.grammar.attributes[id];
        let inherited = attribute.direction == Direction::Inherited;
        let role = match (attribute.role, attribute.direction) {
            _ if self.grammar.is_hidden(id) => schema::Role::Hidden { inherited },
            (Role::Token(_, at), _) => schema::Role::Token(at),
            (Role::Check, _) => schema::Role::Check,
            (Role::Child(_), _) => schema::Role::Child,
            (_, Direction::Local(_)) => schema::Role::Local,
            (_, Direction::Inherited) => schema::Role::Inherited,
            (_, Direction::Synthesized) => schema::Role::Synthesized,
        };
        schema::Attribute {
            name: self.arena.alloc_str(&attribute.name),
            symbol: attribute.symbol.index(),
            role,
        }
    }
}
