//! The meaning of a mixed spec on a tree, worked out as the manual words it.
//!
//! Every symbol has every attribute here, since an `on` list must change no value. Copies are
//! made in full, and a fixed point is iterated over the whole tree.

use std::collections::{HashMap, HashSet};

use super::spec::*;
use super::tree::{Part, Tree};
use super::value::{self, V, compose, digest, grow, is_even, is_kept, mix, union, unordered};

/// All that can be seen of an evaluation.
pub struct Meaning {
    /// The values of the spec's `outputs`.
    pub outputs: Vec<u64>,
    /// The messages of the warnings, sorted.
    pub warnings: Vec<String>,
    /// If there are any, the evaluation ends with one of these.
    pub failures: Vec<String>,
    /// The symbol, attribute and value of each instance that is `is_shown`, outside originals.
    pub shown: Vec<(usize, usize, u64)>,
}

/// Whether the views are sure to show an attribute of a symbol as one number.
pub fn is_shown(attribute: &Attribute, symbol: usize) -> bool {
    matches!(attribute.kind, Kind::Synthesized | Kind::Merge | Kind::Context)
        && attribute.on.contains(&symbol)
}

impl Meaning {
    /// Evaluates a tree.
    pub fn of(spec: &Spec, tree: &Tree) -> Meaning {
        let mut naive = Naive { spec, nodes: vec![], in_order: vec![], records: HashMap::new() };
        naive.attach(tree, None, 0, vec![]);
        for (attribute, declaration) in spec.attributes.iter().enumerate() {
            if declaration.is_circular {
                naive.iterate(attribute);
            }
        }
        let (warnings, failures) = naive.findings();

        let output = |attribute: usize| {
            let instance = naive.result(ROOT, attribute, 0);
            naive.records[&instance].values[0].0
        };
        let outputs = spec.outputs().into_iter().map(output).collect();
        let mut shown = vec![];
        for node in naive.live() {
            let symbol = naive.production(node).symbol();
            for (attribute, declaration) in spec.attributes.iter().enumerate() {
                if is_shown(declaration, symbol) {
                    let record = &naive.records[&naive.result(node, attribute, 0)];
                    shown.push((symbol, attribute, record.values[0].0));
                }
            }
        }
        shown.sort_unstable();
        Meaning { outputs, warnings, failures, shown }
    }
}

const ROOT: usize = 0;

struct Node {
    production: usize,
    number: u64,
    parent: Option<usize>,
    /// What it is in its parent's production.
    occurrence: usize,
    /// Its position in each of the lists around it.
    indices: Vec<usize>,
    /// In source order, and then the computed one.
    children: Vec<usize>,
    /// Whether it is an original, or inside one.
    is_original: bool,
}

/// Something of a node that is evaluated once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    /// An attribute for an argument. Of a chain, this is what goes out.
    Attribute(usize, u64),
    /// What comes in of a chain.
    Input(usize),
    /// The equation with this index, which sets a chain for a child, a list or one element.
    Entry(usize, Option<usize>),
    /// The check with this index, perhaps for one element.
    Check(usize, Option<usize>),
    Choice,
    Number,
}

type Instance = (usize, Slot);

/// What evaluating an instance gave and did.
#[derive(Default)]
struct Record {
    /// One, except for collections and checks.
    values: Vec<V>,
    reads: Vec<Instance>,
    warnings: Vec<String>,
    /// Evaluation goes on after a failure, to find all that an evaluator might report.
    failure: Option<String>,
}

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
struct Scope {
    node: usize,
    /// The child that the code is for.
    element: Option<usize>,
    argument: u64,
}

impl Scope {
    fn of(node: usize) -> Scope {
        Scope { node, element: None, argument: 0 }
    }
}

struct Naive<'a> {
    spec: &'a Spec,
    nodes: Vec<Node>,
    /// The nodes, by their first own tokens.
    in_order: Vec<usize>,
    records: HashMap<Instance, Record>,
}

