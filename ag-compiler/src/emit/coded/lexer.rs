//! The lexer's automaton as code: nested `match`es on bytes, with a loop for each cycle.
//!
//! It covers the common cases. At anything else, such as a character outside ASCII, a nested
//! comment, a `then` or a need to back up, it has the runtime's scanner read the token from its start.
//!
//! For the tokens `[0-9]+`, `"<"` and `"<="` it writes, in outline:
//!
//! ```text
//! while next byte is a blank { end += 1 }
//! start = end;
//! match next byte {
//!     '0'..='9' => { end += 1; while next byte is a digit { end += 1 } NUMBER }
//!     '<' => { end += 1; match next byte { '=' => { end += 1; LESS_EQUAL } _ => LESS } }
//!     end of text => END_OF_INPUT,
//!     _ => ask the scanner,
//! }
//! ```
//!
//! The automaton's state is the place in the code, so no variable holds it.

use attrgram_format::tables::Run;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Lifetime;

use crate::emit::tokens::{inline, number};
use crate::front::{Front, Lexeme};

/// The most states that are written out. A state is written once for each path that reaches it.
const MAX_BRANCHES: usize = 300;
/// Longer paths, as `a{200}` has, are left to the tables.
const MAX_PATH: usize = 24;
/// Stands for the end of the text. UTF-8 has no such byte.
const END: u8 = 0xff;

struct Writer<'a> {
    front: &'a Front,
    ascii_classes: Vec<usize>,
    /// The classes that have a character outside ASCII.
    wide_classes: Vec<usize>,
    /// The states from the start to the one being written, each with whether a cycle returns to it.
    path: Vec<(usize, bool)>,
    branches: usize,
    /// How many states have been written, with or without a branch.
    written: usize,
    /// Sets of bytes that are tested with a table.
    sets: Vec<Vec<u8>>,
}

/// The function `read`, which gives the next token's terminal, start and end, and its size in states.
pub fn read_function(front: &Front) -> (TokenStream, usize) {
    let dfa = &front.lexicon.dfa;
    let first_wide = dfa.classes.partition_point(|&(first, _)| first <= 128) - 1;
    let mut wide_classes: Vec<_> = dfa.classes[first_wide..].iter().map(|range| range.1).collect();
    wide_classes.sort_unstable();
    wide_classes.dedup();
    let ascii_classes = ('\0'..='\x7f').map(|c| dfa.class_of(c)).collect();
    let path = vec![(0, false)];
    let sets = vec![];
    let mut writer =
        Writer { front, ascii_classes, wide_classes, path, branches: 0, written: 0, sets };

    let (blanks, edges): (Vec<_>, Vec<_>) =
        writer.edges(0).into_iter().partition(|&(state, _)| writer.is_blank(state));
    let mut blanks: Vec<u8> = blanks.into_iter().flat_map(|(_, bytes)| bytes).collect();
    blanks.sort_unstable();
    let skip = writer.run(blanks);
    let arms = writer.arms(edges);
    let sets = writer.sets.iter().enumerate().map(|(index, set)| {
        let table: Vec<u8> = (0..=u8::MAX).map(|byte| u8::from(set.contains(&byte))).collect();
        let name = format_ident!("SET{index}");
        let table = Literal::byte_string(&table);
        quote!(const #name: &[u8; 256] = #table;)
    });
    let peek = peek();
    let end_of_input = number(front.cfg.end());
    let inline = inline();
    let function = quote! {
        #inline
        fn read(bytes: &[u8], mut end: usize, scanner: &mut rt::Scanner<'_>) -> Option<(usize, usize, usize)> {
            #(#sets)*
            let (length, mut start) = (bytes.len(), end);
            let terminal = 'token: loop {
                #skip
                start = end;
                'coded: {
                    match #peek { #arms #END => break 'token #end_of_input, _ => {} }
                }
                let token = scanner.rescan(start, end)?;
                return Some((token.terminal, token.start, token.end));
            };
            Some((terminal, start, end))
        }
    };
    (function, writer.written)
}

