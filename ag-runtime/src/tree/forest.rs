//! A tree together with the children that were computed for it.
//!
//! Computed records are numbered after the tree's own. Each is written only when its parent is
//! asked for it, so a copy that is copied again before anything looks into it costs nothing.

use std::cell::RefCell;

use super::Tree;
use super::built::{Built, Part};
use super::plant::Bed;
use super::record::{BuiltToken, DORMANT, HEADER, NONE, Nodes, OWNER, PARENT, Records, SITE};
use crate::schema::Kind;

/// Ids must stay below `NONE`, whatever the limit on nodes is.
const MAX_WORDS: usize = NONE as usize / 16 * 15;

/// The records that an on-demand evaluation reads.
pub struct Forest<'src> {
    tree: Tree<'src>,
    /// The id of the root.
    pub root: u32,
    /// How many records the tree has.
    pub(crate) own_nodes: u32,
    /// How many words the tree has.
    first_id: u32,
    /// Each record comes after a word with its index in `origins`.
    bed: RefCell<Bed<'src>>,
    origins: RefCell<Vec<Origin<'src>>>,
}

/// What a computed record was made from.
struct Origin<'src> {
    whole: Part<'src>,
    parts: Vec<Part<'src>>,
}

impl<'src> Forest<'src> {
    /// A tree with no computed children yet.
    pub fn new(tree: &Tree<'src>) -> Self {
        let records = &tree.__records;
        let bed = Bed { counts: records.counts.clone(), ..Bed::default() }.into();
        let (root, first_id) = (records.root, records.words.len() as u32);
        let own_nodes = records.counts.iter().sum();
        Forest { tree: tree.clone(), root, own_nodes, first_id, bed, origins: RefCell::default() }
    }

    /// The nonterminal or group at occurrence `at`, which the record keeps at `offset`.
    #[inline]
    pub fn below(&self, node: u32, at: usize, offset: usize) -> u32 {
        match self.word(node, offset) {
            NONE => self.expand(node, at, offset),
            child => child,
        }
    }

    /// A node as a part for a built tree.
    pub fn copy<M>(&self, node: u32) -> Built<'src, M> {
        Built::__new(match self.origin(node) {
            Some(origin) => self.origins.borrow()[origin].whole.clone(),
            None => Part::copy(&self.tree, node),
        })
    }

    /// How many computed children led to the making of a node. A copy is as old as its original.
    pub(crate) fn generation(&self, node: u32) -> u32 {
        let of = |origin: usize| self.origins.borrow()[origin].whole.generation;
        self.origin(node).map_or(0, of)
    }

    pub(crate) fn is_larger_than(&self, nodes: u32) -> bool {
        self.origins.borrow().len() > nodes as usize
            || self.first_id as usize + self.bed.borrow().words.len() > MAX_WORDS
    }

    /// Makes `part` the computed child at occurrence `at`.
    pub(crate) fn attach(&self, node: u32, at: usize, part: Part<'src>) -> u32 {
        self.write(node, at, part, self.generation(node) + 1)
    }

    fn origin(&self, node: u32) -> Option<usize> {
        let offset = node.checked_sub(self.first_id)?;
        Some(self.bed.borrow().words[offset as usize - 1] as usize)
    }

    #[cold]
    fn expand(&self, node: u32, at: usize, offset: usize) -> u32 {
        let origin = self.origin(node).expect("only a computed record lacks children");
        let part =
            std::mem::replace(&mut self.origins.borrow_mut()[origin].parts[at - 1], Part::NOTHING);
        let child = self.write(node, at, part, self.generation(node));
        self.bed.borrow_mut().words[(node - self.first_id) as usize + offset] = child;
        child
    }

    fn write(&self, parent: u32, at: usize, whole: Part<'src>, generation: u32) -> u32 {
        let Records { schema, text, .. } = *self.records();
        let above = &schema.productions[usize::from(self.tag(parent))];
        let child = &above.children[at - 1];
        let continues_list = at == 1 && matches!(schema.symbols[above.lhs].kind, Kind::List { .. });
        let owner = if continues_list { self.word(parent, OWNER) } else { parent };
        let dormant = if child.dormant { DORMANT } else { self.word(parent, HEADER) & DORMANT };
        let span = whole.span().unwrap_or(self.span(parent));
        let mut whole = whole.at(span);
        if whole.generation == NONE {
            whole.generation = generation;
        }

        let (production, parts) = whole.open(schema, child.symbol);
        let (mut bed, mut origins) = (self.bed.borrow_mut(), self.origins.borrow_mut());
        bed.words.push(origins.len() as u32);
        let offset = bed.write(schema, text, production, span, &parts);
        let record = &mut bed.words[offset..];
        record[HEADER] |= dormant;
        (record[PARENT], record[SITE]) = (parent, above.first_site + at as u32);
        if schema.symbols[child.symbol].kind.is_group() {
            record[OWNER] = owner;
        }
        origins.push(Origin { whole, parts });
        self.first_id + offset as u32
    }

    #[cold]
    #[inline(never)]
    fn computed_word(&self, index: usize) -> u32 {
        self.bed.borrow().words[index - self.first_id as usize]
    }
}

impl<'src> Nodes<'src> for Forest<'src> {
    #[inline]
    fn records(&self) -> &Records<'src> {
        &self.tree.__records
    }

    #[inline]
    fn word(&self, node: u32, offset: usize) -> u32 {
        let (words, index) = (&*self.tree.__records.words, node as usize + offset);
        if index < words.len() { words[index] } else { self.computed_word(index) }
    }

    fn operand(&self, node: u32, at: usize, offset: usize) -> u32 {
        self.below(node, at, offset)
    }

    fn built_token(&self, node: u32, index: usize) -> BuiltToken<'src> {
        if node < self.first_id {
            self.records().tokens[index]
        } else {
            self.bed.borrow().tokens[index]
        }
    }
}
