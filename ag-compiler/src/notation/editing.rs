//! `%declares`, `%refers`, `%hover` and `%complete`.

use attrgram_format::editor::{KINDS, Verb};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::buffer::Cursor;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Ident, Lit, Token, parse_quote_spanned};

use super::syntax::{Name, Statement};
use super::{Reader, escape};
use crate::fault::closest;

/// What stands between the occurrence and the value.
fn link(verb: Verb) -> &'static str {
    match verb {
        Verb::Declares => "as",
        Verb::Refers => "to",
        Verb::Hover => ",",
        Verb::Complete => "with",
    }
}

fn usage(verb: Verb) -> &'static str {
    match verb {
        Verb::Declares => r#"write `%declares X as "kind";`"#,
        Verb::Refers => "write `%refers X to node;`",
        Verb::Hover => r#"write `%hover X, "format", ...;`"#,
        Verb::Complete => "write `%complete X with names;`",
    }
}

/// The verb that a token spells.
pub fn verb(token: &TokenTree) -> Option<Verb> {
    let TokenTree::Ident(word) = token else { return None };
    Verb::ALL.into_iter().find(|verb| word == verb.word())
}

fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// Sorts the inside of `for X { }` into the statements that start with `%`, and the Rust around them.
pub fn split(block: TokenStream) -> (Vec<TokenStream>, TokenStream) {
    let mut statements = Vec::new();
    let mut rust: Vec<TokenTree> = Vec::new();
    let mut tokens = block.into_iter().peekable();
    while let Some(token) = tokens.next() {
        // After a block, a `%` may also be Rust's remainder.
        let can_start = match rust.last() {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                tokens.peek().and_then(verb).is_some()
            }
            last => last.is_none_or(|last| is_punct(last, ';')),
        };
        if can_start && is_punct(&token, '%') {
            let rest = tokens.by_ref().take_while(|token| !is_punct(token, ';'));
            statements.push(std::iter::once(token).chain(rest).collect());
        } else {
            rust.push(token);
        }
    }
    (statements, rust.into_iter().collect())
}

