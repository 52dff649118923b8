//! Grammars from text or from a seed, and a parser that runs the tables.

use crate::bits::Bits;
use crate::lr::{Action, Assoc, Cfg, Precedence, Rule, Sym, Tables, Terminal};
use fastrand::Rng;

/// Reads `left + -; E -> E + E | id`. A word that is never a left side is a terminal. Levels come
/// loosest first, and a rule has that of its last terminal.
pub fn grammar(text: &str) -> Cfg {
    let lines = text.split(';').map(|line| line.split_whitespace().collect::<Vec<_>>());
    let (productions, levels): (Vec<_>, Vec<_>) = lines.partition(|words| words[1] == "->");
    let assoc = levels.iter().map(|words| match words[0] {
        "left" => Assoc::Left,
        "right" => Assoc::Right,
        _ => Assoc::None,
    });
    let mut cfg = Cfg {
        terminals: Vec::new(),
        nonterminals: productions.iter().map(|words| words[0].to_owned()).collect(),
        rules: Vec::new(),
        start: 0,
        precedence: total_order(assoc.collect()),
    };
    for (lhs, words) in productions.iter().enumerate() {
        for alternative in words[2..].split(|&word| word == "|") {
            let mut rule = Rule { lhs, rhs: Vec::new(), level: None, has_prec: false };
            for word in alternative {
                if let Some(n) = cfg.nonterminals.iter().position(|name| name == word) {
                    rule.rhs.push(Sym::Nonterminal(n));
                    continue;
                }
                rule.level = levels.iter().position(|line| line[1..].contains(word));
                if !cfg.terminals.iter().any(|terminal| terminal.name == *word) {
                    cfg.terminals.push(Terminal { name: word.to_string(), level: rule.level });
                }
                rule.rhs.push(Sym::Terminal(terminals(&cfg, word)[0]));
            }
            cfg.rules.push(rule);
        }
    }
    cfg
}

fn total_order(assoc: Vec<Assoc>) -> Precedence {
    let mut tighter_than = vec![Bits::new(assoc.len()); assoc.len()];
    for (level, looser) in tighter_than.iter_mut().enumerate() {
        (0..level).for_each(|other| _ = looser.insert(other));
    }
    Precedence { assoc, tighter_than, ..Precedence::default() }
}

pub fn terminals(cfg: &Cfg, text: &str) -> Vec<usize> {
    let find = |word| cfg.terminals.iter().position(|terminal| terminal.name == word).unwrap();
    text.split_whitespace().map(find).collect()
}

pub fn spell(cfg: &Cfg, terminals: impl IntoIterator<Item = usize>) -> String {
    terminals.into_iter().map(|t| cfg.name(Sym::Terminal(t))).collect::<Vec<_>>().join(" ")
}

/// A small grammar, often with useless rules and cycles. Those of odd seeds have precedence.
pub fn random_grammar(seed: u64) -> Cfg {
    let mut rng = Rng::with_seed(seed);
    let terminals = rng.usize(2..=3);
    let nonterminals = rng.usize(1..=4);
    let level = |rng: &mut Rng| (seed % 2 == 1 && rng.u8(..12) > 0).then(|| rng.usize(..3));
    let mut rules = Vec::new();
    for index in 0..nonterminals + rng.usize(1..=4) {
        let symbols = (0..[0, 1, 1, 2, 2, 3, 3][rng.usize(..7)]).map(|_| match rng.u8(..5) {
            0..3 => Sym::Terminal(rng.usize(..terminals)),
            _ => Sym::Nonterminal(rng.usize(..nonterminals)),
        });
        rules.push(Rule {
            lhs: index % nonterminals,
            rhs: symbols.collect(),
            level: level(&mut rng),
            has_prec: seed % 4 == 3 && index != 1,
        });
    }
    // One nonterminal in two contexts is what tells the methods apart.
    if rng.bool() {
        for context in 0..2 {
            let inner = Sym::Nonterminal(nonterminals - 1);
            let rhs = vec![Sym::Terminal(context), inner, Sym::Terminal(rng.usize(..terminals))];
            rules.push(Rule { lhs: 0, rhs, level: level(&mut rng), has_prec: false });
        }
    }
    let assoc = (0..3).map(|_| [Assoc::Left, Assoc::Right, Assoc::None][rng.usize(..3)]);
    let precedence = total_order(assoc.collect());
    let terminal = |t| Terminal { name: format!("t{t}"), level: level(&mut rng) };
    Cfg {
        terminals: (0..terminals).map(terminal).collect(),
        nonterminals: (0..nonterminals).map(|n| format!("N{n}")).collect(),
        rules,
        start: 0,
        precedence,
    }
}

/// Every string of at most `length` terminals.
pub fn all_inputs(cfg: &Cfg, length: usize) -> Vec<Vec<usize>> {
    let mut inputs = vec![Vec::new()];
    let mut done = 0;
    while inputs[done].len() < length {
        let shorter = inputs[done].clone();
        inputs.extend((0..cfg.end()).map(|t| [&shorter[..], &[t]].concat()));
        done += 1;
    }
    inputs
}

#[derive(Debug, PartialEq)]
pub enum Parse {
    /// The rules reduced, in order, which fix the tree.
    Accepted(Vec<usize>),
    /// The index of the offending terminal.
    Rejected(usize),
    Loops,
}

pub fn parse(cfg: &Cfg, tables: &Tables, input: &[usize]) -> Parse {
    run(cfg, input, |state, t| tables.actions[state][t], |state, n| tables.goto(state, n).unwrap())
}

pub fn run(
    cfg: &Cfg,
    input: &[usize],
    action: impl Fn(usize, usize) -> Action,
    goto: impl Fn(usize, usize) -> usize,
) -> Parse {
    let mut stack = vec![0];
    let mut reduced = Vec::new();
    let mut read = 0;
    while reduced.len() < 300 {
        match action(stack[stack.len() - 1], input.get(read).copied().unwrap_or(cfg.end())) {
            Action::Error => return Parse::Rejected(read),
            Action::Accept => return Parse::Accepted(reduced),
            Action::Shift(state) => {
                stack.push(state);
                read += 1;
            }
            Action::Reduce(rule) => {
                stack.truncate(stack.len() - cfg.rules[rule].rhs.len());
                stack.push(goto(stack[stack.len() - 1], cfg.rules[rule].lhs));
                reduced.push(rule);
            }
        }
    }
    Parse::Loops
}

/// A programming language with 15 levels of operators and about 5 productions for each `size`.
pub fn large_grammar(size: usize) -> Cfg {
    let mut text = String::new();
    let mut statements = String::new();
    let mut expressions = String::new();
    for level in 0..15 {
        text += &format!("left p{level} q{level} r{level};");
        expressions += &format!("| E p{level} E | E q{level} E | r{level} E ");
    }
    let mut parts = String::new();
    for n in 0..size {
        statements += &format!("| S{n} ");
        expressions += &format!("| f{n} ( Args ) ");
        parts += &format!("; S{n} -> k{n} E O{n} {{ Block }}; O{n} -> | with E e{}", n % 7);
    }
    grammar(&format!(
        "{text} Block -> | Block Stmt; Stmt -> id = E . {statements};
         E -> id | ( E ) {expressions}; Args -> E | Args , E {parts}"
    ))
}
