//! The list of files in a joined tree, which `join.rs` has made.
//!
//! The first file starts at offset 0, so a tree is made anew if another becomes the first.

use super::changes::{Changes, Shift};
use super::overwrite::Writer;
use super::{File, TreeEditor, append, ids, remove};
use crate::tree::join::{EARLIER, LIST};
use crate::tree::record::{END, HEADER, NONE, Nodes, OWNER, PARENT, Records, SITE, START};

/// The empty list is the first record.
const EMPTY_LIST: u32 = 0;

/// The files of a tree that has not been edited.
pub(super) fn split<'src>(records: &Records<'src>) -> Vec<File<'src>> {
    let all = ids(records);
    let is_element = |&node: &u32| records.word(node, PARENT) != NONE && is_in_list(records, node);
    let of_files = all[1..all.len() - 1].split_inclusive(is_element);
    let names = records.sources.files().map(|file| file.name);
    names.zip(of_files).map(|(name, own)| File { name, records: own.to_vec() }).collect()
}

fn is_in_list(records: &Records, node: u32) -> bool {
    let symbol = |node| records.schema.productions[usize::from(records.tag(node))].lhs;
    symbol(node) == symbol(records.word(records.root, LIST))
}

/// The same records in the tree of one text, where the empty list is written after the file.
pub(super) fn of_only_file(records: &Records) -> Vec<u32> {
    let mut all = ids(records);
    all.pop();
    all.remove(all.len() - 2);
    all
}

/// The list of the files before one.
pub(super) fn list_before(files: &[File], index: usize) -> u32 {
    files[..index].last().map_or(EMPTY_LIST, element)
}

fn element(file: &File) -> u32 {
    file.records[file.records.len() - 1]
}

/// The node of the file itself.
fn top(file: &File) -> u32 {
    file.records[file.records.len() - 2]
}

/// Mends the elements and the root: all of them, or those that an edit of one file can change.
pub(super) fn relink(writer: &mut Writer, files: &[File], edited: Option<usize>) {
    let root = writer.records.root;
    let schema = writer.records.schema;
    let site = |node: u32| schema.productions[usize::from(writer.records.tag(node))].first_site + 1;
    let (last_site, inner_site) = (site(root), site(element(&files[0])));
    let start = writer.records.word(top(&files[0]), START);
    let mut change = |node: u32, new: &[(usize, u32)]| {
        let mut words =
            writer.records.words[node as usize..][..writer.records.length(node) as usize].to_vec();
        new.iter().for_each(|&(offset, word)| words[offset] = word);
        // Its span ends with its file, or with the last file.
        let last = if node == root { top(&files[files.len() - 1]) } else { words[EARLIER + 1] };
        words[START] = start;
        words[END] = writer.records.word(last, END);
        writer.overwrite(node, &words);
    };
    let last = files.len() - 1;
    let indexes = match edited {
        Some(index) if index == last => vec![last],
        Some(index) if index > 0 => vec![index, last],
        _ => Vec::from_iter(0..files.len()),
    };
    for index in indexes {
        let (parent, site) = match files.get(index + 1) {
            Some(next) => (element(next), inner_site),
            None => (root, last_site),
        };
        let earlier = list_before(files, index);
        let links = [
            (PARENT, parent),
            (SITE, site),
            (OWNER, root),
            (EARLIER, earlier),
            (EARLIER + 1, top(&files[index])),
        ];
        change(element(&files[index]), &links);
    }
    change(root, &[(LIST, element(&files[last]))]);
}

impl<'src> TreeEditor<'src> {
    /// Adds an empty file with only its element, and then gives it its tree.
    pub(super) fn add_file(
        &mut self,
        records: &mut Records<'src>,
        index: usize,
        name: &'src str,
        new: &Records<'src>,
        changes: &mut Changes,
    ) -> Option<()> {
        if index == 0 || !self.is_joined {
            return None;
        }
        let earlier = list_before(&self.files, index);
        let next = self.files.get(index).map_or(records.root, |file| file.records[0]);
        let (low, high) = (records.reference(earlier), records.reference(next));
        // Half of the room stays for the files that may come after it.
        let label = records.labels.as_ref()?.between(low + (high - low) / 2, high, 1)?[0];
        let element = append(records, records.word(earlier, HEADER), label)?;
        records.sources.insert(name, new.sources.first.text.len())?;
        self.files.insert(index, File { name, records: vec![element] });
        self.replace(records, index, new, changes)?;
        changes.added.push(element);
        self.relink_all(records, changes);
        Some(())
    }

    pub(super) fn remove_file(
        &mut self,
        records: &mut Records<'src>,
        index: usize,
        changes: &mut Changes,
    ) -> Option<()> {
        if index == 0 {
            return None;
        }
        let file = self.files.remove(index);
        file.records.iter().for_each(|&node| remove(records, node, changes));
        self.relink_all(records, changes);
        records.sources.remove(file.name);
        Some(())
    }

    fn relink_all(&self, records: &mut Records<'src>, changes: &mut Changes) {
        let mut writer = Writer::new(records, &self.layouts, &Shift::NONE, changes);
        relink(&mut writer, &self.files, None);
        // The list stands for other text, even where its ends stay.
        changes.rewritten.extend([records.root, records.word(records.root, LIST)]);
    }
}
