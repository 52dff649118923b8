//! `error!`, `warning!` and `ensure!`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprReference, Macro, Token};

use super::Aspect;
use super::extras::{self, Argument, Extra};
use super::outcomes::Outcome;
use super::reads::bare;
use super::rewrite::{Position, Rewriter};
use crate::fault::Place;

impl Rewriter<'_, '_> {
    /// What replaces a call of one of the three. A refused call leaves nothing.
    pub fn call_reporter(&mut self, name: &str, call: &Macro) -> Expr {
        let start = Place::of(call).first;
        let (arguments, extras) = extras::split(&call.tokens);
        let replacement = match Outcome::read(&arguments, start).filter(|_| name == "ensure") {
            Some(outcome) => outcome.and_then(|outcome| self.outcome(outcome, extras, start)),
            None => self.report(name, arguments, extras, start),
        };
        let replacement = replacement.map_err(|error| self.resolver.faults.syntax(error));
        replacement.ok().flatten().unwrap_or(Expr::Verbatim(TokenStream::new()))
    }

    fn report(
        &mut self,
        name: &str,
        arguments: TokenStream,
        extras: TokenStream,
        call: Span,
    ) -> syn::Result<Option<Expr>> {
        let arguments = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(arguments)?;
        let mut arguments = Vec::from_iter(arguments);
        if name == "ensure" && arguments.first().is_some_and(|first| self.refuse_condition(first)) {
            return Ok(None);
        }
        let leading = 1 + usize::from(name == "ensure");
        if arguments.len() <= leading
            || !matches!(arguments[leading], Expr::Lit(_) | Expr::Macro(_) | Expr::Group(_))
        {
            let condition = if name == "ensure" { "condition, " } else { "" };
            let message = format!(
                "`{name}!` needs a place and then a format string\nwrite `{name}!({condition}X, \"message\")`, where `X` is an occurrence, a node or a span"
            );
            return Err(syn::Error::new(call, message));
        }
        let message = arguments.split_off(leading);
        extras::refuse_in_message(&message)?;
        let extras = extras::read(extras)?;
        let mut location = arguments.remove(leading - 1);
        let mut condition = arguments.pop();
        let first = self.seen.len();
        condition.iter_mut().for_each(|condition| self.visit_expr_mut(condition));
        self.drop_closures(first);
        if self.locate(&mut location).is_none() {
            return Ok(None);
        }
        let message = self.format(message, 0, true);
        let message = quote_spanned!(call=> ::std::format!(#message));
        let severity = if name == "warning" { "warning" } else { "error" };
        let report = self.tell_sink(severity, &location, message, extras, call);
        Ok(report.map(|report| match condition {
            Some(condition) => {
                let condition = quote!((#condition));
                Expr::Verbatim(quote_spanned!(call=> if #condition {} else { #report }))
            }
            None => Expr::Verbatim(report),
        }))
    }

    fn outcome(
        &mut self,
        mut outcome: Outcome,
        extras: TokenStream,
        call: Span,
    ) -> syn::Result<Option<Expr>> {
        let extras = extras::read(extras)?;
        let span = Span::call_site().located_at(call);
        self.visit_expr_mut(&mut outcome.result);
        if self.locate(&mut outcome.place).is_none() {
            return Ok(None);
        }
        let why = quote_spanned!(span=> __why);
        let report = self.tell_sink("error", &outcome.place, why, extras, span);
        self.visit_expr_mut(&mut outcome.otherwise);
        Ok(report.map(|report| outcome.into_match(report, span)))
    }

    /// The call that records a diagnostic. Its place and message are rewritten already.
    fn tell_sink(
        &mut self,
        severity: &str,
        place: &Expr,
        message: TokenStream,
        extras: Vec<Extra>,
        call: Span,
    ) -> Option<TokenStream> {
        self.equation.reports = true;
        let sink = quote!(__sink_of_diagnostics);
        if extras.is_empty() {
            let method = format_ident!("{severity}");
            return Some(quote_spanned!(call=> #sink.#method(&#place, #message)));
        }
        let mut chain = quote!(__rt::Extras::default());
        for Extra { name, arguments } in extras {
            let span = name.span();
            let arguments = arguments.into_iter().map(|argument| self.argument(argument, span));
            let arguments = arguments.collect::<Option<Vec<_>>>()?;
            chain.extend(quote_spanned!(span=> .#name(#(#arguments),*)));
        }
        let method = format_ident!("{severity}_with");
        Some(quote_spanned!(call=> #sink.#method(&#place, #message, #chain)))
    }

    fn argument(&mut self, argument: Argument, extra: Span) -> Option<TokenStream> {
        match argument {
            Argument::Place(mut place) => {
                let written = Place::of(&place).first;
                self.locate(&mut place)?;
                Some(borrow(place, written))
            }
            Argument::Message(message) => {
                let message = self.format(message, 0, true);
                Some(quote_spanned!(extra=> ::std::format!(#message)))
            }
            Argument::Code(mut code) => {
                self.refuse_unquoted(&code)?;
                let written = Place::of(&code).first;
                self.region(true, |this| this.expr(&mut code, Position::Borrowed));
                Some(borrow(code, written))
            }
        }
    }

    /// A lone word that is no variable, and is not spelled as a constant, has lost its quotes.
    fn refuse_unquoted(&mut self, code: &Expr) -> Option<()> {
        if let Some(name) = bare(code)
            && name.text.contains(char::is_lowercase)
            && !self.bound.contains(&name.text)
            && self.variable(&name.text).is_none()
        {
            let fault = self.resolver.faults.error(name.span, "the code of a diagnostic is text");
            fault.help(format!("write `code(\"{}\")`", name.text));
            return None;
        }
        Some(())
    }

    /// Rewrites the place of a diagnostic, where a bare occurrence is its span.
    fn locate(&mut self, location: &mut Expr) -> Option<()> {
        match bare(location).filter(|name| {
            self.names.has_occurrence(&name.text) || self.is_occurrence(name, "", false)
        }) {
            Some(occurrence) => {
                let leaf = self.resolver.leaf(self.names, &occurrence)?;
                let span =
                    self.aspect(leaf, Aspect::Extent, Position::Owned, occurrence.span.into());
                *location = Expr::Verbatim(quote!(__rt::Extent(#span)));
            }
            None => self.visit_expr_mut(location),
        }
        Some(())
    }
}

/// `&value`, with brackets if it needs them. A type error underlines the value as it was written.
fn borrow(value: Expr, written: Span) -> TokenStream {
    let and_token = Token![&](written);
    let reference =
        ExprReference { attrs: Vec::new(), and_token, mutability: None, expr: Box::new(value) };
    quote!(#reference)
}
