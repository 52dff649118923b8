//! The declarations that shape the lexer: `token`, `skip`, `soft`, `brackets` and `describe`.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Token};

use super::declarations::{docs, end, expression, word};
use super::syntax::{self, LayoutToken, Skip, Then, Word};
use super::token_slips as slips;
use super::{Reader, WORDS, directive, eat_word, name, peek_word, starts_production, string};

impl Reader<'_> {
    pub(super) fn token(
        &mut self,
        token_docs: Vec<syn::Attribute>,
        input: ParseStream,
    ) -> syn::Result<()> {
        eat_word(input, "token");
        slips::refuse_declared_layout(input)?;
        let token = name(input, "the token's name")?;
        slips::refuse_bare_then(input)?;
        input.parse::<Token![=]>()?;
        slips::refuse_bare_then(input)?;
        let pattern = string(input)?;
        let then = self.then(input)?;
        slips::refuse_modifier(input, &token.text)?;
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
        slips::refuse_bare_then(input)?;
        let pattern = string(input)?;
        let close = if nested { Some(string(input)?) } else { None };
        if nested && peek_word(input, "then") && !starts_production(input) {
            return Err(input.error(
                "a nested comment ends at its closer, so it has no `then`\nremove `then`, or else `nested` and the closer",
            ));
        }
        let then = self.then(input)?;
        self.rules.skips.push(Skip { pattern, close, then, after_tokens: self.rules.tokens.len() });
        end(input)
    }

    fn then(&mut self, input: ParseStream) -> syn::Result<Option<Then>> {
        if starts_production(input) || !eat_word(input, "then") {
            return Ok(None);
        }
        let expected = "expected the name of a function\nit is a `fn(opener: &str, rest: &str) -> Result<Option<usize>, E>`, which says how many more bytes belong to the token";
        let at_start = input.error(expected);
        if starts_production(input) {
            return Err(at_start);
        }
        let path = input.parse().map_err(|_| at_start)?;
        if input.peek(syn::token::Paren) {
            return Err(input.error(
                "`then` takes a function, not a call\nremove the brackets: the lexer passes the opener and the rest of the text",
            ));
        }
        Ok(Some(Then { serial: self.serial(), path }))
    }

    pub(super) fn soft(&mut self, input: ParseStream) -> syn::Result<()> {
        eat_word(input, "soft");
        slips::refuse_soft_before(input)?;
        self.rules.soft.extend(words(input, r#"soft "async" "await";"#)?);
        end(input)
    }

    pub(super) fn brackets(&mut self, input: ParseStream) -> syn::Result<()> {
        eat_word(input, "brackets");
        let words = words(input, r#"brackets "(" ")" "[" "]";"#)?;
        words.iter().try_for_each(slips::refuse_joined_pair)?;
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
        if let (Word::Literal(text), Some((name, _))) = (&symbol, input.cursor().ident())
            && !input.peek2(syn::LitStr)
            && !starts_production(input)
        {
            return Err(input.error(format!(
                "the symbol comes before its description\nwrite `describe {name} {};`",
                text.token()
            )));
        }
        if !input.peek(syn::LitStr) {
            return Err(input.error(format!(
                "expected a description in quotes\nwrite `describe {} \"a name\";`, once for each symbol",
                symbol.shown()
            )));
        }
        self.rules.descriptions.push((symbol, string(input)?));
        let has_second_pair = input.peek2(syn::LitStr) && !input.peek(Token![;]);
        if input.peek(Token![,])
            || (has_second_pair && !WORDS.iter().any(|word| peek_word(input, word)))
        {
            return Err(input.error(
                "expected `;` before this, to end the declaration\neach symbol has a `describe` of its own",
            ));
        }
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
    let starts_other = starts_production(input) || slips::starts_token_declaration(input);
    input.peek(syn::LitStr)
        || (input.peek(Ident::peek_any) && !starts_other)
        || starts_layout_token(input)
}

/// Reads one or more tokens, for a declaration such as `example`.
fn words(input: ParseStream, example: &str) -> syn::Result<Vec<Word>> {
    let what = format!("a literal or a token's name\nlist them as in `{example}`");
    let mut found = vec![word(input, &what)?];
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
