//! Which productions apply where: the frame on which a graph is built.

use attrgram_compiler::model::{Grammar, ProductionId, Repeat, SymbolId, SymbolKind};
use attrgram_engine::__private::Nodes;
use attrgram_engine::Tree;
use attrgram_format::schema::is_action;

use super::model::{Node, NodeKind};

/// A derivation, with the hidden groups still in it. Holder 0 is its root.
#[derive(Default)]
pub struct Shape<'a> {
    pub nodes: Vec<Node<'a>>,
    pub holders: Vec<Holder>,
    pub applications: Vec<Application>,
    /// The nodes are those of an input, and so show their text themselves.
    pub is_parsed: bool,
}

/// A symbol in a derivation, which holds one instance of each of its attributes.
pub struct Holder {
    pub symbol: SymbolId,
    /// Its node; for a group, the node whose production has the group.
    pub node: usize,
    /// The application that has it on the left side.
    pub expansion: Option<usize>,
}

/// One use of a production.
pub struct Application {
    pub production: ProductionId,
    /// By occurrence.
    pub holders: Vec<usize>,
    /// The holder of its locals.
    pub home: usize,
}

/// Where a holder is in a parsed tree.
enum Found<'a> {
    Record(u32),
    Token(&'a str),
}

impl<'a> Shape<'a> {
    pub fn of_tree(grammar: &'a Grammar, tree: &Tree<'a>) -> Self {
        let records = &*tree.__records;
        let mut shape = Shape { is_parsed: true, ..Shape::default() };
        let mut pending = vec![(shape.hold(grammar.start, 0), Found::Record(records.root))];
        while let Some((holder, found)) = pending.pop() {
            let id = shape.holders[holder].symbol;
            let symbol = &grammar.symbols[id];
            if symbol.group().is_none() {
                let text = match (&found, &symbol.kind) {
                    (_, SymbolKind::Literal(_)) | (Found::Record(_), _) => None,
                    (Found::Token(text), _) => Some(*text),
                };
                shape.show(grammar, holder, &symbol.name, text);
            }
            let Found::Record(record) = found else { continue };
            let production = ProductionId::new(records.production(id.index(), record));
            let mut holders = vec![holder];
            let first = pending.len();
            for (at, _) in grammar.productions[production].children() {
                let symbol = SymbolId::new(records.token_symbol(record, production.index(), at));
                let child = shape.hold(symbol, shape.holders[holder].node);
                holders.push(child);
                let found = records.child(record, production.index(), at).map(Found::Record);
                let token = || {
                    Some(Found::Token(
                        records.lasting_text(records.token(record, production.index(), at)?.text),
                    ))
                };
                pending.extend(found.or_else(token).map(|found| (child, found)));
            }
            pending[first..].reverse();
            shape.apply(production, holders, holder);
        }
        shape
    }

    pub fn of_production(grammar: &'a Grammar, id: ProductionId) -> Self {
        let production = &grammar.productions[id];
        let mut names = production.leaf_names.iter().map(String::as_str);
        let mut shape = Shape::default();
        let holders = production.occurrences.iter().map(|occurrence| {
            shape.sketch(grammar, occurrence.symbol, &occurrence.name, &mut names)
        });
        let holders = holders.collect();
        shape.apply(id, holders, 0);
        shape
    }

    /// Adds an occurrence of a production. A list becomes a loop: its rest is its own rest.
    fn sketch(
        &mut self,
        grammar: &'a Grammar,
        symbol: SymbolId,
        name: &'a str,
        names: &mut dyn Iterator<Item = &'a str>,
    ) -> usize {
        let holder = self.hold(symbol, 0);
        let Some(group) = grammar.symbols[symbol].group() else {
            self.show(grammar, holder, names.next().unwrap_or(name), None);
            return holder;
        };
        let [empty, element] = grammar.symbols[symbol].productions[..] else { return holder };
        // The whole of a `+` list cannot be empty, though its rest can.
        let rest = if group.repeat == Repeat::Some { self.hold(symbol, 0) } else { holder };
        let mut holders = vec![holder];
        holders.extend(group.is_list().then_some(rest));
        holders.extend(group.separator.map(|separator| self.hold(separator, 0)));
        for member in &grammar.productions[element].occurrences[group.first_member()..] {
            holders.push(self.sketch(grammar, member.symbol, &member.name, names));
        }
        self.apply(element, holders.clone(), holder);
        if rest != holder {
            holders[0] = rest;
            self.apply(element, holders, holder);
        }
        self.apply(empty, vec![rest], holder);
        holder
    }

    /// Adds a holder below `node`.
    fn hold(&mut self, symbol: SymbolId, node: usize) -> usize {
        self.holders.push(Holder { symbol, node, expansion: None });
        self.holders.len() - 1
    }

    /// Gives a holder a node of its own.
    fn show(&mut self, grammar: &'a Grammar, holder: usize, name: &'a str, text: Option<&'a str>) {
        let symbol = &grammar.symbols[self.holders[holder].symbol];
        let kind = match &symbol.kind {
            SymbolKind::Literal(text) => NodeKind::Literal(text),
            _ if symbol.is_token() => NodeKind::Token,
            _ if is_action(&symbol.name) => NodeKind::Action,
            _ => NodeKind::Nonterminal,
        };
        let above = std::mem::replace(&mut self.holders[holder].node, self.nodes.len());
        let parent = (holder > 0).then_some(above);
        self.nodes.push(Node { name, symbol: &symbol.name, kind, text, parent, vertices: vec![] });
    }

    fn apply(&mut self, production: ProductionId, holders: Vec<usize>, home: usize) {
        self.holders[holders[0]].expansion = Some(self.applications.len());
        self.applications.push(Application { production, holders, home });
    }
}
