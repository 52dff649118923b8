//! Turns options, repetitions and groups into nonterminals of their own.
//!
//! ```text
//! sum = [sign] term { ("+" | "-") term } ;
//!
//! sum       -> sign_opt term sum_list
//! sign_opt  -> sign | ε
//! sum_group -> "+" | "-"
//! sum_list  -> sum_group term sum_list | ε
//! ```
//!
//! A list recurs on the right, so that a grammar that was written for recursive descent is LL(1).
//! Equal parts share one helper, which spares an LR parser a choice between them.

use std::collections::{HashMap, HashSet};

use attrgram_engine::Span;

use super::chars::{self, Chars};
use super::expression::{Expression, Repeat};
use super::names::shown;
use super::rules::Rule;
use super::singles::Singles;
use super::words::Refusal;
use crate::bnf::Faults;
use crate::scaffold::identifier;

/// The most symbols that `n * x` may write in one file.
const MAX_COPIES: usize = 100_000;

/// What becomes a terminal, or for a class perhaps several.
#[derive(Clone)]
pub enum Leaf {
    Text(String),
    Class(Chars),
    /// A name without a rule.
    Undefined(String),
    Special(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Nonterminal(usize),
    Leaf(usize),
}

pub type Alternatives = Vec<Vec<Part>>;

/// Plain productions. The nonterminals of the file come first, and then the helpers.
#[derive(Default)]
pub struct Plain {
    pub names: Vec<String>,
    pub alternatives: Vec<Alternatives>,
    /// Each with the place where it is first met.
    pub leaves: Vec<(Leaf, Span)>,
    /// The last number that each name was given to make it new.
    taken: HashMap<String, usize>,
}

impl Plain {
    /// Adds a nonterminal, with a number after its name if that is taken.
    pub fn add(&mut self, wanted: &str) -> usize {
        let mut name = wanted.to_string();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(wanted.into()).and_modify(|last| *last += 1).or_default();
            name = format!("{wanted}_{number}");
        }
        self.taken.insert(name.clone(), 1);
        self.names.push(name);
        self.alternatives.push(Vec::new());
        self.names.len() - 1
    }
}

struct Lowering<'a> {
    plain: Plain,
    numbers: HashMap<&'a str, usize>,
    leaves: HashMap<(u8, String), usize>,
    helpers: HashMap<(&'static str, Alternatives), usize>,
    singles: Singles<'a>,
    rule: &'a Rule,
    copies: usize,
    faults: &'a mut Faults,
}

/// There is at least one rule.
pub fn lower(rules: &[Rule], faults: &mut Faults) -> Result<Plain, Refusal> {
    let mut plain = Plain::default();
    let mut numbers = HashMap::new();
    for rule in rules {
        numbers.entry(rule.name.as_str()).or_insert_with(|| plain.add(&shown(&rule.name)));
    }
    let mut lowering = Lowering {
        plain,
        numbers,
        leaves: HashMap::new(),
        helpers: HashMap::new(),
        singles: Singles::new(rules),
        rule: &rules[0],
        copies: 0,
        faults,
    };
    for rule in rules {
        lowering.rule = rule;
        let alternatives = lowering.alternatives(&rule.right)?;
        lowering.plain.alternatives[lowering.numbers[rule.name.as_str()]].extend(alternatives);
    }
    Ok(lowering.plain)
}

impl<'a> Lowering<'a> {
    fn alternatives(&mut self, expression: &'a Expression) -> Result<Alternatives, Refusal> {
        let mut all = Vec::new();
        match expression {
            Expression::Sequence(items) if items.len() == 1 => return self.alternatives(&items[0]),
            Expression::Choice(alternatives) => {
                for alternative in alternatives {
                    all.extend(self.alternatives(alternative)?);
                }
            }
            Expression::Repeat(item, Repeat::Optional) => {
                all = self.alternatives(item)?;
                all.push(Vec::new());
            }
            _ => all.push(self.parts(expression)?),
        }
        let mut seen = HashSet::new();
        all.retain(|alternative| seen.insert(alternative.clone()));
        Ok(all)
    }

