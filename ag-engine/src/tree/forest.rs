//! A tree together with the children that were computed for it.
//!
//! Computed records are numbered after the tree's own. Each is written only when its parent is
//! asked for it, so a copy that is copied again before anything looks into it costs nothing.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use super::built::{Built, Lineage, Part};
use super::edit::Past;
use super::labels::FIRST_COMPUTED;
use super::record::{BuiltToken, HEADER, NONE, Nodes, ORIGINAL, OWNER, PARENT, Records, SITE};
use super::twin::{Stamp, Twins};
use super::writer::RecordWriter;
use super::{Texts, Tree};
use crate::chunked_vec::ChunkedVec;
use crate::schema::{Kind, Operand};

/// Ids must stay below `NONE`, whatever the limit on nodes is.
const MAX_WORDS: usize = NONE as usize / 16 * 15;

/// The records that an on-demand evaluation reads.
pub struct Forest<'src> {
    pub(super) tree: Tree<'src>,
    /// The id of the root.
    pub root: u32,
    /// How many records the tree has.
    pub(crate) own_nodes: u32,
    /// It is past all the words that the tree has, or can gain.
    pub(super) first_id: u32,
    /// Each record comes after a word with its index in `origins`.
    pub(super) writer: RefCell<RecordWriter<'src>>,
    pub(super) origins: RefCell<Vec<Origin<'src>>>,
    /// The texts that computed tokens own, numbered after the tree's own.
    owned_texts: ChunkedVec<OnceCell<Arc<str>>>,
    owned_count: Cell<usize>,
    /// The end of the list in which texts can be made to last.
    texts: Cell<Option<&'src Texts>>,
    stamp: Stamp,
    /// `None` unless the tree can be edited.
    pub(super) past: Option<Past<'src>>,
}

/// What a computed record was made from.
pub(super) struct Origin<'src> {
    pub whole: Part<'src>,
    pub parts: Vec<Part<'src>>,
    /// The root of the computed child that it is in.
    pub top: u32,
    /// The nearest parsed node above it.
    pub anchor: u32,
    twins: Option<Twins>,
}

