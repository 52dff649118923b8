//! Each conflict of a table, in words and with an example.

use attrgram_syntax::ll;
use attrgram_syntax::lr::{self, Action, Reading, Sym, Tables};

use crate::class::Class;
use crate::grammar::Grammar;

/// Each example is a search of the automaton, so only so many conflicts are described.
pub const MAX_DESCRIBED: usize = 200;

pub struct Described {
    pub title: String,
    pub choices: Vec<String>,
    /// An input, with `•` where the parser must choose.
    pub example: String,
    pub notes: Vec<String>,
}

fn dotted(grammar: &Grammar, input: &[usize], dot: usize) -> String {
    let mut words = grammar.terminals(input.iter().copied());
    words.insert(dot, "•");
    words.join(" ")
}

pub fn of_ll(grammar: &Grammar, table: &ll::Table) -> Vec<Described> {
    let describe = |conflict: ll::Conflict| {
        let name = &grammar.cfg.nonterminals[conflict.nonterminal];
        let next = grammar.name(Sym::Terminal(conflict.terminal));
        let choice = |&id: &usize| {
            let rhs = &grammar.cfg.rules[id].rhs;
            let reason = match table.begins_with(&grammar.cfg, rhs, conflict.terminal) {
                true if rhs[0] == Sym::Nonterminal(conflict.nonterminal) => {
                    "is left-recursive".into()
                }
                true => format!("can begin with {next}"),
                false => format!("can be empty, and {next} can follow {name}"),
            };
            format!("expand by {}  ({reason})", grammar.numbered(id))
        };
        let mut input = table.example(&grammar.cfg, &conflict);
        input.push(conflict.terminal);
        Described {
            title: format!("{name} on {next}"),
            choices: conflict.rules.iter().map(choice).collect(),
            example: dotted(grammar, &input, input.len() - 1),
            notes: vec![],
        }
    };
    table.conflicts().take(MAX_DESCRIBED).map(describe).collect()
}

pub fn of_lr(grammar: &Grammar, tables: &Tables, class: Class) -> Vec<Described> {
    let cfg = &grammar.lr_cfg();
    let describe = |conflict: &lr::Conflict| {
        let (kind, first) = match tables.actions[conflict.state][conflict.terminal] {
            Action::Shift(state) => ("shift/reduce", Some(format!("shift {state}"))),
            Action::Accept => ("shift/reduce", Some("accept".into())),
            _ => ("reduce/reduce", None),
        };
        let reductions =
            conflict.reductions.iter().map(|&rule| format!("reduce by {}", grammar.numbered(rule)));
        let input = |reading: &Reading| dotted(grammar, &reading.input, reading.dot);
        let tree = |reading: &Reading| reading.derivation.show(&grammar.cfg);
        let (example, notes) = match lr::explain(cfg, tables, conflict) {
            Some(lr::Example { reduce, other, ambiguous: true }) => {
                // Two rules can have the same symbols.
                let look_alike = tree(&reduce) == tree(&other);
                let tree = |reading: &Reading| match look_alike {
                    true => format!("{} by rule {}", tree(reading), grammar.number(reading.rule)),
                    false => tree(reading),
                };
                let notes = vec![
                    format!("one tree: {}", tree(&reduce)),
                    format!("another:  {}", tree(&other)),
                    "so the grammar is ambiguous".into(),
                ];
                (input(&reduce), notes)
            }
            Some(lr::Example { reduce, other, .. }) => (
                input(&reduce),
                vec![
                    format!("needs {}", tree(&reduce)),
                    format!("but {}  needs {}", input(&other), tree(&other)),
                ],
            ),
            None => {
                let mut input = way_to(grammar, tables, conflict.state);
                input.push(conflict.terminal);
                let note = match class {
                    Class::Lr0 => "no input allows both: LR(0) reduces whatever comes next",
                    _ => {
                        "no input allows both: this method merges lookaheads that LR(1) keeps apart"
                    }
                };
                (dotted(grammar, &input, input.len() - 1), vec![note.into()])
            }
        };
        Described {
            title: format!(
                "state {} on {}: {kind}",
                conflict.state,
                grammar.name(Sym::Terminal(conflict.terminal))
            ),
            choices: first.into_iter().chain(reductions).collect(),
            example,
            notes,
        }
    };
    tables.conflicts.iter().take(MAX_DESCRIBED).map(describe).collect()
}

/// The end of a short input that takes the automaton to a state.
fn way_to(grammar: &Grammar, tables: &Tables, mut state: usize) -> Vec<usize> {
    let mut ways = vec![None; tables.actions.len()];
    let mut pending = std::collections::VecDeque::from([0]);
    while let Some(from) = pending.pop_front() {
        for (symbol, to) in tables.automaton.transitions(from) {
            if ways[to].is_none() {
                ways[to] = Some((from, symbol));
                pending.push_back(to);
            }
        }
    }
    let mut symbols = vec![];
    while let Some((from, symbol)) = ways[state] {
        symbols.push(symbol);
        state = from;
    }
    symbols.reverse();
    lr::Sentences::new(&grammar.cfg).tail(&grammar.cfg, &symbols, lr::MAX_CONTEXT)
}
