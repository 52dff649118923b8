//! What `agc` does with a grammar and a text, as a library with no I/O.
//!
//! **This crate is internal.** Any release may change it, so depend on `attrgram`.
//!
//! Each command is a module with a `run`. It takes a spec's [`Source`] or a [`Grammar`], writes its
//! result to a `&mut dyn Write`, and gives an [`Outcome`] or a [`Failure`]. The caller is the
//! [`Host`]: it supplies the files of bases, and is handed each [`Message`] about a fault.
//!
//! ```
//! use attrgram_workbench::{Failure, Host, Message, Source, Status, Text, read, transform};
//!
//! struct Page;
//!
//! impl Host for Page {
//!     fn bases(&self, _: &Source) -> Vec<Result<Source, Failure>> {
//!         Vec::new()
//!     }
//!
//!     fn report(&self, message: Message) {
//!         eprint!("{}", message.render(false));
//!     }
//! }
//!
//! let bnf = Text { name: "list.bnf".into(), text: "L -> L x | y".into() };
//! let grammar = read::bnf(&bnf, &Page)?;
//! let options = transform::Options { left_recursion: true, left_factor: false };
//! let mut out = Vec::new();
//! let outcome = transform::run(&grammar, options, &mut out)?;
//! assert_eq!(outcome.status, Status::Fine);
//! assert!(String::from_utf8_lossy(&out).contains("y L'"));
//! # Ok::<(), Failure>(())
//! ```

// The commands.
pub mod check;
pub mod expand;
pub mod grade;
pub mod graph;
pub mod parse;
pub mod scaffold;
pub mod table;
pub mod transform;

// From text to a compiled spec, or to a context-free grammar.
mod bnf;
mod ebnf;
mod notation;
mod parser;
pub mod read;
pub mod spec;
pub mod textbook;
mod useless;
mod yacc;

mod class;
mod dot;
mod failure;
mod frontmatter;
#[cfg(test)]
mod fuzz;
mod grammar;
mod host;
mod latex;
mod message;
mod model;
mod parsers;
mod repair;
mod show;
mod source;
#[cfg(test)]
mod tests;
mod tokens;

pub use class::Class;
pub use failure::{Failure, Outcome, Status};
pub use grammar::Grammar;
pub use host::Host;
pub use message::Message;
pub use notation::Syntax;
pub use source::{Source, Text};
