//! The checked and lowered grammar, which the analyses and the emitter consume.
//!
//! Only plain productions and rules are left. A list or an option is a hidden *group* nonterminal,
//! a chain is a pair of attributes, and every equation that need not be written is there.

mod edit;
mod equation;
mod show;

use proc_macro2::{Span, TokenTree};
use syn::LitStr;

use crate::fault::Place;
use crate::lr::Precedence;
use crate::notation::syntax::{Name, Skip};
use crate::notation::{Emit, ParserKind};
pub use equation::{Equation, Input, Passing, Ty, Usage, Use};
pub use show::quoted;

/// An index into [`Grammar::symbols`].
pub type SymbolId = usize;
/// An index into [`Grammar::productions`].
pub type ProductionId = usize;
/// An index into [`Grammar::attributes`].
pub type AttributeId = usize;
/// An index into [`Grammar::declarations`].
pub type DeclarationId = usize;
/// An index into [`Grammar::equations`].
pub type EquationId = usize;

/// A whole spec, its bases included.
pub struct Grammar {
    /// The modules that it is made of: bases first, and itself last.
    pub layers: Vec<Layer>,
    /// Tokens, nonterminals and groups.
    pub symbols: Vec<Symbol>,
    /// The productions, in the order of their first statement.
    pub productions: Vec<Production>,
    /// One entry for each attribute of each symbol, and for each local.
    pub attributes: Vec<Attribute>,
    /// The declared names, with their types.
    pub declarations: Vec<Declaration>,
    /// The user's code.
    pub equations: Vec<Equation>,
    /// The start symbol.
    pub start: SymbolId,
    /// Which parser to build.
    pub parser: ParserKind,
    pub(crate) emit: Option<Emit>,
    /// The limits of on-demand evaluation, by name.
    pub(crate) limits: [(&'static str, u32); 4],
    pub(crate) skips: Vec<(usize, Skip)>,
    pub(crate) whitespace: bool,
    pub(crate) extensible: bool,
    pub(crate) precedence: Precedence,
    /// Each mention of a word in a precedence line: its spelling, level, layer and place.
    pub(crate) levels: Vec<(String, usize, usize, Place)>,
}

/// One module of a spec.
#[derive(Clone)]
pub struct Layer {
    /// The module's name.
    pub name: String,
    /// Tells apart modules of one name.
    pub key: u64,
    /// Where the spec being compiled names it, or names the base that brings it.
    pub place: Place,
    /// The layers that it builds on, at any distance.
    pub bases: Vec<usize>,
    /// The index in `extends(...)` of the base that brings it.
    pub(crate) via: usize,
    /// For a base: the serials of the equations that were compiled to read lazily.
    pub(crate) lazy: Vec<usize>,
}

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
    pub(crate) precedence: Option<String>,
    pub(crate) docs: Vec<syn::Attribute>,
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
    pub dormant: bool,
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

/// A declared name and its type.
pub struct Declaration {
    /// The name.
    pub name: String,
    /// How it was declared.
    pub flow: Flow,
    /// Evaluated only where it is read.
    pub lazy: bool,
    /// Iterated to a fixed point.
    pub circular: bool,
    /// Its parameters.
    pub parameters: Vec<DeclarationId>,
    /// The symbols in its `on` list.
    pub on: Vec<SymbolId>,
    /// The default, the value at the root, the start of a fixed point, or a token attribute's code.
    pub value: Option<EquationId>,
    /// The function that merges two values.
    pub merge: Option<EquationId>,
    /// The layer that declared it.
    pub layer: usize,
    /// Its name in the declaration.
    pub span: Span,
    /// Its number in its layer, which is the same in every extension.
    pub(crate) serial: usize,
    pub(crate) ty: syn::Type,
    pub(crate) docs: Vec<syn::Attribute>,
}

/// Who defines an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The parent's production.
    Inherited,
    /// The node's own production.
    Synthesized,
    /// One production, for its own use.
    Local(ProductionId),
}

/// An attribute of one symbol, or a local of one production.
pub struct Attribute {
    /// Its name.
    pub name: String,
    /// Its symbol; for a local, the production's left side.
    pub symbol: SymbolId,
    /// Who defines it.
    pub direction: Direction,
    /// Why it exists.
    pub role: Role,
    /// The type of its values.
    pub ty: Ty,
}

/// Why an attribute exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The user declared it.
    Declared(DeclarationId),
    /// An attribute of the token at this index.
    Token(DeclarationId, usize),
    /// The running of a check.
    Check,
    /// The tree of the computed child at this index.
    Child(usize),
    /// Brings a value of the owning production into a group.
    Import(Source),
    /// Takes a value of each element out of a group.
    Gather(Source),
    /// The number of elements in a list.
    Count,
}

