//! Thompson's construction for one pattern.

use super::Pattern;
use super::alphabet::CharSet;
use super::fault::Fault;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};
use std::collections::HashMap;

/// Counted repeats are written out, so nested ones need a limit.
const MAX_NODES: usize = 100_000;

pub(super) const START: usize = 0;
pub(super) const MATCH: usize = 1;

#[derive(Clone)]
pub(super) enum Node {
    /// Reads a character of one of [`Nfa::sets`].
    Read {
        set: usize,
        next: usize,
    },
    /// Goes on at all of these nodes, the preferred one first.
    Fork(Vec<usize>),
    Match,
}

/// A nondeterministic automaton that runs from [`START`] to [`MATCH`].
pub(super) struct Nfa {
    pub nodes: Vec<Node>,
    pub sets: Vec<CharSet>,
    /// Whether there is a lazy repeat, which makes the order of a fork matter.
    pub lazy: bool,
}

impl Nfa {
    pub fn new(pattern: &Pattern) -> Result<Self, Fault> {
        let hir = match pattern {
            Pattern::Literal(text) => Hir::literal(text.as_bytes()),
            Pattern::Caseless(text) => {
                let regex = format!("(?i){}", regex_syntax::escape(text));
                regex_syntax::parse(&regex).map_err(|e| Fault::Syntax(e.into()))?
            }
            Pattern::Regex(text) => {
                regex_syntax::parse(text).map_err(|e| Fault::Syntax(e.into()))?
            }
        };
        let nodes = vec![Node::Fork(Vec::new()), Node::Match];
        let mut builder = Builder {
            nfa: Nfa { nodes, sets: Vec::new(), lazy: false },
            pending: vec![(&hir, START, MATCH)],
            char_sets: HashMap::new(),
            class_sets: HashMap::new(),
        };
        while let Some((hir, entry, exit)) = builder.pending.pop() {
            builder.nfa.nodes[entry] = builder.translate(hir, exit)?;
        }
        Ok(builder.nfa)
    }
}

struct Builder<'a> {
    nfa: Nfa,
    /// Expressions still to translate, each with the node kept for it and the node to go on at.
    pending: Vec<(&'a Hir, usize, usize)>,
    char_sets: HashMap<char, usize>,
    /// By address, since a Unicode class is too long to hash for each copy that a repeat makes.
    class_sets: HashMap<*const Class, usize>,
}

impl<'a> Builder<'a> {
    /// The node that matches `hir` and goes on at `exit`.
    fn translate(&mut self, hir: &'a Hir, exit: usize) -> Result<Node, Fault> {
        let entry = match hir.kind() {
            HirKind::Empty => exit,
            HirKind::Look(_) => return Err(Fault::Assertion),
            HirKind::Class(class) => {
                return Ok(Node::Read { set: self.class_set(class), next: exit });
            }
            // The parser admits valid UTF-8 only.
            HirKind::Literal(literal) => {
                String::from_utf8_lossy(&literal.0).chars().rev().try_fold(exit, |next, c| {
                    let set = self.char_set(c);
                    self.add(Node::Read { set, next })
                })?
            }
            HirKind::Capture(capture) => self.defer(&capture.sub, exit)?,
            HirKind::Concat(parts) => {
                parts.iter().rev().try_fold(exit, |next, part| self.defer(part, next))?
            }
            HirKind::Alternation(choices) => {
                let entries = choices.iter().map(|choice| self.defer(choice, exit));
                return entries.collect::<Result<_, _>>().map(Node::Fork);
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, exit)?,
        };
        Ok(Node::Fork(vec![entry]))
    }

    fn repeat(&mut self, repetition: &'a Repetition, exit: usize) -> Result<usize, Fault> {
        let &Repetition { min, max, greedy, ref sub } = repetition;
        self.nfa.lazy |= !greedy && max != Some(min);
        let perhaps =
            |again| Node::Fork(if greedy { vec![again, exit] } else { vec![exit, again] });
        let mut entry = exit;
        let mut required = min;
        if let Some(max) = max {
            for _ in min..max {
                let copy = self.defer(sub, entry)?;
                entry = self.add(perhaps(copy))?;
            }
        } else {
            // `x*` is built as `(x+)?`, which keeps the preferences right where `x` can be empty.
            let after = self.add(Node::Fork(Vec::new()))?;
            entry = self.defer(sub, after)?;
            self.nfa.nodes[after] = perhaps(entry);
            match min {
                0 => entry = self.add(perhaps(entry))?,
                _ => required -= 1,
            }
        }
        (0..required).try_fold(entry, |next, _| self.defer(sub, next))
    }

    /// Keeps a node for `hir`, to be filled in later.
    fn defer(&mut self, hir: &'a Hir, exit: usize) -> Result<usize, Fault> {
        let entry = self.add(Node::Fork(Vec::new()))?;
        self.pending.push((hir, entry, exit));
        Ok(entry)
    }

    fn add(&mut self, node: Node) -> Result<usize, Fault> {
        if self.nfa.nodes.len() == MAX_NODES {
            return Err(Fault::TooLarge);
        }
        self.nfa.nodes.push(node);
        Ok(self.nfa.nodes.len() - 1)
    }

    fn char_set(&mut self, c: char) -> usize {
        *self.char_sets.entry(c).or_insert_with(|| {
            self.nfa.sets.push(vec![(c, c)]);
            self.nfa.sets.len() - 1
        })
    }

    fn class_set(&mut self, class: &Class) -> usize {
        *self.class_sets.entry(class).or_insert_with(|| {
            self.nfa.sets.push(match class {
                Class::Unicode(class) => class.iter().map(|r| (r.start(), r.end())).collect(),
                Class::Bytes(ascii) => {
                    ascii.iter().map(|r| (r.start().into(), r.end().into())).collect()
                }
            });
            self.nfa.sets.len() - 1
        })
    }
}
