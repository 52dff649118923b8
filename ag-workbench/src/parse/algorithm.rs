//! Chooses the parsing algorithm, or says why the one that was asked for does not suit the grammar.

use attrgram_engine::__private::printable;
use attrgram_syntax::left_corner::LeftCorners;
use attrgram_syntax::ll;
use attrgram_syntax::lr::{self, Sets};

use super::options::{Method, Options, Show};
use crate::class::Class;
use crate::failure::Failure;
use crate::grammar::{Grammar, Origin};

/// The most rules of a left-recursive cycle that a message lists.
const MAX_RULES_SHOWN: usize = 10;

/// An algorithm that suits the grammar, with its table.
pub enum Algorithm {
    ShiftReduce(lr::Tables),
    Predictive(ll::Table),
    Backtrack,
    Earley,
}

/// `name` is what a command that mends the trouble would call the grammar.
pub fn choose(grammar: &Grammar, name: &str, options: Options) -> Result<Algorithm, Failure> {
    let name = &printable(name);
    match (options.method, options.show) {
        (Method::Backtrack, Show::AllTrees) => Err(Failure::bad_call(
            "backtracking stops at the first tree\nleave out `--method`".into(),
        )),
        (Method::Backtrack, _) => backtracking(grammar, name),
        (Method::Table(class), _) => by_table(grammar, name, class),
        (Method::Any, Show::AllTrees) => Ok(Algorithm::Earley),
        (Method::Any, show) => fastest(grammar, show),
    }
}

fn backtracking(grammar: &Grammar, name: &str) -> Result<Algorithm, Failure> {
    let cfg = &grammar.cfg;
    let Some(cycle) = LeftCorners::new(cfg).cycle(Sets::new(cfg).reachable.iter()) else {
        return Ok(Algorithm::Backtrack);
    };
    let symbol = &cfg.nonterminals[cfg.rules[cycle[0]].lhs];
    let shown = cycle.iter().take(MAX_RULES_SHOWN).map(|&rule| format!("`{}`", grammar.rule(rule)));
    let rules = Vec::from_iter(shown).join(" and ");
    Err(Failure::bad_input(format!(
        "{symbol} is left-recursive, by {rules}, so backtracking would expand it for ever without reading a token\n\
         `agc transform {name} --left-recursion` removes that"
    )))
}

fn by_table(grammar: &Grammar, name: &str, class: Class) -> Result<Algorithm, Failure> {
    if let Some(tables) = class.lr_tables(&grammar.lr_cfg()).transpose()? {
        if can_follow(grammar, &tables) {
            return Ok(Algorithm::ShiftReduce(tables));
        }
    } else {
        let table = ll::Table::new(&grammar.cfg);
        if table.conflicts().next().is_none() {
            return Ok(Algorithm::Predictive(table));
        }
    }
    Err(Failure::bad_input(format!(
        "this grammar is not {}: its table has a conflict\n\
         `agc table {name} --method {}` shows it; without `--method`, any grammar parses",
        class.title(),
        class.flag()
    )))
}

/// A yacc grammar counts on the entry that a conflict has by default: the shift, or the earlier rule.
fn can_follow(grammar: &Grammar, tables: &lr::Tables) -> bool {
    let has_defaults = matches!(grammar.origin, Origin::Yacc { is_glr: false, .. });
    tables.conflicts.is_empty()
        || has_defaults && lr::endless_reduction(&grammar.cfg, tables).is_none()
}

/// LR where the grammar allows it, and otherwise Earley's algorithm, which has no steps to show.
fn fastest(grammar: &Grammar, show: Show) -> Result<Algorithm, Failure> {
    let cfg = &grammar.lr_cfg();
    if let Ok(tables) = lr::build(cfg, lr::Method::Minimal)
        && can_follow(grammar, &tables)
    {
        return Ok(Algorithm::ShiftReduce(tables.in_textbook_order(cfg)));
    }
    if show == Show::Trace {
        let message = "this grammar is not LR(1), so it has no table to step through\n\
                       try `--method backtrack`";
        return Err(Failure::bad_input(message.into()));
    }
    Ok(Algorithm::Earley)
}
