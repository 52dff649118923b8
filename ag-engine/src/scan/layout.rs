//! Turns line ends and indentation into `%newline`, `%indent` and `%dedent`, as Python does.
//!
//! The open levels of indentation are a stack of texts, each of which begins with the one below it.
//! The first token of a line compares its indentation with them:
//!
//! ```text
//! line         levels             tokens
//! if a:        ""                 if a : %newline
//! ··if b:      "" "··"            %indent if b : %newline
//! ····f(x,     "" "··" "····"     %indent f ( x ,
//! y)                              y ) %newline          no layout inside brackets
//! z            ""                 %dedent %dedent z %newline
//! ```
//!
//! These tokens are empty, and lie at the end of the token before them. So a statement's text ends
//! with its last word, and its comment and line end are trivia like any other.

use attrgram_format::tables::{Tables, TokenRules};

use super::token::{BAD_DEDENT, LINE_END, MIXED_INDENTATION, UNDECIDED};
use super::{Scanner, Token};

/// A place between two tokens. Reading on from a copy changes nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cursor {
    /// Where the next token is looked for.
    pub position: usize,
    /// Where the last token with a text ends.
    pub last_end: usize,
    /// Where the line starts, if it has had no token yet.
    fresh_line: Option<usize>,
    /// The innermost open level, as an index.
    level: usize,
    /// How many levels have been closed without their `%dedent` so far.
    owed_dedents: usize,
    pub open_brackets: usize,
}

/// The `%indent`, or the run of `%dedent`, that comes before the first token of a line.
#[derive(Clone, Copy)]
pub(crate) struct Due {
    pub terminal: usize,
    pub count: usize,
}

/// Whether the parser can take a terminal, after any layout that is due.
type CanTake<'a> = &'a mut dyn FnMut(Option<Due>, usize) -> bool;

/// A level of indentation. Levels are never changed or removed, since cursors share them.
struct Level<'a> {
    indentation: &'a str,
    outer: usize,
    /// A repair has skipped its `%indent`, so it gets no `%dedent`.
    is_hidden: bool,
}

/// The tokens of a text, with those of layout.
pub(crate) struct Tokens<'a> {
    pub scanner: Scanner<'a>,
    rules: &'a TokenRules,
    has_layout: bool,
    has_brackets: bool,
    /// The first is that of the top, which has no indentation.
    levels: Vec<Level<'a>>,
}

impl<'a> Tokens<'a> {
    /// The tokens, and the place before the first.
    pub fn new(tables: &'a Tables, text: &'a str) -> (Self, Cursor) {
        let scanner = Scanner::new(&tables.lexer, tables.end(), text);
        let start = Cursor {
            position: scanner.position,
            last_end: 0,
            fresh_line: Some(scanner.position),
            level: 0,
            owed_dedents: 0,
            open_brackets: 0,
        };
        let levels = vec![Level { indentation: "", outer: 0, is_hidden: false }];
        let rules = &tables.lexer.rules;
        let (has_layout, has_brackets) = (rules.has_layout(), !rules.brackets.is_empty());
        (Tokens { scanner, rules, has_layout, has_brackets, levels }, start)
    }

    /// Moves the cursor past the next token, if neither the parser nor layout has a say in it.
    /// Otherwise it gives `UNDECIDED`, and passes only what is skipped.
    #[inline(always)]
    pub fn take_plain(&self, cursor: &mut Cursor) -> Token {
        if self.has_layout && (cursor.owed_dedents > 0 || cursor.fresh_line.is_some()) {
            return Token { terminal: UNDECIDED, start: cursor.position, end: cursor.position };
        }
        let token = self.scanner.plain_token(cursor.position);
        cursor.position = token.end;
        if token.terminal != UNDECIDED {
            cursor.last_end = token.end;
            cursor.fresh_line = None;
            if self.has_brackets {
                self.take(cursor, token.terminal);
            }
        }
        token
    }

    /// Moves the cursor past the next token. [`Tokens::take`] must then be told what it counts as.
    pub fn read(&mut self, cursor: &mut Cursor, can_take: CanTake) -> Token {
        loop {
            self.scanner.rivals.clear();
            let made = if cursor.owed_dedents > 0 {
                cursor.owed_dedents -= 1;
                self.offered(self.rules.dedent, can_take)
            } else {
                let token = self.scan(cursor, can_take);
                if self.has_layout && self.is_due(cursor, token) {
                    self.lay_out(cursor, token, can_take)
                } else {
                    cursor.position = self.scanner.position;
                    if token.terminal != self.scanner.end_of_input {
                        cursor.last_end = cursor.position;
                        cursor.fresh_line = None;
                    }
                    return token;
                }
            };
            if let Some(terminal) = made {
                self.scanner.rivals.clear();
                return Token { terminal, start: cursor.last_end, end: cursor.last_end };
            }
        }
    }

    /// The next token with a text. At the start of a line, whether a soft token can be taken decides
    /// whether the line is a comment, so the parser is asked as if it had had the line's layout.
    fn scan(&mut self, cursor: &Cursor, can_take: CanTake) -> Token {
        let Tokens { scanner, rules, levels, .. } = self;
        let text = scanner.text;
        let mut due = None;
        let find_due =
            || due_at(rules, levels, cursor.level, indentation(text, cursor.fresh_line?));
        scanner.position = cursor.position;
        scanner.next_where(&mut |terminal| can_take(*due.get_or_insert_with(find_due), terminal))
    }

