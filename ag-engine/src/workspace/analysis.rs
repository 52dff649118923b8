//! What a workspace shows of its trees.

use super::evaluated::{Evaluated, Setting};
use super::{Spec, State};
use crate::check_sample::check_files;
use crate::editor::Editor;
use crate::tree::NodeType;
use crate::tree::record::Nodes;
use crate::{Diagnostic, Error, Node, Ref, Trivia, View};

/// The trees of a [`Workspace`](super::Workspace) in which each file is on its own.
pub struct Analyses<'a, 'src, S: Spec>(&'a State<'src, S>, Setting<'a, S>);

impl<'a, 'src, S: Spec> Analyses<'a, 'src, S> {
    pub(super) fn new(state: &'a State<'src, S>, setting: Setting<'a, S>) -> Self {
        Analyses(state, setting)
    }

    /// The tree of one file.
    pub fn file(&self, name: &str) -> Option<Analysis<'a, 'src, S>> {
        self.0.trees().get(name).map(|tree| Analysis(tree, self.1))
    }

    /// The tree of each file, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = Analysis<'a, 'src, S>> + use<'a, 'src, S> {
        let setting = self.1;
        self.0.trees().values().map(move |tree| Analysis(tree, setting))
    }
}

/// A tree in a [`Workspace`](super::Workspace), with the values that could be computed.
///
/// Each attribute of its typed nodes is an `Option`. It is `None` if its equation failed, or read
/// something that failed or that the text lacks.
pub struct Analysis<'a, 'src, S: Spec>(&'a Evaluated<'src, S>, Setting<'a, S>);

impl<'a, 'src, S: Spec> Analysis<'a, 'src, S> {
    /// The errors and warnings of syntax and of meaning, in source order.
    pub fn diagnostics(&self) -> &'a [Diagnostic] {
        &self.0.diagnostics
    }

    /// All the ways to show it, with their options.
    ///
    /// A view also tells how each value came about, which a workspace does not keep up to date. So the
    /// first after each change may evaluate the whole tree once more.
    pub fn view(&self) -> View<'a, 'src> {
        Analysis(self.0.explained(&self.1), self.1).values()
    }

    /// A view of the values that it has, which may not know how they came about.
    pub(super) fn values(&self) -> View<'a, 'src> {
        View::__new(&self.0.store, &self.0.diagnostics)
    }

    /// The root, with its attributes.
    pub fn root(&self) -> S::Node<'a, 'src, S::Root> {
        S::typed(&self.0.store, self.untyped_root())
    }

    /// The node that a reference names. The reference must come from this tree, as it is now.
    pub fn get<N: NodeType>(&self, reference: Ref<N>) -> S::Node<'a, 'src, Ref<N>> {
        let store = &self.0.store;
        let node = store.referent(reference.__id()).expect("the reference is from before an edit");
        S::typed(store, Node::__named(store, N::NAME, node))
    }

    /// A node with its attributes, if it is of this tree and of the symbol `N`, such as `node::E`.
    pub fn cast<N: NodeType>(&self, node: Node<'a, 'src>) -> Option<S::Node<'a, 'src, N>> {
        node.is_of(self.0.store.records(), N::NAME).then(|| S::typed(&self.0.store, node))
    }

    /// The nodes of the symbol `N`, in pre-order. Of a node that was copied into a computed child,
    /// they have only the copy.
    pub fn nodes<N: NodeType>(
        &self,
    ) -> impl Iterator<Item = S::Node<'a, 'src, N>> + use<'a, 'src, S, N> {
        let this = *self;
        let attributed = self.untyped_root().descendants().filter(|node| !node.is_original());
        attributed.filter_map(move |node| this.cast(node))
    }

    /// The token that has the byte at an offset of a file, or between two tokens the lowest node
    /// above both.
    pub fn node_at(&self, file: &str, offset: usize) -> Option<Node<'a, 'src>> {
        let file = self.0.store.records().sources.named(file)?;
        let offset = Some(offset).filter(|&offset| offset < file.text.len())?;
        self.untyped_root().__node_at(file.start + offset)
    }

    /// Shows it as an editor sees it.
    pub(super) fn edit(&self, reader: &mut dyn FnMut(&Editor)) {
        let run = |index, node| S::statement(&self.0.store, index, node);
        reader(&Editor::new(self.values(), S::STATEMENTS, &run));
    }

    /// The comments and blanks after the line of a file's last token. `None` if this tree lacks the file.
    pub fn end_trivia(&self, file: &str) -> Option<Vec<Trivia<'src>>> {
        let root = self.untyped_root();
        Some(root.end_trivia_of(root.sources().named(file)?))
    }

    /// Checks the `expect:` comments in its files. Gives their number, or every failure.
    pub fn check_samples(&self) -> Result<usize, Error> {
        check_files(&self.view())
    }

    fn untyped_root(&self) -> Node<'a, 'src> {
        let records = self.0.store.records();
        Node::__new(&self.0.store, records.schema.start, records.root)
    }
}

// A derive would ask these of `S` too.
impl<S: Spec> Clone for Analysis<'_, '_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Spec> Copy for Analysis<'_, '_, S> {}
