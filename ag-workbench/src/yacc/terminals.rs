//! What the tokens of a yacc file are called, and how an input writes them.
//!
//! The file has no lexer. So a character or a string matches itself, and a named token matches its
//! name and its alias. Where two tokens would match one text, as `'a'` and `a` do, the character has
//! it first, then the name, and then the string.

use std::collections::{HashMap, HashSet};

use attrgram_syntax::lexer::Pattern;

use super::file::File;
use super::words::Spelling;

/// A token, under all the spellings that a file declares for it.
#[derive(Clone, Default)]
pub struct Token {
    pub character: Option<char>,
    pub name: Option<String>,
    pub alias: Option<String>,
    pub has_type: bool,
    pub is_end: bool,
    pub level: Option<usize>,
}

/// The tokens of a file, whether or not a rule uses them.
#[derive(Default)]
pub struct Tokens {
    pub all: Vec<Token>,
    numbers: HashMap<Spelling, usize>,
}

impl Tokens {
    /// The number of `error`.
    pub const ERROR: usize = 0;

    /// Bison's own tokens, and those of the `%token` lines.
    pub fn declared(file: &File) -> Tokens {
        let mut tokens = Tokens::default();
        let name = |name: &str| Spelling::Name(name.into());
        tokens.add(&name("error"));
        tokens.numbers.insert(name("YYerror"), Tokens::ERROR);
        tokens.add(&name("YYUNDEF"));
        let end = tokens.add(&name("YYEOF"));
        tokens.all[end].is_end = true;
        for declared in &file.tokens {
            let number = tokens.add(&declared.spelling);
            let token = &mut tokens.all[number];
            token.has_type |= declared.has_type;
            token.is_end |= declared.is_end;
            // As in Bison, a string stays with the first token that takes it.
            if let Some(alias) = &declared.alias {
                let owner = tokens.numbers.entry(Spelling::Text(alias.clone())).or_insert(number);
                token.alias = token.alias.take().or((*owner == number).then(|| alias.clone()));
            }
        }
        tokens
    }

    pub fn find(&self, spelling: &Spelling) -> Option<usize> {
        self.numbers.get(spelling).copied()
    }

    /// The number of a token, which is new if it was not known.
    pub fn add(&mut self, spelling: &Spelling) -> usize {
        *self.numbers.entry(spelling.clone()).or_insert_with(|| {
            let mut token = Token::default();
            match spelling.clone() {
                Spelling::Name(name) => token.name = Some(name),
                Spelling::Character(character) => token.character = Some(character),
                Spelling::Text(text) => token.alias = Some(text),
            }
            self.all.push(token);
            self.all.len() - 1
        })
    }
}

impl Token {
    /// As Bison's report has it.
    pub fn shown(&self) -> String {
        match (&self.alias, self.character) {
            (Some(alias), _) => format!("{alias:?}"),
            (None, Some(character)) => format!("{character:?}"),
            (None, None) => self.name.clone().unwrap_or_default(),
        }
    }

    /// Whether its alias reads as its text, as `"while"` and `"+="` do, and not as a description.
    fn is_literal(&self) -> bool {
        self.alias.as_ref().is_some_and(|alias| {
            let carries_value = self.has_type && alias.contains(char::is_alphabetic);
            self.name.is_none() || !(carries_value || alias.contains(' '))
        })
    }
}

/// How an input writes each of some tokens.
pub struct Written {
    /// The main way for each. No two are alike.
    pub texts: Vec<String>,
    /// For those that stand for many texts, a regular expression for the ways to write them.
    pub patterns: Vec<Option<String>>,
    /// Every way, with the index of its token.
    pub literals: Vec<(Pattern, usize)>,
}

pub fn written(tokens: &[&Token]) -> Written {
    let mut taken = HashSet::from([String::new()]);
    let mut ways = vec![Vec::new(); tokens.len()];
    let kinds: [fn(&Token) -> Option<String>; 3] = [
        |token| token.character.map(String::from),
        |token| token.name.clone(),
        |token| token.alias.clone(),
    ];
    for kind in kinds {
        for (token, ways) in tokens.iter().zip(&mut ways) {
            ways.extend(kind(token).filter(|text| taken.insert(text.clone())));
        }
    }
    let mut written = Written { texts: Vec::new(), patterns: Vec::new(), literals: Vec::new() };
    for (index, (token, mut ways)) in tokens.iter().zip(ways).enumerate() {
        if ways.is_empty() {
            let mut text = token.name.clone().unwrap_or_else(|| token.shown());
            while !taken.insert(text.clone()) {
                text.push('_');
            }
            ways.push(text);
        }
        let alias = token.alias.as_ref().filter(|alias| token.is_literal() && ways.contains(alias));
        let is_named = token.name.is_some() && alias.is_none();
        let escaped = Vec::from_iter(ways.iter().map(|way| regex_syntax::escape(way)));
        written.patterns.push(is_named.then(|| escaped.join("|")));
        written.texts.push(alias.filter(|_| token.character.is_none()).unwrap_or(&ways[0]).clone());
        written.literals.extend(ways.into_iter().map(|way| (Pattern::Literal(way), index)));
    }
    written
}
