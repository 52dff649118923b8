//! Tells declarations apart, and reads those of precedence and attributes.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Token};

use super::syntax::{Attribute, Flow, PrecedenceLine, Typed, Word};
use super::token_slips::{THEN_AFTER_PATTERN, refuse_declared_layout};
use super::tokens::{layout_token, starts_token};
use super::{
    RUST_WORDS, Reader, WORDS, directive, eat_word, name, pseudocode, punctuation,
    starts_production, string, types,
};
use crate::fault::{Place, closest};
use crate::lr::Assoc;

impl Reader<'_> {
    pub(super) fn declaration(&mut self, input: ParseStream) -> syn::Result<()> {
        let docs = docs(input)?;
        if starts_production(input) {
            return self.production(docs, input);
        }
        if input.is_empty() || input.parse::<Option<Token![;]>>()?.is_some() {
            return Ok(());
        }
        refuse_declared_layout(input)?;
        let is_declaration = WORDS.iter().any(|word| super::peek_word(input, word));
        if !is_declaration
            && let Some(error) =
                punctuation::primed_start(input).or_else(|| punctuation::foreign_start(input))
        {
            return Err(error);
        }
        let word = name(&input.fork(), "a production, such as `E -> T { ... }`, or a declaration")?;
        match word.text.as_str() {
            "token" => self.token(docs, input),
            "skip" => self.skip(input),
            "soft" => self.soft(input),
            "brackets" => self.brackets(input),
            "describe" => self.describe(input),
            "left" => self.precedence(Assoc::Left, input),
            "right" => self.precedence(Assoc::Right, input),
            "nonassoc" => self.precedence(Assoc::None, input),
            known if WORDS.contains(&known) => self.attribute(docs, input),
            other => {
                let help = match closest(other, WORDS) {
                    _ if other == "then" => THEN_AFTER_PATTERN.into(),
                    _ if other == "ignore_case" => {
                        "it is an option of the module: write `#[grammar(ignore_case)]`".into()
                    }
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None if RUST_WORDS.contains(&other) => {
                        "ordinary Rust goes in the module, outside `rules!`".into()
                    }
                    None if input.peek2(syn::token::Brace) || input.peek2(Token![|]) => {
                        "a `;` ends a production, so write `\";\"` if one before this is a token"
                            .into()
                    }
                    // rustc drops a `→`, and still runs the macro.
                    None => format!(
                        "a production is written `{other} -> symbols {{ equations }}`; only an `.sdd` file takes `→`"
                    ),
                };
                Err(syn::Error::new(
                    word.span,
                    format!("`{other}` starts neither a production nor a declaration\n{help}"),
                ))
            }
        }
    }

    fn precedence(&mut self, assoc: Assoc, input: ParseStream) -> syn::Result<()> {
        let mut place = Place::from(name(input, "`left`, `right` or `nonassoc`")?.span);
        let mut tokens = vec![];
        while tokens.is_empty()
            || starts_token(input)
            || directive(&input.fork(), "error")?.is_some()
        {
            let token = match directive(input, "error")? {
                Some(place) => Word::Error(place),
                None => word(input, "a token")?,
            };
            place = place.to(token.place());
            tokens.push(token);
        }
        self.rules.precedence.push(PrecedenceLine { assoc, place, tokens });
        end(input)
    }

    fn attribute(&mut self, docs: Vec<syn::Attribute>, input: ParseStream) -> syn::Result<()> {
        let lazy = eat_word(input, "lazy");
        let circular = eat_word(input, "circular");
        let lazy = lazy || eat_word(input, "lazy");
        let reverse = eat_word(input, "reverse");
        let kinds =
            if reverse { "`chain`" } else { "`syn`, `inh`, `context`, `chain` or `collect`" };
        let kind = name(input, kinds)?;
        let flow = match (kind.text.as_str(), reverse) {
            ("chain", _) => Flow::Chain { reverse },
            ("syn", false) => Flow::Synthesized,
            ("inh", false) => Flow::Inherited,
            ("context", false) => Flow::Context,
            ("collect", false) => Flow::Collected,
            _ => return Err(syn::Error::new(kind.span, format!("expected {kinds}"))),
        };
        let attribute = name(input, "the attribute's name")?;
        let mut parameters = vec![];
        if input.peek(syn::token::Paren) {
            let list;
            syn::parenthesized!(list in input);
            while !list.is_empty() {
                parameters.push(self.typed(vec![], &list, "a parameter's name")?);
                if !list.is_empty() {
                    list.parse::<Token![,]>()?;
                }
            }
        }
        let shape = format!("write `{} {}: Type on Symbol, ...;`", kind.text, attribute.text);
        if input.parse::<Option<Token![:]>>()?.is_none() {
            return Err(input.error(format!("expected `:` and the attribute's type\n{shape}")));
        }
        let typed = Typed { serial: self.serial(), name: attribute, ty: types::read(input)?, docs };
        if !eat_word(input, "on") {
            return Err(input
                .error(format!("expected `on` and the symbols that have the attribute\n{shape}")));
        }
        let mut on = vec![name(input, "a nonterminal")?];
        while input.parse::<Option<Token![,]>>()?.is_some() && input.peek(Ident::peek_any) {
            on.push(name(input, "a nonterminal")?);
        }
        let mut value = None;
        let mut merge = None;
        if input.parse::<Option<Token![=]>>()?.is_some() {
            value = Some(self.code(expression(input)?));
            if input.parse::<Option<Token![,]>>()?.is_some() {
                if !eat_word(input, "merge") {
                    return Err(input.error("expected `merge` and a function of two values"));
                }
                merge = Some(self.code(input.parse()?));
            }
        }
        self.rules.attributes.push(Attribute {
            typed,
            flow,
            lazy,
            circular,
            parameters,
            on,
            value,
            merge,
        });
        end(input)
    }

    /// Reads `name: Type`.
    pub(super) fn typed(
        &mut self,
        docs: Vec<syn::Attribute>,
        input: ParseStream,
        what: &str,
    ) -> syn::Result<Typed> {
        let name = name(input, what)?;
        if input.parse::<Option<Token![:]>>()?.is_none() {
            let message = format!("`{0}` needs a type\nwrite `{0}: Type`", name.text);
            return Err(syn::Error::new(name.span, message));
        }
        Ok(Typed { serial: self.serial(), name, ty: types::read(input)?, docs })
    }
}