impl<'a> Naive<'a> {
    fn production(&self, node: usize) -> &'a Production {
        &self.spec.productions[self.nodes[node].production]
    }

    fn live(&self) -> Vec<usize> {
        self.in_order.iter().copied().filter(|&node| !self.nodes[node].is_original).collect()
    }

    fn children(&self, node: usize, occurrences: &[usize]) -> Vec<usize> {
        let children = self.nodes[node].children.iter().copied();
        children.filter(|&child| occurrences.contains(&self.nodes[child].occurrence)).collect()
    }

    /// Adds a tree's nodes, with the children that they compute.
    fn attach(
        &mut self,
        tree: &Tree,
        parent: Option<usize>,
        occurrence: usize,
        indices: Vec<usize>,
    ) {
        let node = self.nodes.len();
        let mut is_original = false;
        if let Some(parent) = parent {
            let role = self.production(parent).occurrences[occurrence].role;
            is_original = self.nodes[parent].is_original || role == Role::Original;
            self.nodes[parent].children.push(node);
        }
        let Tree { production, number, .. } = *tree;
        let children = vec![];
        self.nodes.push(Node {
            production,
            number,
            parent,
            occurrence,
            indices,
            children,
            is_original,
        });

        let production = self.production(node);
        let before = usize::from(production.form == Form::LeftRecursive);
        self.attach_parts(node, &production.items[..before], &tree.parts[..before], &[]);
        self.in_order.push(node);
        self.attach_parts(node, &production.items[before..], &tree.parts[before..], &[]);
        if let Some(computed) = &production.computed {
            let choice = self.one((node, Slot::Choice), &mut Record::default());
            let built = tree.build(&computed.trees[usize::from(!is_even(choice))]);
            self.attach_parts(node, &[Item::Symbol(computed.occurrence)], &[built], &[]);
        }
    }

    fn attach_parts(&mut self, node: usize, items: &[Item], parts: &[Part], indices: &[usize]) {
        for (item, part) in items.iter().zip(parts) {
            match (item, part) {
                (Item::Symbol(occurrence), Part::Child(tree)) => {
                    self.attach(tree, Some(node), *occurrence, indices.to_vec());
                }
                (Item::List { items, .. }, Part::List(elements)) => {
                    for (index, parts) in elements.iter().enumerate() {
                        self.attach_parts(node, items, parts, &[indices, &[index]].concat());
                    }
                }
                _ => unreachable!("a tree has its production's shape"),
            }
        }
    }

    /// All the instances of an attribute that are evaluated whether or not they are read.
    fn instances(&self, attribute: usize) -> Vec<Instance> {
        let kind = self.spec.attributes[attribute].kind;
        let mut instances = vec![];
        if kind.is_lazy() {
            return instances;
        }
        for node in self.live() {
            instances.push((node, Slot::Attribute(attribute, 0)));
            if kind.is_chain() {
                instances.push((node, Slot::Input(attribute)));
                let links = self.links(node, attribute).into_iter().flatten();
                instances.extend(links.filter(|(_, slot)| matches!(slot, Slot::Entry(..))));
            }
        }
        instances
    }

    /// Finds the least fixed point. The records that remain are of a round on the final values.
    fn iterate(&mut self, attribute: usize) {
        let instances = self.instances(attribute);
        for &instance in &instances {
            let values = vec![V(self.spec.attributes[attribute].initial)];
            self.records.insert(instance, Record { values, ..Record::default() });
        }
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for &instance in &instances {
                let record = self.evaluate(instance);
                has_changed |= record.values != self.records[&instance].values;
                self.records.insert(instance, record);
            }
        }
    }

    /// The warnings and failures of all that must be evaluated, and of all that it reads.
    fn findings(&mut self) -> (Vec<String>, Vec<String>) {
        let attributes = 0..self.spec.attributes.len();
        let mut pending: Vec<_> = attributes.flat_map(|id| self.instances(id)).collect();
        for node in self.live() {
            pending.extend(self.statements(node));
        }
        let mut seen = HashSet::new();
        let mut warnings = vec![];
        let mut failures = vec![];
        while let Some(instance) = pending.pop() {
            if !seen.insert(instance) {
                continue;
            }
            self.get(instance, &mut Record::default());
            let record = &self.records[&instance];
            pending.extend(&record.reads);
            failures.extend(record.failure.clone());
            if !self.nodes[instance.0].is_original {
                warnings.extend(record.warnings.clone());
            }
        }
        warnings.sort_unstable();
        (warnings, failures)
    }

    /// A node's instances that are not attributes.
    fn statements(&self, node: usize) -> Vec<Instance> {
        let production = self.production(node);
        let mut slots = vec![];
        if production.form != Form::Bare {
            slots.push(Slot::Number);
        }
        if production.computed.is_some() {
            slots.push(Slot::Choice);
        }
        for (id, check) in production.checks.iter().enumerate() {
            if let Action::WarnForEach(occurrence) = check.action {
                let elements = self.children(node, &[occurrence]);
                slots.extend(elements.into_iter().map(|child| Slot::Check(id, Some(child))));
            } else {
                slots.push(Slot::Check(id, None));
            }
        }
        slots.into_iter().map(|slot| (node, slot)).collect()
    }

    fn get(&mut self, instance: Instance, reader: &mut Record) -> Vec<V> {
        reader.reads.push(instance);
        if !self.records.contains_key(&instance) {
            let record = self.evaluate(instance);
            self.records.insert(instance, record);
        }
        self.records[&instance].values.clone()
    }

    fn one(&mut self, instance: Instance, reader: &mut Record) -> V {
        self.get(instance, reader).remove(0)
    }

    fn result(&self, node: usize, attribute: usize, argument: u64) -> Instance {
        let has_parameter = self.spec.attributes[attribute].kind == Kind::Function;
        (node, Slot::Attribute(attribute, if has_parameter { argument } else { 0 }))
    }

    fn evaluate(&mut self, (node, slot): Instance) -> Record {
        let mut record = Record::default();
        let production = self.production(node);
        // A computed node is there only once it has been chosen.
        if let Some(parent) = self.nodes[node].parent
            && self.production(parent).occurrences[self.nodes[node].occurrence].role
                == Role::Computed
        {
            record.reads.push((parent, Slot::Choice));
        }
        record.values = match slot {
            Slot::Number => {
                record.failure = value::number(&self.nodes[node].number.to_string()).err();
                vec![V(self.nodes[node].number)]
            }
            Slot::Choice => {
                let computed = production.computed.as_ref().expect("a choice has a child");
                vec![self.expression(&computed.choice, Scope::of(node), &mut record)]
            }
            Slot::Entry(id, _) => {
                vec![self.expression(&production.equations[id].value, Scope::of(node), &mut record)]
            }
            Slot::Check(id, element) => self.check(
                &production.checks[id],
                Scope { element, ..Scope::of(node) },
                &mut record,
            ),
            Slot::Input(attribute) => vec![self.chain_input(node, attribute, &mut record)],
            Slot::Attribute(attribute, argument) => match self.spec.attributes[attribute].kind {
                Kind::Collection => self.collection(node, attribute, &mut record),
                Kind::Context => vec![self.context(node, attribute, &mut record)],
                _ => vec![self.synthesized(node, attribute, argument, &mut record)],
            },
        };
        record
    }

    fn equation(&self, node: usize, occurrence: usize, attribute: usize) -> Option<usize> {
        let mut equations = self.production(node).equations.iter();
        equations.position(|e| e.occurrence == occurrence && e.attribute == attribute)
    }

    fn context(&mut self, node: usize, attribute: usize, record: &mut Record) -> V {
        let Some(parent) = self.nodes[node].parent else {
            return V(self.spec.attributes[attribute].initial);
        };
        let Some(id) = self.equation(parent, self.nodes[node].occurrence, attribute) else {
            return self.one((parent, Slot::Attribute(attribute, 0)), record);
        };
        let scope = Scope { element: Some(node), ..Scope::of(parent) };
        self.expression(&self.production(parent).equations[id].value, scope, record)
    }

    /// The first that applies: an equation, a copy, a chain, a merge, the default.
    fn synthesized(
        &mut self,
        node: usize,
        attribute: usize,
        argument: u64,
        record: &mut Record,
    ) -> V {
        let production = self.production(node);
        let Attribute { kind, initial, .. } = self.spec.attributes[attribute];
        if let Some(id) = self.equation(node, 0, attribute) {
            let scope = Scope { argument, ..Scope::of(node) };
            return self.expression(&production.equations[id].value, scope, record);
        }
        if let Some(occurrence) = production.copied() {
            let child = self.children(node, &[occurrence])[0];
            return self.one(self.result(child, attribute, argument), record);
        }
        if kind.is_chain() {
            let links = self.links(node, attribute).concat();
            return self.chain_after(node, attribute, &links, record);
        }
        let mut value = V(initial);
        if kind == Kind::Merge {
            for stage in production.stages(kind) {
                for child in self.children(node, &stage) {
                    value = compose(value, self.one(self.result(child, attribute, 0), record));
                }
            }
        }
        value
    }

    /// For each stage of a production, the instances that hand a chain on, in order.
    fn links(&self, node: usize, attribute: usize) -> Vec<Vec<Instance>> {
        let kind = self.spec.attributes[attribute].kind;
        let links_of = |stage: Vec<usize>| {
            let mut children = self.children(node, &stage);
            if kind == Kind::ReverseChain {
                children.reverse();
            }
            let mut links: Vec<_> =
                children.iter().map(|&c| self.result(c, attribute, 0)).collect();
            for occurrence in stage {
                self.insert_entries(node, occurrence, attribute, &mut links);
            }
            links
        };
        self.production(node).stages(kind).into_iter().map(links_of).collect()
    }

    /// Puts the equation for an occurrence's chain, if it has one, before the links that it feeds.
    fn insert_entries(
        &self,
        node: usize,
        occurrence: usize,
        attribute: usize,
        links: &mut Vec<Instance>,
    ) {
        let Some(id) = self.equation(node, occurrence, attribute) else { return };
        let elements = self.children(node, &[occurrence]);
        if self.production(node).is_set_for_each(occurrence, &self.spec.attributes[attribute]) {
            for element in elements {
                let position = links.iter().position(|&(at, _)| at == element);
                links.insert(
                    position.expect("it is a link"),
                    (node, Slot::Entry(id, Some(element))),
                );
            }
        } else {
            // It sets the input of the first element, or the output of a list with none.
            let first = links.iter().position(|(at, _)| elements.contains(at));
            links.insert(first.unwrap_or(links.len()), (node, Slot::Entry(id, None)));
        }
    }

    fn chain_after(
        &mut self,
        node: usize,
        attribute: usize,
        links: &[Instance],
        record: &mut Record,
    ) -> V {
        let input = (node, Slot::Input(attribute));
        self.one(links.last().copied().unwrap_or(input), record)
    }

    fn chain_input(&mut self, node: usize, attribute: usize, record: &mut Record) -> V {
        let Some(parent) = self.nodes[node].parent else {
            return V(self.spec.attributes[attribute].initial);
        };
        let links = self.links(parent, attribute).concat();
        let position = links.iter().position(|&(at, _)| at == node).expect("it is no original");
        self.chain_after(parent, attribute, &links[..position], record)
    }

    /// A node and the child that it forwards to have one collection between them.
    fn collection(&mut self, node: usize, attribute: usize, record: &mut Record) -> Vec<V> {
        let mut items = vec![];
        for contributor in self.live() {
            for (id, check) in self.production(contributor).checks.iter().enumerate() {
                if let Action::Contribute(place, collection) = check.action
                    && collection == attribute
                    && let [recipient] = self.nodes_at(place, Scope::of(contributor))[..]
                    && self.forwarded(recipient) == self.forwarded(node)
                {
                    items.extend(self.get((contributor, Slot::Check(id, None)), record));
                }
            }
        }
        items
    }

    /// The last of the nodes that a node forwards to in turn, or else the node.
    fn forwarded(&self, node: usize) -> usize {
        match &self.production(node).computed {
            Some(computed) if computed.forwards => {
                self.forwarded(self.children(node, &[computed.occurrence])[0])
            }
            _ => node,
        }
    }

    /// Runs a check, and gives what it contributes.
    fn check(&mut self, check: &Check, scope: Scope, record: &mut Record) -> Vec<V> {
        let value = self.expression(&check.value, scope, record);
        match check.action {
            Action::Contribute(..) if is_kept(&value) => return vec![value],
            Action::Contribute(..) => {}
            Action::Warn | Action::WarnForEach(_) => record.warnings.push(value.to_string()),
            Action::Judge => {
                record.warnings.push(if is_even(value) { "even" } else { "odd" }.to_string());
            }
        }
        vec![]
    }

    fn expression(&mut self, expression: &Expression, scope: Scope, record: &mut Record) -> V {
        let reads: Vec<_> =
            expression.reads.iter().map(|read| self.digest(read, scope, 1, record)).collect();
        let mut value = mix(expression.salt, &reads);
        if let Some(feedback) = &expression.feedback {
            let sets: Vec<_> =
                feedback.iter().map(|read| union(self.read(read, scope, 0, record))).collect();
            value = grow(value, &sets);
        }
        if let Some((condition, lazy)) = &expression.probe {
            let probe = self.digest(condition, scope, 0, record);
            if is_kept(&V(probe)) {
                self.read(lazy, scope, probe, record);
            }
        }
        if expression.is_risky {
            record.failure = value::risky(value.clone()).err();
        }
        if expression.is_noisy && is_kept(&value) {
            record.warnings.push(value.to_string());
        }
        value
    }

    fn digest(&mut self, read: &Read, scope: Scope, argument: u64, record: &mut Record) -> u64 {
        let values = self.read(read, scope, argument, record);
        if self.spec.is_unordered(read) { unordered(values) } else { digest(values) }
    }

    fn read(&mut self, read: &Read, scope: Scope, argument: u64, record: &mut Record) -> Vec<V> {
        let (place, attribute) = match *read {
            Read::Number => return self.get((scope.node, Slot::Number), record),
            Read::Argument => return vec![V(scope.argument)],
            Read::Index => {
                let element = &self.nodes[scope.element.expect("an index has an element")];
                return element.indices.last().map(|&index| V(index as u64)).into_iter().collect();
            }
            Read::Attribute { place, attribute, .. } => (place, attribute),
        };
        if let Place::Occurrence(occurrence) = place
            && self.spec.attributes[attribute].kind.is_chain()
        {
            return vec![self.read_chain(occurrence, attribute, scope, record)];
        }
        let nodes = self.nodes_at(place, scope).into_iter();
        nodes.flat_map(|node| self.get(self.result(node, attribute, argument), record)).collect()
    }

    fn read_chain(
        &mut self,
        occurrence: usize,
        attribute: usize,
        scope: Scope,
        record: &mut Record,
    ) -> V {
        let production = self.production(scope.node);
        if occurrence == 0 {
            return self.one((scope.node, Slot::Input(attribute)), record);
        }
        if self.shared_lists(occurrence, scope) == production.occurrences[occurrence].lists.len() {
            let child = self.nodes_at(Place::Occurrence(occurrence), scope)[0];
            return self.one(self.result(child, attribute, 0), record);
        }
        // From outside, a list has one output.
        let stages = production.stages(self.spec.attributes[attribute].kind);
        let stage = stages.iter().position(|stage| stage.contains(&occurrence));
        let links = self.links(scope.node, attribute);
        let links = links[..=stage.expect("it is no original")].concat();
        self.chain_after(scope.node, attribute, &links, record)
    }

    /// How many of the lists around an occurrence are also around the scope's element.
    fn shared_lists(&self, occurrence: usize, scope: Scope) -> usize {
        let Some(element) = scope.element else { return 0 };
        let occurrences = &self.production(scope.node).occurrences;
        let around = &occurrences[self.nodes[element].occurrence].lists;
        occurrences[occurrence].lists.iter().zip(around).take_while(|(a, b)| a == b).count()
    }

    /// The nodes that a name stands for. In code for an element, its group is that one element.
    fn nodes_at(&self, place: Place, scope: Scope) -> Vec<usize> {
        match place {
            Place::Root => vec![ROOT],
            Place::Occurrence(0) => vec![scope.node],
            Place::Occurrence(occurrence) => {
                let mut nodes = self.children(scope.node, &[occurrence]);
                if let Some(element) = scope.element {
                    let shared = self.shared_lists(occurrence, scope);
                    let indices = &self.nodes[element].indices[..shared];
                    nodes.retain(|&node| self.nodes[node].indices.starts_with(indices));
                }
                nodes
            }
        }
    }
}
