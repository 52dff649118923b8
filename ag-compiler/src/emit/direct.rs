//! The evaluator that needs no tree: it computes a node's attributes as the parser reduces it.
//!
//! It serves grammars in which nothing is inherited. A symbol's values wait on a stack of their
//! type. It gives up at a syntax error or a failure, and `run` then goes by way of a tree.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::actions::Caller;
use super::body::{Body, variable, variables};
use super::emitter::Emitter;
use super::tokens::number;
use crate::analysis::Step;
use crate::front::{Build, Reduction};
use crate::model::{ProductionId, Source, SymbolId};
use crate::plan::direct::DirectPlan;
use crate::plan::liveness::Liveness;

pub struct Direct<'a> {
    pub emitter: &'a Emitter<'a>,
    pub plan: &'a DirectPlan<'a>,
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

impl Direct<'_> {
    /// The body of each rule's method, unless it has nothing to do.
    pub fn reducers(&self) -> Vec<Option<TokenStream>> {
        (0..self.plan.front.reductions.len()).map(|rule| self.reducer(rule)).collect()
    }

    /// The body of the method `shift`.
    pub fn shift(&self) -> TokenStream {
        let terminals = self.plan.front.terminals.iter().enumerate();
        let kept: Vec<_> =
            terminals.filter(|(_, id)| self.plan.spanned[**id]).map(|t| number(t.0)).collect();
        let push = quote!(self.spans.push(rt::Span::new(start, end)););
        match kept.len() {
            0 => quote!(),
            all if all == self.plan.front.terminals.len() => push,
            _ => quote!(if let #(#kept)|* = terminal { #push }),
        }
    }

    /// The type `Direct`, and the function `run`, in which `drive` parses with `direct`.
    pub fn items(&self, drive: &TokenStream) -> TokenStream {
        let grammar = self.emitter.grammar;
        let names: Vec<_> = (0..self.plan.stacks.len()).map(stack).collect();
        let types = self.plan.stacks.iter().map(|attributes| {
            let types =
                attributes.iter().map(|&id| self.plan.handles.variable_type(self.emitter, id));
            quote!((#(#types,)*))
        });
        let pop = self.plan.stack_of[grammar.start].map(|index| {
            let stack = stack(index);
            let results = self.results(grammar.start, 0);
            quote!(let #results = direct.#stack.pop()?;)
        });
        let outputs = grammar.outputs().into_iter().map(|id| self.plan.handles.result(id));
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
        let names =
            self.plan.schedule.visits[symbol].iter().flat_map(|v| variables(at, &v.synthesized));
        quote!((#(#names,)*))
    }

    fn reducer(&self, id: usize) -> Option<TokenStream> {
        let rule = &self.plan.front.cfg.rules[id];
        let Reduction(build) = &self.plan.front.reductions[id];
        let lhs = self.plan.nonterminals[rule.lhs];
        let rhs: Vec<SymbolId> = rule.rhs.iter().map(|&symbol| self.plan.symbol(symbol)).collect();
        let keeps_values = self.plan.keeps_values(lhs, &rhs, build);
        if keeps_values
            && (rhs.len() == 1 && self.plan.spanned[lhs] || !self.plan.has_spans(lhs, &rhs))
        {
            return None;
        }
        let mut code = TokenStream::new();
        for (index, &symbol) in rhs.iter().enumerate().rev() {
            let Child { values, span } = child(index);
            if !keeps_values && let Some(stack) = self.plan.stack_of[symbol].map(stack) {
                code.extend(quote!(let #values = self.#stack.pop()?;));
            }
            if self.plan.spanned[symbol] {
                code.extend(quote!(let #span = self.spans.pop()?;));
            }
        }
        let mut reduction = Making { direct: self, code, made: 0, before: None, keeps_values };
        let Child { values, span } = reduction.make(build);
        let mut code = reduction.code;
        if !keeps_values && let Some(stack) = self.plan.stack_of[lhs].map(stack) {
            code.extend(quote!(self.#stack.push(#values);));
        }
        if self.plan.spanned[lhs] {
            code.extend(quote!(self.spans.push(#span);));
        }
        Some(code)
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
        let Child { values, span } = &occurrences[0];
        let direct = self.direct;
        if direct.plan.spanned[direct.emitter.grammar.productions[production].lhs()] {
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
        let emitter = self.direct.emitter;
        let DirectPlan { schedule, handles, stack_of, .. } = self.direct.plan;
        let production = &emitter.grammar.productions[id];
        let Some(plan) = schedule.plans[id].first() else { return quote!(()) };
        let liveness = Liveness::new(emitter.grammar, schedule, id);
        let body = Body {
            production: id,
            visit_number: 0,
            liveness: &liveness,
            borrowed: vec![],
            handles,
        };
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
                let symbol = production.occurrences[at].symbol;
                let values = &occurrences[at].values;
                let results = self.direct.results(symbol, at);
                stack_of[symbol].map(|_| quote!(let #results = #values;))
            }
            Step::Rule(rule) => {
                let rule = &production.rules[rule];
                let name = variable(rule.target);
                let ty = handles.variable_type(emitter, rule.target.attribute);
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
