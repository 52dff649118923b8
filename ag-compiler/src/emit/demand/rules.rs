//! The method that finds the rule for an instance, and runs it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::getters::provider;
use super::{Writer, definer, getter};
use crate::emit::actions::Caller;
use crate::emit::equations::Thunk;
use crate::emit::number;
use crate::model::{
    Action, AttributeId, Declaration, EquationId, Origin, ProductionId, Role, Rule, Site, Source,
    Ty,
};

impl Writer<'_> {
    pub(super) fn definition(&self, id: AttributeId) -> TokenStream {
        let (emitter, attribute) = (self.emitter, &self.emitter.grammar.attributes[id]);
        let body = match attribute.role {
            Role::Gather(source) => self.gather(id, source),
            _ => self.collected(id).unwrap_or_else(|| self.choose_rule(id)),
        };
        let (name, ty, arguments) =
            (definer(id), emitter.stored_type(id), emitter.arguments_type(id));
        quote! {
            #[inline]
            fn #name(&self, node: u32, arguments: &#arguments) -> Option<#ty> {
                let tree = &self.forest;
                Some(#body)
            }
        }
    }

    /// Runs the rule that defines an attribute at `node`: its parent's, or its own.
    fn choose_rule(&self, id: AttributeId) -> TokenStream {
        let (grammar, attribute) = (self.emitter.grammar, number(id));
        let mut arms = TokenStream::new();
        for &(production, rule) in &self.definers[id] {
            let code = self.rule(production, rule);
            let site = self.emitter.layout.site(Site { production, at: rule.target.at });
            let (site, production) = (number(site as usize), number(production));
            arms.extend(match self.is_inherited(id) {
                true => quote!(#site => { let (target, node) = (node, tree.word(node, rt::record::PARENT)); #code }),
                false => quote!(#production => { let target = node; #code }),
            });
        }
        if !self.is_inherited(id) {
            return quote!(match tree.tag(node) { #arms _ => self.engine.undefined(#attribute, node)? });
        }
        if let Some(index) = grammar.inputs().iter().position(|&input| input == id).map(number) {
            arms.extend(quote!(0 => self.inputs.#index.clone(),));
        } else if grammar.attributes[id].symbol == grammar.start
            && let Some(declaration) = grammar.declaration(id)
        {
            let value = self.start_value(declaration);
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
        let (emitter, grammar, id) = (self.emitter, self.emitter.grammar, rule.target.attribute);
        let mut muted = vec![quote!(tree.is_dormant(node))];
        muted.extend(
            self.group(id).map(number).map(|group| quote!(self.engine.is_iterating(#group))),
        );
        muted.extend(self.contributes(id).then(|| quote!(self.engine.is_collecting())));
        let caller =
            Caller::on_demand(emitter.failure_span(production, rule), quote!(#(#muted)||*));
        let value = match rule.action {
            Action::Copy if !grammar.parameters(id).is_empty() => {
                let asked = self.ask(
                    production,
                    rule.reads[0],
                    rule.origin == Origin::Context,
                    &quote!(arguments.clone()),
                );
                quote!(Clone::clone(#asked))
            }
            Action::Call(equation) if emitter.reads_lazily[equation] => {
                self.call_lazily(production, rule, equation, &caller)
            }
            _ => {
                let read =
                    |(index, &source)| self.read(production, source, grammar.consumes(rule, index));
                emitter.action(
                    rule,
                    &rule.reads.iter().enumerate().map(read).collect::<Vec<_>>(),
                    &caller,
                )
            }
        };
        match grammar.attributes[id].role {
            Role::Child(at) => {
                let (id, at) = (number(id), number(at));
                quote!(self.engine.attach(tree, (#id, node, #at), #value)?)
            }
            _ => value,
        }
    }

    /// Calls an equation with a function for each of its reads.
    fn call_lazily(
        &self,
        production: ProductionId,
        rule: &Rule,
        id: EquationId,
        caller: &Caller,
    ) -> TokenStream {
        let equation = &self.emitter.grammar.equations[id];
        let (mut before, mut arguments) = (TokenStream::new(), vec![]);
        for (index, &source) in rule.reads.iter().enumerate() {
            let name = format_ident!("input{index}");
            let is_stored = self.is_stored(source);
            arguments.push(match Thunk::of(equation, index) {
                None => {
                    let value = self.read(production, source, true);
                    before.extend(quote!(let #name = #value;));
                    quote!(#name)
                }
                Some(Thunk::Once) => {
                    let value = self.read(production, source, true);
                    quote!(|| rt::insist(|| Some(#value)))
                }
                Some(Thunk::Borrow) if is_stored => {
                    let value = self.read(production, source, false);
                    quote!(&|| rt::insist(|| Some(#value)))
                }
                Some(Thunk::Borrow) => {
                    let value = self.read(production, source, true);
                    before.extend(quote!(let #name = #value;));
                    quote!(&|| &#name)
                }
                Some(Thunk::Call(declaration)) => {
                    let count = self.emitter.grammar.declarations[declaration].parameters.len();
                    let names: Vec<_> =
                        (0..count).map(|index| format_ident!("argument{index}")).collect();
                    let value = self.ask(production, source, false, &quote!((#(#names,)*)));
                    quote!(&|#(#names),*| rt::insist(|| Some(#value)))
                }
            });
        }
        arguments.extend(equation.is_remote().then(|| quote!(self)));
        let (call, attribute) =
            (self.emitter.invoke(id, &arguments, caller), number(rule.target.attribute));
        let mut attempt = quote!(rt::attempt(|| #call));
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
                quote!(tree.copy(#node))
            }
            _ => self.emitter.built_in(production, source),
        };
        if owned { value } else { quote!(&#value) }
    }

    /// A reference to an attribute with parameters. With `jumps`, the nodes that only pass it on are skipped.
    fn ask(
        &self,
        production: ProductionId,
        source: Source,
        jumps: bool,
        arguments: &TokenStream,
    ) -> TokenStream {
        if let Some((owner, outer)) = self.imported(source) {
            let value = self.ask(owner, outer, jumps, arguments);
            return quote!({ let node = tree.word(node, rt::record::OWNER); #value });
        }
        let slot = source.slot().expect("only an attribute has parameters");
        let method = match self.emitter.grammar.attributes[slot.attribute].role {
            Role::Declared(declaration) if jumps => provider(declaration),
            _ => getter(slot.attribute),
        };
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
