//! Reads what follows the `;` in `error!`, `warning!` and `ensure!`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Token, parse_quote_spanned};

use super::macros::positional_holes;
use super::reads::bare;
use crate::fault::{Place, closest};
use crate::notation::escape;

/// Each extra with what it needs, and how it is written.
const FORMS: [(&str, &str, &str); 5] = [
    ("label", "a place and then a format string", r#"label(X, "message")"#),
    ("note", "a format string", r#"note("text")` or `note("{}", value)"#),
    ("help", "a format string", r#"help("text")` or `help("{}", value)"#),
    ("code", "one text", r#"code("name")"#),
    ("fix", "a place, the new text and a message", r#"fix(X, "new text", "message")"#),
];

/// One extra. Its name is also that of the engine's method.
pub struct Extra {
    pub name: Ident,
    pub arguments: Vec<Argument>,
}

pub enum Argument {
    Place(Expr),
    /// A format string and its arguments.
    Message(Vec<Expr>),
    Code(Expr),
}

/// The tokens before the first `;`, and those after it.
pub fn split(arguments: &TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = arguments.clone().into_iter();
    let before = tokens.by_ref().take_while(|token| !is_punct(token, ';')).collect();
    (before, tokens.collect())
}

/// The extras, or the first slip in them.
pub fn read(tokens: TokenStream) -> syn::Result<Vec<Extra>> {
    let mut extras: Vec<Extra> = Vec::new();
    let mut tokens = tokens.into_iter();
    while let Some(first) = tokens.next() {
        let extra = read_one(first, tokens.next())?;
        let name = &extra.name;
        if extras.iter().any(|earlier| earlier.name == *name) {
            refuse_second(name)?;
        }
        extras.push(extra);
        if let Some(stray) = tokens.next().filter(|next| !is_punct(next, ',')) {
            let message = "expected `,` after an extra\n\
                write one `;` before the first extra, and `,` between them";
            return Err(syn::Error::new(stray.span(), message));
        }
    }
    Ok(extras)
}

fn read_one(first: TokenTree, second: Option<TokenTree>) -> syn::Result<Extra> {
    let TokenTree::Ident(name) = first else { return Err(unknown(&first)) };
    let text = escape::plain(&name);
    let Some((_, needs, form)) = FORMS.iter().find(|(known, ..)| *known == text) else {
        return Err(unknown(&name.into()));
    };
    let misuse = || syn::Error::new(name.span(), format!("`{text}` needs {needs}\nwrite `{form}`"));
    let group = match second {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => group,
        _ => {
            let message = format!("`{text}` takes its arguments in brackets\nwrite `{form}`");
            return Err(syn::Error::new(name.span(), message));
        }
    };
    let list = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(group.stream());
    let list = Vec::from_iter(list.map_err(|_| misuse())?);
    let arguments = sort_arguments(&text, &list).ok_or_else(misuse)?;
    Ok(Extra { name: Ident::new(&text, name.span()), arguments })
}

fn sort_arguments(name: &str, list: &[Expr]) -> Option<Vec<Argument>> {
    let place =
        |place: &Expr| (!matches!(place, Expr::Lit(_))).then(|| Argument::Place(place.clone()));
    let message = |all: &[Expr]| {
        all.first().is_some_and(is_format_string).then(|| Argument::Message(all.to_vec()))
    };
    Some(match (name, list) {
        ("label", [at, rest @ ..]) => vec![place(at)?, message(rest)?],
        ("note" | "help", _) => vec![message(list)?],
        ("code", [code]) if string(code).is_some() || !matches!(code, Expr::Lit(_)) => {
            vec![Argument::Code(code.clone())]
        }
        ("fix", [at, new_text, only]) if string(only).is_none() => {
            vec![place(at)?, displayed(new_text), displayed(only)]
        }
        ("fix", [at, new_text, rest @ ..]) => vec![place(at)?, displayed(new_text), message(rest)?],
        _ => return None,
    })
}

/// The message that is only this value.
fn displayed(value: &Expr) -> Argument {
    let span = Span::call_site().located_at(Place::of(value).first);
    Argument::Message(vec![parse_quote_spanned!(span=> "{}"), value.clone()])
}

fn string(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Str(string), .. }) => Some(string.value()),
        _ => None,
    }
}

/// `concat!` may make one, and a `macro_rules!` may pass one in a group.
fn is_format_string(expr: &Expr) -> bool {
    match expr {
        Expr::Macro(call) => !call.mac.path.is_ident("format"),
        Expr::Group(_) => true,
        _ => string(expr).is_some(),
    }
}

fn unknown(token: &TokenTree) -> syn::Error {
    let mut word = token.to_string();
    let mut message = "expected an extra after `;`".to_owned();
    if let TokenTree::Ident(name) = token {
        word = escape::plain(name);
        message = format!("`{word}` is not an extra of a diagnostic");
    }
    let help = match closest(&word, FORMS.map(|(name, ..)| name)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "there are `label`, `note`, `help`, `code` and `fix`; \
            the message's own arguments go before the `;`"
            .into(),
    };
    syn::Error::new(token.span(), format!("{message}\n{help}"))
}

fn refuse_second(name: &Ident) -> syn::Result<()> {
    let help = match name.to_string().as_str() {
        "help" => "join the two, or make one a `note`",
        "code" => "remove one",
        _ => return Ok(()),
    };
    Err(syn::Error::new(name.span(), format!("a diagnostic has only one `{name}`\n{help}")))
}

/// Refuses an extra among the arguments of a message. One that the format string has a use for is
/// a call of the user's own function.
pub fn refuse_in_message(message: &[Expr]) -> syn::Result<()> {
    let Some(format) = message.first().and_then(string) else { return Ok(()) };
    message.iter().skip(1 + positional_holes(&format)).try_for_each(refuse_after_comma)
}

/// Refuses an argument that is one too many, if it looks like an extra.
pub fn refuse_after_comma(argument: &Expr) -> syn::Result<()> {
    if let Expr::Call(call) = argument
        && let Some(name) = bare(&call.func)
        && FORMS.iter().any(|(known, ..)| *known == name.text)
    {
        let message = format!("extras follow a `;`\nchange the `,` before `{}` to `;`", name.text);
        return Err(syn::Error::new(name.span, message));
    }
    Ok(())
}

fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
