//! Closures that become part of an attribute's value, and so outlive their equation.
//!
//! Any other closure borrows what it reads, when it reads it. One of these owns a copy of each
//! value, taken when the closure is made.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut;
use syn::{Expr, ExprClosure, parse_quote};

use super::Mention;
use super::notes::{Callee, Capture};
use super::rewrite::{Position, Rewriter};
use crate::fault::Place;
use crate::model::{Ty, Usage};

/// The names in a type that say it has no closure in it.
#[rustfmt::skip]
const DATA: [&str; 22] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize", "src", "str", "String", "Vec", "Option", "Rc",
];

impl Rewriter<'_, '_> {
    /// Visits a closure, and gives what replaces it if it owns its reads.
    pub fn closure(&mut self, closure: &mut ExprClosure, callee: Callee) -> Option<Expr> {
        let words = self.words_of_result();
        let is_dynamic = words.iter().any(|word| word == "dyn");
        let is_data = words.iter().all(|word| DATA.contains(&word.as_str()));
        let is_move = closure.capture.is_some();
        let keeps = match callee {
            // Adding `move` would also take Rust's own variables, if there are any.
            Callee::Pointer => !is_data && (is_move || self.bound.is_empty()),
            Callee::Other => is_dynamic && is_move,
            Callee::Method => false,
        };
        let outer = keeps.then(|| self.kept.replace(vec![]));
        let place = Place::of(closure);
        let first_read = self.seen.len();
        let first_remote = self.equation.remote.len();
        let reported = std::mem::take(&mut self.equation.reports);
        let in_closure = std::mem::replace(&mut self.in_closure, true);
        let bound = self.bound.len();
        self.deferring(|this| visit_mut::visit_expr_closure_mut(this, closure));
        self.in_closure = in_closure;
        self.bound.truncate(bound);

        if callee == Callee::Pointer && is_dynamic {
            let reads = &self.seen[first_read..];
            let needs_evaluator = self.equation.reports
                || self.equation.remote.len() > first_remote
                || reads.iter().any(|seen| seen.read.usage == Usage::Call);
            if needs_evaluator {
                self.refuse_closure(place, "cannot report, follow a `->` or read an attribute with parameters", "do that before the closure, as in `let value = d->a;`, and `move` the result in");
            } else if !reads.is_empty() {
                self.refuse_closure(place, "must own what it reads", "write `move` before it");
            }
        }
        self.equation.reports |= reported;
        let kept = std::mem::replace(&mut self.kept, outer?)?;
        (!kept.is_empty()).then(|| self.owning(closure, kept))
    }

    fn refuse_closure(&mut self, place: Place, problem: &str, help: &str) {
        let message = format!("this closure outlives its equation, so it {problem}");
        self.resolver.faults.error(place, message).help(help);
    }

    /// A block that copies the values, and ends in the closure.
    fn owning(&mut self, closure: &mut ExprClosure, kept: Vec<Capture>) -> Expr {
        let mut copies = TokenStream::new();
        let mut borrows = TokenStream::new();
        for (index, Capture { mention, ty, place }) in kept.into_iter().enumerate() {
            let value = self.mention(mention, ty, Position::Owned, place);
            let copy = variable("__copy", index, place);
            let reference = variable("__kept", index, place);
            copies.extend(quote!(let #copy = #value;));
            // A `move` closure inside this one then takes only the reference.
            borrows.extend(quote!(let #reference = &#copy;));
        }
        let body = &closure.body;
        *closure.body = Expr::Verbatim(quote!({ #borrows (#body) }));
        closure.capture = Some(parse_quote!(move));
        Expr::Verbatim(quote!({ #copies #closure }))
    }

    /// A read of the copy that the closure around it owns, if it is in such a closure.
    pub fn kept_read(
        &mut self,
        mention: Mention,
        ty: &Ty,
        usage: Usage,
        place: Place,
    ) -> Option<Expr> {
        let kept = self.kept.as_mut()?;
        let index = kept.iter().position(|known| known.mention == mention).unwrap_or_else(|| {
            kept.push(Capture { mention, ty: ty.clone(), place });
            kept.len() - 1
        });
        let reference = variable("__kept", index, place);
        Some(Expr::Verbatim(match usage {
            Usage::Borrow => quote_spanned!(place.first=> (*#reference)),
            _ => quote_spanned!(place.first=> ::core::clone::Clone::clone(#reference)),
        }))
    }

    /// The names and keywords in the type of the equation's value.
    fn words_of_result(&self) -> Vec<String> {
        let Ty::Declared(id) = self.equation.result else { return vec![] };
        let mut words = vec![];
        let mut pending = vec![self.resolver.grammar.declarations[id].ty.to_token_stream()];
        while let Some(tokens) = pending.pop() {
            for token in tokens {
                match token {
                    TokenTree::Group(group) => pending.push(group.stream()),
                    TokenTree::Ident(word) => words.push(word.to_string()),
                    _ => {}
                }
            }
        }
        words
    }
}

fn variable(prefix: &str, index: usize, place: Place) -> Ident {
    Ident::new(&format!("{prefix}{index}"), Span::call_site().located_at(place.last))
}
