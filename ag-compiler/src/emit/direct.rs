//! The evaluator that needs no tree: it computes a node's attributes as the parser reduces it.
//!
//! It serves grammars in which nothing is inherited. A symbol's values wait on a stack of their
//! type. It gives up at a syntax error or a failure, and `run` then goes by way of a tree.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::actions::Caller;
use super::liveness::Liveness;
use super::scheduled::{Body, Handles, variable, variables};
use super::store::spelling;
use super::{Emitter, number};
use crate::analysis::{Analysis, Schedule, Step};
use crate::front::{Build, Front, Reduction};
use crate::lr::Sym;
use crate::model::{AttributeId, ProductionId, Slot, Source, SymbolId};

pub struct Direct<'a> {
    emitter: &'a Emitter<'a>,
    front: &'a Front,
    schedule: &'a Schedule,
    handles: Handles,
    /// For each stack, the attributes of one of the symbols whose values wait on it.
    stacks: Vec<&'a [AttributeId]>,
    /// By symbol.
    stack_of: Vec<Option<usize>>,
    /// The symbols whose spans are kept: the tokens that are read, or all.
    spanned: Vec<bool>,
    /// The symbol that each of the parser's nonterminals stands for.
    nonterminals: Vec<SymbolId>,
}

/// The variables of a child in a reduction.
#[derive(Clone)]
struct Child {
    values: Ident,
    span: Ident,
}

fn child(name: impl std::fmt::Display) -> Child {
    Child {
        values: format_ident!("values_{}", name.to_string()),
        span: format_ident!("span_{}", name.to_string()),
    }
}

fn stack(index: usize) -> Ident {
    format_ident!("stack{index}")
}

