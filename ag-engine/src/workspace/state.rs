//! The trees and values of a workspace.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Spec;
use super::evaluated::{Evaluated, File, Setting};
use super::parsing::parse_all;
use crate::tree::Texts;

/// All that borrows a workspace's texts.
pub struct State<'src, S: Spec> {
    /// The end of the list that keeps every text that this has seen.
    texts: &'src Texts,
    /// The length of them all.
    held_bytes: usize,
    /// The text of each file.
    files: BTreeMap<&'src str, &'src str>,
    /// By the name of their file. With `files` there is one, without a name.
    trees: BTreeMap<&'src str, Evaluated<'src, S>>,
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

    /// Takes in each file's new text, or that it has none, and analyses what that changes. Gives the
    /// number of equations that ran.
    pub(super) fn update<'a>(
        &mut self,
        changes: impl Iterator<Item = (&'a str, Option<&'a Arc<str>>)>,
        setting: &Setting<S>,
    ) -> u64 {
        let mut changed = Vec::new();
        let mut removed = Vec::new();
        for (name, text) in changes {
            let known = self.files.remove_entry(name).map(|(name, _)| name);
            match text {
                Some(text) => {
                    let name = known.unwrap_or_else(|| self.keep(name.into()));
                    changed.push((name, self.keep(text.clone())));
                }
                None => removed.extend(known),
            }
        }
        self.files.extend(changed.iter().copied());
        let mut equations = 0;
        match setting.is_joined {
            true => self.update_joined(&changed, &removed, setting, &mut equations),
            false => self.update_each(&changed, &removed, setting, &mut equations),
        }
        self.catch_up();
        equations
    }

    fn update_each(
        &mut self,
        changed: &[File<'src>],
        removed: &[&'src str],
        setting: &Setting<S>,
        equations: &mut u64,
    ) {
        removed.iter().for_each(|name| drop(self.trees.remove(name)));
        for (&file, parsed) in changed.iter().zip(parse_all(S::parser(), S::parse, changed)) {
            let (name, _) = file;
            let known = self.trees.get_mut(name);
            if known.and_then(|own| own.follow(&[(name, Some(&parsed))], equations)).is_none() {
                // The old values go first, so that there are never two sets.
                self.trees.remove(name);
                let new = Evaluated::new(&[file], vec![parsed], self.texts, setting, equations);
                self.trees.insert(name, new);
                self.catch_up();
            }
        }
    }

    fn update_joined(
        &mut self,
        changed: &[File<'src>],
        removed: &[&'src str],
        setting: &Setting<S>,
        equations: &mut u64,
    ) {
        let mut parsed = BTreeMap::from_iter(changed.iter().map(|&(name, _)| name).zip(parse_all(
            S::parser(),
            S::parse,
            changed,
        )));
        let mut edits = Vec::from_iter(removed.iter().map(|&name| (name, None)));
        edits.extend(parsed.iter().map(|(&name, own)| (name, Some(own))));
        let is_small = edits.len() <= 1 + self.files.len() / 2;
        let known = self.trees.get_mut("").filter(|_| is_small);
        if known.and_then(|own| own.follow(&edits, equations)).is_some() {
            return;
        }
        self.trees.clear();
        let files = Vec::from_iter(self.files.iter().map(|(&name, &text)| (name, text)));
        let others =
            Vec::from_iter(files.iter().copied().filter(|(name, _)| !parsed.contains_key(name)));
        let names = others.iter().map(|&(name, _)| name);
        parsed.extend(names.zip(parse_all(S::parser(), S::parse, &others)));
        let parsed = parsed.into_values().collect();
        self.trees.insert("", Evaluated::new(&files, parsed, self.texts, setting, equations));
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
}
