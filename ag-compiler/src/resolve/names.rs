//! What the names in one body mean.

use proc_macro2::Span;

use super::{Aspect, Leaf, Mention, Resolver};
use crate::fault::{Place, closest, listed};
use crate::model::{DeclarationId, Flow, Repeat, Site, SymbolId, Ty};
use crate::notation::syntax::Name;

/// The attributes that every occurrence has.
pub const BUILT_IN: [&str; 5] = ["text", "span", "line", "column", "file"];

/// The names that one piece of code can use.
#[derive(Clone)]
pub struct Names<'a> {
    pub layer: usize,
    pub leaves: &'a [Leaf],
    /// One for each leaf.
    pub occurrences: &'a [Name],
    /// The leaves that the code knows as a choice, though the production has one member there.
    pub choices: &'a [(usize, SymbolId)],
    /// Locals, parameters and the like. A later one hides an earlier one.
    pub variables: Vec<(String, Mention, Ty)>,
    /// The groups for each of whose elements the code runs.
    pub scope: Vec<Site>,
    /// The code makes a computed child, so a bare occurrence is a copy.
    pub builds: bool,
}

impl Names<'_> {
    pub fn detached(layer: usize) -> Self {
        Names {
            layer,
            leaves: &[],
            occurrences: &[],
            choices: &[],
            variables: vec![],
            scope: vec![],
            builds: false,
        }
    }

    fn choice_at(&self, leaf: usize) -> Option<SymbolId> {
        self.choices.iter().find(|(at, _)| *at == leaf).map(|&(_, choice)| choice)
    }

    pub fn has_occurrence(&self, name: &str) -> bool {
        self.occurrences.iter().any(|occurrence| occurrence.text == name)
    }
}

