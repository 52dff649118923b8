//! What a reference holds in a tree that is edited.
//!
//! References sort as their nodes end, and in a parsed tree the ids of records do so too. But an edit
//! appends its records. So there a reference holds a *label*, and labels leave room between them:
//!
//! ```text
//! id      0      8      30 (new)   38 (new)   16
//! label   1024   9216   9729       9857       17408
//! ```
//!
//! The label of a first record follows from its id, and is even. That of a new one is odd. A
//! computed record is never moved, and comes after all others, so its id is its label.
//!
//! No label is given twice. A reference to a new node would else equal one to a removed node, and
//! those who hold it would not run again.

use foldhash::HashMap;

use super::record::first_operand;

/// The id of the first computed record, in a tree that can be edited.
pub(crate) const FIRST_COMPUTED: u32 = 1 << 31;
/// A label is taken this fraction into a gap, since most text is typed after the last that was.
const HEADROOM: u32 = 16;

/// A small number that no two linked records share.
#[inline]
pub(crate) fn dense_index(node: u32) -> usize {
    node as usize / first_operand(true, false)
}

#[derive(Clone)]
pub(crate) struct Labels {
    shift: u32,
    first_new: u32,
    /// Those of the new records.
    of_new: Vec<u32>,
    nodes: HashMap<u32, u32>,
}

impl Labels {
    /// For a tree of this many words. `None` if it is too large to leave any room.
    pub fn new(words: usize) -> Option<Labels> {
        let first_new = u32::try_from(words).ok()?;
        let shift = first_new.checked_add(1)?.leading_zeros().saturating_sub(1);
        (shift > 0).then(|| Labels {
            shift,
            first_new,
            of_new: Vec::new(),
            nodes: HashMap::default(),
        })
    }

    #[inline]
    pub fn of(&self, node: u32) -> u32 {
        match node.checked_sub(self.first_new) {
            _ if node >= FIRST_COMPUTED => node,
            None => (node + 1) << self.shift,
            Some(new) => self.of_new[dense_index(new)],
        }
    }

    /// The record with a label. It may have been removed.
    #[inline]
    pub fn node(&self, label: u32) -> Option<u32> {
        match label % 2 {
            _ if label >= FIRST_COMPUTED => Some(label),
            0 => (label >> self.shift).checked_sub(1),
            _ => self.nodes.get(&label).copied(),
        }
    }

    /// This many labels between two others, which no record has had. `None` if there is no room.
    pub fn between(&self, low: u32, high: u32, count: usize) -> Option<Vec<u32>> {
        let room = (high - low) / 2;
        let places = u32::try_from(count).ok()? + 2;
        let step = (room / places / HEADROOM).max(1);
        let first = (low | 1) + 2 * (room.checked_sub(places * step)? / HEADROOM);
        let mut labels = Vec::with_capacity(count);
        let mut label = low;
        for index in 1..places - 1 {
            label = (first + 2 * index * step).max(label + 2);
            while self.nodes.contains_key(&label) {
                label += 2;
            }
            labels.push(label);
        }
        (label < high).then_some(labels)
    }

    pub fn insert(&mut self, node: u32, label: u32) {
        let index = dense_index(node - self.first_new);
        self.of_new.resize(self.of_new.len().max(index + 1), 0);
        self.of_new[index] = label;
        self.nodes.insert(label, node);
    }
}
