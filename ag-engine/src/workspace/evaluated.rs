//! One tree with its values, and how it follows an edit.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use super::Spec;
use super::parsing::{Parsed, parse_all};
use crate::evaluate::{Findings, update};
use crate::parse::MAX_INPUT;
use crate::tree::Texts;
use crate::tree::edit::{Changes, TreeEditor};
use crate::tree::join::Joiner;
use crate::tree::record::Nodes;
use crate::{Diagnostic, Error, Span, Tree};

/// The name and the text of a file.
pub(super) type File<'src> = (&'src str, &'src str);

/// How a workspace analyses its files.
pub(super) struct Setting<'a, S: Spec> {
    pub input: &'a S::Input,
    /// Whether all the files make one tree.
    pub is_joined: bool,
    /// Whether its evaluations note how each value came about, and not what an edit needs.
    pub explains: bool,
}

pub(super) struct Evaluated<'src, S: Spec> {
    pub store: S::Store<'src>,
    /// Of syntax and of meaning, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Those of the files that have any.
    syntax_errors: BTreeMap<&'src str, Vec<Diagnostic>>,
    /// `None` if edits are not followed. The store then has all that views need.
    editor: Option<TreeEditor<'src>>,
    /// Where computed tokens are kept.
    texts: &'src Texts,
    /// The same files with such a store, made for the first view.
    explained: OnceCell<Box<Evaluated<'src, S>>>,
}

impl<'src, S: Spec> Evaluated<'src, S> {
    /// Evaluates files, and counts the equations that run. Computed tokens are kept in `texts`.
    pub fn new(
        files: &[File<'src>],
        parsed: Vec<Parsed<'src>>,
        texts: &'src Texts,
        setting: &Setting<S>,
        equations: &mut u64,
    ) -> Self {
        let is_followed = S::IS_TRACKED && !setting.explains;
        let mut syntax_errors = BTreeMap::new();
        let mut trees = Vec::with_capacity(parsed.len());
        for (&(name, _), Parsed { tree, errors }) in files.iter().zip(parsed) {
            syntax_errors.extend((!errors.is_empty()).then_some((name, errors)));
            trees.push(tree);
        }
        let mut is_whole = true;
        let mut tree = match trees.pop_if(|_| !setting.is_joined) {
            Some(only) => only,
            None => join::<S>(files, trees, is_followed, &mut |name, error| {
                syntax_errors.entry(name).or_default().push(error);
                is_whole = false;
            }),
        };
        let editor = (is_followed && is_whole)
            .then(|| TreeEditor::new(&mut tree, setting.is_joined))
            .flatten();
        let tree = tree.keeping_texts_in(texts);
        let (store, findings, count) = S::evaluate(&tree, setting.input, editor.is_none());
        *equations += count;
        let (diagnostics, explained) = (Vec::new(), OnceCell::new());
        let mut evaluated =
            Evaluated { store, diagnostics, syntax_errors, editor, texts, explained };
        evaluated.report(findings);
        evaluated
    }

    /// Takes in the new tree of each changed file, or that it is removed. `None` if it cannot, and
    /// must be replaced.
    pub fn follow(
        &mut self,
        edits: &[(&'src str, Option<&Parsed<'src>>)],
        equations: &mut u64,
    ) -> Option<()> {
        self.explained.take();
        let editor = self.editor.as_mut()?;
        let evaluator = S::tracked(&mut self.store).filter(|own| own.engine().can_update())?;
        let mut changes = Changes::default();
        let texts = edits.iter().filter_map(|(_, parsed)| Some((*parsed)?.tree.text()));
        evaluator.forest_mut().edit(texts, |records| {
            for &(name, parsed) in edits {
                editor.set(records, name, parsed.map(|own| &own.tree), &mut changes)?;
            }
            changes.spread(records);
            Some(())
        })?;
        // A value's own `==` or `drop` may panic.
        let updated = panic::catch_unwind(AssertUnwindSafe(|| update(evaluator, &changes)));
        *equations += evaluator.engine().take_equation_count();
        updated.ok()??;
        let findings = evaluator.engine().tracked_findings(evaluator);
        for &(name, parsed) in edits {
            match parsed.filter(|own| !own.errors.is_empty()) {
                Some(parsed) => self.syntax_errors.insert(name, parsed.errors.clone()),
                None => self.syntax_errors.remove(name),
            };
        }
        self.report(findings);
        Some(())
    }

    /// The same files, with a store that has all that views need.
    pub fn explained(&self, setting: &Setting<S>) -> &Self {
        if self.editor.is_none() {
            return self;
        }
        self.explained.get_or_init(|| {
            let sources = &self.store.records().sources;
            let mut files = Vec::from_iter(sources.files().map(|file| (file.name, file.text)));
            files.truncate(self.editor.as_ref().map_or(0, TreeEditor::files));
            let parsed = parse_all(S::parser(), S::parse, &files);
            let setting = Setting { explains: true, ..*setting };
            Box::new(Evaluated::new(&files, parsed, self.texts, &setting, &mut 0))
        })
    }

    fn report(&mut self, findings: Findings) {
        self.diagnostics = self.syntax_errors.values().flatten().cloned().collect();
        self.diagnostics.extend(findings.diagnostics(&self.store));
        self.diagnostics.sort_by(|a, b| (&a.file, a.span).cmp(&(&b.file, b.span)));
        // An equation may fail in two runs, and two copies of a subtree report the same.
        self.diagnostics.dedup();
    }
}

/// With `leaves_room`, the files lie apart, so that each can grow and others can come between.
fn join<'src, S: Spec>(
    files: &[File<'src>],
    trees: Vec<Tree<'src>>,
    leaves_room: bool,
    refuse: &mut dyn FnMut(&'src str, Diagnostic),
) -> Tree<'src> {
    let bytes: usize = files.iter().map(|(_, text)| text.len() + 1).sum();
    let room = if leaves_room { MAX_INPUT.saturating_sub(bytes) / (files.len() + 1) } else { 0 };
    let mut joiner = Joiner::new(S::parser().schema(), room);
    for (&(name, _), tree) in files.iter().zip(trees) {
        if joiner.add(&tree).is_none() {
            let message = "this file is left out: together the files are too large";
            let error = Error::from_messages("", [(Span::default(), message)]);
            refuse(name, Diagnostic { file: name.into(), ..error.diagnostics()[0].clone() });
        }
    }
    joiner.finish()
}

// A derive would ask these of `S` too.
impl<S: Spec> Clone for Setting<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Spec> Copy for Setting<'_, S> {}
