//! A context-free grammar, from a spec or from plain BNF, and how its parts are written.

use attrgram_syntax::lr::{Cfg, Sym};

use crate::tokens::Lexer;

/// A grammar without its attributes. [`read`](crate::read) makes one.
pub struct Grammar {
    pub(crate) cfg: Cfg,
    /// For each terminal, its text, or its name if a regular expression matches it.
    pub(crate) texts: Vec<String>,
    pub(crate) lexer: Lexer,
}

impl Grammar {
    /// The name of a symbol. The end of input is `$`, unless the grammar has that itself.
    pub(crate) fn name(&self, symbol: Sym) -> &str {
        match symbol {
            Sym::Terminal(end) if end == self.cfg.end() => {
                if self.cfg.terminals.iter().any(|terminal| terminal.name == "$") {
                    "⊣"
                } else {
                    "$"
                }
            }
            _ => self.cfg.name(symbol),
        }
    }

    pub(crate) fn terminals(&self, terminals: impl IntoIterator<Item = usize>) -> Vec<&str> {
        terminals.into_iter().map(|terminal| self.name(Sym::Terminal(terminal))).collect()
    }

    pub(crate) fn symbols(&self, symbols: &[Sym]) -> String {
        if symbols.is_empty() {
            return "ε".into();
        }
        Vec::from_iter(symbols.iter().map(|&symbol| self.name(symbol))).join(" ")
    }

    pub(crate) fn rule(&self, rule: usize) -> String {
        let rule = &self.cfg.rules[rule];
        format!("{} -> {}", self.cfg.nonterminals[rule.lhs], self.symbols(&rule.rhs))
    }

    /// A rule after its number, which counts from 1.
    pub(crate) fn numbered(&self, rule: usize) -> String {
        format!("{}. {}", rule + 1, self.rule(rule))
    }
}
