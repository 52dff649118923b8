//! Reads inside macros.

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Macro, Token};

use super::Mention;
use super::reads::bare;
use super::rewrite::{Position, Rewriter};
use crate::notation::escape::{self, REMOTE};
use crate::notation::syntax::Name;

/// The standard macros that borrow their arguments, with how many come before the format string.
#[rustfmt::skip]
const FORMATTING: [(&str, usize); 16] = [
    ("format", 0), ("format_args", 0), ("print", 0), ("println", 0), ("eprint", 0), ("eprintln", 0), ("panic", 0),
    ("unreachable", 0), ("todo", 0), ("unimplemented", 0), ("write", 1), ("writeln", 1), ("assert", 1),
    ("debug_assert", 1), ("assert_eq", 2), ("assert_ne", 2),
];
/// The other macros whose strings are known to be plain text, or are seen to here.
#[rustfmt::skip]
const NEEDS_NO_BINDINGS: [&str; 9] =
    ["concat", "dbg", "ensure", "error", "include_str", "matches", "stringify", "vec", "warning"];

impl Rewriter<'_, '_> {
    /// Rewrites a macro's arguments, or gives what replaces the whole call.
    pub fn call_macro(&mut self, call: &mut Macro) -> Option<Expr> {
        let name = call.path.segments.last()?.ident.to_string();
        if call.path.get_ident().is_some() && ["error", "warning", "ensure"].contains(&&*name) {
            return Some(self.call_reporter(&name, call));
        }
        let list = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(call.tokens.clone());
        let formatting = FORMATTING.iter().find(|(known, _)| *known == name);
        let scrutiny = |input: ParseStream| {
            let value: Expr = input.parse()?;
            input.parse::<Token![,]>()?;
            let rest: TokenStream = input.parse()?;
            let rest: Vec<TokenTree> = rest.into_iter().collect();
            let pattern = if rest.last().is_some_and(|last| last.to_string() == ",") {
                &rest[..rest.len() - 1]
            } else {
                &rest
            };
            syn::parse2::<Expr>(quote!(match #value { #(#pattern)* => true, _ => false }))
        };
        if name == "matches"
            && let Ok(mut choice) = scrutiny.parse2(call.tokens.clone())
        {
            self.visit_expr_mut(&mut choice);
            return Some(Expr::Verbatim(quote!((#choice))));
        }
        call.tokens = match (list, formatting) {
            (Ok(list), Some(&(_, leading))) => {
                self.format(list.into_iter().collect(), leading, name != "format_args")
            }
            (Ok(mut list), None) if name == "vec" => {
                list.iter_mut().for_each(|element| self.visit_expr_mut(element));
                list.into_token_stream()
            }
            _ => {
                let mut tokens = TokenStream::new();
                let in_macro = std::mem::replace(&mut self.in_macro, true);
                match name.as_str() {
                    "vec" | "dbg" => tokens = self.unknown(call.tokens.clone()),
                    _ => self.deferring(|this| tokens = this.unknown(call.tokens.clone())),
                }
                self.in_macro = in_macro;
                tokens
            }
        };
        None
    }

    /// A `let` for each local that a string names as `{t}`, in case an unknown macro formats it.
    pub fn bind_captures(&mut self, call: &Macro) -> TokenStream {
        let mut bindings = TokenStream::new();
        let mut known = FORMATTING.iter().map(|(name, _)| name).chain(&NEEDS_NO_BINDINGS);
        let last = call.path.segments.last();
        // Only a bare `error!` is ours: `log::error!` formats like any other.
        let is_foreign =
            call.path.get_ident().is_none() && last.is_some_and(|last| last.ident == "error");
        if !is_foreign && last.is_some_and(|last| known.any(|name| last.ident == name)) {
            return bindings;
        }
        let tokens: Vec<TokenTree> = call.tokens.clone().into_iter().collect();
        let is_argument = |name: &str| {
            tokens.windows(2).any(|pair| match pair {
                [TokenTree::Ident(word), TokenTree::Punct(next)] => {
                    word == name && next.as_char() == '=' && next.spacing() == Spacing::Alone
                }
                _ => false,
            })
        };
        for token in &tokens {
            let Ok(string) = syn::parse2::<syn::LitStr>(token.to_token_stream()) else { continue };
            for text in captures(&string.value()) {
                // In a local's own definition, its name in a string is only text.
                let is_other = self.variable(&text).is_some_and(|(_, mention, ty)| {
                    *ty != self.equation.result || matches!(mention, Mention::Argument(_))
                });
                if !is_other || is_argument(&text) || self.names.has_occurrence(&text) {
                    continue;
                }
                let name = Name { text, span: string.span() };
                if let Some(value) = self.name(&name, Position::Borrowed) {
                    let name = escape::identifier(&name.text, name.span);
                    bindings.extend(quote!(let #name = &#value; let _ = #name;));
                }
            }
        }
        bindings
    }

    /// The arguments of a formatting macro. A local in the string becomes a named argument.
    pub fn format(
        &mut self,
        mut arguments: Vec<Expr>,
        leading: usize,
        releases: bool,
    ) -> TokenStream {
        let mut captured = vec![];
        self.region(releases, |this| {
            let mut named = vec![];
            for argument in &mut arguments {
                match argument {
                    Expr::Assign(assign) => {
                        named.extend(bare(&assign.left).map(|name| name.text));
                        this.expr(&mut assign.right, Position::Borrowed);
                    }
                    _ => this.expr(argument, Position::Borrowed),
                }
            }
            let Some(Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(string), .. })) =
                arguments.get(leading)
            else {
                return;
            };
            for text in captures(&string.value()) {
                if let Some((occurrence, _)) =
                    text.split_once('.').filter(|(name, _)| this.names.has_occurrence(name))
                {
                    let fault = this.resolver.faults.error(
                        string.span(),
                        format!("a format string cannot read an attribute of `{occurrence}`"),
                    );
                    fault.help(format!("write `{{}}`, and pass `{text}` as an argument"));
                } else if !named.contains(&text)
                    && let Some(value) = this
                        .name(&Name { text: text.clone(), span: string.span() }, Position::Borrowed)
                {
                    let name = escape::identifier(&text, string.span());
                    captured.push(quote!(#name = #value));
                    named.push(text);
                }
            }
        });
        quote!(#(#arguments),* #(, #captured)*)
    }

    /// The arguments of any other macro, which may evaluate them any number of times.
    fn unknown(&mut self, tokens: TokenStream) -> TokenStream {
        let mut out = TokenStream::new();
        let pieces = |input: ParseStream| {
            while !input.is_empty() {
                // A piece between separators is taken as an expression if it is one.
                let ahead = input.fork();
                let whole = |_: &Expr| {
                    ahead.is_empty()
                        || ahead.peek(Token![,])
                        || ahead.peek(Token![;])
                        || ahead.peek(Token![=>])
                };
                match ahead
                    .parse::<Expr>()
                    .ok()
                    .filter(whole)
                    .filter(|expr| !matches!(expr, Expr::Assign(_)))
                {
                    Some(mut expr) => {
                        syn::parse::discouraged::Speculative::advance_to(input, &ahead);
                        self.repeating(|this| this.visit_expr_mut(&mut expr));
                        expr.to_tokens(&mut out);
                    }
                    None => self.loose_token(input, &mut out)?,
                }
            }
            Ok(())
        };
        pieces.parse2(tokens.clone()).map_or(tokens, |()| out)
    }

    fn loose_token(&mut self, input: ParseStream, out: &mut TokenStream) -> syn::Result<()> {
        let dotted = input.peek2(Token![.]) && !input.peek2(Token![..]) && input.peek3(syn::Ident);
        match input.parse()? {
            TokenTree::Group(group) => {
                let mut rewritten = Group::new(group.delimiter(), self.unknown(group.stream()));
                rewritten.set_span(group.span());
                rewritten.to_tokens(out);
            }
            TokenTree::Ident(name) if dotted => {
                let dot: Token![.] = input.parse()?;
                let member: syn::Ident = input.parse()?;
                let mut expr: Expr = syn::parse2(quote!(#name #dot #member))?;
                if member.to_string().starts_with(REMOTE)
                    || self.names.has_occurrence(&escape::plain(&name))
                {
                    self.repeating(|this| this.visit_expr_mut(&mut expr));
                }
                expr.to_tokens(out);
            }
            other => other.to_tokens(out),
        }
        Ok(())
    }
}

/// The most arguments without a name that a format string can use.
pub fn positional_holes(string: &str) -> usize {
    let is_positional = |name: &&String| name.chars().all(|c| c.is_ascii_digit());
    captures(string).iter().filter(is_positional).count() + string.matches(".*").count()
}

/// The names that a format string uses, as values or as widths.
fn captures(string: &str) -> Vec<String> {
    let plain = string.replace("{{", "");
    let holes = plain.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let mut names = vec![];
    for hole in holes {
        let (name, options) = hole.split_once(':').unwrap_or((hole, ""));
        let widths = options.split_inclusive('$').filter_map(|part| part.strip_suffix('$'));
        let widths = widths
            .filter_map(|part| part.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
        names.extend(
            widths
                .map(|width| width.trim_start_matches('0'))
                .chain([name.trim()])
                .map(String::from),
        );
    }
    names
}
