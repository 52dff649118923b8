//! Applies the rules to a shape, and routes the edges through lists and options.
//!
//! This is the graph that the equations allow, read from the compiler's model, so it exists for a
//! lone production and for a circular spec too. The engine's `provenance` graph is that of one run
//! of a compiled spec, with the reads that went through references.

use std::borrow::Cow;
use std::collections::HashMap;

use attrgram_compiler::model::{
    AttributeId, Direction, Flow, Grammar, Origin, Role, Rule, Slot, Source, SymbolKind, Ty,
};

use super::model::{Graph, Side, Vertex};
use super::shape::{Application, Shape};

/// For each application and each of its rules, the vertex that it defines, if one is shown.
pub type Targets = Vec<Vec<Option<usize>>>;

/// For each check that is a mid-rule action, the occurrence of its marker.
pub type Actions = HashMap<AttributeId, usize>;

/// Something that can be read.
#[derive(Clone, Copy)]
enum Value {
    Shown(usize),
    /// An attribute of a group, which stands for all that it reads.
    Relay(usize),
}

/// Names a value at a holder.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Attribute(AttributeId),
    BuiltIn(&'static str),
    /// What comes into a group's attribute from outside, where that is worth showing.
    Entry(AttributeId),
}

struct Builder<'a, 's> {
    grammar: &'a Grammar,
    shape: &'s Shape<'a>,
    actions: &'s Actions,
    known: HashMap<(usize, Key), Value>,
    vertices: Vec<Vertex<'a>>,
    /// What each vertex reads, relays included.
    reads: Vec<Vec<Value>>,
    /// What each relay reads.
    relays: Vec<Vec<Value>>,
}

/// The graph takes the shape's nodes.
pub fn build<'a>(
    grammar: &'a Grammar,
    actions: &Actions,
    shape: &mut Shape<'a>,
) -> (Graph<'a>, Targets) {
    let mut builder = Builder {
        grammar,
        shape,
        actions,
        known: HashMap::new(),
        vertices: vec![],
        reads: vec![],
        relays: vec![],
    };
    for (id, holder) in shape.holders.iter().enumerate() {
        for &attribute in &grammar.symbols[holder.symbol].attributes {
            builder.attribute(id, attribute);
        }
    }
    let targets = shape.applications.iter().map(|application| {
        let rules = &grammar.productions[application.production].rules;
        rules.iter().map(|rule| builder.apply(application, rule)).collect()
    });
    let targets = targets.collect();
    let vertices = builder.route();
    let mut nodes = std::mem::take(&mut shape.nodes);
    for (id, vertex) in vertices.iter().enumerate() {
        nodes[vertex.node].vertices.push(id);
    }
    for node in &mut nodes {
        node.vertices.sort_by_key(|&id| vertices[id].side);
    }
    (Graph { nodes, vertices }, targets)
}

