//! The entry through which a workspace runs a statement for an editor. Nothing of it is remembered.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::emit::actions::Caller;
use crate::emit::number;
use crate::model::{Action, EditorRule, Origin, ProductionId, Rule, Slot};

impl Writer<'_> {
    /// The function `statement`, which takes an index into `Spec::STATEMENTS`.
    pub(super) fn editor_statements(&self) -> Option<TokenStream> {
        let rules = &self.emitter.grammar.editor_rules;
        let arms = rules.iter().enumerate().map(|(index, rule)| {
            let index = number(index);
            let check = number(rule.check);
            let fact = self.fact(rule);
            quote!(#index => self.engine.guard(self, (#check, node), || Some(#fact)),)
        });
        (!rules.is_empty()).then(|| {
            quote! {
                impl<'src> Store<'src> {
                    fn statement(&self, index: usize, node: u32) -> Option<rt::Fact> {
                        let (tree, target) = (&self.forest, node);
                        self.engine.ask_tolerantly(self, || match index { #(#arms)* _ => None })
                    }
                }
            }
        })
    }

    fn fact(&self, own: &EditorRule) -> TokenStream {
        let rule = Rule {
            target: Slot { at: 0, attribute: own.check },
            reads: own.reads.clone(),
            action: Action::Call(own.equation),
            origin: Origin::Written,
            place: self.emitter.grammar.equations[own.equation].place,
        };
        let production = ProductionId::new(own.statement.production);
        let caller = Caller::on_demand(quote!(tree.span(node)), quote!(true));
        self.call_lazily(production, &rule, own.equation, &caller)
    }
}
