//! The errors of on-demand evaluation. The instances that they name are noted on the way out, so
//! that an evaluation without errors pays nothing for them.

use super::{Engine, Key, Limits, Trail};
use crate::schema::Role;
use crate::tree::built::Built;
use crate::tree::forest::Forest;
use crate::tree::record::{Nodes, PARENT};

/// The most instances of a cycle that are named.
const MAX_NAMED: usize = 12;
/// The most instances that are named as waiting for one that passed a limit.
const MAX_WAITING: usize = 3;

impl Engine {
    fn begin<T>(&self, key: Key, problem: Option<(String, String)>) -> Option<T> {
        // Which instance is blamed depends on the order in which they were asked for.
        self.graph.borrow_mut().is_lost = true;
        let new = || Trail { key, problem, waiting: vec![], is_complete: false };
        self.trail.borrow_mut().get_or_insert_with(new);
        None
    }

    /// An instance that is being computed was asked for again.
    #[cold]
    pub(super) fn cycle<T>(&self, key: Key) -> Option<T> {
        self.begin(key, None)
    }

    #[cold]
    pub(super) fn exceed<T>(&self, key: Key, problem: String, limit: &str) -> Option<T> {
        let help = format!("if that is meant, raise `#[grammar(limits({limit} = ...))]`");
        self.excesses.update(|count| count + 1);
        self.begin(key, Some((problem, help)))
    }

    /// A collection was read in order to find out who adds to it.
    #[cold]
    pub(super) fn survey_cycle<T>(&self, key: Key) -> Option<T> {
        let problem = "is read to decide what is added to the same collection".into();
        self.begin(key, Some((problem, "if that is meant, declare it `circular`".into())))
    }

    /// There is no stack left for an instance.
    #[cold]
    pub(super) fn too_deep<T>(&self, key: Key) -> Option<T> {
        let problem = "is nested too deeply for the stack of this platform".into();
        self.begin(key, Some((problem, "use a shorter list, or less nesting".into())))
    }

    /// No rule defines an instance, as is so in an original that its production does not read.
    #[cold]
    pub fn undefined<T>(&self, attribute: u32, node: u32) -> Option<T> {
        let problem = "has no equation, since only a copy of this node is attributed".into();
        self.begin(Key { attribute, node, index: 0 }, Some((problem, "read the copy".into())))
    }

    /// An instance fails because one that it needs did.
    #[cold]
    pub(super) fn propagate_failure<T>(&self, key: Key) -> Option<T> {
        if let Some(trail) = self.trail.borrow_mut().as_mut().filter(|trail| !trail.is_complete) {
            let is_own = (key.attribute, key.node) == (trail.key.attribute, trail.key.node);
            match trail.problem {
                None if key == trail.key => trail.is_complete = true,
                Some(_) if is_own || trail.waiting.len() == MAX_WAITING => {}
                _ => trail.waiting.push(key),
            }
        }
        None
    }

    /// Attaches a computed child at occurrence `at`, and gives its id.
    pub fn attach<'src, M>(
        &self,
        tree: &Forest<'src>,
        (local, node, at): (u32, u32, usize),
        child: Built<'src, M>,
    ) -> Option<usize> {
        let limit = self.plan.limits.nesting;
        if tree.generation(node) >= limit {
            let problem = format!("would nest computed children more than {limit} deep");
            return self.exceed(Key { attribute: local, node, index: 0 }, problem, "nesting");
        }
        self.check_growth(tree, node)?;
        Some(tree.attach(node, at, child.__part()) as usize)
    }

    /// Fails if there are too many computed nodes, and blames the child that `node` is in.
    pub(super) fn check_growth(&self, tree: &Forest, mut node: u32) -> Option<()> {
        let Limits { nodes, growth, .. } = self.plan.limits;
        let limit = nodes.max(growth.saturating_mul(tree.own_nodes));
        if !tree.is_larger_than(limit) {
            return Some(());
        }
        while node as usize >= tree.records().words.len() {
            node = tree.word(node, PARENT);
        }
        let problem = format!("has computed children that make more than {limit} nodes in all");
        self.exceed(Key { attribute: u32::MAX, node, index: 0 }, problem, "nodes")
    }

    /// Turns the trail, if there is one, into the evaluation's failure.
    pub(super) fn explain(&self, tree: &dyn Nodes) {
        let Some(Trail { key, problem, mut waiting, .. }) = self.trail.take() else { return };
        let schema = tree.records().schema;
        let name = |key: &Key| {
            let span = tree.span(key.node);
            let place = tree.position(span);
            let file = match tree.file(span) {
                "" => String::new(),
                name => format!("{name}:"),
            };
            let symbol =
                schema.symbols[schema.productions[usize::from(tree.tag(key.node))].lhs].name;
            let attribute = schema.attributes.get(key.attribute as usize);
            let attribute = attribute.map(|known| format!(".{}", known.name)).unwrap_or_default();
            format!("{symbol}{attribute} at {file}{}:{}", place.line, place.column)
        };
        let is_shown = |key: &Key| {
            !matches!(schema.attributes[key.attribute as usize].role, Role::Hidden { .. })
        };
        waiting.retain(is_shown);
        let message = match problem {
            Some((problem, help)) => {
                let waiting: String =
                    waiting.iter().map(|key| format!(", for {}", name(key))).collect();
                format!("{} {problem}{waiting}; {help}", name(&key))
            }
            None => {
                waiting.extend(Some(key).filter(is_shown));
                let mut names: Vec<String> =
                    waiting.iter().rev().take(MAX_NAMED).map(name).collect();
                if waiting.len() > MAX_NAMED {
                    names.push(format!("{} more", waiting.len() - MAX_NAMED));
                }
                let names = names.join(", which needs ");
                format!("a value depends on itself: {names}, which needs the first")
            }
        };
        self.findings.fail_in(Some((key.attribute, key.node)), tree.span(key.node), message.into());
    }
}
