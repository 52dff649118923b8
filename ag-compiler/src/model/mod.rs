//! The checked and lowered grammar, which the analyses and the emitter consume.
//!
//! Only plain productions and rules are left. A list or an option is a hidden *group* nonterminal,
//! a chain is a pair of attributes, and every equation that need not be written is there.

mod attribute;
mod edit;
mod equation;
pub(crate) mod fetch;
mod ids;
mod lexis;
mod placeholder;
mod rule;
mod show;
mod syntax;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::fault::Place;
use crate::lr::Precedence;
pub use crate::notation::syntax::{Flow, LayoutToken, Repeat, quoted};
use crate::notation::{Emit, Limits, ParserKind};
pub use attribute::{Attribute, Declaration, Direction, Role};
pub use equation::{Equation, Input, Passing, Ty, Usage, Use};
pub use ids::{AttributeId, DeclarationId, EquationId, Id, IdVec, ProductionId, SymbolId};
pub(crate) use lexis::Lexis;
pub(crate) use placeholder::Placeholder;
pub(crate) use rule::EditorRule;
pub use rule::{Action, Origin, Rule, Slot, Source};
pub(crate) use syntax::Form;
pub use syntax::{Group, MAX_WAYS, Occurrence, Production, Site, Symbol, SymbolKind};

/// A whole spec, its bases included.
pub struct Grammar {
    /// The modules that it is made of: bases first, and itself last.
    pub layers: Vec<Layer>,
    /// Tokens, nonterminals and groups.
    pub symbols: IdVec<SymbolId, Symbol>,
    /// The productions, in the order of their first statement.
    pub productions: IdVec<ProductionId, Production>,
    /// One entry for each attribute of each symbol, and for each local.
    pub attributes: IdVec<AttributeId, Attribute>,
    /// The declared names, with their types.
    pub declarations: IdVec<DeclarationId, Declaration>,
    /// The user's code.
    pub equations: IdVec<EquationId, Equation>,
    /// The start symbol.
    pub start: SymbolId,
    /// Which parser to build.
    pub parser: ParserKind,
    pub(crate) editor_rules: Vec<EditorRule>,
    pub(crate) emit: Option<Emit>,
    /// The limits of on-demand evaluation.
    pub(crate) limits: Limits,
    pub(crate) lexis: Lexis,
    pub(crate) extensible: bool,
    /// Whether it gets a `Workspace`.
    pub has_workspace: bool,
    /// Whether all the files of a workspace make one tree.
    pub has_files: bool,
    pub(crate) precedence: Precedence,
    /// Each mention of a word in a precedence line.
    pub(crate) levels: Vec<RankedWord>,
    /// How its notation spells an empty right side.
    pub(crate) empty_side: &'static str,
}

/// A word in a precedence line.
pub(crate) struct RankedWord {
    /// As messages show it.
    pub spelling: String,
    pub level: usize,
    pub layer: usize,
    pub place: Place,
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

impl Grammar {
    /// The occurrence at a site.
    pub fn occurrence(&self, site: Site) -> &Occurrence {
        &self.productions[site.production].occurrences[site.at]
    }

    /// The symbol at a site.
    pub fn symbol_at(&self, site: Site) -> &Symbol {
        &self.symbols[self.occurrence(site).symbol]
    }

    /// The tokens of a choice. Any other symbol stands for itself alone.
    pub fn members<'a>(&'a self, symbol: &'a SymbolId) -> &'a [SymbolId] {
        match &self.symbols[*symbol].kind {
            SymbolKind::Choice(members) => members,
            _ => std::slice::from_ref(symbol),
        }
    }

    /// The group that a production belongs to.
    pub fn group_of(&self, production: ProductionId) -> Option<Group> {
        self.symbols[self.productions[production].lhs()].group()
    }

    /// With `files`, the list `File*` of the start symbol's production, if that has the right form.
    pub fn file_list(&self) -> Option<SymbolId> {
        let only_child = |production: ProductionId, first: usize| {
            let parsed = self.productions[production].parsed().filter(|&(at, _)| at >= first);
            match Vec::from_iter(parsed)[..] {
                [(_, child)] => Some(child.symbol),
                _ => None,
            }
        };
        let [production] = self.symbols[self.start].productions[..] else { return None };
        let list = only_child(production, 1).filter(|_| self.has_files)?;
        let group = self.symbols[list].group()?;
        let file = only_child(self.symbols[list].productions[1], group.first_member())?;
        let is_plain = group.is_list() && group.separator.is_none();
        (is_plain && self.symbols[file].is_nonterminal()).then_some(list)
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

    /// Whether an attribute is evaluated only if something asks for it, as a caller may afterwards.
    pub fn is_optional(&self, attribute: AttributeId) -> bool {
        self.declaration(attribute).is_some_and(Declaration::is_optional)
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
        same_type && rule.slots().count() == 1 && is_lone_read(equation.code.clone())
    }

    /// Whether a rule takes its read at this index by value.
    pub fn consumes(&self, rule: &Rule, read: usize) -> bool {
        self.equation(rule)
            .is_none_or(|equation| equation.inputs[read].passing != Passing::Borrowed)
    }

    /// The computed children whose collections of this name are their parents' too.
    pub fn forwarded_collections(&self, name: &str) -> Vec<Site> {
        let is_one = |(_, rule): &(ProductionId, &Rule)| {
            let declaration = self.declaration(rule.target.attribute);
            declaration.is_some_and(|own| own.flow == Flow::Collected && own.name == name)
        };
        let child = |(production, rule): (ProductionId, &Rule)| {
            Some(Site { production, at: rule.slots().next()?.at })
        };
        self.rules().filter(is_one).filter_map(child).collect()
    }

    /// Every rule, with its production.
    pub fn rules(&self) -> impl Iterator<Item = (ProductionId, &Rule)> {
        self.productions
            .iter_enumerated()
            .flat_map(|(id, p)| p.rules.iter().map(move |rule| (id, rule)))
    }

    /// The attributes that the statements for an editor read, inside and outside groups.
    pub(crate) fn read_for_editor(&self) -> impl Iterator<Item = AttributeId> + '_ {
        let origin = |mut source: Source| loop {
            let attribute = source.slot()?.attribute;
            match self.attributes[attribute].role {
                Role::Import(carried) | Role::Gather(carried) => source = carried,
                _ => return Some(attribute),
            }
        };
        self.editor_rules.iter().flat_map(|rule| &rule.reads).copied().filter_map(origin)
    }

    /// The index of the layer being compiled.
    pub fn own_layer(&self) -> usize {
        self.layers.len() - 1
    }
}

/// Whether code is one read and nothing else, brackets aside.
fn is_lone_read(code: TokenStream) -> bool {
    code.into_iter().all(|token| match token {
        TokenTree::Ident(name) => Placeholder::recognise(&name) == Some(Placeholder(0)),
        TokenTree::Group(group) => {
            group.delimiter() != Delimiter::Bracket
                && group.stream().into_iter().count() == 1
                && is_lone_read(group.stream())
        }
        _ => false,
    })
}
