//! Gathers the declarations and the rules of a yacc file. No name is looked up yet.

use attrgram_engine::Span;
use attrgram_syntax::lr::Assoc;

use super::words::{Refusal, Spelling, Word};
use crate::bnf::Faults;

/// The directives of Bison and Berkeley yacc that say nothing about the grammar.
const IGNORED: &str = "code debug defines destructor error-verbose expect expect-rr file-prefix \
    fixed-output-files header ident initial-action language lex-param locations name-prefix no-lines \
    nondeterministic-parser output param parse-param printer pure-parser require skeleton \
    token-table type union verbose yacc";

pub type Mention = (Spelling, Span);

#[derive(Default)]
pub struct File {
    pub tokens: Vec<Token>,
    /// The names in `%nterm`.
    pub nonterminals: Vec<Mention>,
    /// The precedence lines, loosest first.
    pub levels: Vec<(Assoc, Vec<Mention>)>,
    pub starts: Vec<Mention>,
    pub rules: Vec<Rule>,
    pub is_glr: bool,
    /// `%no-default-prec`: only `%prec` gives a rule a level.
    pub needs_prec: bool,
    /// `%define lr.keep-unreachable-state`.
    pub keeps_states: bool,
}

/// One entry of a `%token` line.
pub struct Token {
    pub spelling: Spelling,
    pub alias: Option<String>,
    pub has_type: bool,
    /// Its number is 0.
    pub is_end: bool,
}

/// One alternative.
pub struct Rule {
    pub left: Mention,
    /// `None` is an action in the middle.
    pub right: Vec<Option<Mention>>,
    pub prec: Option<Mention>,
}

struct Reader<'a> {
    rest: &'a [(Word<'a>, Span)],
    file: File,
    faults: &'a mut Faults,
}

/// Bison allows declarations among the rules, and a fragment may lack `%%`, so both go anywhere.
pub fn read(words: &[(Word, Span)], faults: &mut Faults) -> Result<File, Refusal> {
    let mut reader = Reader { rest: words, file: File::default(), faults };
    let mut left = None;
    while let Some((word, span)) = reader.rest.first() {
        let starts_rule = reader.starts_rule();
        reader.advance();
        match (word, &left) {
            (Word::Section | Word::Prologue | Word::Sign(';'), _) => {}
            (Word::Directive(name), _) => reader.declaration(&name.replace('_', "-"), *span)?,
            (Word::Symbol(name), _) if starts_rule => {
                reader.advance();
                reader.alternative(left.insert((name.clone(), *span)).clone())?;
            }
            (Word::Sign('|'), Some(left)) => reader.alternative(left.clone())?,
            _ => {
                let message = "expected a rule such as `name: symbols ;`, or a `%` declaration";
                return Err((*span, message.into()));
            }
        }
    }
    Ok(reader.file)
}

impl<'a> Reader<'a> {
    fn advance(&mut self) {
        self.rest = &self.rest[1..];
    }

    /// A rule needs no `;`, so only the colon tells that a name begins the next one.
    fn starts_rule(&self) -> bool {
        matches!(self.rest, [(Word::Symbol(Spelling::Name(_)), _), (Word::Sign(':'), _), ..])
    }

