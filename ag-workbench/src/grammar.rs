//! A context-free grammar, from a spec or from a file of rules, and how its parts are written.

use std::borrow::Cow;

use attrgram_compiler::model::LayoutToken;
use attrgram_engine::__private::Parser;
use attrgram_syntax::bits::Bits;
use attrgram_syntax::lr::{Cfg, Rule, Sets, Sym};

use crate::tokens::{Lexer, Token, Unsplit};

/// A grammar without its attributes. [`read`](crate::read) makes one.
pub struct Grammar {
    pub(crate) cfg: Cfg,
    /// For each terminal, its text, or its name if a regular expression matches it.
    pub(crate) texts: Vec<String>,
    pub(crate) lexer: Lexer,
    /// A spec's own parser, unless that has conflicts.
    pub(crate) parser: Option<&'static Parser>,
    /// For each terminal, the regular expression that matches it, if it is not just its text.
    pub(crate) patterns: Vec<Option<String>>,
    /// The terminals that layout makes, which have no text.
    pub(crate) layout: Vec<(usize, LayoutToken)>,
    /// The terminals that are their text in any letter case.
    pub(crate) caseless: Vec<usize>,
    /// For each rule, lines that a new spec has as comments in its body.
    pub(crate) comments: Vec<Vec<String>>,
    pub(crate) origin: Origin,
    /// Present if its first rule is already the `S' -> S` that an LR construction adds.
    pub(crate) augmentation: Option<Augmentation>,
}

/// How a grammar's own `S' -> S` was written.
pub(crate) struct Augmentation {
    /// The `$` of `S' -> S $`. It is the end of input, so the rule in the `Cfg` lacks it.
    pub end_marker: Option<String>,
    /// The number of that rule: 0 as in textbooks, unless the file says 1.
    pub first_number: usize,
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
        Grammar {
            cfg,
            texts,
            lexer,
            parser: None,
            patterns,
            layout: vec![],
            caseless: vec![],
            comments,
            origin: Origin::Plain,
            augmentation: None,
        }
    }

    /// The names of the terminals, in the order of a table's columns. The end of input is last.
    pub fn terminal_names(&self) -> Vec<&str> {
        self.terminals(0..=self.cfg.end())
    }

    /// The names of the nonterminals, in the order of a table's rows.
    pub fn nonterminal_names(&self) -> &[String] {
        &self.cfg.nonterminals
    }

    /// The name of a symbol. The end of input is `$`, unless the grammar has that itself.
    pub(crate) fn name(&self, symbol: Sym) -> &str {
        match symbol {
            Sym::Terminal(end) if end == self.cfg.end() => {
                let is_taken = self.cfg.terminals.iter().any(|terminal| terminal.name == "$");
                self.end_marker().unwrap_or(if is_taken { "⊣" } else { "$" })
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
        let Rule { lhs, rhs, .. } = &self.cfg.rules[rule];
        let marker = self.marker_after(*lhs);
        format!("{} -> {}{marker}", self.cfg.nonterminals[*lhs], self.symbols(rhs))
    }

    /// The number by which the output knows a rule.
    pub(crate) fn number(&self, rule: usize) -> usize {
        rule + self.augmentation.as_ref().map_or(1, |augmentation| augmentation.first_number)
    }

    /// A rule after its number.
    pub(crate) fn numbered(&self, rule: usize) -> String {
        format!("{}. {}", self.number(rule), self.rule(rule))
    }

    pub(crate) fn end_marker(&self) -> Option<&str> {
        self.augmentation.as_ref()?.end_marker.as_deref()
    }

    /// What is written after each right side of a nonterminal: the end marker, or nothing.
    pub(crate) fn marker_after(&self, lhs: usize) -> String {
        let marker = self.end_marker().filter(|_| lhs == self.cfg.start);
        marker.map(|marker| format!(" {marker}")).unwrap_or_default()
    }

    /// What LR tables are built for. They add an `S' -> S` themselves, so in a grammar that has one
    /// they start from `S`. The grammar's own is then never reached, and no rule changes its index.
    pub(crate) fn lr_cfg(&self) -> Cow<'_, Cfg> {
        match self.augmentation.as_ref().map(|_| self.cfg.rules[0].rhs[0]) {
            Some(Sym::Nonterminal(start)) => Cow::Owned(Cfg { start, ..self.cfg.clone() }),
            _ => Cow::Borrowed(&self.cfg),
        }
    }

    /// A left parse under [`Grammar::lr_cfg`], as one under the whole grammar.
    pub(crate) fn rooted(&self, mut left_parse: Vec<usize>) -> Vec<usize> {
        if self.augmentation.is_some() {
            left_parse.insert(0, 0);
        }
        left_parse
    }

    /// The sets of the grammar as it is written. An `S' -> S $` holds the end of input itself.
    pub(crate) fn as_written(&self, sets: &Sets) -> Sets {
        let mut sets = sets.clone();
        let start = self.cfg.start;
        if self.end_marker().is_some() {
            let end = std::mem::replace(&mut sets.follow[start], Bits::new(self.cfg.end() + 1));
            if sets.nullable.contains(start) {
                sets.first[start].union(&end);
            }
            let mut only_start = Bits::new(self.cfg.nonterminals.len());
            only_start.insert(start);
            sets.nullable.subtract(&only_start);
        }
        sets
    }

    pub(crate) fn layout_token(&self, terminal: usize) -> Option<LayoutToken> {
        self.layout.iter().find(|&&(own, _)| own == terminal).map(|&(_, token)| token)
    }

    /// The tokens of an input, which may end in the end marker.
    pub(crate) fn tokens(&self, text: &str) -> Result<Vec<Token>, Unsplit> {
        let split = |text| self.lexer.split(text, self.cfg.end());
        let unmarked = self.end_marker().and_then(|marker| text.trim_end().strip_suffix(marker));
        split(text).or_else(|fault| unmarked.map_or(Err(fault), split))
    }
}
