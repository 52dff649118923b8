//! Top-down parsing that tries the alternatives in order, and retreats from each that fails.

use std::collections::BTreeSet;

use attrgram_syntax::left_parse::Stop;
use attrgram_syntax::lr::{Cfg, Sets, Sym};

use super::trace::{Trace, leading, remaining};
use crate::grammar::Grammar;

/// An expansion that can be undone.
struct Choice {
    rule: usize,
    /// The stack's top before it.
    top: usize,
    /// The index of the next token before it.
    next: usize,
    /// How many cells the stack had used.
    cells: usize,
}

/// The grammar must have no left recursion. `input` ends with the end of input.
pub fn parse(
    cfg: &Cfg,
    input: &[usize],
    max_steps: usize,
    trace: &mut Trace,
) -> Result<Vec<usize>, Stop> {
    // The first rule of each nonterminal, and the alternative after each rule.
    let mut first = vec![None; cfg.nonterminals.len()];
    let mut later = vec![None; cfg.rules.len()];
    for rule in Vec::from_iter(Sets::new(cfg).productive_rules.iter()).into_iter().rev() {
        later[rule] = first[cfg.rules[rule].lhs].replace(rule);
    }
    // The stack is linked, so that a retreat finds it as it was. A cell is a symbol and the cell below.
    let mut cells = vec![(Sym::Terminal(cfg.end()), 0), (Sym::Nonterminal(cfg.start), 0)];
    let mut top = 1;
    let mut next = 0;
    let mut choices = Vec::<Choice>::new();
    let mut furthest = 0;
    let mut expected = BTreeSet::new();
    let mut retry = None;
    let mut retreats = false;
    trace.head(&["stack (top first)", "input", "action"]);
    for _ in 0..max_steps {
        if retreats {
            let choice = choices
                .pop()
                .ok_or_else(|| Stop::Rejected(furthest, Vec::from_iter(expected.clone())))?;
            top = choice.top;
            next = choice.next;
            retry = later[choice.rule];
            cells.truncate(choice.cells);
            retreats = retry.is_none();
            note(trace, &cells, top, &input[next..], |grammar| {
                format!("retreat from {}", grammar.numbered(choice.rule))
            });
            continue;
        }
        match cells[top] {
            (Sym::Terminal(terminal), _) if terminal != input[next] => {
                note(trace, &cells, top, &input[next..], |grammar| {
                    format!("fail: expected {}", grammar.name(cells[top].0))
                });
                if next > furthest {
                    furthest = next;
                    expected = BTreeSet::new();
                }
                if next == furthest {
                    expected.insert(terminal);
                }
                retreats = true;
            }
            _ if top == 0 => {
                note(trace, &cells, top, &input[next..], |_| "accept".into());
                return Ok(choices.iter().map(|choice| choice.rule).collect());
            }
            (symbol @ Sym::Terminal(_), below) => {
                note(trace, &cells, top, &input[next..], |grammar| {
                    format!("match {}", grammar.name(symbol))
                });
                top = below;
                next += 1;
            }
            (Sym::Nonterminal(nonterminal), below) => {
                let rule = retry.take().or(first[nonterminal]).ok_or(Stop::Rejected(0, vec![]))?;
                note(trace, &cells, top, &input[next..], |grammar| {
                    format!("try {}", grammar.numbered(rule))
                });
                choices.push(Choice { rule, top, next, cells: cells.len() });
                top = below;
                for &symbol in cfg.rules[rule].rhs.iter().rev() {
                    cells.push((symbol, top));
                    top = cells.len() - 1;
                }
            }
        }
    }
    Err(Stop::GaveUp(format!(
        "backtracking has not finished after {max_steps} steps\nraise `--max-steps`, or leave out `--method`"
    )))
}

fn note(
    trace: &mut Trace,
    cells: &[(Sym, usize)],
    top: usize,
    input: &[usize],
    action: impl FnOnce(&Grammar) -> String,
) {
    let stack = std::iter::successors(Some(top), |&cell| (cell > 0).then(|| cells[cell].1));
    trace.row(|grammar| {
        vec![
            leading(grammar, stack.map(|cell| cells[cell].0)),
            remaining(grammar, input),
            action(grammar),
        ]
    });
}
