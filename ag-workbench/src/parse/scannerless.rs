//! Splits an input as the rules of an EBNF grammar need it, where the longest match is wrong.
//!
//! Such a grammar spells out its names and strings. So `null` is one terminal in `[null]`, and four
//! in `"nullable"`. Here each terminal becomes a nonterminal that derives its characters, Earley's
//! method parses the characters, and the tree tells where the tokens are.

use std::collections::HashMap;

use attrgram_engine::Span;
use attrgram_syntax::earley;
use attrgram_syntax::left_parse::Stop;
use attrgram_syntax::lr::{Cfg, Rule, Sym, Terminal};

use crate::grammar::{Grammar, Origin};
use crate::tokens::Token;

/// A character, and whether it follows the one before with no skipped blank between.
type Letter = (char, bool);

/// Other tokens for a text whose `tokens` were rejected, or else the place that no tokens get past.
/// `None` if there is no other way, or it is too much work to find one.
pub fn split(grammar: &Grammar, text: &str, tokens: &[Token]) -> Option<Result<Vec<Token>, Span>> {
    let Origin::Ebnf { has_blanks, classes } = &grammar.origin else { return None };
    let mut letters = Vec::<(Letter, Span)>::new();
    for Token { span, .. } in tokens {
        for (offset, c) in text[span.start..span.end].char_indices() {
            let start = span.start + offset;
            let is_joined = letters.last().is_some_and(|(_, last)| last.end == start);
            letters.push(((c, is_joined), Span::new(start, start + c.len_utf8())));
        }
    }
    while !has_blanks && letters.pop_if(|((c, _), _)| c.is_whitespace()).is_some() {}
    let mut numbers = HashMap::new();
    let mut distinct = Vec::new();
    let mut input = Vec::new();
    for &(letter, _) in &letters {
        input.push(*numbers.entry(letter).or_insert_with(|| {
            distinct.push(letter);
            distinct.len() - 1
        }));
    }
    input.push(distinct.len());
    let cfg = spelled_out(grammar, &distinct, classes, *has_blanks);
    let end = letters.last().map_or(0, |(_, last)| last.end);
    let end = Span::new(end, end);
    let tree = match earley::parse(&cfg, &input, 1) {
        Ok(mut trees) => trees.swap_remove(0),
        Err(Stop::Rejected(at, _)) => {
            return Some(Err(letters.get(at).map_or(end, |found| found.1)));
        }
        Err(Stop::GaveUp(_)) => return None,
    };

    let mut found = Vec::new();
    let mut rest = &letters[..];
    for rule in tree.into_iter().map(|rule| &cfg.rules[rule]) {
        if let [Sym::Terminal(_), ..] = rule.rhs[..] {
            let own = rest.split_off(..rule.rhs.len())?;
            let terminal = rule.lhs - grammar.cfg.nonterminals.len();
            let span = Span::new(own[0].1.start, own[own.len() - 1].1.end);
            found.extend((terminal < grammar.cfg.end()).then_some(Token::new(terminal, span)));
        }
    }
    found.push(Token::new(grammar.cfg.end(), end));
    Some(Ok(found))
}

/// The grammar over some letters. After its own nonterminals come its terminals, and then a blank.
fn spelled_out(grammar: &Grammar, letters: &[Letter], classes: &[usize], has_blanks: bool) -> Cfg {
    let mut cfg = grammar.cfg.clone();
    let first = cfg.nonterminals.len();
    let blank = first + cfg.end();
    for symbol in cfg.rules.iter_mut().flat_map(|rule| &mut rule.rhs) {
        if let Sym::Terminal(terminal) = *symbol {
            *symbol = Sym::Nonterminal(first + terminal);
        }
    }
    cfg.nonterminals.resize(blank + 1, String::new());
    cfg.terminals = vec![Terminal { name: String::new(), level: None }; letters.len()];
    let mut add = |lhs, rhs| cfg.rules.push(Rule { lhs, rhs, level: None, has_prec: false });

    let symbols: HashMap<Letter, Sym> =
        letters.iter().copied().zip((0..).map(Sym::Terminal)).collect();
    for letter in letters {
        let alone = grammar.lexer.split(&letter.0.to_string(), grammar.cfg.end());
        if let Ok([token, _end]) = alone.as_deref() {
            add(first + token.terminal, vec![symbols[letter]]);
        }
        if letter.0.is_whitespace() && !has_blanks {
            add(blank, vec![symbols[letter]]);
        }
    }
    for (terminal, text) in grammar.texts.iter().enumerate() {
        add(first + terminal, vec![Sym::Nonterminal(blank), Sym::Nonterminal(first + terminal)]);
        if text.chars().count() < 2 || classes.contains(&terminal) {
            continue;
        }
        for is_joined in [false, true] {
            let spelling = text.char_indices().map(|(at, c)| (c, at > 0 || is_joined));
            if let Some(rhs) = spelling.map(|letter| symbols.get(&letter).copied()).collect() {
                add(first + terminal, rhs);
            }
        }
    }
    cfg
}
