//! Makes terminals of the leaves of plain productions.
//!
//! A character can be only one terminal. So classes that overlap each other, or a literal, are cut
//! into disjoint parts, and a class of several parts becomes a choice between them.

use std::collections::{HashMap, HashSet};

use attrgram_engine::__private::printable;
use attrgram_engine::Span;
use attrgram_syntax::lexer::Pattern;
use attrgram_syntax::lr::{Cfg, Rule, Sym, Terminal};

use super::chars::{self, Chars};
use super::lower::{Leaf, Part, Plain};
use super::names::shown;
use super::words::Refusal;
use crate::bnf::Faults;
use crate::grammar::{Grammar, Origin};
use crate::scaffold::identifier;
use crate::tokens::Lexer;
use crate::useless::listed;

/// The most classes and literals of one character. Cutting them takes their square.
const MAX_CLASSES: usize = 2_000;
/// The most productions, once each class is a choice.
const MAX_RULES: usize = 200_000;

/// The terminals.
#[derive(Default)]
struct Alphabet {
    terminals: Vec<Terminal>,
    texts: Vec<String>,
    regexes: Vec<Option<String>>,
    patterns: Vec<(Pattern, usize)>,
    classes: Vec<usize>,
    /// The terminals that each leaf may be.
    of_leaf: Vec<Vec<usize>>,
}

/// Its start symbol is that of the first rule.
pub fn grammar(mut plain: Plain, faults: &mut Faults) -> Result<Grammar, Refusal> {
    let too_many = |what: &str| (Span::default(), format!("this grammar has too many {what}"));
    let alphabet = Alphabet::new(&plain.leaves).ok_or_else(|| too_many("classes of characters"))?;
    warn(&plain.leaves, faults);
    let rules = rules(&mut plain, &alphabet).ok_or_else(|| too_many("productions"))?;
    let Alphabet { terminals, texts, regexes, patterns, classes, .. } = alphabet;
    let lexer = Lexer::mapped(patterns).ok_or_else(|| too_many("terminals for one lexer"))?;
    let has_blanks = plain.leaves.iter().any(|(leaf, _)| match leaf {
        Leaf::Text(text) => text == " ",
        Leaf::Class(class) => {
            let mut members = class.ranges().iter().flat_map(|range| range.start()..=range.end());
            members.clone().all(char::is_whitespace) && members.any(|member| member == ' ')
        }
        _ => false,
    });
    let precedence = Default::default();
    let cfg = Cfg { terminals, nonterminals: plain.names, rules, start: 0, precedence };
    let origin = Origin::Ebnf { has_blanks, classes };
    Ok(Grammar { patterns: regexes, origin, ..Grammar::new(cfg, texts, lexer) })
}

impl Alphabet {
    fn new(leaves: &[(Leaf, Span)]) -> Option<Alphabet> {
        let class = |(leaf, _): &(Leaf, Span)| match leaf {
            Leaf::Class(class) => class.clone(),
            Leaf::Text(text) | Leaf::Undefined(text) => {
                text.parse().map_or(Chars::empty(), |only| chars::between(only, only))
            }
            Leaf::Special(_) => Chars::empty(),
        };
        let classes = Vec::from_iter(leaves.iter().map(class));
        if classes.iter().filter(|class| !class.ranges().is_empty()).count() > MAX_CLASSES {
            return None;
        }
        let parts = chars::partition(&classes);
        let mut parts_of = vec![Vec::new(); leaves.len()];
        for (part, (_, owners)) in parts.iter().enumerate() {
            owners.iter().for_each(|&leaf| parts_of[leaf].push(part));
        }
        let mut taken = HashSet::from([String::new()]);
        taken.extend(leaves.iter().filter_map(|(leaf, _)| match leaf {
            Leaf::Text(text) => Some(text.clone()),
            _ => None,
        }));

        let mut alphabet = Alphabet::default();
        let mut of_part = HashMap::new();
        for ((leaf, _), own_parts) in leaves.iter().zip(parts_of) {
            let terminals = match leaf {
                Leaf::Text(text) if own_parts.is_empty() => vec![alphabet.literal(text.clone())],
                Leaf::Undefined(name) if own_parts.is_empty() => {
                    vec![alphabet.named(shown(name), name, &mut taken)]
                }
                Leaf::Special(text) => vec![alphabet.named(format!("?{text}?"), text, &mut taken)],
                _ => Vec::from_iter(own_parts.into_iter().map(|part| {
                    *of_part.entry(part).or_insert_with(|| alphabet.class(&parts[part].0))
                })),
            };
            alphabet.of_leaf.push(terminals);
        }
        Some(alphabet)
    }

