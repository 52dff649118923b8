//! Unpacks the byte string that the compiler's `emit::parser` wrote.
//!
//! It is a run of numbers, seven bits to a byte and low bits first. A list starts with its length.
//! A table is its height, its width, and its entries as pairs of a count and a value. In order:
//!
//! 1. The patterns: 0 for a skip, 1 and two brackets for a nested comment, or 2 plus a terminal.
//! 2. The ranges of characters: the distance from the start of the last one, and a class.
//! 3. The lexer's table. A row is 1 plus the pattern that it accepts, then a state for each class.
//!    Both are 0 where there is none.
//! 4. The symbol of each terminal.
//! 5. The parser's table, with columns for the terminals, the end of input and the nonterminals.
//!    An entry is 0 for an error, 1 to accept, twice a state, or 3 plus twice a rule.
//! 6. The rules: a length and the column of the left side.
//! 7. For each rule, a list of the records that it makes, as in [`NewRecord`].
//!
//! Once unpacked, a state is the index at which its row starts.

/// The entry for a syntax error. No transition leads to state 0.
pub(super) const ERROR: u32 = 0;
/// The entry for reducing rule 0. Lower entries are states.
pub(super) const REDUCE: u32 = 1 << 31;
pub(super) const ACCEPT: u32 = u32::MAX;

/// The words with which every record begins: header, rank, start and end.
pub(super) const FIXED_WORDS: usize = 4;

pub(super) struct Tables {
    pub lexer: Lexer,
    /// The symbol of each terminal. The next number stands for the end of input.
    pub terminals: Box<[usize]>,
    pub entries: Box<[u32]>,
    pub rules: Box<[Rule]>,
}

pub(super) struct Lexer {
    /// What each pattern means.
    pub lexemes: Box<[Lexeme]>,
    /// The first character of each range, and its column.
    pub ranges: Box<[(u32, u32)]>,
    pub ascii_columns: [u32; 128],
    /// The bytes that are skipped whatever follows them.
    pub blank: [bool; 256],
    pub entries: Box<[u32]>,
}

pub(super) enum Lexeme {
    Token(usize),
    Skip,
    Nested { open: Box<[u8]>, close: Box<[u8]> },
}

pub(super) struct Rule {
    pub length: usize,
    pub goto_column: usize,
    /// Children first. An elided production has none.
    pub records: Box<[NewRecord]>,
    /// The size of all of them.
    pub words: usize,
}

/// A record that a reduction makes.
pub(super) struct NewRecord {
    pub header: u32,
    pub family: usize,
    /// The symbols under it, as indexes into the right side.
    pub from: usize,
    pub to: usize,
    /// Its words after the fixed ones.
    pub fields: Box<[Field]>,
    pub size: usize,
}

/// Where a word of a new record comes from.
#[derive(Clone, Copy)]
pub(super) enum Field {
    /// The id, the start or the end of the symbol at this index in the right side.
    Node(u32),
    Start(u32),
    End(u32),
    /// The id of the record that starts this many words into those of the same reduction.
    Made(u32),
    Nothing,
}

impl Tables {
    pub fn unpack(packed: &[u8]) -> Tables {
        let mut reader = Reader(packed.iter());
        let lexer = reader.lexer();
        let terminals = reader.list(Reader::number);
        let (mut entries, width) = reader.table();
        for entry in &mut entries {
            *entry = match *entry {
                1 => ACCEPT,
                even if even % 2 == 0 => even / 2 * width as u32,
                odd => REDUCE + (odd - 3) / 2,
            };
        }
        let shapes = reader.list(|reader| (reader.number(), reader.number()));
        let rule = |&(length, goto_column)| {
            let records = reader.list(Reader::record);
            let words = records.iter().map(|record| record.size).sum();
            Rule { length, goto_column, records, words }
        };
        Tables { lexer, terminals, entries, rules: shapes.iter().map(rule).collect() }
    }

    /// The terminal that stands for the end of input.
    pub fn end(&self) -> usize {
        self.terminals.len()
    }
}

impl Lexer {
    pub fn column(&self, c: char) -> u32 {
        self.ranges[self.ranges.partition_point(|&(first, _)| first <= c as u32) - 1].1
    }

    fn is_blank(&self, c: char, width: usize) -> bool {
        let state = self.entries[self.column(c) as usize] as usize;
        let (accepted, onward) = (self.entries[state], &self.entries[state + 1..state + width]);
        accepted != 0
            && matches!(self.lexemes[accepted as usize - 1], Lexeme::Skip)
            && onward.iter().all(|&next| next == 0)
    }
}

struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    fn number(&mut self) -> usize {
        let (mut number, mut shift) = (0, 0);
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

    fn bytes(&mut self) -> Box<[u8]> {
        let length = self.number();
        self.0.by_ref().take(length).copied().collect()
    }

    /// The entries of a table, and its width.
    fn table(&mut self) -> (Box<[u32]>, usize) {
        let (height, width) = (self.number(), self.number());
        let mut entries = Vec::with_capacity(height * width);
        while entries.len() < height * width {
            let (count, value) = (self.number(), self.number());
            entries.resize(entries.len() + count, value as u32);
        }
        (entries.into(), width)
    }

    fn lexer(&mut self) -> Lexer {
        let lexemes = self.list(|reader| match reader.number() {
            0 => Lexeme::Skip,
            1 => Lexeme::Nested { open: reader.bytes(), close: reader.bytes() },
            token => Lexeme::Token(token - 2),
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
        let mut lexer =
            Lexer { lexemes, ranges, ascii_columns: [0; 128], blank: [false; 256], entries };
        for c in '\0'..='\x7f' {
            lexer.ascii_columns[c as usize] = lexer.column(c);
            lexer.blank[c as usize] = lexer.is_blank(c, width);
        }
        lexer
    }

    fn record(&mut self) -> NewRecord {
        let (header, family) = (self.number() as u32, self.number());
        let (from, to) = (self.number(), self.number());
        let fields = self.list(|reader| match (reader.number(), reader.number()) {
            (0, index) => Field::Node(index as u32),
            (1, index) => Field::Start(index as u32),
            (2, index) => Field::End(index as u32),
            (3, offset) => Field::Made(offset as u32),
            _ => Field::Nothing,
        });
        NewRecord { header, family, from, to, size: FIXED_WORDS + fields.len(), fields }
    }
}
