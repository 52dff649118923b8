//! Numbers the calls of an attribute with parameters, so that a memo can hold their values.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;

use super::{Engine, Key};
use crate::chunked_vec::ChunkedVec;

/// The calls of one attribute, whose arguments are the tuple `A`.
pub struct Arguments<A> {
    numbers: RefCell<HashMap<(u32, A), u32>>,
    /// The arguments of each call, and the node's call before it.
    calls: ChunkedVec<OnceCell<(A, Option<u32>)>>,
    /// By the node's rank.
    nodes: ChunkedVec<Calls>,
}

#[derive(Default)]
struct Calls {
    last: Cell<Option<u32>>,
    /// How many are being computed.
    open: Cell<u32>,
}

impl<A> Default for Arguments<A> {
    fn default() -> Self {
        Arguments {
            numbers: RefCell::default(),
            calls: ChunkedVec::new(),
            nodes: ChunkedVec::new(),
        }
    }
}

impl<A: Clone + Eq + Hash> Arguments<A> {
    pub fn number(&self, rank: usize, arguments: A) -> u32 {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len() as u32;
        *numbers.entry((rank as u32, arguments)).or_insert_with_key(|(_, arguments)| {
            let earlier = self.nodes.at(rank).last.replace(Some(next));
            self.calls.at(next as usize).get_or_init(|| (arguments.clone(), earlier));
            next
        })
    }

    /// The arguments of the call with this number.
    pub fn get(&self, number: u32) -> Option<&A> {
        self.calls.peek(number as usize)?.get().map(|(arguments, _)| arguments)
    }

    /// The numbers and arguments of a node's calls, in the order in which they were first made.
    pub fn of(&self, rank: usize) -> Vec<(usize, &A)> {
        let mut all = vec![];
        let mut next = self.nodes.peek(rank).and_then(|node| node.last.get());
        while let Some(number) = next
            && let Some((arguments, earlier)) = self.calls.at(number as usize).get()
        {
            all.push((number as usize, arguments));
            next = *earlier;
        }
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
