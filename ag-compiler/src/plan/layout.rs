//! Where a tree's records keep what. `attrgram_format::record` describes the format.

use std::collections::HashMap;

use attrgram_format::record::{END, START, first_operand};
use attrgram_format::schema::Operand;

use crate::model::{Grammar, IdVec, ProductionId, Site, SymbolId, SymbolKind};

/// The records of one production.
pub struct Record {
    /// Occurrence `at` is `operands[at - 1]`.
    pub operands: Vec<Operand>,
    /// The length, in words.
    pub size: usize,
    /// If the production has no record of its own: the symbols whose records stand for it.
    pub elided: Vec<SymbolId>,
    /// Occurrence `at` is site `first_site + at`.
    pub first_site: u32,
}

/// The records of one grammar.
pub struct Layout {
    /// By production.
    pub records: IdVec<ProductionId, Record>,
    /// Each symbol's family. Groups of one shape are one family.
    pub family: IdVec<SymbolId, usize>,
    /// How many families there are.
    pub families: usize,
    /// Whether records point to their parents.
    pub linked: bool,
}

impl Layout {
    /// On-demand evaluation needs `linked` records, with one for every node.
    pub fn new(grammar: &Grammar, linked: bool) -> Layout {
        let mut first_site = 0;
        let mut records = IdVec::new();
        for id in grammar.productions.ids() {
            let elided = if linked { vec![] } else { elided(grammar, id) };
            records.push(Record::new(grammar, id, linked, elided, first_site));
            first_site += grammar.productions[id].occurrences.len() as u32;
        }
        let (family, families) = families(grammar, &records);
        Layout { records, family, families, linked }
    }

    /// Where the child at a site is kept.
    pub fn operand(&self, site: Site) -> Operand {
        self.records[site.production].operands[site.at - 1]
    }

    /// The number by which a linked record names its place in its parent.
    pub fn site(&self, site: Site) -> u32 {
        self.records[site.production].first_site + site.at as u32
    }
}

impl Record {
    fn new(
        grammar: &Grammar,
        id: ProductionId,
        linked: bool,
        elided: Vec<SymbolId>,
        first_site: u32,
    ) -> Record {
        let production = &grammar.productions[id];
        let last = production.parsed().count();
        let mut size = first_operand(linked, grammar.group_of(id).is_some());
        let mut next = || {
            size += 1;
            size - 1
        };
        let mut operands = vec![];
        for (at, child) in production.children() {
            let kind = &grammar.symbols[child.symbol].kind;
            operands.push(match (kind, child.computed) {
                (_, Some(local)) => Operand::Computed(local.index()),
                _ if !elided.is_empty() => Operand::Same,
                (SymbolKind::Nonterminal | SymbolKind::Group(_), _) => Operand::Node(next()),
                // `%error` can be empty, and then the record's span does not start or end with it.
                (SymbolKind::Error, _) => Operand::Token(next(), next()),
                (SymbolKind::Choice(_), _) => {
                    let (start, end, _member) = (next(), next(), next());
                    Operand::Token(start, end)
                }
                (SymbolKind::Layout(_), _) => Operand::Literal(next()),
                (SymbolKind::Literal(text), _) if !grammar.is_caseless(text) => {
                    Operand::Literal(if at == 1 { START } else { next() })
                }
                // A letter may take more or fewer bytes in another case.
                (SymbolKind::Literal(_) | SymbolKind::Pattern(..), _) => {
                    let start = if at == 1 { START } else { next() };
                    Operand::Token(start, if at == last { END } else { next() })
                }
            });
        }
        Record { operands, size, elided, first_site }
    }
}

/// The right side of a production that is one plain nonterminal.
fn unit(grammar: &Grammar, id: ProductionId) -> Option<SymbolId> {
    match grammar.productions[id].occurrences.as_slice() {
        [lhs, only]
            if [lhs, only]
                .iter()
                .all(|o| grammar.symbols[o.symbol].is_nonterminal() && o.computed.is_none()) =>
        {
            Some(only.symbol)
        }
        _ => None,
    }
}

/// A unit production needs no record if the record below it tells which one was used.
fn elided(grammar: &Grammar, id: ProductionId) -> Vec<SymbolId> {
    let below = |top: SymbolId| {
        let mut found = vec![top];
        let mut next = 0;
        while let Some(&symbol) = found.get(next) {
            for child in
                grammar.symbols[symbol].productions.iter().filter_map(|&p| unit(grammar, p))
            {
                if !found.contains(&child) {
                    found.push(child);
                }
            }
            next += 1;
        }
        found
    };
    let Some(child) = unit(grammar, id) else { return vec![] };
    let lhs = grammar.productions[id].lhs();
    let ours = below(child);
    let rivals = grammar.symbols[lhs]
        .productions
        .iter()
        .filter(|&&p| p != id)
        .filter_map(|&p| unit(grammar, p));
    let unclear =
        ours.contains(&lhs) || rivals.flat_map(below).any(|symbol| ours.contains(&symbol));
    if unclear { vec![] } else { ours }
}

fn families(
    grammar: &Grammar,
    records: &IdVec<ProductionId, Record>,
) -> (IdVec<SymbolId, usize>, usize) {
    let mut leader: IdVec<SymbolId, SymbolId> = grammar.symbols.ids().collect();
    let mut shapes = HashMap::new();
    for (id, symbol) in
        grammar.symbols.iter_enumerated().filter(|(_, symbol)| symbol.group().is_some())
    {
        leader[id] = *shapes.entry(shape(grammar, id)).or_insert(id);
        debug_assert!(symbol.productions.len() == 2);
    }
    for (production, record) in grammar.productions.iter().zip(records) {
        if let Some(&child) = record.elided.first() {
            let from = leader[child];
            let to = leader[production.lhs()];
            leader.iter_mut().filter(|leader| **leader == from).for_each(|leader| *leader = to);
        }
    }
    let mut numbers = HashMap::new();
    let mut number = |(symbol, &leader): (SymbolId, &SymbolId)| {
        let next = numbers.len();
        if grammar.symbols[symbol].is_token() { 0 } else { *numbers.entry(leader).or_insert(next) }
    };
    let family = leader.iter_enumerated().map(&mut number).collect();
    (family, numbers.len())
}

/// A symbol by its look. The records of two groups with one shape are alike, so the parser need not
/// tell them apart.
#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Symbol(SymbolId),
    Group { members: Vec<Shape>, is_list: bool, separator: Option<SymbolId> },
}

fn shape(grammar: &Grammar, symbol: SymbolId) -> Shape {
    let Some(group) = grammar.symbols[symbol].group() else { return Shape::Symbol(symbol) };
    let element = &grammar.productions[grammar.symbols[symbol].productions[1]];
    let members = element.occurrences[group.first_member()..].iter();
    Shape::Group {
        members: members.map(|member| shape(grammar, member.symbol)).collect(),
        is_list: group.is_list(),
        separator: group.separator,
    }
}
