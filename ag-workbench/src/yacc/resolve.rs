//! Numbers the symbols and the rules of a yacc file, and gives each its precedence.

use std::collections::HashMap;

use attrgram_engine::Span;
use attrgram_syntax::lr::{Cfg, Dialect, Precedence, Rule, Sym, Terminal};

use super::file::{self, File, Mention};
use super::terminals::{self, Token, Tokens};
use super::words::Spelling;
use crate::bnf::Faults;
use crate::grammar::{Grammar, Origin};
use crate::tokens::Lexer;
use crate::useless;

/// The order of the levels takes their square.
const MAX_LEVELS: usize = 2_000;

struct Resolver<'a> {
    file: &'a File,
    faults: &'a mut Faults,
    tokens: Tokens,
    /// The terminal of each token that a rule uses.
    terminals: HashMap<usize, usize>,
    /// For each terminal, its token and where it is first used.
    used: Vec<(usize, Span)>,
    numbers: HashMap<&'a str, usize>,
    nonterminals: Vec<String>,
    /// Where each nonterminal is first defined, but for those of actions, which come last.
    places: Vec<Span>,
    rules: Vec<Rule>,
    level_names: Vec<Option<String>>,
}

/// `None` if an error was added to `faults`.
pub fn grammar(file: &File, faults: &mut Faults) -> Option<Grammar> {
    if file.rules.is_empty() {
        faults.error(Span::default(), "there is no rule here; a rule is `name: symbols ;`");
    }
    if file.levels.len() > MAX_LEVELS {
        faults.error(Span::default(), format!("there are more than {MAX_LEVELS} precedence lines"));
    }
    let mut resolver = Resolver {
        file,
        faults,
        tokens: Tokens::declared(file),
        terminals: HashMap::new(),
        used: Vec::new(),
        numbers: HashMap::new(),
        nonterminals: Vec::new(),
        places: Vec::new(),
        rules: Vec::new(),
        level_names: vec![None; file.levels.len()],
    };
    resolver.rank_tokens();
    let lefts = file.rules.iter().map(|rule| &rule.left);
    lefts.chain(&file.nonterminals).for_each(|mention| resolver.declare_nonterminal(mention));
    let start = resolver.start();
    if resolver.faults.has_errors() {
        return None;
    }
    file.rules.iter().for_each(|rule| resolver.add_rule(rule));
    resolver.finish(start)
}

impl<'a> Resolver<'a> {
    fn rank_tokens(&mut self) {
        for (level, (_, members)) in self.file.levels.iter().enumerate() {
            for (spelling, span) in members {
                let token = self.tokens.add(spelling);
                if *self.tokens.all[token].level.get_or_insert(level) != level {
                    self.faults.warning(*span, "this token has a precedence already, and keeps it");
                }
            }
        }
    }

    fn declare_nonterminal(&mut self, (spelling, span): &'a Mention) {
        match spelling {
            Spelling::Name(name) if self.numbers.contains_key(name.as_str()) => {}
            Spelling::Name(name) if self.tokens.find(spelling).is_none() => {
                self.numbers.insert(name, self.nonterminals.len());
                self.nonterminals.push(name.clone());
                self.places.push(*span);
            }
            _ => self.faults.error(*span, "this is a token, so it cannot have rules"),
        }
    }

    fn nonterminal(&self, spelling: &Spelling) -> Option<usize> {
        let Spelling::Name(name) = spelling else { return None };
        self.numbers.get(name.as_str()).copied()
    }

    fn start(&mut self) -> usize {
        let Some((spelling, span)) = self.file.starts.first() else { return 0 };
        if let Some((_, other)) = self.file.starts.iter().find(|(other, _)| other != spelling) {
            let message = "only the first start symbol is used, so Bison has more states";
            self.faults.warning(*other, message);
        }
        let start = self.nonterminal(spelling);
        if start.is_none() {
            self.faults.error(*span, "the start symbol has no rules");
        }
        start.unwrap_or(0)
    }

