//! Partial parse trees, as shown in the example of a conflict.

use super::{Cfg, Sym};

/// The longest run of nodes with one child each that [`Derivation::show_short`] writes out.
const MAX_RUN: usize = 4;

/// A parse tree whose leaves may be nonterminals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Derivation {
    /// A terminal, or a nonterminal whose inside does not matter.
    Leaf(Sym),
    /// Where the parser stands.
    Dot,
    /// A use of a rule.
    Node {
        /// An index into [`Cfg::rules`].
        rule: usize,
        /// One for each symbol of the right side, and perhaps the dot.
        children: Vec<Derivation>,
    },
}

impl Derivation {
    /// The tree on one line, as in `[E -> [E -> E "+" E •] "+" E]`.
    pub fn show(&self, cfg: &Cfg) -> String {
        self.write(cfg, false)
    }

    /// The same, with `…` for the middle of a long run such as `[A -> [B -> [C ->`.
    pub fn show_short(&self, cfg: &Cfg) -> String {
        self.write(cfg, true)
    }

    /// The rule of each node.
    pub fn rules(&self) -> Vec<usize> {
        let mut rules = Vec::new();
        let mut pending = vec![self];
        while let Some(next) = pending.pop() {
            if let Derivation::Node { rule, children } = next {
                rules.push(*rule);
                pending.extend(children);
            }
        }
        rules
    }

    /// The only child, if it is a node.
    fn only_node(&self) -> Option<&Derivation> {
        let Derivation::Node { children, .. } = self else { return None };
        if let [only @ Derivation::Node { .. }] = &children[..] { Some(only) } else { None }
    }

    fn write(&self, cfg: &Cfg, shortens: bool) -> String {
        let mut text = String::new();
        // `None` closes a bracket.
        let mut pending = vec![Some(self)];
        while let Some(next) = pending.pop() {
            if next.is_some() && !text.is_empty() {
                text.push(' ');
            }
            match next {
                None => text.push(']'),
                Some(Derivation::Leaf(symbol)) => text += cfg.name(*symbol),
                Some(Derivation::Dot) => text.push('•'),
                Some(node @ Derivation::Node { rule, children }) => {
                    text.extend(["[", &cfg.nonterminals[cfg.rules[*rule].lhs], " ->"]);
                    pending.push(None);
                    let run = || std::iter::successors(Some(node), |node| node.only_node());
                    if shortens && run().nth(MAX_RUN).is_some() {
                        text += " …";
                        pending.push(run().last());
                    } else {
                        pending.extend(children.iter().rev().map(Some));
                    }
                }
            }
        }
        text
    }
}

/// A tree can be as deep as the grammar is long, too deep to drop by recursion.
impl Drop for Derivation {
    fn drop(&mut self) {
        let Derivation::Node { children: pending, .. } = self else { return };
        while let Some(mut child) = pending.pop() {
            if let Derivation::Node { children, .. } = &mut child {
                pending.append(children);
            }
        }
    }
}