/// An attribute of one occurrence. A local counts as the left side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    /// The index of the occurrence.
    pub at: usize,
    /// The attribute.
    pub attribute: AttributeId,
}

/// Something that a rule can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// An attribute.
    Slot(Slot),
    /// The text of an occurrence.
    Text(usize),
    /// The span of an occurrence.
    Span(usize),
    /// A reference to an occurrence.
    Node(usize),
    /// An occurrence as part of a built tree.
    Copy(usize),
    /// A reference to the root.
    Root,
    /// An argument of the attribute being defined.
    Argument(usize),
    /// The index of an option's only element.
    Zero,
}

/// The definition of one slot.
pub struct Rule {
    /// What it defines.
    pub target: Slot,
    /// What it reads, in the order in which its action takes them.
    pub reads: Vec<Source>,
    /// How it computes the value.
    pub action: Action,
    /// Whether the user wrote it.
    pub origin: Origin,
    /// The equation, or what implies it.
    pub place: Place,
}

/// How a rule computes its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// By the user's code.
    Call(EquationId),
    /// It is the one value read.
    Copy,
    /// By merging all that is read, element by element, into this declaration's default.
    Merge(DeclarationId),
    /// An empty list, `None` or 0.
    Empty,
    /// A list and one more element, or `Some`.
    Append,
    /// One more than the value read.
    Increment,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user wrote it.
    Written,
    /// `..X`, stated or implied.
    StandIn,
    /// A context passes down.
    Context,
    /// A chain is threaded.
    Chain,
    /// A declaration's `merge`.
    Merge,
    /// A declaration's default.
    Default,
    /// A token's declaration.
    Token,
    /// It moves a value into or out of a group, and is never shown.
    Plumbing,
}

impl Symbol {
    /// Whether it is a token.
    pub fn is_token(&self) -> bool {
        !matches!(self.kind, SymbolKind::Nonterminal | SymbolKind::Group(_))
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

    /// The rule that defines `slot`.
    pub fn rule(&self, slot: Slot) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.target == slot)
    }
}

impl Source {
    /// The index of the occurrence that it belongs to.
    pub fn occurrence(self) -> Option<usize> {
        match self {
            Source::Slot(Slot { at, .. })
            | Source::Text(at)
            | Source::Span(at)
            | Source::Node(at)
            | Source::Copy(at) => Some(at),
            Source::Root | Source::Argument(_) | Source::Zero => None,
        }
    }

    /// The attribute that it is, if it is one.
    pub fn slot(self) -> Option<Slot> {
        if let Source::Slot(slot) = self { Some(slot) } else { None }
    }
}

impl Rule {
    /// The attributes that it reads.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.reads.iter().filter_map(|source| source.slot())
    }
}

impl Declaration {
    /// Whether it passes by itself through nonterminals that are not in its `on` list.
    pub fn travels(&self) -> bool {
        matches!(self.flow, Flow::Context | Flow::Chain { .. }) || self.merge.is_some()
    }

    /// Whether its instances exist only where they are read.
    pub fn is_optional(&self) -> bool {
        self.lazy || !self.parameters.is_empty()
    }
}

impl Grammar {
    /// The occurrence at a site.
    pub fn occurrence(&self, site: Site) -> &Occurrence {
        &self.productions[site.production].occurrences[site.at]
    }

    /// The symbol at a site.
    pub fn symbol_at(&self, site: Site) -> &Symbol {
        &self.symbols[self.occurrence(site).symbol]
    }

