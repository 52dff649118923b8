//! The evaluator for the attributes that have no place in a schedule.
//!
//! Each is a method of the store that remembers its results. Any scheduled attributes are computed
//! first; then a sweep asks for every instance that is not lazy.

mod collections;
mod editing;
mod getters;
mod rules;
mod tracking;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::emitter::Emitter;
use super::names::{calls, definer, getter};
use super::number;
use crate::analysis::{Analysis, Demand, Reporting};
use crate::model::{AttributeId, Direction, IdVec, Origin, ProductionId, Role, Rule};
use crate::notation::Limit;
use crate::plan::visits::VisitPlan;

struct Writer<'a> {
    emitter: &'a Emitter<'a>,
    analysis: &'a Analysis,
    demand: &'a Demand,
    /// For each attribute, the rules that define it.
    definers: IdVec<AttributeId, Vec<(ProductionId, &'a Rule)>>,
    /// The first attribute of each fixed point's group.
    groups: Vec<AttributeId>,
    /// Whether any production has a computed child.
    has_children: bool,
}

/// The method that gives what the memo has of an attribute: its value, or the index of that in a pool.
fn memo_getter(emitter: &Emitter, attribute: AttributeId) -> Ident {
    if emitter.plan.copies.is_pooled(attribute) {
        format_ident!("index{attribute}")
    } else {
        getter(attribute)
    }
}

impl Emitter<'_> {
    pub(super) fn on_demand(&self, analysis: &Analysis, visits: &VisitPlan) -> TokenStream {
        Writer::new(self, analysis).strict(visits)
    }

    /// The evaluator of a workspace.
    pub(super) fn tolerant(&self, analysis: &Analysis) -> TokenStream {
        let writer = Writer::new(self, analysis);
        let engine = quote!(rt::Engine::tolerant(&PLAN, explains));
        let store = writer.store(&quote!(explains: bool), &engine);
        let signature = super::workspace::tolerant_signature();
        let statements = writer.editor_statements();
        let renewal = writer.renewal();
        let (sweep, findings) = match self.is_tracked() {
            true => (quote!(track_all), quote!(tracked_findings)),
            false => (quote!(guard_all), quote!(take_findings)),
        };
        quote! {
            #store #statements #renewal
            #signature {
                let store = Store::new(tree, inputs, explains);
                store.engine.#sweep(&store, &|| store.sweep());
                let findings = store.engine.#findings(&store);
                let equations = store.engine.take_equation_count();
                (store, findings, equations)
            }
        }
    }
}

impl<'a> Writer<'a> {
    fn new(emitter: &'a Emitter<'a>, analysis: &'a Analysis) -> Self {
        let grammar = emitter.grammar;
        let demand = emitter.demand.expect("some attribute is evaluated on demand");
        let mut definers = grammar.attributes.table(vec![]);
        for (id, rule) in grammar.rules().filter(|(id, _)| analysis.useful.productions[*id]) {
            definers[rule.target.attribute].push((id, rule));
        }
        let mut groups: Vec<_> = demand.fixed_point.iter().flatten().copied().collect();
        groups.sort_unstable();
        groups.dedup();
        let has_children = grammar.attributes.iter().any(|own| matches!(own.role, Role::Child(_)));
        Writer { emitter, analysis, demand, definers, groups, has_children }
    }
}

