//! Plain BNF, as people type it and paste it from lectures.
//!
//! ```text
//! text ─► words ─► remarks, actions ─► lines ─► lookalikes, unspaced ─► augmented ─► Grammar
//! ```
//!
//! Where a text has two readings, a step takes the likelier and warns. `ebnf` and `strays` only warn.

mod actions;
mod augmented;
mod ebnf;
mod faults;
mod lines;
mod lookalikes;
mod names;
mod remarks;
mod strays;
#[cfg(test)]
mod tests;
mod unspaced;
mod vocabulary;
mod words;

use std::collections::{HashMap, HashSet};

use attrgram_engine::__private::locate;
use attrgram_engine::{Diagnostic, Span};
use attrgram_syntax::lr::{Cfg, Rule, Sets, Sym, Terminal};

use crate::grammar::Grammar;
use crate::tokens::Lexer;
pub use faults::Faults;
use lines::Written;
pub use names::{Names, is_name, quoted};
use vocabulary::unsubscripted;
use words::{Word, words};

/// The grammar, unless one of the diagnostics is an error.
pub fn read(text: &str) -> (Option<Grammar>, Vec<Diagnostic>) {
    let mut faults = Faults::default();
    let mut written = as_meant(text, &mut faults);
    if written.is_empty() && !faults.has_errors() {
        faults
            .error(Span::default(), "there is no rule here; a rule is `Name -> symbols | symbols`");
    }
    let grammar = (!faults.has_errors()).then(|| resolve(&mut written, &mut faults)).flatten();
    (grammar, locate(text, faults.0))
}

/// Whether each word of a text is read as the one symbol that it spells, without a doubt.
pub fn is_plain(text: &str) -> bool {
    let mut faults = Faults::default();
    let literal = lines::rules(&words(text), &mut faults);
    let meant = as_meant(text, &mut faults);
    faults.0.is_empty()
        && literal.iter().map(|rule| &rule.right).eq(meant.iter().map(|rule| &rule.right))
}

/// The alternatives, with one word for each symbol.
fn as_meant<'a>(text: &'a str, faults: &mut Faults) -> Vec<Written<'a>> {
    let words = remarks::settle(text, &words(text), faults);
    let mut words = actions::drop(&words, faults);
    lookalikes::settle_bars(&mut words, faults);
    let mut written = lines::rules(&words, faults);
    if !faults.has_errors() {
        let names = names_in(&written);
        lookalikes::settle_empties(&mut written, &names, faults);
        unspaced::cut(&mut written, &names, faults);
        ebnf::check(&written, &names, faults);
        strays::check(text, &written, faults);
    }
    written
}

fn names_in<'a>(written: &[Written<'a>]) -> Names<'a> {
    let lefts = written.iter().filter_map(|rule| rule.left.0.name());
    let rights = written.iter().flat_map(|rule| &rule.right).filter_map(|(word, _)| word.name());
    Names::new(lefts, rights)
}

fn unangled(name: &str) -> &str {
    name.trim_matches(['<', '>', '⟨', '⟩'])
}

fn resolve(written: &mut [Written], faults: &mut Faults) -> Option<Grammar> {
    let names = names_in(written);
    let augmentation = augmented::recognise(written, &names);
    let mut rules = vec![];
    let mut texts = Vec::<String>::new();
    let mut numbers = HashMap::new();
    let mut nonterminals = vec![String::new(); names.nonterminals.len()];
    names.nonterminals.iter().for_each(|(name, &index)| nonterminals[index] = name.to_string());
    for Written { left, right, .. } in &*written {
        let mut rhs = vec![];
        for (word, span) in right {
            if let Some(&index) = word.name().and_then(|name| names.nonterminals.get(name)) {
                rhs.push(Sym::Nonterminal(index));
                continue;
            }
            let text = match word {
                Word::Name(text) | Word::Sign(text) => text,
                Word::Angled(name) => unangled(name),
                Word::Quoted(text) if !text.is_empty() => text,
                _ => continue,
            };
            let terminal = *numbers.entry(text).or_insert(texts.len());
            if terminal == texts.len() {
                texts.push(text.to_string());
                check_terminal(word, *span, &names, faults);
            }
            rhs.push(Sym::Terminal(terminal));
        }
        rules.push(Rule {
            lhs: names.nonterminals[left.0.name()?],
            rhs,
            level: None,
            has_prec: false,
        });
    }
    let terminals =
        texts.iter().map(|text| Terminal { name: names.spell(text), level: None }).collect();
    let cfg = Cfg { terminals, nonterminals, rules, start: 0, precedence: Default::default() };
    if faults.has_errors() {
        return None;
    }
    let Some(lexer) = Lexer::plain(&texts) else {
        faults.error(
            Span::default(),
            "the terminals of this grammar are too many, or too long, for one lexer",
        );
        return None;
    };
    let grammar = Grammar { augmentation, ..Grammar::new(cfg, texts, lexer) };
    check_rules(&grammar, written, faults);
    Some(grammar)
}

