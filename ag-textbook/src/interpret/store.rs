//! The values at every node, in one flat array.

use super::layout::{Layout, Record};
use super::value::Value;
use crate::definition::{AttributeId, VariableId};
use crate::{Derivation, NodeId};

pub struct Store {
    layout: Layout,
    /// For each node, its production and its first cell.
    nodes: Vec<(u32, u32)>,
    cells: Vec<Option<Value>>,
}

impl Store {
    /// The caller has checked the number of cells against the limit on instances.
    pub fn new(layout: Layout, tree: &Derivation) -> Store {
        let mut nodes = Vec::with_capacity(tree.nodes().len());
        let mut cells = 0;
        for node in tree.nodes() {
            let production = tree.production(node).0;
            nodes.push((production as u32, cells as u32));
            cells += layout.productions[production].cells();
        }
        Store { layout, nodes, cells: vec![None; cells] }
    }

    pub fn record(&self, node: NodeId) -> &Record {
        &self.layout.productions[self.nodes[node.index()].0 as usize]
    }

    fn attribute_cell(&self, node: NodeId, attribute: AttributeId) -> Option<usize> {
        let (production, first) = *self.nodes.get(node.index())?;
        let record = &self.layout.productions[production as usize];
        Some(first as usize + self.layout.cell(record, attribute)?)
    }

    fn version_cell(&self, node: NodeId, version: usize) -> usize {
        self.nodes[node.index()].1 as usize + self.record(node).cell_of_version(version)
    }

    pub fn attribute(&self, node: NodeId, attribute: AttributeId) -> Option<&Value> {
        self.cells[self.attribute_cell(node, attribute)?].as_ref()
    }

    /// Does nothing if the node's symbol has no such attribute.
    pub fn set_attribute(&mut self, node: NodeId, attribute: AttributeId, value: Value) {
        if let Some(cell) = self.attribute_cell(node, attribute) {
            self.cells[cell] = Some(value);
        }
    }

    pub fn version(&self, node: NodeId, version: usize) -> Option<&Value> {
        self.cells[self.version_cell(node, version)].as_ref()
    }

    pub fn set_version(&mut self, node: NodeId, version: usize, value: Value) {
        let cell = self.version_cell(node, version);
        self.cells[cell] = Some(value);
    }

    /// The last version of a variable that was set.
    pub fn local(&self, node: NodeId, variable: VariableId) -> Option<&Value> {
        self.nodes.get(node.index())?;
        let versions = self.record(node).versions.iter().enumerate().rev();
        let mut own = versions.filter(|(_, version)| version.variable == variable);
        own.find_map(|(index, _)| self.version(node, index))
    }
}