    /// The symbols that stand for an expression within a sequence.
    fn parts(&mut self, expression: &'a Expression) -> Result<Vec<Part>, Refusal> {
        let (leaf, span) = match expression {
            Expression::Text(text) if text.is_empty() => return Ok(Vec::new()),
            Expression::Text(text) => (Leaf::Text(text.clone()), self.rule.span),
            Expression::Class(class, span) => (Leaf::Class(class.clone()), *span),
            Expression::Special(text, span) => (Leaf::Special(text.clone()), *span),
            Expression::Name(name, span) => match self.numbers.get(name.as_str()) {
                Some(&number) => return Ok(vec![Part::Nonterminal(number)]),
                None => (Leaf::Undefined(name.clone()), *span),
            },
            Expression::Except(kept, _, span) => match self.singles.of(expression) {
                Some(class) => (Leaf::Class(class), *span),
                None => {
                    let message = "plain productions can take away only single characters, so this \
                                   exception is left out, and the grammar may accept more";
                    self.faults.warning(*span, message);
                    return self.parts(kept);
                }
            },
            Expression::Sequence(items) => {
                let mut parts = Vec::new();
                for item in items {
                    parts.extend(self.parts(item)?);
                }
                return Ok(parts);
            }
            Expression::Choice(_) | Expression::Repeat(_, Repeat::Optional) => {
                let alternatives = self.alternatives(expression)?;
                return Ok(self.group(alternatives));
            }
            Expression::Repeat(item, repeat) => return self.repetition(item, *repeat),
        };
        Ok(vec![self.leaf(leaf, span)])
    }

    fn repetition(&mut self, item: &'a Expression, repeat: Repeat) -> Result<Vec<Part>, Refusal> {
        let mut alternatives = self.alternatives(item)?;
        if let Repeat::Times(count) = repeat {
            let once = self.group(alternatives);
            self.copies = self.copies.saturating_add(count.saturating_mul(once.len().max(1)));
            if self.copies > MAX_COPIES {
                let message = format!("by this rule `*` has made more than {MAX_COPIES} copies");
                return Err((self.rule.span, message));
            }
            return Ok(once.repeat(count));
        }
        let needs_one = repeat == Repeat::Some && !alternatives.contains(&Vec::new());
        let mut parts = if needs_one { self.group(alternatives.clone()) } else { Vec::new() };
        // An empty item would let the list derive itself.
        alternatives.retain(|alternative| !alternative.is_empty());
        parts.push(self.helper("list", alternatives));
        Ok(parts)
    }

    fn group(&mut self, mut alternatives: Alternatives) -> Vec<Part> {
        if alternatives.len() == 1 {
            return alternatives.remove(0);
        }
        let kind = if alternatives.contains(&Vec::new()) { "opt" } else { "group" };
        vec![self.helper(kind, alternatives)]
    }

    /// It is named after its only symbol, or else after the rule that it is in.
    fn helper(&mut self, kind: &'static str, mut alternatives: Alternatives) -> Part {
        let key = (kind, alternatives.clone());
        if let Some(&known) = self.helpers.get(&key) {
            return Part::Nonterminal(known);
        }
        let stem = match alternatives.concat()[..] {
            [Part::Nonterminal(only)] if only < self.numbers.len() => &self.plain.names[only],
            _ => &self.rule.name,
        };
        let helper = self.plain.add(&format!("{}_{kind}", identifier(stem)));
        if kind == "list" {
            alternatives.iter_mut().for_each(|item| item.push(Part::Nonterminal(helper)));
            alternatives.push(Vec::new());
        }
        self.plain.alternatives[helper] = alternatives;
        self.helpers.insert(key, helper);
        Part::Nonterminal(helper)
    }

    fn leaf(&mut self, leaf: Leaf, span: Span) -> Part {
        let key = match &leaf {
            Leaf::Text(text) => (0, text.clone()),
            Leaf::Class(class) => (1, chars::spell(class)),
            Leaf::Undefined(name) => (2, name.clone()),
            Leaf::Special(text) => (3, text.clone()),
        };
        Part::Leaf(*self.leaves.entry(key).or_insert_with(|| {
            self.plain.leaves.push((leaf, span));
            self.plain.leaves.len() - 1
        }))
    }
}
