//! `ensure!(result, X, else value)`, which reports an `Err` at `X` and goes on with `value`.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Expr, ExprMatch, Stmt, Token, parse_quote_spanned};

use super::extras::refuse_after_comma;

const USAGE: &str = "`ensure!` with `else` takes a `Result`, a place, and the value to go on with\nwrite `ensure!(result, X, else value)`; the message is that of the `Err`";

/// The three arguments.
pub struct Outcome {
    pub result: Expr,
    pub place: Expr,
    pub otherwise: Expr,
}

impl Outcome {
    /// `None` if the arguments have no `else` of their own, and so are those of a plain `ensure!`.
    pub fn read(arguments: &TokenStream, call: Span) -> Option<syn::Result<Outcome>> {
        let tokens: Vec<_> = arguments.clone().into_iter().collect();
        let is_else = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "else");
        // Rust's own `else` follows a block.
        let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        if !tokens.windows(2).any(|pair| is_else(&pair[1]) && !is_block(&pair[0])) {
            return None;
        }
        let three = |input: ParseStream| {
            let result = input.parse()?;
            input.parse::<Token![,]>()?;
            let place = input.parse()?;
            input.parse::<Token![,]>()?;
            input.parse::<Token![else]>()?;
            let otherwise = input.parse()?;
            input.parse::<Option<Token![,]>>()?;
            let surplus = input.parse_terminated(Expr::parse, Token![,])?;
            Ok((Outcome { result, place, otherwise }, surplus.into_iter().next()))
        };
        let misuse = syn::Error::new(call, USAGE);
        Some(match three.parse2(arguments.clone()) {
            Ok((outcome, None)) => Ok(outcome),
            Ok((_, Some(surplus))) => refuse_after_comma(&surplus).and(Err(misuse)),
            Err(_) => Err(misuse),
        })
    }

    /// The `match` that it stands for. The arguments are moved in as syntax and not as tokens, so
    /// that a `return` in them is still found. `report` has the message in `__why`.
    pub fn into_match(self, report: TokenStream, span: Span) -> Expr {
        let Outcome { result, otherwise, .. } = self;
        // As the argument of a closure, what is no `Result` gets one error, and in the spec.
        let mut choice: ExprMatch = parse_quote_spanned! {span=>
            match (|__outcome: ::core::result::Result<_, _>| __outcome.map_err(|__why| ::std::format!("{}", __why)))() {
                ::core::result::Result::Ok(__good) => __good,
                ::core::result::Result::Err(__why) => {}
            }
        };
        if let Expr::Call(worded) = &mut *choice.expr {
            worded.args.push(result);
        }
        if let Expr::Block(failed) = &mut *choice.arms[1].body {
            failed.block.stmts.push(Stmt::Expr(Expr::Verbatim(report), Some(Token![;](span))));
            failed.block.stmts.push(Stmt::Expr(otherwise, None));
        }
        Expr::Match(choice)
    }
}
