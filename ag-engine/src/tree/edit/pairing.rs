//! Pairs the old records of a file with the new ones: some at the start of their post-order, and some
//! at its end. The ancestors of an edit end after it, so they are among the latter.
//!
//! Records are first paired where they end at the same place of the text, and then, for the few around
//! the edit, just by their productions. So a name that is changed keeps its node.

use super::changes::Shift;
use crate::tree::record::{END, HEADER, Nodes, Records};

/// A tree, and the records of one file.
type Side<'a, 'src> = (&'a Records<'src>, &'a [u32]);

/// How many records are paired at each end.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub prefix: usize,
    /// At least one.
    pub suffix: usize,
}

impl Pairing {
    /// `None` if the two roots cannot be paired.
    pub fn find((old, old_ids): Side, (new, new_ids): Side, shift: &Shift) -> Option<Pairing> {
        let is_alike = |a: u32, b: u32| old.word(a, HEADER) == new.word(b, HEADER);
        let is_same = |a: u32, b: u32| {
            let end = shift.file.start + new.word(b, END) as usize;
            is_alike(a, b) && shift.apply(old.word(a, END) as usize) == end
        };
        let is_before = |a: u32, b: u32| {
            let end = old.word(a, END) as usize;
            let new_end = shift.file.start + new.word(b, END) as usize;
            is_alike(a, b) && end <= shift.replaced.start && end == new_end
        };
        if !is_alike(*old_ids.last()?, *new_ids.last()?) {
            return None;
        }
        let mut pairing = Pairing { prefix: 0, suffix: 1 };
        let pairs = |pairing: Pairing| (pairing.middle(old_ids), pairing.middle(new_ids));
        let forwards = |pairing: Pairing, test: &dyn Fn(u32, u32) -> bool| {
            let (old, new) = pairs(pairing);
            old.iter().zip(new).take_while(|&(&a, &b)| test(a, b)).count()
        };
        let backwards = |pairing: Pairing, test: &dyn Fn(u32, u32) -> bool| {
            let (old, new) = pairs(pairing);
            old.iter().rev().zip(new.iter().rev()).take_while(|&(&a, &b)| test(a, b)).count()
        };
        pairing.prefix += forwards(pairing, &is_before);
        pairing.suffix += backwards(pairing, &is_same);
        pairing.suffix += backwards(pairing, &is_alike);
        pairing.prefix += forwards(pairing, &is_alike);
        Some(pairing)
    }

    /// The records of one side that are not paired.
    pub fn middle(self, ids: &[u32]) -> &[u32] {
        &ids[self.prefix..ids.len() - self.suffix]
    }

    /// One with fewer pairs, which leaves more room for labels. `None` if only the roots are paired.
    pub fn loosened(self, new_records: usize) -> Option<Pairing> {
        let more = 4 + new_records - self.prefix - self.suffix;
        let prefix = self.prefix.saturating_sub(more);
        let suffix = self.suffix.saturating_sub(more).max(1);
        (prefix + suffix < self.prefix + self.suffix).then_some(Pairing { prefix, suffix })
    }
}
