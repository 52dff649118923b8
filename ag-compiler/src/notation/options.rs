//! The arguments of `#[grammar(...)]`.

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::token::Paren;
use syn::{Path, Token};

use super::limits::StatedLimit;
use super::name;
use super::syntax::Name;
use crate::fault::{Faults, Place, closest, listed};
use crate::lr::Method;

/// Which parser a grammar gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParserKind {
    /// An LR parser, built by this method.
    Lr(Method),
    /// None: trees come from the `build` constructors.
    None,
}

/// The form in which the lexer and the parser are emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// Faster to run.
    Code,
    /// Faster to compile.
    Tables,
}

/// The options of one module. What is `None` was not stated.
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) start: Option<Name>,
    pub(crate) parser: Option<ParserKind>,
    pub(crate) whitespace: Option<bool>,
    pub(crate) ignore_case: bool,
    pub(crate) on_demand: bool,
    pub(crate) workspace: bool,
    pub(crate) files: bool,
    pub(crate) emit: Option<Emit>,
    /// The limits of on-demand evaluation that were raised or lowered.
    pub(crate) limits: Vec<StatedLimit>,
    /// Whether other modules may extend this one.
    pub extensible: bool,
    /// The bases that this one extends.
    pub extends: Vec<Path>,
    pub(crate) runtime: Option<Path>,
    /// The name of each option that was read, with all its tokens.
    pub(crate) stated: Vec<(String, Place)>,
}

const NAMES: [&str; 12] = [
    "limits",
    "start",
    "parser",
    "whitespace",
    "ignore_case",
    "evaluator",
    "emit",
    "workspace",
    "files",
    "extensible",
    "extends",
    "crate",
];

impl Options {
    pub(crate) fn read(tokens: TokenStream, faults: &mut Faults) -> Options {
        let mut options = Options::default();
        let all = |input: ParseStream| {
            while !input.is_empty() {
                options.one(input)?;
                if !input.is_empty() {
                    input.parse::<Token![,]>()?;
                }
            }
            Ok(())
        };
        if let Err(error) = all.parse2(tokens) {
            faults.syntax(error);
        }
        options
    }

    fn one(&mut self, input: ParseStream) -> syn::Result<()> {
        let mut start = input.cursor();
        let key = name(input, "an option")?;
        let equals = || input.parse::<Token![=]>();
        match key.text.as_str() {
            "start" => self.start = Some(equals().and_then(|_| name(input, "the start symbol"))?),
            "whitespace" => {
                self.whitespace = Some(equals().and_then(|_| input.parse::<syn::LitBool>())?.value)
            }
            "crate" => {
                self.runtime = Some(equals().and_then(|_| input.call(Path::parse_mod_style))?)
            }
            "ignore_case" | "extensible" if input.peek(Token![=]) || input.peek(Paren) => {
                return Err(input.error(format!(
                    "`{0}` takes no value\nwrite `{0}` alone, or leave it out",
                    key.text
                )));
            }
            "ignore_case" => self.ignore_case = true,
            "workspace" => self.workspace = true,
            "files" => self.files = true,
            "extensible" => self.extensible = true,
            "evaluator" => {
                self.on_demand = choice(input, &[("scheduled", false), ("on_demand", true)])?
            }
            "emit" => {
                self.emit = Some(choice(input, &[("code", Emit::Code), ("tables", Emit::Tables)])?)
            }
            "parser" => {
                let lr = ParserKind::Lr;
                let kinds = [
                    ("slr", lr(Method::Slr)),
                    ("lalr", lr(Method::Lalr)),
                    ("lr1", lr(Method::Canonical)),
                    ("none", ParserKind::None),
                ];
                self.parser = Some(choice(input, &kinds)?);
            }
            "limits" => {
                let list;
                syn::parenthesized!(list in input);
                self.limits.extend(list.parse_terminated(StatedLimit::parse, Token![,])?);
            }
            "extends" => {
                let paths;
                syn::parenthesized!(paths in input);
                self.extends.extend(Punctuated::<Path, Token![,]>::parse_terminated_with(
                    &paths,
                    Path::parse_mod_style,
                )?);
            }
            other => {
                let help = match closest(other, NAMES) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None if other.contains("case") => "did you mean `ignore_case`?".into(),
                    None if other == "layout" || other.starts_with("indent") => {
                        "remove it: a production with `%newline`, `%indent` or `%dedent` turns layout on".into()
                    }
                    None => format!("the options are {}", listed(NAMES)),
                };
                return Err(syn::Error::new(
                    key.span,
                    format!("`#[grammar]` has no option `{other}`\n{help}"),
                ));
            }
        }
        let mut place = Place::from(key.span);
        while start < input.cursor()
            && let Some((token, next)) = start.token_tree()
        {
            place = place.to(token.span());
            start = next;
        }
        self.stated.push((key.text, place));
        Ok(())
    }
}

fn choice<T: Copy>(input: ParseStream, choices: &[(&str, T)]) -> syn::Result<T> {
    input.parse::<Token![=]>()?;
    let expected = format!("one of {}", listed(choices.iter().map(|(word, _)| word)));
    let given = name(input, &expected)?;
    let found = choices.iter().find(|(word, _)| *word == given.text);
    found
        .map(|(_, value)| *value)
        .ok_or_else(|| syn::Error::new(given.span, format!("expected {expected}")))
}
