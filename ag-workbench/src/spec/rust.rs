//! Parses a Rust file, unless it nests so deeply that syn would overflow the stack.

use attrgram_compiler::{Fault, Place};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use super::textbook;
use crate::frontmatter;

/// The stack that a file within the limits below may need, with room to spare in a debug build.
/// Only the pages that are touched take memory.
pub const STACK_BYTES: usize = 512 << 20;
/// The most brackets around a token.
const MAX_BRACKETS: usize = 256;
/// The most tokens in the unfinished statements around a token. Syntax nests without brackets too,
/// as in `!!!x`, but each level takes a token.
const MAX_TOKENS: usize = 10_000;

/// The file's syntax, with spans that count from the start of `text`.
pub fn parse(text: &str) -> Result<syn::File, Vec<Fault>> {
    // Blanks in the place of a shebang leave every offset as it is.
    let text = match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => &match rest.split_once('\n') {
            Some((line, rest)) => format!("  {}\n{rest}", " ".repeat(line.len())),
            None => String::new(),
        },
        _ => text,
    };
    let tokens =
        text.parse::<TokenStream>().map_err(|error| vec![unreadable(text, error.span())])?;
    if let Some(first) = tokens.clone().into_iter().next()
        && frontmatter::is_left_in(text)
    {
        let help = "a line `---` stands above the dependencies, and another below them";
        return Err(vec![fault(first.span().into(), "this frontmatter has no end", Some(help))]);
    }
    if let Some(span) = too_deep(tokens.clone(), 0, 0) {
        let message = "this is nested too deeply, or is too long for one statement";
        return Err(vec![fault(span.into(), message, Some("split it into smaller parts"))]);
    }
    let last = tokens.clone().into_iter().last().map(|token| match token {
        TokenTree::Group(group) => group.span_close(),
        other => other.span(),
    });
    syn::parse2(tokens).map_err(|errors| {
        let convert = |error: syn::Error| {
            // syn has no span for the end of the file.
            let span = last.filter(|_| error.span().byte_range().is_empty());
            fault(span.unwrap_or(error.span()).into(), &error.to_string(), None)
        };
        errors.into_iter().map(convert).collect()
    })
}

/// The tokeniser says only where it stopped, so the character there has to tell why.
fn unreadable(text: &str, span: Span) -> Fault {
    let rest = text.get(span.byte_range().start..).unwrap_or_default();
    let before = text.get(..span.byte_range().start).unwrap_or_default();
    if let Some((message, help)) = textbook::explain(before, rest) {
        return fault(span.into(), &message, Some(&help));
    }
    let unprefixed = rest.trim_start_matches(['b', 'c', 'r', '#']);
    let (message, help) = match rest.chars().next() {
        Some(open @ ('(' | '[' | '{')) => (format!("this `{open}` is never closed"), None),
        Some(close @ (')' | ']' | '}')) => {
            (format!("this `{close}` does not match the last open bracket"), None)
        }
        _ if rest.starts_with("//") => (
            "this doc comment has a carriage return with no line feed".into(),
            Some("save the file with LF or CRLF line endings"),
        ),
        _ if rest.starts_with("/*") => ("this comment is never closed".into(), None),
        _ if unprefixed.starts_with('"') => (
            "this string is never closed, or has an escape that Rust does not know".into(),
            Some(r#"write a regular expression as a raw string, such as r"\d+""#),
        ),
        Some(quote @ ('\'' | '‘' | '’' | '“' | '”' | '`')) => (
            format!("no Rust token starts with this {quote}"),
            Some(r#"write a literal token in plain double quotes, such as "if""#),
        ),
        Some(other) => (format!("no Rust token starts with this {other:?}"), None),
        None => ("the file ends too soon".into(), None),
    };
    fault(span.into(), &message, help)
}

/// The first token that is past a limit. `outer` counts the tokens outside these brackets.
fn too_deep(tokens: TokenStream, brackets: usize, outer: usize) -> Option<Span> {
    // A comma goes back to `kept`, since it may stand within `<...>` or a closure's `|...|`.
    let mut count = outer;
    let mut kept = outer;
    let mut after_block = false;
    let mut after_name = false;
    let mut after_angle = false;
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let before_angle = matches!(tokens.peek(), Some(TokenTree::Punct(p)) if p.as_char() == '>');
        let starts_afresh = match &token {
            TokenTree::Ident(word) => after_block && word != "else" && word != "as" && word != "in",
            TokenTree::Punct(punct) => match punct.as_char() {
                ';' => true,
                '#' => after_block,
                // The arrow of a production, but not the later ones of `a->b->c`.
                '-' => after_name && before_angle,
                _ => false,
            },
            _ => false,
        };
        if starts_afresh {
            count = outer;
            kept = outer;
        }
        count += 1;
        if count > MAX_TOKENS || brackets > MAX_BRACKETS {
            return Some(token.span());
        }
        after_block = false;
        after_name = !after_angle && matches!(token, TokenTree::Ident(_));
        after_angle = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '>');
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ',' => count = kept,
            TokenTree::Punct(punct) if matches!(punct.as_char(), '<' | '|') => kept = count,
            TokenTree::Group(group) => {
                after_block = group.delimiter() == Delimiter::Brace;
                if let Some(span) = too_deep(group.stream(), brackets + 1, count) {
                    return Some(span);
                }
            }
            _ => {}
        }
    }
    None
}

pub fn fault(place: Place, message: &str, help: Option<&str>) -> Fault {
    Fault {
        is_error: true,
        message: message.to_owned(),
        place,
        labels: vec![],
        is_path: false,
        notes: vec![],
        help: help.map(str::to_owned),
    }
}
