//! The LL(1) table, and examples of its conflicts.
//!
//! A rule `A -> α` goes in the row of `A` under each terminal of FIRST(α), and under each of
//! FOLLOW(A) too if `α` is nullable. For `S -> a S b | ε`, FOLLOW(S) is `{b, $}`:
//!
//! ```text
//!     a           b       $
//! S   S -> a S b  S -> ε  S -> ε
//! ```

use std::collections::{BTreeMap, HashMap, VecDeque};

use crate::bits::Bits;
use crate::lr::{Cfg, MAX_CONTEXT, Sentences, Sets, Sym};

/// The table of a predictive parser.
pub struct Table {
    /// FIRST and FOLLOW.
    pub sets: Sets,
    /// By nonterminal, then by terminal: the rules to expand by.
    pub rows: Vec<BTreeMap<usize, Vec<usize>>>,
}

/// A cell with several rules.
pub struct Conflict<'a> {
    /// Its row.
    pub nonterminal: usize,
    /// Its column.
    pub terminal: usize,
    /// The rules in it.
    pub rules: &'a [usize],
}

/// A nonterminal in some sentential form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    nonterminal: usize,
    /// Whether the conflict's terminal can follow it there.
    is_followed: bool,
}

impl Table {
    /// Builds the table. Rules that take part in no sentence are left out.
    pub fn new(cfg: &Cfg) -> Table {
        let sets = Sets::new(cfg);
        let mut rows = vec![BTreeMap::<_, Vec<_>>::new(); cfg.nonterminals.len()];
        for id in sets.productive_rules.iter() {
            let rule = &cfg.rules[id];
            if !sets.reachable.contains(rule.lhs) {
                continue;
            }
            let mut lookaheads = Bits::new(cfg.end() + 1);
            let is_nullable = sets.add_first(&rule.rhs, &mut lookaheads);
            if is_nullable {
                lookaheads.union(&sets.follow[rule.lhs]);
            }
            for terminal in lookaheads.iter() {
                rows[rule.lhs].entry(terminal).or_default().push(id);
            }
        }
        Table { sets, rows }
    }

    /// The conflicts, row by row.
    pub fn conflicts(&self) -> impl Iterator<Item = Conflict<'_>> {
        self.rows.iter().enumerate().flat_map(|(nonterminal, row)| {
            let crowded = row.iter().filter(|(_, rules)| rules.len() > 1);
            crowded.map(move |(&terminal, rules)| Conflict { nonterminal, terminal, rules })
        })
    }

    /// Whether some symbols can begin with a terminal. If not, they are in its cell by being empty.
    pub fn begins_with(&self, cfg: &Cfg, symbols: &[Sym], terminal: usize) -> bool {
        let mut first = Bits::new(cfg.end() + 1);
        self.sets.add_first(symbols, &mut first);
        first.contains(terminal)
    }

    /// The end of an input after which the parser has the conflict's choice.
    pub fn example(&self, cfg: &Cfg, conflict: &Conflict) -> Vec<usize> {
        let Conflict { nonterminal, terminal, rules } = *conflict;
        let begins = |symbols: &[Sym]| self.begins_with(cfg, symbols, terminal);
        let must_follow = !rules.iter().all(|&rule| begins(&cfg.rules[rule].rhs));
        let rules_of = self.sets.rules_by_lhs(cfg);

        // Search breadth first from the start symbol. Each place remembers the one above it, and
        // the symbols to its left in the rule between them.
        let start = Place { nonterminal: cfg.start, is_followed: terminal == cfg.end() };
        let mut parents = HashMap::from([(start, None)]);
        let mut pending = VecDeque::from([start]);
        let mut goal = start;
        while let Some(place) = pending.pop_front() {
            if place.nonterminal == nonterminal && (place.is_followed || !must_follow) {
                goal = place;
                break;
            }
            for &rule in &rules_of[place.nonterminal] {
                let rhs = &cfg.rules[rule].rhs;
                for (at, &symbol) in rhs.iter().enumerate() {
                    let Sym::Nonterminal(below) = symbol else { continue };
                    let rest = &rhs[at + 1..];
                    let is_followed =
                        begins(rest) || place.is_followed && self.sets.all_nullable(rest);
                    let child = Place { nonterminal: below, is_followed };
                    parents.entry(child).or_insert_with(|| {
                        pending.push_back(child);
                        Some((place, &rhs[..at]))
                    });
                }
            }
        }

        let mut prefixes = vec![];
        while let Some((parent, prefix)) = parents[&goal] {
            prefixes.push(prefix);
            goal = parent;
        }
        prefixes.reverse();
        Sentences::new(cfg).tail(cfg, &prefixes.concat(), MAX_CONTEXT)
    }
}
