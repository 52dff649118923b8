//! Looks up every name. What is left for `lower` is to turn the bodies into plain rules.

mod appends;
mod attributes;
mod bodies;
mod chain_ends;
mod changes;
mod choices;
mod closures;
mod editing;
mod extras;
mod lexis;
mod macros;
mod names;
mod notes;
mod outcomes;
mod output;
mod ownership;
mod precedence;
mod productions;
mod reads;
mod reports;
mod rewrite;
mod scopes;
mod shapes;
mod slips;
mod symbols;
mod tuples;

use std::collections::{HashMap, HashSet};

use crate::fault::Faults;
use crate::lr::Method;
use crate::model::{DeclarationId, EquationId, Grammar, IdVec, Layer, ProductionId, SymbolId};
use crate::notation::syntax::Rules;
use crate::notation::{Limits, Options, ParserKind};
pub(crate) use names::BUILT_IN;
pub use output::{Aspect, Body, Definition, Leaf, Mention, Target};

/// One module of a spec, as it was read.
pub struct Part {
    pub layer: Layer,
    pub options: Options,
    pub rules: Rules,
    /// Its own functions. A base's are not known, and its code is compiled already.
    pub functions: Vec<syn::ItemFn>,
}

struct Resolver<'a> {
    grammar: Grammar,
    parts: &'a [Part],
    faults: &'a mut Faults,
    /// The changes to copies in the body that is being read.
    doubtful: Vec<notes::Doubtful>,
    /// The reads of the left side's chains that name no end, in the statement that is being read.
    incoming: Vec<notes::Incoming>,
    /// By the name that messages show.
    symbols: HashMap<String, SymbolId>,
    /// By their members, in order.
    choices: HashMap<Vec<SymbolId>, SymbolId>,
    /// By layer and serial, since each production of a split choice meets the same code.
    equations: HashMap<(usize, usize), EquationId>,
    /// The same for locals.
    locals: HashMap<(usize, usize), DeclarationId>,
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
    let parser = latest().find_map(|options| options.parser);
    let parser = parser.unwrap_or(ParserKind::Lr(Method::Minimal));
    let has_parser = parser != ParserKind::None;
    let grammar = Grammar {
        layers: parts.iter().map(|part| part.layer.clone()).collect(),
        symbols: IdVec::new(),
        productions: IdVec::new(),
        attributes: IdVec::new(),
        declarations: IdVec::new(),
        equations: IdVec::new(),
        editor_rules: Vec::new(),
        start: SymbolId::new(0),
        parser,
        has_workspace: has_parser && latest().any(|options| options.workspace || options.files),
        has_files: has_parser && latest().any(|options| options.files),
        lexis: Default::default(),
        emit: latest().next().and_then(|options| options.emit),
        limits: Limits(latest().flat_map(|options| &options.limits).copied().collect()),
        extensible: latest().next().is_some_and(|options| options.extensible),
        precedence: Default::default(),
        empty_side: "%empty",
        levels: vec![],
    };
    let errors = faults.errors();
    let mut resolver = Resolver {
        grammar,
        doubtful: vec![],
        incoming: vec![],
        parts,
        faults,
        symbols: HashMap::new(),
        choices: HashMap::new(),
        equations: HashMap::new(),
        locals: HashMap::new(),
        declared: HashMap::new(),
        travelling: HashMap::new(),
        chained: HashSet::new(),
        token_mentions: HashMap::new(),
        misplaced: HashSet::new(),
        told: HashSet::new(),
    };
    resolver.declare_symbols()?;
    let statements = resolver.productions();
    resolver.lexis();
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
