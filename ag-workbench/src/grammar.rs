//! A context-free grammar, from a spec or from a file of rules, and how its parts are written.

use attrgram_syntax::lr::{Cfg, Sym};

use crate::tokens::Lexer;

/// A grammar without its attributes. [`read`](crate::read) makes one.
pub struct Grammar {
    pub(crate) cfg: Cfg,
    /// For each terminal, its text, or its name if a regular expression matches it.
    pub(crate) texts: Vec<String>,
    pub(crate) lexer: Lexer,
    /// For each terminal, the regular expression that matches it, if it is not just its text.
    pub(crate) patterns: Vec<Option<String>>,
    /// For each rule, lines that a new spec has as comments in its body.
    pub(crate) comments: Vec<Vec<String>>,
    pub(crate) origin: Origin,
}

/// The notation that a grammar was read from, where that changes how it is used.
pub(crate) enum Origin {
    /// A spec, or plain BNF.
    Plain,
    Yacc {
        /// For each precedence level, a name that `%prec` calls it by and that is no terminal.
        level_names: Vec<Option<String>>,
        /// The terminal `error`.
        error: Option<usize>,
        /// The terminal for the end of input, if it ends every sentence and occurs nowhere else.
        end: Option<usize>,
        /// Under `%glr-parser`, a conflict is not settled but followed both ways.
        is_glr: bool,
    },
    Ebnf {
        /// The rules name the blank, so they say where it may stand.
        has_blanks: bool,
        /// The terminals that are classes of characters.
        classes: Vec<usize>,
    },
}

impl Grammar {
    /// A grammar with no patterns and no comments.
    pub(crate) fn new(cfg: Cfg, texts: Vec<String>, lexer: Lexer) -> Grammar {
        let patterns = vec![None; texts.len()];
        let comments = vec![Vec::new(); cfg.rules.len()];
        Grammar { cfg, texts, lexer, patterns, comments, origin: Origin::Plain }
    }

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
