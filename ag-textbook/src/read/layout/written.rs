//! Productions and declarations as they were written, before any name is looked up.

use attrgram_engine::Span;

use crate::Fault;
use crate::definition::Associativity;
use crate::read::rules::Block;

/// The most symbols on one right side.
pub const MAX_SYMBOLS: usize = 200;
const MAX_PRODUCTIONS: usize = 10_000;
const MAX_FUNCTIONS: usize = 200;
/// The most bytes of rules, where those that alternatives share count for each.
const MAX_RULE_BYTES: usize = 1 << 20;

pub type Outcome<T = ()> = Result<T, Box<Fault>>;

#[derive(Default)]
pub struct Layout {
    pub alternatives: Vec<Alternative>,
    /// The rules of all alternatives.
    pub blocks: Vec<Block>,
    /// What follows each word `function`.
    pub functions: Vec<Block>,
    /// The `%token` lines: a name, and perhaps its regular expression.
    pub tokens: Vec<(Word, Option<Word>)>,
    pub levels: Vec<(Associativity, Vec<Word>)>,
    pub first_instruction: Option<u64>,
}

pub struct Alternative {
    pub left: Word,
    /// An ε is among them, and an unspaced word is one.
    pub right: Vec<Word>,
    /// Each block of its rules: how many words stand before it, and its index in the layout.
    pub blocks: Vec<(usize, usize)>,
    /// The word after `%prec`.
    pub precedence: Option<Word>,
    /// Its arrow or its bar.
    pub opening: Span,
}

#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub is_quoted: bool,
    pub span: Span,
}

impl Alternative {
    /// Its right side or, if that is empty, its arrow.
    pub fn span(&self) -> Span {
        self.right.iter().map(|word| word.span).reduce(Span::to).unwrap_or(self.opening)
    }
}

impl Layout {
    /// The fault of a file that is past a limit.
    pub fn excess(&self) -> Option<Fault> {
        if let Some(alternative) = self.alternatives.get(MAX_PRODUCTIONS) {
            let message = format!("a definition has at most {MAX_PRODUCTIONS} productions");
            return Some(Fault::error(alternative.span(), message));
        }
        if let Some(function) = self.functions.get(MAX_FUNCTIONS) {
            return Some(Fault::error(
                function.span,
                format!("a definition has at most {MAX_FUNCTIONS} helpers"),
            ));
        }
        let mut bytes = 0;
        let blocks = self.alternatives.iter().flat_map(|alternative| &alternative.blocks);
        let span = blocks.map(|&(_, block)| self.blocks[block].span).find(|span| {
            bytes += span.len();
            bytes > MAX_RULE_BYTES
        })?;
        let message = "written out for each alternative, the rules come to more than 1 MB";
        Some(Fault::error(span, message).help("give the alternatives a nonterminal of their own"))
    }
}

pub fn too_many_symbols(span: Span) -> Fault {
    Fault::error(span, format!("a right side has at most {MAX_SYMBOLS} symbols"))
        .help("move some of them to a nonterminal of their own")
}
