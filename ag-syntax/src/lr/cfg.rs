//! A context-free grammar with everything numbered.

use super::Precedence;

/// A grammar symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sym {
    /// An index into [`Cfg::terminals`].
    Terminal(usize),
    /// An index into [`Cfg::nonterminals`].
    Nonterminal(usize),
}

/// A kind of token.
#[derive(Clone, Debug)]
pub struct Terminal {
    /// The name as messages show it: `"+"` with its quotes, or `id`.
    pub name: String,
    /// Its precedence level.
    pub level: Option<usize>,
}

/// A production.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The nonterminal on the left side.
    pub lhs: usize,
    /// The right side.
    pub rhs: Vec<Sym>,
    /// Its precedence level.
    pub level: Option<usize>,
    /// The level is that of a `%prec`. Only such levels choose between two reductions.
    pub has_prec: bool,
}

/// A context-free grammar. It may hold rules that take part in no sentence.
#[derive(Clone, Debug)]
pub struct Cfg {
    /// The terminals, without the end of input.
    pub terminals: Vec<Terminal>,
    /// The names of the nonterminals.
    pub nonterminals: Vec<String>,
    /// The productions.
    pub rules: Vec<Rule>,
    /// The start symbol.
    pub start: usize,
    /// How the levels of terminals and rules relate.
    pub precedence: Precedence,
}

impl Cfg {
    /// The terminal that stands for the end of input.
    pub fn end(&self) -> usize {
        self.terminals.len()
    }

    /// The number by which an [`Item`] refers to the added rule `S' -> S`. It is not in `rules`.
    pub fn accept_rule(&self) -> usize {
        self.rules.len()
    }

    /// The name of a symbol, or `end of input` for [`Cfg::end`].
    pub fn name(&self, symbol: Sym) -> &str {
        match symbol {
            Sym::Terminal(t) => self.terminals.get(t).map_or("end of input", |t| &t.name),
            Sym::Nonterminal(n) => &self.nonterminals[n],
        }
    }
}

/// A rule with a position in its right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Item {
    /// An index into [`Cfg::rules`], or [`Cfg::accept_rule`].
    pub rule: usize,
    /// How many symbols have been read.
    pub dot: usize,
}

impl Item {
    /// The item on one line, as in `E -> E • "+" T`.
    pub fn show(self, cfg: &Cfg) -> String {
        let start = [Sym::Nonterminal(cfg.start)];
        let (lhs, rhs) = match cfg.rules.get(self.rule) {
            Some(rule) => (cfg.nonterminals[rule.lhs].clone(), rule.rhs.as_slice()),
            None => {
                let mut primed =
                    (1..).map(|primes| cfg.name(start[0]).to_string() + &"'".repeat(primes));
                (
                    primed.find(|name| !cfg.nonterminals.contains(name)).unwrap_or_default(),
                    start.as_slice(),
                )
            }
        };
        let mut words: Vec<&str> = rhs.iter().map(|&symbol| cfg.name(symbol)).collect();
        words.insert(self.dot.min(words.len()), "•");
        format!("{lhs} -> {}", words.join(" "))
    }

    /// The symbols after the dot. The rule `S' -> S` has none once its dot has moved.
    pub(super) fn rest(self, cfg: &Cfg) -> &[Sym] {
        cfg.rules.get(self.rule).map_or(&[], |rule| &rule.rhs[self.dot..])
    }

    /// The symbol just after the dot.
    pub(super) fn next(self, cfg: &Cfg) -> Option<Sym> {
        match cfg.rules.get(self.rule) {
            Some(rule) => rule.rhs.get(self.dot).copied(),
            None => (self.dot == 0).then_some(Sym::Nonterminal(cfg.start)),
        }
    }

    pub(super) fn advanced(self) -> Item {
        Item { rule: self.rule, dot: self.dot + 1 }
    }
}
