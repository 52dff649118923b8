//! The grammar that the parser follows, which has no groups.
//!
//! A production is expanded with and without each of its options, so that the parser never has to
//! decide that something is absent before it has seen what follows. A list of one or more elements
//! is a left-recursive nonterminal, which all lists of the same symbols share. A choice of tokens
//! gives a rule for each, and so each has its own precedence.

use std::collections::HashMap;

use crate::fault::{Fault, Faults};
use crate::lr::{Cfg, Rule, Sym, Terminal};
use crate::model::{Grammar, Group, IdVec, MAX_WAYS, ProductionId, Repeat, SymbolId};

/// The most optional parts in a production. Each one doubles its rules.
pub const MAX_OPTIONAL_PARTS: usize = 10;
/// The most symbols in all rules, once the optional parts are expanded.
const MAX_SYMBOLS: usize = 1_000_000;

const DOUBLING: &str =
    "a production is parsed with and without each `?`, `*` and `**`, so each one doubles it";

/// The records that reducing a rule makes. It is always a [`Build::Make`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reduction(pub Build);

/// Where a node or a token comes from in a reduction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Build {
    /// The symbol at this index in the rule's right side.
    Stack(usize),
    /// A new node.
    Make {
        /// Its production.
        production: ProductionId,
        /// One for each parsed occurrence.
        operands: Vec<Build>,
    },
    /// The separator before a list's first element.
    Absent,
}

/// A spec's productions as a plain context-free grammar.
pub struct Syntax {
    /// The grammar. The spec's nonterminals come first, and then the lists.
    pub cfg: Cfg,
    /// The symbol of each terminal.
    pub terminals: Vec<SymbolId>,
    /// The records that each rule makes.
    pub reductions: Vec<Reduction>,
    /// The production behind each rule, which for a list is that of an element.
    pub productions: Vec<ProductionId>,
}

impl Syntax {
    /// Expands the lists and options of a spec.
    pub fn new(grammar: &Grammar) -> Result<Syntax, Vec<Fault>> {
        let mut expander = Expander::new(grammar);
        for (id, production) in grammar.productions.iter_enumerated() {
            if let Some(Sym::Nonterminal(lhs)) = expander.symbols[production.lhs()] {
                expander.add_rules(lhs, id, 1, vec![Variant::default()]);
            }
            if expander.size > MAX_SYMBOLS {
                expander
                    .faults
                    .error(production.place, format!("by this production the grammar has grown to more than {MAX_SYMBOLS} symbols"))
                    .note(DOUBLING)
                    .help("move optional parts into nonterminals of their own");
                break;
            }
        }
        let Expander { mut syntax, faults, .. } = expander;
        for rule in 0..syntax.cfg.rules.len() {
            let word = syntax.precedence_word(grammar, rule);
            syntax.cfg.rules[rule].level = word.and_then(|word| level(grammar, word));
        }
        if faults.0.is_empty() { Ok(syntax) } else { Err(faults.0) }
    }

    /// The production that the user wrote and that a rule comes from.
    pub fn written(&self, grammar: &Grammar, rule: usize) -> ProductionId {
        grammar.productions[self.productions[rule]].written
    }

    /// The word that gives a rule its level: its `%prec`, or else its last token.
    pub(super) fn precedence_word<'a>(
        &'a self,
        grammar: &'a Grammar,
        rule: usize,
    ) -> Option<&'a str> {
        let last_token = self.cfg.rules[rule].rhs.iter().rfind(|s| matches!(s, Sym::Terminal(_)));
        let stated = grammar.productions[self.productions[rule]].precedence.as_deref();
        stated.or(last_token.map(|&token| self.cfg.name(token)))
    }

    pub(super) fn terminal_name(&self, terminal: usize) -> &str {
        self.cfg.name(Sym::Terminal(terminal))
    }
}

fn level(grammar: &Grammar, word: &str) -> Option<usize> {
    grammar.levels.iter().find(|known| known.spelling == word).map(|known| known.level)
}

/// One choice of the options in the part of a production that has been expanded so far.
#[derive(Clone, Default)]
struct Variant {
    rhs: Vec<Sym>,
    operands: Vec<Build>,
}

impl Variant {
    fn push(&mut self, symbol: Sym) {
        self.operands.push(Build::Stack(self.rhs.len()));
        self.rhs.push(symbol);
    }

