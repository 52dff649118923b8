//! From a definition to the compiler's model. Symbols and productions keep their numbers.
//!
//! | in the definition | in the model |
//! |---|---|
//! | a brace in the middle of a right side | a *marker*: an empty nonterminal named by its text |
//! | an action, a predicate, an assignment to a shared variable | a check |
//! | such an action that reads ahead of its brace | an inherited attribute of the marker, so that it is not L-attributed |
//! | each rule that assigns to a local variable | a local of its own |
//! | a symbol that derives nothing | it gains an empty production, so that its users are judged |

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use attrgram_compiler::Builder;
use attrgram_compiler::analysis::Analysis;
use attrgram_compiler::model::{self, Origin, Slot, Source};
use attrgram_engine::Span;
use attrgram_textbook::definition::{
    self, AttributeId, AttributeKind, Placement, Production, Rule, SymbolId, SymbolKind, Target,
    VariableId,
};
use attrgram_textbook::{Definition, Fault};

use super::dependencies::{Read, effects};
use super::places::{Places, translate};

/// A definition in the compiler's terms.
pub struct Lowered {
    pub grammar: model::Grammar,
    pub analysis: Analysis,
    /// Where the values of the model's attributes are found. Checks have none.
    pub meanings: HashMap<usize, Meaning>,
    /// For each written production, its markers: the occurrence that each precedes, and its production.
    pub markers: Vec<Vec<(usize, model::ProductionId)>>,
    /// For each check that is a mid-rule action, the occurrence of its marker.
    pub actions: HashMap<model::AttributeId, usize>,
    /// For each written production, the places of its rules, with what each defines.
    pub targets: HashMap<usize, Vec<(Span, Slot)>>,
}

/// What an attribute of the model stands for.
#[derive(Clone, Copy)]
pub enum Meaning {
    Attribute(AttributeId),
    /// The last assignment to a local variable.
    Variable(VariableId),
    /// An attribute of the terminal at this occurrence.
    Terminal(usize, AttributeKind),
}

/// `barren` are the nonterminals that derive nothing. The faults are the cycles.
pub fn lower(
    definition: &Definition,
    name: &str,
    text: &str,
    barren: &[SymbolId],
) -> (Lowered, Vec<Fault>) {
    let places = Places::new(text);
    let builder = Builder::new(name, places.of(definition[definition.start].span));
    let mut lowering = Lowering {
        definition,
        places,
        builder,
        attributes: HashMap::new(),
        meanings: HashMap::new(),
        actions: HashMap::new(),
        targets: HashMap::new(),
    };
    lowering.symbols();
    let markers = Vec::from_iter(definition.productions.iter().map(|own| lowering.production(own)));
    // Only now, so that the written productions come first.
    let mut define = |Marker { before, symbol, name, span }| {
        (before, lowering.empty_production(symbol, &name, span))
    };
    let markers = markers.into_iter().map(|own| own.into_iter().map(&mut define).collect());
    let markers = markers.collect();
    for &id in barren {
        lowering.empty_production(symbol(id), &definition[id].name, definition[id].span);
    }
    let (grammar, analysis, faults) = lowering.builder.finish(symbol(definition.start));
    let Lowering { meanings, actions, targets, .. } = lowering;
    let lowered = Lowered { grammar, analysis, meanings, markers, actions, targets };
    (lowered, faults.into_iter().map(translate).collect())
}

fn symbol(id: SymbolId) -> model::SymbolId {
    model::SymbolId::new(id.0)
}

struct Lowering<'a> {
    definition: &'a Definition,
    places: Places,
    builder: Builder,
    /// The synthesized and inherited ones.
    attributes: HashMap<AttributeId, model::AttributeId>,
    meanings: HashMap<usize, Meaning>,
    actions: HashMap<model::AttributeId, usize>,
    targets: HashMap<usize, Vec<(Span, Slot)>>,
}

/// The empty nonterminal that stands for a brace in the middle of a right side.
struct Marker {
    /// The written occurrence that it precedes.
    before: usize,
    symbol: model::SymbolId,
    name: String,
    span: Span,
}