impl Reader<'_> {
    /// Reads a statement from its `%` up to its `;`.
    pub(super) fn editor_statement(
        &mut self,
        input: ParseStream,
        each: Option<&Name>,
    ) -> syn::Result<Statement> {
        let start = input.fork();
        let verb = read_verb(input)?;
        let misuse = |span, lacks: &str| {
            syn::Error::new(span, format!("`%{}` needs {lacks}\n{}", verb.word(), usage(verb)))
        };
        let occurrence = Ident::parse_any(input)
            .map_err(|error| misuse(error.span(), "the name or the label of an occurrence here"))?;
        let occurrence = Name::of(&occurrence);
        let after = input.parse::<TokenTree>().ok();
        let Some(after) = after.filter(|token| token.to_string() == link(verb)) else {
            let lacks = format!("`{}` after `{}`", link(verb), occurrence.text);
            return Err(misuse(occurrence.span, &lacks));
        };
        if input.is_empty() || input.peek(Token![;]) {
            return Err(misuse(after.span(), &format!("a value after `{after}`")));
        }
        let mut expr: Expr = input.parse()?;
        if verb == Verb::Declares {
            check_kind(&expr)?;
        }
        if verb == Verb::Hover {
            if !matches!(expr, Expr::Lit(_) | Expr::Macro(_) | Expr::Group(_)) {
                return Err(misuse(after.span(), "a format string after this `,`"));
            }
            let mut arguments = Punctuated::<Expr, Token![,]>::from_iter([expr]);
            while input.parse::<Option<Token![,]>>()?.is_some()
                && !input.is_empty()
                && !input.peek(Token![;])
            {
                arguments.push(input.parse()?);
            }
            let span = Span::call_site().located_at(after.span());
            expr = parse_quote_spanned!(span=> ::std::format!(#arguments));
        }
        let code = self.code_since(&start, input, expr);
        super::body::semicolon(input)?;
        Ok(Statement::Editor { verb, each: each.cloned(), occurrence, code })
    }

    /// Reads the block of `for X { }`. It is a check, and any number of statements for an editor.
    pub(super) fn each(
        &mut self,
        start: ParseStream,
        input: ParseStream,
        each: Name,
    ) -> syn::Result<Vec<Statement>> {
        let braces: Group = input.parse()?;
        let (for_editor, rust) = split(braces.stream());
        let mut statements = Vec::new();
        if for_editor.is_empty() || !rust.is_empty() {
            let mut block = Group::new(Delimiter::Brace, rust);
            block.set_span(braces.span());
            let block: syn::Block = syn::parse2(TokenTree::Group(block).into())?;
            let expr = Expr::Block(syn::ExprBlock { attrs: vec![], label: None, block });
            let code = self.code_since(start, input, expr);
            statements.push(Statement::Check { each: Some(each.clone()), code });
        }
        for tokens in for_editor {
            let read = |input: ParseStream| self.editor_statement(input, Some(&each));
            statements.push(read.parse2(tokens)?);
        }
        Ok(statements)
    }
}

fn read_verb(input: ParseStream) -> syn::Result<Verb> {
    let percent: Token![%] = input.parse()?;
    let word = Ident::parse_any(input).ok();
    if let Some(verb) = word.clone().and_then(|word| verb(&word.into())) {
        return Ok(verb);
    }
    let text = word.as_ref().map(escape::plain).unwrap_or_default();
    let help = match closest(&text, Verb::ALL.map(Verb::word)) {
        _ if text == "prec" => "write `%prec` before the body".into(),
        Some(meant) => format!("did you mean `%{meant}`?"),
        None => "there are `%declares`, `%refers`, `%hover` and `%complete`".into(),
    };
    let span = word.map_or(percent.span, |word| word.span());
    Err(syn::Error::new(span, format!("`%{text}` is not a statement\n{help}")))
}

fn check_kind(kind: &Expr) -> syn::Result<()> {
    let Expr::Lit(ExprLit { lit: Lit::Str(kind), .. }) = kind else { return Ok(()) };
    let text = kind.value();
    if KINDS.contains(&&*text) {
        return Ok(());
    }
    let help = match closest(&text, KINDS) {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None => format!("the kinds are {}", KINDS.join(", ")),
    };
    Err(syn::Error::new(kind.span(), format!("an editor knows no kind {text:?}\n{help}")))
}

/// Explains why a statement could not be read, if it lacks its `%` or has one of these inside it.
pub(super) fn explain(mut cursor: Cursor, error: &syn::Error) -> Option<syn::Error> {
    let mut tokens = Vec::new();
    while let Some((token, next)) = cursor.token_tree()
        && !is_punct(&token, ';')
    {
        tokens.push(token);
        cursor = next;
    }
    if let [first, TokenTree::Ident(_), ..] = &tokens[..]
        && let Some(verb) = verb(first)
    {
        let message = format!("`{}` needs a `%` before it\n{}", verb.word(), usage(verb));
        return Some(syn::Error::new(first.span(), message));
    }
    let (span, verb) = nested(&tokens, error.span())?;
    let message = format!(
        "`%{}` must stand directly in a body, or in its `for X {{ }}`\n\
         move it out, and put any `if` in its value",
        verb.word()
    );
    Some(syn::Error::new(span, message))
}

/// The statement for an editor that starts at a place, in some brackets among these tokens.
fn nested(tokens: &[TokenTree], place: Span) -> Option<(Span, Verb)> {
    tokens.iter().find_map(|token| {
        let TokenTree::Group(group) = token else { return None };
        let inner = Vec::from_iter(group.stream());
        let own = inner.windows(2).find_map(|pair| {
            let is_there = is_punct(&pair[0], '%') && pair[0].span().start() == place.start();
            Some((pair[1].span(), verb(&pair[1]).filter(|_| is_there)?))
        });
        own.or_else(|| nested(&inner, place))
    })
}
