//! Parses an input with a spec that rustc has never seen.
//!
//! The engine's own parser follows the tables that the macro would have emitted, so the trees and
//! the syntax errors are those of the generated code.

#[cfg(test)]
mod naive;
#[cfg(test)]
mod repair_tests;
#[cfg(test)]
mod tests;

use attrgram_compiler::front::Front;
use attrgram_compiler::model::Grammar;
use attrgram_compiler::plan::{Layout, pack, schema};
use attrgram_engine::__private::Parser;
use bumpalo::Bump;

/// The parser of a grammar. It is never freed, since the engine takes a grammar to be a `static`.
pub fn load(grammar: &Grammar, front: &Front) -> &'static Parser {
    load_with(grammar, front, &Layout::new(grammar, false))
}

/// The same, for records of another layout.
pub fn load_with(grammar: &Grammar, front: &Front, layout: &Layout) -> &'static Parser {
    let arena: &'static Bump = Box::leak(Box::default());
    let schema = arena.alloc(schema(grammar, layout, arena));
    arena.alloc(Parser::new(schema, pack(grammar, front, layout).leak(), &[]))
}