fn check_terminal(word: &Word, span: Span, names: &Names, faults: &mut Faults) {
    let Some(name) = word.name() else { return };
    let other_spelling =
        if let Word::Angled(_) = word { unangled(name).into() } else { format!("<{name}>") };
    if let Some(pieces) = names.pieces(name).filter(|_| matches!(word, Word::Name(_))) {
        let ruled =
            pieces.iter().find(|piece| names.nonterminals.contains_key(*piece)).unwrap_or(&"");
        let advice = match pieces[..] {
            [_, digits] if digits.chars().all(char::is_numeric) => {
                format!("leave out the subscript, write `{}`", pieces.join(" "))
            }
            _ => format!("write `{}` with blanks", pieces.join(" ")),
        };
        faults.error(span, format!("`{name}` has no rules but `{ruled}` has, so it may be several symbols; {advice}, or write `\"{name}\"` for one terminal"));
    } else if matches!(word, Word::Angled(_)) && names.nonterminals.contains_key(&*other_spelling) {
        faults.error(
            span,
            format!("`{name}` has no rules but `{other_spelling}` has; spell them alike"),
        );
    } else if matches!(word, Word::Angled(_)) || name.ends_with(['\'', '′', '’']) {
        faults.warning(span, format!("`{name}` has no rules, so it is a terminal"));
    } else if let Some(plain) = Some(unsubscripted(name)).filter(|name| names.is_nonterminal(name))
    {
        faults.warning(
            span,
            format!(
                "`{name}` has no rules, so it is a terminal; for `{plain}`, leave out the subscript"
            ),
        );
    }
}

fn check_rules(grammar: &Grammar, written: &[Written], faults: &mut Faults) {
    let cfg = &grammar.cfg;
    let sets = Sets::new(cfg);
    let mut told = HashSet::new();
    let productive: HashSet<usize> =
        sets.productive_rules.iter().map(|rule| cfg.rules[rule].lhs).collect();
    for (rule, Written { left: (_, span), .. }) in
        cfg.rules.iter().zip(written).filter(|(rule, _)| told.insert(rule.lhs))
    {
        let name = &cfg.nonterminals[rule.lhs];
        let start = &cfg.nonterminals[cfg.start];
        if !productive.contains(&rule.lhs) {
            faults.warning(*span, format!("`{name}` derives no string of terminals, so its rules are left out; give it an alternative that ends the recursion"));
        } else if productive.contains(&cfg.start) && !sets.reachable.contains(rule.lhs) {
            faults.warning(*span, format!("`{name}` cannot be reached from `{start}`, which is the start symbol since its rule is first"));
        }
    }
    let is_cycle = |(rule, _): &(&Rule, &Written)| rule.rhs == [Sym::Nonterminal(rule.lhs)];
    if let Some((rule, Written { right, .. })) = cfg.rules.iter().zip(written).find(is_cycle) {
        let name = &cfg.nonterminals[rule.lhs];
        faults.warning(right[0].1, format!("this alternative is only `{name} -> {name}`; if a `|`, `#` or `//` beside it is a terminal, put that in quotes"));
    }
    let numbered = written.iter().enumerate();
    let mut numbered = numbered.filter_map(|(id, rule)| Some((grammar.number(id), rule.number?)));
    if let Some((ours, (_, span))) = numbered.find(|(ours, (theirs, _))| ours != theirs) {
        let first = grammar.number(0);
        faults.warning(span, format!("this is production {ours} in the output, which numbers each alternative, from {first}"));
    }
}
