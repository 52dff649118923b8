//! Numbers the calls of an attribute with parameters, so that a memo can hold their values.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::Hash;

use foldhash::HashMap;

use super::{Engine, Key};
use crate::chunked_vec::ChunkedVec;

/// A node with no more calls than this has them searched one by one. They were made at about the same
/// time and lie together, unlike the entries of a large hash table.
const FEW: u32 = 8;

/// The calls of one attribute, whose arguments are the tuple `A`.
pub struct Arguments<A> {
    /// By the rank of a node that has many.
    numbers: RefCell<HashMap<(u32, A), u32>>,
    count: Cell<u32>,
    /// The arguments of each call, and the node's call before it.
    calls: ChunkedVec<OnceCell<(A, Option<u32>)>>,
    /// By the node's rank.
    nodes: ChunkedVec<Calls>,
}

#[derive(Default)]
struct Calls {
    last: Cell<Option<u32>>,
    count: Cell<u32>,
    /// How many are being computed.
    open: Cell<u32>,
}

impl<A> Default for Arguments<A> {
    fn default() -> Self {
        Arguments {
            numbers: RefCell::default(),
            count: Cell::new(0),
            calls: ChunkedVec::new(),
            nodes: ChunkedVec::new(),
        }
    }
}

impl<A: Clone + Eq + Hash> Arguments<A> {
    pub fn number(&self, rank: usize, arguments: A) -> u32 {
        let node = self.nodes.at(rank);
        let count = node.count.get();
        if count <= FEW {
            if let Some((number, _)) = self.latest_first(rank).find(|(_, own)| **own == arguments) {
                return number as u32;
            }
            if count < FEW {
                return self.add(node, arguments);
            }
            let known = self.latest_first(rank);
            let entry = |(number, own): (usize, &A)| ((rank as u32, own.clone()), number as u32);
            self.numbers.borrow_mut().extend(known.map(entry));
        }
        let mut numbers = self.numbers.borrow_mut();
        let entry = numbers.entry((rank as u32, arguments));
        *entry.or_insert_with_key(|(_, arguments)| self.add(node, arguments.clone()))
    }

    fn add(&self, node: &Calls, arguments: A) -> u32 {
        let number = self.count.replace(self.count.get() + 1);
        node.count.update(|count| count + 1);
        // The number is new, so its cell is empty.
        let _ = self.calls.at(number as usize).set((arguments, node.last.replace(Some(number))));
        number
    }

    /// The numbers and arguments of a node's calls.
    fn latest_first(&self, rank: usize) -> impl Iterator<Item = (usize, &A)> {
        let mut next = self.nodes.peek(rank).and_then(|node| node.last.get());
        std::iter::from_fn(move || {
            let number = next? as usize;
            let (arguments, earlier) = self.calls.peek(number)?.get()?;
            next = *earlier;
            Some((number, arguments))
        })
    }

    /// The arguments of the call with this number.
    pub fn get(&self, number: u32) -> Option<&A> {
        self.calls.peek(number as usize)?.get().map(|(arguments, _)| arguments)
    }

    /// The numbers and arguments of a node's calls, in the order in which they were first made.
    pub fn of(&self, rank: usize) -> Vec<(usize, &A)> {
        let mut all = Vec::from_iter(self.latest_first(rank));
        all.reverse();
        all
    }

    /// Runs the rule of a call, unless the arguments seem to grow without end.
    pub fn call<T>(
        &self,
        engine: &Engine,
        key: Key,
        rank: usize,
        rule: impl FnOnce(&A) -> Option<T>,
    ) -> Option<T> {
        let (arguments, _) = self.calls.at(key.index as usize).get()?;
        let open = &self.nodes.at(rank).open;
        let before = engine.reentries.get();
        let limit = engine.plan.limits.arguments;
        let reentries = before + u32::from(open.get() > 0);
        if reentries > limit {
            let problem =
                format!("asks for itself with new arguments more than {limit} times over");
            return engine.exceed(key, problem, "arguments");
        }
        engine.reentries.set(reentries);
        open.set(open.get() + 1);
        let value = rule(arguments);
        open.set(open.get() - 1);
        engine.reentries.set(before);
        value
    }
}
