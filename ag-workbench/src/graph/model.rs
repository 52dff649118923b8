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
    /// In a production's graph it is the occurrence's, such as `E1`.
    pub name: &'a str,
    pub symbol: &'a str,
    pub kind: NodeKind<'a>,
    /// The input's text, at a token that is not a literal.
    pub text: Option<&'a str>,
    pub parent: Option<usize>,
    /// Those that are inherited come first.
    pub vertices: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeKind<'a> {
    Nonterminal,
    /// A token that always has this text.
    Literal(&'a str),
    Token,
    /// The marker of a mid-rule action.
    Action,
    /// The `ε` under a node that derives nothing.
    Empty,
}

impl Node<'_> {
    /// The start of its text.
    pub fn short_text(&self, characters: usize) -> Option<String> {
        let text = self.text?;
        let mut shown: String = text.chars().take(characters).collect();
        if shown.len() < text.len() {
            shown.push('…');
        }
        Some(shown)
    }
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
    /// How far each node is below the root.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths: Vec<usize> = Vec::new();
        for node in &self.nodes {
            depths.push(node.parent.map_or(0, |parent| depths[parent] + 1));
        }
        depths
    }

    /// Gives an `ε` to each nonterminal that is expanded to no children. In the graph of a
    /// production, only the root is expanded.
    pub fn add_empty_leaves(&mut self, is_parsed: bool) {
        let mut nodes = std::mem::take(&mut self.nodes).into_iter().enumerate().peekable();
        let mut new_ids = Vec::new();
        while let Some((old_id, node)) = nodes.next() {
            let id = self.nodes.len();
            new_ids.push(id);
            let has_child = nodes.peek().is_some_and(|(_, next)| next.parent == Some(old_id));
            let is_expanded = node.kind == NodeKind::Nonterminal && (is_parsed || id == 0);
            node.vertices.iter().for_each(|&vertex| self.vertices[vertex].node = id);
            self.nodes.push(Node { parent: node.parent.map(|parent| new_ids[parent]), ..node });
            if is_expanded && !has_child {
                self.nodes.push(Node {
                    name: "ε",
                    symbol: "ε",
                    kind: NodeKind::Empty,
                    text: None,
                    parent: Some(id),
                    vertices: Vec::new(),
                });
            }
        }
    }

    /// A vertex as an equation names it.
    pub fn name(&self, vertex: usize) -> String {
        let Vertex { node, name, side, .. } = &self.vertices[vertex];
        match side {
            Side::Local => name.to_string(),
            _ => format!("{}.{name}", self.nodes[*node].name),
        }
    }
}
