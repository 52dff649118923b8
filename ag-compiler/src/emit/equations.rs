//! Each equation as one plain function, and the types that they take.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::emitter::Emitter;
use super::names::function;
use crate::model::fetch::{RETURNED, fetched};
use crate::model::{
    DeclarationId, Equation, EquationId, Passing, Placeholder, SymbolId, Ty, Usage, Use,
};
use crate::notation::escape::identifier;
use crate::plan::laziness::Thunk;

impl Emitter<'_> {
    pub(super) fn equations(&self) -> TokenStream {
        let grammar = self.grammar;
        let own = grammar.equations.iter_enumerated().filter(|(_, e)| !self.is_foreign(e.layer));
        let mut items = self.aliases();
        items.extend(own.map(|(id, equation)| self.equation(id, equation)));
        items
    }

    /// A type as the user's module spells it. A base's may have names that only the base knows.
    pub(super) fn user_type(&self, ty: &Ty) -> TokenStream {
        let declared = |id: DeclarationId| {
            let declaration = &self.grammar.declarations[id];
            let alias = format_ident!("__Type{id}");
            let written = declaration.ty.to_token_stream();
            match self.is_foreign(declaration.layer) {
                false => written,
                true if super::tokens::mentions_source(written) => quote!(#alias<'src>),
                true => quote!(#alias<'static>),
            }
        };
        self.spell_type(ty, &declared, &quote!())
    }

    /// A type as the hidden module spells it.
    pub(super) fn hidden_type(&self, ty: &Ty) -> TokenStream {
        let alias = |id| {
            let name = format_ident!("__Type{id}");
            quote!(super::#name<'src>)
        };
        self.spell_type(ty, &alias, &quote!(super::))
    }

    fn spell_type(
        &self,
        ty: &Ty,
        declared: &dyn Fn(DeclarationId) -> TokenStream,
        module: &TokenStream,
    ) -> TokenStream {
        let inner = |ty| self.spell_type(ty, declared, module);
        match ty {
            Ty::Declared(id) => declared(*id),
            Ty::Unit => quote!(()),
            Ty::Built(symbol) => {
                let name = self.symbol_name(*symbol);
                quote!(#module build::#name<'src>)
            }
            Ty::Index => quote!(::core::primitive::usize),
            Ty::Text => quote!(&'src ::core::primitive::str),
            Ty::Span => quote!(__rt::Span),
            Ty::Fact => quote!(__rt::Fact),
            Ty::Node(symbol) => {
                let name = self.symbol_name(*symbol);
                quote!(#module node::#name)
            }
            Ty::List(item) => {
                let item = inner(item);
                quote!(::std::vec::Vec<#item>)
            }
            Ty::Tuple(parts) => {
                let parts = parts.iter().map(inner);
                quote!((#(#parts),*))
            }
            Ty::Option(item) => {
                let item = inner(item);
                quote!(::core::option::Option<#item>)
            }
        }
    }

    pub(super) fn symbol_name(&self, symbol: SymbolId) -> Ident {
        identifier(&self.grammar.symbols[symbol].name, Span::call_site())
    }

    fn equation(&self, id: EquationId, equation: &Equation) -> TokenStream {
        // The aliases keep a fault in a type from being reported at every equation.
        let alias = |id| {
            let name = format_ident!("__Type{id}");
            quote!(#name<'src>)
        };
        let is_lazy = self.plan.reads_lazily[id];
        let spell = |ty| self.spell_type(ty, &alias, &quote!());
        let mut parameters = vec![];
        let mut borrows = vec![];
        let thunk =
            |index| if self.plan.reads_lazily[id] { Thunk::of(equation, index) } else { None };
        let thunks: Vec<_> = (0..equation.inputs.len()).map(thunk).collect();
        for (index, input) in equation.inputs.iter().enumerate() {
            let variable = |prefix| variable(prefix, index, &equation.uses);
            let value = variable("__value");
            let reference = variable("__ref");
            let ty = spell(&input.ty);
            if thunks[index] == Some(Thunk::Once) {
                parameters.push(
                    quote!(#value: impl ::core::ops::FnOnce() -> ::core::option::Option<#ty>),
                );
            } else if let Some(thunk) = thunks[index] {
                let taken = if let Thunk::Call(id) = thunk {
                    &self.grammar.declarations[id].parameters[..]
                } else {
                    &[]
                };
                let taken = taken.iter().map(|&id| alias(id));
                parameters
                    .push(quote!(#reference: &impl ::core::ops::Fn(#(#taken),*) -> ::core::option::Option<&'__read #ty>));
            } else if input.passing == Passing::Borrowed {
                parameters.push(quote!(#reference: &#ty));
            } else {
                parameters.push(quote!(#value: #ty));
                borrows.push(quote!(let #reference = &#value;));
            }
        }
        if equation.is_remote() {
            parameters.push(quote!(__reader: &'__read impl __grammar::Reader<'src>));
        }
        let borrow = self.plan.reads_lazily[id].then(|| quote!(: '__read, '__read));
        if equation.reports {
            parameters.push(quote!(__sink_of_diagnostics: &__rt::Findings));
        }
        let name = function(id);
        let ty = spell(&equation.result);
        let shared = self.shared();
        let code = fill(equation.code.clone(), &equation.uses, &thunks, is_lazy);
        // Spelled as the user did, so that rustc points at the declaration, or at a tuple's left side.
        let declared = match &equation.result {
            Ty::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.user_type(part));
                quote_spanned!(equation.place.first=> (#(#parts),*))
            }
            result => self.user_type(result),
        };
        let computed = match &equation.result {
            _ if code.is_empty() => {
                quote!(let __result = __rt::never();)
            }
            Ty::Unit => quote!(if true { #code; } let __result = ();),
            // With a second way to a value, what follows is not unreachable code.
            _ if may_diverge(equation.code.clone()) => {
                quote!(let __result: #declared = if true { (#code) } else { __rt::never() };)
            }
            _ => quote!(let __result: #declared = #code;),
        };
        let (ty, result) = match equation.fallible {
            true => (
                quote!(::core::result::Result<#ty, __rt::Failure>),
                quote!(::core::result::Result::Ok(__result)),
            ),
            false if is_lazy => (quote!(__rt::Attempt<#ty>), quote!(__rt::done(__result))),
            false => (ty, quote!(__result)),
        };
        // An equation may never be called, as a default may not. What it uses is still not dead code.
        let is_generic = equation.is_remote() || thunks.iter().any(Option::is_some);
        let root = (!is_generic).then(|| quote!(const _: () = { let _ = #name; };));
        quote! {
            #root
            #[allow(clippy::all, clippy::pedantic, clippy::nursery)]
            #[inline]
            #shared fn #name<'src #borrow>(#(#parameters),*) -> #ty { #(#borrows)* #computed #result }
        }
    }
}

/// Whether code has a `return`, a `loop`, or a call of a function or a macro that may never end.
fn may_diverge(code: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let is = |at: usize, c| matches!(tokens.get(at), Some(TokenTree::Punct(p)) if p.as_char() == c);
    tokens.iter().enumerate().any(|(at, token)| match token {
        TokenTree::Group(group) => may_diverge(group.stream()),
        TokenTree::Ident(word) if word == "return" || word == "loop" => true,
        TokenTree::Ident(word) if is(at + 1, '!') => word != "format" && word != "vec",
        TokenTree::Ident(word) => {
            let has_arguments = matches!(tokens.get(at + 1),
                Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
            let is_function = word.to_string().starts_with(char::is_lowercase);
            has_arguments && is_function && !is(at.wrapping_sub(1), '.')
        }
        _ => false,
    })
}

/// Puts each read in the place of its placeholder.
fn fill(code: TokenStream, uses: &[Use], thunks: &[Option<Thunk>], is_lazy: bool) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Group(group) => {
            let mut filled =
                Group::new(group.delimiter(), fill(group.stream(), uses, thunks, is_lazy));
            filled.set_span(group.span());
            TokenTree::from(filled).into()
        }
        TokenTree::Ident(ident) if ident == RETURNED => {
            if is_lazy {
                quote!(__rt::done)
            } else {
                quote!()
            }
        }
        TokenTree::Ident(ident) => Placeholder::recognise(&ident)
            .and_then(|Placeholder(index)| uses.get(index))
            .map_or_else(
                || TokenTree::from(ident).into(),
                |one| read(one, uses, thunks[one.input]),
            ),
        other => TokenStream::from(other),
    };
    code.into_iter().map(replace).collect()
}

/// The variable for an input. It has the hygiene of the user's tokens, which may be a macro's.
fn variable(prefix: &str, input: usize, uses: &[Use]) -> Ident {
    let first = uses.iter().find(|read| read.input == input);
    Ident::new(
        &format!("{prefix}{input}"),
        first.map_or_else(Span::call_site, |read| read.place.last),
    )
}

/// A read whose first and last tokens are at the user's, so that rustc underlines all of it.
fn read(read: &Use, all: &[Use], thunk: Option<Thunk>) -> TokenStream {
    let first = read.place.first;
    let last = read.place.last;
    let variable = |prefix| {
        let mut name = variable(prefix, read.input, all);
        name.set_span(name.span().located_at(last));
        name
    };
    // As a field of a tuple, a value of the wrong type is not blamed on how it was fetched.
    let owned = |value: TokenStream| {
        let tuple = quote_spanned!(first=> (#value,));
        quote_spanned!(last=> #tuple.0)
    };
    let value = variable("__value");
    let reference = variable("__ref");
    let reference = match thunk {
        Some(Thunk::Borrow) => fetched(quote_spanned!(last=> #reference()), read.is_enclosed, last),
        _ => reference.into_token_stream(),
    };
    match (read.usage, thunk) {
        (Usage::Move, None) => owned(value.into_token_stream()),
        (Usage::Move, Some(Thunk::Once)) => {
            owned(fetched(quote_spanned!(last=> #value()), read.is_enclosed, last))
        }
        (Usage::Move | Usage::Clone, _) => {
            owned(quote_spanned!(first=> ::core::clone::Clone::clone(#reference)))
        }
        (Usage::Borrow | Usage::Call, _) => quote_spanned!(first=> (*#reference)),
    }
}
