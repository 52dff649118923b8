//! Makes a tree of any text, by changing its tokens until they are a sentence.
//!
//! The parser runs until it is stuck. It then goes back a few tokens, tries edits there on trial
//! stacks, and makes the one after which the parse gets furthest. With `f(a, b c) + 1`:
//!
//! ```text
//! edit                     gets to
//! insert `)` before `c`    `c`
//! insert `,` before `c`    the end    so this one is made
//! ```
//!
//! An inserted token is *missing*: it has a place in the tree, but no bytes. A skipped one is in no
//! node. So every tree is grammatical, and the evaluators need not know of repairs.
//!
//! A method that moves the parser gives `None` if the tree grows too large. So in an
//! `Option<Option<Edit>>`, only the inner one says whether an edit was found.
//!
//! | module | does |
//! |---|---|
//! | `history` | takes tokens, and takes them back |
//! | `records` | writes the records that hold a missing token |
//! | `search` | runs edits, and keeps the best |
//! | `single` | lists the edits of one token, the likeliest first |
//! | `resume` | lists longer ones: completions, `%error` and skips |
//! | `lexical` | passes over a token or a comment that does not end |
//! | `indentation` | moves a lost closer to where the lines say that it was |
//! | `finish` | completes the tree at the end of the text |
//! | `expected` | stops at an offset, to tell an editor what can come there |
//! | `wording`, `fix`, `errors` | say what was assumed, and offer it as a change to the text |

mod errors;
mod expected;
mod finish;
mod fix;
mod history;
mod indentation;
mod lexical;
mod records;
mod resume;
mod search;
mod single;
mod wording;

use attrgram_format::tables::Tables;

use super::Parser;
use super::builder::Builder;
use super::context::Context;
use super::explain::Stuck;
use crate::Span;
use crate::diagnostics::{Finding, Lines};
use crate::scan::{Cursor, Token};
use crate::schema::Kind;
use crate::tree::Tree;
use crate::tree::record::BuiltToken;
use errors::Errors;
pub(super) use expected::expected;
use history::History;
use search::Search;

/// Later repairs get a short message, and no search that could read the whole text again.
const MAX_THOROUGH: usize = 200;
/// The steps that searches may take in any text.
const BASE_FUEL: usize = 200_000;
/// Those that they gain with each byte of the text, and again as the parser passes it.
const FUEL_PER_BYTE: usize = 2;

/// A change to the tokens at one place.
#[derive(Clone)]
struct Edit {
    /// How many tokens of the text the parser takes before it.
    at: usize,
    /// The text that is left out.
    skipped: Option<Span>,
    /// The terminals that are put in.
    inserted: Vec<usize>,
    /// If `%error` is put in: how many symbols it takes off the stack.
    popped: Option<usize>,
    /// Where reading goes on.
    resume: Cursor,
}

impl Edit {
    /// One that changes nothing yet.
    fn new(at: usize, resume: Cursor) -> Edit {
        Edit { at, skipped: None, inserted: Vec::new(), popped: None, resume }
    }
}

struct Repairer<'src> {
    parser: &'static Parser,
    tables: &'static Tables,
    text: &'src str,
    lines: Lines,
    context: Context<'src>,
    builder: Builder<'src>,
    /// The tokens of the records that have a missing one.
    built_tokens: Vec<BuiltToken<'src>>,
    cursor: Cursor,
    /// How many tokens of the text the parser has taken.
    taken: usize,
    history: History,
    /// The steps that all searches have taken. A limit on them keeps the time linear.
    steps: usize,
    errors: Errors<'src>,
}

/// The tree and the errors. `None` if the tree grows too large.
pub(super) fn parse<'src>(
    parser: &'static Parser,
    text: &'src str,
) -> Option<(Tree<'src>, Vec<Finding>)> {
    let mut repairer = Repairer::new(parser, text);
    repairer.run()?;
    let tree = repairer.builder.finish_with(text, repairer.built_tokens);
    Some((tree, repairer.errors.finish()))
}

impl<'src> Repairer<'src> {
    fn new(parser: &'static Parser, text: &'src str) -> Self {
        let tables = parser.tables();
        let (context, cursor) = Context::new(tables, text);
        Repairer {
            parser,
            tables,
            text,
            lines: Lines::default(),
            context,
            builder: parser.builder(text).linking_at_the_end(),
            built_tokens: Vec::new(),
            cursor,
            taken: 0,
            history: History::default(),
            steps: 0,
            errors: Errors::new(text),
        }
    }

    fn run(&mut self) -> Option<()> {
        loop {
            self.forget_history();
            let Some(misfit) = self.advance()? else { return Some(()) };
            if !self.mend(misfit)? {
                return self.finish();
            }
        }
    }

    /// Makes one repair, unless all that is left to do is to finish the text.
    fn mend(&mut self, misfit: Token) -> Option<bool> {
        let is_at_end = misfit.terminal == self.tables.end();
        if self.pass_lexical_fault(misfit)? {
            return Some(true);
        }
        let mut edit = if is_at_end { None } else { Some(Search::best_edit(self)?) };
        if let Some(earlier) = self.closer_by_indentation(edit.as_ref())? {
            edit = Some(earlier);
        }
        let Some(edit) = edit else { return Some(false) };
        self.go_to(edit.at)?;
        let finding = self.describe(&edit, misfit);
        let fix = self.fix(&edit);
        self.errors.add(finding, fix, edit.at);
        self.apply(&edit)?;
        Some(true)
    }

    /// The parser must be at the edit.
    fn apply(&mut self, edit: &Edit) -> Option<()> {
        if let Some(count) = edit.popped {
            self.take_error(count, edit.skipped)?;
        }
        for &terminal in &edit.inserted {
            self.take_missing(terminal)?;
        }
        self.cursor = edit.resume;
        Some(())
    }

    fn has_fuel(&self) -> bool {
        let bytes = self.text.len() + self.history.furthest();
        self.steps < BASE_FUEL.saturating_add(FUEL_PER_BYTE.saturating_mul(bytes))
    }

    fn is_thorough(&self) -> bool {
        self.errors.repairs() < MAX_THOROUGH
    }

    /// The next token, and the place after it.
    fn peek(&mut self) -> (Token, Cursor) {
        let mut after = self.cursor;
        (self.context.next(&mut after), after)
    }

    /// The parser before its next token, as the messages for syntax errors see it.
    fn stuck(&mut self) -> Stuck<'_, 'src> {
        let (found, cursor) = self.peek();
        Stuck {
            parser: self.parser,
            text: self.text,
            lines: &self.lines,
            context: &mut self.context,
            builder: &self.builder,
            found,
            cursor,
        }
    }

    /// The text of a literal. It is empty for one of layout, and `None` for anything else.
    fn literal(&self, terminal: usize) -> Option<&'static str> {
        let symbol = *self.tables.terminals.get(terminal)?;
        match self.parser.schema.symbols[symbol].kind {
            Kind::Literal(text) => Some(text),
            _ => None,
        }
    }

    fn is_layout(&self, terminal: usize) -> bool {
        self.tables.lexer.rules.is_layout(terminal)
    }

    /// Whether a line ends between the token before a cursor and the one after it.
    fn is_at_line_end(&self, cursor: Cursor, next: Token) -> bool {
        self.is_layout(next.terminal) || self.text[cursor.last_end..next.start].contains('\n')
    }
}