    /// Puts the last `count` operands under a new node.
    fn wrap(&mut self, production: ProductionId, count: usize) {
        let operands = self.operands.split_off(self.operands.len() - count);
        self.operands.push(Build::Make { production, operands });
    }
}

struct Expander<'a> {
    grammar: &'a Grammar,
    /// What the parser calls each symbol that is not a group.
    symbols: IdVec<SymbolId, Option<Sym>>,
    /// The nonterminal of each list, by its spelling.
    lists: HashMap<String, usize>,
    file_list: Option<SymbolId>,
    syntax: Syntax,
    /// How many symbols the rules have so far.
    size: usize,
    faults: Faults,
}

impl<'a> Expander<'a> {
    fn new(grammar: &'a Grammar) -> Self {
        let mut cfg = Cfg {
            terminals: vec![],
            nonterminals: vec![],
            rules: vec![],
            start: 0,
            precedence: grammar.precedence.clone(),
        };
        let mut symbols = grammar.symbols.table(None);
        let terminals = super::terminals(grammar);
        for &id in &terminals {
            let name = grammar.symbols[id].name.clone();
            symbols[id] = Some(Sym::Terminal(cfg.terminals.len()));
            cfg.terminals.push(Terminal { level: level(grammar, &name), name });
        }
        for (id, symbol) in grammar.symbols.iter_enumerated().filter(|(_, s)| s.is_nonterminal()) {
            if id == grammar.start {
                cfg.start = cfg.nonterminals.len();
            }
            symbols[id] = Some(Sym::Nonterminal(cfg.nonterminals.len()));
            cfg.nonterminals.push(symbol.name.clone());
        }
        let syntax = Syntax { cfg, terminals, reductions: vec![], productions: vec![] };
        Expander {
            grammar,
            symbols,
            lists: HashMap::new(),
            file_list: grammar.file_list(),
            syntax,
            size: 0,
            faults: Faults::default(),
        }
    }

    /// Adds a rule for each way to continue one of `heads` with the occurrences from `first` on.
    fn add_rules(
        &mut self,
        lhs: usize,
        production: ProductionId,
        first: usize,
        heads: Vec<Variant>,
    ) {
        let members = parsed_from(self.grammar, production, first);
        let optional = optional_parts(self.grammar, &members);
        if optional > MAX_OPTIONAL_PARTS {
            let written = &self.grammar.productions[self.grammar.productions[production].written];
            self.faults
                .error(
                    written.place,
                    format!("this production has {optional} optional parts, and the most is {MAX_OPTIONAL_PARTS}"),
                )
                .note(DOUBLING)
                .help("move some of them into a nonterminal of their own");
            return;
        }
        if ways(self.grammar, &members).saturating_mul(heads.len()) > MAX_WAYS {
            let written = &self.grammar.productions[self.grammar.productions[production].written];
            self.faults
                .error(written.place, format!("this production can be read in more than {MAX_WAYS} ways"))
                .note("it is parsed with each token of each choice, and with and without each optional part")
                .help("move some of its choices into nonterminals of their own");
            return;
        }
        for Variant { rhs, operands } in self.expand(heads, &members) {
            self.size += 1 + rhs.len();
            let has_prec = self.grammar.productions[production].precedence.is_some();
            self.syntax.cfg.rules.push(Rule { lhs, rhs, level: None, has_prec });
            self.syntax.reductions.push(Reduction(Build::Make { production, operands }));
            self.syntax.productions.push(production);
        }
    }

    /// Continues each variant with `members`, which gives it one more operand for each.
    fn expand(&mut self, mut variants: Vec<Variant>, members: &[SymbolId]) -> Vec<Variant> {
        for &member in members {
            let symbol = &self.grammar.symbols[member];
            let Some(group) = symbol.group() else {
                variants = self.continued(variants, member);
                continue;
            };
            if Some(member) == self.file_list {
                variants = self.one_file(variants, member, group);
                continue;
            }
            let mut absent = if group.repeat == Repeat::Some { vec![] } else { variants.clone() };
            absent.iter_mut().for_each(|variant| variant.wrap(symbol.productions[0], 0));
            if group.is_list() {
                let list = Sym::Nonterminal(self.list(member, group));
                variants.iter_mut().for_each(|variant| variant.push(list));
            } else {
                let inner = members_of(self.grammar, member, group);
                variants = self.expand(variants, &inner);
                variants.iter_mut().for_each(|v| v.wrap(symbol.productions[1], inner.len()));
            }
            variants.append(&mut absent);
        }
        variants
    }

