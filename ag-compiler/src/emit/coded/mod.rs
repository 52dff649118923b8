//! The lexer and the parser as code, which runs faster than tables and compiles more slowly.
//!
//! The function `drive` accepts or gives up, and calls a `Steps` on the way. Whatever it gives up
//! on is parsed again with the tables, so it needs no code for errors.

mod automaton;
pub mod builder;
mod lexer;

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::names::reducer;
use crate::emit::tokens::inline;
use crate::front::Front;
use crate::lr::Action;
use automaton::Automaton;

/// Unless code is asked for, a parser with more shifts and reductions to write stays a table.
const MAX_STEPS: usize = 1500;
/// Beyond this even counting them would take too long, and a state might not fit 16 bits.
const MAX_STATES: usize = 2000;
/// The most lexer states to have in all, if each shift gets a copy of the lexer. The processor then
/// learns which tokens are likely at each. A lexer as large as JSON's gains nothing by it.
const MAX_COPIED: usize = 500;

/// The methods of a `Steps` or a type like it, from the body for each rule that has one.
pub fn methods(bodies: &[Option<TokenStream>]) -> TokenStream {
    let method = |(rule, body): (usize, &Option<TokenStream>)| {
        let name = reducer(rule);
        let inline = inline();
        let body = body.as_ref()?;
        Some(quote!(#inline fn #name(&mut self) -> Option<()> { #body Some(()) }))
    };
    bodies.iter().enumerate().filter_map(method).collect()
}

/// `Steps` and `drive`, unless they would be too large. `has_work` says which rules get a method.
pub fn driver(front: &Front, has_work: &[bool], is_asked_for: bool) -> Option<TokenStream> {
    // A coded lexer cannot ask the parser, and keeps no indentation.
    if front.lexicon.rules.needs_context() {
        return None;
    }
    let states = front.tables.actions.len();
    if states > if is_asked_for { MAX_STATES } else { MAX_STEPS / 2 } {
        return None;
    }
    let (read, lexer_size) = lexer::read_function(front);
    let next_token = quote!((token, start, end) = read(text.as_bytes(), end, &mut scanner)?;);
    let actions = front.tables.actions.iter().flatten();
    let shifts = actions.filter(|action| matches!(action, Action::Shift(_))).count();
    let advance = if shifts * lexer_size <= MAX_COPIED {
        next_token.clone()
    } else {
        quote!(continue 'read;)
    };
    let mut automaton = Automaton::new(front, has_work, advance);
    let arms = automaton.arms();
    if automaton.steps > MAX_STEPS && !is_asked_for {
        return None;
    }
    let gotos = automaton.goto_functions();
    let methods = methods(&has_work.iter().map(|&has| has.then(|| quote!())).collect::<Vec<_>>());
    Some(quote! {
        trait Steps {
            fn shift(&mut self, terminal: usize, start: usize, end: usize);
            #methods
        }

        #gotos
        #read

        #[inline]
        fn drive<S: Steps>(text: &str, steps: &mut S) -> Option<()> {
            let mut scanner = PARSER.scanner(text)?;
            let (mut token, mut start, mut end) = (0, 0, scanner.position());
            let (mut state, mut states) = (0_u16, Vec::<u16>::with_capacity(32));
            states.push(0);
            'read: loop {
                #next_token
                loop {
                    match state { #arms _ => return None }
                }
            }
        }
    })
}
