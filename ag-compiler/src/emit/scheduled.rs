//! The evaluator for a grammar with a fixed order of visits.
//!
//! It is the recursion that one would write by hand: a function for each visit to each production,
//! with inherited values as parameters, synthesized ones as results, and all others in variables.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::actions::Caller;
use super::liveness::Liveness;
use super::store::{Column, Form, Shelves};
use super::{Emitter, number};
use crate::analysis::{Analysis, Demand, Schedule, Step, Useful, Visit};
use crate::model::{AttributeId, ProductionId, Role, Rule, Slot, Source, SymbolId};

struct Writer<'a> {
    emitter: &'a Emitter<'a>,
    useful: &'a Useful,
    demand: &'a Demand,
    schedule: &'a Schedule,
    handles: Handles,
    can_fail: bool,
    /// The columns for values that outlive a visit.
    shelves: Shelves,
    /// A node has one production, so those of a symbol share columns: by symbol, array and turn.
    shared: HashMap<(SymbolId, usize, usize), Column>,
}

/// One visit to one production, while it is written.
pub(super) struct Body<'a> {
    pub production: ProductionId,
    pub phase: usize,
    pub liveness: &'a Liveness,
    /// The variables that hold references.
    pub borrowed: Vec<Slot>,
    pub handles: &'a Handles,
}

/// Which attributes' variables are `Handle`s. Both lists are by attribute.
pub(super) struct Handles {
    pub wrapped: Vec<bool>,
    /// The handle counts its references even when nothing is kept.
    pub counted: Vec<bool>,
}

