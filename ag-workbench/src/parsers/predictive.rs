//! The LL(1) parser.

use attrgram_syntax::lr::{Cfg, Sym};

use super::trace::{leading, remaining};
use super::{MAX_TREE, Stop, Trace};
use crate::ll::Table;

/// `input` ends with the end of input.
pub fn parse(
    cfg: &Cfg,
    table: &Table,
    input: &[usize],
    trace: &mut Trace,
) -> Result<Vec<usize>, Stop> {
    let mut stack = vec![Sym::Terminal(cfg.end()), Sym::Nonterminal(cfg.start)];
    let mut rules = vec![];
    let mut next = 0;
    trace.head(&["stack (top first)", "input", "action"]);
    while let Some(&top) = stack.last() {
        let step = match top {
            Sym::Terminal(terminal) => {
                (terminal == input[next]).then_some(None).ok_or(vec![terminal])
            }
            Sym::Nonterminal(nonterminal) => {
                let row = &table.rows[nonterminal];
                row.get(&input[next])
                    .map(|rules| Some(rules[0]))
                    .ok_or_else(|| row.keys().copied().collect())
            }
        };
        trace.row(|grammar| {
            let said = match step {
                Ok(Some(rule)) => format!("expand by {}", grammar.numbered(rule)),
                Ok(None) if stack.len() == 1 => "accept".into(),
                Ok(None) => format!("match {}", grammar.name(top)),
                Err(_) => "error".into(),
            };
            vec![
                leading(grammar, stack.iter().rev().copied()),
                remaining(grammar, &input[next..]),
                said,
            ]
        });
        stack.pop();
        match step.map_err(|expected| Stop::Rejected(next, expected))? {
            Some(_) if rules.len() == MAX_TREE => return Err(Stop::too_large()),
            Some(rule) => {
                stack.extend(cfg.rules[rule].rhs.iter().rev());
                rules.push(rule);
            }
            None => next += 1,
        }
    }
    Ok(rules)
}
