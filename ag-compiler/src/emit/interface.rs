//! The functions and types that a user calls.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::emitter::Emitter;
use super::tokens::mentions_source;
use super::{number, quiet};
use crate::model::{Attribute, AttributeId, Role, SymbolKind};
use crate::notation::ParserKind;
use crate::notation::escape::identifier;

/// The fields of `Output` or `Input`.
struct Fields {
    names: Vec<Ident>,
    declared: TokenStream,
    /// `<'src>`, if a field needs it.
    generics: TokenStream,
    /// For `Debug`, the calls of `field`.
    shown: TokenStream,
    /// For `Clone`, the fields of the copy.
    cloned: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn interface(&self) -> TokenStream {
        let output = self.fields(&self.grammar.outputs());
        let input = self.fields(&self.grammar.inputs());
        let mut items = vec![self.evaluating(&output, &input), self.language(&input)];
        items.extend(self.has_parser().then(|| self.parsing()));
        items.extend([tree(), self.typed_tree(), self.output(&output), self.annotated(&output)]);
        if !input.names.is_empty() {
            let Fields { declared, generics, .. } = &input;
            let debug = debug("Input", &input);
            let clone = clone("Input", &input, &quote!());
            let quiet = quiet();
            items.push(quote! {
                /// The values that the start symbol inherits from the caller.
                #quiet
                pub struct Input #generics { #declared }
                #clone
                #debug
            });
        }
        items.into_iter().collect()
    }

