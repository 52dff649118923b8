//! The LR automaton as code: a `match` on the state, and in it one on the token.
//!
//! Reductions that need no lookahead follow at once, as far as their gotos are known beforehand.
//! A state goes on the stack only if some goto has to look at it.
//!
//! For `E -> E "+" T | T` and `T -> NUM`, with a name for each state's number, two of the arms are:
//!
//! ```text
//! Start     on NUM:  shift; reduce T -> NUM; reduce E -> T;              state = AfterE
//! AfterPlus on NUM:  shift; reduce T -> NUM; reduce E -> E "+" T; pop 1; state = AfterE
//! ```
//!
//! The arm knows the state below `NUM`, and so the goto on `T`. The goto on `E` has one target, so
//! nothing is looked up for it either. `T` has two, so the states that it leaves from, `Start` and
//! `AfterPlus`, are stacked. That is why a rule of three symbols pops only one state.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::emit::names::reducer;
use crate::emit::tokens::{inline, number};
use crate::front::Front;
use crate::lr::{Action, Sym};

/// The most reductions that are written in one arm after the first.
const MAX_CHAIN: usize = 6;

pub struct Automaton<'a> {
    front: &'a Front,
    /// The rules that have a method to call.
    has_work: &'a [bool],
    /// For each nonterminal, the states that a goto leads to, each with those that it comes from.
    gotos: Vec<Vec<(usize, Vec<usize>)>>,
    /// Whether each state is pushed.
    stacked: Vec<bool>,
    /// The same, by the rule and the dot of a kernel item. All states with one item agree.
    stacked_items: HashMap<(usize, usize), bool>,
    /// Whether a state may reduce without checking the token, which a later state then refuses.
    has_defaults: bool,
    /// The code that gets the next token after a shift.
    advance: TokenStream,
    /// How many shifts and reductions have been written.
    pub steps: usize,
}

fn goto_function(nonterminal: usize) -> Ident {
    format_ident!("goto{nonterminal}")
}