impl<'src> Forest<'src> {
    /// A tree with no computed children yet.
    pub fn new(tree: &Tree<'src>) -> Self {
        let records = &tree.__records;
        let writer =
            RecordWriter { counts: records.counts.clone(), ..RecordWriter::default() }.into();
        let root = records.root;
        let past = records.labels.is_some().then(|| {
            let mut past = Past::default();
            records.sources.files().for_each(|file| past.note_text(file.text));
            past
        });
        let first_id = if past.is_some() { FIRST_COMPUTED } else { records.words.len() as u32 };
        let own_nodes = records.counts.iter().sum();
        Forest {
            tree: tree.clone(),
            root,
            own_nodes,
            first_id,
            writer,
            origins: RefCell::default(),
            owned_texts: ChunkedVec::new(),
            owned_count: Cell::new(0),
            texts: Cell::new(tree.texts),
            stamp: Stamp::new(),
            past,
        }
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
            None => Part::copy(&self.tree.__records, node),
        })
    }

    /// The same, such that the originals in the copy can take values from those in the node.
    pub fn copy_with_twin<M>(&self, node: u32, is_shared: bool) -> Built<'src, M> {
        let twins = Twins::of_copy(node, self.twins(node), is_shared);
        Built::__new(self.copy::<M>(node).__part().with_twins(self.stamp, twins))
    }

    /// What a node has in common with its copies.
    pub fn lineage(&self, node: u32) -> Option<Lineage> {
        match self.origin(node) {
            Some(origin) => self.origins.borrow()[origin].whole.lineage(),
            None => Some(Lineage::parsed(self.records(), node)),
        }
    }

    /// The node from which an original takes the values that depend only on its subtree.
    #[inline]
    pub fn any_twin(&self, node: u32) -> Option<u32> {
        let first = self.twins(node)?.first;
        if self.stands_in(first, node) { Some(first) } else { self.shared_twin(node) }
    }

    /// The node from which an original takes all its values.
    #[inline]
    pub fn shared_twin(&self, node: u32) -> Option<u32> {
        self.twins(node)?.shared.filter(|&twin| self.stands_in(twin, node))
    }

    /// A node that is not an original must run its own equations, for their diagnostics. One that
    /// was put in another place may have read that.
    fn stands_in(&self, twin: u32, node: u32) -> bool {
        self.is_original(node) && self.is_original(twin) && self.span(node) == self.span(twin)
    }

    fn twins(&self, node: u32) -> Option<Twins> {
        self.origins.borrow()[self.origin(node)?].twins
    }

    fn own_text(&self, text: &Arc<str>) -> u32 {
        let index = self.owned_count.replace(self.owned_count.get() + 1);
        self.owned_texts.at(index).get_or_init(|| text.clone());
        (self.records().owned_texts.len() + index) as u32
    }

    /// How many computed children led to the making of a node. A copy is as old as its original.
    pub(crate) fn generation(&self, node: u32) -> u32 {
        let of = |origin: usize| self.origins.borrow()[origin].whole.generation;
        self.origin(node).map_or(0, of)
    }

    pub(crate) fn is_larger_than(&self, nodes: u32) -> bool {
        self.origins.borrow().len() > nodes as usize
            || self.first_id as usize + self.writer.borrow().words.len() > MAX_WORDS
    }

    /// Makes `part` the computed child at occurrence `at`.
    pub(crate) fn attach(&self, node: u32, at: usize, part: Part<'src>) -> u32 {
        self.write(node, at, part, self.generation(node) + 1, None)
    }

    pub(super) fn origin(&self, node: u32) -> Option<usize> {
        let offset = node.checked_sub(self.first_id)?;
        Some(self.writer.borrow().words[offset as usize - 1] as usize)
    }

    #[cold]
    fn expand(&self, node: u32, at: usize, offset: usize) -> u32 {
        let origin = self.origin(node).expect("only a computed record lacks children");
        let part =
            std::mem::replace(&mut self.origins.borrow_mut()[origin].parts[at - 1], Part::NOTHING);
        let twins = self.twins(node).map(|own| own.below(|twin| self.below(twin, at, offset)));
        let child = self.write(node, at, part, self.generation(node), twins);
        self.writer.borrow_mut().words[(node - self.first_id) as usize + offset] = child;
        child
    }

    fn write(
        &self,
        parent: u32,
        at: usize,
        whole: Part<'src>,
        generation: u32,
        inherited: Option<Twins>,
    ) -> u32 {
        let (whole, named) = whole.without_twins(self.stamp);
        // A `share` further down still holds inside a copy that is not shared as a whole.
        let twins = match (inherited, named) {
            (Some(above), _) if above.shared.is_some() => inherited,
            _ => named.or(inherited),
        };
        let schema = self.records().schema;
        let above = &schema.productions[usize::from(self.tag(parent))];
        let child = &above.children[at - 1];
        let continues_list = at == 1 && matches!(schema.symbols[above.lhs].kind, Kind::List { .. });
        let owner = if continues_list { self.word(parent, OWNER) } else { parent };
        let is_original =
            if child.is_original { ORIGINAL } else { self.word(parent, HEADER) & ORIGINAL };
        let span = whole.span().unwrap_or(self.span(parent));
        let mut whole = whole.at(span);
        if whole.generation == NONE {
            whole.generation = generation;
        }

        let (production, parts) = whole.open(schema, child.symbol);
        let anchor = self.anchor(parent);
        self.check_places(anchor, &parts);
        let top = match (child.operand, self.origin(parent)) {
            (Operand::Node(_), Some(above)) => self.origins.borrow()[above].top,
            _ => self.next_computed(),
        };
        let mut writer = self.writer.borrow_mut();
        let mut origins = self.origins.borrow_mut();
        writer.words.push(origins.len() as u32);
        let file = self.records().sources.file_at(span.start);
        let offset =
            writer.write(schema, file, production, span, &parts, &mut |text| self.own_text(text));
        let record = &mut writer.words[offset..];
        record[HEADER] |= is_original;
        record[PARENT] = parent;
        record[SITE] = above.first_site + at as u32;
        if schema.symbols[child.symbol].kind.is_group() {
            record[OWNER] = owner;
        }
        origins.push(Origin { whole, parts, top, anchor, twins });
        self.first_id + offset as u32
    }

    #[cold]
    #[inline(never)]
    fn computed_word(&self, index: usize) -> u32 {
        self.writer.borrow().words[index - self.first_id as usize]
    }
}

impl<'src> Nodes<'src> for Forest<'src> {
    #[inline]
    fn records(&self) -> &Records<'src> {
        &self.tree.__records
    }

    #[inline]
    fn word(&self, node: u32, offset: usize) -> u32 {
        let words = &*self.tree.__records.words;
        let index = node as usize + offset;
        if index < words.len() { words[index] } else { self.computed_word(index) }
    }

    fn operand(&self, node: u32, at: usize, offset: usize) -> u32 {
        self.below(node, at, offset)
    }

    fn owned_text<'a>(&'a self, index: u32) -> &'a str
    where
        'src: 'a,
    {
        let own = &self.records().owned_texts;
        let computed = || self.owned_texts.peek(index as usize - own.len())?.get();
        own.get(index as usize).or_else(computed).expect("an index comes from `own_text`")
    }

    fn keep_text(&self, text: &str) -> &'src str {
        let Some(texts) = self.texts.get() else { return super::texts::intern(text) };
        let (kept, end) = texts.keep(text.into());
        self.texts.set(Some(end));
        kept
    }

    fn built_token(&self, node: u32, index: usize) -> BuiltToken<'src> {
        if node < self.first_id {
            self.records().tokens[index]
        } else {
            self.writer.borrow().tokens[index]
        }
    }
}
