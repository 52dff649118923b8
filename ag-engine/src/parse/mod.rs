//! The LR parser, which follows the tables that the compiler packed.
//!
//! [`Parser::drive`] is the textbook's LR driver. Its stack holds only states, and it tells an
//! [`Actions`] of each shift and reduction. With `E -> E "+" num | num` and the text `7 + 42`:
//!
//! ```text
//! states     symbols    next   action
//! 0                     num    shift 1
//! 0 1        num        +      reduce E -> num: pop one state, and go from 0 on E to 2
//! 0 2        E          +      shift 3
//! 0 2 3      E +        num    shift 4
//! 0 2 3 4    E + num    end    reduce E -> E + num: pop three, and go from 0 on E to 2
//! 0 2        E          end    accept
//! ```
//!
//! In the code a state is the index at which its row of the table starts, so an action is
//! `entries[state + terminal]`.
//!
//! For a soft token or layout the lexer must ask the parser. Only then does the loop hand the states
//! that have changed to `context.rs`, which tries tokens on a copy.
//!
//! The loop can only give up at an error, and so can a parser that the compiler wrote as code. A
//! wrong text is then parsed again by `recovery.rs`, which explains errors and recovers from them.
//! `repair/` has a loop of its own, which makes a tree of any text.
//!
//! The hot loops index slices in plain `while` loops, since users run them in debug builds too.

mod actions;
mod balance;
mod builder;
mod completion;
mod context;
mod editing;
mod explain;
mod items;
mod links;
mod recipe;
mod recovery;
mod repair;
mod stack;

use std::sync::OnceLock;

use crate::diagnostics::{Finding, locate_findings};
use crate::scan::{Scanner, Token, UNDECIDED};
use crate::schema::{Kind, Schema};
use crate::tree::Tree;
use crate::{Diagnostic, Error, Span};
pub use actions::Actions;
use attrgram_format::tables::{ACCEPT, ERROR, EndFinder, REDUCE, Tables};
pub use builder::Builder;
use context::Context;
use items::Items;
use recipe::Recipes;

/// The longest input, in bytes. Records keep offsets in 32 bits.
pub const MAX_INPUT: usize = 1 << 30;
const TOO_LONG: &str = "the input is longer than 1 GiB";
const TOO_LARGE: &str = "the input is too large: its tree has no room for more nodes";

/// The lexer and parser of one grammar. Generated code holds one as a `static`.
pub struct Parser {
    schema: &'static Schema,
    packed: &'static [u8],
    end_finders: &'static [EndFinder],
    tables: OnceLock<Tables>,
    recipes: OnceLock<Recipes>,
    items: OnceLock<Items>,
}

impl Parser {
    /// A parser with the tables that the compiler packed for `schema`, and the spec's `then`
    /// functions if those were compiled.
    pub const fn new(
        schema: &'static Schema,
        packed: &'static [u8],
        end_finders: &'static [EndFinder],
    ) -> Parser {
        Parser {
            schema,
            packed,
            end_finders,
            tables: OnceLock::new(),
            recipes: OnceLock::new(),
            items: OnceLock::new(),
        }
    }

    /// The tree of `text`, or its first syntax error.
    pub fn parse<'src>(&'static self, text: &'src str) -> Result<Tree<'src>, Error> {
        let (tree, errors) = self.parse_or_explain(text, false);
        tree.ok_or_else(|| Error::new(errors))
    }