impl<'a> Builder<'a, '_> {
    fn apply(&mut self, application: &Application, rule: &Rule) -> Option<usize> {
        // An index depends on no attribute, and to walk back to the list's start would be quadratic.
        if self.grammar.attributes[rule.target.attribute].role == Role::Count {
            return None;
        }
        let is_plain_text = rule.origin == Origin::Token && self.shape.is_parsed;
        let sources = rule.reads.iter().filter(|_| !is_plain_text);
        let reads: Vec<Value> =
            sources.filter_map(|&read| self.source(application, read)).collect();
        let vertex = match self.slot(application, rule.target) {
            Value::Shown(vertex) => vertex,
            Value::Relay(relay) => {
                let Some(name) = self.entry_name(application, rule) else {
                    self.relays[relay].extend(reads);
                    return None;
                };
                let Slot { at, attribute } = rule.target;
                let holder = application.holders[at];
                let key = Key::Entry(attribute);
                let entry = self.shown(holder, key, name.into(), Side::Local);
                self.relays[relay].push(entry);
                let Value::Shown(vertex) = entry else { return None };
                vertex
            }
        };
        self.reads[vertex].extend(reads);
        self.vertices[vertex].is_defined = true;
        self.vertices[vertex].generated = rule.origin.generator();
        Some(vertex)
    }

    /// The name of what a rule puts into a group, in the two cases in which that is a vertex: the
    /// user starts a chain there, or each element reads a whole list, which would otherwise take an
    /// edge for every pair of elements.
    fn entry_name(&self, application: &Application, rule: &Rule) -> Option<String> {
        let grammar = self.grammar;
        let production = application.production;
        if rule.origin == Origin::Written {
            return Some(grammar.show_vertex(production, rule.target));
        }
        let read = rule.slots().next()?;
        let target = &grammar.attributes[rule.target.attribute];
        let gathered = &grammar.attributes[read.attribute];
        let is_whole_list = matches!(target.role, Role::Import(_))
            && matches!(gathered.role, Role::Gather(_))
            && has_list(&gathered.ty);
        is_whole_list.then(|| format!("[{}]", grammar.show_slot(production, read)))
    }

    fn source(&mut self, application: &Application, source: Source) -> Option<Value> {
        let (at, name) = match source {
            Source::Slot(slot) => return Some(self.slot(application, slot)),
            // It is a constant, as the `real` of `T → real { T.type = real }`.
            Source::Text(at) if self.is_literal(application, at) => return None,
            Source::Text(at) => (at, "text"),
            Source::Span(at) => (at, "span"),
            Source::Line(at) => (at, "line"),
            Source::File(at) => (at, "file"),
            Source::Column(at) => (at, "column"),
            _ => return None,
        };
        let holder = application.holders[at];
        let is_group = self.grammar.symbols[self.shape.holders[holder].symbol].group().is_some();
        (!is_group).then(|| self.shown(holder, Key::BuiltIn(name), name.into(), Side::Synthesized))
    }

    fn is_literal(&self, application: &Application, at: usize) -> bool {
        let symbol = self.grammar.productions[application.production].occurrences[at].symbol;
        matches!(self.grammar.symbols[symbol].kind, SymbolKind::Literal(_))
    }

    fn slot(&mut self, application: &Application, Slot { at, attribute }: Slot) -> Value {
        let declared = &self.grammar.attributes[attribute];
        let holder = match (declared.role, declared.direction) {
            (Role::Token(_, at), _) => application.holders[at],
            (_, Direction::Local(_)) => match self.actions.get(&attribute) {
                Some(&marker) => application.holders[marker],
                None => application.home,
            },
            _ => application.holders[at],
        };
        self.attribute(holder, attribute)
    }

    fn attribute(&mut self, holder: usize, id: AttributeId) -> Value {
        let grammar = self.grammar;
        let key = Key::Attribute(id);
        if let Some(&value) = self.known.get(&(holder, key)) {
            return value;
        }
        if grammar.is_hidden(id) {
            let relay = Value::Relay(self.relays.len());
            self.relays.push(vec![]);
            self.known.insert((holder, key), relay);
            return relay;
        }
        let attribute = &grammar.attributes[id];
        let side = match (attribute.role, attribute.direction) {
            (Role::Token(..), _) | (_, Direction::Synthesized) => Side::Synthesized,
            (_, Direction::Inherited) => Side::Inherited,
            (_, Direction::Local(_)) => Side::Local,
        };
        let is_chain =
            grammar.declaration(id).is_some_and(|d| matches!(d.flow, Flow::Chain { .. }));
        let name = match (is_chain, side) {
            (false, _) => attribute.name.as_str().into(),
            (true, Side::Inherited) => format!("{}↓", attribute.name).into(),
            (true, _) => format!("{}↑", attribute.name).into(),
        };
        let value = self.shown(holder, key, name, side);
        if let Value::Shown(vertex) = value {
            self.vertices[vertex].is_circular = grammar.declaration(id).is_some_and(|d| d.circular);
        }
        value
    }

    fn shown(&mut self, holder: usize, key: Key, name: Cow<'a, str>, side: Side) -> Value {
        *self.known.entry((holder, key)).or_insert_with(|| {
            let node = self.shape.holders[holder].node;
            self.vertices.push(Vertex {
                node,
                name,
                side,
                is_defined: false,
                is_circular: false,
                generated: None,
                reads: vec![],
            });
            self.reads.push(vec![]);
            Value::Shown(self.vertices.len() - 1)
        })
    }

    /// Puts in the place of each relay the vertices behind it.
    fn route(mut self) -> Vec<Vertex<'a>> {
        // Each holds the last vertex whose search came by.
        let mut seen = vec![usize::MAX; self.vertices.len()];
        let mut passed = vec![usize::MAX; self.relays.len()];
        for (id, mut pending) in std::mem::take(&mut self.reads).into_iter().enumerate() {
            pending.reverse();
            while let Some(value) = pending.pop() {
                match self.shortcut(value) {
                    Value::Shown(read) if std::mem::replace(&mut seen[read], id) != id => {
                        self.vertices[id].reads.push(read);
                    }
                    Value::Relay(relay) if std::mem::replace(&mut passed[relay], id) != id => {
                        pending.extend(self.relays[relay].iter().rev());
                    }
                    _ => {}
                }
            }
        }
        self.vertices
    }

    /// Follows a run of mere copies and shortens it, as every element of a list may follow it too.
    fn shortcut(&mut self, mut value: Value) -> Value {
        let mut run = vec![];
        while let Value::Relay(relay) = value
            && let [next] = self.relays[relay][..]
            && run.len() < self.relays.len()
        {
            run.push(relay);
            value = next;
        }
        run.into_iter().for_each(|relay| self.relays[relay][0] = value);
        value
    }
}

fn has_list(ty: &Ty) -> bool {
    match ty {
        Ty::List(_) => true,
        Ty::Option(inner) => has_list(inner),
        _ => false,
    }
}
