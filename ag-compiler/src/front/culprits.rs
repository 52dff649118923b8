//! Finds the few productions behind a flood of conflicts that do not name them.
//!
//! ```text
//! Sum     -> Sum "+" Product | Product
//! Product -> Product "*" Atom | Atom
//! Atom    -> num | "fn" Sum
//! ```
//!
//! After `fn 1`, a `*` may go on inside the `fn` or come after it. So `Sum -> Product` is in
//! conflict with `Product -> Product "*" Atom`, as is each level with the next, though none is at
//! fault. But `Atom -> "fn" Sum` is in the example of every one, which makes it a suspect. The
//! tables are built again without it, and it is blamed for the conflicts that are then gone.
//! If many are left, as they are where there is a second such production, the search goes on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::causes::Reporter;
use crate::lr::{self, Cfg, Conflict, Method, Sets, Sym, Tables};
use crate::model::ProductionId;

/// The most productions that one error blames. Each costs up to two builds of the tables.
const MAX_SUSPECTS: usize = 8;
/// How many causes are searched for an example, to find one suspect.
const MAX_EXAMPLES: usize = 6;
/// How many errors about other productions make a flood. Fewer are better told one by one.
const FLOOD: usize = 3;
/// The same, for a production that ends in a looser symbol, which is all but surely at fault.
const FLOOD_IF_OPEN: usize = 2;

/// Some productions, and the conflicts that the grammar would not have without them.
#[derive(Default)]
pub(super) struct Culprits<'a> {
    pub productions: Vec<ProductionId>,
    pub conflicts: Vec<&'a Conflict>,
}