fn peek() -> TokenStream {
    quote!(if end < length { bytes[end] } else { #END })
}

fn label(state: usize) -> Lifetime {
    Lifetime::new(&format!("'state{state}"), Span::call_site())
}

fn ranges(bytes: &[u8]) -> Vec<TokenStream> {
    let range = |run: &[u8]| match *run {
        [first, .., last] => quote!(#first..=#last),
        _ => quote!(#(#run)*),
    };
    bytes.chunk_by(|a, b| a + 1 == *b).map(range).collect()
}

impl Writer<'_> {
    /// The states that follow on ASCII characters, each with its bytes.
    fn edges(&self, state: usize) -> Vec<(usize, Vec<u8>)> {
        let mut edges: Vec<(usize, Vec<u8>)> = vec![];
        for (byte, &class) in (0..).zip(&self.ascii_classes) {
            let Some(next) = self.front.lexicon.dfa.next[state][class] else { continue };
            match edges.iter_mut().find(|(known, _)| *known == next) {
                Some((_, bytes)) => bytes.push(byte),
                None => edges.push((next, vec![byte])),
            }
        }
        edges
    }

    fn lexeme(&self, state: usize) -> Option<&Lexeme> {
        self.front.lexicon.dfa.accepts[state].map(|pattern| &self.front.lexicon.lexemes[pattern])
    }

    /// Whether it is a skip, which goes on only with characters that would begin it again.
    fn is_blank(&self, state: usize) -> bool {
        let rows = &self.front.lexicon.dfa.next;
        let mut steps = rows[state].iter().zip(&rows[0]);
        self.lexeme(state) == Some(&Lexeme::Skip)
            && steps.all(|(next, first)| next.is_none() || (*next == Some(state) && first == next))
    }

    /// Moves past any number of these bytes.
    fn run(&mut self, bytes: Vec<u8>) -> TokenStream {
        let test = match &ranges(&bytes)[..] {
            [] => return quote!(),
            [range] => quote!(matches!(bytes[end], #range)),
            _ => {
                let known = self.sets.iter().position(|set| *set == bytes);
                let name = format_ident!("SET{}", known.unwrap_or(self.sets.len()));
                if known.is_none() {
                    self.sets.push(bytes);
                }
                quote!(#name[bytes[end] as usize] != 0)
            }
        };
        quote!(while end < length && #test { end += 1; })
    }

    /// The same, but by whole words first if few bytes end the run, as in a string or a comment.
    fn long_run(&mut self, bytes: Vec<u8>) -> TokenStream {
        let stops = Vec::from_iter((0..END).filter(|byte| !bytes.contains(byte)));
        let Some(run) = Run::until(&stops).filter(|_| stops.is_ascii()) else {
            return self.run(bytes);
        };
        let Run { below, stops: [a, b, c] } = run;
        let skip = quote!(end = rt::Run { below: #below, stops: [#a, #b, #c] }.end(bytes, end););
        let is_exact = (0..below).chain([a, b, c]).all(|byte| stops.contains(&byte));
        let rest = (!is_exact).then(|| self.run(bytes));
        quote!(#skip #rest)
    }

    fn arms(&mut self, edges: Vec<(usize, Vec<u8>)>) -> TokenStream {
        let arm = |(state, bytes): (usize, Vec<u8>)| {
            let ranges = ranges(&bytes);
            let code = self.state(state);
            quote!(#(#ranges)|* => { end += 1; #code })
        };
        edges.into_iter().map(arm).collect()
    }

    /// Code that goes on from a state, and never falls through.
    fn state(&mut self, state: usize) -> TokenStream {
        if let Some((_, is_loop)) = self.path.iter_mut().find(|(earlier, _)| *earlier == state) {
            let label = label(state);
            *is_loop = true;
            return quote!(continue #label);
        }
        if matches!(self.lexeme(state), Some(Lexeme::Contest(_))) {
            return quote!(break 'coded);
        }
        let (own, onward): (Vec<_>, Vec<_>) =
            self.edges(state).into_iter().partition(|&(next, _)| next == state);
        self.written += 1;
        self.branches += usize::from(!onward.is_empty());
        if !onward.is_empty() && (self.branches > MAX_BRANCHES || self.path.len() > MAX_PATH) {
            return quote!(break 'coded);
        }
        let mut repeated: Vec<u8> = own.into_iter().flat_map(|(_, bytes)| bytes).collect();
        let wide =
            || self.wide_classes.iter().map(|&class| self.front.lexicon.dfa.next[state][class]);
        let mut hand_over = None;
        if wide().all(|next| next == Some(state)) {
            repeated.extend(128..END);
        } else if wide().any(|next| next.is_some()) {
            hand_over = Some(quote!(128..#END => break 'coded,));
        }
        let finish = match self.lexeme(state) {
            Some(&Lexeme::Token(terminal)) => {
                let terminal = number(terminal);
                quote!(break 'token #terminal)
            }
            Some(Lexeme::Skip) => quote!(continue 'token),
            Some(_) | None => quote!(break 'coded),
        };
        let run = self.long_run(repeated);
        if onward.is_empty() && hand_over.is_none() {
            return quote!(#run #finish);
        }
        self.path.push((state, false));
        let peek = peek();
        let arms = self.arms(onward);
        let label = label(state);
        let step = quote!(#run match #peek { #arms #hand_over _ => #finish });
        if self.path.pop() == Some((state, true)) { quote!(#label: loop { #step }) } else { step }
    }
}
