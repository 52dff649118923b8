//! Writes the byte string.

use super::{
    CONTEST, END, FIRST_RULE, FIRST_TOKEN, Field, LINE_END, Lexeme, MADE, MEMBER, NESTED, NODE,
    NOTHING, NewRecord, PACKED_ACCEPT, Rule, SKIP, START, Title, TokenRules,
};

/// A lexer's automaton. It starts in state 0.
pub struct LexerTable<'a> {
    /// What each pattern means.
    pub lexemes: &'a [Lexeme],
    /// Sorted pairs of a first code point and the class from there on.
    pub classes: &'a [(u32, usize)],
    /// By state, then by class.
    pub next: &'a [Vec<Option<usize>>],
    /// For each state, the pattern that wins if the token ends there.
    pub accepts: &'a [Option<usize>],
    /// What the automaton cannot say.
    pub rules: &'a TokenRules,
}

/// An LR parser. It starts in state 0.
pub struct ParserTable<'a> {
    /// The symbol of each terminal.
    pub terminals: &'a [usize],
    /// One for each column.
    pub titles: &'a [Title],
    /// How many rows there are.
    pub states: usize,
    /// How many columns: for the terminals, the end of input and the nonterminals.
    pub width: usize,
    /// Makes the row of a state. All of them at once could be large.
    pub row: &'a dyn Fn(usize) -> Vec<Entry>,
    /// The rules.
    pub rules: &'a [Rule],
}

/// What the parser does in one state for one symbol.
#[derive(Clone, Copy)]
pub enum Entry {
    /// It reports a syntax error.
    Error,
    /// It accepts the input.
    Accept,
    /// It shifts a terminal, or goes on after a nonterminal, to this state.
    State(usize),
    /// It reduces this rule.
    Reduce(usize),
}

/// The string that [`Tables::unpack`](super::Tables::unpack) reads.
pub fn pack(lexer: &LexerTable, parser: &ParserTable) -> Vec<u8> {
    let mut out = Packer::default();
    out.lexer(lexer);
    out.parser(parser);
    out.bytes
}

/// The start of that string, which [`Lexer::unpack`](super::Lexer::unpack) reads.
pub fn pack_lexer(lexer: &LexerTable) -> Vec<u8> {
    let mut out = Packer::default();
    out.lexer(lexer);
    out.bytes
}

#[derive(Default)]
struct Packer {
    bytes: Vec<u8>,
}

impl Packer {
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn numbers(&mut self, numbers: &[usize]) {
        numbers.iter().for_each(|&number| self.number(number));
    }

    fn list(&mut self, numbers: &[usize]) {
        self.number(numbers.len());
        self.numbers(numbers);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len());
        self.bytes.extend(text.bytes());
    }

    /// A row of a table, as runs of equal entries.
    fn row(&mut self, entries: &[usize]) {
        let mut start = 0;
        while start < entries.len() {
            let mut end = start + 1;
            while end < entries.len() && entries[end] == entries[start] {
                end += 1;
            }
            self.number(end - start);
            self.number(entries[start]);
            start = end;
        }
    }

    fn lexer(&mut self, lexer: &LexerTable) {
        self.number(lexer.lexemes.len());
        for lexeme in lexer.lexemes {
            match lexeme {
                Lexeme::Skip => self.number(SKIP),
                Lexeme::Nested { open, close } => {
                    self.number(NESTED);
                    self.text(open);
                    self.text(close);
                }
                Lexeme::LineEnd => self.number(LINE_END),
                Lexeme::Contest(patterns) => {
                    self.number(CONTEST);
                    self.list(patterns);
                }
                Lexeme::Token(terminal) => self.number(FIRST_TOKEN + terminal),
            }
        }
        self.number(lexer.classes.len());
        let mut previous = 0;
        for &(first, class) in lexer.classes {
            self.numbers(&[(first - previous) as usize, class]);
            previous = first;
        }
        self.numbers(&[lexer.next.len(), 1 + lexer.next[0].len()]);
        for (next, accept) in lexer.next.iter().zip(lexer.accepts) {
            let mut row = vec![accept.map_or(0, |pattern| pattern + 1)];
            row.extend(next.iter().map(|state| state.unwrap_or(0)));
            self.row(&row);
        }
        self.token_rules(lexer.rules);
    }

    fn token_rules(&mut self, rules: &TokenRules) {
        self.list(&rules.soft);
        self.list(&rules.openers);
        self.number(rules.brackets.len());
        self.numbers(rules.brackets.as_flattened());
        for terminal in [rules.newline, rules.indent, rules.dedent] {
            self.list(terminal.as_slice());
        }
    }

    fn parser(&mut self, parser: &ParserTable) {
        self.list(parser.terminals);
        self.number(parser.titles.len());
        for title in parser.titles {
            self.text(&title.description);
            self.text(&title.nonterminal);
        }
        self.numbers(&[parser.states, parser.width]);
        for state in 0..parser.states {
            let number = |entry| match entry {
                Entry::Error => 0,
                Entry::Accept => PACKED_ACCEPT as usize,
                Entry::State(state) => 2 * state,
                Entry::Reduce(rule) => FIRST_RULE as usize + 2 * rule,
            };
            self.row(&Vec::from_iter((parser.row)(state).into_iter().map(number)));
        }
        self.number(parser.rules.len());
        for rule in parser.rules {
            self.list(&rule.symbols);
            self.number(rule.goto_column);
            self.number(rule.records.len());
            rule.records.iter().for_each(|record| self.record(record));
        }
    }

    fn record(&mut self, record: &NewRecord) {
        self.numbers(&[record.header as usize, record.family, record.from, record.to]);
        self.number(record.fields.len());
        for field in &record.fields {
            let (kind, number) = match *field {
                Field::Node(index) => (NODE, index),
                Field::Start(index) => (START, index),
                Field::End(index) => (END, index),
                Field::Made(offset) => (MADE, offset),
                Field::Member(symbol) => (MEMBER, symbol),
                Field::Nothing => (NOTHING, 0),
            };
            self.numbers(&[kind, number as usize]);
        }
    }
}
