//! Changes a linked tree in place, so that what survives an edit keeps its id.
//!
//! The changed file is parsed again on its own, and its records are paired with the old ones. A
//! paired record is overwritten, the others of the old are marked as removed, and the others of the
//! new are appended. When `a; c;` becomes `a; b; c;`, in post-order:
//!
//! ```text
//! old   empty  a  element              c  element  root
//! new   empty  a  element  b  element  c  element  root
//!                          └─ added ┘     └ touched: the element before it is another
//! ```
//!
//! Any pairing of records with equal productions is right, since every difference is noted in the
//! [`Changes`]. A better one only makes those fewer.
//!
//! | module | does |
//! |---|---|
//! | `pairing` | finds the records that survive |
//! | `overwrite` | writes one record, and notes how it differs |
//! | `files` | adds and removes files, and keeps their list |
//! | `computed` | removes computed children, and keeps copies sound |
//! | `changes` | is the result |

mod changes;
mod computed;
mod files;
mod overwrite;
mod pairing;

use super::Tree;
use super::labels::{FIRST_COMPUTED, Labels};
use super::record::{BUILT, HEADER, NONE, Nodes, RANK, REMOVED, Records};
use super::words::Layouts;
pub(crate) use changes::Changes;
use changes::Shift;
pub(super) use computed::Past;
use overwrite::Writer;
use pairing::Pairing;

/// The words that a tree may gain, besides as many as it had at first.
const SLACK: usize = 1 << 14;

/// What is kept beside a tree in order to edit it.
pub(crate) struct TreeEditor<'src> {
    /// In the order of their names. A tree that is not joined has one.
    files: Vec<File<'src>>,
    is_joined: bool,
    layouts: Layouts,
    first_words: usize,
}

struct File<'src> {
    name: &'src str,
    /// In post-order. The last is the root, or in a joined tree the file's element of the list.
    records: Vec<u32>,
}

impl<'src> TreeEditor<'src> {
    /// Gives a new tree its labels. `None` if it is too large for those.
    pub fn new(tree: &mut Tree<'src>, is_joined: bool) -> Option<Self> {
        let records = tree.records_mut()?;
        records.labels = Some(Labels::new(records.words.len())?);
        let files = match is_joined {
            true => files::split(records),
            false => vec![File { name: records.sources.first.name, records: ids(records) }],
        };
        let layouts = Layouts::new(records.schema);
        Some(TreeEditor { files, is_joined, layouts, first_words: records.words.len() })
    }

    /// How many files the tree has.
    pub fn files(&self) -> usize {
        self.files.len()
    }

    /// Gives a file the tree of its new text, or removes it. `None` if the whole tree must be made
    /// anew instead, and then it may have been left half changed.
    pub fn set(
        &mut self,
        records: &mut Records<'src>,
        name: &'src str,
        new: Option<&Tree<'src>>,
        changes: &mut Changes,
    ) -> Option<()> {
        if records.words.len() > 2 * self.first_words + SLACK {
            return None;
        }
        records.indexes = Default::default();
        let new = new.map(|tree| &*tree.__records);
        match (self.files.binary_search_by_key(&name, |file| file.name), new) {
            (Ok(index), Some(new)) => self.replace(records, index, new, changes),
            (Err(index), Some(new)) => self.add_file(records, index, name, new, changes),
            (Ok(index), None) => self.remove_file(records, index, changes),
            (Err(_), None) => Some(()),
        }
    }

    fn replace(
        &mut self,
        records: &mut Records<'src>,
        index: usize,
        new: &Records<'src>,
        changes: &mut Changes,
    ) -> Option<()> {
        let name = self.files[index].name;
        let text = new.sources.first.text;
        let shift = Shift::between(records.sources.named(name)?, text);
        let new_ids = if self.is_joined { files::of_only_file(new) } else { ids(new) };
        let old_ids = std::mem::take(&mut self.files[index].records);
        let mut pairing = Pairing::find((records, &old_ids), (new, &new_ids), &shift)?;
        let labels = loop {
            let [low, high] = self.bounds(records, index, &old_ids, pairing);
            match records.labels.as_ref()?.between(low, high, pairing.middle(&new_ids).len()) {
                Some(labels) => break labels,
                None => pairing = pairing.loosened(new_ids.len())?,
            }
        };
        pairing.middle(&old_ids).iter().for_each(|&node| remove(records, node, changes));
        let mut own_ids = old_ids[..pairing.prefix].to_vec();
        for (&node, label) in pairing.middle(&new_ids).iter().zip(labels) {
            own_ids.push(append(records, new.word(node, HEADER), label)?);
        }
        changes.added.extend(&own_ids[pairing.prefix..]);
        own_ids.extend(&old_ids[old_ids.len() - pairing.suffix..]);

        let added = pairing.prefix..new_ids.len() - pairing.suffix;
        // The list of files is seen to below.
        let count = new_ids.len() - usize::from(self.is_joined);
        let mut writer = Writer::new(records, &self.layouts, &shift, changes);
        writer.copy_all(new, (&new_ids, &own_ids), count, added);
        self.files[index].records = own_ids;
        if self.is_joined {
            files::relink(&mut writer, &self.files, Some(index));
        }
        changes.shifts.push(shift);
        records.sources.replace(name, text)
    }

    /// The labels between which those of a file's unpaired records must lie.
    fn bounds(&self, records: &Records, index: usize, old: &[u32], pairing: Pairing) -> [u32; 2] {
        let before = match old[..pairing.prefix].last() {
            None if self.is_joined => Some(files::list_before(&self.files, index)),
            last => last.copied(),
        };
        let after = old[old.len() - pairing.suffix];
        [before.map_or(0, |node| records.reference(node)), records.reference(after)]
    }
}

/// The records of a tree that has not been edited, in post-order.
fn ids(records: &Records) -> Vec<u32> {
    let next = |&node: &u32| (node != records.root).then(|| node + records.length(node));
    std::iter::successors(Some(0), next).collect()
}

/// Adds a record that has only its header and its rank, and gives its id.
fn append(records: &mut Records, header: u32, label: u32) -> Option<u32> {
    let production = &records.schema.productions[usize::from(header as u16)];
    let node = records.words.len();
    let end = node + production.size + usize::from(header & BUILT != 0);
    (end < FIRST_COMPUTED as usize).then_some(())?;
    records.words.resize(end, NONE);
    let count = &mut records.counts[records.schema.symbols[production.lhs].family];
    records.words[node + HEADER] = header;
    records.words[node + RANK] = *count;
    *count += 1;
    records.labels.as_mut()?.insert(node as u32, label);
    Some(node as u32)
}

fn remove(records: &mut Records, node: u32, changes: &mut Changes) {
    for index in overwrite::built_tokens(records, node) {
        records.tokens[index].is_missing = false;
    }
    records.words[node as usize + HEADER] |= REMOVED;
    changes.removed.push(node);
}
