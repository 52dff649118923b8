//! A spec as it was written.

use attrgram_format::editor::Verb;
use proc_macro2::{Ident, Span, TokenStream};
use syn::{LitStr, Type};

use super::escape;
use crate::fault::Place;
use crate::lr::Assoc;

/// The name of a symbol, an attribute or a label, without any `r#`.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    pub fn of(ident: &Ident) -> Name {
        Name { text: escape::plain(ident), span: ident.span() }
    }
}

/// A Rust expression that becomes a function.
#[derive(Clone)]
pub struct Code {
    pub serial: usize,
    pub expr: syn::Expr,
    /// The whole statement, for showing to people.
    pub tokens: TokenStream,
}

/// A name with a type: an attribute, a parameter or a local.
#[derive(Clone)]
pub struct Typed {
    pub serial: usize,
    pub name: Name,
    pub ty: Type,
    pub docs: Vec<syn::Attribute>,
}

/// Everything in the `rules!` blocks of one module.
#[derive(Default)]
pub struct Rules {
    pub tokens: Vec<Token>,
    pub skips: Vec<Skip>,
    pub soft: Vec<Word>,
    pub brackets: Vec<[Word; 2]>,
    pub descriptions: Vec<(Word, LitStr)>,
    pub precedence: Vec<PrecedenceLine>,
    pub attributes: Vec<Attribute>,
    pub alternatives: Vec<Alternative>,
    pub infixes: Vec<Infix>,
    /// A declaration could not be read, so further faults might only follow from its absence.
    pub incomplete: bool,
}

pub struct Token {
    pub docs: Vec<syn::Attribute>,
    pub name: Name,
    pub pattern: LitStr,
    pub then: Option<Then>,
    pub attributes: Vec<(Typed, Code)>,
}

/// `then f`: the function that finds the end of what a pattern opens.
#[derive(Clone)]
pub struct Then {
    pub serial: usize,
    pub path: syn::ExprPath,
}

#[derive(Clone)]
pub struct Skip {
    /// A regular expression, or the opening bracket of a nested comment.
    pub pattern: LitStr,
    pub close: Option<LitStr>,
    pub then: Option<Then>,
    /// How many tokens were declared before it, which settles ties.
    pub after_tokens: usize,
}

pub struct PrecedenceLine {
    pub assoc: Assoc,
    pub place: Place,
    pub tokens: Vec<Word>,
}

/// How an attribute was declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// `syn`
    Synthesized,
    /// `inh`
    Inherited,
    /// `context`
    Context,
    /// `chain`
    Chain {
        /// From right to left.
        reverse: bool,
    },
    /// `collect`
    Collected,
    /// A local, a parameter or a token's attribute.
    Local,
}

pub struct Attribute {
    pub typed: Typed,
    pub flow: Flow,
    pub lazy: bool,
    pub circular: bool,
    pub parameters: Vec<Typed>,
    pub on: Vec<Name>,
    pub value: Option<Code>,
    pub merge: Option<Code>,
}

/// A token that layout makes. It has no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutToken {
    /// `%newline`
    Newline,
    /// `%indent`
    Indent,
    /// `%dedent`
    Dedent,
}

impl LayoutToken {
    /// All three.
    pub const ALL: [LayoutToken; 3] = [Self::Newline, Self::Indent, Self::Dedent];

    /// Its name, without the `%`.
    pub fn word(self) -> &'static str {
        match self {
            LayoutToken::Newline => "newline",
            LayoutToken::Indent => "indent",
            LayoutToken::Dedent => "dedent",
        }
    }
}

/// A symbol as a production spells it.
#[derive(Clone)]
pub enum Word {
    Name(Name),
    Literal(LitStr),
    Error(Place),
    Layout(LayoutToken, Place),
    /// `("+" | "-")`
    Choice(Vec<Word>, Place),
}

impl Word {
    pub fn place(&self) -> Place {
        match self {
            Word::Name(name) => name.span.into(),
            Word::Literal(literal) => literal.span().into(),
            Word::Error(place) | Word::Layout(_, place) | Word::Choice(_, place) => *place,
        }
    }

    /// The word as messages show it: a literal keeps its quotes.
    pub fn shown(&self) -> String {
        match self {
            Word::Name(name) => name.text.clone(),
            Word::Literal(literal) => quoted(&literal.value()),
            Word::Error(_) => "%error".into(),
            Word::Layout(token, _) => format!("%{}", token.word()),
            Word::Choice(members, _) => {
                format!("({})", members.iter().map(Word::shown).collect::<Vec<_>>().join(" | "))
            }
        }
    }
}

/// A literal token as messages show it.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// How often a group's members may occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repeat {
    /// `?`
    Optional,
    /// `*` or `**`
    Any,
    /// `+` or `++`
    Some,
}

pub enum Element {
    Symbol { label: Option<Name>, word: Word },
    Group { members: Vec<Element>, repeat: Repeat, separator: Option<Word>, place: Place },
}

pub struct Alternative {
    pub docs: Vec<syn::Attribute>,
    pub lhs: Name,
    pub elements: Vec<Element>,
    pub name: Option<Name>,
    pub precedence: Option<Word>,
    pub place: Place,
    pub body: Vec<Statement>,
    /// The tokens of the body, whether or not they could be read.
    pub written: TokenStream,
    /// Part of the body could not be read.
    pub incomplete: bool,
}

/// A sign after a name on a right side, which may be a token that lacks its quotes.
pub struct Infix {
    pub lhs: String,
    pub before: Name,
    pub sign: String,
    pub place: Place,
    pub after: Option<Name>,
    /// `before` starts the right side.
    pub is_first: bool,
    /// The attributes of `before` and `after` to which the body applies the same sign.
    pub operands: Option<[String; 2]>,
}

pub enum Statement {
    /// `X.a = ...;`
    Equation {
        overrides: bool,
        occurrence: Name,
        attribute: Name,
        parameters: Vec<Name>,
        code: Code,
    },
    /// `(X.a, Y.b) = ...;`
    Tuple { overrides: bool, parts: Vec<Part>, code: Code },
    /// `let t: T = ...;`
    Local { typed: Box<Typed>, code: Code },
    /// `child W: S = ...;`
    Child { name: Name, symbol: Name, code: Code },
    /// `..X`
    CopyAll(Name),
    /// `share X, Y;`
    Share(Vec<Name>),
    /// `%declares X as ...;` or one of its three fellows, perhaps inside a `for`.
    Editor { verb: Verb, each: Option<Name>, occurrence: Name, code: Code },
    /// Any other statement, or `for X { ... }`.
    Check { each: Option<Name>, code: Code },
}

impl Statement {
    /// The occurrence and the attribute of all that it defines.
    pub fn targets(&self) -> Vec<(&Name, &Name)> {
        match self {
            Statement::Equation { occurrence, attribute, .. } => vec![(occurrence, attribute)],
            Statement::Tuple { parts, .. } => {
                parts.iter().map(|part| (&part.occurrence, &part.attribute)).collect()
            }
            _ => vec![],
        }
    }

    pub fn overrides(&self) -> bool {
        matches!(
            self,
            Statement::Equation { overrides: true, .. } | Statement::Tuple { overrides: true, .. }
        )
    }
}

/// What the code of a [`Part`] calls the whole tuple.
pub const TUPLE: &str = "__tuple";

/// One attribute on the left of `(X.a, Y.b) = ...;`.
pub struct Part {
    pub occurrence: Name,
    pub attribute: Name,
    /// Takes its value from the tuple.
    pub code: Code,
}
