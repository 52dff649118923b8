//! What an edit means for computed children.
//!
//! A child is never patched. When its rule runs again, all its records are removed, and new ones are
//! written. A copy of a node shares the tree's records, so while there is one, an edit changes a clone
//! of those, and the copy keeps the tree as it was.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use crate::Span;
use crate::schema::Operand;
use crate::tree::built::Part;
use crate::tree::forest::Forest;
use crate::tree::record::{BUILT, HEADER, NONE, Nodes, PARENT, REMOVED, Records, SITE};

/// The most earlier versions of a tree that copies may keep.
const MAX_VERSIONS: usize = 4;

/// What a forest remembers if its tree can be edited.
#[derive(Default)]
pub(in crate::tree) struct Past<'src> {
    versions: Vec<Weak<Records<'src>>>,
    /// The first and the last address of each text that its files have had.
    texts: BTreeMap<usize, usize>,
    /// A built token has taken its place from a slice of such a text, and that may be outdated.
    is_in_doubt: Cell<bool>,
}

impl Past<'_> {
    pub fn note_text(&mut self, text: &str) {
        self.texts.insert(text.as_ptr().addr(), text.as_ptr().addr() + text.len());
    }

    fn is_from_a_file(&self, text: &str) -> bool {
        let address = text.as_ptr().addr();
        self.texts.range(..=address).next_back().is_some_and(|(_, &end)| address <= end)
    }
}

impl<'src> Forest<'src> {
    /// Changes the tree, whose files get these new texts. `None` if `editor` gives up, or if the tree
    /// has too many versions.
    pub(crate) fn edit(
        &mut self,
        texts: impl Iterator<Item = &'src str>,
        editor: impl FnOnce(&mut Records<'src>) -> Option<()>,
    ) -> Option<()> {
        let past = self.past.as_mut()?;
        texts.for_each(|text| past.note_text(text));
        past.versions.retain(|version| version.strong_count() > 0);
        if Arc::strong_count(&self.tree.__records) > 1 {
            (past.versions.len() < MAX_VERSIONS).then_some(())?;
            past.versions.push(Arc::downgrade(&self.tree.__records));
        }
        let records = Arc::make_mut(&mut self.tree.__records);
        // Parsed and computed records are ranked together.
        let counts = &mut self.writer.get_mut().counts;
        records.counts.clone_from(counts);
        editor(records)?;
        counts.clone_from(&records.counts);
        Some(())
    }

    /// Whether every computed token is where a fresh evaluation would put it, and will stay so.
    pub(crate) fn is_steady(&self) -> bool {
        self.past.as_ref().is_some_and(|past| !past.is_in_doubt.get())
    }

    /// A token that is a slice of the input lies where that does. This is safe only below the parsed
    /// node `anchor`, whose rule runs again when it moves.
    pub(in crate::tree) fn check_places(&self, anchor: u32, parts: &[Part<'src>]) {
        let Some(past) = &self.past else { return };
        let around = self.span(anchor);
        let file = self.records().sources.file_at(around.start);
        let is_unsafe = |part: &Part| {
            part.unplaced_text().is_some_and(|text| past.is_from_a_file(text))
                && !part.place(file).is_some_and(|span| is_within(span, around))
        };
        past.is_in_doubt.update(|is_in_doubt| is_in_doubt || parts.iter().any(is_unsafe));
    }

    /// For a computed node: the local whose value is the child that it is in, and the node of that.
    pub(crate) fn creator(&self, node: u32) -> Option<(usize, u32)> {
        let top = self.origins.borrow()[self.origin(node)?].top;
        let parent = self.word(top, PARENT);
        let production = &self.records().schema.productions[usize::from(self.tag(parent))];
        let at = (self.word(top, SITE) - production.first_site) as usize;
        match production.children[at - 1].operand {
            Operand::Computed(local) => Some((local, parent)),
            _ => None,
        }
    }

    /// The nearest parsed node at or above one.
    pub(crate) fn anchor(&self, node: u32) -> u32 {
        self.origin(node).map_or(node, |origin| self.origins.borrow()[origin].anchor)
    }

    /// Whether a computed node has a place outside the parsed node above it.
    pub(crate) fn strays(&self, node: u32) -> bool {
        !is_within(self.span(node), self.span(self.anchor(node)))
    }

    /// Marks the records of a computed child as removed, and gives them.
    pub(crate) fn remove_child(&self, top: u32) -> Vec<u32> {
        let mut removed = vec![top];
        let mut done = 0;
        while let Some(&node) = removed.get(done) {
            done += 1;
            let production = &self.records().schema.productions[usize::from(self.tag(node))];
            for child in production.children {
                if let Operand::Node(offset) = child.operand {
                    removed.extend(Some(self.word(node, offset)).filter(|&own| own != NONE));
                }
            }
            let Some(index) = self.origin(node) else { continue };
            self.writer.borrow_mut().words[(node - self.first_id) as usize + HEADER] |= REMOVED;
            let origin = &mut self.origins.borrow_mut()[index];
            origin.whole = Part::NOTHING.at(self.span(node));
            origin.parts.fill(Part::NOTHING);
        }
        removed
    }

    /// The id that the next computed record will have.
    pub(crate) fn next_computed(&self) -> u32 {
        // Each comes after the word with its origin.
        self.first_id + self.writer.borrow().words.len() as u32 + 1
    }

    /// Writes the records below a computed one, but for originals. Gives the id after it.
    pub(crate) fn expand_all(&self, node: u32) -> u32 {
        let production = &self.records().schema.productions[usize::from(self.tag(node))];
        for (child, at) in production.children.iter().zip(1..) {
            match child.operand {
                _ if child.is_original || self.is_original(node) || self.is_removed(node) => {}
                Operand::Node(offset) => _ = self.below(node, at, offset),
                _ => {}
            }
        }
        let is_built = self.word(node, HEADER) & BUILT != 0;
        node + production.size as u32 + u32::from(is_built) + 1
    }
}

fn is_within(inner: Span, outer: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
