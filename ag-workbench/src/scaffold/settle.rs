//! Says by precedence what yacc does with a conflict by default, since a spec may have none.
//!
//! Yacc shifts. So a rule without a level gets one below all others, and a terminal without a level
//! gets one above them. For the dangling `else`:
//!
//! ```text
//! right YIELDS;
//! right "else";
//! S -> "if" S %prec YIELDS | "if" S "else" S
//! ```
//!
//! Of two reductions, yacc takes the earlier rule. So each gets a level of its own, the earlier the
//! tighter, in a gap between the old levels where it meets every terminal as it did before.

use std::collections::{BTreeMap, BTreeSet};

use attrgram_syntax::lr::{self, Action, Assoc, Cfg, Conflict, Method, Precedence, Tables};

use super::outline::Outline;
use crate::grammar::Origin;
use crate::show::plural;

/// The most rules that get levels of their own. The order of levels takes their square.
const MAX_RIVALS: usize = 2_000;

/// Adds the levels, and warns of what was settled and of what could not be.
pub fn conflicts(outline: &mut Outline) {
    if let Err(limit) = settle(outline) {
        outline.warnings.push(format!("the spec will not compile: its parser needs {limit}"));
    }
}

fn settle(outline: &mut Outline) -> Result<(), lr::TooLarge> {
    let mut tables = lr::build(&outline.cfg, Method::Minimal)?;
    let found = tables.conflicts.len();
    if tables.conflicts.iter().any(|conflict| !conflict.shifts.is_empty()) {
        prefer_shifts(outline, &tables.conflicts);
        tables = lr::build(&outline.cfg, Method::Minimal)?;
    }
    let mut reversed = 0;
    if !tables.conflicts.is_empty() {
        reversed = prefer_earlier_rules(outline, &tables);
        tables = lr::build(&outline.cfg, Method::Minimal)?;
    }
    let left = tables.conflicts.len();
    let warnings = &mut outline.warnings;
    if found > left {
        let loss = match outline.grammar.origin {
            Origin::Yacc { is_glr: false, .. } => "",
            _ => "\n  the spec may thus reject some sentences of the grammar",
        };
        warnings.push(format!(
            "added precedence settles {} as yacc would: by shifting, or else by the earlier rule{loss}\n  \
             `agc table` with `--method lalr` shows the grammar's conflicts",
            plural(found - left, "conflict")
        ));
    }
    if reversed > 0 {
        warnings.push(format!(
            "the spec chooses otherwise than yacc for {}, marked by a comment",
            plural(reversed, "production")
        ));
    }
    if left > 0 || lr::endless_reduction(&outline.cfg, &tables).is_some() {
        warnings.push(
            "the spec will not compile yet: precedence cannot settle all its conflicts\n  \
             `agc check` shows what is left"
                .into(),
        );
    }
    outline.tables = Some(tables);
    Ok(())
}

fn prefer_shifts(outline: &mut Outline, conflicts: &[Conflict]) {
    let count = outline.level_names.len();
    let added = insert_levels(outline, &[(0, "YIELDS".into()), (count, "SHIFTS".into())]);
    let cfg = &mut outline.cfg;
    for conflict in conflicts.iter().filter(|conflict| !conflict.shifts.is_empty()) {
        cfg.terminals[conflict.terminal].level.get_or_insert(added[1]);
        for &rule in &conflict.reductions {
            cfg.rules[rule].level.get_or_insert(added[0]);
        }
    }
}

