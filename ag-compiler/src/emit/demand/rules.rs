//! The method that finds the rule for an instance, and runs it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Writer, definer, getter, memo_getter};
use crate::analysis::{Reporting, Sharing};
use crate::emit::actions::Caller;
use crate::emit::names::provider;
use crate::emit::number;
use crate::model::{
    Action, AttributeId, Declaration, EquationId, Origin, ProductionId, Role, Rule, Site, Source,
    Ty,
};
use crate::plan::laziness::Thunk;

impl Writer<'_> {
    pub(super) fn definition(&self, id: AttributeId) -> TokenStream {
        let emitter = self.emitter;
        let attribute = &self.emitter.grammar.attributes[id];
        let body = match attribute.role {
            Role::Gather(source) => self.gather(id, source),
            _ => self.choose_rule(id),
        };
        let name = definer(id);
        let ty = self.computed_type(id);
        let arguments = emitter.arguments_type(id);
        let shared = self.ask_twin(id);
        let mut code = quote!(#shared Some(#body));
        if emitter.plan.is_tolerant && self.runs_users_code(id) {
            let id = number(id);
            code = quote!(self.engine.guard(self, (#id, node), || { #code }));
        }
        quote! {
            #[inline]
            fn #name(&self, node: u32, arguments: &#arguments) -> Option<#ty> {
                let tree = &self.forest;
                #code
            }
        }
    }

    /// Whether a rule for an attribute does more than to move values.
    fn runs_users_code(&self, id: AttributeId) -> bool {
        let grammar = self.emitter.grammar;
        let calls = |(_, rule): &(ProductionId, &Rule)| {
            matches!(rule.action, Action::Call(_) | Action::Merge(_)) && !grammar.is_copy(rule)
        };
        let is_at_root = grammar.attributes[id].symbol == grammar.start;
        is_at_root || self.definers[id].is_empty() || self.definers[id].iter().any(calls)
    }

    /// Returns the value of the node that an original is a copy of, where that is the same.
    fn ask_twin(&self, id: AttributeId) -> Option<TokenStream> {
        let find = match self.demand.sharing[id] {
            Sharing::Never => return None,
            Sharing::Always => quote!(any_twin),
            Sharing::IfStated => quote!(shared_twin),
        };
        let getter = memo_getter(self.emitter, id);
        let value = self.copy_of(id, &quote!(self.#getter(twin, arguments.clone())?));
        Some(quote!(if let Some(twin) = tree.#find(node) { return Some(#value); }))
    }

    /// What a rule gives for a value that it has made.
    fn fresh(&self, id: AttributeId, value: TokenStream) -> TokenStream {
        if self.emitter.plan.copies.is_pooled(id) {
            quote!(rt::Computed::New(#value))
        } else {
            value
        }
    }

    /// Runs the rule that defines an attribute at `node`: its parent's, or its own.
    fn choose_rule(&self, id: AttributeId) -> TokenStream {
        let grammar = self.emitter.grammar;
        let attribute = number(id);
        let mut arms = TokenStream::new();
        for &(production, rule) in &self.definers[id] {
            let code = self.rule(production, rule);
            let site = self.emitter.plan.layout.site(Site { production, at: rule.target.at });
            let site = number(site as usize);
            let production = number(production);
            arms.extend(match self.is_inherited(id) {
                true => quote!(#site => { let (target, node) = (node, tree.word(node, rt::record::PARENT)); #code }),
                false => quote!(#production => { let target = node; #code }),
            });
        }
        if !self.is_inherited(id) {
            let undefined = quote!(self.engine.undefined(#attribute, node)?);
            let otherwise = self.collected(id).map_or(undefined, |items| self.fresh(id, items));
            return quote!(match tree.tag(node) { #arms _ => #otherwise });
        }
        if let Some(index) = grammar.inputs().iter().position(|&input| input == id).map(number) {
            let value = self.fresh(id, quote!(self.inputs.#index.clone()));
            arms.extend(quote!(0 => #value,));
        } else if grammar.attributes[id].symbol == grammar.start
            && let Some(declaration) = grammar.declaration(id)
        {
            let value = self.fresh(id, self.start_value(declaration));
            arms.extend(quote!(0 => #value,));
        }
        quote!(match tree.word(node, rt::record::SITE) { #arms _ => self.engine.undefined(#attribute, node)? })
    }

    /// The value after a declaration's `=`, or else its type's default.
    pub(super) fn start_value(&self, declaration: &Declaration) -> TokenStream {
        let caller = Caller::on_demand(quote!(tree.span(node)), quote!(false));
        match declaration.value {
            Some(equation) => self.emitter.call(equation, &[], &caller),
            None => quote::quote_spanned!(declaration.span=> Default::default()),
        }
    }

    /// The value of a rule at `node`, for the instance at `target`.
    fn rule(&self, production: ProductionId, rule: &Rule) -> TokenStream {
        let emitter = self.emitter;
        let grammar = self.emitter.grammar;
        let id = rule.target.attribute;
        let mut muted = vec![quote!(tree.is_original(node))];
        muted.extend(
            self.group(id).map(number).map(|group| quote!(self.engine.is_iterating(#group))),
        );
        muted.extend(self.contributes(id).then(|| quote!(self.engine.is_collecting())));
        if self.demand.reporting[id] == Reporting::Deferred {
            muted.push(quote!(self.engine.is_provisional()));
        }
        let caller =
            Caller::on_demand(emitter.failure_span(production, rule), quote!(#(#muted)||*))
                .defining(id, &quote!(target));
        if rule.action == Action::Copy && !grammar.parameters(id).is_empty() {
            let jumps = rule.origin == Origin::Context;
            let method = |attribute: AttributeId| match grammar.attributes[attribute].role {
                Role::Declared(declaration) if jumps => provider(declaration),
                _ => memo_getter(emitter, attribute),
            };
            let asked = self.ask(production, rule.reads[0], &method, &quote!(arguments.clone()));
            return self.copy_of(id, &asked);
        }
        if emitter.plan.copies.is_pooled(id)
            && grammar.is_copy(rule)
            && let Some(copy) = self.copy(production, rule.reads[0])
        {
            return copy;
        }
        let value = match rule.action {
            Action::Call(equation) if emitter.plan.reads_lazily[equation] => {
                self.call_lazily(production, rule, equation, &caller)
            }
            _ => {
                let read = |(index, &source)| {
                    let owned = grammar.consumes(rule, index);
                    self.input(production, rule, (index, source), owned)
                };
                emitter.action(
                    rule,
                    &rule.reads.iter().enumerate().map(read).collect::<Vec<_>>(),
                    &caller,
                )
            }
        };
        match grammar.attributes[id].role {
            Role::Child(at) => {
                let id = number(id);
                let at = number(at);
                quote!(self.engine.attach(tree, (#id, node, #at), #value)?)
            }
            Role::Token(_, at) if emitter.plan.is_tolerant => {
                let token = emitter.token_at(production, at);
                let value = self.fresh(id, value);
                quote!(if #token.is_missing { return None } else { #value })
            }
            _ => self.fresh(id, value),
        }
    }

    /// What a copy rule gives for a pooled value, unless that is an argument.
    fn copy(&self, production: ProductionId, source: Source) -> Option<TokenStream> {
        if let Some((owner, outer)) = self.imported(source) {
            let value = self.copy(owner, outer)?;
            return Some(quote!({ let node = tree.word(node, rt::record::OWNER); #value }));
        }
        let slot = source.slot()?;
        Some(self.pass_on(slot.attribute, &self.emitter.node_at(production, slot.at)))
    }

    /// Calls an equation with a function for each of its reads.
    pub(super) fn call_lazily(
        &self,
        production: ProductionId,
        rule: &Rule,
        id: EquationId,
        caller: &Caller,
    ) -> TokenStream {
        let equation = &self.emitter.grammar.equations[id];
        let mut before = TokenStream::new();
        let mut arguments = vec![];
        for (index, &source) in rule.reads.iter().enumerate() {
            let name = format_ident!("input{index}");
            let is_stored = self.is_stored(source);
            arguments.push(match Thunk::of(equation, index) {
                None => {
                    let value = self.input(production, rule, (index, source), true);
                    before.extend(quote!(let #name = #value;));
                    quote!(#name)
                }
                Some(Thunk::Once) => {
                    let value = self.read(production, source, true);
                    quote!(|| Some(#value))
                }
                Some(Thunk::Borrow) if is_stored => {
                    let value = self.read(production, source, false);
                    quote!(&|| Some(#value))
                }
                Some(Thunk::Borrow) => {
                    let value = self.read(production, source, true);
                    before.extend(quote!(let #name = #value;));
                    quote!(&|| Some(&#name))
                }
                Some(Thunk::Call(declaration)) => {
                    let count = self.emitter.grammar.declarations[declaration].parameters.len();
                    let names: Vec<_> =
                        (0..count).map(|index| format_ident!("argument{index}")).collect();
                    let value = self.ask(production, source, &getter, &quote!((#(#names,)*)));
                    quote!(&|#(#names),*| Some(#value))
                }
            });
        }
        arguments.extend(equation.is_remote().then(|| quote!(self)));
        let call = self.emitter.invoke(id, &arguments, caller);
        let attribute = number(rule.target.attribute);
        let mut attempt = match equation.fallible {
            true => quote!(rt::attempt_fallible(|| #call)),
            false => quote!(rt::attempt(|| #call)),
        };
        if equation.is_remote() {
            attempt = quote!(self.engine.reading(#attribute, target, || #attempt));
        }
        let value = self.emitter.outcome(id, &quote!(#attempt?), caller);
        quote!({ #before #value })
    }

    /// If `source` was brought into a group: the production that holds the group, and what it is there.
    fn imported(&self, source: Source) -> Option<(ProductionId, Source)> {
        let attribute = &self.emitter.grammar.attributes[source.slot()?.attribute];
        let Role::Import(outer) = attribute.role else { return None };
        Some((self.emitter.grammar.symbols[attribute.symbol].group()?.owner.production, outer))
    }

    /// Whether a reference to it outlives the expression that reads it.
    fn is_stored(&self, source: Source) -> bool {
        match self.imported(source) {
            Some((_, outer)) => self.is_stored(outer),
            None => matches!(source, Source::Slot(_) | Source::Argument(_)),
        }
    }

    /// The value of a rule's read with an index, or a reference to it.
    fn input(
        &self,
        production: ProductionId,
        rule: &Rule,
        (index, source): (usize, Source),
        owned: bool,
    ) -> TokenStream {
        if let Some(text) = self.emitter.brief_text(production, rule, source) {
            return self.seen(production, source, text);
        }
        let equation = self.emitter.grammar.equation(rule);
        match equation.is_some_and(|own| own.inputs[index].is_extent) {
            true => self.extent(production, source),
            false => self.read(production, source, owned),
        }
    }

    /// The span of an occurrence, on which no value depends.
    fn extent(&self, production: ProductionId, source: Source) -> TokenStream {
        let Some((owner, outer)) = self.imported(source) else {
            return self.emitter.built_in(production, source);
        };
        let span = self.extent(owner, outer);
        quote!({ let node = tree.word(node, rt::record::OWNER); #span })
    }

    /// The value of a read, or a reference to it. An element reads what it imports where that is.
    fn read(&self, production: ProductionId, source: Source, owned: bool) -> TokenStream {
        if let Some((owner, outer)) = self.imported(source) {
            let value = self.read(owner, outer, owned || !self.is_stored(outer));
            let borrow = (!owned && !self.is_stored(outer)).then(|| quote!(&));
            return quote!(#borrow { let node = tree.word(node, rt::record::OWNER); #value });
        }
        let value = match source {
            Source::Slot(slot) => {
                return self.fetch(
                    slot.attribute,
                    &self.emitter.node_at(production, slot.at),
                    owned,
                );
            }
            Source::Argument(index) => {
                let index = number(index);
                return if owned {
                    quote!(arguments.#index.clone())
                } else {
                    quote!(&arguments.#index)
                };
            }
            Source::Copy(at) => {
                let node = self.emitter.node_at(production, at);
                let is_shared = self.emitter.grammar.productions[production].occurrences[at].shared;
                let copy = match self.demand.sharing.iter().any(|&own| own != Sharing::Never) {
                    true => quote!(tree.copy_with_twin(#node, #is_shared)),
                    false => quote!(tree.copy(#node)),
                };
                self.seen(production, source, copy)
            }
            _ => self.seen(production, source, self.emitter.built_in(production, source)),
        };
        if owned { value } else { quote!(&#value) }
    }

    /// A reference to an attribute with parameters. `method` names what gives it.
    fn ask(
        &self,
        production: ProductionId,
        source: Source,
        method: &dyn Fn(AttributeId) -> Ident,
        arguments: &TokenStream,
    ) -> TokenStream {
        if let Some((owner, outer)) = self.imported(source) {
            let value = self.ask(owner, outer, method, arguments);
            return quote!({ let node = tree.word(node, rt::record::OWNER); #value });
        }
        let slot = source.slot().expect("only an attribute has parameters");
        let method = method(slot.attribute);
        let node = self.emitter.node_at(production, slot.at);
        quote!(self.#method(#node, #arguments)?)
    }

    /// Only the whole list is made. Remembering each of its beginnings would be quadratic.
    fn gather(&self, attribute: AttributeId, source: Source) -> TokenStream {
        let attribute = &self.emitter.grammar.attributes[attribute];
        let element = self.emitter.grammar.symbols[attribute.symbol].productions[1];
        let item = self.read(element, source, true);
        if !matches!(attribute.ty, Ty::List(_)) {
            return quote!(if tree.is_empty(node) { None } else { Some(#item) });
        }
        let earlier = self.emitter.node_at(element, 1);
        quote!({
            let (mut elements, mut node) = (Vec::new(), node);
            while !tree.is_empty(node) {
                elements.push(node);
                node = #earlier;
            }
            let mut items = Vec::with_capacity(elements.len());
            for &node in elements.iter().rev() {
                items.push(#item);
            }
            items
        })
    }
}