    fn fields(&self, attributes: &[AttributeId]) -> Fields {
        let mut fields = Fields {
            names: Vec::new(),
            declared: quote!(),
            generics: quote!(),
            shown: quote!(),
            cloned: quote!(),
        };
        for attribute in attributes.iter().map(|&id| &self.grammar.attributes[id]) {
            let Role::Declared(id) = attribute.role else { continue };
            let text = &attribute.name;
            let name = identifier(&attribute.name, Span::call_site());
            let docs = self.docs(id);
            let ty = self.user_type(&attribute.ty);
            let type_name = self.grammar.type_text(id);
            if mentions_source(ty.clone()) {
                fields.generics = quote!(<'src>);
            }
            fields.declared.extend(quote!(#docs pub #name: #ty,));
            fields
                .shown
                .extend(quote!(.field(#text, &__rt::show!(DebugFirst, &self.#name, #type_name))));
            let alias = format_ident!("__Type{id}");
            fields
                .cloned
                .extend(quote!(#name: <#alias<'_> as ::core::clone::Clone>::clone(&self.#name),));
            fields.names.push(name);
        }
        fields
    }

    fn has_parser(&self) -> bool {
        self.grammar.parser != ParserKind::None
    }

    fn parsing(&self) -> TokenStream {
        let quiet = quiet();
        let recovers =
            self.grammar.symbols.iter().any(|symbol| matches!(symbol.kind, SymbolKind::Error));
        let recovering = recovers.then(|| quote! {
            /// The tree, if the `%error` productions allow one, and the syntax errors.
            #quiet #[inline]
            pub fn parse_recovering(text: &::core::primitive::str) -> (::core::option::Option<Tree<'_>>, ::std::vec::Vec<__rt::Diagnostic>) {
                let __parsed = __grammar::PARSER.parse_recovering(text);
                (__parsed.0.map(|__tree| Tree { tree: __tree }), __parsed.1)
            }
        });
        quote! {
            /// The parse tree of a text, or its first syntax error.
            #quiet #[inline]
            pub fn parse(text: &::core::primitive::str) -> ::core::result::Result<Tree<'_>, __rt::Error> {
                __grammar::parse(text).map_or_else(|| __grammar::PARSER.parse(text), ::core::result::Result::Ok).map(|__tree| Tree { tree: __tree })
            }
            #recovering
        }
    }

    fn evaluating(&self, output: &Fields, input: &Fields) -> TokenStream {
        let names = &input.names;
        let generics = &output.generics;
        let input_generics = &input.generics;
        let (suffix, parameter, argument) = match names.is_empty() {
            true => ("", quote!(), quote!()),
            false => ("_with", quote!(input: Input #input_generics), quote!(input)),
        };
        let [run, evaluate, annotate] =
            ["run", "evaluate", "annotate"].map(|name| format_ident!("{name}{suffix}"));
        let quiet = quiet();
        // If no result can borrow it, the text of computed tokens need last only as long as the call.
        let lend = match generics.is_empty() && input_generics.is_empty() {
            true => {
                quote!(let __texts = __rt::Texts::default(); let __tree = &__texts.lend_to(&tree.tree);)
            }
            false => quote!(let __tree = &tree.tree;),
        };
        let is_of_token = |attribute: &Attribute| matches!(attribute.role, Role::Token(..));
        let refuse = self.grammar.attributes.iter().any(is_of_token);
        let refuse = refuse.then(|| quote!(__rt::refuse_missing(&tree.tree)?;));
        let run = self.has_parser().then(|| quote! {
            /// Parses and evaluates a text, by the fastest way. It fails if any `error!` fires.
            #quiet #[inline]
            pub fn #run<'src>(text: &'src ::core::primitive::str, #parameter) -> ::core::result::Result<Output #generics, __rt::Error> {
                match __grammar::run(text) {
                    ::core::option::Option::Some(__done) => ::core::result::Result::Ok(__output(__done.0, __rt::accept(__done.1)?)),
                    ::core::option::Option::None => self::#evaluate(&self::parse(text)?, #argument),
                }
            }
        });
        quote! {
            #run

            // Whichever functions the user calls, what the equations use is not dead code.
            const _: () = { let _ = (self::#evaluate, self::#annotate, self::__language); };

            /// The results at the root of a tree. It fails if any `error!` fires.
            #quiet #[inline]
            pub fn #evaluate<'src>(tree: &Tree<'src>, #parameter) -> ::core::result::Result<Output #generics, __rt::Error> {
                #refuse
                #lend
                let (__store, __findings, __results) = __grammar::evaluate::<false>(__tree, (#(input.#names,)*));
                let (__results, __diagnostics): (_, ::std::vec::Vec<__rt::Diagnostic>) = __findings.conclude(&__store, __results)?;
                ::core::result::Result::Ok(__output(__results, __rt::accept(__diagnostics)?))
            }

            /// A tree with all its values. It fails only at a `?`, so a wrong program can be looked at.
            #quiet #[inline]
            pub fn #annotate<'src>(tree: &Tree<'src>, #parameter) -> ::core::result::Result<Annotated<'src>, __rt::Error> {
                #refuse
                let (__store, __findings, __results) = __grammar::evaluate::<true>(&tree.tree, (#(input.#names,)*));
                let (__results, __diagnostics): (_, ::std::vec::Vec<__rt::Diagnostic>) = __findings.conclude(&__store, __results)?;
                let __output = __output(__results, __rt::warnings(&__diagnostics));
                ::core::result::Result::Ok(Annotated { store: __store, output: __output, diagnostics: __diagnostics })
            }
        }
    }

    fn output(&self, output: &Fields) -> TokenStream {
        let Fields { names, declared, generics, .. } = output;
        let indexes = (0..names.len()).map(number);
        let debug = debug("Output", output);
        let warnings = quote!(__warnings: ::core::clone::Clone::clone(&self.__warnings));
        let clone = clone("Output", output, &warnings);
        let quiet = quiet();
        quote! {
            /// The results at the root.
            #quiet
            pub struct Output #generics { #declared __warnings: ::std::vec::Vec<__rt::Diagnostic> }

            #clone

            #quiet
            impl #generics Output #generics {
                /// The warnings of the evaluation, in source order.
                #[inline]
                pub fn warnings(&self) -> &[__rt::Diagnostic] { &self.__warnings }
            }

            #debug

            #quiet #[inline]
            fn __output<'src>(__results: __grammar::Results<'src>, __warnings: ::std::vec::Vec<__rt::Diagnostic>) -> Output #generics {
                Output { #(#names: __results.#indexes,)* __warnings }
            }
        }
    }

    /// The ways from a `Tree` to its typed nodes.
    fn typed_tree(&self) -> TokenStream {
        let start = self.symbol_name(self.grammar.start);
        let quiet = quiet();
        let typed = self.typed_module();
        quote! {
            #quiet
            impl<'src> Tree<'src> {
                /// The root, as a typed node.
                #[inline]
                pub fn typed_root(&self) -> node::#typed::TreeNode<'_, 'src, node::#start> {
                    node::#typed::Node { store: self, node: self.tree.root(), symbol: ::core::marker::PhantomData }
                }

                /// A typed node, if this one is of this tree and of the symbol `N`, such as `node::E`.
                pub fn cast<'a, N: __rt::NodeType>(&'a self, node: __rt::Node<'a, 'src>) -> ::core::option::Option<node::#typed::TreeNode<'a, 'src, N>> {
                    let __typed = node::#typed::Node { store: self, node, symbol: ::core::marker::PhantomData };
                    node.__is(&self.tree, N::NAME).then_some(__typed)
                }

                /// The nodes of the symbol `N`, such as `node::E`, in pre-order.
                pub fn nodes<N: __rt::NodeType>(&self) -> impl ::core::iter::Iterator<Item = node::#typed::TreeNode<'_, 'src, N>> {
                    self.tree.root().descendants().filter_map(move |__node| self.cast(__node))
                }
            }
        }
    }

    fn annotated(&self, output: &Fields) -> TokenStream {
        let generics = &output.generics;
        let start = self.symbol_name(self.grammar.start);
        let quiet = quiet();
        let typed = self.typed_module();
        let formats = formats(&quote!(Annotated), &quote!(self.view()));
        let late = self
            .grammar
            .declarations
            .iter()
            .any(|declaration| declaration.is_optional())
            .then(|| {
                let found = self.demand.map_or(quote!(::std::vec::Vec::new()), |_| {
                    quote!(self.store.engine.late_diagnostics(&self.store))
                });
                quote! {
                    /// What was reported by the lazy and parameterised attributes that were first asked for afterwards.
                    pub fn late_diagnostics(&self) -> ::std::vec::Vec<__rt::Diagnostic> { #found }
                }
            });
        quote! {
            /// A parse tree with the value of every attribute. `Display` draws it.
            #quiet
            pub struct Annotated<'src> {
                store: __grammar::Store<'src>,
                output: Output #generics,
                diagnostics: ::std::vec::Vec<__rt::Diagnostic>,
            }

            #quiet
            impl<'src> Annotated<'src> {
                /// The results at the root.
                #[inline]
                pub fn output(&self) -> &Output #generics { &self.output }

                /// The errors and warnings of the evaluation, in source order.
                #[inline]
                pub fn diagnostics(&self) -> &[__rt::Diagnostic] { &self.diagnostics }

                #late

                /// All the ways to show it, with their options.
                #[inline]
                pub fn view(&self) -> __rt::View<'_, 'src> { __rt::View::__new(&self.store, &self.diagnostics) }

                __rt::view_methods!();

                /// The root, with its attributes.
                #[inline]
                pub fn root(&self) -> node::#typed::Node<'_, 'src, node::#start> {
                    self.get(__rt::Ref::__new(self.store.tree.__records.root))
                }

                /// The node that a reference names. The reference must come from this tree.
                pub fn get<N: __rt::NodeType>(&self, reference: __rt::Ref<N>) -> node::#typed::Node<'_, 'src, __rt::Ref<N>> {
                    let __node = __rt::Node::__named(&self.store, N::NAME, reference.__id());
                    node::#typed::Node { store: &self.store, node: __node, symbol: ::core::marker::PhantomData }
                }

                /// A node with its attributes, if it is of this tree and of the symbol `N`, such as `node::E`.
                pub fn cast<'a, N: __rt::NodeType>(&'a self, node: __rt::Node<'a, 'src>) -> ::core::option::Option<node::#typed::Node<'a, 'src, N>> {
                    let __typed = node::#typed::Node { store: &self.store, node: node.__within(&self.store), symbol: ::core::marker::PhantomData };
                    node.__is(&self.store.tree, N::NAME).then_some(__typed)
                }

                /// The token that has the byte at an offset, or between two tokens the lowest node above both.
                #[inline]
                pub fn node_at(&self, offset: ::core::primitive::usize) -> ::core::option::Option<__rt::Node<'_, 'src>> {
                    self.root().__node_at(offset)
                }

                /// The comments and blanks after the line of the last token.
                #[inline]
                pub fn end_trivia(&self) -> ::std::vec::Vec<__rt::Trivia<'src>> { self.root().__end_trivia() }

                /// The nodes of the symbol `N`, such as `node::E`, in pre-order. Of a node that was
                /// copied into a computed child, they have only the copy.
                pub fn nodes<N: __rt::NodeType>(&self) -> impl ::core::iter::Iterator<Item = node::#typed::Node<'_, 'src, N>> {
                    self.root().descendants().filter(|__node| !__node.is_original()).filter_map(move |__node| self.cast(__node))
                }
            }

            #formats
        }
    }

    /// The function that makes an `Input` of what `agc --set` gives. Being inline, it is compiled
    /// only into a program that calls `__language`.
    fn input_from_settings(&self, Fields { generics, .. }: &Fields) -> TokenStream {
        let fields = self.grammar.inputs().into_iter().filter_map(|id| {
            let attribute = &self.grammar.attributes[id];
            let Role::Declared(declaration) = attribute.role else { return None };
            let text = &attribute.name;
            let name = identifier(text, Span::call_site());
            let alias = format_ident!("__Type{declaration}");
            let (kind, ty) = match mentions_source(self.user_type(&attribute.ty)) {
                true => (quote!(Borrowing), quote!(#alias<'src>)),
                false => (quote!(Owned), quote!(#alias<'static>)),
            };
            let type_name = self.grammar.type_text(declaration);
            Some(quote!(#name: __rt::setting!(#kind, #ty, __settings, #text, #type_name)?,))
        });
        quote! {
            #[inline]
            fn __input #generics(__settings: __rt::Settings) -> ::core::result::Result<Input #generics, ::std::string::String> {
                ::core::result::Result::Ok(Input { #(#fields)* })
            }
        }
    }

    /// The entry points with their types erased, for `agc`.
    fn language(&self, input: &Fields) -> TokenStream {
        let arms = self.grammar.outputs().into_iter().filter_map(|id| {
            let attribute = &self.grammar.attributes[id];
            let Role::Declared(declaration) = attribute.role else { return None };
            let name = identifier(&attribute.name, Span::call_site());
let type_name = self.grammar.type_text(declaration);
let id = number(id);
            Some(quote!(#id => __receiver(&[], &__rt::show!(DisplayFirst, &__output.#name, #type_name)),))
        });
        let names = &input.names;
        let (read_input, check) = match names.is_empty() {
            true => (quote!(), quote!(|_| ::core::result::Result::Ok(()))),
            false => (
                self.input_from_settings(input),
                quote!(|__settings| __input(__settings).map(|_| ())),
            ),
        };
        let given = (!names.is_empty()).then(|| quote!(__settings.accepted(__input)));
        let (run, new) = match given {
            None => (quote!(run), quote!(new)),
            Some(_) => (quote!(run_with), quote!(new_with)),
        };
        let bind = given.as_ref().map(|given| quote!(let __given = #given;));
        let entries = match self.has_parser() {
            false => {
                quote!(annotate: ::core::option::Option::None, run: ::core::option::Option::None,)
            }
            true => quote! {
                annotate: ::core::option::Option::Some(|__tree, __settings, __viewer| {
                    #bind
                    let (__store, __findings, _) = __grammar::evaluate::<true>(__tree, (#(__given.#names,)*));
                    __viewer(__rt::View::__new(&__store, &__findings.diagnostics(&__store)))
                }),
                run: ::core::option::Option::Some(|__text, __settings, __attribute, __receiver| {
                    let __output = self::#run(__text, #given)?;
                    match __attribute { #(#arms)* _ => {} }
                    ::core::result::Result::Ok(__output.__warnings)
                }),
            },
        };
        let repairing = self.has_parser().then(repairing);
        let workspace = match self.grammar.has_workspace {
            true => quote!(::core::option::Option::Some(|__settings| ::std::boxed::Box::new(
                __workspace::items::Workspace::#new(#given)
            ))),
            false => quote!(::core::option::Option::None),
        };
        let quiet = quiet();
        quote! {
            #[doc(hidden)] #quiet #[inline]
            pub fn __language() -> __rt::Language {
                #read_input
                __rt::Language { check_settings: #check, settings: __rt::Settings::NONE, schema: &__grammar::SCHEMA, parse: |__text| __grammar::PARSER.parse_recovering(__text), workspace: #workspace, #entries }
            }

            // Through a glob, which gives way to a user's item of the same name.
            pub use self::__samples::*;
            mod __samples {
                #repairing
                /// Checks the `expect:` comments in a text. Gives their number, or every failure.
                #quiet #[inline]
                pub fn check_sample(text: &::core::primitive::str) -> ::core::result::Result<::core::primitive::usize, super::__rt::Error> {
                    super::__rt::check_sample(&super::__language(), text)
                }
            }
        }
    }
}

fn repairing() -> TokenStream {
    let quiet = quiet();
    quote! {
        /// A tree for any text, and the syntax errors that were repaired to make it.
        #quiet #[inline]
        pub fn parse_repairing(text: &::core::primitive::str) -> (super::Tree<'_>, ::std::vec::Vec<super::__rt::Diagnostic>) {
            let (tree, errors) = match super::__grammar::parse(text) {
                ::core::option::Option::Some(tree) => (tree, ::std::vec::Vec::new()),
                ::core::option::Option::None => super::__grammar::PARSER.parse_repairing(text),
            };
            (super::Tree { tree }, errors)
        }
    }
}

fn tree() -> TokenStream {
    let formats = formats(&quote!(Tree), &quote!(self.tree));
    let quiet = quiet();
    quote! {
        /// A parse tree of this grammar. It is cheap to clone, and `Display` draws it.
        #quiet #[derive(::core::clone::Clone)]
        pub struct Tree<'src> { tree: __rt::Tree<'src> }

        impl<'src> ::core::ops::Deref for Tree<'src> {
            type Target = __rt::Tree<'src>;

            #[inline]
            fn deref(&self) -> &Self::Target { &self.tree }
        }

        #formats
    }
}

/// `Display` and `Debug` for a type that is drawn as `drawing` is.
fn formats(name: &TokenStream, drawing: &TokenStream) -> TokenStream {
    let method = quote! {
        #[inline]
        fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { ::core::fmt::Display::fmt(&#drawing, __f) }
    };
    quote!(impl ::core::fmt::Display for #name<'_> { #method } impl ::core::fmt::Debug for #name<'_> { #method })
}

/// `Clone`, through the aliases. If it were derived, a field that lacks it would be reported again.
fn clone(name: &str, Fields { generics, cloned, .. }: &Fields, more: &TokenStream) -> TokenStream {
    let ty = format_ident!("{name}");
    let quiet = quiet();
    quote! {
        #quiet
        impl #generics ::core::clone::Clone for #ty #generics {
            #[inline]
            fn clone(&self) -> Self { Self { #cloned #more } }
        }
    }
}

/// `Debug`, whatever traits the fields have.
fn debug(name: &str, Fields { generics, shown, .. }: &Fields) -> TokenStream {
    let ty = format_ident!("{name}");
    let quiet = quiet();
    quote! {
        #quiet
        impl #generics ::core::fmt::Debug for #ty #generics {
            #[inline]
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { __f.debug_struct(#name) #shown .finish() }
        }
    }
}
