//! A function for each production, with a variable for each occurrence and local.

use std::collections::HashMap;

use attrgram_format::editor::Verb;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;

use super::attributes::Types;
use super::code::{Read, Translator, variable};
use super::hiding::unlisted;
use super::occurrences::{self, Occurrence};
use super::statements::{self, Statement, is_word};
use crate::model::Repeat;
use crate::notation::editing;
use crate::notation::escape::identifier;
use crate::notation::syntax::{Alternative, Name};

/// The functions of all the alternatives, in order.
pub fn functions(alternatives: &[Alternative], types: &mut Types) -> TokenStream {
    // By the names in a production: the bodies that its statements have had so far.
    let mut bodies: HashMap<Vec<String>, Vec<Vec<TokenTree>>> = HashMap::new();
    let mut functions = TokenStream::new();
    for alternative in alternatives {
        let names = occurrences::of(alternative).into_iter().map(|found| found.name.text);
        let earlier = bodies.entry(names.collect()).or_default();
        functions.extend(function(alternative, earlier, types));
        let body = Vec::from_iter(alternative.written.clone());
        if body.iter().any(|token| is_word(Some(token), "let") || is_word(Some(token), "child")) {
            earlier.push(body);
        }
    }
    functions
}

/// `earlier` has the bodies whose locals and children it may see too.
fn function(
    alternative: &Alternative,
    earlier: &[Vec<TokenTree>],
    types: &mut Types,
) -> TokenStream {
    let mut occurrences = occurrences::of(alternative);
    let names: Vec<_> = occurrences.iter().map(|found| found.name.text.clone()).collect();
    let tokens: Vec<TokenTree> = alternative.written.clone().into_iter().collect();
    let statements = statements::split(&tokens, &names);

    // Statements come in any order, so each sees all the locals and children.
    let any = types.any();
    let mut locals = TokenStream::new();
    let earlier = Vec::from_iter(earlier.iter().flat_map(|body| statements::split(body, &names)));
    for statement in earlier.iter().chain(&statements) {
        match statement {
            Statement::Local { name, ty, .. } => {
                let name = identifier(&name.text, name.span);
                locals.extend(quote!(let #name: #(#ty)* = #any;));
            }
            Statement::Child { name, symbol, .. } => {
                occurrences.retain(|known| known.name.text != name.text);
                let written = Some(symbol.clone());
                occurrences.push(Occurrence { name: name.clone(), written, groups: vec![] });
            }
            _ => {}
        }
    }
    let written = occurrences.iter().filter_map(|occurrence| occurrence.written.as_ref());
    let written = written.chain(occurrences::other_tokens(alternative));
    let mentions: TokenStream = written.map(|symbol| types.mention(symbol)).collect();
    let root = variable("root", alternative.lhs.span);
    let start = types.node(Some(types.grammar.start), &[]);
    // The left side comes last, since a name that it shares means the left side.
    let variables: TokenStream =
        occurrences.iter().rev().map(|occurrence| declare(occurrence, &[], types)).collect();
    let statements = statements.iter().map(|statement| closure(statement, &occurrences, types));
    let statements: TokenStream = statements.collect();
    let unlisted = unlisted();
    quote! {
        const _: () = {
            #unlisted
            fn __production<'src>() {
                #mentions
                let #root: #start = #any;
                #variables #locals #statements
            }
        };
    }
}

/// With the `@` it is a variable, even where a unit struct or a constant has the name.
fn declare(occurrence: &Occurrence, scope: &[(usize, Repeat)], types: &Types) -> TokenStream {
    let name = identifier(&occurrence.name.text, occurrence.name.span);
    let ty = types.node(occurrence.symbol(types.grammar), &occurrence.wrappers(scope));
    let any = types.any();
    quote!(let #name @ _: #ty = #any;)
}

/// A statement as a closure, which its `return`s and `?`s leave.
fn closure(statement: &Statement, occurrences: &[Occurrence], types: &mut Types) -> TokenStream {
    let groups = |name: &Name| {
        let found = occurrences.iter().find(|occurrence| occurrence.name.text == name.text);
        found.map_or(&[][..], |occurrence| &occurrence.groups)
    };
    let scope = match statement {
        Statement::Equation { occurrence, .. } | Statement::Each { occurrence, .. } => {
            groups(occurrence)
        }
        _ => &[],
    };
    let is_element = |one: &&Occurrence| !scope.is_empty() && one.groups.first() == scope.first();
    let elements = occurrences.iter().filter(is_element);
    let elements: TokenStream = elements.map(|element| declare(element, scope, types)).collect();
    let reads: Vec<_> = occurrences.iter().map(|one| read(one, scope, types)).collect();
    let builds = matches!(statement, Statement::Child { .. });
    let translator = Translator { reads: &reads, builds };
    let translate = |tokens: &[TokenTree]| translator.translate(tokens.iter().cloned().collect());
    let for_editor = |statement: &Statement| {
        let Statement::Editor { verb, occurrence, value } = *statement else { return None };
        let occurrence = occurrence.map(|name| translate(std::slice::from_ref(name)));
        let value = translate(value);
        let value = match verb {
            Verb::Hover => quote!(::core::format_args!("", #value)),
            _ => value,
        };
        Some(quote!(let _ = &#occurrence; let _ = #value))
    };
    let code = match statement {
        Statement::Editor { .. } => for_editor(statement).unwrap_or_default(),
        Statement::Equation { parameters, tokens, .. } => {
            let equation = translate(tokens);
            quote!(#(let #parameters;)* #equation)
        }
        Statement::Local { ty, value, .. } => {
            let value = translate(value);
            quote!(let _: #(#ty)* = #value)
        }
        Statement::Child { symbol, value, .. } => {
            let symbol = identifier(&symbol.text, Span::call_site());
            let value = translate(value);
            quote!(let _: build::#symbol<'src> = #value)
        }
        Statement::Each { occurrence, block } => {
            let name = identifier(&occurrence.text, occurrence.span);
            let (others, rust) = editing::split(block.stream());
            let others = others
                .into_iter()
                .filter_map(|tokens| for_editor(&statements::for_editor(&Vec::from_iter(tokens))?));
            let mut check = Group::new(Delimiter::Brace, rust);
            check.set_span(block.span());
            let check = translate(&[check.into()]);
            quote!(&#name; #(#others;)* #check)
        }
        Statement::Occurrences(names) => {
            let names = translate(names);
            quote!((#names))
        }
        Statement::Check(tokens) => translate(tokens),
    };
    let any = types.any();
    quote!(|| { #elements #code; #any };)
}

fn read(occurrence: &Occurrence, scope: &[(usize, Repeat)], types: &mut Types) -> Read {
    let symbol = occurrence.symbol(types.grammar);
    let wrappers = occurrence.wrappers(scope);
    // Of a list, `X.len()` is the list's method, whatever attributes `X` has.
    let fields = types.declared(symbol.filter(|_| wrappers.is_empty()));
    let fields = fields.filter(|(_, declaration)| declaration.parameters.is_empty());
    let fields = fields.map(|(_, declaration)| declaration.name.clone()).collect();
    let attributes = types.of(symbol, (!occurrence.groups.is_empty()).then_some(wrappers));
    Read { name: occurrence.name.text.clone(), attributes, fields }
}
