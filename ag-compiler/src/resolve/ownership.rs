//! Decides, from an equation's text alone, which reads may move their value.
//!
//! A read moves if no other can follow it and no borrow can outlast it. Otherwise it clones,
//! which is always right.

use crate::model::{Usage, Use};

/// A read, with where it stands in the flow of control.
pub struct Seen {
    pub read: Use,
    /// For each `if` or `match` around it: which one, and which arm.
    pub arms: Vec<(usize, usize)>,
    /// It is in a loop, a closure, a guard or an unknown macro.
    pub repeated: bool,
    /// The number of reads after which its borrow has surely ended.
    pub released: usize,
}

impl Seen {
    fn excludes(&self, other: &Seen) -> bool {
        self.arms
            .iter()
            .zip(&other.arms)
            .any(|(ours, theirs)| ours.0 == theirs.0 && ours.1 != theirs.1)
    }
}

/// `seen` is in the order of evaluation.
pub fn settle(seen: &[Seen]) -> Vec<Use> {
    let can_move = |index: usize, this: &Seen| {
        let mut others = seen
            .iter()
            .enumerate()
            .filter(|(at, other)| *at != index && other.read.input == this.read.input);
        let finished = |other: &Seen| {
            other.released <= index || (other.read.usage == Usage::Clone && !other.repeated)
        };
        this.read.usage == Usage::Clone
            && !this.repeated
            && others.all(|(at, other)| this.excludes(other) || (at < index && finished(other)))
    };
    let settled = |(index, this): (usize, &Seen)| {
        if can_move(index, this) { Use { usage: Usage::Move, ..this.read } } else { this.read }
    };
    seen.iter().enumerate().map(settled).collect()
}
