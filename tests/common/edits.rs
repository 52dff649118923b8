//! Random edits to a workspace, each checked against a fresh analysis of the same texts.

use std::collections::BTreeMap;

use attrgram::__private::AnyWorkspace;
use attrgram::__private::internals::{read_values, store};
use attrgram::__private::schema::Role;
use attrgram::{Node, View};
use fastrand::Rng;

const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
/// A text that grows past this starts again from a sample.
const MAX_BYTES: usize = 1500;

pub struct Editing<'a> {
    pub new_workspace: &'a dyn Fn() -> Box<dyn AnyWorkspace>,
    /// Right texts, to start from and to paste from.
    pub samples: &'a [String],
    /// Whether the attribute with a name is `lazy`.
    pub is_lazy: &'a dyn Fn(&str) -> bool,
}

/// What a tree has, in pre-order.
#[derive(Default)]
struct Snapshot {
    nodes: Vec<String>,
    /// By the node's number, the attribute and the arguments: the value, and whether it exists only
    /// where it is read.
    values: BTreeMap<(usize, usize, String), (String, bool)>,
}

impl Editing<'_> {
    /// Gives how many of the edits ran fewer equations than a fresh analysis.
    pub fn check(&self, seed: u64, edits: usize) -> usize {
        let mut rng = Rng::with_seed(seed);
        self.follow(std::iter::repeat_with(|| rng.u64(..)).take(edits))
    }

    /// The same, with a seed for each edit.
    pub fn follow(&self, seeds: impl Iterator<Item = u64>) -> usize {
        let mut workspace = (self.new_workspace)();
        let names = if workspace.has_files() { &NAMES[..] } else { &NAMES[..1] };
        let mut texts = BTreeMap::new();
        let mut right = BTreeMap::new();
        let mut cheaper = 0;
        let mut ran_before = 0;
        for (round, seed) in seeds.enumerate() {
            let rng = &mut Rng::with_seed(seed);
            let before = texts.clone();
            for _ in 0..1 + usize::from(rng.u8(..6) == 0) {
                let name = *rng.choice(names).unwrap();
                match self.edited(texts.get(name), right.get(name), rng) {
                    None if names.len() > 1 => drop(texts.remove(name)),
                    text => drop(texts.insert(name, text.unwrap_or_default())),
                }
                match texts.get(name) {
                    Some(text) => workspace.set(name, text),
                    None => workspace.remove(name),
                }
            }
            let case = format!("edit {round}, from\n{before:#?}\nto\n{texts:#?}");
            let ran = workspace.equations_run();
            let mut fresh = (self.new_workspace)();
            fresh.explain();
            texts.iter().for_each(|(name, text)| fresh.set(name, text));
            self.compare(&*workspace, &*fresh, &case);
            cheaper +=
                usize::from(ran - std::mem::replace(&mut ran_before, ran) < fresh.equations_run());
            let diagnostics = fresh.diagnostics();
            let is_right = |name: &str| {
                !diagnostics
                    .iter()
                    .any(|own| own.file == name && own.code.as_deref() == Some("syntax"))
            };
            right.extend(texts.clone().into_iter().filter(|(name, _)| is_right(name)));
        }
        cheaper
    }

    /// The next text of a file, or `None` to remove it. `right` is its last without syntax errors.
    fn edited(
        &self,
        text: Option<&String>,
        right: Option<&String>,
        rng: &mut Rng,
    ) -> Option<String> {
        let sample = rng.choice(self.samples).unwrap();
        let Some(text) = text.filter(|text| text.len() < MAX_BYTES) else {
            return Some(sample.clone());
        };
        let by_words = rng.bool();
        let [own, other] = [text, sample].map(|text| pieces(text, by_words));
        let start = rng.usize(..=own.len());
        let length = |rng: &mut Rng| if rng.bool() { 1 } else { rng.usize(..8) };
        let end = (start + length(rng)).min(own.len());
        let source = if rng.bool() { &own } else { &other };
        let from = rng.usize(..=source.len());
        let pasted = source[from..(from + length(rng)).min(source.len())].concat();
        let (before, after) = (own[..start].concat(), own[end..].concat());
        let is_alike = |piece: &&&str| own.get(start).is_some_and(|old| class(old) == class(piece));
        let alike = Vec::from_iter(source.iter().filter(is_alike));
        Some(match rng.u8(..40) {
            0 => return None,
            1 => sample.clone(),
            2..12 if right != Some(text) => right.unwrap_or(sample).clone(),
            2..12 | 36.. if !alike.is_empty() => {
                before + rng.choice(alike).unwrap() + &own[start + 1..].concat()
            }
            12..18 => before + &after,
            18..22 => before + &pasted + &after,
            22..25 => {
                before
                    + rng.choice([" ", "\n", "\r\n", "é", "x", "1"]).unwrap()
                    + &own[start..].concat()
            }
            _ => before + &pasted + &own[start..].concat(),
        })
    }

    fn compare(&self, edited: &dyn AnyWorkspace, fresh: &dyn AnyWorkspace, case: &str) {
        assert_eq!(edited.diagnostics(), fresh.diagnostics(), "{case}");
        let [edited, fresh] = [edited, fresh].map(|workspace| {
            let mut snapshot = Snapshot::default();
            workspace.view(NAMES[0], &mut |view| snapshot = self.snapshot(&view));
            snapshot
        });
        assert_eq!(edited.nodes, fresh.nodes, "{case}");
        for (key, (_, is_optional)) in edited.values.iter().chain(&fresh.values) {
            let [edited_value, fresh_value] = [&edited, &fresh].map(|own| own.values.get(key));
            if !is_optional || (edited_value.is_some() && fresh_value.is_some()) {
                assert_eq!(edited_value, fresh_value, "{key:?} of {}, {case}", fresh.nodes[key.0]);
            }
        }
    }

    fn snapshot(&self, view: &View) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let schema = store(view).records().schema;
        // An original has only the values and the computed children that something has read.
        let nodes =
            view.root().descendants().filter(|own| !own.is_original() || !own.is_computed());
        for (number, node) in nodes.enumerate() {
            let text = node.is_token().then(|| node.text());
            snapshot.nodes.push(format!(
                "{} {} {text:?} {}",
                node.file(),
                node.symbol(),
                node.is_missing()
            ));
            let own = schema.symbols[node.__symbol()].attributes.iter();
            let locals =
                schema.productions.iter().filter(|own| Some(own.text) == Node::production(&node));
            for &id in own.chain(locals.take(1).flat_map(|own| own.locals)) {
                let attribute = &schema.attributes[id];
                if matches!(attribute.role, Role::Check | Role::Child) {
                    continue;
                }
                read_values(view, id, node.__id(), &mut |arguments, value| {
                    let is_optional = node.is_original()
                        || !arguments.is_empty()
                        || (self.is_lazy)(attribute.name);
                    let arguments =
                        Vec::from_iter(arguments.iter().map(ToString::to_string)).join(", ");
                    let value = format!("{} = {value}", attribute.name);
                    snapshot.values.insert((number, id, arguments), (value, is_optional));
                });
            }
        }
        snapshot
    }
}

/// Words and single signs, or else whole statements.
fn pieces(text: &str, by_words: bool) -> Vec<&str> {
    let is_boundary = |&(a, b): &(char, char)| match by_words {
        true => !(a.is_alphanumeric() && b.is_alphanumeric()),
        false => a == ';' || a == '\n' || a == ')',
    };
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let ends = pairs.filter(|&(a, (_, b))| is_boundary(&(a, b))).map(|(_, (end, _))| end);
    let mut start = 0;
    ends.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

/// Pieces of one class can often stand for each other.
fn class(piece: &str) -> [bool; 3] {
    [char::is_numeric, char::is_uppercase, char::is_lowercase].map(|is| piece.starts_with(is))
}
