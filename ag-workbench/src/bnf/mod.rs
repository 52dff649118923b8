//! Plain BNF, as people type it and paste it from lectures.

mod faults;
mod lines;
mod words;

use std::collections::{HashMap, HashSet};

use attrgram_engine::__private::{locate, printable};
use attrgram_engine::{Diagnostic, Span};
use attrgram_syntax::lr::{Cfg, Rule, Sets, Sym, Terminal};

use crate::grammar::Grammar;
use crate::tokens::Lexer;
pub use faults::Faults;
use lines::Written;
use words::{Word, words};

/// Names that mean an empty right side where they stand alone.
const EMPTY_NAMES: [&str; 4] = ["epsilon", "eps", "λ", "Λ"];
/// Longer names are not tried for symbols written together.
const MAX_JOINED: usize = 32;

/// The grammar, unless one of the diagnostics is an error.
pub fn read(text: &str) -> (Option<Grammar>, Vec<Diagnostic>) {
    let mut faults = Faults::default();
    let written = lines::rules(&words(text), &mut faults);
    if written.is_empty() && !faults.has_errors() {
        faults
            .error(Span::default(), "there is no rule here; a rule is `Name -> symbols | symbols`");
    }
    let grammar = (!faults.has_errors()).then(|| resolve(&written, &mut faults)).flatten();
    (grammar, locate(text, faults.0))
}

/// Tells the names of one grammar apart.
pub struct Names<'a> {
    nonterminals: HashMap<&'a str, usize>,
    /// The bare names that are terminals by themselves.
    terminals: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn new(
        nonterminals: impl IntoIterator<Item = &'a str>,
        terminals: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut numbers = HashMap::new();
        for name in nonterminals {
            let next = numbers.len();
            numbers.entry(name).or_insert(next);
        }
        Names { nonterminals: numbers, terminals: terminals.into_iter().collect() }
    }

    /// The symbols that a name without rules may have been meant as, as `a A` for `aA`.
    fn pieces<'w>(&self, word: &'w str) -> Option<Vec<&'w str>> {
        let mut pieces = vec![];
        let mut rest = word;
        let mut has_rules = false;
        while let Some(first) = rest.chars().next().filter(|_| word.len() <= MAX_JOINED) {
            let length = if first.is_uppercase() {
                has_rules = true;
                (1..=rest.len()).rfind(|&end| {
                    rest.get(..end).is_some_and(|name| self.nonterminals.contains_key(name))
                })?
            } else {
                let run = &rest[..rest.find(char::is_uppercase).unwrap_or(rest.len())];
                // `Name` is a word, even where `N` has rules.
                (run.chars().count() < 3 && !run.contains('_') || self.terminals.contains(run))
                    .then_some(run.len())?
            };
            pieces.push(&rest[..length]);
            rest = &rest[length..];
        }
        (has_rules && pieces.len() > 1).then_some(pieces)
    }

    /// A terminal as it must be written to be read back.
    pub fn spell(&self, text: &str) -> String {
        let is_plain = match &words(text)[..] {
            [(Word::Name(name), _)] => {
                *name == text
                    && !self.nonterminals.contains_key(name)
                    && !EMPTY_NAMES.contains(name)
                    && self.pieces(name).is_none()
            }
            [(Word::Sign(sign), _)] => {
                *sign == text
                    && !["#", ";", "<", "⟨", "`"].contains(sign)
                    && printable(sign) == *sign
            }
            _ => false,
        };
        if is_plain {
            text.into()
        } else {
            format!("\"{}\"", printable(&text.replace('\\', r"\\").replace('"', "\\\"")))
        }
    }
}

/// Whether a nonterminal's name reads back as one.
pub fn is_name(name: &str) -> bool {
    matches!(&words(name)[..], [(Word::Name(_) | Word::Angled(_), span)] if span.len() == name.len())
}

fn name_of<'a>(word: &Word<'a>) -> Option<&'a str> {
    if let Word::Name(name) | Word::Angled(name) = word { Some(name) } else { None }
}

fn unangled(name: &str) -> &str {
    name.trim_matches(['<', '>', '⟨', '⟩'])
}

fn resolve(written: &[Written], faults: &mut Faults) -> Option<Grammar> {
    let lefts = written.iter().filter_map(|rule| name_of(&rule.left.0));
    let names = Names::new(
        lefts,
        written.iter().flat_map(|rule| &rule.right).filter_map(|(word, _)| name_of(word)),
    );
    let mut rules = vec![];
    let mut texts = Vec::<String>::new();
    let mut numbers = HashMap::new();
    let mut nonterminals = vec![String::new(); names.nonterminals.len()];
    names.nonterminals.iter().for_each(|(name, &index)| nonterminals[index] = name.to_string());
    for Written { left, right, .. } in written {
        let mut rhs = vec![];
        let count = right.iter().filter(|(word, _)| !matches!(word, Word::Remark(_))).count();
        for (word, span) in right {
            if let Some(&index) = name_of(word).and_then(|name| names.nonterminals.get(name)) {
                rhs.push(Sym::Nonterminal(index));
                continue;
            }
            let text = match word {
                Word::Name(name) if count == 1 && EMPTY_NAMES.contains(name) => continue,
                Word::Name(text) | Word::Sign(text) => text,
                Word::Angled(name) => unangled(name),
                Word::Quoted(text) if !text.is_empty() => text,
                Word::Remark(remark) => {
                    check_remark(remark, *span, &names, faults);
                    continue;
                }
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
            lhs: names.nonterminals[name_of(&left.0)?],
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
    check_rules(&cfg, written, faults);
    Some(Grammar::new(cfg, texts, lexer))
}

fn check_terminal(word: &Word, span: Span, names: &Names, faults: &mut Faults) {
    let Some(name) = name_of(word) else { return };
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
    }
}

fn check_remark(remark: &str, span: Span, names: &Names, faults: &mut Faults) {
    let is_symbol = |word: &str| {
        word == "|"
            || word == "#"
            || names.nonterminals.contains_key(word)
            || names.terminals.contains(word)
    };
    if remark[1..].split_whitespace().all(is_symbol) {
        faults.error(span, "this may be a comment, or symbols; write `//` for a comment, or `\"#\"` for the terminal");
    }
}

fn check_rules(cfg: &Cfg, written: &[Written], faults: &mut Faults) {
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
    let mut numbered = (1..).zip(written).filter_map(|(ours, rule)| Some((ours, rule.number?)));
    if let Some((ours, (_, span))) = numbered.find(|(ours, (theirs, _))| ours != theirs) {
        faults.warning(
            span,
            format!(
                "this is production {ours} in the output, which numbers each alternative, from 1"
            ),
        );
    }
}