impl Writer<'_> {
    fn group(&self, attribute: AttributeId) -> Option<usize> {
        self.groups.binary_search(&self.demand.fixed_point[attribute]?).ok()
    }

    fn attributes(&self) -> impl Iterator<Item = AttributeId> + Clone + use<> {
        self.emitter.grammar.attributes.ids()
    }

    /// The type `Store` with all its methods. Its `new` takes more `parameters`, for making `engine`.
    fn store(&self, parameters: &TokenStream, engine: &TokenStream) -> TokenStream {
        let emitter = self.emitter;
        let (mut fields, mut empty) =
            emitter.plan.single_reads.set.fields(emitter, &quote!(SingleRead));
        for (name, ty) in self.argument_fields().into_iter().chain(self.collector_fields()) {
            fields.extend(quote!(#name: #ty,));
            empty.extend(quote!(#name: Default::default(),));
        }
        let store = emitter.store(
            &quote!(pub forest: rt::Forest<'src>, pub engine: rt::Engine, inputs: Inputs<'src>, #fields),
            &quote!(inputs: Inputs<'src>, #parameters),
            &quote!(forest: rt::Forest::new(tree), engine: #engine, inputs, #empty),
        );
        let visits = emitter.grammar.productions.ids().map(|id| self.visit(id));
        let getters = self.attributes().map(|id| self.getter(id));
        let providers = self.providers();
        let callbacks = self.callbacks();
        let plan = self.plan();
        let readers = self.readers();
        quote! {
            type SingleRead<T> = rt::Memo<std::cell::Cell<Option<T>>>;

            #plan #store #callbacks #readers

            impl<'src> Store<'src> {
                #[inline]
                fn sweep(&self) -> Option<()> {
                    rt::sweep(self, |node| self.visit_node(node))
                }

                #[inline]
                fn visit_node(&self, node: u32) -> Option<()> {
                    match self.forest.tag(node) { #(#visits)* _ => {} }
                    Some(())
                }

                #(#getters)* #providers
            }
        }
    }

    /// The evaluator that ends at the first failure.
    fn strict(&self, scheduled: &VisitPlan) -> TokenStream {
        let emitter = self.emitter;
        let grammar = self.emitter.grammar;
        let store = self.store(&quote!(keep: bool), &quote!(rt::Engine::new(&PLAN, keep)));
        let is_mixed = !self.analysis.schedule.visits[grammar.start].is_empty();
        let (scheduled, first) = match is_mixed {
            false => (quote!(), quote!(let scheduled = Some(());)),
            true => (
                emitter.visitor(scheduled),
                quote! {
                    let inputs = store.inputs.clone();
                    let (mut store, findings, scheduled) = visit::<KEEP>(tree, store, inputs);
                    store.engine.findings = findings;
                },
            ),
        };
        let replay = emitter.plan.replay.as_ref();
        let replayed = replay.map(|plan| emitter.visitor(plan));
        let first_failure = replay.map(|_| {
            quote! {
                if results.is_none() {
                    let scratch = Store::new(tree, store.inputs.clone(), false);
                    findings.prefer_failure(visit::<false>(tree, scratch, store.inputs.clone()).1);
                }
            }
        });
        let mut given = 0..;
        let outputs = grammar.outputs().into_iter().map(|id| match self.demand.scheduled[id] {
            true => given.next().map(number).map(|index| quote!(scheduled.#index)),
            false => Some(self.fetch(id, &quote!(node), true)),
        });
        let results = grammar.outputs().into_iter().filter(|&id| self.demand.scheduled[id]);
        let results = results.map(|id| emitter.attribute_type(id));
        let signature = emitter.evaluate_signature();
        quote! {
            #store #scheduled #replayed

            #signature {
                let store = Store::new(tree, inputs, KEEP);
                #first
                let results = scheduled.and_then(|scheduled| store.root(scheduled));
                let findings = store.engine.take_findings(&store);
                #first_failure
                (store, findings, results)
            }

            impl<'src> Store<'src> {
                fn root(&self, scheduled: (#(#results,)*)) -> Option<Results<'src>> {
                    let node = self.forest.root;
                    self.sweep()?;
                    Some((#(#outputs,)*))
                }
            }
        }
    }

    /// The arm that asks for all the instances of one production's node.
    fn visit(&self, id: ProductionId) -> Option<TokenStream> {
        let grammar = self.emitter.grammar;
        let production = &grammar.productions[id];
        let is_wanted = |&attribute: &AttributeId| {
            let rules = self.definers[attribute].iter();
            let equation = rules.clone().find_map(|(_, rule)| grammar.equation(rule));
            // Its collections run such a check, and it has nothing else to do.
            let only_adds = equation.is_some_and(|e| !e.contributes.is_empty() && !e.reports)
                && self.demand.reporting[attribute] != Reporting::Confirms;
            // The equation that starts a chain at a list runs even if nothing reads the chain.
            let is_written = rules.clone().any(|(_, rule)| rule.origin == Origin::Written);
            self.demand.reasons[attribute].is_some()
                && (!grammar.is_hidden(attribute) || is_written)
                && !grammar.declaration(attribute).is_some_and(|d| d.is_optional())
                && !only_adds
        };
        let all = production.locals.iter().chain(&grammar.symbols[production.lhs()].attributes);
        let getters: Vec<_> =
            all.copied().filter(is_wanted).map(|id| memo_getter(self.emitter, id)).collect();
        let id = number(id);
        let asks = match self.emitter.plan.is_tolerant {
            true => {
                quote!(#(if self.#getters(node, ()).is_none() { self.engine.carry_on(self)?; })*)
            }
            false => quote!(#(self.#getters(node, ())?;)*),
        };
        (!getters.is_empty()).then(|| quote!(#id => { #asks }))
    }

    fn plan(&self) -> TokenStream {
        let limits = Limit::ALL.map(|limit| {
            let name = format_ident!("{}", limit.name());
            let value = self.emitter.grammar.limits.get(limit);
            quote!(#name: #value)
        });
        let groups = number(self.groups.len());
        let collections = self.collection_entries();
        let is_tracked = self.demand.is_tracked;
        quote! {
            static PLAN: rt::Plan = rt::Plan {
                limits: rt::Limits { #(#limits),* }, fixed_points: #groups, is_tracked: #is_tracked, collections: &[#(#collections),*],
            };
        }
    }

    /// The traits through which the runtime reaches the store.
    fn callbacks(&self) -> TokenStream {
        let grammar = self.emitter.grammar;
        let is_child = |&id: &AttributeId| matches!(grammar.attributes[id].role, Role::Child(_));
        let computed = self.attributes().filter(is_child).map(|id| {
            let memo = self.memo(id);
            let id = number(id);
            quote!(#id => #memo.get(&self.forest, node).map(|&child| child as u32),)
        });
        let forced =
            self.attributes().filter(|id| is_child(id) || self.contributes(*id)).map(|id| {
                let getter = getter(id);
                let id = number(id);
                quote!(#id => self.#getter(node, ()).map(drop),)
            });
        let jobs = self.attributes().filter_map(|id| self.jobs(id));
        quote! {
            impl<'src> rt::Nodes<'src> for Store<'src> {
                fn records(&self) -> &rt::Records<'src> { self.forest.records() }
                fn word(&self, node: u32, offset: usize) -> u32 { self.forest.word(node, offset) }
                fn operand(&self, node: u32, at: usize, offset: usize) -> u32 { self.forest.below(node, at, offset) }
                fn built_token(&self, node: u32, index: usize) -> rt::record::BuiltToken<'src> { self.forest.built_token(node, index) }
                fn owned_text<'a>(&'a self, index: u32) -> &'a str where 'src: 'a { self.forest.owned_text(index) }
                fn keep_text(&self, text: &str) -> &'src str { self.forest.keep_text(text) }
                fn computed(&self, local: usize, node: u32) -> Option<u32> { match local { #(#computed)* _ => None } }
            }

            impl<'src> rt::Evaluator<'src> for Store<'src> {
                fn engine(&self) -> &rt::Engine { &self.engine }
                fn forest(&self) -> &rt::Forest<'src> { &self.forest }
                fn force(&self, local: usize, node: u32) -> Option<()> { match local { #(#forced)* _ => None } }
                fn perform(&self, key: rt::Key, job: rt::Job) -> Option<u32> {
                    let (tree, node) = (&self.forest, key.node);
                    match key.attribute { #(#jobs)* _ => None }
                }
            }
        }
    }

    fn is_inherited(&self, attribute: AttributeId) -> bool {
        self.emitter.grammar.attributes[attribute].direction == Direction::Inherited
    }
}
