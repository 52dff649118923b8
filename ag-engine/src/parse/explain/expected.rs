//! Says in a few words what could have come next.
//!
//! A described nonterminal stands for the tokens that would start it. A list that is still long is
//! folded further. Where something could be closed, it then loses what would only prolong the last
//! phrase, such as the `.` and `[` after any name. At last it is cut:
//!
//! ```text
//! "(", "+", "-", "*", "/", "end", "if", "while", id     every terminal
//! "(", "end", a statement, "+", "-", "*", "/"           describe Stmt "a statement"
//! "(", "end", a statement, an operator                  if that is too long
//! ```

use std::cmp::Reverse;

use attrgram_format::tables::ERROR;

use super::{END_OF_INPUT, Stuck};
use crate::parse::items::Item;
use crate::schema::Kind;

/// A list with more entries is folded.
const MAX_LISTED: usize = 8;
/// A folded list with more entries loses those that prolong the last phrase.
const MAX_FOLDED: usize = 5;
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
    /// How many phrases end before it. One that prolongs the last phrase ends the fewest.
    reductions: usize,
}

/// Words that stand for several terminals.
struct Phrase {
    text: String,
    /// The most that any of them has.
    reductions: usize,
}

/// The terminals that are named one by one, and the phrases that stand for the others.
struct List {
    terminals: Vec<Allowed>,
    phrases: Vec<Phrase>,
}

impl Stuck<'_, '_> {
    /// The entries of the list. `closer` is always among them, by its own name.
    pub fn expected(&mut self, closer: Option<usize>) -> Vec<String> {
        let end = self.tables().end();
        let others = (0..end).filter(|&terminal| Some(terminal) != closer);
        let terminals = Vec::from_iter(others.filter_map(|terminal| self.allowed(terminal)));
        let count = terminals.len();
        let mut list = List { terminals, phrases: Vec::new() };
        let closer = closer.map(|terminal| self.name(terminal));
        let last = self.context.stack.allows(end).then(|| END_OF_INPUT.to_string());
        let endings = closer.iter().chain(&last).count();
        let room = MAX_LISTED - endings;

        let titles = &self.tables().titles;
        list.fold(1, |symbol| &titles[symbol].description);
        if self.entries(&list).len() > room {
            list.fold_operators();
            list.fold(MIN_FOLDED, |symbol| &titles[symbol].nonterminal);
        }
        if endings > 0 && count > room {
            while self.entries(&list).len() + endings > MAX_FOLDED && list.drop_innermost() {}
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
        for entry in list.phrases.iter().map(|phrase| phrase.text.clone()).chain(names) {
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
        let kind = self.symbol(terminal).kind;
        if kind == Kind::Error {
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
        let reductions = states.len() - 1;
        states.sort_unstable();
        states.dedup();
        let is_awaited = |symbol: usize| {
            states.iter().any(|&state| tables.entries[state as usize + symbol] != ERROR)
        };
        let nonterminals = tables.end() + 1..tables.width();
        let starts = nonterminals.filter(|&own| items.can_start(own, terminal) && is_awaited(own));
        let is_infix = |item: &Item, dot: usize| {
            let symbols = &*tables.rules[item.rule].symbols;
            item.dot == dot
                && matches!(*symbols, [left, _, right] if left.min(right) > tables.end())
        };
        // It may be all of a nonterminal between the operands, as in `Sum -> Sum AddOp Term`.
        let is_awaited_between = |own: usize| {
            let mut before = states.iter().flat_map(|&state| items.kernel(state));
            before.any(|item| is_infix(item, 1) && item.rest(tables)[0] == own)
        };
        let is_sign = !matches!(kind, Kind::Literal("," | ";" | "=" | ""));
        let is_operator = items.kernel(stack.top_of(&trial)).iter().any(|item| {
            let rule = &tables.rules[item.rule];
            let is_whole = rule.symbols.len() == 1;
            (is_sign && is_infix(item, 2)) || (is_whole && is_awaited_between(rule.goto_column))
        });
        Some(Allowed { terminal, starts: starts.collect(), is_operator, reductions })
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
            self.replace(phrase(symbol), |allowed| allowed.starts.contains(&symbol));
        }
    }

    fn fold_operators(&mut self) {
        if self.terminals.iter().filter(|allowed| allowed.is_operator).count() >= MIN_FOLDED {
            self.replace("an operator", |allowed| allowed.is_operator);
        }
    }

    fn replace(&mut self, text: &str, is_meant: impl Fn(&Allowed) -> bool) {
        let replaced = self.terminals.extract_if(.., |allowed| is_meant(allowed));
        let reductions = replaced.map(|allowed| allowed.reductions).max().unwrap_or(0);
        self.phrases.push(Phrase { text: text.into(), reductions });
    }

    /// Drops the entries that end the fewest phrases. False if that would be all of them.
    fn drop_innermost(&mut self) -> bool {
        let of_terminals = self.terminals.iter().map(|allowed| allowed.reductions);
        let all = of_terminals.chain(self.phrases.iter().map(|phrase| phrase.reductions));
        let Some(fewest) = all.clone().min().filter(|&fewest| Some(fewest) != all.max()) else {
            return false;
        };
        self.terminals.retain(|allowed| allowed.reductions > fewest);
        self.phrases.retain(|phrase| phrase.reductions > fewest);
        true
    }
}
