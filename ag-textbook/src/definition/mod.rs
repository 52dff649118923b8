//! A definition after reading: every name is resolved, and every guess is made.

mod builtin;
mod rule;

use std::ops::Index;

use attrgram_engine::Span;

pub use builtin::Builtin;
pub use rule::{
    BinaryOperator, Expression, ExpressionKind, Origin, Placement, Rule, Slot, Statement, Target,
    UnaryOperator,
};

/// A syntax-directed definition or a translation scheme.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Terminals and nonterminals, in the order of their first mention.
    pub symbols: Vec<Symbol>,
    /// One for each alternative, in the order of the file.
    pub productions: Vec<Production>,
    /// One for each attribute of each symbol, those of terminals included.
    pub attributes: Vec<Attribute>,
    /// The names that rules assign to.
    pub variables: Vec<Variable>,
    /// The helpers.
    pub functions: Vec<Function>,
    /// The left side of the first production.
    pub start: SymbolId,
    /// A final `n` or `$` of the start production, which an input may leave out.
    pub end_marker: Option<SymbolId>,
    /// The `%left`, `%right` and `%nonassoc` lines, the loosest first.
    pub precedence: Vec<Level>,
    /// The number of the first instruction.
    pub first_instruction: u64,
}

/// A terminal or a nonterminal.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// In a clean spelling, without quotes or subscript: `E'`, `<expr>`, `id`, `+`.
    pub name: String,
    /// What sort of symbol it is.
    pub kind: SymbolKind,
    /// Its first mention.
    pub span: Span,
}

/// The sorts of symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// It has productions.
    Nonterminal,
    /// It has no productions, yet rules treat it as a nonterminal, as in an exam's lone rule. Such a
    /// definition can be checked, but not run.
    Undefined,
    /// It matches its own name, and whatever these do.
    Terminal(Vec<Pattern>),
}

/// What a terminal matches besides its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// In the syntax of the `regex` crate. It is valid, and does not match the empty text.
    pub regex: String,
    /// Why the terminal has it.
    pub source: PatternSource,
}

/// Why a terminal has a pattern. Of two that match the same text, the earlier here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PatternSource {
    /// A `%token` line.
    Declared,
    /// Its name says so, as `id` and `digit` do.
    Name,
    /// Its value is read, so it also matches a number.
    ValueIsRead,
}

/// One alternative, with its rules.
#[derive(Clone, Debug)]
pub struct Production {
    /// The left side, and then the right side. Actions are not among them.
    pub occurrences: Vec<Occurrence>,
    /// In the order of the file, and then those that are implied.
    pub rules: Vec<Rule>,
    /// The terminal after `%prec`.
    pub precedence: Option<SymbolId>,
    /// Its right side.
    pub span: Span,
}

/// A symbol in a production.
#[derive(Clone, Debug)]
pub struct Occurrence {
    /// The symbol.
    pub symbol: SymbolId,
    /// What rules call it, in a clean spelling: `E1`, `T'1`, `id2`, `+`.
    pub name: String,
    /// Where it was written.
    pub span: Span,
}

/// An attribute of one symbol.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// Its name.
    pub name: String,
    /// Its symbol.
    pub symbol: SymbolId,
    /// Where its values come from.
    pub kind: AttributeKind,
    /// Its first mention.
    pub span: Span,
}

/// Where the values of an attribute come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeKind {
    /// The node's own production.
    Synthesized,
    /// The parent's production or, at the root, the caller.
    Inherited,
    /// A terminal's number, or its text if it is none: `lexval`.
    Number,
    /// The input under a terminal or a nonterminal: `lexeme`, `string`.
    Text,
}

/// A name that rules assign to.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Whether the whole tree has one. If not, each node has its own.
    pub is_shared: bool,
}

/// `function f(a, b) = e`
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// The names of its parameters.
    pub parameters: Vec<String>,
    /// It reads no attribute and no local variable.
    pub body: Expression,
}

/// One line of precedence.
#[derive(Clone, Debug)]
pub struct Level {
    /// How its terminals group.
    pub associativity: Associativity,
    /// Its terminals. One that only `%prec` names is in no production.
    pub terminals: Vec<SymbolId>,
}

/// How equal operators group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    /// `%left`
    Left,
    /// `%right`
    Right,
    /// `%nonassoc`
    None,
}

macro_rules! ids {
    ($($id:ident indexes $field:ident of $item:ident;)*) => {$(
        #[doc = concat!("An index into [`Definition::", stringify!($field), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub usize);

        impl Index<$id> for Definition {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }
    )*};
}

ids! {
    SymbolId indexes symbols of Symbol;
    ProductionId indexes productions of Production;
    AttributeId indexes attributes of Attribute;
    VariableId indexes variables of Variable;
    FunctionId indexes functions of Function;
}

impl Symbol {
    /// Whether it is a terminal.
    pub fn is_terminal(&self) -> bool {
        matches!(self.kind, SymbolKind::Terminal(_))
    }
}
