//! The trees and values of a workspace.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Spec;
use super::parsing::{Parsed, parse_all};
use crate::tree::Texts;
use crate::tree::join::Joiner;
use crate::{Diagnostic, Error, Span, Tree};

/// All that borrows a workspace's texts.
pub struct State<'src, S: Spec> {
    /// The end of the list that keeps every text that this has seen.
    texts: &'src Texts,
    /// The length of them all.
    held_bytes: usize,
    /// With `files`: each on its own, so that only a changed one is parsed again.
    files: BTreeMap<&'src str, Parsed<'src>>,
    /// By the name of their file. With `files` there is one, without a name.
    trees: BTreeMap<&'src str, Evaluated<'src, S>>,
}

/// A tree with its values.
pub(super) struct Evaluated<'src, S: Spec> {
    pub store: S::Store<'src>,
    /// Of syntax and of meaning, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'src, S: Spec> State<'src, S> {
    /// One without files, which will keep their texts in `texts`.
    pub fn new(texts: &'src Texts) -> Self {
        State { texts, held_bytes: 0, files: BTreeMap::new(), trees: BTreeMap::new() }
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.held_bytes
    }

    pub(super) fn trees(&self) -> &BTreeMap<&'src str, Evaluated<'src, S>> {
        &self.trees
    }

    /// Takes in each file's new text, or that it has none, and analyses what that changes.
    pub(super) fn update<'a>(
        &mut self,
        changes: impl Iterator<Item = (&'a str, Option<&'a Arc<str>>)>,
        is_one_tree: bool,
        input: &S::Input,
    ) {
        let mut changed = Vec::new();
        for (name, text) in changes {
            self.files.remove(name);
            self.trees.remove(name);
            if let Some(text) = text {
                changed.push((self.keep(name.into()), self.keep(text.clone())));
            }
        }
        let parsed = parse_all(S::parser(), S::parse, &changed);
        let names = changed.iter().map(|&(name, _)| name);
        if is_one_tree {
            // The old values go first, so that there are never two sets.
            self.trees.clear();
            self.files.extend(names.zip(parsed));
            let whole = self.join();
            let evaluated = self.evaluate(whole, input);
            self.trees.insert("", evaluated);
        } else {
            for (name, file) in names.zip(parsed) {
                let evaluated = self.evaluate(file, input);
                self.trees.insert(name, evaluated);
            }
        }
    }

    fn keep(&mut self, text: Arc<str>) -> &'src str {
        let (kept, _) = self.texts.keep(text);
        self.catch_up();
        kept
    }

    /// Counts the texts that were added, as an evaluation adds those of its computed tokens.
    fn catch_up(&mut self) {
        while let Some((text, later)) = self.texts.next() {
            self.held_bytes += text.len() + size_of::<Texts>();
            self.texts = later;
        }
    }

    fn join(&self) -> Parsed<'src> {
        let mut joiner = Joiner::new(S::parser().schema());
        let mut errors = Vec::new();
        for (&name, file) in &self.files {
            errors.extend_from_slice(&file.errors);
            if joiner.add(&file.tree).is_none() {
                let message = "this file is left out: together the files are too large";
                let error = Error::from_messages("", [(Span::default(), message)]);
                let named = |error: &Diagnostic| Diagnostic { file: name.into(), ..error.clone() };
                errors.extend(error.diagnostics().iter().map(named));
            }
        }
        Parsed { tree: joiner.finish(), errors }
    }

    fn evaluate(&mut self, parsed: Parsed<'src>, input: &S::Input) -> Evaluated<'src, S> {
        let tree: Tree = parsed.tree.keeping_texts_in(self.texts);
        let (store, findings) = S::evaluate(&tree, input);
        self.catch_up();
        let mut diagnostics = parsed.errors;
        diagnostics.extend(findings.diagnostics(&store));
        diagnostics.sort_by(|a, b| (&a.file, a.span).cmp(&(&b.file, b.span)));
        // An equation may fail in two runs, and two copies of a subtree report the same.
        diagnostics.dedup();
        Evaluated { store, diagnostics }
    }
}
