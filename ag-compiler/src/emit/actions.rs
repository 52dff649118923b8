//! The code of a rule, as both evaluators run it.
//!
//! It runs where `tree` is the tree's records, `node` the production's node, `record` that node's
//! words, and `findings` is reached through `self`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::equations::function;
use super::layout::Operand;
use super::{Emitter, number};
use crate::model::{
    Action, AttributeId, Direction, EquationId, ProductionId, Role, Rule, Site, Slot, Source,
};

impl Emitter<'_> {
    /// Whether any equation can end the evaluation.
    pub(super) fn can_fail(&self) -> bool {
        self.grammar.equations.iter().any(|equation| equation.fallible)
    }

    /// Binds `record`.
    pub(super) fn open_record(&self, production: ProductionId) -> TokenStream {
        let record = &self.layout.records[production];
        let size = number(record.size);
        if record.elided.is_empty() {
            quote!(let record = tree.record::<#size>(node);)
        } else {
            quote!()
        }
    }

    /// The id of the nonterminal or group at an occurrence.
    pub(super) fn node_at(&self, production: ProductionId, at: usize) -> TokenStream {
        match (at > 0).then(|| self.layout.operand(Site { production, at })) {
            Some(Operand::Node(offset)) => {
                let offset = number(offset);
                quote!(record[#offset])
            }
            _ => quote!(node),
        }
    }

    /// The value of something that is not an attribute.
    pub(super) fn built_in(&self, production: ProductionId, source: Source) -> TokenStream {
        let (at, part) = match source {
            Source::Text(at) => (at, quote!(text)),
            Source::Span(at) => (at, quote!(span)),
            Source::Node(at) => {
                let node = self.node_at(production, at);
                return quote!(rt::Ref::__new(#node));
            }
            Source::Root => return quote!(rt::Ref::__new(tree.root)),
            Source::Zero => return quote!(0),
            Source::Slot(_) | Source::Copy(_) | Source::Argument(_) => unreachable!("not built in"),
        };
        let (id, position) = (number(production), number(at));
        match (at > 0).then(|| self.layout.operand(Site { production, at })) {
            Some(Operand::Token(start, end)) => {
                let (start, end, size) =
                    (number(start), number(end), number(self.layout.records[production].size));
                quote!(tree.token_at(node, [#start, #end], #size, #position).#part)
            }
            Some(Operand::Literal(_)) => {
                quote!(tree.token(node, #id, #position).unwrap_or_default().#part)
            }
            _ => {
                let node = self.node_at(production, at);
                quote!(tree.#part(#node))
            }
        }
    }

    /// The value of a rule, given an expression for each of its reads.
    pub(super) fn action(
        &self,
        production: ProductionId,
        rule: &Rule,
        reads: &[TokenStream],
    ) -> TokenStream {
        let target = &self.grammar.attributes[rule.target.attribute];
        let span = match target.role {
            Role::Token(_, at) => self.built_in(production, Source::Span(at)),
            _ => self.failure_span(production),
        };
        self.action_at(rule, reads, &span)
    }

    /// The same, where a failure is reported at `span`.
    pub(super) fn action_at(
        &self,
        rule: &Rule,
        reads: &[TokenStream],
        span: &TokenStream,
    ) -> TokenStream {
        match (rule.action, reads) {
            (Action::Call(equation), _) => self.call(equation, reads, span),
            (Action::Copy, _) => quote!(#(#reads)*),
            (Action::Empty, _) => quote!(Default::default()),
            (Action::Increment, _) => quote!(#(#reads)* + 1),
            (Action::Append, [earlier, item]) => {
                quote!({ let mut list = #earlier; list.push(#item); list })
            }
            (Action::Append, _) => quote!(Some(#(#reads)*)),
            (Action::Merge(id), _) => {
                let declaration = &self.grammar.declarations[id];
                let call = |equation: Option<EquationId>, reads: &[TokenStream]| {
                    equation.map(|id| self.call(id, reads, span))
                };
                let (first, step) = (
                    call(declaration.value, &[]),
                    call(declaration.merge, &[quote!(merged), quote!(item)]),
                );
                let items: Vec<_> = rule.slots().enumerate().collect();
                let names = items.iter().map(|&(read, _)| format_ident!("item{read}"));
                let steps = self.merge_steps(&items, &quote!(merged = #step;));
                quote!({ #(let #names = #reads;)* let mut merged = #first; #steps merged })
            }
        }
    }

    /// Runs `step` on each value in source order. Read `n` of the rule is in the variable `item{n}`.
    /// The members of a group were gathered apart, so they are taken in turn, element by element.
    fn merge_steps(&self, items: &[(usize, Slot)], step: &TokenStream) -> TokenStream {
        let member = |&(read, slot): &(usize, Slot)| {
            let Role::Gather(inner) = self.grammar.attributes[slot.attribute].role else {
                return None;
            };
            Some((read, inner.slot()?))
        };
        let occurrence = |items: &[(usize, Slot)]| {
            let names: Vec<_> = items.iter().map(|(read, _)| format_ident!("item{read}")).collect();
            let Some(members) = items.iter().map(member).collect::<Option<Vec<_>>>() else {
                return quote!(#(let item = #names; #step)*);
            };
            let steps = self.merge_steps(&members, step);
            quote! {
                #(let mut #names = #names.into_iter();)*
                while let (#(Some(#names),)*) = (#(#names.next(),)*) { #steps }
            }
        };
        items.chunk_by(|a, b| a.1.at == b.1.at).map(occurrence).collect()
    }

    /// Where a failed equation is reported. Code for each element has the element's text.
    fn failure_span(&self, production: ProductionId) -> TokenStream {
        let members = self.grammar.productions[production].occurrences.len();
        match self
            .grammar
            .group_of(production)
            .map(|group| group.first_member())
            .filter(|&first| first < members)
        {
            Some(first) => {
                let (from, to) = (
                    self.built_in(production, Source::Span(first)),
                    self.built_in(production, Source::Span(members - 1)),
                );
                quote!(#from.to(#to))
            }
            None => quote!(tree.span(node)),
        }
    }

    fn call(&self, id: EquationId, arguments: &[TokenStream], span: &TokenStream) -> TokenStream {
        let (equation, function) = (&self.grammar.equations[id], function(id));
        let findings = equation.reports.then(|| quote!(&self.findings));
        let call = quote!(super::#function(#(#arguments,)* #findings));
        if !equation.fallible {
            return call;
        }
        quote! {
            match #call {
                Ok(value) => value,
                Err(failure) => { self.findings.fail(#span, failure); return None; }
            }
        }
    }

    /// The value of each inherited attribute of the root: an input, or the declaration's own.
    pub(super) fn root_values(&self) -> Vec<(AttributeId, TokenStream)> {
        let inputs = self.grammar.inputs();
        let value = |attribute| match self
            .grammar
            .declaration(attribute)
            .and_then(|declaration| declaration.value)
        {
            Some(equation) => self.call(equation, &[], &quote!(tree.span(node))),
            None => {
                let index = number(inputs.iter().take_while(|&&input| input != attribute).count());
                quote!(inputs.#index)
            }
        };
        self.grammar
            .attributes_of(self.grammar.start, Direction::Inherited)
            .map(|id| (id, value(id)))
            .collect()
    }

    /// The types through which the interface and the evaluator meet.
    pub(super) fn shared_types(&self) -> TokenStream {
        let tuple = |name: &str, attributes: Vec<AttributeId>| {
            let (name, types) =
                (format_ident!("{name}"), attributes.iter().map(|&id| self.attribute_type(id)));
            quote!(pub type #name<'src> = (#(#types,)*);)
        };
        [tuple("Inputs", self.grammar.inputs()), tuple("Results", self.grammar.outputs())]
            .into_iter()
            .collect()
    }

    /// Each evaluator's entry. With `KEEP`, the store has every instance that was computed.
    pub(super) fn evaluate_signature(&self) -> TokenStream {
        quote! {
            pub fn evaluate<'src, const KEEP: bool>(tree: &rt::Tree<'src>, inputs: Inputs<'src>)
                -> (Store<'src>, rt::Findings, Option<Results<'src>>)
        }
    }

    pub(super) fn attribute_type(&self, attribute: AttributeId) -> TokenStream {
        self.hidden_type(&self.grammar.attributes[attribute].ty)
    }
}