    fn add(
        &mut self,
        name: String,
        text: String,
        regex: Option<String>,
        pattern: Pattern,
    ) -> usize {
        let terminal = self.terminals.len();
        self.terminals.push(Terminal { name, level: None });
        self.texts.push(text);
        self.regexes.push(regex);
        self.patterns.push((pattern, terminal));
        terminal
    }

    fn literal(&mut self, text: String) -> usize {
        self.add(format!("{text:?}"), text.clone(), None, Pattern::Literal(text))
    }

    /// An input writes it by its name, in angle brackets if a literal has that text.
    fn named(&mut self, name: String, text: &str, taken: &mut HashSet<String>) -> usize {
        let mut text = Vec::from_iter(text.split_whitespace()).join(" ");
        while text.chars().count() == 1 || !taken.insert(text.clone()) {
            text = format!("<{text}>");
        }
        let regex = regex_syntax::escape(&text);
        self.add(printable(&name), text.clone(), Some(regex), Pattern::Literal(text))
    }

    fn class(&mut self, class: &Chars) -> usize {
        if let Some(only) = chars::single(class) {
            return self.literal(only.into());
        }
        let name = chars::spell(class);
        let regex = chars::regex(class);
        self.classes.push(self.terminals.len());
        self.add(name.clone(), name, Some(regex.clone()), Pattern::Regex(regex))
    }
}

/// A class of several parts gives an alternative for each, in a helper unless it stands alone.
fn rules(plain: &mut Plain, alphabet: &Alphabet) -> Option<Vec<Rule>> {
    let mut rules = Vec::new();
    let mut helpers = HashMap::new();
    let mut lhs = 0;
    while lhs < plain.names.len() {
        let mut seen = HashSet::new();
        for alternative in std::mem::take(&mut plain.alternatives[lhs]) {
            let mut symbol = |&part: &Part| match part {
                Part::Nonterminal(nonterminal) => Sym::Nonterminal(nonterminal),
                Part::Leaf(leaf) => match alphabet.of_leaf[leaf][..] {
                    [only] => Sym::Terminal(only),
                    _ => Sym::Nonterminal(*helpers.entry(leaf).or_insert_with(|| {
                        let helper = plain.add(&format!("{}_char", identifier(&plain.names[lhs])));
                        plain.alternatives[helper].push(vec![part]);
                        helper
                    })),
                },
            };
            let sides: Vec<Vec<Sym>> = match alternative[..] {
                [Part::Leaf(leaf)] => {
                    alphabet.of_leaf[leaf].iter().map(|&part| vec![Sym::Terminal(part)]).collect()
                }
                _ => vec![alternative.iter().map(&mut symbol).collect()],
            };
            for rhs in sides.into_iter().filter(|rhs| seen.insert(rhs.clone())) {
                rules.push(Rule { lhs, rhs, level: None, has_prec: false });
            }
            if rules.len() > MAX_RULES {
                return None;
            }
        }
        lhs += 1;
    }
    Some(rules)
}

fn warn(leaves: &[(Leaf, Span)], faults: &mut Faults) {
    let mut undefined = Vec::new();
    for (leaf, span) in leaves {
        match leaf {
            // Capitals are the custom for tokens.
            Leaf::Undefined(name) if name.contains(char::is_lowercase) => {
                undefined.push((name, span))
            }
            Leaf::Special(_) => faults.warning(
                *span,
                "this is prose, so it is one terminal, which an input writes as these words; \
                 a class such as `[#x20-#x7E]` matches characters",
            ),
            Leaf::Class(class) if class.ranges().is_empty() => {
                faults.warning(*span, "this matches no character");
            }
            _ => {}
        }
    }
    if let Some(&(_, &span)) = undefined.first() {
        let names = listed(undefined.iter().map(|(name, _)| name.as_str()));
        faults.warning(span, format!("a name without a rule is a terminal: {names}"));
    }
}
