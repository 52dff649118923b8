//! Texts that may be broken, kept together with their trees and values.
//!
//! | module | has |
//! |---|---|
//! | `spec` | what generated code supplies, such as the evaluator that goes on after a failure |
//! | `state` | the trees and values, which borrow the texts |
//! | `evaluated` | one such tree, which follows an edit if it can |
//! | `parsing` | the repairing parse of each changed text, on all cores |
//! | `analysis` | what `read` shows |
//! | `erased` | the same workspace for a tool that does not know the spec's types |

mod analysis;
mod erased;
mod evaluated;
mod parsing;
mod spec;
mod state;

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::Diagnostic;
use crate::diagnostics::render_files;
pub use analysis::{Analyses, Analysis};
pub use erased::AnyWorkspace;
use evaluated::Setting;
pub use spec::{Holder, Spec};
pub use state::State;

/// The bytes of text that may be kept for each that is current. A tree and its values take more.
const HELD_PER_BYTE: usize = 32;
/// Those that may be kept besides.
const SLACK: usize = 1 << 16;

/// Named texts, each with a tree and its values, whatever is wrong with it.
///
/// `#[grammar(workspace)]` and `#[grammar(files)]` give a spec an alias of this type. With `files`
/// all the texts make one tree, and otherwise each has its own. Nothing is parsed or evaluated until
/// it is asked for, and after an edit only what that can have changed.
///
/// ```
/// #[attrgram::grammar(workspace)]
/// mod sum {
///     rules! {
///         token num = r"[0-9]+" { value: u8 = text.parse()? };
///         syn total: u32 on Sum;
///         Sum -> num ++ "+" { Sum.total = num.value.into_iter().map(u32::from).sum(); }
///     }
/// }
///
/// # fn main() {
/// let mut workspace = sum::Workspace::new();
/// workspace.set("good", "1 + 2");
/// workspace.set("bad", "300 + 400 +");
/// assert_eq!(workspace.diagnostics().len(), 3);
/// let total = |name| workspace.read(|all| all.file(name)?.root().total().copied());
/// assert_eq!((total("good"), total("bad")), (Some(3), None));
/// # }
/// ```
pub struct Workspace<S: Spec, const FILES: bool> {
    input: S::Input,
    texts: BTreeMap<String, Arc<str>>,
    /// The length of them all.
    bytes: usize,
    /// The files that were set or removed since the holder was brought up to date.
    stale: RefCell<BTreeSet<String>>,
    holder: RefCell<S::Holder>,
    explains: bool,
    equations: Cell<u64>,
}

impl<S: Spec<Input = ()>, const FILES: bool> Workspace<S, FILES> {
    /// A workspace without files.
    pub fn new() -> Self {
        Workspace::new_with(())
    }
}

impl<S: Spec<Input = ()>, const FILES: bool> Default for Workspace<S, FILES> {
    fn default() -> Self {
        Workspace::new()
    }
}

impl<S: Spec, const FILES: bool> Workspace<S, FILES> {
    /// A workspace without files, whose roots inherit the spec's `Input<'static>`.
    pub fn new_with(input: S::Input) -> Self {
        Workspace {
            input,
            texts: BTreeMap::new(),
            bytes: 0,
            stale: RefCell::default(),
            holder: RefCell::new(S::Holder::empty()),
            explains: false,
            equations: Cell::new(0),
        }
    }

    /// Adds a file, or replaces the text of the one with this name.
    pub fn set(&mut self, name: impl AsRef<str>, text: impl AsRef<str>) {
        let (name, text) = (name.as_ref(), text.as_ref());
        if self.text(name) == Some(text) {
            return;
        }
        self.remove(name);
        self.bytes += text.len();
        self.texts.insert(name.into(), text.into());
        self.stale.get_mut().insert(name.into());
    }

    /// Removes a file, and tells whether there was one of that name.
    pub fn remove(&mut self, name: impl AsRef<str>) -> bool {
        let Some((name, text)) = self.texts.remove_entry(name.as_ref()) else { return false };
        self.bytes -= text.len();
        self.stale.get_mut().insert(name);
        true
    }

    /// The text of a file.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts.get(name).map(|text| &**text)
    }

    /// The names of the files, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.texts.keys().map(String::as_str)
    }

    /// The errors and warnings of syntax and of meaning, by file and then in source order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.current().with(|state| {
            let analyses = Analyses::new(state, self.setting());
            analyses.iter().flat_map(|analysis| analysis.diagnostics()).cloned().collect()
        })
    }

    /// Draws the diagnostics against their files, without colour, as `Error::report` does.
    pub fn report(&self) -> String {
        render_files(&self.diagnostics(), &|name| self.text(name), false)
    }

    /// How many equations it has run in all, to analyse what has been set so far. Rules that only
    /// copy a value do not count.
    pub fn equations_run(&self) -> u64 {
        self.current();
        self.equations.get()
    }

    fn setting(&self) -> Setting<'_, S> {
        Setting { input: &self.input, is_joined: FILES, explains: self.explains }
    }

    /// The holder, with all that was set analysed.
    fn current(&self) -> Ref<'_, S::Holder> {
        let mut stale = self.stale.take();
        let held = self.holder.borrow().with(|state| state.held_bytes());
        // Values may point into any text that they have seen, so those go only all at once.
        if !stale.is_empty() && held.saturating_sub(SLACK) / HELD_PER_BYTE > self.bytes {
            self.holder.replace(S::Holder::empty());
            stale.extend(self.texts.keys().cloned());
        }
        // With `files`, there is a tree before there is any file.
        let lacks_tree = FILES && self.holder.borrow().with(|state| state.trees().is_empty());
        if !stale.is_empty() || lacks_tree {
            let changes = stale.iter().map(|name| (&**name, self.texts.get(name)));
            self.holder.borrow_mut().with_mut(|state| {
                self.equations.set(self.equations.get() + state.update(changes, &self.setting()));
            });
        }
        self.holder.borrow()
    }
}

impl<S: Spec> Workspace<S, false> {
    /// Shows each file's tree and values. What `reader` gives cannot borrow from them.
    pub fn read<R>(&self, reader: impl FnOnce(Analyses<'_, '_, S>) -> R) -> R {
        self.current().with(|state| reader(Analyses::new(state, self.setting())))
    }
}

impl<S: Spec> Workspace<S, true> {
    /// Shows the tree of all the files, and its values. What `reader` gives cannot borrow from them.
    pub fn read<R>(&self, reader: impl FnOnce(Analysis<'_, '_, S>) -> R) -> R {
        self.current().with(|state| {
            let only = Analyses::new(state, self.setting()).iter().next();
            reader(only.expect("all the files have one tree"))
        })
    }
}

impl<S: Spec, const FILES: bool> fmt::Debug for Workspace<S, FILES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("files", &self.texts.keys()).finish_non_exhaustive()
    }
}
