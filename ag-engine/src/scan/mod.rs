//! From a text to its tokens.
//!
//! | module | does |
//! |---|---|
//! | `scanner` | runs the automaton, and passes over what is skipped |
//! | `dead_ends` | keeps that linear when scans run far in vain |
//! | `contest` | decides what the automaton cannot: soft tokens, and those that Rust ends |
//! | `layout` | turns line ends and indentation into tokens |
//! | `unfinished` | says which token a failed scan was in the middle of |

mod contest;
mod dead_ends;
mod layout;
mod scanner;
mod token;
mod unfinished;

pub use contest::{TokenEnd, end_finder, uncompiled};
pub(crate) use layout::{Cursor, Due, Tokens};
pub use scanner::Scanner;
pub use token::Token;
pub(crate) use token::{
    BAD_DEDENT, BAD_END, MIXED_INDENTATION, UNCLOSED, UNCOMPILED, UNDECIDED, WRONG_CHARACTER,
};
pub(crate) use unfinished::Unfinished;
