//! What the `#[grammar]` macro puts in the place of a module, its faults included.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Item, Path, parse_quote};

use crate::bases::Base;
use crate::compile::{Compiled, compile_extension};
use crate::fault::{Fault, Faults, Place};
use crate::notation::Options;
use crate::{clashes, editor, emit, plan, relay, shadowed};

/// Who reads an expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// rustc, which gets the parser and the evaluator.
    Compiler,
    /// rust-analyzer, which gets the same interface, and the equations in a form that it can explain.
    Editor,
}

/// Expands `#[grammar(arguments)] item`.
///
/// The user's own items are always kept. A faulty spec gets compile errors at its own tokens, and
/// none in the code that uses the module.
pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand_extension(arguments, item, &[])
}

/// Goes on with an extension, once the macro beside a base has added that base's rules.
pub fn resume(audience: Audience, answer: TokenStream) -> TokenStream {
    match relay::answer(answer) {
        Ok((item, arguments, bases)) => expand_for(audience, arguments, item, &bases),
        Err(error) => error.into_compile_error(),
    }
}

/// The same as [`expand`], given some of the bases. It expands to a request for the next one, if any.
pub fn expand_extension(arguments: TokenStream, item: TokenStream, bases: &[Base]) -> TokenStream {
    expand_for(Audience::Compiler, arguments, item, bases)
}

/// The same as [`expand_extension`], for either audience.
pub fn expand_for(
    audience: Audience,
    arguments: TokenStream,
    item: TokenStream,
    bases: &[Base],
) -> TokenStream {
    let module = match syn::parse2::<Item>(item.clone()) {
        Ok(Item::Mod(module)) => module,
        other => return not_a_module(item, other.err()),
    };
    let options = Options::read(arguments.clone(), &mut Faults::default());
    let runtime = options.runtime.unwrap_or_else(|| parse_quote!(::attrgram));
    if let Some(next) = options.extends.get(bases.len()) {
        return relay::request(next, &runtime, &module, &arguments, bases);
    }
    let mut compiled = compile_extension(arguments, module, bases);
    let in_editor = audience == Audience::Editor;
    let mut stand_in = match &compiled.grammar {
        Some(grammar) if in_editor => {
            editor::stand_in(&compiled.module, compiled.blocks(), grammar)
        }
        _ => TokenStream::new(),
    };
    let mut preferred = TokenStream::new();
    // An editor needs the interface even while a declaration is half typed.
    if (compiled.has_interface || in_editor)
        && let Some(grammar) = &mut compiled.grammar
    {
        shadowed::redirect(&mut compiled.module, grammar, &mut stand_in);
        if !bases.is_empty() {
            preferred = clashes::prefer_own(&compiled.module, grammar);
        }
    }
    let refused = compiled.has_errors();
    let mut offer = compiled.base().map(|base| relay::offer(&compiled.module, &base));
    let added = if in_editor {
        offer = offer.map(editor::hide_internals);
        for_editor(&mut compiled, &runtime, &stand_in)
    } else {
        for_compiler(&compiled, &runtime)
    };
    let mut module = compiled.module;
    let aliases =
        (0..bases.len()).map(|index| emit::base_alias(&module.ident.unraw().to_string(), index));
    let aliases: Vec<_> = aliases.collect();
    let paths = &options.extends;
    if options.extensible {
        emit::share_types(&mut module);
    }
    if (refused || in_editor) && module.content.is_some() {
        // An import may serve only equations that were left out.
        module.attrs.push(parse_quote!(#[allow(unused_imports)]));
    }
    match &mut module.content {
        Some((_, items)) => items.push(Item::Verbatim(quote!(#added #preferred))),
        None => return quote!(#module #added),
    }
    // `agc new expr` writes `mod expr` in `expr.rs`.
    let allow = quote!(#[allow(clippy::module_inception)]);
    quote!(#(use #paths as #aliases;)* #allow #module #offer)
}

fn for_compiler(compiled: &Compiled, runtime: &Path) -> TokenStream {
    let errors = compiled.faults.iter().filter(|f| f.is_error).flat_map(errors);
    let warnings = compiled.faults.iter().filter(|fault| !fault.is_error).map(warning);
    let items = match &compiled.grammar {
        Some(grammar) if compiled.has_interface => {
            let checked = compiled.checked().map(|(_, analysis, front)| (analysis, front));
            emit::items(grammar, runtime, checked, &plan::plan(grammar, checked))
        }
        // rustc reports no missing name of a module that holds a `compile_error!`.
        _ => TokenStream::new(),
    };
    quote!(#items #(#errors)* #(#warnings)*)
}

/// It has no warnings, since rust-analyzer shows those only from `cargo check`.
fn for_editor(compiled: &mut Compiled, runtime: &Path, stand_in: &TokenStream) -> TokenStream {
    let items = compiled.grammar.as_mut().map(|grammar| {
        editor::empty_equations(grammar);
        editor::hide_internals(emit::items(grammar, runtime, None, &plan::plan(grammar, None)))
    });
    let errors = compiled.faults.iter().filter(|f| f.is_error).flat_map(errors);
    quote!(#stand_in #items #(#errors)*)
}

fn not_a_module(item: TokenStream, unreadable: Option<syn::Error>) -> TokenStream {
    let mut faults = Faults::default();
    match unreadable {
        Some(error) => faults.syntax(error),
        None => {
            let fault = faults.error(Span::call_site(), "`#[grammar]` goes on a module");
            fault.help("write `#[grammar] mod name { rules! { ... } }`");
        }
    }
    let errors = faults.0.iter().flat_map(errors);
    quote!(#item #(#errors)*)
}

/// A macro cannot attach labels to an error, so each step of a path is an error of its own.
fn errors(fault: &Fault) -> Vec<TokenStream> {
    let steps = if fault.is_path { &fault.labels[..] } else { &[] };
    let steps = steps.iter().map(|(place, text)| error_at(*place, text));
    std::iter::once(error_at(fault.place, &text(fault, !fault.is_path))).chain(steps).collect()
}

/// rustc underlines from the first token of the call to the last.
fn error_at(place: Place, text: &str) -> TokenStream {
    let mut call = quote_spanned!(place.first=> ::core::compile_error!);
    call.extend(quote_spanned!(place.last=> { #text }));
    call
}

/// Using something deprecated is the only way for a macro to warn on stable Rust.
fn warning(fault: &Fault) -> TokenStream {
    let note = text(fault, true);
    let name = Ident::new("WARNING", fault.place.first);
    quote! {
        const _: () = {
            #[deprecated(note = #note)]
            const #name: () = ();
            #name
        };
    }
}

fn text(fault: &Fault, with_labels: bool) -> String {
    let mut lines = vec![fault.message.clone()];
    if with_labels {
        for (place, label) in fault.labels.iter().filter(|(place, _)| place.has_position()) {
            lines.push(format!("line {}: {label}", place.line()));
        }
    }
    lines.extend(fault.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(fault.help.iter().map(|help| format!("help: {help}")));
    lines.join("\n")
}
