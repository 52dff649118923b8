//! A handle to one node of any grammar's tree.

use std::hash::{Hash, Hasher};
use std::{fmt, ptr};

use super::indexes::Place;
use super::record::{BuiltToken, Nodes, Records};
use crate::Span;
use crate::escape::quoted;
use crate::schema::{Kind, Production, Schema};

/// A nonterminal or a token in a parse tree.
///
/// Handles are equal if they name the same node of the same tree, not if the nodes look alike.
///
/// ```
/// use attrgram::Node;
///
/// fn names<'src>(node: Node<'_, 'src>) -> Vec<&'src str> {
///     node.descendants().filter(|node| node.symbol() == "id").map(|id| id.text()).collect()
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a, 'src> {
    nodes: &'a dyn Nodes<'src>,
    symbol: u32,
    /// A token has no record, so this and `production` are those of the record that holds it.
    id: u32,
    production: u32,
    /// A token's occurrence in `production`; 0 for a nonterminal.
    at: u32,
}

impl<'a, 'src> Node<'a, 'src> {
    /// The name of its symbol. A literal's is in double quotes.
    pub fn symbol(&self) -> &'static str {
        self.schema().symbols[self.__symbol()].name
    }

    /// The production that made it, such as `E -> E1 "+" T`; `None` for a token.
    pub fn production(&self) -> Option<&'static str> {
        (!self.is_token()).then(|| self.record_production().text)
    }

    /// The name that `as` gave its production, if any.
    pub fn production_name(&self) -> Option<&'static str> {
        let name = self.record_production().name;
        (!self.is_token() && !name.is_empty()).then_some(name)
    }

    /// Whether it is a token rather than a nonterminal.
    pub fn is_token(&self) -> bool {
        self.at != 0
    }

    /// Whether it belongs to a subtree that an equation attached with `child`.
    pub fn is_computed(&self) -> bool {
        // Computed records are numbered after the tree's own.
        self.id as usize >= self.nodes.records().words.len()
    }

    /// Whether it is the original of a copy in a computed child, or is inside one. Such a node has
    /// only the attributes that something read.
    pub fn is_original(&self) -> bool {
        self.nodes.is_original(self.id)
    }

    /// Whether it is a token that the text lacks, and that a repair put in. Its span is empty, and
    /// so is its text unless it is a literal.
    pub fn is_missing(&self) -> bool {
        self.token().is_some_and(|token| token.is_missing)
    }

    /// The name of its file in a workspace. Elsewhere it is empty, as it is for the root of many files.
    pub fn file(&self) -> &'src str {
        self.source_file().map_or("", |file| file.name)
    }

    /// Its place in the input, from its first token to its last. An empty node's has no width.
    /// For offsets in a workspace, see [`span_in_file`](Node::span_in_file).
    pub fn span(&self) -> Span {
        self.token().map_or_else(|| self.nodes.span(self.id), |token| token.span)
    }

    /// A token's text, or the input under a nonterminal.
    pub fn text(&self) -> &'src str {
        self.token()
            .map_or_else(|| self.nodes.text(self.id), |token| self.nodes.lasting_text(token.text))
    }

    /// The same, without making the text of a computed token outlast its tree.
    pub(crate) fn brief_text(&self) -> &'a str {
        let nodes = self.nodes;
        self.token().map_or_else(|| nodes.text(self.id), |token| nodes.brief_text(token.text))
    }

    /// Its children from left to right, tokens included, and then its computed children.
    ///
    /// Lists and options add no nodes: their members are children of this node.
    pub fn children(
        &self,
    ) -> impl DoubleEndedIterator<Item = Node<'a, 'src>> + ExactSizeIterator + Clone + use<'a, 'src>
    {
        let mut children = Vec::new();
        self.children_backwards(&mut |child| children.push(child));
        children.into_iter().rev()
    }

    #[doc(hidden)]
    pub fn __new(nodes: &'a dyn Nodes<'src>, symbol: usize, id: u32) -> Self {
        let production = nodes.production(symbol, id) as u32;
        Node { nodes, symbol: symbol as u32, id, production, at: 0 }
    }

    /// By the symbol's name, since a base and its extensions share `node` types but not numbers.
    #[doc(hidden)]
    pub fn __named(nodes: &'a dyn Nodes<'src>, name: &str, id: u32) -> Self {
        let schema = nodes.records().schema;
        let lhs = schema.productions[usize::from(nodes.tag(id))].lhs;
        let mut symbols = std::iter::once(lhs).chain(0..schema.symbols.len());
        Node::__new(nodes, symbols.find(|&s| schema.symbols[s].name == name).unwrap_or(lhs), id)
    }

    #[doc(hidden)]
    pub fn __symbol(&self) -> usize {
        self.symbol as usize
    }

    /// Its record; for a token, the record that holds it.
    #[doc(hidden)]
    pub fn __id(&self) -> u32 {
        self.id
    }

    /// What a reference to it holds.
    pub(crate) fn reference(&self) -> u32 {
        self.nodes.reference(self.id)
    }

    /// The site of a token's occurrence.
    #[doc(hidden)]
    pub fn __site(&self) -> u32 {
        self.record_production().first_site + self.at
    }

    /// The same node, read through an evaluation of its tree, which has its computed children.
    #[doc(hidden)]
    pub fn __within(self, nodes: &'a dyn Nodes<'src>) -> Self {
        if self.is_computed() { self } else { Node { nodes, ..self } }
    }

    pub(super) fn source(&self) -> &'a dyn Nodes<'src> {
        self.nodes
    }

    pub(super) fn records(&self) -> &'a Records<'src> {
        self.nodes.records()
    }

    pub(super) fn production_index(&self) -> usize {
        self.production as usize
    }

    pub(crate) fn schema(&self) -> &'static Schema {
        self.nodes.records().schema
    }

    pub(crate) fn kind(&self) -> Kind {
        self.schema().symbols[self.__symbol()].kind
    }

    /// For a token: the production that holds it, and its occurrence there.
    pub(crate) fn holder(&self) -> Option<(&'static Production, usize)> {
        self.is_token().then(|| (self.record_production(), self.at as usize))
    }

    /// From right to left, which is how a list is linked and how a stack wants them.
    pub(super) fn children_backwards(&self, visit: &mut dyn FnMut(Self)) {
        let symbols = self.schema().symbols;
        let mut next = (!self.is_token()).then_some(*self);
        while let Some(parent) = next.take() {
            let production = parent.production as usize;
            for (index, child) in parent.record_production().children.iter().enumerate().rev() {
                let at = index + 1;
                let kind = symbols[child.symbol].kind;
                if kind.is_token() {
                    if self.nodes.token(parent.id, production, at).is_some() {
                        visit(parent.token_node(at));
                    }
                } else if let Some(id) = self.nodes.child(parent.id, production, at) {
                    let node = Node::__new(self.nodes, child.symbol, id);
                    if !kind.is_group() {
                        visit(node);
                    } else if at == 1 {
                        // A list's earlier elements are here, so its length costs no stack.
                        next = Some(node);
                    } else {
                        node.children_backwards(visit);
                    }
                }
            }
        }
    }

    /// The child at occurrence `at` of its production, which may be a group.
    pub(crate) fn occurrence(&self, at: usize) -> Option<Self> {
        let symbol = self.record_production().children[at - 1].symbol;
        let production = self.production as usize;
        if self.schema().symbols[symbol].kind.is_token() {
            self.nodes.token(self.id, production, at)?;
            return Some(self.token_node(at));
        }
        Some(Node::__new(self.nodes, symbol, self.nodes.child(self.id, production, at)?))
    }

    fn token_node(&self, at: usize) -> Self {
        let symbol = self.nodes.token_symbol(self.id, self.production as usize, at);
        Node { symbol: symbol as u32, at: at as u32, ..*self }
    }

    pub(crate) fn record_production(&self) -> &'static Production {
        &self.schema().productions[self.production as usize]
    }

    fn token(&self) -> Option<BuiltToken<'src>> {
        let (_, at) = self.holder()?;
        self.nodes.token(self.id, self.production as usize, at)
    }

    pub(super) fn place(&self) -> Place {
        [self.symbol, self.id, self.production, self.at]
    }

    /// Another node of the same tree.
    pub(super) fn moved_to(&self, [symbol, id, production, at]: Place) -> Self {
        Node { nodes: self.nodes, symbol, id, production, at }
    }
}

impl PartialEq for Node<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place() && ptr::eq(self.nodes.records(), other.nodes.records())
    }
}

impl Eq for Node<'_, '_> {}

impl Hash for Node<'_, '_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.place().hash(state);
    }
}

impl fmt::Debug for Node<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@", self.symbol())?;
        if !self.file().is_empty() {
            write!(f, "{}:", self.file())?;
        }
        write!(f, "{} {}", self.span_in_file(), quoted(self.brief_text()))
    }
}