impl Resolver<'_> {
    pub(super) fn symbol_of(&self, leaf: &Leaf) -> SymbolId {
        self.grammar.occurrence(leaf.site()).symbol
    }

    /// The symbol of a leaf, as the statement of this code has it.
    fn written_symbol(&self, names: &Names, leaf: usize) -> SymbolId {
        names.choice_at(leaf).unwrap_or_else(|| self.symbol_of(&names.leaves[leaf]))
    }

    /// The leaf that a name means. A name that the left side shares means the left side.
    pub(super) fn leaf(&mut self, names: &Names, name: &Name) -> Option<usize> {
        let Name { text, span } = name;
        let found: Vec<usize> = (0..names.occurrences.len())
            .filter(|&leaf| names.occurrences[leaf].text == *text)
            .collect();
        match found[..] {
            [leaf] | [leaf @ 0, ..] => return Some(leaf),
            [] => self.absent(names, name),
            _ => {
                let message = format!(
                    "`{text}` needs a subscript: this production has it {} times on the right",
                    found.len()
                );
                let numbered = listed((1..=found.len()).map(|n| format!("{text}{n}")));
                let help = format!("write {numbered} in the production and in its equations");
                self.error_once(names, (*span).into(), message, help);
            }
        }
        None
    }

    /// Reports an error, unless the production has had the same one.
    pub(super) fn error_once(
        &mut self,
        names: &Names,
        place: Place,
        message: String,
        help: String,
    ) {
        let production = names.leaves.first().map(|leaf| leaf.site().production);
        if production.is_none_or(|production| self.told.insert((production, message.clone()))) {
            self.faults.error(place, message).help(help);
        } else {
            self.faults.already_told();
        }
    }

    fn absent(&mut self, names: &Names, Name { text, span }: &Name) {
        let symbol = self.subscripted(text, names.layer);
        let written = || (0..names.leaves.len()).map(|leaf| self.written_symbol(names, leaf));
        let holds_it = |own: &SymbolId| {
            let is_member = symbol.is_some_and(|id| self.grammar.members(own).contains(&id));
            is_member && self.grammar.symbols[*own].is_choice()
        };
        if let Some(choice) = written().find(holds_it)
            && written().all(|own| Some(own) != symbol)
        {
            let choice = &self.grammar.symbols[choice].name;
            let message =
                format!("`{text}` is one token of a choice, and cannot be read by itself");
            let help = format!("label the choice, as in `word:{choice}`, and read `word.text`");
            return self.error_once(names, (*span).into(), message, help);
        }
        let leaves = || names.leaves.iter().zip(names.occurrences);
        let same: Vec<&str> = leaves()
            .filter(|(leaf, _)| Some(self.symbol_of(leaf)) == symbol)
            .map(|(_, name)| &*name.text)
            .collect();
        let usable = || {
            names
                .occurrences
                .iter()
                .map(|name| &*name.text)
                .filter(|name| !name.starts_with(['"', '%', '(']))
        };
        let help = match (&same[..], closest(text, usable())) {
            ([first, rest @ ..], _) if rest.contains(first) => {
                format!("write `{text}` in the production too, for the `{first}` that you mean")
            }
            ([only], _) => format!("did you mean `{only}`?"),
            ([], Some(meant)) => format!("did you mean `{meant}`?"),
            ([], None) => format!("it has {}", listed(usable())),
            _ => format!("that symbol is here as {}", listed(&same)),
        };
        self.faults.error(*span, format!("this production has no `{text}`")).help(help);
    }

    /// The declaration that gives a symbol an attribute of this name.
    pub(super) fn find(&self, symbol: SymbolId, name: &str) -> Option<DeclarationId> {
        let is_nonterminal = self.grammar.symbols[symbol].is_nonterminal();
        let travelling = if is_nonterminal { self.travelling.get(name) } else { None };
        self.declared.get(&(symbol, name.into())).or(travelling).copied()
    }

    /// What `leaf.attribute` is, built-in names included.
    pub(super) fn aspect(
        &mut self,
        names: &Names,
        leaf: usize,
        attribute: &Name,
        from: Span,
    ) -> Option<Aspect> {
        let symbol = self.written_symbol(names, leaf);
        let built_in = match attribute.text.as_str() {
            "text" => Some(Aspect::Text),
            "span" => Some(Aspect::Span),
            "line" => Some(Aspect::Line),
            "column" => Some(Aspect::Column),
            "file" => Some(Aspect::File),
            "index" if !names.leaves[leaf].groups().is_empty() => Some(Aspect::Index),
            _ => None,
        };
        // An extension's attribute must not change what a base's `.text` means.
        let visible = |&id: &DeclarationId| {
            built_in.is_none() || self.sees(names.layer, self.grammar.declarations[id].layer)
        };
        let found =
            self.find(symbol, &attribute.text).filter(visible).map(Aspect::Attribute).or(built_in);
        if found.is_none() {
            self.no_attribute(symbol, &attribute.text, Place::from(from).to(attribute.span));
        }
        found
    }

    fn no_attribute(&mut self, symbol: SymbolId, name: &str, place: Place) {
        let owner = &self.grammar.symbols[symbol];
        if !owner.is_token() && self.misplaced.contains(name) {
            return self.faults.already_told();
        }
        let all = &self.grammar.declarations;
        let elsewhere = all.iter().find(|d| d.name == name && d.flow != Flow::Local);
        let own =
            all.iter().filter(|d| d.on.contains(&symbol) || d.travels()).map(|d| d.name.as_str());
        let fault = self.faults.error(place, format!("`{}` has no attribute `{name}`", owner.name));
        match elsewhere {
            _ if owner.is_choice() => fault.help(format!(
                "a choice has {}; for more, write a production for each token",
                listed(BUILT_IN)
            )),
            _ if owner.is_token() => {
                let declared = all.iter().filter(|d| d.on.contains(&symbol)).map(|d| &*d.name);
                fault.help(format!(
                    "this token has {}; more can be declared in braces after a token's pattern",
                    listed(declared.chain(BUILT_IN))
                ))
            }
            Some(other) => fault
                .label(other.span, format!("`{name}` is declared here"))
                .help(format!("add `{}` to its `on` list", owner.name)),
            None => fault.help(format!(
                "declare it: `syn {name}: Type on {};`, or `inh` if it flows down",
                owner.name
            )),
        };
        if elsewhere.is_none() || owner.is_token() {
            fault.suggest(name, own.chain(BUILT_IN));
        }
    }

    /// The type of a read, which is a list or an option for each group that the code is outside of.
    pub(super) fn type_of(&self, names: &Names, leaf: usize, aspect: Aspect) -> Ty {
        let leaf = &names.leaves[leaf];
        let symbol = self.symbol_of(leaf);
        let mut groups = leaf.groups();
        let mut ty = match aspect {
            Aspect::Attribute(id)
                if matches!(self.grammar.declarations[id].flow, Flow::Chain { .. }) =>
            {
                return Ty::Declared(id);
            }
            Aspect::DefinedEnd(id) => return Ty::Declared(id),
            Aspect::Extent => return Ty::Span,
            Aspect::Attribute(id) => Ty::Declared(id),
            Aspect::Text | Aspect::File => Ty::Text,
            Aspect::Span => Ty::Span,
            Aspect::Line | Aspect::Column => Ty::Index,
            Aspect::Node => Ty::Node(symbol),
            Aspect::Copy => Ty::Built(symbol),
            Aspect::Index => {
                groups = self.grammar.counted(groups);
                Ty::Index
            }
        };
        for &site in groups.iter().skip(leaf.common(&names.scope)).rev() {
            let optional = self
                .grammar
                .symbol_at(site)
                .group()
                .is_some_and(|group| group.repeat == Repeat::Optional);
            ty = if optional { Ty::Option(ty.into()) } else { Ty::List(ty.into()) };
        }
        ty
    }
}
