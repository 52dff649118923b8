//! What the `#[grammar]` macro puts in the place of a module, its faults included.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Item, parse_quote};

use crate::compile::compile;
use crate::emit;
use crate::fault::{Fault, Faults, Place};

/// Expands `#[grammar(arguments)] item`.
///
/// The user's own items are always kept. A faulty spec gets compile errors at its own tokens, and
/// none in the code that uses the module.
pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let module = match syn::parse2::<Item>(item.clone()) {
        Ok(Item::Mod(module)) => module,
        other => return not_a_module(item, other.err()),
    };
    let compiled = compile(arguments, module);
    let errors = compiled.faults.iter().filter(|f| f.is_error).flat_map(errors);
    let warnings = compiled.faults.iter().filter(|fault| !fault.is_error).map(warning);
    let items = match &compiled.grammar {
        Some(grammar) if compiled.has_interface => {
            let runtime =
                compiled.options.runtime.clone().unwrap_or_else(|| parse_quote!(::attrgram));
            emit::items(
                grammar,
                &runtime,
                compiled.checked().map(|(_, analysis, front)| (analysis, front)),
            )
        }
        // rustc reports no missing name of a module that holds a `compile_error!`.
        _ => TokenStream::new(),
    };
    let added = quote!(#items #(#errors)* #(#warnings)*);
    let refused = compiled.has_errors();
    let mut module = compiled.module;
    if refused && module.content.is_some() {
        // An import may serve only equations that were left out.
        module.attrs.push(parse_quote!(#[allow(unused_imports)]));
    }
    match &mut module.content {
        Some((_, items)) => items.push(Item::Verbatim(added)),
        None => return quote!(#module #added),
    }
    module.into_token_stream()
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
    let steps = fault.labels.iter().filter(|_| fault.is_path);
    let steps = steps.map(|(place, text)| error_at(*place, text));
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
    let (note, name) = (text(fault, true), Ident::new("WARNING", fault.place.first));
    quote! {
        const _: () = {
            #[deprecated(note = #note)]
            const #name: () = ();
            #name
        };
    }
}

fn text(fault: &Fault, with_labels: bool) -> String {
    let labels = fault.labels.iter().filter(|_| with_labels);
    let mut lines = vec![fault.message.clone()];
    lines.extend(labels.map(|(place, label)| format!("line {}: {label}", place.line())));
    lines.extend(fault.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(fault.help.iter().map(|help| format!("help: {help}")));
    lines.join("\n")
}
