//! Whether `run` can compute a node's attributes as the parser reduces it, with no tree.
//!
//! It can if nothing is inherited. A symbol's values then wait on a stack, as in yacc. There is one
//! stack for each list of types, so `E` and `T`, which both have one `i64`, share theirs, and
//! `E -> T { E.val = T.val; }` has nothing to do.

use super::columns::TypeKey;
use super::copies::Copies;
use super::liveness::Liveness;
use super::visits::Handles;
use crate::analysis::{Analysis, Schedule, Visit};
use crate::front::{Build, Front, Reduction};
use crate::lr::Sym;
use crate::model::{AttributeId, Grammar, IdVec, Slot, Source, SymbolId};

pub struct DirectPlan<'a> {
    pub grammar: &'a Grammar,
    pub front: &'a Front,
    pub schedule: &'a Schedule,
    pub handles: Handles,
    /// For each stack, the attributes of one of the symbols whose values wait on it.
    pub stacks: Vec<&'a [AttributeId]>,
    /// By symbol.
    pub stack_of: IdVec<SymbolId, Option<usize>>,
    /// The symbols whose spans are kept: the tokens that are read, or all.
    pub spanned: IdVec<SymbolId, bool>,
    /// The symbol that each of the parser's nonterminals stands for.
    pub nonterminals: Vec<SymbolId>,
}

impl<'a> DirectPlan<'a> {
    /// `None` if the grammar needs a tree.
    pub fn new(
        grammar: &'a Grammar,
        copies: &Copies,
        analysis: &'a Analysis,
        front: &'a Front,
    ) -> Option<Self> {
        let schedule = &analysis.schedule;
        let flows_up = |visits: &Vec<Visit>| {
            visits.len() <= 1 && visits.iter().all(|visit| visit.inherited.is_empty())
        };
        let all_useful = analysis.useful.productions.iter().all(|&useful| useful);
        if analysis.demand.any() || !all_useful || !schedule.visits.iter().all(flows_up) {
            return None;
        }
        // Its spans take every token to have some text.
        if grammar.has_layout() {
            return None;
        }
        let mut spanned = grammar.symbols.table(false);
        for (production, rule) in grammar.rules() {
            for source in &rule.reads {
                match *source {
                    Source::Text(at) | Source::Span(at) | Source::Line(at) | Source::Column(at) => {
                        let symbol = &grammar.productions[production].occurrences[at].symbol;
                        grammar.members(symbol).iter().for_each(|&member| spanned[member] = true);
                    }
                    Source::Slot(_) | Source::Zero => {}
                    _ => return None,
                }
            }
        }
        if spanned.iter().zip(&grammar.symbols).any(|(&read, symbol)| read && !symbol.is_token()) {
            spanned.fill(true);
        }
        let mut nonterminals = vec![grammar.start; front.cfg.nonterminals.len()];
        for (rule, Reduction(build)) in front.cfg.rules.iter().zip(&front.reductions) {
            let Build::Make { production, .. } = *build else { return None };
            nonterminals[rule.lhs] = grammar.productions[production].lhs();
        }
        let stacks = vec![];
        let stack_of = IdVec::new();
        let counted = copies.counted(grammar, &analysis.useful, &analysis.demand, schedule);
        let handles = Handles { wrapped: counted.clone(), counted };
        let mut this = DirectPlan {
            grammar,
            front,
            schedule,
            handles,
            stacks,
            stack_of,
            spanned,
            nonterminals,
        };
        let mut shapes = vec![];
        for visits in &schedule.visits {
            let attributes = visits.first().map_or(&[][..], |visit| &visit.synthesized);
            let held = |&id: &AttributeId| {
                (TypeKey::of(grammar, &grammar.attributes[id].ty), this.handles.wrapped[id])
            };
            let shape: Vec<_> = attributes.iter().map(held).collect();
            if !shape.is_empty() && !shapes.contains(&shape) {
                shapes.push(shape.clone());
                this.stacks.push(attributes);
            }
            this.stack_of.push(shapes.iter().position(|known| *known == shape));
        }
        let mut rules = front.cfg.rules.iter().zip(&front.reductions);
        rules.all(|(rule, Reduction(build))| this.knows_lists(&rule.rhs, build)).then_some(this)
    }

    pub fn symbol(&self, symbol: Sym) -> SymbolId {
        match symbol {
            Sym::Terminal(terminal) => self.front.terminals[terminal],
            Sym::Nonterminal(nonterminal) => self.nonterminals[nonterminal],
        }
    }

    /// Lists that look alike share their rules. If their equations differ, the parser cannot tell
    /// which to run until it has seen what follows.
    fn knows_lists(&self, rhs: &[Sym], build: &Build) -> bool {
        let Build::Make { production, operands } = build else { return true };
        let parsed = self.grammar.productions[*production].parsed();
        operands.iter().zip(parsed).all(|(operand, (_, occurrence))| match *operand {
            Build::Stack(index) => {
                self.grammar.members(&occurrence.symbol).contains(&self.symbol(rhs[index]))
            }
            _ => self.knows_lists(rhs, operand),
        })
    }

    pub fn has_spans(&self, lhs: SymbolId, rhs: &[SymbolId]) -> bool {
        self.spanned[lhs] || rhs.iter().any(|&symbol| self.spanned[symbol])
    }

    /// Whether the left side's values are just those of one child, which can stay where they are.
    pub fn keeps_values(&self, lhs: SymbolId, rhs: &[SymbolId], build: &Build) -> bool {
        let Build::Make { production: id, ref operands } = *build else { return false };
        let grammar = self.grammar;
        let production = &grammar.productions[id];
        if !operands.iter().all(|operand| matches!(operand, Build::Stack(_)))
            || !production.rules.iter().all(|rule| grammar.is_copy(rule))
        {
            return false;
        }
        let mut valued = (1..).zip(rhs).filter(|(_, symbol)| self.stack_of[**symbol].is_some());
        match (valued.next(), valued.next()) {
            (None, _) => self.stack_of[lhs].is_none(),
            (Some((at, &symbol)), None) if self.stack_of[symbol] == self.stack_of[lhs] => {
                let liveness = Liveness::new(grammar, self.schedule, id);
                let of = |symbol: SymbolId| &self.schedule.visits[symbol][0].synthesized;
                of(lhs).iter().zip(of(symbol)).all(|(&ours, &theirs)| {
                    liveness.value(Slot { at: 0, attribute: ours })
                        == Slot { at, attribute: theirs }
                })
            }
            _ => false,
        }
    }
}