/// Gives how many rules could not be placed so that they act as in yacc.
fn prefer_earlier_rules(outline: &mut Outline, tables: &Tables) -> usize {
    let cfg = &outline.cfg;
    let mut losers = BTreeMap::<usize, BTreeSet<usize>>::new();
    for conflict in &tables.conflicts {
        if tables.actions[conflict.state][conflict.terminal] != Action::Accept {
            conflict.reductions.iter().for_each(|&rule| _ = losers.entry(rule).or_default());
            losers.entry(conflict.reductions[0]).or_default().extend(&conflict.reductions[1..]);
        }
    }
    if losers.len() > MAX_RIVALS {
        return 0;
    }
    // A gap is known by the number of levels below it. Later rules are placed first, and lower.
    let mut gaps = BTreeMap::new();
    let mut reversed = 0;
    for (&rule, losers) in losers.iter().rev() {
        let needed = losers.iter().map(|loser| gaps[loser]).max().unwrap_or(0);
        let (lowest, highest) = room(cfg, tables, rule);
        let gap = needed.min(highest).max(lowest);
        gaps.insert(rule, gap);
        if gap < needed || gap > highest {
            let comment = "Yacc settles a conflict of this production in a way that no level can.";
            outline.comments[rule].push(comment.into());
            reversed += 1;
        }
    }
    let named = gaps.values().enumerate().map(|(rank, &gap)| (gap, format!("RANK_{}", rank + 1)));
    let added = insert_levels(outline, &Vec::from_iter(named.rev()));
    for (&rule, level) in gaps.keys().rev().zip(added) {
        outline.cfg.rules[rule].level = Some(level);
        outline.cfg.rules[rule].has_prec = true;
    }
    reversed
}

/// The lowest and the highest gap in which a rule would win and lose against the same shifts.
fn room(cfg: &Cfg, tables: &Tables, rule: usize) -> (usize, usize) {
    let mut lowest = 0;
    let mut highest = cfg.precedence.assoc.len();
    let Some(own) = cfg.rules[rule].level else { return (lowest, highest) };
    let end = lr::Item { rule, dot: cfg.rules[rule].rhs.len() };
    for state in 0..tables.actions.len() {
        let mut items = tables.automaton.items(state);
        let Some((_, lookaheads)) = items.find(|&(item, _)| item == end) else { continue };
        for (symbol, _) in tables.automaton.transitions(state) {
            let lr::Sym::Terminal(terminal) = symbol else { continue };
            let level = cfg.terminals[terminal].level.filter(|_| lookaheads.contains(terminal));
            let Some(level) = level else { continue };
            // Under `nonassoc` neither wins, which no gap can say.
            let tie = (level == own).then_some(cfg.precedence.assoc[own]);
            if level < own || matches!(tie, Some(Assoc::Left | Assoc::None)) {
                lowest = lowest.max(level + 1);
            }
            if level > own || matches!(tie, Some(Assoc::Right | Assoc::None)) {
                highest = highest.min(level);
            }
        }
    }
    (lowest, highest)
}

/// Adds a named level in each of some gaps, and gives their numbers. In one gap, later is tighter.
fn insert_levels(outline: &mut Outline, new: &[(usize, String)]) -> Vec<usize> {
    let cfg = &mut outline.cfg;
    let mut assoc = Vec::new();
    let mut names = Vec::new();
    let mut moved = Vec::new();
    let mut added = vec![0; new.len()];
    for gap in 0..=outline.level_names.len() {
        for (index, (_, name)) in new.iter().enumerate().filter(|(_, new)| new.0 == gap) {
            added[index] = assoc.len();
            assoc.push(Assoc::Right);
            names.push(Some(name.clone()));
        }
        if let Some(&old) = cfg.precedence.assoc.get(gap) {
            moved.push(assoc.len());
            assoc.push(if old == Assoc::Unstated { Assoc::Right } else { old });
            names.push(outline.level_names[gap].clone());
        }
    }
    let of_terminals = cfg.terminals.iter_mut().map(|terminal| &mut terminal.level);
    let of_rules = cfg.rules.iter_mut().map(|rule| &mut rule.level);
    of_terminals.chain(of_rules).flatten().for_each(|level| *level = moved[*level]);
    cfg.precedence = Precedence::ascending(assoc);
    outline.level_names = names;
    added
}