/// An end of a production at which it has a looser nonterminal than its own, with that one's name.
pub(super) enum Opening<'a> {
    Left(&'a str),
    Right(&'a str),
}

/// The grammar without some productions. Its rules keep their numbers.
struct Trial {
    cfg: Cfg,
    tables: Tables,
}

impl<'a> Reporter<'a> {
    pub fn culprits(&self) -> Culprits<'a> {
        let mut suspects = vec![];
        let mut trial: Option<Trial> = None;
        while suspects.len() < MAX_SUSPECTS {
            let (cfg, tables) = match &trial {
                Some(Trial { cfg, tables }) => (cfg, tables),
                None => (&self.syntax.cfg, self.tables),
            };
            let Some(suspect) = self.suspect(cfg, tables, &suspects) else { break };
            suspects.push(suspect);
            trial = self.trial(&suspects);
            if trial.is_none() {
                break;
            }
        }
        let Some(trial) = trial else { return Culprits::default() };
        let mut conflicts = self.gone(&trial, &suspects);

        // Acquit each suspect that makes no difference.
        for suspect in suspects.clone() {
            let others = Vec::from_iter(suspects.iter().copied().filter(|&other| other != suspect));
            if !others.is_empty()
                && let Some(trial) = self.trial(&others)
                && let gone = self.gone(&trial, &others)
                && self.bystanders(&gone, &suspects) >= self.bystanders(&conflicts, &suspects)
            {
                (suspects, conflicts) = (others, gone);
            }
        }
        let is_open =
            |&suspect: &ProductionId| matches!(self.opening(suspect), Some(Opening::Right(_)));
        let flood = if suspects.iter().all(is_open) { FLOOD_IF_OPEN } else { FLOOD };
        if self.bystanders(&conflicts, &suspects) < flood {
            return Culprits::default();
        }
        suspects
            .sort_by_key(|&suspect| (Reverse(self.grammar.productions[suspect].layer), suspect));
        Culprits { productions: suspects, conflicts }
    }

    /// The production that is in the most examples of ambiguity without a part in their conflicts.
    fn suspect(
        &self,
        cfg: &Cfg,
        tables: &Tables,
        removed: &[ProductionId],
    ) -> Option<ProductionId> {
        let causes = self.by_cause(&tables.conflicts);
        if causes.len() < FLOOD_IF_OPEN {
            return None;
        }
        let mut witnesses: BTreeMap<ProductionId, Vec<&Conflict>> = BTreeMap::new();
        for (_, conflicts) in causes.iter().step_by(causes.len().div_ceil(MAX_EXAMPLES)) {
            let conflict = conflicts[0];
            let example = lr::explain(cfg, tables, conflict).filter(|example| example.ambiguous);
            let Some(lr::Example { reduce, other, .. }) = example else { continue };
            let mut rules = [reduce.derivation.rules(), other.derivation.rules()].concat();
            rules.retain(|&rule| !self.is_of_list(rule));
            let involved = self.involved(conflict);
            for production in self.written(&rules).into_iter().filter(|p| !involved.contains(p)) {
                witnesses.entry(production).or_default().push(conflict);
            }
        }
        let mut ranked = Vec::from_iter(witnesses);
        ranked.retain(|(_, conflicts)| conflicts.len() >= FLOOD_IF_OPEN);
        ranked.sort_by_cached_key(|(production, conflicts)| {
            let length = self.grammar.productions[*production].parsed().count();
            Reverse((conflicts.len(), self.opening(*production).is_some(), length))
        });
        // To remove a production that the others need would end their conflicts too.
        let is_dispensable = |(production, conflicts): &(ProductionId, Vec<&Conflict>)| {
            let cfg = self.without(&[removed, &[*production]].concat());
            let sets = Sets::new(&cfg);
            conflicts.iter().all(|conflict| self.survives(conflict, &sets, &[]))
        };
        ranked.into_iter().find(is_dispensable).map(|(production, _)| production)
    }

    fn involved(&self, conflict: &Conflict) -> Vec<ProductionId> {
        self.written(&[&conflict.reductions[..], &conflict.shifts].concat())
    }

    /// How many errors some conflicts would make that do not name any suspect.
    fn bystanders(&self, conflicts: &[&Conflict], suspects: &[ProductionId]) -> usize {
        let is_apart = |c: &&Conflict| self.involved(c).iter().all(|p| !suspects.contains(p));
        self.by_cause(conflicts.iter().copied().filter(is_apart)).len()
    }

    /// Makes the rules of some productions useless, by giving them a symbol that derives nothing.
    fn without(&self, removed: &[ProductionId]) -> Cfg {
        let mut cfg = self.syntax.cfg.clone();
        let barren = Sym::Nonterminal(cfg.nonterminals.len());
        cfg.nonterminals.push(String::new());
        for (rule, production) in cfg.rules.iter_mut().zip(&self.syntax.productions) {
            if removed.contains(production) {
                rule.rhs = vec![barren];
            }
        }
        cfg
    }

    fn trial(&self, removed: &[ProductionId]) -> Option<Trial> {
        let cfg = self.without(removed);
        let tables = lr::build(&cfg, Method::Minimal).ok()?;
        Some(Trial { cfg, tables })
    }

    /// Whether each side of a conflict has a rule that is still of use, or is among the `removed`.
    fn survives(&self, conflict: &Conflict, sets: &Sets, removed: &[ProductionId]) -> bool {
        let counts = |&rule: &usize| {
            let lhs = self.syntax.cfg.rules[rule].lhs;
            removed.contains(&self.syntax.productions[rule])
                || (sets.productive_rules.contains(rule) && sets.reachable.contains(lhs))
        };
        conflict.reductions.iter().all(counts)
            && (conflict.shifts.is_empty() || conflict.shifts.iter().any(counts))
    }

    /// The conflicts of the whole grammar that a trial does not have.
    fn gone(&self, trial: &Trial, removed: &[ProductionId]) -> Vec<&'a Conflict> {
        let choices = |c: &Conflict| Vec::from_iter(c.reductions.iter().map(|&r| (r, c.terminal)));
        let left: HashSet<(usize, usize)> =
            trial.tables.conflicts.iter().flat_map(choices).collect();
        let sets = Sets::new(&trial.cfg);
        let is_gone = |conflict: &&Conflict| {
            choices(conflict).iter().all(|choice| !left.contains(choice))
                && self.survives(conflict, &sets, removed)
        };
        self.tables.conflicts.iter().filter(is_gone).collect()
    }

    /// A nonterminal is looser than another if it derives that one by rules of one symbol.
    pub fn opening(&self, production: ProductionId) -> Option<Opening<'a>> {
        let cfg = &self.syntax.cfg;
        let rules = cfg.rules.iter().zip(&self.syntax.productions);
        let own = Vec::from_iter(rules.filter(|(_, p)| **p == production).map(|(rule, _)| rule));
        let lhs = Sym::Nonterminal(own.first()?.lhs);
        let mut above = HashSet::from([lhs]);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for rule in cfg.rules.iter().rev() {
                if matches!(rule.rhs[..], [only] if above.contains(&only)) {
                    changed |= above.insert(Sym::Nonterminal(rule.lhs));
                }
            }
        }
        let looser =
            |symbol: Sym| (symbol != lhs && above.contains(&symbol)).then(|| cfg.name(symbol));
        own.iter().find_map(|rule| {
            let [first, .., last] = rule.rhs[..] else { return None };
            looser(last).map(Opening::Right).or(looser(first).map(Opening::Left))
        })
    }
}