    fn add_rule(&mut self, written: &file::Rule) {
        let mut rhs = Vec::new();
        for part in &written.right {
            rhs.push(match part {
                Some(mention) => self.symbol(mention),
                None => self.action(),
            });
        }
        let last_token = rhs.iter().rev().find_map(|symbol| match *symbol {
            Sym::Terminal(terminal) => Some(self.used[terminal].0),
            Sym::Nonterminal(_) => None,
        });
        let level = match &written.prec {
            Some(mention) => self.stated_level(mention),
            None if self.file.needs_prec => None,
            None => last_token.and_then(|token| self.tokens.all[token].level),
        };
        let lhs = self.nonterminal(&written.left.0).expect("every left side was declared");
        // In Bison, `%prec` never chooses between two reductions.
        self.rules.push(Rule { lhs, rhs, level, has_prec: false });
    }

    /// An action in the middle runs when an empty rule of its own is reduced.
    fn action(&mut self) -> Sym {
        let lhs = self.nonterminals.len();
        self.nonterminals.push(format!("$@{}", lhs - self.places.len() + 1));
        self.rules.push(Rule { lhs, rhs: Vec::new(), level: None, has_prec: false });
        Sym::Nonterminal(lhs)
    }

    fn symbol(&mut self, (spelling, span): &Mention) -> Sym {
        if let Some(nonterminal) = self.nonterminal(spelling) {
            return Sym::Nonterminal(nonterminal);
        }
        if let (Spelling::Name(name), None) = (spelling, self.tokens.find(spelling)) {
            let message = format!("`{name}` has no rules and no `%token`; it is taken for a token");
            self.faults.warning(*span, message);
        }
        let token = self.tokens.add(spelling);
        Sym::Terminal(*self.terminals.entry(token).or_insert_with(|| {
            self.used.push((token, *span));
            self.used.len() - 1
        }))
    }

    fn stated_level(&mut self, (spelling, span): &Mention) -> Option<usize> {
        let Some(level) = self.tokens.find(spelling).and_then(|token| self.tokens.all[token].level)
        else {
            let message = "this is on no precedence line, so the rule has no precedence";
            self.faults.warning(*span, message);
            return None;
        };
        if let Spelling::Name(name) = spelling {
            self.level_names[level].get_or_insert_with(|| name.clone());
        }
        Some(level)
    }

    /// The terminal for the end of input, if it ends each rule of `start` and does nothing else.
    fn end(&mut self, start: usize) -> Option<usize> {
        let end = self.used.iter().position(|&(token, _)| self.tokens.all[token].is_end)?;
        let is_regular = self.rules.iter().all(|rule| {
            let place = rule.rhs.iter().position(|&symbol| symbol == Sym::Terminal(end));
            let wanted = (rule.lhs == start).then_some(rule.rhs.len());
            place.map(|place| place + 1) == wanted && !rule.rhs.contains(&Sym::Nonterminal(start))
        });
        if !is_regular {
            let message = "this is the end of input, but here it is a token like any other: \
                           an input must name it, and the conflicts on it may differ from Bison's";
            self.faults.warning(self.used[end].1, message);
        }
        is_regular.then_some(end)
    }

    fn finish(mut self, start: usize) -> Option<Grammar> {
        let end = self.end(start);
        let used = Vec::from_iter(self.used.iter().map(|&(token, _)| &self.tokens.all[token]));
        let terminal = |token: &&Token| Terminal { name: token.shown(), level: token.level };
        let assoc = self.file.levels.iter().map(|&(assoc, _)| assoc).collect();
        let dialect = Dialect::Bison { keeps_states: self.file.keeps_states };
        let cfg = Cfg {
            terminals: used.iter().map(terminal).collect(),
            nonterminals: self.nonterminals,
            rules: self.rules,
            start,
            precedence: Precedence { dialect, ..Precedence::ascending(assoc) },
        };
        let mut written = terminals::written(&used);
        let error = self.terminals.get(&Tokens::ERROR).copied();
        // A spec has `%error` without declaring it.
        if let Some(error) = error {
            written.patterns[error] = None;
        }
        let Some(mut lexer) = Lexer::mapped(written.literals) else {
            self.faults
                .error(Span::default(), "the tokens are too many, or too long, for one lexer");
            return None;
        };
        if let Some(end) = end {
            lexer = Lexer::Marked(Box::new(lexer), end);
        }
        useless::warn(
            &cfg,
            self.places.into_iter().enumerate(),
            "`%start` names another",
            self.faults,
        );
        let origin =
            Origin::Yacc { level_names: self.level_names, error, end, is_glr: self.file.is_glr };
        let patterns = written.patterns;
        Some(Grammar { patterns, origin, ..Grammar::new(cfg, written.texts, lexer) })
    }
}
