//! The lexer and the parser of a grammar, as one byte string. A Rust token for each entry would make
//! macro expansion slow.
//!
//! The string is a run of numbers, seven bits to a byte and low bits first, so 300 is `AC 02`. A list
//! starts with its length. A table is its height, its width, and its entries as pairs of a count and
//! a value, so the row `0 0 0 6` is `3 0 1 6`. In order:
//!
//! 1. The patterns: 0 for a skip, 1 and two brackets for a nested comment, 2 for a line end, 3 and a
//!    list of patterns for a contest, or 4 plus a terminal.
//! 2. The ranges of characters: the distance from the start of the last one, and a class.
//! 3. The lexer's table. A row is 1 plus the pattern that it accepts, then a state for each class.
//!    Both are 0 where there is none.
//! 4. The fields of [`TokenRules`], each as a list.
//! 5. The symbol of each terminal.
//! 6. What syntax errors call each column of the next table: a description, and a nonterminal's name.
//! 7. The parser's table, with columns for the terminals, the end of input and the nonterminals.
//!    An entry is 0 for an error, 1 to accept, twice a state, or 3 plus twice a rule.
//! 8. The rules: the columns of the right side, that of the left side, and a list of the records
//!    that it makes, as in [`NewRecord`].

mod pack;
mod plain;
mod run;
mod tokens;
mod unpack;

pub use pack::{Entry, LexerTable, ParserTable, pack, pack_lexer};
pub use plain::PlainLexer;
pub use run::Run;
pub use tokens::{EndFinder, TokenRules};
pub use unpack::{ACCEPT, ERROR, Lexer, REDUCE, Reduction, Tables};

use crate::record::FIXED_WORDS;

// The numbers that tell the kinds of pattern apart.
const SKIP: usize = 0;
const NESTED: usize = 1;
const LINE_END: usize = 2;
const CONTEST: usize = 3;
const FIRST_TOKEN: usize = 4;

// Those of the parser's entries. An even number is twice a state.
const PACKED_ACCEPT: u32 = 1;
const FIRST_RULE: u32 = 3;

// Those of a record's fields.
const NODE: usize = 0;
const START: usize = 1;
const END: usize = 2;
const MADE: usize = 3;
const NOTHING: usize = 4;
const MEMBER: usize = 5;

/// What a match of a pattern means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// A token of this terminal.
    Token(usize),
    /// Text to ignore.
    Skip,
    /// The start of a comment that nests.
    Nested {
        /// Its opening bracket.
        open: String,
        /// Its closing bracket.
        close: String,
    },
    /// A line end, under layout.
    LineEnd,
    /// No pattern of its own: these match, the winner of a tie first. One at least is soft or only
    /// opens a token, so the automaton cannot decide.
    Contest(Vec<usize>),
}

/// What syntax errors call a terminal or a nonterminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    /// What `describe` says, or nothing.
    pub description: String,
    /// The name of a nonterminal that the user wrote, or nothing.
    pub nonterminal: String,
}

/// What the parser does to reduce a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// How many symbols its right side has.
    pub length: usize,
    /// Their columns.
    pub symbols: Box<[usize]>,
    /// The column of its left side.
    pub goto_column: usize,
    /// Children first. An elided production has none.
    pub records: Box<[NewRecord]>,
    /// The size of all of them.
    pub words: usize,
}

/// A record that a reduction makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewRecord {
    /// Its first word.
    pub header: u32,
    /// The family in which it is ranked.
    pub family: usize,
    /// The first symbol under it, as an index into the right side.
    pub from: usize,
    /// The index just past the last.
    pub to: usize,
    /// Its words after the fixed ones.
    pub fields: Box<[Field]>,
    /// All its words.
    pub size: usize,
}

/// Where a word of a new record comes from. An index is one into the rule's right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The id of the symbol at this index.
    Node(u32),
    /// Where that symbol starts.
    Start(u32),
    /// Where it ends.
    End(u32),
    /// The id of the record that starts this many words into those of the same reduction.
    Made(u32),
    /// This symbol, which is the token that a choice matched.
    Member(u32),
    /// It is left empty.
    Nothing,
}

impl Rule {
    /// A rule that makes these records.
    pub fn new(symbols: Box<[usize]>, goto_column: usize, records: Box<[NewRecord]>) -> Rule {
        let words = records.iter().map(|record| record.size).sum();
        Rule { length: symbols.len(), symbols, goto_column, records, words }
    }
}

impl NewRecord {
    /// A record over the symbols at these indexes.
    pub fn new(
        header: u32,
        family: usize,
        covers: std::ops::Range<usize>,
        fields: Box<[Field]>,
    ) -> Self {
        let size = FIXED_WORDS + fields.len();
        NewRecord { header, family, from: covers.start, to: covers.end, fields, size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_packed_is_unpacked() {
        let nested = Lexeme::Nested { open: "/*".into(), close: "*/".into() };
        let lexemes = [
            Lexeme::Token(300),
            Lexeme::Skip,
            nested,
            Lexeme::LineEnd,
            Lexeme::Contest(vec![1, 0]),
        ];
        let token_rules = TokenRules {
            soft: vec![300],
            openers: vec![1],
            brackets: vec![[2, 3]],
            newline: Some(0),
            indent: None,
            dedent: None,
        };
        let lexer = LexerTable {
            lexemes: &lexemes,
            classes: &[(0, 0), (97, 1), (98, 0)],
            next: &[vec![None, Some(1)], vec![None, None]],
            accepts: &[None, Some(0)],
            rules: &token_rules,
        };
        let title = Title { description: "a sum".into(), nonterminal: "E".into() };
        let titles = [Title::default(), Title::default(), title];
        let fields = [
            Field::Node(0),
            Field::Start(1),
            Field::End(1),
            Field::Made(4),
            Field::Member(5),
            Field::Nothing,
        ];
        let rules =
            [Rule::new([2, 0].into(), 2, [NewRecord::new(7, 1, 0..2, fields.into())].into())];
        let rows = [
            [Entry::State(1), Entry::Error, Entry::Error],
            [Entry::Error, Entry::Accept, Entry::Reduce(0)],
        ];
        let parser = ParserTable {
            terminals: &[5],
            titles: &titles,
            states: 2,
            width: 3,
            row: &|state| rows[state].to_vec(),
            rules: &rules,
        };

        let tables = Tables::unpack(&pack(&lexer, &parser));
        assert_eq!(*tables.lexer.lexemes, lexemes);
        assert_eq!(['`', 'a', 'b'].map(|c| tables.lexer.column(c)), [1, 2, 1]);
        assert_eq!(*tables.lexer.entries, [0, 0, 3, 1, 0, 0]);
        assert_eq!(tables.lexer.rules, token_rules);
        assert_eq!(*tables.titles, titles);
        assert_eq!(*tables.terminals, [5]);
        assert_eq!(*tables.entries, [3, ERROR, ERROR, ERROR, ACCEPT, REDUCE]);
        assert_eq!(*tables.rules, rules);
    }
}
