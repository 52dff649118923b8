//! How an edited tree differs from what it was.

use foldhash::HashSet;

use crate::Span;
use crate::diagnostics::SourceFile;
use crate::schema::Operand;
use crate::tree::record::{Nodes, OWNER, Records};

/// A node may be in several of the lists, and more than once.
#[derive(Default)]
pub(crate) struct Changes {
    /// In post-order.
    pub added: Vec<u32>,
    pub removed: Vec<u32>,
    /// Their rules may see other tokens or children.
    pub touched: Vec<u32>,
    /// Each was the last element of a list, and so stood for all of it. Now another does.
    pub replaced_lists: Vec<u32>,
    /// They may have other ancestors.
    pub transplanted: Vec<u32>,
    /// The text under them may be another.
    pub rewritten: Vec<u32>,
    /// They may have another span, line or column, or another subtree.
    pub shifted: Vec<u32>,
    /// The rules for each element of their groups may see other tokens or children of theirs.
    pub(super) owners: Vec<u32>,
    pub(super) shifts: Vec<Shift>,
    /// Where the ends of nodes would be if they had moved with the text, and are not.
    pub(super) misplaced: HashSet<usize>,
}

impl Changes {
    /// Where an end of a node or a token is now. `None` if that cannot be told.
    pub fn moved(&self, offset: usize) -> Option<usize> {
        let begun = self.shifts.partition_point(|shift| shift.file.start <= offset);
        let moved = match self.shifts[..begun].last() {
            Some(shift) if shift.touches(Span::new(offset, offset)) => return None,
            Some(shift) => shift.apply(offset),
            None => offset,
        };
        (!self.misplaced.contains(&moved)).then_some(moved)
    }

    /// Adds what follows for groups, once all records are written. The rules of an element can see
    /// its owner, and those of the last element can see all the others.
    pub fn spread(&mut self, records: &Records) {
        self.shifts.sort_by_key(|shift| shift.file.start);
        let mut seen = HashSet::default();
        while let Some(owner) = self.owners.pop() {
            if !seen.insert(owner) {
                continue;
            }
            for (_, mut element) in groups(records, owner) {
                while !records.is_empty(element) {
                    self.touched.push(element);
                    self.owners.push(element);
                    let Some(earlier) = earlier(records, element) else { break };
                    element = earlier;
                }
            }
        }
        let schema = records.schema;
        let symbol = |node| schema.productions[usize::from(records.tag(node))].lhs;
        let is_element = |&&node: &&u32| schema.symbols[symbol(node)].kind.is_group();
        let last = |&element: &u32| {
            let mut siblings = groups(records, records.word(element, OWNER));
            siblings.find(|&(own, _)| own == symbol(element)).map(|(_, last)| last)
        };
        let lasts = Vec::from_iter(self.touched.iter().filter(is_element).filter_map(last));
        self.touched.extend(lasts);
    }
}

/// The symbol and the record of each list and option that a node owns.
fn groups<'a>(records: &'a Records, node: u32) -> impl Iterator<Item = (usize, u32)> + 'a {
    let schema = records.schema;
    let production = &schema.productions[usize::from(records.tag(node))];
    production.children.iter().filter_map(move |child| match child.operand {
        Operand::Node(offset) if child.symbol != production.lhs => {
            let is_group = schema.symbols[child.symbol].kind.is_group();
            is_group.then(|| (child.symbol, records.word(node, offset)))
        }
        _ => None,
    })
}

/// The list before an element. An option has none.
fn earlier(records: &Records, element: u32) -> Option<u32> {
    let id = usize::from(records.tag(element));
    let production = &records.schema.productions[id];
    records.child(element, id, 1).filter(|_| production.children[0].symbol == production.lhs)
}

/// The one stretch in which two texts of a file differ, in the offsets of the tree.
pub(super) struct Shift {
    /// All of the old text.
    pub file: Span,
    pub replaced: Span,
    new_length: usize,
}

impl Shift {
    /// One that moves nothing.
    pub const NONE: Shift = {
        let nowhere = Span { start: usize::MAX - 1, end: usize::MAX - 1 };
        Shift { file: nowhere, replaced: nowhere, new_length: 0 }
    };

    pub fn between(file: &SourceFile, new: &str) -> Shift {
        let (old, new) = (file.text.as_bytes(), new.as_bytes());
        let prefix = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let ends = old[prefix..].iter().rev().zip(new[prefix..].iter().rev());
        let suffix = ends.take_while(|(a, b)| a == b).count();
        Shift {
            file: Span::new(file.start, file.start + old.len()),
            replaced: Span::new(file.start + prefix, file.start + old.len() - suffix),
            new_length: new.len() - prefix - suffix,
        }
    }

    #[inline]
    pub fn apply(&self, offset: usize) -> usize {
        match (self.replaced.end..=self.file.end).contains(&offset) {
            true => offset - self.replaced.end + self.replaced.start + self.new_length,
            false => offset,
        }
    }

    /// Whether an old span overlaps what is replaced, or borders on it.
    #[inline]
    pub fn touches(&self, span: Span) -> bool {
        span.start <= self.replaced.end && span.end >= self.replaced.start
    }
}