    /// Takes the words up to the next declaration or rule.
    fn arguments(&mut self) -> &'a [(Word<'a>, Span)] {
        let all = self.rest;
        while let Some((word, _)) = self.rest.first()
            && !matches!(
                word,
                Word::Section | Word::Directive(_) | Word::Prologue | Word::Sign(';')
            )
            && !self.starts_rule()
        {
            self.advance();
        }
        &all[..all.len() - self.rest.len()]
    }

    fn declaration(&mut self, name: &str, span: Span) -> Result<(), Refusal> {
        let arguments = self.arguments();
        let file = &mut self.file;
        match name {
            "token" | "term" => file.tokens.extend(tokens(arguments)?),
            "nterm" => file.nonterminals.extend(symbols(arguments)?),
            "start" => file.starts.extend(symbols(arguments)?),
            "left" => file.levels.push((Assoc::Left, symbols(arguments)?)),
            "right" => file.levels.push((Assoc::Right, symbols(arguments)?)),
            "nonassoc" | "binary" => file.levels.push((Assoc::None, symbols(arguments)?)),
            "precedence" => file.levels.push((Assoc::Unstated, symbols(arguments)?)),
            "glr-parser" => file.is_glr = true,
            "default-prec" => file.needs_prec = false,
            "no-default-prec" => file.needs_prec = true,
            "define" => self.define(arguments, span),
            "prec" | "empty" | "dprec" | "merge" => {
                return Err((span, format!("`%{name}` belongs in a rule, before its `;`")));
            }
            _ if IGNORED.split_whitespace().any(|known| known == name) => {}
            _ => self.faults.warning(span, format!("Bison has no `%{name}`, so this is skipped")),
        }
        Ok(())
    }

    fn define(&mut self, arguments: &[(Word, Span)], span: Span) {
        let text = |index: usize| match arguments.get(index) {
            Some((Word::Symbol(Spelling::Name(text) | Spelling::Text(text)), _)) => text.as_str(),
            _ => "",
        };
        match (text(0).trim_end_matches('s'), text(1)) {
            ("lr.keep-unreachable-state", value) => self.file.keeps_states = value != "false",
            ("lr.type", "ielr" | "canonical-lr") => self.faults.warning(
                span,
                "so Bison does not build the LALR(1) table; `--method lr1` is its `canonical-lr`",
            ),
            _ => {}
        }
    }

    fn alternative(&mut self, left: Mention) -> Result<(), Refusal> {
        let mut rule = Rule { left, right: Vec::new(), prec: None };
        let mut empty = None;
        // An action is in the middle once a symbol or another action follows it.
        let mut has_action = false;
        while let Some((word, span)) = self.rest.first().filter(|_| !self.starts_rule()) {
            match (word, self.rest.get(1)) {
                (Word::Symbol(_) | Word::Code, _) => {
                    rule.right.extend(has_action.then_some(None));
                    rule.right.extend(mention(&self.rest[0]).map(Some));
                    has_action = *word == Word::Code;
                }
                // The type of an action in the middle, and the `=` that old yaccs put before one.
                (Word::Tag | Word::Sign('='), Some((Word::Code, _))) => {}
                (Word::Directive("empty"), _) => empty = Some(*span),
                (Word::Directive("prec"), next) => {
                    self.advance();
                    let token = next.and_then(mention).filter(|_| !self.starts_rule());
                    let token = token.ok_or((*span, "`%prec` needs a token after it".into()))?;
                    if rule.prec.replace(token).is_some() {
                        return Err((*span, "this alternative already has a `%prec`".into()));
                    }
                }
                (
                    Word::Directive("dprec" | "merge" | "expect" | "expect-rr" | "expect_rr"),
                    Some((Word::Number { .. } | Word::Tag, _)),
                ) => self.advance(),
                (
                    Word::Sign('|' | ';') | Word::Directive(_) | Word::Section | Word::Prologue,
                    _,
                ) => {
                    break;
                }
                _ => {
                    let message = "expected a symbol, an action, `|` or `;`; \
                                   a character that is a token goes in quotes, as in `'+'`";
                    return Err((*span, message.into()));
                }
            }
            self.advance();
        }
        if let Some(span) = empty.filter(|_| !rule.right.is_empty()) {
            return Err((span, "this alternative has symbols, so it is not `%empty`".into()));
        }
        self.file.rules.push(rule);
        Ok(())
    }
}

fn mention((word, span): &(Word, Span)) -> Option<Mention> {
    if let Word::Symbol(spelling) = word { Some((spelling.clone(), *span)) } else { None }
}

/// The symbols that a declaration lists, without their types and numbers.
fn symbols(arguments: &[(Word, Span)]) -> Result<Vec<Mention>, Refusal> {
    match arguments.iter().find(|(word, _)| matches!(word, Word::Code | Word::Sign(_))) {
        Some((_, span)) => {
            Err((*span, "expected a name, or a token in quotes such as `'+'`".into()))
        }
        None => Ok(arguments.iter().filter_map(mention).collect()),
    }
}

/// Each entry is `NAME`, perhaps with a number and then an alias.
fn tokens(arguments: &[(Word, Span)]) -> Result<Vec<Token>, Refusal> {
    symbols(arguments)?;
    let mut tokens = Vec::<Token>::new();
    let mut has_type = false;
    for (word, _) in arguments {
        let unaliased = tokens
            .last_mut()
            .filter(|token| token.alias.is_none() && !matches!(token.spelling, Spelling::Text(_)));
        match (word, unaliased) {
            (Word::Tag, _) => has_type = true,
            (Word::Number { is_zero }, Some(token)) => token.is_end = *is_zero,
            (Word::Symbol(Spelling::Text(alias)), Some(token)) => token.alias = Some(alias.clone()),
            (Word::Symbol(spelling), _) => {
                let spelling = spelling.clone();
                tokens.push(Token { spelling, alias: None, has_type, is_end: false });
            }
            _ => {}
        }
    }
    Ok(tokens)
}
