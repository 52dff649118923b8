//! Reads the byte string into the form in which the engine runs it. There a state is the index at
//! which its row starts.

use super::{
    CONTEST, END, EndFinder, FIRST_RULE, FIRST_TOKEN, Field, LINE_END, Lexeme, MADE, MEMBER,
    NESTED, NODE, NewRecord, PACKED_ACCEPT, PlainLexer, Rule, SKIP, START, Title, TokenRules,
};

/// The entry for a syntax error. No transition leads to state 0.
pub const ERROR: u32 = 0;
/// The entry for reducing rule 0. Lower entries are states.
pub const REDUCE: u32 = 1 << 31;
/// The entry for accepting the input.
pub const ACCEPT: u32 = u32::MAX;

/// A lexer and a parser, ready to run.
pub struct Tables {
    /// The lexer.
    pub lexer: Lexer,
    /// The symbol of each terminal. The next number stands for the end of input.
    pub terminals: Box<[usize]>,
    /// One for each column of the parser's rows.
    pub titles: Box<[Title]>,
    /// The parser's rows, one after another.
    pub entries: Box<[u32]>,
    /// The rules.
    pub rules: Box<[Rule]>,
    /// What each does to the stack. These lie close together, since the parser waits for them.
    pub reductions: Box<[Reduction]>,
}

/// Two fields of a [`Rule`] once more.
#[derive(Clone, Copy)]
pub struct Reduction {
    /// How many symbols its right side has.
    pub length: u32,
    /// The column of its left side.
    pub goto_column: u32,
}

/// A lexer, ready to run.
pub struct Lexer {
    /// What each pattern means.
    pub lexemes: Box<[Lexeme]>,
    /// The first character of each range, and its column.
    pub ranges: Box<[(u32, u32)]>,
    /// The column of each ASCII character.
    pub ascii_columns: [u32; 128],
    /// How long a row is.
    pub width: usize,
    /// Its rows, one after another.
    pub entries: Box<[u32]>,
    /// The same automaton, for the tokens that need no care.
    pub plain: PlainLexer,
    /// What the automaton cannot say.
    pub rules: TokenRules,
    /// One for each of the rules' openers, or none if the spec's Rust was not compiled.
    pub end_finders: &'static [EndFinder],
}

impl Tables {
    /// Reads what [`pack`](super::pack()) wrote.
    pub fn unpack(packed: &[u8]) -> Tables {
        let mut reader = Reader(packed.iter());
        let lexer = reader.lexer();
        let terminals = reader.list(Reader::number);
        let titles =
            reader.list(|reader| Title { description: reader.text(), nonterminal: reader.text() });
        let (mut entries, width) = reader.table();
        for entry in &mut entries {
            *entry = match *entry {
                PACKED_ACCEPT => ACCEPT,
                even if even % 2 == 0 => even / 2 * width as u32,
                odd => REDUCE + (odd - FIRST_RULE) / 2,
            };
        }
        let rules = reader.list(Reader::rule);
        let reduction = |rule: &Rule| Reduction {
            length: rule.length as u32,
            goto_column: rule.goto_column as u32,
        };
        let reductions = rules.iter().map(reduction).collect();
        Tables { lexer, terminals, titles, entries, rules, reductions }
    }

    /// How long a row of the parser is.
    pub fn width(&self) -> usize {
        self.titles.len()
    }

    /// The terminal that stands for the end of input.
    #[inline]
    pub fn end(&self) -> usize {
        self.terminals.len()
    }
}

impl Lexer {
    /// Reads what [`pack_lexer`](super::pack_lexer()) wrote.
    pub fn unpack(packed: &[u8]) -> Lexer {
        Reader(packed.iter()).lexer()
    }

    /// The column of a character.
    #[inline]
    pub fn column(&self, c: char) -> u32 {
        self.ranges[self.ranges.partition_point(|&(first, _)| first <= c as u32) - 1].1
    }
}

struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    fn number(&mut self) -> usize {
        let mut number = 0;
        let mut shift = 0;
        for &byte in &mut self.0 {
            number |= usize::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Box<[T]> {
        (0..self.number()).map(|_| item(self)).collect()
    }

    fn text(&mut self) -> String {
        let length = self.number();
        let bytes: Vec<u8> = self.0.by_ref().take(length).copied().collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The entries of a table, and its width.
    fn table(&mut self) -> (Box<[u32]>, usize) {
        let height = self.number();
        let width = self.number();
        let mut entries = Vec::with_capacity(height * width);
        while entries.len() < height * width {
            let count = self.number();
            let value = self.number();
            entries.resize(entries.len() + count, value as u32);
        }
        (entries.into(), width)
    }

    fn lexer(&mut self) -> Lexer {
        let lexemes = self.list(|reader| match reader.number() {
            SKIP => Lexeme::Skip,
            NESTED => Lexeme::Nested { open: reader.text(), close: reader.text() },
            LINE_END => Lexeme::LineEnd,
            CONTEST => Lexeme::Contest(reader.list(Reader::number).into()),
            token => Lexeme::Token(token - FIRST_TOKEN),
        });
        let mut first = 0;
        let ranges = self.list(|reader| {
            first += reader.number() as u32;
            (first, 1 + reader.number() as u32)
        });
        let (mut entries, width) = self.table();
        for row in entries.chunks_mut(width) {
            row[1..].iter_mut().for_each(|state| *state *= width as u32);
        }
        let mut lexer = Lexer {
            lexemes,
            ranges,
            ascii_columns: [0; 128],
            width,
            entries,
            plain: PlainLexer { blank: [false; 256], entries: [].into(), runs: [].into() },
            rules: self.token_rules(),
            end_finders: &[],
        };
        for c in '\0'..='\x7f' {
            lexer.ascii_columns[c as usize] = lexer.column(c);
        }
        lexer.plain = PlainLexer::new(&lexer);
        lexer
    }

    fn token_rules(&mut self) -> TokenRules {
        TokenRules {
            soft: self.list(Reader::number).into(),
            openers: self.list(Reader::number).into(),
            brackets: self.list(|reader| [reader.number(), reader.number()]).into(),
            newline: self.list(Reader::number).first().copied(),
            indent: self.list(Reader::number).first().copied(),
            dedent: self.list(Reader::number).first().copied(),
        }
    }

    fn rule(&mut self) -> Rule {
        let symbols = self.list(Reader::number);
        let goto_column = self.number();
        Rule::new(symbols, goto_column, self.list(Reader::record))
    }

    fn record(&mut self) -> NewRecord {
        let header = self.number() as u32;
        let family = self.number();
        let from = self.number();
        let to = self.number();
        let fields = self.list(|reader| match (reader.number(), reader.number()) {
            (NODE, index) => Field::Node(index as u32),
            (START, index) => Field::Start(index as u32),
            (END, index) => Field::End(index as u32),
            (MADE, offset) => Field::Made(offset as u32),
            (MEMBER, symbol) => Field::Member(symbol as u32),
            _ => Field::Nothing,
        });
        NewRecord::new(header, family, from..to, fields)
    }
}
