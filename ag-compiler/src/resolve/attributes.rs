//! Declarations of attributes, and the code that stands in them.

use syn::parse_quote;

use super::appends::appends;
use super::names::Names;
use super::{Aspect, Mention, Resolver};
use crate::model::{Declaration, DeclarationId, EquationId, Flow, SymbolId, SymbolKind, Ty};
use crate::notation::syntax::{Attribute, Code, Token, Typed};

impl Resolver<'_> {
    pub(super) fn declare_attributes(&mut self) {
        for (layer, part) in self.parts.iter().enumerate() {
            part.rules.attributes.iter().for_each(|attribute| self.attribute(attribute, layer));
            part.rules.tokens.iter().for_each(|token| self.token_attributes(token, layer));
        }
    }

    pub(super) fn declare(&mut self, typed: &Typed, flow: Flow, layer: usize) -> DeclarationId {
        self.grammar.declarations.push(Declaration {
            name: typed.name.text.clone(),
            flow,
            lazy: false,
            circular: false,
            parameters: vec![],
            on: vec![],
            value: None,
            merge: None,
            layer,
            span: typed.name.span,
            serial: typed.serial,
            ty: typed.ty.clone(),
            may_lack_clone: false,
            docs: typed.docs.clone(),
        })
    }

    fn attribute(&mut self, attribute: &Attribute, layer: usize) {
        let name = &attribute.typed.name;
        let is_known = |known: &Declaration| known.name == name.text && known.value.is_some();
        let has_start = self.grammar.declarations.iter().any(|d| d.travels() && is_known(d));
        if let Some(problem) = misuse(attribute, has_start) {
            self.faults.error(name.span, problem);
        }
        let parameters = attribute
            .parameters
            .iter()
            .map(|parameter| self.declare(parameter, Flow::Local, layer))
            .collect();
        let mut id = self.declare(&attribute.typed, attribute.flow, layer);
        let value = attribute.value.as_ref().map(|code| self.detached(code, code, id, layer, 0));
        let merge = attribute.merge.as_ref().map(|code| {
            let function = &code.expr;
            let expr = if appends(function, &self.parts[layer].functions) {
                parse_quote!({
                    use __rt::{IsEmptyCollection as _, MayBeAnything as _};
                    let __first = __earlier;
                    let __second = __later;
                    if (&__first).__is_empty_collection() { __second } else { __rt::merge(__first, __second, #function) }
                })
            } else {
                parse_quote!(__rt::merge(__earlier, __later, #function))
            };
            let call = Code { expr, ..code.clone() };
            self.detached(&call, code, id, layer, 2)
        });
        let declaration = &mut self.grammar.declarations[id];
        declaration.lazy = attribute.lazy;
        declaration.circular = attribute.circular;
        declaration.parameters = parameters;
        declaration.value = value;
        declaration.merge = merge;

        let all = &self.grammar.declarations;
        let namesake = all.ids().take_while(|&other| other < id).find(|&other| {
            all[other].name == name.text
                && all[other].flow != Flow::Local
                && (all[other].travels() || all[id].travels())
        });
        match namesake {
            Some(other) if self.repeats(id, other) && value.is_none() => id = other,
            Some(other) => {
                let fault = self.faults.error(
                    name.span,
                    format!("`{}` is declared twice, in different ways", name.text),
                );
                fault.label(
                    all[other].span,
                    format!("first here{}", self.grammar.in_layer(all[other].layer, layer)),
                );
                fault.note("a `context`, `chain` or merged attribute passes through other nonterminals, so it has one type and one value");
                return;
            }
            None if all[id].travels() => {
                self.travelling.insert(name.text.clone(), id);
            }
            None => {}
        }
        for on in &attribute.on {
            match self.nonterminal(on) {
                Some(symbol) => self.attach(symbol, id, on.span, layer),
                None => {
                    self.misplaced.insert(name.text.clone());
                }
            }
        }
    }

    /// Whether a declaration says again what an earlier one that it can see has said.
    fn repeats(&self, id: DeclarationId, earlier: DeclarationId) -> bool {
        let new = &self.grammar.declarations[id];
        let old = &self.grammar.declarations[earlier];
        self.sees(new.layer, old.layer)
            && new.flow == old.flow
            && self.grammar.same_type(id, earlier)
    }

    fn attach(
        &mut self,
        symbol: SymbolId,
        id: DeclarationId,
        span: proc_macro2::Span,
        layer: usize,
    ) {
        let name = self.grammar.declarations[id].name.clone();
        match self.declared.get(&(symbol, name.clone())) {
            Some(&earlier)
                if self.grammar.declarations[earlier].layer != layer
                    && self.repeats(id, earlier) => {}
            Some(&earlier) => {
                let earlier = &self.grammar.declarations[earlier];
                let message = format!(
                    "`{}.{name}` is declared twice{}",
                    self.grammar.symbols[symbol].name,
                    self.grammar.between(earlier.layer, layer)
                );
                self.faults
                    .error(self.grammar.blame(layer, span.into()), message)
                    .label(earlier.span, "first here");
            }
            None => {
                self.declared.insert((symbol, name), id);
                self.grammar.declarations[id].on.push(symbol);
            }
        }
    }

    /// Code outside any production: a default, or a merge of two arguments.
    fn detached(
        &mut self,
        code: &Code,
        shown: &Code,
        id: DeclarationId,
        layer: usize,
        arguments: usize,
    ) -> EquationId {
        let mut names = Names::detached(layer);
        for (index, name) in ["__earlier", "__later"].into_iter().enumerate().take(arguments) {
            names.variables.push((name.into(), Mention::Argument(index), Ty::Declared(id)));
        }
        let (equation, _) = self.rewrite(code, &names, Ty::Declared(id));
        if self.grammar.equations[equation].is_remote() {
            self.faults.error(
                crate::fault::Place::of(&shown.tokens),
                "`->` can be used only in a production's body",
            );
        }
        equation
    }

    fn token_attributes(&mut self, token: &Token, layer: usize) {
        let symbol = self.symbols[&token.name.text];
        let mut names = Names::detached(layer);
        names.variables.push(("text".into(), Mention::Of(0, Aspect::Text), Ty::Text));
        names.variables.push(("span".into(), Mention::Of(0, Aspect::Span), Ty::Span));
        for (typed, code) in &token.attributes {
            let id = self.declare(typed, Flow::Local, layer);
            let (equation, mentions) = self.rewrite(code, &names, Ty::Declared(id));
            self.grammar.declarations[id].value = Some(equation);
            self.token_mentions.insert(id, mentions);
            self.attach(symbol, id, typed.name.span, layer);
            if let SymbolKind::Pattern(_, attributes) = &mut self.grammar.symbols[symbol].kind {
                attributes.push(id);
            }
        }
    }
}

/// A combination of words that means nothing. With `has_start`, an earlier declaration has the value.
fn misuse(attribute: &Attribute, has_start: bool) -> Option<&'static str> {
    let Attribute { flow, parameters, value, merge, circular, .. } = attribute;
    let threaded_or_collected = matches!(flow, Flow::Chain { .. } | Flow::Collected);
    Some(match () {
        _ if merge.is_some() && *flow != Flow::Synthesized => {
            "only a `syn` attribute can be merged"
        }
        _ if !parameters.is_empty() && (threaded_or_collected || merge.is_some()) => {
            "a chained, collected or merged attribute cannot have parameters"
        }
        _ if *circular && value.is_none() && !has_start && *flow != Flow::Collected => {
            "a circular attribute needs a value to start from: add `= value`"
        }
        _ => return None,
    })
}