impl<'a> Direct<'a> {
    /// `None` if the grammar needs a tree.
    pub(super) fn new(
        emitter: &'a Emitter,
        analysis: &'a Analysis,
        front: &'a Front,
    ) -> Option<Self> {
        let (grammar, schedule) = (emitter.grammar, &analysis.schedule);
        let flows_up = |visits: &Vec<crate::analysis::Visit>| {
            visits.len() <= 1 && visits.iter().all(|visit| visit.inherited.is_empty())
        };
        let all_useful = analysis.useful.productions.iter().all(|&useful| useful);
        if analysis.demand.any() || !all_useful || !schedule.visits.iter().all(flows_up) {
            return None;
        }
        let mut spanned = vec![false; grammar.symbols.len()];
        for (production, rule) in grammar.rules() {
            for source in &rule.reads {
                match *source {
                    Source::Text(at) | Source::Span(at) | Source::Line(at) | Source::Column(at) => {
                        spanned[grammar.productions[production].occurrences[at].symbol] = true
                    }
                    Source::Slot(_) | Source::Zero => {}
                    _ => return None,
                }
            }
        }
        if spanned.iter().zip(&grammar.symbols).any(|(&read, symbol)| read && !symbol.is_token()) {
            spanned.fill(true);
        }
        let mut nonterminals = vec![0; front.cfg.nonterminals.len()];
        for (rule, Reduction(build)) in front.cfg.rules.iter().zip(&front.reductions) {
            let Build::Make { production, .. } = *build else { return None };
            nonterminals[rule.lhs] = grammar.productions[production].lhs();
        }
        let (stacks, stack_of) = (vec![], vec![]);
        let counted = emitter.copies.counted(grammar, &analysis.useful, &analysis.demand, schedule);
        let handles = Handles { wrapped: counted.clone(), counted };
        let mut this =
            Direct { emitter, front, schedule, handles, stacks, stack_of, spanned, nonterminals };
        let mut shapes = vec![];
        for visits in &schedule.visits {
            let attributes = visits.first().map_or(&[][..], |visit| &visit.synthesized);
            let held = |&id: &AttributeId| {
                (spelling(grammar, &grammar.attributes[id].ty), this.handles.wrapped[id])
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

    fn symbol(&self, symbol: Sym) -> SymbolId {
        match symbol {
            Sym::Terminal(terminal) => self.front.terminals[terminal],
            Sym::Nonterminal(nonterminal) => self.nonterminals[nonterminal],
        }
    }

    /// Lists that look alike share their rules. If their equations differ, the parser cannot tell
    /// which to run until it has seen what follows.
    fn knows_lists(&self, rhs: &[Sym], build: &Build) -> bool {
        let Build::Make { production, operands } = build else { return true };
        let parsed = self.emitter.grammar.productions[*production].parsed();
        operands.iter().zip(parsed).all(|(operand, (_, occurrence))| match *operand {
            Build::Stack(index) => self.symbol(rhs[index]) == occurrence.symbol,
            _ => self.knows_lists(rhs, operand),
        })
    }

    /// The body of each rule's method, unless it has nothing to do.
    pub fn reducers(&self) -> Vec<Option<TokenStream>> {
        (0..self.front.reductions.len()).map(|rule| self.reducer(rule)).collect()
    }

    /// The body of the method `shift`.
    pub fn shift(&self) -> TokenStream {
        let terminals = self.front.terminals.iter().enumerate();
        let kept: Vec<_> =
            terminals.filter(|(_, id)| self.spanned[**id]).map(|t| number(t.0)).collect();
        let push = quote!(self.spans.push(rt::Span::new(start, end)););
        match kept.len() {
            0 => quote!(),
            all if all == self.front.terminals.len() => push,
            _ => quote!(if let #(#kept)|* = terminal { #push }),
        }
    }

    /// The type `Direct`, and the function `run`, in which `drive` parses with `direct`.
    pub fn items(&self, drive: &TokenStream) -> TokenStream {
        let grammar = self.emitter.grammar;
        let names: Vec<_> = (0..self.stacks.len()).map(stack).collect();
        let types = self.stacks.iter().map(|attributes| {
            let types = attributes.iter().map(|&id| self.handles.variable_type(self.emitter, id));
            quote!((#(#types,)*))
        });
        let pop = self.stack_of[grammar.start].map(|index| {
            let (stack, results) = (stack(index), self.results(grammar.start, 0));
            quote!(let #results = direct.#stack.pop()?;)
        });
        let outputs = grammar.outputs().into_iter().map(|id| self.handles.result(id));
        quote! {
            struct Direct<'src> { text: &'src str, lines: rt::Lines, spans: Vec<rt::Span>, findings: rt::Findings, #(#names: Vec<#types>,)* }

            #[inline]
            pub fn run<'src>(text: &'src str) -> Option<(Results<'src>, Vec<rt::Diagnostic>)> {
                let mut direct = Direct { text, lines: Default::default(), spans: Vec::new(), findings: Default::default(), #(#names: Vec::new(),)* };
                #drive?;
                #pop
                Some(((#(#outputs,)*), direct.findings.without_tree(text)?))
            }
        }
    }

    /// The pattern that binds the values of a symbol at an occurrence.
    fn results(&self, symbol: SymbolId, at: usize) -> TokenStream {
        let names = self.schedule.visits[symbol].iter().flat_map(|v| variables(at, &v.synthesized));
        quote!((#(#names,)*))
    }

    fn reducer(&self, id: usize) -> Option<TokenStream> {
        let (rule, Reduction(build)) = (&self.front.cfg.rules[id], &self.front.reductions[id]);
        let lhs = self.nonterminals[rule.lhs];
        let rhs: Vec<SymbolId> = rule.rhs.iter().map(|&symbol| self.symbol(symbol)).collect();
        let keeps_values = self.keeps_values(lhs, &rhs, build);
        if keeps_values && (rhs.len() == 1 && self.spanned[lhs] || !self.has_spans(lhs, &rhs)) {
            return None;
        }
        let mut code = TokenStream::new();
        for (index, &symbol) in rhs.iter().enumerate().rev() {
            let Child { values, span } = child(index);
            if let Some(stack) = self.stack_of[symbol].filter(|_| !keeps_values).map(stack) {
                code.extend(quote!(let #values = self.#stack.pop()?;));
            }
            if self.spanned[symbol] {
                code.extend(quote!(let #span = self.spans.pop()?;));
            }
        }
        let mut reduction = Making { direct: self, code, made: 0, before: None, keeps_values };
        let Child { values, span } = reduction.make(build);
        let mut code = reduction.code;
        if let Some(stack) = self.stack_of[lhs].filter(|_| !keeps_values).map(stack) {
            code.extend(quote!(self.#stack.push(#values);));
        }
        if self.spanned[lhs] {
            code.extend(quote!(self.spans.push(#span);));
        }
        Some(code)
    }

    fn has_spans(&self, lhs: SymbolId, rhs: &[SymbolId]) -> bool {
        self.spanned[lhs] || rhs.iter().any(|&symbol| self.spanned[symbol])
    }

    /// Whether the left side's values are just those of one child, which can stay where they are.
    fn keeps_values(&self, lhs: SymbolId, rhs: &[SymbolId], build: &Build) -> bool {
        let Build::Make { production: id, ref operands } = *build else { return false };
        let grammar = self.emitter.grammar;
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

/// The code of one reduction, while it is written. A reduction makes a node for each option too.
struct Making<'a> {
    direct: &'a Direct<'a>,
    code: TokenStream,
    made: usize,
    /// The span of the last symbol placed, at whose end an empty node lies.
    before: Option<Ident>,
    keeps_values: bool,
}

impl Making<'_> {
    fn make(&mut self, build: &Build) -> Child {
        let name = format!("made{}", self.made);
        self.made += 1;
        let (production, operands) = match *build {
            Build::Stack(index) => {
                self.before = Some(child(index).span);
                return child(index);
            }
            Build::Absent => {
                let Child { span, .. } = child(&name);
                self.code.extend(quote!(let #span = rt::Span::default();));
                return child(name);
            }
            Build::Make { production, ref operands } => (production, operands),
        };
        let mut occurrences = vec![child(name)];
        occurrences.extend(operands.iter().map(|operand| self.make(operand)));
        let (Child { values, span }, direct) = (&occurrences[0], self.direct);
        if direct.spanned[direct.emitter.grammar.productions[production].lhs()] {
            let end = match &self.before {
                Some(last) => quote!(#last.end),
                None => quote!(self.spans.last().map_or(0, |span| span.end)),
            };
            let parts = occurrences[1..].iter().map(|child| &child.span);
            self.code.extend(quote!(let #span = rt::cover([#(#parts),*], #end);));
        }
        if !self.keeps_values {
            let computed = self.evaluate(production, &occurrences);
            self.code.extend(quote!(let #values = #computed;));
        }
        occurrences.swap_remove(0)
    }

    fn evaluate(&self, id: ProductionId, occurrences: &[Child]) -> TokenStream {
        let Direct { emitter, schedule, handles, stack_of, .. } = self.direct;
        let production = &emitter.grammar.productions[id];
        let Some(plan) = schedule.plans[id].first() else { return quote!(()) };
        let liveness = Liveness::new(emitter.grammar, schedule, id);
        let body =
            Body { production: id, phase: 0, liveness: &liveness, borrowed: vec![], handles };
        let built_in = |source| match source {
            Source::Text(at) => {
                let span = &occurrences[at].span;
                quote!(self.text.get(#span.range())?)
            }
            Source::Span(at) => {
                let span = &occurrences[at].span;
                quote!(#span)
            }
            Source::Line(at) | Source::Column(at) => {
                let span = &occurrences[at].span;
                let part = if source == Source::Line(at) { quote!(line) } else { quote!(column) };
                quote!(self.lines.position(self.text, #span.start).#part)
            }
            _ => quote!(0),
        };
        let step = |(index, &step): (usize, &Step)| match step {
            Step::Visit { at, .. } => {
                let (symbol, values) = (production.occurrences[at].symbol, &occurrences[at].values);
                let results = self.direct.results(symbol, at);
                stack_of[symbol].map(|_| quote!(let #results = #values;))
            }
            Step::Rule(rule) => {
                let rule = &production.rules[rule];
                let (name, ty) =
                    (variable(rule.target), handles.variable_type(emitter, rule.target.attribute));
                let reads = body.arguments(index, rule, &built_in);
                let action =
                    emitter.action(rule, &reads, &Caller::scheduled(quote!(rt::Span::default())));
                let action = handles.wrap(rule.target.attribute, action, &quote!(false));
                (liveness.value(rule.target) == rule.target)
                    .then(|| quote!(let #name: #ty = #action;))
            }
        };
        let steps = plan.iter().enumerate().map(|(index, own)| {
            let code = step((index, own));
            let drops = body.drops(index, &schedule.defines(emitter.grammar, id, *own));
            quote!(#code #drops)
        });
        let results = body.reads(plan.len());
        quote!({ #(#steps)* (#(#results,)*) })
    }
}
