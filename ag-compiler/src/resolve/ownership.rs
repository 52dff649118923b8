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
    /// How many closures around it may hold its borrow. An unknown macro may make one.
    pub holders: usize,
    /// Its borrow ends when the innermost of them does.
    pub ends_with_holder: bool,
    /// It gives a guard, which borrows until it is dropped.
    pub guarded: bool,
    /// An earlier read in the text may run after it.
    pub overtakes: bool,
}

impl Seen {
    pub fn new(read: Use, arms: Vec<(usize, usize)>, repeated: bool, holders: usize) -> Seen {
        Seen {
            read,
            arms,
            repeated,
            released: usize::MAX,
            holders,
            ends_with_holder: false,
            guarded: false,
            overtakes: false,
        }
    }

    /// Its borrow has ended after `now` reads, as far as code inside `holders` closures can tell.
    pub fn release(&mut self, now: usize, holders: usize) {
        if holders > 0 {
            self.holders = holders;
            self.ends_with_holder = true;
        } else if !self.guarded {
            self.released = self.released.min(now);
        }
    }

    pub fn excludes(&self, other: &Seen) -> bool {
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
            && !this.overtakes
            && others.all(|(at, other)| this.excludes(other) || (at < index && finished(other)))
    };
    let settled = |(index, this): (usize, &Seen)| {
        if can_move(index, this) { Use { usage: Usage::Move, ..this.read } } else { this.read }
    };
    seen.iter().enumerate().map(settled).collect()
}
