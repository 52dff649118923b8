//! Which values a node of each production keeps, and which rule sets each.
//!
//! A node has a cell for each attribute of its symbol, and then one for each *version* of a local
//! variable: each rule that assigns to the variable makes a new one. So in
//! `t = 1; A.x = t; t = 2; A.y = t`, `A.x` is 1 even if `A.y` is computed first.

use std::collections::HashMap;

use crate::Definition;
use crate::definition::{
    AttributeId, AttributeKind, Production, Slot, SymbolId, Target, VariableId,
};

pub struct Layout {
    /// For each attribute, its symbol and its cell, unless its value comes from the input.
    cells: Vec<Option<(SymbolId, usize)>>,
    pub productions: Vec<Record>,
}

/// The layout of one production's nodes.
pub struct Record {
    symbol: SymbolId,
    attributes: usize,
    pub versions: Vec<Version>,
    /// The rule that sets each slot.
    pub setters: HashMap<Slot, usize>,
    pub rules: usize,
}

/// A local variable as one rule leaves it.
#[derive(Clone, Copy)]
pub struct Version {
    pub variable: VariableId,
    pub rule: usize,
    /// The version that holds if this rule does not take the branch that assigns.
    pub previous: Option<usize>,
}

impl Layout {
    pub fn new(definition: &Definition) -> Layout {
        let mut counts = vec![0; definition.symbols.len()];
        let mut cells = Vec::new();
        for attribute in &definition.attributes {
            let count = &mut counts[attribute.symbol.0];
            let is_kept =
                matches!(attribute.kind, AttributeKind::Synthesized | AttributeKind::Inherited);
            cells.push(is_kept.then_some((attribute.symbol, *count)));
            *count += usize::from(is_kept);
        }
        let record = |production| Record::new(definition, production, &counts);
        Layout { cells, productions: definition.productions.iter().map(record).collect() }
    }

    /// The cell of an attribute, if nodes with this record have it.
    pub fn cell(&self, record: &Record, attribute: AttributeId) -> Option<usize> {
        let (symbol, cell) = self.cells[attribute.0]?;
        (symbol == record.symbol).then_some(cell)
    }
}

impl Record {
    fn new(definition: &Definition, production: &Production, counts: &[usize]) -> Record {
        let mut setters = HashMap::new();
        let mut versions: Vec<Version> = Vec::new();
        let mut latest: HashMap<VariableId, usize> = HashMap::new();
        for (rule, written) in production.rules.iter().enumerate() {
            written.statement.targets(&mut |target| match target {
                Target::Slot(slot) => {
                    setters.insert(slot, rule);
                }
                Target::Variable(variable) => {
                    let previous = latest.get(&variable).copied();
                    let is_new = previous.is_none_or(|previous| versions[previous].rule != rule);
                    if is_new && !definition[variable].is_shared {
                        latest.insert(variable, versions.len());
                        versions.push(Version { variable, rule, previous });
                    }
                }
            });
        }
        let symbol = production.occurrences[0].symbol;
        let rules = production.rules.len();
        Record { symbol, attributes: counts[symbol.0], versions, setters, rules }
    }

    pub fn cells(&self) -> usize {
        self.attributes + self.versions.len()
    }

    pub fn cell_of_version(&self, version: usize) -> usize {
        self.attributes + version
    }
}
