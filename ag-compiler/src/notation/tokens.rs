//! The declarations that shape the lexer: `token`, `skip`, `soft`, `brackets` and `describe`.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Token};

use super::declarations::{docs, end, expression, word};
use super::syntax::{self, LayoutToken, Skip, Then, Word};
use super::{Reader, directive, eat_word, name, starts_production, string};

impl Reader<'_> {
    pub(super) fn token(
        &mut self,
        token_docs: Vec<syn::Attribute>,
        input: ParseStream,
    ) -> syn::Result<()> {
        eat_word(input, "token");
        let token = name(input, "the token's name")?;
        input.parse::<Token![=]>()?;
        let pattern = string(input)?;
        let then = self.then(input)?;
        let mut attributes = vec![];
        if input.peek(syn::token::Brace) {
            let list;
            syn::braced!(list in input);
            while !list.is_empty() {
                let typed = self.typed(docs(&list)?, &list, "an attribute's name")?;
                list.parse::<Token![=]>()?;
                attributes.push((typed, self.code(expression(&list)?)));
                if !list.is_empty() && list.parse::<Option<Token![;]>>()?.is_none() {
                    list.parse::<Token![,]>()?;
                }
            }
        } else {
            end(input)?;
        }
        self.rules.tokens.push(syntax::Token {
            docs: token_docs,
            name: token,
            pattern,
            then,
            attributes,
        });
        Ok(())
    }

    pub(super) fn skip(&mut self, input: ParseStream) -> syn::Result<()> {
        eat_word(input, "skip");
        let nested = eat_word(input, "nested");
        let pattern = string(input)?;
        let close = if nested { Some(string(input)?) } else { None };
        let then = if nested { None } else { self.then(input)? };
        self.rules.skips.push(Skip { pattern, close, then, after_tokens: self.rules.tokens.len() });
        end(input)
    }

    fn then(&mut self, input: ParseStream) -> syn::Result<Option<Then>> {
        if !eat_word(input, "then") {
            return Ok(None);
        }
        let expected = "expected the name of a function\nit is a `fn(opener: &str, rest: &str) -> Result<Option<usize>, E>`, which says how many more bytes belong to the token";
        let at_start = input.error(expected);
        let path = input.parse::<syn::ExprPath>().map_err(|_| at_start)?.path;
        Ok(Some(Then { serial: self.serial(), path }))
    }

    pub(super) fn soft(&mut self, input: ParseStream) -> syn::Result<()> {
        eat_word(input, "soft");
        self.rules.soft.extend(words(input)?);
        end(input)
    }

    pub(super) fn brackets(&mut self, input: ParseStream) -> syn::Result<()> {
        eat_word(input, "brackets");
        let words = words(input)?;
        let (pairs, left_over) = words.as_chunks();
        if let [lone] = left_over {
            let message = format!(
                "`{}` has no partner\nbrackets come in pairs, as in `brackets \"(\" \")\" \"[\" \"]\";`",
                lone.shown()
            );
            return Err(syn::Error::new(lone.place().first, message));
        }
        self.rules.brackets.extend_from_slice(pairs);
        end(input)
    }

    pub(super) fn describe(&mut self, input: ParseStream) -> syn::Result<()> {
        eat_word(input, "describe");
        let symbol = word(input, "a token or a nonterminal")?;
        if !input.peek(syn::LitStr) {
            return Err(input.error(format!(
                "expected a description in quotes\nwrite `describe {} \"a name\";`, once for each symbol",
                symbol.shown()
            )));
        }
        self.rules.descriptions.push((symbol, string(input)?));
        end(input)
    }
}

/// Takes `%newline`, `%indent` or `%dedent` if one comes next.
pub(super) fn layout_token(input: ParseStream) -> syn::Result<Option<Word>> {
    for token in LayoutToken::ALL {
        if let Some(place) = directive(input, token.word())? {
            return Ok(Some(Word::Layout(token, place)));
        }
    }
    Ok(None)
}

pub(super) fn starts_layout_token(input: ParseStream) -> bool {
    matches!(layout_token(&input.fork()), Ok(Some(_)))
}

/// Whether a list of tokens goes on.
pub(super) fn starts_token(input: ParseStream) -> bool {
    input.peek(syn::LitStr)
        || (input.peek(Ident::peek_any) && !starts_production(input))
        || starts_layout_token(input)
}

/// Reads one or more tokens.
fn words(input: ParseStream) -> syn::Result<Vec<Word>> {
    let mut found = vec![word(input, "a token")?];
    while starts_token(input) {
        found.push(word(input, "a token")?);
    }
    if input.peek(Token![,]) {
        return Err(
            input.error("the tokens of this list have only blanks between them\nremove the commas")
        );
    }
    Ok(found)
}
