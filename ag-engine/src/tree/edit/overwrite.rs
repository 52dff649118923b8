//! Writes a record over the one with which it is paired, and notes how the two differ.

use std::ops::Range;

use super::changes::{Changes, Shift};
use crate::Span;
use crate::tree::labels::dense_index;
use crate::tree::record::{BUILT, BuiltToken, END, HEADER, NONE, Nodes, PARENT, Records, START};
use crate::tree::words::{Layouts, Word};

pub(super) struct Writer<'a, 'src> {
    pub records: &'a mut Records<'src>,
    pub changes: &'a mut Changes,
    layouts: &'a Layouts,
    shift: &'a Shift,
    /// Kept for its memory.
    scratch: Vec<u32>,
}

impl<'a, 'src> Writer<'a, 'src> {
    /// The sources of `records` must still have the old text.
    pub fn new(
        records: &'a mut Records<'src>,
        layouts: &'a Layouts,
        shift: &'a Shift,
        changes: &'a mut Changes,
    ) -> Self {
        Writer { records, changes, layouts, shift, scratch: Vec::new() }
    }

    /// Writes the first `count` records of a file's own tree. `nodes` has their ids there, and `ids`
    /// those that they get. `added` says which are not paired.
    pub fn copy_all(
        &mut self,
        new: &Records<'src>,
        (nodes, ids): (&[u32], &[u32]),
        count: usize,
        added: Range<usize>,
    ) {
        // These three are by the id of a record in `new`.
        let mut translated = vec![NONE; dense_index(new.words.len() as u32) + 1];
        let mut has_change_below = vec![false; translated.len()];
        let mut is_transplanted = vec![false; translated.len()];
        nodes.iter().zip(ids).for_each(|(&node, &id)| translated[dense_index(node)] = id);
        let parent =
            |node| Some(new.word(node, PARENT)).filter(|&own| own != NONE).map(dense_index);
        // Children come first, so a change is handed up.
        for (position, (&node, &id)) in nodes[..count].iter().zip(ids).enumerate() {
            let index = dense_index(node);
            let touched_before = self.changes.touched.len();
            let shifted_before = self.changes.shifted.len();
            let is_added = added.contains(&position);
            is_transplanted[index] = self.copy(new, node, id, &translated, is_added);
            let is_touched = self.changes.touched.len() > touched_before;
            let is_shifted = self.changes.shifted.len() > shifted_before;
            let has_changed = is_added || is_shifted || is_touched || has_change_below[index];
            // A rule that copies a node sees all below it.
            if has_changed && !is_shifted {
                self.changes.shifted.push(id);
            }
            if let Some(parent) = parent(node) {
                has_change_below[parent] |= has_changed;
            }
        }
        // Parents come first, so new ancestors are handed down.
        for (&node, &id) in nodes[..count].iter().zip(ids).rev() {
            let index = dense_index(node);
            is_transplanted[index] |= parent(node).is_some_and(|own| is_transplanted[own]);
            if is_transplanted[index] {
                self.changes.transplanted.push(id);
            }
        }
    }

    /// Writes one of them, and tells whether it now has another parent.
    fn copy(
        &mut self,
        new: &Records<'src>,
        node: u32,
        id: u32,
        translated: &[u32],
        is_added: bool,
    ) -> bool {
        let header = new.word(node, HEADER);
        let first_byte = self.shift.file.start as u32;
        let mut words = std::mem::take(&mut self.scratch);
        words.clear();
        let layout = self.layouts.of(header);
        for (offset, (kind, &word)) in layout.iter().zip(&new.words[node as usize..]).enumerate() {
            words.push(match kind {
                Word::Rank => self.records.word(id, offset),
                _ if word == NONE => NONE,
                Word::Site | Word::Other => word,
                Word::Offset => first_byte + word,
                _ => translated[dense_index(word)],
            });
        }
        let is_transplanted = match is_added {
            true => {
                self.records.words[id as usize..][..words.len()].copy_from_slice(&words);
                false
            }
            false => {
                let is_in_doubt = header & BUILT != 0 || !self.has_only_moved(id, &words);
                if is_in_doubt && !self.has_same_tokens(id, new, node) {
                    self.changes.touched.push(id);
                    self.changes.owners.push(id);
                }
                self.overwrite(id, &words)
            }
        };
        if header & BUILT != 0 {
            self.copy_built_tokens(new, node, id, is_added);
        }
        self.scratch = words;
        is_transplanted
    }

