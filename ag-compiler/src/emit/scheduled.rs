//! The evaluator for a grammar with a fixed order of visits.
//!
//! It is the recursion that one would write by hand: a function for each visit to each production,
//! with inherited values as parameters, synthesized ones as results, and all others in variables.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::actions::Caller;
use super::body::{Body, variable, variables};
use super::emitter::Emitter;
use super::tokens::number;
use crate::analysis::{Schedule, Step, Visit};
use crate::model::{AttributeId, ProductionId, Role, Slot, SymbolId};
use crate::plan::visits::{Handles, ProductionPlan, VisitPlan};

struct Writer<'a> {
    emitter: &'a Emitter<'a>,
    plan: &'a VisitPlan<'a>,
    schedule: &'a Schedule,
    handles: &'a Handles,
    can_fail: bool,
}

impl Emitter<'_> {
    /// The evaluator of a grammar that is wholly scheduled.
    pub(super) fn scheduled(&self, plan: &VisitPlan) -> TokenStream {
        let store = self.plain_store();
        let visitor = self.visitor(plan);
        let signature = self.evaluate_signature();
        quote!(#store #visitor #signature { visit::<KEEP>(tree, Store::new(tree), inputs) })
    }

    /// The function `visit`, which computes the scheduled attributes, and gives those that are results.
    pub(super) fn visitor(&self, plan: &VisitPlan) -> TokenStream {
        let VisitPlan { useful, schedule, handles, .. } = plan;
        let writer = Writer { emitter: self, plan, schedule, handles, can_fail: self.can_fail() };
        let mut functions = vec![];
        for symbol in self.grammar.symbols.ids().filter(|&symbol| useful.has(self.grammar, symbol))
        {
            functions.extend(
                (0..schedule.visits[symbol].len())
                    .map(|visit_number| writer.dispatcher(symbol, visit_number)),
            );
            for production in plan.productions_of(self.grammar, symbol) {
                functions.push(writer.visits(production));
            }
        }
        let root = writer.root();
        let tracers = tracers();
        let results = writer.outputs().into_iter().map(|id| self.attribute_type(id));
        let (fields, empty) = plan.set.fields(self, &quote!(rt::Column));
        quote! {
            struct Evaluator<'src, const KEEP: bool> { stack: rt::Stack, is_traced: bool, store: Store<'src>, findings: rt::Findings, #fields }

            type Scheduled<'src> = (#(#results,)*);

            fn visit<'src, const KEEP: bool>(tree: &rt::Tree<'src>, store: Store<'src>, inputs: Inputs<'src>)
                -> (Store<'src>, rt::Findings, Option<Scheduled<'src>>)
            {
                let (stack, findings) = (rt::Stack::here(), rt::Findings::default());
                let mut evaluator = Evaluator::<KEEP> { stack, is_traced: KEEP && rt::trace::is_wanted(), store, findings, #empty };
                let results = evaluator.root(&tree.__records, inputs);
                (evaluator.store, evaluator.findings, results)
            }

            impl<'src, const KEEP: bool> Evaluator<'src, KEEP> { #tracers #root #(#functions)* }
        }
    }
}

fn dispatcher(symbol: SymbolId, visit_number: usize) -> Ident {
    format_ident!("symbol{symbol}_{visit_number}")
}

fn visitor(production: ProductionId, visit_number: usize) -> Ident {
    format_ident!("production{production}_{visit_number}")
}

/// The methods that note a step. Calls of them are much less code for rustc than the steps themselves.
fn tracers() -> TokenStream {
    let note = |step| quote!(if self.is_traced { rt::trace::note(rt::trace::Step::#step); });
    let enter = note(quote!(Visit { symbol, node, number }));
    let leave = note(quote!(Leave));
    let value = note(quote!(Value { attribute, node }));
    quote! {
        #[inline] fn enter(&self, symbol: usize, node: u32, number: usize) { #enter }
        #[inline] fn leave(&self) { #leave }
        #[inline] fn value(&self, attribute: usize, node: u32) { #value }
    }
}

impl Writer<'_> {
    fn signature(&self, name: &Ident, visit: &Visit) -> TokenStream {
        let names = variables(0, &visit.inherited);
        let given = visit.inherited.iter().map(|&id| {
            let ty = self.handles.variable_type(self.emitter, id);
            if self.schedule.lent[id] { quote!(&#ty) } else { ty }
        });
        let results =
            visit.synthesized.iter().map(|&id| self.handles.variable_type(self.emitter, id));
        let results = if self.can_fail {
            quote!(Option<(#(#results,)*)>)
        } else {
            quote!(Result<(#(#results,)*), rt::TooDeep>)
        };
        quote!(fn #name(&mut self, tree: &rt::Records<'src>, node: u32 #(, #names: #given)*) -> #results)
    }

    /// Makes a visit to a child, and binds its results.
    fn visit(
        &self,
        symbol: SymbolId,
        visit_number: usize,
        at: usize,
        node: &TokenStream,
        arguments: &[TokenStream],
    ) -> TokenStream {
        let name = dispatcher(symbol, visit_number);
        let results = variables(at, &self.schedule.visits[symbol][visit_number].synthesized);
        let check = if self.can_fail || at > 0 { quote!(?) } else { quote!(.ok()?) };
        let call = quote!(let (#(#results,)*) = self.#name(tree, #node #(, #arguments)*) #check;);
        if self.emitter.grammar.symbols[symbol].group().is_some() {
            return call;
        }
        let symbol = number(symbol);
        let turn = number(visit_number + 1);
        quote!(if KEEP { self.enter(#symbol, #node, #turn); } #call if KEEP { self.leave(); })
    }

    fn outputs(&self) -> Vec<AttributeId> {
        let outputs = self.emitter.grammar.outputs().into_iter();
        outputs.filter(|&id| self.plan.demand.scheduled[id]).collect()
    }

    fn root(&self) -> TokenStream {
        let grammar = self.emitter.grammar;
        let node = quote!(node);
        let inherited =
            self.schedule.visits[grammar.start].iter().flat_map(|visit| &visit.inherited);
        let given = inherited.map(|&attribute| {
            let name = variable(Slot { at: 0, attribute });
            let value = self.emitter.root_value(attribute);
            let value = self.handles.wrap(attribute, value, &quote!(KEEP));
            let keep = self.keep(attribute, &node, &quote!(&#name));
            quote!(let #name = #value; #keep)
        });
        let visits =
            self.schedule.visits[grammar.start].iter().enumerate().map(|(visit_number, visit)| {
                let pass = |(name, &id): (Ident, &AttributeId)| {
                    if self.schedule.lent[id] { quote!(&#name) } else { quote!(#name) }
                };
                let arguments: Vec<_> =
                    variables(0, &visit.inherited).zip(&visit.inherited).map(pass).collect();
                self.visit(grammar.start, visit_number, 0, &node, &arguments)
            });
        let results = self.outputs().into_iter().map(|id| self.handles.result(id));
        quote! {
            fn root(&mut self, tree: &rt::Records<'src>, inputs: Inputs<'src>) -> Option<Scheduled<'src>> {
                let node = tree.root;
                #(#given)* #(#visits)*
                Some((#(#results,)*))
            }
        }
    }

    /// Finds the production of a node, with stack enough to visit it.
    fn dispatcher(&self, symbol: SymbolId, visit_number: usize) -> TokenStream {
        let grammar = self.emitter.grammar;
        let visit = &self.schedule.visits[symbol][visit_number];
        let name = dispatcher(symbol, visit_number);
        let signature = self.signature(&name, visit);
        let given = variables(0, &visit.inherited);
        let arguments = quote!((tree, node #(, #given)*));
        let mut productions = self.plan.productions_of(grammar, symbol);
        // The production with the most tags needs no list of them.
        productions.sort_by_key(|&id| self.tags(id).len());
        let last = productions.pop().map(|id| visitor(id, visit_number));
        let is_group = grammar.symbols[symbol].group().is_some();
        let arms = productions.iter().map(|&id| {
            let tags = self.tags(id).into_iter().map(number);
            let name = visitor(id, visit_number);
            let pattern = if is_group { quote!(true) } else { quote!(#(#tags)|*) };
            quote!(#pattern => self.#name #arguments,)
        });
        let failed = if self.can_fail { quote!(None) } else { quote!(Err(too_deep)) };
        let choice = if is_group { quote!(tree.is_empty(node)) } else { quote!(tree.tag(node)) };
        quote! {
            #signature {
                if self.stack.is_low() {
                    let deeper = rt::Stack::deeper(|stack| {
                        let outer = std::mem::replace(&mut self.stack, stack);
                        let results = self.#name #arguments;
                        self.stack = outer;
                        results
                    });
                    return deeper.unwrap_or_else(|too_deep| { self.findings.fail(tree.span(node), too_deep.into()); #failed });
                }
                match #choice { #(#arms)* _ => self.#last #arguments }
            }
        }
    }

    /// The productions that a record may name if its node has this one.
    fn tags(&self, production: ProductionId) -> Vec<ProductionId> {
        let grammar = self.emitter.grammar;
        let records = &self.emitter.plan.layout.records;
        let below = records[production]
            .elided
            .iter()
            .flat_map(|&symbol| &grammar.symbols[symbol].productions);
        below.copied().chain([production]).filter(|&id| records[id].elided.is_empty()).collect()
    }

    fn visits(&self, production: ProductionId) -> TokenStream {
        let visit_numbers = 0..self.schedule.plans[production].len();
        visit_numbers.map(|visit_number| self.body(production, visit_number)).collect()
    }

    fn body(&self, production: ProductionId, visit_number: usize) -> TokenStream {
        let ProductionPlan { liveness, columns } = &self.plan.productions[&production];
        let lhs = self.emitter.grammar.productions[production].lhs();
        let visit = &self.schedule.visits[lhs][visit_number];
        let plan = &self.schedule.plans[production][visit_number];
        let lent = visit.inherited.iter().filter(|&&id| self.schedule.lent[id]);
        let body = Body {
            production,
            visit_number,
            liveness,
            borrowed: lent.map(|&attribute| Slot { at: 0, attribute }).collect(),
            handles: self.handles,
        };
        let loads = liveness.loads(visit_number).into_iter().map(|slot| {
            let name = variable(slot);
            let column = self.plan.set.path(columns[&slot]);
            quote!(let #name = self.#column.take(tree, node);)
        });
        let steps = plan.iter().enumerate().map(|(index, &step)| {
            let defined = self.schedule.defines(self.emitter.grammar, production, step);
            let code = self.step(&body, index, step);
            let drops = body.drops(index, &defined);
            quote!(#code #drops)
        });
        let family = number(self.emitter.plan.layout.family[lhs]);
        let stores = liveness.stores(visit_number).into_iter().map(|slot| {
            let value = body.take(slot, true);
            let column = self.plan.set.path(columns[&slot]);
            quote!(self.#column.set(tree, #family, node, #value);)
        });
        let signature = self.signature(&visitor(production, visit_number), visit);
        let record = self.emitter.open_record(production);
        let results = body.reads(plan.len());
        let returned = if self.can_fail { quote!(Some(results)) } else { quote!(Ok(results)) };
        quote! {
            #[inline]
            #signature { #record #(#loads)* #(#steps)* let results = (#(#results,)*); #(#stores)* #returned }
        }
    }

    fn step(&self, body: &Body, index: usize, step: Step) -> TokenStream {
        let emitter = self.emitter;
        let production = &self.emitter.grammar.productions[body.production];
        let reads = body.reads(index);
        let rule = match step {
            Step::Rule(rule) => &production.rules[rule],
            Step::Visit { at, number } => {
                return self.visit(
                    production.occurrences[at].symbol,
                    number,
                    at,
                    &emitter.node_at(body.production, at),
                    &reads,
                );
            }
        };
        let value = body.liveness.value(rule.target);
        let node = emitter.node_at(body.production, rule.target.at);
        let keep = self.keep(rule.target.attribute, &node, &body.borrow(value));
        if value != rule.target {
            return keep;
        }
        let built_in = |source| {
            let brief = emitter.brief_text(body.production, rule, source);
            brief.unwrap_or_else(|| emitter.built_in(body.production, source))
        };
        let reads = body.arguments(index, rule, &built_in);
        let caller = Caller::scheduled(emitter.failure_span(body.production, rule))
            .defining(rule.target.attribute, &node);
        let action = emitter.action(rule, &reads, &caller);
        let action = self.handles.wrap(value.attribute, action, &quote!(KEEP));
        let name = variable(value);
        let ty = self.handles.variable_type(emitter, value.attribute);
        quote!(let #name: #ty = #action; #keep)
    }

    /// Puts a copy of a value in the store, for `annotate` or for the rules that run on demand.
    fn keep(
        &self,
        attribute: AttributeId,
        node: &TokenStream,
        reference: &TokenStream,
    ) -> TokenStream {
        let Some(column) = self.emitter.plan.store.column(attribute) else { return quote!() };
        let grammar = self.emitter.grammar;
        let family = self.emitter.family(attribute);
        let is_needed = self.plan.demand.kept[attribute];
        if !is_needed
            && (grammar.is_hidden(attribute) || grammar.attributes[attribute].role == Role::Check)
        {
            return quote!();
        }
        let id = number(attribute);
        let kept = match self.emitter.plan.store.pool(attribute) {
            Some(pool) => quote!((#reference).index(|value| self.store.#pool.put(value))),
            None => quote!(Clone::clone(#reference)),
        };
        let store = quote!(let kept = #kept; self.store.#column.set(tree, #family, #node, kept););
        let note = quote!(self.value(#id, #node););
        match is_needed {
            true => quote!({ #store } if KEEP { #note }),
            false => quote!(if KEEP { #store #note }),
        }
    }
}
