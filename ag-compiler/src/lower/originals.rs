//! The occurrences that are copied into computed children, and where those children stand.
//!
//! In `S -> "with" S1 "do" S2 { child W: S = build::block(vec![S1]); }`, `S1` is an *original*. Only
//! its copy in `W` is attributed, so chains and merges meet `W` in its place, and then `S2`.

use super::Lowerer;
use crate::model::{AttributeId, Grammar, Site};
use crate::resolve::{Aspect, Body, Mention, Target};

/// Where a computed child stands, seen from a parsed occurrence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Before,
    Itself,
    After,
}

impl Body {
    /// The leaves that are copied into the value of a local, directly or through other locals.
    fn copied_into(&self, local: AttributeId) -> Vec<usize> {
        let mut locals = vec![local];
        let mut leaves = vec![];
        let mut next = 0;
        while let Some(&local) = locals.get(next) {
            next += 1;
            let definitions = self.definitions.iter().filter(|d| d.target == Target::Local(local));
            for mention in definitions.flat_map(|definition| &definition.mentions) {
                match *mention {
                    Mention::Of(leaf, Aspect::Copy) if leaf > 0 => leaves.push(leaf),
                    Mention::Local(read) if !locals.contains(&read) => locals.push(read),
                    _ => {}
                }
            }
        }
        leaves
    }

    /// The occurrence of the first computed child that holds a copy of a leaf.
    pub(super) fn child_with_copy(&self, grammar: &Grammar, leaf: usize) -> Option<usize> {
        let mut children = grammar.productions[self.production].children();
        let holds_it = |local| self.copied_into(local).contains(&leaf);
        children.find(|(_, child)| child.computed.is_some_and(holds_it)).map(|(at, _)| at)
    }

    /// Whether a leaf is attributed at all. An original is, only if the body reads it.
    pub(super) fn attributes(&self, grammar: &Grammar, leaf: usize) -> bool {
        let reads_it = |mention: &Mention| match *mention {
            Mention::Of(read, Aspect::Attribute(_) | Aspect::DefinedEnd(_) | Aspect::Node) => {
                read == leaf
            }
            _ => false,
        };
        !self.is_original(grammar, leaf)
            || self.definitions.iter().any(|definition| definition.mentions.iter().any(reads_it))
    }

    pub(super) fn is_original(&self, grammar: &Grammar, leaf: usize) -> bool {
        grammar.occurrence(self.leaves[leaf].site()).is_original
    }

    /// The children that are not originals, in the order in which chains and merges meet them.
    pub(super) fn live_leaves(&self, grammar: &Grammar) -> Vec<usize> {
        let all = 1..self.leaves.len();
        let mut live: Vec<usize> = all.filter(|&leaf| !self.is_original(grammar, leaf)).collect();
        live.sort_by_key(|&leaf| self.standing(grammar, self.leaves[leaf].0[0].at));
        live
    }

    /// Sorts the occurrences of the production. A computed child stands where its first original
    /// does, or last if it has none.
    pub(super) fn standing(&self, grammar: &Grammar, at: usize) -> (usize, Side) {
        let occurrences = &grammar.productions[self.production].occurrences;
        let Some(local) = occurrences[at].computed else { return (at, Side::Itself) };
        let of_original = |leaf: usize| {
            let outermost = self.leaves[leaf].0[0].at;
            match occurrences[outermost].computed {
                Some(_) if outermost < at => self.standing(grammar, outermost),
                Some(_) => (outermost, Side::Before),
                None if self.follows_live_member(grammar, leaf) => (outermost, Side::After),
                None => (outermost, Side::Before),
            }
        };
        let first = self.copied_into(local).into_iter().map(of_original).min();
        first.unwrap_or((at, Side::Itself))
    }

    /// Whether a leaf is in a group, after a nonterminal that is not an original. One child cannot
    /// stand in each element, so it then comes after them all.
    fn follows_live_member(&self, grammar: &Grammar, leaf: usize) -> bool {
        (1..leaf).any(|earlier| {
            self.leaves[earlier].0[0] == self.leaves[leaf].0[0]
                && grammar.symbol_at(self.leaves[earlier].site()).is_nonterminal()
                && !self.is_original(grammar, earlier)
        })
    }
}

impl Lowerer<'_> {
    /// Marks the originals that reach a computed child by way of a local.
    pub(super) fn mark_originals(&mut self, body: &Body) {
        for leaf in 1..body.leaves.len() {
            if body.child_with_copy(&self.grammar, leaf).is_some() {
                let Site { production, at } = body.leaves[leaf].site();
                self.grammar.productions[production].occurrences[at].is_original = true;
            }
        }
    }

    /// Refuses `share X;` where `X` is not an original.
    pub(super) fn check_shared(&mut self, body: &Body) {
        for &(leaf, place) in &body.shared {
            if !body.is_original(&self.grammar, leaf) && !body.incomplete {
                let name = &self.grammar.occurrence(body.leaves[leaf].site()).name;
                let message = format!("`{name}` is not copied, so there is nothing to share");
                let help = format!("give `{name}` to a constructor in a `child`, or remove this");
                self.faults.error(place, message).help(help);
            }
        }
    }

    /// Takes out the equations for originals that are not attributed, with a warning for each.
    pub(super) fn drop_idle_equations(&mut self, body: &mut Body) {
        let grammar = &self.grammar;
        let idle: Vec<usize> =
            (1..body.leaves.len()).filter(|&leaf| !body.attributes(grammar, leaf)).collect();
        let mut kept = vec![];
        let definitions = std::mem::take(&mut body.definitions);
        let mut dropped = vec![];
        for definition in definitions {
            match definition.target {
                Target::Attribute(leaf, id) if idle.contains(&leaf) => {
                    dropped.push((leaf, id, definition.equation));
                }
                _ => kept.push(definition),
            }
        }
        body.definitions = kept;
        for (leaf, id, equation) in dropped {
            let equation = &grammar.equations[equation];
            let Some(at) = body.child_with_copy(grammar, leaf) else { continue };
            if equation.layer == grammar.own_layer() {
                let original = &grammar.occurrence(body.leaves[leaf].site()).name;
                let child = &grammar.productions[body.production].occurrences[at].name;
                let attribute = &grammar.declarations[id].name;
                self.faults.idle_equation(equation.place, original, attribute, child);
            }
        }
    }
}
