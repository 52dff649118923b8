//! What an editor asks of a tree: where `%declares`, `%refers`, `%hover` and `%complete` stand, and
//! what they say. A statement runs only when it is asked for, and nothing of it is kept.

mod fact;

pub use attrgram_format::editor::{KINDS, Statement, Verb};
pub use fact::Fact;

use crate::diagnostics::{SourceFile, Sources};
use crate::tree::record::{NONE, OWNER, PARENT};
use crate::{Node, Span, View};

/// Runs the statement with this index at a record.
type Run<'a> = &'a dyn Fn(usize, u32) -> Option<Fact>;

/// One tree of a workspace, with the spec's statements.
pub struct Editor<'a, 'src> {
    view: View<'a, 'src>,
    statements: &'static [Statement],
    run: Run<'a>,
}

/// One statement at one node.
#[derive(Clone, Copy)]
pub struct Site<'a, 'src> {
    /// Its occurrence `X`.
    pub place: Node<'a, 'src>,
    /// The node that has the statement, or inside `for` the same as `place`.
    pub extent: Node<'a, 'src>,
    statement: usize,
    record: u32,
}

impl<'a, 'src> Editor<'a, 'src> {
    pub(crate) fn new(
        view: View<'a, 'src>,
        statements: &'static [Statement],
        run: Run<'a>,
    ) -> Self {
        Editor { view, statements, run }
    }

    pub fn view(&self) -> &View<'a, 'src> {
        &self.view
    }

    pub fn sources(&self) -> &'a Sources<'src> {
        &self.view.values().records().sources
    }

    /// Whether the spec has any such statement.
    pub fn has(&self, verb: Verb) -> bool {
        self.statements.iter().any(|statement| statement.verb == verb)
    }

    /// The node of one file: the root, or with `files` one of its children.
    pub fn top(&self, file: &SourceFile, has_files: bool) -> Option<Node<'a, 'src>> {
        let root = self.view.root();
        match has_files {
            true => root.children().find(|node| !node.is_computed() && node.file() == file.name),
            false => Some(root),
        }
    }

    /// The statements whose `X` lies in a range or touches it, in source order. One place may come
    /// several times, from several statements or copies.
    pub fn sites(&self, verb: Verb, range: Span) -> Vec<Site<'a, 'src>> {
        let touches =
            |node: &Node| node.span().start <= range.end && range.start <= node.span().end;
        // A list's span may cross files, and a computed node's may be anywhere.
        let may_hold = |node: &Node| node.kind().is_group() || node.is_computed() || touches(node);
        let mut sites = Vec::new();
        let mut pending = Vec::from_iter(self.has(verb).then(|| self.view.root()));
        while let Some(node) = pending.pop() {
            sites.extend(self.at(verb, node).filter(|site| touches(&site.place)));
            pending.extend(below(node).filter(|child| !child.is_original() && may_hold(child)));
        }
        sites.sort_by_key(|site| (site.place.span(), site.statement));
        sites
    }

    /// The `%declares` that a reference to a node can mean: those in its own body, and those in its
    /// parent's that have it as their `X`.
    pub fn declarations(&self, target: Node<'a, 'src>) -> Vec<Site<'a, 'src>> {
        let mut sites = Vec::new();
        let mut pending = vec![target];
        while let Some(node) = pending.pop() {
            sites.extend(self.at(Verb::Declares, node));
            pending.extend(below(node).filter(|child| self.group_declares(child.__symbol())));
        }
        let holder = self.view.values().word(target.__id(), PARENT);
        if holder != NONE {
            let of_holder = self.at(Verb::Declares, self.node(holder));
            sites.extend(of_holder.filter(|site| site.place == target));
        }
        sites.sort_by_key(|site| (site.place.span(), site.statement));
        sites
    }

    /// Runs a statement. `None` if it fails, or reads something that failed.
    pub fn fact(&self, site: &Site) -> Option<Fact> {
        let mut fact = (self.run)(site.statement, site.record)?;
        if let Fact::Targets(targets) = &mut fact {
            *targets = targets.iter().filter_map(|&own| self.view.values().referent(own)).collect();
        }
        Some(fact)
    }

    /// The node that a [`Fact::Targets`] names.
    pub fn node(&self, record: u32) -> Node<'a, 'src> {
        let nodes = self.view.values();
        let schema = nodes.records().schema;
        Node::__new(nodes, schema.productions[usize::from(nodes.tag(record))].lhs, record)
    }

    /// The name and the value of each attribute of a node, as the text view has them.
    pub fn values(&self, node: Node) -> Vec<(String, String)> {
        self.view.named_values(node)
    }

    /// Whether a symbol is a group with a `%declares` in it or in an inner group. Walking every list
    /// would make each reference to a class cost as much as the class is long.
    fn group_declares(&self, symbol: usize) -> bool {
        let schema = self.view.values().records().schema;
        let group = &schema.symbols[symbol];
        if !group.kind.is_group() {
            return false;
        }
        let element = group.productions[1];
        let is_own = |own: &Statement| own.verb == Verb::Declares && own.production == element;
        let members = &schema.productions[element].children[group.kind.before_members()..];
        self.statements.iter().any(is_own)
            || members.iter().any(|member| self.group_declares(member.symbol))
    }

    /// The statements that run at one record.
    fn at(&self, verb: Verb, node: Node<'a, 'src>) -> impl Iterator<Item = Site<'a, 'src>> {
        let production = self.view.values().production(node.__symbol(), node.__id());
        let all = self.statements.iter().enumerate();
        let own = all.filter(move |(_, own)| own.verb == verb && own.production == production);
        own.filter_map(move |(statement, own)| {
            let mut owner = node;
            for _ in 0..own.levels {
                owner = self.node(self.view.values().word(owner.__id(), OWNER));
            }
            let place = if own.at == 0 { owner } else { owner.occurrence(own.at)? };
            let counts = is_written(place) || (verb == Verb::Complete && place.is_missing());
            let extent = if node.kind().is_group() { place } else { node };
            counts.then_some(Site { place, extent, statement, record: node.__id() })
        })
    }
}

/// The nonterminals and groups right below a node.
fn below<'a, 'src>(node: Node<'a, 'src>) -> impl Iterator<Item = Node<'a, 'src>> {
    let symbols = node.schema().symbols;
    let children = node.record_production().children.iter().enumerate();
    let inner = children.filter(|(_, child)| !symbols[child.symbol].kind.is_token());
    inner.filter_map(move |(index, _)| node.occurrence(index + 1))
}

/// Whether a node stands in the text, and is not only a repair's or an equation's work.
pub fn is_written(node: Node) -> bool {
    if node.is_token() {
        node.is_cut_from_input()
    } else if node.is_computed() {
        node.descendants().any(|token| token.is_cut_from_input())
    } else {
        !node.span().is_empty()
    }
}
