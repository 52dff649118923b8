//! The parse tree of an input, as the interpreter takes it.

use attrgram_engine::Span;

use crate::definition::ProductionId;

/// A nonterminal node of a [`Derivation`]. Children have lower numbers than their parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u32);

/// What stands for one symbol of a right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// A nonterminal.
    Node(NodeId),
    /// A terminal, with its bytes in the input. An end marker that was left out has no width.
    Token(Span),
    /// A terminal that the input lacks, at this empty place. A rule that reads it fails in silence.
    Missing(Span),
}

/// A parse tree in flat arrays, so that its depth costs no stack. It is built from the leaves up.
#[derive(Clone, Debug, Default)]
pub struct Derivation {
    nodes: Vec<Node>,
    children: Vec<Child>,
}

#[derive(Clone, Debug)]
struct Node {
    production: ProductionId,
    span: Span,
    /// Where its children end in `children`. They start where those of the node before it end.
    end: usize,
}

impl Derivation {
    /// Adds a node, with one child for each symbol of its production's right side.
    pub fn push(&mut self, production: ProductionId, span: Span, children: &[Child]) -> NodeId {
        self.children.extend_from_slice(children);
        self.nodes.push(Node { production, span, end: self.children.len() });
        self.root()
    }

    /// The node that was added last.
    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Every node, children before their parents.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// The production that made a node.
    pub fn production(&self, node: NodeId) -> ProductionId {
        self.nodes[node.index()].production
    }

    /// The input under a node.
    pub fn span(&self, node: NodeId) -> Span {
        self.nodes[node.index()].span
    }

    /// A node's children. Occurrence `at` of its production is child `at - 1`.
    pub fn children(&self, node: NodeId) -> &[Child] {
        let start = node.index().checked_sub(1).map_or(0, |before| self.nodes[before].end);
        &self.children[start..self.nodes[node.index()].end]
    }
}

impl NodeId {
    /// For use as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