    /// Whether a record lies outside the edit, and all its offsets have moved with the text.
    fn has_only_moved(&self, id: u32, words: &[u32]) -> bool {
        let old = &self.records.words[id as usize..];
        let all = self.layouts.of(words[HEADER]).iter().zip(old.iter().zip(words));
        let mut offsets = all.filter(|(kind, _)| **kind == Word::Offset);
        !self.shift.touches(self.records.span(id))
            && offsets.all(|(_, (&old, &new))| self.shift.apply(old as usize) == new as usize)
    }

    fn has_same_tokens(&self, id: u32, new: &Records<'src>, node: u32) -> bool {
        let production = usize::from(new.tag(node));
        let count = new.schema.productions[production].children.len();
        let key = |token: BuiltToken<'src>| (token.text, token.is_missing);
        (1..=count).all(|at| {
            self.records.token(id, production, at).map(key)
                == new.token(node, production, at).map(key)
        })
    }

    fn copy_built_tokens(&mut self, new: &Records<'src>, node: u32, id: u32, is_added: bool) {
        let first_byte = self.shift.file.start;
        let tokens = new.tokens[built_tokens(new, node)].iter().map(|&token| BuiltToken {
            span: Span::new(first_byte + token.span.start, first_byte + token.span.end),
            ..token
        });
        if is_added {
            let last_word = (id + self.records.length(id) - 1) as usize;
            self.records.words[last_word] = self.records.tokens.len() as u32;
            self.records.tokens.extend(tokens);
        } else {
            let own = built_tokens(self.records, id);
            self.records.tokens[own].iter_mut().zip(tokens).for_each(|(old, new)| *old = new);
        }
    }

    /// Gives a record that survives its new words. Tells whether it now has another parent.
    pub fn overwrite(&mut self, id: u32, words: &[u32]) -> bool {
        let Writer { records, changes, shift, layouts, .. } = self;
        let span = records.span(id);
        let mut is_rewritten = shift.touches(span);
        let mut is_shifted = span.end >= shift.replaced.start;
        let mut is_transplanted = false;
        let layout = layouts.of(words[HEADER]);
        let is_element = layout.contains(&Word::Owner);
        for (offset, (&kind, &new)) in layout.iter().zip(words).enumerate() {
            let old = std::mem::replace(&mut records.words[id as usize + offset], new);
            if kind == Word::Offset && shift.apply(old as usize) != new as usize {
                changes.misplaced.insert(shift.apply(old as usize));
                is_rewritten |= offset == START || offset == END;
                is_shifted = true;
            }
            match kind {
                _ if old == new => {}
                Word::Rank | Word::Offset => {}
                // An element moves along its list without leaving its owner.
                Word::Parent | Word::Site => is_transplanted |= !is_element,
                Word::Earlier => changes.touched.push(id),
                Word::Group => {
                    changes.touched.extend([id, old, new]);
                    changes.replaced_lists.push(old);
                    let Span { start, end } = records.span(old);
                    changes.misplaced.extend([start, end, shift.apply(start), shift.apply(end)]);
                }
                Word::Owner | Word::Child | Word::Other => {
                    is_transplanted |= kind == Word::Owner;
                    changes.touched.push(id);
                    changes.owners.push(id);
                }
            }
        }
        if is_rewritten {
            changes.rewritten.push(id);
        }
        if is_shifted {
            changes.shifted.push(id);
        }
        is_transplanted
    }
}

/// The indexes of a record's built tokens.
pub(super) fn built_tokens(records: &Records, node: u32) -> Range<usize> {
    if records.word(node, HEADER) & BUILT == 0 {
        return 0..0;
    }
    let schema = records.schema;
    let production = &schema.productions[usize::from(records.tag(node))];
    let is_token = |symbol: usize| schema.symbols[symbol].kind.is_token();
    let count = production.children.iter().filter(|child| is_token(child.symbol)).count();
    let first = records.word(node, production.size) as usize;
    first..first + count
}
