//! Says in a few words what could have come next.
//!
//! A described nonterminal stands for the tokens that would start it. A list that is still long is
//! folded further, and at last cut:
//!
//! ```text
//! "(", "+", "-", "*", "/", "end", "if", "while", id     every terminal
//! "(", "end", a statement, "+", "-", "*", "/"           describe Stmt "a statement"
//! "(", "end", a statement, an operator                  if that is too long
//! ```

use std::cmp::Reverse;

use attrgram_format::tables::ERROR;

use super::{END_OF_INPUT, Stuck};
use crate::schema::Kind;

/// A list with more entries is folded.
const MAX_LISTED: usize = 8;
/// How many entries are kept of one that is too long even then.
const KEPT: usize = 5;
/// Fewer tokens read better as they are than as a name that nobody chose for them.
const MIN_FOLDED: usize = 3;

/// A terminal that the parser can take.
struct Allowed {
    terminal: usize,
    /// The nonterminals that it would start.
    starts: Vec<usize>,
    /// It would stand between two operands.
    is_operator: bool,
}

/// The terminals that are named one by one, and the phrases that stand for the others.
struct List {
    terminals: Vec<Allowed>,
    phrases: Vec<String>,
}

impl Stuck<'_, '_> {
    /// The entries of the list. `closer` is always among them, by its own name.
    pub(super) fn expected(&mut self, closer: Option<usize>) -> Vec<String> {
        let end = self.tables().end();
        let others = (0..end).filter(|&terminal| Some(terminal) != closer);
        let terminals = others.filter_map(|terminal| self.allowed(terminal)).collect();
        let mut list = List { terminals, phrases: Vec::new() };
        let closer = closer.map(|terminal| self.name(terminal));
        let last = self.context.stack.allows(end).then(|| END_OF_INPUT.to_string());
        let room = MAX_LISTED - closer.iter().chain(&last).count();

        let titles = &self.tables().titles;
        list.fold(1, |symbol| &titles[symbol].description);
        if self.entries(&list).len() > room {
            list.fold_operators();
            list.fold(MIN_FOLDED, |symbol| &titles[symbol].nonterminal);
        }
        let mut entries = self.entries(&list);
        let left_out = if entries.len() > room { entries.split_off(KEPT).len() } else { 0 };
        entries.extend(closer.filter(|name| !entries.contains(name)));
        // The quote puts literals before names.
        entries.sort_unstable();
        entries.extend(last);
        entries.extend((left_out > 0).then(|| format!("one of {left_out} others")));
        entries
    }

    /// Without repeats, and those that say most first.
    fn entries(&self, list: &List) -> Vec<String> {
        let names = list.terminals.iter().map(|allowed| self.name(allowed.terminal));
        let mut entries: Vec<String> = Vec::new();
        for entry in list.phrases.iter().cloned().chain(names) {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        entries
    }

    fn name(&self, terminal: usize) -> String {
        let rules = &self.tables().lexer.rules;
        let name = match self.tables().titles[terminal].description.as_str() {
            "" if Some(terminal) == rules.newline => "end of line",
            "" if Some(terminal) == rules.indent => "an indented block",
            "" if Some(terminal) == rules.dedent => "end of block",
            "" => self.symbol(terminal).name,
            description => description,
        };
        name.into()
    }

    fn allowed(&mut self, terminal: usize) -> Option<Allowed> {
        if self.symbol(terminal).kind == Kind::Error {
            return None;
        }
        let tables = self.tables();
        let items = self.parser.items();
        let stack = &mut self.context.stack;
        let mut trial = stack.trial();
        let mut states = Vec::new();
        if !stack.advance_visiting(&mut trial, terminal, |state| states.push(state)) {
            return None;
        }
        states.sort_unstable();
        states.dedup();
        let is_awaited = |symbol: usize| {
            states.iter().any(|&state| tables.entries[state as usize + symbol] != ERROR)
        };
        let nonterminals = tables.end() + 1..tables.width();
        let starts = nonterminals.filter(|&own| items.can_start(own, terminal) && is_awaited(own));
        let is_operator = items.kernel(stack.top_of(&trial)).iter().any(|item| {
            let symbols = &*tables.rules[item.rule].symbols;
            item.dot == 2 && matches!(*symbols, [left, _, right] if left.min(right) > tables.end())
        });
        let is_sign = !matches!(self.symbol(terminal).kind, Kind::Literal("," | ";" | "=" | ""));
        Some(Allowed { terminal, starts: starts.collect(), is_operator: is_operator && is_sign })
    }
}

impl List {
    /// Replaces terminals by the phrases of the nonterminals that they start, the widest first.
    fn fold<'t>(&mut self, fewest: usize, phrase: impl Fn(usize) -> &'t str) {
        loop {
            let mut starts = Vec::from_iter(self.terminals.iter().flat_map(|own| &own.starts));
            starts.retain(|&&symbol| !phrase(symbol).is_empty());
            starts.sort_unstable();
            let runs = starts.chunk_by(|a, b| a == b).filter(|run| run.len() >= fewest);
            let Some(widest) = runs.min_by_key(|run| Reverse(run.len())) else { return };
            let symbol = *widest[0];
            self.phrases.push(phrase(symbol).into());
            self.terminals.retain(|allowed| !allowed.starts.contains(&symbol));
        }
    }

    fn fold_operators(&mut self) {
        if self.terminals.iter().filter(|allowed| allowed.is_operator).count() >= MIN_FOLDED {
            self.phrases.push("an operator".into());
            self.terminals.retain(|allowed| !allowed.is_operator);
        }
    }
}