    /// The other terminals that the token just read could be, as far as the parser can tell.
    pub fn rivals(&self) -> &[usize] {
        &self.scanner.rivals
    }

    /// Counts a terminal that opens or closes brackets.
    pub fn take(&self, cursor: &mut Cursor, terminal: usize) {
        let brackets = &self.rules.brackets;
        if brackets.iter().any(|&[_, close]| close == terminal) {
            cursor.open_brackets = cursor.open_brackets.saturating_sub(1);
        }
        if brackets.iter().any(|&[open, _]| open == terminal) {
            cursor.open_brackets += 1;
        }
    }

    /// Lets the level that has just been opened close without a token.
    pub fn hide_level(&mut self, cursor: &mut Cursor) {
        let level = Level { is_hidden: true, ..self.levels[cursor.level] };
        self.open_level(cursor, level);
    }

    /// Whether layout has something to do before this token, or with it.
    fn is_due(&self, cursor: &Cursor, token: Token) -> bool {
        if token.terminal == LINE_END {
            return true;
        }
        if token.terminal == self.scanner.end_of_input {
            let is_unfinished = cursor.fresh_line.is_none() || cursor.level != 0;
            return is_unfinished && cursor.open_brackets == 0;
        }
        let differs =
            |line| indentation(self.scanner.text, line) != self.levels[cursor.level].indentation;
        self.rules.indent.is_some() && cursor.fresh_line.is_some_and(differs)
    }

    /// Does one step of that, and gives the terminal that it makes, if any.
    fn lay_out(&mut self, cursor: &mut Cursor, token: Token, can_take: CanTake) -> Option<usize> {
        let is_last = token.terminal == self.scanner.end_of_input;
        let ends_line = is_last || token.terminal == LINE_END;
        cursor.position = if ends_line { token.end } else { token.start };
        match cursor.fresh_line {
            Some(line) if !ends_line => {
                self.indent_to(cursor, indentation(self.scanner.text, line), can_take)
            }
            Some(_) if is_last => self.indent_to(cursor, "", can_take),
            Some(_) => {
                cursor.fresh_line = Some(token.end);
                None
            }
            None if cursor.open_brackets > 0 => None,
            None => {
                let newline = self.offered(self.rules.newline, can_take);
                let goes_on = newline != self.rules.newline && !is_last;
                if !goes_on {
                    cursor.fresh_line = Some(token.end);
                }
                newline
            }
        }
    }

    /// Opens or closes levels, until the innermost has this indentation.
    fn indent_to(
        &mut self,
        cursor: &mut Cursor,
        indentation: &'a str,
        can_take: CanTake,
    ) -> Option<usize> {
        if indentation.starts_with(self.levels[cursor.level].indentation) {
            let indent = self.offered(self.rules.indent, can_take);
            match indent {
                Some(_) => {
                    let level = Level { indentation, outer: cursor.level, is_hidden: false };
                    self.open_level(cursor, level);
                }
                None => cursor.fresh_line = None,
            }
            return indent;
        }
        // The outermost level that is long enough.
        while cursor.level != 0 {
            let outer = self.levels[cursor.level].outer;
            if self.levels[outer].indentation.len() < indentation.len() {
                break;
            }
            cursor.owed_dedents += usize::from(!self.levels[cursor.level].is_hidden);
            cursor.level = outer;
        }
        let nearest = &self.levels[cursor.level];
        if nearest.indentation == indentation {
            return None;
        }
        let is_prefix = nearest.indentation.starts_with(indentation);
        // The block goes on at the new indentation, so its other lines are no further errors.
        self.open_level(cursor, Level { indentation, ..*nearest });
        Some(if is_prefix { BAD_DEDENT } else { MIXED_INDENTATION })
    }

    fn open_level(&mut self, cursor: &mut Cursor, level: Level<'a>) {
        cursor.level = self.levels.len();
        self.levels.push(level);
    }

    /// A terminal of layout, unless the grammar lacks it, or it is soft and cannot be taken.
    fn offered(&self, terminal: Option<usize>, can_take: CanTake) -> Option<usize> {
        terminal.filter(|&terminal| !self.rules.is_soft(terminal) || can_take(None, terminal))
    }
}

/// The layout that the first token of a line with this indentation would come after.
fn due_at(rules: &TokenRules, levels: &[Level], mut level: usize, blanks: &str) -> Option<Due> {
    if blanks.len() > levels[level].indentation.len() {
        return Some(Due { terminal: rules.indent?, count: 1 });
    }
    let mut count = 0;
    while levels[level].indentation.len() > blanks.len() {
        count += usize::from(!levels[level].is_hidden);
        level = levels[level].outer;
    }
    (count > 0).then_some(Due { terminal: rules.dedent?, count })
}

/// The blanks with which a line starts. A form feed, which marks a page, is no part of them.
fn indentation(text: &str, line: usize) -> &str {
    let line = text[line..].trim_start_matches('\x0c');
    let rest = line.trim_start_matches(|c: char| c.is_whitespace() && c != '\r' && c != '\n');
    &line[..line.len() - rest.len()]
}
