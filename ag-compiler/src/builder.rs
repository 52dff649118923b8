//! Makes the model from a notation other than `rules!`, so that the same analysis judges it.
//!
//! Such a grammar has no types and no Rust code, so it can be analysed and shown but not emitted.

use proc_macro2::TokenStream;
use syn::LitStr;

use crate::analysis::{self, Analysis};
use crate::fault::{Fault, Faults, Place};
use crate::lr::Method;
use crate::model::{
    Action, AttributeId, Declaration, DeclarationId, Direction, Equation, Flow, Grammar, IdVec,
    Input, Layer, LayoutToken, Occurrence, Origin, Passing, Production, ProductionId, Role, Rule,
    Slot, Source, Symbol, SymbolId, SymbolKind, Ty, quoted,
};
use crate::notation::{Limits, ParserKind};

/// A grammar under construction. Symbols and productions are numbered in the order of their adding.
pub struct Builder {
    grammar: Grammar,
}

impl Builder {
    /// An empty grammar, with what messages call it.
    pub fn new(name: &str, place: Place) -> Builder {
        let layer = Layer { name: name.into(), key: 0, place, bases: vec![], via: 0, lazy: vec![] };
        let grammar = Grammar {
            layers: vec![layer],
            symbols: IdVec::new(),
            productions: IdVec::new(),
            attributes: IdVec::new(),
            declarations: IdVec::new(),
            equations: IdVec::new(),
            editor_rules: Vec::new(),
            start: SymbolId::new(0),
            parser: ParserKind::Lr(Method::Minimal),
            emit: None,
            limits: Limits(vec![]),
            lexis: Default::default(),
            extensible: false,
            has_workspace: false,
            has_files: false,
            precedence: Default::default(),
            levels: vec![],
            empty_side: "ε",
        };
        Builder { grammar }
    }

    /// Adds a nonterminal.
    pub fn nonterminal(&mut self, name: &str, place: Place) -> SymbolId {
        self.symbol(name.into(), SymbolKind::Nonterminal, place)
    }

    /// Adds a token that is always this text.
    pub fn literal(&mut self, text: &str, place: Place) -> SymbolId {
        self.symbol(quoted(text), SymbolKind::Literal(text.into()), place)
    }

    /// Adds a named token. Examples in messages are made from `regex`.
    pub fn pattern(&mut self, name: &str, regex: &str, place: Place) -> SymbolId {
        let kind = SymbolKind::Pattern(LitStr::new(regex, place.first), vec![]);
        self.symbol(name.into(), kind, place)
    }

    /// Adds a token of layout.
    pub fn layout(&mut self, token: LayoutToken, place: Place) -> SymbolId {
        self.symbol(format!("%{}", token.word()), SymbolKind::Layout(token), place)
    }

    /// Adds `%error`.
    pub fn error(&mut self, place: Place) -> SymbolId {
        self.symbol("%error".into(), SymbolKind::Error, place)
    }

    fn symbol(&mut self, name: String, kind: SymbolKind, place: Place) -> SymbolId {
        self.grammar.symbols.push(Symbol {
            name,
            kind,
            place,
            layer: 0,
            productions: vec![],
            attributes: vec![],
            docs: vec![],
        })
    }

    /// Adds a production. Each occurrence, the left side first, has the name that rules call it by.
    pub fn production(&mut self, sides: &[(SymbolId, &str, Place)], place: Place) -> ProductionId {
        let occurrence = |&(symbol, name, place): &(SymbolId, &str, Place)| {
            let own = &self.grammar.symbols[symbol];
            let is_literal = matches!(own.kind, SymbolKind::Literal(_));
            Occurrence {
                symbol,
                name: if is_literal { own.name.clone() } else { name.into() },
                place,
                computed: None,
                is_original: false,
                shared: false,
                is_chosen: false,
            }
        };
        let occurrences = Vec::from_iter(sides.iter().map(occurrence));
        let id = self.grammar.productions.next_id();
        self.grammar.symbols[occurrences[0].symbol].productions.push(id);
        self.grammar.productions.push(Production {
            leaf_names: occurrences.iter().map(|own| own.name.clone()).collect(),
            occurrences,
            rules: vec![],
            locals: vec![],
            place,
            layer: 0,
            written: id,
            name: None,
            form: Default::default(),
            precedence: None,
            docs: vec![],
        })
    }

