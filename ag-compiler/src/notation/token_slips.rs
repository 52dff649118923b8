//! Explains what is written for `soft`, `then`, `describe`, layout and options, but in another way.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, LitStr, Token, token};

use super::punctuation::error;
use super::syntax::{LayoutToken, Word};
use super::tokens::layout_token;
use super::{peek_word, starts_production};

pub(super) const THEN_AFTER_PATTERN: &str =
    "`then` stands right after a pattern, as in `token long = r\"\\[\\[\" then find_end;`";

/// Whether `token name =` comes next, and not two tokens of a list.
pub(super) fn starts_token_declaration(input: ParseStream) -> bool {
    peek_word(input, "token") && input.peek2(Ident::peek_any) && input.peek3(Token![=])
}

/// Refuses `soft token name = ...`, once `soft` has been read.
pub(super) fn refuse_soft_before(input: ParseStream) -> syn::Result<()> {
    if !starts_token_declaration(input) {
        return Ok(());
    }
    let ahead = input.fork();
    ahead.call(Ident::parse_any)?;
    Err(input.error(soft_apart(&ahead.call(Ident::parse_any)?.to_string())))
}

/// Refuses a `soft` or a `describe` that follows the pattern of the token `name`, and has no symbol.
pub(super) fn refuse_modifier(input: ParseStream, name: &str) -> syn::Result<()> {
    let is_last = input.peek2(Token![;]) || input.peek2(token::Brace);
    if peek_word(input, "soft") && is_last {
        return Err(input.error(soft_apart(name)));
    }
    if peek_word(input, "describe") && input.peek2(LitStr) && !input.peek3(LitStr) {
        return Err(input.error(format!(
            "`describe` is a declaration of its own\nwrite `token {name} = ...; describe {name} \"...\";`"
        )));
    }
    Ok(())
}

fn soft_apart(name: &str) -> String {
    format!("`soft` is a declaration of its own\nwrite `token {name} = ...; soft {name};`")
}

/// Refuses a `then` where a pattern should be.
pub(super) fn refuse_bare_then(input: ParseStream) -> syn::Result<()> {
    if peek_word(input, "then") && !starts_production(input) {
        let message = "expected a pattern, which finds the start of what `then` ends";
        return Err(input.error(format!("{message}\n{THEN_AFTER_PATTERN}")));
    }
    Ok(())
}

/// Refuses `brackets "()"`.
pub(super) fn refuse_joined_pair(word: &Word) -> syn::Result<()> {
    let Word::Literal(literal) = word else { return Ok(()) };
    let text = literal.value();
    if !["()", "[]", "{}", "<>"].contains(&text.as_str()) {
        return Ok(());
    }
    let (open, close) = text.split_at(1);
    let help = format!("write `\"{open}\" \"{close}\"`");
    Err(error(word.place(), "each bracket is a token of its own", &help))
}

/// Refuses to declare a token of layout, or to give it productions.
pub(super) fn refuse_declared_layout(input: ParseStream) -> syn::Result<()> {
    let Some(word) = layout_token(&input.fork())? else { return Ok(()) };
    let message = format!("`{}` is built in, and cannot be declared", word.shown());
    Err(error(word.place(), &message, "remove this: a production that has it turns layout on"))
}

impl LayoutToken {
    /// The one that other tools call by this name.
    pub(crate) fn known_as(name: &str) -> Option<LayoutToken> {
        match name.to_lowercase().as_str() {
            "newline" | "new_line" | "nl" | "eol" => Some(LayoutToken::Newline),
            "indent" => Some(LayoutToken::Indent),
            "dedent" | "deindent" | "outdent" | "undent" | "unindent" => Some(LayoutToken::Dedent),
            _ => None,
        }
    }
}