/// What the rules of one production can name.
struct Scope {
    production: model::ProductionId,
    /// For each written occurrence, its index once the markers are in.
    positions: Vec<usize>,
    /// By the written occurrence that each precedes.
    markers: HashMap<usize, model::SymbolId>,
    terminals: HashMap<definition::Slot, Slot>,
    /// The latest assignment to each local variable.
    variables: HashMap<VariableId, Slot>,
}

impl Lowering<'_> {
    fn symbols(&mut self) {
        let definition = self.definition;
        let attributed = BTreeSet::from_iter(definition.attributes.iter().map(|own| own.symbol));
        for (index, own) in definition.symbols.iter().enumerate() {
            let id = SymbolId(index);
            let place = self.places.of(own.span);
            // A literal has one text, but an end marker may have none.
            let is_named = attributed.contains(&id) || definition.end_marker == Some(id);
            match &own.kind {
                SymbolKind::Terminal(patterns) => match patterns.first() {
                    Some(pattern) => self.builder.pattern(&own.name, &pattern.regex, place),
                    None if is_named => {
                        self.builder.pattern(&own.name, &regex_syntax::escape(&own.name), place)
                    }
                    None => self.builder.literal(&own.name, place),
                },
                _ => self.builder.nonterminal(&own.name, place),
            };
        }
        for (index, own) in definition.attributes.iter().enumerate() {
            let is_inherited = match own.kind {
                AttributeKind::Inherited => true,
                AttributeKind::Synthesized => false,
                AttributeKind::Number | AttributeKind::Text => continue,
            };
            let attribute = self.builder.attribute(symbol(own.symbol), &own.name, is_inherited);
            self.attributes.insert(AttributeId(index), attribute);
            self.meanings.insert(attribute.index(), Meaning::Attribute(AttributeId(index)));
        }
    }

    fn empty_production(
        &mut self,
        symbol: model::SymbolId,
        name: &str,
        span: Span,
    ) -> model::ProductionId {
        let place = self.places.of(span);
        self.builder.production(&[(symbol, name, place)], place)
    }

    /// Gives its markers, which have no productions yet.
    fn production(&mut self, own: &Production) -> Vec<Marker> {
        let mut braces = BTreeMap::<usize, Vec<&Rule>>::new();
        for rule in &own.rules {
            if let Placement::Before(at) = rule.placement {
                braces.entry(at).or_default().push(rule);
            }
        }
        let mut markers = vec![];
        for (before, rules) in braces {
            let texts = Vec::from_iter(rules.iter().map(|rule| rule.text.as_str()));
            let name = format!("{{ {} }}", texts.join("; "));
            let span = rules[0].span.to(rules[rules.len() - 1].span);
            let symbol = self.builder.nonterminal(&name, self.places.of(span));
            markers.push(Marker { before, symbol, name, span });
        }

        let mut sides = vec![];
        let mut positions = vec![];
        let mut waiting = markers.iter().peekable();
        for (at, occurrence) in own.occurrences.iter().enumerate() {
            if let Some(marker) = waiting.next_if(|marker| marker.before == at) {
                sides.push((marker.symbol, marker.name.as_str(), self.places.of(marker.span)));
            }
            positions.push(sides.len());
            let place = self.places.of(occurrence.span);
            sides.push((symbol(occurrence.symbol), occurrence.name.as_str(), place));
        }
        let production = self.builder.production(&sides, self.places.of(own.span));

        let mut scope = Scope {
            production,
            positions,
            markers: markers.iter().map(|marker| (marker.before, marker.symbol)).collect(),
            terminals: HashMap::new(),
            variables: HashMap::new(),
        };
        for rule in &own.rules {
            self.rule(rule, &mut scope);
        }
        for (variable, last) in scope.variables {
            self.meanings.insert(last.attribute.index(), Meaning::Variable(variable));
        }
        markers
    }

    /// Adds one rule of the model for each thing that it sets, and one for all its actions.
    fn rule(&mut self, rule: &Rule, scope: &mut Scope) {
        let mut targets = Vec::<(Slot, Vec<Source>)>::new();
        let mut known = HashMap::<Option<Target>, usize>::new();
        for effect in effects(&rule.statement) {
            let is_shared = |target: &Target| match *target {
                Target::Variable(variable) => self.definition[variable].is_shared,
                Target::Slot(_) => false,
            };
            let target = effect.target.filter(|target| !is_shared(target));
            let sources = effect.reads.iter().filter_map(|&read| self.source(read, scope));
            let sources = Vec::from_iter(sources);
            let index = *known.entry(target).or_insert_with(|| {
                targets.push((self.target(target, rule, scope), vec![]));
                targets.len() - 1
            });
            let (slot, reads) = &mut targets[index];
            // A variable that one rule sets twice does not depend on itself.
            let is_variable = matches!(target, Some(Target::Variable(_)));
            reads.extend(
                sources.into_iter().filter(|&own| !is_variable || own.slot() != Some(*slot)),
            );
        }
        let (text, origin) = match rule.origin {
            definition::Origin::Written => (rule.text.as_str(), Origin::Written),
            definition::Origin::Copy => ("", Origin::CopyAll),
            definition::Origin::EmptyList => ("[]", Origin::Default),
        };
        let place = self.places.of(rule.span);
        for (target, mut reads) in targets {
            let mut seen = HashSet::new();
            reads.retain(|&read| seen.insert(read));
            self.targets.entry(scope.production.index()).or_default().push((rule.span, target));
            self.builder.rule(scope.production, target, reads, text, origin, place);
        }
    }

    fn target(&mut self, target: Option<Target>, rule: &Rule, scope: &mut Scope) -> Slot {
        match target {
            Some(Target::Slot(slot)) => {
                Slot { at: scope.positions[slot.at], attribute: self.attributes[&slot.attribute] }
            }
            Some(Target::Variable(variable)) => {
                let local = self.builder.local(scope.production, &self.definition[variable].name);
                scope.variables.insert(variable, local);
                local
            }
            None => match rule.placement {
                Placement::Before(before) if self.reads_ahead(rule, before) => Slot {
                    at: scope.positions[before] - 1,
                    attribute: self.builder.attribute(scope.markers[&before], "action", true),
                },
                placement => {
                    let check = self.builder.check(scope.production, &rule.text);
                    if let Placement::Before(before) = placement {
                        self.actions.insert(check.attribute, scope.positions[before] - 1);
                    }
                    check
                }
            },
        }
    }

    /// Whether a rule before this occurrence reads what a walk from the left has not come to.
    fn reads_ahead(&self, rule: &Rule, before: usize) -> bool {
        let mut reads = effects(&rule.statement).into_iter().flat_map(|effect| effect.reads);
        reads.any(|read| match read {
            Read::Attribute(slot)
                if self.definition[slot.attribute].kind == AttributeKind::Inherited =>
            {
                slot.at > before
            }
            Read::Attribute(slot) => slot.at == 0 || slot.at >= before,
            Read::Terminal(at) => at >= before,
            Read::Variable(_) => false,
        })
    }

    /// `None` for a shared variable, which belongs to no node.
    fn source(&mut self, read: Read, scope: &mut Scope) -> Option<Source> {
        let slot = match read {
            Read::Attribute(slot) => slot,
            Read::Terminal(at) => return Some(Source::Text(scope.positions[at])),
            Read::Variable(id) => return scope.variables.get(&id).copied().map(Source::Slot),
        };
        let at = scope.positions[slot.at];
        if let Some(&attribute) = self.attributes.get(&slot.attribute) {
            return Some(Source::Slot(Slot { at, attribute }));
        }
        let own = &self.definition[slot.attribute];
        if !self.definition[own.symbol].is_terminal() {
            return Some(Source::Text(at));
        }
        let local = scope.terminals.entry(slot).or_insert_with(|| {
            let local = self.builder.token_attribute(scope.production, at, &own.name);
            self.meanings.insert(local.attribute.index(), Meaning::Terminal(slot.at, own.kind));
            local
        });
        Some(Source::Slot(*local))
    }
}
