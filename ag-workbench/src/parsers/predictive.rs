//! The LL(1) parser.

use attrgram_syntax::left_parse::{MAX_TREE, Stop};
use attrgram_syntax::ll::Table;
use attrgram_syntax::lr::{Cfg, Sym};

use super::trace::{Trace, leading, remaining};

/// What the parser does with the symbol on top of its stack.
enum Step {
    Match,
    /// By this rule.
    Expand(usize),
    /// The next token is none of these terminals.
    Reject(Vec<usize>),
}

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
            Sym::Terminal(terminal) if terminal == input[next] => Step::Match,
            Sym::Terminal(terminal) => Step::Reject(vec![terminal]),
            Sym::Nonterminal(nonterminal) => {
                let row = &table.rows[nonterminal];
                match row.get(&input[next]) {
                    Some(rules) => Step::Expand(rules[0]),
                    None => Step::Reject(row.keys().copied().collect()),
                }
            }
        };
        trace.row(|grammar| {
            let said = match step {
                Step::Expand(rule) => format!("expand by {}", grammar.numbered(rule)),
                Step::Match if stack.len() == 1 => "accept".into(),
                Step::Match => format!("match {}", grammar.name(top)),
                Step::Reject(_) => "error".into(),
            };
            vec![
                leading(grammar, stack.iter().rev().copied()),
                remaining(grammar, &input[next..]),
                said,
            ]
        });
        stack.pop();
        match step {
            Step::Reject(expected) => return Err(Stop::Rejected(next, expected)),
            Step::Expand(_) if rules.len() == MAX_TREE => return Err(Stop::too_large()),
            Step::Expand(rule) => {
                stack.extend(cfg.rules[rule].rhs.iter().rev());
                rules.push(rule);
            }
            Step::Match => next += 1,
        }
    }
    Ok(rules)
}
