//! Partial parse trees, as shown in the example of a conflict.

use super::{Cfg, Sym};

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
                Some(Derivation::Node { rule, children }) => {
                    text.extend(["[", &cfg.nonterminals[cfg.rules[*rule].lhs], " ->"]);
                    pending.push(None);
                    pending.extend(children.iter().rev().map(Some));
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