impl Handles {
    pub fn variable_type(&self, emitter: &Emitter, id: AttributeId) -> TokenStream {
        let ty = emitter.attribute_type(id);
        if self.wrapped[id] { quote!(rt::Handle<#ty>) } else { ty }
    }

    /// What a variable holds of a new value. `keeps` says whether all values are kept.
    pub fn wrap(&self, id: AttributeId, value: TokenStream, keeps: &TokenStream) -> TokenStream {
        let counted = self.counted[id];
        if self.wrapped[id] { quote!(rt::Handle::new(#value, #counted || #keeps)) } else { value }
    }

    /// The value in a variable of the root.
    pub fn result(&self, attribute: AttributeId) -> TokenStream {
        let name = variable(Slot { at: 0, attribute });
        if self.wrapped[attribute] { quote!(#name.into_value()) } else { quote!(#name) }
    }
}

impl Emitter<'_> {
    /// The evaluator of a grammar that is wholly scheduled.
    pub(super) fn scheduled(&self, analysis: &Analysis) -> TokenStream {
        let (store, visitor, signature) = (
            self.plain_store(),
            self.visitor(&analysis.useful, &analysis.demand, &analysis.schedule),
            self.evaluate_signature(),
        );
        quote!(#store #visitor #signature { visit::<KEEP>(tree, Store::new(tree), inputs) })
    }

    /// The function `visit`, which computes the scheduled attributes, and gives those that are results.
    pub(super) fn visitor(
        &self,
        useful: &Useful,
        demand: &Demand,
        schedule: &Schedule,
    ) -> TokenStream {
        let handles = Handles {
            wrapped: (0..self.grammar.attributes.len())
                .map(|id| self.copies.is_pooled(id))
                .collect(),
            counted: self.copies.counted(self.grammar, useful, demand, schedule),
        };
        let mut writer = Writer {
            emitter: self,
            useful,
            demand,
            schedule,
            handles,
            can_fail: self.can_fail(),
            shelves: Shelves::default(),
            shared: HashMap::new(),
        };
        let mut functions = vec![];
        for symbol in
            (0..self.grammar.symbols.len()).filter(|&symbol| useful.has(self.grammar, symbol))
        {
            functions.extend(
                (0..schedule.visits[symbol].len()).map(|phase| writer.dispatcher(symbol, phase)),
            );
            for production in writer.productions(symbol) {
                functions.push(writer.visits(production));
            }
        }
        let (root, results) =
            (writer.root(), writer.outputs().into_iter().map(|id| self.attribute_type(id)));
        let (fields, empty) = writer.shelves.fields(self, &quote!(rt::Column));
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

            impl<'src, const KEEP: bool> Evaluator<'src, KEEP> { #root #(#functions)* }
        }
    }
}

pub(super) fn variable(slot: Slot) -> Ident {
    format_ident!("v{}_{}", slot.at, slot.attribute)
}

pub(super) fn variables(
    at: usize,
    attributes: &[AttributeId],
) -> impl Iterator<Item = Ident> + Clone {
    attributes.iter().map(move |&attribute| variable(Slot { at, attribute }))
}

fn dispatcher(symbol: SymbolId, phase: usize) -> Ident {
    format_ident!("symbol{symbol}_{phase}")
}

fn visitor(production: ProductionId, phase: usize) -> Ident {
    format_ident!("production{production}_{phase}")
}

fn traced(step: &TokenStream) -> TokenStream {
    quote!(if KEEP && self.is_traced { rt::trace::note(rt::trace::Step::#step); })
}

impl Writer<'_> {
    fn productions(&self, symbol: SymbolId) -> Vec<ProductionId> {
        let all = self.emitter.grammar.symbols[symbol].productions.iter().copied();
        all.filter(|&id| self.useful.productions[id]).collect()
    }

    fn signature(&self, name: &Ident, visit: &Visit) -> TokenStream {
        let names = variables(0, &visit.inherited);
        let given = visit.inherited.iter().map(|&id| {
            let ty = self.handles.variable_type(self.emitter, id);
            if self.schedule.lent[id] { quote!(&#ty) } else { ty }
        });
        let results =
            visit.synthesized.iter().map(|&id| self.handles.variable_type(self.emitter, id));
        let results =
            if self.can_fail { quote!(Option<(#(#results,)*)>) } else { quote!((#(#results,)*)) };
        quote!(fn #name(&mut self, tree: &rt::Records<'src>, node: u32 #(, #names: #given)*) -> #results)
    }

    /// Makes a visit to a child, and binds its results.
    fn visit(
        &self,
        symbol: SymbolId,
        phase: usize,
        at: usize,
        node: &TokenStream,
        arguments: &[TokenStream],
    ) -> TokenStream {
        let (name, results) = (
            dispatcher(symbol, phase),
            variables(at, &self.schedule.visits[symbol][phase].synthesized),
        );
        let check = self.can_fail.then(|| quote!(?));
        let call = quote!(let (#(#results,)*) = self.#name(tree, #node #(, #arguments)*) #check;);
        if self.emitter.grammar.symbols[symbol].group().is_some() {
            return call;
        }
        let (symbol, turn) = (number(symbol), number(phase + 1));
        let (enter, leave) = (
            traced(&quote!(Visit { symbol: #symbol, node: #node, number: #turn })),
            traced(&quote!(Leave)),
        );
        quote!(#enter #call #leave)
    }

    fn outputs(&self) -> Vec<AttributeId> {
        let outputs = self.emitter.grammar.outputs().into_iter();
        outputs.filter(|&id| self.demand.scheduled[id]).collect()
    }

    fn root(&self) -> TokenStream {
        let (grammar, node) = (self.emitter.grammar, quote!(node));
        let inherited =
            self.schedule.visits[grammar.start].iter().flat_map(|visit| &visit.inherited);
        let given = inherited.map(|&attribute| {
            let (name, value) =
                (variable(Slot { at: 0, attribute }), self.emitter.root_value(attribute));
            let value = self.handles.wrap(attribute, value, &quote!(KEEP));
            let keep = self.keep(attribute, &node, &quote!(&#name));
            quote!(let #name = #value; #keep)
        });
        let visits =
            self.schedule.visits[grammar.start].iter().enumerate().map(|(phase, visit)| {
                let pass = |(name, &id): (Ident, &usize)| {
                    if self.schedule.lent[id] { quote!(&#name) } else { quote!(#name) }
                };
                let arguments: Vec<_> =
                    variables(0, &visit.inherited).zip(&visit.inherited).map(pass).collect();
                self.visit(grammar.start, phase, 0, &node, &arguments)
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
    fn dispatcher(&self, symbol: SymbolId, phase: usize) -> TokenStream {
        let (grammar, visit, name) =
            (self.emitter.grammar, &self.schedule.visits[symbol][phase], dispatcher(symbol, phase));
        let (signature, given) = (self.signature(&name, visit), variables(0, &visit.inherited));
        let arguments = quote!((tree, node #(, #given)*));
        let mut productions = self.productions(symbol);
        // The production with the most tags needs no list of them.
        productions.sort_by_key(|&id| self.tags(id).len());
        let last = productions.pop().map(|id| visitor(id, phase));
        let is_group = grammar.symbols[symbol].group().is_some();
        let arms = productions.iter().map(|&id| {
            let (tags, name) = (self.tags(id).into_iter().map(number), visitor(id, phase));
            let pattern = if is_group { quote!(true) } else { quote!(#(#tags)|*) };
            quote!(#pattern => self.#name #arguments,)
        });
        let choice = if is_group { quote!(tree.is_empty(node)) } else { quote!(tree.tag(node)) };
        quote! {
            #signature {
                if self.stack.is_low() {
                    return rt::Stack::deeper(move |stack| {
                        let outer = std::mem::replace(&mut self.stack, stack);
                        let results = self.#name #arguments;
                        self.stack = outer;
                        results
                    });
                }
                match #choice { #(#arms)* _ => self.#last #arguments }
            }
        }
    }

    /// The productions that a record may name if its node has this one.
    fn tags(&self, production: ProductionId) -> Vec<ProductionId> {
        let (grammar, records) = (self.emitter.grammar, &self.emitter.layout.records);
        let below = records[production]
            .elided
            .iter()
            .flat_map(|&symbol| &grammar.symbols[symbol].productions);
        below.copied().chain([production]).filter(|&id| records[id].elided.is_empty()).collect()
    }

    fn visits(&mut self, production: ProductionId) -> TokenStream {
        let grammar = self.emitter.grammar;
        let liveness = Liveness::new(grammar, self.schedule, production);
        let (lhs, phases) =
            (grammar.productions[production].lhs(), 0..self.schedule.plans[production].len());
        let (mut columns, mut turns) = (HashMap::new(), HashMap::new());
        for slot in phases.clone().flat_map(|phase| liveness.stores(phase)) {
            columns.entry(slot).or_insert_with(|| {
                let array =
                    self.shelves.array(grammar, &self.emitter.copies, slot.attribute, Form::Handle);
                let turn = turns.entry(array).and_modify(|turn| *turn += 1).or_insert(0);
                let shared = self.shared.entry((lhs, array, *turn));
                let column = *shared.or_insert_with(|| self.shelves.add(array));
                self.shelves.path(column)
            });
        }
        phases.map(|phase| self.body(production, phase, &liveness, &columns)).collect()
    }

    fn body(
        &self,
        production: ProductionId,
        phase: usize,
        liveness: &Liveness,
        columns: &HashMap<Slot, TokenStream>,
    ) -> TokenStream {
        let lhs = self.emitter.grammar.productions[production].lhs();
        let (visit, plan) =
            (&self.schedule.visits[lhs][phase], &self.schedule.plans[production][phase]);
        let lent = visit.inherited.iter().filter(|&&id| self.schedule.lent[id]);
        let body = Body {
            production,
            phase,
            liveness,
            borrowed: lent.map(|&attribute| Slot { at: 0, attribute }).collect(),
            handles: &self.handles,
        };
        let loads = liveness.loads(phase).into_iter().map(|slot| {
            let (name, column) = (variable(slot), &columns[&slot]);
            quote!(let #name = self.#column.take(tree, node);)
        });
        let steps = plan.iter().enumerate().map(|(index, &step)| {
            let defined = self.schedule.defines(self.emitter.grammar, production, step);
            let (code, drops) = (self.step(&body, index, step), body.drops(index, &defined));
            quote!(#code #drops)
        });
        let family = number(self.emitter.layout.family[lhs]);
        let stores = liveness.stores(phase).into_iter().map(|slot| {
            let (value, column) = (body.take(slot, true), &columns[&slot]);
            quote!(self.#column.set(tree, #family, node, #value);)
        });
        let (signature, record) = (
            self.signature(&visitor(production, phase), visit),
            self.emitter.open_record(production),
        );
        let results = body.reads(plan.len());
        let returned = if self.can_fail { quote!(Some(results)) } else { quote!(results) };
        quote! {
            #[inline]
            #signature { #record #(#loads)* #(#steps)* let results = (#(#results,)*); #(#stores)* #returned }
        }
    }

    fn step(&self, body: &Body, index: usize, step: Step) -> TokenStream {
        let (emitter, production) =
            (self.emitter, &self.emitter.grammar.productions[body.production]);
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
        let (value, node) =
            (body.liveness.value(rule.target), emitter.node_at(body.production, rule.target.at));
        let keep = self.keep(rule.target.attribute, &node, &body.borrow(value));
        if value != rule.target {
            return keep;
        }
        let built_in = |source| {
            let brief = emitter.brief_text(body.production, rule, source);
            brief.unwrap_or_else(|| emitter.built_in(body.production, source))
        };
        let reads = body.arguments(index, rule, &built_in);
        let caller = Caller::scheduled(emitter.failure_span(body.production, rule));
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
        let Some(column) = self.emitter.store.column(attribute) else { return quote!() };
        let (grammar, family) = (self.emitter.grammar, self.emitter.family(attribute));
        let is_needed = self.demand.kept[attribute];
        if !is_needed
            && (grammar.is_hidden(attribute) || grammar.attributes[attribute].role == Role::Check)
        {
            return quote!();
        }
        let id = number(attribute);
        let noted = traced(&quote!(Value { attribute: #id, node: #node }));
        let kept = match self.emitter.store.pool(attribute) {
            Some(pool) => quote!((#reference).index(|value| self.store.#pool.put(value))),
            None => quote!(Clone::clone(#reference)),
        };
        quote!(if KEEP || #is_needed { let kept = #kept; self.store.#column.set(tree, #family, #node, kept); #noted })
    }
}

impl Body<'_> {
    /// An expression for each thing that the rule at a step reads.
    pub fn arguments(
        &self,
        step: usize,
        rule: &Rule,
        built_in: &dyn Fn(Source) -> TokenStream,
    ) -> Vec<TokenStream> {
        let value = |(index, &(slot, takes)): (usize, &(Slot, bool))| {
            let moves = takes && self.liveness.moves(self.phase, step, index);
            let name = variable(slot);
            match (self.handles.wrapped[slot.attribute], takes) {
                (false, true) => self.take(slot, moves),
                (false, false) => self.borrow(slot),
                (true, true) if moves && !self.borrowed.contains(&slot) => {
                    quote!(#name.into_value())
                }
                (true, true) => quote!(Clone::clone(#name.get())),
                (true, false) => quote!(#name.get()),
            }
        };
        let mut reads = self.liveness.reads(self.phase, step).iter().enumerate().map(value);
        let read = |&source: &Source| match source {
            Source::Slot(_) => reads.next().unwrap_or_default(),
            _ => built_in(source),
        };
        rule.reads.iter().map(read).collect()
    }

    /// Lets go of the counted handles that a step leaves behind, so that their last user can move
    /// the value.
    pub fn drops(&self, step: usize, defined: &[Slot]) -> TokenStream {
        let dying = self.liveness.dying(self.phase, step, defined).into_iter();
        let is_owner =
            |slot: &Slot| self.handles.counted[slot.attribute] && !self.borrowed.contains(slot);
        let names = dying.filter(is_owner).map(variable);
        quote!(#(drop(#names);)*)
    }

    /// What a step passes on to a visit, or gives as results.
    pub fn reads(&self, step: usize) -> Vec<TokenStream> {
        let read = |(index, &(slot, takes)): (usize, &(Slot, bool))| match takes {
            true => self.take(slot, self.liveness.moves(self.phase, step, index)),
            false => self.borrow(slot),
        };
        self.liveness.reads(self.phase, step).iter().enumerate().map(read).collect()
    }

    fn borrow(&self, slot: Slot) -> TokenStream {
        let name = variable(slot);
        if self.borrowed.contains(&slot) { quote!(#name) } else { quote!(&#name) }
    }

    fn take(&self, slot: Slot, is_last: bool) -> TokenStream {
        let (name, reference) = (variable(slot), self.borrow(slot));
        if is_last && !self.borrowed.contains(&slot) {
            quote!(#name)
        } else {
            quote!(Clone::clone(#reference))
        }
    }
}