    /// The tree of `text`, if the `%error` productions allow one, and its first 100 syntax errors.
    pub fn parse_recovering<'src>(
        &'static self,
        text: &'src str,
    ) -> (Option<Tree<'src>>, Vec<Diagnostic>) {
        self.parse_or_explain(text, true)
    }

    /// The tree of any text, and its syntax errors.
    pub fn parse_repairing<'src>(&'static self, text: &'src str) -> (Tree<'src>, Vec<Diagnostic>) {
        let repaired = if text.len() > MAX_INPUT { None } else { repair::parse(self, text) };
        let (tree, errors) = repaired.unwrap_or_else(|| {
            let (tree, _) = repair::parse(self, "").expect("the shortest sentence has a tree");
            let message = if text.len() > MAX_INPUT { TOO_LONG } else { TOO_LARGE };
            (tree, vec![Finding::error(Span::default(), message.into())])
        });
        (tree, locate_syntax_errors(text, errors))
    }

    /// Parses `text` without making a tree. `None` if it is wrong, or if `actions` gives up.
    pub fn drive<A: Actions>(&'static self, text: &str, actions: &mut A) -> Option<()> {
        if text.len() > MAX_INPUT {
            return None;
        }
        let tables = self.tables();
        let (mut context, mut cursor) = Context::new(tables, text);
        let entries = &*tables.entries;
        let reductions = &*tables.reductions;
        let mut capacity = 64;
        let mut top = 0;
        let mut state = 0;
        // The state under it.
        let mut below = 0;
        let mut states = zeroed(capacity);
        // Up to this height `context` has the same states.
        let mut unchanged = 0;
        loop {
            let Token { mut terminal, mut start, mut end } = context.tokens.take_plain(&mut cursor);
            if terminal == UNDECIDED {
                let token = context.next_above(&states[..=top], unchanged, &mut cursor);
                if token.is_fault() {
                    return None;
                }
                Token { terminal, start, end } = token;
                unchanged = top.saturating_sub(1);
            }
            loop {
                if top + 1 == capacity {
                    capacity *= 2;
                    grow(&mut states, capacity);
                }
                let action = entries[state as usize + terminal];
                if action < REDUCE {
                    if action == ERROR {
                        return None;
                    }
                    below = state;
                    state = action;
                    top += 1;
                    states[top] = state;
                    actions.shift(terminal, start, end);
                    break;
                }
                if action == ACCEPT {
                    return Some(());
                }
                let number = (action - REDUCE) as usize;
                let rule = reductions[number];
                // Most rules have one symbol, and only replace the top state.
                if rule.length != 1 {
                    top -= rule.length as usize;
                    below = states[top];
                    unchanged = if top < unchanged { top } else { unchanged };
                    top += 1;
                }
                state = entries[(below + rule.goto_column) as usize];
                states[top] = state;
                actions.reduce(number)?;
            }
        }
    }

    /// The grammar of its trees.
    pub fn schema(&self) -> &'static Schema {
        self.schema
    }

    /// A scanner at the start of `text`, unless that is too long.
    pub fn scanner<'a>(&'static self, text: &'a str) -> Option<Scanner<'a>> {
        let tables = self.tables();
        (text.len() <= MAX_INPUT).then(|| Scanner::new(&tables.lexer, tables.end(), text))
    }

    /// A builder for the tree of `text`.
    pub fn builder(&'static self, text: &str) -> Builder<'static> {
        let tables = self.tables();
        let recipes = self.recipes.get_or_init(|| Recipes::new(self.schema, &tables.rules));
        Builder::new(self.schema, &tables.lexer, recipes, text)
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| {
            let mut tables = Tables::unpack(self.packed);
            tables.lexer.end_finders = self.end_finders;
            tables
        })
    }

    fn items(&self) -> &Items {
        self.items.get_or_init(|| Items::new(self.tables(), self.schema))
    }

    /// `%error`, if the grammar has it.
    fn error_terminal(&self) -> Option<usize> {
        let is_error = |&symbol: &usize| self.schema.symbols[symbol].kind == Kind::Error;
        self.tables().terminals.iter().position(is_error)
    }

    /// What a token is called, without an article.
    fn noun(&'static self, terminal: usize) -> &'static str {
        match self.tables().titles[terminal].description.as_str() {
            "" => self.schema.symbols[self.tables().terminals[terminal]].name,
            description => explain::without_article(description),
        }
    }

    fn parse_or_explain<'src>(
        &'static self,
        text: &'src str,
        recover: bool,
    ) -> (Option<Tree<'src>>, Vec<Diagnostic>) {
        let (tree, errors) = if text.len() > MAX_INPUT {
            (None, vec![Finding::error(Span::default(), TOO_LONG.into())])
        } else if let Some(tree) = self.parse_correct(text) {
            return (Some(tree), Vec::new());
        } else {
            recovery::parse(self, text, recover)
        };
        (tree, locate_syntax_errors(text, errors))
    }

    fn parse_correct<'src>(&'static self, text: &'src str) -> Option<Tree<'src>> {
        let mut builder = self.builder(text);
        self.drive(text, &mut builder)?;
        Some(builder.finish(text))
    }
}

fn locate_syntax_errors(text: &str, errors: Vec<Finding>) -> Vec<Diagnostic> {
    locate_findings(text, errors.into_iter().map(|error| error.code("syntax")).collect())
}

/// Zeroed memory costs nothing until it is written, even in a debug build.
fn zeroed(length: usize) -> Box<[u32]> {
    vec![0; length].into_boxed_slice()
}

#[cold]
fn grow(words: &mut Box<[u32]>, length: usize) {
    let mut larger = zeroed(length);
    larger[..words.len()].copy_from_slice(words);
    *words = larger;
}
