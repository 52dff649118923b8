//! The module `node`, and typed access to the attributes of an annotated tree.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::emitter::Emitter;
use super::{number, quiet};
use crate::model::{
    AttributeId, DeclarationId, Direction, Flow, Role, Site, Symbol, SymbolId, SymbolKind, Ty,
};
use crate::notation::escape::identifier;

impl Emitter<'_> {
    fn named_symbols(&self) -> impl Iterator<Item = SymbolId> {
        let is_named = |&id: &SymbolId| {
            matches!(
                self.grammar.symbols[id].kind,
                SymbolKind::Nonterminal | SymbolKind::Pattern(..)
            )
        };
        self.grammar.symbols.ids().filter(is_named)
    }

    pub(super) fn markers(&self) -> TokenStream {
        let marker = |id: SymbolId| {
            let name = self.symbol_name(id);
            let Symbol { name: text, layer, .. } = &self.grammar.symbols[id];
            if self.is_foreign(*layer) {
                // A base's equations take and give its types.
                let module = super::layers::layer_module(self.grammar, *layer);
                return (quote!(pub use super::#module::symbol::#name;), quote!());
            }
            (
                quote!(pub enum #name {}),
                quote!(impl rt::NodeType for symbol::#name { const NAME: &'static str = #text; }),
            )
        };
        let (types, impls): (TokenStream, TokenStream) = self.named_symbols().map(marker).unzip();
        quote!(pub mod symbol { #types } #impls)
    }

    /// The name of the module in `node` that has the typed nodes.
    pub(super) fn typed_module(&self) -> Ident {
        self.free_module("typed")
    }

    /// The name of a module in `node`, which gives way to a symbol's.
    pub(super) fn free_module(&self, wanted: &str) -> Ident {
        let mut name = String::from(wanted);
        while self.named_symbols().any(|id| self.grammar.symbols[id].name == name) {
            name.push('_');
        }
        Ident::new(&name, Span::call_site())
    }

    pub(super) fn nodes(&self) -> TokenStream {
        let typed = self.typed_module();
        let aliases = self.named_symbols().map(|id| {
            let name = self.symbol_name(id);
let symbol = &self.grammar.symbols[id];
            let summary = format!("A node of `{}`.\n", symbol.name);
let docs = &symbol.docs;
            quote!(#[doc = #summary] #(#docs)* pub type #name = super::__rt::Ref<super::__grammar::symbol::#name>;)
        });
        let accessors = self.all_accessors();
        let in_workspace = self.grammar.has_workspace.then(|| {
            quote! {
                /// A node of the symbol `N` in a `Workspace`, whose attributes may be absent.
                pub type WorkspaceNode<'a, 'src, N> = Node<'a, 'src, N, super::super::__workspace::Store<'src>>;
            }
        });
        let syntax = self.syntax();
        let quiet = quiet();
        quote! {
            /// A type for the nodes of each symbol.
            #quiet
            pub mod node {
                #(#aliases)*

                #syntax

                /// Nodes whose type tells their symbol.
                pub mod #typed {
                    use super::super::{__grammar, __rt};

                    /// In place of a symbol, for a token that has no name: a literal, a choice or `%error`.
                    pub enum Token {}

                    /// A node of the symbol `N` in a `Tree`, which has no attributes.
                    pub type TreeNode<'a, 'src, N> = Node<'a, 'src, N, super::super::Tree<'src>>;

                    #in_workspace

                    /// A node of the symbol `N`. Unless `Of` is given, it is of an `Annotated`, and has a
                    /// method for each of its attributes.
                    pub struct Node<'a, 'src, N, Of = __grammar::Store<'src>> {
                        pub(in super::super) store: &'a Of,
                        pub(in super::super) node: __rt::Node<'a, 'src>,
                        pub(in super::super) symbol: ::core::marker::PhantomData<N>,
                    }

                    impl<N, Of> ::core::clone::Clone for Node<'_, '_, N, Of> {
                        fn clone(&self) -> Self { *self }
                    }

                    impl<N, Of> ::core::marker::Copy for Node<'_, '_, N, Of> {}

                    impl<'a, 'src, N, Of> ::core::ops::Deref for Node<'a, 'src, N, Of> {
                        type Target = __rt::Node<'a, 'src>;

                        fn deref(&self) -> &Self::Target { &self.node }
                    }

                    impl<N, Of> ::core::fmt::Debug for Node<'_, '_, N, Of> {
                        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { ::core::fmt::Debug::fmt(&self.node, f) }
                    }
                }
            }
            #accessors
        }
    }

    /// The methods for the attributes of typed nodes.
    pub(super) fn all_accessors(&self) -> TokenStream {
        self.named_symbols().map(|id| self.accessors(id)).collect()
    }

    fn accessors(&self, id: SymbolId) -> TokenStream {
        let grammar = self.grammar;
        let symbol = &self.grammar.symbols[id];
        let mut methods = vec![];
        for &attribute in &symbol.attributes {
            let own = &grammar.attributes[attribute];
            let count = |name: &str| {
                symbol
                    .attributes
                    .iter()
                    .filter(|&&other| grammar.attributes[other].name == name)
                    .count()
            };
            let enters_chain = own.direction == Direction::Inherited && count(&own.name) > 1;
            let name = if enters_chain { format!("{}_in", own.name) } else { own.name.clone() };
            if let Role::Declared(declaration) = own.role
                && !(enters_chain && count(&name) > 0)
            {
                methods.push(match self.grammar.is_optional(attribute) {
                    true => self.question(&name, declaration, attribute),
                    false => self.accessor(&name, declaration, &self.stored(attribute)),
                });
            }
        }
        if let SymbolKind::Pattern(_, declarations) = &symbol.kind {
            methods.extend(
                declarations.iter().map(|&id| {
                    self.accessor(&grammar.declarations[id].name, id, &self.of_token(id))
                }),
            );
        }
        let name = self.symbol_name(id);
        let quiet = quiet();
        let typed = self.typed_module();
        let of = self.plan.is_tolerant.then(|| quote!(__workspace::Store<'src>));
        if methods.is_empty() {
            quote!()
        } else {
            // An attribute's type may bind a lifetime of its own, as `for<'a> fn(&'a str)` does.
            quote!(#quiet impl<'__tree, 'src> node::#typed::Node<'__tree, 'src, node::#name, #of> { #(#methods)* })
        }
    }

    fn accessor(&self, name: &str, declaration: DeclarationId, value: &TokenStream) -> TokenStream {
        let name = identifier(name, Span::call_site());
        let ty = self.user_type(&Ty::Declared(declaration));
        let docs = self.docs(declaration);
        if self.plan.is_tolerant {
            return quote!(#docs #[inline] pub fn #name(&self) -> ::core::option::Option<&'__tree #ty> { #value });
        }
        let missing = match self.grammar.declarations[declaration].flow {
            Flow::Local => {
                "a token has no attributes as a separator, in a choice or in an original"
            }
            _ => "only the copy of this node is attributed; see `Node::is_original`",
        };
        quote!(#docs #[inline] pub fn #name(&self) -> &'__tree #ty { #value.expect(#missing) })
    }

    /// The method for an attribute that is evaluated when it is asked for.
    fn question(
        &self,
        name: &str,
        declaration: DeclarationId,
        attribute: AttributeId,
    ) -> TokenStream {
        let parameters = &self.grammar.declarations[declaration].parameters;
        let named = |&id: &DeclarationId| {
            identifier(&self.grammar.declarations[id].name, Span::call_site())
        };
        let names: Vec<_> = parameters.iter().map(named).collect();
        let types = parameters.iter().map(|&id| self.user_type(&Ty::Declared(id)));
        let name = identifier(name, Span::call_site());
        let ty = self.user_type(&Ty::Declared(declaration));
        let docs = self.docs(declaration);
        let getter = super::names::getter(attribute);
        let (ask, result, failing) = match self.plan.is_tolerant {
            true => (quote!(ask_tolerantly), quote!(::core::option::Option<&'__tree #ty>), ""),
            false => (
                quote!(ask),
                quote!(::core::result::Result<&'__tree #ty, __rt::Error>),
                " That fails as an evaluation does.",
            ),
        };
        let body = match self.demand {
            Some(_) => {
                quote!(self.store.engine.#ask(self.store, || self.store.#getter(self.node.__id(), (#(#names,)*))))
            }
            None => quote!(::core::unreachable!()),
        };
        let remark = format!(" It is evaluated now, unless it has been already.{failing}");
        quote! {
            #docs
            ///
            #[doc = #remark]
            #[inline]
            pub fn #name(&self #(, #names: #types)*) -> #result { #body }
        }
    }

    /// The doc comment of a declaration, or one in its place.
    pub(super) fn docs(&self, declaration: DeclarationId) -> TokenStream {
        let declaration = &self.grammar.declarations[declaration];
        let docs = &declaration.docs;
        let summary = format!("The attribute `{}`.", declaration.name);
        if docs.is_empty() { quote!(#[doc = #summary]) } else { quote!(#(#docs)*) }
    }

    fn stored(&self, attribute: AttributeId) -> TokenStream {
        let column = self.plan.store.column(attribute);
        let tree =
            self.demand.map_or(quote!(self.store.tree.__records), |_| quote!(self.store.forest));
        let look_up = self.plan.store.look_up(attribute, &quote!(self.store));
        quote!(self.store.#column.get(&#tree, self.node.__id()) #look_up)
    }

    /// A token's value is a local of the production that holds it.
    fn of_token(&self, declaration: DeclarationId) -> TokenStream {
        let arms = self.grammar.attributes.iter_enumerated().filter_map(|(id, attribute)| {
            let (Role::Token(of, at), Direction::Local(production)) =
                (attribute.role, attribute.direction)
            else {
                return None;
            };
            let site = number(self.plan.layout.site(Site { production, at }) as usize);
            let value = self.stored(id);
            (of == declaration).then(|| quote!(#site => #value,))
        });
        quote!((match self.node.__site() { #(#arms)* _ => ::core::option::Option::None }))
    }
}
