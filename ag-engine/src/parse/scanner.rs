//! Cuts a text into tokens by longest match, in linear time.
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
//! That is quadratic if many scans run far and fail. With the tokens `/` and `*` and a pattern for
//! comments, each `/` of `/* /* /* ...` reads to the end of the text in search of `*/`. So a failed
//! scan notes its state at each multiple of 32 bytes that it crossed, as a *dead end*. The automaton
//! is deterministic, so a later scan that is in the same state at the same place must fail too:
//!
//! ```text
//! scan from 0    reads to the end, notes its states at 32, 64, ..., and gives `/`
//! scan from 3    is in the noted state at 32, stops there, and gives `/`
//! ```

use std::collections::HashSet;

use attrgram_format::tables::{Lexeme, Lexer, Tables};

/// In place of a terminal: the opener of a nested comment that is never closed.
pub(super) const UNCLOSED: usize = usize::MAX - 1;
/// In place of a terminal: a character at which no token starts.
pub(super) const WRONG_CHARACTER: usize = usize::MAX;

/// Dead ends are noted this many bytes apart.
const BLOCK: usize = 32;
const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy)]
pub struct Token {
    pub terminal: usize,
    pub start: usize,
    pub end: usize,
}

/// Cuts a text into tokens.
pub struct Scanner<'a> {
    lexer: &'a Lexer,
    text: &'a str,
    bytes: &'a [u8],
    length: usize,
    end_of_input: usize,
    position: usize,
    /// Pairs of a position and a state from which no match can be reached.
    dead_ends: HashSet<(u32, u32)>,
    /// No dead end lies past this position.
    last_dead_end: usize,
    /// How many more bytes a coded lexer may read in vain.
    rescan_budget: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(tables: &'a Tables, text: &'a str) -> Self {
        Scanner::of_lexer(&tables.lexer, tables.end(), text)
    }

    /// A scanner for a lexer without a parser. The text may have at most `MAX_INPUT` bytes.
    pub fn of_lexer(lexer: &'a Lexer, end_of_input: usize, text: &'a str) -> Self {
        Scanner {
            lexer,
            text,
            bytes: text.as_bytes(),
            length: text.len(),
            end_of_input,
            position: if text.starts_with(BYTE_ORDER_MARK) {
                BYTE_ORDER_MARK.len_utf8()
            } else {
                0
            },
            dead_ends: HashSet::new(),
            last_dead_end: 0,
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
        if token.terminal < UNCLOSED { Some(token) } else { None }
    }

    /// Moves past the next token, and whatever is skipped before it.
    #[inline(always)]
    pub fn next_token(&mut self) -> Token {
        let lexer = self.lexer;
        let bytes = self.bytes;
        let length = self.length;
        let mut start = self.position;
        loop {
            while start < length && lexer.blank[bytes[start] as usize] {
                start += 1;
            }
            if start == length {
                self.position = length;
                return Token { terminal: self.end_of_input, start, end: start };
            }
            let (accepted, end) = if start < self.last_dead_end {
                self.longest_match_memoized(start)
            } else {
                self.longest_match(start)
            };
            if accepted == 0 {
                self.position = self.column_at(start).1;
                return Token { terminal: WRONG_CHARACTER, start, end: self.position };
            }
            match &lexer.lexemes[accepted as usize - 1] {
                Lexeme::Token(terminal) => {
                    self.position = end;
                    return Token { terminal: *terminal, start, end };
                }
                Lexeme::Skip => start = end,
                Lexeme::Nested { open, close } => {
                    match comment_end(bytes, end, open.as_bytes(), close.as_bytes()) {
                        Some(after) => start = after,
                        None => {
                            self.position = length;
                            return Token { terminal: UNCLOSED, start, end };
                        }
                    }
                }
            }
        }
    }

    /// Where each skip ends, in a text that lay between two tokens.
    pub(crate) fn skips(lexer: &'a Lexer, text: &'a str) -> impl Iterator<Item = usize> {
        let mut scanner = Scanner { position: 0, ..Scanner::of_lexer(lexer, 0, text) };
        std::iter::from_fn(move || {
            let (accepted, end) = scanner.longest_match_memoized(scanner.position);
            scanner.position = match &lexer.lexemes[accepted.checked_sub(1)? as usize] {
                Lexeme::Token(_) => return None,
                Lexeme::Skip => end,
                Lexeme::Nested { open, close } => {
                    comment_end(scanner.bytes, end, open.as_bytes(), close.as_bytes())?
                }
            };
            Some(scanner.position)
        })
    }

    /// 1 plus the pattern of the longest match at `start`, or 0, and where the match ends.
    #[inline(always)]
    fn longest_match(&mut self, start: usize) -> (u32, usize) {
        let lexer = self.lexer;
        let bytes = self.bytes;
        let length = self.length;
        let entries = &*lexer.entries;
        let mut state = 0;
        let mut position = start;
        let mut accepted = 0;
        let mut end = start;
        while position < length {
            let byte = bytes[position] as usize;
            let (column, after) = if byte < 128 {
                (lexer.ascii_columns[byte], position + 1)
            } else {
                self.column_at(position)
            };
            state = entries[state + column as usize] as usize;
            if state == 0 {
                break;
            }
            position = after;
            if entries[state] != 0 {
                accepted = entries[state];
                end = position;
            }
        }
        if position - end > BLOCK { self.longest_match_memoized(start) } else { (accepted, end) }
    }

    /// The same as [`Scanner::longest_match`], but it heeds dead ends and adds those that it finds.
    #[cold]
    fn longest_match_memoized(&mut self, start: usize) -> (u32, usize) {
        let entries = &*self.lexer.entries;
        let mut state = 0;
        let mut position = start;
        let mut longest = (0, start);
        let mut since_match = Vec::new();
        while position < self.length {
            let (column, after) = self.column_at(position);
            state = entries[(state + column) as usize];
            if state == 0 {
                break;
            }
            if entries[state as usize] != 0 {
                longest = (entries[state as usize], after);
                since_match.clear();
            } else if after / BLOCK != position / BLOCK {
                if self.dead_ends.contains(&(after as u32, state)) {
                    break;
                }
                since_match.push((after as u32, state));
            }
            position = after;
        }
        if let Some(&(last, _)) = since_match.last() {
            self.last_dead_end = self.last_dead_end.max(last as usize);
        }
        self.dead_ends.extend(since_match);
        longest
    }

    /// The column of the character at `position`, which need not be ASCII, and where it ends.
    fn column_at(&self, position: usize) -> (u32, usize) {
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
