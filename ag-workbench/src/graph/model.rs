//! A dependency graph in the user's own terms.

use std::borrow::Cow;

/// A tree, the attributes at its nodes, and what each of them reads.
pub struct Graph<'a> {
    /// In pre-order.
    pub nodes: Vec<Node<'a>>,
    pub vertices: Vec<Vertex<'a>>,
}

/// A nonterminal or a token. Lists and options have no nodes.
pub struct Node<'a> {
    pub name: &'a str,
    /// The input's text, at a token that is not a literal.
    pub text: Option<&'a str>,
    pub parent: Option<usize>,
    /// Those that are inherited come first.
    pub vertices: Vec<usize>,
}

/// An attribute, a local or a check at one node.
pub struct Vertex<'a> {
    pub node: usize,
    pub name: Cow<'a, str>,
    pub side: Side,
    /// Whether an equation in the graph defines it.
    pub is_defined: bool,
    /// Whether it is declared `circular`, so that a cycle through it is iterated.
    pub is_circular: bool,
    /// What supplied that equation, if the user did not write it.
    pub generated: Option<&'static str>,
    /// Each once.
    pub reads: Vec<usize>,
}

/// Where a vertex stands at its node, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Inherited,
    /// Built-in attributes and those of tokens too.
    Synthesized,
    /// It belongs to the node's production.
    Local,
}

impl<'a> Graph<'a> {
    /// A vertex as an equation names it.
    pub fn name(&self, vertex: usize) -> String {
        let Vertex { node, name, side, .. } = &self.vertices[vertex];
        match side {
            Side::Local => name.to_string(),
            _ => format!("{}.{name}", self.nodes[*node].name),
        }
    }
}
