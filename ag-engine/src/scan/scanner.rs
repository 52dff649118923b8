//! Cuts a text into tokens by longest match.
//!
//! The automaton runs until it is stuck, and the scanner then backs up to the last match. With the
//! tokens `.` and `...`, and the text `..x`:
//!
//! ```text
//! read   state
//! .      accepts `.`       the last match ends at 1
//! ..     accepts nothing
//! ..x    stuck             give `.`, and start again at 1
//! ```
//!
//! Nearly every token ends just where the automaton is stuck, and a plain loop finds it. All others
//! are read again with care, by `contest.rs`.

use std::ops::Range;

use attrgram_format::tables::{Lexeme, Lexer, PlainLexer};

use super::contest::Outcome;
use super::dead_ends::DeadEnds;
use super::token::{LINE_END, Token, UNCLOSED, UNDECIDED};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Cuts a text into tokens.
pub struct Scanner<'a> {
    pub(super) lexer: &'a Lexer,
    pub(super) text: &'a str,
    bytes: &'a [u8],
    /// A careful scan does not read past this.
    pub(super) length: usize,
    pub(super) end_of_input: usize,
    pub(super) position: usize,
    pub(super) dead_ends: DeadEnds,
    /// Where each scan started that was in the middle of a pattern at the end of the text.
    pub(super) cut_short: Vec<usize>,
    /// The other terminals that the parser could take for the last token, after a tie.
    pub(super) rivals: Vec<usize>,
    /// What was wrong with the last `BAD_END`.
    pub(crate) complaint: String,
    /// How many more bytes a coded lexer may read in vain.
    rescan_budget: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of a text, which may have at most `MAX_INPUT` bytes.
    pub fn new(lexer: &'a Lexer, end_of_input: usize, text: &'a str) -> Self {
        let content = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        Scanner {
            lexer,
            text,
            bytes: text.as_bytes(),
            length: text.len(),
            end_of_input,
            position: text.len() - content.len(),
            dead_ends: DeadEnds::default(),
            cut_short: Vec::new(),
            rivals: Vec::new(),
            complaint: String::new(),
            rescan_budget: 4 * text.len().min(1 << 28) + (1 << 16),
        }
    }

    /// Where the next token is looked for.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The next token from `start`, for a coded lexer that read up to `reached` and could not go on.
    ///
    /// `None` if there is none, or if such reading would soon be quadratic: a coded lexer remembers
    /// no dead ends.
    #[inline(never)]
    pub fn rescan(&mut self, start: usize, reached: usize) -> Option<Token> {
        self.rescan_budget = self.rescan_budget.checked_sub(reached - start)?;
        self.position = start;
        let token = self.next_token();
        if token.is_fault() { None } else { Some(token) }
    }

    /// Moves past the next token, and whatever is skipped before it. Every soft token competes.
    #[inline(always)]
    pub fn next_token(&mut self) -> Token {
        self.next_where(&mut |_| true)
    }

    /// The same, but a soft token competes only if `can_take` says so of its terminal.
    #[inline(always)]
    pub(crate) fn next_where(&mut self, can_take: &mut dyn FnMut(usize) -> bool) -> Token {
        loop {
            let plain = self.plain_token(self.position);
            self.position = plain.end;
            if plain.terminal != UNDECIDED {
                return plain;
            }
            if plain.start == self.length {
                return Token { terminal: self.end_of_input, ..plain };
            }
            if let Some(token) = self.read_carefully(plain.start, can_take) {
                return token;
            }
        }
    }

    /// The next token from a position, if it ends just where the automaton is stuck. Otherwise an
    /// empty `UNDECIDED`, where care is needed or the text ends.
    #[inline(always)]
    pub(super) fn plain_token(&self, mut start: usize) -> Token {
        let lexer = self.lexer;
        let bytes = self.bytes;
        let length = bytes.len();
        let entries = &*lexer.plain.entries;
        loop {
            while start < length && lexer.plain.blank[bytes[start] as usize] {
                start += 1;
            }
            if start < self.dead_ends.last {
                break;
            }
            let mut state = 0;
            let mut end = start;
            while end < length {
                let byte = bytes[end] as usize;
                let (column, after) = if byte < 128 {
                    (lexer.ascii_columns[byte], end + 1)
                } else {
                    self.column_at(end)
                };
                let next = entries[state + column as usize];
                if next > 0 {
                    state = next as usize;
                    end = after;
                } else if next == 0 {
                    break;
                } else {
                    let (run, inside) = lexer.plain.runs[!next as usize];
                    state = inside;
                    end = run.end(bytes, after);
                }
            }
            match entries[state] {
                terminal @ 0.. => return Token { terminal: terminal as usize, start, end },
                PlainLexer::SKIP => start = end,
                _ => break,
            }
        }
        Token { terminal: UNDECIDED, start, end: start }
    }

    /// Moves past what begins at `start`, and gives it unless it is skipped.
    #[cold]
    fn read_carefully(
        &mut self,
        start: usize,
        can_take: &mut dyn FnMut(usize) -> bool,
    ) -> Option<Token> {
        let token = match self.contest(start, can_take) {
            Outcome::Fault { terminal, end } => Token { terminal, start, end },
            Outcome::Match { pattern, end } => match &self.lexer.lexemes[pattern] {
                Lexeme::Token(terminal) => Token { terminal: *terminal, start, end },
                Lexeme::LineEnd => Token { terminal: LINE_END, start, end },
                skip => match self.skip_end(skip, end) {
                    Some(after) => {
                        self.position = after;
                        return None;
                    }
                    None => Token { terminal: UNCLOSED, start, end },
                },
            },
        };
        self.position = if token.hides_the_rest() { self.length } else { token.end };
        Some(token)
    }

    /// The skips in a part of `text` that lay between two tokens. A repair may have left tokens there.
    pub(crate) fn skips(
        lexer: &'a Lexer,
        text: &'a str,
        gap: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let whole = Scanner::new(lexer, 0, text);
        let mut scanner = Scanner { position: gap.start, length: gap.end, ..whole };
        std::iter::from_fn(move || {
            while scanner.position < scanner.length {
                let start = scanner.position;
                // A soft token that matches here was refused, or there would be no gap.
                let (end, skip) = match scanner.contest(start, &mut |_| false) {
                    Outcome::Match { pattern, end } => (end, Some(&lexer.lexemes[pattern])),
                    Outcome::Fault { end, .. } => (end, None),
                };
                scanner.position = end.min(scanner.length);
                if let Some(skip) = skip.filter(|own| !matches!(own, Lexeme::Token(_))) {
                    scanner.position = scanner.skip_end(skip, end)?.min(scanner.length);
                    return Some(start..scanner.position);
                }
            }
            None
        })
    }

    /// The end of a skip whose pattern matched up to `end`. `None` if it is never closed.
    fn skip_end(&self, skip: &Lexeme, end: usize) -> Option<usize> {
        match skip {
            Lexeme::Nested { open, close } => {
                comment_end(self.bytes, end, open.as_bytes(), close.as_bytes())
            }
            _ => Some(end),
        }
    }

    /// The column of the character at `position`, which need not be ASCII, and where it ends.
    #[inline]
    pub(super) fn column_at(&self, position: usize) -> (u32, usize) {
        if let Some(&column) = self.lexer.ascii_columns.get(self.bytes[position] as usize) {
            return (column, position + 1);
        }
        let c = self.text[position..].chars().next().unwrap_or_default();
        (self.lexer.column(c), position + c.len_utf8())
    }
}

/// The end of the nested comment whose opener ends at `position`.
fn comment_end(bytes: &[u8], mut position: usize, open: &[u8], close: &[u8]) -> Option<usize> {
    let length = bytes.len();
    let mut depth = 1;
    while position < length {
        let byte = bytes[position];
        if byte == close[0] && bytes[position..].starts_with(close) {
            position += close.len();
            depth -= 1;
            if depth == 0 {
                return Some(position);
            }
        } else if byte == open[0] && bytes[position..].starts_with(open) {
            position += open.len();
            depth += 1;
        } else {
            position += 1;
        }
    }
    None
}
