//! The LR parser.

use attrgram_syntax::left_parse::{MAX_TREE, Stop, mirror};
use attrgram_syntax::lr::{Action, Cfg, Sym, Tables};

use super::trace::{Trace, remaining, window};
use crate::grammar::Grammar;

/// `input` ends with the end of input.
pub fn parse(
    cfg: &Cfg,
    tables: &Tables,
    input: &[usize],
    trace: &mut Trace,
) -> Result<Vec<usize>, Stop> {
    let mut states = vec![0];
    let mut symbols = vec![];
    let mut reduced = vec![];
    let mut next = 0;
    trace.head(&["states", "stack", "input", "action"]);
    loop {
        let actions = &tables.actions[states[states.len() - 1]];
        let action = actions[input[next]];
        trace.row(|grammar| row(grammar, &states, &symbols, &input[next..], action));
        match action {
            Action::Shift(state) => {
                states.push(state);
                symbols.push(Sym::Terminal(input[next]));
                next += 1;
            }
            Action::Reduce(_) if reduced.len() == MAX_TREE => return Err(Stop::too_large()),
            Action::Reduce(id) => {
                let rule = &cfg.rules[id];
                symbols.truncate(symbols.len() - rule.rhs.len());
                states.truncate(symbols.len() + 1);
                states.extend(tables.goto(states[symbols.len()], rule.lhs));
                symbols.push(Sym::Nonterminal(rule.lhs));
                reduced.push(id);
            }
            Action::Accept => {
                reduced.reverse();
                return Ok(mirror(cfg, &reduced));
            }
            Action::Error => {
                let expected =
                    (0..actions.len()).filter(|&terminal| actions[terminal] != Action::Error);
                return Err(Stop::Rejected(next, expected.collect()));
            }
        }
    }
}

fn row(
    grammar: &Grammar,
    states: &[usize],
    symbols: &[Sym],
    input: &[usize],
    action: Action,
) -> Vec<String> {
    let mut stack = window(symbols.iter().rev().map(|&symbol| grammar.name(symbol)));
    let said = match action {
        Action::Shift(state) => format!("shift {state}"),
        Action::Reduce(rule) => {
            match grammar.cfg.rules[rule].rhs.len().min(stack.len()) {
                0 => stack.insert(0, "«»".into()),
                length => {
                    stack[0].push('»');
                    stack[length - 1].insert(0, '«');
                }
            }
            format!("reduce by {}", grammar.numbered(rule))
        }
        Action::Accept => "accept".into(),
        Action::Error => "error".into(),
    };
    let upright = |words: Vec<String>| Vec::from_iter(words.into_iter().rev()).join(" ");
    vec![upright(window(states.iter().rev())), upright(stack), remaining(grammar, input), said]
}
