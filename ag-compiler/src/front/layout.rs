//! Warns of productions that ask for a token of layout where none can come.

use std::collections::BTreeMap;

use super::Syntax;
use crate::fault::Faults;
use crate::lr::{Cfg, Sets, Sym};
use crate::model::{Grammar, LayoutToken, ProductionId, SymbolKind};

/// The terminals with which some symbols can begin, unless they can be empty.
fn first(sets: &Sets, symbols: impl Iterator<Item = Sym>) -> Option<Vec<usize>> {
    let mut found = vec![];
    for symbol in symbols {
        match symbol {
            Sym::Terminal(terminal) => found.push(terminal),
            Sym::Nonterminal(id) => found.extend(sets.first[id].iter()),
        }
        if !matches!(symbol, Sym::Nonterminal(id) if sets.nullable.contains(id)) {
            return Some(found);
        }
    }
    None
}

/// Finds the places in a rule where a token of layout must come, and never can.
struct Order<'a> {
    grammar: &'a Grammar,
    syntax: &'a Syntax,
    forwards: Sets,
    /// Of the grammar with each rule reversed, so its FIRST has the last terminals.
    backwards: Sets,
}

impl Order<'_> {
    fn kind(&self, terminal: usize) -> &SymbolKind {
        &self.grammar.symbols[self.syntax.terminals[terminal]].kind
    }

    /// Whether `token` can come right after a terminal, in a grammar that has `%newline`.
    fn can_follow(&self, terminal: usize, token: LayoutToken) -> bool {
        match self.kind(terminal) {
            SymbolKind::Error => true,
            SymbolKind::Layout(LayoutToken::Newline) => token != LayoutToken::Newline,
            SymbolKind::Layout(LayoutToken::Dedent) => token == LayoutToken::Dedent,
            SymbolKind::Layout(LayoutToken::Indent) => false,
            _ => token == LayoutToken::Newline,
        }
    }

    /// The first such token, and the symbol before it.
    fn misplaced(&self, rhs: &[Sym]) -> Option<(LayoutToken, Sym)> {
        (1..rhs.len()).find_map(|at| {
            let next = first(&self.forwards, rhs[at..].iter().copied())?;
            let &SymbolKind::Layout(token) = self.kind(*next.first()?) else { return None };
            let last = first(&self.backwards, rhs[..at].iter().rev().copied())?;
            let is_forced = next.iter().all(|&terminal| terminal == next[0]);
            let can_come = last.is_empty() || last.iter().any(|&own| self.can_follow(own, token));
            (is_forced && !can_come).then_some((token, rhs[at - 1]))
        })
    }
}

pub(super) fn warn_of_order(grammar: &Grammar, syntax: &Syntax, faults: &mut Faults) {
    // Without `%newline`, a block may open or close after anything.
    let Some(newline) = grammar.layout_token(LayoutToken::Newline) else { return };
    let cfg = &syntax.cfg;
    let mut reversed: Cfg = cfg.clone();
    reversed.rules.iter_mut().for_each(|rule| rule.rhs.reverse());
    let order =
        Order { grammar, syntax, forwards: Sets::new(cfg), backwards: Sets::new(&reversed) };

    // A production has a rule for each choice of its options, and works if any of those does.
    let mut verdicts: BTreeMap<ProductionId, Option<(LayoutToken, Sym)>> = BTreeMap::new();
    for (id, rule) in cfg.rules.iter().enumerate() {
        if grammar.group_of(syntax.productions[id]).is_none() {
            let misplaced = order.misplaced(&rule.rhs);
            let verdict = verdicts.entry(syntax.written(grammar, id)).or_insert(misplaced);
            *verdict = verdict.filter(|_| misplaced.is_some());
        }
    }
    for (id, verdict) in verdicts {
        let production = &grammar.productions[id];
        let Some((token, before)) = verdict else { continue };
        // A soft line end is left out at the end of the input, where the blocks close all the same.
        let may_close = token == LayoutToken::Dedent && grammar.lexis.soft.contains(&newline);
        // An extension may add what is missing.
        let may_grow = grammar.extensible && matches!(before, Sym::Nonterminal(_));
        if may_close || may_grow || production.layer != grammar.own_layer() {
            continue;
        }
        let help = match token {
            LayoutToken::Newline => {
                "remove it: a line has one `%newline`, after its last token, and a blank line has none"
            }
            LayoutToken::Indent => "a line ends before a block opens, so write `%newline %indent`",
            LayoutToken::Dedent => {
                "a line ends before its block closes, so end each statement with `%newline`"
            }
        };
        let message = format!("`%{}` never comes right after `{}`", token.word(), cfg.name(before));
        faults.warning(production.place, message).help(help);
    }
}