    /// A text is one file, so it is parsed as a list of files with just one element.
    fn one_file(&mut self, mut heads: Vec<Variant>, list: SymbolId, group: Group) -> Vec<Variant> {
        let productions = &self.grammar.symbols[list].productions;
        heads.iter_mut().for_each(|head| head.wrap(productions[0], 0));
        let mut variants = self.expand(heads, &members_of(self.grammar, list, group));
        variants.iter_mut().for_each(|variant| variant.wrap(productions[1], 2));
        variants
    }

    /// Continues each variant with a plain symbol, or with each token of a choice in turn.
    fn continued(&self, variants: Vec<Variant>, symbol: SymbolId) -> Vec<Variant> {
        let members = self.grammar.members(&symbol);
        let mut all = vec![];
        for variant in variants {
            let plain = members.iter().filter_map(|&member| self.symbols[member]);
            for (mut variant, plain) in std::iter::repeat_n(variant, members.len()).zip(plain) {
                variant.push(plain);
                all.push(variant);
            }
        }
        all
    }

    /// The nonterminal for one or more elements of a list.
    fn list(&mut self, symbol: SymbolId, group: Group) -> usize {
        let name = spell_group(self.grammar, symbol, Group { repeat: Repeat::Some, ..group });
        if let Some(&known) = self.lists.get(&name) {
            return known;
        }
        let list = self.syntax.cfg.nonterminals.len();
        self.syntax.cfg.nonterminals.push(name.clone());
        self.lists.insert(name, list);

        let productions = &self.grammar.symbols[symbol].productions;
        let mut first = Variant::default();
        let mut later = Variant::default();
        first.wrap(productions[0], 0);
        later.push(Sym::Nonterminal(list));
        let mut later = vec![later];
        if let Some(separator) = group.separator {
            first.operands.push(Build::Absent);
            later = self.continued(later, separator);
        }
        let heads = std::iter::once(first).chain(later).collect();
        self.add_rules(list, productions[1], group.first_member(), heads);
        list
    }
}

fn parsed_from(grammar: &Grammar, production: ProductionId, first: usize) -> Vec<SymbolId> {
    let parsed = grammar.productions[production].parsed();
    parsed.filter(|&(at, _)| at >= first).map(|(_, child)| child.symbol).collect()
}

fn members_of(grammar: &Grammar, symbol: SymbolId, group: Group) -> Vec<SymbolId> {
    parsed_from(grammar, grammar.symbols[symbol].productions[1], group.first_member())
}

/// The parts inside a list do not count, since a list has rules of its own.
fn optional_parts(grammar: &Grammar, members: &[SymbolId]) -> usize {
    let count = |&member: &SymbolId| match grammar.symbols[member].group() {
        Some(group) if group.is_list() => usize::from(group.repeat == Repeat::Any),
        Some(group) => 1 + optional_parts(grammar, &members_of(grammar, member, group)),
        None => 0,
    };
    members.iter().map(count).sum()
}

/// How many rules these symbols make.
fn ways(grammar: &Grammar, members: &[SymbolId]) -> usize {
    let count = |member: &SymbolId| match grammar.symbols[*member].group() {
        Some(group) if group.is_list() => 1 + usize::from(group.repeat == Repeat::Any),
        Some(group) => ways(grammar, &members_of(grammar, *member, group)).saturating_add(1),
        None => grammar.members(member).len(),
    };
    members.iter().map(count).fold(1, usize::saturating_mul)
}

/// A group without its labels. Unlike its shape, this tells an inner `X*` from an inner `X+`.
fn spell_group(grammar: &Grammar, symbol: SymbolId, group: Group) -> String {
    let members = members_of(grammar, symbol, group);
    let spell = |&member: &SymbolId| match grammar.symbols[member].group() {
        Some(inner) => spell_group(grammar, member, inner),
        None => grammar.symbols[member].name.clone(),
    };
    let words = members.iter().map(spell).collect::<Vec<_>>().join(" ");
    let is_bare = matches!(members[..], [only] if grammar.symbols[only].group().is_none());
    let body = if is_bare { words } else { format!("({words})") };
    let sign = match group.repeat {
        Repeat::Optional => '?',
        Repeat::Any => '*',
        Repeat::Some => '+',
    };
    match group.separator {
        Some(separator) => format!("({body} {sign}{sign} {})", grammar.symbols[separator].name),
        None => format!("{body}{sign}"),
    }
}
