//! The statements in a production's body.

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Ident, Token, token};

use super::syntax::{Alternative, Code, Element, Name, Statement, Word};
use super::tuples::starts_tuple;
use super::{Reader, eat_word, editing, escape, name, peek_word, pseudocode};

impl Reader<'_> {
    pub(super) fn body(&mut self, braces: &Group, alternative: &mut Alternative) {
        let mut names = vec![alternative.lhs.text.clone()];
        occurrence_names(&alternative.elements, &mut names);
        alternative.written = braces.stream();
        let tokens = escape::escape(braces.stream(), &names);
        let mut escaped = Group::new(braces.delimiter(), tokens);
        escaped.set_span(braces.span());
        let statements = |outer: ParseStream| {
            let input;
            syn::braced!(input in outer);
            while !input.is_empty() {
                let ahead = input.fork();
                match self.statements(&ahead) {
                    Ok(statements) => {
                        alternative.body.extend(statements);
                        input.advance_to(&ahead);
                    }
                    Err(error) => {
                        let slip = editing::explain(input.cursor(), &error)
                            .or_else(|| pseudocode::assignment(input.cursor()))
                            .or_else(|| pseudocode::explain(input.cursor()));
                        self.faults.syntax(slip.unwrap_or(error));
                        alternative.incomplete = true;
                        while input.parse::<TokenTree>().is_ok_and(|token| token.to_string() != ";")
                        {
                        }
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = statements.parse2(TokenTree::Group(escaped).into()) {
            self.faults.syntax(error);
            alternative.incomplete = true;
        }
    }

    /// The next statement, or all that a `for X { }` holds.
    fn statements(&mut self, input: ParseStream) -> syn::Result<Vec<Statement>> {
        if input.peek(Token![for]) && input.peek2(Ident::peek_any) && input.peek3(token::Brace) {
            let start = input.fork();
            input.parse::<Token![for]>()?;
            let each = name(input, "an occurrence")?;
            return self.each(&start, input, each);
        }
        self.statement(input).map(Vec::from_iter)
    }

    fn statement(&mut self, input: ParseStream) -> syn::Result<Option<Statement>> {
        let start = input.fork();
        if input.parse::<Option<Token![;]>>()?.is_some() {
            return Ok(None);
        }
        if input.parse::<Option<Token![..]>>()?.is_some() {
            return Ok(Some(Statement::CopyAll(name(input, "an occurrence after `..`")?)));
        }
        if input.parse::<Option<Token![let]>>()?.is_some() {
            if input.peek(Token![mut]) {
                return Err(input.error("a local is computed once and cannot be `mut`\nput the steps in a block: `let t: Type = { let mut t = ...; t };`"));
            }
            let typed = Box::new(self.typed(vec![], input, "the local's name")?);
            return Ok(Some(Statement::Local { typed, code: self.definition(&start, input)? }));
        }
        if peek_word(input, "child") && input.peek2(Ident::peek_any) && input.peek3(Token![:]) {
            eat_word(input, "child");
            let child = name(input, "the child's name")?;
            input.parse::<Token![:]>()?;
            let symbol = name(input, "the child's nonterminal")?;
            return Ok(Some(Statement::Child {
                name: child,
                symbol,
                code: self.definition(&start, input)?,
            }));
        }
        if peek_word(input, "share") && input.peek2(Ident) {
            eat_word(input, "share");
            let mut names = vec![name(input, "an occurrence")?];
            while input.parse::<Option<Token![,]>>()?.is_some() {
                names.push(name(input, "an occurrence")?);
            }
            semicolon(input)?;
            return Ok(Some(Statement::Share(names)));
        }
        if input.peek(Token![%]) {
            return self.editor_statement(input, None).map(Some);
        }
        if let Some(error) = pseudocode::assignment(input.cursor()) {
            return Err(error);
        }
        let overrides = input.parse::<Option<Token![override]>>()?.is_some();
        if starts_tuple(input) {
            let parts = self.parts(input)?;
            let code = self.definition(&start, input)?;
            return Ok(Some(Statement::Tuple { overrides, parts, code }));
        }
        let ahead = input.fork();
        match target(&ahead) {
            Ok((occurrence, attribute, parameters)) => {
                input.advance_to(&ahead);
                let code = self.definition(&start, input)?;
                Ok(Some(Statement::Equation { overrides, occurrence, attribute, parameters, code }))
            }
            Err(_) if overrides => Err(input.error("expected an equation after `override`")),
            Err(_) => self.check(&start, input).map(Some),
        }
    }

    fn check(&mut self, start: ParseStream, input: ParseStream) -> syn::Result<Statement> {
        let expr = Expr::parse_with_earlier_boundary_rule(input)?;
        let braced = match &expr {
            Expr::Macro(call) => matches!(call.mac.delimiter, syn::MacroDelimiter::Brace(_)),
            other => matches!(
                other,
                Expr::If(_)
                    | Expr::Match(_)
                    | Expr::Block(_)
                    | Expr::ForLoop(_)
                    | Expr::While(_)
                    | Expr::Loop(_)
                    | Expr::Unsafe(_)
            ),
        };
        let code = self.code_since(start, input, expr);
        if !braced {
            semicolon(input)?;
        }
        Ok(Statement::Check { each: None, code })
    }

    /// Reads `= expression;`.
    fn definition(&mut self, start: ParseStream, input: ParseStream) -> syn::Result<Code> {
        input.parse::<Token![=]>()?;
        let expr = input.parse()?;
        let code = self.code_since(start, input, expr);
        semicolon(input)?;
        Ok(code)
    }

    pub(super) fn code_since(
        &mut self,
        start: ParseStream,
        input: ParseStream,
        expr: Expr,
    ) -> Code {
        let mut cursor = start.cursor();
        let mut tokens = TokenStream::new();
        while cursor < input.cursor()
            && let Some((token, next)) = cursor.token_tree()
        {
            tokens.extend([token]);
            cursor = next;
        }
        Code { serial: self.serial(), expr, tokens }
    }
}

/// Reads `X.a` or `X.a(p, q)`, if a plain `=` follows.
fn target(input: ParseStream) -> syn::Result<(Name, Name, Vec<Name>)> {
    let occurrence = name(input, "an occurrence")?;
    input.parse::<Token![.]>()?;
    let attribute = name(input, "an attribute")?;
    let mut parameters = vec![];
    if input.peek(token::Paren) {
        let list = input.parse::<Group>()?.stream();
        let names = |list: ParseStream| list.parse_terminated(Ident::parse_any, Token![,]);
        parameters.extend(names.parse2(list)?.iter().map(Name::of));
    }
    let remote = attribute.text.starts_with(escape::REMOTE);
    match input.peek(Token![=]) && !input.peek(Token![==]) && !remote {
        true => Ok((occurrence, attribute, parameters)),
        false => Err(input.error("expected `=`")),
    }
}

pub(super) fn semicolon(input: ParseStream) -> syn::Result<()> {
    match input.is_empty() || input.parse::<Option<Token![;]>>()?.is_some() {
        true => Ok(()),
        false => Err(input.error("expected `;` before this")),
    }
}

fn occurrence_names(elements: &[Element], names: &mut Vec<String>) {
    for element in elements {
        match element {
            Element::Symbol { label: Some(name), .. }
            | Element::Symbol { word: Word::Name(name), .. } => names.push(name.text.clone()),
            Element::Symbol { .. } => {}
            Element::Group { members, .. } => occurrence_names(members, names),
        }
    }
}
