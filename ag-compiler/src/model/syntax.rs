//! Symbols and productions.

use syn::LitStr;

use super::{AttributeId, DeclarationId, ProductionId, Repeat, Rule, Slot, SymbolId};
use crate::fault::Place;
use crate::notation::syntax::{LayoutToken, Name};

/// The most ways to read one production, with each member of its choices and each option.
pub const MAX_WAYS: usize = 4096;

/// A token, a nonterminal or a group.
pub struct Symbol {
    /// As messages show it: a literal is in quotes.
    pub name: String,
    /// What sort of symbol it is.
    pub kind: SymbolKind,
    /// Its declaration, or its first mention.
    pub place: Place,
    /// The layer that brought it.
    pub layer: usize,
    /// Its productions. A group has the empty one, then the one for an element.
    pub productions: Vec<ProductionId>,
    /// Its attributes, without locals.
    pub attributes: Vec<AttributeId>,
    pub(crate) docs: Vec<syn::Attribute>,
}

/// The sorts of symbol.
#[derive(Clone)]
pub enum SymbolKind {
    /// A token with this text.
    Literal(String),
    /// A token matched by a regular expression, with the declarations of its attributes.
    Pattern(LitStr, Vec<DeclarationId>),
    /// `%error`.
    Error,
    /// `%newline`, `%indent` or `%dedent`. It is empty, and lies at the end of the token before it.
    Layout(LayoutToken),
    /// `("+" | "-")`: any one of these tokens. It is a token to all but the lexer and the parser.
    Choice(Vec<SymbolId>),
    /// A name with productions.
    Nonterminal,
    /// A list or an option.
    Group(Group),
}

/// A list or an option, as a hidden nonterminal: `G -> %empty | G1 separator members`.
/// An option has no `G1`.
#[derive(Clone, Copy)]
pub struct Group {
    /// How often the members may occur.
    pub repeat: Repeat,
    /// The token between elements.
    pub separator: Option<SymbolId>,
    /// Its occurrence. Groups that only gather values share a symbol, and this is the first.
    pub owner: Site,
}

/// One occurrence in one production.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    /// The production.
    pub production: ProductionId,
    /// The index into its occurrences.
    pub at: usize,
}

/// A production with its rules.
pub struct Production {
    /// The left side, then the right side, then the computed children.
    pub occurrences: Vec<Occurrence>,
    /// What it defines.
    pub rules: Vec<Rule>,
    /// Its locals, checks and token attributes.
    pub locals: Vec<AttributeId>,
    /// Its first statement.
    pub place: Place,
    /// The layer that stated it first.
    pub layer: usize,
    /// The production that the user wrote: itself, unless it belongs to a group.
    pub written: ProductionId,
    /// What its first statement calls the left side and each symbol, separators aside. A group that
    /// several productions share has the names of only one. Empty in a group's productions.
    pub leaf_names: Vec<String>,
    pub(crate) name: Option<(Name, usize)>,
    pub(crate) form: Form,
    pub(crate) precedence: Option<String>,
    pub(crate) docs: Vec<syn::Attribute>,
}

/// The statement that names a production, or else its first. The parts of a split choice share one.
#[derive(Default)]
pub(crate) struct Form {
    /// Its number among all the statements.
    pub statement: usize,
    /// The occurrences at which it has a choice and the production one member, with that choice.
    pub choices: Vec<(usize, SymbolId)>,
}

/// A symbol in a production.
#[derive(Clone)]
pub struct Occurrence {
    /// The symbol.
    pub symbol: SymbolId,
    /// What the body calls it.
    pub name: String,
    /// Where it was written.
    pub place: Place,
    /// For a computed child, the local that holds its tree.
    pub computed: Option<AttributeId>,
    /// It is copied into a computed child, and so is attributed only where it is read.
    pub is_original: bool,
    /// It follows `share`: the originals inside its copy take their values from it.
    pub shared: bool,
    /// The statement that names the production has a choice here, so its constructor takes a text.
    /// If a restatement split the choice, the productions of all its members have that name.
    pub is_chosen: bool,
}

impl Symbol {
    /// Whether it is a token.
    pub fn is_token(&self) -> bool {
        !matches!(self.kind, SymbolKind::Nonterminal | SymbolKind::Group(_))
    }

    /// Whether it is a choice of tokens.
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, SymbolKind::Choice(_))
    }

    /// Whether it is a nonterminal of the user's.
    pub fn is_nonterminal(&self) -> bool {
        matches!(self.kind, SymbolKind::Nonterminal)
    }

    /// The list or option that it stands for.
    pub fn group(&self) -> Option<Group> {
        if let SymbolKind::Group(group) = self.kind { Some(group) } else { None }
    }
}

impl Group {
    /// Whether it can have many elements, so that its element production starts with itself.
    pub fn is_list(&self) -> bool {
        self.repeat != Repeat::Optional
    }

    /// The index of the first member in its element production.
    pub fn first_member(&self) -> usize {
        1 + usize::from(self.is_list()) + usize::from(self.separator.is_some())
    }
}

impl Production {
    /// The left side.
    pub fn lhs(&self) -> SymbolId {
        self.occurrences[0].symbol
    }

    /// The right side and the computed children, each with its index.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = (usize, &Occurrence)> {
        self.occurrences.iter().enumerate().skip(1)
    }

    /// The right side alone.
    pub fn parsed(&self) -> impl DoubleEndedIterator<Item = (usize, &Occurrence)> {
        self.children().filter(|(_, child)| child.computed.is_none())
    }

    /// The symbol at an occurrence, before any choice was split.
    pub(crate) fn unsplit(&self, at: usize) -> SymbolId {
        let choice = self.form.choices.iter().find(|&&(place, _)| place == at);
        choice.map_or(self.occurrences[at].symbol, |&(_, choice)| choice)
    }

    /// The rule that defines `slot`.
    pub fn rule(&self, slot: Slot) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.target == slot)
    }
}