    /// The group that a production belongs to.
    pub fn group_of(&self, production: ProductionId) -> Option<Group> {
        self.symbols[self.productions[production].lhs()].group()
    }

    /// The declaration behind an attribute.
    pub fn declaration(&self, attribute: AttributeId) -> Option<&Declaration> {
        match self.attributes[attribute].role {
            Role::Declared(id) | Role::Token(id, _) => Some(&self.declarations[id]),
            _ => None,
        }
    }

    /// The parameters of an attribute.
    pub fn parameters(&self, attribute: AttributeId) -> &[DeclarationId] {
        self.declaration(attribute).map_or(&[], |declaration| &declaration.parameters)
    }

    /// A symbol's attributes of one direction.
    pub fn attributes_of(
        &self,
        symbol: SymbolId,
        direction: Direction,
    ) -> impl Iterator<Item = AttributeId> + '_ {
        self.symbols[symbol]
            .attributes
            .iter()
            .copied()
            .filter(move |&a| self.attributes[a].direction == direction)
    }

    /// The attribute that a declaration gives a symbol.
    pub fn declared(
        &self,
        symbol: SymbolId,
        declaration: DeclarationId,
        direction: Direction,
    ) -> Option<AttributeId> {
        self.attributes_of(symbol, direction)
            .find(|&a| self.attributes[a].role == Role::Declared(declaration))
    }

    /// The attributes that `->name` can mean. Of a chain, that is what comes out.
    pub fn named(&self, name: &str) -> Vec<AttributeId> {
        let last = |symbol: &Symbol| {
            symbol.attributes.iter().copied().rfind(|&id| self.attributes[id].name == name)
        };
        self.symbols.iter().filter(|symbol| symbol.is_nonterminal()).filter_map(last).collect()
    }

    /// The attributes of the start symbol that are results.
    pub fn outputs(&self) -> Vec<AttributeId> {
        let results = self.attributes_of(self.start, Direction::Synthesized);
        results.filter(|&a| self.declaration(a).is_some_and(|d| !d.is_optional())).collect()
    }

    /// The attributes of the start symbol that the caller must supply.
    pub fn inputs(&self) -> Vec<AttributeId> {
        let inherited = self.attributes_of(self.start, Direction::Inherited);
        inherited.filter(|&a| self.declaration(a).is_some_and(|d| d.value.is_none())).collect()
    }

    /// Whether an attribute only moves values into, out of or along a group.
    pub fn is_hidden(&self, attribute: AttributeId) -> bool {
        let attribute = &self.attributes[attribute];
        self.symbols[attribute.symbol].group().is_some()
            && !matches!(attribute.direction, Direction::Local(_))
    }

    /// The code that a rule calls, if it calls any.
    pub fn equation(&self, rule: &Rule) -> Option<&Equation> {
        if let Action::Call(id) = rule.action { Some(&self.equations[id]) } else { None }
    }

    /// Whether a rule gives the one value that it reads, as `E.val = T.val` does.
    pub fn is_copy(&self, rule: &Rule) -> bool {
        let Some(equation) = self.equation(rule) else { return rule.action == Action::Copy };
        let same_type = match (&equation.inputs[..], &equation.result) {
            ([Input { ty: Ty::Declared(read), .. }], Ty::Declared(result)) => {
                self.same_type(*read, *result)
            }
            _ => false,
        };
        let is_read = |token| matches!(token, TokenTree::Ident(name) if name == "__use_0");
        same_type && equation.code.clone().into_iter().all(is_read)
    }

    /// Whether a rule takes its read at this index by value.
    pub fn consumes(&self, rule: &Rule, read: usize) -> bool {
        self.equation(rule)
            .is_none_or(|equation| equation.inputs[read].passing != Passing::Borrowed)
    }

    /// Every rule, with its production.
    pub fn rules(&self) -> impl Iterator<Item = (ProductionId, &Rule)> {
        self.productions
            .iter()
            .enumerate()
            .flat_map(|(id, p)| p.rules.iter().map(move |rule| (id, rule)))
    }

    /// The index of the layer being compiled.
    pub fn own_layer(&self) -> usize {
        self.layers.len() - 1
    }
}
