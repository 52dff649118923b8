//! The handle that owns the records of a whole tree.

use std::ptr;
use std::sync::Arc;

use super::record::{Records, Text};
use super::{Node, Texts, Walk};

/// A parse tree, of any grammar. It is cheap to clone.
#[derive(Clone)]
pub struct Tree<'src> {
    #[doc(hidden)]
    pub __records: Arc<Records<'src>>,
    /// Where an evaluation can keep the text of the tokens that it computes.
    pub(super) texts: Option<&'src Texts>,
}

impl<'src> Tree<'src> {
    pub(crate) fn new(records: Records<'src>) -> Self {
        Tree { __records: Arc::new(records), texts: None }
    }

    /// The same tree, of a file with this name.
    pub(crate) fn named(mut self, name: &'src str) -> Self {
        Arc::make_mut(&mut self.__records).sources.first.name = name;
        self
    }

    /// The same tree, whose computed tokens are kept in `texts`. It owns no text itself.
    pub(crate) fn keeping_texts_in(self, texts: &'src Texts) -> Self {
        Tree { texts: Some(texts), ..self }
    }

    /// Its records, unless a clone has them too.
    pub(super) fn records_mut(&mut self) -> Option<&mut Records<'src>> {
        Arc::get_mut(&mut self.__records)
    }

    /// The node of the start symbol.
    pub fn root(&self) -> Node<'_, 'src> {
        let records = &*self.__records;
        Node::__new(records, records.schema.start, records.root)
    }

    /// The whole input.
    pub fn text(&self) -> &'src str {
        self.__records.sources.first.text
    }

    /// The number of nodes, tokens included. It walks the tree to count them.
    pub fn size(&self) -> usize {
        self.root().descendants().count()
    }

    /// Enters and leaves every node, depth first, without recursion.
    pub fn walk(&self) -> Walk<'_, 'src> {
        self.root().walk()
    }
}

impl<'src> Node<'_, 'src> {
    /// Whether it is a node of this tree, and of this symbol.
    #[doc(hidden)]
    pub fn __is(&self, tree: &Tree<'src>, symbol: &str) -> bool {
        self.is_of(&tree.__records, symbol)
    }

    pub(crate) fn is_of(&self, records: &Records<'src>, symbol: &str) -> bool {
        self.symbol() == symbol && ptr::eq(self.records(), records)
    }
}

impl Texts {
    /// The same tree, whose computed tokens are kept here.
    #[inline]
    pub fn lend_to<'a>(&'a self, tree: &'a Tree<'a>) -> Tree<'a> {
        let records = match tree.__records.owned_texts.is_empty() {
            true => tree.__records.clone(),
            false => Arc::new(borrowing(&tree.__records)),
        };
        Tree { __records: records, texts: Some(self) }
    }
}

/// Records whose tokens borrow the texts that these own.
#[cold]
fn borrowing<'a>(records: &'a Records<'a>) -> Records<'a> {
    let mut lent = records.clone();
    for token in &mut lent.tokens {
        if let Text::Owned(index) = token.text {
            token.text = Text::Borrowed(&records.owned_texts[index as usize]);
        }
    }
    lent
}