pub(super) fn docs(input: ParseStream) -> syn::Result<Vec<syn::Attribute>> {
    let attributes = input.call(syn::Attribute::parse_outer)?;
    match attributes.iter().find(|attribute| !attribute.path().is_ident("doc")) {
        Some(other) => Err(syn::Error::new_spanned(
            other,
            "only doc comments can stand on a declaration in `rules!`",
        )),
        None => Ok(attributes),
    }
}

/// Reads a literal, a token of layout or a symbol's name.
pub(super) fn word(input: ParseStream, what: &str) -> syn::Result<Word> {
    if let Some(token) = layout_token(input)? {
        return Ok(token);
    }
    if input.peek(syn::LitStr) {
        return Ok(Word::Literal(string(input)?));
    }
    if let Some((literal, _)) = input.cursor().literal() {
        let text = literal.to_string();
        if punctuation::is_between_primes(&text) {
            return Err(punctuation::prime(literal.span().into()));
        }
        return Err(input.error(format!(
            "a literal token is a string\nwrite `\"{}\"`",
            text.trim_matches('\'')
        )));
    }
    Ok(Word::Name(name(input, what)?))
}

/// Reads the code in a declaration, which a `,`, a `;` or the end should follow.
pub(super) fn expression(input: ParseStream) -> syn::Result<syn::Expr> {
    let start = input.cursor();
    let expr = input.parse();
    let is_whole =
        expr.is_ok() && (input.is_empty() || input.peek(Token![,]) || input.peek(Token![;]));
    if !is_whole && let Some(error) = pseudocode::explain(start) {
        return Err(error);
    }
    expr
}

pub(super) fn end(input: ParseStream) -> syn::Result<()> {
    match input.is_empty() || input.parse::<Option<Token![;]>>()?.is_some() {
        true => Ok(()),
        false => Err(input.error("expected `;` before this, to end the declaration")),
    }
}
