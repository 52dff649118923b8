//! A lexer that tries every pattern at every place, and asks an Earley parser what it can take.

use std::collections::BTreeSet;

/// A token: how a production names it, and the length of its longest match at the start of a text.
pub struct Pattern {
    pub name: &'static str,
    pub length: fn(&str) -> Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Token(usize),
    Nonterminal(usize),
}

/// A grammar whose start symbol is nonterminal 0, and whose nonterminals all derive some text.
pub struct Naive {
    /// The winner of a tie comes first.
    pub patterns: &'static [Pattern],
    pub soft: Vec<usize>,
    pub rules: Vec<(usize, Vec<Symbol>)>,
}

/// A rule, the place of its dot, and the number of tokens before it.
type Item = (usize, usize, usize);
type Chart = Vec<BTreeSet<Item>>;

/// What a text was read as.
#[derive(Default)]
pub struct Reading {
    /// Each token's pattern, start and end.
    pub tokens: Vec<(usize, usize, usize)>,
    /// Where the token starts that does not fit.
    pub error: Option<usize>,
    /// How often the token after overruled the usual order.
    pub overruled: usize,
}

impl Naive {
    /// Whether these tokens are a sentence.
    pub fn derives(&self, tokens: impl Iterator<Item = usize>) -> bool {
        let chart = tokens.fold(self.start(), |chart, token| self.shift(&chart, token));
        self.goes_on(&chart, "", 0)
    }

    fn start(&self) -> Chart {
        let starts = (0..self.rules.len()).filter(|&rule| self.rules[rule].0 == 0);
        self.close(vec![starts.map(|rule| (rule, 0, 0)).collect()])
    }

    pub fn read(&self, text: &str) -> Reading {
        let mut chart = self.start();
        let mut reading = Reading::default();
        let mut position = 0;
        loop {
            let start = skip_blanks(text, position);
            if !self.goes_on(&chart, text, start) {
                return Reading { error: Some(start), ..reading };
            }
            if start == text.len() {
                return reading;
            }
            let (tied, length) = self.candidates(&chart, &text[start..]);
            position = start + length;
            let next = skip_blanks(text, position);
            let fits = |&&token: &&usize| self.goes_on(&self.shift(&chart, token), text, next);
            let token = *tied.iter().find(fits).unwrap_or(&tied[0]);
            reading.overruled += usize::from(token != tied[0]);
            reading.tokens.push((token, start, position));
            chart = self.shift(&chart, token);
        }
    }

    /// Whether the parser can take what starts here.
    fn goes_on(&self, chart: &Chart, text: &str, start: usize) -> bool {
        if start < text.len() {
            return !self.candidates(chart, &text[start..]).0.is_empty();
        }
        chart[chart.len() - 1].iter().any(|&(rule, dot, origin)| {
            self.rules[rule].0 == 0 && origin == 0 && dot == self.rules[rule].1.len()
        })
    }

    /// The longest matches that the parser can take, and their length.
    fn candidates(&self, chart: &Chart, text: &str) -> (Vec<usize>, usize) {
        let can_take = |token| {
            let mut items = chart[chart.len() - 1].iter();
            items.any(|&item| self.after_dot(item) == Some(Symbol::Token(token)))
        };
        let length = |token: usize| (self.patterns[token].length)(text).unwrap_or(0);
        let mut tied = Vec::from_iter(0..self.patterns.len());
        tied.retain(|&token| length(token) > 0 && (!self.soft.contains(&token) || can_take(token)));
        let longest = tied.iter().map(|&token| length(token)).max().unwrap_or(0);
        tied.retain(|&token| length(token) == longest);
        // A reserved word is never a name.
        let hard = tied.iter().copied().find(|token| !self.soft.contains(token));
        tied.retain(|&token| self.soft.contains(&token) || Some(token) == hard && can_take(token));
        (tied, longest)
    }

    fn after_dot(&self, (rule, dot, _): Item) -> Option<Symbol> {
        self.rules[rule].1.get(dot).copied()
    }

    fn moved(&self, items: &BTreeSet<Item>, symbol: Symbol) -> BTreeSet<Item> {
        let waiting = items.iter().filter(|&&item| self.after_dot(item) == Some(symbol));
        waiting.map(|&(rule, dot, origin)| (rule, dot + 1, origin)).collect()
    }

    fn shift(&self, chart: &Chart, token: usize) -> Chart {
        let mut longer = chart.clone();
        longer.push(self.moved(&chart[chart.len() - 1], Symbol::Token(token)));
        self.close(longer)
    }

    /// Predicts and completes in the last set, until that stops growing.
    fn close(&self, mut chart: Chart) -> Chart {
        let last = chart.len() - 1;
        loop {
            let before = chart[last].clone();
            for &item in &before {
                let (rule, _, origin) = item;
                let more = match self.after_dot(item) {
                    Some(Symbol::Token(_)) => continue,
                    Some(Symbol::Nonterminal(wanted)) => (0..self.rules.len())
                        .filter(|&rule| self.rules[rule].0 == wanted)
                        .map(|rule| (rule, 0, last))
                        .collect(),
                    None => self.moved(&chart[origin], Symbol::Nonterminal(self.rules[rule].0)),
                };
                chart[last].extend(more);
            }
            if chart[last] == before {
                return chart;
            }
        }
    }
}

fn skip_blanks(text: &str, position: usize) -> usize {
    text.len() - text[position..].trim_start().len()
}
