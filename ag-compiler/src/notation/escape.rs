//! Makes a body parse as Rust, which `L.in`, `type.text` and `d->type` do not, and prints it back.

use proc_macro2::{
    Delimiter, Group, Ident, LineColumn, Punct, Spacing, Span, TokenStream, TokenTree,
};

const KEYWORD: &str = "__keyword_";
/// `d->a` becomes the field access `d.__remote_a`.
pub const REMOTE: &str = "__remote_";
/// `X.n@out` becomes the field access `X.n.__end_out`, and `X.n@in` likewise.
pub const END: &str = "__end_";
/// The module through which a path reaches an import that a generated item hides.
pub const IMPORTED: &str = "__imported";

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match",
    "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static", "struct", "super", "trait",
    "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The name that an identifier spells, whichever way it was escaped.
pub fn plain(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").or(text.strip_prefix(KEYWORD)).unwrap_or(&text).to_string()
}

/// The identifier under which a name appears in generated items.
pub fn identifier(name: &str, span: Span) -> Ident {
    match name {
        "self" | "Self" | "super" | "crate" | "_" => Ident::new(&format!("{name}_"), span),
        _ if KEYWORDS.contains(&name) => Ident::new_raw(name, span),
        _ => Ident::new(name, span),
    }
}

/// Undoes the escape of a keyword that turned out to be Rust's field, not an attribute.
pub fn restore(ident: &mut Ident) {
    if let Some(keyword) = ident.to_string().strip_prefix(KEYWORD) {
        *ident = identifier(keyword, ident.span());
    }
}

fn is_punct(token: Option<&TokenTree>, c: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == c)
}

/// Escapes keywords that name attributes or one of `occurrences`, and remote reads.
pub fn escape(tokens: TokenStream, occurrences: &[String]) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let lone_dot = |at: usize| {
        is_punct(tokens.get(at), '.')
            && !is_punct(tokens.get(at + 1), '.')
            && !is_punct(tokens.get(at.wrapping_sub(1)), '.')
    };
    let arrow = |at: usize| is_punct(tokens.get(at), '-') && is_punct(tokens.get(at + 1), '>');
    let mut out = vec![];
    // Set by `fn` or `Fn`, whose next arrow after a parameter list is Rust's own.
    let mut in_signature = false;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let before = tokens.get(at.wrapping_sub(1));
        match token {
            TokenTree::Group(group) => {
                in_signature &= group.delimiter() != Delimiter::Brace
                    && (group.delimiter() != Delimiter::Parenthesis || arrow(at + 1));
                let mut escaped =
                    Group::new(group.delimiter(), escape(group.stream(), occurrences));
                escaped.set_span(group.span());
                out.push(escaped.into());
            }
            TokenTree::Ident(ident) => {
                let text = ident.to_string();
                let after = tokens.get(at + 1);
                let word_only = !["true", "false", "break", "continue", "return"].contains(&&*text);
                let alone = word_only
                    && (before.is_none() || is_punct(before, ','))
                    && (after.is_none() || is_punct(after, ','));
                let stands_in = is_punct(before, '.') && word_only;
                let each = matches!(before, Some(TokenTree::Ident(word)) if word == "for");
                let occurrence = occurrences.contains(&text)
                    && (lone_dot(at + 1) || arrow(at + 1) || alone || stands_in || each);
                if KEYWORDS.contains(&&*text) && (occurrence || lone_dot(at.wrapping_sub(1))) {
                    out.push(Ident::new(&format!("{KEYWORD}{text}"), ident.span()).into());
                } else {
                    in_signature |= ["fn", "Fn", "FnMut", "FnOnce"].contains(&&*text);
                    out.push(token.clone());
                }
            }
            TokenTree::Punct(sign) if sign.as_char() == '@' && lone_dot(at.wrapping_sub(2)) => {
                match tokens.get(at + 1) {
                    Some(TokenTree::Ident(end)) if end == "in" || end == "out" => {
                        let mut dot = Punct::new('.', Spacing::Alone);
                        dot.set_span(sign.span());
                        out.push(dot.into());
                        out.push(Ident::new(&format!("{END}{end}"), end.span()).into());
                        at += 1;
                    }
                    _ => out.push(token.clone()),
                }
            }
            TokenTree::Punct(minus) if arrow(at) => {
                let own = std::mem::take(&mut in_signature) || is_punct(before, '|');
                match tokens.get(at + 2) {
                    Some(TokenTree::Ident(attribute)) if !own => {
                        let mut dot = Punct::new('.', Spacing::Alone);
                        dot.set_span(minus.span());
                        out.push(dot.into());
                        out.push(
                            Ident::new(&format!("{REMOTE}{}", plain(attribute)), attribute.span())
                                .into(),
                        );
                        at += 2;
                    }
                    _ => out.push(token.clone()),
                }
            }
            _ => out.push(token.clone()),
        }
        at += 1;
    }
    out.into_iter().collect()
}

/// Escaped tokens as the user spelled them, on one line.
pub fn source_text(tokens: TokenStream) -> String {
    let mut printer = Printer { text: String::new(), end: None };
    printer.stream(tokens);
    printer.text.replace(&format!("{IMPORTED}::"), "").replace(&format!(".{END}"), "@")
}

struct Printer {
    text: String,
    end: Option<LineColumn>,
}

impl Printer {
    fn stream(&mut self, tokens: TokenStream) {
        for token in tokens {
            match &token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::None => ("", ""),
                    };
                    self.word(open, group.span_open());
                    self.stream(group.stream());
                    self.word(close, group.span_close());
                }
                TokenTree::Ident(ident) => match plain(ident).strip_prefix(REMOTE) {
                    Some(attribute) => {
                        self.text.pop();
                        self.text.extend(["->", attribute]);
                        self.end = Some(ident.span().end());
                    }
                    None => self.word(&plain(ident), ident.span()),
                },
                other => self.word(&other.to_string(), other.span()),
            }
        }
    }

    fn word(&mut self, word: &str, span: Span) {
        let start = span.start();
        let hugs = [".", ")", "]"].contains(&word) || self.text.ends_with(['(', '[']);
        let has_gap = self.end.is_some_and(|end| end < start && !(hugs && end.line < start.line));
        // Spans may have no positions, and words must still stay apart.
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        if has_gap || (self.text.ends_with(in_word) && word.starts_with(in_word)) {
            self.text.push(' ');
        }
        self.text.push_str(word);
        self.end = Some(span.end());
    }
}
