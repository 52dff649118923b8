//! The code of a rule, as both evaluators run it.
//!
//! It runs where `tree` is the tree's records and `node` the production's node. In a grammar that is
//! wholly scheduled, `record` is that node's words.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::emitter::Emitter;
use super::names::function;
use super::number;
use super::tokens::mentions_source;
use crate::model::{
    Action, AttributeId, DeclarationId, EquationId, ProductionId, Role, Rule, Site, Slot, Source,
    Ty,
};
use attrgram_format::schema::Operand;

/// Where an equation's diagnostics and its failure go.
pub(super) struct Caller {
    /// The place of a failure.
    span: TokenStream,
    findings: TokenStream,
    sink: TokenStream,
    /// The attribute and the node that the equation defines, if its diagnostics should name them.
    instance: Option<TokenStream>,
    /// Whether the evaluation keeps every value, as views need.
    keeps: TokenStream,
}

impl Caller {
    pub fn scheduled(span: TokenStream) -> Caller {
        Caller {
            span,
            findings: quote!(self.findings),
            sink: quote!(&self.findings),
            instance: None,
            keeps: quote!(KEEP),
        }
    }

    pub fn on_demand(span: TokenStream, muted: TokenStream) -> Caller {
        Caller {
            span,
            findings: quote!(self.engine.findings),
            sink: quote!(self.engine.sink(#muted)),
            instance: None,
            keeps: quote!(self.engine.keep),
        }
    }

    /// The same caller, for the rule of one instance.
    pub fn defining(self, attribute: AttributeId, node: &TokenStream) -> Caller {
        let attribute = number(attribute);
        Caller { instance: Some(quote!(#attribute, #node)), ..self }
    }
}

impl Emitter<'_> {
    /// Whether any equation can end the evaluation.
    pub(super) fn can_fail(&self) -> bool {
        self.grammar.equations.iter().any(|equation| equation.fallible)
    }

    /// Binds `record`.
    pub(super) fn open_record(&self, production: ProductionId) -> TokenStream {
        let record = &self.plan.layout.records[production];
        let size = number(record.size);
        if record.elided.is_empty() && !self.plan.layout.linked {
            quote!(let record = tree.record::<#size>(node);)
        } else {
            quote!()
        }
    }

    /// The id of the nonterminal or group at an occurrence.
    pub(super) fn node_at(&self, production: ProductionId, at: usize) -> TokenStream {
        match (at > 0).then(|| self.plan.layout.operand(Site { production, at })) {
            Some(Operand::Computed(local)) => {
                let getter = super::names::getter(AttributeId::new(local));
                quote!((*self.#getter(node, ())? as u32))
            }
            Some(Operand::Node(offset)) if self.plan.layout.linked => {
                let at = number(at);
                let offset = number(offset);
                quote!(tree.operand(node, #at, #offset))
            }
            Some(Operand::Node(offset)) => {
                let offset = number(offset);
                quote!(record[#offset])
            }
            _ => quote!(node),
        }
    }

    /// The value of something that is not an attribute.
    pub(super) fn built_in(&self, production: ProductionId, source: Source) -> TokenStream {
        match source {
            Source::Text(at) => self.text_at(production, at, &quote!(lasting_text)),
            Source::Span(at) => self.span_at(production, at),
            Source::Line(at) | Source::Column(at) => {
                let span = self.span_at(production, at);
                let part = if source == Source::Line(at) { quote!(line) } else { quote!(column) };
                quote!(tree.position(#span).#part)
            }
            Source::File(at) => {
                let span = self.span_at(production, at);
                quote!(tree.file(#span))
            }
            Source::Node(at) => self.reference(self.node_at(production, at)),
            Source::Root => self.reference(quote!(tree.root)),
            Source::Zero => quote!(0),
            Source::Slot(_) | Source::Copy(_) | Source::Argument(_) => unreachable!("not built in"),
        }
    }

    fn reference(&self, node: TokenStream) -> TokenStream {
        match self.is_tracked() {
            true => quote!(rt::Ref::__new(tree.reference(#node))),
            false => quote!(rt::Ref::__new(#node)),
        }
    }

    /// Whether the evaluator notes who read what, so that it can follow edits.
    pub(super) fn is_tracked(&self) -> bool {
        self.demand.is_some_and(|demand| demand.is_tracked)
    }

    /// The text of a token, borrowed from the tree, if the rule that reads it cannot keep it.
    /// A computed token's own text then need not be made to last as long as the input.
    pub(super) fn brief_text(
        &self,
        production: ProductionId,
        rule: &Rule,
        source: Source,
    ) -> Option<TokenStream> {
        let Source::Text(at) = source else { return None };
        let equation = self.grammar.equation(rule).filter(|equation| !equation.is_remote())?;
        let others = equation.inputs.iter().map(|input| &input.ty).filter(|&ty| *ty != Ty::Text);
        let can_keep = others.chain([&equation.result]).any(|ty| self.borrows_input(ty));
        (!can_keep).then(|| self.text_at(production, at, &quote!(brief_text)))
    }

    fn borrows_input(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Declared(id) => {
                let declaration = &self.grammar.declarations[*id];
                mentions_source(declaration.ty.to_token_stream())
                    || declaration
                        .parameters
                        .iter()
                        .any(|&id| self.borrows_input(&Ty::Declared(id)))
            }
            Ty::Text | Ty::Built(_) => true,
            Ty::List(item) | Ty::Option(item) => self.borrows_input(item),
            Ty::Tuple(parts) => parts.iter().any(|part| self.borrows_input(part)),
            Ty::Unit | Ty::Index | Ty::Span | Ty::Fact | Ty::Node(_) => false,
        }
    }

    /// `method` is how the text of a token is borrowed.
    fn text_at(&self, production: ProductionId, at: usize, method: &TokenStream) -> TokenStream {
        match self.token_at(production, at) {
            Some(token) => quote!(tree.#method(#token.text)),
            None => {
                let node = self.node_at(production, at);
                quote!(tree.text(#node))
            }
        }
    }

    fn span_at(&self, production: ProductionId, at: usize) -> TokenStream {
        match self.token_at(production, at) {
            Some(token) => quote!(#token.span),
            None => {
                let node = self.node_at(production, at);
                quote!(tree.span(#node))
            }
        }
    }

    /// The token at an occurrence, if it is one.
    pub(super) fn token_at(&self, production: ProductionId, at: usize) -> Option<TokenStream> {
        match (at > 0).then(|| self.plan.layout.operand(Site { production, at }))? {
            Operand::Token(start, end) => {
                let ends = super::numbers([start, end]);
                let size = number(self.plan.layout.records[production].size);
                let earlier = (1..at)
                    .filter(|&at| self.grammar.symbol_at(Site { production, at }).is_token());
                let turn = number(earlier.count());
                Some(quote!(tree.token_at(node, #ends, #size, #turn)))
            }
            Operand::Literal(_) => {
                let id = number(production);
                let position = number(at);
                Some(quote!(tree.token(node, #id, #position).unwrap_or_default()))
            }
            _ => None,
        }
    }

    /// The value of a rule, given an expression for each of its reads.
    pub(super) fn action(
        &self,
        rule: &Rule,
        reads: &[TokenStream],
        caller: &Caller,
    ) -> TokenStream {
        match (rule.action, reads) {
            (Action::Call(equation), _) => self.call(equation, reads, caller),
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
                    equation.map(|id| self.call(id, reads, caller))
                };
                let first = call(declaration.value, &[]);
                let step = call(declaration.merge, &[quote!(merged), quote!(item)]);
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
    pub(super) fn failure_span(&self, production: ProductionId, rule: &Rule) -> TokenStream {
        if let Role::Token(_, at) = self.grammar.attributes[rule.target.attribute].role {
            return self.built_in(production, Source::Span(at));
        }
        let members = self.grammar.productions[production].occurrences.len();
        match self
            .grammar
            .group_of(production)
            .map(|group| group.first_member())
            .filter(|&first| first < members)
        {
            Some(first) => {
                let from = self.built_in(production, Source::Span(first));
                let to = self.built_in(production, Source::Span(members - 1));
                quote!(#from.to(#to))
            }
            None => quote!(tree.span(node)),
        }
    }

    /// The value of an equation.
    pub(super) fn call(
        &self,
        id: EquationId,
        arguments: &[TokenStream],
        caller: &Caller,
    ) -> TokenStream {
        self.outcome(id, &self.invoke(id, arguments, caller), caller)
    }

    /// What an equation's function returns.
    pub(super) fn invoke(
        &self,
        id: EquationId,
        arguments: &[TokenStream],
        caller: &Caller,
    ) -> TokenStream {
        let sink = self.grammar.equations[id].reports.then_some(&caller.sink);
        let function = function(id);
        quote!(super::#function(#(#arguments,)* #sink))
    }

    /// The value in what an equation's function returned.
    pub(super) fn outcome(
        &self,
        id: EquationId,
        returned: &TokenStream,
        caller: &Caller,
    ) -> TokenStream {
        let Caller { span, findings, instance, keeps, .. } = caller;
        let equation = &self.grammar.equations[id];
        let returned = match instance {
            Some(instance) if equation.reports => quote! {{
                let mark = if #keeps { #findings.mark() } else { 0 };
                let returned = #returned;
                if #keeps { #findings.blame(mark, #instance); }
                returned
            }},
            _ => returned.clone(),
        };
        if !equation.fallible {
            return returned;
        }
        let instance = instance.as_ref().map_or(quote!(None), |own| quote!(Some((#own))));
        quote! {
            match #returned {
                Ok(value) => value,
                Err(failure) => { #findings.fail_in(#instance, #span, failure); return None; }
            }
        }
    }

    /// The value of an inherited attribute at the root: an input, or the declaration's own.
    pub(super) fn root_value(&self, attribute: AttributeId) -> TokenStream {
        match self.grammar.declaration(attribute).and_then(|declaration| declaration.value) {
            Some(equation) => self.call(equation, &[], &Caller::scheduled(quote!(tree.span(node)))),
            None => {
                let index =
                    number(self.grammar.inputs().iter().take_while(|&&id| id != attribute).count());
                quote!(inputs.#index)
            }
        }
    }

    /// The types through which the interface and the evaluator meet.
    pub(super) fn shared_types(&self) -> TokenStream {
        let tuple = |name: &str, attributes: Vec<AttributeId>| {
            let name = format_ident!("{name}");
            let types = attributes.iter().map(|&id| self.attribute_type(id));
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

    /// The type of what a memo holds. A computed child's is its id.
    pub(super) fn stored_type(&self, attribute: AttributeId) -> TokenStream {
        self.hidden_type(crate::plan::columns::stored(&self.grammar.attributes[attribute]))
    }

    pub(super) fn arguments_type(&self, attribute: AttributeId) -> TokenStream {
        self.tuple_type(self.grammar.parameters(attribute))
    }

    pub(super) fn tuple_type(&self, declarations: &[DeclarationId]) -> TokenStream {
        let types = declarations.iter().map(|&id| self.hidden_type(&Ty::Declared(id)));
        quote!((#(#types,)*))
    }

    /// The attributes of nonterminals that a declaration gives.
    pub(super) fn carriers(&self, declaration: DeclarationId) -> Vec<AttributeId> {
        let is_one = |&id: &AttributeId| {
            self.grammar.attributes[id].role == Role::Declared(declaration)
                && !self.grammar.is_hidden(id)
        };
        self.grammar.attributes.ids().filter(is_one).collect()
    }

    /// Whether an attribute's instances are told apart by arguments.
    pub(super) fn is_called(&self, attribute: AttributeId) -> bool {
        !self.grammar.parameters(attribute).is_empty()
    }
}