impl<'a> Automaton<'a> {
    pub fn new(front: &'a Front, has_work: &'a [bool], advance: TokenStream) -> Self {
        let cfg = &front.cfg;
        let tables = &front.tables;
        let mut gotos = vec![Vec::<(usize, Vec<usize>)>::new(); cfg.nonterminals.len()];
        for (from, row) in tables.gotos.iter().enumerate() {
            for &(nonterminal, to) in row {
                match gotos[nonterminal].iter_mut().find(|(known, _)| *known == to) {
                    Some((_, origins)) => origins.push(from),
                    None => gotos[nonterminal].push((to, vec![from])),
                }
            }
        }
        let decides = |row: &Vec<(usize, usize)>| row.iter().any(|&(n, _)| gotos[n].len() > 1);
        let mut stacked: Vec<bool> = tables.gotos.iter().map(decides).collect();
        let kernel = |state| {
            let items = tables.automaton.items(state).take(tables.automaton.kernel_len(state));
            items.map(|(item, _)| (item.rule, item.dot))
        };
        let mut stacked_items = HashMap::new();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (state, is_stacked) in stacked.iter_mut().enumerate() {
                *is_stacked |= kernel(state).any(|item| stacked_items.get(&item) == Some(&true));
                for item in kernel(state) {
                    changed |= stacked_items.insert(item, *is_stacked) != Some(*is_stacked);
                }
            }
        }
        // Where precedence chose a rule without tokens, unchecked reductions might never end.
        let has_token = |rule: usize| {
            cfg.rules[rule].rhs.iter().any(|symbol| matches!(symbol, Sym::Terminal(_)))
        };
        let has_defaults = tables.deciding_rules.iter().all(has_token);
        Automaton {
            front,
            has_work,
            gotos,
            stacked,
            stacked_items,
            has_defaults,
            advance,
            steps: 0,
        }
    }

    /// The arms of the `match` on `state`.
    pub fn arms(&mut self) -> TokenStream {
        (0..self.front.tables.actions.len()).map(|state| self.arm(state)).collect()
    }

    /// For each nonterminal with several gotos, a function that takes the right one.
    pub fn goto_functions(&self) -> TokenStream {
        let function = |(nonterminal, targets): (usize, &Vec<(usize, Vec<usize>)>)| {
            let mut targets: Vec<_> = targets.iter().collect();
            targets.sort_by_key(|(_, origins)| origins.len());
            let arms = targets.iter().enumerate().map(|(index, (to, origins))| {
                let origins = origins.iter().copied().map(number);
                let pattern =
                    if index + 1 == targets.len() { quote!(_) } else { quote!(#(#origins)|*) };
                let push = self.push(*to);
                let to = number(*to);
                quote!(#pattern => { #push #to })
            });
            let name = goto_function(nonterminal);
            let inline = inline();
            quote! {
                #inline
                fn #name(states: &mut Vec<u16>) -> u16 { match states[states.len() - 1] { #(#arms)* } }
            }
        };
        let several = self.gotos.iter().enumerate().filter(|(_, targets)| targets.len() > 1);
        several.map(function).collect()
    }

    fn push(&self, state: usize) -> Option<TokenStream> {
        let literal = number(state);
        self.stacked[state].then(|| quote!(states.push(#literal);))
    }

    /// The actions of a state with their terminals, and the action for all other terminals.
    fn choices(&self, state: usize) -> (Vec<(Action, Vec<usize>)>, Action) {
        let tables = &self.front.tables;
        let mut choices: Vec<(Action, Vec<usize>)> = vec![];
        for (terminal, &action) in tables.actions[state].iter().enumerate() {
            // `nonassoc` refuses a token that could be shifted, which no later state would do.
            let reads = |(symbol, _)| symbol == Sym::Terminal(terminal);
            if action == Action::Error && !tables.automaton.transitions(state).any(reads) {
                continue;
            }
            match choices.iter_mut().find(|(known, _)| *known == action) {
                Some((_, terminals)) => terminals.push(terminal),
                None => choices.push((action, vec![terminal])),
            }
        }
        let reductions = (0..choices.len()).filter(|&i| matches!(choices[i].0, Action::Reduce(_)));
        let commonest =
            if self.has_defaults { reductions.max_by_key(|&i| choices[i].1.len()) } else { None };
        let otherwise = commonest.map_or(Action::Error, |index| choices.remove(index).0);
        (choices, otherwise)
    }

    fn arm(&mut self, state: usize) -> TokenStream {
        let (choices, otherwise) = self.choices(state);
        let mut arms = TokenStream::new();
        for (action, terminals) in choices {
            let code = self.action(state, action, terminals[0]);
            let terminals = terminals.into_iter().map(number);
            arms.extend(quote!(#(#terminals)|* => { #code }));
        }
        let otherwise = self.action(state, otherwise, 0);
        let state = number(state);
        quote!(#state => match token { #arms _ => { #otherwise } },)
    }

    fn action(&mut self, state: usize, action: Action, terminal: usize) -> TokenStream {
        let mut chain = Chain { top: vec![state], pushed: 1, code: TokenStream::new() };
        match action {
            Action::Error => return quote!(return None),
            Action::Accept => return quote!(return Some(())),
            Action::Reduce(rule) => self.reduce(&mut chain, rule),
            Action::Shift(next) => {
                let terminal = number(terminal);
                self.steps += 1;
                chain.code = quote!(steps.shift(#terminal, start, end););
                chain.top.push(next);
            }
        }
        for _ in 0..MAX_CHAIN {
            match chain.top.last().map(|&state| self.choices(state)) {
                Some((others, Action::Reduce(rule))) if others.is_empty() => {
                    self.reduce(&mut chain, rule)
                }
                _ => break,
            }
        }
        let Chain { top, pushed, code } = chain;
        let pushes = top[pushed..].iter().filter_map(|&state| self.push(state));
        let state = top.last().copied().map(number).map(|state| quote!(state = #state;));
        let read = matches!(action, Action::Shift(_)).then_some(&self.advance);
        quote!(#code #(#pushes)* #state #read)
    }

    fn reduce(&mut self, chain: &mut Chain, id: usize) {
        let rule = &self.front.cfg.rules[id];
        self.steps += 1;
        if self.has_work[id] {
            let name = reducer(id);
            chain.code.extend(quote!(steps.#name()?;));
        }
        let unpushed = (chain.top.len() - chain.pushed).min(rule.rhs.len());
        let dots = 1..=rule.rhs.len() - unpushed;
        let popped = dots.filter(|&dot| self.stacked_items[&(id, dot)]).count();
        if popped > 0 {
            let popped = number(popped);
            chain.code.extend(quote!(states.truncate(states.len() - #popped);));
        }
        chain.top.truncate(chain.top.len().saturating_sub(rule.rhs.len()));
        chain.pushed = chain.pushed.min(chain.top.len());
        match (chain.top.last(), &self.gotos[rule.lhs][..]) {
            (Some(&below), _) => chain.top.extend(self.front.tables.goto(below, rule.lhs)),
            (None, [(only, _)]) => chain.top.push(*only),
            (None, _) => {
                let goto = goto_function(rule.lhs);
                chain.code.extend(quote!(state = #goto(&mut states);));
            }
        }
    }
}

/// The steps of one arm.
struct Chain {
    /// The states known to be on top of the textbook's stack. Empty after a goto that had to look.
    top: Vec<usize>,
    /// How many of them `states` already accounts for.
    pushed: usize,
    code: TokenStream,
}
