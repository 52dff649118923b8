//! Looks up every name. What is left for `lower` is to turn the bodies into plain rules.

mod appends;
mod attributes;
mod bodies;
mod changes;
mod closures;
mod macros;
mod names;
mod ownership;
mod precedence;
mod productions;
mod reads;
mod rewrite;
mod scopes;
mod slips;
mod symbols;

use std::collections::{HashMap, HashSet};

use crate::fault::{Faults, Place};
use crate::lr::Method;
use crate::model::{
    AttributeId, DeclarationId, EquationId, Grammar, IdVec, Layer, ProductionId, Site, SymbolId,
};
use crate::notation::syntax::Rules;
use crate::notation::{Limits, Options, ParserKind};

/// One module of a spec, as it was read.
pub struct Part {
    pub layer: Layer,
    pub options: Options,
    pub rules: Rules,
    /// Its own functions. A base's are not known, and its code is compiled already.
    pub functions: Vec<syn::ItemFn>,
}

/// A production as the user sees it, with the bodies of all its statements joined.
pub struct Body {
    pub production: ProductionId,
    /// The left side, then each symbol on the right, then the computed children.
    pub leaves: Vec<Leaf>,
    pub definitions: Vec<Definition>,
    /// The leaf after `..`.
    pub copy_all: Option<(usize, Place)>,
    /// The leaves after `share`.
    pub shared: Vec<(usize, Place)>,
    /// Something in it was refused, so an equation that seems missing may not be.
    pub incomplete: bool,
    /// Its last statement in the latest layer, which is where to add an equation.
    pub restated: (usize, Place),
}

/// The way from a written production to one of its symbols: the groups around it, then itself.
#[derive(Clone)]
pub struct Leaf(pub Vec<Site>);

impl Leaf {
    pub fn site(&self) -> Site {
        self.0[self.0.len() - 1]
    }

    pub fn groups(&self) -> &[Site] {
        &self.0[..self.0.len() - 1]
    }

    /// How many of the groups around it are also around code that runs once per element of `scope`.
    pub fn common(&self, scope: &[Site]) -> usize {
        self.groups().iter().zip(scope).take_while(|(a, b)| a == b).count()
    }
}

pub struct Definition {
    pub target: Target,
    /// The groups for each of whose elements it runs.
    pub scope: Vec<Site>,
    pub equation: EquationId,
    /// One for each input of the equation.
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Attribute(usize, DeclarationId),
    Local(AttributeId),
}

/// Something that an equation names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    Of(usize, Aspect),
    Local(AttributeId),
    Root,
    Argument(usize),
}

/// What is read of a leaf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    Attribute(DeclarationId),
    Text,
    Span,
    Line,
    Column,
    /// One span, even of a whole list, for a diagnostic.
    Extent,
    Index,
    Node,
    Copy,
}

struct Resolver<'a> {
    grammar: Grammar,
    parts: &'a [Part],
    faults: &'a mut Faults,
    /// The changes to copies in the body that is being read.
    doubtful: Vec<changes::Doubtful>,
    /// By the name that messages show.
    symbols: HashMap<String, SymbolId>,
    /// What the `on` lists and the tokens declare.
    declared: HashMap<(SymbolId, String), DeclarationId>,
    /// The attributes that any nonterminal may carry.
    travelling: HashMap<String, DeclarationId>,
    /// The symbols that each chain passes through.
    chained: HashSet<(SymbolId, DeclarationId)>,
    /// For each token attribute, what its code mentions of the token.
    token_mentions: HashMap<DeclarationId, Vec<Mention>>,
    /// The attributes with a refused name in their `on` list, which may have meant any nonterminal.
    misplaced: HashSet<String>,
    /// The messages that one change to a production settles, and so are given once for it.
    told: HashSet<(ProductionId, String)>,
}

pub struct Resolved {
    pub grammar: Grammar,
    pub bodies: Vec<Body>,
    pub token_mentions: HashMap<DeclarationId, Vec<Mention>>,
    /// No symbol, production or precedence was refused, so the parser would be the one meant.
    pub whole_syntax: bool,
}

/// `None` if there is no production at all.
pub fn resolve(parts: &[Part], faults: &mut Faults) -> Option<Resolved> {
    let latest = || parts.iter().rev().map(|part| &part.options);
    let grammar = Grammar {
        layers: parts.iter().map(|part| part.layer.clone()).collect(),
        symbols: IdVec::new(),
        productions: IdVec::new(),
        attributes: IdVec::new(),
        declarations: IdVec::new(),
        equations: IdVec::new(),
        start: SymbolId::new(0),
        parser: latest()
            .find_map(|options| options.parser)
            .unwrap_or(ParserKind::Lr(Method::Minimal)),
        skips: parts
            .iter()
            .enumerate()
            .flat_map(|(layer, part)| {
                part.rules.skips.iter().map(move |skip| (layer, skip.clone()))
            })
            .collect(),
        whitespace: latest().find_map(|options| options.whitespace).unwrap_or(true),
        emit: latest().next().and_then(|options| options.emit),
        limits: Limits(latest().flat_map(|options| &options.limits).copied().collect()),
        extensible: latest().next().is_some_and(|options| options.extensible),
        precedence: Default::default(),
        levels: vec![],
    };
    let errors = faults.errors();
    let (symbols, declared, travelling, token_mentions, misplaced, told) = Default::default();
    let mut resolver = Resolver {
        grammar,
        doubtful: vec![],
        parts,
        faults,
        symbols,
        declared,
        travelling,
        chained: HashSet::new(),
        token_mentions,
        misplaced,
        told,
    };
    resolver.declare_symbols()?;
    let statements = resolver.productions();
    resolver.precedence();
    let whole_syntax = resolver.faults.errors() == errors;
    resolver.declare_attributes();
    resolver.trace_chains(&statements);
    let bodies: Vec<_> = statements.into_iter().map(|stated| resolver.body(stated)).collect();
    resolver.check_roots(&bodies);
    Some(Resolved {
        grammar: resolver.grammar,
        bodies,
        token_mentions: resolver.token_mentions,
        whole_syntax,
    })
}