    /// Gives a nonterminal an attribute.
    pub fn attribute(&mut self, symbol: SymbolId, name: &str, is_inherited: bool) -> AttributeId {
        let (flow, direction) = match is_inherited {
            true => (Flow::Inherited, Direction::Inherited),
            false => (Flow::Synthesized, Direction::Synthesized),
        };
        let declared = self.declare(name, flow);
        let role = Role::Declared(declared);
        self.grammar.add_attribute(symbol, name, direction, role, Ty::Unit)
    }

    /// Gives a production a local.
    pub fn local(&mut self, production: ProductionId, name: &str) -> Slot {
        let role = Role::Declared(self.declare(name, Flow::Local));
        Slot { at: 0, attribute: self.grammar.add_local(production, name, role, Ty::Unit) }
    }

    /// Gives a production something to run that has no value.
    pub fn check(&mut self, production: ProductionId, name: &str) -> Slot {
        Slot { at: 0, attribute: self.grammar.add_local(production, name, Role::Check, Ty::Unit) }
    }

    /// Gives the token at an occurrence an attribute, which follows from its text.
    pub fn token_attribute(&mut self, production: ProductionId, at: usize, name: &str) -> Slot {
        let role = Role::Token(self.declare(name, Flow::Local), at);
        let attribute = self.grammar.add_local(production, name, role, Ty::Unit);
        let target = Slot { at: 0, attribute };
        let place = self.grammar.productions[production].occurrences[at].place;
        self.rule(production, target, vec![Source::Text(at)], "its text", Origin::Token, place);
        target
    }

    fn declare(&mut self, name: &str, flow: Flow) -> DeclarationId {
        self.grammar.declarations.push(Declaration {
            name: name.into(),
            flow,
            lazy: false,
            circular: false,
            parameters: vec![],
            on: vec![],
            value: None,
            merge: None,
            layer: 0,
            span: self.grammar.layers[0].place.first,
            serial: self.grammar.declarations.len(),
            ty: syn::Type::Verbatim(TokenStream::new()),
            may_lack_clone: false,
            docs: vec![],
        })
    }

    /// Defines a slot. `text` is the whole statement if it was written, and otherwise its value.
    pub fn rule(
        &mut self,
        production: ProductionId,
        target: Slot,
        reads: Vec<Source>,
        text: &str,
        origin: Origin,
        place: Place,
    ) {
        let input = Input { ty: Ty::Unit, passing: Passing::Borrowed, is_extent: false };
        let action = match origin {
            Origin::CopyAll => Action::Copy,
            _ => Action::Call(self.grammar.equations.push(Equation {
                text: text.into(),
                place,
                layer: 0,
                remote: vec![],
                contributes: vec![],
                serial: self.grammar.equations.len(),
                code: TokenStream::new(),
                uses: vec![],
                inputs: vec![input; reads.len()],
                result: Ty::Unit,
                fallible: false,
                reports: false,
            })),
        };
        let rule = Rule { target, reads, action, origin, place };
        self.grammar.productions[production].rules.push(rule);
    }

    /// Analyses the grammar. The faults are its cycles.
    pub fn finish(self, start: SymbolId) -> (Grammar, Analysis, Vec<Fault>) {
        let grammar = Grammar { start, ..self.grammar };
        let mut faults = Faults::default();
        // The lints would give their advice in the notation of `rules!`.
        let analysis = analysis::analyse(&grammar, false, false, &mut faults);
        (grammar, analysis, faults.0)
    }
}
